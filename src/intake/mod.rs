//! Taking puzzles in: from files to puzzles that are safe to answer.

mod grid_list;
mod reader;
mod remedy;
pub(crate) mod source;
mod unread;

pub(crate) use grid_list::GridList;
pub use reader::Reader;
pub(crate) use remedy::cause_with_remedy;
