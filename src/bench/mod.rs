//! Comparing solvers. `docs/comparing-solvers.md` gives the method and the file format.

mod comparison;
mod coverage;
mod legend;
mod measurement;
mod plot;
mod problem;
mod puzzles;
mod ranking;
mod results;
mod results_file;
mod solver;
mod table;
mod trial;
mod typeset;
mod versus;

pub(crate) use comparison::{Comparison, ComparisonError};
pub(crate) use measurement::{Shard, Task};
pub(crate) use plot::{cactus, scatter};
pub(crate) use puzzles::PuzzleSet;
pub(crate) use ranking::{Grouping, Ranking};
pub(crate) use results::{Results, Settings};
pub(crate) use solver::{BUILTIN_ACTION, BenchSolver};
pub(crate) use table::{RankingFormat, render, render_versus};
pub(crate) use versus::Versus;
