//! The notes, numbers and labels above grids, which look like rows themselves.

use std::ops::Range;

use super::table::{self, RowKind, Table, TableRow};
use crate::format::read::token;

/// How many lines besides its rows may belong to one grid of a numbered stack.
const MAX_FRAME: usize = 4;

/// The column of row labels, if the rows start with one.
pub(super) fn label_column(rows: &[TableRow]) -> Option<usize> {
    let column = table::columns(rows).start;
    let cells = rows.iter().filter(|row| row.is_row()).map(|row| row.fields.get(column));
    token::is_label_sequence(cells.map(|cell| cell.map_or("", |cell| cell.text))).then_some(column)
}

/// The row's only cell, if that is a number in the first column, as a grid's number would be.
pub(super) fn lone_number(row: &TableRow, column: usize) -> Option<usize> {
    (row.is_row() && row.content()? == (column..column + 1))
        .then(|| token::number(row.words().next()?))?
}

impl Table<'_> {
    /// `number` is the one that the next grid would have above it, and is kept up to date.
    pub fn mark_headings(&mut self, number: &mut Option<usize>) {
        for row in self.rows.iter_mut().filter(|row| row.fields.len() != self.width) {
            if row.fields.len() <= 3 || row.row.is_note && !row.row.is_puzzle() {
                row.kind = RowKind::Title;
            }
        }
        let columns = table::columns(&self.rows);
        // The last labels, and how many rows have come since the last heading.
        let (mut labels, mut height) = (None, 0);
        for i in 0..self.rows.len() {
            if height == 0 && self.is_sheet {
                self.mark_numbers(i, &columns, number);
            }
            let row = self.rows[i].row;
            let is_first = height == 0 && (i == 0 || self.rows[i - 1].kind != RowKind::Labels);
            let has_row_labels = || label_column(self.below(i)).is_some();
            let repeats = labels == Some(&row.text)
                && height + usize::from(has_row_labels()) >= columns.len();
            if repeats || self.rows[i].could_be_labels() && self.are_labels(i, &columns, is_first) {
                (self.rows[i].kind, labels) = (RowKind::Labels, Some(&row.text));
            }
            // Empty rows below a title may be a margin, but labels stand right above their grid.
            let counts = !is_first || self.rows[i].content().is_some();
            height = if self.rows[i].is_heading() { 0 } else { height + usize::from(counts) };
        }
        self.restore_damaged_rows();
    }

    /// As many rows as it takes to see that they have labels.
    fn below(&self, i: usize) -> &[TableRow<'_>] {
        &self.rows[i + 1..self.rows.len().min(i + 5)]
    }

    /// `1 2 3 4 5 6 7 8 9` may be a first row. It is labels if the rows have labels too, if its
    /// symbols are foreign to the rows below, or if whole grids remain only without it.
    fn are_labels(&self, i: usize, columns: &Range<usize>, is_first: bool) -> bool {
        let (row, below, side) = (&self.rows[i], &self.rows[i + 1..], columns.len());
        let (count, next) = (row.words().count(), self.below(i));
        let is_letter =
            |word: &str| word.starts_with(char::is_alphabetic) && !token::could_be_blank(word);
        let is_foreign = || {
            next.len() == 4
                && row.words().skip(1).all(is_letter)
                && !next.iter().flat_map(TableRow::words).any(is_letter)
        };
        let leaves_grids = || {
            let ends = |(j, other): (usize, &TableRow)| {
                other.is_heading() || j >= side && other.row.text == row.row.text
            };
            let height = 1 + below.iter().enumerate().position(ends).unwrap_or(below.len());
            height > 1 && !height.is_multiple_of(side) && (!self.is_sheet || height < 2 * side)
        };
        row.kind == RowKind::Title
            || count + 1 == side && label_column(next).is_some()
            || count + 1 >= side && (is_foreign() || is_first && leaves_grids())
    }

    /// A spreadsheet saves the title `1` as `1,,,,,,,,`, which looks like a row. It is a title if `2`,
    /// `3` and so on follow it, each one grid further down. That grid may have lost a row.
    fn mark_numbers(&mut self, first: usize, columns: &Range<usize>, expected: &mut Option<usize>) {
        let number_at = |i: usize| lone_number(self.rows.get(i)?, columns.start);
        let Some(start) = number_at(first) else { return };
        let shorter = (columns.len().max(2)..=self.width).rev();
        let periods = (self.width + 1..=self.width + MAX_FRAME).chain(shorter);
        let next = |&(i, number, period): &(usize, usize, Option<usize>)| {
            let number = number.checked_add(1)?;
            let mut periods = period.into_iter().chain(periods.clone());
            let found = periods.find(|period| number_at(i + period) == Some(number))?;
            Some((i + found, number, period.or(Some(found))))
        };
        let titles: Vec<_> = std::iter::successors(Some((first, start, None)), next).collect();
        let (last, number, _) = titles[titles.len() - 1];
        let below = self.rows[last + 1..].iter().take_while(|row| !row.row.is_title).count();
        let is_stack = match titles.len() {
            1 => *expected == Some(start) && below >= columns.len(),
            2 => below <= self.width + MAX_FRAME,
            _ => true,
        };
        if is_stack {
            titles.iter().for_each(|&(i, ..)| self.rows[i].kind = RowKind::Title);
            *expected = number.checked_add(1);
        }
    }

    /// A row that lost or gained cells can look like a date or a count. It is a row if a grid
    /// beside it lacks one.
    fn restore_damaged_rows(&mut self) {
        let width = self.width.max(1);
        let heights: Vec<_> =
            self.rows.split(TableRow::is_heading).map(|s| s.len() % width).collect();
        let headings = self.rows.iter_mut().filter(|row| row.is_heading());
        for (row, (&before, &after)) in headings.zip(heights.iter().zip(&heights[1..])) {
            let is_near = row.fields.len().abs_diff(width) == 1 && before + after > 0;
            let fills_gap = before > 0 && after > 0 && before + after + 1 == width;
            if row.kind == RowKind::Title && !row.row.is_title && (is_near || fills_gap) {
                row.kind = RowKind::Row;
            }
        }
    }
}
