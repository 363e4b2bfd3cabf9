//! What a format of another program yields, and what the formats share.

use serde_json::Value as Json;

use crate::format::Metadata;
use crate::grid::{Puzzle, RuleError, ShapeError, Value};

pub(crate) struct Imported {
    pub puzzle: Puzzle,
    pub leftovers: Vec<Leftover>,
    /// The one that the setter has stored.
    pub solution: Option<Vec<Value>>,
    pub metadata: Metadata,
}

/// Something that is not read, though it may be a rule.
#[derive(PartialEq)]
pub(crate) enum Leftover {
    /// A drawing or colours, by what a message should call them.
    Drawing(String),
    /// The rules in words, and their key.
    RulesText {
        key: &'static str,
        text: String,
    },
    Title(String),
    /// Values in a grid that has no givens. They may be the givens, or a player's work.
    Entries,
    /// It hides clues from a player, and changes no solution.
    Fog,
}

pub(super) fn credited(title: &Json, author: &Json) -> Metadata {
    let text = |json: &Json| json.as_str().unwrap_or_default().trim().to_owned();
    Metadata { title: text(title), author: text(author), ..Metadata::default() }
}

impl From<Puzzle> for Imported {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, leftovers: Vec::new(), solution: None, metadata: Metadata::default() }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExchangeError {
    #[error("this is {0}")]
    Foreign(&'static str),
    #[error("the link is cut off or damaged")]
    BrokenLink,
    #[error("the link expands to more than the limit of {0} characters")]
    LongLink(usize),
    #[error("expected one puzzle here, but there are several")]
    Several,
    #[error("`{0}` is not known, and may be a rule")]
    Unknown(String),
    #[error("{0} is not supported; a puzzle is an N by N grid of 1 to N, with rules that are data")]
    Unsupported(String),
    #[error("{0} is malformed")]
    Malformed(String),
    /// What is at fault, and the rest of a sentence about it.
    #[error("{0} {1}")]
    Unclear(String, &'static str),
    #[error("{0} is above the limit of {1}")]
    Limit(&'static str, usize),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}

/// Real files write numbers as strings.
pub(super) fn number(json: &Json) -> Option<i64> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number))
        .then_some(number as i64)
}

pub(super) fn list(json: &Json) -> Option<&[Json]> {
    if json.is_null() { Some(&[]) } else { json.as_array().map(Vec::as_slice) }
}

pub(super) fn numbers(json: &Json) -> Option<Vec<i64>> {
    list(json)?.iter().map(number).collect()
}
