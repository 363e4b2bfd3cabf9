//! Rectangles of cells.

use std::collections::HashMap;
use std::fmt;

use crate::grid::{Coordinates, parse_cell_name};

/// A rectangle, by the row and column of two corners, counted from 1. It is written `r1c1-r3c3`, or
/// `r1c1` if it has one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellBlock {
    pub top_left: Coordinates,
    pub bottom_right: Coordinates,
}

impl CellBlock {
    /// `rows` and `columns` are at least 1.
    pub fn new((top, left): Coordinates, rows: usize, columns: usize) -> Self {
        let bottom_right = (top.saturating_add(rows - 1), left.saturating_add(columns - 1));
        Self { top_left: (top, left), bottom_right }
    }

    /// `None` also if the second corner is above the first, or to its left.
    pub(super) fn parse(word: &str) -> Option<Self> {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let top_left @ (top, left) = parse_cell_name(first)?;
        let bottom_right @ (bottom, right) = parse_cell_name(last)?;
        (top <= bottom && left <= right).then_some(Self { top_left, bottom_right })
    }

    /// Blocks that have just these places, which are in row order. Each run of places in a row is a block,
    /// unless it continues the block above it.
    pub(super) fn covering(places: &[Coordinates]) -> Vec<Self> {
        let mut blocks: Vec<Self> = Vec::new();
        // For a first and a last column, the index of the latest block that has those.
        let mut latest = HashMap::<(usize, usize), usize>::new();
        for run in places.chunk_by(|&(row, column), &next| next == (row, column + 1)) {
            let (row, left) = run[0];
            let right = left + run.len() - 1;
            if let Some(&above) = latest.get(&(left, right))
                && blocks[above].bottom_right == (row - 1, right)
            {
                blocks[above].bottom_right = (row, right);
            } else {
                latest.insert((left, right), blocks.len());
                blocks.push(Self { top_left: (row, left), bottom_right: (row, right) });
            }
        }
        blocks
    }

    /// Whether it lies within the first so many rows and columns.
    pub(super) fn lies_within(self, rows: usize, columns: usize) -> bool {
        let (top, left) = self.top_left;
        let (bottom, right) = self.bottom_right;
        top >= 1 && left >= 1 && bottom <= rows && right <= columns
    }

    /// The row and column of each of its cells, in row order.
    pub fn places(self) -> impl Iterator<Item = Coordinates> {
        let (top, left) = self.top_left;
        let (bottom, right) = self.bottom_right;
        (top..=bottom).flat_map(move |row| (left..=right).map(move |column| (row, column)))
    }

    pub fn contains(self, (row, column): Coordinates) -> bool {
        let (top, left) = self.top_left;
        let (bottom, right) = self.bottom_right;
        (top..=bottom).contains(&row) && (left..=right).contains(&column)
    }

    /// Whether blocks of this size cover it exactly.
    pub(super) fn is_tiled_by(self, rows: usize, columns: usize) -> bool {
        self.rows().is_multiple_of(rows) && self.columns().is_multiple_of(columns)
    }

    /// The blocks of this size that cover it, in reading order. There are none unless they fit exactly.
    pub(super) fn tiles(self, rows: usize, columns: usize) -> Vec<Self> {
        let (top, left) = self.top_left;
        let (bottom, right) = self.bottom_right;
        let mut tiles = Vec::new();
        if self.is_tiled_by(rows, columns) {
            for row in (top..=bottom).step_by(rows) {
                for column in (left..=right).step_by(columns) {
                    tiles.push(Self::new((row, column), rows, columns));
                }
            }
        }
        tiles
    }

    pub fn rows(self) -> usize {
        self.bottom_right.0 - self.top_left.0 + 1
    }

    pub fn columns(self) -> usize {
        self.bottom_right.1 - self.top_left.1 + 1
    }
}

impl fmt::Display for CellBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (top, left) = self.top_left;
        let (bottom, right) = self.bottom_right;
        write!(f, "r{top}c{left}")?;
        if self.bottom_right != self.top_left {
            write!(f, "-r{bottom}c{right}")?;
        }
        Ok(())
    }
}
