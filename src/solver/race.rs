//! A backend that runs several others on one formula, and takes the first checked answer.
//!
//! Each solver has a *worker* thread. The caller's thread decides which workers run: one on the
//! place that the caller holds in the pool, and one more for each place that nobody else wants. If
//! that is fewer than there are solvers, they take turns, and the others are paused.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use super::activity::{Activity, RaceStatus};
use super::builtin::{Builtin, WalkOptions};
use super::{Accept, Backend, Call, SearchError, SolverError, Verdict};
use crate::parallel::{Pool, Scope, lock};
use crate::sat::Formula;

/// How long a turn lasts. Each turn adds at most one further seed, so an easy formula gets none.
const TURN: Duration = Duration::from_millis(100);

pub(crate) struct Entrant<'a> {
    pub name: &'a str,
    /// `None` for the builtin solver.
    pub program: Option<Box<dyn Backend + 'a>>,
}

pub(crate) struct Race<'a> {
    pub entrants: Vec<Entrant<'a>>,
    pub pool: &'a Pool,
    pub activity: &'a Activity,
    /// Receives the winner's place among the solvers.
    pub winner: &'a AtomicUsize,
}

impl Backend for Race<'_> {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let builtin = self.entrants.iter().position(|solver| solver.program.is_none());
        let seeded = if call.hints.wants_local_search { builtin } else { None };
        if let [Entrant { program: Some(only), .. }] = &self.entrants[..] {
            return only.solve(formula, call, accept);
        }
        let workers = self.entrants.len().max(seeded.map_or(0, |_| self.pool.size()));
        let status = self.activity.begin_race();
        let this_call = RaceCall {
            race: self,
            formula,
            call,
            status: &status,
            seeded,
            scopes: (0..workers).map(|_| call.budget.pausable_scope()).collect(),
            winner: OnceLock::new(),
            accept: Mutex::new(accept),
        };
        let outcome = thread::scope(|threads| {
            let outcome = this_call.schedule(threads);
            this_call.stop_all();
            outcome
        });
        self.activity.end_race(&status);
        outcome
    }
}

/// One call to a race.
struct RaceCall<'a, 'b> {
    race: &'a Race<'a>,
    formula: &'a dyn Formula,
    call: Call<'a>,
    status: &'a RaceStatus,
    /// The solver that walks. It gets further workers, with other seeds, once every solver has one.
    seeded: Option<usize>,
    /// One for each worker.
    scopes: Vec<Scope<'a>>,
    /// The first worker with a model that was accepted, or with the verdict UNSAT. It alone goes on.
    winner: OnceLock<usize>,
    accept: Mutex<&'a mut Accept<'b>>,
}

impl RaceCall<'_, '_> {
    /// Returns the winner's outcome or, if every solver fails, that of the last.
    fn schedule<'t>(&'t self, threads: &'t thread::Scope<'t, '_>) -> Result<Verdict, SearchError> {
        let (finished, outcomes) = mpsc::channel();
        let solvers = self.race.entrants.len();
        // The first worker of each solver that is still in the race, in the order of their turns.
        let mut queue: VecDeque<usize> = (0..solvers).collect();
        let (mut seeds, mut borrowed) = (solvers..solvers, Vec::new());
        let mut is_started = vec![false; self.scopes.len()];
        loop {
            let mut workers: Vec<_> = match self.winner.get() {
                Some(&winner) => vec![winner],
                None => queue.iter().copied().chain(seeds.clone()).collect(),
            };
            self.race.pool.borrow_up_to(workers.len() - 1, &mut borrowed);
            let (running, paused) = workers.split_at(1 + borrowed.len());
            paused.iter().for_each(|&worker| self.scopes[worker].set_paused(true));
            for &worker in running {
                self.scopes[worker].set_paused(false);
                if !std::mem::replace(&mut is_started[worker], true) {
                    let finished = finished.clone();
                    let run = move || {
                        _ = finished
                            .send((worker, catch_unwind(AssertUnwindSafe(|| self.run(worker)))))
                    };
                    let spawned = thread::Builder::new().spawn_scoped(threads, run);
                    spawned.map_err(|error| self.cannot_run(worker, error))?;
                }
            }
            workers.truncate(running.len().max(queue.len()));
            *lock(&self.status.solvers) = workers.iter().map(|&worker| self.name(worker)).collect();

            let Ok((worker, outcome)) = outcomes.recv_timeout(TURN) else {
                queue.rotate_left(queue.len().min(1));
                seeds.end = self.scopes.len().min(seeds.end + 1);
                continue;
            };
            // A panic, as in a caller's `accept`, goes on in this thread once the others have stopped.
            let outcome = outcome.unwrap_or_else(|panic| {
                self.stop_all();
                resume_unwind(panic)
            });
            queue.retain(|&other| other != worker);
            match (self.winner.get(), outcome) {
                (Some(&winner), outcome) if winner == worker => return outcome,
                (Some(_), _) => {}
                (None, Err(SearchError::Solver(error))) if !queue.is_empty() => {
                    self.race.activity.report_loss(&error);
                }
                (None, Err(SearchError::GaveUp)) if !queue.is_empty() => {}
                (None, outcome) => {
                    self.name_winner(worker);
                    return outcome;
                }
            }
        }
    }

    /// Runs on the worker's own thread.
    fn run(&self, worker: usize) -> Result<Verdict, SearchError> {
        // Workers would write over each other, so only the winner's transcript is passed on.
        let transcript = self.call.transcript.map(|_| tempfile::tempfile()).transpose();
        let transcript = transcript.map_err(|error| self.cannot_run(worker, error))?;
        let solvers = &self.race.entrants;
        let walking = WalkOptions {
            seed: worker.checked_sub(solvers.len()).map_or(0, |spare| spare as u64 + 1),
            has_rival: solvers.len() > 1 || worker > 0,
            fewest_unsatisfied: &self.status.fewest_unsatisfied,
        };
        let budget = self.scopes[worker].budget();
        let call = Call { budget, transcript: transcript.as_ref(), ..self.call };
        let builtin = Builtin { walk: self.seeded.map(|_| walking) };
        let backend = solvers[self.solver_in(worker)].program.as_deref().unwrap_or(&builtin);
        let outcome = backend.solve(self.formula, call, &mut |model| {
            let mut accept = lock(&self.accept);
            if self.winner.get().is_some_and(|&winner| winner != worker) {
                return Ok(ControlFlow::Break(()));
            }
            self.name_winner(worker);
            accept(model).inspect(|_| self.claim(worker))
        });
        if outcome.is_ok() {
            let _no_model_meanwhile = lock(&self.accept);
            self.claim(worker);
        }
        if let Some((from, to)) = transcript.as_ref().zip(self.call.transcript)
            && self.winner.get() == Some(&worker)
        {
            copy(from, to).map_err(|error| self.cannot_run(worker, error))?;
        }
        outcome
    }

    /// Makes the worker the winner and stops the others, unless there is a winner.
    fn claim(&self, worker: usize) {
        if self.winner.set(worker).is_ok() {
            self.name_winner(worker);
            for other in (0..self.scopes.len()).filter(|&other| other != worker) {
                self.scopes[other].cancel();
            }
        }
    }

    fn stop_all(&self) {
        for scope in &self.scopes {
            scope.cancel();
        }
    }

    fn solver_in(&self, worker: usize) -> usize {
        if worker < self.race.entrants.len() { worker } else { self.seeded.unwrap_or(0) }
    }

    fn name_winner(&self, worker: usize) {
        self.race.winner.store(self.solver_in(worker), Relaxed);
    }

    fn name(&self, worker: usize) -> String {
        self.race.entrants[self.solver_in(worker)].name.into()
    }

    fn cannot_run(&self, worker: usize, error: io::Error) -> SearchError {
        SolverError::Io(self.name(worker), error).into()
    }
}

fn copy(mut from: &File, mut to: &File) -> io::Result<u64> {
    from.rewind()?;
    io::copy(&mut from, &mut to)
}
