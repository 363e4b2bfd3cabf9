//! The words and lines of a text that is read piece by piece.

use std::io::{self, BufRead, Read};

/// A piece has this many bytes, and then the rest of its last line.
const PIECE_BYTES: u64 = 1 << 16;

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
    #[inline]
    pub fn skip_to_word(&mut self) -> io::Result<Option<u8>> {
        loop {
            let Some(&byte) = self.piece.as_bytes().get(self.position) else {
                self.read_piece()?;
                if self.piece.is_empty() {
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

    fn read_piece(&mut self) -> io::Result<()> {
        let mut bytes = std::mem::take(&mut self.piece).into_bytes();
        bytes.clear();
        self.position = 0;
        self.input.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes)?;
        self.input.read_until(b'\n', &mut bytes)?;
        self.piece = String::from_utf8(bytes).map_err(io::Error::other)?;
        Ok(())
    }

    #[inline]
    pub fn take_word(&mut self) -> &str {
        let start = self.position;
        let rest = &self.piece.as_bytes()[start..];
        self.position += rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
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
