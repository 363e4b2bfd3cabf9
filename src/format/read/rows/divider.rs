//! What stands between two cells or two rows. Where it changes at regular steps, it marks the boxes.

use crate::format::read::token::{self, is_padding};

/// The text between two cells or rows, reduced to two numbers so that like compares equal to like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Divider {
    /// A checksum of the characters other than padding: the sum of their codes.
    marks: u32,
    /// The number of spaces, or between rows, of empty lines too.
    spaces: u32,
}

impl Divider {
    pub fn of(text: &str) -> Self {
        let marks = text.chars().filter(|&c| !is_padding(c)).map(u32::from);
        let spaces = text.chars().filter(|c| c.is_whitespace()).count() as u32;
        Self { marks: marks.fold(0, u32::wrapping_add), spaces }
    }

    /// The dividers between these cells, which must be slices of `line`.
    pub fn all_between(cells: &[&str], line: &str) -> Vec<Self> {
        let between = |pair: &[&str]| {
            let start = token::offset_in(line, pair[0]) + pair[0].len();
            let end = token::offset_in(line, pair[1]);
            Self::of(&line[start..end])
        };
        cells.windows(2).map(between).collect()
    }

    pub fn add_empty_line(&mut self) {
        self.spaces += 1;
    }

    pub fn without_spaces(self) -> Self {
        Self { spaces: 0, ..self }
    }

    /// Whether it is drawn, as a bar or a ruler is, and not only white space.
    pub fn has_marks(self) -> bool {
        self.marks != 0
    }

    /// The size of a box, if these dividers are all of one kind but for a second kind at regular steps.
    /// It is 2 for those of `1 2 | 3 4`.
    pub fn box_size(dividers: &[Self]) -> Option<usize> {
        let side = dividers.len() + 1;
        let within_box = *dividers.first()?;
        let size = dividers.iter().position(|&divider| divider != within_box)? + 1;
        let between_boxes = dividers[size - 1];
        let is_regular = dividers.iter().enumerate().all(|(i, &divider)| {
            let ends_box = (i + 1).is_multiple_of(size);
            divider == if ends_box { between_boxes } else { within_box }
        });
        (is_regular && side.is_multiple_of(size)).then_some(size)
    }
}
