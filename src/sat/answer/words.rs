//! Solver output as words and lines. A model can be one line of hundreds of megabytes, so no line
//! is ever held whole.

use std::io::{self, BufRead};

/// The longest stretch of a line that may pass without a literal in it.
const MAX_IDLE_BYTES: usize = 64 << 20;

/// How much of a word's end is kept. Every keyword and literal is shorter.
const MAX_WORD: usize = 32;

/// The first three words of a line. Missing words are empty.
pub(super) type LineStart<'a> = [&'a [u8]; 3];

pub(super) struct Words<R> {
    input: R,
    word: Vec<u8>,
    /// How many bytes have been read since the last literal or the start of the line.
    idle_bytes: usize,
    /// The line of the last word, from 1.
    pub line: usize,
}

impl<R: BufRead> Words<R> {
    pub fn new(input: R) -> Self {
        Self { input, word: Vec::new(), idle_bytes: 0, line: 1 }
    }

    /// The next word of this line, or `None` at its end.
    pub fn word(&mut self) -> io::Result<Option<&[u8]>> {
        self.word.clear();
        loop {
            let buffer = self.input.fill_buf()?;
            // A word that began in the last buffer ends at a space, so none is skipped then.
            let start = if self.word.is_empty() { count_while(buffer, is_space) } else { 0 };
            let end = start + count_while(&buffer[start..], is_in_word);
            let is_complete = end < buffer.len() || buffer.is_empty();
            self.word.extend_from_slice(&buffer[start..end]);
            let excess = self.word.len().saturating_sub(MAX_WORD);
            self.word.drain(..excess);
            self.input.consume(end);
            self.idle_bytes += end;
            if self.idle_bytes > MAX_IDLE_BYTES {
                let message = format!("line {} is too long for a solver's output", self.line);
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            if is_complete {
                return Ok((!self.word.is_empty()).then_some(&self.word));
            }
        }
    }

    /// A copy of the next word of this line. At the line's end, it is empty.
    pub fn owned_word(&mut self) -> io::Result<Vec<u8>> {
        Ok(self.word()?.unwrap_or_default().to_vec())
    }

    /// Notes that the last word was a literal, which restarts the count towards `MAX_IDLE_BYTES`.
    pub fn mark_progress(&mut self) {
        self.idle_bytes = 0;
    }

    pub fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.input.fill_buf()?.is_empty())
    }

    /// Skips the rest of the line. Returns `false` if the input ended instead.
    pub fn next_line(&mut self) -> io::Result<bool> {
        while self.word()?.is_some() {}
        if self.is_at_end()? {
            return Ok(false);
        }
        self.input.consume(1);
        self.line += 1;
        self.idle_bytes = 0;
        Ok(true)
    }
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

#[inline]
fn is_in_word(byte: u8) -> bool {
    !is_space(byte) && byte != b'\n'
}

fn count_while(bytes: &[u8], matches: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| matches(byte)).count()
}
