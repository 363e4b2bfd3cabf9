//! Cutting one line into cells, or into the fields of a CSV record.

use csv_core::ReadFieldResult;

use super::token::{self, is_bar, is_padding};
use crate::grid::Shape;

/// More than any grid has, so the rest of a line need not be looked at.
pub(super) const TOO_MANY_CELLS: usize = Shape::MAX_SIDE * Shape::MAX_SIDE + 8;

/// The cells of a row, each a part of `text`. Between commas, semicolons, tabs or bars, one may be
/// empty.
pub(super) fn cells(text: &str) -> Vec<&str> {
    let text = inside_brackets(text);
    let parts_a_row = |mark: &char| text.matches(*mark).nth(2).is_some();
    // Tabs come last, since they also indent.
    match [';', ',', '\t'].into_iter().find(parts_a_row) {
        Some(mark) => {
            let cells = without_frame(text).split(|c| c == mark || is_bar(c));
            cells.map(|cell| cell.trim_matches(is_padding)).take(TOO_MANY_CELLS).collect()
        }
        None if text.contains(is_bar) => between_bars(text),
        None => unpacked(words(text).collect()),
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

/// Of `grid = [[0, 2, 3, 4],` that is `0, 2, 3, 4`.
pub(super) fn inside_brackets(text: &str) -> &str {
    // A lone bracket among the cells is a typing error, and must cut none of them off. The shortest
    // row has three separators.
    let has_cells = |part: &str| part.matches([',', ';']).count() >= 3;
    let closed = text.split_once([']', '}']);
    let up_to_closing = closed.map_or(text, |(before, _)| before);
    match (up_to_closing.rsplit_once(['[', '{']), closed) {
        (Some((before, _)), None) if has_cells(before) => text,
        (None, Some((_, after))) if has_cells(after) => text,
        (Some((_, inside)), _) => inside,
        (None, _) => up_to_closing,
    }
}

/// Bars may stand between all cells, or only between boxes.
fn between_bars(text: &str) -> Vec<&str> {
    let trimmed = text.trim();
    let is_framed = trimmed.starts_with(is_bar) && trimmed.ends_with(is_bar);
    let text = if is_framed { trimmed } else { text };
    let mut parts: Vec<&str> = text.split(is_bar).take(TOO_MANY_CELLS).collect();
    // Where cells have a width, two bars in a row or a bar at the edge enclose none.
    let is_wide = |part: &&str| part.len() > 1;
    if text.contains(' ') || is_framed && parts[1..parts.len() - 1].iter().all(is_wide) {
        parts.retain(|part| !part.is_empty());
    }
    if let Some(cells) = by_position(&parts) {
        return cells;
    } else if parts.iter().any(|part| words(part).nth(1).is_some()) {
        return parts.into_iter().flat_map(words).collect();
    }
    unpacked(parts.into_iter().map(|part| without_bold(part.trim_matches(is_padding))).collect())
}

fn without_bold(cell: &str) -> &str {
    let inner = cell.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    inner.filter(|inner| token::is_digits(inner)).unwrap_or(cell)
}

/// Boxes such as `| 7   4 |` or `|7   4|`, in which every other character is a cell and a space is a blank.
fn by_position<'a>(boxes: &[&'a str]) -> Option<Vec<&'a str>> {
    let length = boxes.first()?.len();
    if length.is_multiple_of(2) || length < 5 {
        return None;
    }
    let has_spaces_from = |start: usize| {
        let is_spaced = |part: &str| part.bytes().skip(start).step_by(2).all(|byte| byte == b' ');
        boxes.iter().all(|part| part.len() == length && part.is_ascii() && is_spaced(part))
    };
    // Boxes are nearly square, so many narrow parts are padded cells instead. Without padding, four parts
    // could already be the cells of a 4x4.
    let first_cell = if boxes.len() <= length / 2 + 1 && has_spaces_from(0) {
        1
    } else if boxes.len() <= 3 && has_spaces_from(1) {
        0
    } else {
        return None;
    };
    let cells = |&part: &&'a str| (first_cell..length).step_by(2).map(move |i| part[i..=i].trim());
    Some(boxes.iter().flat_map(cells).collect())
}

/// The characters of words that are a whole row or its boxes, as in `2..|1.5|..3`. Else the words.
fn unpacked(words: Vec<&str>) -> Vec<&str> {
    let width = words.first().map_or(0, |word| word.chars().count());
    let is_box = |word: &&str| word.chars().count() == width;
    let is_one_cell = |word: &&str| word.ends_with(".0") || token::is_null(word);
    let are_boxes = (3..=6).contains(&width)
        && words.len() <= width + 1
        && words.iter().all(is_box)
        && !words.iter().all(is_one_cell);
    if words.len() > 3 && !are_boxes {
        return words;
    }
    words.into_iter().flat_map(token::characters).take(TOO_MANY_CELLS).collect()
}

/// What stands between two cells of a row, boiled down so that like compares equal to like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Divider {
    pub marks: u32,
    pub spaces: u32,
}

impl Divider {
    pub fn of(text: &str) -> Self {
        let marks = text.chars().filter(|&c| !is_padding(c)).map(u32::from);
        let spaces = text.chars().filter(|c| c.is_whitespace()).count() as u32;
        Self { marks: marks.fold(0, u32::wrapping_add), spaces }
    }

    /// Those between the [`cells`] of `text`.
    pub fn all_between(cells: &[&str], text: &str) -> Vec<Self> {
        let offset = |cell: &str| cell.as_ptr() as usize - text.as_ptr() as usize;
        let between = |pair: &[&str]| &text[offset(pair[0]) + pair[0].len()..offset(pair[1])];
        cells.windows(2).map(|pair| Self::of(between(pair))).collect()
    }

    /// The step at which one kind stands among another, if that is regular. It is the size of a box.
    pub fn spacing(dividers: &[Self]) -> Option<usize> {
        let (side, minor) = (dividers.len() + 1, *dividers.first()?);
        let step = dividers.iter().position(|&divider| divider != minor)? + 1;
        let expected =
            |place: usize| if place.is_multiple_of(step) { dividers[step - 1] } else { minor };
        let is_regular = (1..).zip(dividers).all(|(place, &divider)| divider == expected(place));
        (is_regular && side.is_multiple_of(step)).then_some(step)
    }
}

/// The mark that parts a CSV line's fields: the one that occurs most often outside quotes.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    let unquoted = || text.split('"').step_by(2).flat_map(str::bytes);
    let counts = b"|\t;,".map(|mark| (unquoted().filter(|&byte| byte == mark).count(), mark));
    let (count, mark) = counts.into_iter().max_by_key(|&(count, _)| count)?;
    (count > 0).then_some(mark)
}

pub(super) struct CsvSplitter(csv_core::Reader);

impl CsvSplitter {
    pub fn new(delimiter: u8) -> Self {
        Self(csv_core::ReaderBuilder::new().delimiter(delimiter).build())
    }

    /// The fields of the record that starts on a line. It takes lines from `more` while a quote is
    /// open, and is `None` if they run out.
    pub fn fields(
        &mut self,
        line: &str,
        mut more: impl FnMut() -> Option<String>,
    ) -> Option<Vec<String>> {
        if line.is_empty() {
            return Some(vec![String::new()]);
        }
        self.0.reset();
        let (mut text, mut position) = (format!("{line}\n"), 0);
        let (mut fields, mut field, mut piece) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            piece.resize(piece.len().max(text.len() + 1), 0);
            let (result, read, written) =
                self.0.read_field(&text.as_bytes()[position..], &mut piece);
            position += read;
            field.extend_from_slice(&piece[..written]);
            let ReadFieldResult::Field { record_end } = result else {
                (text, position) = (more()? + "\n", 0);
                continue;
            };
            fields.push(String::from_utf8_lossy(&field).into_owned());
            field.clear();
            if record_end || fields.len() == TOO_MANY_CELLS {
                return Some(fields);
            }
        }
    }
}
