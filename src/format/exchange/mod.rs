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
use iss::short_killer;
use link::PuzzleLink;

/// The puzzle on a line or in a field. `None` if it is in none of these formats.
pub(super) fn read(text: &str) -> Option<Result<Imported, ExchangeError>> {
    // Every signature has a letter or an arrow, and most puzzles have neither and skip the searches.
    let is_arrow = |c: char| short_killer::TELLING_POINTERS.contains(&c);
    if !text.contains(|c: char| c.is_ascii_alphabetic() || is_arrow(c)) {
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
    if let Some(cages) = short_killer::cages_in(text) {
        return Some(cages.and_then(|cages| iss::read(&cages, None)).map(Imported::from));
    }
    if is_hodoku_library_line(text) {
        let description =
            "a line of HoDoKu's library, which may rule out candidates; export the grid";
        return Some(Err(ExchangeError::Foreign(description)));
    }
    None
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
        || short_killer::is_in(text)
        || is_hodoku_library_line(text)
}

/// Such a line has fields between colons, and starts with a code such as `:0300:` or `:0610-`. We do not
/// read it, and it must not pass as a title or as a plain grid.
fn is_hodoku_library_line(text: &str) -> bool {
    let starts_with_code = matches!(text.trim().as_bytes(), [b':', _, _, _, _, b':' | b'-', ..]);
    starts_with_code && text.matches(':').count() >= 4
}
