//! Comparing solvers. `docs/comparing-solvers.md` gives the method and the file format.

mod legend;
mod measurement;
mod plot;
mod ranking;
mod results;
mod results_file;
mod solver;
mod trial;

pub(crate) use measurement::{Extent, Machine, PuzzleId, RunStatus, Shard};
pub(crate) use plot::{cactus, scatter};
pub(crate) use ranking::{Ranking, Standing};
pub(crate) use results::{Results, ResultsError};
pub(crate) use results_file::ResultsFile;
pub(crate) use solver::BenchSolver;
pub(crate) use trial::{Trial, TrialError};
