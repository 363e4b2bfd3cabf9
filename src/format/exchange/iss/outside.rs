//! ISS's clues outside the grid.

use super::cells::COORDINATE_BASE;
use super::item::IssItem;
use super::reader::ItemReader;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::places::{GridSize, ray_from};
use crate::grid::Coordinates;

/// Where a clue stands beside its row or column.
#[derive(Clone, Copy)]
pub(super) enum ClueEnd {
    TopOrLeft,
    BottomOrRight,
}

pub(super) fn is_clue(item: &IssItem) -> bool {
    matches!(item.kind, "Sandwich" | "LittleKiller") || item.two_ended_rule().is_some()
}

/// Reads an item that names a row or column, then its clue at the top or left, and then its clue at the
/// far end. Either clue may be empty. `name` is that of our rule.
pub(super) fn both_ends(reader: &mut ItemReader, name: &str) -> Result<(), ExchangeError> {
    let item = reader.item;
    let [line, clues @ ..] = &item.arguments[..] else { return Err(item.malformed()) };
    if clues.len() > 2 {
        return Err(item.malformed());
    }
    for (clue, end) in clues.iter().zip([ClueEnd::TopOrLeft, ClueEnd::BottomOrRight]) {
        if clue.is_empty() {
            continue;
        }
        let place = place_of_clue(reader, line, end)?;
        let number = reader.number(clue)?;
        // Our rules give these clues a meaning where 0 is a value, and ISS gives them none.
        let is_count = matches!(item.kind, "XSum" | "Skyscraper");
        if is_count && number == 0 && reader.layout.board.numbers().contains(&0) {
            return Err(item.unclear("has a clue of 0, which ISS refuses"));
        }
        reader.list.add(name, &[number], &[place])?;
    }
    Ok(())
}

/// The place outside the grid at one end of a line such as `R3`, `C10` or `Ca`.
pub(super) fn place_of_clue(
    reader: &ItemReader,
    line: &str,
    end: ClueEnd,
) -> Result<Coordinates, ExchangeError> {
    let board = &reader.layout.board;
    let malformed = || reader.item.malformed();
    let (letter, digits) = line.split_at_checked(1).ok_or_else(malformed)?;
    let number = digits.parse().or_else(|_| usize::from_str_radix(digits, COORDINATE_BASE));
    let number = number.map_err(|_| malformed())?;
    match (letter, end) {
        ("R", ClueEnd::TopOrLeft) => Ok((number, 0)),
        ("R", ClueEnd::BottomOrRight) => Ok((number, board.columns() + 1)),
        ("C", ClueEnd::TopOrLeft) => Ok((0, number)),
        ("C", ClueEnd::BottomOrRight) => Ok((board.rows() + 1, number)),
        _ => Err(malformed()),
    }
}

/// A little killer names only its first cell. The edge of the grid on which that lies gives the
/// direction.
pub(super) fn little_killer(
    reader: &mut ItemReader,
    total: &str,
    first: &str,
) -> Result<(), ExchangeError> {
    let size = GridSize::of(&reader.layout.board);
    let first = reader.place(first)?;
    let step = match first {
        _ if !size.contains(first) => return Err(reader.item.malformed()),
        (row, 1) if row < size.rows => (1, 1),
        (1, _) => (1, -1),
        (_, column) if column == size.columns => (-1, -1),
        (row, _) if row == size.rows => (-1, 1),
        _ => return Err(reader.item.malformed()),
    };
    let total = reader.number(total)?;
    Ok(reader.list.add("little-killer", &[total], &ray_from(first, step, size))?)
}
