//! What goes into the reader and what comes out.

use super::ReadError;
use crate::format::Symbols;
use crate::grid::{Clash, Puzzle, Shape};

/// What the caller knows about the puzzles. The reader works out the rest from the text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The box shape. It takes precedence over a header or rulers.
    pub shape: Option<Shape>,
    /// The characters that stand for 1 to N.
    pub symbols: Option<Symbols>,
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

pub(super) type Item = Result<Entry, ReadError>;

impl Entry {
    /// The other shapes of this side under which no givens clash.
    pub(crate) fn other_shapes_that_fit(&self) -> Vec<Shape> {
        let (shape, givens) = (self.puzzle.shape(), self.puzzle.givens());
        Shape::all_of_side(shape.side())
            .filter(|&other| other != shape && Clash::find(other, &givens).is_none())
            .collect()
    }
}
