//! The decimal numbering, in which variable 168 says that row 1, column 6 holds 8.
//!
//! It is a renaming of the standard numbering: of a formula on its way out, and of a model on its
//! way in. The encodings know nothing of it.

use super::numbering::{Numbering, standard_cell_meaning, standard_meaning, standard_var};
use crate::format::Meaning;
use crate::grid::{Shape, Value};
use crate::sat::{Flow, Lit, Model, Sink, Var};

/// A row, a column and a value each take one digit.
const MAX_SIDE: usize = 9;

/// The sides up to [`MAX_SIDE`] that have Sudoku boxes.
pub(super) const SUDOKU_SIDES: [usize; 4] = [4, 6, 8, 9];

#[derive(Debug, thiserror::Error)]
#[error(
    "the decimal numbering is for sides up to {MAX_SIDE}, and this grid has side {0}; use --numbering standard"
)]
pub(crate) struct SideTooLong(usize);

impl Numbering {
    pub fn check_fits(self, shape: Shape) -> Result<(), SideTooLong> {
        if self == Self::Decimal && shape.side() > MAX_SIDE {
            Err(SideTooLong(shape.side()))
        } else {
            Ok(())
        }
    }

    /// Whether the variable is neither a cell's nor a helper, as 120 is in the decimal numbering.
    pub fn leaves_unused(self, shape: Shape, var: Var) -> bool {
        self == Self::Decimal && var.index() < cell_vars(shape) && standard(shape, var).is_none()
    }

    /// How the cell variables are read where no puzzle is at hand, so the compact ones cannot be.
    pub fn meaning(self) -> Meaning {
        match self {
            Self::Standard | Self::Compact => standard_cell_meaning,
            Self::Decimal => |shape, var| Some(standard_meaning(shape, standard(shape, var)?)),
        }
    }
}

/// Row, column and value count from 1.
fn decimal_var(row: usize, column: usize, value: usize) -> Var {
    Var::from_index(100 * row + 10 * column + value - 1)
}

/// The number of the highest cell variable. Helper variables follow it.
fn cell_vars(shape: Shape) -> usize {
    decimal_var(shape.side(), shape.side(), shape.side()).index() + 1
}

/// The standard name of a cell variable, or `None` for a helper or an unused number.
fn standard(shape: Shape, decimal: Var) -> Option<Var> {
    let number = decimal.index() + 1;
    let digits @ [row, column, value] = [number / 100, number / 10 % 10, number % 10];
    let is_cell = digits.iter().all(|digit| (1..=shape.side()).contains(digit));
    (is_cell && shape.side() <= MAX_SIDE)
        .then(|| standard_var(shape, shape.cell(row - 1, column - 1), value as Value))
}

/// The cell variables of a decimal model, under their standard names. `None` if it is cut off.
pub(super) fn standard_model(shape: Shape, model: &Model) -> Option<Model> {
    let true_vars = model.true_vars.iter().filter_map(|&var| standard(shape, var));
    model.covers(cell_vars(shape)).then(|| Model::whole(true_vars.collect(), shape.side().pow(3)))
}

/// Whether most cells in the columns beyond the next smaller side hold exactly one value. Unused
/// numbers do not look like that, whether a solver leaves them all false, all true or mixed.
///
/// Only the first three rows count: from 445 on, a number may be a helper of a 4x4 formula.
pub(super) fn reaches_side(model: &Model, side: usize) -> bool {
    let smaller = SUDOKU_SIDES.into_iter().rfind(|&other| other < side).unwrap_or(0);
    let has_one_value = |&(row, column): &(usize, usize)| {
        let vars = decimal_var(row, column, 1)..=decimal_var(row, column, side);
        model.true_vars.iter().filter(|var| vars.contains(var)).count() == 1
    };
    let cells = (1..=3).flat_map(|row| (smaller + 1..=side).map(move |column| (row, column)));
    2 * cells.clone().filter(has_one_value).count() > cells.count()
}

/// The standard clauses in their order, renamed, and then a unit clause for each unused number. Left
/// free, each would double the number of models.
pub(super) fn emit(
    shape: Shape,
    emit_standard: impl FnOnce(&mut dyn Sink) -> Flow<usize>,
    sink: &mut dyn Sink,
) -> Flow<usize> {
    let vars = emit_standard(&mut Renaming { sink, shape, lits: Vec::new() })?;
    for var in (0..cell_vars(shape)).map(Var::from_index) {
        if standard(shape, var).is_none() {
            sink.clause(&[var.lit(false)])?;
        }
    }
    Ok(cell_vars(shape) + vars - shape.side().pow(3))
}

/// Takes standard clauses and passes on decimal ones.
struct Renaming<'a> {
    sink: &'a mut dyn Sink,
    shape: Shape,
    lits: Vec<Lit>,
}

impl Sink for Renaming<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        let shape = self.shape;
        let rename = |var: Var| match standard_cell_meaning(shape, var) {
            Some((cell, value)) => {
                decimal_var(shape.place(cell).0, shape.place(cell).1, value.into())
            }
            None => Var::from_index(cell_vars(shape) + var.index() - shape.side().pow(3)),
        };
        self.lits.clear();
        self.lits.extend(lits.iter().map(|lit| rename(lit.var()).lit(lit.is_positive())));
        self.sink.clause(&self.lits)
    }
}
