//! New puzzles. Each comes from its own random stream, so none depends on the others or on threads.

mod conflicts;
mod full_grid;
mod jigsaw;
mod killer;
mod minimal;
mod solved_grid;
mod symmetry;
pub(crate) mod variant_grid;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::grid::{Cell, Puzzle, Solution};
use crate::search::Search;
use crate::solver::{SearchError, Solver};
use solved_grid::{SolvedGrid, Tick};
pub(crate) use symmetry::Symmetry;

/// What a new puzzle has to be.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// Unique, and no given can go.
    Minimal,
    /// This share of a full grid, from 0 to 1. Solvable, but not necessarily unique.
    Givens(f64),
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
    Search(#[from] SearchError),
}

pub(crate) struct Recipe {
    /// The shape and the rules, as a puzzle without givens.
    pub empty: Puzzle,
    pub goal: Goal,
    pub symmetry: Option<Symmetry>,
    /// Whether it chooses regions, and whether cages.
    pub is_jigsaw: bool,
    pub is_killer: bool,
    pub seed: u64,
}

pub(crate) struct Generated {
    pub puzzle: Puzzle,
    pub solution: Solution,
    /// The conflicts that its proof takes, if they are too few for [`Goal::Conflicts`].
    pub stopped_at: Option<u64>,
}

impl Recipe {
    /// The puzzle at `index` in this recipe's sequence.
    pub fn make(&self, index: u64, tick: &Tick) -> Result<Generated, GenerateError> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        let search = Search { has_shortcuts: false, ..Search::new(Solver::builtin()) };
        let solution = if self.empty.is_classic() {
            full_grid::random(self.empty.shape(), &search, &mut rng)?
        } else {
            variant_grid::random(&self.empty, &mut rng)?.ok_or(GenerateError::NoGrid)?
        };
        let mut grid = SolvedGrid { empty: self.empty.clone(), symmetry: self.symmetry, solution };
        if self.is_jigsaw {
            grid.replace_boxes(&mut rng)?;
        }
        if self.is_killer && grid.add_cages(&mut rng, tick)? {
            return Ok(Generated { puzzle: grid.empty, solution: grid.solution, stopped_at: None });
        }
        let mut cells: Vec<Cell> = grid.firsts_of_orbits().collect();
        cells.shuffle(&mut rng);
        let givens = match self.goal {
            Goal::Givens(share) => {
                let (wanted, mut count) =
                    ((share * self.empty.shape().area() as f64).round() as usize, 0);
                cells.retain(|&cell| {
                    let with_it = count + grid.orbit(cell).count();
                    (with_it <= wanted).then(|| count = with_it).is_some()
                });
                cells
            }
            Goal::Conflicts(target) => grid.thin_to(target, cells, tick)?,
            Goal::Minimal => grid.minimise(cells, tick)?,
            Goal::Hard => grid.climb(grid.minimise(cells, tick)?, &mut rng, tick)?,
        };
        let puzzle = grid.puzzle(&givens);
        let stopped_at = match self.goal {
            Goal::Conflicts(target) => conflicts::shortfall(&puzzle, target)?,
            _ => None,
        };
        Ok(Generated { puzzle, solution: grid.solution, stopped_at })
    }
}
