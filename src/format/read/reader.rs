//! What holds for the records of every layout.

use std::collections::VecDeque;
use std::io::{Cursor, Read};
use std::iter::{self, Peekable};
use std::mem::{Discriminant, discriminant};
use std::str::FromStr;
use std::sync::Arc;

use super::entry::Entry;
use super::error::{Cause, ReadError};
use super::event::{Event, Record};
use super::input::Input;
use super::layout::{self, Events};
use super::options::{Layout, ReadOptions, StoredSolutions};
use crate::format::{ExtraRules, text};
use crate::grid::Puzzle;

/// Streams the puzzles in a text of any supported layout, plain or gzipped.
///
/// A damaged puzzle yields an error in its place, and reading goes on. A text without any puzzle
/// yields one error.
pub struct Reader {
    events: Peekable<Events>,
    /// Whether a puzzle of plain text that has no solution beside it takes the next grid for one.
    pairs_grids: bool,
    /// Every line is to get an answer of its own.
    is_lines: bool,
    rules: Arc<ExtraRules>,
    has_record: bool,
    last_puzzle: Option<Puzzle>,
    /// How many errors have followed the one that listed the layouts.
    repeats: Option<usize>,
    warnings: VecDeque<ReadError>,
    warned_of: Vec<Discriminant<Cause>>,
}

impl Reader {
    /// Reads from `input` as puzzles are asked for.
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        let pairs_grids = options.solutions == StoredSolutions::Pair;
        let is_lines = options.layout == Some(Layout::Lines);
        let rules = Arc::clone(&options.rules);
        let start = move || match text(input) {
            Ok(text) => layout::read(Input::new(text, 1), options),
            Err(error) => Box::new(iter::once(Cause::Io(error).at(1).into())),
        };
        let events: Events = Box::new(iter::once_with(start).flatten());
        let (has_record, last_puzzle, repeats, warnings, warned_of) = Default::default();
        Self {
            events: events.peekable(),
            pairs_grids,
            is_lines,
            rules,
            has_record,
            last_puzzle,
            repeats,
            warnings,
            warned_of,
        }
    }

    /// The next note of text that was passed over so far, though it may be data or a rule. Each
    /// kind is noted once in a file, but a drawing in an f-puzzle each time.
    pub fn take_warning(&mut self) -> Option<ReadError> {
        self.warnings.pop_front()
    }

    fn warn(&mut self, warning: ReadError) {
        if !self.warned_of.contains(&discriminant(&warning.cause)) {
            self.warned_of.push(discriminant(&warning.cause));
            self.warnings.push_back(warning);
        }
    }

    fn next_record_if(&mut self, fits: impl Fn(&Record) -> bool) -> Option<Record> {
        loop {
            match self.events.next_if(|event| !matches!(event, Event::Record(r) if !fits(r)))? {
                Event::Record(record) => return Some(record),
                Event::Warning(warning) => self.warn(warning),
            }
        }
    }

    pub(crate) fn next_record(&mut self) -> Option<Record> {
        let is_first = !std::mem::replace(&mut self.has_record, true);
        let Some(mut record) = self.next_record_if(|_| true) else {
            return is_first.then(|| Err(Cause::NoPuzzle(None).at(1)).into());
        };
        self.warnings.extend(record.warning.take().map(|warning| *warning));
        let is_loose = |record: &Record| record.stands_alone && record.solution.is_none();
        if self.pairs_grids && is_loose(&record) {
            // Two damaged lines in a row may be two puzzles, so both are reported.
            let is_damaged_solution = |error: &ReadError| {
                record.item.is_ok() && error.is_one_puzzle() && !error.is_missing_puzzle()
            };
            let is_solution = |next: &Record| {
                is_loose(next)
                    && next.item.as_ref().map_or_else(is_damaged_solution, Entry::is_full)
            };
            record.solution = self.next_record_if(is_solution).map(|next| Box::new(next.item));
        }
        match &mut record.item {
            Ok(entry) => {
                let last = self.last_puzzle.replace(entry.puzzle.clone());
                if record.stands_alone && last.is_some_and(|last| entry.completes(&last)) {
                    self.warn(Cause::MayBeSolution.at(entry.line));
                }
                if let Some(repeats @ 1..) = self.repeats.take() {
                    self.warn(Cause::Repeats(repeats).at(entry.line));
                }
            }
            Err(error) if self.last_puzzle.is_none() && error.is_one_puzzle() && !self.is_lines => {
                error.is_repeat = self.repeats.is_some();
                self.repeats =
                    self.repeats.map(|n| n + 1).or_else(|| error.list_layouts().then_some(0));
            }
            Err(_) => {}
        }
        if !self.rules.is_empty() {
            record.item =
                record.item.and_then(|entry| entry.under(|puzzle| self.rules.added_to(puzzle)));
        }
        Some(record)
    }
}

impl Iterator for Reader {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_record().map(|record| record.item)
    }
}

/// Reads a text that holds exactly one puzzle, in any layout.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(Cursor::new(text.to_owned()), ReadOptions::default());
        let entry = reader.next().unwrap_or_else(|| Err(Cause::NoPuzzle(None).at(1)))?;
        match reader.next() {
            Some(next) => Err(Cause::SeveralPuzzles.at(next?.line)),
            None => Ok(entry.puzzle),
        }
    }
}
