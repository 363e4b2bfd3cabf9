//! Text that knows its line number and can be read ahead.

use std::io::{self, BufRead, Read};

use super::error::{Cause, ReadError};

/// Room for a grid of the longest side on one line, at 16 bytes a cell.
const MAX_LINE: u64 = 16 << 20;

/// How many bytes a look ahead sees.
const LOOK_AHEAD: usize = 1 << 20;

pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

/// Every line ends in LF here, whether it had LF, CR LF or CR. One `read` never passes the end of
/// a line, so [`Self::line`] stays true under a parser with a buffer of its own.
pub(super) struct Input {
    source: Box<dyn BufRead + Send>,
    buffer: Vec<u8>,
    position: usize,
    /// The line of the next byte, from 1.
    pub line: usize,
    /// The line of the last byte that was read.
    pub last_line: usize,
    /// Where the text seems to end during a look ahead.
    horizon: Option<usize>,
    /// A failure that a look ahead met, kept for the reading that counts.
    failure: Option<io::Error>,
    after_cr: bool,
}

impl Input {
    pub fn new(source: impl BufRead + Send + 'static, line: usize) -> Self {
        let (source, buffer) = (Box::new(source), Vec::new());
        Self {
            source,
            buffer,
            position: 0,
            line,
            last_line: line,
            horizon: None,
            failure: None,
            after_cr: false,
        }
    }

    /// Lets `read` go ahead, and then returns to this place.
    pub fn look_ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let start = (self.position, self.line, self.horizon);
        self.horizon = Some(self.position + LOOK_AHEAD);
        let result = read(self);
        (self.position, self.line, self.horizon) = start;
        result
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        let (number, mut text) = (self.line, String::new());
        match self.take(MAX_LINE).read_line(&mut text) {
            Ok(0) => Ok(None),
            Ok(length) if length as u64 == MAX_LINE => Err(Cause::EndlessLine.at(number)),
            Ok(_) => {
                text.truncate(text.trim_end_matches('\n').len());
                // Files that were joined with `cat` have byte-order marks inside.
                text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
                Ok(Some(Line { number, text }))
            }
            Err(error) => Err(Cause::Io(error).at(number)),
        }
    }

    pub fn peek_line(&mut self) -> Option<String> {
        self.look_ahead(|input| input.texts().next())
    }

    /// The lines up to the end or the first failure, for a look ahead.
    pub fn texts(&mut self) -> impl Iterator<Item = String> {
        std::iter::from_fn(|| Some(self.next_line().ok()??.text))
    }

    /// Appends to the buffer, and says whether the source had more.
    fn refill(&mut self) -> io::Result<bool> {
        self.failure.take().map_or(Ok(()), Err)?;
        let chunk = self.source.fill_buf()?;
        if self.after_cr || chunk.contains(&b'\r') {
            for &byte in chunk {
                let is_second_half = std::mem::replace(&mut self.after_cr, byte == b'\r');
                if !(is_second_half && byte == b'\n') {
                    self.buffer.push(if byte == b'\r' { b'\n' } else { byte });
                }
            }
        } else {
            self.buffer.extend_from_slice(chunk);
        }
        let length = chunk.len();
        self.source.consume(length);
        Ok(length > 0)
    }
}

impl BufRead for Input {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.buffer.len() && self.horizon.is_none_or(|h| self.position < h) {
            if self.horizon.is_none() {
                self.buffer.clear();
                self.position = 0;
            }
            match self.refill() {
                Ok(true) => continue,
                // A terminal would wait again if it were read after its end.
                Ok(false) => self.source = Box::new(io::empty()),
                Err(error) if self.horizon.is_some() => self.failure = Some(error),
                Err(error) => return Err(error),
            }
            break;
        }
        Ok(&self.buffer[self.position..self.buffer.len().min(self.horizon.unwrap_or(usize::MAX))])
    }

    fn consume(&mut self, length: usize) {
        if length > 0 {
            self.position += length;
            self.last_line = self.line;
            self.line += usize::from(self.buffer[self.position - 1] == b'\n');
        }
    }
}

impl Read for Input {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let text = self.fill_buf()?;
        let text = &text[..text.len().min(out.len())];
        let length = text.iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| end + 1);
        out[..length].copy_from_slice(&text[..length]);
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once_even_across_two_reads() {
        let bytes = io::BufReader::with_capacity(2, &b"a\r\nb\rc\n\r\nd"[..]);
        assert_eq!(Input::new(bytes, 1).texts().collect::<Vec<_>>(), ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn a_look_ahead_leaves_the_place_and_its_line_number() {
        let mut input = Input::new(&b"a\nb\nc\n"[..], 7);
        input.texts().next();
        assert_eq!(input.look_ahead(|input| input.texts().count()), 2);
        let line = input.next_line().unwrap().unwrap();
        assert_eq!((line.number, &*line.text), (8, "b"));
    }
}
