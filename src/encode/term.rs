//! What a formula has for "this cell holds this value", and clauses made of that.

use std::ops::Not;

use crate::sat::{Flow, Lit, Sink};

/// A literal, or a constant where the givens have settled the matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Term {
    True,
    False,
    Lit(Lit),
}

impl Term {
    pub fn lit(self) -> Option<Lit> {
        if let Self::Lit(lit) = self { Some(lit) } else { None }
    }
}

impl Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            Self::Lit(lit) => Self::Lit(!lit),
        }
    }
}

/// The clause without its false terms, or `None` if a true one satisfies it.
pub(super) fn fold(terms: impl IntoIterator<Item = Term>) -> Option<Vec<Lit>> {
    let mut lits = Vec::new();
    for term in terms {
        match term {
            Term::True => return None,
            Term::False => {}
            Term::Lit(lit) => lits.push(lit),
        }
    }
    Some(lits)
}

/// Sends the clause to the sink, unless a true term satisfies it.
pub(super) fn emit(terms: impl IntoIterator<Item = Term>, sink: &mut dyn Sink) -> Flow {
    match fold(terms) {
        Some(lits) => sink.clause(&lits),
        None => Ok(()),
    }
}
