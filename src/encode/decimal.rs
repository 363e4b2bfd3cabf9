//! The decimal numbering, in which variable 168 says that row 1, column 6 holds 8.
//!
//! It is a renaming of the standard numbering: of a formula on its way out, and of a model on its
//! way in. The encodings know nothing of it.

use super::numbering::{standard_meaning, standard_var};
use super::{Cnf, ModelError, decode_alone};
use crate::grid::{Cell, Shape, Solution, Value};
use crate::sat::{Flow, Formula, Lit, Model, Sink, Var};

/// A row, a column and a value each take one digit.
const MAX_SIDE: usize = 9;

/// The sides up to [`MAX_SIDE`] that have Sudoku boxes.
const SUDOKU_SIDES: [usize; 4] = [4, 6, 8, 9];

#[derive(Debug, thiserror::Error)]
#[error("the decimal numbering is for sides up to {MAX_SIDE}, and this grid has side {0}")]
pub(crate) struct SideTooLong(usize);

/// Row, column and value count from 1.
fn decimal_var(row: usize, column: usize, value: usize) -> Var {
    Var::from_index(100 * row + 10 * column + value - 1)
}

/// The decimal numbering of a grid that is small enough for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decimal {
    shape: Shape,
}

impl Decimal {
    pub fn new(shape: Shape) -> Result<Self, SideTooLong> {
        if shape.side() <= MAX_SIDE { Ok(Self { shape }) } else { Err(SideTooLong(shape.side())) }
    }

    /// The number of the highest cell variable. Helper variables follow it.
    fn vars(self) -> usize {
        let side = self.shape.side();
        decimal_var(side, side, side).index() + 1
    }

    /// The decimal name of a standard variable, be it a cell's or a helper.
    fn rename(self, standard: Var) -> Var {
        let side = self.shape.side();
        if let Some(helper) = standard.index().checked_sub(side.pow(3)) {
            return Var::from_index(self.vars() + helper);
        }
        let (cell, value) = standard_meaning(self.shape, standard);
        decimal_var(cell.index() / side + 1, cell.index() % side + 1, value.into())
    }

    /// The standard name of a cell variable, or `None` for a helper or an unused number.
    fn standard(self, decimal: Var) -> Option<Var> {
        let number = decimal.index() + 1;
        let digits @ [row, column, value] = [number / 100, number / 10 % 10, number % 10];
        digits
            .iter()
            .all(|digit| (1..=self.shape.side()).contains(digit))
            .then(|| standard_var(self.shape, self.shape.cell(row - 1, column - 1), value as Value))
    }

    /// What a variable says in a grid of this shape, or `None` for a helper or an unused number.
    pub fn cell_meaning(shape: Shape, var: Var) -> Option<(Cell, Value)> {
        Some(standard_meaning(shape, Self::new(shape).ok()?.standard(var)?))
    }

    /// The cell variables of a decimal model, under their standard names.
    pub fn standard_model(self, model: &Model) -> Result<Model, ModelError> {
        if !model.covers(self.vars()) {
            return Err(ModelError::CutOff(model.vars));
        }
        let true_vars = model.true_vars.iter().filter_map(|&var| self.standard(var));
        Ok(Model::whole(true_vars.collect(), self.shape.side().pow(3)))
    }

    /// The grid in a decimal model, checked against the rules alone.
    pub fn decode(self, model: &Model) -> Result<Solution, ModelError> {
        decode_alone(&self.standard_model(model)?, Some(self.shape))
    }

    /// Decodes a decimal model of unknown side, with the most usual box that the grid satisfies.
    ///
    /// The count of true variables says nothing here, as unused numbers may be true. So each side
    /// is tried, from the longest down. The variables of a 4x4 are also the top left corner of a
    /// 9x9, so a damaged 9x9 could pass for a smaller grid. The search therefore stops with an error
    /// at the first side whose outer cells the model fills.
    pub fn decode_any_side(model: &Model) -> Result<Solution, ModelError> {
        for &side in SUDOKU_SIDES.iter().rev() {
            let mut first_error = None;
            for shape in Shape::all_of_side(side) {
                match (Self { shape }).decode(model) {
                    Ok(solution) => return Ok(solution),
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
            if let Some(error) = first_error.filter(|_| reaches_side(model, side)) {
                return Err(error);
            }
        }
        Err(ModelError::NoGrid(model.vars))
    }
}

/// Whether most cells in the columns beyond the next smaller side hold exactly one value. Unused
/// numbers do not look like that, whether a solver leaves them all false, all true or mixed.
///
/// Only the first three rows count: from 445 on, a number may be a helper of a 4x4 formula.
fn reaches_side(model: &Model, side: usize) -> bool {
    let smaller = SUDOKU_SIDES.into_iter().rfind(|&other| other < side).unwrap_or(0);
    let has_one_value = |&(row, column): &(usize, usize)| {
        let vars = decimal_var(row, column, 1)..=decimal_var(row, column, side);
        model.true_vars.iter().filter(|var| vars.contains(var)).count() == 1
    };
    let cells = (1..=3).flat_map(|row| (smaller + 1..=side).map(move |column| (row, column)));
    2 * cells.clone().filter(has_one_value).count() > cells.count()
}

/// A formula in the decimal numbering: the standard clauses in their order, renamed, and then a
/// unit clause for each unused number. Left free, each would double the number of models.
pub(super) struct DecimalCnf<'a> {
    standard: &'a Cnf,
    numbering: Decimal,
}

impl<'a> DecimalCnf<'a> {
    /// `standard` must not be compact, and must have the shape of `numbering`.
    pub fn new(standard: &'a Cnf, numbering: Decimal) -> Self {
        debug_assert!(!standard.numbering.is_compact());
        debug_assert_eq!(standard.puzzle.shape(), numbering.shape);
        Self { standard, numbering }
    }
}

impl Formula for DecimalCnf<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let numbering = self.numbering;
        let vars = self.standard.emit(&mut Renaming { sink, numbering, lits: Vec::new() })?;
        let helpers = vars - numbering.shape.side().pow(3);
        (0..numbering.vars())
            .map(Var::from_index)
            .filter(|&var| numbering.standard(var).is_none())
            .try_for_each(|unused| sink.clause(&[unused.lit(false)]))?;
        Ok(numbering.vars() + helpers)
    }
}

/// Takes standard clauses and passes on decimal ones.
struct Renaming<'a> {
    sink: &'a mut dyn Sink,
    numbering: Decimal,
    lits: Vec<Lit>,
}

impl Sink for Renaming<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        let rename = |lit: &Lit| self.numbering.rename(lit.var()).lit(lit.is_positive());
        self.lits.clear();
        self.lits.extend(lits.iter().map(rename));
        self.sink.clause(&self.lits)
    }
}
