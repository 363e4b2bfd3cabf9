//! The one interface to solvers: builtin, external, and those that wrap another.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use super::SolverError;
use crate::parallel::{Budget, Stop};
use crate::sat::{Extended, Formula, Lit, Model, TooLarge};

/// What a search has to know of a backend to use it well.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    /// It goes on from one model to the next, and costs nothing to start.
    pub is_incremental: bool,
    /// Someone may read its formulas, such as the user or a wrapper script.
    pub shows_formulas: bool,
    pub writes_proofs: bool,
}

/// All that a call to a solver needs besides the formula.
#[derive(Clone, Copy, Default)]
pub(crate) struct Call<'a> {
    pub budget: Budget<'a>,
    /// The formula is too easy to be worth preprocessing.
    pub is_light: bool,
    /// The formula has more than exactly-one constraints, so tuning for those does not suit it.
    pub is_general: bool,
    /// More than a model or two will be taken, if there are that many.
    pub wants_many: bool,
    /// Which formula this is, for a backend that saves it.
    pub label: Label<'a>,
    /// Receives the answer as the solver printed it.
    pub transcript: Option<&'a File>,
    /// Receives the place of a race's winner among its solvers.
    pub winner: Option<&'a AtomicUsize>,
    /// Lets a solver that has local search use it.
    pub walking: Option<WalkOptions<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct WalkOptions<'a> {
    /// Any but 0 varies the conflict-driven search too.
    pub seed: u64,
    /// Another solver does conflict-driven search on the same formula.
    pub has_rival: bool,
    /// Is lowered to the fewest clauses that the walk has left unsatisfied.
    pub fewest_unsatisfied: &'a AtomicUsize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Label<'a> {
    /// The place of the formula's puzzle in its input, from 1.
    pub serial: u64,
    /// How many models are blocked in it.
    pub round: usize,
    pub comments: &'a [String],
}

/// How a call to a solver ended, if it came to a conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It stopped after a model. There may be more.
    Sat,
    /// There is no model beyond those that it handed over.
    Unsat,
}

/// Why it came to none.
#[derive(Debug)]
pub(crate) enum Undecided {
    TimedOut,
    Cancelled,
    GaveUp,
    TooLarge(TooLarge),
    Failed(SolverError),
    /// A file that was to be kept could not be written.
    Unsaved(PathBuf, io::Error),
}

impl From<Stop> for Undecided {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TimedOut => Self::TimedOut,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}

impl From<TooLarge> for Undecided {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(error)
    }
}

impl From<SolverError> for Undecided {
    fn from(error: SolverError) -> Self {
        Self::Failed(error)
    }
}

/// Takes a model and says whether another is wanted, or why this one is wrong.
pub(crate) type Accept<'a> = dyn FnMut(&Model) -> Result<ControlFlow<()>, String> + Send + 'a;

/// What a solver offers to back its verdict of UNSAT. It has not been checked.
pub(crate) struct Proof {
    pub solver: String,
    pub steps: Box<dyn Read>,
}

pub(crate) trait Backend: Sync {
    fn abilities(&self) -> Abilities;

    /// Hands models to `accept`, each once. It may stop after any of them.
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, Undecided>;

    /// A proof that the formula has no model, or `None` if the solver says that it has one. Only
    /// for a backend that writes proofs.
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, Undecided>;

    /// Takes a formula about which several questions will be asked. Unless the backend has a better
    /// way, each is a new call to [`Self::solve`].
    fn open<'a>(
        &'a self,
        formula: &'a dyn Formula,
        call: Call<'a>,
    ) -> Result<Box<dyn Context + 'a>, Undecided> {
        Ok(Box::new(Restarting { backend: self, formula, call, added: Vec::new() }))
    }
}

/// A formula in a solver's hands.
pub(crate) trait Context {
    fn add_clause(&mut self, lits: &[Lit]);

    /// A model in which the assumptions hold, if there is one. They last for this call only.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Model>, Undecided>;

    /// After [`Self::solve`] found no model: those of its assumptions that are enough for that.
    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        assumptions.into()
    }

    /// Hands models to `accept`, each once, until it breaks or there are no more.
    fn enumerate(self: Box<Self>, accept: &mut Accept) -> Result<Verdict, Undecided>;
}

/// A context for a solver that cannot keep a formula. Each call sends the formula again, with the
/// added clauses and with the assumptions as unit clauses.
struct Restarting<'a, B: ?Sized> {
    backend: &'a B,
    formula: &'a dyn Formula,
    call: Call<'a>,
    added: Vec<Vec<Lit>>,
}

impl<B: Backend + ?Sized> Context for Restarting<'_, B> {
    fn add_clause(&mut self, lits: &[Lit]) {
        self.added.push(lits.to_vec());
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Option<Model>, Undecided> {
        let units: Vec<_> = assumptions.iter().map(|&lit| vec![lit]).collect();
        let (formula, mut found) = (Extended(self.formula, &self.added), None);
        self.backend.solve(&Extended(&formula, &units), self.call, &mut |model| {
            found = Some(model.clone());
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    fn enumerate(mut self: Box<Self>, accept: &mut Accept) -> Result<Verdict, Undecided> {
        loop {
            let (mut flow, mut blocking) = (ControlFlow::Continue(()), Vec::new());
            let formula = Extended(self.formula, &self.added);
            let verdict = self.backend.solve(&formula, self.call, &mut |model| {
                flow = accept(model)?;
                blocking.extend(
                    flow.continue_value().and_then(|()| self.formula.blocking_clause(model)),
                );
                Ok(flow)
            })?;
            if verdict == Verdict::Unsat || flow.is_break() {
                return Ok(verdict);
            }
            self.call.label.round += blocking.len();
            self.added.append(&mut blocking);
        }
    }
}
