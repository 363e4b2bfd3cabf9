//! JSON, as documents or one record a line. Only a list at the top is read as a stream.

mod puzzles;
mod text;

use std::collections::VecDeque;

use crate::format::read::error::{Cause, MAX_RECORD, ReadError};
use crate::format::read::input::{Input, Line};
use crate::format::read::options::ReadOptions;
use crate::format::read::record::{Event, Parser, Record};
use crate::format::read::split::TOO_MANY_CELLS;
use crate::format::read::{cells, token};
use puzzles::Place;
use text::Json;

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
    has_lines: bool,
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
            } else if self.ready.len() >= MANY_VALUES {
                return self.end_without_grid();
            }
            match (text::next_byte(input)?, self.is_in_list) {
                (None, false) => return self.end_without_grid(),
                (Some(b']'), true) => {
                    input.consume(1);
                    self.is_in_list = false;
                }
                (_, true) => self.add(&text::next_value(input)?, Place::Record, options),
                (Some(b'['), false) => self.open_list(input, options)?,
                (Some(_), false) => {
                    if let Some(text) = self.read_line_or_document(input, options)? {
                        return Ok(Some(Event::Text(text)));
                    }
                }
            }
        }
    }
}

impl JsonFile {
    fn add(&mut self, value: &Line, place: Place, options: &ReadOptions) {
        for record in puzzles::read(value, place, options) {
            self.push(record);
        }
    }

    fn push(&mut self, record: Record) {
        let lacks_grid = |error: &ReadError| matches!(*error.cause, Cause::NoGridInJson);
        self.has_grid |= !record.entry.as_ref().is_err_and(lacks_grid);
        self.ready.push_back(record);
    }

    /// Returns the records that were held back: a few one by one, and more as one error. Those are
    /// likelier the cells of one grid, or no puzzles at all, than so many lost puzzles.
    fn end_without_grid(&mut self) -> Result<Option<Event>, ReadError> {
        match self.ready.front().map(|first| &first.entry) {
            Some(Err(first)) if self.ready.len() > FEW_VALUES => {
                Err(Cause::NoGridInFirstJson(self.ready.len()).at(first.line()))
            }
            _ => Ok(self.ready.pop_front().map(Event::Record)),
        }
    }

    /// The list may be the rows or cells of one grid, until an item shows that it is not.
    fn open_list(&mut self, input: &mut Input, options: &ReadOptions) -> Result<(), ReadError> {
        let (number, mut items, mut bytes) = (input.line(), Vec::new(), 0);
        input.consume(1);
        while text::next_byte(input)? != Some(b']') {
            let item = text::next_value(input)?;
            self.is_in_list = puzzles::is_no_row(Json(&item.text), options);
            bytes += item.text.len();
            items.push(item);
            if self.is_in_list {
                items.iter().for_each(|item| self.add(item, Place::Record, options));
                return Ok(());
            } else if bytes > MAX_RECORD {
                return Err(Cause::TooLong("JSON record").at(number));
            } else if items.len() == TOO_MANY_CELLS {
                return Err(cells::miscount(items.len(), options).at(number));
            }
        }
        input.consume(1);
        if !items.is_empty() {
            let texts: Vec<&str> = items.iter().map(|item| item.text.trim()).collect();
            self.add(&Line::new(number, format!("[{}]", texts.join(","))), Place::File, options);
        }
        Ok(())
    }

    /// Returns the line if it is a title or a comment.
    fn read_line_or_document(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Line>, ReadError> {
        let Some(line) = input.next_line()? else { return Ok(None) };
        let text = line.text.trim_end_matches([',', ';', ' ', '\t']);
        let is_object = |text: &str| text.starts_with('{') && text::check(text, 1).is_ok();
        match text::check(text, line.number) {
            Ok(()) => {
                let is_alone = !self.has_lines && input.is_at_end_but_for_space();
                let place = if is_alone { Place::File } else { Place::Record };
                self.has_lines = true;
                self.add(&Line::new(line.number, text.into()), place, options);
            }
            Err(_) if token::is_comment(text, options) => return Ok(Some(line)),
            Err(_) if token::is_title(text) && !text.contains(['{', '"']) => return Ok(Some(line)),
            Err(error) => {
                let opens_more = text.ends_with(['{', '[', ':']);
                let is_line = self.has_lines && text != "{"
                    || !opens_more && input.peek().next().is_some_and(|next| is_object(&next));
                if is_line {
                    self.push(Record::on_line(Err(*error.cause), line.number));
                } else {
                    input.put_back();
                    self.add(&text::next_value(input)?, Place::File, options);
                }
            }
        }
        Ok(None)
    }
}
