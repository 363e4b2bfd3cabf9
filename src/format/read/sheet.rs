//! Finding the grid in a sheet with labels or with empty rows and columns around it.

use std::ops::Range;

use super::ReadOptions;
use super::divider::Divider;
use super::error::Cause;
use super::row::Field;
use super::token;
use crate::grid::Shape;

/// A row that has been cut into cells.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    pub line: usize,
    pub above: Divider,
    pub fields: Vec<Field<'a>>,
    pub is_note: bool,
}

impl Cells<'_> {
    /// From the first cell that is not empty to the last.
    pub fn content(&self) -> Option<Range<usize>> {
        span(self.fields.iter().map(|field| !field.text.is_empty()))
    }

    /// Whether an empty cell lies between two that are not.
    pub fn has_holes(&self) -> bool {
        self.content()
            .is_some_and(|content| self.fields[content].iter().any(|field| field.text.is_empty()))
    }

    pub fn narrowed(&self, columns: Range<usize>) -> Self {
        Self { fields: self.fields[columns].to_vec(), ..*self }
    }
}

fn span(
    mut filled: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone,
) -> Option<Range<usize>> {
    Some(filled.clone().position(|filled| filled)?..filled.rposition(|filled| filled)? + 1)
}

/// The rows below a row of column labels, which may have a word in its corner.
pub(super) fn without_label_row<'a>(rows: &[Cells<'a>]) -> Option<Vec<Cells<'a>>> {
    let first = rows.iter().position(|row| row.content().is_some() && row.fields.len() >= 4)?;
    let labels = || rows[first].fields.iter().map(|field| field.text).filter(|t| !t.is_empty());
    (token::is_label_sequence(labels()) || token::is_label_sequence(labels().skip(1)))
        .then(|| rows[first + 1..].to_vec())
}

/// The cells to the right of a column of row labels. Notes have no label and stay as they are.
pub(super) fn without_label_column<'a>(rows: &[Cells<'a>]) -> Option<Vec<Cells<'a>>> {
    let width = rows.iter().map(|row| row.fields.len()).max()?;
    let is_labelled =
        |row: &Cells| row.content().is_some() && (!row.is_note || row.fields.len() == width);
    let labelled = || rows.iter().filter(|row| is_labelled(row));
    let column = labelled().filter_map(|row| Some(row.content()?.start)).min()?;
    token::is_label_sequence(labelled().map(|row| row.fields[column].text)).then(|| {
        let cut = |row: &Cells<'a>| row.narrowed(column + 1..row.fields.len());
        rows.iter().filter(|row| is_labelled(row)).map(cut).collect()
    })
}

/// The grids in equally long rows whose blanks are empty cells. `None` if there are too few rows.
pub(super) fn crop<'a>(
    rows: &[Cells<'a>],
    options: &ReadOptions,
) -> Option<Result<Vec<Vec<Cells<'a>>>, Cause>> {
    let (height, width) = (rows.len(), rows.first()?.fields.len());
    let filled_rows = span(rows.iter().map(|row| row.content().is_some())).unwrap_or(0..0);
    let filled_columns = rows
        .iter()
        .filter_map(Cells::content)
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    let filled_columns = filled_columns.unwrap_or(0..0);
    let texts = || rows.iter().flat_map(|row| &row.fields).map(|field| field.text);
    let largest = texts().filter_map(token::number).filter(|&number| number <= width).max();
    let least = filled_columns.len().max(largest.unwrap_or(0));

    let is_side = |side: &usize| Shape::usual(*side).is_some();
    let is_square = |side: usize| side.isqrt().pow(2) == side;
    let needed = least.max(filled_rows.len());
    let side = match options.side() {
        Some(side) => side,
        // An 8x8 with a margin, or a 9x9 with an empty edge and no 9.
        None if height == width
            && is_square(width)
            && is_side(&needed)
            && needed < width
            && !is_square(needed)
            && [filled_rows.len(), filled_columns.len()] == [needed; 2]
            && largest == Some(needed) =>
        {
            return Some(Err(Cause::MarginOrBlanks(needed, width)));
        }
        // A square sheet is the grid, unless its content fits the nearest 4x4, 9x9 and so on.
        None if height == width && (4..=width.isqrt().pow(2)).contains(&needed) => {
            width.isqrt().pow(2)
        }
        None if height == width && (is_side(&width) || least == width) => width,
        None if filled_rows.is_empty() => return None,
        None if filled_rows.len() > width => {
            (least..=width).rev().find(|&side| is_square(side) || side == least).filter(is_side)?
        }
        // An unusual side must be borne out by its top value, or it may be a 9x9 that lacks a row.
        None => (needed..=width).find(is_side).filter(|&side| {
            is_square(side)
                || largest.is_none_or(|n| n == side)
                || texts().any(|text| text.starts_with(char::is_alphabetic))
        })?,
    };
    if side > height || side > width || filled_columns.len() > side {
        return None;
    }
    let starts = match filled_rows.len() <= side {
        true => place(&filled_rows, side, height).map(|start| vec![start]),
        false => Some(stacked(rows, filled_rows, side)?),
    };
    let Some((starts, left)) = starts.zip(place(&filled_columns, side, width)) else {
        return Some(Err(Cause::Margins));
    };
    let grid = |top: usize| rows[top..top + side].iter().map(|row| row.narrowed(left..left + side));
    Some(Ok(starts.into_iter().map(|top| grid(top).collect()).collect()))
}

/// Where a window of `side` starts that holds `content` and lies within `0..total`, if only one
/// does.
fn place(content: &Range<usize>, side: usize, total: usize) -> Option<usize> {
    let (first, last) = (content.end.saturating_sub(side), content.start.min(total - side));
    (first == last).then_some(first)
}

/// The first rows of grids that lie below one another. Empty rows may part them, so each grid must
/// show its own first and last row.
fn stacked(rows: &[Cells], mut rest: Range<usize>, side: usize) -> Option<Vec<usize>> {
    let mut starts = Vec::new();
    while let Some(top) = rest.find(|&row| rows[row].content().is_some()) {
        rows.get(top + side - 1)?.content()?;
        starts.push(top);
        rest.start = top + side;
    }
    Some(starts)
}
