//! The steps of a proof, in the forms that solvers write.

use std::io::{self, BufRead, Read, Write};

use crate::parallel::{Budget, StepCounter};
use crate::sat::{Lit, Var};

/// The longest line of a proof in text.
const MAX_LINE: u64 = 64 << 20;

/// The most literals in one step.
const MAX_LITS: usize = 1 << 22;

/// How many lines of text are read between two looks at the budget. They need not yield a step.
const CHECK_EVERY: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Add,
    Delete,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// `1 -2 0` and `d 1 -2 0`.
    Text,
    /// `a` or `d`, then each literal in groups of seven bits, then a zero byte.
    Binary,
    /// CryptoMiniSat's `a ID 1 -2 0 HINTS` and `d ID 1 -2 0`, among lines that are not needed.
    Frat,
}

pub(super) struct Steps<'a, R> {
    input: R,
    lines: StepCounter<'a>,
    form: Option<Form>,
    /// A line of text, and how much of it has been used.
    line: Vec<u8>,
    position: usize,
}

fn invalid(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what)
}

fn push(lits: &mut Vec<Lit>, lit: Lit) -> io::Result<()> {
    if lits.len() == MAX_LITS {
        return Err(invalid(&format!("it has more than {MAX_LITS} literals")));
    }
    lits.push(lit);
    Ok(())
}

/// What a proof that starts with these bytes seems to be, if not DRAT. It is only for naming the
/// cause once a proof has failed.
pub(super) fn foreign_format(start: &[u8]) -> Option<&'static str> {
    match start {
        [0x1f, 0x8b, ..] => return Some("gzip"),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => return Some("xz"),
        [b'B', b'Z', b'h', ..] => return Some("bzip2"),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => return Some("zstd"),
        _ => {}
    }
    // LRAT adds a clause as its id, its literals and a zero, and then its hints and another zero.
    let is_lrat = if start.contains(&0) {
        let lists = start.split(|&byte| byte == 0);
        let is_hints = |list: &[u8]| !matches!(list.first(), None | Some(b'a' | b'd'));
        lists
            .clone()
            .zip(lists.skip(1))
            .any(|(first, next)| first.starts_with(b"a") && is_hints(next))
    } else {
        let text = String::from_utf8_lossy(start);
        let line = text.lines().find(|line| !line.starts_with('c')).unwrap_or_default();
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            [id, ..] if !id.parse::<u64>().is_ok_and(|id| id > 0) => false,
            [_, "d", .., "0"] => true,
            [_, inner @ .., last, "0"] => {
                *last != "0" && inner.iter().filter(|word| **word == "0").count() == 1
            }
            _ => false,
        }
    };
    is_lrat.then_some("LRAT")
}

impl<'a, R: BufRead> Steps<'a, R> {
    pub fn new(input: R, budget: Budget<'a>) -> Self {
        Self {
            input,
            lines: budget.checked_every(CHECK_EVERY),
            form: None,
            line: Vec::new(),
            position: 0,
        }
    }

    /// Reads a step, with its literals into `lits`. `None` at the end of the proof.
    pub fn next(&mut self, lits: &mut Vec<Lit>) -> io::Result<Option<Step>> {
        lits.clear();
        let start = self.input.fill_buf()?;
        // Text has no zero byte, and no text starts with `a`, whereas binary steps mostly do.
        let form = *self.form.get_or_insert_with(|| match start {
            [b'o', b' ', ..] => Form::Frat,
            [b'a', ..] => Form::Binary,
            _ if start.contains(&0) => Form::Binary,
            _ => Form::Text,
        });
        if form == Form::Binary { self.binary(lits) } else { self.text(form, lits) }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.input.fill_buf()?.first().copied();
        self.input.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    fn binary(&mut self, lits: &mut Vec<Lit>) -> io::Result<Option<Step>> {
        let step = match self.byte()? {
            None => return Ok(None),
            Some(b'a') => Step::Add,
            Some(b'd') => Step::Delete,
            Some(_) => return Err(invalid("it starts with neither `a` nor `d`")),
        };
        // The code of variable v is 2v, or 2v + 1 if it is negated.
        let (mut code, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?.ok_or_else(|| invalid("it is cut off"))?;
            (code, shift) = (code | usize::from(byte & 0x7f) << shift, shift + 7);
            match (byte, code / 2) {
                (0x80.., _) if shift < 35 => continue,
                (0, 0) if code == 0 => return Ok(Some(step)),
                (..0x80, var @ 1..=Var::MAX_COUNT) => {
                    push(lits, Var::from_index(var - 1).lit(code % 2 == 0))?
                }
                _ => return Err(invalid("it has a number that is no literal")),
            }
            (code, shift) = (0, 0);
        }
    }

    /// The next word, on this line or a later one.
    fn word(&mut self) -> io::Result<Option<&[u8]>> {
        loop {
            let rest = &self.line[self.position..];
            let start = self.position + rest.len() - rest.trim_ascii_start().len();
            let length = self.line[start..].iter().take_while(|b| !b.is_ascii_whitespace()).count();
            self.position = start + length;
            if length > 0 {
                return Ok(Some(&self.line[start..self.position]));
            }
            self.lines.step().or(Err(io::ErrorKind::TimedOut))?;
            self.line.clear();
            self.position = 0;
            if (&mut self.input).take(MAX_LINE).read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
        }
    }

    fn text(&mut self, form: Form, lits: &mut Vec<Lit>) -> io::Result<Option<Step>> {
        let mut step = None;
        while let Some(word) = self.word()? {
            let number = str::from_utf8(word).ok().and_then(|word| word.parse::<i64>().ok());
            match (step, word, number) {
                (None, [mark @ (b'a' | b'd')], _) => {
                    step = Some(if *mark == b'a' { Step::Add } else { Step::Delete });
                    if form == Form::Frat {
                        self.word()?;
                    }
                }
                // Comments, picosat's header, and FRAT's hints and other steps.
                (None, [b'c' | b'%', ..], _) => self.position = self.line.len(),
                (None, ..) if form == Form::Frat => self.position = self.line.len(),
                (_, _, Some(0)) => return Ok(Some(step.unwrap_or(Step::Add))),
                (_, _, number) => {
                    step.get_or_insert(Step::Add);
                    let lit = number.and_then(Lit::from_dimacs);
                    push(lits, lit.ok_or_else(|| invalid("it has a word that is no literal"))?)?;
                }
            }
        }
        step.map_or(Ok(None), |_| Err(invalid("it is cut off")))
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
            let mut code = lit.index() + 2;
            while code >= 0x80 {
                out.write_all(&[code as u8 | 0x80])?;
                code >>= 7;
            }
            out.write_all(&[code as u8])?;
        }
        out.write_all(&[0])
    }
}

pub(super) fn write_text(out: &mut dyn Write, step: Step, lits: &[Lit]) -> io::Result<()> {
    out.write_all(if step == Step::Add { b"" } else { b"d " })?;
    lits.iter().try_for_each(|lit| write!(out, "{} ", lit.to_dimacs()))?;
    out.write_all(b"0\n")
}
