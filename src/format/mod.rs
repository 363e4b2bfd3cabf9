//! Reading and writing grids. `docs/formats.md` states the rules.

mod clauses;
mod compare;
mod csv_row;
mod drawing;
mod extra_rules;
mod grid_list;
mod read;
mod render;
pub(crate) mod source;
mod symbols;
mod text;

pub(crate) use clauses::{ClauseFile, Meaning};
pub(crate) use compare::holds_exactly;
pub(crate) use csv_row::csv_row;
pub(crate) use drawing::{Contents, Drawing, push_drawn_symbol, push_undrawn_rules};
pub(crate) use extra_rules::{ExtraRuleError, ExtraRules};
pub(crate) use grid_list::GridList;
pub(crate) use read::{Column, Layout, Mismatch, NamedValue, StoredSolutions};
pub use read::{Entry, ReadError, ReadOptions, Reader};
pub(crate) use render::{marks_as_rules, push_line, push_native, push_puzzle_line};
pub use symbols::{Symbols, SymbolsError};
pub(crate) use text::{Bytes, decompress, printable, text};
