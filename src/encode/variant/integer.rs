//! Integers in the order encoding, and their sums (Tamura, Taga, Kitagawa and Banbara, "Compiling
//! Finite Linear CSP into SAT", 2009).

use super::builder::Builder;
use crate::encode::Term;
use crate::sat::Flow;

/// The least and the greatest value, both included.
pub(super) type Bounds = (i64, i64);

pub(super) fn ordered(a: i64, b: i64) -> Bounds {
    (a.min(b), a.max(b))
}

/// A multiple of `step`, as a helper for each value above the lowest, which says "at least that".
pub(super) struct Integer {
    low: i64,
    step: i64,
    at_least: Vec<Term>,
}

impl Integer {
    /// The bounds must be multiples of `step`, and in order.
    fn new((low, high): Bounds, step: i64, out: &mut Builder) -> Flow<Self> {
        let mut at_least: Vec<Term> = Vec::new();
        for _ in 0..(high - low) / step {
            let next = out.helper()?;
            out.implies(next, [at_least.last().copied().unwrap_or(Term::True)])?;
            at_least.push(next);
        }
        Ok(Self { low, step, at_least })
    }

    /// Stands in where no value is left.
    fn contradiction(out: &mut Builder) -> Flow<Self> {
        out.clause([]).and_then(|()| Self::new((0, 0), 1, out))
    }

    /// The value of the one case that holds, which this makes sure of. Each is a multiple of `step`.
    pub fn of_cases(cases: &[(i64, Term)], step: i64, out: &mut Builder) -> Flow<Self> {
        let values = || cases.iter().map(|&(value, _)| value);
        let Some(bounds) = values().min().zip(values().max()) else {
            return Self::contradiction(out);
        };
        let this = Self::new(bounds, step, out)?;
        for value in this.values() {
            let (low, high) = (this.at_least(value), !this.at_least(value + 1));
            let cases = || cases.iter().filter(|case| case.0 == value).map(|&(_, term)| term);
            cases().try_for_each(|case| out.implies(case, [low]).and(out.implies(case, [high])))?;
            out.clause(cases().chain([!low, !high]))?;
        }
        Ok(this)
    }

    /// Their sum, which has to be within the bounds. Two clauses for each pair of their values.
    pub fn plus(&self, other: &Self, (low, high): Bounds, out: &mut Builder) -> Flow<Self> {
        let bounds = (low.max(self.low + other.low), high.min(self.high() + other.high()));
        if bounds.0 > bounds.1 {
            return Self::contradiction(out);
        }
        let sum = Self::new(bounds, 1, out)?;
        for (a, b) in self.values().flat_map(|a| other.values().map(move |b| (a, b))) {
            out.clause([!self.at_least(a), !other.at_least(b), sum.at_least(a + b)])?;
            out.clause([self.at_least(a + 1), other.at_least(b + 1), !sum.at_least(a + b + 1)])?;
        }
        Ok(sum)
    }

    fn high(&self) -> i64 {
        self.low + self.step * self.at_least.len() as i64
    }

    fn values(&self) -> impl Iterator<Item = i64> + use<> {
        (self.low..=self.high()).step_by(self.step as usize)
    }

    fn at_least(&self, value: i64) -> Term {
        let Ok(above) = usize::try_from(value - self.low - 1) else { return Term::True };
        self.at_least.get(above / self.step as usize).copied().unwrap_or(Term::False)
    }
}
