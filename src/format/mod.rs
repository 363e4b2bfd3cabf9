//! Reading and writing grids. `docs/formats.md` states the rules.

mod read;
mod render;
mod symbols;

pub use read::{Entry, ReadError, ReadOptions, Reader};
pub(crate) use read::{decompress, text};
pub(crate) use render::{Drawing, push_line, push_native, push_puzzle_line};
pub use symbols::{Symbols, SymbolsError};
