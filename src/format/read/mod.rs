//! One reader for every layout.
//!
//! It works in two steps. The first finds each puzzle's tokens: on one line ([`one_line`]), after a
//! `p` line ([`native`]), or in consecutive rows ([`row`], [`block`], [`table`], [`sheet`]). The
//! second gives them meaning: the shape ([`boxes`]) and the symbols and blanks ([`cells`]).

mod block;
mod boxes;
mod cells;
mod divider;
mod entry;
mod error;
mod filler;
mod lines;
mod native;
mod one_line;
mod reader;
mod row;
mod sheet;
mod split;
mod table;
mod title;
mod token;

pub use entry::{Entry, ReadOptions};
pub use error::ReadError;
pub(crate) use lines::{decompress, text};
pub use reader::Reader;
