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
}

/// What a search found. The count and samples hold even if it failed.
#[derive(Debug)]
pub(crate) struct Finding {
    pub ending: Result<Ending, SearchError>,
    pub count: u64,
    /// The first two solutions.
    pub samples: Vec<Solution>,
    /// Which of the search's solvers gave the last answer.
    pub winner: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ending {
    /// No more solutions were wanted.
    Enough,
    /// There is none beyond those counted.
    Exhausted,
    /// A checked proof shows that.
    Certified,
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
