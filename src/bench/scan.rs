//! Reading a results file, row by row.

use std::io::{self, BufRead};

use super::measurement::{FORMAT, Measurement};

/// How every row starts.
const ROW_START: &[u8] = br#"{"format":"#;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ResultsError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: not a row of sudoku-bench's results: {1}")]
    NotARow(usize, serde_json::Error),
    #[error("line {0}: format {1} is newer than this release reads; upgrade sudoku-bench")]
    NewerFormat(usize, u64),
    #[error(
        "results with another {what} cannot be mixed: {old}, and now {new}; keep them in separate files"
    )]
    Mixed { what: String, old: String, new: String },
    #[error("another sudoku-bench is writing to it; give each shard its own --out")]
    Busy,
}

/// Shows each row to `visit`. Returns the length of a last line left unfinished, else 0.
pub(super) fn scan(
    mut input: impl BufRead,
    mut visit: impl FnMut(Measurement) -> Result<(), ResultsError>,
) -> Result<usize, ResultsError> {
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        if io::Read::take(&mut input, 1 << 20).read_until(b'\n', &mut line)? == 0 {
            break;
        } else if line.trim_ascii().is_empty() {
            continue;
        }
        let value = serde_json::from_slice::<serde_json::Value>(&line);
        let format = value.as_ref().ok().and_then(|value| value["format"].as_u64());
        let starts_like_row = line.starts_with(ROW_START) || ROW_START.starts_with(&line);
        match value {
            _ if format > Some(FORMAT.into()) => {
                return Err(ResultsError::NewerFormat(number, format.unwrap_or(0)));
            }
            Err(error)
                if !line.ends_with(b"\n") && (starts_like_row || number > 1 && error.is_eof()) =>
            {
                return Ok(line.len());
            }
            value => visit(
                value
                    .and_then(serde_json::from_value)
                    .map_err(|e| ResultsError::NotARow(number, e))?,
            )?,
        }
    }
    Ok(0)
}
