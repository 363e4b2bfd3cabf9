//! The one thing that stands for a result in the formats that have no room for more: `line`, `grid`,
//! `box` and `svg`.

use std::borrow::Cow;

use crate::cli::printout::{
    BlamedGivens, CommandResult, Explanation, Printout, Propagated, RedundantClues, RunAnswer,
    RunResult, SolutionCount, Status,
};
use crate::format::Symbols;
use crate::grid::{Puzzle, Solution};
use crate::rate::Rating;

#[derive(Clone, Copy)]
pub(super) enum Headline<'a> {
    Count(SolutionCount),
    Solution(&'a Solution),
    /// A puzzle's givens, or its pencil marks if it has any.
    Puzzle(&'a Puzzle),
    /// The pencil marks of every cell, even if each has only one.
    Marks(&'a Puzzle),
    Redundant(&'a Puzzle, &'a RedundantClues),
    Blamed(&'a Puzzle, &'a BlamedGivens),
    Rating(&'a Puzzle, Rating),
    Canonical(&'a Puzzle),
    Status(Status),
}

impl<'a> Headline<'a> {
    pub fn of(printout: &Printout<'a>) -> Self {
        let answer = match &printout.result {
            CommandResult::Run(RunResult { answer: RunAnswer::Count(count), .. }) => {
                Some(Self::Count(*count))
            }
            CommandResult::Run(_) | CommandResult::Model(_) | CommandResult::Lookup(_) => {
                if printout.status.shows_grid() {
                    printout.solutions().first().map(Self::Solution)
                } else {
                    None
                }
            }
            CommandResult::Generated(_) | CommandResult::Show | CommandResult::Part(_) => {
                printout.puzzle().map(Self::Puzzle)
            }
            CommandResult::Explained { explanation, .. } => {
                printout.puzzle().and_then(|puzzle| Self::of_explanation(explanation, puzzle))
            }
            CommandResult::NoParts { .. } | CommandResult::Unwritable { .. } => None,
        };
        answer.unwrap_or(Self::Status(printout.status))
    }

    /// The symbols in which its grid is written. A canonical form is always in digits, so that equal
    /// forms are equal text.
    pub fn symbols(self, printout: &Printout<'a>) -> Cow<'a, Symbols> {
        if let Self::Canonical(_) = self { Cow::default() } else { printout.symbols() }
    }

    fn of_explanation(explanation: &'a Explanation, puzzle: &'a Puzzle) -> Option<Self> {
        Some(match explanation {
            Explanation::Candidates(marks) => Self::Marks(marks.as_ref()?),
            Explanation::Propagate(propagated) => match propagated.as_ref()? {
                Propagated::Solved(grid) => Self::Puzzle(grid),
                Propagated::Open(marks) => Self::Marks(marks),
            },
            Explanation::Redundant(clues) => Self::Redundant(puzzle, clues.as_ref()?),
            Explanation::Repair { givens, .. } => Self::Blamed(puzzle, givens.as_ref()?),
            Explanation::Rating(rated) => Self::Rating(puzzle, rated.as_ref()?.rating),
            Explanation::Canonical(form) => Self::Canonical(form.as_ref()?),
        })
    }
}
