//! Records from text. A file has one layout, which [`detect`] chooses from its first data, and no
//! layout calls another: [`native`], [`lines`], [`rows`], [`csv`], [`json`], [`givens`] or [`sections`].
//!
//! Each record gives one answer. What is passed over between records is [`unread`] if it may be a rule.

mod cells;
mod csv;
mod detect;
mod error;
mod givens;
mod grid_text;
mod input;
mod json;
mod lines;
mod native;
mod options;
mod parts;
mod record;
mod rows;
mod sections;
mod split;
mod token;
mod unread;

use std::io::Read;

use crate::grid::Puzzle;
use detect::Start;
pub(crate) use error::Cause;
pub use error::ReadError;
use input::{Input, Line};
pub(crate) use lines::is_puzzle_line;
pub use options::ReadOptions;
pub(crate) use options::{Column, Layout, StoredSolutions};
pub use record::Entry;
use record::{Event, Parser};
pub(crate) use record::{Field, Mismatch, Record};

/// The records of a file. An error is a fault of the file as a whole, and ends it. If that happens
/// below other records, it is a last record, so that the answers show where they break off.
pub(crate) struct Records {
    input: Input,
    options: ReadOptions,
    /// `None` until the layout is known.
    parser: Option<Box<dyn Parser>>,
    /// What came after the last record, if it has been read already.
    ahead: Option<Result<Record, ReadError>>,
    /// What may be a rule in the titles so far. A title may speak of all the puzzles below it.
    unread: Vec<String>,
    last_puzzle: Option<Puzzle>,
    has_record: bool,
    is_over: bool,
    /// Given at most once.
    advice: Option<Option<ReadError>>,
}

impl Records {
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self {
            input: Input::new(input),
            options,
            parser: None,
            ahead: None,
            unread: Vec::new(),
            last_puzzle: None,
            has_record: false,
            is_over: false,
            advice: None,
        }
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn take_advice(&mut self) -> Option<ReadError> {
        self.advice.as_mut()?.take()
    }

    fn next_event(&mut self) -> Result<Option<Event>, ReadError> {
        if self.parser.is_none() {
            match detect::start(&mut self.input, &self.options)? {
                Some(Start::Layout(parser)) => self.parser = Some(parser),
                Some(Start::Text(line)) => return Ok(Some(Event::Text(line))),
                None => {}
            }
        }
        self.parser.as_mut().map_or(Ok(None), |parser| parser.next(&mut self.input, &self.options))
    }

    fn note(&mut self, Line { number, text }: Line) -> Result<(), ReadError> {
        // The comments of the native format and of our own output say what they like.
        if !text.trim_start().starts_with("c ")
            && let Some(thing) = unread::in_text(&text).map_err(|cause| cause.at(number))?
        {
            unread::note(&mut self.unread, [thing]);
        }
        Ok(())
    }

    /// Reads up to and including the next record.
    fn read_ahead(&mut self) {
        while self.ahead.is_none() && !self.is_over {
            match self.next_event() {
                Ok(Some(Event::Text(line))) => self.ahead = self.note(line).err().map(Err),
                Ok(Some(Event::Record(record))) => self.ahead = Some(Ok(record)),
                Ok(None) => self.is_over = true,
                Err(error) => self.ahead = Some(Err(error)),
            }
            self.is_over |= matches!(self.ahead, Some(Err(_)));
        }
    }

    /// The lines below a puzzle may be its rules or its solution, so its answer has to wait for them.
    fn look_below(&mut self, record: &mut Record) {
        let wants_solution = self.options.solutions == StoredSolutions::Pair
            && record.is_plain_text
            && record.stored.is_none();
        self.read_ahead();
        let is_solution = |next: &Record| match &next.entry {
            Ok(entry) => entry.is_full() && next.stored.is_none(),
            // Two damaged lines in a row may be two puzzles.
            Err(error) => record.entry.is_ok() && !matches!(*error.cause, Cause::Missing),
        };
        match self.ahead.take() {
            Some(Ok(next)) if wants_solution && is_solution(&next) => {
                record.stored = Some(next.into_stored())
            }
            Some(Err(error)) if matches!(*error.cause, Cause::StrayRule(_) | Cause::Regions) => {
                record.entry = Err(error);
            }
            other => self.ahead = other,
        }
        let Ok(entry) = &record.entry else { return };
        let last = self.last_puzzle.replace(entry.puzzle.clone());
        let may_be_solution =
            record.is_plain_text && last.is_some_and(|last| entry.completes(&last));
        if may_be_solution && self.advice.is_none() {
            self.advice = Some(Some(Cause::MayBeSolution.at(entry.line)));
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_ahead();
        let had_record = std::mem::replace(&mut self.has_record, true);
        let Some(next) = self.ahead.take() else {
            return (!had_record).then(|| Err(detect::no_column(&self.options).at(1)));
        };
        let mut record = match (next, had_record) {
            (Ok(record), _) => record,
            (Err(error), false) => return Some(Err(error)),
            (Err(error), true) => {
                let line = error.line();
                Record::on_line(Err(Cause::EndsFile(error.cause)), line)
            }
        };
        if self.options.layout != Some(Layout::Lines) {
            self.look_below(&mut record);
        }
        unread::note(&mut record.unread, self.unread.iter().cloned());
        if !self.options.rules.is_empty() {
            record.amend(|entry| Ok(self.options.rules.added_to(&entry.puzzle)?));
        }
        if let Ok(entry) = &record.entry
            && entry.is_box_guessed
            && entry.puzzle.clash().is_some()
            && let Some(doubt) = entry.doubt_about_box()
        {
            record.entry = Err(doubt.at(entry.line));
        }
        Some(Ok(record))
    }
}
