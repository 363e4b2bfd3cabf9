//! The steps of a proof, in the formats that solvers write.

use std::io::{self, BufRead, Read, Write};

use crate::parallel::{Budget, StepCounter};
use crate::sat::{Lit, Var};

/// The longest line of a proof in text.
const MAX_LINE: u64 = 64 << 20;

/// The most literals in one step.
const MAX_LITS: usize = 1 << 22;

/// How many lines of text are read between two looks at the budget. They need not yield a step.
const CHECK_EVERY: u32 = 64;

/// In a binary proof, each byte has seven bits of a number, and this bit if more bytes follow.
const MORE_BYTES: u8 = 0x80;

/// Five groups of seven bits hold any literal.
const MAX_NUMBER_BYTES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Add,
    Delete,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProofFormat {
    /// `1 -2 0` and `d 1 -2 0`.
    Text,
    /// `a` or `d`, then each literal in groups of seven bits, then a zero byte.
    Binary,
    /// CryptoMiniSat's `a ID 1 -2 0 HINTS` and `d ID 1 -2 0`, among lines that are not needed.
    Frat,
}

impl ProofFormat {
    /// The format of a proof that starts with these bytes.
    fn detect(start: &[u8]) -> Self {
        match start {
            [b'o', b' ', ..] => Self::Frat,
            // Text has no zero byte, and never starts with `a`, whereas binary steps mostly do.
            [b'a', ..] => Self::Binary,
            _ if start.contains(&0) => Self::Binary,
            _ => Self::Text,
        }
    }
}

/// Reads the steps of a proof, one at a time.
pub(super) struct Steps<'a, R> {
    input: R,
    lines: StepCounter<'a>,
    /// Detected when the first step is read.
    format: Option<ProofFormat>,
    /// A line of text, and how much of it has been used.
    line: Vec<u8>,
    position: usize,
}

fn invalid(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what)
}

fn cut_off() -> io::Error {
    invalid("it is cut off")
}

fn number_is_no_literal() -> io::Error {
    invalid("it has a number that is no literal")
}

fn push(lits: &mut Vec<Lit>, lit: Lit) -> io::Result<()> {
    if lits.len() == MAX_LITS {
        return Err(invalid(&format!("it has more than {MAX_LITS} literals")));
    }
    lits.push(lit);
    Ok(())
}

impl<'a, R: BufRead> Steps<'a, R> {
    pub fn new(input: R, budget: Budget<'a>) -> Self {
        Self {
            input,
            lines: budget.checked_every(CHECK_EVERY),
            format: None,
            line: Vec::new(),
            position: 0,
        }
    }

    /// Reads a step, with its literals into `lits`. `None` at the end of the proof.
    pub fn next(&mut self, lits: &mut Vec<Lit>) -> io::Result<Option<Step>> {
        lits.clear();
        let start = self.input.fill_buf()?;
        let format = *self.format.get_or_insert_with(|| ProofFormat::detect(start));
        match format {
            ProofFormat::Binary => self.binary_step(lits),
            ProofFormat::Text | ProofFormat::Frat => self.text_step(format, lits),
        }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied();
        self.input.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    fn binary_step(&mut self, lits: &mut Vec<Lit>) -> io::Result<Option<Step>> {
        let step = match self.byte()? {
            None => return Ok(None),
            Some(b'a') => Step::Add,
            Some(b'd') => Step::Delete,
            Some(_) => return Err(invalid("it starts with neither `a` nor `d`")),
        };
        loop {
            // The code of DIMACS variable v is 2v, or 2v + 1 if it is negated.
            let code = self.binary_number()?;
            if code == 0 {
                return Ok(Some(step));
            }
            let var = code / 2;
            if !(1..=Var::MAX_COUNT).contains(&var) {
                return Err(number_is_no_literal());
            }
            let is_positive = code % 2 == 0;
            push(lits, Var::from_index(var - 1).lit(is_positive))?;
        }
    }

    /// Reads groups of seven bits, the lowest first.
    #[inline]
    fn binary_number(&mut self) -> io::Result<usize> {
        let mut number = 0;
        for group in 0..MAX_NUMBER_BYTES {
            let byte = self.byte()?.ok_or_else(cut_off)?;
            number |= usize::from(byte & !MORE_BYTES) << (7 * group);
            if byte & MORE_BYTES == 0 {
                return Ok(number);
            }
        }
        Err(number_is_no_literal())
    }

    /// The next word, on this line or a later one.
    fn word(&mut self) -> io::Result<Option<&[u8]>> {
        loop {
            let rest = self.line[self.position..].trim_ascii_start();
            let start = self.line.len() - rest.len();
            let length = rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            self.position = start + length;
            if length > 0 {
                return Ok(Some(&self.line[start..self.position]));
            }
            let has_line = self.read_line()?;
            if !has_line {
                return Ok(None);
            }
        }
    }

    /// Returns `false` at the end of the input.
    fn read_line(&mut self) -> io::Result<bool> {
        self.lines.step().or(Err(io::ErrorKind::TimedOut))?;
        self.line.clear();
        self.position = 0;
        let length = self.input.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.line)?;
        Ok(length > 0)
    }

    fn skip_line(&mut self) {
        self.position = self.line.len();
    }

    fn text_step(&mut self, format: ProofFormat, lits: &mut Vec<Lit>) -> io::Result<Option<Step>> {
        let is_frat = format == ProofFormat::Frat;
        // `None` until the step's first word has been read.
        let mut step = None;
        while let Some(word) = self.word()? {
            match (step, word) {
                (None, b"a" | b"d") => {
                    step = Some(if word == b"a" { Step::Add } else { Step::Delete });
                    if is_frat {
                        let _clause_id = self.word()?;
                    }
                }
                // A comment, or picosat's header.
                (None, [b'c' | b'%', ..]) => self.skip_line(),
                // FRAT's hints and its other kinds of step.
                (None, _) if is_frat => self.skip_line(),
                _ => {
                    // A step with neither `a` nor `d` adds.
                    step.get_or_insert(Step::Add);
                    let number = str::from_utf8(word).ok().and_then(|text| text.parse().ok());
                    if number == Some(0) {
                        return Ok(step);
                    }
                    let Some(lit) = number.and_then(Lit::from_dimacs) else {
                        return Err(invalid("it has a word that is no literal"));
                    };
                    push(lits, lit)?;
                }
            }
        }
        if step.is_some() { Err(cut_off()) } else { Ok(None) }
    }
}

impl Step {
    /// Appends this step in binary.
    pub fn write_binary(
        self,
        out: &mut impl Write,
        lits: impl Iterator<Item = Lit>,
    ) -> io::Result<()> {
        out.write_all(if self == Self::Add { b"a" } else { b"d" })?;
        for lit in lits {
            // A literal's index counts variables from 0, and its code counts them from 1.
            let mut code = lit.index() + 2;
            while code >= usize::from(MORE_BYTES) {
                out.write_all(&[code as u8 | MORE_BYTES])?;
                code >>= 7;
            }
            out.write_all(&[code as u8])?;
        }
        out.write_all(&[0])
    }
}

pub(super) fn write_text(out: &mut dyn Write, step: Step, lits: &[Lit]) -> io::Result<()> {
    out.write_all(if step == Step::Add { b"" } else { b"d " })?;
    for lit in lits {
        write!(out, "{} ", lit.to_dimacs())?;
    }
    out.write_all(b"0\n")
}
