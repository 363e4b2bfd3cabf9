//! Incremental solving: one formula, and a series of questions about it.

use super::SearchError;
use crate::sat::{Lit, Model};

/// A formula that a solver holds between questions.
pub(crate) trait Context {
    /// Adds a clause for all later questions.
    fn add_clause(&mut self, lits: &[Lit]);

    /// Looks for one model. If the solver stops without knowing whether there is one, the result
    /// is [`SearchError::GaveUp`] or [`SearchError::TimedOut`].
    fn solve(&mut self, query: Query) -> Result<Reply, SearchError>;
}

/// One question about a formula. Nothing in it lasts beyond that question.
#[derive(Clone, Copy, Default)]
pub(crate) struct Query<'a> {
    /// Literals that the model has to make true.
    pub assumptions: &'a [Lit],
    /// The builtin solver gives up after this many conflicts. A program has no such limit.
    pub max_conflicts: Option<u64>,
    /// A model that fails this check is the solver's fault. In a race, that solver drops out.
    pub check: Option<&'a ModelCheck<'a>>,
}

/// Says why a model is wrong, if it is.
pub(crate) type ModelCheck<'a> = dyn Fn(&Model) -> Result<(), String> + Sync + 'a;

impl<'a> Query<'a> {
    pub fn assuming(assumptions: &'a [Lit]) -> Self {
        Self { assumptions, ..Self::default() }
    }

    pub(super) fn check_model(&self, model: &Model) -> Result<(), String> {
        match self.check {
            Some(check) => check(model),
            None => Ok(()),
        }
    }
}

/// The answer to a [`Query`]. `M` is a model, or what a model has been decoded to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reply<M = Model> {
    Sat(M),
    Unsat {
        /// Some of the assumptions, which are enough to leave no model.
        core: Vec<Lit>,
    },
}

impl<M> Reply<M> {
    pub fn is_sat(&self) -> bool {
        matches!(self, Self::Sat(_))
    }

    pub fn into_model(self) -> Option<M> {
        match self {
            Self::Sat(model) => Some(model),
            Self::Unsat { .. } => None,
        }
    }
}
