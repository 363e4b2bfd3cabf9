//! A symmetry of the grid that has been chosen for the first few rows of the result.

use crate::grid::Shape;

/// The longest side that has a canonical form. Above it, the search would take too long.
pub(super) const MAX_SIDE: usize = 9;

/// A row of the puzzle, with 0 for a blank.
pub(super) type GivenRow = [u8; MAX_SIDE];

/// A bit for each row, or for each column, of the puzzle.
type LineSet = u16;

/// Which rows have been taken, how the columns are ordered, and how the values are renamed.
///
/// A column is *free* while it is blank in all rows that have been taken, and a stack is free while
/// all its columns are. The order among free ones makes no difference yet, so one arrangement stands
/// for all those orders. As blanks come first in minlex, the free stacks are the first stacks, and the
/// free columns are the first of their stack.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrangement {
    pub is_transposed: bool,
    taken_rows: LineSet,
    /// The columns that are not free.
    fixed_columns: LineSet,
    /// The puzzle's column at each position of the result.
    columns: [u8; MAX_SIDE],
    /// The new name of each value, or 0 if it has not appeared. A blank is the value 0.
    names: [u8; MAX_SIDE + 1],
    name_count: u8,
}

impl Arrangement {
    /// No row has been taken.
    pub fn new(is_transposed: bool) -> Self {
        Self {
            is_transposed,
            taken_rows: 0,
            fixed_columns: 0,
            columns: std::array::from_fn(|position| position as u8),
            names: [0; MAX_SIDE + 1],
            name_count: 0,
        }
    }

    /// The rows that may come next: the rest of a band that has been begun, or else all that are left.
    pub fn next_rows(&self, shape: Shape) -> impl Iterator<Item = usize> + use<> {
        let mut allowed: LineSet = !self.taken_rows;
        for first_row in (0..shape.side()).step_by(shape.height()) {
            let band = line_set(first_row, shape.height());
            let rest = band & !self.taken_rows;
            if rest != band && rest != 0 {
                allowed = rest;
            }
        }
        (0..shape.side()).filter(move |row| allowed & (1 << row) != 0)
    }

    pub fn take_row(&mut self, row: usize) {
        self.taken_rows |= 1 << row;
    }

    /// What the row has in the column that is at this position, under its old name.
    pub fn given_at(&self, row: &GivenRow, position: usize) -> u8 {
        row[usize::from(self.columns[position])]
    }

    pub fn is_free(&self, position: usize) -> bool {
        self.fixed_columns & (1 << self.columns[position]) == 0
    }

    pub fn swap_columns(&mut self, position: usize, other: usize) {
        self.columns.swap(position, other);
    }

    /// Keeps the column that is at this position there, and returns what the result shows for the row.
    /// A value that appears for the first time gets the least name that is unused.
    pub fn fix(&mut self, row: &GivenRow, position: usize) -> u8 {
        let value = usize::from(self.given_at(row, position));
        if value == 0 {
            return 0;
        }
        self.fixed_columns |= 1 << self.columns[position];
        if self.names[value] == 0 {
            self.name_count += 1;
            self.names[value] = self.name_count;
        }
        self.names[value]
    }
}

/// `count` lines, from `first` on.
fn line_set(first: usize, count: usize) -> LineSet {
    ((1 << count) - 1) << first
}
