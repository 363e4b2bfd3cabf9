//! Writing DIMACS CNF. This is most of the work of `sudoku2cnf`, so it bypasses `fmt`.

use std::io::{self, Write};

use crate::sat::{Flow, Formula, Halt, Lit, Sink, Size};

/// The capacity of a Linux pipe.
const BLOCK: usize = 1 << 16;

/// Room for the longest literal, `-2147483647`, and what may follow it.
const TEXT_BYTES: usize = 16;

const END_OF_CLAUSE: &[u8] = b"0\n";

/// A literal's text and what follows it, padded so that copying it is one fixed-size move.
#[derive(Clone, Copy)]
struct LitText {
    bytes: [u8; TEXT_BYTES],
    len: usize,
}

impl LitText {
    // Inlined, the ending has a known length and is copied without a call.
    #[inline(always)]
    fn of(lit: Lit, ending: &[u8]) -> Self {
        // The digits are written in place. A call to `itoa` and a copy are a tenth slower in all.
        let mut number = lit.to_dimacs().unsigned_abs();
        let start = usize::from(!lit.is_positive());
        let end = start + number.ilog10() as usize + 1;
        let mut bytes = [b'-'; TEXT_BYTES];
        for digit in bytes[start..end].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        bytes[end..][..ending.len()].copy_from_slice(ending);
        Self { bytes, len: end + ending.len() }
    }

    /// Returns where the text ends. The padding is overwritten by whatever comes next.
    fn put(&self, buffer: &mut [u8], at: usize) -> usize {
        buffer[at..at + TEXT_BYTES].copy_from_slice(&self.bytes);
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
    let buffer = format!("{comments}p cnf {} {}\n", size.vars, size.clauses).into_bytes();
    let len = buffer.len();
    let mut writer = DimacsWriter { out, buffer, len, clause_ends: Vec::new(), error: None };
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
    /// For the pairwise clauses at hand: each literal, negated, as the end of a clause.
    clause_ends: Vec<LitText>,
    /// Why it has halted.
    error: Option<io::Error>,
}

impl DimacsWriter<'_> {
    /// Writes out any full blocks, and makes room for this many [`LitText`]s.
    fn reserve(&mut self, texts: usize) -> Flow {
        while self.len >= BLOCK {
            if let Err(error) = self.out.write_all(&self.buffer[..BLOCK]) {
                self.error = Some(error);
                return Err(Halt);
            }
            self.buffer.copy_within(BLOCK..self.len, 0);
            self.len -= BLOCK;
        }
        let needed = self.len + TEXT_BYTES * texts;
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
        let end = self.len + END_OF_CLAUSE.len();
        self.buffer[self.len..end].copy_from_slice(END_OF_CLAUSE);
        self.len = end;
        Ok(())
    }

    /// Formats each literal once, and not once for each of its pairs.
    fn pairwise(&mut self, lits: &[Lit]) -> Flow {
        self.clause_ends.clear();
        self.clause_ends.extend(lits.iter().map(|&lit| LitText::of(!lit, b" 0\n")));
        for i in 1..lits.len() {
            self.reserve(2 * lits.len())?;
            // Without its 0, the same text starts a clause.
            let mut first = self.clause_ends[i - 1];
            first.len -= END_OF_CLAUSE.len();
            // As local variables, these two stay in registers throughout the loop.
            let buffer = &mut self.buffer[..];
            let mut len = self.len;
            for second in &self.clause_ends[i..] {
                len = first.put(buffer, len);
                len = second.put(buffer, len);
            }
            self.len = len;
        }
        Ok(())
    }
}
