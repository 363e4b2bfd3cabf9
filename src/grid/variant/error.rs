//! What can be wrong with a rule.

/// How many characters of a text a message quotes.
const EXCERPT_LENGTH: usize = 50;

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
    #[error("{0} is not in a grid of side {1}")]
    OffGrid(String, usize),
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
    #[error("it names more cells than the limit of {0}")]
    TooLong(usize),
    #[error("it is nested deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("its formula would be too large for a grid of this size")]
    TooLarge,
}

impl RuleErrorKind {
    /// The error for the rule that has this text.
    pub fn in_rule(self, text: &str) -> RuleError {
        RuleError { rule: excerpt(text), fault: self }
    }
}

/// The start of a text for a message, with control characters escaped, and `…` if it goes on.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let mut shown: String =
        text.chars().take(EXCERPT_LENGTH).flat_map(char::escape_debug).collect();
    if text.chars().nth(EXCERPT_LENGTH).is_some() {
        shown.push('…');
    }
    shown
}
