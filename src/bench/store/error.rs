//! Why a results file cannot be read or added to.

use std::io;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ResultsError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line}: not a row of sudoku-bench's results: {cause}")]
    NotARow { line: usize, cause: serde_json::Error },
    #[error("line {line}: not a row of sudoku-bench's results: it is longer than 1 MB")]
    LongLine { line: usize },
    #[error("line {line}: format {format} is newer than this release reads; upgrade sudoku-bench")]
    NewerFormat { line: usize, format: u64 },
    #[error(
        "results with another {what} cannot be mixed: {old}, and now {new}; keep them in separate files"
    )]
    Mixed { what: String, old: String, new: String },
    #[error("another sudoku-bench is writing to it; give each shard its own --out")]
    Busy,
}
