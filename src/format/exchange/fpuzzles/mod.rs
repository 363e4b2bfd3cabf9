//! The JSON of f-puzzles and its extensions, which is also what our links hold.
//!
//! [`read`](mod@read) takes a puzzle from it, through [`items`] and [`drawings`]. [`write`](mod@write) makes a link, with the
//! [`overlay`] that SudokuPad needs to show it. Both go by [`keys`] and [`rules_text`].

mod drawings;
mod first_rules_text;
mod items;
mod keys;
mod overlay;
mod read;
mod rules_text;
mod write;

pub(crate) use read::{is_grid, read};
pub(crate) use write::{LinkError, link};
