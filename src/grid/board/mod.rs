//! Boards: which cells a puzzle has, where they lie, and which values they take.
//!
//! [`line`] reads the lines that describe a board, such as `board 6x9`. [`plan`] gathers those, checks
//! them and builds the [`Board`], which [`geometry`] defines. [`groups`] lists a board's rows, columns
//! and boxes. The classic grid is the board that no line describes.

mod block;
mod error;
mod geometry;
mod groups;
mod line;
mod plan;

pub(crate) use block::CellBlock;
pub(crate) use error::BoardError;
pub use geometry::Board;
pub(crate) use line::BoardLine;
pub(crate) use plan::BoardPlan;
