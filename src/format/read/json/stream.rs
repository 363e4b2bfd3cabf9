//! Cutting JSON values out of the input.

use serde_json::value::RawValue;

use crate::format::read::error::{Cause, MAX_RECORD, ReadError};
use crate::format::read::input::{Input, Line};

const MAX_DEPTH: usize = 32;

/// Skips white space and commas, and returns the byte after them without taking it.
pub(super) fn next_byte(input: &mut Input) -> Result<Option<u8>, ReadError> {
    loop {
        let bytes = input.bytes()?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let skipped = bytes.iter().take_while(|byte| b" \t\n,".contains(byte)).count();
        let next = bytes.get(skipped).copied();
        input.consume(skipped);
        if next.is_some() {
            return Ok(next);
        }
    }
}

/// Takes the value that starts here, with the number of its first line. Fails unless it is valid.
pub(super) fn next_value(input: &mut Input) -> Result<Line, ReadError> {
    let first_line = input.line();
    let mut value = Vec::new();
    let mut nesting = Nesting::default();
    loop {
        let bytes = input.bytes()?;
        let end = nesting.scan(bytes);
        let is_complete = end.is_some() || bytes.is_empty();
        let count = end.unwrap_or(bytes.len());
        value.extend_from_slice(&bytes[..count]);
        input.consume(count);
        if value.len() > MAX_RECORD {
            return Err(Cause::TooLong("JSON record").at(first_line));
        }
        if is_complete {
            break;
        }
    }
    let text = String::from_utf8_lossy(&value).into_owned();
    check(&text, first_line)?;
    Ok(Line::new(first_line, text))
}

/// Fails unless the text, which starts on this line, is one value of limited depth.
pub(super) fn check(text: &str, line: usize) -> Result<(), ReadError> {
    let mut nesting = Nesting::default();
    nesting.scan(text.as_bytes());
    if nesting.deepest > MAX_DEPTH {
        return Err(Cause::Limit("the JSON is nested deeper than", MAX_DEPTH).at(line));
    }
    let Err(error) = serde_json::from_str::<&RawValue>(text) else { return Ok(()) };
    // The position in serde's message counts from the start of the value, not of the file.
    let message = error.to_string();
    let without_position = message.split(" at line ").next().unwrap_or_default();
    Err(Cause::BrokenJson(without_position.into()).at(line + error.line().saturating_sub(1)))
}

/// Follows brackets and quotes, to find where a value ends.
#[derive(Default)]
struct Nesting {
    depth: usize,
    deepest: usize,
    is_in_string: bool,
    /// The last byte was a backslash in a string.
    is_escaped: bool,
}

impl Nesting {
    /// Follows the value's next bytes. If it ends among them, returns how many belong to it.
    fn scan(&mut self, bytes: &[u8]) -> Option<usize> {
        for (i, &byte) in bytes.iter().enumerate() {
            if self.is_escaped {
                self.is_escaped = false;
                continue;
            }
            match byte {
                b'"' => self.is_in_string = !self.is_in_string,
                _ if self.is_in_string => self.is_escaped = byte == b'\\',
                // A number or a word such as `null` has no closing mark, and ends before what follows it.
                b',' | b']' | b'}' | b'\n' if self.depth == 0 => return Some(i),
                b'[' | b'{' => {
                    self.depth += 1;
                    self.deepest = self.deepest.max(self.depth);
                }
                b']' | b'}' => self.depth -= 1,
                _ => continue,
            }
            if self.depth == 0 && !self.is_in_string {
                return Some(i + 1);
            }
        }
        None
    }
}
