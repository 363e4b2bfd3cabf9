//! A solver as it is entered in a comparison.

use std::io;
use std::path::PathBuf;

use super::program_hash::{program_files, program_hash};
use crate::solver::{External, Solver};

/// The hidden subcommand with which our own program runs the builtin solver on a file.
pub(crate) const BUILTIN_ACTION: &str = "internal-solve";

pub(crate) struct BenchSolver {
    label: Option<String>,
    /// The solver as the user named it.
    pub(super) named: Solver,
    /// The program that is timed.
    pub(super) external: External,
    pub(super) writes_proof: bool,
    pub(super) version: Option<String>,
    pub(super) files: Vec<PathBuf>,
    pub(super) sha256: String,
}

impl BenchSolver {
    /// The builtin solver runs as a child process too, so that it is measured like any other. With
    /// `certify`, a solver that can write a proof is told to.
    pub fn new(label: Option<&str>, solver: &Solver, certify: bool) -> io::Result<Self> {
        let (external, version) = match solver.external() {
            Some(external) => (external.clone(), external.command_line().version()),
            None => (
                External::custom(Solver::BUILTIN, std::env::current_exe()?, BUILTIN_ACTION),
                Some(format!("BatSat in sudoku-dimacs {}", env!("CARGO_PKG_VERSION"))),
            ),
        };
        let prover = if certify { external.with_proof() } else { None };
        let writes_proof = prover.is_some();
        let line = external.command_line();
        let files = program_files(&line.program, &line.args);
        let sha256 = program_hash(&files)?;
        let external = prover.unwrap_or(external);
        Ok(Self {
            label: label.map(Into::into),
            named: solver.clone(),
            external,
            writes_proof,
            version,
            files,
            sha256,
        })
    }

    /// The command line that is run, as a shell would take it.
    pub(super) fn command(&self) -> String {
        let line = self.external.command_line();
        let program = line.program.to_string_lossy();
        let mut words = vec![&*program];
        words.extend(self.external.statistics_flags());
        words.extend(line.args.iter().map(String::as_str));
        shell_words::join(words)
    }

    /// The solver's own name, if the user gave it a label to be shown instead.
    pub(super) fn label_of(&self) -> Option<&str> {
        self.label.as_ref().map(|_| self.external.name())
    }

    pub fn name(&self) -> &str {
        self.label.as_deref().unwrap_or(self.external.name())
    }
}
