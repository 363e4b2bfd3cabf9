//! SAT solvers, builtin and external, behind one call. Nothing here knows Sudoku.

pub(crate) mod builtin;
pub(crate) mod cleanup;
mod dialect;
mod external;
mod process;
mod run;

use std::fmt;
use std::fs::File;
use std::io;
use std::ops::ControlFlow;

pub(crate) use dialect::DIALECTS;
pub(crate) use external::{External, temp_file};
pub(crate) use run::Run;

use crate::parallel::Budget;
use crate::sat::{Formula, Model};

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

/// The terms of one call to a solver.
pub(crate) struct Call<'a> {
    pub budget: Budget<'a>,
    /// The formula is too easy to be worth preprocessing.
    pub is_light: bool,
    /// More than a model or two will be taken, if there are that many.
    pub wants_many: bool,
    /// Receives the answer as the solver printed it.
    pub transcript: Option<File>,
}

/// How a call to a solver ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// It stopped after a model. There may be more.
    Sat,
    /// There is no model beyond those that it handed over.
    Unsat,
    GaveUp,
    OutOfTime,
}

/// Takes a model and says whether another is wanted, or why this one is wrong.
pub(crate) type Accept<'a> = dyn FnMut(&Model) -> Result<ControlFlow<()>, String> + 'a;

impl Solver {
    pub(crate) const BUILTIN: &str = "builtin";

    /// The solver that is compiled in: BatSat, a port of MiniSat.
    pub fn builtin() -> Self {
        Self(None)
    }

    /// Looks up `builtin`, a program's name or path, or a command line in which `{cnf}` is the
    /// formula's file and `{out}` a result file. No shell is involved.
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

    /// Hands models to `accept`, each once. A solver may stop after any model, and then has to be
    /// called again with blocking clauses.
    pub(crate) fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SolverError> {
        match &self.0 {
            Some(external) => external.solve(formula, call, accept),
            None => builtin::solve(formula, call, accept),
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
