//! DIMACS CNF.

use std::io::{self, Write};

use super::{Flow, Formula, Halt, Lit, Sink, Size};

/// The capacity of a Linux pipe.
const BLOCK: usize = 1 << 16;

/// A literal's text and what follows it, padded so that copying it is one fixed-size move.
#[derive(Clone, Copy)]
struct LitText {
    bytes: [u8; 16],
    len: usize,
}

impl LitText {
    // Inlined, the ending has a known length and is copied without a call.
    #[inline(always)]
    fn of(lit: Lit, ending: &[u8]) -> Self {
        let (mut bytes, mut digits) = ([0; 16], itoa::Buffer::new());
        let digits = digits.format(lit.to_dimacs()).as_bytes();
        bytes[..digits.len()].copy_from_slice(digits);
        bytes[digits.len()..][..ending.len()].copy_from_slice(ending);
        Self { bytes, len: digits.len() + ending.len() }
    }

    /// Returns where the text ends. The padding is overwritten by whatever comes next.
    fn put(&self, buffer: &mut [u8], at: usize) -> usize {
        buffer[at..at + 16].copy_from_slice(&self.bytes);
        at + self.len
    }
}

/// Writes the comments, the header and one clause a line. `size` must be that of `formula`.
///
/// Some solvers obey comments (`c --option`, `c ind`), so a user's text must never start one,
/// nor hold a line break.
pub(crate) fn write_dimacs(
    out: &mut dyn Write,
    comments: &[String],
    formula: &dyn Formula,
    size: Size,
) -> io::Result<()> {
    let comments: String = comments.iter().map(|comment| format!("c {comment}\n")).collect();
    let mut buffer = format!("{comments}p cnf {} {}\n", size.vars, size.clauses).into_bytes();
    let len = buffer.len();
    buffer.resize(len + 64, 0);
    let mut writer = DimacsWriter { out, buffer, len, partners: Vec::new(), error: None };
    match formula.emit(&mut writer) {
        Ok(_) => writer.out.write_all(&writer.buffer[..writer.len]),
        Err(Halt) => Err(writer.error.unwrap_or_else(|| io::Error::other("formula too large"))),
    }
}

struct DimacsWriter<'a> {
    out: &'a mut dyn Write,
    /// Text up to `len`, then room.
    buffer: Vec<u8>,
    len: usize,
    partners: Vec<LitText>,
    error: Option<io::Error>,
}

impl DimacsWriter<'_> {
    /// Makes room for this many [`LitText`]s.
    fn reserve(&mut self, texts: usize) -> Flow {
        while self.len >= BLOCK {
            if let Err(error) = self.out.write_all(&self.buffer[..BLOCK]) {
                self.error = Some(error);
                return Err(Halt);
            }
            self.buffer.copy_within(BLOCK..self.len, 0);
            self.len -= BLOCK;
        }
        let needed = self.len + 16 * texts;
        if self.buffer.len() < needed {
            self.buffer.resize(needed.next_power_of_two(), 0);
        }
        Ok(())
    }
}

impl Sink for DimacsWriter<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.reserve(lits.len() + 1)?;
        for &lit in lits {
            self.len = LitText::of(lit, b" ").put(&mut self.buffer, self.len);
        }
        self.buffer[self.len..self.len + 2].copy_from_slice(b"0\n");
        self.len += 2;
        Ok(())
    }

    /// Formats each literal once, not k - 1 times.
    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        self.partners.clear();
        self.partners.extend(lits.iter().map(|&lit| LitText::of(!lit, b" 0\n")));
        for i in 1..lits.len() {
            self.reserve(2 * lits.len())?;
            let first = LitText { len: self.partners[i - 1].len - 2, ..self.partners[i - 1] };
            let (buffer, mut len) = (&mut self.buffer[..], self.len);
            for second in &self.partners[i..] {
                len = first.put(buffer, len);
                len = second.put(buffer, len);
            }
            self.len = len;
        }
        Ok(())
    }
}

/// A formula as [`write_dimacs`] wrote it. Emitting it halts at anything else.
pub(crate) struct DimacsText<'a>(pub &'a str);

impl Formula for DimacsText<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let (_, text) = self.0.split_once("p cnf").ok_or(Halt)?;
        let mut numbers =
            text.split_ascii_whitespace().map(|word| word.parse::<i64>().or(Err(Halt)));
        let vars = usize::try_from(numbers.next().ok_or(Halt)??).or(Err(Halt))?;
        let mut clause = Vec::new();
        for number in numbers.skip(1) {
            match Lit::from_dimacs(number?) {
                Some(lit) if lit.var().index() < vars => clause.push(lit),
                Some(_) => return Err(Halt),
                None => {
                    sink.clause(&clause)?;
                    clause.clear();
                }
            }
        }
        Ok(vars)
    }
}
