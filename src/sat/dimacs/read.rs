//! Reading DIMACS CNF, our own or anyone's.
//!
//! Clauses may share a line or span several, and the header may be missing. A line that starts with
//! `c` is a comment. A line `%` ends the clauses, as it does in SATLIB's files.

use crate::sat::{Flow, Formula, Halt, Lit, Sink, Size};

/// A malformed header is passed over only if it has at most so many numbers: two counts, and the 0 that
/// some encoders end each line with. Further numbers may be a clause, which must not be lost.
const MAX_NUMBERS_IN_HEADER: usize = 3;

#[derive(Debug)]
pub(crate) enum DimacsError<'a> {
    NotALiteral {
        line: usize,
        word: &'a str,
    },
    /// The last clause does not end in 0.
    CutOff,
}

/// Reads one clause at a time, and stores none.
pub(crate) struct DimacsReader<'a> {
    /// The text that has not been read.
    rest: &'a str,
    /// From 1.
    line: usize,
    is_at_line_start: bool,
    header: Option<Size>,
    allows_malformed_header: bool,
    malformed_header: Option<&'a str>,
    clause: Vec<Lit>,
}

impl<'a> DimacsReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 1,
            is_at_line_start: true,
            header: None,
            allows_malformed_header: false,
            malformed_header: None,
            clause: Vec::new(),
        }
    }

    /// As [`Self::new`], but a line such as `p cnf 0` is no fault.
    pub fn with_any_header(text: &'a str) -> Self {
        Self { allows_malformed_header: true, ..Self::new(text) }
    }

    /// The last line that was passed over as a malformed header.
    pub fn malformed_header(&self) -> Option<&'a str> {
        self.malformed_header
    }

    /// The last header that has been read. The clauses need not agree with it.
    pub fn header(&self) -> Option<Size> {
        self.header
    }

    /// The line on which the latest clause ends.
    pub fn line(&self) -> usize {
        self.line
    }

    /// `None` after the last clause.
    pub fn next_clause(&mut self) -> Result<Option<&[Lit]>, DimacsError<'a>> {
        self.clause.clear();
        while let Some(word) = self.next_word_of_clause()? {
            let number: i64 = self.parse(word)?;
            if number == 0 {
                return Ok(Some(&self.clause));
            }
            let lit = Lit::from_dimacs(number).ok_or_else(|| self.not_a_literal(word))?;
            self.clause.push(lit);
        }
        if self.clause.is_empty() { Ok(None) } else { Err(DimacsError::CutOff) }
    }

    /// Passes over comments and headers.
    fn next_word_of_clause(&mut self) -> Result<Option<&'a str>, DimacsError<'a>> {
        loop {
            self.skip_whitespace();
            if self.rest.is_empty() {
                return Ok(None);
            }
            let may_be_other_line =
                self.is_at_line_start && self.rest.starts_with(['c', 'C', 'p', 'P', '%']);
            if !may_be_other_line {
                return Ok(Some(self.take_word()));
            }
            let length = self.rest.find(['\n', '\r']).unwrap_or(self.rest.len());
            let (line, after) = self.rest.split_at(length);
            let words: Vec<&str> = line.split_ascii_whitespace().take(5).collect();
            match words[..] {
                [first, ..] if first.starts_with(['c', 'C']) => self.rest = after,
                ["p" | "P", "cnf" | "CNF", vars, clauses] => {
                    match self.parse_size(vars, clauses) {
                        Ok(size) => self.header = Some(size),
                        Err(_) if self.may_pass_over(line) => self.malformed_header = Some(line),
                        Err(error) => return Err(error),
                    }
                    self.rest = after;
                }
                _ if self.may_pass_over(line) => {
                    self.malformed_header = Some(line);
                    self.rest = after;
                }
                ["%"] => self.rest = "",
                _ => return Ok(Some(self.take_word())),
            }
        }
    }

    fn parse_size(&self, vars: &'a str, clauses: &'a str) -> Result<Size, DimacsError<'a>> {
        Ok(Size { vars: self.parse(vars)?, clauses: self.parse(clauses)? })
    }

    fn may_pass_over(&self, line: &str) -> bool {
        self.allows_malformed_header && is_meant_as_header(line)
    }

    /// A line ends in `\n`, `\r\n` or `\r`.
    fn skip_whitespace(&mut self) {
        let bytes = self.rest.as_bytes();
        let mut length = 0;
        while let Some(&byte) = bytes.get(length)
            && byte.is_ascii_whitespace()
        {
            length += 1;
            let ends_line = byte == b'\n' || (byte == b'\r' && bytes.get(length) != Some(&b'\n'));
            if ends_line {
                self.line += 1;
                self.is_at_line_start = true;
            }
        }
        self.rest = &self.rest[length..];
    }

    fn take_word(&mut self) -> &'a str {
        let length = self.rest.bytes().position(|byte| byte.is_ascii_whitespace());
        let (word, after) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = after;
        self.is_at_line_start = false;
        word
    }

    fn parse<T: std::str::FromStr>(&self, word: &'a str) -> Result<T, DimacsError<'a>> {
        word.parse().map_err(|_| self.not_a_literal(word))
    }

    fn not_a_literal(&self, word: &'a str) -> DimacsError<'a> {
        DimacsError::NotALiteral { line: self.line, word }
    }
}

/// The header of another format, such as `p wcnf`, does not count: the lines below it are no clauses.
fn is_meant_as_header(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let Some(after_p) = line.strip_prefix('p') else { return false };
    let format = after_p.trim_start();
    let is_of_other_format = format.starts_with(char::is_alphabetic) && !format.starts_with("cnf");
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    !is_of_other_format && numbers.count() <= MAX_NUMBERS_IN_HEADER
}

/// DIMACS text as a formula, which is read again each time that it is emitted. That halts at a fault,
/// and at a variable that the header does not declare.
pub(crate) struct DimacsText<'a>(pub &'a str);

impl Formula for DimacsText<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let mut reader = DimacsReader::new(self.0);
        while reader.next_clause().or(Err(Halt))?.is_some() {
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
    fn read(text: &str) -> Result<Vec<(usize, Vec<i32>)>, DimacsError<'_>> {
        let mut reader = DimacsReader::new(text);
        let mut clauses = Vec::new();
        while let Some(lits) = reader.next_clause()? {
            let numbers = lits.iter().map(|lit| lit.to_dimacs()).collect();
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
    }

    #[test]
    fn text_is_a_formula_only_with_a_header_that_declares_its_variables() {
        let size = |text| Size::of(&DimacsText(text), u64::MAX).ok();
        assert_eq!(size("p cnf 3 1\n1 -2 0\n"), Some(Size { vars: 3, clauses: 1 }));
        assert_eq!(size("p cnf 1 1\n1 -2 0\n"), None);
        assert_eq!(size("1 -2 0\n"), None);
    }
}
