//! The formats in which other programs pass variant puzzles around. Each is known by an exact
//! signature. Nothing in them is dropped: what is not understood is an error, or is listed as unread.

mod base64;
mod found;
pub(super) mod fpuzzles;
pub(super) mod iss;
pub(super) mod jigsaw;
mod link;
mod lz_string;
mod rule_list;
pub(super) mod sudokumaker;
mod sumocue;

pub(crate) use found::{ExchangeError, Imported, Leftover};
use link::Link;

/// The puzzle on a line or in a field. `None` if it is in none of these formats.
pub(super) fn read(text: &str) -> Option<Result<Imported, ExchangeError>> {
    // Most puzzles have no letter, and every signature has.
    if !text.contains(|c: char| c.is_ascii_alphabetic() || c == '<') {
        return None;
    }
    match link::find(text) {
        Some(Ok(Link::FPuzzles(data))) => {
            Some(link::expand(data).and_then(|json| fpuzzles::read(&json)))
        }
        Some(Ok(Link::SudokuMaker(data))) => {
            Some(link::expand_sudokumaker(data).and_then(|json| sudokumaker::read(&json)))
        }
        Some(Ok(Link::Iss(data))) => {
            let text: Vec<u8> = link::unescaped(data).collect();
            Some(iss::read(&String::from_utf8_lossy(&text), None).map(Imported::from))
        }
        None if iss::is_text(text) => Some(iss::read(text, None).map(Imported::from)),
        Some(Err(error)) => Some(Err(error)),
        None => sumocue::read(text).or_else(|| Some(Err(ExchangeError::Foreign(foreign(text)?)))),
    }
}

pub(super) fn is_known(text: &str) -> bool {
    link::find(text).is_some()
        || iss::is_text(text)
        || sumocue::start(text).is_some()
        || foreign(text).is_some()
}

/// Formats that must not pass as titles or as plain grids.
fn foreign(text: &str) -> Option<&'static str> {
    let text = text.trim();
    let is_arrow = |c: char| "<>^v".contains(c);
    match text.as_bytes() {
        [b':', _, _, _, _, b':' | b'-', ..] if text.matches(':').count() >= 4 => {
            Some("a line of HoDoKu's library, which may rule out candidates; export the grid")
        }
        bytes if bytes.len() == 81 && text.matches(is_arrow).count() >= 9 && text.contains('<') => {
            Some("the short killer line of the Interactive Sudoku Solver; export it in full")
        }
        _ => None,
    }
}
