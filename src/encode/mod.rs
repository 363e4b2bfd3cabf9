//! Sudoku to clauses, and models back to grids.

mod amo;
mod cnf;
mod decimal;
mod decode;
mod houses;
mod numbering;
mod options;
mod term;
mod triad;

pub use cnf::Cnf;
pub(crate) use decimal::{Decimal, DecimalCnf};
pub use decode::DecodeError;
pub(crate) use decode::{ModelError, decode_alone};
pub use options::{Amo, EncodeOptions, Encoding};
pub(crate) use term::Term;
