//! The labels that a table may have above its columns and before its rows.
//!
//! Labels count up, as `1 2 3`, `A B C` and `r0 r1 r2` do. Values may count up too, so labels are dropped
//! only if they cannot be values, or if the grid has no room for them.

use super::row::Row;
use crate::format::read::alphabet::MAX_SIDE_IN_DIGITS;
use crate::format::read::token;

/// It takes this many labels to show that they count up.
const MIN_LABELS: usize = 3;

/// A row that may be the labels of the columns.
struct ColumnLabels {
    /// The number of the first label: 0 or 1.
    first: usize,
    /// Without the corner.
    count: usize,
    /// A cell before the labels, such as `row`, stands above the labels of the rows.
    has_corner: bool,
}

impl ColumnLabels {
    fn of(cells: &[&str]) -> Option<Self> {
        let written = cells.iter().copied().filter(|cell| !cell.is_empty());
        if let Some(first) = first_label(written.clone()) {
            return Some(Self { first, count: written.count(), has_corner: false });
        }
        let after_corner = written.skip(1);
        let first = first_label(after_corner.clone())?;
        Some(Self { first, count: after_corner.count(), has_corner: true })
    }

    /// Whether `header`, which has these labels, is surely no row of the grid `below` it.
    fn are_no_row(&self, header: &Row, below: &[Row]) -> bool {
        // The grid is square without the header.
        let is_spare = below.len() == self.count && below[0].cells != header.cells;
        !self.has_corner && (is_spare || !self.may_be_values(header, below))
    }

    /// Whether the labels could be a row's values. Digits from 1 always could, and digits from 0 only
    /// above side 9. Other labels could only if the rows below have letters too.
    fn may_be_values(&self, header: &Row, below: &[Row]) -> bool {
        let are_digits = header.cells.iter().all(|cell| cell.is_empty() || token::is_digits(cell));
        if are_digits {
            return self.first == 1 || self.count > MAX_SIDE_IN_DIGITS;
        }
        let is_letter = |cell: &&str| {
            cell.len() == 1 && !cell.eq_ignore_ascii_case("x") && cell.contains(char::is_alphabetic)
        };
        below.iter().any(|row| row.cells.iter().any(is_letter))
    }
}

/// Whether the cells may be the labels of columns, perhaps after one for the corner.
pub(super) fn may_be_header(cells: &[&str]) -> bool {
    ColumnLabels::of(cells).is_some()
}

pub(super) fn drop_labels(rows: &mut Vec<Row>) {
    let Some(top) = rows.iter().position(|row| !row.is_empty()) else { return };
    let header = &rows[top];
    let below = &rows[top + 1..];
    if below.is_empty() {
        return;
    }
    let first_written = |row: &Row| row.cells.iter().position(|cell| !cell.is_empty());
    let left = rows.iter().filter_map(first_written).min().unwrap_or(0);

    if let Some(labels) = ColumnLabels::of(&header.cells) {
        let labels_rows_too = has_row_labels(below, left) && below[0].cells.len() > labels.count;
        if labels_rows_too {
            rows.drain(..=top);
            drop_columns_through(left, rows);
            return;
        }
        if labels.are_no_row(header, below) {
            rows.drain(..=top);
        }
    }
    let has_spare_column = rows[0].cells.len() > rows.len();
    if has_spare_column && has_row_labels(rows, left) {
        drop_columns_through(left, rows);
    }
}

fn has_row_labels(rows: &[Row], column: usize) -> bool {
    let labels = rows.iter().map(|row| row.cells.get(column).copied().unwrap_or_default());
    first_label(labels).is_some()
}

fn drop_columns_through(last: usize, rows: &mut [Row]) {
    for row in rows {
        row.cells.drain(..=last);
    }
}

/// The number of the first label, if the labels count up from 0 or from 1.
fn first_label<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let numbers = labels.map(number_of_label);
    let first = numbers.clone().next().flatten().filter(|&first| first <= 1)?;
    let counts_up = numbers.clone().zip(first..).all(|(number, next)| number == Some(next));
    (counts_up && numbers.count() >= MIN_LABELS).then_some(first)
}

/// It is 2 for each of `2`, `B`, `c2` and `col_2`.
fn number_of_label(label: &str) -> Option<usize> {
    if let &[letter] = label.as_bytes()
        && letter.is_ascii_alphabetic()
    {
        return Some(usize::from(letter.to_ascii_lowercase() - b'a') + 1);
    }
    token::number(label.trim_start_matches(|c: char| c.is_alphabetic() || " _".contains(c)))
}
