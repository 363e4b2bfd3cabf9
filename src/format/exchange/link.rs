//! Links that hold a puzzle's JSON, compressed by lz-string.

use super::found::ExchangeError::{self, BrokenLink, Foreign, Several};
use super::lz_string::decompress;

/// What stands before an f-puzzle's data.
const MARKS: [&str; 3] = ["?load=", "fpuzzles", "fpuz"];

/// How compressed JSON starts.
const START: &str = "N4Ig";

/// Sites whose other links hold no puzzle that can be read offline.
const SITES: [&str; 4] = ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "tinyurl.com"];

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Each with the line from the start of its data.
pub(super) enum Link<'a> {
    FPuzzles(&'a str),
}

/// `None` if the line holds no link to a puzzle.
pub(super) fn find(text: &str) -> Option<Result<Link<'_>, ExchangeError>> {
    let text = text.trim();
    if let Some(data) = fpuzzles_data(text) {
        let is_alone = data.get(1..).and_then(fpuzzles_data).is_none();
        return Some(if is_alone { Ok(Link::FPuzzles(data)) } else { Err(Several) });
    } else if text.contains([' ', '\t', ',', ';', '|']) {
        return None;
    }
    let is_drawing = |id: &str| ["scl", "ctc", "scf"].iter().any(|format| id.starts_with(format));
    let is_site = SITES.iter().any(|site| text.contains(site)) && text.contains('/');
    let format = if text.split(['/', '=']).any(|id| is_drawing(id) && id.len() > 16)
        && (is_site || text.contains("N4"))
    {
        "SudokuPad's own format, which draws rules without stating them; export it to f-puzzles"
    } else if text.contains("sudokumaker.app/") {
        "a SudokuMaker link; export it to f-puzzles"
    } else if text.contains("sudokustudio") && text.contains('/') {
        "a SudokuStudio link; export it to f-puzzles"
    } else if is_site {
        "a short link, whose puzzle is only on its server; open it and export the long one"
    } else {
        return None;
    };
    Some(Err(Foreign(format)))
}

fn fpuzzles_data(text: &str) -> Option<&str> {
    let starts_data =
        |&(at, _): &(usize, _)| at == 0 || MARKS.iter().any(|mark| text[..at].ends_with(mark));
    let damaged = || text.split_once("f-puzzles.com/?load=").map(|(_, data)| data);
    text.match_indices(START).find(starts_data).map(|(at, _)| &text[at..]).or_else(damaged)
}

/// The text that the data stands for, up to the first character that is no part of it. Browsers write
/// some characters as `%2B`, and forms turn `+` into a space.
pub(super) fn expand(mut data: &str) -> Result<String, ExchangeError> {
    let digits = std::iter::from_fn(move || {
        let escaped =
            data.strip_prefix('%').and_then(|rest| u8::from_str_radix(rest.get(..2)?, 16).ok());
        let byte = escaped.or(data.bytes().next())?;
        let byte = if byte == b' ' { b'+' } else { byte };
        let digit = BASE64.iter().position(|&other| other == byte)?;
        data = &data[if escaped.is_some() { 3 } else { 1 }..];
        Some(digit)
    });
    let units =
        decompress(&mut digits.flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1)))?;
    if units.is_empty() { Err(BrokenLink) } else { Ok(String::from_utf16_lossy(&units)) }
}
