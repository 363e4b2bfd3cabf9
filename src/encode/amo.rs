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
    /// A new variable. Halts if DIMACS could not number it.
    pub fn helper(&mut self) -> Flow<Lit> {
        if self.vars == Var::MAX_COUNT {
            return Err(Halt);
        }
        let var = Var::from_index(self.vars);
        self.vars += 1;
        Ok(var.positive())
    }

    pub fn at_least_one(&mut self, lits: &[Lit]) -> Flow {
        self.sink.clause(lits)
    }

    /// Offers the constraint to a sink that needs no clauses for it, and says whether the sink took
    /// it. There is no offer under a textbook encoding or [`Amo::Sequential`], since whoever chose
    /// those wants their particular clauses.
    pub fn offer_exactly_one(&mut self, lits: &[Lit], encoding: Encoding) -> Flow<bool> {
        if encoding.is_textbook() || self.amo == Amo::Sequential {
            return Ok(false);
        }
        match self.sink.native_exactly_one(lits) {
            Some(Ok(())) => Ok(true),
            Some(Err(Halt)) => Err(Halt),
            None => Ok(false),
        }
    }

    /// A literal that is true exactly when one of `lits` is. For k > 1 literals, that takes one
    /// helper and k + 1 clauses.
    pub fn any(&mut self, lits: &[Lit]) -> Flow<Lit> {
        if let &[only] = lits {
            return Ok(only);
        }
        let any = self.helper()?;
        for &lit in lits {
            self.sink.clause(&[!lit, any])?;
        }
        self.sink.clause(&[&[!any], lits].concat())?;
        Ok(any)
    }

    /// For literals of which every solution makes exactly one true.
    pub fn at_most_one(&mut self, lits: &[Lit]) -> Flow {
        self.at_most_one_by(lits, Self::sequential)
    }

    /// For literals that may all be false.
    pub fn at_most_one_or_none(&mut self, lits: &[Lit]) -> Flow {
        self.at_most_one_by(lits, Self::sequential_or_none)
    }

    /// Chooses the form. `sequential` writes the sequential one.
    fn at_most_one_by(&mut self, lits: &[Lit], sequential: fn(&mut Self, &[Lit]) -> Flow) -> Flow {
        if lits.len() < 2 {
            return Ok(());
        }
        match self.amo {
            Amo::Pairwise => self.sink.pairwise(lits),
            Amo::Sequential => sequential(self, lits),
            Amo::Auto => match self.sink.native_at_most_one(lits) {
                Some(flow) => flow,
                None if lits.len() <= PAIRWISE_UP_TO => self.sink.pairwise(lits),
                None => sequential(self, lits),
            },
        }
    }

    /// If all the literals were false, the helpers of the sequential form would be free. So the
    /// list gets a further literal, which is true in just that case.
    fn sequential_or_none(&mut self, lits: &[Lit]) -> Flow {
        let none = self.helper()?;
        let lits = [lits, &[none]].concat();
        self.at_least_one(&lits)?;
        self.sequential(&lits)
    }

    /// The sequential counter (Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
    /// Constraints", 2005). For k literals, it has k - 1 helpers and 3k - 4 clauses.
    ///
    /// Helper i says that one of the first i literals is true. Where exactly one literal is true,
    /// that fixes all helpers, so a solution has one model.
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
