//! Clauses made of terms, with the constants folded away.

use std::fmt;
use std::ops::RangeInclusive;

use crate::encode::amo::Encoder;
use crate::encode::numbering::Variables;
use crate::encode::{Term, term};
use crate::grid::{Cell, Literal};
use crate::sat::{Flow, Lit};

/// A value that a cell or a sum may have, and the term that says that it has.
#[derive(Clone, Copy)]
pub(super) struct ValueTerm {
    pub value: i64,
    pub term: Term,
}

/// An [`Encoder`] that takes terms in place of literals, and knows the terms of the cells.
pub(super) struct Builder<'a, 'b> {
    variables: &'a Variables,
    out: &'a mut Encoder<'b>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(variables: &'a Variables, out: &'a mut Encoder<'b>) -> Self {
        Self { variables, out }
    }

    /// The numbers that a cell may hold: 0 to 8 under `values 0-8`.
    pub fn numbers(&self) -> RangeInclusive<i64> {
        self.variables.board().numbers()
    }

    /// Says that the cell holds the number.
    pub fn term(&self, cell: Cell, number: i64) -> Term {
        let value = self.variables.board().value_of(number);
        value.map_or(Term::False, |value| self.variables.term(cell, value))
    }

    pub fn terms(&self, literals: &[Literal]) -> Vec<Term> {
        let term = |&Literal { cell, number, holds }| {
            let term = self.term(cell, number.into());
            if holds { term } else { !term }
        };
        literals.iter().map(term).collect()
    }

    /// The values that the cell may hold, each with its term.
    pub fn candidates(&self, cell: Cell) -> Vec<ValueTerm> {
        let all = self.numbers().map(|value| ValueTerm { value, term: self.term(cell, value) });
        all.filter(|candidate| candidate.term != Term::False).collect()
    }

    /// The terms that would put the value in one of these cells.
    pub fn places(&self, cells: &[Cell], value: i64) -> Vec<Term> {
        let all = cells.iter().map(|&cell| self.term(cell, value));
        all.filter(|&term| term != Term::False).collect()
    }

    pub fn label(&mut self, label: fmt::Arguments) {
        self.out.sink.label(label);
    }

    pub fn helper(&mut self) -> Flow<Term> {
        self.out.helper().map(Term::Lit)
    }

    /// A term for each of so many cases, of which the caller makes exactly one hold. A single case
    /// needs no helper.
    pub fn cases(&mut self, count: usize) -> Flow<Vec<Term>> {
        if count == 1 {
            return Ok(vec![Term::True]);
        }
        let mut cases = Vec::with_capacity(count);
        for _ in 0..count {
            cases.push(self.helper()?);
        }
        Ok(cases)
    }

    /// A rule may name a cell twice, so repeated literals and tautologies are dropped here.
    pub fn clause(&mut self, terms: impl IntoIterator<Item = Term>) -> Flow {
        let Some(mut lits) = term::fold(terms) else { return Ok(()) };
        lits.sort_unstable();
        lits.dedup();
        let is_tautology = lits.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology { Ok(()) } else { self.out.sink.clause(&lits) }
    }

    /// If `premise` holds, so does one of the others.
    pub fn implies(&mut self, premise: Term, one_of: impl IntoIterator<Item = Term>) -> Flow {
        self.clause(one_of.into_iter().chain([!premise]))
    }

    /// A term that is true exactly when one of these is.
    pub fn any(&mut self, terms: &[Term]) -> Flow<Term> {
        let Some(lits) = term::fold(terms.iter().copied()) else { return Ok(Term::True) };
        match lits[..] {
            [] => Ok(Term::False),
            [only] => Ok(Term::Lit(only)),
            _ => {
                let any = self.helper()?;
                for &term in terms {
                    self.implies(term, [any])?;
                }
                self.implies(any, terms.iter().copied())?;
                Ok(any)
            }
        }
    }

    /// A term that is true exactly when all of these are.
    pub fn all(&mut self, terms: &[Term]) -> Flow<Term> {
        let negations: Vec<Term> = terms.iter().map(|&term| !term).collect();
        let any_fails = self.any(&negations)?;
        Ok(!any_fails)
    }

    pub fn at_most_one(&mut self, terms: &[Term]) -> Flow {
        let Some(true_index) = terms.iter().position(|&term| term == Term::True) else {
            let lits: Vec<Lit> = terms.iter().filter_map(|term| term.lit()).collect();
            return self.out.at_most_one_or_none(&lits);
        };
        // One term is true already, so all the others are false.
        for (index, &term) in terms.iter().enumerate() {
            if index != true_index {
                self.clause([!term])?;
            }
        }
        Ok(())
    }
}
