//! Models back to checked grids.

use std::borrow::Cow;
use std::io::BufRead;

use super::numbering::{Numbering, standard_cell_meaning, standard_cell_vars};
use super::stated::{NumberingError, StatedNumbering};
use super::{Cnf, decimal};
use crate::grid::{Board, Cell, Puzzle, Shape, Solution, Value, Violation};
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
    #[error(transparent)]
    Numbering(#[from] NumberingError),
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
        let answer = Answers::new(output).next().transpose().map_err(invalid)?;
        match answer {
            Some(Answer::Sat(model)) => self.solution(&model).map(Some).map_err(invalid),
            Some(Answer::Unsat) => Ok(None),
            Some(Answer::Unknown) | None => Err(DecodeError::Unknown),
        }
    }

    /// The grid that a model of this formula stands for, checked against the puzzle.
    pub(crate) fn solution(&self, model: &Model) -> Result<Solution, ModelError> {
        let variables = &self.variables;
        let board = self.puzzle.board();
        let model = self.numbering.standard_model(model, board.shape())?;
        if !model.covers(variables.vars()) {
            return Err(ModelError::CutOff(model.vars));
        }
        // A compact formula has no variables for the givens, so they are not in its model.
        let start = if variables.is_compact() {
            variables.settled().to_vec()
        } else {
            vec![0; board.cell_count()]
        };
        let placements = model.true_vars.iter().filter_map(|&var| variables.meaning(var));
        let values = with_placements(board, start, placements)?;
        Ok(Solution::check(&self.puzzle, values)?)
    }
}

fn invalid(error: impl std::error::Error) -> DecodeError {
    DecodeError::Invalid(error.to_string())
}

/// The grid with these values in it. A cell that gets a second value is an error.
fn with_placements(
    board: &Board,
    mut values: Vec<Value>,
    placements: impl Iterator<Item = (Cell, Value)>,
) -> Result<Vec<Value>, ModelError> {
    for (cell, value) in placements {
        let slot = &mut values[cell.index()];
        if *slot != 0 {
            return Err(ModelError::TwoValues(board.name(cell)));
        }
        *slot = value;
    }
    Ok(values)
}

impl StatedNumbering {
    /// The grid that a model stands for, checked against the puzzle.
    pub fn solution(&self, model: &Model, puzzle: &Puzzle) -> Result<Solution, ModelError> {
        if let Self::Named(numbering) = self {
            return Cnf::for_decoding(puzzle, *numbering).solution(model);
        }
        let renamed = self.standard_model(model, puzzle.shape())?;
        Cnf::for_decoding(puzzle, Numbering::Standard).solution(&renamed)
    }

    /// As [`Numbering::decode`]. Without `shape`, an expression has its default one.
    pub fn decode(&self, model: &Model, shape: Option<Shape>) -> Result<Solution, ModelError> {
        if let Self::Named(numbering) = self {
            return numbering.decode(model, shape);
        }
        let shape = self.shape(shape).expect("an expression has a default shape");
        let renamed = self.standard_model(model, shape)?;
        Numbering::Standard.decode_as(&renamed, shape)
    }

    fn standard_model(&self, model: &Model, shape: Shape) -> Result<Model, ModelError> {
        self.on_grid(shape)?.standard_model(model).ok_or(ModelError::CutOff(model.vars))
    }
}

impl Numbering {
    /// Undoes the decimal renaming. Any other model is returned as it is.
    fn standard_model(self, model: &Model, shape: Shape) -> Result<Cow<'_, Model>, ModelError> {
        if self != Self::Decimal {
            return Ok(Cow::Borrowed(model));
        }
        let renamed = decimal::numbering(shape).standard_model(model);
        renamed.map(Cow::Owned).ok_or(ModelError::CutOff(model.vars))
    }

    /// Decodes a model when the puzzle is not at hand, and checks the grid against the rules alone.
    /// Without `shape`, the box is the most usual one that the grid satisfies. A Latin square is
    /// not taken for a Sudoku.
    pub fn decode(self, model: &Model, shape: Option<Shape>) -> Result<Solution, ModelError> {
        match (shape, self) {
            (Some(shape), _) => self.decode_as(model, shape),
            (None, Self::Decimal) => self.decode_any_decimal_side(model),
            (None, Self::Standard | Self::Compact) => self.decode_any_standard_side(model),
        }
    }

    fn decode_as(self, model: &Model, shape: Shape) -> Result<Solution, ModelError> {
        let model = self.standard_model(model, shape)?;
        let board = &Board::classic(shape);
        let vars = standard_cell_vars(board);
        if !model.covers(vars) {
            return Err(ModelError::CutOff(model.vars));
        }
        let placements =
            model.true_vars.iter().filter_map(|&var| standard_cell_meaning(board, var));
        let values = with_placements(board, vec![0; board.cell_count()], placements)?;
        Ok(Solution::check(&Puzzle::empty(shape), values)?)
    }

    /// Tries each side N whose first N³ variables hold N² values, the largest first.
    fn decode_any_standard_side(self, model: &Model) -> Result<Solution, ModelError> {
        let has_a_value_per_cell = |side: usize| {
            let values = model.true_vars.iter().filter(|var| var.index() < side.pow(3)).count();
            values == side * side
        };
        let longest = model.true_vars.len().isqrt().min(Shape::MAX_SIDE);
        let sides = (1..=longest).rev().filter(|&side| has_a_value_per_cell(side));
        self.decode_as_first_fit(model, sides.flat_map(Shape::all_of_side))
    }

    /// Tries each side, the largest first. Counting values would say nothing here, as unused
    /// numbers may be true.
    ///
    /// The variables of a 4x4 are also the top left corner of a 9x9, so a damaged 9x9 could pass
    /// for a smaller grid. The search therefore stops at the first side whose outer cells are
    /// filled.
    fn decode_any_decimal_side(self, model: &Model) -> Result<Solution, ModelError> {
        for side in decimal::SUDOKU_SIDES.into_iter().rev() {
            let decoded = self.decode_as_first_fit(model, Shape::all_of_side(side));
            if decoded.is_ok() || decimal::reaches_side(model, side) {
                return decoded;
            }
        }
        Err(ModelError::NoGrid(model.vars))
    }

    /// The solution in the first shape that fits. If none does, the error is the first shape's.
    fn decode_as_first_fit(
        self,
        model: &Model,
        shapes: impl IntoIterator<Item = Shape>,
    ) -> Result<Solution, ModelError> {
        let mut first_error = None;
        for shape in shapes {
            match self.decode_as(model, shape) {
                Ok(solution) => return Ok(solution),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or(ModelError::NoGrid(model.vars)))
    }
}
