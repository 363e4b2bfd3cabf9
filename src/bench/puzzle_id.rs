//! How a results file names a puzzle. Stored results are matched by it, so it can never change.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::grid::Puzzle;

/// A puzzle by its content, so that it is the same one under any path and layout.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PuzzleId {
    pub puzzle_sha256: String,
    /// From 1, for a puzzle that is in the set more than once.
    pub puzzle_copy: u64,
}

pub(super) fn hex(digest: Sha256) -> String {
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl PuzzleId {
    /// The SHA-256 of the box shape and a line of candidates for each cell, empty for a blank.
    pub fn hash(puzzle: &Puzzle) -> String {
        let (shape, candidates) = (puzzle.shape(), puzzle.candidates());
        let mut digest = Sha256::new_with_prefix(format!("{shape}\n"));
        for cell in shape.cells() {
            match candidates.count(cell) {
                0 => digest.update("none"),
                count if count == shape.side() => {}
                _ => candidates.of(cell).for_each(|value| digest.update(format!("{value} "))),
            }
            digest.update("\n");
        }
        let rules: BTreeSet<_> = puzzle.rules().lines().collect();
        rules.iter().for_each(|rule| digest.update(format!("rule {rule}\n")));
        hex(digest)
    }
}
