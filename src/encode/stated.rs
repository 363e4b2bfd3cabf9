//! The numbering of someone else's formula or model, as the user states it.

use std::fmt;
use std::str::FromStr;

use super::decimal::{self, UnfitBoard};
use super::expression::{Expression, ExpressionError};
use super::linear::LinearNumbering;
use super::numbering::{Numbering, standard_cell_meaning};
use crate::format::{CellNumbering, Meaning, excerpt};
use crate::grid::{Board, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StatedNumbering {
    /// One that we write too.
    Named(Numbering),
    Expression(Expression),
}

/// Why a numbering has no variables for some grid.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NumberingError {
    #[error(transparent)]
    Board(#[from] UnfitBoard),
    #[error(
        "`{expression}` is no numbering of a grid of side {side}: {cause}; r, c and d count from 1, \
         and the side is that of --box or --puzzle, or else {}",
        Expression::DEFAULT_SIDE
    )]
    Expression { expression: String, side: usize, cause: String },
}

impl StatedNumbering {
    pub const STANDARD: Self = Self::Named(Numbering::Standard);
    pub const DECIMAL: Self = Self::Named(Numbering::Decimal);

    /// The numberings that have a name in `--numbering`.
    pub const NAMED: [Self; 2] = [Self::STANDARD, Self::DECIMAL];

    pub fn is_expression(&self) -> bool {
        matches!(self, Self::Expression(_))
    }

    /// The grid's shape, given the one that the user states, if any. `None` if it has to be worked out
    /// from the formula or model.
    pub fn shape(&self, stated: Option<Shape>) -> Option<Shape> {
        match self {
            Self::Named(_) => stated,
            Self::Expression(_) => stated.or(Shape::usual(Expression::DEFAULT_SIDE)),
        }
    }

    /// Fails unless it has variables for this board. Only `standard` and `compact` have them for all.
    pub fn check_fits(&self, board: &Board) -> Result<(), NumberingError> {
        match self {
            Self::Named(numbering) => Ok(numbering.check_fits(board)?),
            Self::Expression(_) if board.is_classic() => self.on_grid(board.shape()).map(drop),
            Self::Expression(_) => Err(UnfitBoard::NotClassic.into()),
        }
    }

    /// The variables of a classic grid of this shape.
    pub fn on_grid(&self, shape: Shape) -> Result<LinearNumbering, NumberingError> {
        let expression = match self {
            // The compact numbering depends on the puzzle, so without one it is read as the standard one.
            Self::Named(Numbering::Standard | Numbering::Compact) => {
                return Ok(LinearNumbering::standard(shape));
            }
            Self::Named(Numbering::Decimal) => {
                Numbering::Decimal.check_fits(&Board::classic(shape))?;
                return Ok(decimal::numbering(shape));
            }
            Self::Expression(expression) => expression,
        };
        let refusal = |cause: &dyn fmt::Display| NumberingError::Expression {
            expression: excerpt(&expression.to_string()),
            side: shape.side(),
            cause: cause.to_string(),
        };
        let form = expression.form(shape.side()).map_err(|error| refusal(&error))?;
        LinearNumbering::new(form, shape).map_err(|error| refusal(&error))
    }
}

impl CellNumbering for StatedNumbering {
    fn meaning(&self, board: &Board) -> Result<Meaning, String> {
        self.check_fits(board).map_err(|error| error.to_string())?;
        if !board.is_classic() {
            let board = board.clone();
            return Ok(Box::new(move |var| standard_cell_meaning(&board, var)));
        }
        let numbering = self.on_grid(board.shape()).map_err(|error| error.to_string())?;
        Ok(Box::new(move |var| numbering.meaning(var)))
    }
}

impl From<Numbering> for StatedNumbering {
    fn from(numbering: Numbering) -> Self {
        Self::Named(numbering)
    }
}

impl FromStr for StatedNumbering {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        match Self::NAMED.into_iter().find(|named| named.to_string() == text) {
            Some(named) => Ok(named),
            None => text.parse().map(Self::Expression),
        }
    }
}

/// The name, or the expression as it was written.
impl fmt::Display for StatedNumbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(numbering) => f.write_str(numbering.name()),
            Self::Expression(expression) => expression.fmt(f),
        }
    }
}
