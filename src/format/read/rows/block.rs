//! A *block*: the lines from a grid's first row up to a title or a gap. It holds one grid or several.

use super::row::{BlankCounts, count_written};
use crate::format::read::error::{Cause, MAX_RECORD, ReadError};
use crate::format::read::input::Line;
use crate::format::read::token;

/// A grid that ends at a gap may have this many rows too few, if it lacks a row or has margins.
const MAX_MISSING_ROWS: usize = 2;

#[derive(Default)]
pub(super) struct Block {
    /// Rows, rulers and empty lines. The first is a row.
    lines: Vec<Line>,
    bytes: usize,
    blanks: BlankCounts,
    rows: usize,
    rows_since_gap: usize,
    /// The number of cells in the latest row.
    width: usize,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    pub fn has_written_blanks(&self) -> bool {
        self.blanks.are_written()
    }

    fn has_whole_grid(&self) -> bool {
        self.rows >= self.width
    }

    /// Whether an empty line here ends the block. It does below a whole grid. Below one that lacks a row
    /// or two, it may only part two bands or two rows, so it ends the block only if more than half of a
    /// grid's rows have come since the last empty line.
    pub fn ends_at_gap(&self) -> bool {
        if self.is_empty() {
            return false;
        }
        let is_more_than_band = 2 * self.rows_since_gap > self.width;
        self.has_whole_grid() || (is_more_than_band && self.rows + MAX_MISSING_ROWS >= self.width)
    }

    /// Whether the next line may lie between two grids.
    pub fn may_be_at_edge(&self) -> bool {
        self.is_empty() || self.ends_at_gap()
    }

    /// Whether the block's only row is a count, a date or a rating, such as `1465`.
    pub fn is_lone_numeral(&self) -> bool {
        self.rows == 1 && token::is_numeral(&self.lines[0].text)
    }

    /// Whether the block is just a numeral, and a row of this width starts the grid below it.
    pub fn is_numeral_above(&self, width: usize) -> bool {
        self.lines.len() == 1 && are_unlike(self.width, width) && self.is_lone_numeral()
    }

    /// Whether this next line is a numeral below a whole grid.
    pub fn has_numeral_below(&self, text: &str) -> bool {
        let Some(last) = self.lines.last() else { return false };
        self.has_whole_grid()
            && are_unlike(last.text.trim().len(), text.trim().len())
            && token::is_numeral(text)
    }

    /// Counts the blanks among a row's cells, and returns its width. Where blanks are written, empty cells
    /// are margins, and add nothing to the width.
    pub fn measure_row(&mut self, cells: &[&str]) -> usize {
        self.blanks.add_row(cells);
        if self.has_written_blanks() { count_written(cells) } else { cells.len() }
    }

    /// Adds a row. A line of dashes that differs in width from the row above is not counted as one.
    pub fn push_row(&mut self, line: Line, width: usize) -> Result<(), ReadError> {
        let is_ruler = !self.is_empty() && width != self.width && token::dash(&line.text).is_some();
        if !is_ruler {
            self.rows += 1;
            self.rows_since_gap += 1;
            self.width = width;
        }
        self.push(line)
    }

    /// Adds an empty line, unless it is above the first row.
    pub fn push_gap(&mut self, line: Line) -> Result<(), ReadError> {
        self.rows_since_gap = 0;
        if self.is_empty() { Ok(()) } else { self.push(line) }
    }

    /// Adds a ruler, unless it is above the first row.
    pub fn push_ruler(&mut self, line: Line) -> Result<(), ReadError> {
        if self.is_empty() { Ok(()) } else { self.push(line) }
    }

    /// Fails if the block grows too long.
    fn push(&mut self, line: Line) -> Result<(), ReadError> {
        self.bytes += line.text.len() + 1;
        self.lines.push(line);
        if self.bytes > MAX_RECORD {
            return Err(Cause::TooLong("block of rows").at(self.lines[0].number));
        }
        Ok(())
    }

    pub fn into_lines(self) -> Vec<Line> {
        self.lines
    }
}

/// Whether two lines differ in length by more than the one cell that a damaged row may lose or gain.
pub(super) fn are_unlike(length: usize, other_length: usize) -> bool {
    length.abs_diff(other_length) > 1
}
