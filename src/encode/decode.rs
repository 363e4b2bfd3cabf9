//! Models back to checked grids.

use std::borrow::Cow;
use std::io::BufRead;

use super::numbering::{Numbering, standard_meaning};
use super::{Cnf, decimal};
use crate::grid::{Cell, Puzzle, Shape, Solution, Value, Violation};
use crate::sat::{Answer, Answers, Model};

/// Why a model stands for no solution.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ModelError {
    #[error("the model is cut off after variable {0}")]
    CutOff(usize),
    #[error("the model is wrong: {0} has two values")]
    TwoValues(String),
    #[error("the model is wrong: {0}")]
    Wrong(#[from] Violation),
    #[error("the model is cut off or wrong: its {0} variables form no Sudoku grid")]
    NoGrid(usize),
}

/// Why a solver's output holds neither a solution nor the verdict that there is none.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The solver gave up.
    #[error("the solver gave up")]
    Unknown,
    /// The output has no verdict, or its model is cut off or wrong.
    #[error("{0}")]
    Invalid(String),
}

impl Cnf {
    /// Reads a solver's output for this formula: the first model's grid, checked against the rules
    /// and the givens, or `None` if the solver says UNSAT, which is only its word.
    pub fn decode(&self, output: impl BufRead) -> Result<Option<Solution>, DecodeError> {
        let invalid = |error: &dyn std::error::Error| DecodeError::Invalid(error.to_string());
        match Answers::new(output).next() {
            Some(Ok(Answer::Sat(model))) => {
                self.solution(&model).map(Some).map_err(|e| invalid(&e))
            }
            Some(Ok(Answer::Unsat)) => Ok(None),
            Some(Ok(Answer::Unknown)) | None => Err(DecodeError::Unknown),
            Some(Err(error)) => Err(invalid(&error)),
        }
    }

    pub(crate) fn solution(&self, model: &Model) -> Result<Solution, ModelError> {
        let (variables, shape) = (&self.variables, self.puzzle.shape());
        let model = &*self.numbering.standard_model(model, shape)?;
        if !model.covers(variables.vars()) {
            return Err(ModelError::CutOff(model.vars));
        }
        let start = if variables.is_compact() {
            variables.settled().to_vec()
        } else {
            vec![0; shape.area()]
        };
        let placements = model.true_vars.iter().filter_map(|&var| variables.meaning(var));
        Ok(Solution::check(&self.puzzle, with_placements(shape, start, placements)?)?)
    }
}

/// The grid with these values in it. A cell that gets a second value is an error.
fn with_placements(
    shape: Shape,
    mut values: Vec<Value>,
    placements: impl Iterator<Item = (Cell, Value)>,
) -> Result<Vec<Value>, ModelError> {
    for (cell, value) in placements {
        if std::mem::replace(&mut values[cell.index()], value) != 0 {
            return Err(ModelError::TwoValues(shape.name(cell)));
        }
    }
    Ok(values)
}

impl Numbering {
    fn standard_model(self, model: &Model, shape: Shape) -> Result<Cow<'_, Model>, ModelError> {
        if self != Self::Decimal {
            return Ok(Cow::Borrowed(model));
        }
        decimal::standard_model(shape, model).map(Cow::Owned).ok_or(ModelError::CutOff(model.vars))
    }

    /// Decodes a model when the puzzle is not at hand, and checks the grid against the rules alone.
    /// Without `shape`, the box is the most usual one that the grid satisfies. A Latin square is not
    /// taken for a Sudoku.
    pub fn decode(self, model: &Model, shape: Option<Shape>) -> Result<Solution, ModelError> {
        let Some(shape) = shape else { return self.decode_any_side(model) };
        let (model, vars) = (self.standard_model(model, shape)?, shape.side().pow(3));
        if !model.covers(vars) {
            return Err(ModelError::CutOff(model.vars));
        }
        let cell_vars = model.true_vars.iter().filter(|var| var.index() < vars);
        let placements = cell_vars.map(|&var| standard_meaning(shape, var));
        let values = with_placements(shape, vec![0; shape.area()], placements)?;
        Ok(Solution::check(&Puzzle::empty(shape), values)?)
    }

    /// In the standard numbering, the side is the largest N whose first N³ variables hold N² values.
    ///
    /// In the decimal one that count says nothing, as unused numbers may be true, so each side is
    /// tried. The variables of a 4x4 are also the top left corner of a 9x9, so a damaged 9x9 could pass
    /// for a smaller grid. The search therefore stops at the first side whose outer cells are filled.
    fn decode_any_side(self, model: &Model) -> Result<Solution, ModelError> {
        let is_decimal = self == Self::Decimal;
        let values =
            |side: usize| model.true_vars.iter().filter(|var| var.index() < side.pow(3)).count();
        let sides: Vec<usize> = if is_decimal {
            decimal::SUDOKU_SIDES.into()
        } else {
            let longest = model.true_vars.len().isqrt().min(Shape::MAX_SIDE);
            (1..=longest).filter(|&side| values(side) == side * side).collect()
        };
        let mut first_error = None;
        for &side in sides.iter().rev() {
            let is_likely = !is_decimal || decimal::reaches_side(model, side);
            for shape in Shape::all_of_side(side) {
                match self.decode(model, Some(shape)) {
                    Ok(solution) => return Ok(solution),
                    Err(error) if is_likely => first_error = first_error.or(Some(error)),
                    Err(_) => {}
                }
            }
            if is_decimal && is_likely {
                break;
            }
        }
        Err(first_error.unwrap_or(ModelError::NoGrid(model.vars)))
    }
}
