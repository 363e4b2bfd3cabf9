//! The keys that f-puzzles and its extensions write, by what they mean.

/// Keys that carry no rule.
pub(super) const NOTES: &[&str] = &[
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];

/// What a cell may have besides its given, its candidates and its region: a player's work.
pub(super) const CELL_NOTES: &[&str] =
    &["centerPencilMarks", "cornerPencilMarks", "c", "cArray", "highlight", "parity"];

pub(super) const DRAWINGS: &[&str] = &["line", "circle", "rectangle", "text", "cage"];

/// A drawing with one of these keys only shows a rule that another key states.
pub(super) const COSMETIC_MARKS: &[&str] =
    &["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

/// Each of these is also the name of its rule.
pub(super) const SWITCHES: &[&str] =
    &["diagonal+", "diagonal-", "antiknight", "antiking", "disjointgroups", "nonconsecutive"];

/// The rules that hold for each of an object's `lines`, and those that have its `cell` or `cells`.
pub(super) const LINES: &[&str] = &[
    "thermometer",
    "slowthermometer",
    "palindrome",
    "renban",
    "whispers",
    "betweenline",
    "regionsumline",
    "entropicline",
    "modularline",
    "zipperline",
    "doublearrow",
    "nabner",
    "lockout",
];
const CELLS: &[&str] = &[
    "killercage",
    "extraregion",
    "difference",
    "ratio",
    "odd",
    "even",
    "minimum",
    "maximum",
    "quadruple",
    "rowindexer",
    "columnindexer",
    "boxindexer",
];

/// These are no rule without a `value`.
pub(super) const OUTSIDE_CLUES: &[&str] = &["sandwichsum", "xsum", "skyscraper", "littlekillersum"];

/// Whether the key holds a list, each item of which states a rule.
pub(super) fn is_list_key(key: &str) -> bool {
    [LINES, CELLS, OUTSIDE_CLUES, &["arrow", "clone", "xv", "negative"]].concat().contains(&key)
}

/// Whether the key names a rule, and is no everyday word such as `ratio` or `odd`.
pub(in crate::format::read) fn is_rule_key(key: &str) -> bool {
    [SWITCHES, LINES, OUTSIDE_CLUES, &["killercage", "extraregion", "arrow", "xv"]]
        .iter()
        .any(|keys| keys.contains(&key))
}

/// Whether an item of a rule's list may have this key. One that ends in `C` is a colour.
pub(super) fn is_known_field(field: &str) -> bool {
    let stating = ["cell", "cells", "cloneCells", "lines", "value", "values", "direction"];
    let drawing = ["width", "height", "size", "angle"];
    [&stating[..], &drawing, COSMETIC_MARKS].concat().contains(&field) || field.ends_with('C')
}
