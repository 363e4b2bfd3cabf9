//! Comparing solvers. `docs/comparing-solvers.md` gives the method and the file format.

mod comparison;
mod coverage;
mod legend;
mod machine;
mod measurement;
mod plot;
mod problem;
mod puzzle_id;
mod puzzles;
mod ranking;
mod results;
mod results_file;
mod scan;
mod settings;
mod shard;
mod solver;
mod table;
mod trial;
mod typeset;
mod versus;

pub(crate) use comparison::{Comparison, ComparisonError};
pub(crate) use measurement::Task;
pub(crate) use plot::{cactus, scatter};
pub(crate) use puzzles::PuzzleSet;
pub(crate) use ranking::{Grouping, Ranking};
pub(crate) use results::Results;
pub(crate) use settings::Settings;
pub(crate) use shard::Shard;
pub(crate) use solver::{BUILTIN_ACTION, BenchSolver};
pub(crate) use table::{RankingFormat, render, render_versus};
pub(crate) use versus::Versus;
