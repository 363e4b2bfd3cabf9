//! What one item in the list of a key says. The meanings follow dclamage's solvers.

use serde_json::Value as Json;

use super::keys::{DIRECTIONS, Form, Key, is_empty, places};
use crate::format::exchange::found::{number, numbers};
use crate::format::exchange::rule_list::pointed_at;
use crate::grid::{MAX_BULB, Place, parse_cell_name};

/// One of our rules, before its cells are checked against the grid.
pub(super) struct Statement {
    pub name: &'static str,
    pub numbers: Vec<i64>,
    pub places: Vec<Place>,
}

/// `puzzle` is the whole JSON. `None` if the item is malformed.
pub(super) fn statements(
    key: &Key,
    item: &Json,
    puzzle: &Json,
    side: usize,
) -> Option<Vec<Statement>> {
    let value = item.as_object()?.get("value").unwrap_or(&Json::Null);
    if key.name == "xv" {
        return x_or_v(item);
    } else if key.name != "quadruple" && !is_empty(&item["values"]) {
        return None;
    }
    let mut own = if is_empty(value) { Vec::new() } else { vec![number(value)?] };
    if matches!(key.name, "killercage" | "littlekillersum") && own == [0] {
        own.clear();
    }
    let all_places = match (key.name, key.form) {
        (_, Form::Clue) if own.is_empty() => Vec::new(),
        ("littlekillersum", _) => vec![little_killer(item, side)?],
        ("clone", _) => {
            let originals = cells(item)?;
            let clones = places(&item["cloneCells"])?;
            if originals.len() != clones.len() {
                return None;
            }
            vec![[originals, clones].concat()]
        }
        ("arrow" | "quadruple", _) if !own.is_empty() => return None,
        ("arrow", _) => {
            // The bulb is copied for each shaft, so its size is checked first.
            let bulb = cells(item).filter(|bulb| bulb.len() <= MAX_BULB)?;
            if bulb.len() > 1 {
                own.push(bulb.len() as i64);
            }
            // Each line starts in the bulb, and that cell does not count.
            lines(item, 2)?.iter().map(|line| [&bulb, &line[1..]].concat()).collect()
        }
        ("quadruple", _) => {
            own = numbers(&item["values"])?;
            vec![cells(item)?]
        }
        ("regionsumline", _) => {
            let mut lines = lines(item, 2)?;
            for line in &mut lines {
                line.retain(|&place| has_region(puzzle, place));
            }
            lines.retain(|line| !line.is_empty());
            lines
        }
        ("doublearrow", _) => lines(item, 3)?,
        (_, Form::Lines) => lines(item, 2)?,
        _ => vec![cells(item)?],
    };
    let statement = |places| Statement { name: key.name, numbers: own.clone(), places };
    Some(all_places.into_iter().map(statement).collect())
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
fn cells(item: &Json) -> Option<Vec<Place>> {
    let several = places(&item["cells"])?;
    let Some(name) = item["cell"].as_str() else {
        return (!several.is_empty()).then_some(several);
    };
    let one = vec![parse_cell_name(name)?];
    (several.is_empty() || several == one).then_some(one)
}

/// Without those that have fewer cells than `least`. A stray click leaves such a line, and it states nothing.
fn lines(item: &Json, least: usize) -> Option<Vec<Vec<Place>>> {
    let mut lines: Vec<_> = item["lines"].as_array()?.iter().map(places).collect::<Option<_>>()?;
    lines.retain(|line| line.len() >= least);
    Some(lines)
}

/// A cell without the key `region` is in its usual box.
fn has_region(puzzle: &Json, (row, column): Place) -> bool {
    let cell = &puzzle["grid"][row.wrapping_sub(1)][column.wrapping_sub(1)];
    cell.get("region").is_none_or(|region| number(region).is_some())
}

/// The cells along which the clue points. If the item lists its `cells` too, they have to be these.
fn little_killer(item: &Json, side: usize) -> Option<Vec<Place>> {
    let direction = item["direction"].as_str()?.trim();
    let &(_, step) = DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction))?;
    let along = pointed_at(parse_cell_name(item["cell"].as_str()?)?, step, side)?;
    let listed = places(&item["cells"])?;
    let agree = listed.len() == along.len() && along.iter().all(|place| listed.contains(place));
    (agree || listed.is_empty()).then_some(along)
}
