//! Unique puzzles with no given to spare, and the search for hard ones among them.

use std::ops::ControlFlow;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::conflicts::conflicts_to_prove_unique;
use super::{SolvedGrid, Tick};
use crate::encode::{Cnf, EncodeOptions};
use crate::grid::{Cell, Puzzle};
use crate::parallel::Budget;
use crate::sat::Lit;
use crate::search::has_further_solution;
use crate::solver::builtin::BatSat;
use crate::solver::{Call, Context, Query, SearchError};

/// A step of the climb costs about the square of the area. It takes as many steps as this much work
/// pays for, within these limits.
const CLIMB_WORK: u64 = 10_000_000;
const MIN_CLIMB_STEPS: u64 = 20;
const MAX_CLIMB_STEPS: u64 = 1500;

impl SolvedGrid {
    /// Drops each given in turn if the rest still force its value. One pass is enough, as a given
    /// that is needed stays needed when others go. The givens are tried from the last to the first:
    /// by the lookahead for as long as it can tell, and then by the builtin solver.
    pub fn minimise(&self, mut givens: Vec<Cell>, tick: &Tick) -> Result<Vec<Cell>, SearchError> {
        // The first `untried` givens have yet to be tried, and the rest are needed.
        let mut untried = givens.len();
        while untried > 0
            && let Some(is_needed) = self.is_needed(&givens, untried - 1)
        {
            untried -= 1;
            let cell = givens.swap_remove(untried);
            if is_needed {
                givens.push(cell);
            }
            if tick().is_break() {
                return Ok(givens);
            }
        }
        if untried == 0 { Ok(givens) } else { self.minimise_by_sat(givens, untried, tick) }
    }

    /// Whether the puzzle has another solution without the given in this place. `None` if the
    /// lookahead cannot tell.
    fn is_needed(&self, givens: &[Cell], place: usize) -> Option<bool> {
        let others = [&givens[..place], &givens[place + 1..]].concat();
        for otherwise in self.contradicting(givens[place], &others) {
            let verdict = has_further_solution(&otherwise, &[], Budget::default());
            let has_solution = verdict.ok().flatten()?;
            if has_solution {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Goes on with the first `untried` of the givens. The others stay.
    fn minimise_by_sat(
        &self,
        mut givens: Vec<Cell>,
        untried: usize,
        tick: &Tick,
    ) -> Result<Vec<Cell>, SearchError> {
        // One formula, in which all untried cells are open, serves every trial. Each trial assumes the
        // untried givens that are left.
        let cnf = Cnf::new(&self.puzzle(&givens[untried..]), EncodeOptions::default())?;
        let mut solver = BatSat::new(&cnf, Call::default())?;
        for place in (0..untried).rev() {
            let cell = givens.swap_remove(place);
            let own = self.given_literals(&cnf, &[cell]);
            let others = self.given_literals(&cnf, &givens[..place]);
            if may_be_false(&mut solver, &own, &others)? {
                for &lit in &own {
                    solver.add_clause(&[lit]);
                }
                givens.push(cell);
            }
            if tick().is_break() {
                break;
            }
        }
        Ok(givens)
    }

    /// The literals that put the solution's values in these cells and their orbits. A grid of one cell
    /// has no choice, and so no literal.
    fn given_literals(&self, cnf: &Cnf, givens: &[Cell]) -> Vec<Lit> {
        let cells = givens.iter().flat_map(|&cell| self.orbit(cell));
        cells.filter_map(|cell| cnf.term(cell, self.solution.at(cell)).lit()).collect()
    }

    /// Hill climbing: adds two givens, minimises with those tried last, and keeps what is no
    /// easier.
    pub fn climb(
        &self,
        mut best: Vec<Cell>,
        rng: &mut ChaCha8Rng,
        tick: &Tick,
    ) -> Result<Vec<Cell>, SearchError> {
        let area = self.empty.board().cell_count() as u64;
        let steps = (CLIMB_WORK / area.pow(2)).clamp(MIN_CLIMB_STEPS, MAX_CLIMB_STEPS);
        let mut best_cost = self.cost(&best)?;
        for _ in 0..steps {
            if tick().is_break() {
                break;
            }
            let blanks: Vec<Cell> =
                self.firsts_of_orbits().filter(|cell| !best.contains(cell)).collect();
            best.shuffle(rng);
            let givens = blanks.sample(rng, 2).chain(&best).copied().collect();
            let givens = self.minimise(givens, &|| ControlFlow::Continue(()))?;
            let cost = self.cost(&givens)?;
            if cost >= best_cost {
                best = givens;
                best_cost = cost;
            }
        }
        Ok(best)
    }

    /// The conflicts needed to prove the puzzle unique. It is also tried turned by half a circle,
    /// and the lesser count taken, so that the climb rewards more than one unlucky variable order.
    fn cost(&self, givens: &[Cell]) -> Result<u64, SearchError> {
        let conflicts = |puzzle: &Puzzle| -> Result<u64, SearchError> {
            Ok(conflicts_to_prove_unique(puzzle, None)?.unwrap_or(u64::MAX))
        };
        let upright = self.puzzle(givens);
        let cost = conflicts(&upright)?;
        // Rules and boards would have to turn too, so only a classic puzzle is tried both ways.
        if !upright.is_classic() {
            return Ok(cost);
        }
        Ok(cost.min(conflicts(&half_turned(&upright))?))
    }
}

/// Whether some model makes one of `lits` false, and all of `assumed` true.
fn may_be_false(solver: &mut BatSat, lits: &[Lit], assumed: &[Lit]) -> Result<bool, SearchError> {
    for &lit in lits {
        let assumptions = [&[!lit], assumed].concat();
        if solver.solve(Query::assuming(&assumptions))?.is_sat() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn half_turned(puzzle: &Puzzle) -> Puzzle {
    let board = puzzle.board();
    let mut turned = Puzzle::empty_on(board);
    for (cell, value) in puzzle.given_cells() {
        turned.place(Cell::from_index(board.cell_count() - 1 - cell.index()), value);
    }
    turned
}
