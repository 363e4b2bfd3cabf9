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
    /// Only the last line of a file can lack a line end.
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

/// A file's text, from which lines or bytes are taken. Every line ends in LF here, whether it had LF,
/// CR LF or CR.
pub(super) struct Input {
    /// The raw bytes, until the first read makes `source` of them. Doing so waits for the first bytes,
    /// which show the compression and the encoding.
    unopened: Option<Bytes>,
    source: Box<dyn BufRead + Send>,
    buffer: Vec<u8>,
    /// The offset in `buffer` of the first byte that has not been taken.
    start: usize,
    /// The number of that byte's line.
    line: usize,
    /// The offset in `buffer` of the last line that was taken.
    last_start: usize,
    /// The last byte from `source` was a CR, so an LF that follows belongs to the same line end.
    is_after_cr: bool,
    /// An error from `source`. It is reported once all the text before it has been taken.
    failure: Option<io::Error>,
}

impl Input {
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        Self {
            unopened: Some(Box::new(bytes)),
            source: Box::new(io::empty()),
            buffer: Vec::new(),
            start: 0,
            line: 1,
            last_start: 0,
            is_after_cr: false,
            failure: None,
        }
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
            self.report_failure()?;
        }
        if end == self.start {
            return Ok(None);
        }
        let line = Line { number: self.line, text: self.text(self.start, end), has_line_end };
        self.last_start = self.start;
        self.start = end;
        self.line += 1;
        Ok(Some(line))
    }

    /// Undoes the last [`Self::next_line`].
    pub fn put_back(&mut self) {
        self.start = self.last_start;
        self.line -= 1;
    }

    /// Some of the bytes that come next: at least one, except at the end of the input. How many have
    /// arrived is chance, so the caller must come to the same result for any number.
    pub fn bytes(&mut self) -> Result<&[u8], ReadError> {
        self.drop_taken();
        self.wait_for_byte(self.start);
        if self.start == self.buffer.len() {
            self.report_failure()?;
        }
        Ok(&self.buffer[self.start..])
    }

    /// Takes the first `count` of [`Self::bytes`].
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

    fn report_failure(&mut self) -> Result<(), ReadError> {
        match self.failure.take() {
            Some(error) => Err(Cause::Io(error).at(self.line)),
            None => Ok(()),
        }
    }

    /// Frees the bytes that were taken, once they outnumber those that have to be moved for it.
    fn drop_taken(&mut self) {
        if 2 * self.start > self.buffer.len() {
            self.buffer.drain(..self.start);
            self.start = 0;
        }
    }

    /// Reads until the buffer has a byte at this offset, or the input ends.
    fn wait_for_byte(&mut self, offset: usize) {
        while offset == self.buffer.len() {
            let has_more = self.fill();
            if !has_more {
                break;
            }
        }
    }

    /// Appends the next chunk to the buffer. Returns `false` at the end of the input, or after an error.
    fn fill(&mut self) -> bool {
        if let Some(bytes) = self.unopened.take() {
            match text(bytes) {
                Ok(text) => self.source = Box::new(text),
                Err(error) => self.failure = Some(error),
            }
        }
        if self.failure.is_some() {
            return false;
        }
        let chunk = match self.source.fill_buf() {
            Ok(chunk) => chunk,
            Err(error) => {
                self.failure = Some(error);
                return false;
            }
        };
        // This turns CR and CR LF into LF. The LF of a pair may come in the next chunk.
        let mut rest = chunk;
        while !rest.is_empty() {
            let completes_cr_lf = self.is_after_cr && rest[0] == b'\n';
            if completes_cr_lf {
                rest = &rest[1..];
                self.is_after_cr = false;
                continue;
            }
            rest.read_until(b'\r', &mut self.buffer).expect("a slice can always be read");
            self.is_after_cr = self.buffer.pop_if(|last| *last == b'\r').is_some();
            if self.is_after_cr {
                self.buffer.push(b'\n');
            }
        }
        let length = chunk.len();
        self.source.consume(length);
        length > 0
    }

    /// The offset just past the line that starts at `from`, or `None` if that is too far ahead.
    fn end_of_line(&mut self, from: usize) -> Option<usize> {
        let mut end = from;
        loop {
            end += (&self.buffer[end..]).skip_until(b'\n').ok()?;
            if end - self.start > MAX_RECORD {
                return None;
            }
            if self.buffer[from..end].ends_with(b"\n") {
                return Some(end);
            }
            let has_more = self.fill();
            if !has_more {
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

/// The lines that come next, without taking any. It looks at most [`MAX_RECORD`] bytes ahead.
pub(super) struct Peek<'a> {
    input: &'a mut Input,
    position: usize,
}

impl Iterator for Peek<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let start = self.position;
        let end = self.input.end_of_line(start)?;
        self.position = end;
        (end > start).then(|| self.input.text(start, end))
    }
}

/// The bytes that come next, without taking any. It serves input that may have no line end for long.
struct PeekBytes<'a> {
    input: &'a mut Input,
    position: usize,
}

impl Read for PeekBytes<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.input.wait_for_byte(self.position);
        let count = (&self.input.buffer[self.position..]).read(out)?;
        self.position += count;
        Ok(count)
    }
}
