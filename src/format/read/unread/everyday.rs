//! The names of rules and variants that are also everyday words, and when each is taken for a rule.

use super::words::is_listed;

/// When an everyday word in a title or a comment is taken for a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InProse {
    /// It also names a variant, but needs context: `Clone Sudoku` is a variant, and `git clone` is not.
    InContext,
    /// It names one of our rules and no variant, so only a cell makes it a rule.
    WithCell,
    /// It also occurs in hints, as in `naked pair r1c1 and r1c2`. So it needs a cell, and has to open
    /// the text.
    FirstAndWithCell,
}

/// When an everyday word in the name of a column or key is taken for a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum InKey {
    /// If the value lists cells, as in `"odd": [[0, 0]]`.
    WithList,
    /// Only where it would be in prose.
    AsInProse,
}

/// Everyday words that are treated alike.
pub(super) struct EverydayWords {
    words: &'static [&'static str],
    pub in_prose: InProse,
    pub in_key: InKey,
}

static EVERYDAY_WORDS: [EverydayWords; 5] = [
    EverydayWords {
        words: &["odd", "even", "clone", "connected"],
        in_prose: InProse::InContext,
        in_key: InKey::WithList,
    },
    EverydayWords {
        words: &["x", "chess"],
        in_prose: InProse::InContext,
        in_key: InKey::AsInProse,
    },
    EverydayWords {
        words: &["sum", "minimum", "maximum", "between", "difference", "ratio", "region"],
        in_prose: InProse::WithCell,
        in_key: InKey::WithList,
    },
    EverydayWords {
        words: &["v", "clause", "distinct", "sequence", "linear"],
        in_prose: InProse::WithCell,
        in_key: InKey::AsInProse,
    },
    EverydayWords {
        words: &["and", "or", "pair", "candidate", "contain"],
        in_prose: InProse::FirstAndWithCell,
        in_key: InKey::AsInProse,
    },
];

/// The group that has this word, or its singular.
pub(super) fn find(word: &str) -> Option<&'static EverydayWords> {
    EVERYDAY_WORDS.iter().find(|group| is_listed(word, group.words))
}
