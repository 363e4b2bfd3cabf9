//! Choosing a file's one layout from its first data.

use std::io::Read;

use serde::de::IgnoredAny;

use super::csv::Csv;
use super::error::{Cause, ReadError};
use super::givens::{self, Givens};
use super::input::{Input, Line};
use super::json::JsonFile;
use super::lines::Lines;
use super::lines_or_rows::{self, MAX_LINES_AHEAD, Vote};
use super::native::{self, Native};
use super::options::{Layout, ReadOptions};
use super::record::Parser;
use super::rows::{self, Rows};
use super::samurai_rows::SamuraiRows;
use super::sections::Sections;
use super::{comment, foreign, token};
use crate::format::{excerpt, exchange};
use crate::grid::BoardLine;

/// How far to look ahead for whether a list is JSON.
const MAX_BYTES_AHEAD: u64 = 1 << 20;

pub(super) enum Start {
    /// A title or a comment, which has been taken. The layout is still open.
    Text(Line),
    Layout(Box<dyn Parser>),
}

/// Chooses the layout, or takes one line of the text above the data. `None` at the end of the input.
pub(super) fn start(input: &mut Input, options: &ReadOptions) -> Result<Option<Start>, ReadError> {
    if options.layout == Some(Layout::Rows)
        && let Some(samurais) = SamuraiRows::find(input, options)
    {
        return Ok(Some(Start::Layout(Box::new(samurais))));
    }
    if let Some(parser) = options.layout.and_then(parser_for) {
        return Ok(Some(Start::Layout(parser)));
    }
    // Neither a binary file nor JSON need have a line end, so these two are told by their bytes.
    let number = input.line();
    if next_bytes(input).take(2).any(|byte| byte == 0) {
        return Err(Cause::Foreign(foreign::BINARY).at(number));
    }
    if options.layout.is_none() && is_json(input) {
        return Ok(Some(Start::Layout(Box::<JsonFile>::default())));
    }

    let Some(line) = input.next_line()? else { return Ok(None) };
    if let Some(description) = foreign::describe(&line.text) {
        return Err(Cause::Foreign(description).at(number));
    }
    if line.text.trim_matches(' ').is_empty() || comment::is_whole_line(&line.text, options) {
        return Ok(Some(Start::Text(line)));
    }
    match parser_from_line(&line.text, input, options).map_err(|cause| cause.at(number))? {
        Some(parser) => Ok(Some(Start::Layout(parser))),
        // The line is a title. It has been put back, so it is taken again.
        None => Ok(input.next_line()?.map(Start::Text)),
    }
}

/// `None` for CSV, whose parser needs to see the header first.
fn parser_for(layout: Layout) -> Option<Box<dyn Parser>> {
    match layout {
        Layout::Native => Some(Box::<Native>::default()),
        Layout::Lines => Some(Box::<Lines>::default()),
        Layout::Rows => Some(Box::<Rows>::default()),
        Layout::Json => Some(Box::<JsonFile>::default()),
        Layout::Givens => Some(Box::new(Givens)),
        Layout::Csv => None,
    }
}

/// Puts back the line that has just been taken, and returns the parser for data that starts with it.
/// `None` if the line is a title.
fn parser_from_line(
    text: &str,
    input: &mut Input,
    options: &ReadOptions,
) -> Result<Option<Box<dyn Parser>>, Cause> {
    let is_title = is_title(text, input, options);
    input.put_back();
    if !options.asks_for_csv()
        && let Some(samurais) = SamuraiRows::find(input, options)
    {
        return Ok(Some(Box::new(samurais)));
    }
    if let Some(csv) = Csv::find(&mut input.peek(), options)? {
        return Ok(Some(Box::new(csv)));
    }
    if options.asks_for_csv() && !is_title {
        return Err(no_column(options));
    }
    if givens::is_first_line(text) {
        return Ok(parser_for(Layout::Givens));
    }
    if is_native(input, options) {
        return Ok(parser_for(Layout::Native));
    }
    if is_title {
        return Ok(None);
    }
    if has_iss_text(input) {
        return Ok(Some(Box::new(Sections)));
    }
    Ok(parser_for(lines_or_rows::choose(input.peek(), options)?))
}

/// Whether the line that has just been taken is a title.
fn is_title(text: &str, input: &mut Input, options: &ReadOptions) -> bool {
    match Vote::of(text, options) {
        Vote::Puzzle => false,
        // Bare numbers may give the size of the grid below them, and are left to its layout.
        Vote::Row { .. } if text.split_whitespace().all(token::is_digits) => false,
        Vote::Row { .. } => rows::is_first_title(text, input.peek(), options),
        _ if token::is_date(text) => rows::is_first_title(text, input.peek(), options),
        _ => token::is_title(text),
    }
}

/// The error for a file in which no puzzle was found. It names the column, if the caller stated one.
pub(super) fn no_column(options: &ReadOptions) -> Cause {
    match &options.column {
        Some(column) => Cause::NoColumn(excerpt(&column.to_string())),
        None => Cause::NoPuzzle,
    }
}

fn next_bytes(input: &mut Input) -> impl Iterator<Item = u8> {
    input.peek_bytes(MAX_BYTES_AHEAD).bytes().map_while(Result::ok)
}

/// A bracket alone does not show JSON, since the lists of Python and C start in the same way.
fn is_json(input: &mut Input) -> bool {
    let first_on_line = next_bytes(input).find(|byte| !b" \t".contains(byte));
    if !matches!(first_on_line, Some(b'{' | b'[')) {
        return false;
    }
    let visible_bytes = next_bytes(input).filter(|byte| !byte.is_ascii_whitespace());
    let opening: Vec<u8> = visible_bytes.take(2).collect();
    match opening[..] {
        [b'{', second] => return matches!(second, b'"' | b'}'),
        [b'[', b'{'] => return true,
        _ => {}
    }

    let mut ahead = input.peek_bytes(MAX_BYTES_AHEAD);
    let first_value =
        serde_json::Deserializer::from_reader(&mut ahead).into_iter::<IgnoredAny>().next();
    let is_valid_as_far_as_seen = ahead.limit() == 0;
    if is_valid_as_far_as_seen {
        return true;
    }
    drop(ahead);
    let is_valid = matches!(first_value, Some(Ok(_)));
    let first_line = input.peek().next().unwrap_or_default();
    !is_flat_list_of_cells(&first_line) && (is_valid || opening == b"[\"")
}

/// A line such as `[0, 2, 3, 4]` is valid JSON, but is read as a row or as a puzzle on one line.
fn is_flat_list_of_cells(line: &str) -> bool {
    let is_cell = |word: &str| word.len() <= 3 || token::is_null(word);
    line.matches('[').count() == 1 && line.contains(']') && token::words(line).all(is_cell)
}

/// Whether the file is for the Interactive Sudoku Solver, whose constraints may stand below a grid.
fn has_iss_text(input: &mut Input) -> bool {
    input.peek().take(MAX_LINES_AHEAD).any(|text| exchange::iss::is_text(&text))
}

/// Whether a `p` line comes first. In the native format, any line that starts with `c` is a comment.
/// A line such as `values 0-8` above the `p` line is left to that format, which reports it.
fn is_native(input: &mut Input, options: &ReadOptions) -> bool {
    for text in input.peek().take(MAX_LINES_AHEAD) {
        let is_misplaced = matches!(BoardLine::parse(comment::strip(&text, options)), Some(Ok(_)));
        if !text.trim().is_empty() && !native::is_comment(&text, options) && !is_misplaced {
            return native::is_header(comment::strip(&text, options), options);
        }
    }
    false
}
