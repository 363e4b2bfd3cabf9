//! A grid with lines around its boxes or regions.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::Symbols;
use super::arrangement::DrawnBoard;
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

/// Ends a line, without the spaces that holes and gaps have left at its end.
pub(super) fn end_line(out: &mut String) {
    out.truncate(out.trim_end_matches(' ').len());
    out.push('\n');
}

/// What a drawing shows in its cells.
pub(crate) enum Contents {
    /// One for each cell, with 0 for a blank.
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

impl Drawing<'_> {
    /// Pushes the grid as text, with lines around its boxes or regions.
    pub fn push(&self, out: &mut String) {
        self.push_arranged(out, &DrawnBoard::new(self.puzzle.rules()));
    }

    /// As [`Self::push`], for a caller that has the puzzle's arrangement already.
    pub(super) fn push_arranged(&self, out: &mut String, arrangement: &DrawnBoard) {
        BoxedGrid { drawing: self, arrangement }.push(out);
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
        let needs_commas = board.highest() > 9 && is_decimal(self.symbols, board);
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

/// How one column of a drawing is laid out.
struct DrawnColumn {
    /// The characters in its widest cell.
    width: usize,
    /// Whether there is room for a vertical line at its left.
    has_gutter: bool,
}

/// A drawing as text, without any cages.
struct BoxedGrid<'a> {
    drawing: &'a Drawing<'a>,
    arrangement: &'a DrawnBoard,
}

impl BoxedGrid<'_> {
    /// A line is drawn around the cells, and wherever two regions meet. Between rows or columns that have
    /// no line, no room is left for one.
    fn push(&self, out: &mut String) {
        let row_count = self.arrangement.rows();
        let column_count = self.arrangement.columns();
        let columns: Vec<_> = (0..column_count).map(|column| self.layout_of(column)).collect();
        for row in 0..row_count {
            if (0..column_count).any(|column| self.has_line_above(row, column)) {
                self.push_line_above(out, row, &columns);
            }
            self.push_row(out, row, &columns);
        }
        self.push_line_above(out, row_count, &columns);
    }

    fn layout_of(&self, column: usize) -> DrawnColumn {
        let board = self.arrangement.board();
        let digits_of_highest = board.numbers().end().to_string().len();
        let mut width = if is_decimal(self.drawing.symbols, board) { digits_of_highest } else { 1 };
        let mut has_gutter = false;
        for row in 0..self.arrangement.rows() {
            if let Some(cell) = self.arrangement.cell_at(row, column) {
                width = width.max(self.drawing.text(cell).chars().count());
            }
            has_gutter |= self.has_line_left(row, column);
        }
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
        end_line(out);
    }

    fn push_row(&self, out: &mut String, row: usize, columns: &[DrawnColumn]) {
        for (column, layout) in columns.iter().enumerate() {
            if layout.has_gutter {
                out.push_str(if self.has_line_left(row, column) { "│ " } else { "  " });
            }
            match self.arrangement.cell_at(row, column) {
                Some(cell) => self.drawing.push_cell(out, cell, layout.width),
                None => out.extend(std::iter::repeat_n(' ', layout.width + 1)),
            }
        }
        if self.has_line_left(row, columns.len()) {
            out.push('│');
        }
        end_line(out);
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
        self.arrangement.is_border(self.arrangement.across_top(row, column))
    }

    fn has_line_left(&self, row: usize, column: usize) -> bool {
        self.arrangement.is_border(self.arrangement.across_left(row, column))
    }
}
