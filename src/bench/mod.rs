//! Comparing solvers. `docs/comparing-solvers.md` gives the method and the file format.

mod contestant;
mod ledger;
mod legend;
mod plot;
mod ranking;
mod results;
mod row;
mod trial;

pub(crate) use contestant::Contestant;
pub(crate) use ledger::Ledger;
pub(crate) use plot::{cactus, scatter};
pub(crate) use ranking::{Ranking, Standing};
pub(crate) use results::{Results, ResultsError};
pub(crate) use row::{Machine, Plan, PuzzleId, Shard, Status};
pub(crate) use trial::{Trial, TrialError};
