//! The puzzle that a formula carries in its variables, so that a model can be decoded and checked
//! with nothing else at hand.
//!
//! The text is the comments that record the puzzle above a formula. Unlike the native format, those
//! have room for pencil marks. A line `c symbols` follows them, and then a line `c numbers` if
//! values are written as numbers.

use super::comments::{puzzle_comments, puzzle_in};
use crate::format::Symbols;
use crate::grid::Puzzle;
use crate::sat::{Payload, PayloadError};

/// The version of a text whose puzzle has the classic grid. Every release reads it.
const CLASSIC_VERSION: u8 = 1;
/// The version of a text that describes a board. An earlier release refuses it as newer.
const BOARD_VERSION: u8 = 2;

const SYMBOLS: &str = "c symbols ";
const NUMBERS: &str = "c numbers";

/// The payload that spells the puzzle. `None` if the cell variables alone tell all that is needed.
pub(crate) fn payload_for(
    puzzle: &Puzzle,
    symbols: &Symbols,
) -> Result<Option<Payload>, PayloadError> {
    if puzzle.is_usual() && symbols.are_usual(puzzle.board().value_count()) {
        return Ok(None);
    }
    let mut text: String =
        puzzle_comments(puzzle).iter().map(|line| format!("c {line}\n")).collect();
    text += &format!("{SYMBOLS}{}\n", symbols.text());
    if symbols.is_decimal() {
        text += &format!("{NUMBERS}\n");
    }
    let version = if puzzle.board().is_classic() { CLASSIC_VERSION } else { BOARD_VERSION };
    Payload::new(&text, version).map(Some)
}

/// The inverse of [`payload_for`].
pub(crate) fn carried_by(payload: &Payload) -> Result<(Puzzle, Symbols), PayloadError> {
    if !matches!(payload.version(), CLASSIC_VERSION | BOARD_VERSION) {
        return Err(PayloadError::Newer(payload.version()));
    }
    let text = payload.text()?;
    let puzzle = puzzle_in(&text).ok_or(PayloadError::Damaged)?;
    let symbols = symbols_in(&text).ok_or(PayloadError::Damaged)?;
    Ok((puzzle, symbols))
}

fn symbols_in(text: &str) -> Option<Symbols> {
    let symbols: Symbols =
        text.lines().find_map(|line| line.strip_prefix(SYMBOLS)?.parse().ok())?;
    let is_decimal = text.lines().any(|line| line == NUMBERS);
    Some(symbols.with_decimal(is_decimal))
}
