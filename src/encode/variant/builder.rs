//! Clauses made of terms, with the constants folded away.

use std::fmt;
use std::ops::RangeInclusive;

use crate::encode::amo::Encoder;
use crate::encode::numbering::Variables;
use crate::encode::{Term, term};
use crate::grid::{Cell, Literal, Value};
use crate::sat::{Flow, Lit};

pub(super) struct Builder<'a, 'b> {
    variables: &'a Variables,
    out: &'a mut Encoder<'b>,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(variables: &'a Variables, out: &'a mut Encoder<'b>) -> Self {
        Self { variables, out }
    }

    pub fn values(&self) -> RangeInclusive<i64> {
        1..=self.variables.shape().side() as i64
    }

    pub fn term(&self, cell: Cell, value: i64) -> Term {
        self.variables.term(cell, value as Value)
    }

    pub fn terms(&self, literals: &[Literal]) -> Vec<Term> {
        let term = |&Literal { cell, value, holds }| {
            let term = self.term(cell, value.into());
            if holds { term } else { !term }
        };
        literals.iter().map(term).collect()
    }

    /// The values that the cell may hold, each with its term.
    pub fn choices(&self, cell: Cell) -> Vec<(i64, Term)> {
        let all = self.values().map(|value| (value, self.term(cell, value)));
        all.filter(|&(_, term)| term != Term::False).collect()
    }

    /// The terms that would put the value in one of these cells.
    pub fn places(&self, cells: &[Cell], value: i64) -> Vec<Term> {
        cells
            .iter()
            .map(|&cell| self.term(cell, value))
            .filter(|&term| term != Term::False)
            .collect()
    }

    pub fn label(&mut self, label: fmt::Arguments) {
        self.out.sink.label(label);
    }

    pub fn helper(&mut self) -> Flow<Term> {
        self.out.helper().map(Term::Lit)
    }

    /// A term for each of so many cases, of which exactly one will hold.
    pub fn cases(&mut self, count: usize) -> Flow<Vec<Term>> {
        (0..count).map(|_| if count == 1 { Ok(Term::True) } else { self.helper() }).collect()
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
        match term::fold(terms.iter().copied()) {
            None => Ok(Term::True),
            Some(lits) if lits.is_empty() => Ok(Term::False),
            Some(lits) if lits.len() == 1 => Ok(Term::Lit(lits[0])),
            Some(_) => {
                let any = self.helper()?;
                terms.iter().try_for_each(|&term| self.implies(term, [any]))?;
                self.implies(any, terms.iter().copied()).map(|()| any)
            }
        }
    }

    pub fn all(&mut self, terms: &[Term]) -> Flow<Term> {
        Ok(!self.any(&terms.iter().map(|&term| !term).collect::<Vec<_>>())?)
    }

    pub fn at_most_one(&mut self, terms: &[Term]) -> Flow {
        let Some(holds) = terms.iter().position(|&term| term == Term::True) else {
            let lits: Vec<Lit> = term::fold(terms.iter().copied()).unwrap_or_default();
            return self.out.at_most_one_or_none(&lits);
        };
        let others = terms[..holds].iter().chain(&terms[holds + 1..]);
        others.into_iter().try_for_each(|&other| self.clause([!other]))
    }
}
