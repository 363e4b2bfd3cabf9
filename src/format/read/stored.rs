//! Which column or key of a record holds its solution.
//!
//! Reading a solution costs as much as reading the puzzle, and few commands need it. So a record keeps
//! the texts that may be its solution, and one is chosen and read only on demand.

use super::grid_text;
use super::options::{ReadOptions, StoredSolutions};
use super::record::{PossibleSolution, Record, SolutionClaim};
use crate::grid::Board;

/// Reads the solution among the record's columns or keys, unless it has one already.
pub(super) fn read_own(record: &mut Record, options: &ReadOptions) {
    if record.stored.is_none()
        && let Some(puzzle) = record.puzzle()
    {
        let best = read_best(&record.possible_solutions, puzzle.board(), options);
        record.stored = best.map(Record::into_stored);
    }
}

fn read_best(
    possible: &[PossibleSolution],
    board: &Board,
    options: &ReadOptions,
) -> Option<Record> {
    let options = &options.for_board(board);
    let read = |text: &str| grid_text::record(text, 0, options);
    if let Some(text) = most_plainly_named(possible) {
        return Some(read(text));
    }
    if let Some(grid) = fullest_other_grid(possible, board, options) {
        return Some(grid);
    }
    // A solution that one of our commands wrote always solves the puzzle as it was read. So it says
    // nothing about an unread rule, and it must not hide that the user's own solution is lost. Only
    // `--check` takes it, and only if the user has no column that is named as a solution.
    let with_claim = |claim| possible.iter().filter(move |solution| solution.claim == claim);
    let has_users_column = with_claim(SolutionClaim::OnlyByName).next().is_some();
    if options.solutions != StoredSolutions::Pair || has_users_column {
        return None;
    }
    // Candidates are a solution only if each cell has just one.
    with_claim(SolutionClaim::Ours).map(|ours| read(&ours.text)).find(|grid| !grid.has_blanks())
}

/// The name counts before the content, or a good `old_solution` would hide a damaged `solution`.
fn most_plainly_named(possible: &[PossibleSolution]) -> Option<&str> {
    let ranked = possible.iter().filter_map(|solution| match solution.claim {
        SolutionClaim::Named { rank } => Some((rank, solution.text.as_str())),
        _ => None,
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, text)| text)
}

/// The first full grid under any other name, or else the first damaged one. A grid with blanks is no
/// solution.
fn fullest_other_grid(
    possible: &[PossibleSolution],
    board: &Board,
    options: &ReadOptions,
) -> Option<Record> {
    let mut first_damaged = None;
    for PossibleSolution { claim, text } in possible {
        let is_too_short = 2 * text.len() <= board.count_on_board();
        if *claim == SolutionClaim::Ours || is_too_short {
            continue;
        }
        let Some(grid) = grid_text::record_if_grid(text, 0, options) else { continue };
        if grid.is_full() {
            return Some(grid);
        }
        if grid.entry.is_err() && first_damaged.is_none() {
            first_damaged = Some(grid);
        }
    }
    first_damaged
}
