//! Killer cages over a full grid, which leave it as the only solution.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::solved_grid::{SolvedGrid, Tick};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle, Rule};
use crate::solver::{SearchError, builtin};

/// The sizes that a new cage aims for, about as often as in published puzzles.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];
const MAX_SIZE: usize = 6;

/// Cages that take more conflicts than this are too hard for a person too, and some are cut anew.
const MAX_CONFLICTS: u64 = 5000;

/// After so many tries for each cell, givens have to do the rest. A 2x2 has no unique cages.
const TRIES_PER_CELL: usize = 4;

type Cage = Vec<Cell>;

impl SolvedGrid {
    /// Adds the cages to its rules, and says whether they need no givens. Wherever a second solution
    /// differs, the cages are cut anew.
    pub fn add_cages(&mut self, rng: &mut ChaCha8Rng, tick: &Tick) -> Result<bool, SearchError> {
        let shape = self.empty.shape();
        let (mut cages, mut culprits) = (Vec::new(), Vec::<Cell>::new());
        self.cover(&mut cages, shape.cells().collect(), rng);
        for _ in (0..TRIES_PER_CELL * shape.area()).take_while(|_| tick().is_continue()) {
            if let Some(&cell) = culprits.choose(rng) {
                let near: Vec<Cell> = shape.neighbours(cell).chain([cell]).collect();
                let free = cages.extract_if(.., |cage| cage.iter().any(|c| near.contains(c)));
                let free = free.flatten().collect();
                self.cover(&mut cages, free, rng);
            }
            let puzzle = self.caged(&cages)?;
            let mut cnf = Cnf::new(&puzzle, EncodeOptions::default())?;
            cnf.exclude(self.solution.clone());
            let Some(effort) = builtin::effort(&cnf, 1, MAX_CONFLICTS) else {
                culprits = cages.iter().max_by_key(|cage| cage.len()).cloned().unwrap_or_default();
                continue;
            };
            culprits = match effort.models.first() {
                Some(model) => {
                    let other = cnf.solution(model).map_err(SearchError::fault)?;
                    shape.cells().filter(|&cell| other.at(cell) != self.solution.at(cell)).collect()
                }
                None => {
                    self.empty = puzzle;
                    return Ok(true);
                }
            };
        }
        self.empty = self.caged(&cages)?;
        Ok(false)
    }

    fn caged(&self, cages: &[Cage]) -> Result<Puzzle, SearchError> {
        let shape = self.empty.shape();
        let mut cages = cages.to_vec();
        cages.iter_mut().for_each(|cage| cage.sort_unstable());
        cages.sort_unstable();
        let rule = |cage: &Cage| {
            let total = cage.iter().map(|&cell| i64::from(self.solution.at(cell))).sum();
            let places: Vec<_> = cage.iter().map(|&cell| shape.place(cell)).collect();
            Rule::new("killer", &[total], &places, shape)
        };
        let rules = cages.iter().map(rule).collect::<Result<_, _>>();
        rules.and_then(|rules| self.empty.under(rules)).map_err(SearchError::fault)
    }

    /// Puts the free cells into cages. A cell that is left alone joins a cage beside it or, if none can
    /// take it, frees one and starts again.
    fn cover(&self, cages: &mut Vec<Cage>, mut free: Vec<Cell>, rng: &mut ChaCha8Rng) {
        let shape = self.empty.shape();
        let fits = |cage: &Cage, cell: Cell| {
            cage.len() < MAX_SIZE
                && shape.neighbours(cell).any(|next| cage.contains(&next))
                && cage.iter().all(|&other| self.solution.at(other) != self.solution.at(cell))
        };
        free.shuffle(rng);
        while let Some(first) = free.pop() {
            let (mut cage, size) = (vec![first], SIZES[rng.random_range(..SIZES.len())]);
            while cage.len() < size
                && let Some(place) = free.iter().position(|&cell| fits(&cage, cell))
            {
                cage.push(free.remove(place));
            }
            let is_beside =
                |other: &Cage| shape.neighbours(first).any(|next| other.contains(&next));
            if cage.len() > 1 || shape.side() == 1 {
                cages.push(cage);
            } else if let Some(host) =
                cages.iter_mut().filter(|c| fits(c, first)).min_by_key(|c| c.len())
            {
                host.push(first);
            } else if let Some(place) = cages.iter().position(is_beside) {
                free.extend(cages.remove(place));
                free.shuffle(rng);
                free.push(first);
            }
        }
    }
}
