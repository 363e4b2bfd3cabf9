//! Boards: which cells a puzzle has, where they lie, and which values they take.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Cell, Shape, Value};

/// A puzzle's cells and values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
}

impl Board {
    /// The N by N grid with boxes of this shape and the values 1 to N.
    pub fn classic(shape: Shape) -> Self {
        Self { shape }
    }

    /// The shape of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape.side()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.shape.side()
    }

    /// How many different values a cell may hold.
    pub fn value_count(&self) -> usize {
        self.shape.side()
    }

    /// The number of cells in a house, which holds each value once.
    pub(crate) fn house_size(&self) -> usize {
        self.value_count()
    }

    /// Every value, from the lowest.
    pub(crate) fn values(&self) -> RangeInclusive<Value> {
        1..=self.value_count() as Value
    }

    /// The number of cells.
    pub(crate) fn cell_count(&self) -> usize {
        self.rows() * self.columns()
    }

    /// Every cell, in row order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// The cell in this row and column, both counted from 0. There must be one.
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell {
        Cell::from_index(row * self.columns() + column)
    }

    /// The cell in this row and column, both counted from 0, if there is one.
    pub(crate) fn find_cell(&self, row: usize, column: usize) -> Option<Cell> {
        let is_inside = row < self.rows() && column < self.columns();
        is_inside.then(|| self.cell(row, column))
    }

    /// The cell's row and column, counted from 0.
    pub(crate) fn row_and_column(&self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.columns(), cell.index() % self.columns())
    }

    /// The cell's row and column, counted from 1 as puzzlers do.
    pub(crate) fn place(&self, cell: Cell) -> (usize, usize) {
        let (row, column) = self.row_and_column(cell);
        (row + 1, column + 1)
    }

    /// The cell as puzzlers write it: `r1c1` is top left.
    pub(crate) fn name(&self, cell: Cell) -> String {
        let (row, column) = self.place(cell);
        format!("r{row}c{column}")
    }

    /// The number of the cell's box, from 0 in reading order, on a board that its boxes tile.
    pub(crate) fn box_of(&self, cell: Cell) -> usize {
        let (row, column) = self.row_and_column(cell);
        let boxes_across = self.columns() / self.shape.width();
        row / self.shape.height() * boxes_across + column / self.shape.width()
    }

    /// How many rows down and columns to the right `to` lies from `from`.
    pub(crate) fn offset(&self, from: Cell, to: Cell) -> (isize, isize) {
        let (from_row, from_column) = self.row_and_column(from);
        let (to_row, to_column) = self.row_and_column(to);
        (to_row as isize - from_row as isize, to_column as isize - from_column as isize)
    }

    /// The cell that lies so many rows down and columns to the right, if there is one.
    pub(crate) fn moved(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let (row, column) = self.row_and_column(cell);
        self.find_cell(row.checked_add_signed(down)?, column.checked_add_signed(right)?)
    }

    /// The cells that share a side with this one, in row order.
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        steps.into_iter().filter_map(move |step| self.moved(cell, step))
    }

    /// The connected pieces of a set of cells. Within a piece, each cell can be reached from any
    /// other through neighbours.
    pub(crate) fn pieces(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Vec<Cell>> {
        let mut unreached: BTreeSet<Cell> = cells.into_iter().collect();
        let mut pieces = Vec::new();
        while let Some(first) = unreached.pop_first() {
            let mut piece = Vec::new();
            let mut stack = vec![first];
            while let Some(cell) = stack.pop() {
                piece.push(cell);
                for next in self.neighbours(cell) {
                    if unreached.remove(&next) {
                        stack.push(next);
                    }
                }
            }
            pieces.push(piece);
        }
        pieces
    }

    /// Whether each of the cells can be reached from any other through neighbours among them.
    pub(crate) fn are_connected(&self, cells: &[Cell]) -> bool {
        self.pieces(cells.iter().copied()).len() <= 1
    }
}
