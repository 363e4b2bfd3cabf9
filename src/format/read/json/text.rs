//! JSON as text: cutting values out of a stream, and looking into one without building a tree.
//!
//! A value stays a slice of what was read, which keeps its line, its order and its numbers as written.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::format::read::error::{Cause, MAX_RECORD, ReadError};
use crate::format::read::input::{Input, Line};

const MAX_DEPTH: usize = 32;

/// Skips white space and commas, and returns the byte after them.
pub(super) fn next_byte(input: &mut Input) -> Result<Option<u8>, ReadError> {
    loop {
        let bytes = input.bytes()?;
        let count = bytes.iter().take_while(|byte| b" \t\n,".contains(byte)).count();
        let (next, is_at_end) = (bytes.get(count).copied(), bytes.is_empty());
        input.consume(count);
        if next.is_some() || is_at_end {
            return Ok(next);
        }
    }
}

/// Follows brackets and quotes, to find where a value ends.
#[derive(Default)]
struct Nesting {
    depth: usize,
    deepest: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Nesting {
    /// How many of these bytes belong to the value, if it ends among them.
    fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        for (i, &byte) in bytes.iter().enumerate() {
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => continue,
                b'"' => self.is_in_string = !self.is_in_string,
                _ if self.is_in_string => self.is_escaped = byte == b'\\',
                b',' | b']' | b'}' | b'\n' if self.depth == 0 => return Some(i),
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => self.depth -= 1,
                _ => continue,
            }
            self.deepest = self.deepest.max(self.depth);
            if self.depth == 0 && !self.is_in_string {
                return Some(i + 1);
            }
        }
        None
    }
}

/// Takes the value that starts here, which must be valid.
pub(super) fn next_value(input: &mut Input) -> Result<Line, ReadError> {
    let (number, mut text, mut nesting) = (input.line(), Vec::new(), Nesting::default());
    loop {
        let bytes = input.bytes()?;
        let end = nesting.end_in(bytes);
        let count = end.unwrap_or(bytes.len());
        text.extend_from_slice(&bytes[..count]);
        input.consume(count);
        if text.len() > MAX_RECORD {
            return Err(Cause::TooLong("JSON record").at(number));
        } else if end.is_some() || count == 0 {
            let text = String::from_utf8_lossy(&text).into_owned();
            check(&text, number)?;
            return Ok(Line::new(number, text));
        }
    }
}

/// Fails unless the text, which starts on this line, is one value of limited depth.
pub(super) fn check(text: &str, line: usize) -> Result<(), ReadError> {
    let mut nesting = Nesting::default();
    nesting.end_in(text.as_bytes());
    if nesting.deepest > MAX_DEPTH {
        return Err(Cause::Limit("the JSON is nested deeper than", MAX_DEPTH).at(line));
    }
    serde_json::from_str::<&RawValue>(text).map(drop).map_err(|error| {
        // The error's own position counts from the start of the value, not of the file.
        let cause = error.to_string().split(" at line ").take(1).collect();
        Cause::BrokenJson(cause).at(line + error.line().saturating_sub(1))
    })
}

/// A value that has passed [`check`], or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// A string's content, or else the value as it was written.
    pub fn text(self) -> Cow<'a, str> {
        match self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            Some(escaped) => {
                serde_json::from_str::<String>(self.0).map_or(escaped.into(), Cow::Owned)
            }
            None => self.0.into(),
        }
    }

    /// Nothing, unless it is a list.
    pub fn items(self) -> Vec<Self> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        items.into_iter().map(|item| Self(item.get())).collect()
    }

    /// Nothing, unless it is an object.
    pub fn members(self) -> Vec<(String, Self)> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        let mut members: Vec<_> = members.into_iter().map(|(k, v)| (k, Self(v.get()))).collect();
        members.sort_by_key(|(_, value)| value.0.as_ptr());
        members
    }
}
