//! ISS's `Lunchbox` and `Sandwich`, which its solver treats alike. The *crusts* of a line are the lowest
//! and the highest value that it holds, and the cells between them add up to a total.

use super::outside::{ClueEnd, place_of_clue};
use super::reader::ItemReader;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Coordinates, Rule};

pub(super) fn lunchbox(
    reader: &mut ItemReader,
    total: &str,
    cells: &[&str],
) -> Result<(), ExchangeError> {
    let total = reader.number(total)?;
    let places = reader.places(cells)?;
    reader.list.add_lunchbox(total, &places)?;
    limit_filling(total, &places, &mut reader.list)
}

/// A row or column that lacks some values is a lunchbox.
pub(super) fn sandwich(
    reader: &mut ItemReader,
    total: &str,
    line: &str,
) -> Result<(), ExchangeError> {
    let clue = place_of_clue(reader, line, ClueEnd::TopOrLeft)?;
    let total = reader.number(total)?;
    let places = reader.list.line_of_sandwich(clue)?;
    if places.len() == reader.layout.board.value_count() {
        reader.list.add("sandwich", &[total], &[clue])?;
    } else {
        reader.list.add_lunchbox(total, &places)?;
    }
    limit_filling(total, &places, &mut reader.list)
}

/// Where the values start at 0, ISS's solver still allows only as many cells between the crusts as could
/// make the total from the values 2, 3, 4 and so on. So a total of 3 is never 1 and 2. Its help does not
/// say so, but a puzzle that is unique in ISS may have more solutions without this limit.
fn limit_filling(
    total: i64,
    line: &[Coordinates],
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    // A line of more cells than values has no solution anyway.
    if !list.board.numbers().contains(&0) || line.len() > list.board.value_count() {
        return Ok(());
    }
    for filling in 1..line.len() {
        let least_from_one: i64 = (1..).take(filling).sum();
        let least_from_two: i64 = (2..).take(filling).sum();
        if (least_from_one..least_from_two).contains(&total) {
            for (&first, &last) in line.iter().zip(&line[filling + 1..]) {
                add_are_not_crusts(first, last, line, list)?;
            }
        }
    }
    Ok(())
}

/// Two cells are not the crusts if some other cell's value lies outside their range.
fn add_are_not_crusts(
    first: Coordinates,
    last: Coordinates,
    line: &[Coordinates],
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    let mut alternatives = Vec::new();
    for &other in line {
        if other != first && other != last {
            alternatives.push(Rule::new("lockout", &[1], &[first, other, last], &list.board)?);
        }
    }
    list.rules.push(Rule::of_parts("or", alternatives)?);
    Ok(())
}
