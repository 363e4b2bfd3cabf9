//! What goes into the reader and what comes out.

use std::sync::Arc;

use super::error::{Cause, ReadError};
use crate::format::{ExtraRules, Symbols};
use crate::grid::{Clash, Puzzle, Rules, Shape, Solution, Violation};

/// What the caller knows about the puzzles. The reader works out the rest from the text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The box shape. It takes precedence over a header or rulers.
    pub shape: Option<Shape>,
    /// The characters that stand for 1 to N.
    pub symbols: Option<Symbols>,
    pub(crate) layout: Option<Layout>,
    pub(crate) column: Option<Column>,
    pub(crate) solutions: StoredSolutions,
    /// Whether records keep their other columns.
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
        ["native", "lines", "rows", "csv", "json", "givens"][self as usize]
    }
}

/// Where a CSV record or a JSON object has its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Name(String),
    /// From 1.
    Number(usize),
}

/// What the caller wants with the solutions that a file keeps beside its puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum StoredSolutions {
    #[default]
    Ignore,
    /// Each puzzle should have one. In plain text, that may be the next grid.
    Pair,
    /// They are wanted in place of the puzzles.
    Read,
}

impl ReadOptions {
    pub(super) fn side(&self) -> Option<usize> {
        self.shape.map(Shape::side).or(self.symbols.as_ref().map(Symbols::count))
    }

    pub(super) fn is_symbol(&self, symbol: char) -> bool {
        self.symbols.as_ref().is_some_and(|symbols| symbols.contains(symbol))
    }
}

/// A puzzle, and how its file wrote it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle itself.
    pub puzzle: Puzzle,
    /// The line on which it starts, from 1.
    pub line: usize,
    pub(crate) symbols: Symbols,
    pub(crate) on_one_line: bool,
    /// Nothing stated the shape, and the side allows others.
    pub(crate) shape_assumed: bool,
}

pub(crate) type Item = Result<Entry, ReadError>;

/// A column or key, and its value.
pub(crate) type Field = (String, serde_json::Value);

/// A puzzle or a damaged one, with what its file keeps beside it.
#[derive(Debug)]
pub(crate) struct Record {
    pub item: Item,
    pub solution: Option<Box<Item>>,
    pub fields: Vec<Field>,
    /// A part of this puzzle was passed over, and may change its answer.
    pub(super) warning: Option<Box<ReadError>>,
    /// It is from plain text, where the next grid may be its solution.
    pub(super) stands_alone: bool,
}

impl From<Item> for Record {
    fn from(item: Item) -> Self {
        Self { item, solution: None, fields: Vec::new(), warning: None, stands_alone: false }
    }
}

/// Why a stored solution does not solve its puzzle.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("no solution is stored with the puzzle")]
    Missing,
    #[error("the stored solution is malformed: {0}")]
    Malformed(String),
    #[error("the stored solution is wrong: {0}")]
    Wrong(Violation),
}

impl Record {
    pub fn mismatch(&self) -> Option<Mismatch> {
        let puzzle = &self.item.as_ref().ok()?.puzzle;
        match self.solution.as_deref() {
            None | Some(Err(ReadError { cause: Cause::MissingPuzzle, .. })) => {
                Some(Mismatch::Missing)
            }
            Some(Err(error)) => Some(Mismatch::Malformed(error.cause.to_string())),
            Some(Ok(stored)) => {
                Solution::check(puzzle, stored.puzzle.givens()).err().map(Mismatch::Wrong)
            }
        }
    }

    pub fn on_one_line(&self) -> bool {
        self.item.as_ref().map_or_else(|error| error.on_one_line, |entry| entry.on_one_line)
    }
}

/// What reading yields.
#[derive(Debug)]
pub(crate) enum Event {
    Record(Record),
    /// Something was passed over that may be data.
    Warning(ReadError),
}

impl From<ReadError> for Event {
    fn from(error: ReadError) -> Self {
        Self::Record(Err(error).into())
    }
}

impl Event {
    pub fn record(self) -> Option<Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }
}

impl Entry {
    /// The same entry with the puzzle under further rules.
    pub(super) fn under<E: Into<Cause>>(
        self,
        add: impl FnOnce(&Puzzle) -> Result<Puzzle, E>,
    ) -> Item {
        let Self { line, on_one_line, .. } = self;
        let puzzle = add(&self.puzzle)
            .map_err(|error| ReadError { on_one_line, ..error.into().at(line) })?;
        // The advice to try other boxes looks at the classic rules only.
        Ok(Self { shape_assumed: self.shape_assumed && puzzle.is_classic(), puzzle, ..self })
    }

    pub(super) fn is_full(&self) -> bool {
        self.puzzle.shape().cells().all(|cell| self.puzzle.given(cell).is_some())
    }

    /// Whether this is a full grid with all the givens of `puzzle`, which has blanks.
    pub(super) fn completes(&self, puzzle: &Puzzle) -> bool {
        let holds =
            |cell| self.puzzle.given(cell).is_some_and(|v| puzzle.candidates().contains(cell, v));
        self.puzzle.shape() == puzzle.shape()
            && puzzle.shape().cells().all(holds)
            && self.puzzle != *puzzle
    }

    /// The other shapes of this side under which no givens clash.
    pub(crate) fn other_shapes_that_fit(&self) -> Vec<Shape> {
        let (shape, givens) = (self.puzzle.shape(), self.puzzle.givens());
        Shape::all_of_side(shape.side())
            .filter(|&other| {
                other != shape && Clash::find(&Rules::classic(other), &givens).is_none()
            })
            .collect()
    }
}
