//! Backing a verdict of UNSAT after the run that gave it, so that the run's time is not disturbed.

use std::collections::HashSet;
use std::io::Read;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::proof::check_proof;
use crate::encode::Cnf;
use crate::parallel::{Budget, lock};
use crate::sat::drat::ProofError;
use crate::search::{Search, SolverChoice};
use crate::solver::Solver;

/// Serves formulas that all ask the same about one puzzle, though their encodings may differ. What is
/// found out for one holds for the others.
pub(crate) struct Recheck {
    /// For each check of a proof, and for each search.
    time_limit: Duration,
    has_model: OnceLock<bool>,
    /// The searches that have been tried, each by the name of the program that raced in it, if any.
    attempts: Mutex<HashSet<Option<String>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProofOutcome {
    Passed,
    /// Time ran out during its check.
    Unfinished,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FalseUnsat {
    #[error("its proof fails: {0}")]
    ProofFails(ProofError),
    #[error("UNSAT, but a search off the clock found a model")]
    HasModel,
}

impl Recheck {
    pub fn new(time_limit: Duration) -> Self {
        Self { time_limit, has_model: OnceLock::new(), attempts: Mutex::default() }
    }

    pub fn check_proof(&self, cnf: &Cnf, steps: impl Read) -> Result<ProofOutcome, FalseUnsat> {
        let budget = Budget::default().within(Some(self.time_limit));
        match check_proof(cnf, steps, budget, None) {
            Ok(()) => {
                self.note_refuted();
                Ok(ProofOutcome::Passed)
            }
            Err(ProofError::Stopped(_)) => Ok(ProofOutcome::Unfinished),
            Err(error) => Err(FalseUnsat::ProofFails(error)),
        }
    }

    /// Whether `claimant`'s UNSAT is backed, by a proof that has passed or else by a second opinion.
    /// It is `false` if time runs out first.
    pub fn confirm(&self, cnf: &Cnf, claimant: &Solver) -> Result<bool, FalseUnsat> {
        // The builtin solver's UNSAT is believed as it stands, as it is in `run`.
        if claimant.external().is_none() {
            self.note_refuted();
        }
        self.search_if_needed(cnf, claimant);
        match self.has_model.get() {
            Some(true) => Err(FalseUnsat::HasModel),
            Some(false) => Ok(true),
            None => Ok(false),
        }
    }

    fn note_refuted(&self) {
        let _ = self.has_model.set(false);
    }

    /// The claimant may be far faster than the builtin solver. So if it can back its word with a
    /// proof, the two race. A search that has run out of time is not tried again.
    fn search_if_needed(&self, cnf: &Cnf, claimant: &Solver) {
        // The lock is held throughout, so that other threads wait for the result and do not search too.
        let mut attempts = lock(&self.attempts);
        if self.has_model.get().is_some() {
            return;
        }
        let racer = if claimant.prover().is_some() { Some(claimant.clone()) } else { None };
        let is_new_attempt = attempts.insert(racer.as_ref().map(Solver::to_string));
        if !is_new_attempt {
            return;
        }
        let search = Search {
            timeout: Some(self.time_limit),
            choice: SolverChoice::Named { others: racer.into_iter().collect() },
            ..Search::new(Solver::builtin())
        };
        let excluded = cnf.excluded().len() as u64;
        if let Ok(count) = search.count_up_to(cnf.puzzle(), excluded + 1) {
            let _ = self.has_model.set(count > excluded);
        }
    }
}
