//! The drawings in f-puzzles' JSON. One may be a rule that is told only in words, or just show a rule
//! that a key states.

use serde_json::Value as Json;

use super::keys::{Form, Key, is_empty};
use crate::grid::parse_cell_name;

pub(super) const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// A drawing with one of these fields is an *echo*: it shows a rule that a key should state.
pub(super) const ECHO_FIELDS: [&str; 4] =
    ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// A text that starts so is a note for the player's app, and is not drawn.
const NOTES: [&str; 4] = ["msgcorrect:", "title:", "author:", "solution:"];

/// Whether a cage only marks where the fog is lifted at the start.
pub(super) fn is_fog(cage: &Json) -> bool {
    let value = cage["value"].as_str().unwrap_or_default().trim();
    value.eq_ignore_ascii_case("fow") || value.eq_ignore_ascii_case("foglight")
}

/// Whether the drawing is a note, or echoes a key that `puzzle` has.
pub(super) fn is_harmless(drawing: &Json, puzzle: &Json) -> bool {
    let is_stated = |key: &Key| !is_empty(&puzzle[key.name]);
    let text = drawing["value"].as_str().unwrap_or_default();
    if NOTES.iter().any(|note| text.starts_with(note)) {
        return true;
    }
    match drawing["fromConstraint"].as_str() {
        Some("givenPencilMarks") => {
            let place = drawing["cells"][0].as_str().and_then(parse_cell_name);
            let (row, column) = place.unwrap_or((0, 0));
            let cell = &puzzle["grid"][row.wrapping_sub(1)][column.wrapping_sub(1)];
            !is_empty(&cell["givenPencilMarks"])
        }
        Some(name) => Key::echoed_as(name).is_some_and(is_stated),
        // An older echo does not say which key it shows.
        None => {
            let mut lines_and_clues =
                Key::all().filter(|key| matches!(key.form, Form::Lines | Form::Clue));
            ECHO_FIELDS.iter().any(|field| drawing.get(field).is_some())
                && lines_and_clues.any(is_stated)
        }
    }
}
