//! Puzzles from text, in two steps.
//!
//! A [`layout`] finds each puzzle's tokens and accounts for all other lines: [`csv`], [`json`] or
//! [`givens`] for a whole file, or else [`plain`] text, which may mix [`native`] grids, one puzzle a
//! [`line`], and [`rows`]. Then [`boxes`] and [`cells`] give the tokens their meaning. A line or a
//! JSON object may also be a [`variant`] puzzle in another program's format.

mod boxes;
mod cells;
mod collection;
mod comment;
mod csv;
mod divider;
mod entry;
mod error;
mod event;
mod givens;
mod input;
mod json;
mod layout;
mod line;
mod native;
mod options;
mod parts;
mod plain;
mod reader;
mod rows;
mod token;
mod variant;

pub use entry::Entry;
pub use error::ReadError;
pub(crate) use event::{Mismatch, NamedValue};
pub use options::ReadOptions;
pub(crate) use options::{Column, Layout, StoredSolutions};
pub use reader::Reader;

#[cfg(test)]
mod testing;
