//! SumoCue's killers: `3x3::k:`, or `3x3:d:k:` with diagonals, and then for each cell 256 times its
//! cage's total plus the cage's number.

use std::collections::BTreeMap;

use super::error::ExchangeError;
use super::imported::Imported;
use crate::grid::{Board, Coordinates, Puzzle, Rule, Shape};

/// A cell's number is this many times its cage's total, plus the cage's number.
const TOTAL_FACTOR: u32 = 256;

struct SumoCueCage {
    total: u32,
    places: Vec<Coordinates>,
}

/// Where in the text a SumoCue puzzle starts: at `3x3:`, in a word with at least four colons.
pub(super) fn start(text: &str) -> Option<usize> {
    let start = text.find("3x3:").or_else(|| text.find("3X3:"))?;
    let colons = first_word(&text[start..]).matches(':').count();
    (colons >= 4).then_some(start)
}

fn first_word(text: &str) -> &str {
    text.split([' ', '\t', ',', ';', '"']).next().unwrap_or(text)
}

/// `None` if the text holds no SumoCue puzzle.
pub(super) fn read(text: &str) -> Option<Result<Imported, ExchangeError>> {
    let text = &text[start(text)?..];
    let has_another = start(&text[1..]).is_some();
    if has_another {
        return Some(Err(ExchangeError::Several));
    }
    Some(killer(first_word(text)).map(Imported::from))
}

fn killer(word: &str) -> Result<Puzzle, ExchangeError> {
    let word = word.to_lowercase();
    let fields: Vec<&str> = word.trim_end_matches(':').split(':').collect();
    let [_, flags @ ("" | "d"), "k", ref cells @ ..] = fields[..] else {
        return Err(ExchangeError::Foreign("a SumoCue puzzle other than `3x3::k:` and `3x3:d:k:`"));
    };
    let board = &Board::classic(Shape::new(3, 3)?);
    let cages = cages(cells, board)?;
    let mut rules = Vec::new();
    if flags == "d" {
        rules.push(Rule::new("diagonals", &[], &[], board)?);
    }
    for cage in cages {
        rules.push(Rule::new("killer", &[cage.total.into()], &cage.places, board)?);
    }
    Ok(Puzzle::empty_on(board).with_parsed_rules(rules)?)
}

/// The cages in the order of their numbers. A cell with a total of 0 is in none.
fn cages(cells: &[&str], board: &Board) -> Result<Vec<SumoCueCage>, ExchangeError> {
    if cells.len() != board.cell_count() {
        let killer = format!("a killer of {} cells, not 81,", cells.len());
        return Err(ExchangeError::Malformed(killer));
    }
    let mut cages = BTreeMap::new();
    for (cell, field) in board.cells().zip(cells) {
        let malformed = || ExchangeError::Malformed(format!("the cage of {}", board.name(cell)));
        let number: u32 = field.parse().map_err(|_| malformed())?;
        let total = number / TOTAL_FACTOR;
        if total == 0 {
            continue;
        }
        let cage_number = number % TOTAL_FACTOR;
        let cage = cages.entry(cage_number).or_insert(SumoCueCage { total, places: Vec::new() });
        if cage.total != total {
            return Err(malformed());
        }
        cage.places.push(board.place(cell));
    }
    Ok(cages.into_values().collect())
}
