//! What to say when a formula or a search fails, with the flags that would help.

use super::record::Status;
use super::terminal;
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::sat::TooLarge;
use crate::search::SearchError;
use crate::solver::SolverError;

/// A broken solver fails on every puzzle. Its further failures are only counted.
pub(super) const MAX_FAILURES_SHOWN: u64 = 3;

/// The refusal of a formula, with the flags that would help.
pub(super) fn explain_too_large(error: &TooLarge, options: EncodeOptions) -> String {
    let remedies = [
        (options.encoding != Encoding::Reduced, "--encoding reduced"),
        (options.amo == Some(Amo::Pairwise), "--amo auto"),
        (!options.compact, "--compact"),
        (matches!(error, TooLarge::Clauses(_)), "a higher --max-clauses"),
    ];
    let remedies: Vec<_> =
        remedies.iter().filter(|(helps, _)| *helps).map(|(_, flag)| *flag).collect();
    match remedies.is_empty() {
        true => error.to_string(),
        false => format!("{error}; try {}", remedies.join(", or ")),
    }
}

/// The status of a search that failed, and its cause. `so_far` says what it had found.
pub(super) fn explain_failure(
    error: &SearchError,
    solver: &str,
    so_far: &str,
    options: EncodeOptions,
) -> (Status, String) {
    match error {
        SearchError::TimedOut => {
            (Status::Unknown, format!("{error}{so_far}; a longer --timeout may decide it"))
        }
        SearchError::GaveUp => (Status::Unknown, format!("solver `{solver}` gave up{so_far}")),
        SearchError::TooLarge(error) => {
            (Status::Invalid, explain_too_large(error, EncodeOptions { compact: true, ..options }))
        }
        SearchError::TooManyToCertify(_) => {
            (Status::Invalid, format!("{error}; leave out --certify, or give a --limit"))
        }
        _ => (Status::Error, error.to_string()),
    }
}

/// Says that a solver failed in a race, after so many earlier losses.
pub(super) fn warn_of_loss(error: &SolverError, earlier: u64) {
    if earlier < MAX_FAILURES_SHOWN {
        terminal::warning(format_args!("{error}\n  the other solvers go on"));
    }
}
