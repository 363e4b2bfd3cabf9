//! One puzzle a line, alone or among other words.
//!
//! After the first puzzle, every line that is not empty, a comment or a title is a record.

use super::box_shape::BoxHints;
use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::{Layout, ReadOptions};
use super::record::{Event, Parser, Record};
use super::{among_words, cells, comment, grid_text, split, token, unread};
use crate::format::exchange;
use crate::grid::is_square;

/// From this side up, a line with a field for each cell may also have an id or a rating at its ends.
const MIN_SIDE_WITH_EXTRA_FIELDS: usize = 9;
const MAX_EXTRA_FIELDS: usize = 4;

#[derive(Default)]
pub(super) struct Lines {
    has_record: bool,
    /// The last line, empty lines and comments apart, was passed over as text.
    is_below_text: bool,
    /// Where the last puzzle with blanks stood in its line.
    usual_position: Option<FieldPosition>,
}

/// How many fields a line has on either side of its puzzle, as in a CSV file without a header.
#[derive(Clone, Copy)]
struct FieldPosition {
    before: usize,
    after: usize,
}

/// What a line holds, if it is taken for a record.
struct LineRecord {
    record: Record,
    /// `None` unless the puzzle is one word.
    position: Option<FieldPosition>,
}

impl Parser for Lines {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        while let Some(line) = input.next_line()? {
            // If the caller states this layout, every line gets an answer, even an empty one.
            if options.layout == Some(Layout::Lines) {
                let mut record = read(&line, options).record;
                record.keep_text(&line.text, options);
                return Ok(Some(Event::Record(record)));
            }
            if !token::has_only_empty_fields(&line.text) {
                return Ok(Some(self.event(line, options)));
            }
        }
        Ok(None)
    }
}

impl Lines {
    fn event(&mut self, line: Line, options: &ReadOptions) -> Event {
        if comment::is_whole_line(&line.text, options) {
            return Event::Text(line);
        }
        let LineRecord { mut record, position } = read(&line, options);
        if options.side().is_none() && token::dash(&line.text).is_some() {
            let reason = "the line may be a ruler or an empty puzzle";
            record.amend(|_| Err(Cause::UnclearBox(reason.into())));
        }
        self.is_below_text = record.entry.is_err() && self.is_text(&line.text);
        if self.is_below_text {
            return Event::Text(line);
        }
        if record.has_blanks() {
            self.usual_position = position;
        } else if let Some(own) = position
            && let Some(usual) = self.usual_position
            && own.before > usual.before
        {
            // A full grid in a later field than the puzzles is the solution of a puzzle that is missing.
            record.amend(|_| Err(Cause::Missing));
        }
        self.has_record = true;
        record.keep_text(&line.text, options);
        Event::Record(Record { is_plain_text: true, ..record })
    }

    /// Whether a line without a sound puzzle is text to pass over, and not a damaged record.
    fn is_text(&self, text: &str) -> bool {
        if token::is_title(text) && !self.has_usual_fields(text) && !exchange::is_known(text) {
            return true;
        }
        let is_ruler = token::is_ruler(text) || (text.len() > 3 && token::dash(text).is_some());
        if self.has_record {
            // Among records, a ruler is text only if it underlines a title.
            is_ruler && self.is_below_text
        } else {
            is_ruler || token::is_numeral(text)
        }
    }

    /// Whether the records have several fields, and this line has just as many.
    fn has_usual_fields(&self, text: &str) -> bool {
        let usual = self.usual_position.map_or(0, |position| position.before + position.after);
        usual > 0 && count_delimiters(text) == usual
    }
}

fn count_delimiters(text: &str) -> usize {
    text.bytes().filter(|byte| b",;\t".contains(byte)).count()
}

/// Whether the text is nothing but a puzzle or a link, and so no mistyped name of a file.
pub(crate) fn is_puzzle_line(text: &str) -> bool {
    exchange::is_known(text)
        || grid_text::read(text, &ReadOptions::default()).is_ok()
        || (is_web_address(text) && token::words(text).any(token::is_puzzle_word))
}

/// An address counts with or without its `https://`.
fn is_web_address(text: &str) -> bool {
    let Some((host, _)) = text.split_once('/') else { return false };
    text.contains("://") || (host.starts_with(char::is_alphanumeric) && host.contains('.'))
}

/// The record of a line that should hold a puzzle.
pub(super) fn record(text: &str, options: &ReadOptions) -> Record {
    read(&Line::new(0, text.into()), options).record
}

fn read(line: &Line, options: &ReadOptions) -> LineRecord {
    let text = line.text.as_str();
    // The fast path: nearly every line of a large collection is only digits and dots.
    if text.len() > 1 && text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()) {
        let mut record = Record::on_line(grid_text::word(text, options), line.number);
        record.may_be_cut_off = !line.has_line_end;
        return LineRecord { record, position: Some(FieldPosition { before: 0, after: 0 }) };
    }
    let (data, comment) = comment::split_off(text, options);
    let mut found = read_data(line, data, options);
    found.record.unread.add(&unread::in_prose(comment));
    found
}

/// Reads a link, or else a word that is a grid, or else the whole line as one grid. `data` is the line
/// without its comment.
fn read_data(line: &Line, data: &str, options: &ReadOptions) -> LineRecord {
    if let Some(imported) = exchange::read(&line.text) {
        let mut record = grid_text::imported(imported, line.number, options);
        record.unread.add(&unread::in_prose(before_link(data)));
        return LineRecord { record, position: None };
    }
    if let Some(word) = among_words::find_puzzle(line, data, options) {
        let mut record = word.record;
        record.may_be_cut_off = line.ends_file_with(word.text);
        let (before, after) = line.text.split_at(token::offset_in(&line.text, word.text));
        let position =
            FieldPosition { before: count_delimiters(before), after: count_delimiters(after) };
        return LineRecord { record, position: Some(position) };
    }
    let mut record = read_as_one_grid(data, line.number, options);
    // A closing bracket or quote shows that the list of cells is whole.
    record.may_be_cut_off = line.ends_file_with(data) && !data.contains([']', ')', '"']);
    LineRecord { record, position: None }
}

/// The title in a line such as `Monday: https://…`.
fn before_link(text: &str) -> &str {
    let link = text.split([' ', '\t']).find(|word| exchange::is_known(word));
    link.and_then(|link| text.split_once(link)).map_or("", |(before, _)| before)
}

/// Reads a field for each cell, or a word for each row. From 9x9 up, an id or a rating at either end is
/// dropped if it cannot be a value.
fn read_as_one_grid(text: &str, line: usize, options: &ReadOptions) -> Record {
    let fields = split::cells(text);
    let side = fields.len().isqrt();
    let extra_fields = fields.len() - side * side;
    if side < MIN_SIDE_WITH_EXTRA_FIELDS || !(1..=MAX_EXTRA_FIELDS).contains(&extra_fields) {
        return grid_text::record(text, line, options);
    }
    let is_no_cell = |field: &str| match token::number(field) {
        Some(number) => number > side,
        None => field.len() > 1 && !token::is_blank(field),
    };
    let mut tokens = fields.as_slice();
    let mut dropped = Vec::new();
    while !is_square(tokens.len()) {
        match tokens {
            [rest @ .., last] if last.is_empty() || is_no_cell(last) => {
                dropped.push(*last);
                tokens = rest;
            }
            [first, rest @ ..] if is_no_cell(first) => {
                dropped.push(*first);
                tokens = rest;
            }
            _ => break,
        }
    }
    let mut record = Record::on_line(cells::read(tokens, BoxHints::default(), options), line);
    record.unread = unread::in_prose(&dropped.join(" "));
    record
}
