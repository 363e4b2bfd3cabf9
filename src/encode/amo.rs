//! At-most-one constraints, and the helper variables that they use up.

use super::{Amo, Encoding};
use crate::sat::{Flow, Halt, Lit, Sink, Var};

/// The longest list that [`Amo::Auto`] writes pairwise. That form needs no helpers, and up to
/// here it has at most about four times the clauses of the sequential one.
const PAIRWISE_UP_TO: usize = 25;

/// A sink, with the means to state cardinality constraints to it.
pub(super) struct Encoder<'a> {
    pub sink: &'a mut dyn Sink,
    pub amo: Amo,
    /// The number of variables so far.
    pub vars: usize,
}

impl Encoder<'_> {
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

    /// Says whether the sink has taken the constraint whole. It is not asked where the caller wants
    /// the clauses of one particular encoding or form.
    pub fn offer_exactly_one(&mut self, lits: &[Lit], encoding: Encoding) -> Flow<bool> {
        if encoding.is_textbook() || self.amo == Amo::Sequential {
            return Ok(false);
        }
        Ok(self.sink.native_exactly_one(lits).transpose()?.is_some())
    }

    /// A literal that is true exactly when one of `lits` is.
    pub fn any(&mut self, lits: &[Lit]) -> Flow<Lit> {
        if let &[only] = lits {
            return Ok(only);
        }
        let any = self.helper()?;
        lits.iter().try_for_each(|&lit| self.sink.clause(&[!lit, any]))?;
        self.sink.clause(&[&[!any], lits].concat())?;
        Ok(any)
    }

    /// For literals of which every solution makes exactly one true.
    pub fn at_most_one(&mut self, lits: &[Lit]) -> Flow {
        self.at_most_one_by(lits, Self::sequential)
    }

    /// For literals that may all be false. That would leave the helpers of the sequential form free,
    /// so it gets a further literal, which is true in just that case.
    pub fn at_most_one_or_none(&mut self, lits: &[Lit]) -> Flow {
        self.at_most_one_by(lits, |out, lits| {
            let lits = [lits, &[out.helper()?]].concat();
            out.at_least_one(&lits).and_then(|()| out.sequential(&lits))
        })
    }

    fn at_most_one_by(&mut self, lits: &[Lit], sequential: fn(&mut Self, &[Lit]) -> Flow) -> Flow {
        match self.amo {
            _ if lits.len() < 2 => Ok(()),
            Amo::Pairwise => self.sink.pairwise(lits),
            Amo::Sequential => sequential(self, lits),
            Amo::Auto => match self.sink.native_at_most_one(lits) {
                Some(flow) => flow,
                None if lits.len() <= PAIRWISE_UP_TO => self.sink.pairwise(lits),
                None => sequential(self, lits),
            },
        }
    }

    /// Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (2005). Helper i
    /// says that one of the first i literals is true. Where exactly one literal is true, that
    /// fixes all helpers, so a solution has one model.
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
