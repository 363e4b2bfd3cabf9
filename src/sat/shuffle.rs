//! The same formula in another order.

use std::ops::Range;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::{Flow, Formula, Lit, Sink};

/// A formula held in memory, with its clauses and their literals in a seeded random order.
///
/// The unit clauses that open the original still open this one, so that a formula that is cut
/// short keeps its givens.
pub(crate) struct Shuffled {
    vars: usize,
    lits: Vec<Lit>,
    clauses: Vec<Range<usize>>,
}

impl Shuffled {
    /// `leading` has the lengths of two runs of clauses that open the formula. Each of those runs
    /// is shuffled within itself, and so stays in front of the other clauses.
    pub fn new(formula: &dyn Formula, leading: [usize; 2], seed: u64) -> Flow<Self> {
        let mut stored = Self { vars: 0, lits: Vec::new(), clauses: Vec::new() };
        stored.vars = formula.emit(&mut stored)?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for clause in &stored.clauses {
            stored.lits[clause.clone()].shuffle(&mut rng);
        }
        let (first, rest) = stored.clauses.split_at_mut(leading[0]);
        let (second, rest) = rest.split_at_mut(leading[1]);
        for run in [first, second, rest] {
            run.shuffle(&mut rng);
        }
        Ok(stored)
    }
}

impl Sink for Shuffled {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        let start = self.lits.len();
        self.lits.extend_from_slice(lits);
        self.clauses.push(start..self.lits.len());
        Ok(())
    }
}

impl Formula for Shuffled {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        for clause in &self.clauses {
            sink.clause(&self.lits[clause.clone()])?;
        }
        Ok(self.vars)
    }
}
