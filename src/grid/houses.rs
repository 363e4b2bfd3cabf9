//! Houses: how they are numbered, gathered into a list, and found from a cell.

use std::ops::Range;

use super::house_masks::HouseMasks;
use super::variant::NamedHouse;
use super::{Board, Cell};

/// A house by its index. The rows come first, then the columns, the boxes or regions, and the houses
/// that variant rules add.
pub(crate) type HouseId = u16;

/// Cells that differ. Unless it is a short one, it has as many cells as there are values.
#[derive(Clone, Copy)]
pub(crate) struct House<'a> {
    /// What messages call it.
    pub kind: &'static str,
    pub cells: &'a [Cell],
}

/// Sorts groups of cells that differ into houses and short houses.
#[derive(Default)]
pub(super) struct HouseList {
    pub kinds: Vec<&'static str>,
    pub cells: Vec<Cell>,
    pub short: Vec<NamedHouse>,
}

impl HouseList {
    /// Returns the ids of those groups that are houses.
    pub fn add(
        &mut self,
        kind: &'static str,
        groups: Vec<Vec<Cell>>,
        board: &Board,
    ) -> Range<HouseId> {
        let start = self.kinds.len() as HouseId;
        for cells in groups {
            if cells.len() == board.house_size() {
                self.kinds.push(kind);
                self.cells.extend(cells);
            } else {
                self.short.push(NamedHouse { kind, cells });
            }
        }
        start..self.kinds.len() as HouseId
    }

    pub fn masks(&self, board: &Board) -> Option<HouseMasks> {
        let full = self.cells.chunks(board.house_size());
        let short = self.short.iter().map(|house| &house.cells[..]);
        HouseMasks::new(board, full.chain(short))
    }
}

/// The houses that each cell lies in. Those of cell `c` are `houses[starts[c]..starts[c + 1]]`, in
/// rising order.
pub(super) struct HousesByCell {
    houses: Vec<HouseId>,
    starts: Vec<u32>,
}

impl HousesByCell {
    /// Sorts the houses by cell, with a counting sort. `cells` has the N cells of each house.
    pub fn new(board: &Board, cells: &[Cell]) -> Self {
        let mut starts = vec![0; board.cell_count() + 1];
        for cell in cells {
            starts[cell.index()] += 1;
        }
        for index in 0..board.cell_count() {
            starts[index + 1] += starts[index];
        }
        // Each entry is now the end of its cell's range. Filling the ranges from the back moves it
        // to the start, and leaves each cell's houses in rising order.
        let mut houses = vec![0; cells.len()];
        for (position, cell) in cells.iter().enumerate().rev() {
            let start = &mut starts[cell.index()];
            *start -= 1;
            houses[*start as usize] = (position / board.house_size()) as HouseId;
        }
        Self { houses, starts }
    }

    pub fn of(&self, cell: Cell) -> &[HouseId] {
        let start = self.starts[cell.index()] as usize;
        let end = self.starts[cell.index() + 1] as usize;
        &self.houses[start..end]
    }
}
