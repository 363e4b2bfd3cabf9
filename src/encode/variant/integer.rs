//! Integers in the order encoding, and their sums (Tamura, Taga, Kitagawa and Banbara, "Compiling
//! Finite Linear CSP into SAT", 2009).
//!
//! An integer with d possible values has d - 1 helpers, and d - 2 clauses that keep them in order.
//! A sum takes two clauses for each pair of values of its parts.

use super::bounds::Bounds;
use super::builder::{Builder, ValueTerm};
use crate::encode::Term;
use crate::sat::Flow;

/// An integer whose possible values are `low`, `low + step`, `low + 2 * step` and so on.
pub(super) struct Integer {
    low: i64,
    step: i64,
    /// For each possible value above `low`, the helper that says "at least that".
    at_least: Vec<Term>,
}

impl Integer {
    /// The bounds must be multiples of `step`, and not empty.
    fn new(Bounds { low, high }: Bounds, step: i64, out: &mut Builder) -> Flow<Self> {
        let mut at_least = Vec::new();
        let mut previous = Term::True;
        for _ in 0..(high - low) / step {
            let next = out.helper()?;
            out.implies(next, [previous])?;
            at_least.push(next);
            previous = next;
        }
        Ok(Self { low, step, at_least })
    }

    /// Emits the empty clause, for an integer that has no possible value, and returns a stand-in.
    fn contradiction(out: &mut Builder) -> Flow<Self> {
        out.clause([])?;
        Self::new(Bounds::exactly(0), 1, out)
    }

    /// The integer that has the value of whichever case holds. Its clauses also make one case hold.
    /// Each value must be a multiple of `step`.
    pub fn of_cases(cases: &[ValueTerm], step: i64, out: &mut Builder) -> Flow<Self> {
        let values = cases.iter().map(|case| case.value);
        let Some((low, high)) = values.clone().min().zip(values.max()) else {
            return Self::contradiction(out);
        };
        let integer = Self::new(Bounds { low, high }, step, out)?;
        for value in integer.values() {
            let at_least = integer.at_least(value);
            let at_most = integer.at_most(value);
            let with_value = cases.iter().filter(|case| case.value == value).map(|case| case.term);
            for case in with_value.clone() {
                out.implies(case, [at_least])?;
                out.implies(case, [at_most])?;
            }
            out.clause(with_value.chain([!at_least, !at_most]))?;
        }
        Ok(integer)
    }

    /// The sum of the two, which has to be within the bounds.
    pub fn plus(&self, other: &Self, bounds: Bounds, out: &mut Builder) -> Flow<Self> {
        let reachable = Bounds { low: self.low + other.low, high: self.high() + other.high() };
        let bounds = bounds.intersection(reachable);
        if bounds.is_empty() {
            return Self::contradiction(out);
        }
        let sum = Self::new(bounds, 1, out)?;
        for a in self.values() {
            for b in other.values() {
                out.clause([!self.at_least(a), !other.at_least(b), sum.at_least(a + b)])?;
                out.clause([!self.at_most(a), !other.at_most(b), sum.at_most(a + b)])?;
            }
        }
        Ok(sum)
    }

    fn high(&self) -> i64 {
        self.low + self.step * self.at_least.len() as i64
    }

    fn values(&self) -> impl Iterator<Item = i64> + use<> {
        (self.low..=self.high()).step_by(self.step as usize)
    }

    /// The term that says that the integer is at least `value`, which may be any number.
    fn at_least(&self, value: i64) -> Term {
        if value <= self.low {
            return Term::True;
        }
        // A number between two possible values has the helper of the higher one.
        let index = (value - self.low - 1) as usize / self.step as usize;
        self.at_least.get(index).copied().unwrap_or(Term::False)
    }

    fn at_most(&self, value: i64) -> Term {
        !self.at_least(value + 1)
    }
}
