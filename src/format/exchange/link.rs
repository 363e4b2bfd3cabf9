//! Links that hold a puzzle: as escaped text, or as compressed JSON.

use std::io::Read;

use flate2::read::DeflateDecoder;

use super::base64::{base64_bytes, base64_digit, highest_first};
use super::found::ExchangeError::{self, BrokenLink, Foreign, Several};
use super::lz_string::{MAX_EXPANDED, decompress};

/// What stands before an f-puzzle's data.
const MARKS: [&str; 3] = ["?load=", "fpuzzles", "fpuz"];

/// How compressed JSON starts.
const START: &str = "N4Ig";

/// Sites whose other links hold no puzzle that can be read offline.
const SITES: [&str; 5] =
    ["sudokumaker.app", "f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "tinyurl.com"];

/// Each with the line from the start of its data.
pub(super) enum Link<'a> {
    FPuzzles(&'a str),
    SudokuMaker(&'a str),
    Iss(&'a str),
}

/// `None` if the line holds no link to a puzzle.
pub(super) fn find(text: &str) -> Option<Result<Link<'_>, ExchangeError>> {
    let text = text.trim();
    if let Some(data) = fpuzzles_data(text) {
        let is_alone = data.get(1..).and_then(fpuzzles_data).is_none();
        return Some(if is_alone { Ok(Link::FPuzzles(data)) } else { Err(Several) });
    } else if let Some((_, data)) = text.split_once("sudokumaker.app/?puzzle=") {
        return Some(Ok(Link::SudokuMaker(data)));
    } else if let Some(start) = ["?q=.", "&q=.", "?q=%2E"].iter().find_map(|mark| text.find(mark)) {
        return Some(Ok(Link::Iss(text[start + 3..].split(['&', ' ', '\t', '"']).next()?)));
    } else if text.contains([' ', '\t', ',', ';', '|']) {
        return None;
    }
    let is_drawing = |id: &str| ["scl", "ctc", "scf"].iter().any(|format| id.starts_with(format));
    let is_site = SITES.iter().any(|site| text.contains(site)) && text.contains('/');
    let format = if text.split(['/', '=']).any(|id| is_drawing(id) && id.len() > 16)
        && (is_site || text.contains("N4"))
    {
        "SudokuPad's own format, which draws rules without stating them; export it to f-puzzles"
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

/// The bytes of a link's data, in which browsers write some as `%2B`.
pub(super) fn unescaped(data: &str) -> impl Iterator<Item = u8> {
    let mut rest = data.as_bytes();
    std::iter::from_fn(move || {
        let hex = rest.strip_prefix(b"%").and_then(|rest| str::from_utf8(rest.get(..2)?).ok());
        let escaped = hex.and_then(|hex| u8::from_str_radix(hex, 16).ok());
        let byte = escaped.or(rest.first().copied())?;
        rest = &rest[if escaped.is_some() { 3 } else { 1 }..];
        Some(byte)
    })
}

/// The text that lz-string has compressed, up to the first character that is no part of the data. Forms
/// turn `+` into a space, and lz-string's own form for links has `-` for `/`.
pub(super) fn expand(data: &str) -> Result<String, ExchangeError> {
    let digits = unescaped(data).map_while(|byte| match byte {
        b' ' => base64_digit(b'+'),
        b'-' => base64_digit(b'/'),
        _ => base64_digit(byte),
    });
    let units = decompress(&mut highest_first(digits))?;
    if units.is_empty() { Err(BrokenLink) } else { Ok(String::from_utf16_lossy(&units)) }
}

/// SudokuMaker's newer links have a `D`, and then raw DEFLATE in URL-safe Base64.
pub(super) fn expand_sudokumaker(data: &str) -> Result<String, ExchangeError> {
    let Some(deflated) = data.strip_prefix('D') else { return expand(data) };
    let is_outside = |c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c);
    let bytes = deflated.split(is_outside).next().and_then(base64_bytes).ok_or(BrokenLink)?;
    let mut text = Vec::new();
    let mut limited = DeflateDecoder::new(&bytes[..]).take(MAX_EXPANDED as u64 + 1);
    limited.read_to_end(&mut text).map_err(|_| BrokenLink)?;
    if text.len() > MAX_EXPANDED {
        return Err(ExchangeError::LongLink(MAX_EXPANDED));
    }
    String::from_utf8(text).map_err(|_| BrokenLink)
}
