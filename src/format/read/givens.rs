//! The layout of SAT courses: a DIMACS unit clause for each given, numbered `100r + 10c + d`.

use super::cells::{self, Evidence};
use super::error::{Cause, ReadError};
use super::input::Input;
use super::options::ReadOptions;
use super::record::{Entry, Event, Parser, Record};
use super::unread::{self, Unread};
use crate::format::excerpt;
use crate::grid::{Puzzle, Value};

/// Row, column and value, all from 1.
type Given = [usize; 3];

/// The givens on a line, if it has nothing else.
pub(super) fn on_line(text: &str) -> Option<Vec<Given>> {
    let given = |clause: &[&str]| match (clause[0].as_bytes(), &clause[1..]) {
        (&[r @ b'1'..=b'9', c @ b'1'..=b'9', d @ b'1'..=b'9'], ["0"]) => {
            Some([r, c, d].map(|digit| usize::from(digit - b'0')))
        }
        _ => None,
    };
    text.split_whitespace().collect::<Vec<_>>().chunks(2).map(given).collect()
}

/// The whole file is one puzzle.
pub(super) struct Givens;

impl Parser for Givens {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        let (mut values, mut start, mut is_formula) = ([[0; 9]; 9], None, false);
        let mut unread = Unread::default();
        while let Some(line) = input.next_line()? {
            is_formula |= line.text.starts_with("p cnf");
            if line.text.trim_start().starts_with(['c', 'p', '%', '#']) {
                unread.add(&unread::in_prose(&line.text));
                continue;
            }
            let stray = || match is_formula {
                true => Cause::Foreign("a DIMACS formula, not a puzzle; give it to a SAT solver"),
                false => Cause::Given(excerpt(&line.text)),
            };
            for [row, column, value] in
                on_line(&line.text).ok_or_else(|| stray().at(line.number))?
            {
                let before = std::mem::replace(&mut values[row - 1][column - 1], value);
                if before != 0 && before != value {
                    return Err(stray().at(line.number));
                }
                start.get_or_insert(line.number);
            }
        }
        let Some(line) = start else { return Ok(None) };
        Ok(Some(Event::Record(Record { unread, ..Record::new(entry(&values, options), line) })))
    }
}

fn entry(values: &[[usize; 9]; 9], options: &ReadOptions) -> Result<Entry, Cause> {
    let places = (0..81).map(|i| (i / 9, i % 9)).filter(|&(row, column)| values[row][column] != 0);
    let highest = places.clone().map(|(row, column)| values[row][column].max(row.max(column) + 1));
    let highest = highest.max().unwrap_or(0);
    let unclear = || Cause::UnclearBox("no digit of these givens is 9".into());
    let side = options.side().or((highest == 9).then_some(9)).ok_or_else(unclear)?;
    let (shape, is_box_guessed) =
        cells::choose_box(side.max(highest), Evidence::default(), options)?;
    let mut puzzle = Puzzle::empty(shape);
    for (row, column) in places {
        puzzle.place(shape.cell(row, column), values[row][column] as Value);
    }
    let symbols = options.symbols.clone().unwrap_or_default();
    Ok(Entry { is_box_guessed, ..Entry::new(puzzle, symbols) })
}
