//! CSV. The header chooses the column, and a line with the header's number of fields is a record.

use super::error::{Cause, MAX_RECORD, ReadError};
use super::input::{Input, Line, Peek};
use super::options::{Column, ReadOptions};
use super::parts::{self, Notes, Part, Role};
use super::record::{Event, Parser, Record};
use super::split::{self, CsvSplitter};
use super::unread::{self, Unread};
use super::{grid_text, token};
use crate::format::exchange;

/// How many records may have to be seen to tell the puzzle's column from its solution's.
const SAMPLE: usize = 32;

pub(super) struct Csv {
    splitter: CsvSplitter,
    delimiter: char,
    /// Empty if there is none.
    header: Vec<String>,
    /// Each column's name, or else its number.
    names: Vec<String>,
    roles: Vec<Role>,
    column: usize,
    /// The name of the puzzles' column is their title.
    unread_in_column_name: Unread,
    /// The empty lines since the last record. In a single column they are records, except at the end.
    empty_lines: std::ops::Range<usize>,
}

/// The number of fields, without empty ones at the end.
fn width(fields: &[String]) -> usize {
    fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
}

fn cleaned(fields: &[String]) -> Vec<String> {
    fields.iter().map(|name| name.trim().to_owned()).collect()
}

impl Csv {
    /// The columns of the records that start here. `None` unless these are a header and its records,
    /// or `is_stated`.
    pub fn find(
        lines: &mut Peek,
        is_stated: bool,
        options: &ReadOptions,
    ) -> Option<Result<Self, Cause>> {
        // A sheet may have empty rows above its header.
        let is_written = |line: &String| !line.trim_matches([',', ';', '\t', ' ']).is_empty();
        let first = lines.by_ref().take(SAMPLE).find(is_written)?;
        let delimiter = split::delimiter(&first).unwrap_or(b',');
        let mut splitter = CsvSplitter::new(delimiter);
        let fields = splitter.fields(&first, || lines.next())?;
        let is_grid = |field: &String| grid_text::record(field, 0, options).entry.is_ok();
        let is_header = !fields.iter().any(is_grid)
            && fields.iter().any(|field| field.matches(char::is_alphabetic).count() > 1)
            && !token::words(&first).any(token::is_puzzle_word);
        let header = if is_header { cleaned(&fields) } else { Vec::new() };
        let name = |place: usize| match header.get(place) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => (place + 1).to_string(),
        };
        let names: Vec<String> = (0..fields.len()).map(name).collect();
        let role = |(place, name): (usize, &String)| match options.column {
            Some(Column::Number(number)) if number == place + 1 => Role::Puzzle { rank: 0 },
            _ => Role::of(name, options),
        };
        let roles: Vec<Role> = names.iter().enumerate().map(role).collect();
        let is_named = roles.iter().any(|role| role.is_puzzle());
        if !is_stated && !(is_header && (is_named || width(&header) > 1)) {
            return None;
        }
        let mut csv = Self {
            splitter,
            delimiter: delimiter.into(),
            header,
            names,
            roles,
            column: 0,
            unread_in_column_name: Unread::default(),
            empty_lines: 0..0,
        };
        let first_record = (!is_header).then_some(fields);
        let column = csv.choose_column(first_record, lines, options)?;
        Some(column.map(|column| {
            let unread_in_column_name = unread::in_prose(&csv.names[column]);
            Self { column, unread_in_column_name, ..csv }
        }))
    }

    fn fits(&self, fields: &[String]) -> bool {
        fields.len() >= width(&self.header) && width(fields) <= self.names.len()
    }

    /// A column that is named for puzzles and holds one, or else one with blanks. Only if no record
    /// has either, a named one whose puzzles are all damaged, or a column of full grids.
    fn choose_column(
        &mut self,
        mut first: Option<Vec<String>>,
        lines: &mut Peek,
        options: &ReadOptions,
    ) -> Option<Result<usize, Cause>> {
        let named = (0..self.roles.len()).filter(|&place| self.roles[place].is_puzzle());
        let named = named.min_by_key(|&place| self.roles[place]);
        if options.column.is_some() {
            return named.map(Ok);
        }
        let mut fallback = None;
        for _ in 0..SAMPLE {
            let mut next = || self.splitter.fields(&lines.next()?, || lines.next());
            let Some(fields) = first.take().or_else(&mut next) else { break };
            if !self.fits(&fields) || width(&fields) == 0 {
                // Without a known name, this is what shows a title that only has a comma in it.
                if named.is_none() && width(&fields) > 0 && fallback.is_none() {
                    return None;
                }
                continue;
            }
            let read = |(place, field): (usize, &String)| {
                Some((
                    place,
                    grid_text::record_if_grid(field, 0, options).filter(|r| r.entry.is_ok())?,
                ))
            };
            let mut grids: Vec<_> = fields.iter().enumerate().filter_map(read).collect();
            grids.sort_by_key(|(place, record)| (self.roles[*place], record.is_full()));
            let is_open = |(place, record): &(usize, Record)| {
                self.roles[*place] == Role::Other && record.has_blanks()
            };
            // An id may be called `puzzle`, but a long or empty field there is a puzzle that is lost.
            let is_lost = |&place: &usize| !(1..8).contains(&fields[place].trim().len());
            match &grids[..] {
                [(place, _), ..] if self.roles[*place].is_puzzle() => return Some(Ok(*place)),
                [a, b, ..] if is_open(a) && is_open(b) && a.1.puzzle() != b.1.puzzle() => {
                    return Some(Err(Cause::SeveralColumns));
                }
                [first, ..] if is_open(first) => return Some(Ok(first.0)),
                [(place, _), ..] => fallback = fallback.or(named.filter(is_lost)).or(Some(*place)),
                [] if named.is_none()
                    && fallback.is_none()
                    && self.is_header_below(&fields, options) =>
                {
                    return None;
                }
                [] => {
                    let is_damaged = |&place: &usize| self.looks_damaged(&fields[place]);
                    fallback = fallback.or(named.filter(is_damaged));
                }
            }
        }
        fallback.map(Ok)
    }

    fn is_header_below(&self, fields: &[String], options: &ReadOptions) -> bool {
        fields.iter().any(|name| Role::of(name, options).is_puzzle())
    }

    /// Whether the field is a damaged puzzle, and not one row of a grid under the title `Puzzle`.
    fn looks_damaged(&self, field: &str) -> bool {
        self.names.len() > 1 && (token::is_gridlike(field) || token::is_rounded(field))
    }

    /// The fields of the record that starts with this line.
    fn fields(&mut self, text: &str, input: &mut Input) -> Result<Vec<String>, Cause> {
        let (mut bytes, mut cause) = (text.len(), Cause::OpenQuote);
        let (delimiter, column, count) = (self.delimiter, self.column, self.names.len());
        let is_record = |text: &str| {
            let fields = || text.split(delimiter);
            count > 1 && fields().count() == count && fields().nth(column).is_some_and(is_grid_word)
        };
        let more = || {
            let line = input.next_line().map_err(|error| cause = *error.cause).ok()??;
            bytes += line.text.len() + 1;
            if bytes > MAX_RECORD {
                cause = Cause::TooLong("record");
            }
            (bytes <= MAX_RECORD && !is_record(&line.text)).then_some(line.text)
        };
        self.splitter.fields(text, more).ok_or(cause)
    }

    fn record(&self, fields: &[String], line: usize, options: &ReadOptions) -> Record {
        let mut parts = Vec::new();
        for ((name, &role), text) in self.names.iter().zip(&self.roles).zip(fields) {
            parts.push(Part { name, role, text, is_json: false });
        }
        let puzzle = if self.column < parts.len() { parts.remove(self.column).text } else { "" };
        let mut record = if self.fits(fields) {
            parts::puzzle(puzzle, line, &options.or_shape(parts::stated_box(&parts)))
        } else {
            let (found, expected) = (fields.len(), self.names.len());
            Record::on_line(Err(Cause::FieldCount { found, expected }), line)
        };
        record.unread.add(&self.unread_in_column_name);
        Notes::of(&parts, options).give_to(&mut record);
        parts::keep_as_fields(&mut record, &parts, options);
        record
    }

    /// An id may start with `#` too. So a line with the header's number of fields is a comment only if
    /// it is prose whose commas happen to fit.
    fn is_comment(&self, text: &str, fields: &[String]) -> bool {
        if !text.starts_with('#') || token::is_null(text) {
            return false;
        }
        let fits_header = self.fits(fields) && self.names.len() > 1;
        let has_grid =
            fields.iter().any(|field| token::is_gridlike(field) || exchange::is_known(field));
        !fits_header || text.starts_with("# ") && token::is_title(text) && !has_grid
    }

    /// Whether a line without a puzzle is the header again, or the total below the records.
    fn is_header_or_total(&self, fields: &[String]) -> bool {
        let first = fields.iter().map(|field| field.trim()).find(|field| !field.is_empty());
        let is_total = first.is_some_and(|word| word.to_lowercase().starts_with("total"));
        cleaned(fields) == self.header
            || is_total && !fields.get(self.column).is_some_and(|field| token::is_gridlike(field))
    }
}

/// Whether the line is a remark below all records, as qqwing's `40 puzzles generated in 0.1 seconds.`
/// Anywhere else, or without a line end, it may be the first field of a record that was cut off.
fn is_closing_sentence(line: &Line, fields: &[String], input: &mut Input) -> bool {
    width(fields) == 1
        && line.has_line_end
        && line.text.trim_end().ends_with('.')
        && token::is_title(&line.text)
        && token::words(&line.text).count() >= 3
        && input.is_at_end_but_for_space()
}

fn is_grid_word(field: &str) -> bool {
    token::is_puzzle_word(field) && token::words(field).count() == 1
}

impl Parser for Csv {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        let has_one_column = self.names.len() == 1;
        while let Some(line) = input.next_line()? {
            if line.text.trim().is_empty() {
                if has_one_column && self.empty_lines.is_empty() {
                    self.empty_lines.start = line.number;
                }
                self.empty_lines.end = if has_one_column { line.number + 1 } else { 0 };
                continue;
            } else if let Some(number) = self.empty_lines.next() {
                input.put_back();
                return Ok(Some(Event::Record(Record::on_line(Err(Cause::Missing), number))));
            }
            let fields = self.fields(&line.text, input).map_err(|cause| cause.at(line.number))?;
            if self.is_comment(&line.text, &fields)
                || token::is_code_fence(&line.text)
                || !has_one_column && is_closing_sentence(&line, &fields, input)
            {
                return Ok(Some(Event::Text(line)));
            } else if width(&fields) == 0 && !has_one_column {
                continue;
            }
            let mut record = self.record(&fields, line.number, options);
            let puzzle = fields.get(self.column);
            record.may_be_cut_off = puzzle.is_some_and(|puzzle| line.ends_file_with(puzzle));
            if record.entry.is_ok() || !self.is_header_or_total(&fields) {
                return Ok(Some(Event::Record(record)));
            }
        }
        Ok(None)
    }
}
