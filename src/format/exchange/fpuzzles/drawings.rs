//! The drawings in f-puzzles' JSON. One may be a rule that is told only in words, or just show a rule
//! that a key states.

use serde_json::Value as Json;

use super::keys::{KeyContents, RuleKey, cell_in_grid, is_empty, places};
use crate::format::exchange::json::list;
use crate::format::{Coloured, RulesText};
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
    let is_stated = |key: &RuleKey| !is_empty(&puzzle[key.name]);
    let text = drawing["value"].as_str().unwrap_or_default();
    if NOTES.iter().any(|note| text.starts_with(note)) {
        return true;
    }
    match drawing["fromConstraint"].as_str() {
        Some("givenPencilMarks") => {
            let place = drawing["cells"][0].as_str().and_then(parse_cell_name);
            place.is_some_and(|place| !is_empty(&cell_in_grid(puzzle, place)["givenPencilMarks"]))
        }
        Some(name) => RuleKey::echoed_as(name).is_some_and(is_stated),
        // An older echo does not say which key it shows.
        None => {
            let is_echo = ECHO_FIELDS.iter().any(|field| drawing.get(field).is_some());
            let is_line_or_clue =
                |key: &&RuleKey| matches!(key.contents, KeyContents::Lines | KeyContents::Clue);
            is_echo && RuleKey::all().filter(is_line_or_clue).any(is_stated)
        }
    }
}

/// Notes the colours of the lines and tints that show the puzzle's rules.
pub(super) fn note_colours(puzzle: &Json, rules_text: &mut RulesText) {
    for drawing in list(&puzzle["line"]).unwrap_or_default() {
        for line in list(&drawing["lines"]).unwrap_or_default().iter().filter_map(places) {
            rules_text.note_colour(Coloured::Line(line), drawing["outlineC"].as_str());
        }
    }
    // A tint is a rectangle as wide as a cell.
    let rectangles = list(&puzzle["rectangle"]).unwrap_or_default().iter();
    for tint in rectangles.filter(|drawing| drawing["width"] == 1.0) {
        for place in places(&tint["cells"]).unwrap_or_default() {
            rules_text.note_colour(Coloured::Cell(place), tint["baseC"].as_str());
        }
    }
}
