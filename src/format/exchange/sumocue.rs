//! SumoCue's killers: `3x3::k:`, or `3x3:d:k:` with diagonals, and then for each cell 256 times its
//! cage's total plus the cage's number.

use std::collections::BTreeMap;

use super::found::{ExchangeError, Imported};
use crate::grid::{Place, Puzzle, Rule, Shape};

pub(super) fn start(text: &str) -> Option<usize> {
    let start = text.find("3x3:").or_else(|| text.find("3X3:"))?;
    (word(&text[start..]).matches(':').count() >= 4).then_some(start)
}

fn word(text: &str) -> &str {
    text.split([' ', '\t', ',', ';', '"']).next().unwrap_or(text)
}

pub(super) fn read(text: &str) -> Option<Result<Imported, ExchangeError>> {
    let text = &text[start(text)?..];
    let word = word(text).to_lowercase();
    let puzzle = match word.trim_end_matches(':').split(':').collect::<Vec<_>>()[..] {
        _ if start(&text[1..]).is_some() => Err(ExchangeError::Several),
        [_, flags @ ("" | "d"), "k", ref cells @ ..] => killer(cells, flags == "d"),
        _ => Err(ExchangeError::Foreign("a SumoCue puzzle other than `3x3::k:` and `3x3:d:k:`")),
    };
    Some(puzzle.map(Imported::from))
}

fn killer(cells: &[&str], has_diagonals: bool) -> Result<Puzzle, ExchangeError> {
    let shape = Shape::new(3, 3)?;
    if cells.len() != shape.area() {
        return Err(ExchangeError::Malformed(format!(
            "a killer of {} cells, not 81,",
            cells.len()
        )));
    }
    let mut cages = BTreeMap::<u32, (u32, Vec<Place>)>::new();
    for (cell, word) in shape.cells().zip(cells) {
        let fault = || ExchangeError::Malformed(format!("the cage of {}", shape.name(cell)));
        let (total, id) = word.parse().map(|n: u32| (n / 256, n % 256)).map_err(|_| fault())?;
        if total != 0 {
            let cage = cages.entry(id).or_insert((total, Vec::new()));
            if cage.0 != total {
                return Err(fault());
            }
            cage.1.push(shape.place(cell));
        }
    }
    let mut rules = Vec::new();
    if has_diagonals {
        rules.push(Rule::new("diagonals", &[], &[], shape)?);
    }
    for (total, places) in cages.into_values() {
        rules.push(Rule::new("killer", &[total.into()], &places, shape)?);
    }
    Ok(Puzzle::empty(shape).under(rules)?)
}
