//! One line as a row of a grid.

use super::lists;
use super::split::{Span, is_row_label, split};
use crate::format::read::divider::{Divider, is_bar};
use crate::format::read::token;
use crate::grid::Shape;

/// The text of a cell, which may be empty, and what stands before it.
#[derive(Clone, Copy, Debug)]
pub(in crate::format::read) struct Field<'a> {
    pub text: &'a str,
    pub before: Divider,
}

#[derive(Debug, Default)]
pub(in crate::format::read) struct Row {
    pub line: usize,
    pub text: String,
    fields: Vec<Span>,
    /// The row has a bar at both ends.
    pub bordered: bool,
    /// The fields look like runs of one-character cells (`2..|1.5|..3`), not like one cell each.
    pub packed: bool,
    /// It is not empty, and does not just repeat a character that draws rulers.
    pub has_content: bool,
    /// It may be passed over if no grid needs it.
    pub is_note: bool,
    pub(super) is_title: bool,
    pub(super) above: Divider,
    /// Its shape as a puzzle of its own, which sixteen characters may be.
    pub(super) alone: Option<Shape>,
}

impl Row {
    pub fn new(line: usize, text: &str) -> Self {
        let text = lists::without_code(text);
        let label = text.split_once(':').filter(|(lead, _)| is_row_label(lead));
        let text = label.map_or(text, |(_, cells)| cells);
        let bordered = text.trim().starts_with(is_bar)
            && text.trim().ends_with(is_bar)
            && !text.contains([',', ';', '\t']);
        let mut row =
            Self { line, text: text.into(), fields: split(text), bordered, ..Self::default() };
        row.packed = looks_packed(&row);
        let marks = || row.words().flat_map(str::chars);
        let draws =
            |c: char| token::is_ruler_char(c) || !c.is_alphanumeric() && !token::is_blank_char(c);
        let has_content =
            marks().next().is_some_and(|c| !draws(c) || !token::is_one_character(marks()));
        row.has_content = has_content;
        row.is_note = row.could_be_note();
        // Spaces that align numbers or pad bars mark nothing.
        let has_bars = text.contains(is_bar) && !text.contains([',', ';']);
        if has_bars || !row.packed && row.fields.iter().any(|(range, _)| range.len() != 1) {
            row.fields.iter_mut().for_each(|(_, before)| before.ignore_spaces());
        }
        row
    }

    /// The cells, if each field is one. Outside a border stand two empty fields.
    pub fn fields(&self, drop_border: bool) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        let border = usize::from(drop_border && self.bordered);
        let inner = self.fields.get(border..self.fields.len().saturating_sub(border));
        inner.unwrap_or_default().iter().map(|(range, before)| Field {
            text: &self.text[range.start as usize..range.end as usize],
            before: *before,
        })
    }

    /// The fields that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields(false).map(|field| field.text).filter(|text| !text.is_empty())
    }

    /// The cells, if each character is one.
    pub(super) fn characters(&self) -> impl Iterator<Item = Field<'_>> {
        self.fields(false).flat_map(|field| {
            let dividers = [field.before].into_iter().chain(std::iter::repeat(Divider::default()));
            token::characters(field.text).zip(dividers).map(|(text, before)| Field { text, before })
        })
    }

    /// The cells of ruled boxes whose blanks are spaces, as in `| 9   5 |     4 |`, if each is
    /// `length` characters after one space.
    pub(super) fn columns(&self, length: usize) -> Option<Vec<Field<'_>>> {
        let boxes = self.text.trim().strip_prefix(is_bar)?.strip_suffix(is_bar)?.split(is_bar);
        let (mut cells, width) = (Vec::new(), boxes.clone().next()?.len());
        for text in boxes {
            if text.len() != width || width % (length + 1) != 1 || !text.ends_with(' ') {
                return None;
            }
            for start in (0..width - 1).step_by(length + 1) {
                let text = text.get(start..=start + length)?.strip_prefix(' ')?.trim();
                let before = if start == 0 { Divider::ruler("|") } else { Divider::default() };
                cells.push(Field { text, before });
            }
        }
        Some(cells)
    }

    /// The number of cells, going by this row alone.
    pub fn width(&self) -> usize {
        match self.packed {
            true => self.words().map(|word| word.chars().count()).sum(),
            false => self.fields(true).len(),
        }
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.alone.is_some()
    }

    /// Whether it repeats one character, and so is a ruler or a row of blanks.
    pub(super) fn is_repetition(&self) -> bool {
        !self.has_content && !self.is_title && self.words().next().is_some()
    }

    /// Whether someone might draw a ruler like this. Nobody does so with commas or tabs.
    pub(super) fn could_be_drawn(&self) -> bool {
        !self.text.contains([',', ';', '\t'])
            && (self.packed || self.text.contains(|c| is_bar(c) || c == '-'))
    }
}

/// A row has at least four cells, so one of up to three words, such as `2.. 1.5 ..3`, must be packed.
/// More words are packed if all but one, which may be a label, are equally long, and they are not
/// lists of candidates such as `137 249`.
fn looks_packed(row: &Row) -> bool {
    if row.fields.len() > 9 {
        return false;
    }
    // `7.0` and `null` are one cell each.
    let is_one_cell = |word: &str| word.len() == 3 && word.ends_with(".0") || token::is_null(word);
    let length = |word: &str| if is_one_cell(word) { 1 } else { word.chars().count() };
    let lengths: Vec<usize> = row.words().map(length).collect();
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let is_list =
        |word: &str| word.bytes().all(|b| b.is_ascii_digit()) && token::is_rising_list(word);
    match lengths.len() {
        0..=3 => {
            longest > 2 || longest == 2 && row.fields.len() <= 3 + 2 * usize::from(row.bordered)
        }
        4..=8 => {
            longest >= 3
                && lengths.iter().filter(|&&length| length != longest).count() <= 1
                && !row.words().all(is_list)
        }
        _ => false,
    }
}
