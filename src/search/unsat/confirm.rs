//! A backend that does not take a program's word for UNSAT.
//!
//! On a light formula, a second opinion comes sooner than a program could write a proof. On any other,
//! our own search may be far slower than the program. So there the program writes a proof in the same
//! call, and a second opinion is needed only if it has none that passes.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use super::proof::check_proof;
use super::second_opinion::{self, Subject};
use crate::parallel::Pool;
use crate::sat::Formula;
use crate::solver::cleanup::TempFile;
use crate::solver::{
    Accept, Backend, Call, External, GrowingProof, SearchError, SolverError, Verdict, is_empty_file,
};

/// A solver that is a program, and what a search has learnt about its proofs.
pub(in crate::search) struct Program {
    pub solver: External,
    /// The same solver, told to write a proof. `None` if we know no way to tell it.
    prover: Option<External>,
    /// Set once it has failed when told to write a proof, and answered when not.
    refuses_proofs: AtomicBool,
}

impl Program {
    pub fn new(solver: &External) -> Self {
        Self {
            solver: solver.clone(),
            prover: solver.with_proof(),
            refuses_proofs: AtomicBool::new(false),
        }
    }

    fn prover(&self) -> Option<&External> {
        if self.refuses_proofs.load(Relaxed) { None } else { self.prover.as_ref() }
    }
}

pub(in crate::search) struct Confirmed<'a> {
    pub program: &'a Program,
    pub subject: Subject<'a>,
    /// If this has a free permit, a proof is checked while the program is still writing it.
    pub pool: &'a Pool,
}

/// What the program said.
enum Claimed {
    Sat,
    /// UNSAT, with a proof that has passed.
    ProvedUnsat,
    /// UNSAT, with no proof or with one that failed.
    BareUnsat,
}

impl Backend for Confirmed<'_> {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let claimed = match self.program.prover() {
            Some(prover) if !call.hints.is_light => {
                self.ask_for_proof(prover, formula, call, accept)?
            }
            _ => self.ask_without_proof(formula, call, accept)?,
        };
        match claimed {
            Claimed::Sat => Ok(Verdict::Sat),
            Claimed::ProvedUnsat => Ok(Verdict::Unsat),
            Claimed::BareUnsat => {
                if second_opinion::finds_model(self.subject, formula, call)? {
                    return Err(SearchError::fault(format!(
                        "solver `{}` is wrong: it says UNSAT, but the builtin solver found a model",
                        self.program.solver.name()
                    )));
                }
                Ok(Verdict::Unsat)
            }
        }
    }
}

impl Confirmed<'_> {
    fn ask_without_proof(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Claimed, SearchError> {
        Ok(match self.program.solver.solve(formula, call, accept)? {
            Verdict::Sat => Claimed::Sat,
            Verdict::Unsat => Claimed::BareUnsat,
        })
    }

    /// If the program turns out not to take a proof's file, it is asked again without one.
    fn ask_for_proof(
        &self,
        prover: &External,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Claimed, SearchError> {
        let solver = &self.program.solver;
        let proof = TempFile::with_suffix(".drat")
            .map_err(|error| SolverError::Io(solver.name().into(), error))?;
        let claimed = self.solve_and_check(prover, proof.path(), formula, call, accept);

        // A program that will not take the argument that we added fails before it writes to the file.
        let has_failed = matches!(claimed, Err(SearchError::Solver(SolverError::Failed(_))));
        let has_added_argument = prover.command_line().args != solver.command_line().args;
        if has_failed && has_added_argument && is_empty_file(proof.path()) {
            let claimed = self.ask_without_proof(formula, call, accept)?;
            self.program.refuses_proofs.store(true, Relaxed);
            return Ok(claimed);
        }
        claimed
    }

    /// Runs the program on this thread, and checks its proof on another as that grows.
    fn solve_and_check(
        &self,
        prover: &External,
        path: &Path,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Claimed, SearchError> {
        let checking = call.budget.scope();
        let budget = checking.budget();
        thread::scope(|threads| {
            let (proof, still_running) = GrowingProof::new(path, self.pool, budget);
            let check = move || check_proof(formula, proof, budget, None).is_ok();
            let checker = thread::Builder::new().spawn_scoped(threads, check);

            let verdict = prover.solve_with_proof_at(Some(path), formula, call, accept);
            if !matches!(verdict, Ok(Verdict::Unsat)) {
                checking.cancel();
                return verdict.map(|_| Claimed::Sat);
            }
            drop(still_running);
            // If the checker could not be started, or panicked, the proof has not passed.
            let has_passed = checker.is_ok_and(|checker| checker.join().unwrap_or(false));
            Ok(if has_passed { Claimed::ProvedUnsat } else { Claimed::BareUnsat })
        })
    }
}
