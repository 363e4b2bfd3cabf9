//! Variant rules: from a line of text to houses and constraints.
//!
//! [`rule`] reads the text. [`catalogue`] has a row for each rule, which says what it means by
//! calling the methods of [`lowering`], or one of the [`automata`].

mod automata;
mod catalogue;
mod lowering;
mod rule;

pub(super) use lowering::{Lowered, lower};
pub use rule::RuleError;
pub(crate) use rule::{Rule, parse_cell_name};
