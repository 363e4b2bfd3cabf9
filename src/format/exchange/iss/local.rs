//! The items of ISS that concern some cells: givens, lines, cages and dots.

use std::collections::HashMap;

use super::item::IssItem;
use super::layout::IssLayout;
use super::pattern::Patterns;
use super::reader::{Displacement, ItemReader};
use super::sums::{self, LineEnds};
use super::{keyed, lunchbox, outside};
use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::places::{square_from, without_repeats};
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Coordinates, Rule};

/// The types that have only cells, each with our rule that says the same.
const ON_CELLS: [(&str, &str); 10] = [
    ("Arrow", "arrow"),
    ("Between", "between"),
    ("CountDistinct", "count-distinct"),
    ("CountingCircles", "counting-circles"),
    ("DoubleArrow", "double-arrow"),
    ("EqualityCage", "equality-cage"),
    ("Palindrome", "palindrome"),
    ("Thermo", "thermo"),
    ("ValueIndexing", "value-indexer"),
    ("Zipper", "zipper"),
];

/// The same for those whose cells follow a number, or several that `_` joins.
const WITH_NUMBERS: [(&str, &str); 5] = [
    ("ContainAtLeast", "contains"),
    ("ContainExact", "contains-exactly"),
    ("Modular", "modular"),
    ("RellikCage", "rellik"),
    ("Whisper", "whisper"),
];

/// The same for the marks that stand between each two of their cells that share a side.
const ON_EDGES: [(&str, &str); 5] = [
    ("BlackDot", "black-dot"),
    ("GreaterThan", "greater-than"),
    ("V", "v"),
    ("WhiteDot", "white-dot"),
    ("X", "x"),
];

/// A whisper without a number has this difference, whatever the side.
const USUAL_WHISPER: i64 = 5;

/// Whether ISS turns the item into one constraint for each of its lines, clues or givens. Such an item
/// with none of those vanishes from an `Or`, whereas any other item that states nothing makes it true.
pub(super) fn is_list_of_constraints(item: &IssItem) -> bool {
    keyed::TYPES.contains(&item.kind)
        || item.two_ended_rule().is_some()
        || matches!(item.kind, "" | "Given")
}

pub(super) fn rules_of(
    item: &IssItem,
    layout: &IssLayout,
    shift: Option<Displacement>,
    patterns: &mut Patterns,
) -> Result<Vec<Rule>, ExchangeError> {
    let mut reader =
        ItemReader { item, layout, shift, patterns, list: RuleList::new(&layout.board) };
    read(&mut reader)?;
    Ok(reader.list.rules)
}

/// Reads the types that need code of their own, and leaves the rest to [`read_by_table`].
fn read(reader: &mut ItemReader) -> Result<(), ExchangeError> {
    let item = reader.item;
    // A missing argument reads as an empty one, which is no number, cell or key.
    let head = item.arguments.first().copied().unwrap_or_default();
    let rest = item.arguments.get(1..).unwrap_or_default();
    match (item.kind, &item.arguments[..]) {
        ("" | "Given", words) => givens(reader, words),
        // An arrow without a shaft has a value of 0 in its circles.
        ("Arrow", cells @ [_]) | ("DoubleArrow", cells @ [_, _]) => reader.add("sum", &[0], cells),
        ("Lunchbox", _) => lunchbox::lunchbox(reader, head, rest),
        ("Whisper", cells @ [first, ..]) if first.starts_with(['R', 'r', 'V']) => {
            reader.add("whisper", &[USUAL_WHISPER], cells)
        }
        ("AllDifferent", cells) => all_different(reader, cells),
        ("Entropic", cells) => {
            reader.layout.check_has_thirds(item)?;
            reader.add("entropic", &[], cells)
        }
        ("Cage", _) => cage(reader, head, rest),
        ("Renban", cells) => renban(reader, cells),
        ("RegionSumLine", _) if !reader.layout.has_clear_regions() => {
            Err(item.unclear("has no clear regions, since pieces of the jigsaw overlap"))
        }
        ("RegionSumLine", cells) => reader.add("region-sum", &[], cells),
        // A lockout line's ends always differ, so a least difference of 0 means 1.
        ("Lockout", _) => reader.add("lockout", &[reader.number(head)?.max(1)], rest),
        ("PillArrow", _) => sums::pill_arrow(reader, head, rest),
        ("Sum", _) => sums::sum(reader, head, rest),
        ("SumLine", [total, cells @ .., "LOOP"]) => {
            sums::sum_line(reader, total, cells, LineEnds::Joined)
        }
        ("SumLine", _) => sums::sum_line(reader, head, rest, LineEnds::Open),
        ("EqualSum", words) => sums::equal_sum(reader, words),
        ("SameValues", _) => same_values(reader, head, rest),
        ("LookAndSay", _) => look_and_say(reader, head, rest),
        ("Indexing", ["R", cells @ ..]) => reader.add("row-indexer", &[], cells),
        ("Indexing", ["C", cells @ ..]) => reader.add("column-indexer", &[], cells),
        ("Quad", _) => quadruple(reader, head, rest),
        ("Sandwich", [total, line]) => lunchbox::sandwich(reader, total, line),
        ("LittleKiller", [total, first]) => outside::little_killer(reader, total, first),
        ("Indexing" | "Sandwich" | "LittleKiller", _) => Err(item.malformed()),
        (kind, _) if keyed::TYPES.contains(&kind) => keyed::read(reader, head, rest),
        _ => read_by_table(reader),
    }
}

fn read_by_table(reader: &mut ItemReader) -> Result<(), ExchangeError> {
    let item = reader.item;
    let arguments = &item.arguments[..];
    if let Some(name) = item.rule_in(&ON_CELLS) {
        reader.add(name, &[], arguments)
    } else if let Some(name) = item.rule_in(&WITH_NUMBERS) {
        let (joined, cells) = arguments.split_first().ok_or_else(|| item.malformed())?;
        let words: Vec<&str> = joined.split('_').collect();
        reader.add(name, &reader.numbers(&words)?, cells)
    } else if let Some(name) = item.rule_in(&ON_EDGES) {
        marks(reader, name, arguments)
    } else if let Some(name) = item.two_ended_rule() {
        outside::both_ends(reader, name)
    } else {
        Err(ExchangeError::Unknown(excerpt(item.kind)))
    }
}

fn all_different(reader: &mut ItemReader, cells: &[&str]) -> Result<(), ExchangeError> {
    let places = without_repeats(&reader.places(cells)?);
    Ok(reader.list.add("extra-region", &[], &places)?)
}

fn quadruple(
    reader: &mut ItemReader,
    top_left: &str,
    values: &[&str],
) -> Result<(), ExchangeError> {
    let square = square_from(reader.place(top_left)?);
    let values = reader.numbers(values)?;
    Ok(reader.list.add("quadruple", &values, &square)?)
}

/// Each given is a cell and its candidates, joined by `_`, such as `R1C1_4_5`.
fn givens(reader: &mut ItemReader, givens: &[&str]) -> Result<(), ExchangeError> {
    for given in givens {
        let (cell, values) = given.split_once('_').ok_or_else(|| reader.item.malformed())?;
        let values: Vec<&str> = values.split('_').collect();
        reader.add("candidates", &reader.numbers(&values)?, &[cell])?;
    }
    Ok(())
}

/// A cell that is named twice counts twice, and need not differ from itself.
fn cage(reader: &mut ItemReader, total: &str, cells: &[&str]) -> Result<(), ExchangeError> {
    let total = if total.is_empty() { 0 } else { reader.number(total)? };
    let places = reader.places(cells)?;
    let different = without_repeats(&places);
    if total == 0 {
        reader.list.add("killer", &[], &different)?;
    } else if different.len() == places.len() {
        reader.list.add("killer", &[total], &places)?;
    } else {
        reader.list.add("killer", &[], &different)?;
        reader.list.add("sum", &[total], &places)?;
    }
    Ok(())
}

/// On a renban line, a cell that is named twice has to differ from itself, even at the two ends of
/// a loop.
fn renban(reader: &mut ItemReader, cells: &[&str]) -> Result<(), ExchangeError> {
    let places = reader.places(cells)?;
    if without_repeats(&places).len() < places.len() {
        return Ok(reader.list.add_impossible(&places)?);
    }
    Ok(reader.list.add("renban", &[], &places)?)
}

/// The cells are cut into `count` groups of one size, or into single cells if they are fewer than that.
fn same_values(reader: &mut ItemReader, count: &str, cells: &[&str]) -> Result<(), ExchangeError> {
    let places = reader.places(cells)?;
    let count = places.len().min(reader.number(count)? as usize);
    if count == 0 || places.len() % count != 0 {
        return Err(reader.item.malformed());
    }
    let groups: Vec<&[Coordinates]> = places.chunks(places.len() / count).collect();
    if groups.len() > 1 {
        reader.list.add_groups("same-values", &groups)?;
    }
    Ok(())
}

/// Each character of the clue is one number.
fn look_and_say(reader: &mut ItemReader, clue: &str, cells: &[&str]) -> Result<(), ExchangeError> {
    let digits: Vec<&str> = clue.split_inclusive(|_| true).collect();
    reader.add("look-and-say", &reader.numbers(&digits)?, cells)
}

/// Adds a mark between each two of the cells that share a side. The one that is named first comes first
/// in the mark, which matters to `GreaterThan`.
fn marks(reader: &mut ItemReader, name: &str, cells: &[&str]) -> Result<(), ExchangeError> {
    let places = without_repeats(&reader.places(cells)?);
    let order: HashMap<Coordinates, usize> = places.iter().copied().zip(0..).collect();
    for &place in &places {
        let (row, column) = place;
        let beside = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
            (row + 1, column),
        ];
        for next in beside {
            if order.get(&next).is_some_and(|&later| later > order[&place]) {
                reader.list.add(name, &[], &[place, next])?;
            }
        }
    }
    if reader.list.rules.is_empty() {
        return Err(reader.item.unclear("has no two cells that share a side"));
    }
    Ok(())
}
