//! A backend that takes no other program's word for UNSAT.
//!
//! The builtin solver refutes a light formula sooner than a program can write a proof. On a heavy
//! one it may be far slower than the program, which therefore writes its proof in the same call.
//! Only if that yields none that passes does the builtin solver have to do the search again.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::thread;
use std::time::Duration;

use super::builtin::{Builtin, WalkOptions};
use super::cleanup::TempFile;
use super::external::{External, open_regular};
use super::{Accept, Backend, Call, Hints, SearchError, SolverError, Verdict};
use crate::parallel::{Budget, Permit, Pool};
use crate::sat::{Formula, drat};

/// How often the checker looks for more of a proof. Most calls are over before its first look.
const POLL: Duration = Duration::from_millis(20);

pub(crate) struct Confirmed {
    solver: External,
    /// The same solver, told to write a proof.
    prover: Option<External>,
    /// Set once it has failed when told so, and answered when not.
    refuses_proofs: AtomicBool,
    pool: Arc<Pool>,
}

impl Confirmed {
    pub fn new(solver: &External, pool: Arc<Pool>) -> Self {
        let (prover, refuses_proofs) = (solver.with_proof(), AtomicBool::new(false));
        Self { solver: solver.clone(), prover, refuses_proofs, pool }
    }

    /// The solver's verdict, and whether a checked proof backs it.
    fn claim(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<(Verdict, bool), SearchError> {
        let wants_proof = !call.hints.is_light && !self.refuses_proofs.load(Relaxed);
        let (true, Some(prover)) = (wants_proof, &self.prover) else {
            return Ok((self.solver.solve(formula, call, accept)?, false));
        };
        let proof = TempFile::with_suffix(".drat")
            .map_err(|error| SolverError::Io(self.solver.name().into(), error))?;
        let claim = self.proved_claim(prover, proof.path(), formula, call, accept);
        // A program that will not take a proof's file fails before it writes to it.
        if matches!(claim, Err(SearchError::Solver(SolverError::Failed(_))))
            && prover.command_line().args != self.solver.command_line().args
            && is_empty(proof.path())
        {
            let verdict = self.solver.solve(formula, call, accept)?;
            self.refuses_proofs.store(true, Relaxed);
            return Ok((verdict, false));
        }
        claim
    }

    /// Checks the proof on another thread, which starts on it while the solver still runs.
    fn proved_claim(
        &self,
        prover: &External,
        path: &Path,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<(Verdict, bool), SearchError> {
        let checking = call.budget.scope();
        let budget = checking.budget();
        thread::scope(|threads| {
            let (running, exited) = mpsc::channel();
            let (pool, place) = (&*self.pool, Vec::new());
            let proof = GrowingProof { path, file: None, exited, budget, pool, place };
            let checker = thread::Builder::new().spawn_scoped(threads, move || {
                let mut proof = BufReader::with_capacity(1 << 16, proof);
                // The formula is loaded only once there is something to check.
                proof.fill_buf().is_ok() && drat::check(formula, proof, budget, None).is_ok()
            });
            let verdict = prover.solve_with_proof_at(Some(path), formula, call, accept);
            if !matches!(verdict, Ok(Verdict::Unsat)) {
                checking.cancel();
                return Ok((verdict?, false));
            }
            drop(running);
            let is_proved = checker.is_ok_and(|checker| checker.join().unwrap_or(false));
            Ok((Verdict::Unsat, is_proved))
        })
    }
}

impl Backend for Confirmed {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let (verdict, is_proved) = self.claim(formula, call, accept)?;
        if verdict == Verdict::Sat || is_proved {
            return Ok(verdict);
        }
        // Only local search exposes a lie about a large grid.
        let fewest_unsatisfied = &AtomicUsize::new(usize::MAX);
        let walking = WalkOptions { seed: 0, has_rival: false, fewest_unsatisfied };
        let builtin = Builtin { walk: call.hints.wants_local_search.then_some(walking) };
        let call = Call {
            hints: Hints { wants_many_models: false, ..call.hints },
            transcript: None,
            ..call
        };
        // A pack saves starts of a program. The builtin solver is faster on each part by itself.
        for case in formula.cases().unwrap_or(vec![formula]) {
            let has_model = match case.is_satisfiable_with(&[], call.budget) {
                Some(has_model) => has_model,
                None => {
                    builtin.solve(case, call, &mut |_| Ok(ControlFlow::Break(())))? == Verdict::Sat
                }
            };
            if has_model {
                return Err(SearchError::fault(format_args!(
                    "solver `{}` is wrong: it says UNSAT, but the builtin solver found a model",
                    self.solver.name()
                )));
            }
        }
        Ok(Verdict::Unsat)
    }
}

fn is_empty(path: &Path) -> bool {
    path.metadata().map_or(true, |file| file.len() == 0)
}

/// Reads a proof as `tail -f` does. While the solver runs, it does so only on a place in the pool
/// that nobody else wants. After that, the solver's own place is free.
struct GrowingProof<'a> {
    path: &'a Path,
    /// Opened late and by name, since a solver may replace the file.
    file: Option<File>,
    /// Disconnects when the solver has exited.
    exited: Receiver<()>,
    budget: Budget<'a>,
    pool: &'a Pool,
    place: Vec<Permit<'a>>,
}

impl GrowingProof<'_> {
    fn read_now(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.file.is_none() && !is_empty(self.path) {
            self.file = Some(open_regular(self.path)?);
        }
        self.file.as_ref().map_or(Ok(0), |mut file| file.read(buffer))
    }
}

impl Read for GrowingProof<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_exited = self.exited.try_recv() == Err(TryRecvError::Disconnected);
        while !has_exited && !self.budget.is_spent() {
            self.pool.borrow_up_to(1, &mut self.place);
            if !self.place.is_empty()
                && let length @ 1.. = self.read_now(buffer)?
            {
                return Ok(length);
            }
            self.place.clear();
            has_exited = self.exited.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
        }
        self.place.clear();
        if self.budget.is_spent() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.read_now(buffer)
    }
}
