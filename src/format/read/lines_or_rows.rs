//! Telling a file with one puzzle a line from a file of rows.
//!
//! One line may not show which it is: sixteen cells are a 4x4, or a row of a 16x16. So each line casts a
//! vote, until the votes are clear.

use std::collections::HashSet;

use super::error::Cause;
use super::input::Peek;
use super::options::{Layout, ReadOptions};
use super::rows::LineKind;
use super::{comment, grid_text, lines, token};
use crate::format::{excerpt, exchange};
use crate::grid::{Puzzle, Shape};

/// How many lines to look at in choosing a layout.
pub(super) const MAX_LINES_AHEAD: usize = 64;

/// This many rows above any puzzle on one line make a file of rows.
const ROWS_THAT_DECIDE: usize = 3;

/// If more lines than this are damaged and none is sound, the file gets one message: that of the first.
const MAX_DAMAGED_LINES: usize = 3;

/// The fewest cells in which a damaged 4x4 on one line is still recognized.
const MIN_CELLS_OF_DAMAGED_PUZZLE: usize = token::MIN_GRID_CELLS - token::MAX_LOST_CELLS;

/// What one line says about the layout.
pub(super) enum Vote {
    /// A comment, a title, a numeral, a ruler or an empty line.
    Neither,
    Puzzle,
    DamagedPuzzle(Cause),
    Row {
        width: usize,
    },
    /// A small puzzle, or a row of a large one.
    Either {
        width: usize,
    },
}

impl Vote {
    pub fn of(text: &str, options: &ReadOptions) -> Self {
        let may_be_ruler = token::dash(text).is_some() && options.side().is_none();
        if may_be_ruler || comment::is_whole_line(text, options) {
            return Self::Neither;
        }
        if exchange::is_known(text) {
            return Self::Puzzle;
        }
        let kind = LineKind::of(text, options);
        let cells = if let LineKind::Row(cells) = &kind { cells.as_slice() } else { &[] };
        let width = cells.len();
        if are_lists_of_candidates(cells) {
            return Self::Row { width };
        }
        let cause = match lines::record(text, options).entry {
            Ok(entry) if may_be_row(&entry.puzzle, width, options) => {
                return Self::Either { width };
            }
            Ok(_) => return Self::Puzzle,
            Err(error) => *error.cause,
        };
        match kind {
            LineKind::Row(_) if is_too_much_for_a_row(cells) => Self::DamagedPuzzle(cause),
            LineKind::Row(_) => Self::Row { width },
            LineKind::Text if token::words(text).any(token::is_puzzle_word) => {
                Self::DamagedPuzzle(cause)
            }
            LineKind::Text if !token::is_title(text) && !token::is_numeral(text) => {
                Self::DamagedPuzzle(Cause::NoLayout(excerpt(text)))
            }
            LineKind::Text | LineKind::Empty | LineKind::Ruler => Self::Neither,
        }
    }
}

/// Lists of candidates may be as long as a small puzzle, but their symbols rise.
fn are_lists_of_candidates(cells: &[&str]) -> bool {
    let rises = |cell: &&str| cell.as_bytes().is_sorted_by(|a, b| a < b);
    cells.iter().any(|cell| cell.len() > 3) && cells.iter().all(rises)
}

/// Whether a line that reads as this puzzle may also be a row of `width` cells. A row never has a value
/// twice.
fn may_be_row(puzzle: &Puzzle, width: usize, options: &ReadOptions) -> bool {
    width.abs_diff(puzzle.board().cell_count()) <= 1
        && width <= Shape::MAX_SIDE
        && options.side().is_none()
        && !grid_text::repeats_a_value(puzzle)
}

/// Whether the cells are many and repeat values, or one of them is itself like a puzzle.
fn is_too_much_for_a_row(cells: &[&str]) -> bool {
    // NumPy writes one cell as `5.000000000000000000e+00`.
    let is_float = |cell: &str| token::number(cell).is_some() && !token::is_digits(cell);
    (cells.len() >= MIN_CELLS_OF_DAMAGED_PUZZLE && count_repeated_values(cells) > 1)
        || cells.iter().any(|cell| token::is_puzzle_word(cell) && !is_float(cell))
}

fn count_repeated_values(cells: &[&str]) -> usize {
    let is_value = |cell: &str| match token::number(cell) {
        Some(number) => (1..=cells.len()).contains(&number),
        None => cell.len() == 1 && !token::is_blank(cell) && !cell.eq_ignore_ascii_case("x"),
    };
    let values: Vec<&str> = cells.iter().copied().filter(|cell| is_value(cell)).collect();
    let distinct: HashSet<&str> = values.iter().copied().collect();
    values.len() - distinct.len()
}

/// [`Layout::Lines`] or [`Layout::Rows`], for the file that starts with these lines.
pub(super) fn choose(mut lines: Peek, options: &ReadOptions) -> Result<Layout, Cause> {
    let mut votes = LayoutVotes::default();
    let mut lines_seen = 0;
    // If the lines may be the rows of one large grid, look past its end, to see whether it ends there.
    while lines_seen < MAX_LINES_AHEAD.max(votes.either_width + 2) {
        let Some(text) = lines.next() else { break };
        lines_seen += 1;
        if let Some(layout) = votes.add(&text, options) {
            return Ok(layout);
        }
    }
    votes.into_layout()
}

/// The votes so far, none of which has decided.
#[derive(Default)]
struct LayoutVotes {
    rows: usize,
    /// The number of lines that voted [`Vote::Either`], and the width of the last of them.
    either: usize,
    either_width: usize,
    /// The numbers that stand alone on a line above the first of those.
    numbers_above: Vec<usize>,
    damaged: Vec<Cause>,
}

impl LayoutVotes {
    /// Returns the layout if this line decides it.
    fn add(&mut self, text: &str, options: &ReadOptions) -> Option<Layout> {
        match Vote::of(text, options) {
            Vote::Puzzle => return Some(Layout::Lines),
            Vote::Row { width } => {
                self.rows += 1;
                let continues_grid = self.either > 0 && width == self.either_width;
                if self.rows == ROWS_THAT_DECIDE || continues_grid {
                    return Some(Layout::Rows);
                }
            }
            Vote::Either { .. } if self.rows > 0 => return Some(Layout::Rows),
            Vote::Either { width } => {
                self.either += 1;
                self.either_width = width;
            }
            Vote::DamagedPuzzle(cause) => self.damaged.push(cause),
            Vote::Neither if self.either == 0 => {
                self.numbers_above.extend(token::number(text.trim()));
            }
            Vote::Neither => {}
        }
        None
    }

    /// The layout if no line has decided it.
    fn into_layout(mut self) -> Result<Layout, Cause> {
        if self.either == 0 {
            return match self.damaged.len() {
                0 => Ok(Layout::Rows),
                1..=MAX_DAMAGED_LINES => Ok(Layout::Lines),
                _ => Err(self.damaged.swap_remove(0)),
            };
        }
        let side = self.either_width;
        if self.either != side {
            return Ok(Layout::Lines);
        }
        // Sixteen lines of sixteen cells fit both layouts. A `4` above them states the box of a 16x16.
        if self.numbers_above.contains(&side.isqrt()) {
            Ok(Layout::Rows)
        } else {
            Err(Cause::GridOrLines(side))
        }
    }
}
