//! Reading and writing grids. `docs/formats.md` states the rules.

mod csv_row;
mod grid_list;
mod read;
mod render;
pub(crate) mod source;
mod symbols;
mod text;

pub(crate) use csv_row::csv_row;
pub(crate) use grid_list::GridList;
pub(crate) use read::{Column, Field, Layout, Mismatch, StoredSolutions};
pub use read::{Entry, ReadError, ReadOptions, Reader};
pub(crate) use render::{Drawing, push_line, push_native, push_puzzle_line};
pub use symbols::{Symbols, SymbolsError};
pub(crate) use text::{decompress, text};
