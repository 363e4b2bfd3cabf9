//! Comparing solvers. `docs/comparing-solvers.md` gives the method and the file format.

mod comparison;
mod legend;
mod measurement;
mod plot;
mod puzzles;
mod ranking;
mod results;
mod results_file;
mod solver;
mod table;
mod trial;

pub(crate) use comparison::{Comparison, ComparisonError};
pub(crate) use measurement::Shard;
pub(crate) use plot::{cactus, scatter};
pub(crate) use puzzles::PuzzleSet;
pub(crate) use ranking::Ranking;
pub(crate) use results::Results;
pub(crate) use solver::{BUILTIN_ACTION, BenchSolver};
pub(crate) use table::{RankingFormat, render};
