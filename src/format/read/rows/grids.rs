//! Cutting a block of lines into grids.
//!
//! A damaged grid is `invalid` in its place only if it is clearly one grid. Otherwise nobody can say
//! how many answers are missing, and the file is refused.

use std::mem;
use std::ops::RangeInclusive;

use super::divider::Divider;
use super::row::{BlankCounts, LineKind, Row, count_written, usual_width};
use super::{labels, rulers, sheet};
use crate::format::exchange::jigsaw;
use crate::format::read::box_shape::BoxHints;
use crate::format::read::error::{Cause, ReadError};
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::record::{Entry, Record};
use crate::format::read::{cells, comment, passthrough, token, unread};

/// A sheet whose height and width differ by no more than this is clearly one grid.
const MAX_EXCESS_OF_SHEET: usize = 2;

/// A record for each grid in the block. An error ends the file.
pub(super) fn read(
    lines: &[Line],
    numbers_above: Option<[usize; 2]>,
    options: &ReadOptions,
) -> Result<Vec<Record>, ReadError> {
    let mut rows = rows_of(lines, options);
    align_empty_rows(&mut rows);
    let is_sheet = has_empty_cells_as_blanks(&rows);
    if !is_sheet {
        drop_empty_cells(&mut rows, options);
    }
    let mut rows = rulers::drop_rulers_of_dashes(rows);
    labels::drop_labels(&mut rows);
    if rows.is_empty() {
        return Ok(Vec::new());
    }
    let reader = GridReader { lines, numbers_above, options };
    if is_sheet { reader.read_sheet(rows) } else { reader.read_stack(&rows) }
}

/// The block's rows, each with the ruler or the gap above it.
fn rows_of<'a>(lines: &'a [Line], options: &ReadOptions) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    let mut above = Divider::default();
    let mut is_below_gap = false;
    for line in lines {
        match LineKind::of(&line.text, options) {
            LineKind::Row(cells) => {
                rows.push(Row { line, cells, above: mem::take(&mut above), is_below_gap });
                is_below_gap = false;
            }
            LineKind::Ruler => above = Divider::of(&line.text),
            LineKind::Empty | LineKind::Text => {
                above.add_empty_line();
                is_below_gap = true;
            }
        }
    }
    rows
}

/// A row of only bars and spaces does not show how many cells it has. If its bars stand where those of
/// the first written row do, it gets an empty cell at each place where that row has a cell.
fn align_empty_rows(rows: &mut [Row]) {
    let Some(pattern) = rows.iter().find(|row| !row.is_empty()).cloned() else { return };
    let pattern_bars = offsets_of_bars(&pattern.line.text);
    for row in rows.iter_mut().filter(|row| row.is_empty()) {
        let text = row.line.text.as_str();
        let is_drawing = text.chars().all(|c| c == ' ' || token::is_bar(c));
        let lacks_cells = row.cells.len() < pattern.cells.len();
        if is_drawing && lacks_cells && offsets_of_bars(text) == pattern_bars {
            let offsets =
                pattern.cells.iter().map(|cell| token::offset_in(&pattern.line.text, cell));
            row.cells = offsets.filter_map(|offset| text.get(offset..offset)).collect();
        }
    }
}

fn offsets_of_bars(text: &str) -> Vec<usize> {
    text.match_indices(token::is_bar).map(|(offset, _)| offset).collect()
}

/// Whether the block is a *sheet*: one whose blanks are empty cells, as in a spreadsheet.
fn has_empty_cells_as_blanks(rows: &[Row]) -> bool {
    let mut blanks = BlankCounts::default();
    for row in rows {
        blanks.add_row(&row.cells);
    }
    !blanks.are_written() && rows.iter().any(|row| row.cells.contains(&""))
}

/// Where blanks are written, an empty cell is a margin, and a row with one written cell is no row.
fn drop_empty_cells(rows: &mut Vec<Row>, options: &ReadOptions) {
    rows.retain(|row| count_written(&row.cells) > 1 || options.side() == Some(1));
    for row in rows {
        row.cells.retain(|cell| !cell.is_empty());
    }
}

fn not_square(rows: &[Row], width: usize) -> ReadError {
    Cause::NotSquare { rows: rows.len(), columns: width }.at(rows[0].line.number)
}

/// The error for the first row that has another number of cells.
fn check_widths(rows: &[Row], expected: usize) -> Result<(), ReadError> {
    match rows.iter().find(|row| row.cells.len() != expected) {
        Some(row) => Err(Cause::RowLength { found: row.cells.len(), expected }.at(row.line.number)),
        None => Ok(()),
    }
}

/// Reads the grids of one block, from at least one row.
struct GridReader<'a> {
    /// All lines of the block, in order.
    lines: &'a [Line],
    /// Two numbers that stood above the block.
    numbers_above: Option<[usize; 2]>,
    options: &'a ReadOptions,
}

impl GridReader<'_> {
    /// Reads grids with written blanks, one below the other.
    fn read_stack(&self, rows: &[Row]) -> Result<Vec<Record>, ReadError> {
        let width = usual_width(rows);
        if rows.len().is_multiple_of(width) {
            return rows.chunks(width).map(|grid| self.record(grid)).collect();
        }
        let error = not_square(rows, width);
        let is_one_grid =
            rows.len().abs_diff(width) == 1 && rows.iter().all(|row| !row.is_below_gap);
        if is_one_grid { Ok(vec![self.with_text(error.into(), rows)]) } else { Err(error) }
    }

    /// Reads a sheet: several grids if it is at least half as tall again as it is wide, or else one grid
    /// with any margins.
    fn read_sheet(&self, mut rows: Vec<Row>) -> Result<Vec<Record>, ReadError> {
        let height = rows.len();
        let width = usual_width(&rows);
        if 2 * height >= 3 * width {
            let grids = sheet::cut_stack(&rows, width).ok_or_else(|| not_square(&rows, width))?;
            return grids.map(|grid| self.record(grid)).collect();
        }
        if let Err(error) = check_widths(&rows, width) {
            return Ok(vec![self.with_comments(error.into(), &rows)]);
        }
        let first_line = rows[0].line.number;
        let last_line = rows[height - 1].line.number;
        match sheet::drop_margins(&mut rows, self.options) {
            Ok(()) if rows.is_empty() => Ok(Vec::new()),
            Ok(()) => Ok(vec![self.record(&rows)?]),
            Err(cause) if height.abs_diff(width) <= MAX_EXCESS_OF_SHEET => Ok(vec![
                self.with_text_of_lines(cause.at(first_line).into(), first_line..=last_line),
            ]),
            Err(cause) => Err(cause.at(first_line)),
        }
    }

    /// The record of one grid. A map of regions is an error that ends the file, since it belongs to a
    /// puzzle, perhaps the one before.
    fn record(&self, rows: &[Row]) -> Result<Record, ReadError> {
        if let Err(error) = check_widths(rows, usual_width(rows)) {
            return Ok(self.with_comments(error.into(), rows));
        }
        let first_line = rows[0].line.number;
        match self.entry(rows) {
            Err(Cause::Regions) => Err(Cause::Regions.at(first_line)),
            entry => Ok(self.with_comments(Record::new(entry, first_line), rows)),
        }
    }

    fn entry(&self, rows: &[Row]) -> Result<Entry, Cause> {
        let tokens: Vec<&str> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
        if jigsaw::is_map(&tokens.concat()) {
            return Err(Cause::Regions);
        }
        let drawn = rulers::box_hints(rows, self.options)?;
        cells::read(&tokens, BoxHints { numbers_above: self.numbers_above, ..drawn }, self.options)
    }

    /// The record, with its text and with what may be a rule in the comments beside its rows.
    fn with_comments(&self, mut record: Record, rows: &[Row]) -> Record {
        for row in rows {
            let (_, comment) = comment::split_off(&row.line.text, self.options);
            record.unread.add(&unread::in_prose(comment));
        }
        Record { is_plain_text: true, ..self.with_text(record, rows) }
    }

    /// The record, with the text of its rows and of the rulers between them.
    fn with_text(&self, record: Record, rows: &[Row]) -> Record {
        let first = rows[0].line.number;
        let last = rows[rows.len() - 1].line.number;
        self.with_text_of_lines(record, first..=last)
    }

    fn with_text_of_lines(&self, mut record: Record, numbers: RangeInclusive<usize>) -> Record {
        if self.options.fields {
            let start = self.lines.partition_point(|line| line.number < *numbers.start());
            let end = self.lines.partition_point(|line| line.number <= *numbers.end());
            let texts = self.lines[start..end].iter().map(|line| &line.text);
            record.keep_text(&passthrough::join_lines(texts), self.options);
        }
        record
    }
}
