//! Rows that wait until it is clear where their grid ends.

use super::entry::{Item, ReadOptions};
use super::error::Cause;
use super::one_line;
use super::row::Row;
use super::table;
use crate::grid::Shape;

/// Grids that follow one another with no break are released once this many rows wait.
const RELEASE_AT: usize = 2 * Shape::MAX_SIDE;

struct Waiting {
    row: Row,
    /// The row as a puzzle of its own, which sixteen characters may be.
    alone: Option<Item>,
}

impl Waiting {
    fn is_puzzle(&self) -> bool {
        matches!(self.alone, Some(Ok(_)))
    }

    fn has_content(&self) -> bool {
        !self.row.is_empty() && !self.row.is_filler()
    }
}

#[derive(Default)]
pub(super) struct Block {
    rows: Vec<Waiting>,
    /// Where the rows since the last empty line start.
    paragraph: usize,
    /// Too many rows made no grids, so it is not known where the next grid starts.
    lost: bool,
}

fn rows_of(waiting: &[Waiting]) -> Vec<&Row> {
    waiting.iter().map(|waiting| &waiting.row).collect()
}

fn width_of(waiting: &[Waiting]) -> usize {
    table::usual_width(waiting.iter().filter(|w| w.has_content()).map(|w| w.row.width()))
}

impl Block {
    pub fn is_empty(&self) -> bool {
        !self.rows.iter().any(Waiting::has_content)
    }

    pub fn push(&mut self, row: Row, alone: Option<Item>, options: &ReadOptions) -> Vec<Item> {
        let next = Waiting { row, alone };
        let mut items = Vec::new();
        if self.lost {
            return items;
        } else if self.starts_another_size(&next, options) {
            items = self.close(false, options);
        }
        self.rows.push(next);
        let count = self.rows.len();
        if count >= RELEASE_AT {
            if self.rows.iter().all(Waiting::is_puzzle) || self.is_empty() {
                items.extend(self.close(true, options));
            } else if count.is_multiple_of(self.rows[count - 1].row.width())
                || count < RELEASE_AT + 64
            {
                items.extend(self.take_grids(options).unwrap_or_default());
            }
            if self.rows.len() >= 2 * RELEASE_AT {
                items.extend(self.close(false, options));
                self.lost = true;
            }
        }
        items
    }

    fn starts_another_size(&self, next: &Waiting, options: &ReadOptions) -> bool {
        let Some(last) = self.rows.iter().rev().take(4).find(|w| w.has_content()) else {
            return false;
        };
        let (old, new) = (last.row.width(), next.row.width());
        if !next.has_content() || 4 * old.abs_diff(new) < old.max(new) || old.abs_diff(new) < 2 {
            return false;
        }
        let after_break = self.paragraph == self.rows.len() && !last.row.is_note();
        after_break
            || self.rows.iter().all(Waiting::is_puzzle)
            || table::assemble(&rows_of(&self.rows), options).is_some()
    }

    /// An empty line ends a grid that is whole or has too many rows. Otherwise it may part bands.
    pub fn empty_line(&mut self, options: &ReadOptions) -> Vec<Item> {
        self.lost = false;
        let mut items = Vec::new();
        while self.paragraph < self.rows.len() {
            if let Some(grids) = self.take_grids(options) {
                items.extend(grids);
                break;
            }
            let side = width_of(&self.rows);
            let height = |rows: &[Waiting]| {
                let is_row = |w: &&Waiting| {
                    !w.row.is_filler() && (w.row.width() == side || !w.row.is_note())
                };
                rows.iter().filter(is_row).count()
            };
            let (before, all) = (height(&self.rows[..self.paragraph]), height(&self.rows));
            if all <= side || self.rows.iter().all(Waiting::is_puzzle) {
                break;
            }
            // The last paragraph starts the next grid if the damaged one is nearer whole without
            // it.
            let starts_next = side.abs_diff(before) < all - side || all - before == side;
            let end = if before > 0 && starts_next { self.paragraph } else { self.rows.len() };
            items.extend(leftovers(self.rows.drain(..end).collect(), false, options));
            self.paragraph = 0;
        }
        self.paragraph = self.rows.len();
        items
    }

    /// Ends the block. `among_lines` says that a puzzle on one line comes next.
    pub fn close(&mut self, among_lines: bool, options: &ReadOptions) -> Vec<Item> {
        if self.rows.is_empty() {
            self.lost = false;
            return Vec::new();
        }
        let are_lines = among_lines && self.rows.iter().all(|w| w.is_puzzle() || !w.has_content());
        let mut items = if are_lines { Vec::new() } else { self.empty_line(options) };
        items.extend(leftovers(std::mem::take(self).rows, among_lines, options));
        items
    }

    fn take_grids(&mut self, options: &ReadOptions) -> Option<Vec<Item>> {
        let grids = table::assemble(&rows_of(&self.rows), options)?;
        // Several grids with an empty line among their rows are rather grids of the wrong heights.
        if grids.len() > 1
            && self.rows[..self.paragraph].iter().any(|w| w.has_content() && !w.row.is_note())
        {
            return None;
        }
        let rows = std::mem::take(self).rows;
        let mut content = rows.iter().filter(|w| w.has_content() && !w.row.is_note());
        if let (Some(Ok(large)), Some(Waiting { alone: Some(Ok(small)), .. })) =
            (grids.first(), content.next())
            && content.all(Waiting::is_puzzle)
        {
            let (line, large, small) = (large.line, large.puzzle.shape(), small.puzzle.shape());
            return Some(vec![Err(
                Cause::GridOrLines { side: large.side(), large, small }.at(line)
            )]);
        }
        Some(grids)
    }
}

/// Rows that make no grid: notes, puzzles on one line (damaged or not), or one damaged grid.
fn leftovers(mut rows: Vec<Waiting>, among_lines: bool, options: &ReadOptions) -> Vec<Item> {
    let side = width_of(&rows);
    let alike = rows.iter().filter(|w| w.has_content() && w.row.width() == side).count();
    let is_significant = |w: &Waiting| w.has_content() && (w.is_puzzle() || !w.row.is_note());
    let significant = rows.iter().filter(|w| is_significant(w)).count();
    if significant == 0 && alike < if side < 4 { 6 } else { 3 } {
        return Vec::new();
    }
    let puzzles = rows.iter().filter(|w| w.is_puzzle()).count();
    let all_long = rows.iter().filter(|w| is_significant(w)).all(|w| w.row.width() >= 12);
    let is_lone = significant == 1 && alike == 1;
    let are_lines = 2 * puzzles >= significant
        || is_lone
        || all_long && (among_lines || 4 * significant <= side);
    if significant == 0 || !are_lines {
        return vec![Err(table::diagnose(&rows_of(&rows)))];
    }
    rows.retain(is_significant);
    let damaged = |row: &Row| Err(one_line::length_error(row.width(), options).on_line(row.line));
    rows.into_iter().map(|w| w.alone.unwrap_or_else(|| damaged(&w.row))).collect()
}
