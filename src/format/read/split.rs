//! Cutting one line into cells.

use super::token::{self, is_bar, is_padding};
use crate::grid::Shape;

/// More than any grid has, so the rest of a line need not be looked at.
pub(super) const TOO_MANY_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 8;

/// The cells of the shortest row, that of a 4x4, and the separators between them.
const MIN_CELLS: usize = 4;
const MIN_SEPARATORS: usize = MIN_CELLS - 1;

/// The cells of a row, each a slice of `text`. A cell between commas, semicolons, tabs or bars may be
/// empty.
pub(super) fn cells(text: &str) -> Vec<&str> {
    let text = inside_brackets(text);
    let separates_cells = |mark: &char| text.matches(*mark).nth(MIN_SEPARATORS - 1).is_some();
    // Tabs come last, since they also indent.
    if let Some(mark) = [';', ',', '\t'].into_iter().find(separates_cells) {
        let fields = without_frame(text).split(|c| c == mark || is_bar(c));
        fields.map(|field| field.trim_matches(is_padding)).take(TOO_MANY_CELLS).collect()
    } else if text.contains(is_bar) {
        between_bars(text)
    } else {
        unpack(words(text).collect())
    }
}

/// A bar at either end of a row of fields encloses no cell, as in MiniZinc's `| 3, 4, 1, 2 |`.
fn without_frame(text: &str) -> &str {
    let text = text.trim_start_matches(' ').strip_prefix(is_bar).unwrap_or(text);
    text.trim_end_matches(' ').strip_suffix(is_bar).unwrap_or(text)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c| is_padding(c) || matches!(c, ',' | ';' | ':' | '/');
    text.split(separates).filter(|word| !word.is_empty()).take(TOO_MANY_CELLS)
}

/// The text within the innermost brackets: `0, 2, 3, 4` for `grid = [[0, 2, 3, 4],`.
pub(super) fn inside_brackets(text: &str) -> &str {
    // A lone bracket among the cells is a typing error, and must cut none of them off.
    let has_cells = |part: &str| part.matches([',', ';']).count() >= MIN_SEPARATORS;
    let at_closing = text.split_once([']', '}']);
    let up_to_closing = at_closing.map_or(text, |(before, _)| before);
    let at_opening = up_to_closing.rsplit_once(['[', '{']);
    match (at_opening, at_closing) {
        (Some((before, _)), None) if has_cells(before) => text,
        (None, Some((_, after))) if has_cells(after) => text,
        (Some((_, inside)), _) => inside,
        (None, _) => up_to_closing,
    }
}

/// The cells of a row that has bars between all its cells, or only between its boxes.
fn between_bars(text: &str) -> Vec<&str> {
    let trimmed = text.trim();
    let is_framed = trimmed.starts_with(is_bar) && trimmed.ends_with(is_bar);
    let text = if is_framed { trimmed } else { text };
    let mut parts: Vec<&str> = text.split(is_bar).take(TOO_MANY_CELLS).collect();

    // In `1||3|4`, the empty part is a blank. But where cells are padded or grouped, a blank takes up
    // room too, so two bars in a row or a bar at the edge enclose no cell.
    let is_wide = |part: &&str| part.len() > 1;
    let blanks_take_room =
        text.contains(' ') || (is_framed && parts[1..parts.len() - 1].iter().all(is_wide));
    if blanks_take_room {
        parts.retain(|part| !part.is_empty());
    }

    if let Some(cells) = by_position(&parts) {
        return cells;
    }
    let has_several_words = |part: &&str| words(part).nth(1).is_some();
    if parts.iter().any(has_several_words) {
        return parts.into_iter().flat_map(words).collect();
    }
    let bare_parts = parts.into_iter().map(|part| without_bold(part.trim_matches(is_padding)));
    unpack(bare_parts.collect())
}

/// The number in Markdown's `**7**`.
fn without_bold(cell: &str) -> &str {
    let inner = cell.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inner.filter(|inner| token::is_digits(inner)).unwrap_or(cell)
}

/// The cells of boxes such as `| 7   4 |` or `|7   4|`, in which every other character is a cell and a
/// space is a blank. `None` if the boxes are not drawn in this way.
fn by_position<'a>(boxes: &[&'a str]) -> Option<Vec<&'a str>> {
    let length = boxes.first()?.len();
    if length.is_multiple_of(2) || length < " 7 4 ".len() {
        return None;
    }
    if !boxes.iter().all(|part| part.len() == length && part.is_ascii()) {
        return None;
    }
    let has_spaces_from = |start: usize| {
        boxes.iter().all(|part| part.bytes().skip(start).step_by(2).all(|byte| byte == b' '))
    };
    // Boxes are nearly square, so many narrow parts are padded cells instead. Without padding, four parts
    // could already be the cells of a 4x4.
    let cells_in_padded_box = length / 2;
    let first_cell = if boxes.len() <= cells_in_padded_box + 1 && has_spaces_from(0) {
        1
    } else if boxes.len() < MIN_CELLS && has_spaces_from(1) {
        0
    } else {
        return None;
    };
    let mut cells = Vec::new();
    for part in boxes {
        for i in (first_cell..length).step_by(2) {
            cells.push(part[i..=i].trim());
        }
    }
    Some(cells)
}

/// Each word is a cell, unless the words are too few for a row or are its boxes, as in `2..|1.5|..3`.
/// Then each character is a cell.
fn unpack(words: Vec<&str>) -> Vec<&str> {
    if words.len() >= MIN_CELLS && !are_boxes(&words) {
        return words;
    }
    words.into_iter().flat_map(token::characters).take(TOO_MANY_CELLS).collect()
}

/// Whether the words are equally long, and about as many as a row has boxes of that width.
fn are_boxes(words: &[&str]) -> bool {
    let width = words.first().map_or(0, |word| word.chars().count());
    let is_one_cell = |word: &&str| word.ends_with(".0") || token::is_null(word);
    (3..=6).contains(&width)
        && words.len() <= width + 1
        && words.iter().all(|word| word.chars().count() == width)
        && !words.iter().all(is_one_cell)
}
