//! The names by which people call variants, and the rules that a puzzle of each has.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use crate::grid::{Cell, Puzzle, Rule};

/// The most words in a name, as in `region sum line`.
const MAX_WORDS: usize = 3;

/// A variant that is more than one rule of the same name.
struct Family {
    /// In lower case, without spaces or hyphens.
    names: &'static [&'static str],
    /// A puzzle is of this variant if it has all the rules of one of these lists.
    rule_sets: &'static [&'static [&'static str]],
}

const fn family(
    names: &'static [&'static str],
    rule_sets: &'static [&'static [&'static str]],
) -> Family {
    Family { names, rule_sets }
}

#[rustfmt::skip]
static FAMILIES: &[Family] = &[
    family(&["diagonals", "diagonalsudoku", "x"], &[&["diagonals"], &["diagonal+", "diagonal-"]]),
    family(&["diagonal"], &[&["diagonals"], &["diagonal+"], &["diagonal-"]]),
    family(&["regions", "region", "jigsaw", "irregular", "squiggly", "nonomino"], &[&["regions"]]),
    family(&["windoku", "hyper"], &[&["windoku"]]),
    family(&["argyle", "asterisk", "girandola", "centerdot", "centredot"], &[&["extra-region"]]),
    family(&["killer", "killercage", "cage", "sumdoku", "sumsudoku"], &[&["killer"]]),
    family(&["knight"], &[&["anti-knight"]]),
    family(&["chess", "antichess"], &[&["anti-knight"], &["anti-king"]]),
    family(&["miracle"], &[&["anti-knight", "anti-king", "non-consecutive"], &["anti-knight", "anti-king", "anti-consecutive"]]),
    family(&["kropki"], &[&["white-dot"], &["black-dot"]]),
    family(&["xv"], &[&["x"], &["v"]]),
    family(&["consecutive"], &[&["white-dot"]]),
    family(&["nonconsecutive", "anticonsecutive"], &[&["non-consecutive"], &["anti-consecutive"], &["negative-difference"]]),
    family(&["parity", "oddeven", "evenodd"], &[&["odd"], &["even"]]),
    family(&["greaterthan", "inequality", "futoshiki"], &[&["greater-than"], &["thermo"]]),
    family(&["fortress"], &[&["maximum"], &["minimum"]]),
    family(&["dutchwhisper"], &[&["whisper"]]),
    // No rules of ours make these.
    family(&["antidiagonal", "toroidal"], &[]),
];

/// Each name of a family, and each other name of one of our rules.
static VARIANTS: LazyLock<HashMap<String, Variant>> = LazyLock::new(|| {
    let mut variants = HashMap::new();
    for (name, rule) in Rule::names() {
        variants.insert(name.replace('-', ""), Variant::Rule(rule));
    }
    for (index, family) in FAMILIES.iter().enumerate() {
        for &name in family.names {
            variants.insert(name.to_owned(), Variant::Family(index));
        }
    }
    variants.insert("samurai".to_owned(), Variant::Samurai);
    variants
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    /// By the rule's own name.
    Rule(&'static str),
    /// By its index in [`FAMILIES`].
    Family(usize),
    /// Any board of several grids.
    Samurai,
    /// What a line such as `board 6x9` says.
    Size { rows: usize, columns: usize },
    /// What a line such as `values 0-8` says.
    Values { lowest: usize, highest: usize },
}

impl Variant {
    /// The variant with the longest name that these words start with, and how many words that name
    /// has. It may be in the plural.
    pub fn at_start_of(words: &[String]) -> Option<(Self, usize)> {
        for length in (1..=MAX_WORDS.min(words.len())).rev() {
            let name = words[..length].concat();
            let singular = name.strip_suffix('s').unwrap_or(&name);
            if let Some(&variant) = VARIANTS.get(&name).or(VARIANTS.get(singular)) {
                return Some((variant, length));
            }
        }
        None
    }

    /// Whether our rules can make a puzzle of this variant.
    pub fn has_rules(self) -> bool {
        match self {
            Self::Family(index) => !FAMILIES[index].rule_sets.is_empty(),
            _ => true,
        }
    }

    /// Whether `--rule` can make a puzzle of this variant. It cannot change the board.
    pub fn can_be_added(self) -> bool {
        matches!(self, Self::Rule(_) | Self::Family(_))
    }

    /// Whether the puzzle has the rules of this variant.
    pub fn is_among_rules(self, puzzle: &Puzzle) -> bool {
        let board = puzzle.board();
        let has = |name: &&str| {
            Rule::any_named(puzzle.rules().variants(), name) || has_as_extra_regions(puzzle, name)
        };
        match self {
            Self::Rule(name) => has(&name),
            Self::Family(index) => FAMILIES[index].rule_sets.iter().any(|set| set.iter().all(has)),
            Self::Samurai => board.has_placed_grids(),
            Self::Size { rows, columns } => board.rows() == rows && board.columns() == columns,
            Self::Values { lowest, highest } => board.numbers() == (lowest as i64..=highest as i64),
        }
    }
}

/// Whether the rule would add only houses that the puzzle has. f-puzzles states a windoku in this way.
fn has_as_extra_regions(puzzle: &Puzzle, name: &str) -> bool {
    if !Rule::any_named(puzzle.rules().variants(), "extra-region") {
        return false;
    }
    let Ok(with_rule) = puzzle.with_rules([name]) else { return false };
    let houses = |puzzle: &Puzzle| -> BTreeSet<BTreeSet<Cell>> {
        puzzle.rules().houses().map(|house| house.cells.iter().copied().collect()).collect()
    };
    let count_constraints = |puzzle: &Puzzle| puzzle.rules().constraints().count();
    houses(&with_rule) == houses(puzzle)
        && count_constraints(&with_rule) == count_constraints(puzzle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_family_is_made_of_rules_by_their_own_names() {
        let own_names: Vec<&str> = Rule::names().map(|(_, rule)| rule).collect();
        for name in FAMILIES.iter().flat_map(|family| family.rule_sets.concat()) {
            assert!(own_names.contains(&name), "{name}");
        }
    }
}
