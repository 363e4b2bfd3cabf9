//! DRAT proofs of unsatisfiability (Wetzler, Heule and Hunt, "DRAT-trim", 2014).
//!
//! A proof adds and deletes clauses, one step at a time, until the empty clause follows. What has
//! to be trusted is [`checker`], which shares no code with any solver. A fault in [`steps`] could
//! only make a valid proof fail, as every step that it yields is checked.

mod checker;
mod foreign;
mod steps;

use std::io::{self, BufRead, Write};

use super::{Formula, Halt, Limited, Lit};
use crate::parallel::{Budget, Stop};
use checker::Checker;
pub(crate) use steps::Step;
use steps::Steps;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ProofError {
    #[error("step {0} adds a clause that does not follow")]
    Unfounded(u64),
    #[error("it ends after {0} steps, before the empty clause")]
    Incomplete(u64),
    #[error("step {0} cannot be read: {1}")]
    Unreadable(u64, io::Error),
    #[error("it is {0}, and only plain DRAT is read")]
    Foreign(&'static str),
    #[error("it cannot be saved: {0}")]
    Unsaved(io::Error),
    #[error("its check was stopped")]
    Stopped(Stop),
}

/// Succeeds only if the proof shows that the formula has no model.
///
/// `copy` receives the steps that counted, as plain text DRAT, whatever form the solver wrote.
pub(crate) fn check(
    formula: &dyn Formula,
    mut proof: impl BufRead,
    budget: Budget,
    copy: Option<&mut dyn Write>,
) -> Result<(), ProofError> {
    let foreign_format = proof.fill_buf().ok().and_then(foreign::format_of);
    let steps = Steps::new(proof, budget);
    let Err(error) = check_steps(formula, steps, budget, copy) else { return Ok(()) };
    match error {
        // The reader reports the end of the budget as an I/O error.
        ProofError::Unreadable(..) if budget.is_spent() => {
            Err(ProofError::Stopped(budget.why_spent()))
        }
        // If the proof seems to be in another format, that is the more useful thing to report.
        ProofError::Unfounded(_) | ProofError::Incomplete(_) | ProofError::Unreadable(..) => {
            Err(foreign_format.map_or(error, ProofError::Foreign))
        }
        _ => Err(error),
    }
}

fn check_steps(
    formula: &dyn Formula,
    mut steps: Steps<impl BufRead>,
    budget: Budget,
    mut copy: Option<&mut dyn Write>,
) -> Result<(), ProofError> {
    let stopped = |Halt| ProofError::Stopped(budget.why_spent());
    let mut save = |step, lits: &[Lit]| match &mut copy {
        Some(out) => steps::write_text(out, step, lits).map_err(ProofError::Unsaved),
        None => Ok(()),
    };
    let mut checker = Checker::new(&Limited(formula, budget), budget).map_err(stopped)?;
    let mut lits = Vec::new();
    let mut count = 0;
    while !checker.is_refuted() {
        let step = match steps.next(&mut lits) {
            Ok(Some(step)) => step,
            Ok(None) => return Err(ProofError::Incomplete(count)),
            Err(error) => return Err(ProofError::Unreadable(count + 1, error)),
        };
        count += 1;
        match step {
            Step::Add => {
                let follows = checker.add_lemma(&lits).map_err(stopped)?;
                if !follows {
                    return Err(ProofError::Unfounded(count));
                }
                save(step, &lits)?;
            }
            Step::Delete => {
                let was_deleted = checker.delete(&lits).map_err(stopped)?;
                if was_deleted {
                    save(step, &lits)?;
                }
            }
        }
    }
    save(Step::Add, &[])
}

/// The literals that unit propagation makes true, or `None` if it comes to a conflict.
pub(crate) fn units(formula: &dyn Formula, budget: Budget) -> Result<Option<Vec<Lit>>, Stop> {
    let checker = Checker::new(&Limited(formula, budget), budget);
    let checker = checker.map_err(|Halt| budget.why_spent())?;
    if checker.is_refuted() { Ok(None) } else { Ok(Some(checker.into_units())) }
}

#[cfg(test)]
mod tests;
