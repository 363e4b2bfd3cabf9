//! Telling a title from a row, where its characters alone could make one.
//!
//! `Difficulty: Intermediate` could be 22 cells of a grid of letters, and `2024-03-01` ten cells with
//! two blanks. So such a line is held against the rows next to it, and is a title if it is unlike them.

use std::collections::HashSet;

use super::row::{self, Kind};
use super::sheet;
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

/// A 4x4 on one line that has lost a cell has this many.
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

    /// What a line is held against if no grid is near.
    fn usual() -> Self {
        Self { text: "123456789".into(), width: 9 }
    }

    /// A row of the next grid.
    fn below(lines: Peek, options: &ReadOptions) -> Option<Self> {
        let wanted = options.side().map_or(MIN_RUN, |side| MIN_RUN.min(side - 1));
        let mut run: Vec<Self> = Vec::new();
        for line in lines.take(MAX_LINES_AHEAD) {
            let Kind::Row(cells) = Kind::of(&line, options) else { continue };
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
        row::written(&cells) > 0
            && !token::is_title(text)
            && token::dash(text).is_none()
            && self.stray_characters(text, &cells, options) == 0
    }

    /// Whether a line with this text and these cells may be a row of the same grid.
    fn is_like(&self, text: &str, cells: &[&str], options: &ReadOptions) -> bool {
        // Without a word or a date, a line of a row's length is a row. A longer one may be two rows that
        // have run together.
        let characters = text.chars().filter(|&c| !token::is_separator(c)).count();
        let is_long = cells.len().max(characters) + 1 >= self.width;
        if is_long && !has_word(text) && !token::is_date(text) {
            return true;
        }
        let has_other_length = cells.len().abs_diff(self.width) > 1;
        let oddities = usize::from(has_other_length)
            + self.stray_characters(text, cells, options)
            + self.marks_of_date(text);
        oddities <= MAX_ODDITIES
    }

    /// The characters that are neither this grid's blank nor one of its values, or that repeat a value.
    fn stray_characters(&self, text: &str, cells: &[&str], options: &ReadOptions) -> usize {
        let blank = self.blank_in(&self.text).or(self.blank_in(text));
        let letters = self.number_of_letters();
        let is_value = |c: char| match c.to_digit(36) {
            _ if options.is_symbol(c) => true,
            Some(1..=9) => true,
            Some(digit @ 10..) => (digit as usize) < 10 + letters,
            _ => false,
        };
        // Above side 9, a 0 may be a blank, a value or part of a number.
        let is_allowed =
            |c: char| Some(c) == blank || self.text.contains(c) || c == '0' && self.width > 9;
        let count_strays = |cell: &str, values: &mut HashSet<char>| {
            let is_stray = |&c: &char| {
                if is_value(c) { !values.insert(c.to_ascii_uppercase()) } else { !is_allowed(c) }
            };
            cell.chars().filter(is_stray).count()
        };
        let mut values_in_row = HashSet::new();
        let mut strays = 0;
        for &cell in cells {
            if token::single_char(cell).is_some() {
                strays += count_strays(cell, &mut values_in_row);
            } else if !token::is_blank(cell) && token::number(cell).is_none() {
                // A list of candidates has values that other cells have too.
                strays += count_strays(cell, &mut HashSet::new());
            }
        }
        strays
    }

    /// Slashes and colons are no cells, but they tell `01/03/2024` and `10:00:00` from a row.
    fn marks_of_date(&self, text: &str) -> usize {
        let marks = text.matches(['/', ':']).filter(|&mark| !self.text.contains(mark));
        if token::is_date(text) { marks.count() } else { 0 }
    }

    /// The first character of a text that could be a blank of this grid.
    fn blank_in(&self, text: &str) -> Option<char> {
        let is_blank = |c: char| matches!(c, 'x' | 'X') || c == '0' && self.width <= 9;
        text.chars().find(|&c| token::is_blank_char(c) || is_blank(c))
    }

    /// How many letters, from A, may be values. A grid up to side 9 has either digits or letters.
    fn number_of_letters(&self) -> usize {
        let has_digit = self.text.contains(|c: char| matches!(c, '1'..='9'));
        if self.width > 35 || self.width <= 9 && has_digit { 0 } else { self.width }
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
    match (above, SampleRow::below(lines_below, options)) {
        (_, Some(below)) => !is_like(&below),
        (Some(_), None) => true,
        (None, None) => !is_like(&SampleRow::usual()),
    }
}

/// Rulers and labels tell where the grid lies. A whole puzzle on one line is an error among rows, and
/// as a title it would be lost in silence.
fn is_never_title(text: &str, cells: &[&str], options: &ReadOptions) -> bool {
    let is_puzzle = cells.len() >= MIN_CELLS_OF_PUZZLE
        && !token::is_date(text)
        && (token::is_gridlike(text) || grid_text::read(text, options).is_ok());
    token::dash(text).is_some() || sheet::may_be_header(cells) || is_puzzle
}

/// The same for a line above all rows of its file.
pub(in crate::format::read) fn is_first_title(
    line: &str,
    lines_below: Peek,
    options: &ReadOptions,
) -> bool {
    match Kind::of(line, options) {
        Kind::Row(cells) => is_title(line, &cells, None, lines_below, options),
        _ => false,
    }
}
