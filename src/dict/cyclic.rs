//! The grids of the cyclic method.
//!
//! The method reorders the columns, and all rows but the first, of the square whose cell (i, j) is
//! (i + j) mod N + 1, and keeps the arrangements whose boxes are valid. Two cells of a box are
//! equal exactly when their rows differ by as much as their columns do, the other way round, mod N.
//! So an arrangement is valid when no difference within a stack is also a difference within a band,
//! and that can be tested on part of an order.
//!
//! The columns change slowest. Then neighbouring lines share most rows, which suits gzip and
//! look-up.

use super::permutations::{PrunedPermutations, factorial};
use super::write::GridSource;
use crate::format::{Symbols, push_values};
use crate::grid::{Board, Shape, Value};

pub(super) struct Cyclic {
    shape: Shape,
    columns: PrunedPermutations,
    /// `None` before the first order of columns.
    rows: Option<PrunedPermutations>,
    /// The [`stack_differences`] of the current order of columns. No band may have one of them.
    forbidden: Vec<bool>,
    /// Each row of the square under that order, as text. If values are written as numbers, each row
    /// ends in the comma that parts it from the next.
    row_texts: Vec<String>,
}

/// How many grids the method gives.
pub(super) enum CyclicCount {
    Exactly(u64),
    /// A lower bound, which is already more than the caller wants.
    TooMany(f64),
}

impl Cyclic {
    pub fn new(shape: Shape) -> Self {
        let columns = PrunedPermutations::new(shape.side());
        Self { shape, columns, rows: None, forbidden: Vec::new(), row_texts: Vec::new() }
    }

    /// Counts the grids without listing them, unless there are more than `most`.
    ///
    /// An arrangement stays valid if its stacks, its bands, or the lines within one of them are
    /// reordered. So the valid ones fall into classes of equal size, and each class has one member in
    /// which all of those are sorted.
    pub fn count(shape: Shape, most: f64) -> CyclicCount {
        let stacks = shape.height();
        let bands = shape.width();
        let column_orders = reorderings(stacks, shape.width());
        let row_orders = reorderings(bands, shape.height());
        // Only one in N of the orders of rows keeps the first row first.
        let class_size = column_orders * row_orders / shape.side() as f64;
        if class_size > most {
            return CyclicCount::TooMany(class_size);
        }
        let grids = count_sorted_arrangements(shape) as f64 * class_size;
        if grids > most { CyclicCount::TooMany(grids) } else { CyclicCount::Exactly(grids as u64) }
    }

    /// Moves on to the next valid order of rows under the current order of columns, and appends that
    /// grid to `out`. Returns `false` if there is none.
    fn push_next_rows(&mut self, out: &mut String) -> bool {
        let Some(rows) = &mut self.rows else { return false };
        if !rows.advance(|before, row| row_fits(self.shape, &self.forbidden, before, row)) {
            return false;
        }
        for &row in rows.current() {
            out.push_str(&self.row_texts[row]);
        }
        // No comma follows the last row.
        out.truncate(out.trim_end_matches(',').len());
        true
    }

    /// Moves on to the next order of columns, and starts the orders of rows afresh. Returns `false`
    /// if there is none.
    fn next_columns(&mut self) -> bool {
        let shape = self.shape;
        let side = shape.side();
        if !self.columns.advance(|before, column| column_fits(shape, before, column)) {
            return false;
        }
        let columns = self.columns.current();
        self.forbidden = stack_differences(shape, columns);
        self.rows = Some(PrunedPermutations::new(side));

        let symbols = Symbols::default();
        let is_decimal = side > symbols.count();
        self.row_texts.resize(side, String::new());
        for (row, text) in self.row_texts.iter_mut().enumerate() {
            let values: Vec<_> =
                columns.iter().map(|column| ((row + column) % side) as Value + 1).collect();
            text.clear();
            push_values(text, &Board::classic(shape), &values, &symbols);
            if is_decimal {
                text.push(',');
            }
        }
        true
    }
}

impl GridSource for Cyclic {
    fn push_next(&mut self, out: &mut String) -> bool {
        loop {
            if self.push_next_rows(out) {
                return true;
            }
            if !self.next_columns() {
                return false;
            }
        }
    }

    fn arrangements(&self) -> f64 {
        let side = self.shape.side();
        let row_orders = factorial(side - 1);
        let is_finished = self.columns.current().is_empty();
        match &self.rows {
            Some(rows) if !is_finished => {
                let column_rank = self.columns.rank();
                // On a large side `row_orders` is infinite, and zero times infinity would be NaN.
                let under_earlier_columns =
                    if column_rank > 0.0 { column_rank * row_orders } else { 0.0 };
                under_earlier_columns + rows.rank() + 1.0
            }
            _ => factorial(side) * row_orders,
        }
    }
}

/// For each of 0..N, whether two columns of one stack differ by that much, mod N. The order of
/// columns need not be complete.
fn stack_differences(shape: Shape, columns: &[usize]) -> Vec<bool> {
    let side = shape.side();
    let mut differences = vec![false; side];
    for stack in columns.chunks(shape.width()) {
        for a in stack {
            for b in stack {
                differences[(side + a - b) % side] = true;
            }
        }
    }
    differences
}

/// Whether, with this column next, enough differences are left for the rows of a band. The band's
/// first row differs from each of its other rows by another amount.
fn column_fits(shape: Shape, before: &[usize], column: usize) -> bool {
    let differences = stack_differences(shape, &[before, &[column]].concat());
    let unused = differences.iter().filter(|&&is_used| !is_used).count();
    unused >= shape.height() - 1
}

/// Whether this row can come next without a repeated value in a box. Row 0 always comes first.
fn row_fits(shape: Shape, forbidden: &[bool], before: &[usize], row: usize) -> bool {
    if before.is_empty() {
        return row == 0;
    }
    let band = unfinished_chute(before, shape.height());
    band.iter().all(|other| !forbidden[other.abs_diff(row)])
}

/// The lines at the end of an order that do not yet fill a chute, which is a band or a stack.
fn unfinished_chute(lines: &[usize], lines_per_chute: usize) -> &[usize] {
    &lines[lines.len() - lines.len() % lines_per_chute..]
}

/// The number of ways to reorder some chutes, and the lines within each.
fn reorderings(chutes: usize, lines_per_chute: usize) -> f64 {
    factorial(lines_per_chute).powi(chutes as i32) * factorial(chutes)
}

/// The number of valid arrangements whose columns and rows both [stay sorted](stays_sorted).
fn count_sorted_arrangements(shape: Shape) -> u64 {
    let mut count = 0;
    let mut columns = PrunedPermutations::new(shape.side());
    while columns.advance(|before, column| stays_sorted(shape.width(), before, column)) {
        let forbidden = stack_differences(shape, columns.current());
        let fits = |before: &[usize], row| {
            stays_sorted(shape.height(), before, row) && row_fits(shape, &forbidden, before, row)
        };
        let mut rows = PrunedPermutations::new(shape.side());
        while rows.advance(fits) {
            count += 1;
        }
    }
    count
}

/// Whether, with this line next, the lines of each chute ascend, and so do the chutes' first lines.
/// For that, a new chute has to start with the least line that is left.
fn stays_sorted(lines_per_chute: usize, before: &[usize], next: usize) -> bool {
    match unfinished_chute(before, lines_per_chute) {
        [.., last] => *last < next,
        [] => (0..next).all(|smaller| before.contains(&smaller)),
    }
}
