//! DIMACS CNF.

mod read;
mod scan;
mod write;

pub(crate) use read::{DimacsError, DimacsFile, DimacsReader};
pub(crate) use write::write_dimacs;
