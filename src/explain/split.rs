//! Splitting a puzzle into parts, which between them have each of its solutions once.

use super::candidates::candidates;
use crate::grid::{Puzzle, Value};
use crate::search::ActiveSearch;
use crate::solver::SearchError;

/// A part that has a solution. Its pencil marks are exact: each occurs in some solution.
struct SolvablePart {
    puzzle: Puzzle,
    /// The logarithm of the number of ways to choose one pencil mark in each cell.
    log_choices: f64,
}

impl SolvablePart {
    /// `None` if the puzzle has no solution.
    fn new(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Option<Self>, SearchError> {
        let Some(puzzle) = candidates(puzzle, search)? else { return Ok(None) };
        let log_marks = |cell| (puzzle.candidates().count(cell) as f64).ln();
        let log_choices = puzzle.board().cells().map(log_marks).sum();
        Ok(Some(Self { puzzle, log_choices }))
    }

    /// Divides the marks of the open cell that has the fewest. As the marks are exact, each half has a
    /// solution. `None` if no cell is open.
    fn halves(&self) -> Option<[Puzzle; 2]> {
        let marks = self.puzzle.candidates();
        let open_cells = self.puzzle.board().cells().filter(|&cell| marks.count(cell) > 1);
        let cell = open_cells.min_by_key(|&cell| marks.count(cell))?;
        let values: Vec<Value> = marks.of(cell).collect();
        let (low, high) = values.split_at(values.len() / 2);
        let without = |ruled_out: &[Value]| {
            let mut half = self.puzzle.clone();
            for &value in ruled_out {
                half.rule_out(cell, value);
            }
            half
        };
        Some([without(low), without(high)])
    }
}

/// `count` parts that each have a solution, or fewer if the puzzle has fewer solutions. The part with
/// the most choices is halved each time, and comes first in the result.
pub(crate) fn split(
    puzzle: &Puzzle,
    count: usize,
    search: &ActiveSearch,
) -> Result<Vec<Puzzle>, SearchError> {
    let Some(whole) = SolvablePart::new(puzzle, search)? else { return Ok(Vec::new()) };
    // The parts stay sorted, with the most choices last.
    let mut parts = vec![whole];
    while parts.len() < count {
        let Some(halves) = parts.last().and_then(SolvablePart::halves) else { break };
        parts.pop();
        for half in halves {
            let Some(half) = SolvablePart::new(&half, search)? else { continue };
            let index = parts.partition_point(|part| part.log_choices < half.log_choices);
            parts.insert(index, half);
        }
    }
    Ok(parts.into_iter().rev().map(|part| part.puzzle).collect())
}
