//! Jigsaws as forums post them: the givens, and then a label for each cell's region.

use crate::grid::{Board, Rule, RuleError};

/// How far a typing error may put a map's length, or a label's count, from what it should be.
const TOLERANCE: usize = 2;

/// The givens and the map, if the word is the two run together.
pub(crate) fn split(word: &str) -> Option<(&str, &str)> {
    let (givens, map) = word.split_at_checked(word.len() / 2)?;
    (givens.len() == map.len() && is_map(map)).then_some((givens, map))
}

pub(crate) fn regions(map: &str, board: &Board) -> Result<Rule, RuleError> {
    Rule::with_words("regions", &[map], board)
}

/// Whether the word is a map of regions, even one with a typing error.
///
/// In a map, at least two in five neighbouring cells have the same label, whereas in a solution none
/// have. A puzzle's blanks are often neighbours too, but a map has each label only about N times.
pub(crate) fn is_map(word: &str) -> bool {
    let labels = word.as_bytes();
    let side = (labels.len() + TOLERANCE).isqrt();
    if side < 4 || labels.len().abs_diff(side * side) > TOLERANCE {
        return false;
    }
    let mut counts = [0; 128];
    for &label in labels {
        if !label.is_ascii_alphanumeric() || counts[usize::from(label)] == side + TOLERANCE {
            return false;
        }
        counts[usize::from(label)] += 1;
    }
    let alike_at = |step: usize| labels.iter().zip(&labels[step..]).filter(|(a, b)| a == b).count();
    let alike_pairs = alike_at(1) + alike_at(side);
    let all_pairs = 2 * side * (side - 1);
    5 * alike_pairs >= 2 * all_pairs
}

#[cfg(test)]
mod tests {
    use super::is_map;

    #[test]
    fn a_map_of_regions_is_told_from_a_solution_and_from_a_puzzle() {
        assert!(is_map("1112132233243444") && is_map("111213223324344"));
        assert!(!is_map("1234341221434321") && !is_map("1000000200000003"));
    }
}
