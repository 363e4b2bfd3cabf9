//! Backing a verdict of UNSAT after the run that gave it, so that the run's time is not disturbed.

use std::collections::HashSet;
use std::io::Read;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::confirm::{Confirmed, Program};
use super::proof::check_proof;
use super::second_opinion::Subject;
use crate::grid::Puzzle;
use crate::parallel::{Budget, Pool, lock};
use crate::sat::drat::ProofError;
use crate::sat::{Formula, Model};
use crate::search::{Search, SolverChoice};
use crate::solver::{Activity, Backend, Call, Entrant, Hints, Race, SearchError, Solver, Verdict};

/// What a verdict of UNSAT says.
#[derive(Clone, Copy)]
pub(crate) enum UnsatClaim<'a> {
    /// The puzzle has no more than so many solutions.
    Puzzle { puzzle: &'a Puzzle, known_solutions: u64 },
    /// The formula has no model.
    Formula(&'a dyn Formula),
}

/// Serves one claim, however many runs make it. A claim about a puzzle is shared by all of our own
/// encodings, so what is found out for one holds for the others.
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

/// What is known of a claim after a search of our own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ClaimCheck {
    Confirmed,
    /// There is a model.
    Contradicted,
    OutOfTime,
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

    /// The formula must be one that has a model exactly if the claim is false.
    pub fn check_proof(
        &self,
        formula: &dyn Formula,
        steps: impl Read,
    ) -> Result<ProofOutcome, FalseUnsat> {
        let budget = Budget::default().within(Some(self.time_limit));
        match check_proof(formula, steps, budget, None) {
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
    pub fn confirm(&self, claim: UnsatClaim, claimant: &Solver) -> Result<bool, FalseUnsat> {
        // The builtin solver's UNSAT is believed as it stands, as it is in `run`.
        if claimant.external().is_none() {
            self.note_refuted();
        }
        match self.search(claim, claimant) {
            ClaimCheck::Confirmed => Ok(true),
            ClaimCheck::Contradicted => Err(FalseUnsat::HasModel),
            ClaimCheck::OutOfTime => Ok(false),
        }
    }

    fn note_refuted(&self) {
        let _ = self.has_model.set(false);
    }

    /// Checks the claim without taking anyone's word for it.
    pub fn search(&self, claim: UnsatClaim, claimant: &Solver) -> ClaimCheck {
        self.search_if_needed(claim, claimant);
        match self.has_model.get() {
            Some(false) => ClaimCheck::Confirmed,
            Some(true) => ClaimCheck::Contradicted,
            None => ClaimCheck::OutOfTime,
        }
    }

    /// The claimant may be far faster than the builtin solver. So if it can back its word with a
    /// proof, the two race. A search that has run out of time is not tried again.
    fn search_if_needed(&self, claim: UnsatClaim, claimant: &Solver) {
        // The lock is held throughout, so that other threads wait for the result and do not search too.
        let mut attempts = lock(&self.attempts);
        if self.has_model.get().is_some() {
            return;
        }
        let racer = if claimant.prover().is_some() { Some(claimant) } else { None };
        let is_new_attempt = attempts.insert(racer.map(Solver::to_string));
        if !is_new_attempt {
            return;
        }
        let searched = match claim {
            UnsatClaim::Puzzle { puzzle, known_solutions } => {
                self.has_more_solutions(puzzle, known_solutions, racer)
            }
            UnsatClaim::Formula(formula) => self.is_satisfiable(formula, racer),
        };
        if let Ok(has_model) = searched {
            let _ = self.has_model.set(has_model);
        }
    }

    fn has_more_solutions(
        &self,
        puzzle: &Puzzle,
        known: u64,
        racer: Option<&Solver>,
    ) -> Result<bool, SearchError> {
        let search = Search {
            timeout: Some(self.time_limit),
            choice: SolverChoice::Named { others: racer.into_iter().cloned().collect() },
            ..Search::new(Solver::builtin())
        };
        Ok(search.count_up_to(puzzle, known + 1)? > known)
    }

    fn is_satisfiable(
        &self,
        formula: &dyn Formula,
        racer: Option<&Solver>,
    ) -> Result<bool, SearchError> {
        let pool = &Pool::new(NonZeroUsize::MIN);
        let budget = Budget::default().within(Some(self.time_limit));
        let _permit = pool.enter(budget)?;

        let program = racer.and_then(Solver::external).map(Program::new);
        let mut entrants = vec![Entrant { name: Solver::BUILTIN, program: None }];
        if let Some(program) = &program {
            let confirmed = Confirmed { program, subject: Subject::WholeFormula, pool };
            entrants
                .push(Entrant { name: program.solver.name(), program: Some(Box::new(confirmed)) });
        }
        let race =
            Race { entrants, pool, activity: &Activity::default(), winner: &AtomicUsize::new(0) };

        let hints = Hints { has_other_constraints: true, ..Hints::default() };
        let mut check = |model: &Model| match model.first_broken_clause(formula) {
            Ok(None) => Ok(ControlFlow::Break(())),
            _ => Err("its model breaks a clause".into()),
        };
        Ok(race.solve(formula, Call::new(budget, hints), &mut check)? == Verdict::Sat)
    }
}
