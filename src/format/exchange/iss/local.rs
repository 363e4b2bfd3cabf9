//! The items of ISS that concern some cells: givens, lines, cages and dots.

use std::collections::HashMap;

use super::item::IssItem;
use super::layout::IssLayout;
use super::pattern::Patterns;
use super::reader::{Displacement, ItemReader};
use super::{keyed, outside};
use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::places::{square_from, without_repeats};
use crate::format::exchange::rule_list::{RuleList, cell_name};
use crate::grid::{Coordinates, Rule, pattern};

/// The types that have only cells, each with our rule that says the same.
const ON_CELLS: [(&str, &str); 11] = [
    ("Arrow", "arrow"),
    ("Between", "between"),
    ("CountDistinct", "count-distinct"),
    ("CountingCircles", "counting-circles"),
    ("DoubleArrow", "double-arrow"),
    ("Entropic", "entropic"),
    ("EqualityCage", "equality-cage"),
    ("Palindrome", "palindrome"),
    ("Thermo", "thermo"),
    ("ValueIndexing", "value-indexer"),
    ("Zipper", "zipper"),
];

/// The same for those whose cells follow a number, or several that `_` joins.
const WITH_NUMBERS: [(&str, &str); 6] = [
    ("ContainAtLeast", "contains"),
    ("ContainExact", "contains-exactly"),
    ("Lunchbox", "lunchbox"),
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

/// ISS refuses a higher total for a sum line.
const MAX_SUM_LINE: i64 = 30;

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
    shift: Displacement,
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
        // An arrow without a shaft would need a value of 0 in its circles.
        ("Arrow", cells @ [_]) | ("DoubleArrow", cells @ [_, _]) => impossible(reader, cells),
        // A lunchbox needs two cells for its lowest and its highest value.
        ("Lunchbox", [total, cell]) if reader.number(total).is_ok() => impossible(reader, &[cell]),
        ("Whisper", cells @ [first, ..]) if first.starts_with(['R', 'r']) => {
            reader.add("whisper", &[USUAL_WHISPER], cells)
        }
        ("AllDifferent", cells) => all_different(reader, cells),
        ("Entropic", _) if !reader.layout.board.value_count().is_multiple_of(3) => {
            Err(item.unclear("needs a side that three divides"))
        }
        ("Cage", _) => cage(reader, head, rest),
        ("Renban", cells) => renban(reader, cells),
        ("RegionSumLine", _) if !reader.layout.has_clear_regions() => {
            Err(item.unclear("has no clear regions, since pieces of the jigsaw overlap"))
        }
        ("RegionSumLine", cells) => reader.add("region-sum", &[], cells),
        // A lockout line's ends always differ, so a least difference of 0 means 1.
        ("Lockout", _) => reader.add("lockout", &[reader.number(head)?.max(1)], rest),
        ("PillArrow", _) => pill_arrow(reader, head, rest),
        ("Sum", _) => sum(reader, head, rest),
        ("SumLine", [total, cells @ .., "LOOP"]) => {
            sum_line(reader, total, cells, LineEnds::Joined)
        }
        ("SumLine", _) => sum_line(reader, head, rest, LineEnds::Open),
        ("EqualSum", words) => equal_sum(reader, words),
        ("SameValues", _) => same_values(reader, head, rest),
        ("LookAndSay", _) => look_and_say(reader, head, rest),
        ("Indexing", ["R", cells @ ..]) => reader.add("row-indexer", &[], cells),
        ("Indexing", ["C", cells @ ..]) => reader.add("column-indexer", &[], cells),
        ("Quad", _) => quadruple(reader, head, rest),
        ("Sandwich", [total, line]) => outside::sandwich(reader, total, line),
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

/// Adds a rule that no grid obeys. It still names the cells, so that one off the grid is an error.
fn impossible(reader: &mut ItemReader, cells: &[&str]) -> Result<(), ExchangeError> {
    reader.add("sum", &[0], cells)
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
        return impossible(reader, cells);
    }
    Ok(reader.list.add("renban", &[], &places)?)
}

/// The pill's digits are in reading order, however its cells are listed.
fn pill_arrow(reader: &mut ItemReader, size: &str, cells: &[&str]) -> Result<(), ExchangeError> {
    let size = reader.number(size)?;
    let mut places = reader.places(cells)?;
    let pill = places.get_mut(..size as usize).ok_or_else(|| reader.item.malformed())?;
    pill.sort_unstable();
    Ok(reader.list.add("arrow", &[size], &places)?)
}

/// The total may be followed by `_=_` and a factor for each cell.
fn sum(reader: &mut ItemReader, total: &str, cells: &[&str]) -> Result<(), ExchangeError> {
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
enum LineEnds {
    Open,
    /// The line is a loop.
    Joined,
}

/// Our `sum-line` rule takes a line of four or more cells for a loop if it ends on its first cell. So a
/// loop gets its first cell once more, and an open line that looks like a loop becomes an automaton.
fn sum_line(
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
    match places[..] {
        // A loop of one or two cells can be cut only as the open line can, and so stays open.
        [first, _, _, ..] if ends == LineEnds::Joined => places.push(first),
        [first, _, _, .., last] if first == last => {
            let automaton = open_sum_line(total, reader.layout.board.value_count());
            return Ok(reader.list.add_words("automaton", &automaton, &places)?);
        }
        _ => {}
    }
    Ok(reader.list.add("sum-line", &[total], &places)?)
}

/// `-` stands between the groups.
fn equal_sum(reader: &mut ItemReader, words: &[&str]) -> Result<(), ExchangeError> {
    let mut groups = Vec::new();
    for group in words.split(|&word| word == "-").filter(|group| !group.is_empty()) {
        groups.push(reader.places(group)?);
    }
    if groups.len() > 1 {
        reader.list.add_groups("equal-sum", &groups)?;
    }
    Ok(())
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

/// The words of an automaton that cuts a line into pieces with this total. Its state is the sum of the
/// present piece so far.
fn open_sum_line(total: i64, side: usize) -> Vec<String> {
    let mut words = vec!["end:0".to_owned()];
    for sum in 0..total {
        for value in 1..=(total - sum).min(side as i64) {
            let symbol = char::from(pattern::symbol(value));
            words.push(format!("{sum}>{}:{symbol}", (sum + value) % total));
        }
    }
    words
}
