//! Satisfying assignments.

use std::collections::HashSet;
use std::fmt;

use super::formula::{Flow, Formula, Halt, Sink};
use super::{Lit, Var};

/// An assignment, as the variables that are true. Solvers leave out variables that occur in no
/// clause, and those count as false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Model {
    /// In no particular order.
    pub true_vars: Vec<Var>,
    /// One more than the highest index that the solver assigned.
    pub vars: usize,
    /// Whether the solver marked the end of the model. z3 does not, so there a model that was cut
    /// off shows only in that it stops before the variables that are needed.
    pub terminated: bool,
}

impl Model {
    /// A model over this many variables that is known not to be cut off.
    pub fn whole(true_vars: Vec<Var>, vars: usize) -> Self {
        Self { true_vars, vars, terminated: true }
    }

    /// Whether the first `vars` variables are known not to have been cut off.
    pub fn covers(&self, vars: usize) -> bool {
        self.terminated || self.vars >= vars
    }

    /// A function that says whether a literal is true in this model.
    pub fn truth_of_literals(&self) -> impl Fn(&Lit) -> bool + use<> {
        let true_vars: HashSet<Var> = self.true_vars.iter().copied().collect();
        move |lit| true_vars.contains(&lit.var()) == lit.is_positive()
    }

    /// `None` if the model satisfies the formula. The error means that the formula halted by itself.
    pub fn first_broken_clause(&self, formula: &dyn Formula) -> Flow<Option<Vec<Lit>>> {
        let mut check = ClauseCheck { holds: self.truth_of_literals(), broken: None };
        let emitted = formula.emit(&mut check);
        if check.broken.is_none() {
            emitted?;
        }
        Ok(check.broken)
    }
}

/// Halts at the first clause in which no literal holds, and keeps that clause.
struct ClauseCheck<F> {
    holds: F,
    broken: Option<Vec<Lit>>,
}

impl<F: Fn(&Lit) -> bool> Sink for ClauseCheck<F> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        if lits.iter().any(&self.holds) {
            return Ok(());
        }
        self.broken = Some(lits.to_vec());
        Err(Halt)
    }
}

/// The answer as the SAT Competition asks for it.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = vec![false; self.vars];
        for var in &self.true_vars {
            values[var.index()] = true;
        }
        write!(f, "s SATISFIABLE\nv")?;
        for (index, value) in values.into_iter().enumerate() {
            write!(f, " {}", Var::from_index(index).lit(value).to_dimacs())?;
        }
        writeln!(f, " 0")
    }
}
