//! Sums in which every factor is 1, as those of killer cages and little killers are.

use crate::grid::{Board, Cell, Constraint, Rules};

/// The values of these cells add up to the total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlainSum {
    /// In row order.
    pub cells: Vec<Cell>,
    pub total: i64,
}

impl PlainSum {
    /// The plain sums among the constraints, in their order.
    pub fn all_in(rules: &Rules) -> impl Iterator<Item = Self> {
        rules.constraints().filter_map(|(_, constraint)| Self::of(constraint))
    }

    fn of(constraint: &Constraint) -> Option<Self> {
        let Constraint::Sum(terms, total) = constraint else { return None };
        if terms.iter().any(|&(_, factor)| factor != 1) {
            return None;
        }
        let cells = terms.iter().map(|&(cell, _)| cell).collect();
        Some(Self { cells, total: *total })
    }

    /// Each cell with its factor, as in [`Constraint::Sum`].
    pub fn terms(&self) -> Vec<(Cell, i64)> {
        self.cells.iter().map(|&cell| (cell, 1)).collect()
    }
}

/// The total of any house, which is 45 in a 9x9.
pub(super) fn house_total(board: &Board) -> i64 {
    board.numbers().sum()
}
