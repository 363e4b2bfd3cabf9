//! What may be a rule in a column or key that is not the puzzle's.

use super::everyday::{self, InKey};
use super::gist::Gist;
use super::list::{Strength, Unread};
use super::prose::{in_board_line, in_title, unread_by_gist};
use super::words::{self, is_listed};
use crate::format::exchange::{self, jigsaw};
use crate::format::read::token;

/// The key under which our own output lists the text that a command passed over in answering a puzzle.
const OUR_UNREAD_KEY: &str = "unread";

/// A key that ends in one of these holds a title.
const TITLE_KEYS: [&str; 4] = ["title", "comment", "type", "kind"];

/// A key with one of these is about rules but holds none, as `killer_id` and `num_constraints`.
const WORDS_ABOUT_RULES: [&str; 6] = ["id", "count", "num", "version", "symmetry", "symmetric"];

/// Words that say that there is no further rule.
const NO_RULE: [&str; 16] = [
    "false",
    "no",
    "none",
    "null",
    "off",
    "classic",
    "standard",
    "normal",
    "regular",
    "usual",
    "ordinary",
    "plain",
    "basic",
    "traditional",
    "vanilla",
    "default",
];

/// What a key says about its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyKind {
    /// The value is the data of one variant, as under `cages`.
    VariantData,
    /// The value names variants, as under `variant`.
    VariantNames,
    /// The value is any rules, perhaps in words, as under `rules`.
    Rules,
    /// The value is about rules but holds none, as under `killer_id`.
    AboutRules,
    Title,
    Other,
}

impl KeyKind {
    fn of(name: &str, value: &str) -> Self {
        let name = with_spaces_in_camel_case(name);
        let words = words::split(&name);
        let has_word = |list: &[&str]| words.iter().any(|word| is_listed(word, list));
        let names_rule_with_list = |word: &String| {
            everyday::find(word).is_some_and(|group| group.in_key == InKey::WithList)
        };
        let gist = Gist::of(&name);
        let names_variant = gist.has_sure_name
            || (words.iter().any(names_rule_with_list) && is_list_of_cells(value));
        if (names_variant || gist.speaks_of_rules) && has_word(&WORDS_ABOUT_RULES) {
            Self::AboutRules
        } else if names_variant {
            Self::VariantData
        } else if has_word(&["variant"]) {
            Self::VariantNames
        } else if gist.speaks_of_rules {
            Self::Rules
        } else if words.last().is_some_and(|last| is_listed(last, &TITLE_KEYS)) {
            Self::Title
        } else {
            Self::Other
        }
    }
}

/// Whether the name says that this value holds rules, and so no puzzle.
pub(in crate::format::read) fn is_key_of_rules(name: &str, value: &str) -> bool {
    matches!(
        KeyKind::of(name, value),
        KeyKind::VariantData | KeyKind::VariantNames | KeyKind::Rules
    )
}

/// What may be a rule in the column or key of this name.
pub(in crate::format::read) fn in_field(name: &str, value: &str) -> Unread {
    let value = value.trim();
    // An author's name is never a rule, though a setter may be called Arrow.
    let is_author = name.trim().eq_ignore_ascii_case("author");
    if is_author || says_no_rule(value) {
        return Unread::default();
    }
    let quote = format!("{name}: {value}");
    if name == OUR_UNREAD_KEY {
        return Unread::new(&quote, Strength::Mentioned);
    }
    if let Some(unread) = in_board_line(&quote, Strength::Mentioned) {
        return unread;
    }
    match KeyKind::of(name, value) {
        KeyKind::VariantData => Unread::new(&quote, Strength::Stated),
        key @ (KeyKind::VariantNames | KeyKind::Rules) => in_value_of_rules(&quote, value, key),
        KeyKind::AboutRules => Unread::new(&quote, Strength::Mentioned),
        // A map of regions, or a link that may hold more rules than the puzzle's own column.
        _ if jigsaw::is_map(value) || exchange::is_known(value) => {
            Unread::new(&quote, Strength::Mentioned)
        }
        KeyKind::Title => in_title(&quote, value),
        // A lone letter is a flag here, and no name.
        KeyKind::Other if value.len() == 1 => Unread::default(),
        KeyKind::Other => unread_by_gist(&quote, &Gist::of(value), Strength::Mentioned),
    }
}

/// The value of a key such as `variant` states a rule, even one whose name we do not know.
fn in_value_of_rules(quote: &str, value: &str, key: KeyKind) -> Unread {
    let gist = Gist::of(value);
    let names_a_rule = !gist.variants.is_empty() || gist.has_cell || gist.has_rule_on_cells;
    let is_list_of_names = gist.is_just_names || key == KeyKind::VariantNames;
    if is_list_of_names && !gist.variants.is_empty() {
        unread_by_gist(quote, &gist, Strength::Stated)
    } else if !names_a_rule && begins_with_no_rule(value) {
        Unread::new(quote, Strength::Mentioned)
    } else {
        Unread::new(quote, Strength::Stated)
    }
}

/// The rules in words of another program's file. Nearly all begin `Normal sudoku rules apply`, so here
/// whatever follows that is a stated rule.
pub(in crate::format::read) fn in_rules_text(key: &str, text: &str) -> Unread {
    if says_no_rule(text) {
        return Unread::default();
    }
    let says_no_more = has_only(text, &["sudoku", "rule", "apply"]);
    let strength = if says_no_more { Strength::Mentioned } else { Strength::Stated };
    let on_one_line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Unread::new(&format!("{key}: {on_one_line}"), strength)
}

/// Whether the value says that there is no rule, as nothing at all, `[]`, `false` and `Classic 9x9 Sudoku` do.
fn says_no_rule(value: &str) -> bool {
    token::is_null(value) || token::number(value) == Some(0) || has_only(value, &["sudoku"])
}

/// Whether the value begins as `Standard Sudoku rules apply` does. A first word `no` does not count, since
/// `No repeats in the corners` is a rule.
fn begins_with_no_rule(value: &str) -> bool {
    let words = words::split(value);
    words.first().is_some_and(|first| first != "no" && NO_RULE.contains(&first.as_str()))
}

/// Whether the text has only punctuation, sizes such as `9x9`, words that say that there is no rule,
/// and `others`. Signs such as `<` and `●` may be a rule's marks, and are no punctuation.
fn has_only(text: &str, others: &[&str]) -> bool {
    let is_punctuation = |c: char| c.is_whitespace() || "[]{}()\"',.!-_".contains(c);
    let is_size = |word: &str| {
        word.split_once('x')
            .is_some_and(|(rows, columns)| token::is_digits(rows) && rows == columns)
    };
    let says_nothing =
        |word: &str| NO_RULE.contains(&word) || is_listed(word, others) || is_size(word);
    text.chars().all(|c| c.is_alphanumeric() || is_punctuation(c))
        && words::split(text).iter().all(|word| says_nothing(word))
}

/// Whether the value lists cells or totals, or labels each cell. `Europe` and `405` do not.
fn is_list_of_cells(value: &str) -> bool {
    let numbers = value.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    // Without brackets, up to three numbers may be a decimal or a date.
    let fewest_numbers = if value.starts_with(['[', '{']) { 1 } else { 4 };
    let labels: String = value.chars().filter(char::is_ascii_alphanumeric).collect();
    numbers.count() >= fewest_numbers || jigsaw::is_map(&labels)
}

/// Makes `killer Cages` of `killerCages`.
fn with_spaces_in_camel_case(name: &str) -> String {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_strength(fields: &[(&str, &str)], expected: Option<Strength>) {
        for (name, value) in fields {
            assert_eq!(in_field(name, value).strength(), expected, "{name}: {value}");
        }
    }

    #[test]
    fn a_key_of_rules_states_one() {
        let fields = [
            ("cages", "[[0, 0]]"),
            ("killerCages", "A1 A2"),
            ("anti_knight", "true"),
            ("variant", "diagonal"),
            ("Variant", "one that nobody knows"),
            ("rules", "Standard rules apply, and the diagonals differ."),
            ("variant", "No repeats in the corners"),
            ("kropki", "○●..○"),
            ("constraints", "<><>"),
            ("odd", "[3]"),
            ("region", "1112132233243444"),
            ("regions", "aaab/acbb/ccbd/cddd"),
            ("puzzle_type", "Sudoku X"),
            ("note", "cage 7 r1c1 r1c2"),
        ];
        assert_strength(&fields, Some(Strength::Stated));
    }

    #[test]
    fn another_field_with_a_name_or_a_cell_mentions_one() {
        let fields = [
            ("difficulty", "killer"),
            ("hint", "r5c5"),
            ("layout", "1112132233243444"),
            ("rules", "Standard Sudoku rules apply."),
            ("num_constraints", "324"),
            ("unread", "[\"a drawn line\"]"),
        ];
        assert_strength(&fields, Some(Strength::Mentioned));
    }

    #[test]
    fn a_field_may_say_that_there_is_no_rule() {
        let fields = [
            ("variant", ""),
            ("variant", "Classic 9x9 Sudoku"),
            ("variants", "[\"standard\"]"),
            ("cages", "[ ]"),
            ("diagonal", "FALSE"),
            ("diagonal", "0"),
            ("constraints", "null"),
            ("region", "Europe"),
            ("region", "3"),
            ("sum", "405"),
            ("x", "1"),
            ("x_1", "5"),
            ("id", "X12"),
        ];
        assert_strength(&fields, None);
    }
}
