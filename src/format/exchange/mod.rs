//! The formats in which other programs pass variant puzzles around. Each is known by an exact
//! signature. Nothing in them is dropped: what is not understood is an error, or is listed as unread.

mod base64;
mod error;
pub(super) mod fpuzzles;
mod imported;
pub(super) mod iss;
pub(super) mod jigsaw;
mod json;
mod link;
mod lz_string;
mod places;
mod rule_list;
pub(super) mod sudokumaker;
mod sumocue;

pub(crate) use error::ExchangeError;
pub(crate) use imported::{Imported, Leftover};
use link::PuzzleLink;

/// The puzzle on a line or in a field. `None` if it is in none of these formats.
pub(super) fn read(text: &str) -> Option<Result<Imported, ExchangeError>> {
    // Every signature has a letter or a `<`, and most puzzles have neither, so they skip the searches.
    if !text.contains(|c: char| c.is_ascii_alphabetic() || c == '<') {
        return None;
    }
    if let Some(link) = link::find(text) {
        return Some(link.and_then(read_link));
    }
    if iss::is_text(text) {
        return Some(iss::read(text, None).map(Imported::from));
    }
    if let Some(killer) = sumocue::read(text) {
        return Some(killer);
    }
    let description = unsupported_format(text)?;
    Some(Err(ExchangeError::Foreign(description)))
}

fn read_link(link: PuzzleLink) -> Result<Imported, ExchangeError> {
    match link {
        PuzzleLink::FPuzzles(data) => fpuzzles::read(&link::expand(data)?),
        PuzzleLink::SudokuMaker(data) => sudokumaker::read(&link::expand_sudokumaker(data)?),
        PuzzleLink::Iss(data) => {
            let text: Vec<u8> = link::unescaped(data).collect();
            iss::read(&String::from_utf8_lossy(&text), None).map(Imported::from)
        }
    }
}

/// Whether the text has the signature of one of these formats, even of one that is refused.
pub(super) fn is_known(text: &str) -> bool {
    link::find(text).is_some()
        || iss::is_text(text)
        || sumocue::start(text).is_some()
        || unsupported_format(text).is_some()
}

/// Describes a format that we do not read, and that must not pass as a title or as a plain grid.
fn unsupported_format(text: &str) -> Option<&'static str> {
    let text = text.trim();
    if is_hodoku_library_line(text) {
        Some("a line of HoDoKu's library, which may rule out candidates; export the grid")
    } else if is_short_killer_line(text) {
        Some("the short killer line of the Interactive Sudoku Solver; export it in full")
    } else {
        None
    }
}

/// Such a line has fields between colons, and starts with a code such as `:0300:` or `:0610-`.
fn is_hodoku_library_line(text: &str) -> bool {
    matches!(text.as_bytes(), [b':', _, _, _, _, b':' | b'-', ..]) && text.matches(':').count() >= 4
}

/// Such a line has a character for each cell of a 9x9, many of which are arrows.
fn is_short_killer_line(text: &str) -> bool {
    text.len() == 81 && text.matches(['<', '>', '^', 'v']).count() >= 9 && text.contains('<')
}
