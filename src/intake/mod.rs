//! Taking puzzles in: from files to puzzles that are safe to answer.

mod grid_list;
mod reader;
pub(crate) mod source;
mod unread;

pub(crate) use grid_list::GridList;
pub use reader::Reader;
