//! How well one reading of the variables explains some clauses.

use std::cmp::Reverse;

use crate::encode::LinearNumbering;
use crate::grid::Shape;
use crate::sat::{Lit, Var};

/// What the three coordinates that a numbering calls row, column and value really stand for.
///
/// Swapping rows with columns changes no clause's nature, so those orders are left out.
#[derive(Clone, Copy)]
pub(super) enum DigitOrder {
    RowColumnValue,
    ValueRowColumn,
    RowValueColumn,
    /// The box, the cell's position in that box, and the value.
    BoxPositionValue,
}

impl DigitOrder {
    pub const USUAL: Self = Self::RowColumnValue;
    pub const UNUSUAL: [Self; 3] =
        [Self::ValueRowColumn, Self::RowValueColumn, Self::BoxPositionValue];

    /// The row, the column and the value.
    fn in_usual_order(self, shape: Shape, digits: [usize; 3]) -> [usize; 3] {
        match (self, digits) {
            (Self::RowColumnValue, [row, column, value])
            | (Self::ValueRowColumn, [value, row, column])
            | (Self::RowValueColumn, [row, value, column]) => [row, column, value],
            (Self::BoxPositionValue, [box_index, position, value]) => {
                // A box is as many rows high as there are boxes side by side.
                let boxes_across = shape.height();
                let top = box_index / boxes_across * shape.height();
                let left = box_index % boxes_across * shape.width();
                [top + position / shape.width(), left + position % shape.width(), value]
            }
        }
    }
}

/// What a cell variable is about. Each field counts from 0.
struct VarSubject {
    row: usize,
    column: usize,
    box_index: usize,
    value: usize,
}

impl VarSubject {
    /// `None` unless it is a cell variable.
    fn of(var: Var, numbering: &LinearNumbering, order: DigitOrder) -> Option<Self> {
        let board = numbering.board();
        let (cell, value) = numbering.meaning(var)?;
        let (row, column) = board.row_and_column(cell);
        let digits = [row, column, usize::from(value - 1)];
        let [row, column, value] = order.in_usual_order(board.shape(), digits);
        let box_index = board.box_of(board.cell(row, column));
        Some(Self { row, column, box_index, value })
    }
}

/// `subjects` has an entry for each literal of the clause.
fn is_natural(clause: &[Lit], subjects: &[VarSubject]) -> bool {
    let has_one_sign = clause.iter().all(|lit| lit.is_positive() == clause[0].is_positive());
    let in_one_row = subjects.iter().all(|subject| subject.row == subjects[0].row);
    let in_one_column = subjects.iter().all(|subject| subject.column == subjects[0].column);
    let in_one_box = subjects.iter().all(|subject| subject.box_index == subjects[0].box_index);
    let has_one_value = subjects.iter().all(|subject| subject.value == subjects[0].value);

    let in_one_cell = in_one_row && in_one_column;
    let in_one_house = in_one_row || in_one_column || in_one_box;
    has_one_sign && (in_one_cell || (has_one_value && in_one_house))
}

/// How many clauses are natural under one reading. A clause with a helper is not counted either way.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub shape: Shape,
    pub natural: usize,
    pub unnatural: usize,
}

impl Fit {
    pub fn of(clauses: &[Vec<Lit>], numbering: LinearNumbering, order: DigitOrder) -> Self {
        let subject = |lit: &Lit| VarSubject::of(lit.var(), &numbering, order);
        let mut fit = Self { shape: numbering.shape(), natural: 0, unnatural: 0 };
        for clause in clauses {
            let subjects: Option<Vec<VarSubject>> = clause.iter().map(subject).collect();
            let Some(subjects) = subjects else { continue };
            if is_natural(clause, &subjects) {
                fit.natural += 1;
            } else {
                fit.unnatural += 1;
            }
        }
        fit
    }

    /// The fit of the numbering with the highest score, unless there are none. Of equally good
    /// numberings, it takes the first.
    pub fn best(
        clauses: &[Vec<Lit>],
        numberings: impl IntoIterator<Item = LinearNumbering>,
        order: DigitOrder,
    ) -> Option<Self> {
        let fits = numberings.into_iter().map(|numbering| Self::of(clauses, numbering, order));
        fits.min_by_key(|fit| Reverse(fit.score()))
    }

    /// The number of natural clauses, steeply discounted unless nearly all clauses are natural. Under
    /// any shape, some are natural by chance.
    pub fn score(&self) -> u64 {
        let counted = (self.natural + self.unnatural).max(1);
        let natural_share = self.natural as f64 / counted as f64;
        (self.natural as f64 * natural_share.powi(4)) as u64
    }

    pub fn is_mostly_unnatural(&self) -> bool {
        self.natural < self.unnatural
    }

    pub fn beats(&self, other: &Self) -> bool {
        !self.is_mostly_unnatural() && self.score() > other.score()
    }
}
