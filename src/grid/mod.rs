//! Sudoku itself: shapes, rules, puzzles and checked solutions. Nothing here knows SAT.

mod board;
mod candidates;
mod cell;
mod clash;
mod constraint;
mod house_masks;
mod houses;
mod puzzle;
mod rules;
mod shape;
mod solution;
mod variant;
mod words;

pub use board::Board;
pub(crate) use board::{BoardError, BoardLine, BoardPlan, CellBlock};
pub(crate) use candidates::Candidates;
pub(crate) use cell::Cell;
pub use clash::Clash;
pub(crate) use constraint::{
    Automaton, Clauses, Connection, Constraint, Edge, Literal, Relation, State,
};
pub(crate) use houses::HouseId;
pub use puzzle::{Puzzle, PuzzleError};
pub(crate) use rules::Rules;
pub(crate) use shape::is_square;
pub use shape::{Shape, ShapeError};
pub use solution::{Solution, Violation};
pub use variant::RuleError;
pub(crate) use variant::{
    Badge, Colour, MAX_BULB, MAX_DEPTH as MAX_RULE_DEPTH, Mark, Rule, Sign, Stroke, pattern,
};
pub(crate) use words::{Coordinates, parse_cell_name};

/// What a cell holds, counted from 1 for the board's lowest value. On a classic grid, that is the
/// number in the cell. For other boards, see [`Board::numbers`].
pub type Value = u16;

/// The number that a [`Value`] stands for, which is what rules speak of. It is signed only so that the
/// compiler tells the two apart.
pub(crate) type Number = i16;
