//! A board's cells and values, and the ways from a cell to its row and column and back.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::block::CellBlock;
use crate::grid::{Cell, Coordinates, Number, Shape, Value};

/// A puzzle's cells and values: those of a classic grid, of a rectangle, of a samurai and so on.
///
/// A list with an item for each cell, such as [`Solution::values`](crate::Solution::values), has the
/// cells on the board in row order without the holes, and then any extra cells in row order.
/// [`Board::positions`] says where each lies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    frame: Frame,
    /// This follows from the other fields, and is stored because every use of candidates needs it.
    cell_count: u32,
    /// `None` if the cells are just those of the rectangle.
    map: Option<Arc<CellMap>>,
}

/// What every board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub shape: Shape,
    pub rows: u16,
    pub columns: u16,
    /// The number that the lowest value stands for.
    pub lowest: Number,
    pub value_count: u16,
    /// Whether the cells of a row, a column or a box may repeat a value.
    pub is_raw: bool,
}

impl Frame {
    /// The whole rectangle.
    pub fn whole(self) -> CellBlock {
        CellBlock::new((1, 1), self.rows.into(), self.columns.into())
    }
}

/// Where the cells lie on a board that has holes or extra cells.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct CellMap {
    /// The Sudokus that have been placed. There are none if the whole board is one grid, or raw.
    pub grids: Vec<CellBlock>,
    pub extra: Vec<CellBlock>,
    /// Each cell's row and column. Those on the board are sorted, and so are the extra ones after them.
    pub places: Vec<Coordinates>,
    pub count_on_board: usize,
}

impl CellMap {
    // This stays apart, so that the arithmetic for a plain rectangle is small enough to inline.
    #[inline(never)]
    fn find(&self, place: Coordinates) -> Option<Cell> {
        let (on_board, extra) = self.places.split_at(self.count_on_board);
        if let Ok(index) = on_board.binary_search(&place) {
            return Some(Cell::from_index(index));
        }
        let index = extra.binary_search(&place).ok()?;
        Some(Cell::from_index(self.count_on_board + index))
    }
}

impl Board {
    #[inline]
    pub(super) fn new(frame: Frame, map: Option<CellMap>) -> Self {
        let cell_count = match &map {
            Some(map) => map.places.len() as u32,
            None => u32::from(frame.rows) * u32::from(frame.columns),
        };
        Self { frame, cell_count, map: map.map(Arc::new) }
    }

    /// The N by N grid with boxes of this shape and the values 1 to N.
    #[inline]
    pub(crate) fn classic(shape: Shape) -> Self {
        let side = shape.side() as u16;
        let frame =
            Frame { shape, rows: side, columns: side, lowest: 1, value_count: side, is_raw: false };
        Self::new(frame, None)
    }

    /// Whether it is an N by N grid of the values 1 to N, where N is the number of cells in a box.
    pub fn is_classic(&self) -> bool {
        self.is_classic_but_for_lowest() && self.frame.lowest == 1
    }

    /// Whether it is the classic grid, perhaps with values that start from another number than 1.
    pub(crate) fn is_classic_but_for_lowest(&self) -> bool {
        let side = self.shape().side();
        let counts = [self.rows(), self.columns(), self.value_count()];
        self.map.is_none() && !self.is_raw() && counts == [side; 3]
    }

    /// The shape of its boxes. It has boxes only if they tile it.
    pub fn shape(&self) -> Shape {
        self.frame.shape
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.frame.rows.into()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.frame.columns.into()
    }

    /// Whether the cells of a row, a column or a box may repeat a value.
    pub(crate) fn is_raw(&self) -> bool {
        self.frame.is_raw
    }

    /// The rectangles that each have their own rows, columns and boxes. Mostly that is just the whole
    /// board. A samurai has five, and a raw board none.
    pub(crate) fn grids(&self) -> Cow<'_, [CellBlock]> {
        match &self.map {
            Some(map) if !map.grids.is_empty() => Cow::Borrowed(&map.grids),
            _ if self.is_raw() => Cow::Borrowed(&[]),
            _ => Cow::Owned(vec![self.frame.whole()]),
        }
    }

    /// Whether grids have been placed on it, as on a samurai, so that it may have holes.
    pub(crate) fn has_placed_grids(&self) -> bool {
        self.map.as_ref().is_some_and(|map| !map.grids.is_empty())
    }

    /// Where the extra cells lie.
    pub(crate) fn extra_blocks(&self) -> &[CellBlock] {
        self.map.as_ref().map_or(&[], |map| &map.extra)
    }

    /// How many different values a cell may hold.
    pub fn value_count(&self) -> usize {
        self.frame.value_count.into()
    }

    /// The number of cells in a house, which holds each value once.
    pub(crate) fn house_size(&self) -> usize {
        self.value_count()
    }

    /// Every value, from the lowest.
    pub(crate) fn values(&self) -> RangeInclusive<Value> {
        1..=self.frame.value_count
    }

    /// The numbers that the values stand for in rules. A [`Value`] counts from 1 on every board, so
    /// under `values 0-8` the value 1 is the number 0.
    pub fn numbers(&self) -> RangeInclusive<i64> {
        self.lowest()..=self.highest()
    }

    /// The first of [`Self::numbers`].
    pub(crate) fn lowest(&self) -> i64 {
        self.frame.lowest.into()
    }

    /// The last of [`Self::numbers`].
    pub(crate) fn highest(&self) -> i64 {
        self.number_of(self.frame.value_count).into()
    }

    pub(crate) fn number_of(&self, value: Value) -> Number {
        value as Number - 1 + self.frame.lowest
    }

    /// The value that stands for this number, if any does.
    pub(crate) fn value_of(&self, number: impl Into<i64>) -> Option<Value> {
        let number = number.into();
        self.numbers().contains(&number).then(|| (number - self.lowest() + 1) as Value)
    }

    /// What a number means in a puzzle's cell: its value, or else 0 for the blank that is written so.
    pub(crate) fn value_or_blank(&self, number: impl Into<i64>) -> Option<Value> {
        let number = number.into();
        self.value_of(number).or((number == 0).then_some(0))
    }

    /// The number of cells, with the extra ones and without the holes.
    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count as usize
    }

    /// The number of cells that are not extra.
    pub(crate) fn count_on_board(&self) -> usize {
        self.map.as_ref().map_or(self.cell_count(), |map| map.count_on_board)
    }

    /// Every cell: those on the board, and then the extra ones.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.cell_count()).map(Cell::from_index)
    }

    pub(crate) fn cells_on_board(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.count_on_board()).map(Cell::from_index)
    }

    pub(crate) fn extra_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (self.count_on_board()..self.cell_count()).map(Cell::from_index)
    }

    pub(crate) fn is_extra(&self, cell: Cell) -> bool {
        cell.index() >= self.count_on_board()
    }

    /// The row and column of each cell, both counted from 0.
    pub fn positions(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells().map(|cell| self.row_and_column(cell))
    }

    /// The cell in this row and column, both counted from 0. There must be one.
    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> Cell {
        self.find_cell(row, column).expect("the caller knows that there is such a cell")
    }

    /// The cell in this row and column, both counted from 0, if there is one. It may be an extra cell.
    #[inline]
    pub(crate) fn find_cell(&self, row: usize, column: usize) -> Option<Cell> {
        if let Some(map) = &self.map {
            return map.find((row.checked_add(1)?, column.checked_add(1)?));
        }
        let is_inside = row < self.rows() && column < self.columns();
        is_inside.then(|| Cell::from_index(row * self.columns() + column))
    }

    /// As [`Self::find_cell`], with the row and column counted from 1.
    pub(crate) fn find_cell_at(&self, (row, column): Coordinates) -> Option<Cell> {
        self.find_cell(row.checked_sub(1)?, column.checked_sub(1)?)
    }

    /// As [`Self::cell`], with the row and column counted from 1: the inverse of [`Self::place`].
    #[inline]
    pub(crate) fn cell_at(&self, (row, column): Coordinates) -> Cell {
        self.cell(row - 1, column - 1)
    }

    /// The cell's row and column, counted from 0.
    #[inline]
    pub(crate) fn row_and_column(&self, cell: Cell) -> (usize, usize) {
        if let Some(map) = &self.map {
            let (row, column) = map.places[cell.index()];
            return (row - 1, column - 1);
        }
        (cell.index() / self.columns(), cell.index() % self.columns())
    }

    /// How many *slots* there are: one for each row and column of the board, be it a cell or a hole, and
    /// then one for each extra cell. The standard numbering of variables goes by slots.
    pub(crate) fn slot_count(&self) -> usize {
        self.rows() * self.columns() + self.cell_count() - self.count_on_board()
    }

    #[inline]
    pub(crate) fn slot_of(&self, cell: Cell) -> usize {
        if self.map.is_none() {
            return cell.index();
        }
        if self.is_extra(cell) {
            return self.rows() * self.columns() + cell.index() - self.count_on_board();
        }
        let (row, column) = self.row_and_column(cell);
        row * self.columns() + column
    }

    /// The inverse of [`Self::slot_of`]. `None` for a hole, and beyond the last slot.
    #[inline]
    pub(crate) fn cell_in_slot(&self, slot: usize) -> Option<Cell> {
        if slot >= self.slot_count() {
            return None;
        }
        if self.map.is_none() {
            return Some(Cell::from_index(slot));
        }
        match slot.checked_sub(self.rows() * self.columns()) {
            Some(extra_index) => Some(Cell::from_index(self.count_on_board() + extra_index)),
            None => self.find_cell(slot / self.columns(), slot % self.columns()),
        }
    }

    /// The cell's row and column, counted from 1 as puzzlers do.
    pub(crate) fn place(&self, cell: Cell) -> Coordinates {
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
        let boxes_across = self.columns() / self.shape().width();
        row / self.shape().height() * boxes_across + column / self.shape().width()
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

/// For a message, as in `a grid of side 9` or `this 6x9 board with the values 1 to 9`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_classic() {
            return write!(f, "a grid of side {}", self.rows());
        }
        let (lowest, highest) = self.numbers().into_inner();
        let holes = if self.has_placed_grids() { "the grids of " } else { "" };
        let size = format!("{}x{}", self.rows(), self.columns());
        write!(f, "{holes}this {size} board with the values {lowest} to {highest}")
    }
}
