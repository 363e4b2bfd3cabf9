//! The groups of cells that differ on a board before any rule is added: rows, columns and boxes.
//!
//! On a board of several grids, each grid has its own. A box that two grids share is listed once.

use std::collections::HashSet;

use super::block::CellBlock;
use super::geometry::Board;
use crate::grid::Cell;

impl Board {
    /// The cells of each row, from the left.
    pub(crate) fn row_groups(&self) -> Vec<Vec<Cell>> {
        self.cells_of(self.tiles(|grid| (1, grid.columns())))
    }

    /// The cells of each column, from the top.
    pub(crate) fn column_groups(&self) -> Vec<Vec<Cell>> {
        self.cells_of(self.tiles(|grid| (grid.rows(), 1)))
    }

    /// The cells of each box, in row order.
    pub(crate) fn box_groups(&self) -> Vec<Vec<Cell>> {
        self.cells_of(self.boxes())
    }

    /// Where the boxes lie. There are none unless they tile the board or its grids.
    pub(crate) fn boxes(&self) -> Vec<CellBlock> {
        self.tiles(|_| (self.shape().height(), self.shape().width()))
    }

    /// Whether a row or a column of some grid has both cells, so that they differ anyway.
    pub(crate) fn are_in_one_line(&self, first: Cell, second: Cell) -> bool {
        let (down, right) = self.offset(first, second);
        let has_both = |grid: &CellBlock| {
            grid.contains(self.place(first)) && grid.contains(self.place(second))
        };
        (down == 0 || right == 0) && self.grids().iter().any(has_both)
    }

    /// Cuts each grid into blocks, whose rows and columns `size` gives.
    fn tiles(&self, size: impl Fn(CellBlock) -> (usize, usize)) -> Vec<CellBlock> {
        let mut seen = HashSet::new();
        let mut tiles = Vec::new();
        for &grid in self.grids().iter() {
            let (rows, columns) = size(grid);
            for tile in grid.tiles(rows, columns) {
                if seen.insert(tile) {
                    tiles.push(tile);
                }
            }
        }
        tiles
    }

    fn cells_of(&self, blocks: Vec<CellBlock>) -> Vec<Vec<Cell>> {
        let mut groups = Vec::with_capacity(blocks.len());
        for block in blocks {
            let mut cells = Vec::with_capacity(block.rows() * block.columns());
            for place in block.places() {
                cells.push(self.cell_at(place));
            }
            groups.push(cells);
        }
        groups
    }
}
