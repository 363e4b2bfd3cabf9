//! A node of the search: the candidates of a grid, as one set of cells for each value.
//!
//! Values are numbered from 0 here, so that they can serve as indices and as bit positions.

use super::cells::{Cells, halves, members, set_bits};
use crate::grid::{Board, Candidates, Value};

/// The lookahead takes as many values and cells as a grid of this side has.
pub(super) const MAX_SIDE: usize = 9;

#[derive(Clone)]
pub(super) struct Node {
    /// For each value, the cells that may hold it.
    pub places: [Cells; MAX_SIDE],
    /// The cells whose value has not yet been taken from their peers.
    pub open: Cells,
    /// A bit for each value whose places have shrunk since its houses were looked at.
    pub changed: u16,
}

impl Node {
    /// A node on which nothing has been propagated. `all` is the set of all cells of the grid.
    pub fn of(candidates: &Candidates, all: Cells) -> Self {
        let board = candidates.board();
        let every_value = (1 << board.value_count()) - 1;
        let mut places = [0; MAX_SIDE];
        // The cells that have every candidate are gathered, and added to each value in one step.
        let mut blanks = 0;
        for cell in board.cells() {
            let values = candidates.word(0, cell);
            if values == every_value {
                blanks |= 1 << cell.index();
            } else {
                for value in set_bits(values, 0) {
                    places[value] |= 1 << cell.index();
                }
            }
        }
        for cells in &mut places[..board.value_count()] {
            *cells |= blanks;
        }
        Self { places, open: all, changed: every_value as u16 }
    }

    /// Rules the value out in these cells.
    pub fn remove(&mut self, value: usize, cells: Cells) {
        let shrinks = self.places[value] & cells != 0;
        self.changed |= u16::from(shrinks) << value;
        self.places[value] &= !cells;
    }

    /// Rules all other values out in these cells.
    pub fn keep_only(&mut self, value: usize, cells: Cells) {
        // Removing every value and then restoring this one keeps the loop free of branches.
        let own_places = self.places[value];
        let own_changed_bit = self.changed & (1 << value);
        for other in 0..MAX_SIDE {
            self.remove(other, cells);
        }
        self.places[value] = own_places;
        self.changed = (self.changed & !(1 << value)) | own_changed_bit;
    }

    pub fn set_changed(&mut self, value: usize, is_changed: bool) {
        let other_bits = self.changed & !(1 << value);
        self.changed = other_bits | (u16::from(is_changed) << value);
    }

    /// The full grid in row order, with values from 1. The node must have no open cell.
    pub fn values(&self, board: &Board) -> Vec<Value> {
        let mut values = vec![0; board.cell_count()];
        for (value, places) in (1..).zip(self.places) {
            for half in halves(places) {
                for cell in half {
                    values[cell] = value;
                }
            }
        }
        values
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
