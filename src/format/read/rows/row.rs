//! What one line is among rows.

use crate::format::read::options::ReadOptions;
use crate::format::read::{split, token};

/// The shortest row, unless the side is stated.
const MIN_CELLS: usize = 4;

pub(in crate::format::read) enum Kind<'a> {
    Empty,
    Ruler,
    /// A title, or anything too short for a row.
    Text,
    Row(Vec<&'a str>),
}

impl<'a> Kind<'a> {
    pub fn of(line: &'a str, options: &ReadOptions) -> Self {
        let text = without_label(token::before_comment(line, options));
        if token::is_ruler(text) {
            return Self::Ruler;
        }
        let cells = split::cells(text);
        if cells.len() >= options.side().unwrap_or(MIN_CELLS).min(MIN_CELLS)
            && !is_prose(&cells, options)
        {
            Self::Row(cells)
        } else if token::words(text).next().is_none() {
            Self::Empty
        } else {
            Self::Text
        }
    }
}

/// The part of a line that holds its cells.
pub(super) fn data<'a>(line: &'a str, options: &ReadOptions) -> &'a str {
    split::inside_brackets(without_label(token::before_comment(line, options)))
}

/// The line after a label such as `Row 1:` or `r1:`.
fn without_label(text: &str) -> &str {
    let rest = text.trim_start_matches([' ', '"']);
    let Some(rest) =
        ["row", "Row", "ROW", "r", "R"].iter().find_map(|word| rest.strip_prefix(word))
    else {
        return text;
    };
    let number = rest.trim_start_matches([' ', '_']);
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
    match after.trim_start_matches('"').strip_prefix([':', ',', ';', '\t', ' ']) {
        Some(cells) if after.len() < number.len() => cells,
        _ => text,
    }
}

/// A row of N cells has only the first N letters of the alphabet. With one stray letter it is still a
/// row, though a damaged one.
fn is_prose(cells: &[&str], options: &ReadOptions) -> bool {
    let is_stray = |c: char| {
        let place = c.to_digit(36).map_or(usize::MAX, |digit| digit.saturating_sub(10) as usize);
        c.is_alphabetic()
            && place >= cells.len()
            && !matches!(c, 'x' | 'X')
            && !options.is_symbol(c)
    };
    let words =
        || cells.iter().filter(|cell| !token::is_null(cell) && token::number(cell).is_none());
    let mut strays: Vec<char> =
        words().flat_map(|cell| cell.chars()).filter(|&c| is_stray(c)).collect();
    strays.sort_unstable();
    strays.dedup();
    let is_letter = |cell: &&str| cell.chars().all(char::is_alphabetic) && !cell.is_empty();
    let spells_word = |three: &[&str]| three.iter().all(is_letter) && three[0] != three[1];
    let is_year = |cell: &str| token::number(cell).is_some_and(|number| number > cells.len());
    strays.len() >= 3
        || written(cells) == 1 && is_year(cells[0])
        || !strays.is_empty() && cells.len() <= 16 && cells.windows(3).any(spells_word)
        || words().any(|cell| token::has_run_of_letters(cell) && cell.contains(char::is_lowercase))
}

/// Tells a sheet that writes its blanks, as `0` or `.`, from one that leaves them empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Blanks {
    written: usize,
    empty: usize,
}

impl Blanks {
    /// Margins do not count, nor does a first cell, which may be a label.
    pub fn count(&mut self, cells: &[&str]) {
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

pub(super) fn written(cells: &[&str]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}
