//! Telling a list of records from the rows or cells of one grid.

use super::value::RawJson;
use crate::format::read::grid_text;
use crate::format::read::options::ReadOptions;

/// Whether a list's items are records.
pub(super) fn are_records(items: &[RawJson], options: &ReadOptions) -> bool {
    if items.iter().any(|&item| is_more_than_a_row(item, options)) {
        return true;
    }
    // N items of N cells may be the rows of one large grid, but any other number of them cannot.
    let areas = items.iter().filter_map(|&item| area_of_grid(item, options));
    let whole_grids = areas.filter(|&area| area != items.len()).count();
    whole_grids > 0 && 2 * whole_grids >= items.len()
}

/// Whether a list's item can be neither a row nor a cell: it is nested, or is a grid with a value twice.
pub(super) fn is_more_than_a_row(item: RawJson, options: &ReadOptions) -> bool {
    let is_nested_list = item.is_list() && item.source[1..].contains(['[', '{']);
    if item.is_object() || is_nested_list {
        return true;
    }
    let Some(record) = grid_text::record_if_grid(&item.text(), 0, options) else { return false };
    record.puzzle().is_some_and(grid_text::repeats_a_value)
}

/// The number of cells, if the item is a sound grid.
fn area_of_grid(item: RawJson, options: &ReadOptions) -> Option<usize> {
    let record = grid_text::record_if_grid(&item.text(), 0, options)?;
    Some(record.puzzle()?.board().cell_count())
}
