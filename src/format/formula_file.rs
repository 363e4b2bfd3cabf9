//! A file of DIMACS clauses that a user gives us, held in memory.

use std::io::{self, Read};

use super::excerpt;
use crate::sat::{DimacsError, DimacsReader, Lists, Lit, Size};

const MAX_MEGABYTES: u64 = 64;

#[derive(Debug)]
pub(crate) struct FormulaFile {
    clauses: Lists<Lit>,
    /// The line on which each clause ends. The limit on a file's length keeps these numbers small.
    lines: Vec<u32>,
    /// What the header says, if there is one. It has not been compared with the clauses.
    pub header: Option<Size>,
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
        let mut clauses = Lists::default();
        let mut lines = Vec::new();
        while let Some(clause) = reader.next_clause()? {
            clauses.push(clause.iter().copied());
            lines.push(reader.line() as u32);
        }
        Ok(Self { clauses, lines, header: reader.header() })
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.clauses.iter()
    }

    /// The line on which each clause ends.
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().map(|&line| line as usize)
    }

    /// What a right header would say: the highest variable, and the number of clauses.
    pub fn size(&self) -> Size {
        let highest = self.clauses.items.iter().max();
        let vars = highest.map_or(0, |lit| lit.var().index() + 1);
        Size { vars, clauses: self.clauses.len() as u64 }
    }
}
