//! Sudoku to clauses, and models back to grids.

mod amo;
mod carried;
mod cnf;
mod comments;
mod decimal;
mod decode;
mod expression;
mod houses;
mod linear;
mod numbering;
mod options;
mod other_solver;
mod stated;
mod term;
mod triad;
mod variant;

pub(crate) use carried::{carried_by, payload_for};
pub use cnf::Cnf;
pub(crate) use comments::Preamble;
pub use decode::DecodeError;
pub(crate) use decode::ModelError;
pub(crate) use linear::LinearNumbering;
pub(crate) use numbering::{Numbering, standard_cell_meaning, standard_cell_vars, standard_var};
pub(crate) use options::WriteOptions;
pub use options::{Amo, EncodeOptions, Encoding};
pub(crate) use stated::StatedNumbering;
pub(crate) use term::Term;
