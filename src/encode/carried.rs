//! The puzzle that a formula carries in its variables, so that a model can be decoded and checked
//! with nothing else at hand.
//!
//! The text is that of the formula's comments on the puzzle, which unlike the native format have
//! room for pencil marks, with `c symbols` added and, for values written as numbers, `c numbers`.

use super::comments::{puzzle_comments, puzzle_in};
use crate::format::Symbols;
use crate::grid::Puzzle;
use crate::sat::{Payload, PayloadError};

const SYMBOLS: &str = "c symbols ";
const NUMBERS: &str = "c numbers";

/// `None` if the cell variables alone tell all that is needed.
pub(crate) fn payload_for(
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> Result<Option<Payload>, PayloadError> {
    if puzzle.is_usual() && symbols.are_usual(puzzle.shape().side()) {
        return Ok(None);
    }
    let mut text: String =
        puzzle_comments(puzzle).iter().map(|line| format!("c {line}\n")).collect();
    text += &format!("{SYMBOLS}{}\n", symbols.text());
    if symbols.is_decimal() {
        text += &format!("{NUMBERS}\n");
    }
    Payload::new(&text).map(Some)
}

pub(crate) fn carried_by(payload: &Payload) -> Result<(Puzzle, Symbols), PayloadError> {
    let text = payload.text()?;
    let symbols = text.lines().find_map(|line| line.strip_prefix(SYMBOLS)?.parse::<Symbols>().ok());
    let symbols = symbols.ok_or(PayloadError::Damaged)?;
    let is_decimal = text.lines().any(|line| line == NUMBERS);
    Ok((puzzle_in(&text).ok_or(PayloadError::Damaged)?, symbols.with_decimal(is_decimal)))
}
