//! What the lines that are drawn in a grid say about its boxes.

use super::divider::Divider;
use super::row::{Row, usual_width};
use crate::format::read::box_shape::BoxHints;
use crate::format::read::error::Cause;
use crate::format::read::options::ReadOptions;
use crate::format::read::token::{self, dash};

/// Turns lines of dashes into rulers. Such a line is a row of blanks only if the grid writes its blanks
/// with that character, and the rows make whole grids when such lines are counted.
pub(super) fn drop_rulers_of_dashes(rows: Vec<Row>) -> Vec<Row> {
    let plain_rows: Vec<&Row> = rows.iter().filter(|row| dash(&row.line.text).is_none()).collect();
    if plain_rows.len() == rows.len() {
        return rows;
    }
    let has_only_dashes = plain_rows.is_empty();
    let width =
        if has_only_dashes { usual_width(&rows) } else { usual_width(plain_rows.iter().copied()) };
    let blank = plain_rows.iter().flat_map(|row| &row.cells).find_map(|cell| dash(cell));
    let may_be_row = |row: &Row| match dash(&row.line.text) {
        Some(mark) => (has_only_dashes || blank == Some(mark)) && row.cells.len() == width,
        None => true,
    };
    let make_whole_grids = rows.iter().filter(|row| may_be_row(row)).count().is_multiple_of(width);

    let mut kept = Vec::new();
    let mut ruler_above = None;
    for mut row in rows {
        let is_row =
            if make_whole_grids { may_be_row(&row) } else { dash(&row.line.text).is_none() };
        if !is_row {
            ruler_above = Some(Divider::of(&row.line.text));
            continue;
        }
        if let Some(ruler) = ruler_above.take() {
            row.above = ruler;
        }
        kept.push(row);
    }
    kept
}

/// The width and the height of a box, as far as the rulers or the grouping of one grid's cells show them.
pub(super) fn box_hints(rows: &[Row], options: &ReadOptions) -> Result<BoxHints, Cause> {
    let between_cells: Vec<Vec<Divider>> =
        rows.iter().map(|row| Divider::all_between(&row.cells, &row.line.text)).collect();
    let marks_between_cells: Vec<Vec<Divider>> =
        between_cells.iter().map(|row| without_spaces(row)).collect();
    let between_rows: Vec<Divider> = rows[1..].iter().map(|row| row.above).collect();

    // Bars that shift from row to row draw a jigsaw's regions.
    let common_marks = same_in_all_rows(&marks_between_cells);
    let has_bars = rows.iter().all(|row| row.line.text.contains(token::is_bar));
    if has_bars && common_marks.is_none() {
        return Err(Cause::Regions);
    }
    let width_by_marks = common_marks.and_then(Divider::box_size);
    let width_by_spaces = same_in_all_rows(&between_cells).and_then(Divider::box_size);
    let width = width_by_marks.or(width_by_spaces);
    let height = Divider::box_size(&between_rows);

    // A drawing with lines between all its rows but not all its columns, or the other way round, shows
    // boxes that are whole rows or columns.
    let is_ruled = |dividers: &[Divider]| dividers.iter().all(|divider| divider.has_marks());
    let is_drawing = rows[0].line.text.contains('│');
    let is_box_open = width.is_none() && height.is_none() && options.shape.is_none();
    if is_drawing && is_box_open && is_ruled(&between_rows) != is_ruled(&between_cells[0]) {
        return Err(Cause::UnclearBox("the drawing shows a Latin square".into()));
    }
    Ok(BoxHints { width, height, numbers_above: None })
}

fn without_spaces(dividers: &[Divider]) -> Vec<Divider> {
    dividers.iter().map(|divider| divider.without_spaces()).collect()
}

fn same_in_all_rows(rows: &[Vec<Divider>]) -> Option<&[Divider]> {
    let first = rows.first()?;
    rows.iter().all(|row| row == first).then_some(first)
}
