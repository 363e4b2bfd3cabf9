//! A solver as it is entered in a comparison.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::measurement::hex;
use crate::solver::{External, Solver};

/// The hidden subcommand with which our own program runs the builtin solver on a file.
pub(crate) const BUILTIN_ACTION: &str = "internal-solve";

pub(crate) struct BenchSolver {
    pub(super) external: External,
    pub(super) writes_proof: bool,
    pub(super) version: Option<String>,
    pub(super) sha256: String,
}

impl BenchSolver {
    /// The builtin solver runs as a child process too, so that it is measured like any other. With
    /// `certify`, a solver that can write a proof is told to.
    pub fn new(solver: &Solver, certify: bool) -> io::Result<Self> {
        let (external, version) = match solver.external() {
            Some(external) => (external.clone(), None),
            None => (
                External::custom(Solver::BUILTIN, std::env::current_exe()?, BUILTIN_ACTION),
                Some(format!("BatSat in sudoku-dimacs {}", env!("CARGO_PKG_VERSION"))),
            ),
        };
        let prover = external.with_proof().filter(|_| certify);
        Ok(Self {
            writes_proof: prover.is_some(),
            ..Self::of_program(prover.unwrap_or(external), version)?
        })
    }

    /// The hash covers the program and then any file among its arguments, such as a script or a
    /// jar.
    fn of_program(solver: External, version: Option<String>) -> io::Result<Self> {
        let files = solver
            .args()
            .iter()
            .map(Path::new)
            .filter(|arg| arg.is_file() && !arg.starts_with("/dev"));
        let mut digest = Sha256::new();
        let mut buffer = [0; 1 << 14];
        for path in [solver.program()].into_iter().chain(files) {
            let mut file = File::open(path)?;
            while let length @ 1.. = file.read(&mut buffer)? {
                digest.update(&buffer[..length]);
            }
        }
        Ok(Self {
            version: version.or_else(|| solver.version()),
            sha256: hex(digest),
            external: solver,
            writes_proof: false,
        })
    }

    pub(super) fn command(&self) -> String {
        let solver = &self.external;
        let program = solver.program().to_string_lossy();
        let words = [&*program].into_iter().chain(solver.statistics_flags().iter().copied());
        shell_words::join(words.chain(solver.args().iter().map(String::as_str)))
    }

    pub fn name(&self) -> &str {
        self.external.name()
    }
}
