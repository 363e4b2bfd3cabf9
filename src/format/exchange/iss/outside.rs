//! ISS's clues outside the grid.

use super::item::IssItem;
use super::reader::{COORDINATE_BASE, ItemReader};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::places::ray_from;
use crate::grid::Coordinates;

/// The row of the clues above the grid, and the column of those to its left.
const NEAR_END: usize = 0;

pub(super) fn is_clue(item: &IssItem) -> bool {
    matches!(item.kind, "Sandwich" | "LittleKiller") || item.two_ended_rule().is_some()
}

pub(super) fn sandwich(
    reader: &mut ItemReader,
    total: &str,
    line: &str,
) -> Result<(), ExchangeError> {
    add_clue(reader, "sandwich", total, line, NEAR_END)
}

/// Reads an item that names a row or column, then its clue at the top or left, and then its clue at the
/// far end. Either clue may be empty. `name` is that of our rule.
pub(super) fn both_ends(reader: &mut ItemReader, name: &str) -> Result<(), ExchangeError> {
    let item = reader.item;
    let [line, clues @ ..] = &item.arguments[..] else { return Err(item.malformed()) };
    if clues.len() > 2 {
        return Err(item.malformed());
    }
    let far_end = reader.layout.board.rows() + 1;
    for (clue, end) in clues.iter().zip([NEAR_END, far_end]) {
        if !clue.is_empty() {
            add_clue(reader, name, clue, line, end)?;
        }
    }
    Ok(())
}

fn add_clue(
    reader: &mut ItemReader,
    name: &str,
    clue: &str,
    line: &str,
    end: usize,
) -> Result<(), ExchangeError> {
    let place = end_of_line(line, end).ok_or_else(|| reader.item.malformed())?;
    let number = reader.number(clue)?;
    Ok(reader.list.add(name, &[number], &[place])?)
}

/// The place outside the grid at one end of a line such as `R3`, `C10` or `Ca`. `end` is 0 or N + 1.
fn end_of_line(line: &str, end: usize) -> Option<Coordinates> {
    let (letter, digits) = line.split_at_checked(1)?;
    let number = digits.parse().or_else(|_| usize::from_str_radix(digits, COORDINATE_BASE)).ok()?;
    match letter {
        "R" => Some((number, end)),
        "C" => Some((end, number)),
        _ => None,
    }
}

/// A little killer names only its first cell. The edge of the grid on which that lies gives the
/// direction.
pub(super) fn little_killer(
    reader: &mut ItemReader,
    total: &str,
    first: &str,
) -> Result<(), ExchangeError> {
    let side = reader.layout.board.rows();
    let first = reader.place(first)?;
    let step = match first {
        (row, 1) if row < side => (1, 1),
        (1, _) => (1, -1),
        (_, column) if column == side => (-1, -1),
        (row, _) if row == side => (-1, 1),
        _ => return Err(reader.item.malformed()),
    };
    let total = reader.number(total)?;
    Ok(reader.list.add("little-killer", &[total], &ray_from(first, step, side))?)
}
