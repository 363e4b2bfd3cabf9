//! What can be wrong with a rule.

use crate::grid::Board;
use crate::grid::words::excerpt;

/// Why a text is no rule for a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule `{rule}`: {fault}")]
pub struct RuleError {
    /// The start of the text, with control characters escaped.
    pub(super) rule: String,
    fault: RuleErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum RuleErrorKind {
    #[error("there is no such rule; {hint}")]
    Unknown { hint: String },
    #[error("expected something like `{0}`")]
    Usage(&'static str),
    #[error("`{0}` is neither a number nor a cell; expected something like `{1}`")]
    Word(String, &'static str),
    #[error("{0} is not in {1}")]
    OffGrid(String, Board),
    #[error("a clue stands next to a row or column, as r0c1, r1c0 or r{}c1 do", .0 + 1)]
    NotOutside(usize),
    #[error("{0} is named twice")]
    Twice(String),
    #[error("the map has {0} cells, and the grid {1}")]
    MapSize(usize, usize),
    #[error("region {0} has {1} cells, and needs {2}")]
    RegionSize(String, usize, usize),
    #[error("it needs {0}")]
    Needs(&'static str),
    #[error("it has no clear meaning {0}")]
    Unclear(&'static str),
    #[error("it names more cells than the limit of {0}")]
    TooLong(usize),
    #[error("it is nested deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("its formula would be too large for a grid of this size")]
    TooLarge,
}

impl RuleError {
    pub(super) fn is_too_large(&self) -> bool {
        self.fault == RuleErrorKind::TooLarge
    }
}

impl RuleErrorKind {
    /// The error for the rule that has this text.
    pub fn in_rule(self, text: &str) -> RuleError {
        RuleError { rule: excerpt(text), fault: self }
    }
}
