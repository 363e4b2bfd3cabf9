//! Checking a solver's proof.

use std::io::{BufRead, BufReader, Read, Write};

use crate::parallel::Budget;
use crate::sat::Formula;
use crate::sat::drat::{self, ProofError};

const BUFFER_BYTES: usize = 1 << 16;

/// Succeeds only if the steps prove that the formula has no model. `copy` receives them as text.
pub(super) fn check_proof(
    formula: &dyn Formula,
    steps: impl Read,
    budget: Budget,
    copy: Option<&mut dyn Write>,
) -> Result<(), ProofError> {
    let mut steps = BufReader::with_capacity(BUFFER_BYTES, steps);
    // This waits for the first bytes before the formula is loaded. If the program that writes them finds
    // a model instead, the check is cancelled here.
    if steps.fill_buf().is_err() {
        budget.check().map_err(ProofError::Stopped)?;
    }
    drat::check(formula, steps, budget, copy)
}
