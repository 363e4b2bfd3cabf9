//! A line that repeats one blank character, and so is a ruler or a puzzle without givens.

use super::ReadOptions;
use super::entry::Item;
use super::error::{Cause, ReadError};
use super::one_line::{self, LastLine};
use super::token;
use crate::grid::Shape;

/// Such a line, if it is exactly as long as a puzzle. Any other is a ruler.
pub(super) struct Filler {
    pub line: usize,
    blank: char,
    shape: Shape,
}

impl Filler {
    /// Where the size is stated, there is no doubt: the line is read as a puzzle.
    pub fn of(line: usize, text: &str, options: &ReadOptions) -> Option<Self> {
        let text = text.trim();
        let blank = text.chars().next().filter(|&c| token::is_filler_char(c))?;
        let shape = Shape::usual(text.len().isqrt()).filter(|shape| shape.area() == text.len())?;
        (options.side().is_none() && text.chars().all(|c| c == blank)).then_some(Self {
            line,
            blank,
            shape,
        })
    }

    /// Beside a puzzle of its length that writes its blanks the same way, it could be either.
    pub fn doubt_beside(&self, neighbour: LastLine) -> Option<ReadError> {
        ((neighbour.side, neighbour.filler) == (self.shape.side(), Some(self.blank)))
            .then(|| Cause::RulerOrPuzzle(self.shape).on_line(self.line))
    }

    /// The puzzle that it must be when the text has nothing else to rule off.
    pub fn into_puzzle(self) -> Item {
        one_line::parse(&vec![""; self.shape.area()], self.line, &ReadOptions::default())
            .map_err(|cause| cause.on_line(self.line))
    }
}
