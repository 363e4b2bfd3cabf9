//! Why some text is not a puzzle.

use std::io;

use super::unread::Unread;
use crate::format::exchange::ExchangeError;
use crate::format::{ExtraRuleError, excerpt};
use crate::grid::{Board, BoardError, Cell, RuleError, Shape, ShapeError};

/// The most bytes in a line, a record or a block of rows. It has room for a grid of the longest side,
/// at 16 bytes a cell.
pub(super) const MAX_RECORD: usize = 16 << 20;

/// A damaged puzzle, input that cannot be read further, or advice. It displays as `line N: cause`.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    pub(crate) cause: Box<Cause>,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether [`ReadOptions::timeout`](crate::ReadOptions::timeout) ran out, so that the puzzle may be sound.
    pub fn is_timed_out(&self) -> bool {
        matches!(*self.cause, Cause::Unread { doubt: Doubt::TimedOut, .. })
    }

    pub(crate) fn is_no_puzzle(&self) -> bool {
        matches!(*self.cause, Cause::NoPuzzle)
    }
}

const LAYOUTS: &str = "the layouts are one puzzle a line, rows of cells, a `p W H` line and cells, \
    CSV, JSON, and DIMACS givens such as `168 0`";

/// What is wrong with the input. No message here names a flag: the commands add those that would help.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("the {0} is longer than the limit of {limit} MB", limit = MAX_RECORD >> 20)]
    TooLong(&'static str),
    #[error("{0} the limit of {1}")]
    Limit(&'static str, usize),
    #[error("no puzzle found; {LAYOUTS}")]
    NoPuzzle,
    #[error("`{0}` fits no layout; {LAYOUTS}")]
    NoLayout(String),
    #[error("{0}; the rest of the file is not read")]
    EndsFile(Box<Cause>),
    #[error("this is {0}")]
    Foreign(&'static str),
    #[error("expected `p W H`, the width and height of a box, and found `{0}`")]
    Header(String),
    #[error("this puzzle has a second `{0}` line")]
    SecondCredit(String),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("the rules describe a board, but the record has no `box` such as 3x3")]
    BoardWithoutBox,

    #[error("the puzzle is missing from this record")]
    Missing,
    #[error(
        "an earlier command refused this record, and passed it on as it was written; once it is \
         mended, empty its `status` to have it read"
    )]
    RefusedEarlier,
    #[error("no puzzle was found in this JSON value")]
    NoGridInJson,
    #[error(
        "none of the first {0} JSON values holds a puzzle; a grid is a string or a list of numbers, and \
         not an object for each cell"
    )]
    NoGridInFirstJson(usize),
    #[error("expected one puzzle here, but there are several")]
    Several,
    #[error("{found} cells make no puzzle; a grid of side {side} has {}", side * side)]
    CellCount { found: usize, side: usize },
    #[error("{found} cells do not fill the board, which takes {expected}{remark}")]
    CellCountOnBoard { found: usize, expected: usize, remark: &'static str },
    #[error("a samurai has 21 rows, and here are {0}; a file has one layout throughout")]
    SamuraiRows(usize),
    #[error("these rows are too short for a samurai; a file has one layout throughout")]
    NoSamurai,
    #[error("row {row} of this samurai has {found} cells, and needs {expected} without any holes")]
    SamuraiRow { row: usize, found: usize, expected: usize },
    #[error("this looks like a samurai, but it has a given in the hole r{row}c{column}")]
    GivenInHole { row: usize, column: usize },
    #[error("this looks like a samurai, but {0}, so it may be another board")]
    UnclearSamurai(&'static str),
    #[error("369 cells may be a samurai, but that is told only from its 21 rows")]
    SamuraiLine,
    #[error(
        "`{0}` is a grid that a spreadsheet has rounded to a number; import its column as text"
    )]
    Rounded(String),
    #[error(
        "the file ends without a line end, in less than the grid before, so it was probably cut off; \
         if it is whole, end the line"
    )]
    CutOff,
    #[error("this row has {found} cells, and the others have {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("{rows} rows of {columns} cells make no square grid; a file has one layout throughout")]
    NotSquare { rows: usize, columns: usize },
    #[error(
        "the grid could lie in several places among these rows and columns; remove all that are not \
         its own, or write its blanks as 0"
    )]
    Margins,
    #[error("{0} lines of {0} cells are either one {0}x{0} puzzle or {0} small ones")]
    GridOrLines(usize),
    #[error("the header has {expected} fields, and this line {found}")]
    FieldCount { found: usize, expected: usize },
    #[error("no column `{0}` was found")]
    NoColumn(String),
    #[error("several columns or keys hold puzzles")]
    SeveralColumns,
    #[error("a quote is left open, and takes in the records below")]
    OpenQuote,
    #[error("the JSON is broken: {0}")]
    BrokenJson(String),
    #[error(
        "`{0}` is no new given in decimal numbering, such as `168 0` for an 8 in row 1, column 6"
    )]
    Given(String),

    #[error("the grid's side is {found}, but the stated box or symbols call for {expected}")]
    OtherSide { found: usize, expected: usize },
    #[error(
        "the puzzle states its values, and the stated symbols would write them as other digits"
    )]
    DigitsForOtherNumbers,
    #[error("the box is unclear, as {0}")]
    UnclearBox(String),
    #[error("`{token}` in {cell} is neither a blank nor a value ({symbols})")]
    Symbol { token: String, cell: String, symbols: String },
    #[error("`{0}` could be a blank or a value here")]
    BlankOrValue(char),
    #[error("the pencil mark `{0}` of {1} is out of its place")]
    PencilMark(char, String),

    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    ExtraRule(#[from] ExtraRuleError),
    #[error(
        "`{0}` is out of place: a rule takes one line that starts with `rule`, between `p W H` and the cells"
    )]
    StrayRule(String),
    #[error(
        "this shows regions that are no boxes; state them as `rule regions` below a `p W H` line"
    )]
    Regions,
    #[error(transparent)]
    Exchange(#[from] ExchangeError),
    #[error("{unread}, and {doubt}")]
    Unread { unread: Unread, doubt: Doubt },

    /// This is advice, and makes no record invalid.
    #[error("this grid completes the one before, and is read as a further puzzle")]
    MayBeSolution,
}

/// Why a puzzle cannot be answered without what was not read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Doubt {
    #[error("no stored solution shows that it changes nothing")]
    NoStoredSolution,
    #[error("without it the puzzle has no solution")]
    NoSolution,
    #[error("without it the puzzle has several solutions")]
    SeveralSolutions,
    #[error("without it the puzzle's solution is not the stored one")]
    OtherSolution,
    #[error("the check that the puzzle has just one solution timed out")]
    TimedOut,
    #[error("the check that the puzzle has just one solution failed: {0}")]
    Undecided(String),
}

impl Cause {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line, cause: Box::new(self) }
    }

    pub(super) fn side_too_long() -> Self {
        Self::Limit("the side is above", Shape::MAX_SIDE)
    }

    /// The error for a wrong number of cells, where the board is known.
    pub(super) fn miscount_on(board: &Board, found: usize, expected: usize) -> Self {
        if board.is_classic_but_for_lowest() {
            return Self::CellCount { found, side: board.rows() };
        }
        let remark = match (board.has_placed_grids(), expected > board.count_on_board()) {
            (_, true) => ": its rows without any holes, and then its extra cells",
            (true, false) => " without its holes",
            (false, false) => "",
        };
        Self::CellCountOnBoard { found, expected, remark }
    }

    /// The error for a token that means nothing, in the cell with this index in row order.
    pub(super) fn symbol(token: &str, board: &Board, index: usize, symbols: String) -> Self {
        let cell = board.name(Cell::from_index(index));
        Self::Symbol { token: excerpt(token), cell, symbols }
    }
}
