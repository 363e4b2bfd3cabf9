//! Sudoku to clauses, and models back to grids.

mod amo;
mod carried;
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

pub(crate) use carried::{carried_by, payload_for};
pub use cnf::Cnf;
pub(crate) use comments::Preamble;
pub(crate) use decimal::Decimal;
pub use decode::DecodeError;
pub(crate) use decode::{ModelError, decode_alone};
pub(crate) use decoder::{Decoder, NumberingKind};
pub(crate) use numbering::standard_cell_meaning;
pub use options::{Amo, EncodeOptions, Encoding};
pub(crate) use term::Term;
pub(crate) use write_options::WriteOptions;
