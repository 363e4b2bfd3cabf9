//! Box shapes and cells.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

/// The shape of a grid's boxes. Boxes W wide and H high make a grid of side W × H.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    width: u16,
    height: u16,
}

/// Why there is no such shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The text is not of the form `WxH`.
    #[error("expected a box's width and height, such as 3x3 or 4x2")]
    Syntax,
    /// The width or the height is zero.
    #[error("a box is at least 1 wide and 1 high")]
    Empty,
    /// The side would be above [`Shape::MAX_SIDE`].
    #[error("{0}x{1} boxes make a side above the limit of {max}", max = Shape::MAX_SIDE)]
    TooLarge(usize, usize),
}

impl Shape {
    /// The longest side of a grid.
    pub const MAX_SIDE: usize = 1024;

    /// The shape whose boxes are `width` columns wide and `height` rows high.
    pub fn new(width: usize, height: usize) -> Result<Self, ShapeError> {
        match width.saturating_mul(height) {
            0 => Err(ShapeError::Empty),
            1..=Self::MAX_SIDE => Ok(Self { width: width as u16, height: height as u16 }),
            _ => Err(ShapeError::TooLarge(width, height)),
        }
    }

    /// The shapes of this side, nearest to square first and wide before tall. Latin squares, whose
    /// boxes are mere rows or columns, are left out.
    pub(crate) fn all_of_side(side: usize) -> impl Iterator<Item = Self> {
        let short_edges = (2..=side.isqrt()).rev().filter(move |&short| side.is_multiple_of(short));
        short_edges.flat_map(move |short| {
            let long = side / short;
            let wide = Self::new(long, short).ok();
            let tall = if long == short { None } else { Self::new(short, long).ok() };
            wide.into_iter().chain(tall)
        })
    }

    /// The shape that people mean when they give only the side.
    pub(crate) fn usual(side: usize) -> Option<Self> {
        Self::all_of_side(side).next()
    }

    /// The usual shape or, for a prime side, that of a Latin square.
    pub(crate) fn usual_or_latin(side: usize) -> Result<Self, ShapeError> {
        match Self::usual(side) {
            Some(shape) => Ok(shape),
            None => Self::new(side, 1),
        }
    }

    /// The number of columns in a box.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows in a box.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of rows, of columns and of values.
    pub fn side(self) -> usize {
        self.width() * self.height()
    }

    /// The number of cells in the grid.
    pub(crate) fn area(self) -> usize {
        self.side() * self.side()
    }

    /// The cell in this row and column, both counted from 0.
    pub(crate) fn cell(self, row: usize, column: usize) -> Cell {
        self.cell_at(row * self.side() + column)
    }

    /// The cell with this index in row order: the inverse of [`Cell::index`].
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell(index as u32)
    }

    /// The cell's row and column, counted from 0.
    pub(crate) fn row_and_column(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.side(), cell.index() % self.side())
    }

    /// The cell's row and column, counted from 1 as puzzlers do.
    pub(crate) fn place(self, cell: Cell) -> (usize, usize) {
        let (row, column) = self.row_and_column(cell);
        (row + 1, column + 1)
    }

    /// The number of the cell's box, from 0 in reading order.
    pub(crate) fn box_of(self, cell: Cell) -> usize {
        let (row, column) = self.row_and_column(cell);
        // A box is as many rows high as there are boxes side by side.
        let boxes_across = self.height();
        row / self.height() * boxes_across + column / self.width()
    }

    /// How many rows down and columns to the right `to` lies from `from`.
    pub(crate) fn offset(self, from: Cell, to: Cell) -> (isize, isize) {
        let (from_row, from_column) = self.row_and_column(from);
        let (to_row, to_column) = self.row_and_column(to);
        (to_row as isize - from_row as isize, to_column as isize - from_column as isize)
    }

    /// The cells that share a side with this one.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (row, column) = self.row_and_column(cell);
        // A step off the top or the left wraps around, and so is beyond the side too.
        let above = row.wrapping_sub(1);
        let left = column.wrapping_sub(1);
        [(above, column), (row, left), (row, column + 1), (row + 1, column)]
            .into_iter()
            .filter(move |&(row, column)| row < self.side() && column < self.side())
            .map(move |(row, column)| self.cell(row, column))
    }

    /// The connected pieces of a set of cells. Within a piece, each cell can be reached from any
    /// other through neighbours.
    pub(crate) fn pieces(self, cells: impl IntoIterator<Item = Cell>) -> Vec<Vec<Cell>> {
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
    pub(crate) fn are_connected(self, cells: &[Cell]) -> bool {
        self.pieces(cells.iter().copied()).len() <= 1
    }

    /// Every cell, in row order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area() as u32).map(Cell)
    }

    /// The cell as puzzlers write it: `r1c1` is top left.
    pub(crate) fn name(self, cell: Cell) -> String {
        let (row, column) = self.place(cell);
        format!("r{row}c{column}")
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(width)?, number(height)?)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Whether this many cells make a square: 9 for a box, or 81 for a grid.
pub(crate) fn is_square(cells: usize) -> bool {
    cells.isqrt().pow(2) == cells
}

/// A cell, by its position in row order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

impl Cell {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_shape_is_nearest_to_square_and_wide() {
        let usual = |side| Shape::usual(side).map(|shape| shape.to_string());
        assert_eq!(usual(9).as_deref(), Some("3x3"));
        assert_eq!(usual(12).as_deref(), Some("4x3"));
        assert_eq!(usual(10).as_deref(), Some("5x2"));
        assert_eq!(usual(7), None);
    }

    #[test]
    fn the_side_stops_at_its_limit() {
        assert!(Shape::new(32, 32).is_ok());
        assert_eq!(Shape::new(41, 25), Err(ShapeError::TooLarge(41, 25)));
        assert!(Shape::new(usize::MAX, usize::MAX).is_err());
    }
}
