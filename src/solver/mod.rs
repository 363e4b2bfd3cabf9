//! SAT solvers, builtin and external, behind one interface. Nothing here knows Sudoku.

mod activity;
mod backend;
pub(crate) mod builtin;
pub(crate) mod cleanup;
mod confirm;
mod external;
mod keep;
mod lists;
mod race;
mod stats;
mod walk;

use std::fmt;
use std::io;

pub(crate) use activity::Activity;
pub(crate) use backend::{
    Abilities, Accept, Backend, Call, Context, Label, Proof, Undecided, Verdict, WalkOptions,
};
pub(crate) use confirm::Confirmed;
pub(crate) use external::{DIALECTS, External, Run};
pub(crate) use keep::{Keep, KeepFolder};
pub(crate) use race::Race;
pub(crate) use stats::{Counted, Stats};

/// A SAT solver: the builtin one, or a program.
#[derive(Clone, Debug)]
pub struct Solver(Option<External>);

/// Why a solver gave no usable answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolverError {
    /// The command line is empty or has an open quote.
    #[error("`{0}` is not a command line: it is empty, or a quote is left open")]
    CommandLine(String),
    /// No such program is installed.
    #[error("solver `{0}` is not installed, or not executable")]
    NotFound(String),
    /// The named solver could not be started, or its files could not be written.
    #[error("cannot run {0}: {1}")]
    Io(String, io::Error),
    /// The solver crashed, or its answer is missing, cut off or wrong. The text has its name, its
    /// exit status and the last lines of its error output.
    #[error("{0}")]
    Failed(String),
}

impl Solver {
    pub(crate) const BUILTIN: &str = "builtin";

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

    pub(crate) fn backend(&self) -> Box<dyn Backend> {
        match &self.0 {
            Some(external) => Box::new(external.clone()),
            None => Box::new(builtin::Builtin),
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
