//! Links to f-puzzles and SudokuPad, which hold a puzzle's JSON, compressed by lz-string.

use serde_json::Value;

use super::lz_string::decompress;
use crate::format::read::error::Cause;

/// What stands before the data.
const MARKS: [&str; 3] = ["?load=", "fpuzzles", "fpuz"];

/// How compressed JSON starts.
const START: &str = "N4Ig";

/// Sites whose other links hold no puzzle that can be read offline.
const SITES: [&str; 4] = ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "tinyurl.com"];

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The line from the start of a link's data.
pub(super) fn data(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let starts_data =
        |&(at, _): &(usize, _)| at == 0 || MARKS.iter().any(|mark| text[..at].ends_with(mark));
    let damaged = || text.split_once("f-puzzles.com/?load=").map(|(_, data)| data);
    text.match_indices(START).find(starts_data).map(|(at, _)| &text[at..]).or_else(damaged)
}

/// `None` if the line holds no link.
pub(super) fn read(text: &str) -> Option<Result<Value, Cause>> {
    let Some(data) = data(text) else { return refusal(text).map(Err) };
    if data.get(1..).and_then(self::data).is_some() {
        return Some(Err(Cause::CrowdedLine));
    }
    let json = decompress(&mut bits(data)).and_then(|units| {
        serde_json::from_str(&String::from_utf16_lossy(&units)).or(Err(Cause::BrokenLink))
    });
    Some(json)
}

/// Why the line cannot be read, if it is a link alone whose puzzle is out of reach.
pub(super) fn refusal(text: &str) -> Option<Cause> {
    let word = text.trim();
    let is_drawing = |id: &str| {
        ["scl", "ctc", "scf"].iter().any(|format| id.starts_with(&format!("{format}{START}")))
    };
    let is_link = SITES.iter().any(|site| word.contains(site)) && word.contains('/');
    if word.contains([' ', '\t', ',', ';', '|']) || data(word).is_some() {
        None
    } else if word.contains(START) && word.split(['/', '=']).any(is_drawing) {
        Some(Cause::Unreadable(
            "SudokuPad's own format, which draws rules without stating them; export it to f-puzzles",
        ))
    } else {
        is_link.then_some(Cause::Unreadable(
            "a short link, whose puzzle is only on its server; open it and export the long one",
        ))
    }
}

/// The bits of the data, up to the first character that is no part of it. Browsers write some
/// characters as `%2B`, and forms turn `+` into a space.
fn bits(mut data: &str) -> impl Iterator<Item = usize> {
    let digits = std::iter::from_fn(move || {
        let escaped =
            data.strip_prefix('%').and_then(|rest| u8::from_str_radix(rest.get(..2)?, 16).ok());
        let byte = escaped.or(data.bytes().next())?;
        let digit =
            BASE64.iter().position(|&other| other == if byte == b' ' { b'+' } else { byte })?;
        data = &data[if escaped.is_some() { 3 } else { 1 }..];
        Some(digit)
    });
    digits.flat_map(|digit| (0..6).rev().map(move |bit| digit >> bit & 1))
}
