//! Formulas as streams of clauses.
//!
//! A formula need not be stored. It replays its clauses into a sink: once into a counter, for an
//! exact header and the size limit, and then into the DIMACS writer or a solver.

use std::fmt;

use super::Lit;
use crate::parallel::{Budget, StepCounter};

/// How many clauses are emitted between two looks at the budget.
const CHECK_EVERY: u32 = 4096;

/// The sink wants no more clauses. The reason stays with the sink.
#[derive(Debug)]
pub(crate) struct Halt;

pub(crate) type Flow<T = ()> = Result<T, Halt>;

pub(crate) trait Formula: Sync {
    /// Sends every clause, the same ones on each call, and returns the number of variables.
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize>;
}

/// A formula with further clauses after its own.
pub(crate) struct Extended<'a> {
    pub formula: &'a dyn Formula,
    pub clauses: &'a [Vec<Lit>],
}

impl Formula for Extended<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let vars = self.formula.emit(sink)?;
        for clause in self.clauses {
            sink.clause(clause)?;
        }
        Ok(vars)
    }
}

/// A formula that halts when the budget ends, as a large one takes seconds to emit.
pub(crate) struct Limited<'a>(pub &'a dyn Formula, pub Budget<'a>);

impl Formula for Limited<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let Self(formula, budget) = self;
        formula.emit(&mut LimitedSink { sink, calls: budget.checked_every(CHECK_EVERY) })
    }
}

struct LimitedSink<'a> {
    sink: &'a mut dyn Sink,
    calls: StepCounter<'a>,
}

impl LimitedSink<'_> {
    /// The inner sink, unless the budget has ended.
    fn sink(&mut self) -> Flow<&mut dyn Sink> {
        self.calls.step().or(Err(Halt))?;
        Ok(self.sink)
    }
}

impl Sink for LimitedSink<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.sink()?.clause(lits)
    }

    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        self.sink()?.pairwise(lits)
    }

    fn native_at_most_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        let Ok(sink) = self.sink() else { return Some(Err(Halt)) };
        sink.native_at_most_one(lits)
    }

    fn native_exactly_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        let Ok(sink) = self.sink() else { return Some(Err(Halt)) };
        sink.native_exactly_one(lits)
    }
}

/// Whatever takes a formula's clauses: a counter, a writer, a solver or the proof checker.
pub(crate) trait Sink {
    /// What the clauses from here on say, for a sink that shows them to people.
    fn label(&mut self, _label: fmt::Arguments) {}

    fn clause(&mut self, lits: &[Lit]) -> Flow;

    /// At most one of `lits`, as the k(k-1)/2 clauses that forbid each pair. These are most of any
    /// formula, so a sink may have a faster way to the same result.
    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        each_pair(self, lits)
    }

    /// At most one of `lits`, for a sink that can enforce that without clauses. Others return
    /// `None`.
    fn native_at_most_one(&mut self, _lits: &[Lit]) -> Option<Flow> {
        None
    }

    /// The same for exactly one. A sink that returns `None` gets the two halves instead.
    fn native_exactly_one(&mut self, _lits: &[Lit]) -> Option<Flow> {
        None
    }
}

/// The clauses of [`Sink::pairwise`], one by one.
pub(crate) fn each_pair(sink: &mut (impl Sink + ?Sized), lits: &[Lit]) -> Flow {
    for (i, &a) in lits.iter().enumerate() {
        for &b in &lits[i + 1..] {
            sink.clause(&[!a, !b])?;
        }
    }
    Ok(())
}

/// The numbers in a DIMACS header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub vars: usize,
    pub clauses: u64,
}

/// A formula has more clauses than were allowed, or more variables than DIMACS can number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// More clauses than this limit.
    #[error("the formula would have more than {0} clauses")]
    Clauses(u64),
    /// More than 2³¹ - 1 variables.
    #[error("the formula would have more variables than DIMACS can number")]
    Variables,
}

impl Size {
    /// Counts without storing anything, and stops as soon as the limit is passed.
    ///
    /// A formula that halts by itself is taken to have run out of variables. So whoever counts a
    /// [`Limited`] one has to look at its budget afterwards.
    pub fn of(formula: &dyn Formula, max_clauses: u64) -> Result<Self, TooLarge> {
        let mut counter = Counter { clauses: 0, max_clauses };
        match formula.emit(&mut counter) {
            Ok(vars) => Ok(Self { vars, clauses: counter.clauses }),
            Err(Halt) if counter.clauses > max_clauses => Err(TooLarge::Clauses(max_clauses)),
            Err(Halt) => Err(TooLarge::Variables),
        }
    }
}

/// Halts at the first clause past the limit.
struct Counter {
    clauses: u64,
    max_clauses: u64,
}

impl Counter {
    fn add(&mut self, clauses: usize) -> Flow {
        self.clauses += clauses as u64;
        if self.clauses > self.max_clauses { Err(Halt) } else { Ok(()) }
    }
}

impl Sink for Counter {
    fn clause(&mut self, _: &[Lit]) -> Flow {
        self.add(1)
    }

    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        self.add(lits.len() * lits.len().saturating_sub(1) / 2)
    }
}
