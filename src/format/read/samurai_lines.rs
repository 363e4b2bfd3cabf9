//! What one line is among the rows of a samurai.

use super::options::ReadOptions;
use super::samurai::{self, SIDE};
use super::{comment, split, token};

/// The shortest row has 9 cells, and a damaged one a few less.
const MIN_CELLS: usize = 7;

/// No row is longer, even if it writes 5 as `5.000000000000000000e+00`. A longer line is not cut up.
const MAX_ROW_BYTES: usize = 32 * SIDE;

pub(super) enum SamuraiLine<'a> {
    /// An empty line or a ruler.
    Spacing,
    Text,
    Row {
        cells: Vec<&'a str>,
        comment: &'a str,
    },
}

/// How a file writes its rows.
pub(super) struct RowStyle {
    /// Whether it writes `-` for blanks or holes, so that a line of dashes may be a row.
    has_dashes_in_rows: bool,
}

impl RowStyle {
    /// The style of a file that starts with these lines.
    pub fn of(lines: &[String]) -> Self {
        let has_dash_and_digit = |line: &String| {
            let has_dash = token::words(line).any(|word| word != "-1" && word.contains('-'));
            has_dash && line.contains(|c: char| c.is_ascii_digit()) && !token::is_title(line)
        };
        Self { has_dashes_in_rows: lines.iter().any(has_dash_and_digit) }
    }

    /// `row` is the number of the row that comes next, from 0.
    pub fn kind_of<'a>(&self, line: &'a str, row: usize, options: &ReadOptions) -> SamuraiLine<'a> {
        if self.is_spacing(line, row) {
            return SamuraiLine::Spacing;
        }
        // A row may mark its holes with `#`, which elsewhere starts a comment.
        let has_word = token::words(line).any(|word| is_word(word, options));
        if !has_word && let Some(cells) = fitting_cells(line, row) {
            return SamuraiLine::Row { cells, comment: "" };
        }
        let (text, comment) = comment::split_off(line, options);
        let cells = fitting_cells(text, row).unwrap_or_else(|| most_cells(text));
        if cells.len() < MIN_CELLS || token::words(text).any(|word| is_word(word, options)) {
            return SamuraiLine::Text;
        }
        SamuraiLine::Row { cells, comment }
    }

    fn is_spacing(&self, line: &str, row: usize) -> bool {
        if token::words(line).next().is_none() {
            // Within a samurai, a spreadsheet's empty row is a row of blanks.
            return row == 0
                || !line.contains([',', ';', '\t'])
                || split::cells(line).len() != SIDE;
        }
        let may_be_blanks = self.has_dashes_in_rows && !line.contains(['+', '=']);
        is_ruler(line) && !(may_be_blanks && fitting_cells(line, row).is_some())
    }
}

/// The first row has 18 cells, or 21 with its holes. A damaged one may have one more or less.
pub(super) fn may_be_first_row(line: &str, options: &ReadOptions) -> bool {
    let has_length = |text: &str| {
        if text.len() > MAX_ROW_BYTES {
            return false;
        }
        let counts = [split::cells(text).len(), characters(text).len()];
        counts.iter().any(|count| (17..=22).contains(count))
    };
    has_length(line) || has_length(comment::strip(line, options))
}

/// Whether it may be a row of a 4x4 or a 6x6.
pub(super) fn is_short_row(line: &str, options: &ReadOptions) -> bool {
    let text = comment::strip(line, options);
    let has_word = token::words(text).any(|word| is_word(word, options));
    !has_word && (ReadOptions::MIN_UNSTATED_SIDE..MIN_CELLS).contains(&most_cells(text).len())
}

/// Whether it is `21` or `21 21`.
pub(super) fn is_size(line: &str) -> bool {
    let mut words = token::words(line).peekable();
    words.peek().is_some() && words.all(|word| token::number(word) == Some(SIDE))
}

pub(super) fn is_ruler(line: &str) -> bool {
    token::is_ruler(line) || token::dash(line) == Some('-')
}

/// Whether it has three letters in a row that are no cells.
fn is_word(word: &str, options: &ReadOptions) -> bool {
    let is_cell = |c: char| !c.is_alphabetic() || matches!(c, 'x' | 'X') || options.is_symbol(c);
    token::has_run_of_letters(word) && !token::is_null(word) && !word.chars().all(is_cell)
}

/// The cells of the row with this number, if the text can be cut into a right number of them.
fn fitting_cells(text: &str, row: usize) -> Option<Vec<&str>> {
    let mut fields = split::cells(text);
    // A list may end in a comma. But where blanks are empty fields, one too many is a fault.
    let empty_fields = fields.iter().filter(|field| field.is_empty()).count();
    if empty_fields == 1 && !samurai::fits(row, fields.len()) {
        fields.pop_if(|last| last.is_empty());
    }
    if samurai::fits(row, fields.len()) {
        return Some(fields);
    }
    let cells = characters(text);
    samurai::fits(row, cells.len()).then_some(cells)
}

/// The cells of a damaged row: its fields or its characters, whichever are more.
fn most_cells(text: &str) -> Vec<&str> {
    std::cmp::max_by_key(split::cells(text), characters(text), Vec::len)
}

/// Each character that separates no cells. Only a few more are taken than any row has.
fn characters(text: &str) -> Vec<&str> {
    token::words(text).flat_map(token::characters).take(4 * SIDE).collect()
}
