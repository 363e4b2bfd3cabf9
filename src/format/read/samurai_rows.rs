//! A file of samurais, each as 21 lines. [`super::samurai`] reads the rows that this gathers.

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::passthrough;
use super::record::{Event, Parser, Record};
use super::samurai::{self, SIDE};
use super::samurai_lines::{
    RowStyle, SamuraiLine, is_ruler, is_short_row, is_size, may_be_first_row,
};
use super::unread::{self, Unread};

/// A samurai's rows lie within this many lines, even with a ruler and an empty line below each.
const MAX_LINES: usize = 3 * SIDE;

/// The rows in a band of boxes.
const BAND: usize = 3;

pub(super) struct SamuraiRows {
    style: RowStyle,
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
        let style = RowStyle::of(&lines);
        let mut rows = Vec::new();
        for line in &lines {
            match style.kind_of(line, rows.len(), options) {
                SamuraiLine::Row { cells, .. } if rows.len() < SIDE => rows.push(cells),
                SamuraiLine::Spacing => {}
                SamuraiLine::Text if rows.is_empty() && is_size(line) => {}
                _ => break,
            }
        }
        samurai::is_meant(&rows, options).then_some(Self { style })
    }

    /// Takes the lines of 21 rows, of which the next line is the first.
    fn take_rows(&self, input: &mut Input, options: &ReadOptions) -> Result<Vec<Line>, ReadError> {
        let start = input.line();
        let mut rows: Vec<Line> = Vec::new();
        let mut has_gap_below_first_row = false;
        while rows.len() < SIDE {
            let too_few = || Cause::SamuraiRows(rows.len()).at(start);
            let line = input.next_line()?.ok_or_else(too_few)?;
            match self.style.kind_of(&line.text, rows.len(), options) {
                SamuraiLine::Spacing => {
                    // Gaps lie between bands or between all rows. Any other ends the samurai.
                    has_gap_below_first_row |= rows.len() == 1;
                    if !has_gap_below_first_row && !rows.len().is_multiple_of(BAND) {
                        return Err(too_few());
                    }
                }
                SamuraiLine::Text => return Err(too_few()),
                SamuraiLine::Row { .. } => rows.push(line),
            }
        }
        // Rows right below have to be whole bands of the next samurai. Otherwise some row is missing
        // or doubled.
        let is_row =
            |line: &String| matches!(self.style.kind_of(line, 0, options), SamuraiLine::Row { .. });
        let rows_below = input.peek().take(SIDE).take_while(is_row).count();
        if !rows_below.is_multiple_of(BAND) {
            return Err(Cause::SamuraiRows(SIDE + rows_below).at(start));
        }
        Ok(rows)
    }

    /// Reads a samurai whose first row is the next line. A wrong number of rows ends the file.
    fn read_record(&self, input: &mut Input, options: &ReadOptions) -> Result<Record, ReadError> {
        let start = input.line();
        let row_lines = self.take_rows(input, options)?;
        let mut rows = Vec::new();
        let mut unread = Unread::default();
        for (row, line) in row_lines.iter().enumerate() {
            if let SamuraiLine::Row { cells, comment } =
                self.style.kind_of(&line.text, row, options)
            {
                rows.push(cells);
                unread.add(&unread::in_prose(comment));
            }
        }
        // Several rows of a wrong length suggest that the rows of two samurais have been mixed.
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
            match self.style.kind_of(&line.text, 0, options) {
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
