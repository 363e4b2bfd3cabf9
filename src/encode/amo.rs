//! At-most-one constraints, and the helper variables that they use up.
//!
//! In every form, the helpers are fixed once exactly one of the literals is true. That is why each
//! solution has one model.

use super::{Amo, Encoding};
use crate::sat::{Flow, Halt, Lit, Sink, Var};

/// The longest list that [`Amo::Auto`] writes pairwise. That form needs no helpers, and up to
/// here it has at most about four times the clauses of the sequential one.
const PAIRWISE_UP_TO: usize = 25;

/// The commander and product forms are recursive, and write a list of at most this length pairwise.
const RECURSION_ENDS_AT: usize = 3;

/// The size of a commander's group. Three takes 3.5 clauses for each literal, and any other size more.
const COMMANDER_GROUP: usize = 3;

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
    /// it. There is no offer under a textbook encoding or a form with helpers, since whoever chose
    /// those wants their particular clauses.
    pub fn offer_exactly_one(&mut self, lits: &[Lit], encoding: Encoding) -> Flow<bool> {
        if encoding.is_textbook() || !matches!(self.amo, Amo::Auto | Amo::Pairwise) {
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
        if let Some(flow) = self.without_helpers(lits) {
            return flow;
        }
        self.with_helpers(lits)
    }

    /// For literals that may all be false.
    pub fn at_most_one_or_none(&mut self, lits: &[Lit]) -> Flow {
        if let Some(flow) = self.without_helpers(lits) {
            return flow;
        }
        // If all the literals were false, helpers would be free. So the list gets a further
        // literal, which is true in just that case.
        let none = self.helper()?;
        let lits = [lits, &[none]].concat();
        self.at_least_one(&lits)?;
        self.with_helpers(&lits)
    }

    /// States the constraint, unless the chosen form needs helpers for this list.
    fn without_helpers(&mut self, lits: &[Lit]) -> Option<Flow> {
        if lits.len() < 2 {
            return Some(Ok(()));
        }
        match self.amo {
            Amo::Pairwise => Some(self.sink.pairwise(lits)),
            Amo::Auto => match self.sink.native_at_most_one(lits) {
                None if lits.len() <= PAIRWISE_UP_TO => Some(self.sink.pairwise(lits)),
                native => native,
            },
            Amo::Sequential | Amo::Binary | Amo::Commander | Amo::Product => None,
        }
    }

    fn with_helpers(&mut self, lits: &[Lit]) -> Flow {
        match self.amo {
            Amo::Binary => self.binary(lits),
            Amo::Commander => self.commander(lits),
            Amo::Product => self.product(lits),
            Amo::Sequential | Amo::Auto => self.sequential(lits),
            Amo::Pairwise => unreachable!("the pairwise form has no helpers"),
        }
    }

    fn helpers(&mut self, count: usize) -> Flow<Vec<Lit>> {
        (0..count).map(|_| self.helper()).collect()
    }

    /// The sequential counter (Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
    /// Constraints", 2005). For k literals, it has k - 1 helpers and 3k - 4 clauses.
    ///
    /// Helper i says that one of the first i literals is true.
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

    /// The binary, or bitwise, form (Frisch, Peugniez, Doggett and Nightingale, "Solving Non-Boolean
    /// Satisfiability Problems with Stochastic Local Search", 2005). For k literals, it has
    /// ⌈log₂ k⌉ helpers and k⌈log₂ k⌉ clauses.
    ///
    /// The helpers are the bits of the true literal's index.
    fn binary(&mut self, lits: &[Lit]) -> Flow {
        let width = lits.len().next_power_of_two().ilog2();
        let bits = self.helpers(width as usize)?;
        for (index, &lit) in lits.iter().enumerate() {
            for (position, &bit) in bits.iter().enumerate() {
                let is_set = (index >> position) & 1 == 1;
                self.sink.clause(&[!lit, bit.var().lit(is_set)])?;
            }
        }
        Ok(())
    }

    /// The commander form (Klieber and Kwon, "Efficient CNF Encoding for Selecting 1 from N
    /// Objects", 2007). For k literals, it has about k/2 helpers and 3.5k clauses.
    ///
    /// The literals are split into groups, and each group's commander is true exactly when one of
    /// its members is. At most one is true within a group, and at most one among the commanders.
    fn commander(&mut self, lits: &[Lit]) -> Flow {
        if lits.len() <= RECURSION_ENDS_AT {
            return self.sink.pairwise(lits);
        }
        let mut commanders = Vec::new();
        for group in lits.chunks(COMMANDER_GROUP) {
            self.sink.pairwise(group)?;
            commanders.push(self.any(group)?);
        }
        self.commander(&commanders)
    }

    /// The product form (Chen, "A New SAT Encoding of the At-Most-One Constraint", 2010). For k
    /// literals, it has about 2√k helpers and 2k + 4√k clauses.
    ///
    /// The literals are laid out in a table that is nearly square, and a true one selects its row and
    /// its column. At most one row and one column are selected.
    fn product(&mut self, lits: &[Lit]) -> Flow {
        if lits.len() <= RECURSION_ENDS_AT {
            return self.sink.pairwise(lits);
        }
        let square_root_rounded_up = (lits.len() - 1).isqrt() + 1;
        let columns = self.helpers(square_root_rounded_up)?;
        let rows = self.helpers(lits.len().div_ceil(columns.len()))?;
        for (index, &lit) in lits.iter().enumerate() {
            self.sink.clause(&[!lit, rows[index / columns.len()]])?;
            self.sink.clause(&[!lit, columns[index % columns.len()]])?;
        }
        self.product(&rows)?;
        self.product(&columns)
    }
}
