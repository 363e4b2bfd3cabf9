//! The decimal numbering, in which variable 168 says that row 1, column 6 holds 8.
//!
//! It is a renaming of the standard numbering: of a formula on its way out, and of a model on its
//! way in. The encodings know nothing of it.

use super::numbering::{
    Numbering, standard_cell_meaning, standard_cell_vars, standard_meaning, standard_var,
};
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
        self == Self::Decimal && var.index() < cell_vars(shape) && to_standard(shape, var).is_none()
    }

    /// How to read a cell variable when no puzzle is at hand. The compact numbering depends on the
    /// puzzle, so it is read as the standard one.
    pub fn meaning(self) -> Meaning {
        match self {
            Self::Standard | Self::Compact => standard_cell_meaning,
            Self::Decimal => |shape, var| Some(standard_meaning(shape, to_standard(shape, var)?)),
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
fn to_standard(shape: Shape, decimal: Var) -> Option<Var> {
    let number = decimal.index() + 1;
    let row = number / 100;
    let column = number / 10 % 10;
    let value = number % 10;
    let is_cell = [row, column, value].iter().all(|digit| (1..=shape.side()).contains(digit));
    if !is_cell || shape.side() > MAX_SIDE {
        return None;
    }
    Some(standard_var(shape, shape.cell(row - 1, column - 1), value as Value))
}

/// The decimal name of any standard variable. Helpers keep their order.
fn to_decimal(shape: Shape, standard: Var) -> Var {
    if let Some((cell, value)) = standard_cell_meaning(shape, standard) {
        let (row, column) = shape.place(cell);
        decimal_var(row, column, value.into())
    } else {
        let helper = standard.index() - standard_cell_vars(shape);
        Var::from_index(cell_vars(shape) + helper)
    }
}

/// The cell variables of a decimal model, under their standard names. `None` if it is cut off.
pub(super) fn standard_model(shape: Shape, model: &Model) -> Option<Model> {
    if !model.covers(cell_vars(shape)) {
        return None;
    }
    let true_vars = model.true_vars.iter().filter_map(|&var| to_standard(shape, var));
    Some(Model::whole(true_vars.collect(), standard_cell_vars(shape)))
}

/// Whether the model seems to be of a grid with at least this side.
///
/// It does if, in the columns that the next smaller side lacks, most cells hold exactly one value.
/// Unused numbers do not look like that, whether a solver leaves them all false, all true or mixed.
pub(super) fn reaches_side(model: &Model, side: usize) -> bool {
    /// Only the first three rows count: from 445 on, a number may be a helper of a 4x4 formula.
    const ROWS: usize = 3;
    let smaller_side = SUDOKU_SIDES.into_iter().rfind(|&other| other < side).unwrap_or(0);
    let mut filled_cells = 0;
    for row in 1..=ROWS {
        for column in smaller_side + 1..=side {
            let vars = decimal_var(row, column, 1)..=decimal_var(row, column, side);
            let values = model.true_vars.iter().filter(|var| vars.contains(var)).count();
            if values == 1 {
                filled_cells += 1;
            }
        }
    }
    let cells = ROWS * (side - smaller_side);
    2 * filled_cells > cells
}

/// Emits the standard clauses in their order, renamed, and then a unit clause for each unused
/// number. Left free, each such variable would double the number of models.
pub(super) fn emit(
    shape: Shape,
    emit_standard: impl FnOnce(&mut dyn Sink) -> Flow<usize>,
    sink: &mut dyn Sink,
) -> Flow<usize> {
    let standard_vars = emit_standard(&mut Renaming { sink, shape, lits: Vec::new() })?;
    for var in (0..cell_vars(shape)).map(Var::from_index) {
        if to_standard(shape, var).is_none() {
            sink.clause(&[var.lit(false)])?;
        }
    }
    let helpers = standard_vars - standard_cell_vars(shape);
    Ok(cell_vars(shape) + helpers)
}

/// Takes standard clauses and passes on decimal ones.
struct Renaming<'a> {
    sink: &'a mut dyn Sink,
    shape: Shape,
    lits: Vec<Lit>,
}

impl Sink for Renaming<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        let rename = |lit: &Lit| to_decimal(self.shape, lit.var()).lit(lit.is_positive());
        self.lits.clear();
        self.lits.extend(lits.iter().map(rename));
        self.sink.clause(&self.lits)
    }
}
