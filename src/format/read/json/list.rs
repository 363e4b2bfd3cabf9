//! A JSON list that is one grid, such as `[0, 2, 3, …]` or `[[0, 2, 3, 4], …]`.

use serde_json::Value;

use super::records::Member;
use crate::format::read::event::Event;
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::{GridPart, Role};
use crate::format::read::{line, plain};

/// The smallest Sudoku has this many rows, each of this many characters.
const FEWEST_ROWS: usize = 4;

/// Reads a list of cells, or of rows, as the text that it would be without JSON's marks.
pub(super) fn read(line: usize, members: &[Member], options: &ReadOptions) -> Option<GridPart> {
    let cell = |value: &Value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Null => Some(value.to_string()),
        _ => None,
    };
    let row = |Member { value, .. }: &Member| match value.as_array() {
        Some(cells) => Some(cells.iter().map(cell).collect::<Option<Vec<_>>>()?.join(",")),
        None => cell(value),
    };
    let is_flat = members.iter().all(|member| member.grid.is_none() && !member.value.is_array());
    let is_cells = is_flat
        && members.iter().any(|m| m.value.as_str().is_none_or(|text| text.len() < FEWEST_ROWS));
    let rows = (members.len() >= if is_cells { line::MIN_WORD } else { FEWEST_ROWS })
        .then(|| members.iter().map(row).collect::<Option<Vec<_>>>())??;
    let mut item = if is_cells {
        line::read(line, &rows.join(","), options).item
    } else {
        let mut records = plain::read(0, &rows.join("\n"), options).filter_map(Event::record);
        records.next().filter(|record| !record.on_one_line() && records.next().is_none())?.item
    };
    let on_one_line = is_cells || members.last()?.line == line;
    match &mut item {
        Ok(entry) => (entry.line, entry.on_one_line) = (line, on_one_line),
        Err(error) if !is_cells => error.line = members.get(error.line).map_or(line, |m| m.line),
        Err(_) => {}
    }
    let cells = rows.iter().map(|row| row.matches(',').count() + 1).sum::<usize>();
    let size = item
        .as_ref()
        .map_or(if is_flat && !is_cells { rows.concat().len() } else { cells }, |entry| {
            entry.puzzle.shape().area()
        });
    Some(GridPart { place: 0, role: Role::Unknown, size, record: item.into() })
}
