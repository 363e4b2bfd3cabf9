//! Telling a title from a row, where its characters alone could make one.
//!
//! `Difficulty: Intermediate` could be 22 cells of a grid of letters, and `2024-03-01` ten cells with
//! two blanks. So such a line is compared with the rows next to it, and is a title if it is unlike them.

use std::collections::HashSet;

use super::block::are_unlike;
use super::labels;
use super::row::{self, LineKind};
use crate::format::read::alphabet::{MAX_SIDE_IN_CHARACTERS, MAX_SIDE_IN_DIGITS};
use crate::format::read::input::Peek;
use crate::format::read::options::ReadOptions;
use crate::format::read::{grid_text, split, token};

/// How far below a line to look for a grid.
const MAX_LINES_AHEAD: usize = 24;

/// So many rows of one width, one after another, are part of a grid and no titles.
const MIN_RUN: usize = 3;

/// With one character that does not belong, or with only its length far off, a line is still a row,
/// though a damaged one.
const MAX_ODDITIES: usize = 1;

/// The cells of a 4x4 on one line that has lost one of them.
const MIN_CELLS_OF_PUZZLE: usize = 15;

/// A row of a grid, which shows how that grid is written.
pub(super) struct SampleRow {
    text: String,
    width: usize,
}

impl SampleRow {
    /// `None` for a line of dashes, which may be a ruler.
    pub fn new(line: &str, width: usize, options: &ReadOptions) -> Option<Self> {
        let text = row::data(line, options);
        token::dash(text).is_none().then(|| Self { text: text.into(), width })
    }

    /// The row to compare a line with if no grid is near.
    fn usual() -> Self {
        Self { text: "123456789".into(), width: 9 }
    }

    /// A row of the next grid, which shows itself by [`MIN_RUN`] rows of one width, or by fewer if the
    /// stated side is very short. The last of them is taken.
    fn below(lines: Peek, options: &ReadOptions) -> Option<Self> {
        let wanted = options.side().map_or(MIN_RUN, |side| MIN_RUN.min(side - 1));
        let mut run: Vec<Self> = Vec::new();
        for line in lines.take(MAX_LINES_AHEAD) {
            let LineKind::Row(cells) = LineKind::of(&line, options) else { continue };
            let Some(row) = Self::new(&line, cells.len(), options) else { continue };
            run.retain(|earlier| earlier.width == row.width);
            run.push(row);
            if run.len() >= wanted {
                return run.pop();
            }
        }
        None
    }

    /// Whether a line that is too short for a row may be what is left of one.
    pub fn may_start_with(&self, line: &str, options: &ReadOptions) -> bool {
        let text = row::data(line, options);
        let cells = split::cells(text);
        row::count_written(&cells) > 0
            && !token::is_title(text)
            && token::dash(text).is_none()
            && self.stray_characters(text, &cells, options) == 0
    }

    /// Whether a line with this text and these cells may be a row of the same grid.
    fn is_like(&self, text: &str, cells: &[&str], options: &ReadOptions) -> bool {
        // Without a word or a date, a line of a row's length is a row. A longer one may be two rows that
        // have run together.
        let characters = text.chars().filter(|&c| !token::is_separator(c)).count();
        let is_long_enough = cells.len().max(characters) + 1 >= self.width;
        if is_long_enough && !has_word(text) && !token::is_date(text) {
            return true;
        }
        let has_other_length = are_unlike(cells.len(), self.width);
        let oddities = usize::from(has_other_length)
            + self.stray_characters(text, cells, options)
            + self.marks_of_date(text);
        oddities <= MAX_ODDITIES
    }

    /// Counts the characters that are neither this grid's blank nor one of its values, or that repeat a value.
    fn stray_characters(&self, text: &str, cells: &[&str], options: &ReadOptions) -> usize {
        let blank = self.blank_in(&self.text).or(self.blank_in(text));
        let letters = self.number_of_letters();
        let is_value = |c: char| {
            let digit = c.to_digit(36).unwrap_or(0) as usize;
            (1..=MAX_SIDE_IN_DIGITS + letters).contains(&digit) || options.is_symbol(c)
        };
        // In a large grid, a 0 may be a blank, a value or part of a number.
        let is_allowed =
            |c: char| Some(c) == blank || self.text.contains(c) || (c == '0' && self.is_large());

        let mut strays = 0;
        let mut values_in_row = HashSet::new();
        for &cell in cells {
            let is_list = token::single_char(cell).is_none();
            if is_list && (token::is_blank(cell) || token::number(cell).is_some()) {
                continue;
            }
            // A list of candidates has values that other cells have too.
            let values_seen = if is_list { &mut HashSet::new() } else { &mut values_in_row };
            for c in cell.chars() {
                if is_value(c) {
                    let is_new = values_seen.insert(c.to_ascii_uppercase());
                    strays += usize::from(!is_new);
                } else if !is_allowed(c) {
                    strays += 1;
                }
            }
        }
        strays
    }

    /// Slashes and colons are no cells, but they tell `01/03/2024` and `10:00:00` from a row.
    fn marks_of_date(&self, text: &str) -> usize {
        if !token::is_date(text) {
            return 0;
        }
        text.matches(['/', ':']).filter(|&mark| !self.text.contains(mark)).count()
    }

    /// The first character of a text that could be a blank of this grid.
    fn blank_in(&self, text: &str) -> Option<char> {
        let is_blank = |c: char| matches!(c, 'x' | 'X') || (c == '0' && !self.is_large());
        text.chars().find(|&c| token::is_blank_char(c) || is_blank(c))
    }

    /// How many letters, from A, may be values. A grid up to side 9 has either digits or letters.
    fn number_of_letters(&self) -> usize {
        let has_digit = self.text.contains(|c: char| matches!(c, '1'..='9'));
        let is_in_numbers = self.width > MAX_SIDE_IN_CHARACTERS || (has_digit && !self.is_large());
        if is_in_numbers { 0 } else { self.width }
    }

    /// Whether the grid has more values than there are digits from 1 to 9.
    fn is_large(&self) -> bool {
        self.width > MAX_SIDE_IN_DIGITS
    }
}

/// A word has at least two letters. `None` and `xx` are blanks, and no words.
fn has_word(text: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X');
    let has_two_letters =
        |word: &str| word.split(|c| !is_letter(c)).any(|run| run.chars().count() > 1);
    text.contains(is_letter)
        && token::words(text).any(|word| has_two_letters(word) && !token::is_null(word))
}

/// Whether a line that splits into these cells is a title all the same. `above` is the last row before
/// it, and `lines_below` are those after it.
pub(super) fn is_title(
    line: &str,
    cells: &[&str],
    above: Option<&SampleRow>,
    lines_below: Peek,
    options: &ReadOptions,
) -> bool {
    let text = row::data(line, options);
    let is_like = |row: &SampleRow| row.is_like(text, cells, options);
    if above.is_some_and(is_like) || is_never_title(text, cells, options) {
        return false;
    }
    match SampleRow::below(lines_below, options) {
        Some(below) => !is_like(&below),
        None => above.is_some() || !is_like(&SampleRow::usual()),
    }
}

/// Rulers and labels are never titles, since they tell where the grid lies. Nor is a whole puzzle on one
/// line: it is an error among rows, and as a title it would be lost in silence.
fn is_never_title(text: &str, cells: &[&str], options: &ReadOptions) -> bool {
    let is_puzzle = cells.len() >= MIN_CELLS_OF_PUZZLE
        && !token::is_date(text)
        && (token::is_gridlike(text) || grid_text::read(text, options).is_ok());
    token::dash(text).is_some() || labels::may_be_header(cells) || is_puzzle
}

/// Whether a line above all rows of its file splits into cells, and is a title all the same.
pub(in crate::format::read) fn is_first_title(
    line: &str,
    lines_below: Peek,
    options: &ReadOptions,
) -> bool {
    match LineKind::of(line, options) {
        LineKind::Row(cells) => is_title(line, &cells, None, lines_below, options),
        _ => false,
    }
}
