//! What one line is among rows.

use super::divider::Divider;
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::{comment, split, token};

/// A line with this many different letters that cannot be values is prose.
const MIN_STRAY_LETTERS_IN_PROSE: usize = 3;

/// A longer row may be written all in letters, so that letters side by side show no word.
const MAX_CELLS_TO_SPELL_WORD: usize = 16;

pub(in crate::format::read) enum LineKind<'a> {
    Empty,
    Ruler,
    /// A title, or anything too short for a row.
    Text,
    /// With its cells.
    Row(Vec<&'a str>),
}

impl<'a> LineKind<'a> {
    /// What the line is by itself, whatever stands around it.
    pub fn of(line: &'a str, options: &ReadOptions) -> Self {
        let text = without_label(comment::strip(line, options));
        if token::is_ruler(text) {
            return Self::Ruler;
        }
        let cells = split::cells(text);
        if cells.len() >= options.shortest_side() && !is_prose(&cells, options) {
            Self::Row(cells)
        } else if token::words(text).next().is_none() {
            Self::Empty
        } else {
            Self::Text
        }
    }
}

/// A line of a block that has been cut into cells.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: &'a Line,
    /// Slices of the line.
    pub cells: Vec<&'a str>,
    /// The ruler or the empty lines above it.
    pub above: Divider,
    /// An empty line stands between it and the row above.
    pub is_below_gap: bool,
}

impl Row<'_> {
    pub fn is_empty(&self) -> bool {
        count_written(&self.cells) == 0
    }
}

/// The number of cells that are not empty. A blank such as `.` counts as written.
pub(super) fn count_written(cells: &[&str]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// The number of cells that most rows have.
pub(super) fn usual_width<'r, 'a: 'r>(rows: impl IntoIterator<Item = &'r Row<'a>>) -> usize {
    let mut widths: Vec<usize> = rows.into_iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let longest_run = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
    longest_run.map_or(0, |run| run[0])
}

/// The part of a line that holds its cells.
pub(super) fn data<'a>(line: &'a str, options: &ReadOptions) -> &'a str {
    split::inside_brackets(without_label(comment::strip(line, options)))
}

fn without_label(text: &str) -> &str {
    after_label(text).unwrap_or(text)
}

/// The rest of a line that starts with a label such as `Row 1:`, `r1:` or `"row_1",`.
fn after_label(text: &str) -> Option<&str> {
    let label = text.trim_start_matches([' ', '"']);
    let after_word =
        ["row", "Row", "ROW", "r", "R"].iter().find_map(|word| label.strip_prefix(word))?;
    let number = after_word.trim_start_matches([' ', '_']);
    let after_number = number.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_number.len() == number.len() {
        return None;
    }
    after_number.trim_start_matches('"').strip_prefix([':', ',', ';', '\t', ' '])
}

/// Whether a line that splits into these cells is words or a year. With a stray letter or two and no word,
/// it is still a row, though a damaged one.
fn is_prose(cells: &[&str], options: &ReadOptions) -> bool {
    let is_text = |cell: &&str| !token::is_null(cell) && token::number(cell).is_none();
    let texts = cells.iter().copied().filter(is_text);
    let is_stray = |&c: &char| is_stray_letter(c, cells.len(), options);
    let mut stray_letters: Vec<char> =
        texts.clone().flat_map(str::chars).filter(is_stray).collect();
    stray_letters.sort_unstable();
    stray_letters.dedup();

    let is_word = |cell: &str| token::has_run_of_letters(cell) && cell.contains(char::is_lowercase);
    stray_letters.len() >= MIN_STRAY_LETTERS_IN_PROSE
        || is_lone_large_number(cells)
        || (!stray_letters.is_empty() && spells_word(cells))
        || texts.clone().any(is_word)
}

/// A row of N cells has only the first N letters of the alphabet, `x` for a blank, and stated symbols.
fn is_stray_letter(c: char, width: usize, options: &ReadOptions) -> bool {
    let is_among_first =
        c.is_ascii_alphabetic() && usize::from(c.to_ascii_lowercase() as u8 - b'a') < width;
    c.is_alphabetic() && !is_among_first && !matches!(c, 'x' | 'X') && !options.is_symbol(c)
}

/// Whether only the first cell is written, with a number too large for a value, as in `2024,,,`.
fn is_lone_large_number(cells: &[&str]) -> bool {
    count_written(cells) == 1 && token::number(cells[0]).is_some_and(|number| number > cells.len())
}

/// Whether three cells side by side are letters, and not just a blank such as `x` repeated.
fn spells_word(cells: &[&str]) -> bool {
    let is_letters = |cell: &&str| !cell.is_empty() && cell.chars().all(char::is_alphabetic);
    let is_word = |three: &[&str]| three.iter().all(is_letters) && three[0] != three[1];
    cells.len() <= MAX_CELLS_TO_SPELL_WORD && cells.windows(3).any(is_word)
}

/// Tells a grid that writes its blanks, as `0` or `.`, from a sheet that leaves them empty.
#[derive(Clone, Copy, Default)]
pub(super) struct BlankCounts {
    written: usize,
    empty: usize,
}

impl BlankCounts {
    /// Margins do not count, nor does the first written cell, which may be a label.
    pub fn add_row(&mut self, cells: &[&str]) {
        let first = cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0);
        let last = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        for cell in &cells[first + 1..=last] {
            if cell.is_empty() {
                self.empty += 1;
            } else if token::is_blank(cell) || token::number(cell) == Some(0) {
                self.written += 1;
            }
        }
    }

    pub fn are_written(self) -> bool {
        self.written > self.empty + 1
    }
}
