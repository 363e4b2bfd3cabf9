//! Looking up many puzzles in one pass, with their matches kept until each one's turn to print.

use std::io::{self, BufReader, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::read::{Dictionary, LookupError};
use crate::format::Record;
use crate::grid::{Puzzle, Solution, Value, Violation};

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

/// Which of the grids that solve a puzzle are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WantedMatches {
    First,
    All,
}

/// One record of the input, and what the dictionary holds for it.
pub(crate) struct PuzzleQuery {
    pub record: Record,
    /// Whether the record holds a classic puzzle of the dictionary's shape. No other is looked up.
    pub is_valid: bool,
    pub is_found: bool,
    /// The matches that wait for [`Self::replay`], as little-endian values.
    held: SpooledTempFile,
}

/// A valid query, borrowed field by field so that its puzzle can be read while its matches are stored.
struct ActiveQuery<'a> {
    puzzle: &'a Puzzle,
    record: &'a Record,
    is_found: &'a mut bool,
    held: &'a mut SpooledTempFile,
}

impl PuzzleQuery {
    pub fn new(record: Record, dictionary: &Dictionary) -> Self {
        let is_valid = record
            .puzzle()
            .is_some_and(|puzzle| puzzle.is_classic() && dictionary.suits(puzzle.shape()));
        Self { record, is_valid, is_found: false, held: SpooledTempFile::new(MATCHES_IN_MEMORY) }
    }

    /// Finds the wanted matches of each query, and returns the number of grids in the dictionary.
    ///
    /// Matches are held for [`Self::replay`], so that they can be printed in the order of the queries.
    /// The first query has none to wait for. If all its matches are wanted, they go straight to
    /// `on_match_of_first`.
    pub fn look_up<E: From<LookupError> + From<QueryError>>(
        queries: &mut [Self],
        dictionary: Dictionary,
        wanted: WantedMatches,
        mut on_match_of_first: impl FnMut(&Record, Solution) -> Result<(), E>,
    ) -> Result<u64, E> {
        let streams_first =
            wanted == WantedMatches::All && queries.first().is_some_and(|query| query.is_valid);
        let mut active = Vec::new();
        for Self { record, is_valid, is_found, held } in queries {
            if *is_valid && let Some(puzzle) = record.puzzle() {
                active.push(ActiveQuery { puzzle, record, is_found, held });
            }
        }
        let puzzles: Vec<&Puzzle> = active.iter().map(|query| query.puzzle).collect();
        dictionary.scan(&puzzles, |index, grid| {
            let query = &mut active[index];
            if *query.is_found && wanted == WantedMatches::First {
                return Ok(());
            }
            *query.is_found = true;
            let solution = check(query.puzzle, grid.to_vec())?;
            if streams_first && index == 0 {
                return on_match_of_first(query.record, solution);
            }
            let bytes: Vec<u8> = grid.iter().flat_map(|value| value.to_le_bytes()).collect();
            query.held.write_all(&bytes).map_err(QueryError::Write)?;
            Ok(())
        })
    }

    /// Shows `visit` the matches that were held, in the dictionary's order.
    pub fn replay<E: From<QueryError>>(
        &mut self,
        mut visit: impl FnMut(&Record, Solution) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(puzzle) = self.record.puzzle() else { return Ok(()) };
        let mut bytes = vec![0; size_of::<Value>() * puzzle.board().cell_count()];
        let bytes_held = self.held.stream_position().map_err(QueryError::Read)?;
        let matches = bytes_held / bytes.len() as u64;
        self.held.rewind().map_err(QueryError::Read)?;
        let mut held = BufReader::new(&mut self.held);
        for _ in 0..matches {
            held.read_exact(&mut bytes).map_err(QueryError::Read)?;
            let values = bytes.chunks_exact(2).map(|pair| Value::from_le_bytes([pair[0], pair[1]]));
            let solution = check(puzzle, values.collect())?;
            visit(&self.record, solution)?;
        }
        Ok(())
    }
}

fn check(puzzle: &Puzzle, values: Vec<Value>) -> Result<Solution, QueryError> {
    Solution::check(puzzle, values).map_err(QueryError::NoSolution)
}
