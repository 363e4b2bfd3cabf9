//! Splitting and propagating on a small grid, with no formula.
//!
//! On a 9x9, loading a solver costs more than the search. So, as in cube-and-conquer (Heule,
//! Kullmann, Wieringa and Biere, 2011), this goes first, and conflict-driven search gets only what is
//! left after a budget of nodes. It shares no code with the encodings, which makes it a good second
//! opinion on UNSAT.

mod bands;
mod binary;
mod cells;
mod node;
mod pace;
mod peer_sets;
mod propagate;
mod split;

use std::rc::Rc;

use crate::grid::{Puzzle, Solution, Value};
use crate::parallel::{Budget, StepCounter, Stop};
use binary::{BinaryValues, PADDED_CELLS};
use node::Node;
use pace::Pace;
use peer_sets::PeerSets;
use propagate::propagate;
use split::split;

/// How many nodes may pass without a solution, which takes about a second. That is generous, since on
/// pencil marks this search stays ahead of clause learning for millions of nodes.
/// The unit tests get few, so that they reach the handover.
const NODES_PER_SOLUTION: u32 = if cfg!(test) { 6 } else { 4_000_000 };

/// How many nodes pass between two looks at the budget.
const CHECK_EVERY: u32 = 4096;

/// Whether the grid is small enough for the lookahead, and its rules are simple enough.
pub(super) fn takes(puzzle: &Puzzle) -> bool {
    PeerSets::cached(puzzle.shared_rules()).is_some()
}

/// Whether the puzzle has a solution besides the known ones. `None` if the lookahead cannot take the
/// puzzle, or runs out of nodes.
pub(crate) fn has_further_solution(
    puzzle: &Puzzle,
    known: &[Solution],
    budget: Budget,
) -> Result<Option<bool>, Stop> {
    let Some(mut lookahead) = Lookahead::new(puzzle, budget) else { return Ok(None) };
    loop {
        match lookahead.next()? {
            Next::Grid(values) if known.iter().any(|solution| solution.values() == values) => {}
            Next::Grid(_) => return Ok(Some(true)),
            Next::Exhausted => return Ok(Some(false)),
            Next::OutOfNodes => return Ok(None),
        }
    }
}

/// A depth-first search that yields each solution once.
pub(super) struct Lookahead<'a> {
    puzzle: &'a Puzzle,
    sets: Rc<PeerSets>,
    /// The parts that have not been searched. They share no solution.
    stack: Vec<Node>,
    nodes: StepCounter<'a>,
    has_found_solution: bool,
    /// The last solution.
    grid: [Value; PADDED_CELLS],
}

/// Why [`Lookahead::next`] has returned.
pub(super) enum Next<'a> {
    /// A full grid in row order. It has not been checked against the rules.
    Grid(&'a [Value]),
    /// Every solution has been yielded.
    Exhausted,
    /// [`NODES_PER_SOLUTION`] nodes have passed without a solution. [`Lookahead::rest`] has what is
    /// left to search.
    OutOfNodes,
}

impl<'a> Lookahead<'a> {
    /// `None` if the grid is too large, or a rule says more than that some cells differ or lack a value.
    pub fn new(puzzle: &'a Puzzle, budget: Budget<'a>) -> Option<Self> {
        let sets = PeerSets::cached(puzzle.shared_rules())?;
        let mut root = Node::of(puzzle.candidates(), sets.all);
        for (value, cells) in sets.forbidden.into_iter().enumerate() {
            root.remove(value, cells);
        }
        let nodes = budget.checked_every(CHECK_EVERY);
        Some(Self {
            puzzle,
            sets,
            stack: vec![root],
            nodes,
            has_found_solution: false,
            grid: [0; PADDED_CELLS],
        })
    }

    /// Searches on, up to the next solution.
    pub fn next(&mut self) -> Result<Next<'_>, Stop> {
        for nodes_so_far in 0..NODES_PER_SOLUTION {
            self.nodes.step()?;
            let pace = Pace::after(self.has_found_solution.then_some(nodes_so_far));
            let Some(node) = self.stack.last_mut() else { return Ok(Next::Exhausted) };
            let is_consistent = propagate(&self.sets, node, pace);
            if !is_consistent {
                self.stack.pop();
            } else if let Some(guess) = split(&self.sets, node, pace) {
                self.stack.push(guess);
            } else {
                self.has_found_solution = true;
                BinaryValues::of(&node.places).write_grid(&mut self.grid);
                self.stack.pop();
                return Ok(Next::Grid(&self.grid[..self.puzzle.board().cell_count()]));
            }
        }
        Ok(Next::OutOfNodes)
    }

    /// The unsearched parts as puzzles. Each solution that has not been yielded solves exactly one.
    pub fn rest(self) -> Vec<Puzzle> {
        let board = self.puzzle.board();
        self.stack.iter().map(|node| self.puzzle.with_candidates(node.candidates(board))).collect()
    }
}
