//! Bytes to lines.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::error::{Cause, ReadError};

/// Room for a grid of the longest side on one line, at 16 bytes a cell.
const MAX_LINE: usize = 16 << 20;

type Input = Box<dyn Read + Send>;

/// The input's bytes, unpacked if they are gzip.
pub(crate) fn decompress(mut input: impl Read + Send + 'static) -> io::Result<Input> {
    let mut magic = Vec::new();
    input.by_ref().take(2).read_to_end(&mut magic)?;
    let is_gzip = magic == [0x1f, 0x8b];
    let input = Cursor::new(magic).chain(input);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) })
}

/// The input as UTF-8 without a byte-order mark.
pub(crate) fn text(input: impl Read + Send + 'static) -> io::Result<BufReader<Input>> {
    let mut builder = DecodeReaderBytesBuilder::new();
    let decoder = builder.utf8_passthru(true).strip_bom(true).build(decompress(input)?);
    Ok(BufReader::with_capacity(1 << 16, Box::new(decoder)))
}

pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

/// The lines of a text, with each innermost bracketed list on a line of its own, however a
/// formatter broke it.
pub(super) struct Lines {
    input: BufReader<Input>,
    number: usize,
    after_carriage_return: bool,
    /// A list whose items stand one a line.
    open_list: Option<Line>,
    ready: VecDeque<Line>,
}

impl Lines {
    pub fn new(input: impl Read + Send + 'static) -> Result<Self, ReadError> {
        Ok(Self {
            input: text(input).map_err(|error| Cause::Io(error).at(1))?,
            number: 0,
            after_carriage_return: false,
            open_list: None,
            ready: VecDeque::new(),
        })
    }

    pub fn next(&mut self) -> Result<Option<Line>, ReadError> {
        while self.ready.is_empty() {
            self.number += 1;
            match self.read().map_err(|cause| cause.at(self.number))? {
                Some(text) => self.regroup(Line { number: self.number, text })?,
                None => return Ok(self.open_list.take()),
            }
        }
        Ok(self.ready.pop_front())
    }

    /// A line ends in LF, CR LF or CR.
    fn read(&mut self) -> Result<Option<String>, Cause> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf().map_err(Cause::Io)?;
            if std::mem::take(&mut self.after_carriage_return) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            bytes.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            if bytes.len() > MAX_LINE {
                return Err(Cause::EndlessLine);
            } else if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);
            if end.is_some() || used == 0 {
                // Files that were joined with `cat` have byte-order marks inside.
                return Ok(Some(
                    String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into(),
                ));
            }
        }
    }

    fn regroup(&mut self, line: Line) -> Result<(), ReadError> {
        let trimmed = line.text.trim();
        if let Some(mut list) = self.open_list.take() {
            let item = trimmed.trim_end_matches(',');
            let has_items = !list.text.ends_with('[');
            if item == "]" && has_items {
                list.text.push(']');
                self.ready.push_back(list);
                return Ok(());
            } else if (1..=6).contains(&item.len()) && !item.contains([',', ' ', '[', ']']) {
                list.text.push_str(trimmed);
                list.text.push(' ');
                if list.text.len() > MAX_LINE {
                    return Err(Cause::EndlessLine.at(list.number));
                }
                self.open_list = Some(list);
                return Ok(());
            }
            self.ready.push_back(list);
        }
        let is_nested = |text: &str| text.matches('[').count() > 2 && text.contains("],");
        if trimmed.ends_with('[') {
            self.open_list = Some(Line { number: line.number, text: trimmed.into() });
        } else if is_nested(trimmed) && !trimmed.starts_with(['#', '%', '/', 'c']) {
            let lists = trimmed.split_inclusive(']');
            self.ready.extend(lists.map(|text| Line { number: line.number, text: text.into() }));
        } else {
            self.ready.push_back(line);
        }
        Ok(())
    }
}
