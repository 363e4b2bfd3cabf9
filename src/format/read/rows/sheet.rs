//! What a spreadsheet adds around a grid: labels and empty margins.

use std::ops::Range;

use super::row::written;
use crate::format::read::error::Cause;
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::split::Divider;
use crate::format::read::token;
use crate::grid::{Shape, is_square};

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: &'a Line,
    pub cells: Vec<&'a str>,
    /// The ruler or the empty lines above it.
    pub above: Divider,
    pub is_below_gap: bool,
}

/// The first number of labels that count up, as `1 2 3`, `A B C` and `r0 r1 r2` do.
fn first_label<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let number = |label: &str| match token::single_char(label).and_then(|c| c.to_digit(36)) {
        Some(digit @ 10..) => Some(digit as usize - 9),
        _ => {
            token::number(label.trim_start_matches(|c: char| c.is_alphabetic() || " _".contains(c)))
        }
    };
    let first = number(labels.clone().next()?).filter(|&first| first <= 1)?;
    let counts_up = labels.clone().zip(first..).all(|(label, place)| number(label) == Some(place));
    (counts_up && labels.count() >= 3).then_some(first)
}

/// Whether the cells may be the labels of columns, perhaps after one for the corner.
pub(super) fn may_be_header(cells: &[&str]) -> bool {
    let labels = cells.iter().copied().filter(|cell| !cell.is_empty());
    first_label(labels.clone()).or(first_label(labels.skip(1))).is_some()
}

/// Values may count up too, so labels go only where the grid has no room for them.
pub(super) fn drop_labels(rows: &mut Vec<Row>) {
    let is_written = |cell: &&str| !cell.is_empty();
    let Some(top) = rows.iter().position(|row| written(&row.cells) > 0) else { return };
    if top + 1 == rows.len() {
        return;
    }
    let header = &rows[top].cells;
    let labels = || header.iter().copied().filter(is_written);
    let (start, corner) = match first_label(labels()) {
        Some(start) => (Some(start), 0),
        None => (first_label(labels().skip(1)), 1),
    };
    let (count, below) = (labels().count() - corner, rows.len() - top - 1);
    let left =
        rows.iter().filter_map(|row| row.cells.iter().position(is_written)).min().unwrap_or(0);
    let has_row_labels = |rows: &[Row]| {
        let labels = rows.iter().map(|row| row.cells.get(left).copied().unwrap_or_default());
        first_label(labels).is_some()
    };
    let is_letter = |cell: &&str| {
        cell.len() == 1 && !cell.eq_ignore_ascii_case("x") && cell.contains(char::is_alphabetic)
    };
    let may_be_values = if labels().all(token::is_digits) {
        start == Some(1) || count > 9
    } else {
        rows[top + 1..].iter().any(|row| row.cells.iter().any(is_letter))
    };
    let has_both = has_row_labels(&rows[top + 1..]) && rows[top + 1].cells.len() > count;
    let is_spare = below == count && rows[top + 1].cells != *header;
    let is_header = has_both || corner == 0 && (is_spare || !may_be_values);
    if start.is_some() && is_header {
        rows.drain(..=top);
    }
    if start.is_some() && has_both
        || has_row_labels(rows) && written(&rows[0].cells).max(rows[0].cells.len()) > rows.len()
    {
        for row in rows {
            row.cells.drain(..=left);
        }
    }
}

/// Grids whose blanks are empty cells may be stacked without anything between them, or with one empty
/// row. A row with only a first cell could be a title.
pub(super) fn cut_stack<'r, 'a>(
    rows: &'r [Row<'a>],
    side: usize,
) -> Option<impl Iterator<Item = &'r [Row<'a>]>> {
    let is_empty = |row: &Row| written(&row.cells) == 0;
    let is_flush =
        rows.len().is_multiple_of(side) && rows.iter().all(|row| written(&row.cells[1..]) > 0);
    let is_parted = (rows.len() + 1).is_multiple_of(side + 1)
        && rows.iter().skip(side).step_by(side + 1).all(is_empty)
        && rows.iter().step_by(side + 1).any(|row| written(&row.cells[1..]) > 0);
    let step = if is_flush { side } else { side + 1 };
    (is_flush || is_parted).then(|| rows.chunks(step).map(move |grid| &grid[..side]))
}

/// A sheet that is 4x4, 9x9 or the like is the grid. Otherwise that is the smallest usual square that
/// holds every written cell, if it can lie in only one place. Rows must be equally long.
pub(super) fn drop_margins(rows: &mut Vec<Row>, options: &ReadOptions) -> Result<(), Cause> {
    let (height, width) = (rows.len(), rows[0].cells.len());
    if height == width && options.side().map_or(is_square(width), |side| side == width) {
        return Ok(());
    }
    let span = |length, is_used: &dyn Fn(usize) -> bool| {
        Some((0..length).position(is_used)?..(0..length).rposition(is_used)? + 1)
    };
    let down = span(height, &|row| written(&rows[row].cells) > 0);
    let across = span(width, &|column| rows.iter().any(|row| !row.cells[column].is_empty()));
    let (Some(down), Some(across)) = (down, across) else {
        rows.clear();
        return Ok(());
    };
    let value =
        |cell: &str| token::number(cell).or(Some(token::single_char(cell)?.to_digit(36)? as usize));
    let highest = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| value(cell)).max();
    let (room, needed) = (height.min(width), down.len().max(across.len()));
    // Without its highest value, an 8x8 is as likely a 9x9 with an empty edge.
    let is_usual = |&side: &usize| {
        let is_plain = highest == Some(side) && !(is_square(side + 1) && side < room);
        is_square(side) && side > 1
            || is_plain && Shape::usual(side).is_some()
            || side == width && side == height
    };
    let side = options.side().or((needed..=room).find(is_usual));
    let side = side.filter(|side| (needed..=room).contains(side));
    let side = side.ok_or(Cause::NotSquare { rows: height, columns: width })?;
    let start = |span: &Range<usize>, length: usize| {
        let start = span.end.saturating_sub(side);
        if start == span.start.min(length - side) { Ok(start) } else { Err(Cause::Margins) }
    };
    let (top, left) = (start(&down, height)?, start(&across, width)?);
    // `1,,,` may be a title above a grid whose last row is empty.
    if top + side < height && written(&rows[top].cells[left + 1..]) == 0 {
        return Err(Cause::Margins);
    }
    rows.truncate(top + side);
    rows.drain(..top);
    for row in rows {
        row.cells = row.cells[left..left + side].to_vec();
    }
    Ok(())
}
