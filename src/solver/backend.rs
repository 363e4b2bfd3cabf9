//! The one interface to solvers: builtin, external, and those that wrap another.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;

use super::{Context, Query, Reply, SearchError};
use crate::parallel::Budget;
use crate::sat::{Extended, Formula, Lit, Model};

pub(crate) trait Backend: Sync {
    /// Hands models to `accept`, each once, until it breaks or there are no more. A backend may also
    /// stop after any model, as a program does after its first. The caller then has to block what
    /// it was given and call again.
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError>;

    /// Takes a formula about which several questions will be asked. Unless the backend has a better
    /// way, each is a new call to [`Self::solve`].
    fn open<'a>(
        &'a self,
        formula: &'a dyn Formula,
        call: Call<'a>,
    ) -> Result<Box<dyn Context + 'a>, SearchError> {
        Ok(Box::new(Restarting { backend: self, formula, call, added: Vec::new() }))
    }
}

/// All that a call to a solver needs besides the formula.
#[derive(Clone, Copy, Default)]
pub(crate) struct Call<'a> {
    pub budget: Budget<'a>,
    pub hints: Hints,
    /// Receives the answer as the solver printed it.
    pub transcript: Option<&'a File>,
}

impl<'a> Call<'a> {
    pub fn new(budget: Budget<'a>, hints: Hints) -> Self {
        Self { budget, hints, transcript: None }
    }
}

/// What the caller knows of a formula. Hints change how fast a solver answers, and never its verdict.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    /// The formula is too easy to be worth preprocessing, or writing a proof to confirm its UNSAT.
    pub is_light: bool,
    /// Conflict-driven search may stall on it, so local search is worth a try. That runs in a
    /// [race](super::Race), with a further seed for each idle job.
    pub wants_local_search: bool,
    /// It has other constraints than exactly-one, so tuning for exactly-one does not suit it.
    pub has_other_constraints: bool,
    /// More than a model or two will be taken, if there are that many.
    pub wants_many_models: bool,
}

/// Takes a model. Says whether another is wanted, or why this one is wrong.
pub(crate) type Accept<'a> = dyn FnMut(&Model) -> Result<ControlFlow<()>, String> + Send + 'a;

/// How a call to a solver ended, if it came to a conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It stopped after a model. There may be more.
    Sat,
    /// There is no model beyond those that it handed over.
    Unsat,
}

/// A solver that writes DRAT proofs.
pub(crate) trait Prover: Sync {
    /// A proof that the formula has no model, or `None` if the solver says that it has one.
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, SearchError>;
}

/// What a solver offers to back its verdict of UNSAT. It has not been checked.
pub(crate) struct Proof {
    pub solver: String,
    pub steps: Box<dyn Read>,
}

/// A context for a solver that cannot keep a formula. Each question sends the formula again, with the
/// added clauses, and with the assumptions as unit clauses.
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

    fn solve(&mut self, query: Query) -> Result<Reply, SearchError> {
        let units: Vec<Vec<Lit>> = query.assumptions.iter().map(|&lit| vec![lit]).collect();
        let with_added = Extended { formula: self.formula, clauses: &self.added };
        let with_units = Extended { formula: &with_added, clauses: &units };
        let mut found = None;
        self.backend.solve(&with_units, self.call, &mut |model| {
            query.check_model(model)?;
            if !satisfies(model, self.added.iter().chain(&units)) {
                return Err("the model breaks a clause".into());
            }
            found = Some(model.clone());
            Ok(ControlFlow::Break(()))
        })?;
        Ok(match found {
            Some(model) => Reply::Sat(model),
            // A program does not say which unit clauses it needed, so all are in the core.
            None => Reply::Unsat { core: query.assumptions.to_vec() },
        })
    }
}

fn satisfies<'c>(model: &Model, mut clauses: impl Iterator<Item = &'c Vec<Lit>>) -> bool {
    let holds = model.truth_of_literals();
    clauses.all(|clause| clause.iter().any(&holds))
}
