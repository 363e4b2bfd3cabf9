//! The exactly-one constraints of a formula, which are all that the walk sees of it.

use crate::sat::{Flow, Formula, Lit, Sink, Var};

/// Lists of variables, in one buffer.
#[derive(Default)]
pub(super) struct Lists {
    pub vars: Vec<Var>,
    ends: Vec<u32>,
}

impl Lists {
    fn push(&mut self, lits: &[Lit]) {
        self.vars.extend(lits.iter().map(|lit| lit.var()));
        self.ends.push(self.vars.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Where a list lies in `vars`.
    pub fn range(&self, index: usize) -> std::ops::Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[index] as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Var]> {
        (0..self.len()).map(|index| &self.vars[self.range(index)])
    }
}

/// An exactly-one constraint is a positive clause followed by at-most-one of the same literals, or
/// a positive unit clause.
#[derive(Default)]
pub(super) struct ExactlyOnes {
    /// The first constraints, for as long as they share no variable.
    pub groups: Lists,
    /// The later ones whose variables are all in groups. The walk only seeks a true variable for
    /// each. Where each variable is in equally many, that leaves none of them a second one.
    pub clauses: Lists,
    /// For each variable that is in a group, the number of clauses that it is in.
    occurrences: Vec<Option<u8>>,
    most_occurrences: u8,
    last_clause: Vec<Lit>,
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
            self.groups.push(lits);
        } else if occurrences().all(|count| count.is_some_and(|n| n < self.most_occurrences)) {
            indices().for_each(|index| self.occurrences[index].iter_mut().for_each(|n| *n += 1));
            self.clauses.push(lits);
        }
    }
}

impl Sink for ExactlyOnes {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.last_clause.clear();
        match lits {
            _ if !lits.iter().all(|lit| lit.is_positive()) => {}
            [_] => self.add(lits),
            _ => self.last_clause.extend(lits),
        }
        Ok(())
    }

    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        if !lits.is_empty() && lits == self.last_clause {
            self.add(lits);
        }
        Ok(())
    }

    fn native_at_most_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        Some(self.pairwise(lits))
    }
}
