//! The items of ISS about sums that take more than the name of one of our rules.

use super::reader::ItemReader;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::rule_list::cell_name;
use crate::grid::{Board, Coordinates, pattern};

/// ISS refuses a higher total for a sum line.
const MAX_SUM_LINE: i64 = 30;

/// ISS refuses a pill of more cells.
const MAX_PILL: usize = 3;

/// What the cells of a pill but its first may hold, on a board of more than nine values.
const PILL_DIGITS: [i64; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/// The pill's digits are in reading order, however its cells are listed.
pub(super) fn pill_arrow(
    reader: &mut ItemReader,
    size: &str,
    cells: &[&str],
) -> Result<(), ExchangeError> {
    let board = &reader.layout.board;
    let size = reader.number(size)? as usize;
    let mut places = reader.places(cells)?;
    if size == 0 || size >= places.len() {
        return Err(reader.item.malformed());
    }
    places[..size].sort_unstable();
    let (pill, shaft) = places.split_at(size);
    if size == 1 || board.highest() <= 9 {
        reader.list.add("arrow", &[size as i64], &places)?;
    } else if size <= MAX_PILL {
        // Our `arrow` rule takes no bulb of several cells where a value may be above 9.
        let mut words = vec!["0".to_owned()];
        for (&place, power) in pill.iter().rev().zip(0..) {
            words.push(format!("-{}*{}", 10_i64.pow(power), cell_name(place)));
        }
        reader.list.add_words("linear", &words, shaft)?;
    } else {
        return Err(reader.item.malformed());
    }
    if size > 1 && board.value_count() > PILL_DIGITS.len() {
        for &place in &pill[1..] {
            reader.list.add("candidates", &PILL_DIGITS, &[place])?;
        }
    }
    Ok(())
}

/// The total may be followed by `_=_` and a factor for each cell.
pub(super) fn sum(
    reader: &mut ItemReader,
    total: &str,
    cells: &[&str],
) -> Result<(), ExchangeError> {
    let places = reader.places(cells)?;
    if let Some((total, factors)) = total.split_once("_=_") {
        sum_with_factors(reader, total, factors, places)
    } else if total.starts_with('-') {
        // Our `sum` rule takes no negative total.
        Ok(reader.list.add_words("linear", &[total], &places)?)
    } else {
        let total = reader.number(total)?;
        Ok(reader.list.add("sum", &[total], &places)?)
    }
}

fn sum_with_factors(
    reader: &mut ItemReader,
    total: &str,
    factors: &str,
    places: Vec<Coordinates>,
) -> Result<(), ExchangeError> {
    let factors: Vec<&str> = factors.split('_').collect();
    if factors.len() != places.len() {
        return Err(reader.item.unclear("needs one factor for each cell"));
    }
    let mut words = vec![total.to_owned()];
    for (factor, place) in factors.into_iter().zip(places) {
        words.push(format!("{factor}*{}", cell_name(place)));
    }
    Ok(reader.list.add_words("linear", &words, &[])?)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineEnds {
    Open,
    /// The line is a loop.
    Joined,
}

/// Our `sum-line` rule takes a line of four or more cells for a loop if it ends on its first cell. So a
/// loop gets its first cell once more, and an open line that looks like a loop becomes an automaton.
pub(super) fn sum_line(
    reader: &mut ItemReader,
    total: &str,
    cells: &[&str],
    ends: LineEnds,
) -> Result<(), ExchangeError> {
    let total = reader.number(total)?;
    if !(1..=MAX_SUM_LINE).contains(&total) {
        return Err(reader.item.malformed());
    }
    let mut places = reader.places(cells)?;
    let board = &reader.layout.board;
    // ISS lets a line hold only zeros, unless it is a loop with a total above 1. Our rule never does.
    let allows_only_zeros = ends == LineEnds::Open || total == 1;
    let needs_automaton = match places[..] {
        _ if allows_only_zeros && may_hold_only_zeros(&places, board) => true,
        // A loop of one or two cells can be cut only as the open line can, and so stays open.
        [first, _, _, ..] if ends == LineEnds::Joined => {
            places.push(first);
            false
        }
        [first, _, _, .., last] => first == last,
        _ => false,
    };
    if needs_automaton {
        return Ok(reader.list.add_words("automaton", &open_sum_line(total, board), &places)?);
    }
    Ok(reader.list.add("sum-line", &[total], &places)?)
}

/// False if 0 is no value, or if a step of the line stays within a row or column whose cells differ.
fn may_hold_only_zeros(line: &[Coordinates], board: &Board) -> bool {
    let cell = |place: Coordinates| board.cell_at(place);
    let must_differ = |step: &[Coordinates]| {
        step[0] != step[1] && board.are_in_one_line(cell(step[0]), cell(step[1]))
    };
    board.numbers().contains(&0) && !line.windows(2).any(must_differ)
}

/// `-` stands between the groups.
pub(super) fn equal_sum(reader: &mut ItemReader, words: &[&str]) -> Result<(), ExchangeError> {
    let mut groups = Vec::new();
    for group in words.split(|&word| word == "-").filter(|group| !group.is_empty()) {
        groups.push(reader.places(group)?);
    }
    if groups.len() > 1 {
        reader.list.add_groups("equal-sum", &groups)?;
    }
    Ok(())
}

/// The words of an automaton that cuts a line into pieces with this total. Its state is the sum of the
/// present piece so far.
fn open_sum_line(total: i64, board: &Board) -> Vec<String> {
    let mut words = vec!["end:0".to_owned()];
    for sum in 0..total {
        for value in board.numbers().filter(|value| sum + value <= total) {
            let symbol = char::from(pattern::symbol(value));
            words.push(format!("{sum}>{}:{symbol}", (sum + value) % total));
        }
    }
    words
}
