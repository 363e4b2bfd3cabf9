//! The items in the list under a key such as `thermometer`, as rule lines.

use serde_json::Value;

use super::keys::{LINES, OUTSIDE_CLUES};
use super::{list, number, numbers};
use crate::grid::parse_cell_name;

/// A list of cells, as words. Anything else in it could pass for another part of the rule.
fn cells(names: &[Value]) -> Option<String> {
    let words =
        names.iter().map(|name| name.as_str().filter(|name| parse_cell_name(name).is_some()));
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}

/// The rules that one item of a key's list stands for. `None` if it is malformed.
pub(super) fn rules(key: &str, item: &Value, side: usize) -> Option<Vec<String>> {
    if key == "negative" {
        let name = item.as_str().filter(|name| ["xv", "ratio", "difference"].contains(name))?;
        return Some(vec![format!("negative-{name}")]);
    }
    let value = match item.as_object()?.get("value").unwrap_or(&Value::Null) {
        blank if blank.is_null() || blank.as_str().is_some_and(|text| text.trim().is_empty()) => {
            String::new()
        }
        mark if key == "xv" => mark.as_str()?.trim().to_lowercase(),
        other => number(other)?.to_string(),
    };
    let own = match list(&item["cells"])? {
        [] => std::slice::from_ref(&item["cell"]),
        several => several,
    };
    let lines = || item["lines"].as_array()?.iter().map(list).collect::<Option<Vec<_>>>();
    let arguments: Vec<String> = match key {
        _ if value.is_empty() && (key == "xv" || OUTSIDE_CLUES.contains(&key)) => Vec::new(),
        "xv" if value == "x" || value == "v" => {
            return Some(vec![format!("{value} {}", cells(own)?)]);
        }
        "xv" => return None,
        "littlekillersum" => vec![diagonal(item, side)?],
        "clone" => {
            let clones = list(&item["cloneCells"]).filter(|clones| clones.len() == own.len())?;
            vec![cells(&[own, clones].concat())?]
        }
        "arrow" if !value.is_empty() => return None,
        "arrow" => {
            // Each line starts in the bulb. The rule needs the bulb's length only if that is above one.
            let length = if own.len() > 1 { own.len().to_string() } else { String::new() };
            let shafts = lines()?.into_iter().filter(|line| line.len() > 1);
            let arrow =
                |line: &[Value]| Some(format!("{length} {}", cells(&[own, &line[1..]].concat())?));
            shafts.map(arrow).collect::<Option<_>>()?
        }
        _ if LINES.contains(&key) => lines()?.into_iter().map(cells).collect::<Option<_>>()?,
        _ => vec![format!("{} {}", numbers(&item["values"])?, cells(own)?)],
    };
    Some(arguments.iter().map(|arguments| format!("{key} {value} {arguments}")).collect())
}

/// The cells along which a little killer's clue points.
fn diagonal(item: &Value, side: usize) -> Option<String> {
    let (mut row, mut column) = parse_cell_name(item["cell"].as_str()?)?;
    let direction = item["direction"].as_str()?.trim();
    let direction =
        ["UL", "UR", "DL", "DR"].iter().position(|name| direction.eq_ignore_ascii_case(name))?;
    let (down, right) = ([-1, 1][direction / 2], [-1, 1][direction % 2]);
    let names = std::iter::from_fn(|| {
        (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        [row, column]
            .iter()
            .all(|place| (1..=side).contains(place))
            .then(|| format!("r{row}c{column}"))
    });
    Some(names.collect::<Vec<_>>().join(" "))
}
