//! Solvers as users name them.

use std::fmt;

use super::builtin::{self, Builtin};
use super::external::{DIALECTS, External};
use super::{Prover, SolverError};

/// A SAT solver: the builtin one, or a program.
#[derive(Clone, Debug)]
pub struct Solver(Option<External>);

impl Solver {
    pub(crate) const BUILTIN: &str = builtin::NAME;

    /// The solver that is compiled in: BatSat, a port of MiniSat, with local search for large grids.
    pub fn builtin() -> Self {
        Self(None)
    }

    /// Looks up `builtin`, a program's name or path, or a command line in which `{cnf}` is the
    /// formula's file, `{out}` a result file and `{proof}` a DRAT proof. No shell is involved.
    pub fn find(name: &str) -> Result<Self, SolverError> {
        match name {
            Self::BUILTIN => Ok(Self::builtin()),
            _ => External::find(name).map(|external| Self(Some(external))),
        }
    }

    /// The known solvers on `PATH`, in order of preference.
    pub fn installed() -> impl Iterator<Item = Self> {
        DIALECTS.iter().filter_map(|dialect| Self::find(dialect.name).ok())
    }

    pub(crate) fn external(&self) -> Option<&External> {
        self.0.as_ref()
    }

    /// `None` if it writes no proofs.
    pub(crate) fn prover(&self) -> Option<Box<dyn Prover>> {
        match &self.0 {
            Some(external) => Some(Box::new(external.with_proof()?)),
            None => Some(Box::new(Builtin::default())),
        }
    }
}

/// The first known solver that is installed, else the builtin one.
impl Default for Solver {
    fn default() -> Self {
        Self::installed().next().unwrap_or_else(Self::builtin)
    }
}

/// The name that the solver was found by.
impl fmt::Display for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.external().map_or(Self::BUILTIN, External::name))
    }
}
