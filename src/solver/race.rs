//! A backend that runs several others on one formula, and takes the first checked answer.
//!
//! Each entrant has a *worker* thread. Worker 0 is the first entrant's, worker 1 the second's, and so
//! on. If local search is wanted, any further workers are copies of the builtin solver with other seeds.
//!
//! The caller's thread decides which workers run: one on the permit that the caller holds in the pool,
//! and one more for each permit that nobody else wants. If that is fewer than there are entrants, they
//! take turns, and the others are paused.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek};
use std::ops::{ControlFlow, Range};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use super::activity::{Activity, RaceStatus};
use super::builtin::{Builtin, WalkOptions};
use super::{Accept, Backend, Call, SearchError, SolverError, Verdict};
use crate::parallel::{Pool, Scope, lock};
use crate::sat::{Formula, Model};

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
    /// Receives the winner's index among the entrants.
    pub winner: &'a AtomicUsize,
}

impl Backend for Race<'_> {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        if let [Entrant { program: Some(only), .. }] = &self.entrants[..] {
            return only.solve(formula, call, accept);
        }
        let builtin = self.entrants.iter().position(|entrant| entrant.program.is_none());
        let walker = builtin.filter(|_| call.hints.wants_local_search);
        let mut workers = self.entrants.len();
        if walker.is_some() {
            workers = workers.max(self.pool.size());
        }

        let status = self.activity.begin_race();
        let this_call = RaceCall {
            race: self,
            formula,
            call,
            status: &status,
            walker,
            scopes: (0..workers).map(|_| call.budget.pausable_scope()).collect(),
            winning_worker: OnceLock::new(),
            accept: Mutex::new(accept),
        };
        let verdict = thread::scope(|threads| {
            let verdict = this_call.schedule(threads);
            this_call.stop_all();
            verdict
        });
        self.activity.end_race(&status);
        verdict
    }
}

/// One call to a race.
struct RaceCall<'a, 'b> {
    race: &'a Race<'a>,
    formula: &'a dyn Formula,
    call: Call<'a>,
    status: &'a RaceStatus,
    /// The entrant that uses local search, and so gets the further workers.
    walker: Option<usize>,
    /// For pausing and cancelling each worker.
    scopes: Vec<Scope<'a>>,
    /// The first worker with a model that was accepted, or with the verdict UNSAT. It alone goes on.
    winning_worker: OnceLock<usize>,
    accept: Mutex<&'a mut Accept<'b>>,
}

/// What a worker's thread sends when it ends.
struct Finished {
    worker: usize,
    /// The outer error is a panic, as in a caller's `accept`.
    result: thread::Result<Result<Verdict, SearchError>>,
}

impl RaceCall<'_, '_> {
    /// Returns the winner's result or, if every entrant fails, that of the last.
    fn schedule<'t>(&'t self, threads: &'t thread::Scope<'t, '_>) -> Result<Verdict, SearchError> {
        let (sender, receiver) = mpsc::channel();
        let entrants = self.race.entrants.len();
        // The worker of each entrant that is still in the race, in the order of their turns.
        let mut queue: VecDeque<usize> = (0..entrants).collect();
        // The further workers that may run so far.
        let mut copies = entrants..entrants;
        let mut is_started = vec![false; self.scopes.len()];
        let mut borrowed = Vec::new();
        loop {
            let workers = self.in_order_of_turns(&queue, copies.clone());
            self.race.pool.borrow_up_to(workers.len() - 1, &mut borrowed);
            let (running, paused) = workers.split_at(1 + borrowed.len());
            for &worker in paused {
                self.scopes[worker].set_paused(true);
            }
            for &worker in running {
                self.scopes[worker].set_paused(false);
                if !is_started[worker] {
                    is_started[worker] = true;
                    self.start(worker, threads, sender.clone())?;
                }
            }
            // An entrant that waits for its turn is shown too, but a copy only while it runs.
            let shown = workers.iter().take(running.len().max(queue.len()));
            *lock(&self.status.solvers) = shown.map(|&worker| self.name(worker)).collect();

            let Ok(Finished { worker, result }) = receiver.recv_timeout(TURN) else {
                if !queue.is_empty() {
                    queue.rotate_left(1);
                }
                copies.end = self.scopes.len().min(copies.end + 1);
                continue;
            };
            // A panic goes on in this thread, once the other workers have been told to stop.
            let result = result.unwrap_or_else(|panic| {
                self.stop_all();
                resume_unwind(panic)
            });
            queue.retain(|&other| other != worker);
            let has_others = !queue.is_empty();
            match (self.winning_worker.get(), result) {
                (Some(&winner), result) if winner == worker => return result,
                // It has lost, and was cancelled.
                (Some(_), _) => {}
                (None, Err(SearchError::Solver(error))) if has_others => {
                    self.race.activity.report_dropout(&error);
                }
                (None, Err(SearchError::GaveUp)) if has_others => {}
                (None, result) => {
                    self.credit(worker);
                    return result;
                }
            }
        }
    }

    /// The workers that want to run, in order of priority.
    fn in_order_of_turns(&self, queue: &VecDeque<usize>, copies: Range<usize>) -> Vec<usize> {
        match self.winning_worker.get() {
            Some(&winner) => vec![winner],
            None => queue.iter().copied().chain(copies).collect(),
        }
    }

    fn start<'t>(
        &'t self,
        worker: usize,
        threads: &'t thread::Scope<'t, '_>,
        finished: Sender<Finished>,
    ) -> Result<(), SearchError> {
        let work = move || {
            let result = catch_unwind(AssertUnwindSafe(|| self.run(worker)));
            // Nobody listens once the race is over.
            let _ = finished.send(Finished { worker, result });
        };
        let spawned = thread::Builder::new().spawn_scoped(threads, work);
        spawned.map(drop).map_err(|error| self.cannot_run(worker, error))
    }

    /// Runs on the worker's own thread.
    fn run(&self, worker: usize) -> Result<Verdict, SearchError> {
        // Workers would write over each other's transcripts. So each has its own, and only the winner's
        // is passed on.
        let own_transcript = match self.call.transcript {
            Some(_) => Some(tempfile::tempfile().map_err(|error| self.cannot_run(worker, error))?),
            None => None,
        };
        let budget = self.scopes[worker].budget();
        let call = Call { budget, transcript: own_transcript.as_ref(), ..self.call };
        let builtin = Builtin { walk: self.walk_options(worker) };
        let program = self.race.entrants[self.entrant_of(worker)].program.as_deref();
        let backend = program.unwrap_or(&builtin);

        let verdict = backend.solve(self.formula, call, &mut |model| self.offer(worker, model));
        if verdict.is_ok() {
            // The lock keeps another worker's model from being accepted while this one wins.
            let _accept = lock(&self.accept);
            self.try_to_win(worker);
        }
        if self.winning_worker.get() == Some(&worker)
            && let Some(from) = &own_transcript
            && let Some(to) = self.call.transcript
        {
            copy_from_start(from, to).map_err(|error| self.cannot_run(worker, error))?;
        }
        verdict
    }

    fn walk_options(&self, worker: usize) -> Option<WalkOptions<'_>> {
        self.walker?;
        let entrants = self.race.entrants.len();
        // An entrant's own worker has seed 0, and the copies have 1, 2 and so on.
        let seed = (worker + 1).saturating_sub(entrants) as u64;
        Some(WalkOptions {
            seed,
            has_rival: entrants > 1 || worker > 0,
            fewest_unsatisfied: &self.status.fewest_unsatisfied,
        })
    }

    /// Hands a model to the caller, unless another worker has won. A model that is accepted wins.
    fn offer(&self, worker: usize, model: &Model) -> Result<ControlFlow<()>, String> {
        let mut accept = lock(&self.accept);
        if self.winning_worker.get().is_some_and(|&winner| winner != worker) {
            return Ok(ControlFlow::Break(()));
        }
        // The caller may print who found the model as it accepts it.
        self.credit(worker);
        let flow = accept(model)?;
        self.try_to_win(worker);
        Ok(flow)
    }

    /// Makes the worker the winner and stops the others, unless there is a winner already.
    fn try_to_win(&self, worker: usize) {
        if self.winning_worker.set(worker).is_err() {
            return;
        }
        self.credit(worker);
        for (other, scope) in self.scopes.iter().enumerate() {
            if other != worker {
                scope.cancel();
            }
        }
    }

    fn stop_all(&self) {
        for scope in &self.scopes {
            scope.cancel();
        }
    }

    fn entrant_of(&self, worker: usize) -> usize {
        match self.walker {
            Some(walker) if worker >= self.race.entrants.len() => walker,
            _ => worker,
        }
    }

    /// Tells the caller that the latest answer is from this worker's entrant.
    fn credit(&self, worker: usize) {
        self.race.winner.store(self.entrant_of(worker), Relaxed);
    }

    fn name(&self, worker: usize) -> String {
        self.race.entrants[self.entrant_of(worker)].name.into()
    }

    fn cannot_run(&self, worker: usize, error: io::Error) -> SearchError {
        SolverError::Io(self.name(worker), error).into()
    }
}

fn copy_from_start(mut from: &File, mut to: &File) -> io::Result<u64> {
    from.rewind()?;
    io::copy(&mut from, &mut to)
}
