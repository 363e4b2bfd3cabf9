//! All solutions of one puzzle.

use std::ops::ControlFlow;

use super::{Opening, Search, SearchError};
use crate::grid::Solution;
use crate::solver::Budget;

/// Why a search that came to a conclusion stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// There are no more solutions.
    Exhausted,
    /// No more were wanted.
    Limit,
}

/// What a search found. The count and samples hold even if it ended in an error.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub count: u64,
    /// The first two solutions.
    pub samples: Vec<Solution>,
    pub end: Result<End, SearchError>,
}

impl Search {
    /// Carries an opening on to `limit` solutions, and shows each to `visit`, the opening's too.
    pub(crate) fn finish(
        &self,
        opening: Opening,
        limit: u64,
        visit: &(dyn Fn(&Solution) -> ControlFlow<()> + Sync),
    ) -> Outcome {
        let Opening { mut cube, spent, mut result } = opening;
        let budget = Budget::default().within(self.timeout.map(|time| time.saturating_sub(spent)));
        if cube.found.iter().try_for_each(visit).is_continue() && result.is_ok() {
            let quota = usize::try_from(limit).unwrap_or(usize::MAX);
            result = self.fill(&mut cube, quota, budget, &mut |solution| visit(solution));
        }
        let count = cube.found.len() as u64;
        cube.found.truncate(2);
        let end = if cube.exhausted && count < limit { End::Exhausted } else { End::Limit };
        Outcome { count, samples: cube.found, end: result.map(|()| end) }
    }
}
