//! New puzzles. Each comes from its own random stream, so none depends on the others or on threads.

mod conflicts;
mod full_grid;
mod symmetry;
pub(crate) mod variant_grid;

use std::ops::ControlFlow;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle, Solution};
use crate::sat::Lit;
use crate::search::{Search, SearchError};
use crate::solver::{Call, Solver};
pub(crate) use symmetry::Symmetry;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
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
    pub kind: Kind,
    pub symmetry: Option<Symmetry>,
    pub seed: u64,
}

/// Called after each step. Breaking leaves a puzzle that is unique but unfinished.
pub(crate) type Tick<'a> = dyn Fn() -> ControlFlow<()> + 'a;

impl Recipe {
    /// A step of the climb costs about the square of the area, and larger grids get fewer.
    fn climbs(&self) -> u64 {
        (10_000_000 / (self.empty.shape().area() as u64).pow(2)).clamp(20, 1500)
    }

    /// The puzzle at `index` in this recipe's sequence.
    pub fn make(&self, index: u64, tick: &Tick) -> Result<Puzzle, GenerateError> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(index);
        let search = Search { walks: false, ..Search::new(Solver::builtin()) };
        let solution = match self.empty.is_classic() {
            true => full_grid::random(self.empty.shape(), &search, &mut rng)?,
            false => variant_grid::random(&self.empty, &mut rng)?.ok_or(GenerateError::NoGrid)?,
        };
        let source = Source { empty: self.empty.clone(), symmetry: self.symmetry, solution };
        let mut cells: Vec<Cell> = source.firsts_of_orbits().collect();
        cells.shuffle(&mut rng);
        let givens = match self.kind {
            Kind::Givens(share) => {
                let (wanted, mut count) =
                    ((share * self.empty.shape().area() as f64).round() as usize, 0);
                cells.retain(|&cell| {
                    let with_it = count + source.orbit(cell).count();
                    (with_it <= wanted).then(|| count = with_it).is_some()
                });
                cells
            }
            Kind::Conflicts(target) => {
                source.thin_to(target, cells, tick).map_err(SearchError::from)?
            }
            Kind::Minimal => source.minimise(cells, tick)?,
            Kind::Hard => {
                source.climb(source.minimise(cells, tick)?, self.climbs(), &mut rng, tick)?
            }
        };
        Ok(source.puzzle(&givens))
    }
}

/// Makes puzzles, as lists of given cells, out of one full grid. Under a symmetry, a listed cell
/// stands for its whole orbit.
struct Source {
    empty: Puzzle,
    symmetry: Option<Symmetry>,
    solution: Solution,
}

impl Source {
    fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        symmetry::orbit(self.symmetry, self.solution.shape(), cell)
    }

    fn firsts_of_orbits(&self) -> impl Iterator<Item = Cell> {
        self.solution.shape().cells().filter(|&cell| self.orbit(cell).all(|image| cell <= image))
    }

    fn puzzle(&self, givens: &[Cell]) -> Puzzle {
        let mut puzzle = self.empty.clone();
        let cells = givens.iter().flat_map(|&cell| self.orbit(cell));
        cells.for_each(|cell| puzzle.place(cell, self.solution.at(cell)));
        puzzle
    }

    /// Drops each given in turn if the rest still force its value. One pass is enough, as a given
    /// that is needed stays needed when others go.
    fn minimise(&self, mut givens: Vec<Cell>, tick: &Tick) -> Result<Vec<Cell>, SearchError> {
        // One formula with all these cells open serves every trial, which assumes the givens left.
        let cnf = Cnf::new(&self.puzzle(&[]), EncodeOptions::default())?;
        // A grid of one cell has no choice, and so no literal.
        let lits = |&cell: &Cell| {
            self.orbit(cell).filter_map(|cell| cnf.term(cell, self.solution.at(cell)).lit())
        };
        let backend = Solver::builtin().backend();
        let mut context = backend.open(&cnf, Call::default())?;
        for place in (0..givens.len()).rev() {
            let cell = givens.swap_remove(place);
            let differs = |holds: Lit| {
                let assumptions = [!holds].into_iter().chain(givens[..place].iter().flat_map(lits));
                context.solve(&assumptions.collect::<Vec<_>>()).transpose()
            };
            if lits(&cell).find_map(differs).transpose()?.is_some() {
                lits(&cell).for_each(|holds| context.add_clause(&[holds]));
                givens.push(cell);
            }
            if tick().is_break() {
                break;
            }
        }
        Ok(givens)
    }

    /// Hill climbing: adds two givens, minimises with those tried last, and keeps what is no
    /// easier.
    fn climb(
        &self,
        mut best: Vec<Cell>,
        steps: u64,
        rng: &mut ChaCha8Rng,
        tick: &Tick,
    ) -> Result<Vec<Cell>, SearchError> {
        let mut best_cost = self.cost(&best)?;
        for _ in (0..steps).take_while(|_| tick().is_continue()) {
            let blanks: Vec<Cell> = self.firsts_of_orbits().filter(|c| !best.contains(c)).collect();
            best.shuffle(rng);
            let givens = blanks.sample(rng, 2).chain(&best).copied().collect();
            let givens = self.minimise(givens, &|| ControlFlow::Continue(()))?;
            let cost = self.cost(&givens)?;
            if cost >= best_cost {
                (best, best_cost) = (givens, cost);
            }
        }
        Ok(best)
    }

    /// The conflicts needed to prove the puzzle unique. It is also tried turned by half a circle,
    /// and the lesser count taken, so that the climb rewards more than one unlucky variable order.
    fn cost(&self, givens: &[Cell]) -> Result<u64, SearchError> {
        let upright = self.puzzle(givens);
        let mut turned = Puzzle::empty(upright.shape());
        let values = upright.shape().cells().zip(upright.givens().into_iter().rev());
        values.filter(|&(_, value)| value != 0).for_each(|(cell, value)| turned.place(cell, value));
        let conflicts = |puzzle: Puzzle| {
            conflicts::effort(&puzzle, usize::MAX, u64::MAX)
                .map(|effort| effort.map_or(u64::MAX, |e| e.conflicts))
        };
        // Variant rules would have to turn too.
        let turned = if upright.is_classic() { conflicts(turned)? } else { u64::MAX };
        Ok(conflicts(upright)?.min(turned))
    }
}
