//! JSON, as one document or one a line, parsed as a stream. [`records`] finds the puzzles in it.

mod list;
mod records;
mod variants;

use std::cell::RefCell;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::sync_channel;

use serde::de::{self, Deserialize, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess};
use serde_json::{Deserializer, Value};

use super::error::{Cause, ReadError};
use super::event::Event;
use super::input::Input;
use super::options::ReadOptions;
use super::plain;
use records::Records;

/// How a file parts its top-level values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Framing {
    Documents,
    /// JSON Lines, where a broken line costs only its own record.
    Lines,
}

/// `None` unless JSON starts here. Lists as Python or NumPy print them are left to be read as rows.
pub(super) fn fits(input: &mut Input) -> Option<Framing> {
    let first = input.peek_line().filter(|text| text.trim_start().starts_with(['{', '[']))?;
    let is_object = |text: &str| text.trim_start().starts_with('{') && text.contains("\":");
    let is_followed = |input: &mut Input| input.texts().nth(1).is_some_and(|text| is_object(&text));
    if is_object(&first)
        && (serde_json::from_str::<IgnoredAny>(&first).is_ok() || input.look_ahead(is_followed))
    {
        return Some(Framing::Lines);
    }
    let is_cell = |value: &Value| value.to_string().len() <= 5 && !value.is_array();
    let row = input.look_ahead(|input| {
        Vec::<Value>::deserialize(&mut Deserializer::from_reader(input.take(1 << 14)))
    });
    let fits = match input
        .look_ahead(|input| IgnoredAny::deserialize(&mut Deserializer::from_reader(input)))
    {
        Ok(_) => !row.is_ok_and(|row| row.iter().all(is_cell)),
        // JSON with a flaw, such as a comma too many, is read as text, unless that would take its
        // solutions for puzzles.
        Err(error) => {
            error.is_eof() || input.texts().any(|text| text.to_lowercase().contains("\"solution"))
        }
    };
    fits.then_some(Framing::Documents)
}

/// serde calls its visitor, whereas the reader is an iterator, so the parser gets a thread.
pub(super) fn read(
    input: Input,
    framing: Framing,
    options: ReadOptions,
) -> impl Iterator<Item = Event> {
    let (out, events) = sync_channel(256);
    let spawned = std::thread::Builder::new().spawn(move || {
        let parser = Parser { input: input.into(), records: Records::new(options, out).into() };
        if let Err(error) = parser.read_all(framing) {
            parser.records.borrow_mut().send(error.into());
        }
    });
    spawned.err().map(|error| Cause::Io(error).at(1).into()).into_iter().chain(events)
}

struct Parser {
    input: RefCell<Input>,
    records: RefCell<Records>,
}

impl Parser {
    fn last_line(&self) -> usize {
        self.input.borrow().last_line
    }

    fn read_all(&self, framing: Framing) -> Result<(), ReadError> {
        // An error's own position counts from the start of the value, not of the file.
        let cause =
            |error: serde_json::Error| error.to_string().split(" at line ").take(1).collect();
        while !self.records.borrow().is_abandoned {
            let mut input = self.input.borrow_mut();
            let line = input.line;
            match input.fill_buf().map_err(|error| Cause::Io(error).at(line))?.first() {
                None => break,
                Some(b' ' | b'\t' | b'\n' | b',' | b';') => input.consume(1),
                Some(b'{' | b'[') if framing == Framing::Documents => {
                    drop(input);
                    let parsed = self.deserialize(&mut Deserializer::from_reader(self));
                    parsed.map_err(|error| Cause::BrokenJson(cause(error)).at(self.last_line()))?;
                }
                Some(_) => {
                    let text = input.next_line()?.map(|line| line.text).unwrap_or_default();
                    drop(input);
                    let value = text.trim_end_matches([',', ' ']);
                    if !value.starts_with(['{', '[']) {
                        let records = &mut *self.records.borrow_mut();
                        plain::read(line, &text, &records.options).for_each(|e| records.send(e));
                    } else if let Err(error) = serde_json::from_str::<IgnoredAny>(value)
                        .and_then(|_| self.deserialize(&mut Deserializer::from_str(value)))
                    {
                        self.records
                            .borrow_mut()
                            .fail(Cause::BrokenJsonLine(cause(error)).on_line(line));
                    }
                }
            }
        }
        Ok(())
    }

    fn scalar<E>(&self, value: impl Into<Value>) -> Result<(), E> {
        self.records.borrow_mut().scalar(self.last_line(), value.into());
        Ok(())
    }
}

impl Read for &Parser {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.records.borrow().is_abandoned { Ok(0) } else { self.input.borrow_mut().read(out) }
    }
}

impl<'de> DeserializeSeed<'de> for &Parser {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<(), E> {
            self.scalar(value)
        }
    )*};
}

impl<'de> de::Visitor<'de> for &Parser {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("any value")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<(), E> {
        self.scalar(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        self.records.borrow_mut().open(self.last_line(), true);
        while list.next_element_seed(self)?.is_some() {}
        self.records.borrow_mut().close();
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        let (line, mut next) = (self.last_line(), object.next_key::<String>()?);
        // This is how serde_json hands over a number as it was written.
        if next.as_deref() == Some("$serde_json::private::Number") {
            let number = object.next_value::<String>()?.parse::<serde_json::Number>();
            return self.scalar(number.map_err(de::Error::custom)?);
        }
        self.records.borrow_mut().open(line, false);
        while let Some(key) = next {
            self.records.borrow_mut().key = key;
            object.next_value_seed(self)?;
            next = object.next_key()?;
        }
        self.records.borrow_mut().close();
        Ok(())
    }
}
