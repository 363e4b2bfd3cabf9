//! Finding the grids in a sheet whose blanks are empty cells, and so look just like its margins.

use std::ops::Range;

use super::row::{Row, count_written};
use crate::format::read::error::Cause;
use crate::format::read::options::ReadOptions;
use crate::format::read::token;
use crate::grid::{Shape, is_square};

/// The grids of a sheet that stacks them with nothing between, or with one empty row. `None` if the rows
/// fit neither pattern.
pub(super) fn cut_stack<'r, 'a>(
    rows: &'r [Row<'a>],
    side: usize,
) -> Option<impl Iterator<Item = &'r [Row<'a>]>> {
    // A row with only a first cell could be a title.
    let is_surely_row = |row: &Row| count_written(&row.cells[1..]) > 0;
    let is_flush = rows.len().is_multiple_of(side) && rows.iter().all(is_surely_row);
    let has_gaps = (rows.len() + 1).is_multiple_of(side + 1)
        && rows.iter().skip(side).step_by(side + 1).all(Row::is_empty)
        && rows.iter().step_by(side + 1).any(is_surely_row);
    if !is_flush && !has_gaps {
        return None;
    }
    let step = if is_flush { side } else { side + 1 };
    Some(rows.chunks(step).map(move |grid| &grid[..side]))
}

/// Cuts a sheet down to its one grid, or to nothing if no cell is written. Rows must be equally long.
///
/// A sheet that is 4x4, 9x9 or the like is the grid. Otherwise the grid is the smallest usual square that
/// holds every written cell, if that square can lie in only one place.
pub(super) fn drop_margins(rows: &mut Vec<Row>, options: &ReadOptions) -> Result<(), Cause> {
    let height = rows.len();
    let width = rows[0].cells.len();
    if height == width && options.side().map_or(is_square(width), |side| side == width) {
        return Ok(());
    }
    let used_rows = used_span(height, |row| !rows[row].is_empty());
    let used_columns =
        used_span(width, |column| rows.iter().any(|row| !row.cells[column].is_empty()));
    if used_rows.is_empty() {
        rows.clear();
        return Ok(());
    }
    let least_side = used_rows.len().max(used_columns.len());
    let Some(side) = side_of_grid(rows, least_side, options) else {
        return Err(Cause::NotSquare { rows: height, columns: width });
    };
    let top = only_start(side, used_rows, height)?;
    let left = only_start(side, used_columns, width)?;
    // `1,,,` may be a title above a grid whose last row is empty.
    if top + side < height && count_written(&rows[top].cells[left + 1..]) == 0 {
        return Err(Cause::Margins);
    }
    rows.truncate(top + side);
    rows.drain(..top);
    for row in rows {
        row.cells = row.cells[left..left + side].to_vec();
    }
    Ok(())
}

/// The range from the first used row or column to the last, out of `length`. It is empty if none is used.
fn used_span(length: usize, is_used: impl Fn(usize) -> bool) -> Range<usize> {
    let start = (0..length).position(&is_used).unwrap_or(0);
    let end = (0..length).rposition(&is_used).map_or(0, |last| last + 1);
    start..end
}

/// The stated side, or else the smallest usual one. It must be at least `least`, and fit in the sheet.
fn side_of_grid(rows: &[Row], least: usize, options: &ReadOptions) -> Option<usize> {
    let height = rows.len();
    let width = rows[0].cells.len();
    let most = height.min(width);
    if let Some(stated) = options.side() {
        return (least..=most).contains(&stated).then_some(stated);
    }
    let highest_value = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| value(cell)).max();
    (least..=most).find(|&side| {
        let has_square_boxes = side > 1 && is_square(side);
        let is_whole_sheet = side == width && side == height;
        // Any other side has to be the highest value. Even then, an 8x8 is as likely a 9x9 with an empty
        // edge, if the sheet has room for that.
        let may_be_larger = is_square(side + 1) && side < most;
        let fits_values =
            highest_value == Some(side) && !may_be_larger && Shape::usual(side).is_some();
        has_square_boxes || is_whole_sheet || fits_values
    })
}

/// The value of a cell that holds a number, or one character of `1-9A-Z`.
fn value(cell: &str) -> Option<usize> {
    if let Some(number) = token::number(cell) {
        return Some(number);
    }
    let digit = token::single_char(cell)?.to_digit(36)?;
    Some(digit as usize)
}

/// The row or column, out of `length`, at which a grid must start to cover those that are used. Fails if
/// it could start at several.
fn only_start(side: usize, used: Range<usize>, length: usize) -> Result<usize, Cause> {
    let earliest = used.end.saturating_sub(side);
    let latest = used.start.min(length - side);
    if earliest == latest { Ok(earliest) } else { Err(Cause::Margins) }
}
