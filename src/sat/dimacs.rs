//! The DIMACS CNF writer.

use std::io::{self, Write};

use super::{Flow, Formula, Halt, Lit, Sink, Size};

/// The capacity of a Linux pipe.
const BLOCK: usize = 1 << 16;

/// Writes the comments, the header and one clause a line. `size` must be that of `formula`.
///
/// Some solvers obey comments (`c --option`, `c ind`), so no user's text belongs in `comments`.
pub(crate) fn write_dimacs(
    out: &mut dyn Write,
    comments: &[String],
    formula: &impl Formula,
    size: Size,
) -> io::Result<()> {
    let mut writer = Writer { out, text: Vec::new(), error: None };
    for comment in comments {
        writeln!(writer.text, "c {comment}")?;
    }
    writeln!(writer.text, "p cnf {} {}", size.vars, size.clauses)?;
    match formula.emit(&mut writer) {
        Ok(_) => writer.out.write_all(&writer.text),
        Err(Halt) => Err(writer.error.unwrap_or_else(|| io::Error::other("formula too large"))),
    }
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    text: Vec<u8>,
    error: Option<io::Error>,
}

impl Writer<'_> {
    fn drain_if_full(&mut self) -> Flow {
        if self.text.len() >= BLOCK {
            if let Err(error) = self.out.write_all(&self.text) {
                self.error = Some(error);
                return Err(Halt);
            }
            self.text.clear();
        }
        Ok(())
    }
}

impl Sink for Writer<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        for lit in lits {
            self.text.extend_from_slice(itoa::Buffer::new().format(lit.to_dimacs()).as_bytes());
            self.text.push(b' ');
        }
        self.text.extend_from_slice(b"0\n");
        self.drain_if_full()
    }
}
