//! A puzzle as several, which between them have each of its solutions once.

use super::candidates::candidates;
use crate::grid::{Puzzle, Value};
use crate::search::Inquiry;
use crate::solver::SearchError;

/// So many parts, each with a solution, or fewer if there are too few. The part with the most choices
/// is halved each time. Its pencil marks are exact, so neither half is empty.
pub(crate) fn split(
    puzzle: &Puzzle,
    count: usize,
    inquiry: &Inquiry,
) -> Result<Vec<Puzzle>, SearchError> {
    let shape = puzzle.shape();
    let weighed = |part: Puzzle| {
        let choices = shape.cells().map(|cell| (part.candidates().count(cell) as f64).ln());
        (choices.sum::<f64>(), part)
    };
    let mut parts = Vec::from_iter(candidates(puzzle, inquiry)?.map(weighed));
    while parts.len() < count
        && let Some((_, largest)) = parts.last()
    {
        let marks = largest.candidates();
        let open = shape.cells().filter(|&cell| marks.count(cell) > 1);
        let Some(cell) = open.min_by_key(|&cell| marks.count(cell)) else { break };
        let values: Vec<Value> = marks.of(cell).collect();
        let (low, high) = values.split_at(values.len() / 2);
        let halves = [low, high].map(|others| {
            let mut half = largest.clone();
            others.iter().for_each(|&value| half.rule_out(cell, value));
            half
        });
        parts.pop();
        for half in halves {
            let Some(half) = candidates(&half, inquiry)?.map(weighed) else { continue };
            parts.insert(parts.partition_point(|other| other.0 < half.0), half);
        }
    }
    Ok(parts.into_iter().rev().map(|(_, part)| part).collect())
}
