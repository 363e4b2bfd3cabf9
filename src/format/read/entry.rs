//! A puzzle as it comes out of the reader.

use super::error::{Cause, ReadError};
use crate::format::Symbols;
use crate::grid::{Clash, Puzzle, Rules, Shape};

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
