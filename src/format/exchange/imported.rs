//! What a file or link in another program's format yields.

use crate::format::Metadata;
use crate::grid::{Puzzle, Value};

/// A puzzle, and all else that came with it.
pub(crate) struct Imported {
    pub puzzle: Puzzle,
    pub leftovers: Vec<Leftover>,
    /// The solution that the setter has stored.
    pub solution: Option<Vec<Value>>,
    pub metadata: Metadata,
}

impl From<Puzzle> for Imported {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, leftovers: Vec::new(), solution: None, metadata: Metadata::default() }
    }
}

/// Something that is not read, though it may be a rule.
#[derive(PartialEq)]
pub(crate) enum Leftover {
    /// A drawing or colours, named as in a message, such as `a drawn circle`.
    Drawing(String),
    /// The rules in words, and the JSON key that held them.
    RulesText {
        key: &'static str,
        text: String,
    },
    Title(String),
    /// Values in a grid that has no givens. They may be the givens, or a player's work.
    Entries,
    /// Fog hides clues from a player, and changes no solution.
    Fog,
}
