//! Rows that belong together, as grids or as the error that stands in their place.

use super::headings::{label_column, lone_number};
use super::sheet::{OtherSide, Placements, Sheet};
use super::table::{self, RowKind, TableRow};
use super::{Out, Row};
use crate::format::read::boxes::{self, Evidence};
use crate::format::read::divider::Divider;
use crate::format::read::entry::{Entry, Item};
use crate::format::read::error::{Cause, ReadError, excerpt};
use crate::format::read::event::Event;
use crate::format::read::options::ReadOptions;
use crate::format::read::{cells, line, token};

pub(super) struct Block<'a> {
    pub headings: &'a [TableRow<'a>],
    /// Without their labels.
    pub rows: Vec<TableRow<'a>>,
    /// The rows go on, so that the last grid may not be whole.
    pub is_open: bool,
    placements: Option<Placements>,
}

impl<'a> Block<'a> {
    pub fn new(
        headings: &'a [TableRow<'a>],
        rows: &[TableRow<'a>],
        is_sheet: bool,
        is_open: bool,
        options: &ReadOptions,
    ) -> Self {
        let labels = headings.last().filter(|heading| heading.kind == RowKind::Labels);
        // A first column of `1` to `9` is labels, unless the rows make a square only with it. Even
        // then it is labels if the labels above the columns leave that column out.
        let has_corner = labels.is_some_and(|l| l.words().count() < table::columns(rows).len());
        let column =
            label_column(rows).filter(|_| has_corner || rows.len() != table::usual_width(rows));
        let mut rows = rows.to_vec();
        if let Some(column) = column {
            rows.retain(TableRow::is_row);
            rows.iter_mut().for_each(|row| drop(row.fields.drain(..=column)));
        }
        let sheet = Sheet { rows: &rows, width: table::usual_width(&rows), is_open };
        let mut placements = match options.side() {
            Some(side) if is_sheet || side == sheet.width => sheet.placements(side),
            _ if is_sheet => sheet.placements_of_any_side(),
            _ => (sheet.width >= 4).then(|| sheet.placements(sheet.width)).flatten(),
        };
        // Labels stand right beside their grid.
        if let Some(Placements { tops, lefts, .. }) = &mut placements {
            tops.truncate(if labels.is_some() && tops[0][0] == 0 { 1 } else { usize::MAX });
            *lefts = if column.is_some() && lefts.contains(&0) { 0..=0 } else { lefts.clone() };
        }
        Self { headings, rows, is_open, placements }
    }

    /// The first waiting line that is part of it.
    pub fn start(&self) -> usize {
        self.headings.first().unwrap_or(&self.rows[0]).index
    }

    /// Whether its first row could be the number of a grid, with a whole grid below it.
    pub fn may_have_number(&self, side: usize) -> bool {
        let column = table::columns(&self.rows).start;
        self.rows.len() > side.min(table::columns(&self.rows).len())
            && lone_number(&self.rows[0], column).is_some()
    }

    pub fn has_placements(&self) -> bool {
        self.placements.is_some()
    }

    /// Whether each row is also a puzzle on one line.
    pub fn is_lines(&self) -> bool {
        self.rows.iter().all(|row| row.row.is_puzzle() || !row.is_row())
    }

    /// The first row of each grid and their first column, if only one place fits, or only one has
    /// the margins of the other grids.
    pub fn place(&self, margins: Option<(usize, usize)>) -> Option<(&[usize], usize)> {
        let Placements { tops, lefts, other_side, .. } = self.placements.as_ref()?;
        if let Some(OtherSide::AsLikely(_)) = other_side {
            return None;
        }
        let (top, left) = margins.unzip();
        let own = tops.iter().find(|own| tops.len() == 1 || top == Some(own[0]))?;
        Some((own, lefts.clone().find(|&own| lefts.start() == lefts.end() || left == Some(own))?))
    }

    /// Why it has no one place.
    pub fn ambiguity(&self) -> ReadError {
        let cause = match self.placements {
            Some(Placements { side, other_side: Some(OtherSide::AsLikely(other)), .. }) => {
                Cause::MarginOrBlanks(other, side)
            }
            _ => Cause::Margins,
        };
        cause.at(self.rows[0].row.line)
    }

    /// The warning for a grid that may be of another size.
    pub fn size_warning(&self) -> Option<ReadError> {
        let Placements { side, other_side, .. } = *self.placements.as_ref()?;
        let OtherSide::LessLikely(other) = other_side? else { return None };
        Some(Cause::MayBeOtherSide(side, other).at(self.rows[0].row.line))
    }

    /// Numbers above the grid that give its box: `2 3`, or `6` over 36 rows.
    fn box_above(&self, side: usize) -> Option<(usize, usize)> {
        let notes = self.headings.iter().filter(|h| h.kind == RowKind::Title && !h.row.is_title);
        match notes.flat_map(|note| note.row.words()).map(token::number).collect::<Vec<_>>()[..] {
            [Some(a), Some(b)] if a.checked_mul(b) == Some(side) => Some((a, b)),
            [Some(a)] | [Some(a), Some(_)] if a.checked_mul(a) == Some(side) => Some((a, a)),
            _ => None,
        }
    }

    pub fn entry(&self, top: usize, left: usize, options: &ReadOptions) -> Item {
        let side = self.placements.as_ref().map_or(0, |placements| placements.side);
        let (grid, first) = (&self.rows[top..top + side], self.rows[top].row);
        misfit(grid, table::usual_width(grid).max(left + side)).map_or(Ok(()), Err)?;
        let rows = || grid.iter().map(|row| &row.fields[left..left + side]);
        let mut widths = rows().map(|row| boxes::spacing(row.iter().map(|field| field.before)));
        let width = widths.next().flatten().filter(|&width| widths.all(|w| w == Some(width)));
        // One empty line across the middle may be a slip, so it does not mark two bands.
        let height = boxes::spacing(grid.iter().map(|row| row.above))
            .filter(|&height| grid[height].above != Divider::EMPTY_LINE || 2 * height < side);
        let evidence = Evidence { width, height, header: self.box_above(side) };
        let (shape, shape_assumed) = boxes::choose(side, evidence, options)
            .map_err(|cause| cause.at(first.line).quoting(&first.text))?;

        let mut content = grid.iter().map(|row| row.row).filter(|row| row.has_content);
        let small =
            content.next().and_then(|row| row.alone).filter(|_| content.all(Row::is_puzzle));
        if let Some(small) = small.filter(|_| evidence.header.is_none()) {
            return Err(Cause::GridOrLines { side, large: shape, small }.at(first.line));
        }
        let tokens: Vec<&str> = rows().flatten().map(|field| field.text).collect();
        let (puzzle, symbols) = cells::parse(&tokens, shape, options.symbols.as_ref())
            .map_err(|(cell, cause)| cause.at(grid[cell / side].row.line))?;
        let on_one_line = first.line == grid[side - 1].row.line;
        Ok(Entry { puzzle, line: first.line, symbols, on_one_line, shape_assumed })
    }

    /// Answers rows that make no grid. They are one of three things: a few notes, which are skipped;
    /// puzzles on one line each, damaged or not; or one damaged grid.
    pub fn explain(
        &self,
        among_lines: bool,
        among_grids: bool,
        options: &ReadOptions,
        out: &mut Out,
    ) {
        let (rows, width) = (&self.rows, table::usual_width(&self.rows));
        let content: Vec<&Row> = rows.iter().map(|r| r.row).filter(|row| row.has_content).collect();
        let alike =
            rows.iter().filter(|row| row.row.has_content && row.fields.len() == width).count();
        let data: Vec<&Row> =
            content.iter().copied().filter(|r| r.is_puzzle() || !r.is_note).collect();
        let most_notes = if width < 4 {
            5
        } else if among_grids {
            1
        } else {
            2
        };
        let are_lines = 2 * data.iter().filter(|row| row.is_puzzle()).count() >= data.len()
            || data.len() == 1 && alike == 1
            || data.iter().all(|row| row.width() >= 12) && (among_lines || 4 * data.len() <= width);
        if data.is_empty() && alike <= most_notes {
            let lone_row = content.first().filter(|_| among_grids && width >= 4);
            out.extend(
                lone_row
                    .map(|row| Event::Warning(Cause::MayBeCells(excerpt(&row.text)).at(row.line))),
            );
        } else if !data.is_empty() && are_lines && options.layout.is_none() {
            out.extend(data.iter().map(|row| match row.is_puzzle() {
                true => Event::Record(line::read(row.line, &row.text, options)),
                false => line::length_error(row.width(), row.line, &row.text, options).into(),
            }));
        } else {
            let (first, last) = (content[0], content[content.len() - 1].line);
            let height = rows.iter().filter(|row| !row.row.is_repetition()).count();
            let not_square = Cause::NotSquare { rows: height, columns: width, last };
            let mut error = misfit(rows, width).unwrap_or(not_square.at(first.line));
            if width.abs_diff(height) > 1 || 4 * alike < 3 * content.len() {
                let at_fault = content.iter().find(|row| row.line == error.line).unwrap_or(&first);
                error = error.quoting(&at_fault.text);
            }
            out.push_back(error.into());
        }
    }
}

fn misfit(rows: &[TableRow], expected: usize) -> Option<ReadError> {
    let row = rows.iter().find(|row| row.fields.len() != expected)?;
    Some(Cause::RowLength { found: row.fields.len(), expected }.at(row.row.line))
}
