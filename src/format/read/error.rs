//! Why some text is not a puzzle.

use std::io;

use crate::grid::{Shape, ShapeError};

/// A damaged puzzle, or input that cannot be read further. It displays as `line N: cause`.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: Cause,
    pub(crate) on_one_line: bool,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn is_no_puzzle(&self) -> bool {
        matches!(self.cause, Cause::NoPuzzle)
    }

    /// Whether the error stands in the place of one puzzle. If not, it ends the input.
    pub(crate) fn is_one_puzzle(&self) -> bool {
        !matches!(self.cause, Cause::Io(_) | Cause::EndlessLine | Cause::NoPuzzle)
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("the line is longer than any puzzle within the limit of side {}", Shape::MAX_SIDE)]
    EndlessLine,
    #[error("no puzzle found; expected one a line, rows of cells, or a `p W H` line and cells")]
    NoPuzzle,
    #[error("expected one puzzle, but there are more")]
    SeveralPuzzles,

    #[error("expected `p W H`, the width and height of a box")]
    Header,
    #[error("this is a DIMACS formula, not a puzzle; give it to a SAT solver")]
    Dimacs,
    #[error("{0}")]
    Shape(ShapeError),
    #[error("the grid has {found} cells, and its `p` line calls for {expected}")]
    TooFewCells { found: usize, expected: usize },
    #[error("the grid has more than the {0} cells that its `p` line calls for")]
    TooManyCells(usize),

    #[error("{found} cells make no puzzle; a grid of side {side} has {}", side * side)]
    LineLength { found: usize, side: usize },
    #[error("the line holds several puzzles; give each a line of its own")]
    CrowdedLine,
    #[error("the puzzle's column is empty")]
    EmptyColumn,
    #[error("this is a ruler or a puzzle without givens; remove it, or give --box {0} to read it")]
    RulerOrPuzzle(Shape),
    #[error("this row has {found} cells, and the others have {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("{rows} rows of {columns} cells, ending at line {last}, make no square grid")]
    NotSquare { rows: usize, columns: usize, last: usize },
    #[error(
        "empty rows or columns lie on both sides of the grid, so its place is unclear; remove the \
         surplus ones, or mark the blanks with 0"
    )]
    Margins,
    #[error("this is a {0}x{0} with a margin, or a {1}x{1} with empty edges; choose with --box")]
    MarginOrBlanks(usize, usize),
    #[error(
        "{side} lines of {side} cells are either one {side}x{side} puzzle or {side} small ones; \
         choose with --box {large} or --box {small}"
    )]
    GridOrLines { side: usize, large: Shape, small: Shape },

    #[error("the grid's side is {found}, but --box or --symbols calls for {expected}")]
    OtherSide { found: usize, expected: usize },
    #[error("no box shape has {0} cells; for a Latin square, give --box {0}x1")]
    PrimeSide(usize),
    #[error("a side of {0} is above the limit of {max}", max = Shape::MAX_SIDE)]
    SideTooLong(usize),
    #[error("the rulers mark {0}x{1} boxes, which do not fit the side; give the shape with --box")]
    Rulers(usize, usize),

    #[error("`{token}` in {cell} is neither a blank nor a value ({symbols}); see --symbols")]
    Symbol { token: String, cell: String, symbols: String },
    #[error("`{0}` could be a blank or a value here; list the values with --symbols")]
    BlankOrValue(char),
    #[error("the pencil mark `{0}` of {1} is out of its place")]
    PencilMark(char, String),
}

impl Cause {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line, cause: self, on_one_line: false }
    }

    pub fn on_line(self, line: usize) -> ReadError {
        ReadError { line, cause: self, on_one_line: true }
    }

    /// Control characters are escaped and a long token is cut, since it ends up on a terminal.
    pub fn symbol(token: &str, cell: String, symbols: String) -> Self {
        let token = token.chars().take(24).flat_map(char::escape_debug).collect();
        Self::Symbol { token, cell, symbols }
    }
}
