//! Waiting lines, all cut into cells in one way.

use std::collections::BTreeMap;
use std::ops::Range;

use super::row::{Field, Row};
use crate::format::read::divider::Divider;
use crate::format::read::token;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Row,
    /// Empty cells or dashes: a row of blanks, or a gap between grids. Its place decides.
    Gap,
    /// A title, a number or another note.
    Title,
    /// The labels of the columns.
    Labels,
}

#[derive(Clone)]
pub(super) struct TableRow<'a> {
    pub row: &'a Row,
    /// Its place among the waiting lines.
    pub index: usize,
    pub above: Divider,
    pub fields: Vec<Field<'a>>,
    pub kind: RowKind,
}

impl<'a> TableRow<'a> {
    pub fn is_row(&self) -> bool {
        self.kind == RowKind::Row
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, RowKind::Title | RowKind::Labels)
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().map(|field| field.text).filter(|text| !text.is_empty())
    }

    /// From the first cell that is not empty to the last.
    pub fn content(&self) -> Option<Range<usize>> {
        span(self.fields.iter().map(|field| !field.text.is_empty()))
    }

    fn has_holes(&self) -> bool {
        self.content().is_some_and(|content| content.len() > self.words().count())
    }

    /// Whether it counts the columns, perhaps after a word in the corner.
    pub fn could_be_labels(&self) -> bool {
        let is_corner = |word: &&str| !token::is_digits(word) && !token::is_blank(word);
        let corner = self.words().take(1).filter(is_corner).count();
        (0..=corner).any(|skip| token::is_label_sequence(self.words().skip(skip)))
            && !self.has_holes()
    }
}

/// From the first that is true to the last.
pub(super) fn span(
    mut filled: impl DoubleEndedIterator<Item = bool> + ExactSizeIterator + Clone,
) -> Option<Range<usize>> {
    Some(filled.clone().position(|filled| filled)?..filled.rposition(|filled| filled)? + 1)
}

/// The columns that hold anything.
pub(super) fn columns(rows: &[TableRow]) -> Range<usize> {
    let contents = rows.iter().filter(|row| row.is_row()).filter_map(TableRow::content);
    contents.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
}

/// The row length that accounts for the most cells.
pub(super) fn usual_width(rows: &[TableRow]) -> usize {
    let kind = if rows.iter().any(TableRow::is_row) { RowKind::Row } else { RowKind::Gap };
    let mut cells = BTreeMap::new();
    for row in rows.iter().filter(|row| row.kind == kind) {
        *cells.entry(row.fields.len()).or_insert(0) += row.fields.len();
    }
    cells.into_iter().max_by_key(|&(_, cells)| cells).map_or(0, |(width, _)| width)
}

pub(super) struct Table<'a> {
    /// Rulers are left out, and show in `above`.
    pub rows: Vec<TableRow<'a>>,
    pub width: usize,
    /// Whether empty cells are blanks. If not, they have been trimmed away.
    pub is_sheet: bool,
}

impl<'a> Table<'a> {
    pub fn new(lines: &'a [Row]) -> Self {
        let mut rows = cut(lines);
        let is_sheet = is_sheet(&rows);
        for row in rows.iter_mut().filter(|_| !is_sheet) {
            let content = row.content().unwrap_or(0..0);
            row.fields.truncate(content.end);
            row.fields.drain(..content.start);
        }
        let mut table = Self { width: usual_width(&rows), rows, is_sheet };
        table.drop_rulers();
        table
    }

    fn whole_rows(&self) -> impl Iterator<Item = &TableRow<'a>> {
        self.rows.iter().filter(|row| row.is_row() && row.fields.len() == self.width)
    }

    /// Whether lines of dashes part whole grids into equal bands.
    fn is_banded(&self) -> bool {
        let is_whole = |row: &&TableRow| row.is_row() && row.fields.len() == self.width;
        let bands = self.rows.split(|row| row.row.is_repetition());
        let heights = bands.map(|band| band.iter().filter(is_whole).count()).filter(|&h| h > 0);
        let least = heights.clone().min().unwrap_or(0);
        self.width.is_multiple_of(least)
            && heights.clone().sum::<usize>().is_multiple_of(self.width)
            && { heights }.all(|height| height == least || least > 1 && height % least == 0)
    }

    /// A line of dashes is a row of blanks only if the grid writes its blanks so, or has no others.
    fn drop_rulers(&mut self) {
        if self.rows.iter().all(|row| row.kind != RowKind::Gap) {
            return;
        }
        let cells = self.whole_rows().flat_map(|row| &row.fields).map(|field| field.text);
        let mut blanks: Vec<&str> = cells.filter(|text| token::could_be_blank(text)).collect();
        blanks.dedup();
        let (is_banded, width, mut above) = (self.is_banded(), self.width, None);
        let has_labels = self.whole_rows().next().is_some_and(TableRow::could_be_labels);
        self.rows.retain_mut(|cells| {
            let (row, mark) = (cells.row, cells.words().next());
            let is_blank = mark.is_some_and(|mark| blanks.contains(&mark));
            let is_drawn = mark.is_some_and(|mark| match is_blank {
                true => is_banded && !has_labels && row.could_be_drawn(),
                false => is_banded || mark.chars().count() > 1 || !blanks.is_empty(),
            });
            // An empty row that is one cell off belongs to a grid that lost or gained a column.
            let is_misfit = cells.fields.len().abs_diff(width) > usize::from(mark.is_none());
            if cells.kind == RowKind::Gap && (is_drawn || is_misfit || width == 0) {
                above =
                    mark.map(|_| Divider::ruler(&row.text)).or(above).or(Some(Divider::EMPTY_LINE));
                return false;
            } else if cells.kind == RowKind::Gap && is_blank && !row.could_be_drawn() {
                cells.kind = RowKind::Row;
            }
            cells.above = above.take().unwrap_or(cells.above);
            true
        });
    }
}

/// The lines cut into cells, all in the way that most of their text suggests.
fn cut(lines: &[Row]) -> Vec<TableRow<'_>> {
    let has_content = lines.iter().any(|row| row.has_content);
    let voters = || lines.iter().filter(|row| row.has_content || !has_content && !row.is_title);
    let votes = |packed| voters().filter(|row| row.packed == packed).map(Row::width).sum::<usize>();
    let (packed, bordered) =
        (votes(true) > votes(false), voters().all(|r| r.bordered || r.is_note));
    let length = cell_length(voters().filter(|row| row.bordered));
    let rows = lines.iter().enumerate().map(|(index, row)| {
        let (kind, fields) = match length.and_then(|length| row.columns(length)) {
            _ if row.is_title => (RowKind::Title, Vec::new()),
            Some(columns) => (RowKind::Row, columns),
            None if packed => (RowKind::Row, row.characters().collect()),
            None => (RowKind::Row, row.fields(bordered).collect()),
        };
        let kind = if kind == RowKind::Row && !row.has_content { RowKind::Gap } else { kind };
        TableRow { row, index, above: row.above, fields, kind }
    });
    rows.collect()
}

/// The length of a cell, if the rows are ruled boxes with spaces for blanks: `| 9   5 |     4 |`. A
/// padded Markdown table, `| 9   | 5   |`, looks alike, but never uses the second place after a bar.
fn cell_length<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<usize> {
    let mut words = rows.clone().flat_map(Row::words);
    let length = words.clone().map(str::len).max().filter(|_| !words.any(token::could_be_blank))?;
    let (mut is_used, mut place) = ([false; 2], 0);
    for row in rows {
        for field in row.columns(length)? {
            place = if field.before.is_break() { 0 } else { place + 1 };
            is_used[place % 2] |= !field.text.is_empty();
        }
    }
    (is_used == [true; 2]).then_some(length)
}

/// Whether empty cells are blanks. In `1,0,3,` they are not: that grid writes its blanks as `0`, so
/// an empty cell at the edge is a margin or a lost cell. With `1,,3,0` among its rows, they are.
fn is_sheet(rows: &[TableRow]) -> bool {
    if !rows.iter().flat_map(|row| &row.fields).any(|field| field.text.is_empty()) {
        return false;
    }
    let data = || rows.iter().filter(|row| row.is_row() && !row.could_be_labels());
    let written = data().filter(|row| row.words().any(token::could_be_blank));
    let mut starts = written.filter_map(|row| Some(row.content()?.start));
    // A full grid has no blank of either kind.
    let mut long = data().filter_map(TableRow::content).filter(|cells| cells.len() > 3);
    let height = rows.iter().filter(|row| row.is_row() && row.words().count() > 3).count();
    let mut is_full = || long.next().is_some_and(|a| height >= a.len() && long.all(|b| b == a));
    data().any(|row| row.has_holes() && !row.row.is_note)
        || starts.next().map_or_else(|| !is_full(), |first| starts.any(|other| other != first))
}
