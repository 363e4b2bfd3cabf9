//! What the caller tells the reader.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::format::{ExtraRules, Symbols};
use crate::grid::{Board, Shape};

/// What the caller knows about the puzzles. The reader works out the rest from the text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The box shape. It takes precedence over a header or rulers.
    pub shape: Option<Shape>,
    /// The characters that stand for the values, from the lowest.
    pub symbols: Option<Symbols>,
    /// Takes a puzzle as it was read, even if its file has something more that may be a rule.
    pub ignore_unread: bool,
    /// The time allowed for checking that such a puzzle has exactly one solution.
    pub timeout: Option<Duration>,
    /// The board of every line of cells, if that is known and is not the classic grid.
    pub(crate) board: Option<Board>,
    /// `None` lets the file's first data choose.
    pub(crate) layout: Option<Layout>,
    pub(crate) column: Option<Column>,
    pub(crate) solutions: StoredSolutions,
    /// Whether a record's own solution is read even where nothing is to be checked against it.
    pub(crate) keeps_solutions: bool,
    /// Whether records keep their text and their other columns.
    pub(crate) fields: bool,
    /// Added to every puzzle.
    pub(crate) rules: Arc<ExtraRules>,
}

/// How a file arranges its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Native,
    Lines,
    Rows,
    Csv,
    Json,
    Givens,
}

impl Layout {
    pub const ALL: [Self; 6] =
        [Self::Native, Self::Lines, Self::Rows, Self::Csv, Self::Json, Self::Givens];

    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Lines => "lines",
            Self::Rows => "rows",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Givens => "givens",
        }
    }
}

/// Where a CSV record or a JSON object has its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Name(String),
    /// From 1.
    Number(usize),
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

/// What the caller wants with the solutions that a file keeps beside its puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum StoredSolutions {
    #[default]
    Ignore,
    /// Each puzzle should have a solution. In plain text, that may be the next grid.
    Pair,
    /// The solutions are wanted in place of the puzzles.
    Read,
}

impl ReadOptions {
    /// A grid with a shorter side is read only if the caller states that side.
    pub(super) const MIN_UNSTATED_SIDE: usize = 4;

    /// The side that the stated box or symbols call for.
    pub(super) fn side(&self) -> Option<usize> {
        self.shape.map(Shape::side).or(self.symbols.as_ref().map(Symbols::count))
    }

    /// With fewer cells than this, a line is no row at all.
    pub(super) fn shortest_side(&self) -> usize {
        self.side().map_or(Self::MIN_UNSTATED_SIDE, |side| side.min(Self::MIN_UNSTATED_SIDE))
    }

    /// Whether a text file is to be read as CSV even if it has no header.
    pub(super) fn asks_for_csv(&self) -> bool {
        self.layout == Some(Layout::Csv) || self.column.is_some()
    }

    /// Whether the character is among the stated symbols.
    pub(super) fn is_symbol(&self, symbol: char) -> bool {
        self.symbols.as_ref().is_some_and(|symbols| symbols.contains(symbol))
    }

    /// These options for grids on this board, such as a puzzle's solutions.
    pub(crate) fn for_board(&self, board: &Board) -> Self {
        let other_board = (!board.is_classic()).then(|| board.clone());
        Self { shape: Some(board.shape()), board: other_board, ..self.clone() }
    }

    /// These options with the shape that a record states, unless the caller has stated one.
    pub(super) fn or_shape(&self, shape: Option<Shape>) -> Cow<'_, Self> {
        match (self.shape, shape) {
            (None, Some(_)) => Cow::Owned(Self { shape, ..self.clone() }),
            _ => Cow::Borrowed(self),
        }
    }
}
