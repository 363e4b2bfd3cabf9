//! At-most-one constraints, and the helper variables that they use up.

use super::Amo;
use crate::sat::{Flow, Halt, Lit, Sink, Var};

/// The longest list that [`Amo::Auto`] writes pairwise. That form needs no helpers, and up to
/// here it has at most about four times the clauses of the sequential one.
const PAIRWISE_UP_TO: usize = 25;

/// A sink, with the means to state cardinality constraints to it.
pub(super) struct Constraints<'a> {
    pub sink: &'a mut dyn Sink,
    pub amo: Amo,
    /// The number of variables so far.
    pub vars: usize,
}

impl Constraints<'_> {
    pub fn helper(&mut self) -> Flow<Lit> {
        if self.vars == Var::MAX_COUNT {
            return Err(Halt);
        }
        self.vars += 1;
        Ok(Var::from_index(self.vars - 1).positive())
    }

    pub fn at_least_one(&mut self, lits: &[Lit]) -> Flow {
        self.sink.clause(lits)
    }

    pub fn at_most_one(&mut self, lits: &[Lit]) -> Flow {
        match self.amo {
            _ if lits.len() < 2 => Ok(()),
            Amo::Pairwise => self.sink.pairwise(lits),
            Amo::Sequential => self.sequential(lits),
            Amo::Auto => match self.sink.native_at_most_one(lits) {
                Some(flow) => flow,
                None if lits.len() <= PAIRWISE_UP_TO => self.sink.pairwise(lits),
                None => self.sequential(lits),
            },
        }
    }

    /// Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (2005). Helper i
    /// says that one of the first i literals is true. Where exactly one literal is true, as in
    /// every solution, that fixes all helpers, so a solution has one model.
    fn sequential(&mut self, lits: &[Lit]) -> Flow {
        let [first, middle @ .., last] = lits else { return Ok(()) };
        let mut seen = self.helper()?;
        self.sink.clause(&[!*first, seen])?;
        for &lit in middle {
            let next = self.helper()?;
            self.sink.clause(&[!lit, !seen])?;
            self.sink.clause(&[!lit, next])?;
            self.sink.clause(&[!seen, next])?;
            seen = next;
        }
        self.sink.clause(&[!*last, !seen])
    }
}
