//! A formula that someone else wrote: a user's file, or the output of their encoder.
//!
//! Its clauses are kept in a file, because whatever we hold is counted against each solver's peak memory.
//! They are loaded only to shuffle them or to check an UNSAT.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::settings::Settings;
use crate::bench::store::hex;
use crate::format::{FormulaFileError, text};
use crate::sat::{DimacsError, DimacsFile, DimacsReader, Extended, Flow, Formula, Lit, Sink, Size};
use crate::search::Recheck;
use crate::solver::cleanup::{TempFile, in_tmpdir};

/// The most text that a formula may have, once it is unpacked.
const MAX_MEGABYTES: u64 = 1024;

/// The checks of UNSAT take memory for each variable, even for one that no clause uses.
const MAX_VARIABLES: usize = 20_000_000;

pub(super) struct ForeignFormula {
    /// As plain text. Nobody else knows this file, so it stays as it was checked.
    copy: TempFile,
    /// Clauses of ours that follow the file's.
    added: Vec<Vec<Lit>>,
    pub size: Size,
    /// The number of the highest variable in any clause. Some solvers end their model there.
    pub highest_used: usize,
    /// Of the file's clauses and its number of variables. Comments and layout do not count.
    pub sha256: String,
    /// Knows whether this formula has a model.
    pub recheck: Recheck,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ForeignError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// This alone is no fault of the formula.
    #[error(transparent)]
    NoCopy(io::Error),
    #[error("it is longer than the limit of {MAX_MEGABYTES} MB")]
    TooLong,
    #[error("it declares {0} variables, and the limit is {MAX_VARIABLES}")]
    TooManyVariables(usize),
    #[error("it declares {declared} clauses, and --max-clauses is {limit}")]
    TooManyClauses { declared: u64, limit: u64 },
    #[error("it does not start with the DIMACS header `p cnf VARIABLES CLAUSES`")]
    NoHeader,
    #[error("it has a second header")]
    SecondHeader,
    #[error("line {line}: it uses variable {used}, and its header declares {declared}")]
    Undeclared { line: usize, used: usize, declared: usize },
    #[error(transparent)]
    Malformed(#[from] FormulaFileError),
}

impl From<DimacsError> for ForeignError {
    fn from(error: DimacsError) -> Self {
        Self::Malformed(error.into())
    }
}

impl ForeignFormula {
    /// Copies a file, which may be gzipped, and checks that it is DIMACS with an exact header.
    pub fn read(path: &Path, settings: Settings) -> Result<Self, ForeignError> {
        let copy = plain_copy(path)?;
        let mut reader = DimacsReader::new(BufReader::new(File::open(copy.path())?));
        let Some(size) = reader.read_header()? else {
            // If the text is no DIMACS at all, this gives the better message, which quotes it.
            reader.advance()?;
            return Err(ForeignError::NoHeader);
        };
        check_limits(size, settings)?;

        let mut digest = Sha256::new_with_prefix(format!("p cnf {}\n", size.vars));
        let mut highest_used = 0;
        let mut found = 0;
        while reader.advance()? {
            if reader.header() != Some(size) {
                return Err(ForeignError::SecondHeader);
            }
            for lit in reader.clause() {
                highest_used = highest_used.max(lit.var().index() + 1);
                digest.update(lit.to_dimacs().to_le_bytes());
            }
            digest.update(0_i32.to_le_bytes());
            if highest_used > size.vars {
                let line = reader.line();
                return Err(ForeignError::Undeclared {
                    line,
                    used: highest_used,
                    declared: size.vars,
                });
            }
            found += 1;
        }
        if found != size.clauses {
            return Err(FormulaFileError::Miscounted { promised: size.clauses, found }.into());
        }
        let recheck = Recheck::new(settings.check_time());
        Ok(Self { copy, added: Vec::new(), size, highest_used, sha256: hex(digest), recheck })
    }

    /// The same formula with one more clause, whose variables the header has to declare.
    pub fn with_clause(mut self, clause: Vec<Lit>) -> Self {
        self.added.push(clause);
        self.size.clauses += 1;
        self
    }
}

/// This halts by itself only if the copy has become unreadable.
impl Formula for ForeignFormula {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        Extended { formula: &DimacsFile(self.copy.path()), clauses: &self.added }.emit(sink)?;
        Ok(self.size.vars)
    }
}

fn plain_copy(path: &Path) -> Result<TempFile, ForeignError> {
    let max_bytes = MAX_MEGABYTES << 20;
    let mut input = text(File::open(path)?)?.take(max_bytes + 1);
    let copy = TempFile::with_suffix(".cnf").map_err(ForeignError::NoCopy)?;
    // This is not `io::copy`, whose error would not say which of the two files is at fault.
    while let block @ [_, ..] = input.fill_buf()? {
        copy.file().write_all(block).map_err(|error| ForeignError::NoCopy(in_tmpdir(error)))?;
        let length = block.len();
        input.consume(length);
    }
    if input.limit() == 0 {
        return Err(ForeignError::TooLong);
    }
    Ok(copy)
}

fn check_limits(declared: Size, settings: Settings) -> Result<(), ForeignError> {
    if declared.vars > MAX_VARIABLES {
        return Err(ForeignError::TooManyVariables(declared.vars));
    }
    if declared.clauses > settings.max_clauses {
        let limit = settings.max_clauses;
        return Err(ForeignError::TooManyClauses { declared: declared.clauses, limit });
    }
    Ok(())
}
