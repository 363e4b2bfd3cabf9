//! Why a puzzle in another program's format cannot be read.

use crate::grid::{BoardError, RuleError, ShapeError};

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
    #[error("{0} is not supported")]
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
    Board(#[from] BoardError),
    #[error(transparent)]
    Rule(#[from] RuleError),
}
