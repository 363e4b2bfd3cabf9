//! The kinds of line in the native format.

use std::borrow::Cow;

use crate::format::excerpt;
use crate::format::read::error::Cause;
use crate::format::read::options::ReadOptions;
use crate::format::read::{comment, token};
use crate::grid::{Rule, Shape, parse_cell_name};

/// The words `p`, `W` and `H`.
pub(super) const HEADER_WORDS: usize = 3;

/// From this side up, `P` may be a value, and so may start a row.
const MIN_SIDE_WITH_P: usize = 16;

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"');
    text.split(separates).filter(|word| !word.is_empty())
}

/// Whether the line is a `p` line, right or wrong, and no row of a large grid that starts with `p`.
pub(in crate::format::read) fn is_header(text: &str, options: &ReadOptions) -> bool {
    let starts_with_p = words(text).next().is_some_and(|word| word.eq_ignore_ascii_case("p"));
    if !starts_with_p {
        return false;
    }
    let word_count = words(text).count();
    // A large grid's row has few words if its blanks are empty fields.
    let has_fields_of_row = text.split([',', ';', '\t', '|']).count() >= MIN_SIDE_WITH_P;
    if let Some([width, height]) = box_numbers(text)
        && let Ok(shape) = Shape::new(width, height)
    {
        if word_count == HEADER_WORDS {
            // A spreadsheet pads a large grid's `p` line to as many fields as its rows have.
            return !has_fields_of_row || shape.side() >= MIN_SIDE_WITH_P;
        }
        if word_count == HEADER_WORDS + shape.side().pow(2) {
            return true;
        }
    }
    let is_p_a_symbol = options.is_symbol('p') || options.is_symbol('P');
    word_count < MIN_SIDE_WITH_P && !has_fields_of_row && !is_p_a_symbol
}

/// The box that a `p` line states.
pub(super) fn shape_in(header: &str) -> Result<Shape, Cause> {
    let [width, height] = box_numbers(header).ok_or_else(|| Cause::Header(excerpt(header)))?;
    Ok(Shape::new(width, height)?)
}

/// The two numbers after the `p`.
fn box_numbers(header: &str) -> Option<[usize; 2]> {
    let number = |word: &str| token::number(word.trim_start_matches('+'));
    let mut words = words(header).skip(1);
    let width = words.next().and_then(number)?;
    let height = words.next().and_then(number)?;
    Some([width, height])
}

pub(in crate::format::read) fn is_comment(text: &str, options: &ReadOptions) -> bool {
    text.trim_start().starts_with(['c', 'C']) && !options.is_symbol('c') && !options.is_symbol('C')
}

/// The line's data and its comment, as in any layout, except that a line which starts with `c` is all
/// comment.
pub(super) fn split_off_comment<'a>(line: &'a str, options: &ReadOptions) -> (&'a str, &'a str) {
    if is_comment(line, options) {
        return ("", line);
    }
    comment::split_off(line, options)
}

/// Whether the line has the word `rule` or a cell, and so belongs to one puzzle's rules.
pub(super) fn is_part_of_rule(text: &str) -> bool {
    let names_cell = |word: &str| word.split(['=', '!']).next().and_then(parse_cell_name).is_some();
    words(text).any(|word| names_cell(word) || word.eq_ignore_ascii_case("rule"))
}

/// A name of one letter does not count, since `x` is also a blank.
pub(super) fn starts_with_name_of_rule(text: &str) -> bool {
    words(text).next().is_some_and(|word| word.len() > 1 && Rule::is_name(word))
}

/// A line's first word and the rest, as in `title Monday` or `title: Monday`.
pub(super) fn key_and_text(line: &str) -> (&str, Cow<'_, str>) {
    let line = line.trim();
    let ends_key = |c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';');
    let (key, rest) = line.split_at(line.find(ends_key).unwrap_or(line.len()));
    if rest.starts_with([',', ';']) {
        return (key, spreadsheet_field(rest));
    }
    let text = rest.strip_prefix(':').unwrap_or(rest);
    (key, text.trim().into())
}

/// The text in `,"Monday, 1 May",,`. A spreadsheet pads a row with separators, and quotes a text that has one.
fn spreadsheet_field(rest_of_row: &str) -> Cow<'_, str> {
    let field = rest_of_row.trim_matches([',', ';', ' ']);
    match field.strip_prefix('"').and_then(|quoted| quoted.strip_suffix('"')) {
        Some(quoted) => quoted.replace("\"\"", "\"").into(),
        None => field.into(),
    }
}
