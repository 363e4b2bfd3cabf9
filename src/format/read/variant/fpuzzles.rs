//! The JSON of f-puzzles. A key that is not known here is an error, as it may be a rule.

use serde_json::{Map, Value};

use crate::format::read::error::{Cause, excerpt};
use crate::format::read::token;
use crate::grid::{Puzzle, Shape, parse_cell_name};

/// Keys that carry no rule.
const NOTES: &[&str] = &[
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];

/// What a cell may have besides its given, its candidates and its region: a player's work.
const CELL_NOTES: &[&str] =
    &["centerPencilMarks", "cornerPencilMarks", "c", "cArray", "highlight", "parity"];

const DRAWINGS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];

/// A drawing with one of these keys only shows a rule that another key states.
const ECHOES: &[&str] =
    &["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// Each of these is also the name of its rule.
const SWITCHES: &[&str] =
    &["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];

/// The rules that hold for each of an object's `lines`, and those that have its `cell` or `cells`.
const LINES: &[&str] = &[
    "thermometer",
    "slowthermometer",
    "palindrome",
    "renban",
    "whispers",
    "betweenline",
    "regionsumline",
    "entropicline",
    "modularline",
    "zipperline",
    "doublearrow",
    "nabner",
    "lockout",
];
const CELLS: &[&str] = &[
    "killercage",
    "extraregion",
    "difference",
    "ratio",
    "odd",
    "even",
    "minimum",
    "maximum",
    "quadruple",
    "rowindexer",
    "columnindexer",
    "boxindexer",
];

/// These are no rule without a `value`.
const OUTSIDE_CLUES: &[&str] = &["sandwichsum", "xsum", "skyscraper", "littlekillersum"];

/// Whether the key names a rule, and is no everyday word such as `ratio` or `odd`.
pub(super) fn is_rule_key(key: &str) -> bool {
    [SWITCHES, LINES, OUTSIDE_CLUES, &["killercage", "extraregion", "arrow", "xv"]]
        .iter()
        .any(|keys| keys.contains(&key))
}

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
    let (givens, mut warning) = grid(&json["grid"], shape, &mut rules)?;
    for (key, value) in json.as_object().into_iter().flatten() {
        let (key, items) = (key.as_str(), || list(value).ok_or_else(|| malformed(key)));
        if SWITCHES.contains(&key) {
            let is_on = value
                .as_bool()
                .or(value.is_null().then_some(false))
                .ok_or_else(|| malformed(key))?;
            rules.extend(is_on.then(|| key.into()));
        } else if DRAWINGS.contains(&key) {
            let is_echo = |drawing: &Value| ECHOES.iter().any(|echo| drawing.get(echo).is_some());
            warning =
                warning.or((!items()?.iter().all(is_echo)).then(|| Cause::Drawing(key.into())));
        } else if [LINES, CELLS, OUTSIDE_CLUES, &["arrow", "clone", "xv", "negative"]]
            .concat()
            .contains(&key)
        {
            for (number, item) in (1..).zip(items()?) {
                let mut fields = item.as_object().into_iter().flat_map(Map::keys);
                if let Some(field) = fields.find(|field| !is_known_field(field)) {
                    return Err(Cause::UnknownKey(format!("{key}.{}", excerpt(field))));
                }
                let fault = || Cause::MalformedItem(key.into(), number, excerpt(&item.to_string()));
                rules.extend(local_rules(key, item, side).ok_or_else(fault)?);
            }
        } else if !NOTES.contains(&key) {
            return Err(Cause::UnknownKey(excerpt(key)));
        }
    }
    let puzzle = Puzzle::new(shape, &givens).map_err(|_| malformed("grid"))?;
    Ok((puzzle.with_rules(rules)?, warning))
}

/// Whether an item of a rule's list may have this key. One that ends in `C` is a colour.
fn is_known_field(field: &str) -> bool {
    let stating = ["cell", "cells", "cloneCells", "lines", "value", "values", "direction"];
    let drawing = ["width", "height", "size", "angle"];
    [&stating[..], &drawing, ECHOES].concat().contains(&field) || field.ends_with('C')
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

/// The givens. The regions and candidates go into `rules`.
fn grid(
    grid: &Value,
    shape: Shape,
    rules: &mut Vec<String>,
) -> Result<(Vec<u16>, Option<Cause>), Cause> {
    let (side, fault) = (shape.side(), || malformed("grid"));
    let row = |row| list(row).filter(|cells| cells.len() == side);
    let rows = row(grid).and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
    let cells = rows.ok_or_else(fault)?.into_iter().flatten().map(Value::as_object);
    let cells: Vec<&Map<_, _>> = cells.collect::<Option<_>>().ok_or_else(fault)?;
    let (mut givens, mut map, mut is_jigsaw) =
        (vec![0; cells.len()], String::from("regions"), false);
    for (cell, fields) in shape.cells().zip(&cells) {
        let (row, column) = shape.row_and_column(cell);
        let usual = row / shape.height() * shape.height() + column / shape.width();
        let mut region = Some(usual);
        for (key, value) in *fields {
            match key.as_str() {
                "given" if value == true => {
                    let value = fields
                        .get("value")
                        .and_then(number)
                        .filter(|value| (1..=side).contains(value));
                    givens[cell.index()] = value.ok_or_else(fault)? as u16;
                }
                "given" if value != false && !value.is_null() => return Err(fault()),
                "region" if value.is_null() => region = None,
                "region" => region = Some(number(value).ok_or_else(fault)?),
                "givenPencilMarks" => {
                    let values = numbers(value).ok_or_else(fault)?;
                    rules.extend(
                        (!values.is_empty())
                            .then(|| format!("candidates {values} {}", shape.name(cell))),
                    );
                }
                "given" | "value" => {}
                key if CELL_NOTES.contains(&key) => {}
                key => return Err(Cause::UnknownKey(excerpt(key))),
            }
        }
        is_jigsaw |= region != Some(usual);
        map += &region.map_or(" .".into(), |region| format!(" {}", region.saturating_add(1)));
    }
    rules.splice(..0, is_jigsaw.then_some(map));
    let has_only_entries = givens.iter().all(|&value| value == 0)
        && cells.iter().any(|cell| cell.contains_key("value"));
    Ok((givens, has_only_entries.then_some(Cause::Entries)))
}

/// A list of numbers, as words.
fn numbers(values: &Value) -> Option<String> {
    let words = list(values)?.iter().map(|value| Some(number(value)?.to_string()));
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}

/// A list of cells, as words. Anything else in it could pass for another part of the rule.
fn cells(names: &[Value]) -> Option<String> {
    let words =
        names.iter().map(|name| name.as_str().filter(|name| parse_cell_name(name).is_some()));
    Some(words.collect::<Option<Vec<_>>>()?.join(" "))
}

/// The rules that one item of a key's list stands for. `None` if it is malformed.
fn local_rules(key: &str, item: &Value, side: usize) -> Option<Vec<String>> {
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
