//! The words and lines of a text that is read piece by piece.

use std::io::{self, BufRead};

pub(super) struct Scanner<R> {
    input: R,
    /// The piece at hand, which runs up to a line feed. So no word or line spans two pieces.
    piece: String,
    /// How much of the piece has been taken.
    position: usize,
    /// From 1.
    pub line: usize,
    pub is_at_line_start: bool,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Self {
        Self { input, piece: String::new(), position: 0, line: 1, is_at_line_start: true }
    }

    /// Skips whitespace, and returns the first byte of the next word. `None` at the end of the text.
    pub fn skip_to_word(&mut self) -> io::Result<Option<u8>> {
        loop {
            let Some(&byte) = self.piece.as_bytes().get(self.position) else {
                self.piece.clear();
                self.position = 0;
                if self.input.read_line(&mut self.piece)? == 0 {
                    return Ok(None);
                }
                continue;
            };
            if !byte.is_ascii_whitespace() {
                return Ok(Some(byte));
            }
            self.position += 1;
            // A line ends in `\n`, `\r\n` or `\r`.
            if byte == b'\n' || (byte == b'\r' && !self.rest().starts_with('\n')) {
                self.line += 1;
                self.is_at_line_start = true;
            }
        }
    }

    pub fn take_word(&mut self) -> &str {
        let start = self.position;
        let length = self.rest().bytes().position(|byte| byte.is_ascii_whitespace());
        self.position += length.unwrap_or(self.rest().len());
        self.is_at_line_start = false;
        &self.piece[start..self.position]
    }

    pub fn rest_of_line(&self) -> &str {
        self.rest().split(['\n', '\r']).next().unwrap_or_default()
    }

    pub fn skip_rest_of_line(&mut self) {
        self.position += self.rest_of_line().len();
    }

    fn rest(&self) -> &str {
        &self.piece[self.position..]
    }
}
