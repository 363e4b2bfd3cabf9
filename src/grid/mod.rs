//! Sudoku itself: shapes, rules, puzzles and checked solutions. Nothing here knows SAT.

mod board;
mod candidates;
mod cell;
mod clash;
mod constraint;
mod puzzle;
mod rules;
mod shape;
mod solution;
mod variant;

pub use board::Board;
pub(crate) use candidates::Candidates;
pub(crate) use cell::Cell;
pub use clash::Clash;
pub(crate) use constraint::{Automaton, Clauses, Constraint, Literal, Relation, State};
pub use puzzle::{Puzzle, PuzzleError};
pub(crate) use rules::{HouseId, Rules};
pub(crate) use shape::is_square;
pub use shape::{Shape, ShapeError};
pub use solution::{Solution, Violation};
pub use variant::RuleError;
pub(crate) use variant::{
    Badge, Colour, Coordinates, MAX_BULB, MAX_DEPTH as MAX_RULE_DEPTH, Mark, Rule, Sign, Stroke,
    parse_cell_name, pattern,
};

/// What a cell holds: a number from 1 to the side of the grid.
pub type Value = u16;
