//! Reading and writing grids. `docs/formats.md` and `docs/output.md` state the rules.

mod arrangement;
mod cages;
mod clauses;
mod compare;
mod csv_row;
mod drawing;
mod earlier_result;
mod exchange;
mod extra_rules;
mod field;
mod formula_file;
mod metadata;
mod own_columns;
pub(crate) mod picture;
mod read;
mod render;
mod setters_text;
mod sketch;
mod symbols;
mod text;

pub(crate) use cages::{push_with_cages, push_with_rules};
pub(crate) use clauses::{CellNumbering, ClauseFile, Meaning};
pub(crate) use compare::holds_exactly;
pub(crate) use csv_row::csv_row;
pub(crate) use drawing::{Contents, Drawing, push_drawn_symbol};
pub(crate) use earlier_result::EarlierResult;
pub(crate) use exchange::fpuzzles::{LinkError, link};
pub(crate) use extra_rules::{ExtraRuleError, ExtraRules};
pub(crate) use field::Field;
pub(crate) use formula_file::{FormulaFile, FormulaFileError};
pub(crate) use metadata::Metadata;
pub(crate) use own_columns::{COMMON_COLUMNS, INPUT_PREFIX, leading_results};
pub(crate) use read::{
    Cause, Column, Doubt, Layout, Passthrough, Record, Records, SharedPath, StoredSolutions,
    Strength, is_puzzle_line,
};
pub use read::{Entry, ReadError, ReadOptions};
pub(crate) use render::{
    exact_cells, extra_line, lines_beside_cells, parse_exact_cells, push_line, push_native,
    push_native_puzzle, push_puzzle_line, push_values,
};
use setters_text::{Coloured, RulesText};
pub use symbols::{Symbols, SymbolsError};
pub(crate) use text::{Bytes, decompress, excerpt, printable, printable_lines, text};
