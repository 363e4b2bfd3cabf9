//! A file of DIMACS clauses that a user gives us, held in memory.

use std::io::{self, Read};

use super::excerpt;
use crate::sat::{DimacsError, DimacsReader, Lit, Size};

const MAX_MEGABYTES: u64 = 64;

#[derive(Debug)]
pub(crate) struct FormulaFile {
    /// The literals of all clauses, end to end.
    lits: Vec<Lit>,
    clauses: Vec<ClauseEnd>,
    /// What the header says, if there is one. It has not been compared with the clauses.
    pub header: Option<Size>,
}

/// The limit on a file's length keeps both numbers small.
#[derive(Debug)]
struct ClauseEnd {
    in_lits: u32,
    line: u32,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FormulaFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the clauses are longer than the limit of {MAX_MEGABYTES} MB")]
    TooLong,
    #[error("line {line}: expected literals, such as `-1 -10 0`, and found `{found}`")]
    NotALiteral { line: usize, found: String },
    #[error("the last clause does not end in 0")]
    CutOff,
    #[error("its header promises {promised} clauses, and it has {found}")]
    Miscounted { promised: u64, found: u64 },
}

impl From<DimacsError<'_>> for FormulaFileError {
    fn from(error: DimacsError) -> Self {
        match error {
            DimacsError::NotALiteral { line, word } => {
                Self::NotALiteral { line, found: excerpt(word) }
            }
            DimacsError::CutOff => Self::CutOff,
        }
    }
}

impl FormulaFile {
    pub fn read(input: impl Read) -> Result<Self, FormulaFileError> {
        let max_bytes = MAX_MEGABYTES << 20;
        let mut bytes = Vec::new();
        input.take(max_bytes + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > max_bytes {
            return Err(FormulaFileError::TooLong);
        }
        let text = String::from_utf8_lossy(&bytes);
        let mut reader = DimacsReader::new(&text);
        let mut lits = Vec::new();
        let mut clauses = Vec::new();
        while let Some(clause) = reader.next_clause()? {
            lits.extend_from_slice(clause);
            clauses.push(ClauseEnd { in_lits: lits.len() as u32, line: reader.line() as u32 });
        }
        Ok(Self { lits, clauses, header: reader.header() })
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        (0..self.clauses.len()).map(|place| {
            let start = if place == 0 { 0 } else { self.clauses[place - 1].in_lits };
            &self.lits[start as usize..self.clauses[place].in_lits as usize]
        })
    }

    /// The line on which each clause ends.
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.clauses.iter().map(|clause| clause.line as usize)
    }

    /// What a right header would say: the highest variable, and the number of clauses.
    pub fn size(&self) -> Size {
        let vars = self.lits.iter().map(|lit| lit.var().index() + 1).max().unwrap_or(0);
        Size { vars, clauses: self.clauses.len() as u64 }
    }
}
