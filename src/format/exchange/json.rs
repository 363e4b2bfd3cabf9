//! Values in the JSON of f-puzzles and SudokuMaker. Each function that can fail gives `None` for a value
//! of the wrong type.

use serde_json::Value as Json;

use crate::format::Metadata;

/// A whole number from 0 to `u32::MAX`. Real files also write numbers as strings, such as `"5"`.
pub(super) fn number(json: &Json) -> Option<i64> {
    let number = match json {
        Json::String(text) => text.trim().parse().ok()?,
        _ => json.as_f64()?,
    };
    let is_whole = number.fract() == 0.0;
    let is_in_range = (0.0..=f64::from(u32::MAX)).contains(&number);
    (is_whole && is_in_range).then_some(number as i64)
}

/// The items of a list. A missing list, which reads as `null`, is empty.
pub(super) fn list(json: &Json) -> Option<&[Json]> {
    if json.is_null() { Some(&[]) } else { json.as_array().map(Vec::as_slice) }
}

pub(super) fn numbers(json: &Json) -> Option<Vec<i64>> {
    list(json)?.iter().map(number).collect()
}

/// Metadata with this title and author. One that is not a string is left empty.
pub(super) fn credited(title: &Json, author: &Json) -> Metadata {
    let text = |json: &Json| json.as_str().unwrap_or_default().trim().to_owned();
    Metadata { title: text(title), author: text(author), ..Metadata::default() }
}
