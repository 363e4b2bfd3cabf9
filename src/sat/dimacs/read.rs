//! Reading DIMACS CNF, our own or anyone's.
//!
//! Clauses may share a line or span several, and the header may be missing. A line that starts with
//! `c` is a comment. A line `%` ends the clauses, as it does in SATLIB's files.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;

use super::scan::Scanner;
use crate::sat::{Flow, Formula, Halt, Lit, Sink, Size};

/// A malformed header is passed over only if it has at most so many numbers: two counts, and the 0 that
/// some encoders end each line with. Further numbers may be a clause, which must not be lost.
const MAX_NUMBERS_IN_HEADER: usize = 3;

#[derive(Debug)]
pub(crate) enum DimacsError {
    Io(io::Error),
    NotALiteral {
        line: usize,
        word: String,
    },
    /// An empty clause shares its line with another clause. That comes of numbering variables from 0.
    ZeroAsVariable {
        line: usize,
    },
    /// The last clause does not end in 0.
    CutOff,
}

/// Reads one clause at a time, and stores none.
pub(crate) struct DimacsReader<R> {
    scanner: Scanner<R>,
    header: Option<Size>,
    allows_malformed_header: bool,
    malformed_header: Option<String>,
    clause: Vec<Lit>,
}

/// What a line is, going by its first words.
enum DimacsLine {
    Clauses,
    Comment,
    Header(Size),
    MalformedHeader,
    End,
}

impl<R: BufRead> DimacsReader<R> {
    /// The input has to be UTF-8.
    pub fn new(input: R) -> Self {
        Self {
            scanner: Scanner::new(input),
            header: None,
            allows_malformed_header: false,
            malformed_header: None,
            clause: Vec::new(),
        }
    }

    /// As [`Self::new`], but a line such as `p cnf 0` is no fault.
    pub fn with_any_header(input: R) -> Self {
        Self { allows_malformed_header: true, ..Self::new(input) }
    }

    /// The last line that was passed over as a malformed header.
    pub fn malformed_header(&self) -> Option<&str> {
        self.malformed_header.as_deref()
    }

    /// The last header that has been read. The clauses need not agree with it.
    pub fn header(&self) -> Option<Size> {
        self.header
    }

    /// Reads up to the first clause, and returns the header that stands above it.
    pub fn read_header(&mut self) -> Result<Option<Size>, DimacsError> {
        self.skip_to_literal()?;
        Ok(self.header)
    }

    /// The latest clause.
    pub fn clause(&self) -> &[Lit] {
        &self.clause
    }

    /// The line on which the latest clause ends.
    pub fn line(&self) -> usize {
        self.scanner.line
    }

    /// Reads the next clause. It returns `false` if there is none.
    pub fn advance(&mut self) -> Result<bool, DimacsError> {
        self.clause.clear();
        while self.skip_to_literal()? {
            let line = self.scanner.line;
            let is_first_on_line = self.scanner.is_at_line_start;
            let word = self.scanner.take_word();
            let number: i64 = parse(word, line)?;
            if number == 0 {
                let stands_alone =
                    || is_first_on_line && self.scanner.rest_of_line().trim().is_empty();
                if self.clause.is_empty() && !stands_alone() {
                    return Err(DimacsError::ZeroAsVariable { line });
                }
                return Ok(true);
            }
            let lit = Lit::from_dimacs(number).ok_or_else(|| not_a_literal(word, line))?;
            self.clause.push(lit);
        }
        if self.clause.is_empty() { Ok(false) } else { Err(DimacsError::CutOff) }
    }

    /// Passes over comments and headers. It returns `false` if the clauses end first.
    fn skip_to_literal(&mut self) -> Result<bool, DimacsError> {
        while let Some(byte) = self.scanner.skip_to_word().map_err(DimacsError::Io)? {
            let may_be_other_line =
                self.scanner.is_at_line_start && matches!(byte, b'c' | b'C' | b'p' | b'P' | b'%');
            if !may_be_other_line {
                return Ok(true);
            }
            let line = self.scanner.rest_of_line();
            match self.classify(line)? {
                DimacsLine::Clauses => return Ok(true),
                DimacsLine::End => return Ok(false),
                DimacsLine::Comment => {}
                DimacsLine::Header(size) => self.header = Some(size),
                DimacsLine::MalformedHeader => self.malformed_header = Some(line.into()),
            }
            self.scanner.skip_rest_of_line();
        }
        Ok(false)
    }

    fn classify(&self, line: &str) -> Result<DimacsLine, DimacsError> {
        let may_pass_over = || self.allows_malformed_header && is_meant_as_header(line);
        let words: Vec<&str> = line.split_ascii_whitespace().take(5).collect();
        match words[..] {
            [first, ..] if first.starts_with(['c', 'C']) => Ok(DimacsLine::Comment),
            ["p" | "P", "cnf" | "CNF", vars, clauses] => match self.parse_size(vars, clauses) {
                Ok(size) => Ok(DimacsLine::Header(size)),
                Err(_) if may_pass_over() => Ok(DimacsLine::MalformedHeader),
                Err(error) => Err(error),
            },
            _ if may_pass_over() => Ok(DimacsLine::MalformedHeader),
            ["%"] => Ok(DimacsLine::End),
            _ => Ok(DimacsLine::Clauses),
        }
    }

    fn parse_size(&self, vars: &str, clauses: &str) -> Result<Size, DimacsError> {
        Ok(Size { vars: parse(vars, self.line())?, clauses: parse(clauses, self.line())? })
    }
}

fn parse<T: FromStr>(word: &str, line: usize) -> Result<T, DimacsError> {
    word.parse().map_err(|_| not_a_literal(word, line))
}

fn not_a_literal(word: &str, line: usize) -> DimacsError {
    DimacsError::NotALiteral { line, word: word.into() }
}

/// The header of another format, such as `p wcnf`, does not count: the lines below it are no clauses.
fn is_meant_as_header(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let Some(after_p) = line.strip_prefix('p') else { return false };
    let format = after_p.trim_start();
    let is_of_other_format = format.starts_with(char::is_alphabetic) && !format.starts_with("cnf");
    // A count may come out as `64.0`, if the encoder divides.
    let is_in_number = |c: char| c.is_ascii_digit() || c == '.';
    let numbers = line.split(|c| !is_in_number(c)).filter(|number| !number.is_empty());
    !is_of_other_format && numbers.count() <= MAX_NUMBERS_IN_HEADER
}

/// A plain DIMACS file as a formula, which is read again each time that it is emitted. That halts at a
/// fault, and at a variable that the header does not declare.
pub(crate) struct DimacsFile<'a>(pub &'a Path);

impl Formula for DimacsFile<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let file = File::open(self.0).or(Err(Halt))?;
        let mut reader = DimacsReader::new(BufReader::new(file));
        while reader.advance().or(Err(Halt))? {
            let declared = reader.header.ok_or(Halt)?.vars;
            if reader.clause.iter().any(|lit| lit.var().index() >= declared) {
                return Err(Halt);
            }
            sink.clause(&reader.clause)?;
        }
        Ok(reader.header.ok_or(Halt)?.vars)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each clause, after the line on which it ends.
    fn read(text: &str) -> Result<Vec<(usize, Vec<i32>)>, DimacsError> {
        let mut reader = DimacsReader::new(text.as_bytes());
        let mut clauses = Vec::new();
        while reader.advance()? {
            let numbers = reader.clause().iter().map(|lit| lit.to_dimacs()).collect();
            clauses.push((reader.line(), numbers));
        }
        Ok(clauses)
    }

    #[test]
    fn clauses_share_and_span_lines_under_any_line_end() {
        let text = "c 9 9 0\n P CNF 3 3\n1 -2 0 3\nc within a clause\n-1 0\n\n0\n%\n0\n";
        let expected = [(3, vec![1, -2]), (5, vec![3, -1]), (7, vec![])];
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(read(&text.replace('\n', line_end)).unwrap(), expected);
        }
    }

    #[test]
    fn a_long_text_keeps_its_words_and_its_lines() {
        let clauses = read(&"12345 -678 0\r\nc é\r\n".repeat(20_000)).unwrap();
        let expected: Vec<_> = (0..20_000).map(|i| (2 * i + 1, vec![12345, -678])).collect();
        assert_eq!(clauses, expected);
    }

    #[test]
    fn a_fault_names_its_line_and_its_word() {
        for (text, culprit) in [
            ("1 0\n2 c 0", "c"),
            ("1 0\np cnf 2", "p"),
            ("1 0\np cnf two 1", "two"),
            ("1 0\n% 0", "%"),
            ("1 0\n-2147483648 0", "-2147483648"),
        ] {
            let error = read(text).unwrap_err();
            assert!(matches!(error, DimacsError::NotALiteral { line: 2, word } if word == culprit));
        }
        assert!(matches!(read("1 0 2"), Err(DimacsError::CutOff)));
        for text in ["0 1 2 0", "-1 0 0"] {
            assert!(matches!(read(text), Err(DimacsError::ZeroAsVariable { line: 1 })));
        }
    }

    #[test]
    fn a_file_is_a_formula_only_with_a_header_that_declares_its_variables() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let size = |text| {
            std::fs::write(file.path(), text).unwrap();
            Size::of(&DimacsFile(file.path()), u64::MAX).ok()
        };
        assert_eq!(size("p cnf 3 1\n1 -2 0\n"), Some(Size { vars: 3, clauses: 1 }));
        assert_eq!(size("p cnf 1 1\n1 -2 0\n"), None);
        assert_eq!(size("1 -2 0\n"), None);
    }
}
