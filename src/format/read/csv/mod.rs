//! CSV. The header chooses the column, and a line with the header's number of fields is a record.

mod column;
mod header;

use std::iter;
use std::ops::Range;

use super::csv_fields::{self, CsvSplitter};
use super::error::{Cause, MAX_RECORD, ReadError};
use super::input::{Input, Line, Peek};
use super::options::ReadOptions;
use super::parts::{self, Notes, Part};
use super::record::{Event, Parser, Record};
use super::token;
use super::unread::{self, Unread};
use crate::format::csv_row::unescape_formula;
use crate::format::exchange;

use header::{CsvHeader, width};

/// How far to look for the header, since a spreadsheet may have empty rows above it.
const MAX_LINES_TO_HEADER: usize = 32;

pub(super) struct Csv {
    splitter: CsvSplitter,
    delimiter: char,
    header: CsvHeader,
    /// The index of the puzzles' column.
    column: usize,
    /// The name of the puzzles' column is their title.
    unread_in_column_name: Unread,
    /// The numbers of the empty lines since the last record, in a file with a single column. Each is a
    /// record whose puzzle is missing, unless no further record follows.
    empty_lines: Range<usize>,
    /// What the latest record has after its first line, if a quoted field has line breaks.
    later_lines: String,
}

impl Csv {
    /// The parser for a CSV file that starts with these lines. `None` if no column holds puzzles, or if
    /// there is no header and the caller has not asked for CSV.
    pub fn find(lines: &mut Peek, options: &ReadOptions) -> Result<Option<Self>, Cause> {
        let is_written = |line: &String| !token::has_only_empty_fields(line);
        let Some(first_line) = lines.by_ref().take(MAX_LINES_TO_HEADER).find(is_written) else {
            return Ok(None);
        };
        let delimiter = csv_fields::delimiter(&first_line).unwrap_or(b',');
        let mut splitter = CsvSplitter::new(delimiter);
        let Ok(first_fields) = splitter.fields(&first_line, || Ok(lines.next())) else {
            return Ok(None);
        };
        let header = CsvHeader::new(&first_line, &first_fields, options);
        if !options.asks_for_csv() && !header.suggests_csv() {
            return Ok(None);
        }

        let first_record = if header.is_written() { None } else { Some(first_fields) };
        let later_records = iter::from_fn(|| {
            let line = lines.next()?;
            splitter.fields(&line, || Ok(lines.next())).ok()
        });
        let records = first_record.into_iter().chain(later_records);
        let Some(column) = column::choose(&header, records, options)? else { return Ok(None) };
        Ok(Some(Self {
            splitter,
            delimiter: delimiter.into(),
            unread_in_column_name: unread::in_prose(&header.names[column]),
            header,
            column,
            empty_lines: 0..0,
            later_lines: String::new(),
        }))
    }

    fn has_one_column(&self) -> bool {
        self.header.column_count() == 1
    }

    fn note_empty_line(&mut self, number: usize) {
        if !self.has_one_column() {
            return;
        }
        if self.empty_lines.is_empty() {
            self.empty_lines.start = number;
        }
        self.empty_lines.end = number + 1;
    }

    /// The fields of the record that starts with this line. A quoted field may take further lines, but
    /// none that is itself a whole record: the quote was then left open.
    fn read_fields(&mut self, first_line: &str, input: &mut Input) -> Result<Vec<String>, Cause> {
        self.later_lines.clear();
        let column_count = self.header.column_count();
        let is_whole_record = |text: &str| {
            let mut fields = text.split(self.delimiter);
            column_count > 1
                && fields.clone().count() == column_count
                && fields.nth(self.column).is_some_and(is_one_puzzle_word)
        };
        self.splitter.fields(first_line, || {
            let Some(line) = input.next_line().map_err(|error| *error.cause)? else {
                return Ok(None);
            };
            self.later_lines.extend(["\n", &line.text]);
            if first_line.len() + self.later_lines.len() > MAX_RECORD {
                return Err(Cause::TooLong("record"));
            }
            if is_whole_record(&line.text) && !closes_quote(&line.text, self.delimiter) {
                return Err(Cause::OpenQuote);
            }
            Ok(Some(line.text))
        })
    }

    fn record(&self, fields: &[String], line: &Line, options: &ReadOptions) -> Record {
        let mut others = self.parts(&self.header.names, fields);
        let refused_column = parts::text_refused_earlier(&others);
        let column = refused_column.unwrap_or(self.column);
        let puzzle = others.remove(column).text;
        let rule_lines =
            others.iter().find_map(|part| self.own_rule_lines(part)).unwrap_or_default();
        let options = &*parts::with_stated_board(options, &others, &rule_lines);
        let mut record = if !self.header.fits(fields) {
            let cause =
                Cause::FieldCount { found: fields.len(), expected: self.header.column_count() };
            Record::on_line(Err(cause), line.number)
        } else if refused_column.is_some() {
            Record::on_line(Err(Cause::RefusedEarlier), line.number)
        } else {
            parts::puzzle(puzzle, line.number, options)
        };
        record.may_be_cut_off = column < fields.len() && line.ends_file_with(puzzle);
        record.unread.add(&self.unread_in_column_name);
        self.take_rules(&mut record, &mut others, options);
        Notes::of(&others, options).give_to(&mut record);
        if options.fields {
            self.keep_text_and_fields(&mut record, fields, column, line, options);
        }
        record
    }

    /// Adds the rules that our own output has listed to the puzzle, and takes their part out of `others`.
    fn take_rules(&self, record: &mut Record, others: &mut Vec<Part>, options: &ReadOptions) {
        let mut index = 0;
        while index < others.len() {
            if let Some(lines) = self.own_rule_lines(&others[index]) {
                let written = Part { is_json: true, ..others.remove(index) };
                parts::add_rules(record, &lines, &written, options);
            } else {
                index += 1;
            }
        }
    }

    /// Under `--fields`, our CSV has a variant's rules as a JSON list. That column is `rules`, with a
    /// prefix if the user has one of that name.
    fn own_rule_lines(&self, part: &Part) -> Option<Vec<String>> {
        if !part.name.ends_with("rules") || self.header.own_puzzle_column().is_none() {
            return None;
        }
        let lines: Vec<String> = serde_json::from_str(part.text).ok()?;
        lines.iter().any(|line| parts::is_rule_line(line)).then_some(lines)
    }

    /// A part for each column, under these names. It is empty if the record has too few fields.
    fn parts<'a>(&self, names: &'a [String], fields: &'a [String]) -> Vec<Part<'a>> {
        let mut parts = Vec::with_capacity(names.len());
        for (column, name) in names.iter().enumerate() {
            parts.push(Part {
                name,
                role: self.header.roles[column],
                owner: self.header.owners[column],
                text: fields.get(column).map_or("", String::as_str),
                is_json: false,
            });
        }
        parts
    }

    /// Gives the record the text of its puzzle, which is in `column`, and its other fields.
    fn keep_text_and_fields(
        &self,
        record: &mut Record,
        fields: &[String],
        column: usize,
        line: &Line,
        options: &ReadOptions,
    ) {
        let mut others = self.parts(&self.header.original_names, fields);
        if self.header.own_puzzle_column().is_some() {
            for part in &mut others {
                part.text = unescape_formula(part.text);
            }
        }
        let puzzle = others.remove(column);
        others.retain(|part| self.own_rule_lines(part).is_none());
        if self.header.fits(fields) {
            record.keep_text(puzzle.text, options);
        } else {
            // It is unclear which field is the puzzle, so the text is the whole record.
            record.keep_text(&format!("{}{}", line.text, self.later_lines), options);
        }
        parts::pass_on(record, &others, options);
        parts::void_results_of_other_puzzle(record, &others);
    }

    /// An id may start with `#` too. So a line with the header's number of fields is a comment only if
    /// it is prose whose commas happen to fit.
    fn is_comment(&self, text: &str, fields: &[String]) -> bool {
        if !text.starts_with('#') || token::is_null(text) {
            return false;
        }
        if self.has_one_column() || !self.header.fits(fields) {
            return true;
        }
        let is_grid = |field: &String| token::is_gridlike(field) || exchange::is_known(field);
        text.starts_with("# ") && token::is_title(text) && !fields.iter().any(is_grid)
    }

    /// Whether the line is a remark below all records, as qqwing's `40 puzzles generated in 0.1 seconds.`
    /// Anywhere else, or without a line end, it may be the first field of a record that was cut off.
    fn is_closing_sentence(&self, line: &Line, fields: &[String], input: &mut Input) -> bool {
        !self.has_one_column()
            && width(fields) == 1
            && line.has_line_end
            && line.text.trim_end().ends_with('.')
            && token::is_title(&line.text)
            && token::words(&line.text).count() >= 3
            && input.is_at_end_but_for_space()
    }

    /// Whether a line without a puzzle is the total that a spreadsheet has below its records.
    fn is_total(&self, fields: &[String]) -> bool {
        // A row of our own output starts with the name of a file, which may be `totals.csv`.
        if parts::has_own_status(&self.parts(&self.header.names, fields)) {
            return false;
        }
        let first_written = fields.iter().map(|field| field.trim()).find(|field| !field.is_empty());
        first_written.is_some_and(|word| word.to_lowercase().starts_with("total"))
            && !fields.get(self.column).is_some_and(|field| token::is_gridlike(field))
    }
}

/// Whether the line ends a quoted field that an earlier line has begun.
fn closes_quote(line: &str, delimiter: char) -> bool {
    // Within a quoted field, two quotes stand for one.
    let without_pairs = line.replace("\"\"", "");
    let Some((before, after)) = without_pairs.split_once('"') else { return false };
    !before.contains(delimiter) && after.starts_with(delimiter)
}

fn is_one_puzzle_word(field: &str) -> bool {
    token::is_puzzle_word(field) && token::words(field).count() == 1
}

impl Parser for Csv {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        while let Some(line) = input.next_line()? {
            if line.text.trim().is_empty() {
                self.note_empty_line(line.number);
                continue;
            }
            if let Some(number) = self.empty_lines.next() {
                input.put_back();
                return Ok(Some(Event::Record(Record::on_line(Err(Cause::Missing), number))));
            }
            let fields =
                self.read_fields(&line.text, input).map_err(|cause| cause.at(line.number))?;
            if self.is_comment(&line.text, &fields)
                || token::is_code_fence(&line.text)
                || self.is_closing_sentence(&line, &fields, input)
            {
                return Ok(Some(Event::Text(line)));
            }
            if width(&fields) == 0 && !self.has_one_column() {
                continue;
            }
            let record = self.record(&fields, &line, options);
            let is_no_record = record.entry.is_err()
                && (self.header.is_repeated_in(&fields) || self.is_total(&fields));
            if !is_no_record {
                return Ok(Some(Event::Record(record)));
            }
        }
        Ok(None)
    }
}
