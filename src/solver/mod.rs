//! SAT solvers, builtin and external, behind one interface. Nothing here knows Sudoku.

mod activity;
mod backend;
pub(crate) mod builtin;
pub(crate) mod cleanup;
mod context;
mod error;
mod external;
mod keep;
mod named;
mod race;
mod stats;
mod walk;

pub(crate) use activity::Activity;
pub(crate) use backend::{Accept, Backend, Call, Hints, Proof, Prover, Verdict};
pub(crate) use context::{Context, Query, Reply};
pub use error::{SearchError, SolverError};
pub(crate) use external::{
    Converter, ConverterError, DIALECTS, External, GrowingProof, Run, is_empty_file,
};
pub(crate) use keep::{Keep, KeepFolder};
pub use named::Solver;
pub(crate) use race::{Entrant, Race};
pub(crate) use stats::{Counted, Stats};
