//! DIMACS CNF.

mod read;
mod write;

pub(crate) use read::{DimacsError, DimacsReader, DimacsText};
pub(crate) use write::write_dimacs;
