//! Where grids lie among empty rows and columns, which may be blanks or margins.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use super::table::{self, TableRow};
use crate::format::read::token;
use crate::grid::{Shape, is_square};

/// The most empty rows that may part the grids of a stack.
const MAX_GAP: usize = 8;

/// The placements that fit. There is more than one if a grid has an empty edge beside a margin.
pub(super) struct Placements {
    pub side: usize,
    /// For each way to read the rows, the first row of each grid.
    pub tops: Vec<Vec<usize>>,
    pub lefts: RangeInclusive<usize>,
    pub other_side: Option<OtherSide>,
}

/// A side that fits as well, if blanks at the grid's edge are a margin, or the reverse.
#[derive(Clone, Copy)]
pub(super) enum OtherSide {
    /// The grid is refused.
    AsLikely(usize),
    /// The grid is read, with a warning.
    LessLikely(usize),
}

/// Rows of one width.
pub(super) struct Sheet<'a> {
    pub rows: &'a [TableRow<'a>],
    pub width: usize,
    /// The rows go on, so that their number tells nothing.
    pub is_open: bool,
}

/// Where a window of `side` may start that holds `content` and lies within `0..total`.
fn windows(content: Range<usize>, side: usize, total: usize) -> Option<RangeInclusive<usize>> {
    let starts = content.end.saturating_sub(side)..=content.start.min(total.checked_sub(side)?);
    (!starts.is_empty()).then_some(starts)
}

impl Sheet<'_> {
    fn filled(&self) -> Range<usize> {
        table::span(self.rows.iter().map(TableRow::is_row)).unwrap_or(0..0)
    }

    fn is_filled(&self, row: usize) -> bool {
        self.rows.get(row).is_some_and(TableRow::is_row)
    }

    pub fn placements(&self, side: usize) -> Option<Placements> {
        let columns = table::columns(self.rows);
        // A row that is too long makes its own grid an error.
        let lefts = windows(columns.start..columns.end.min(self.width), side, self.width)?;
        let tops: Vec<_> = match self.filled().len() {
            0 => (self.rows.len() == side).then(|| vec![vec![0]])?,
            height if height > side => self.stacks(side),
            _ => windows(self.filled(), side, self.rows.len())?.map(|top| vec![top]).collect(),
        };
        (!tops.is_empty()).then_some(Placements { side, tops, lefts, other_side: None })
    }

    /// The best ways to lay grids below one another, with only empty rows between them.
    fn stacks(&self, side: usize) -> Vec<Vec<usize>> {
        // If each grid shows its own first and last row, the gaps need not be equal.
        let (filled, total) = (self.filled(), self.rows.len());
        let next = |top: &usize| (top + side..filled.end).find(|&row| self.is_filled(row));
        let shown: Vec<usize> = std::iter::successors(Some(filled.start), next).collect();
        let is_cut = |top: usize| top + side > total;
        let is_shown =
            shown.iter().all(|&top| self.is_filled(top + side - 1) || self.is_open && is_cut(top));
        if is_shown && shown.windows(2).all(|pair| pair[1] > pair[0] + side) {
            return vec![shown];
        }
        // Otherwise all gaps are taken to be equal, and each gap and first row is tried. Best is a
        // reading with a gap, and next one without. Worst is one whose empty rows above and below
        // the stack are neither absent nor as many as the gap.
        let mut readings = Vec::new();
        for gap in 0..=MAX_GAP.min(side - 1) {
            for first in filled.start.saturating_sub(side - 1)..=filled.start {
                let tops = (first..filled.end).step_by(side + gap);
                let is_parted =
                    |top: usize| !(top + side..top + side + gap).any(|row| self.is_filled(row));
                if tops.clone().all(|top| is_parted(top) && (self.is_open || !is_cut(top))) {
                    let tops: Vec<usize> = tops.collect();
                    let rest = if self.is_open { 0 } else { total - tops[tops.len() - 1] - side };
                    let is_framed = [first, rest].iter().all(|margin| [0, gap].contains(margin));
                    readings
                        .push((is_framed.then_some((gap > 0, self.is_open && first == 0)), tops));
                }
            }
        }
        let best = readings.iter().map(|(rank, _)| *rank).max();
        readings.retain(|(rank, _)| Some(*rank) == best);
        match readings.len() != 1 && is_shown && !self.is_open {
            true => vec![shown],
            false => readings.into_iter().map(|(_, tops)| tops).collect(),
        }
    }

    /// The placements of grids whose side is not known.
    ///
    /// A square side such as 4 or 9 is taken as it is. Any other, such as 8, could be a 9x9 that has
    /// lost a row and a column. It is taken only if it is the highest value, or the content spans it.
    pub fn placements_of_any_side(&self) -> Option<Placements> {
        let (height, columns) = (self.filled().len(), table::columns(self.rows).len());
        let words = self.rows.iter().filter(|row| row.is_row()).flat_map(TableRow::words);
        let values: HashSet<&str> = words.filter(|word| !token::could_be_blank(word)).collect();
        let symbols = values.iter().filter(|word| word.len() == 1).count();
        let numbers = values.iter().filter_map(|word| token::number(word));
        let top = numbers.chain([symbols]).filter(|&top| top <= self.width).max().unwrap_or(0);
        let least = columns.max(top).max(if height <= self.width { height } else { 0 }).max(4);

        // In a stack, the first grid shows the extent, down to the empty row below it.
        let first = self.filled().take_while(|&row| self.is_filled(row)).count();
        let extent = if height > 2 * least { first } else { height };
        let is_filled = [extent, columns] == [least; 2];
        let supported = Shape::usual(least).filter(|_| least == top || is_filled);
        let supported = supported.and_then(|_| self.placements(least));
        let squares = (least..=self.width).filter(|&side| is_square(side));
        let mut squares = squares.filter_map(|side| self.placements(side));
        if self.rows.len() != self.width {
            let Some(supported) = supported else { return squares.next() };
            if is_square(least) {
                return Some(supported);
            }
            // Whole stacks of grids with empty edges are too unlikely to mention.
            let larger = squares.next().map(|square| square.side).filter(|&side| side >= height);
            return Some(Placements { other_side: larger.map(OtherSide::LessLikely), ..supported });
        }
        let Some(square) = squares.next_back() else {
            return supported.or_else(|| self.placements(self.width));
        };
        let smaller = match is_filled && least == top && square.side == self.width {
            true => OtherSide::AsLikely(least),
            false => OtherSide::LessLikely(least),
        };
        let other_side = (supported.is_some() && least < square.side).then_some(smaller);
        Some(Placements { other_side, ..square })
    }
}
