//! A file of samurais, each as 21 lines. [`super::samurai`] reads the rows that this gathers.

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::record::{Event, Parser, Record};
use super::samurai::{self, SIDE};
use super::unread::{self, Unread};
use super::{comment, passthrough, split, token};

/// A samurai's rows lie within this many lines, even with a ruler and an empty line below each.
const MAX_LINES: usize = 3 * SIDE;

/// The rows in a band of boxes.
const BAND: usize = 3;

/// The shortest row has 9 cells, and a damaged one a few less.
const MIN_CELLS: usize = 7;

/// What a line is among a samurai's rows.
enum SamuraiLine<'a> {
    /// An empty line or a ruler.
    Spacing,
    Text,
    Row {
        cells: Vec<&'a str>,
        comment: &'a str,
    },
}

pub(super) struct SamuraiRows {
    /// Whether the file writes `-` for blanks or holes, so that a line of dashes is no ruler.
    has_dashes_in_rows: bool,
}

impl SamuraiRows {
    /// The parser, if a samurai starts on the next line, or below a ruler or its size there.
    pub fn find(input: &mut Input, options: &ReadOptions) -> Option<Self> {
        // Most files are told by their first row, which spares looking further ahead.
        let first = input.peek().take(MAX_LINES).find(|line| !is_ruler(line) && !is_size(line))?;
        if !may_be_first_row(&first, options) {
            return None;
        }
        let lines: Vec<String> = input.peek().take(MAX_LINES).collect();
        let has_dash_and_digit = |line: &String| {
            let has_dash = token::words(line).any(|word| word != "-1" && word.contains('-'));
            has_dash && line.contains(|c: char| c.is_ascii_digit()) && !token::is_title(line)
        };
        let parser = Self { has_dashes_in_rows: lines.iter().any(has_dash_and_digit) };
        let mut rows = Vec::new();
        for line in &lines {
            match parser.kind_of(line, rows.len(), options) {
                SamuraiLine::Row { cells, .. } if rows.len() < SIDE => rows.push(cells),
                SamuraiLine::Spacing => {}
                SamuraiLine::Text if rows.is_empty() && is_size(line) => {}
                _ => break,
            }
        }
        samurai::is_meant(&rows, options).then_some(parser)
    }

    /// `row` is the number of the row that comes next, from 0.
    fn kind_of<'a>(&self, line: &'a str, row: usize, options: &ReadOptions) -> SamuraiLine<'a> {
        if self.is_spacing(line, row) {
            return SamuraiLine::Spacing;
        }
        // A row may mark its holes with `#`, which elsewhere starts a comment.
        let has_word = token::words(line).any(|word| is_word(word, options));
        if !has_word && let Some(cells) = fitting_cells(line, row) {
            return SamuraiLine::Row { cells, comment: "" };
        }
        let (text, comment) = comment::split_off(line, options);
        let cells = fitting_cells(text, row).unwrap_or_else(|| most_cells(text));
        if cells.len() < MIN_CELLS || token::words(text).any(|word| is_word(word, options)) {
            return SamuraiLine::Text;
        }
        SamuraiLine::Row { cells, comment }
    }

    fn is_spacing(&self, line: &str, row: usize) -> bool {
        if token::words(line).next().is_none() {
            // Within a samurai, a spreadsheet's empty row is a row of blanks.
            return row == 0
                || !line.contains([',', ';', '\t'])
                || split::cells(line).len() != SIDE;
        }
        let may_be_blanks = self.has_dashes_in_rows && !line.contains(['+', '=']);
        is_ruler(line) && !(may_be_blanks && fitting_cells(line, row).is_some())
    }

    /// Reads a samurai whose first row is the next line. Too few rows are an error that ends the file.
    fn read_record(&self, input: &mut Input, options: &ReadOptions) -> Result<Record, ReadError> {
        let start = input.line();
        let mut row_lines: Vec<Line> = Vec::new();
        let mut unread = Unread::default();
        let mut has_gap_below_first_row = false;
        while row_lines.len() < SIDE {
            let too_few = || Cause::SamuraiRows(row_lines.len()).at(start);
            let line = input.next_line()?.ok_or_else(too_few)?;
            match self.kind_of(&line.text, row_lines.len(), options) {
                SamuraiLine::Spacing => {
                    // A gap lies between bands, between all rows, or else below a samurai that lacks a row.
                    has_gap_below_first_row |= row_lines.len() == 1;
                    if !has_gap_below_first_row && !row_lines.len().is_multiple_of(BAND) {
                        return Err(too_few());
                    }
                }
                SamuraiLine::Text => return Err(too_few()),
                SamuraiLine::Row { comment, .. } => {
                    unread.add(&unread::in_prose(comment));
                    row_lines.push(line);
                }
            }
        }
        // Further rows right below have to be whole bands of the next samurai, or else some row is missing or doubled.
        let is_row =
            |line: &String| matches!(self.kind_of(line, 0, options), SamuraiLine::Row { .. });
        let rows_below = input.peek().take(SIDE).take_while(is_row).count();
        if !rows_below.is_multiple_of(BAND) {
            return Err(Cause::SamuraiRows(SIDE + rows_below).at(start));
        }
        let mut rows = Vec::new();
        for (row, line) in row_lines.iter().enumerate() {
            if let SamuraiLine::Row { cells, .. } = self.kind_of(&line.text, row, options) {
                rows.push(cells);
            }
        }
        // If a row is missing, every later samurai would be read from rows of two.
        let misfits = (0..SIDE).filter(|&row| !samurai::fits(row, rows[row].len())).count();
        let mut record = match samurai::read(&rows, options) {
            Err(cause) if misfits > 1 => return Err(cause.at(start)),
            entry => Record { unread, is_plain_text: true, ..Record::new(entry, start) },
        };
        let texts = row_lines.iter().map(|line| &line.text);
        record.keep_text(&passthrough::join_lines(texts), options);
        Ok(record)
    }
}

impl Parser for SamuraiRows {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        while let Some(line) = input.next_line()? {
            match self.kind_of(&line.text, 0, options) {
                SamuraiLine::Spacing => {}
                SamuraiLine::Text => {
                    // Two short rows are the start of a smaller grid, and no title.
                    let is_short = |text: &str| is_short_row(text, options);
                    if is_short(&line.text)
                        && input.peek().next().is_some_and(|next| is_short(&next))
                    {
                        return Err(Cause::NoSamurai.at(line.number));
                    }
                    return Ok(Some(Event::Text(line)));
                }
                SamuraiLine::Row { .. } => {
                    input.put_back();
                    return Ok(Some(Event::Record(self.read_record(input, options)?)));
                }
            }
        }
        Ok(None)
    }
}

/// The first row has 18 cells, or 21 with its holes. A damaged one may have one more or less.
fn may_be_first_row(line: &str, options: &ReadOptions) -> bool {
    let has_length = |text: &str| {
        let counts = [split::cells(text).len(), characters(text).len()];
        counts.iter().any(|count| (17..=22).contains(count))
    };
    has_length(line) || has_length(comment::strip(line, options))
}

fn is_short_row(line: &str, options: &ReadOptions) -> bool {
    let text = comment::strip(line, options);
    let has_word = token::words(text).any(|word| is_word(word, options));
    !has_word && (ReadOptions::MIN_UNSTATED_SIDE..MIN_CELLS).contains(&most_cells(text).len())
}

/// Whether it is `21` or `21 21`.
fn is_size(line: &str) -> bool {
    let mut words = token::words(line).peekable();
    words.peek().is_some() && words.all(|word| token::number(word) == Some(SIDE))
}

fn is_ruler(line: &str) -> bool {
    token::is_ruler(line) || token::dash(line) == Some('-')
}

/// Whether it has three letters in a row that are no cells.
fn is_word(word: &str, options: &ReadOptions) -> bool {
    let is_cell = |c: char| !c.is_alphabetic() || matches!(c, 'x' | 'X') || options.is_symbol(c);
    token::has_run_of_letters(word) && !token::is_null(word) && !word.chars().all(is_cell)
}

/// The cells of the row with this number, if the text can be cut into a right number of them.
fn fitting_cells(text: &str, row: usize) -> Option<Vec<&str>> {
    let mut fields = split::cells(text);
    // A list may end in a comma. But where blanks are empty fields, one too many is a fault.
    let empty_fields = fields.iter().filter(|field| field.is_empty()).count();
    if empty_fields == 1 && !samurai::fits(row, fields.len()) {
        fields.pop_if(|last| last.is_empty());
    }
    if samurai::fits(row, fields.len()) {
        return Some(fields);
    }
    let cells = characters(text);
    samurai::fits(row, cells.len()).then_some(cells)
}

/// The cells of a damaged row: its fields or its characters, whichever are more.
fn most_cells(text: &str) -> Vec<&str> {
    std::cmp::max_by_key(split::cells(text), characters(text), Vec::len)
}

/// Each character that separates no cells. Only a few more are taken than any row has.
fn characters(text: &str) -> Vec<&str> {
    token::words(text).flat_map(token::characters).take(4 * SIDE).collect()
}
