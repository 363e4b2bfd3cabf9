//! Each question's finding as a status, an exit code and what to show.

use crate::cli::exit::Exit;
use crate::cli::record::{Explanation, Status};
use crate::explain::{self, Redundancy, Repair};
use crate::grid::Puzzle;
use crate::parallel::Budget;
use crate::search::{Search, SearchError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Show,
    Candidates,
    Redundant,
    Repair,
    Propagate,
}

pub(super) struct Answer {
    pub status: Status,
    pub exit: Exit,
    pub message: Option<String>,
    pub explanation: Explanation,
}

impl Question {
    /// The JSON key and CSV column of its answer.
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::Show => None,
            Self::Candidates | Self::Propagate => Some("candidates"),
            Self::Redundant => Some("redundant"),
            Self::Repair => Some("repair"),
        }
    }

    pub fn needs_solver(self) -> bool {
        !matches!(self, Self::Show | Self::Propagate)
    }

    pub fn answer(
        self,
        puzzle: &Puzzle,
        search: &Search,
        budget: Budget,
    ) -> Result<Answer, SearchError> {
        let answer =
            |status, exit, explanation| Answer { status, exit, message: None, explanation };
        let no = |status| answer(status, Exit::No, Explanation::None);
        let marks = |marks: Option<Puzzle>, if_full, if_open| match marks {
            None => no(Status::Unsolvable),
            Some(marks) if marks.givens().contains(&0) => {
                answer(if_open, Exit::Yes, Explanation::Marks(marks))
            }
            Some(grid) if self == Self::Propagate => {
                answer(if_full, Exit::Yes, Explanation::Grid(grid))
            }
            Some(marks) => answer(if_full, Exit::Yes, Explanation::Marks(marks)),
        };
        Ok(match self {
            Self::Show => answer(Status::Read, Exit::Yes, Explanation::None),
            Self::Candidates => {
                marks(explain::candidates(puzzle, &search.inquiry(budget))?, Status::Unique, Status::Multiple)
            }
            Self::Propagate => {
                let left = explain::propagate(puzzle, search.options, budget.within(search.timeout))?;
                marks(left, Status::Solved, Status::Open)
            }
            Self::Redundant => match explain::redundant(puzzle, &search.inquiry(budget))? {
                Redundancy::Unsolvable => no(Status::Unsolvable),
                Redundancy::Multiple => no(Status::Multiple),
                Redundancy::Unique(cells) => answer(Status::Unique, Exit::Yes, Explanation::Redundant(cells)),
            },
            Self::Repair => match explain::repair(puzzle, &search.inquiry(budget))? {
                Repair::Needless => answer(Status::Solved, Exit::Yes, Explanation::AnyOf(Vec::new())),
                Repair::AnyOf(cells) => answer(Status::Unsolvable, Exit::No, Explanation::AnyOf(cells)),
                Repair::AllOf(cells) => answer(Status::Unsolvable, Exit::No, Explanation::AllOf(cells)),
                Repair::Impossible => Answer {
                    message: Some("no given is to blame: without any, the rules and pencil marks still have no solution".into()),
                    ..no(Status::Unsolvable)
                },
            },
        })
    }
}
