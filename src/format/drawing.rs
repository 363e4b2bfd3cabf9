//! A grid with lines around its boxes or regions.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::Symbols;
use super::render::push_symbol;
use crate::grid::{Board, Cell, Puzzle, Value};

/// The lines that lead away from a corner between cells.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
}

impl Junction {
    /// The box-drawing character in which these lines meet.
    pub fn char(self) -> char {
        let [alone, with_left, with_right, with_both] = match (self.up, self.down) {
            (false, false) => [' ', '─', '─', '─'],
            (true, false) => ['│', '┘', '└', '┴'],
            (false, true) => ['│', '┐', '┌', '┬'],
            (true, true) => ['│', '┤', '├', '┼'],
        };
        match (self.left, self.right) {
            (false, false) => alone,
            (true, false) => with_left,
            (false, true) => with_right,
            (true, true) => with_both,
        }
    }
}

/// The cell in this row and column, from 0, or `None` outside the grid. Callers step above the first
/// row or left of the first column with `wrapping_sub`, which also lands outside.
pub(super) fn cell_if_inside(board: &Board, row: usize, column: usize) -> Option<Cell> {
    (row < board.value_count() && column < board.value_count()).then(|| board.cell(row, column))
}

/// What a drawing shows in its cells.
pub(crate) enum Contents {
    /// In row order, with 0 for a blank.
    Values(Vec<Value>),
    /// Each cell lists its candidates in this puzzle.
    Marks(Puzzle),
}

/// Whether values are drawn as numbers: because the input wrote them so, or the symbols run out.
fn is_decimal(symbols: &Symbols, board: &Board) -> bool {
    symbols.is_decimal() || board.value_count() > symbols.count()
}

/// A value as a drawing shows it.
pub(crate) fn push_drawn_symbol(out: &mut String, value: Value, symbols: &Symbols, board: &Board) {
    push_symbol(out, value, symbols, is_decimal(symbols, board));
}

/// A grid to show, on a terminal or in a picture.
pub(crate) struct Drawing<'a> {
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
    pub contents: Contents,
    /// Whether a cell gets a star.
    pub is_marked: &'a dyn Fn(Cell) -> bool,
    /// Whether to set givens in bold and marked cells in colour.
    pub styled: bool,
}

/// How one column of a drawing is laid out.
struct DrawnColumn {
    /// The characters in its widest cell.
    width: usize,
    /// Whether there is room for a vertical line at its left.
    has_gutter: bool,
}

impl Drawing<'_> {
    /// A line is drawn wherever two regions meet. Between rows or columns where none do, no room is
    /// left for one.
    pub fn push(&self, out: &mut String) {
        let side = self.puzzle.board().value_count();
        let columns: Vec<_> = (0..side).map(|column| self.layout_of(column)).collect();
        for row in 0..side {
            if (0..side).any(|column| self.has_line_above(row, column)) {
                self.push_line_above(out, row, &columns);
            }
            self.push_row(out, row, &columns);
        }
        self.push_line_above(out, side, &columns);
    }

    fn layout_of(&self, column: usize) -> DrawnColumn {
        let board = self.puzzle.board();
        let side = board.value_count();
        let digits_of_side = side.ilog10() as usize + 1;
        let mut width = if is_decimal(self.symbols, board) { digits_of_side } else { 1 };
        for row in 0..side {
            width = width.max(self.text(board.cell(row, column)).chars().count());
        }
        let has_gutter = (0..side).any(|row| self.has_line_left(row, column));
        DrawnColumn { width, has_gutter }
    }

    /// Pushes the horizontal line above a row. The row after the last gives the grid's bottom edge.
    fn push_line_above(&self, out: &mut String, row: usize, columns: &[DrawnColumn]) {
        for (column, layout) in columns.iter().enumerate() {
            let junction = self.junction_at(row, column);
            let stroke = if junction.right { '─' } else { ' ' };
            if layout.has_gutter {
                out.extend([junction.char(), stroke]);
            }
            // Each cell is followed by a space or a star.
            out.extend(std::iter::repeat_n(stroke, layout.width + 1));
        }
        out.push(self.junction_at(row, columns.len()).char());
        out.push('\n');
    }

    fn push_row(&self, out: &mut String, row: usize, columns: &[DrawnColumn]) {
        for (column, layout) in columns.iter().enumerate() {
            if layout.has_gutter {
                out.push_str(if self.has_line_left(row, column) { "│ " } else { "  " });
            }
            self.push_cell(out, self.puzzle.board().cell(row, column), layout.width);
        }
        out.push_str("│\n");
    }

    /// The lines that meet at the top left corner of this position.
    fn junction_at(&self, row: usize, column: usize) -> Junction {
        Junction {
            up: self.has_line_left(row.wrapping_sub(1), column),
            down: self.has_line_left(row, column),
            left: self.has_line_above(row, column.wrapping_sub(1)),
            right: self.has_line_above(row, column),
        }
    }

    fn has_line_above(&self, row: usize, column: usize) -> bool {
        let board = self.puzzle.board();
        let above = cell_if_inside(board, row.wrapping_sub(1), column);
        self.is_region_border(above, cell_if_inside(board, row, column))
    }

    fn has_line_left(&self, row: usize, column: usize) -> bool {
        let board = self.puzzle.board();
        let left = cell_if_inside(board, row, column.wrapping_sub(1));
        self.is_region_border(left, cell_if_inside(board, row, column))
    }

    /// Whether the grid's edge or a region's border runs between two positions, where `None` is outside
    /// the grid. There is no border between two cells that are in no region.
    pub(super) fn is_region_border(&self, first: Option<Cell>, second: Option<Cell>) -> bool {
        let rules = self.puzzle.rules();
        match (first, second) {
            (Some(first), Some(second)) => rules.region_of(first) != rules.region_of(second),
            (None, None) => false,
            _ => true,
        }
    }

    /// A value as this drawing shows it.
    pub(super) fn symbol(&self, value: Value) -> String {
        let mut symbol = String::new();
        push_drawn_symbol(&mut symbol, value, self.symbols, self.puzzle.board());
        symbol
    }

    /// The cell's value, or all its candidates.
    pub(super) fn text(&self, cell: Cell) -> String {
        let candidates = match &self.contents {
            Contents::Values(values) => return self.symbol(values[cell.index()]),
            Contents::Marks(puzzle) => puzzle.candidates().of(cell),
        };
        let board = self.puzzle.board();
        let needs_commas = board.value_count() > 9 && is_decimal(self.symbols, board);
        let mut text = String::new();
        for value in candidates {
            if needs_commas && !text.is_empty() {
                text.push(',');
            }
            push_drawn_symbol(&mut text, value, self.symbols, board);
        }
        text
    }

    /// Pushes the cell's text, aligned to the right of `width` characters, and then a star or a space.
    pub(super) fn push_cell(&self, out: &mut String, cell: Cell, width: usize) {
        let is_marked = (self.is_marked)(cell);
        let style = if self.styled && is_marked {
            AnsiColor::Magenta.on_default()
        } else if self.styled && self.puzzle.given(cell).is_some() {
            Style::new().bold()
        } else {
            Style::new()
        };
        let text = self.text(cell);
        let star = if is_marked { '*' } else { ' ' };
        let _ = write!(out, "{style}{text:>width$}{style:#}{star}");
    }
}
