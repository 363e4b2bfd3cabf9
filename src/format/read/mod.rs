//! Records from text. A file has one layout, which [`detect`] chooses from its first data, and no
//! layout calls another: [`native`], [`lines`], [`rows`], [`samurai_rows`], [`csv`], [`json`], [`givens`]
//! or [`sections`].
//!
//! A layout cuts a grid into tokens, one for each cell. [`cells`] makes a puzzle of them, in the box that
//! [`box_shape`] chooses and the symbols that [`alphabet`] finds.
//!
//! Each record gives one answer. What is passed over between records is [`unread`] if it may be a rule.

mod alphabet;
mod among_words;
mod box_shape;
mod cells;
mod comment;
mod csv;
mod csv_fields;
mod detect;
mod error;
mod foreign;
mod givens;
mod grid_text;
mod input;
mod json;
mod lines;
mod lines_or_rows;
mod native;
mod on_board;
mod options;
mod owner;
mod parts;
mod passthrough;
mod record;
mod records;
mod rows;
mod samurai;
mod samurai_lines;
mod samurai_rows;
mod sections;
mod split;
mod stored;
mod token;
mod unread;

pub use error::ReadError;
pub(crate) use error::{Cause, Doubt};
pub(crate) use lines::is_puzzle_line;
pub use options::ReadOptions;
pub(crate) use options::{Column, Layout, StoredSolutions};
pub(crate) use passthrough::Passthrough;
pub use record::Entry;
pub(crate) use record::{Record, SharedPath};
pub(crate) use records::Records;
pub(crate) use unread::Strength;
