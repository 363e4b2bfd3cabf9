//! Sudoku to clauses, and models back to grids.

mod amo;
mod cnf;
mod comments;
mod decimal;
mod decode;
mod decoder;
mod houses;
mod numbering;
mod options;
mod term;
mod triad;
mod variant;
mod write_options;

pub use cnf::Cnf;
pub(crate) use comments::Preamble;
pub(crate) use decimal::Decimal;
pub use decode::DecodeError;
pub(crate) use decode::{ModelError, decode_alone};
pub(crate) use decoder::{Decoder, NumberingKind};
pub use options::{Amo, EncodeOptions, Encoding};
pub(crate) use term::Term;
pub(crate) use write_options::WriteOptions;
