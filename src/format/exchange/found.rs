//! What a format of another program yields.

use crate::grid::{Puzzle, RuleError, ShapeError, Value};

pub(crate) struct Imported {
    pub puzzle: Puzzle,
    /// What was not read, though it may be a rule.
    pub unread: Vec<String>,
    /// The one that the setter has stored.
    pub solution: Option<Vec<Value>>,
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
    #[error("{0} is malformed")]
    Malformed(String),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}
