//! Killer cages over a full grid, which leave it as the only solution.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::solved_grid::{SolvedGrid, Tick};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle, Rule};
use crate::solver::builtin::BatSat;
use crate::solver::{Call, Context, Query, Reply, SearchError};

/// The sizes that a new cage aims for, about as often as in published puzzles.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];
const MAX_SIZE: usize = 6;

/// Cages that take more conflicts than this are too hard for a person too, and some are cut anew.
const MAX_CONFLICTS: u64 = 5000;

/// After so many tries for each cell, givens have to do the rest. On a 2x2, no cages make the
/// solution unique.
const TRIES_PER_CELL: usize = 4;

type CageCells = Vec<Cell>;

impl SolvedGrid {
    /// Adds the cages to its rules, and says whether they need no givens. Wherever a second solution
    /// differs, the cages are cut anew.
    pub fn add_cages(&mut self, rng: &mut ChaCha8Rng, tick: &Tick) -> Result<bool, SearchError> {
        let board = self.empty.board();
        let mut cages = Vec::new();
        self.cover(&mut cages, board.cells().collect(), rng);
        // The next try cuts the cages anew around one of these cells.
        let mut culprits: Vec<Cell> = Vec::new();
        for _ in 0..TRIES_PER_CELL * board.cell_count() {
            if tick().is_break() {
                break;
            }
            if let Some(&cell) = culprits.choose(rng) {
                self.recut_around(cell, &mut cages, rng);
            }
            let puzzle = self.caged(&cages)?;
            let mut cnf = Cnf::new(&puzzle, EncodeOptions::default())?;
            cnf.exclude(self.solution.clone());
            let query = Query { max_conflicts: Some(MAX_CONFLICTS), ..Query::default() };
            match BatSat::new(&cnf, Call::default())?.solve(query) {
                Ok(Reply::Unsat { .. }) => {
                    self.empty = puzzle;
                    return Ok(true);
                }
                Ok(Reply::Sat(model)) => {
                    let other = cnf.solution(&model).map_err(SearchError::fault)?;
                    let differs = |&cell: &Cell| other.at(cell) != self.solution.at(cell);
                    culprits = board.cells().filter(differs).collect();
                }
                Err(SearchError::GaveUp) => {
                    let largest = cages.iter().max_by_key(|cage| cage.len());
                    culprits = largest.cloned().unwrap_or_default();
                }
                Err(error) => return Err(error),
            }
        }
        self.empty = self.caged(&cages)?;
        Ok(false)
    }

    /// Replaces the cages that hold this cell or a neighbour of it.
    fn recut_around(&self, cell: Cell, cages: &mut Vec<CageCells>, rng: &mut ChaCha8Rng) {
        let near: Vec<Cell> = self.empty.board().neighbours(cell).chain([cell]).collect();
        let is_near = |cage: &mut CageCells| cage.iter().any(|cell| near.contains(cell));
        let free = cages.extract_if(.., is_near).flatten().collect();
        self.cover(cages, free, rng);
    }

    /// The empty grid with a `killer` rule for each cage, in row order.
    fn caged(&self, cages: &[CageCells]) -> Result<Puzzle, SearchError> {
        let board = self.empty.board();
        let mut cages = cages.to_vec();
        for cage in &mut cages {
            cage.sort_unstable();
        }
        cages.sort_unstable();
        let mut rules = Vec::new();
        for cage in &cages {
            let total = cage.iter().map(|&cell| i64::from(self.solution.at(cell))).sum();
            let places: Vec<_> = cage.iter().map(|&cell| board.place(cell)).collect();
            rules.push(Rule::new("killer", &[total], &places, board).map_err(SearchError::fault)?);
        }
        self.empty.with_parsed_rules(rules).map_err(SearchError::fault)
    }

    /// Puts the free cells into cages.
    fn cover(&self, cages: &mut Vec<CageCells>, mut free: Vec<Cell>, rng: &mut ChaCha8Rng) {
        free.shuffle(rng);
        while let Some(first) = free.pop() {
            let size = SIZES[rng.random_range(..SIZES.len())];
            let mut cage = vec![first];
            while cage.len() < size
                && let Some(place) = free.iter().position(|&cell| self.may_join(cell, &cage))
            {
                cage.push(free.remove(place));
            }
            if cage.len() > 1 || self.empty.board().value_count() == 1 {
                cages.push(cage);
                continue;
            }
            // A cage of one cell would be a given. So the cell joins the smallest cage that can take it.
            let hosts = cages.iter_mut().filter(|cage| self.may_join(first, cage));
            if let Some(host) = hosts.min_by_key(|cage| cage.len()) {
                host.push(first);
                continue;
            }
            // If none can, a cage beside it is broken up, and the cell starts again.
            if let Some(place) = cages.iter().position(|cage| self.is_beside(first, cage)) {
                free.extend(cages.remove(place));
                free.shuffle(rng);
                free.push(first);
            }
        }
    }

    fn may_join(&self, cell: Cell, cage: &[Cell]) -> bool {
        let value = self.solution.at(cell);
        cage.len() < MAX_SIZE
            && self.is_beside(cell, cage)
            && cage.iter().all(|&other| self.solution.at(other) != value)
    }

    fn is_beside(&self, cell: Cell, cage: &[Cell]) -> bool {
        self.empty.board().neighbours(cell).any(|next| cage.contains(&next))
    }
}
