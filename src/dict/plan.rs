//! Choosing the grids of a dictionary, and refusing a list that would never end.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use indicatif::HumanCount;

use super::cyclic::{Cyclic, CyclicCount};
use super::relabelled::Relabelled;
use super::write::{GridSource, Written, write};
use crate::grid::Shape;
use crate::search::Search;
use crate::solver::SearchError;

/// Without a limit, a dictionary of more grids than this is refused. This many take minutes.
const MOST_GRIDS: f64 = 1e9;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TooManyGrids {
    #[error(
        "with {shape} boxes the cyclic method gives at least {} grids, which is too many to list",
        approximately(*least)
    )]
    Cyclic { shape: Shape, least: f64 },
    #[error(
        "there are too many {0}x{0} grids to list: over 6e13 from side 7 on, and about 6.67e21 at 9x9"
    )]
    All(usize),
}

/// A count as text: in full while a float holds it exactly, and beyond that as in `6.67e21`.
pub(crate) fn approximately(count: f64) -> String {
    match count {
        ..1e15 => HumanCount(count as u64).to_string(),
        f64::INFINITY => "over 1e308".into(),
        _ => format!("{count:.2e}"),
    }
}

/// A request for all grids of a shape, or the first few, that is small enough to be met.
pub(crate) struct AllGrids {
    shape: Shape,
    limit: Option<u64>,
}

impl AllGrids {
    pub fn new(shape: Shape, limit: Option<u64>) -> Result<Self, TooManyGrids> {
        if limit.is_none() && shape.side() > Relabelled::MAX_SIDE {
            return Err(TooManyGrids::All(shape.side()));
        }
        Ok(Self { shape, limit })
    }

    /// Calls `tick` for each grid that the solver finds.
    pub fn find(
        self,
        search: &Search,
        tick: impl Fn() + Sync,
    ) -> Result<DictionaryPlan, SearchError> {
        let limit = self.limit.unwrap_or(u64::MAX);
        let grids = Relabelled::new(self.shape, search, limit, tick)?;
        Ok(DictionaryPlan { available: grids.count(), grids: Box::new(grids), limit })
    }
}

/// The grids that are to be written.
pub(crate) struct DictionaryPlan {
    grids: Box<dyn GridSource>,
    /// `u64::MAX` if there is no limit.
    limit: u64,
    /// The number of grids in the source, or `u64::MAX` if they are too many to count.
    available: u64,
}

impl DictionaryPlan {
    pub fn cyclic(shape: Shape, limit: Option<u64>) -> Result<Self, TooManyGrids> {
        let available = match Cyclic::count(shape, MOST_GRIDS) {
            CyclicCount::Exactly(count) => count,
            CyclicCount::TooMany(_) if limit.is_some() => u64::MAX,
            CyclicCount::TooMany(least) => return Err(TooManyGrids::Cyclic { shape, least }),
        };
        let limit = limit.unwrap_or(u64::MAX);
        Ok(Self { grids: Box::new(Cyclic::new(shape)), limit, available })
    }

    /// No more grids than this will be written.
    pub fn most(&self) -> u64 {
        self.available.min(self.limit)
    }

    /// Shows `tick` how many grids are done, from time to time.
    pub fn write(
        self,
        jobs: NonZeroUsize,
        out: impl Write + Send,
        tick: impl Fn(u64) + Sync,
    ) -> io::Result<Written> {
        write(self.grids, self.limit, jobs, out, tick)
    }
}
