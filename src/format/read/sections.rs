//! A file for the Interactive Sudoku Solver. It is one puzzle, in sections that empty lines part:
//! constraints, and perhaps one grid.

use super::error::{Cause, MAX_RECORD, ReadError};
use super::grid_text;
use super::input::Input;
use super::options::ReadOptions;
use super::record::{Event, Parser, Record};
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
        while let Some(line) = input.next_line()? {
            let text = line.text.trim();
            is_in_constraints = iss::is_text(text) || is_in_constraints && !text.is_empty();
            if !text.starts_with('#') {
                if is_in_constraints { &mut constraints } else { &mut grid }.extend([text, "\n"]);
            }
            if constraints.len() + grid.len() > MAX_RECORD {
                return Err(Cause::TooLong("puzzle").at(start));
            }
        }
        if constraints.is_empty() {
            return Ok(None);
        }
        let grid =
            (!grid.trim().is_empty()).then(|| grid_text::record(grid.trim(), start, options));
        Ok(Some(Event::Record(match grid {
            Some(damaged @ Record { entry: Err(_), .. }) => damaged,
            _ => {
                let puzzle = iss::read(&constraints, grid.as_ref().and_then(Record::puzzle));
                grid_text::imported(puzzle.map(Imported::from), start, options)
            }
        })))
    }
}
