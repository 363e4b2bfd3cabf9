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
    /// An excerpt of the line. Only [`Self::read_with_any_header`] allows one.
    malformed_header: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FormulaFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the clauses are longer than the limit of {MAX_MEGABYTES} MB")]
    TooLong,
    #[error("line {line}: expected literals, such as `-1 -10 0`, and found `{found}`")]
    NotALiteral { line: usize, found: String },
    #[error("line {line}: 0 seems to be used as a variable; in DIMACS, they count from 1")]
    ZeroAsVariable { line: usize },
    #[error("the last clause does not end in 0")]
    CutOff,
    #[error("its header promises {promised} clauses, and it has {found}")]
    Miscounted { promised: u64, found: u64 },
}

/// What is wrong with the header of a file whose clauses could be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HeaderFault {
    #[error("the header `p cnf VARIABLES CLAUSES` is missing")]
    Missing,
    #[error("the header `{0}` is malformed, as it is not `p cnf VARIABLES CLAUSES`")]
    Malformed(String),
    #[error(
        "the header says {} variables and {} clauses, but there are {} and {}",
        said.vars, said.clauses, found.vars, found.clauses
    )]
    Miscounts { said: Size, found: Size },
}

impl From<DimacsError> for FormulaFileError {
    fn from(error: DimacsError) -> Self {
        match error {
            DimacsError::Io(error) => Self::Io(error),
            DimacsError::NotALiteral { line, word } => {
                Self::NotALiteral { line, found: excerpt(&word) }
            }
            DimacsError::ZeroAsVariable { line } => Self::ZeroAsVariable { line },
            DimacsError::CutOff => Self::CutOff,
        }
    }
}

impl FormulaFile {
    pub fn read(input: impl Read) -> Result<Self, FormulaFileError> {
        let bytes = read_within_limit(input)?;
        Self::parse(DimacsReader::new(String::from_utf8_lossy(&bytes).as_bytes()))
    }

    /// As [`Self::read`], but a malformed header is left for [`Self::header_fault`] to report.
    pub fn read_with_any_header(input: impl Read) -> Result<Self, FormulaFileError> {
        let bytes = read_within_limit(input)?;
        Self::parse(DimacsReader::with_any_header(String::from_utf8_lossy(&bytes).as_bytes()))
    }

    fn parse(mut reader: DimacsReader<&[u8]>) -> Result<Self, FormulaFileError> {
        let mut clauses = Lists::default();
        let mut lines = Vec::new();
        while reader.advance()? {
            clauses.push(reader.clause().iter().copied());
            lines.push(reader.line() as u32);
        }
        let malformed_header = reader.malformed_header().map(excerpt);
        Ok(Self { clauses, lines, header: reader.header(), malformed_header })
    }

    /// A header may declare more variables than the clauses use, so that is no fault.
    pub fn header_fault(&self) -> Option<HeaderFault> {
        if let Some(line) = &self.malformed_header {
            return Some(HeaderFault::Malformed(line.clone()));
        }
        let Some(said) = self.header else { return Some(HeaderFault::Missing) };
        let found = self.size();
        if said.vars < found.vars || said.clauses != found.clauses {
            return Some(HeaderFault::Miscounts { said, found });
        }
        None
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

fn read_within_limit(input: impl Read) -> Result<Vec<u8>, FormulaFileError> {
    let max_bytes = MAX_MEGABYTES << 20;
    let mut bytes = Vec::new();
    input.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes {
        return Err(FormulaFileError::TooLong);
    }
    Ok(bytes)
}
