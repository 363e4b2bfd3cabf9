//! Choosing the grids of a dictionary, and refusing a list that would never end.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use indicatif::HumanCount;

use super::cyclic::Cyclic;
use super::relabelled::Relabelled;
use super::write::{Grids, Written, write};
use crate::grid::Shape;
use crate::search::Search;
use crate::solver::SearchError;

/// Without a limit, a dictionary of more grids than this is refused. It is minutes of work.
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

/// A count that may be too large to be exact.
pub(crate) fn approximately(count: f64) -> String {
    match count {
        ..1e15 => HumanCount(count as u64).to_string(),
        f64::INFINITY => "over 1e308".into(),
        _ => format!("{count:.2e}"),
    }
}

/// The grids that are to be written.
pub(crate) struct Listing {
    grids: Box<dyn Grids>,
    limit: u64,
    /// The number of grids before the limit applies, or more.
    available: u64,
}

/// A request for all grids of a shape, or the first few, that is small enough to be met.
pub(crate) struct AllGrids {
    shape: Shape,
    limit: u64,
}

impl AllGrids {
    pub fn new(shape: Shape, limit: Option<u64>) -> Result<Self, TooManyGrids> {
        match limit {
            None if shape.side() > Relabelled::MAX_SIDE => Err(TooManyGrids::All(shape.side())),
            _ => Ok(Self { shape, limit: limit.unwrap_or(u64::MAX) }),
        }
    }

    /// Calls `tick` for each grid that the solver finds.
    pub fn find(self, search: &Search, tick: impl Fn() + Sync) -> Result<Listing, SearchError> {
        let grids = Relabelled::new(self.shape, search, self.limit, tick)?;
        Ok(Listing { available: grids.count(), grids: Box::new(grids), limit: self.limit })
    }
}

impl Listing {
    pub fn cyclic(shape: Shape, limit: Option<u64>) -> Result<Self, TooManyGrids> {
        let available = match (Cyclic::count(shape, MOST_GRIDS), limit) {
            (Err(least), None) => return Err(TooManyGrids::Cyclic { shape, least }),
            (count, _) => count.unwrap_or(u64::MAX),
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
