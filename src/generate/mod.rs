//! New puzzles. Each comes from its own random stream, so none depends on the others or on threads.

mod balance;
mod conflicts;
mod full_grid;
mod jigsaw;
mod killer;
mod minimal;
mod solved_grid;
mod swaps;
mod symmetry;
pub(crate) mod variant_grid;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::grid::{Cell, Puzzle, Solution};
use crate::search::Search;
use crate::solver::{SearchError, Solver};
use solved_grid::{SolvedGrid, Tick};
use swaps::TooFewSwaps;
pub(crate) use symmetry::Symmetry;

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
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GenerateError {
    #[error("no grid obeys these rules")]
    NoGrid,
    #[error(transparent)]
    Swaps(#[from] TooFewSwaps),
    #[error(transparent)]
    Search(#[from] SearchError),
}

pub(crate) struct Recipe {
    /// The shape and the rules, as a puzzle without givens.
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
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        let solution = self.random_solution(&mut rng)?;
        let mut grid = SolvedGrid { empty: self.empty.clone(), symmetry: self.symmetry, solution };
        if self.is_jigsaw {
            grid.replace_boxes(&mut rng)?;
        }
        if self.is_killer {
            let needs_no_givens = grid.add_cages(&mut rng, tick)?;
            if needs_no_givens {
                let SolvedGrid { empty, solution, .. } = grid;
                return Ok(Generated { puzzle: empty, solution: Some(solution), stopped_at: None });
            }
        }
        let givens = self.choose_givens(&grid, &mut rng, tick)?;
        let puzzle = grid.puzzle(&givens);
        if self.swaps > 0 {
            let swapped = swaps::swap_givens(&puzzle, self.swaps, &mut rng)?;
            return Ok(Generated { puzzle: swapped, solution: None, stopped_at: None });
        }
        let stopped_at = match self.goal {
            Goal::Conflicts(target) => conflicts::shortfall(&puzzle, target)?,
            _ => None,
        };
        Ok(Generated { puzzle, solution: Some(grid.solution), stopped_at })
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

    /// The givens that meet the goal, as one cell for each orbit.
    fn choose_givens(
        &self,
        grid: &SolvedGrid,
        rng: &mut ChaCha8Rng,
        tick: &Tick,
    ) -> Result<Vec<Cell>, SearchError> {
        let mut cells: Vec<Cell> = grid.firsts_of_orbits().collect();
        cells.shuffle(rng);
        match self.goal {
            Goal::Givens(share) => Ok(take_share(grid, cells, share)),
            Goal::BalancedGivens(share) => {
                let at_random = take_share(grid, cells, share);
                Ok(balance::spread_evenly(grid, &at_random, rng))
            }
            Goal::Conflicts(target) => grid.thin_to(target, cells, tick),
            Goal::Minimal => grid.minimise(cells, tick),
            Goal::Hard => {
                let minimal = grid.minimise(cells, tick)?;
                grid.climb(minimal, rng, tick)
            }
        }
    }
}

/// Takes each cell in turn, unless its orbit would bring the givens above this share of the grid.
fn take_share(grid: &SolvedGrid, cells: Vec<Cell>, share: f64) -> Vec<Cell> {
    let wanted = (share * grid.empty.shape().area() as f64).round() as usize;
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
