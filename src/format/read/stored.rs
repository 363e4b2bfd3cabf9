//! Which column or key of a record holds its solution.
//!
//! Reading a solution costs as much as reading the puzzle, and few commands need it. So a record keeps
//! the texts that may be its solution, and one is chosen and read only on demand.

use super::grid_text;
use super::options::{ReadOptions, StoredSolutions};
use super::record::{Claim, PossibleSolution, Record};
use crate::grid::Shape;

/// Reads the solution among the record's columns or keys, unless it has one already.
pub(super) fn read_own(record: &mut Record, options: &ReadOptions) {
    if record.stored.is_none()
        && let Some(puzzle) = record.puzzle()
    {
        let best = read_best(&record.possible_solutions, puzzle.shape(), options);
        record.stored = best.map(Record::into_stored);
    }
}

fn read_best(possible: &[PossibleSolution], shape: Shape, options: &ReadOptions) -> Option<Record> {
    let options = &*options.or_shape(Some(shape));
    let read = |text: &str| grid_text::record(text, 0, options);
    if let Some(text) = most_plainly_named(possible) {
        return Some(read(text));
    }
    if let Some(grid) = fullest_other_grid(possible, shape, options) {
        return Some(grid);
    }
    // Our own solution always solves the puzzle. So it cannot vouch for an unread rule, and it must not
    // hide that the user's own is lost. `--check` takes it only where the user never had one.
    let has = |claim| possible.iter().find(|other| other.claim == claim);
    if options.solutions != StoredSolutions::Pair || has(Claim::OnlyByName).is_some() {
        return None;
    }
    has(Claim::Ours).map(|ours| read(&ours.text))
}

/// The name counts before the content, or a good `old_solution` would hide a damaged `solution`.
fn most_plainly_named(possible: &[PossibleSolution]) -> Option<&str> {
    let ranked = possible.iter().filter_map(|solution| match solution.claim {
        Claim::Named { rank } => Some((rank, solution.text.as_str())),
        _ => None,
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, text)| text)
}

/// A full grid under any other name, or else a damaged one.
fn fullest_other_grid(
    possible: &[PossibleSolution],
    shape: Shape,
    options: &ReadOptions,
) -> Option<Record> {
    let is_other = |solution: &&PossibleSolution| {
        solution.claim != Claim::Ours && 2 * solution.text.len() > shape.area()
    };
    let others = possible.iter().filter(is_other);
    let grids = others.filter_map(|other| grid_text::record_if_grid(&other.text, 0, options));
    grids.filter(|grid| !grid.has_blanks()).min_by_key(|grid| !grid.is_full())
}
