//! The layout of SAT courses: a DIMACS unit clause for each given, numbered `100r + 10c + d`.

use super::boxes::{self, Evidence};
use super::entry::{Entry, Item};
use super::error::{Cause, excerpt};
use super::input::Input;
use super::options::ReadOptions;
use super::token;
use crate::grid::{Puzzle, Value};

fn is_comment(text: &str) -> bool {
    text.trim().is_empty() || text.trim_start().starts_with(['c', 'p', '%', '#'])
}

/// Whether the text goes on with unit clauses of three digits.
pub(super) fn fits(input: &mut Input) -> bool {
    let is_unit = |text: String| match text.split_whitespace().collect::<Vec<_>>()[..] {
        [number, "0"] => number.len() == 3 && token::is_digits(number) && !number.starts_with('0'),
        _ => false,
    };
    let mut texts = input.texts().skip_while(|text| text.starts_with("p cnf"));
    texts.next().is_some_and(is_unit) && texts.find(|text| !is_comment(text)).is_none_or(is_unit)
}

/// Row, column and value of each unit clause on a line, all from 1.
fn units(text: &str) -> Option<Vec<[usize; 3]>> {
    let unit = |clause: &[&str]| match (clause[0].as_bytes(), &clause[1..]) {
        (&[r @ b'1'..=b'9', c @ b'1'..=b'9', d @ b'1'..=b'9'], ["0"]) => {
            Some([r, c, d].map(|digit| usize::from(digit - b'0')))
        }
        _ => None,
    };
    text.split_whitespace().collect::<Vec<_>>().chunks(2).map(unit).collect()
}

/// The whole text is one puzzle.
pub(super) fn read(mut input: Input, options: &ReadOptions) -> Item {
    let (mut givens, mut is_formula) = (Vec::new(), false);
    while let Some(line) = input.next_line()? {
        is_formula |= line.text.starts_with("p cnf");
        match units(&line.text) {
            Some(units) => givens.extend(units.into_iter().map(|unit| (line.number, unit))),
            None if is_comment(&line.text) => {}
            None if is_formula => return Err(Cause::Dimacs.at(line.number)),
            None => return Err(Cause::Given(excerpt(&line.text)).at(line.number)),
        }
    }
    let line = givens.first().ok_or(Cause::NoPuzzle(None).at(1))?.0;
    let highest = givens.iter().flat_map(|(_, unit)| *unit).max().unwrap_or(0);
    let side = options.side().or((highest == 9).then_some(9)).ok_or(Cause::GivensSide.at(line))?;
    let (shape, shape_assumed) = boxes::choose(side.max(highest), Evidence::default(), options)
        .map_err(|cause| cause.at(line))?;
    let mut puzzle = Puzzle::empty(shape);
    for (line, [row, column, value]) in givens {
        let (cell, value) = (shape.cell(row - 1, column - 1), value as Value);
        if !puzzle.candidates().contains(cell, value) {
            return Err(Cause::TwoGivens(shape.name(cell)).at(line));
        }
        puzzle.place(cell, value);
    }
    let symbols = options.symbols.clone().unwrap_or_default();
    Ok(Entry { puzzle, line, symbols, on_one_line: false, shape_assumed })
}

#[cfg(test)]
mod tests {
    use crate::format::read::testing::*;

    #[test]
    fn each_unit_is_a_row_a_column_and_a_value() {
        let expected = format!(".....8{}9", ".".repeat(74));
        assert_eq!(outline("c week 3\np cnf 999 2\n168 0\n\n999 0\n"), [expected]);
    }

    #[test]
    fn what_is_unclear_is_refused() {
        for text in [
            "111 0\n244 0\n",
            "119 0\n118 0\n",
            "119 0\n128 0\n450 0\n",
            "119 0\n128 0\n-111 -112 0\n",
        ] {
            assert_eq!(outline(text), ["invalid"], "{text}");
        }
    }
}
