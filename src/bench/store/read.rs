//! Reading the rows of a results file.

use std::io::{BufRead, Read};

use serde_json::Value;

use super::error::ResultsError;
use super::row::{FORMAT, Measurement};
use super::terms::Terms;

/// How every row starts.
const ROW_START: &[u8] = br#"{"format":"#;

/// No more than this is read as one line.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// A last line that was only partly written, because the comparison was killed.
pub(crate) struct TornLine {
    pub bytes: u64,
}

/// Shows each row to `visit`, and fails at one that was made under other terms.
pub(crate) fn read_rows(
    mut input: impl BufRead,
    terms: &mut Terms,
    mut visit: impl FnMut(Measurement),
) -> Result<Option<TornLine>, ResultsError> {
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
        if line.is_empty() {
            break;
        }
        // The rest of the file follows such a line, so it must not pass for a torn last one.
        if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
            return Err(ResultsError::LongLine { line: number });
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        let json = match serde_json::from_slice(&line) {
            Ok(json) => json,
            Err(error) if is_torn(&line, number, &error) => {
                return Ok(Some(TornLine { bytes: line.len() as u64 }));
            }
            Err(cause) => return Err(ResultsError::NotARow { line: number, cause }),
        };
        let row = parse_row(json, number)?;
        terms.require_row(&row)?;
        visit(row);
    }
    Ok(None)
}

/// Whether a line that is not JSON is the start of a row.
///
/// A torn line gets removed from its file. A first line therefore has to start as our rows do, since
/// nothing else shows that the file holds results at all.
fn is_torn(line: &[u8], number: usize, error: &serde_json::Error) -> bool {
    if line.ends_with(b"\n") {
        return false;
    }
    let starts_like_row = line.starts_with(ROW_START) || ROW_START.starts_with(line);
    starts_like_row || (number > 1 && error.is_eof())
}

/// The format is looked at first, as a newer one may have values that this release cannot parse.
fn parse_row(json: Value, line: usize) -> Result<Measurement, ResultsError> {
    if let Some(format) = json["format"].as_u64()
        && format > u64::from(FORMAT)
    {
        return Err(ResultsError::NewerFormat { line, format });
    }
    serde_json::from_value(json).map_err(|cause| ResultsError::NotARow { line, cause })
}
