//! The exactly-one constraints of a formula, which are all that the walk sees of it.

use crate::sat::{Flow, Formula, Lists, Lit, Sink, Var};

/// The exactly-one constraints whose literals are all positive. A positive unit clause counts as
/// one.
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
        formula.emit(&mut found)?;
        Ok(found)
    }

    /// One more than the highest index in a group.
    pub fn vars(&self) -> usize {
        self.occurrences.len()
    }

    /// The most clauses that one variable is in.
    pub fn width(&self) -> usize {
        self.occurrences.iter().flatten().max().map_or(0, |&most| most.into())
    }

    /// Takes the constraint as a group or as a clause, if it can be either.
    fn add(&mut self, lits: &[Lit]) {
        if lits.is_empty() || lits.iter().any(|lit| !lit.is_positive()) {
            return;
        }
        let vars = lits.iter().map(|lit| lit.var());
        if self.clauses.len() == 0 && vars.clone().all(|var| !self.is_in_group(var)) {
            self.add_group(vars);
        } else if vars.clone().all(|var| self.may_join_clause(var)) {
            self.add_clause(vars);
        }
    }

    fn is_in_group(&self, var: Var) -> bool {
        matches!(self.occurrences.get(var.index()), Some(Some(_)))
    }

    fn may_join_clause(&self, var: Var) -> bool {
        let occurrences = self.occurrences.get(var.index()).copied().flatten();
        occurrences.is_some_and(|count| count < self.most_occurrences)
    }

    fn add_group(&mut self, vars: impl Iterator<Item = Var> + Clone) {
        let needed = vars.clone().map(|var| var.index() + 1).max().unwrap_or(0);
        self.occurrences.resize(needed.max(self.vars()), None);
        for var in vars.clone() {
            self.occurrences[var.index()] = Some(0);
        }
        self.groups.push(vars);
    }

    fn add_clause(&mut self, vars: impl Iterator<Item = Var> + Clone) {
        for var in vars.clone() {
            if let Some(count) = &mut self.occurrences[var.index()] {
                *count += 1;
            }
        }
        self.clauses.push(vars);
    }
}

impl Sink for ExactlyOnes {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        if lits.len() == 1 {
            self.add(lits);
        }
        Ok(())
    }

    fn pairwise(&mut self, _: &[Lit]) -> Flow {
        Ok(())
    }

    fn native_exactly_one(&mut self, lits: &[Lit]) -> Option<Flow> {
        self.add(lits);
        Some(Ok(()))
    }
}
