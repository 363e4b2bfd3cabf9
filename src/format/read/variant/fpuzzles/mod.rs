//! The JSON of f-puzzles. A key that is not known here is an error, as it may be a rule.

mod grid;
mod items;
mod keys;

use serde_json::{Map, Value};

use crate::format::read::error::{Cause, excerpt};
use crate::format::read::token;
use crate::grid::{Puzzle, Shape, parse_cell_name};
pub(super) use keys::is_rule_key;
use keys::{COSMETIC_MARKS, DRAWINGS, NOTES, SWITCHES, is_known_field, is_list_key};

/// Whether the value is a `grid` as f-puzzles writes it, with an object for each cell.
pub(in crate::format::read) fn is_grid(value: &Value) -> bool {
    value[0][0].is_object()
}

/// Whether the value is a cell's name, or a list that starts with one. It is then part of a rule.
pub(in crate::format::read) fn names_cells(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.first().is_some_and(names_cells),
        _ => value.as_str().and_then(parse_cell_name).is_some(),
    }
}

/// The puzzle, and a warning of what may be a rule or a given but was passed over.
pub(in crate::format::read) fn read(json: &Value) -> Result<(Puzzle, Option<Cause>), Cause> {
    let side = number(&json["size"]).ok_or_else(|| malformed("size"))?;
    let height =
        (1..=side.min(Shape::MAX_SIDE).isqrt()).rfind(|&h| side.is_multiple_of(h)).unwrap_or(1);
    let shape = Shape::new(side / height, height).map_err(Cause::Shape)?;
    let mut rules = Vec::new();
    let (givens, mut warning) = grid::read(&json["grid"], shape, &mut rules)?;
    for (key, value) in json.as_object().into_iter().flatten() {
        let (key, items) = (key.as_str(), || list(value).ok_or_else(|| malformed(key)));
        if SWITCHES.contains(&key) {
            let is_on = value
                .as_bool()
                .or(value.is_null().then_some(false))
                .ok_or_else(|| malformed(key))?;
            rules.extend(is_on.then(|| key.into()));
        } else if DRAWINGS.contains(&key) {
            let is_cosmetic =
                |drawing: &Value| COSMETIC_MARKS.iter().any(|mark| drawing.get(mark).is_some());
            warning =
                warning.or((!items()?.iter().all(is_cosmetic)).then(|| Cause::Drawing(key.into())));
        } else if is_list_key(key) {
            for (number, item) in (1..).zip(items()?) {
                let mut fields = item.as_object().into_iter().flat_map(Map::keys);
                if let Some(field) = fields.find(|field| !is_known_field(field)) {
                    return Err(Cause::UnknownKey(format!("{key}.{}", excerpt(field))));
                }
                let fault = || Cause::MalformedItem(key.into(), number, excerpt(&item.to_string()));
                rules.extend(items::rules(key, item, side).ok_or_else(fault)?);
            }
        } else if !NOTES.contains(&key) {
            return Err(Cause::UnknownKey(excerpt(key)));
        }
    }
    let puzzle = Puzzle::new(shape, &givens).map_err(|_| malformed("grid"))?;
    Ok((puzzle.with_rules(rules)?, warning))
}

fn malformed(key: &str) -> Cause {
    Cause::MalformedKey(key.into())
}

/// Real files write numbers as strings.
fn number(value: &Value) -> Option<usize> {
    token::number(value.as_str().unwrap_or(&value.to_string()).trim())
}

fn list(value: &Value) -> Option<&[Value]> {
    if value.is_null() { Some(&[]) } else { value.as_array().map(Vec::as_slice) }
}

/// A list of numbers, as words.
fn numbers(values: &Value) -> Option<String> {
    let words = list(values)?.iter().map(|value| Some(number(value)?.to_string()));
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}
