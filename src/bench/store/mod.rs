//! Results files, which hold one line of JSON for each run of a solver.

mod error;
mod file;
mod read;
mod row;
mod terms;

pub(crate) use error::ResultsError;
pub(crate) use file::ResultsFile;
pub(crate) use read::{TornLine, read_rows};
pub(crate) use row::{
    BenchTask, Culprit, Extent, FORMAT, GIVEN_ENCODING, Instance, Machine, Measurement, ProofCheck,
    PuzzleId, QuestionKey, RankedEntry, RunKey, RunStatus, Shard, hex,
};
pub(crate) use terms::Terms;
