//! Results files, which hold one line of JSON for each run of a solver.

mod error;
mod file;
mod machine;
mod plan;
mod read;
mod row;
mod terms;

pub(crate) use error::ResultsError;
pub(crate) use file::ResultsFile;
pub(crate) use machine::Machine;
pub(crate) use plan::{Extent, Shard};
pub(crate) use read::{TornLine, read_rows};
pub(crate) use row::{
    BenchTask, BlamedProgram, FORMAT, GIVEN_ENCODING, Instance, Measurement, ProofCheck, PuzzleId,
    QuestionKey, RankedEntry, RunKey, RunStatus, hex,
};
pub(crate) use terms::Terms;
