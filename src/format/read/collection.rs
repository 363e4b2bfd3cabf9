//! What a line with a puzzle says about its neighbours, which are likely to match it.

use super::error::{Cause, ReadError};
use super::line::{self, OneLine};
use super::options::ReadOptions;
use super::token;
use crate::grid::Shape;

pub(super) struct Neighbour {
    pub side: usize,
    /// The puzzle's place among the line's words.
    pub column: usize,
    text: String,
}

/// The shape of a line like `----------------`, which draws a ruler and is also a puzzle without
/// givens. Where the size is stated, there is no doubt: it is a puzzle.
pub(super) fn shape_of_ruler(text: &str, options: &ReadOptions) -> Option<Shape> {
    let text = text.trim();
    let is_ruler = text.starts_with(token::is_ruler_char) && token::is_one_character(text.chars());
    let shape = Shape::usual(text.len().isqrt()).filter(|_| is_ruler && options.side().is_none());
    shape.filter(|shape| shape.area() == text.len())
}

impl Neighbour {
    pub fn new(found: &OneLine, text: &str) -> Option<Self> {
        Some(Self { side: found.shape()?.side(), column: found.column, text: text.into() })
    }

    /// The error for a line of 81 dashes beside a 9x9 that writes its blanks as dashes. Such a line
    /// may be a ruler, or a puzzle without givens.
    pub fn ambiguous_ruler(
        &self,
        line: usize,
        text: &str,
        options: &ReadOptions,
    ) -> Option<ReadError> {
        let shape = shape_of_ruler(text, options).filter(|shape| shape.side() == self.side)?;
        let puzzle = line::words(&self.text).nth(self.column)?;
        puzzle.contains(&text.trim()[..1]).then(|| Cause::RulerOrPuzzle(shape).on_line(line))
    }

    /// The error for a damaged line that would otherwise be skipped as a title or a number. Below
    /// `1,web,PUZZLE`, the line `2,web,` has lost its puzzle. Below any 9x9, `00300` is cut short.
    pub fn damaged_line(&self, line: usize, text: &str) -> Option<ReadError> {
        let columns = |text: &str| text.matches([',', ';', '\t']).count();
        let first = text.split([',', ';', '\t']).next().filter(|id| token::is_digits(id.trim()))?;
        let is_record = self.column > 0
            && (1..self.side - 1).contains(&columns(text))
            && line::words(text).all(|word| word.len() < line::MIN_WORD)
            && (columns(text) == columns(&self.text) || text.ends_with([',', ';', '\t']));
        let is_cut = first == text && (5..self.side).contains(&text.len()) && text.contains("00");
        let cut = is_cut.then_some(Cause::LineLength { found: text.len(), side: self.side });
        Some(is_record.then_some(Cause::MissingPuzzle).or(cut)?.on_line(line))
    }

    /// Whether the grid is a solution whose puzzle is missing: full, and one column further on.
    pub fn has_in_solution_column(&self, found: &OneLine) -> bool {
        let is_full = || found.record.item.as_ref().is_ok_and(|entry| entry.is_full());
        found.column == self.column + 1
            && found.shape().map(Shape::side) == Some(self.side)
            && is_full()
    }
}
