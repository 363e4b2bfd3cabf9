//! What can be asked about a puzzle, and what the solutions that were found say to that.

use crate::grid::Solution;
use crate::solver::SearchError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Any one solution.
    Solve,
    Unique,
    /// How many solutions there are, up to a limit.
    Count(u64),
    /// The same, with each shown as soon as it is found.
    List(u64),
}

impl Question {
    /// How many solutions settle it.
    pub(super) fn limit(self) -> u64 {
        match self {
            Self::Solve => 1,
            Self::Unique => 2,
            Self::Count(limit) | Self::List(limit) => limit,
        }
    }

    /// The conclusion, once there are no more solutions or no more are wanted.
    pub(super) fn conclude(self, count: u64, is_complete: bool) -> Conclusion {
        match (self, count) {
            (_, 0) => Conclusion::Unsolvable,
            (Self::Solve, _) => Conclusion::Solved,
            (Self::Unique, 1) => Conclusion::Unique,
            (Self::Unique, _) => Conclusion::Multiple,
            (Self::Count(_) | Self::List(_), _) => Conclusion::Counted { is_complete },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Conclusion {
    Unsolvable,
    Solved,
    Unique,
    Multiple,
    Counted { is_complete: bool },
}

/// What a search found. The count and samples hold even if it came to no conclusion.
#[derive(Debug)]
pub(crate) struct Finding {
    pub conclusion: Result<Conclusion, SearchError>,
    /// A checked proof shows that there is no solution beyond those counted.
    pub is_certified: bool,
    pub count: u64,
    /// The first two solutions.
    pub samples: Vec<Solution>,
    /// Which of the search's solvers gave the last answer.
    pub winner: usize,
}

impl Finding {
    /// Whether there is no solution beyond those counted.
    pub fn is_complete(&self) -> bool {
        use Conclusion::{Counted, Unique, Unsolvable};
        matches!(self.conclusion, Ok(Unsolvable | Unique | Counted { is_complete: true }))
    }
}

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// It has none.
    Unsolvable,
    /// It has this one and no other.
    Unique(Solution),
    /// It has these two, and perhaps more.
    Multiple(Solution, Solution),
}
