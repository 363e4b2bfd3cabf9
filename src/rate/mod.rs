//! How hard a puzzle is for a person.
//!
//! The puzzle is solved by ever harder [`technique`]s, until one is enough. Each only removes
//! candidates, and what it can remove now it can still remove later. So the order in which they are
//! applied does not change where they end, and no rating depends on a symmetry of the grid.
//!
//! All of this is for puzzles whose rules are only houses.

mod digraph;
mod matching;
mod rating;
mod technique;
mod trials;

use std::cmp::Ordering;

use crate::grid::{Puzzle, Solution};
use crate::parallel::{Budget, StepCounter, Stop};
use crate::simplify::{CHECK_EVERY, Propagator, Singles};
pub(crate) use rating::{Grade, Rating, Score};
use technique::{LADDER, Technique};
use trials::TrialKind;

/// The two levels of `extreme`, which come after the ladder.
const LEVEL_OF_DEPTH_2: u8 = LADDER.len() as u8 + 1;
const LEVEL_OF_DEPTH_3: u8 = LEVEL_OF_DEPTH_2 + 1;

/// Rates a puzzle whose only solution is `solution`.
pub(crate) fn rate(puzzle: &Puzzle, solution: &Solution, budget: Budget) -> Result<Rating, Stop> {
    let mut deduction = Deduction::new(puzzle, solution, budget)?;
    if let Some((grade, score)) = deduction.climb_ladder(Grade::Expert)? {
        let depth = match grade {
            Grade::Easy => 0,
            // A trial removes whatever locked candidates do, so trials need no nesting.
            Grade::Medium => 1,
            _ => depth_of_trials(puzzle, solution, budget)?,
        };
        return Ok(Rating { grade, score, depth });
    }
    // Trials have not been enough, so the depth is 2 or 3.
    let depth = depth_of_trials(puzzle, solution, budget)?;
    let level = if depth == 2 { LEVEL_OF_DEPTH_2 } else { LEVEL_OF_DEPTH_3 };
    let score = Score { level, percent_open: deduction.percent_open() };
    Ok(Rating { grade: Grade::Extreme, score, depth })
}

/// Whether the puzzle is easier than this grade, has it, or is harder. That is quicker than [`rate`].
///
/// `solution` is any solution of the puzzle. No technique solves a puzzle that has another, so such a
/// puzzle counts as `extreme`.
pub(crate) fn compare_grade(
    puzzle: &Puzzle,
    solution: &Solution,
    grade: Grade,
    budget: Budget,
) -> Result<Ordering, Stop> {
    let mut deduction = Deduction::new(puzzle, solution, budget)?;
    Ok(match deduction.climb_ladder(grade)? {
        Some((own_grade, _)) => own_grade.cmp(&grade),
        None if grade == Grade::Extreme => Ordering::Equal,
        None => Ordering::Greater,
    })
}

/// [`Rating::depth`], for a puzzle that singles alone do not solve.
fn depth_of_trials(puzzle: &Puzzle, solution: &Solution, budget: Budget) -> Result<u8, Stop> {
    let mut deduction = Deduction::new(puzzle, solution, budget)?;
    for (depth, trial) in [(1, TrialKind::Full), (2, TrialKind::Nested)] {
        deduction.apply_all(&[Technique::Singles(Singles::Both), Technique::Trials(trial)])?;
        if deduction.is_solved() {
            return Ok(depth);
        }
    }
    Ok(3)
}

/// A puzzle that is being solved by techniques.
struct Deduction<'a> {
    state: Propagator<'a>,
    solution: &'a Solution,
    work: StepCounter<'a>,
}

impl<'a> Deduction<'a> {
    fn new(puzzle: &'a Puzzle, solution: &'a Solution, budget: Budget<'a>) -> Result<Self, Stop> {
        debug_assert!(puzzle.rules().has_only_houses());
        let mut work = budget.checked_every(CHECK_EVERY);
        let givens = puzzle.givens();
        let open = puzzle.open_candidates(&givens);
        let state = Propagator::new(puzzle.rules(), &givens, open, &mut work)?;
        Ok(Self { state, solution, work })
    }

    fn is_solved(&self) -> bool {
        self.state.open_cells() == 0
    }

    /// The share of the cells that are open, rounded down, and at most 99.
    fn percent_open(&self) -> u8 {
        let percent = 100 * self.state.open_cells() / self.solution.board().cell_count();
        percent.min(99) as u8
    }

    /// Adds one technique after another, up to the last of grade `highest`, until they solve the puzzle.
    /// `None` if they do not.
    fn climb_ladder(&mut self, highest: Grade) -> Result<Option<(Grade, Score)>, Stop> {
        for (level, hardest) in (1..).zip(LADDER) {
            if hardest.grade() > highest {
                break;
            }
            let percent_open = self.percent_open();
            self.apply_all(&LADDER[..usize::from(level)])?;
            if self.is_solved() {
                return Ok(Some((hardest.grade(), Score { level, percent_open })));
            }
        }
        Ok(None)
    }

    /// Applies the techniques until the puzzle is solved, or none of them removes a candidate. After
    /// each that does, it goes back to the first, since the earlier ones cost less.
    fn apply_all(&mut self, techniques: &[Technique]) -> Result<(), Stop> {
        let mut next = 0;
        while next < techniques.len() && !self.is_solved() {
            let changed = techniques[next].apply(&mut self.state, self.solution, &mut self.work)?;
            next = if changed { 0 } else { next + 1 };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;

    #[test]
    fn rating_stops_when_its_budget_has_ended() {
        let values =
            |text: &str| text.bytes().map(|digit| (digit - b'0').into()).collect::<Vec<_>>();
        let escargot =
            "100007090030020008009600500005300900010080002600004000300000010040000007007000300";
        let solved =
            "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
        let puzzle = Puzzle::new(Shape::new(3, 3).unwrap(), &values(escargot)).unwrap();
        let solution = Solution::check(&puzzle, values(solved)).unwrap();
        let scope = Budget::default().scope();
        scope.cancel();
        assert_eq!(rate(&puzzle, &solution, scope.budget()), Err(Stop::Cancelled));
    }
}
