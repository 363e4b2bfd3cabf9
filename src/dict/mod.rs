//! Dictionaries of full grids: one grid a line, in gzip. `docs/dictionary.md` describes them.
//!
//! To build one, `plan` chooses a source of grids, `cyclic` or `relabelled`, and hands it to `write`.
//! To look puzzles up, `query` has `read` go through the file once, and `index` matches each line.

mod cyclic;
mod index;
mod permutations;
mod plan;
mod query;
mod read;
mod relabelled;
mod write;

pub(crate) use plan::{AllGrids, DictionaryPlan, approximately};
pub(crate) use query::{PuzzleQuery, WantedMatches};
pub(crate) use read::{Dictionary, LookupError};
pub(crate) use write::Written;
