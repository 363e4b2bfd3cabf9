//! Why some text is not a puzzle.

use std::io;

use crate::format::ExtraRuleError;
use crate::grid::{RuleError, Shape, ShapeError};

/// A damaged puzzle, input that cannot be read further, or a warning. It displays as `line N: cause`.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub(super) line: usize,
    pub(super) cause: Cause,
    pub(crate) on_one_line: bool,
    /// The start of the text at fault, if that is far from any puzzle.
    pub(super) quote: Option<Box<str>>,
    /// An earlier error has said that the file is in no layout that we read.
    pub(crate) is_repeat: bool,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn is_no_puzzle(&self) -> bool {
        matches!(self.cause, Cause::NoPuzzle(_))
    }

    pub(super) fn is_missing_puzzle(&self) -> bool {
        matches!(self.cause, Cause::MissingPuzzle)
    }

    /// Whether the error stands in the place of one puzzle. If not, it ends the input.
    pub(crate) fn is_one_puzzle(&self) -> bool {
        use Cause::*;
        !matches!(
            self.cause,
            Io(_)
                | EndlessLine
                | NoPuzzle(_)
                | NoColumn(..)
                | SeveralColumns
                | BrokenJson(_)
                | StrayRule
                | DrawnRegions
        )
    }

    pub(super) fn quoting(self, text: &str) -> Self {
        Self { quote: Some(excerpt(text).into()), ..self }
    }

    /// Before a file's first puzzle, text that is far from one is likely in a layout that we do not
    /// read. Rewords the error to say so, and returns whether it did.
    pub(super) fn list_layouts(&mut self) -> bool {
        let Some(quote) = self.quote.take() else { return false };
        let cause = std::mem::replace(&mut self.cause, Cause::MissingPuzzle);
        self.cause = Cause::NoLayout(quote, Box::new(cause));
        true
    }
}

/// Users' text as it may stand in a message: short, and with control characters escaped.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let shown = text.chars().take(40).map(|c| match c.is_control() {
        true => c.escape_debug().to_string(),
        false => c.to_string(),
    });
    shown.chain(text.chars().nth(40).map(|_| "…".into())).collect()
}

fn misfit(first_line: &Option<String>) -> String {
    first_line.iter().map(|text| format!(", and `{text}` fits no layout")).collect()
}

const LAYOUTS: &str = "the layouts are one puzzle a line, rows of cells, a `p W H` line and cells, \
    CSV, JSON, and DIMACS givens such as `168 0`";

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0}")]
    Io(io::Error),
    #[error("the line is longer than any puzzle within the limit of side {}", Shape::MAX_SIDE)]
    EndlessLine,
    #[error("no puzzle found{}; {LAYOUTS}", misfit(.0))]
    NoPuzzle(Option<String>),
    #[error("`{0}` fits no layout ({1}); {LAYOUTS}")]
    NoLayout(Box<str>, Box<Cause>),
    #[error("`{0}` stands outside a grid of the native format, which starts with `p W H`")]
    NotNative(String),
    #[error("expected one puzzle, but there are more")]
    SeveralPuzzles,

    #[error("expected `p W H`, the width and height of a box")]
    Header,
    #[error("this is a DIMACS formula, not a puzzle; give it to a SAT solver")]
    Dimacs,
    #[error("{0}")]
    Shape(ShapeError),
    #[error(
        "the grid has {found} cells, and its `p` line calls for {}, in boxes of {shape}; each cell \
         is a word of its own, and a blank is `-`", shape.area()
    )]
    TooFewCells { found: usize, shape: Shape },
    #[error("the grid has more than the {0} cells that its `p` line calls for")]
    TooManyCells(usize),

    #[error("{found} cells make no puzzle; a grid of side {side} has {}", side * side)]
    LineLength { found: usize, side: usize },
    #[error("{found} digits make no puzzle; a grid of side {side} has {}, so leading zeros may be lost", side * side)]
    LostZeros { found: usize, side: usize },
    #[error(
        "`{text}` is a grid that a spreadsheet has rounded to a number; import its column as text"
    )]
    Rounded { text: String, digits: usize },
    #[error("the header has {expected} fields, and this line {found}")]
    FieldCount { found: usize, expected: usize },
    #[error("the line holds several puzzles; give each a line of its own")]
    CrowdedLine,
    #[error("the puzzle is missing from this record")]
    MissingPuzzle,
    #[error("there is no column {0}; the first line is `{1}`")]
    NoColumn(String, String),
    #[error("several columns hold puzzles; choose one with --column")]
    SeveralColumns,
    #[error("a quote is left open, and takes in the records below")]
    OpenQuote,
    #[error("the JSON is broken: {0}")]
    BrokenJson(String),
    #[error("the record is not valid JSON: {0}")]
    BrokenJsonLine(String),
    #[error("`{0}` is no given in decimal numbering, such as `168 0` for an 8 in row 1, column 6")]
    Given(String),
    #[error("{0} is given two values")]
    TwoGivens(String),
    #[error("no digit of these givens is 9, so the side is unclear; give it with --box")]
    GivensSide,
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

    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("a rule line needs a `p W H` line above it; in any other layout, use --rule")]
    StrayRule,
    #[error(
        "this drawing has regions that are no boxes; state them with `rule regions`, as --format grid does"
    )]
    DrawnRegions,
    #[error("a rule line must stand between `p W H` and the cells, not among or after them")]
    LateRule,
    #[error("`{0}` is no row of cells; a rule takes one line, which starts with the word `rule`")]
    BareRule(String),
    #[error(transparent)]
    ExtraRule(#[from] ExtraRuleError),
    #[error("this is {0}")]
    Unreadable(&'static str),
    #[error("the link is broken: some of it is cut off or changed")]
    BrokenLink,
    #[error("the link expands to more than the limit of {0} characters")]
    LongLink(usize),
    #[error("the f-puzzles key `{0}` is unknown, and may be a rule")]
    UnknownKey(String),
    #[error("the f-puzzles key `{0}` is missing or malformed")]
    MalformedKey(String),
    #[error("item {1} of the f-puzzles key `{0}` is malformed: `{2}`")]
    MalformedItem(String, usize, String),
    #[error("the puzzle states its own {0} boxes, and --box differs")]
    OwnShape(Shape),
    #[error("`{0}` for {1} is not 256 times its cage's total plus the cage's number")]
    Cage(String, String),

    // The rest are warnings.
    #[error(
        "a `{0}` drawing was passed over, though it may stand for a rule that is told only in words"
    )]
    Drawing(String),
    #[error(
        "no cell is marked `given`, so the values are taken for a player's entries and passed over"
    )]
    Entries,
    #[error(
        "`{0}` was passed over, though it may hold rules; only a JSON list of rule lines under `rules` is read"
    )]
    MayHoldRules(String),
    #[error("`{0}` was passed over, though it may be a puzzle or a part of one")]
    MayBeCells(String),
    #[error(
        "`{text}` was passed over, though it may be a record: the header has {expected} fields, and \
         it has {found}; `run --check` reports every such line"
    )]
    MayBeRecord { text: String, found: usize, expected: usize },
    #[error("`{0}` was passed over, though it may state a rule; to add one, use --rule")]
    MayBeRule(String),
    #[error(
        "this grid completes the one before, and is read as a further puzzle; if the file stores \
         solutions, use `run --check`"
    )]
    MayBeSolution,
    #[error(
        "this `1` is read as a given, as the sheet ends in an empty row; if it is a title, remove it"
    )]
    MayBeTitle,
    #[error(
        "this is read as {0}x{0} but may be {1}x{1}, as empty edges may be blanks or a margin; choose with --box"
    )]
    MayBeOtherSide(usize, usize),
    #[error("the {0} records between the first error and this puzzle are invalid as well")]
    Repeats(usize),
}

impl Cause {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line, cause: self, on_one_line: false, quote: None, is_repeat: false }
    }

    pub fn on_line(self, line: usize) -> ReadError {
        ReadError { on_one_line: true, ..self.at(line) }
    }

    pub fn symbol(token: &str, cell: String, symbols: String) -> Self {
        Self::Symbol { token: excerpt(token), cell, symbols }
    }
}
