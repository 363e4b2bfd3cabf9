//! Satisfying assignments.

use std::fmt;

use super::Var;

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
