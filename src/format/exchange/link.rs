//! Links that hold a puzzle: as escaped text, or as compressed JSON.

use std::io::Read;

use flate2::read::DeflateDecoder;

use super::base64::{base64_bytes, base64_digit, highest_first};
use super::error::ExchangeError::{self, BrokenLink, Foreign, Several};
use super::lz_string::{MAX_EXPANDED, decompress};

/// What stands before the data in a link that holds f-puzzles' JSON.
const FPUZZLES_PREFIXES: [&str; 3] = ["?load=", "fpuzzles", "fpuz"];

/// How f-puzzles' JSON starts once it is compressed.
const FPUZZLES_START: &str = "N4Ig";

/// What stands before the data in a link in one of SudokuPad's own formats.
const SUDOKUPAD_PREFIXES: [&str; 3] = ["scl", "ctc", "scf"];

/// A word with one of those prefixes counts as data only if it is longer than this.
const MAX_SHORT_NAME: usize = 16;

/// Sites whose other links hold no puzzle that can be read offline.
const SITES: [&str; 5] =
    ["sudokumaker.app", "f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "tinyurl.com"];

/// The program whose format a link holds, with the text from the start of its data.
pub(super) enum PuzzleLink<'a> {
    FPuzzles(&'a str),
    SudokuMaker(&'a str),
    Iss(&'a str),
}

/// `None` if the line holds no link to a puzzle.
pub(super) fn find(text: &str) -> Option<Result<PuzzleLink<'_>, ExchangeError>> {
    let text = text.trim();
    if let Some(data) = fpuzzles_data(text) {
        let has_another = data.get(1..).and_then(fpuzzles_data).is_some();
        return Some(if has_another { Err(Several) } else { Ok(PuzzleLink::FPuzzles(data)) });
    }
    if let Some((_, data)) = text.split_once("sudokumaker.app/?puzzle=") {
        return Some(Ok(PuzzleLink::SudokuMaker(data)));
    }
    if let Some(data) = iss_data(text) {
        return Some(Ok(PuzzleLink::Iss(data)));
    }
    let description = unreadable_link(text)?;
    Some(Err(Foreign(description)))
}

/// The rest of the text from the start of f-puzzles' data, which may also stand alone, with no address.
fn fpuzzles_data(text: &str) -> Option<&str> {
    for (start, _) in text.match_indices(FPUZZLES_START) {
        let (before, data) = text.split_at(start);
        if before.is_empty() || FPUZZLES_PREFIXES.iter().any(|prefix| before.ends_with(prefix)) {
            return Some(data);
        }
    }
    // A link to f-puzzles itself counts even if the start of its data is damaged.
    let (_, data) = text.split_once("f-puzzles.com/?load=")?;
    Some(data)
}

/// The value of the parameter `q`, if that starts with a dot as ISS's text does.
fn iss_data(text: &str) -> Option<&str> {
    let parameter = ["?q=.", "&q=.", "?q=%2E"].iter().find_map(|start| text.find(start))?;
    let value = &text[parameter + "?q=".len()..];
    value.split(['&', ' ', '\t', '"']).next()
}

/// Describes a text that is nothing but a link to a puzzle that we cannot read.
fn unreadable_link(text: &str) -> Option<&'static str> {
    if text.contains([' ', '\t', ',', ';', '|']) {
        return None;
    }
    let is_site = SITES.iter().any(|site| text.contains(site)) && text.contains('/');
    let has_sudokupad_data = text.split(['/', '=']).any(is_sudokupad_data);
    if has_sudokupad_data && (is_site || text.contains("N4")) {
        Some(
            "SudokuPad's own format, which draws rules without stating them; export it to f-puzzles",
        )
    } else if text.contains("sudokustudio") && text.contains('/') {
        Some("a SudokuStudio link; export it to f-puzzles")
    } else if is_site {
        Some("a short link, whose puzzle is only on its server; open it and export the long one")
    } else {
        None
    }
}

fn is_sudokupad_data(word: &str) -> bool {
    word.len() > MAX_SHORT_NAME && SUDOKUPAD_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}

/// The bytes of a link's data, in which browsers write some as `%2B`.
pub(super) fn unescaped(data: &str) -> impl Iterator<Item = u8> {
    let mut rest = data.as_bytes();
    std::iter::from_fn(move || {
        let (byte, after) = first_unescaped(rest)?;
        rest = after;
        Some(byte)
    })
}

/// The first byte and the rest. A `%` without two hexadecimal digits after it stands for itself.
fn first_unescaped(data: &[u8]) -> Option<(u8, &[u8])> {
    if let [b'%', high, low, rest @ ..] = data
        && let Ok(hex) = str::from_utf8(&[*high, *low])
        && let Ok(byte) = u8::from_str_radix(hex, 16)
    {
        return Some((byte, rest));
    }
    let (&byte, rest) = data.split_first()?;
    Some((byte, rest))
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
    let ends_data = |c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c);
    let end = deflated.find(ends_data).unwrap_or(deflated.len());
    let bytes = base64_bytes(&deflated[..end]).ok_or(BrokenLink)?;
    let mut text = Vec::new();
    let mut limited = DeflateDecoder::new(&bytes[..]).take(MAX_EXPANDED as u64 + 1);
    limited.read_to_end(&mut text).map_err(|_| BrokenLink)?;
    if text.len() > MAX_EXPANDED {
        return Err(ExchangeError::LongLink(MAX_EXPANDED));
    }
    String::from_utf8(text).map_err(|_| BrokenLink)
}
