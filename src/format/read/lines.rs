//! One puzzle a line, alone or among other words.
//!
//! After the first puzzle, every line that is not empty, a comment or a title is a record.

use super::cells::{self, Evidence};
use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::{Layout, ReadOptions, StoredSolutions};
use super::record::{Event, Field, Parser, Record};
use super::split::{self, CsvSplitter};
use super::{grid_text, token, unread};
use crate::format::exchange::{self, jigsaw};
use crate::grid::is_square;

/// Where a line has its puzzle among fields, as in a CSV file without a header.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Columns {
    before: usize,
    after: usize,
}

fn delimiters(text: &str) -> usize {
    text.bytes().filter(|byte| b",;\t".contains(byte)).count()
}

#[derive(Default)]
pub(super) struct Lines {
    has_record: bool,
    is_below_text: bool,
    /// Those of the last puzzle with blanks.
    columns: Option<Columns>,
}

impl Parser for Lines {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        let answers_all = options.layout == Some(Layout::Lines);
        while let Some(line) = input.next_line()? {
            let text = &*line.text;
            if answers_all {
                return Ok(Some(Event::Record(read(&line, options).0)));
            } else if text.trim_matches([' ', '\t', ',', ';']).is_empty() {
                continue;
            } else if token::is_comment(text, options) {
                return Ok(Some(Event::Text(line)));
            }
            let (mut record, columns) = read(&line, options);
            if options.side().is_none() && token::dash(text).is_some() {
                record.amend(|_| {
                    Err(Cause::UnclearBox("the line may be a ruler or an empty puzzle".into()))
                });
            }
            self.is_below_text = record.entry.is_err() && self.is_text(text);
            if self.is_below_text {
                return Ok(Some(Event::Text(line)));
            } else if record.has_blanks() {
                self.columns = columns;
            } else if columns
                .zip(self.columns)
                .is_some_and(|(own, usual)| own.before > usual.before)
            {
                // A solution never stands in for its puzzle.
                record.amend(|_| Err(Cause::Missing));
            }
            self.has_record = true;
            return Ok(Some(Event::Record(Record { is_plain_text: true, ..record })));
        }
        Ok(None)
    }
}

impl Lines {
    /// For a line without a puzzle.
    fn is_text(&self, text: &str) -> bool {
        let usual = self.columns.map_or(0, |columns| columns.before + columns.after);
        let has_usual_fields = usual > 0 && delimiters(text) == usual;
        let is_ruler = token::is_ruler(text) || text.len() > 3 && token::dash(text).is_some();
        token::is_title(text) && !has_usual_fields && !exchange::is_known(text)
            || is_ruler && (self.is_below_text || !self.has_record)
            || token::is_numeral(text) && !self.has_record
    }
}

/// Whether the text is nothing but a puzzle or a link, and so no mistyped name of a file.
pub(crate) fn is_puzzle_line(text: &str) -> bool {
    let options = ReadOptions::default();
    exchange::is_known(text)
        || grid_text::read(text, &options).is_ok()
        || is_address(text) && token::words(text).any(token::is_puzzle_word)
}

/// Whether the text is a web address, with or without its `https://`.
fn is_address(text: &str) -> bool {
    let Some((host, _)) = text.split_once('/') else { return false };
    text.contains("://") || host.starts_with(char::is_alphanumeric) && host.contains('.')
}

/// The record of a line that should hold a puzzle.
pub(super) fn record(text: &str, options: &ReadOptions) -> Record {
    read(&Line::new(0, text.into()), options).0
}

fn read(line: &Line, options: &ReadOptions) -> (Record, Option<Columns>) {
    let text = line.text.as_str();
    // Nearly every line of a large collection is this.
    if text.len() > 1 && text.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()) {
        let mut record = Record::on_line(grid_text::word(text, options), line.number);
        record.may_be_cut_off = !line.has_line_end;
        return (record, Some(Columns { before: 0, after: 0 }));
    }
    let (data, comment) = token::split_off_comment(text, options);
    let (mut record, columns) = if let Some(found) = exchange::read(text) {
        let mut record = grid_text::imported(found, line.number, options);
        record.unread.add(&unread::in_prose(before_link(data)));
        (record, None)
    } else if let Some((mut record, word)) = among_words(text, line.number, options) {
        record.may_be_cut_off = line.ends_file_with(word);
        let (before, after) = text.split_at(word.as_ptr() as usize - text.as_ptr() as usize);
        (record, Some(Columns { before: delimiters(before), after: delimiters(after) }))
    } else {
        let mut record = as_a_whole(data, line.number, options);
        // A closing bracket or quote shows that the list of cells is whole.
        record.may_be_cut_off = line.ends_file_with(data) && !data.contains([']', ')', '"']);
        (record, None)
    };
    record.unread.add(&unread::in_prose(comment));
    (record, columns)
}

/// The title in a line such as `Monday: https://…`.
fn before_link(text: &str) -> &str {
    let link = text.split([' ', '\t']).find(|word| exchange::is_known(word));
    link.and_then(|link| text.split_once(link)).map_or("", |(before, _)| before)
}

/// A word that is a grid, or looks like a damaged one.
struct GridWord<'a> {
    text: &'a str,
    record: Record,
}

/// The record and the word of the longest grid with blanks. `None` if no word is like a grid.
fn among_words<'a>(text: &'a str, line: usize, options: &ReadOptions) -> Option<(Record, &'a str)> {
    let data = token::before_comment(text, options);
    // The dots that lead from a title to its page number are no grid.
    let is_filler = |word: &str| word.chars().all(token::is_blank_char) && token::is_title(data);
    let shortest = token::shortest_grid(options);
    let long = token::words(data).filter(|word| word.len() >= shortest && !is_filler(word));
    let read =
        |text| GridWord { text, record: Record::on_line(grid_text::word(text, options), line) };
    let is_grid = |word: &GridWord| word.record.entry.is_ok() || token::is_puzzle_word(word.text);
    let mut grids: Vec<GridWord> = long.map(read).filter(is_grid).collect();
    let GridWord { text: word, mut record } = grids.remove(choose(&grids)?);

    let is_rival = |other: &GridWord| {
        let is_id = other.text.len() < word.len() && token::is_digits(other.text);
        other.record.has_blanks() && other.text != word && !is_id
    };
    let mut words = token::words(data).filter(|other| other.len().abs_diff(word.len()) <= 2);
    if let Some(map) = words.find(|&other| other != word && jigsaw::is_map(other)) {
        record = Record::on_line(grid_text::with_regions(word, map, options), line);
        grids.retain(|other| other.text != map);
    } else if grids.iter().any(is_rival) {
        record.amend(|_| Err(Cause::Several));
    }
    let beside = without_words(data, grids.iter().map(|other| other.text).chain([word]).collect());
    match unread::check_is_no_rule_line(&beside) {
        Ok(()) => record.unread.add(&unread::in_prose(beside.trim_matches(token::is_separator))),
        Err(cause) => record.amend(|_| Err(cause)),
    }
    if options.fields {
        record.fields = fields_beside(word, text);
    }
    grids.retain(|other| 2 * other.text.len() > word.len());
    let solution = grids.into_iter().min_by_key(|other| !other.record.is_full());
    match solution {
        Some(solution) if options.solutions == StoredSolutions::Read => record = solution.record,
        _ => record.stored = solution.map(|solution| solution.record.into_stored()),
    }
    Some((record, word))
}

/// Each of the words is a slice of the text.
fn without_words(text: &str, mut words: Vec<&str>) -> String {
    words.sort_by_key(|word| word.as_ptr());
    let mut rest = String::new();
    let mut start = 0;
    for word in words {
        let offset = word.as_ptr() as usize - text.as_ptr() as usize;
        rest += &text[start..offset];
        start = offset + word.len();
    }
    rest + &text[start..]
}

/// The place of the puzzle. A damaged word gives way to a grid with blanks of about its size, as it is
/// then an id or a solution. It gives way to a full grid only if it is far shorter.
fn choose(grids: &[GridWord]) -> Option<usize> {
    let weight = |word: &GridWord| match &word.record.entry {
        Ok(entry) if entry.is_full() => word.text.len(),
        Ok(_) => 16 * word.text.len(),
        Err(_) => 3 * word.text.len(),
    };
    (0..grids.len()).rev().max_by_key(|&place| weight(&grids[place]))
}

/// A field for each cell, or a word for each row. From 9x9 up, an id or a rating at either end is
/// dropped if it cannot be a value.
fn as_a_whole(text: &str, line: usize, options: &ReadOptions) -> Record {
    let mut tokens = &split::cells(text)[..];
    let side = tokens.len().isqrt();
    if side < 9 || !(1..=4).contains(&(tokens.len() - side * side)) {
        return grid_text::record(text, line, options);
    }
    let is_extra = |token: &str| match token::number(token) {
        Some(number) => number > side,
        None => token.len() > 1 && !token::is_blank(token),
    };
    let mut dropped = Vec::new();
    while !is_square(tokens.len()) {
        let (extra, rest) = match tokens {
            [rest @ .., last] if last.is_empty() || is_extra(last) => (last, rest),
            [first, rest @ ..] if is_extra(first) => (first, rest),
            _ => break,
        };
        dropped.push(*extra);
        tokens = rest;
    }
    let unread = unread::in_prose(&dropped.join(" "));
    Record { unread, ..Record::on_line(cells::read(tokens, Evidence::default(), options), line) }
}

/// The other fields of the line, named by their places.
fn fields_beside(puzzle: &str, text: &str) -> Vec<(String, Field)> {
    let fields =
        split::delimiter(text).and_then(|mark| CsvSplitter::new(mark).fields(text, || None));
    let fields = fields.unwrap_or_else(|| text.split_whitespace().map(String::from).collect());
    let others = (1..).zip(fields).filter(|(_, field)| field.trim() != puzzle);
    others.map(|(place, field): (u32, _)| (place.to_string(), Field::Text(field))).collect()
}
