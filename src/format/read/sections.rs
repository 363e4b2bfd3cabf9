//! A file for the Interactive Sudoku Solver. It is one puzzle, in sections that empty lines part:
//! constraints, short killer lines, and perhaps one grid.

use std::mem;

use super::error::{Cause, MAX_RECORD, ReadError};
use super::input::Input;
use super::options::ReadOptions;
use super::record::{Event, Parser, Record};
use super::unread::{self, Unread};
use super::{grid_text, parts, passthrough};
use crate::format::exchange::iss::{self, short_killer};
use crate::format::exchange::{ExchangeError, Imported};
use crate::grid::Puzzle;

pub(super) struct Sections;

impl Parser for Sections {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        let start = input.line();
        let text = options.fields.then(|| passthrough::join_lines(input.peek()));
        let file = IssFile::read(input)?;
        if file.constraints.is_empty() {
            return Ok(None);
        }
        let mut record = file.into_record(start, options);
        record.keep_text(&text.unwrap_or_default(), options);
        Ok(Some(Event::Record(record)))
    }
}

/// The lines of a file, sorted by what they hold.
#[derive(Default)]
struct IssFile {
    constraints: String,
    grid: String,
    short_killers: Vec<String>,
    /// What the comments say that may be a rule.
    unread: Unread,
}

impl IssFile {
    /// Reads to the end of the input.
    fn read(input: &mut Input) -> Result<Self, ReadError> {
        let start = input.line();
        let mut file = Self::default();
        let mut is_in_constraints = false;
        // The lines of the present section, unless it has constraints.
        let mut section = String::new();
        let mut length = 0;
        while let Some(line) = input.next_line()? {
            let text = line.text.trim();
            // A section of constraints goes on until an empty line.
            if iss::is_text(text) {
                is_in_constraints = true;
            } else if text.is_empty() {
                is_in_constraints = false;
            }
            if text.starts_with('#') {
                file.unread.add(&unread::in_prose(text));
                continue;
            }
            if is_in_constraints {
                file.constraints.extend([text, "\n"]);
            } else {
                section.extend([text, "\n"]);
            }
            if is_in_constraints || text.is_empty() {
                file.add_section(&mem::take(&mut section));
            }
            length += text.len() + 1;
            if length > MAX_RECORD {
                return Err(Cause::TooLong("puzzle").at(start));
            }
        }
        file.add_section(&section);
        Ok(file)
    }

    /// Adds a section without constraints. A short killer line may be broken into rows.
    fn add_section(&mut self, section: &str) {
        let joined: String = section.split_whitespace().collect();
        if short_killer::is_line(&joined) {
            self.short_killers.push(joined);
        } else {
            self.grid += section;
        }
    }

    fn puzzle(&self, givens: Option<&Puzzle>) -> Result<Puzzle, ExchangeError> {
        let mut text = String::new();
        for line in &self.short_killers {
            text += &short_killer::cages(line)?;
        }
        text += &self.constraints;
        iss::read(&text, givens)
    }

    /// `start` is the number of the file's first line.
    fn into_record(mut self, start: usize, options: &ReadOptions) -> Record {
        let grid = match self.grid.trim() {
            "" => None,
            text => Some(parts::puzzle(text, start, options)),
        };
        if let Some(grid) = &grid {
            self.unread.add(&grid.unread);
        }
        let mut record = match grid {
            Some(damaged) if damaged.entry.is_err() => damaged,
            _ => {
                let givens = grid.as_ref().and_then(Record::puzzle);
                let import = self.puzzle(givens).map(Imported::from);
                grid_text::imported(import, start, options)
            }
        };
        record.unread.add(&self.unread);
        record
    }
}
