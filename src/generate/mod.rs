//! New puzzles. Each comes from its own random stream, so none depends on the others or on threads.

mod balance;
mod conflicts;
mod full_grid;
mod graded;
mod jigsaw;
mod killer;
mod minimal;
mod solved_grid;
mod swaps;
mod symmetry;
pub(crate) mod variant_grid;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::grid::{Cell, Puzzle, Solution};
use crate::rate::Grade;
use crate::search::Search;
use crate::solver::{SearchError, Solver};
use solved_grid::{SolvedGrid, Tick};
use swaps::TooFewSwaps;
pub(crate) use symmetry::Symmetry;

/// How many full grids are tried for one puzzle. Only [`Goal::Graded`] can need more than one.
const MAX_GRIDS: u64 = 100;

/// What a new puzzle has to be.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Unique, and no given can go.
    Minimal,
    /// This share of a full grid, from 0 to 1. Solvable, but not necessarily unique.
    Givens(f64),
    /// The same, with the givens spread evenly over the houses and the values.
    BalancedGivens(f64),
    /// Minimal, and costly for the builtin solver.
    Hard,
    /// Unique, with a proof that costs the builtin solver about this many conflicts.
    Conflicts(u64),
    /// Unique, of this grade, and with at least this share of the grid given.
    Graded { grade: Grade, min_share: f64 },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GenerateError {
    #[error("no grid obeys these rules")]
    NoGrid,
    #[error("found no such puzzle in {tries} tries")]
    OutOfTries { tries: u64 },
    #[error(transparent)]
    Swaps(#[from] TooFewSwaps),
    #[error(transparent)]
    Search(#[from] SearchError),
}

pub(crate) struct Recipe {
    /// The board and the rules, as a puzzle without givens.
    pub empty: Puzzle,
    pub goal: Goal,
    pub symmetry: Option<Symmetry>,
    /// Whether each puzzle gets random regions in place of its boxes.
    pub is_jigsaw: bool,
    /// Whether each puzzle gets random cages.
    pub is_killer: bool,
    /// How many pairs of givens exchange their values at the end.
    pub swaps: u64,
    pub seed: u64,
}

pub(crate) struct Generated {
    pub puzzle: Puzzle,
    /// `None` after swaps, which may leave no solution.
    pub solution: Option<Solution>,
    /// The conflicts that its proof takes, if they are too few for [`Goal::Conflicts`].
    pub stopped_at: Option<u64>,
}

impl Recipe {
    /// The puzzle at `index` in this recipe's sequence.
    pub fn make(&self, index: u64, tick: &Tick) -> Result<Generated, GenerateError> {
        let mut rng = self.random_stream(index);
        for _ in 0..MAX_GRIDS {
            if let Some(generated) = self.make_from_new_grid(&mut rng, tick)? {
                return Ok(generated);
            }
            if tick().is_break() {
                break;
            }
        }
        let tries = MAX_GRIDS * graded::tries_per_grid(self.empty.board());
        Err(GenerateError::OutOfTries { tries })
    }

    fn random_stream(&self, index: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        // Each grade starts at its own place in the stream. Otherwise the easy and the hard puzzles
        // of one seed would have the same solutions, and nearly the same givens.
        if let Goal::Graded { grade, .. } = self.goal {
            rng.set_word_pos((grade as u128 + 1) << 64);
        }
        rng
    }

    /// `None` if no givens that meet the goal are found in the grid.
    fn make_from_new_grid(
        &self,
        rng: &mut ChaCha8Rng,
        tick: &Tick,
    ) -> Result<Option<Generated>, GenerateError> {
        let solution = self.random_solution(rng)?;
        let mut grid = SolvedGrid { empty: self.empty.clone(), symmetry: self.symmetry, solution };
        if self.is_jigsaw {
            grid.replace_boxes(rng)?;
        }
        if self.is_killer {
            let needs_no_givens = grid.add_cages(rng, tick)?;
            if needs_no_givens {
                let SolvedGrid { empty, solution, .. } = grid;
                return Ok(Some(Generated {
                    puzzle: empty,
                    solution: Some(solution),
                    stopped_at: None,
                }));
            }
        }
        let Some(givens) = self.choose_givens(&grid, rng, tick)? else { return Ok(None) };
        let puzzle = grid.puzzle(&givens);
        if self.swaps > 0 {
            let swapped = swaps::swap_givens(&puzzle, self.swaps, rng)?;
            return Ok(Some(Generated { puzzle: swapped, solution: None, stopped_at: None }));
        }
        let stopped_at = match self.goal {
            Goal::Conflicts(target) => conflicts::shortfall(&puzzle, target)?,
            _ => None,
        };
        Ok(Some(Generated { puzzle, solution: Some(grid.solution), stopped_at }))
    }

    fn random_solution(&self, rng: &mut ChaCha8Rng) -> Result<Solution, GenerateError> {
        if self.empty.is_classic() {
            // Without shortcuts, the solver finds the same solution every time, as a seed requires.
            let search = Search { is_reproducible: true, ..Search::new(Solver::builtin()) };
            Ok(full_grid::random(self.empty.shape(), &search, rng)?)
        } else {
            variant_grid::random(&self.empty, rng)?.ok_or(GenerateError::NoGrid)
        }
    }

    /// The givens that meet the goal, as one cell for each orbit. `None` if none are found.
    fn choose_givens(
        &self,
        grid: &SolvedGrid,
        rng: &mut ChaCha8Rng,
        tick: &Tick,
    ) -> Result<Option<Vec<Cell>>, SearchError> {
        let givens = match self.goal {
            Goal::Givens(share) => take_share(grid, grid.shuffled_orbits(rng), share),
            Goal::BalancedGivens(share) => {
                let at_random = take_share(grid, grid.shuffled_orbits(rng), share);
                balance::spread_evenly(grid, &at_random, rng)
            }
            Goal::Conflicts(target) => grid.thin_to(target, grid.shuffled_orbits(rng), tick)?,
            Goal::Minimal => grid.minimise(grid.shuffled_orbits(rng), tick)?,
            Goal::Hard => {
                let minimal = grid.minimise(grid.shuffled_orbits(rng), tick)?;
                grid.climb(minimal, rng, tick)?
            }
            Goal::Graded { grade, min_share } => {
                return grid.givens_of_grade(grade, min_share, rng, tick);
            }
        };
        Ok(Some(givens))
    }
}

/// Takes each cell in turn, unless its orbit would bring the givens above this share of the grid.
fn take_share(grid: &SolvedGrid, cells: Vec<Cell>, share: f64) -> Vec<Cell> {
    let wanted = (share * grid.empty.board().cell_count() as f64).round() as usize;
    let mut taken = Vec::new();
    let mut givens = 0;
    for cell in cells {
        let orbit_size = grid.orbit(cell).count();
        if givens + orbit_size <= wanted {
            taken.push(cell);
            givens += orbit_size;
        }
    }
    taken
}
