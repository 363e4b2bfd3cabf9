//! What one item in the list of a key says. The meanings follow dclamage's solvers.

use serde_json::Value as Json;

use super::keys::{DIRECTIONS, KeyContents, RuleKey, cell_in_grid, is_empty, places};
use crate::format::exchange::json::{number, numbers};
use crate::format::exchange::places::{GridSize, pointed_at};
use crate::grid::{Coordinates, MAX_BULB, parse_cell_name};

/// One of our rules, before its cells are checked against the grid.
pub(super) struct Statement {
    pub name: &'static str,
    pub numbers: Vec<i64>,
    pub places: Vec<Coordinates>,
}

/// The rules that one item of a key states. `puzzle` is the whole JSON. `None` if the item is malformed.
pub(super) fn statements(
    key: &RuleKey,
    item: &Json,
    puzzle: &Json,
    side: usize,
) -> Option<Vec<Statement>> {
    if !item.is_object() {
        return None;
    }
    if key.name == "xv" {
        return x_or_v(item);
    }
    if key.name != "quadruple" && !is_empty(&item["values"]) {
        return None;
    }
    let mut rule_numbers = value_of(key, item)?;
    let cells_of_each_rule = match (key.name, key.contents) {
        (_, KeyContents::Clue) if rule_numbers.is_empty() => Vec::new(),
        ("littlekillersum", _) => vec![little_killer(item, side)?],
        ("clone", _) => vec![originals_and_clones(item)?],
        ("arrow" | "quadruple", _) if !rule_numbers.is_empty() => return None,
        ("arrow", _) => return arrows(item),
        ("quadruple", _) => {
            rule_numbers = numbers(&item["values"])?;
            vec![cells(item)?]
        }
        ("regionsumline", _) => region_sum_lines(item, puzzle)?,
        ("doublearrow", _) => lines(item, 3)?,
        (_, KeyContents::Lines) => lines(item, 2)?,
        _ => vec![cells(item)?],
    };
    let statement = |places| Statement { name: key.name, numbers: rule_numbers.clone(), places };
    Some(cells_of_each_rule.into_iter().map(statement).collect())
}

/// The item's `value` as a rule's numbers: one or none. A total of 0 stands for no total.
fn value_of(key: &RuleKey, item: &Json) -> Option<Vec<i64>> {
    if is_empty(&item["value"]) {
        return Some(Vec::new());
    }
    match number(&item["value"])? {
        0 if matches!(key.name, "killercage" | "littlekillersum") => Some(Vec::new()),
        value => Some(vec![value]),
    }
}

fn originals_and_clones(item: &Json) -> Option<Vec<Coordinates>> {
    let originals = cells(item)?;
    let clones = places(&item["cloneCells"])?;
    (originals.len() == clones.len()).then(|| [originals, clones].concat())
}

/// One rule for each shaft that leaves the item's bulb.
fn arrows(item: &Json) -> Option<Vec<Statement>> {
    let bulb = cells(item)?;
    // The bulb is copied for each shaft, so its size is checked first.
    if bulb.len() > MAX_BULB {
        return None;
    }
    let numbers = if bulb.len() > 1 { vec![bulb.len() as i64] } else { Vec::new() };
    let mut statements = Vec::new();
    for line in lines(item, 2)? {
        // Each line starts in the bulb, and that cell does not count.
        let places = [&bulb, &line[1..]].concat();
        statements.push(Statement { name: "arrow", numbers: numbers.clone(), places });
    }
    Some(statements)
}

/// A region sum line skips the cells that are in no region.
fn region_sum_lines(item: &Json, puzzle: &Json) -> Option<Vec<Vec<Coordinates>>> {
    let mut lines = lines(item, 2)?;
    for line in &mut lines {
        line.retain(|&place| has_region(puzzle, place));
    }
    lines.retain(|line| !line.is_empty());
    Some(lines)
}

/// A mark whose letter has not been chosen states nothing.
fn x_or_v(item: &Json) -> Option<Vec<Statement>> {
    if is_empty(&item["value"]) {
        return Some(Vec::new());
    }
    let name = match item["value"].as_str()?.trim() {
        "x" | "X" => "x",
        "v" | "V" => "v",
        _ => return None,
    };
    Some(vec![Statement { name, numbers: Vec::new(), places: cells(item)? }])
}

/// An item has `cells` or one `cell`. If it has both, they have to agree.
fn cells(item: &Json) -> Option<Vec<Coordinates>> {
    let several = places(&item["cells"])?;
    let Some(name) = item["cell"].as_str() else {
        return (!several.is_empty()).then_some(several);
    };
    let one = vec![parse_cell_name(name)?];
    (several.is_empty() || several == one).then_some(one)
}

/// The item's lines, but for those with fewer cells than `least`. A stray click leaves such a line, and
/// it states nothing.
fn lines(item: &Json, least: usize) -> Option<Vec<Vec<Coordinates>>> {
    let mut lines: Vec<_> = item["lines"].as_array()?.iter().map(places).collect::<Option<_>>()?;
    lines.retain(|line| line.len() >= least);
    Some(lines)
}

/// A cell without the key `region` is in its usual box.
fn has_region(puzzle: &Json, place: Coordinates) -> bool {
    let cell = cell_in_grid(puzzle, place);
    cell.get("region").is_none_or(|region| number(region).is_some())
}

/// The cells along which the clue points. If the item lists its `cells` too, they have to be these.
fn little_killer(item: &Json, side: usize) -> Option<Vec<Coordinates>> {
    let direction = item["direction"].as_str()?.trim();
    let &(_, step) = DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction))?;
    let clue = parse_cell_name(item["cell"].as_str()?)?;
    let along = pointed_at(clue, step, GridSize::square(side))?;
    let listed = places(&item["cells"])?;
    let agree = listed.len() == along.len() && along.iter().all(|place| listed.contains(place));
    (agree || listed.is_empty()).then_some(along)
}
