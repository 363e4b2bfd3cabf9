//! Decoding the models of a formula that is not at hand, under any numbering.

use super::{Cnf, Decimal, EncodeOptions, ModelError, decode_alone};
use crate::grid::{Puzzle, Shape, Solution};
use crate::sat::Model;

/// How the models are numbered.
#[derive(Clone, Copy)]
pub(crate) enum NumberingKind {
    Standard,
    Compact,
    /// With `None` if the shape is unknown.
    Decimal(Option<Decimal>),
}

/// What is known of the formula behind the models.
pub(crate) struct Decoder {
    variables: NumberingKind,
    shape: Option<Shape>,
    cnf: Option<Cnf>,
}

impl Decoder {
    /// Checks grids against the rules alone. The compact numbering needs [`Self::of_puzzle`].
    pub fn of_shape(shape: Option<Shape>, variables: NumberingKind) -> Self {
        Self { variables, shape, cnf: None }
    }

    /// Checks grids against the givens too.
    pub fn of_puzzle(puzzle: &Puzzle, variables: NumberingKind) -> Self {
        // Every encoding numbers the cells alike, and no clause is made here.
        let compact = matches!(variables, NumberingKind::Compact);
        let options = EncodeOptions { compact, ..EncodeOptions::default() };
        let cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options);
        Self { variables, shape: Some(puzzle.shape()), cnf: Some(cnf) }
    }

    pub fn variables(&self) -> NumberingKind {
        self.variables
    }

    pub fn solution(&self, model: &Model) -> Result<Solution, ModelError> {
        match (self.variables, &self.cnf) {
            (NumberingKind::Decimal(Some(decimal)), Some(cnf)) => {
                cnf.solution(&decimal.standard_model(model)?)
            }
            (NumberingKind::Decimal(Some(decimal)), None) => decimal.decode(model),
            (NumberingKind::Decimal(None), _) => Decimal::decode_any_side(model),
            (_, Some(cnf)) => cnf.solution(model),
            (_, None) => decode_alone(model, self.shape),
        }
    }

    /// Whether the model is a grid in the standard numbering if ours is decimal, and else in the
    /// decimal one.
    pub fn fits_other_numbering(&self, model: &Model) -> bool {
        match (self.variables, self.shape) {
            (NumberingKind::Decimal(_), shape) => decode_alone(model, shape).is_ok(),
            (_, Some(shape)) => Decimal::new(shape).is_ok_and(|other| other.decode(model).is_ok()),
            (_, None) => Decimal::decode_any_side(model).is_ok(),
        }
    }
}
