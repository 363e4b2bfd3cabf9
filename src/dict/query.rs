//! Looking up many puzzles in one pass, with their matches kept until each one's turn to print.

use std::io::{self, BufReader, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::{Dictionary, LookupError};
use crate::grid::{Puzzle, Solution, Value, Violation};
use crate::intake::source::Slot;

/// A puzzle's matches wait in memory up to this size, and beyond it on disk.
const MATCHES_IN_MEMORY: usize = 1 << 18;

#[derive(Debug, thiserror::Error)]
pub(crate) enum QueryError {
    #[error(
        "the dictionary is corrupt or has another box shape: in a grid that fits the givens, {0}"
    )]
    NoSolution(Violation),
    #[error("cannot write to a temporary file")]
    Write(#[source] io::Error),
    #[error(transparent)]
    Read(#[from] io::Error),
}

/// One place in the input, and what the dictionary holds for it.
pub(crate) struct Query {
    pub slot: Slot,
    /// Whether there is a classic puzzle, and of the dictionary's shape. No other is looked up.
    pub is_valid: bool,
    pub is_found: bool,
    /// The matches that have not been given out, as little-endian values.
    held: SpooledTempFile,
}

impl Query {
    pub fn new(slot: Slot, dictionary: &Dictionary) -> Self {
        let is_valid = slot
            .puzzle()
            .is_some_and(|puzzle| puzzle.is_classic() && dictionary.suits(puzzle.shape()));
        Self { slot, is_valid, is_found: false, held: SpooledTempFile::new(MATCHES_IN_MEMORY) }
    }

    /// Finds the first match of each query, or with `all` every match, and returns the number of
    /// grids in the dictionary.
    ///
    /// Nothing is printed before the first query, so with `all` its matches need not wait. They go
    /// straight to `on_first`.
    pub fn look_up<E: From<LookupError> + From<QueryError>>(
        queries: &mut [Self],
        dictionary: Dictionary,
        all: bool,
        mut on_first: impl FnMut(&Slot, Solution) -> Result<(), E>,
    ) -> Result<u64, E> {
        let streams_first = all && queries.first().is_some_and(|query| query.is_valid);
        let mut valid: Vec<_> = queries
            .iter_mut()
            .filter(|query| query.is_valid)
            .filter_map(|Self { slot, is_found, held, .. }| {
                Some((slot.puzzle()?, &*slot, is_found, held))
            })
            .collect();
        let puzzles: Vec<&Puzzle> = valid.iter().map(|query| query.0).collect();
        dictionary.scan(&puzzles, |place, values| {
            let (puzzle, slot, is_found, held) = &mut valid[place];
            if std::mem::replace(*is_found, true) && !all {
                return Ok(());
            }
            let solution = check(puzzle, values.to_vec())?;
            if streams_first && place == 0 {
                return on_first(slot, solution);
            }
            let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
            Ok(held.write_all(&bytes).map_err(QueryError::Write)?)
        })
    }

    /// Shows `visit` the matches that were held, in the dictionary's order.
    pub fn replay<E: From<QueryError>>(
        &mut self,
        mut visit: impl FnMut(&Slot, Solution) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(puzzle) = self.slot.puzzle() else { return Ok(()) };
        let mut bytes = vec![0; size_of::<Value>() * puzzle.shape().area()];
        let length = self.held.stream_position().map_err(QueryError::Read)?;
        self.held.rewind().map_err(QueryError::Read)?;
        let mut held = BufReader::new(&mut self.held);
        for _ in 0..length / bytes.len() as u64 {
            held.read_exact(&mut bytes).map_err(QueryError::Read)?;
            let values = bytes.chunks_exact(2).map(|pair| Value::from_le_bytes([pair[0], pair[1]]));
            visit(&self.slot, check(puzzle, values.collect())?)?;
        }
        Ok(())
    }
}

fn check(puzzle: &Puzzle, values: Vec<Value>) -> Result<Solution, QueryError> {
    Solution::check(puzzle, values).map_err(QueryError::NoSolution)
}
