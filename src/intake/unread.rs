//! Whether a puzzle may be answered, though its file has something more that may be a rule.

use std::time::Duration;

use crate::format::{Cause, Doubt, Record, Strength};
use crate::grid::{Puzzle, Value};
use crate::parallel::clock::Moment;
use crate::search::{Search, Uniqueness};
use crate::solver::{SearchError, Solver};

/// Turns the record into an error if what was not read could change its answer, and notes in the
/// record how long the check took.
pub(super) fn refuse_if_in_doubt(record: &mut Record, timeout: Option<Duration>) {
    let Ok(entry) = &record.entry else { return };
    let Some(strength) = record.unread.strength() else { return };
    let start = Moment::now();
    if let Some(doubt) = doubt(&entry.puzzle, strength, record.stored_solution(), timeout) {
        let unread = record.unread.clone();
        record.entry = Err(Cause::Unread { unread, doubt }.at(entry.line));
    }
    record.time_spent = start.elapsed();
}

/// Why the puzzle may not be answered without the unread text, or `None` if it may.
///
/// If a puzzle has one solution, a further rule can only keep that solution or rule it out. For text
/// that merely mentions a rule, one solution is enough. For text that states a rule, the file also has
/// to store that solution, which shows that the rule keeps it.
fn doubt(
    puzzle: &Puzzle,
    strength: Strength,
    stored: Option<&[Value]>,
    timeout: Option<Duration>,
) -> Option<Doubt> {
    if strength == Strength::Stated && stored.is_none() {
        return Some(Doubt::NoStoredSolution);
    }
    let search = Search { timeout, ..Search::new(Solver::builtin()) };
    match search.uniqueness(puzzle) {
        Ok(Uniqueness::Unique(only)) if stored.is_none_or(|grid| grid == only.values()) => None,
        Ok(Uniqueness::Unique(_)) => Some(Doubt::OtherSolution),
        Ok(Uniqueness::Multiple(..)) => Some(Doubt::SeveralSolutions),
        Ok(Uniqueness::Unsolvable) => Some(Doubt::NoSolution),
        Err(SearchError::TimedOut) => Some(Doubt::TimedOut),
        Err(error) => Some(Doubt::Undecided(error.to_string())),
    }
}
