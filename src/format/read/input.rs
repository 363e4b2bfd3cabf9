//! Numbered lines, which can be looked at before they are taken.
//!
//! Looking ahead waits for the input, so nothing depends on how much of it has arrived.

use std::io::{self, BufRead, BufReader, Read};

use super::error::{Cause, MAX_RECORD, ReadError};
use crate::format::{Bytes, text};

pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// Only the last line of a file can lack one.
    pub has_line_end: bool,
}

impl Line {
    pub fn new(number: usize, text: String) -> Self {
        Self { number, text, has_line_end: true }
    }

    /// Whether nothing at all follows this word in the file, not even a line end.
    pub fn ends_file_with(&self, word: &str) -> bool {
        !self.has_line_end && self.text.ends_with(word)
    }
}

/// Every line ends in LF here, whether it had LF, CR LF or CR.
pub(super) struct Input {
    /// Opened at the first read, since that waits for the first bytes.
    unopened: Option<Bytes>,
    source: Box<dyn BufRead + Send>,
    buffer: Vec<u8>,
    /// What has not been taken starts here, on this line.
    start: usize,
    line: usize,
    /// Where the last line that was taken starts.
    last_start: usize,
    is_after_cr: bool,
    /// Kept until all that came before it has been taken.
    failure: Option<io::Error>,
}

impl Input {
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        let (buffer, start, last_start, is_after_cr, failure) = Default::default();
        let (unopened, source) = (Some(Box::new(bytes) as Bytes), Box::new(io::empty()));
        Self { unopened, source, buffer, start, line: 1, last_start, is_after_cr, failure }
    }

    /// The line of the next byte.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn next_line(&mut self) -> Result<Option<Line>, ReadError> {
        self.drop_taken();
        let Some(end) = self.end_of_line(self.start) else {
            return Err(Cause::TooLong("line").at(self.line));
        };
        let has_line_end = self.buffer[self.start..end].ends_with(b"\n");
        if !has_line_end {
            self.check()?;
        }
        if end == self.start {
            return Ok(None);
        }
        let line = Line { number: self.line, text: self.text(self.start, end), has_line_end };
        (self.last_start, self.start) = (self.start, end);
        self.line += 1;
        Ok(Some(line))
    }

    /// Undoes the last [`Self::next_line`].
    pub fn put_back(&mut self) {
        self.start = self.last_start;
        self.line -= 1;
    }

    /// Some of the bytes that come next. None are left only at the end. How many there are is chance,
    /// so the caller must come to the same result for any number.
    pub fn bytes(&mut self) -> Result<&[u8], ReadError> {
        self.drop_taken();
        while self.start == self.buffer.len() && self.fill() {}
        if self.start == self.buffer.len() {
            self.check()?;
        }
        Ok(&self.buffer[self.start..])
    }

    pub fn consume(&mut self, count: usize) {
        let taken = &self.buffer[self.start..][..count];
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        self.start += count;
    }

    pub fn peek(&mut self) -> Peek<'_> {
        Peek { position: self.start, input: self }
    }

    /// Whether only white space is left.
    pub fn is_at_end_but_for_space(&mut self) -> bool {
        self.peek().all(|line| line.trim().is_empty())
    }

    /// Up to `limit` of the bytes that come next, without taking them.
    pub fn peek_bytes(&mut self, limit: u64) -> io::Take<impl BufRead> {
        let ahead = PeekBytes { position: self.start, input: self };
        BufReader::with_capacity(64, ahead).take(limit)
    }

    fn check(&mut self) -> Result<(), ReadError> {
        self.failure.take().map_or(Ok(()), |error| Err(Cause::Io(error).at(self.line)))
    }

    fn drop_taken(&mut self) {
        if 2 * self.start > self.buffer.len() {
            self.buffer.drain(..self.start);
            self.start = 0;
        }
    }

    /// Returns `false` at the end of the input.
    fn fill(&mut self) -> bool {
        match self.unopened.take().map(text) {
            Some(Ok(text)) => self.source = Box::new(text),
            Some(Err(error)) => self.failure = Some(error),
            None => {}
        }
        if self.failure.is_some() {
            return false;
        }
        let chunk = self.source.fill_buf().unwrap_or_else(|error| {
            self.failure = Some(error);
            &[]
        });
        if self.is_after_cr || chunk.contains(&b'\r') {
            for &byte in chunk {
                if !(self.is_after_cr && byte == b'\n') {
                    self.buffer.push(if byte == b'\r' { b'\n' } else { byte });
                }
                self.is_after_cr = byte == b'\r';
            }
        } else {
            self.buffer.extend_from_slice(chunk);
        }
        let length = chunk.len();
        self.source.consume(length);
        length > 0
    }

    /// Just past the line that starts at `from`, or `None` if that is too far ahead.
    fn end_of_line(&mut self, from: usize) -> Option<usize> {
        let mut end = from;
        loop {
            end += (&self.buffer[end..]).skip_until(b'\n').ok()?;
            if end - self.start > MAX_RECORD {
                return None;
            } else if self.buffer[from..end].ends_with(b"\n") || !self.fill() {
                return Some(end);
            }
        }
    }

    fn text(&self, start: usize, end: usize) -> String {
        let text = String::from_utf8_lossy(&self.buffer[start..end]);
        // Files that were joined with `cat` have byte-order marks inside.
        text.trim_start_matches('\u{feff}').trim_end_matches('\n').to_owned()
    }
}

/// Reads on by lines, without taking any. They end [`MAX_RECORD`] bytes ahead.
pub(super) struct Peek<'a> {
    input: &'a mut Input,
    position: usize,
}

impl Iterator for Peek<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let (start, end) = (self.position, self.input.end_of_line(self.position)?);
        self.position = end;
        (end > start).then(|| self.input.text(start, end))
    }
}

/// The same by bytes, for input that may have no line end for long.
struct PeekBytes<'a> {
    input: &'a mut Input,
    position: usize,
}

impl Read for PeekBytes<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.position == self.input.buffer.len() && self.input.fill() {}
        let count = (&self.input.buffer[self.position..]).read(out)?;
        self.position += count;
        Ok(count)
    }
}
