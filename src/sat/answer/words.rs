//! Solver output as words and lines. A model can be one line of hundreds of megabytes, so no line
//! is ever held whole.

use std::io::{self, BufRead};

/// The longest stretch of a line that may pass without a literal in it.
const MAX_IDLE_BYTES: usize = 64 << 20;

/// How much of a word's end is kept. Every keyword and literal is shorter.
const MAX_WORD: usize = 32;

pub(super) struct Words<R> {
    input: R,
    word: Vec<u8>,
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
            let is_space = |byte: u8| matches!(byte, b' ' | b'\t' | b'\r');
            let spaces = buffer.iter().take_while(|&&byte| self.word.is_empty() && is_space(byte));
            let start = spaces.count();
            let letters = buffer[start..].iter().take_while(|&&b| !is_space(b) && b != b'\n');
            let end = start + letters.count();
            let complete = end < buffer.len() || buffer.is_empty();
            self.word.extend_from_slice(&buffer[start..end]);
            self.word.drain(..self.word.len().saturating_sub(MAX_WORD));
            self.input.consume(end);
            self.idle_bytes += end;
            if self.idle_bytes > MAX_IDLE_BYTES {
                let message = format!("line {} is too long for a solver's output", self.line);
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
            if complete {
                return Ok((!self.word.is_empty()).then_some(&self.word));
            }
        }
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
