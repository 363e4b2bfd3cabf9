//! The `grid` of an f-puzzle, which has an object for each cell.

use serde_json::{Map, Value};

use super::keys::CELL_NOTES;
use super::{list, malformed, number, numbers};
use crate::format::read::error::{Cause, excerpt};
use crate::grid::Shape;

/// The givens. The regions and candidates go into `rules`.
pub(super) fn read(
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
