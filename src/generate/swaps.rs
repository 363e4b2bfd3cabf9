//! Exchanging the values of some givens, so that a puzzle may lose all its solutions.
//!
//! No two givens clash afterwards, and each value is given as often as before. So nothing on the
//! surface shows whether the puzzle can be solved.

use std::collections::HashSet;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::grid::{Cell, HouseId, Puzzle, Value};

/// How many random pairs are tried for each swap.
const TRIES_PER_SWAP: usize = 100_000;

#[derive(Debug, thiserror::Error)]
#[error(
    "found only {found} of {wanted} pairs of givens that can be swapped without a clash; \
     lower --swaps, or change --givens"
)]
pub(crate) struct TooFewSwaps {
    found: u64,
    wanted: u64,
}

/// The puzzle with the values of `swaps` pairs of givens exchanged. No given is in two pairs.
pub(super) fn swap_givens(
    puzzle: &Puzzle,
    swaps: u64,
    rng: &mut ChaCha8Rng,
) -> Result<Puzzle, TooFewSwaps> {
    let mut swapper = Swapper::new(puzzle);
    for found in 0..swaps {
        let has_swapped = swapper.swap_one_pair(rng);
        if !has_swapped {
            return Err(TooFewSwaps { found, wanted: swaps });
        }
    }
    Ok(swapper.puzzle)
}

struct Swapper {
    puzzle: Puzzle,
    /// The givens that still have their first value.
    unswapped: Vec<(Cell, Value)>,
    /// The values that are given in each house.
    taken: HashSet<(HouseId, Value)>,
}

impl Swapper {
    fn new(puzzle: &Puzzle) -> Self {
        let unswapped = puzzle.given_cells().collect();
        let mut swapper = Self { puzzle: puzzle.clone(), unswapped, taken: HashSet::new() };
        for (cell, value) in puzzle.given_cells() {
            swapper.put(cell, value);
        }
        swapper
    }

    /// Returns `false` if it finds no pair.
    fn swap_one_pair(&mut self, rng: &mut ChaCha8Rng) -> bool {
        for _ in 0..TRIES_PER_SWAP {
            let has_swapped = self.try_random_pair(rng);
            if has_swapped {
                return true;
            }
        }
        false
    }

    /// Draws two givens, and swaps them if that gives no clash.
    fn try_random_pair(&mut self, rng: &mut ChaCha8Rng) -> bool {
        if self.unswapped.is_empty() {
            return false;
        }
        let first = rng.random_range(0..self.unswapped.len());
        let second = rng.random_range(0..self.unswapped.len());
        let (cell_a, value_a) = self.unswapped[first];
        let (cell_b, value_b) = self.unswapped[second];
        let can_swap = value_a != value_b
            && self.can_move(value_a, cell_a, cell_b)
            && self.can_move(value_b, cell_b, cell_a);
        if !can_swap {
            return false;
        }
        self.lift(cell_a, value_a);
        self.lift(cell_b, value_b);
        self.put(cell_a, value_b);
        self.put(cell_b, value_a);
        // The later one goes first, so that the earlier one keeps its index.
        self.unswapped.swap_remove(first.max(second));
        self.unswapped.swap_remove(first.min(second));
        true
    }

    /// Whether the value is free in each house that it would enter.
    fn can_move(&self, value: Value, from: Cell, to: Cell) -> bool {
        let rules = self.puzzle.rules();
        let mut entered =
            rules.houses_of(to).iter().filter(|house| !rules.houses_of(from).contains(house));
        entered.all(|&house| !self.taken.contains(&(house, value)))
    }

    fn lift(&mut self, cell: Cell, value: Value) {
        for &house in self.puzzle.rules().houses_of(cell) {
            self.taken.remove(&(house, value));
        }
    }

    fn put(&mut self, cell: Cell, value: Value) {
        self.puzzle.place(cell, value);
        for &house in self.puzzle.rules().houses_of(cell) {
            self.taken.insert((house, value));
        }
    }
}
