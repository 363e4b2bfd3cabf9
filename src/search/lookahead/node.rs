//! A node of the search: the candidates of a grid, as one set of cells for each value.
//!
//! Values are numbered from 0 here, so that they can serve as indices and as bit positions.

use super::cells::{Cells, MAX_SIDE, members};
use crate::grid::{Board, Candidates};

#[derive(Clone)]
pub(super) struct Node {
    /// For each value, the cells that may hold it.
    pub places: [Cells; MAX_SIDE],
    /// The cells whose value has not yet been taken from their peers.
    pub open: Cells,
    /// A bit for each value whose places may have shrunk since its houses were looked at.
    pub changed: u16,
}

impl Node {
    /// A node on which nothing has been propagated. `all` is the set of all cells of the grid.
    pub fn of(candidates: &Candidates, all: Cells) -> Self {
        let value_count = candidates.board().value_count();
        let every_value = (1 << value_count) - 1;
        let words = candidates.plane(0);

        // Most cells are blank, and those are added to each value in one step. The loop starts at the
        // last cell, so that the first ends up in bit 0.
        let mut blanks = 0;
        for &values in words.iter().rev() {
            blanks = (blanks << 1) | Cells::from(values == every_value);
        }
        let mut places = [0; MAX_SIDE];
        places[..value_count].fill(blanks);
        for cell in members(all & !blanks) {
            for value in members(words[cell].into()) {
                places[value] |= 1 << cell;
            }
        }
        Self { places, open: all, changed: every_value as u16 }
    }

    /// Rules the value out in these cells.
    pub fn remove(&mut self, value: usize, cells: Cells) {
        let shrinks = self.places[value] & cells != 0;
        self.changed |= u16::from(shrinks) << value;
        self.places[value] &= !cells;
    }

    /// Gives the cell this value, and takes the value from the cell's peers.
    pub fn place(&mut self, cell: usize, value: usize, peers: Cells) {
        // Removing every value and then restoring this one keeps the loop free of branches.
        for any_value in 0..MAX_SIDE {
            self.remove(any_value, 1 << cell);
        }
        self.places[value] |= 1 << cell;
        self.remove(value, peers);
        self.open &= !(1 << cell);
    }

    /// The lowest of the cell's candidates. It must have one.
    pub fn lowest_candidate(&self, cell: usize) -> usize {
        // Stopping at the first would be a branch that the processor cannot predict.
        let mut candidates = 0u16;
        for (value, places) in self.places.into_iter().enumerate() {
            let is_candidate = places & (1 << cell) != 0;
            candidates |= u16::from(is_candidate) << value;
        }
        candidates.trailing_zeros() as usize
    }

    pub fn candidates(&self, board: &Board) -> Candidates {
        let mut candidates = Candidates::none(board);
        let words = candidates.plane_mut(0);
        for (value, places) in self.places.into_iter().enumerate() {
            for cell in members(places) {
                words[cell] |= 1 << value;
            }
        }
        candidates
    }
}
