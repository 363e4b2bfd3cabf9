//! The exactly-one constraints of a formula, which are all that the walk sees of it.

use crate::sat::{Flow, Formula, Lit, Sink, Var};
use crate::solver::lists::Lists;

/// A positive unit clause counts as one too.
#[derive(Default)]
pub(super) struct ExactlyOnes {
    /// The first constraints, for as long as they share no variable. In Sudoku, the cells.
    pub groups: Lists<Var>,
    /// The later ones whose variables are all in groups. In Sudoku, each value of each house. The
    /// walk treats them as at-least-one only: N cells that hold all N values hold none twice.
    pub clauses: Lists<Var>,
    /// For each variable that is in a group, the number of clauses that it is in.
    occurrences: Vec<Option<u8>>,
    most_occurrences: u8,
}

impl ExactlyOnes {
    /// Leaves out any clause that would put a variable in more than `most_occurrences`.
    pub fn of(formula: &dyn Formula, most_occurrences: u8) -> Flow<Self> {
        let mut found = Self { most_occurrences, ..Self::default() };
        formula.emit(&mut found).map(|_| found)
    }

    /// One more than the highest index in a group.
    pub fn vars(&self) -> usize {
        self.occurrences.len()
    }

    /// The most clauses that one variable is in.
    pub fn width(&self) -> usize {
        self.occurrences.iter().flatten().max().map_or(0, |&most| most.into())
    }

    fn add(&mut self, lits: &[Lit]) {
        let indices = || lits.iter().map(|lit| lit.var().index());
        let occurrences = || indices().map(|index| *self.occurrences.get(index)?);
        if self.clauses.len() == 0 && occurrences().all(|count| count.is_none()) {
            let vars = indices().fold(self.vars(), |vars, index| vars.max(index + 1));
            self.occurrences.resize(vars, None);
            indices().for_each(|index| self.occurrences[index] = Some(0));
            self.groups.push(lits.iter().map(|lit| lit.var()));
        } else if occurrences().all(|count| count.is_some_and(|n| n < self.most_occurrences)) {
            indices().for_each(|index| self.occurrences[index].iter_mut().for_each(|n| *n += 1));
            self.clauses.push(lits.iter().map(|lit| lit.var()));
        }
    }
}

impl Sink for ExactlyOnes {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        if lits.len() == 1 {
            self.native_exactly_one(lits);
        }
        Ok(())
    }

    fn pairwise(&mut self, _: &[Lit]) -> Flow {
        Ok(())
    }

    fn native_exactly_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        if !lits.is_empty() && lits.iter().all(|lit| lit.is_positive()) {
            self.add(lits);
        }
        Some(Ok(()))
    }
}
