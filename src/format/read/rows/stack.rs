//! Dividing waiting lines into blocks, and answering those that later lines cannot change.
//!
//! Titles and labels divide the rows, and so do rulers and empty lines that do not part bands. Each
//! block is whole grids or one error, so damage never shifts the grids below it.

use super::Out;
use super::block::Block;
use super::row::Row;
use super::table::{Table, TableRow};
use crate::format::read::error::Cause;
use crate::format::read::event::Event;
use crate::format::read::options::ReadOptions;

/// How many lines may wait for a later grid to show the frame that all have.
const MAX_UNSETTLED: usize = 256;

/// How many headings above a grid are looked at.
const MAX_HEADINGS: usize = 4;

/// What follows the lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// An empty line or a title.
    Pause,
    /// More rows, but too many are waiting.
    Overflow,
    /// A puzzle on one line, or rows that follow one.
    AmongLines,
    Close,
}

/// What earlier grids have shown of the frame around each.
#[derive(Default)]
pub(super) struct Frame {
    side: usize,
    /// The empty rows above and the empty columns to the left.
    margins: Option<(usize, usize)>,
    next_number: Option<usize>,
    /// Too many rows made no grids, so it is not known where the next one starts.
    pub is_lost: bool,
}

impl Frame {
    /// Answers as many of the lines as it can, and returns how many that is.
    pub fn answer(
        &mut self,
        lines: &[Row],
        end: End,
        options: &ReadOptions,
        out: &mut Out,
    ) -> usize {
        let (mut table, mut next_number) = (Table::new(lines), self.next_number);
        table.mark_headings(&mut next_number);
        let (mut blocks, mut headings) = (Vec::new(), &table.rows[..0]);
        for section in table.rows.chunk_by(|a, b| a.is_heading() == b.is_heading()) {
            if section[0].is_heading() {
                headings = &section[section.len().saturating_sub(MAX_HEADINGS)..];
                continue;
            }
            for rows in divide(section, table.width.max(1), end == End::Overflow) {
                let is_last =
                    rows.last().map(|row| row.index) == table.rows.last().map(|r| r.index);
                let is_open = end == End::Overflow && is_last && 2 * rows.len() > lines.len();
                let headings = std::mem::take(&mut headings);
                blocks.push(Block::new(headings, rows, table.is_sheet, is_open, options));
            }
        }
        let margins = blocks.iter().filter(|_| table.is_sheet).find_map(|block| block.place(None));
        self.margins = margins.map(|(tops, left)| (tops[0], left)).or(self.margins);

        let goes_on = matches!(end, End::Pause | End::Overflow);
        for (place, block) in blocks.iter().enumerate() {
            let is_last = place + 1 == blocks.len() && headings.is_empty();
            let found = block.place(self.margins);
            // A later grid may show where the margins are, or that a lone `1` is a title.
            let may_be_title = is_last && block.may_have_number(table.width);
            let is_unsettled = may_be_title || found.is_none() && block.has_placements();
            let may_grow =
                !block.has_placements() && (block.is_lines() || block.rows.len() <= table.width);
            let is_unfinished = is_last && !block.is_open && (may_grow || end == End::Overflow);
            if goes_on && (is_unfinished || is_unsettled && lines.len() < MAX_UNSETTLED) {
                return block.start();
            } else if self.is_lost {
                continue;
            }
            self.next_number = next_number;
            if block.has_placements()
                && !(block.is_lines() && (end == End::AmongLines || block.is_open))
            {
                let Some((tops, left)) = found else {
                    out.push_back(block.ambiguity().into());
                    continue;
                };
                let (tops, held) = tops.split_at(tops.len() - usize::from(block.is_open));
                out.extend(
                    tops.iter().map(|&top| Event::Record(block.entry(top, left, options).into())),
                );
                self.side = table.width;
                out.extend(block.size_warning().map(Event::Warning));
                if may_be_title && tops == [0] && block.rows[0].words().eq(["1"]) {
                    out.push_back(Event::Warning(Cause::MayBeTitle.at(block.rows[0].row.line)));
                }
                if let [top] = held {
                    return block.rows[*top].index;
                }
            } else {
                self.is_lost = block.is_open && !block.is_lines();
                let is_among_grids = blocks.len() > 1 || self.side == table.width;
                block.explain(end == End::AmongLines, is_among_grids, options, out);
            }
        }
        headings.first().filter(|_| goes_on).map_or(lines.len(), |heading| heading.index)
    }
}

/// Divides rows at rulers and empty lines, but for those that part the bands of a grid.
fn divide<'a>(rows: &'a [TableRow<'a>], side: usize, is_open: bool) -> Vec<&'a [TableRow<'a>]> {
    let parts_bands = |i: usize| rows[i].above.is_break() && !i.is_multiple_of(side);
    let is_regular = (side..rows.len()).all(|i| parts_bands(i) == parts_bands(i - side));
    if is_regular && (is_open || rows.len().is_multiple_of(side)) {
        return vec![rows];
    }
    let (mut blocks, mut start, mut end) = (Vec::new(), 0, 0);
    for band in rows.chunk_by(|_, next| !next.above.is_break()) {
        // The band starts a new grid if it is as high as a whole grid, or if adding it would take
        // the present grid's height further from the side.
        let height = end - start;
        if height > 0
            && (band.len() >= side || side.abs_diff(height) < side.abs_diff(height + band.len()))
        {
            blocks.push(&rows[start..end]);
            start = end;
        }
        end += band.len();
    }
    blocks.push(&rows[start..end]);
    blocks
}
