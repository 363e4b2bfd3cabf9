//! The layout of SAT courses: a DIMACS unit clause for each given. `168 0` puts an 8 in row 1, column 6.

use super::box_shape::{self, BoxHints};
use super::error::{Cause, ReadError};
use super::input::Input;
use super::options::ReadOptions;
use super::passthrough;
use super::record::{Entry, Event, Parser, Record};
use super::unread::{self, Unread};
use crate::format::excerpt;
use crate::grid::{Puzzle, Value};

/// A row, a column and a value have one digit each.
const MAX_SIDE: usize = 9;

/// The three digits of a unit clause, each from 1.
#[derive(Clone, Copy)]
struct DecimalGiven {
    row: usize,
    column: usize,
    value: usize,
}

impl DecimalGiven {
    fn parse(literal: &str) -> Option<Self> {
        let &[row, column, value] = literal.as_bytes() else { return None };
        let digit = |byte: u8| matches!(byte, b'1'..=b'9').then(|| usize::from(byte - b'0'));
        Some(Self { row: digit(row)?, column: digit(column)?, value: digit(value)? })
    }

    fn is_in_same_cell(self, other: Self) -> bool {
        self.row == other.row && self.column == other.column
    }

    fn highest_digit(self) -> usize {
        self.row.max(self.column).max(self.value)
    }
}

/// The givens on a line, if it has nothing else.
fn on_line(text: &str) -> Option<Vec<DecimalGiven>> {
    let mut givens = Vec::new();
    let mut words = text.split_whitespace();
    while let Some(literal) = words.next() {
        givens.push(DecimalGiven::parse(literal)?);
        if words.next() != Some("0") {
            return None;
        }
    }
    Some(givens)
}

/// Whether a file whose first data is this line has this layout.
pub(super) fn is_first_line(text: &str) -> bool {
    is_dimacs_header(text) || on_line(text).is_some_and(|givens| !givens.is_empty())
}

fn is_dimacs_header(text: &str) -> bool {
    text.starts_with("p cnf")
}

/// The whole file is one puzzle.
pub(super) struct Givens;

impl Parser for Givens {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        let text = options.fields.then(|| passthrough::join_lines(input.peek()));
        let mut givens = Vec::new();
        let mut first_line = None;
        let mut has_dimacs_header = false;
        let mut unread = Unread::default();
        while let Some(line) = input.next_line()? {
            has_dimacs_header |= is_dimacs_header(&line.text);
            if line.text.trim_start().starts_with(['c', 'p', '%', '#']) {
                unread.add(&unread::in_prose(&line.text));
                continue;
            }
            if let Err(cause) = add_line(&mut givens, &line.text) {
                let formula = "a DIMACS formula, not a puzzle; give it to a SAT solver";
                let cause = if has_dimacs_header { Cause::Foreign(formula) } else { cause };
                return Err(cause.at(line.number));
            }
            if !givens.is_empty() {
                first_line.get_or_insert(line.number);
            }
        }
        let Some(first_line) = first_line else { return Ok(None) };
        let mut record = Record::new(entry(&givens, options), first_line);
        record.keep_text(&text.unwrap_or_default(), options);
        Ok(Some(Event::Record(Record { unread, ..record })))
    }
}

/// Fails if the line has anything but givens, or gives a cell a second value.
fn add_line(givens: &mut Vec<DecimalGiven>, text: &str) -> Result<(), Cause> {
    let fault = || Cause::Given(excerpt(text));
    for given in on_line(text).ok_or_else(fault)? {
        match givens.iter().find(|earlier| earlier.is_in_same_cell(given)) {
            None => givens.push(given),
            Some(earlier) if earlier.value == given.value => {}
            Some(_) => return Err(fault()),
        }
    }
    Ok(())
}

fn entry(givens: &[DecimalGiven], options: &ReadOptions) -> Result<Entry, Cause> {
    let highest_digit = givens.iter().map(|given| given.highest_digit()).max().unwrap_or(0);
    let side = match options.side() {
        // A digit above the stated side makes a longer side, which the choice of the box then refuses.
        Some(stated) => stated.max(highest_digit),
        None if highest_digit == MAX_SIDE => MAX_SIDE,
        None => return Err(Cause::UnclearBox("no digit of these givens is 9".into())),
    };
    let chosen = box_shape::choose(side, BoxHints::default(), options)?;
    let mut puzzle = Puzzle::empty(chosen.shape);
    for given in givens {
        puzzle.place(puzzle.board().cell(given.row - 1, given.column - 1), given.value as Value);
    }
    Ok(chosen.entry(puzzle, options.symbols.clone().unwrap_or_default()))
}
