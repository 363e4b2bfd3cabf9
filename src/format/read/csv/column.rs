//! Choosing the column that holds the puzzles, from the header and the first records.

use std::ops::Range;

use super::header::{CsvHeader, width};
use crate::format::read::error::Cause;
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::Role;
use crate::format::read::record::Entry;
use crate::format::read::{grid_text, token};

/// How many records may have to be seen to tell the puzzle's column from its solution's.
const MAX_RECORDS_AHEAD: usize = 32;

/// The lengths of a field that is taken for an id, and not for what is left of a puzzle.
const ID_LENGTHS: Range<usize> = 1..8;

/// A sound grid in one field of a record.
struct GridField {
    column: usize,
    role: Role,
    entry: Entry,
}

impl GridField {
    /// Whether it has blanks, in a column whose name speaks of neither puzzles nor solutions.
    fn is_unnamed_puzzle(&self) -> bool {
        self.role == Role::Other && !self.entry.is_full()
    }
}

/// A column that is named for puzzles and holds one, or else a column with blanks. If no record has
/// either, it is a named column whose puzzles are all damaged, or a column of full grids.
///
/// `None` if no column holds puzzles, as when the supposed header is a title with a comma in it.
pub(super) fn choose(
    header: &CsvHeader,
    records: impl Iterator<Item = Vec<String>>,
    options: &ReadOptions,
) -> Result<Option<usize>, Cause> {
    let named = header.column_named_for_puzzles();
    if options.column.is_some() {
        return Ok(named);
    }
    // In our own output, a grid in another column is never the puzzle, even if `puzzle` holds none.
    if named.is_some() && named == header.own_puzzle_column() {
        return Ok(named);
    }
    let mut fallback = None;
    for fields in records.take(MAX_RECORDS_AHEAD) {
        if width(&fields) == 0 {
            continue;
        }
        // Until a name or a grid vouches for the header, it is a title if the next line does not fit
        // it, or is itself a header.
        let may_be_title = named.is_none() && fallback.is_none();
        if !header.fits(&fields) {
            if may_be_title {
                return Ok(None);
            }
            continue;
        }
        let grids = grids_in(&fields, header, options);
        if may_be_title && grids.is_empty() && has_name_for_puzzles(&fields, options) {
            return Ok(None);
        }
        if let Some(column) = column_with_puzzle(&grids)? {
            return Ok(Some(column));
        }
        if fallback.is_none() {
            fallback = column_without_puzzle(&fields, &grids, header);
        }
    }
    Ok(fallback)
}

/// The sound grids of a record, the likeliest puzzle first: by the column's name, and then those with blanks.
fn grids_in(fields: &[String], header: &CsvHeader, options: &ReadOptions) -> Vec<GridField> {
    let mut grids = Vec::new();
    for (column, field) in fields.iter().enumerate() {
        if let Some(record) = grid_text::record_if_grid(field, 0, options)
            && let Ok(entry) = record.entry
        {
            grids.push(GridField { column, role: header.roles[column], entry });
        }
    }
    grids.sort_by_key(|grid| (grid.role, grid.entry.is_full()));
    grids
}

fn has_name_for_puzzles(fields: &[String], options: &ReadOptions) -> bool {
    fields.iter().any(|name| Role::of(name, options).is_puzzle())
}

/// The column, if this record settles it. Two different puzzles with no name to decide are an error.
fn column_with_puzzle(grids: &[GridField]) -> Result<Option<usize>, Cause> {
    let [first, others @ ..] = grids else { return Ok(None) };
    if first.role.is_puzzle() {
        return Ok(Some(first.column));
    }
    if !first.is_unnamed_puzzle() {
        return Ok(None);
    }
    if let Some(second) = others.first()
        && second.is_unnamed_puzzle()
        && second.entry.puzzle != first.entry.puzzle
    {
        return Err(Cause::SeveralColumns);
    }
    Ok(Some(first.column))
}

/// The likeliest column in a record that has no sound puzzle, though it may have other grids.
fn column_without_puzzle(
    fields: &[String],
    grids: &[GridField],
    header: &CsvHeader,
) -> Option<usize> {
    let named = header.column_named_for_puzzles();
    let Some(other_grid) = grids.first() else {
        // In a single column, the field may be one row of a grid under the title `Puzzle`.
        let is_damaged = |field: &str| token::is_gridlike(field) || token::is_rounded(field);
        return named.filter(|&column| header.column_count() > 1 && is_damaged(&fields[column]));
    };
    // A column of ids may be called `puzzle`, but a long or empty field there is a puzzle that is lost.
    match named {
        Some(column) if !ID_LENGTHS.contains(&fields[column].trim().len()) => Some(column),
        _ => Some(other_grid.column),
    }
}
