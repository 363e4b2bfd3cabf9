//! One line as a row of a grid.

use super::divider::{Divider, is_bar};
use super::split::{Span, is_row_label, split};
use super::token;

/// The text of a cell, which may be empty, and what stands before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    pub before: Divider,
}

#[derive(Debug)]
pub(super) struct Row {
    pub line: usize,
    pub above: Divider,
    text: String,
    fields: Vec<Span>,
    /// The row has a bar at both ends.
    pub bordered: bool,
    /// The fields look like runs of one-character cells (`2..|1.5|..3`), not like one cell each.
    pub packed: bool,
}

impl Row {
    pub fn new(line: usize, text: &str) -> Self {
        // What leads up to a list names it: `grid = np.array([[`.
        let list = text.match_indices(['[', '{']).map(|(start, _)| start).find(|&start| {
            let lead = text[..start].trim_end();
            lead.ends_with(['=', ':', '(']) || lead == "," || text.ends_with('[')
        });
        let text = &text[list.unwrap_or(0)..];
        // Nor is what follows the outer list a cell, as in `]], dtype=int8)`, or `Row 1:`.
        let text = text.find("]]").map_or(text, |end| &text[..end + 2]);
        let text = text
            .split_once(':')
            .filter(|(lead, _)| is_row_label(lead))
            .map_or(text, |(_, cells)| cells);
        let trimmed = text.trim();
        let bordered = trimmed.starts_with(is_bar) && trimmed.ends_with(is_bar);
        let mut row = Self {
            line,
            above: Divider::default(),
            text: text.into(),
            fields: split(text),
            bordered: bordered && !text.contains([',', ';', '\t']),
            packed: false,
        };
        row.packed = looks_packed(&row);
        // Spaces that align numbers or pad bars mark nothing.
        let has_bars = text.contains(is_bar) && !text.contains([',', ';']);
        if has_bars || !row.packed && row.fields.iter().any(|(range, _)| range.len() != 1) {
            row.fields.iter_mut().for_each(|(_, before)| before.ignore_spaces());
        }
        row
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'_>> + Clone {
        self.fields.iter().map(|(range, before)| Field {
            text: &self.text[range.start as usize..range.end as usize],
            before: *before,
        })
    }

    /// The fields that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields().map(|field| field.text).filter(|text| !text.is_empty())
    }

    /// The cells, if each field is one or if, when `packed`, each character is.
    pub fn cells(&self, packed: bool, drop_borders: bool) -> Vec<Field<'_>> {
        if !packed {
            let border = usize::from(drop_borders && self.bordered);
            let inner = self.fields.len().saturating_sub(2 * border);
            return self.fields().skip(border).take(inner).collect();
        }
        let characters = self.fields().flat_map(|field| {
            let dividers = [field.before].into_iter().chain(std::iter::repeat(Divider::default()));
            token::characters(field.text).zip(dividers).map(|(text, before)| Field { text, before })
        });
        characters.collect()
    }

    /// The number of cells, going by this row alone.
    pub fn width(&self) -> usize {
        match self.packed {
            true => self.words().map(|word| word.chars().count()).sum(),
            false => self.fields.len().saturating_sub(2 * usize::from(self.bordered)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    /// Whether the row repeats one character that serves both as a blank and in rulers.
    pub fn is_filler(&self) -> bool {
        let mut chars = self.words().flat_map(str::chars);
        chars.next().is_some_and(|first| token::is_filler_char(first) && chars.all(|c| c == first))
    }

    /// Whether someone might draw a ruler like this. Nobody does so with commas or tabs.
    pub fn could_be_drawn(&self) -> bool {
        !self.text.contains([',', ';', '\t'])
            && (self.packed || self.text.contains(is_bar) || self.text.contains('-'))
    }

    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        self.text.trim().len() == other.text.trim().len()
            && self.words().all(|word| word.len() == 1)
    }

    pub fn as_ruler(&self) -> Divider {
        Divider::ruler(&self.text)
    }
}

/// A row has at least four cells, so up to three words must be packed. More words are packed if,
/// a label apart, they are equally long and no lists of candidates.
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
