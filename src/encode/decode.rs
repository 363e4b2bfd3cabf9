//! Models back to checked grids.

use std::io::BufRead;

use super::Cnf;
use super::numbering::standard_meaning;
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
        let numbering = &self.numbering;
        if !model.covers(numbering.vars()) {
            return Err(ModelError::CutOff(model.vars));
        }
        let shape = self.puzzle.shape();
        let start = match numbering.is_compact() {
            true => numbering.settled().to_vec(),
            false => vec![0; shape.area()],
        };
        let placements = model.true_vars.iter().filter_map(|&var| numbering.meaning(var));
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

/// Decodes a model in the standard numbering when the puzzle is not at hand.
///
/// Without `shape`, the side is the largest N whose first N³ variables hold N² values, and the
/// shape is the most usual one that the grid satisfies. A Latin square is not taken for a Sudoku.
pub(crate) fn decode_alone(model: &Model, shape: Option<Shape>) -> Result<Solution, ModelError> {
    let cell_vars =
        |side: usize| model.true_vars.iter().filter(move |var| var.index() < side.pow(3));
    let decode = |shape: Shape| {
        if !model.covers(shape.side().pow(3)) {
            return Err(ModelError::CutOff(model.vars));
        }
        let placements = cell_vars(shape.side()).map(|&var| standard_meaning(shape, var));
        let values = with_placements(shape, vec![0; shape.area()], placements)?;
        Ok(Solution::check(&Puzzle::empty(shape), values)?)
    };
    if let Some(shape) = shape {
        return decode(shape);
    }
    let longest = model.true_vars.len().isqrt().min(Shape::MAX_SIDE);
    let sides = (1..=longest).rev().filter(|&side| cell_vars(side).count() == side * side);
    let mut first_error = None;
    for shape in sides.flat_map(Shape::all_of_side) {
        match decode(shape) {
            Ok(solution) => return Ok(solution),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or(ModelError::NoGrid(model.vars)))
}
