//! The decimal numbering, in which variable 168 says that row 1, column 6 holds 8.
//!
//! It is a renaming of the standard numbering: of a formula on its way out, and of a model on its
//! way in. The encodings know nothing of it.

use super::linear::{LinearForm, LinearNumbering};
use super::numbering::{Numbering, standard_cell_meaning, standard_cell_vars};
use crate::grid::{Board, Shape};
use crate::sat::{Flow, Lit, Model, Sink, Var};

const FORM: LinearForm = LinearForm { coefficients: [100, 10, 1], constant: 0 };

/// A row, a column and a value each take one digit.
const MAX_SIDE: usize = 9;

/// The sides up to [`MAX_SIDE`] that have Sudoku boxes.
pub(super) const SUDOKU_SIDES: [usize; 4] = [4, 6, 8, 9];

/// Why a numbering has no variables for some board.
#[derive(Debug, thiserror::Error)]
pub(crate) enum UnfitBoard {
    #[error(
        "the decimal numbering is for sides up to {MAX_SIDE}, and this grid has side {0}; use --numbering standard"
    )]
    SideTooLong(usize),
    #[error(
        "this numbering is for an N by N grid of 1 to N, and not for other boards or values; use --numbering standard"
    )]
    NotClassic,
}

impl Numbering {
    pub fn check_fits(self, board: &Board) -> Result<(), UnfitBoard> {
        match self {
            Self::Decimal if !board.is_classic() => Err(UnfitBoard::NotClassic),
            Self::Decimal if board.rows() > MAX_SIDE => Err(UnfitBoard::SideTooLong(board.rows())),
            _ => Ok(()),
        }
    }
}

/// The side must be at most [`MAX_SIDE`].
pub(super) fn numbering(shape: Shape) -> LinearNumbering {
    LinearNumbering::unchecked(FORM, shape)
}

/// Row, column and value count from 1.
fn decimal_var(row: usize, column: usize, value: usize) -> Var {
    Var::from_index(FORM.at([row, column, value]) as usize - 1)
}

/// The decimal name of any standard variable. Helpers keep their order.
fn to_decimal(decimal: &LinearNumbering, standard: Var) -> Var {
    let board = decimal.board();
    if let Some((cell, value)) = standard_cell_meaning(&board, standard) {
        decimal.var(cell, value)
    } else {
        let helper = standard.index() - standard_cell_vars(&board);
        Var::from_index(decimal.highest() + helper)
    }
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
    let decimal = numbering(shape);
    let standard_vars = emit_standard(&mut Renaming { sink, decimal, lits: Vec::new() })?;
    for var in (0..decimal.highest()).map(Var::from_index) {
        if decimal.leaves_unused(var) {
            sink.clause(&[var.lit(false)])?;
        }
    }
    let helpers = standard_vars - standard_cell_vars(&decimal.board());
    Ok(decimal.highest() + helpers)
}

/// Takes standard clauses and passes on decimal ones.
struct Renaming<'a> {
    sink: &'a mut dyn Sink,
    decimal: LinearNumbering,
    lits: Vec<Lit>,
}

impl Sink for Renaming<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        let rename = |lit: &Lit| to_decimal(&self.decimal, lit.var()).lit(lit.is_positive());
        self.lits.clear();
        self.lits.extend(lits.iter().map(rename));
        self.sink.clause(&self.lits)
    }
}
