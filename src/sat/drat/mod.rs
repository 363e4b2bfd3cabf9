//! DRAT proofs of unsatisfiability (Wetzler, Heule and Hunt, "DRAT-trim", 2014).
//!
//! A proof adds and deletes clauses, one step at a time, until the empty clause follows. What has
//! to be trusted is [`checker`], which shares no code with any solver. A fault in [`steps`] could
//! only make a valid proof fail, as every step that it yields is checked.

mod checker;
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
    let foreign = proof.fill_buf().ok().and_then(steps::foreign_format);
    match (check_steps(formula, Steps::new(proof, budget), budget, copy), foreign) {
        (Err(ProofError::Unreadable(..)), _) if budget.is_spent() => {
            Err(ProofError::Stopped(budget.why_spent()))
        }
        (
            Err(ProofError::Unfounded(_) | ProofError::Incomplete(_) | ProofError::Unreadable(..)),
            Some(format),
        ) => Err(ProofError::Foreign(format)),
        (result, _) => result,
    }
}

fn check_steps(
    formula: &dyn Formula,
    mut steps: Steps<impl BufRead>,
    budget: Budget,
    mut copy: Option<&mut dyn Write>,
) -> Result<(), ProofError> {
    let stopped = |Halt| ProofError::Stopped(budget.why_spent());
    let mut checker = Checker::new(&Limited(formula, budget), budget).map_err(stopped)?;
    let mut write = |step, lits: &[Lit]| {
        copy.as_mut()
            .map_or(Ok(()), |out| steps::write_text(out, step, lits))
            .map_err(ProofError::Unsaved)
    };
    let (mut lits, mut count) = (Vec::new(), 0);
    while !checker.is_refuted() {
        let step =
            steps.next(&mut lits).map_err(|error| ProofError::Unreadable(count + 1, error))?;
        let step = step.ok_or(ProofError::Incomplete(count))?;
        count += 1;
        match step {
            Step::Add if checker.add_lemma(&lits).map_err(stopped)? => write(step, &lits)?,
            Step::Add => return Err(ProofError::Unfounded(count)),
            Step::Delete if checker.delete(&lits).map_err(stopped)? => write(step, &lits)?,
            Step::Delete => {}
        }
    }
    write(Step::Add, &[])
}

/// The literals that unit propagation makes true, or `None` if it comes to a conflict.
pub(crate) fn units(formula: &dyn Formula, budget: Budget) -> Result<Option<Vec<Lit>>, Stop> {
    let checker = Checker::new(&Limited(formula, budget), budget);
    let checker = checker.map_err(|Halt| budget.why_spent())?;
    Ok((!checker.is_refuted()).then(|| checker.into_units()))
}

#[cfg(test)]
mod tests;
