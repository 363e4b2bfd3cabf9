//! JSON, as documents or one record a line. Only a list at the top is read as a stream.
//!
//! This file takes the values out of the input, and [`puzzles`] finds the puzzles in each.

mod found;
mod lists;
mod members;
mod object;
mod puzzles;
mod stream;
mod value;

use std::collections::VecDeque;

use crate::format::read::error::{Cause, MAX_RECORD, ReadError};
use crate::format::read::input::{Input, Line};
use crate::format::read::options::ReadOptions;
use crate::format::read::record::{Event, Parser, Record};
use crate::format::read::split::TOO_MANY_CELLS;
use crate::format::read::{cells, comment, token};
use puzzles::ValueScope;
use value::RawJson;

/// If no value holds a grid, up to this many get an error each. More get one error for the file.
const FEW_VALUES: usize = 3;

/// The file is refused after this many values without a grid.
const MANY_VALUES: usize = 1000;

#[derive(Default)]
pub(super) struct JsonFile {
    ready: VecDeque<Record>,
    /// Some value has held a grid, sound or damaged. Until then, records are held back.
    has_grid: bool,
    /// The items of a list at the top are being read as records.
    is_in_list: bool,
    /// A value has taken up one whole line, so a broken line is one broken record.
    is_json_lines: bool,
}

impl Parser for JsonFile {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        loop {
            if self.has_grid
                && let Some(record) = self.ready.pop_front()
            {
                return Ok(Some(Event::Record(record)));
            }
            if self.ready.len() >= MANY_VALUES {
                return self.end_without_grid();
            }
            match stream::next_byte(input)? {
                Some(b']') if self.is_in_list => {
                    input.consume(1);
                    self.is_in_list = false;
                }
                _ if self.is_in_list => {
                    let item = stream::next_value(input)?;
                    self.add(&item, ValueScope::OneRecord, options);
                }
                None => return self.end_without_grid(),
                Some(b'[') => self.open_list(input, options)?,
                Some(_) => {
                    if let Some(text) = self.read_line_or_document(input, options)? {
                        return Ok(Some(Event::Text(text)));
                    }
                }
            }
        }
    }
}

impl JsonFile {
    fn add(&mut self, value: &Line, scope: ValueScope, options: &ReadOptions) {
        for record in puzzles::read(value, scope, options) {
            self.push(record);
        }
    }

    fn push(&mut self, record: Record) {
        let lacks_grid = |error: &ReadError| matches!(*error.cause, Cause::NoGridInJson);
        self.has_grid |= !record.entry.as_ref().is_err_and(lacks_grid);
        self.ready.push_back(record);
    }

    /// Returns the records that were held back: a few one by one, and more as one error. Many values
    /// without a grid are likelier the cells of one grid, or no puzzles at all, than so many lost puzzles.
    fn end_without_grid(&mut self) -> Result<Option<Event>, ReadError> {
        let count = self.ready.len();
        if count > FEW_VALUES
            && let Err(first) = &self.ready[0].entry
        {
            return Err(Cause::NoGridInFirstJson(count).at(first.line()));
        }
        Ok(self.ready.pop_front().map(Event::Record))
    }

    /// Reads a list at the top as the rows or cells of one grid, until an item shows that it is a list
    /// of records. The items after that one are left in the input.
    fn open_list(&mut self, input: &mut Input, options: &ReadOptions) -> Result<(), ReadError> {
        let first_line = input.line();
        let mut items = Vec::new();
        let mut bytes = 0;
        input.consume(1);
        while stream::next_byte(input)? != Some(b']') {
            let item = stream::next_value(input)?;
            let is_record = lists::is_more_than_a_row(RawJson::new(&item.text), options);
            bytes += item.text.len();
            items.push(item);
            if is_record {
                self.is_in_list = true;
                for item in &items {
                    self.add(item, ValueScope::OneRecord, options);
                }
                return Ok(());
            }
            if bytes > MAX_RECORD {
                return Err(Cause::TooLong("JSON record").at(first_line));
            }
            if items.len() == TOO_MANY_CELLS {
                return Err(cells::miscount(items.len(), options).at(first_line));
            }
        }
        input.consume(1);
        if !items.is_empty() {
            let texts: Vec<&str> = items.iter().map(|item| item.text.trim()).collect();
            let list = Line::new(first_line, format!("[{}]", texts.join(",")));
            self.add(&list, ValueScope::WholeFile, options);
        }
        Ok(())
    }

    /// Reads a value on one line, or a document of several. Returns the line if it is a title or a comment.
    fn read_line_or_document(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Line>, ReadError> {
        let Some(line) = input.next_line()? else { return Ok(None) };
        let text = line.text.trim_end_matches([',', ';', ' ', '\t']);
        let Err(error) = stream::check(text, line.number) else {
            let is_alone = !self.is_json_lines && input.is_at_end_but_for_space();
            let scope = if is_alone { ValueScope::WholeFile } else { ValueScope::OneRecord };
            self.is_json_lines = true;
            self.add(&Line::new(line.number, text.into()), scope, options);
            return Ok(None);
        };
        let is_title = token::is_title(text) && !text.contains(['{', '"']);
        if is_title || comment::is_whole_line(text, options) {
            return Ok(Some(line));
        }
        if self.is_broken_record(text, input) {
            let mut record = Record::on_line(Err(*error.cause), line.number);
            record.keep_text(&line.text, options);
            self.push(record);
        } else {
            input.put_back();
            let document = stream::next_value(input)?;
            self.add(&document, ValueScope::WholeFile, options);
        }
        Ok(None)
    }

    /// Whether the line just taken, which is no whole value, is one record of JSON Lines. If not, it
    /// starts a document.
    fn is_broken_record(&self, text: &str, input: &mut Input) -> bool {
        if self.is_json_lines && text != "{" {
            return true;
        }
        let expects_value = text.ends_with(['{', '[', ':']);
        let is_whole_object =
            |line: String| line.starts_with('{') && stream::check(&line, 1).is_ok();
        !expects_value && input.peek().next().is_some_and(is_whole_object)
    }
}
