//! Killers and jigsaws on one line, as forums post them.

use std::collections::BTreeMap;

use crate::format::read::entry::Item;
use crate::format::read::error::{Cause, excerpt};
use crate::format::read::options::ReadOptions;
use crate::format::read::{line, token};
use crate::grid::{Puzzle, Shape};

/// SumoCue's format: `3x3::k:`, or `3x3:d:k:` with diagonals, and then for each cell 256 times its
/// cage's total plus the cage's number.
pub(super) fn killer(text: &str) -> Option<Result<Puzzle, Cause>> {
    let start = text.find("3x3:").or_else(|| text.find("3X3:"))?;
    let word = text[start..].split([' ', '\t', ',', ';', '"']).next()?.to_lowercase();
    let fields: Vec<&str> = word.trim_end_matches(':').split(':').collect();
    match fields[..] {
        [_, "" | "d", "k", ..] if text[start + 1..].contains("3x3:") => {
            Some(Err(Cause::CrowdedLine))
        }
        [_, flags @ ("" | "d"), "k", ref cells @ ..] => Some(cages(cells, flags == "d")),
        [_, _, _, _, ..] => Some(Err(Cause::Unreadable(
            "a kind of SumoCue puzzle other than `3x3::k:` and `3x3:d:k:`",
        ))),
        _ => None,
    }
}

fn cages(cells: &[&str], has_diagonals: bool) -> Result<Puzzle, Cause> {
    let shape = Shape::new(3, 3).map_err(Cause::Shape)?;
    if cells.len() != shape.area() {
        return Err(Cause::LineLength { found: cells.len(), side: shape.side() });
    }
    let mut cages = BTreeMap::<u32, (u32, String)>::new();
    for (cell, word) in shape.cells().zip(cells) {
        let fault = || Cause::Cage(excerpt(word), shape.name(cell));
        let (total, id) = word.parse().map(|n: u32| (n / 256, n % 256)).map_err(|_| fault())?;
        if total != 0 {
            let cage = cages.entry(id).or_insert((total, format!("killer {total}")));
            (cage.0 == total)
                .then(|| cage.1 += &format!(" {}", shape.name(cell)))
                .ok_or_else(fault)?;
        }
    }
    let rules = has_diagonals.then(|| "diagonals".into()).into_iter();
    Ok(Puzzle::empty(shape).with_rules(rules.chain(cages.into_values().map(|cage| cage.1)))?)
}

/// Formats of the Interactive Sudoku Solver, which must not pass as titles or as plain grids.
pub(super) fn refusal(text: &str, options: &ReadOptions) -> Option<Cause> {
    let text = text.trim();
    let is_text = text.contains('~') && matches!(text.as_bytes(), [b'.', b'A'..=b'Z' | b'~', ..]);
    let arrows = || text.matches(|c| "<>^".contains(c) && !options.is_symbol(c)).count();
    (is_text || text.len() == 81 && arrows() >= 9).then_some(Cause::Unreadable(
        "a format of the Interactive Sudoku Solver; write it as rule lines, or export it to f-puzzles",
    ))
}

/// The givens, and then a label for each cell's region, with or without a separator.
pub(super) fn jigsaw(number: usize, text: &str, options: &ReadOptions) -> Option<Item> {
    let words: Vec<&str> = line::words(text).filter(|word| word.len() >= line::MIN_WORD).collect();
    let (givens, map) = match words[..] {
        [both] if both.len() % 2 == 0 => both.split_at_checked(both.len() / 2)?,
        [givens, ref later @ ..] => {
            (givens, *later.iter().find(|word| is_map(word, givens.len()))?)
        }
        [] => return None,
    };
    let side = is_map(map, givens.len()).then(|| givens.len().isqrt())?;
    // The regions replace the boxes, so a prime side needs none.
    let shape = options.shape.or(Shape::usual(side)).or(Shape::new(side, 1).ok());
    let item = line::parse_word(givens, number, &ReadOptions { shape, ..options.clone() });
    Some(item.and_then(|entry| entry.under(|puzzle| puzzle.with_rules([format!("regions {map}")]))))
}

/// Whether the word is a map of regions for a grid of this area, even one with a typing error.
///
/// In a map, at least two in five neighbouring cells have the same label, whereas in a solution none
/// have. A puzzle's blanks are often neighbours too, but a map has each label only about N times.
pub(in crate::format::read) fn is_map(word: &str, area: usize) -> bool {
    let (labels, side) = (word.as_bytes(), area.isqrt());
    if side < 4 || side * side != area || labels.len().abs_diff(area) > 2 {
        return false;
    }
    let alike = |step: usize| labels.iter().zip(&labels[step..]).filter(|(a, b)| a == b).count();
    let mut counts = [0; 256];
    labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
    5 * (alike(1) + alike(side)) >= 4 * side * (side - 1)
        && counts.iter().all(|&count| count <= side + 2)
        && !word.contains(token::is_blank_char)
}

#[cfg(test)]
mod tests {
    use super::is_map;

    #[test]
    fn a_map_of_regions_is_told_from_a_solution_and_from_a_puzzle() {
        assert!(is_map("1112132233243444", 16) && is_map("111213223324344", 16));
        assert!(!is_map("1234341221434321", 16) && !is_map("1000000200000003", 16));
    }
}
