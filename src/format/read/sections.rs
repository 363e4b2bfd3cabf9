//! A file for the Interactive Sudoku Solver. It is one puzzle, in sections that empty lines part:
//! constraints, and perhaps one grid.

use super::error::{Cause, MAX_RECORD, ReadError};
use super::input::Input;
use super::options::ReadOptions;
use super::record::{Event, Parser, Record};
use super::unread::{self, Unread};
use super::{grid_text, parts};
use crate::format::exchange::{Imported, iss};

pub(super) struct Sections;

impl Parser for Sections {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        let (start, mut constraints, mut grid) = (input.line(), String::new(), String::new());
        let mut is_in_constraints = false;
        let mut comments = Unread::default();
        while let Some(line) = input.next_line()? {
            let text = line.text.trim();
            is_in_constraints = iss::is_text(text) || is_in_constraints && !text.is_empty();
            if text.starts_with('#') {
                comments.add(&unread::in_prose(text));
            } else if is_in_constraints {
                constraints.extend([text, "\n"]);
            } else {
                grid.extend([text, "\n"]);
            }
            if constraints.len() + grid.len() > MAX_RECORD {
                return Err(Cause::TooLong("puzzle").at(start));
            }
        }
        if constraints.is_empty() {
            return Ok(None);
        }
        let grid = (!grid.trim().is_empty()).then(|| parts::puzzle(grid.trim(), start, options));
        if let Some(grid) = &grid {
            comments.add(&grid.unread);
        }
        let mut record = match grid {
            Some(damaged @ Record { entry: Err(_), .. }) => damaged,
            _ => {
                let puzzle = iss::read(&constraints, grid.as_ref().and_then(Record::puzzle));
                grid_text::imported(puzzle.map(Imported::from), start, options)
            }
        };
        record.unread.add(&comments);
        Ok(Some(Event::Record(record)))
    }
}
