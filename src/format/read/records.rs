//! A file's records, each with what the text around it says.

use std::io::Read;
use std::mem;

use super::detect::{self, Start};
use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::{Layout, ReadOptions, StoredSolutions};
use super::record::{Event, Parser, Record};
use super::stored;
use super::unread::{self, Unread};
use crate::grid::Puzzle;

/// The records of a file. A fault of the file as a whole ends it. If no record came before, the fault
/// is yielded as an error. Otherwise it is yielded as a last record, so that the answers show where
/// they break off.
pub(crate) struct Records {
    input: Input,
    options: ReadOptions,
    /// `None` until the layout is known.
    parser: Option<Box<dyn Parser>>,
    /// What came after the last record, if it has been read already.
    ahead: Option<Result<Record, ReadError>>,
    /// What may be a rule in the text above the last record. A title may speak of all puzzles below it.
    text_above: Unread,
    /// The same for the text below the last record, as far as it has been read.
    text_below: Unread,
    last_puzzle: Option<Puzzle>,
    has_started: bool,
    /// The layout has come to the end of the file, or to an error.
    is_over: bool,
    /// Advice that the caller has not taken yet.
    advice: Option<ReadError>,
    /// A file gets advice only once.
    has_advised: bool,
}

impl Records {
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        Self {
            input: Input::new(input),
            options,
            parser: None,
            ahead: None,
            text_above: Unread::default(),
            text_below: Unread::default(),
            last_puzzle: None,
            has_started: false,
            is_over: false,
            advice: None,
            has_advised: false,
        }
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub fn take_advice(&mut self) -> Option<ReadError> {
        self.advice.take()
    }

    fn next_event(&mut self) -> Result<Option<Event>, ReadError> {
        if self.parser.is_none() {
            match detect::start(&mut self.input, &self.options)? {
                Some(Start::Layout(parser)) => self.parser = Some(parser),
                Some(Start::Text(line)) => return Ok(Some(Event::Text(line))),
                None => {}
            }
        }
        match &mut self.parser {
            Some(parser) => parser.next(&mut self.input, &self.options),
            None => Ok(None),
        }
    }

    /// Reads through any text to the next record. `None` at the end of the file.
    fn next_from_parser(&mut self) -> Result<Option<Record>, ReadError> {
        while let Some(event) = self.next_event()? {
            match event {
                Event::Text(Line { number, text, .. }) => {
                    unread::check_is_no_rule_line(&text).map_err(|cause| cause.at(number))?;
                    self.text_below.add(&unread::in_prose(&text));
                }
                Event::Comments(comments) => self.text_below.add(&comments),
                Event::Record(record) => {
                    // `Killer` above a puzzle with cages is its title, and concerns no other puzzle.
                    if let Some(puzzle) = record.puzzle() {
                        self.text_below.drop_rules_of(puzzle);
                    }
                    return Ok(Some(record));
                }
            }
        }
        Ok(None)
    }

    fn read_ahead(&mut self) {
        if self.ahead.is_none() && !self.is_over {
            self.ahead = self.next_from_parser().transpose();
            self.is_over = !matches!(self.ahead, Some(Ok(_)));
        }
    }

    /// Takes the record ahead. The text that was below the last record is then above this one.
    fn advance(&mut self) -> Option<Result<Record, ReadError>> {
        self.read_ahead();
        self.text_above.add(&mem::take(&mut self.text_below));
        self.ahead.take()
    }

    /// Under `--check`, the next grid of a plain text may be this record's solution.
    fn take_solution_below(&mut self, record: &mut Record) {
        self.read_ahead();
        let Some(Ok(next)) = &self.ahead else { return };
        let is_solution = match &next.entry {
            Ok(entry) => {
                let lowest = entry.puzzle.board().lowest();
                let has_same_values =
                    record.puzzle().is_none_or(|puzzle| puzzle.board().lowest() == lowest);
                entry.is_full() && next.stored.is_none() && has_same_values
            }
            // A damaged grid is taken for a damaged solution only below a sound puzzle, since two
            // damaged grids in a row may be two puzzles.
            Err(error) => record.entry.is_ok() && !matches!(*error.cause, Cause::Missing),
        };
        if !is_solution {
            return;
        }
        if let Some(Ok(solution)) = self.advance() {
            record.unread.add(&solution.unread);
            record.stored = Some(solution.into_stored());
        }
    }

    /// The lines below a puzzle may be its solution or its rules, so its answer has to wait for them.
    fn look_below(&mut self, record: &mut Record) {
        let is_paired = self.options.solutions == StoredSolutions::Pair;
        if is_paired && record.is_plain_text && record.stored.is_none() {
            self.take_solution_below(record);
        }
        self.read_ahead();
        // A misplaced rule below the puzzle may be meant for it, so that error takes the puzzle's place.
        let is_misplaced_rule = |next: &mut Result<Record, ReadError>| match next {
            Err(error) => matches!(*error.cause, Cause::StrayRule(_) | Cause::Regions),
            Ok(_) => false,
        };
        if let Some(Err(error)) = self.ahead.take_if(is_misplaced_rule) {
            record.entry = Err(error);
        }
    }

    /// Advises if the grid may be the solution of the puzzle before it. Refuses it if it is smaller than
    /// that puzzle and ends the file without a line end, since it may be the start of a larger grid.
    fn compare_with_last(&mut self, record: &mut Record) {
        let Ok(entry) = &record.entry else { return };
        let Some(last) = self.last_puzzle.replace(entry.puzzle.clone()) else { return };
        if record.is_plain_text && !self.has_advised && entry.completes(&last) {
            self.advice = Some(Cause::MayBeSolution.at(entry.line));
            self.has_advised = true;
        }
        if record.may_be_cut_off && entry.puzzle.board().rows() < last.board().rows() {
            record.entry = Err(Cause::CutOff.at(entry.line));
        }
    }

    /// Adds the caller's rules, and leaves as unread only what the puzzle's rules do not account for.
    fn settle_rules(&self, record: &mut Record) {
        if !self.options.rules.is_empty() {
            let as_written = record.puzzle().cloned();
            record.amend(|entry| Ok(self.options.rules.added_to(&entry.puzzle)?));
            let needs_voiding = self.options.fields && record.puzzle() != as_written.as_ref();
            if needs_voiding && let Some(passthrough) = &mut record.passthrough {
                passthrough.void_results();
            }
        }
        record.unread.add(&self.text_above);
        record.unread.add(&self.text_below);
        if let Ok(entry) = &record.entry {
            record.unread.drop_rules_of(&entry.puzzle);
        }
    }

    /// A stored solution is needed by a link and by `--check`. It can also show that something unread
    /// does not change the puzzle's answer.
    fn read_solution_if_needed(&self, record: &mut Record) {
        let is_needed = self.options.keeps_solutions
            || self.options.solutions == StoredSolutions::Pair
            || record.unread.strength().is_some();
        if is_needed {
            stored::read_own(record, &self.options);
        }
    }

    /// CSV output waits for a record that shows which fields there are. It must not wait under
    /// `--layout lines`, where each line gets its answer at once.
    fn note_if_fields_are_lacking(&self, record: &mut Record) {
        let may_wait = record.entry.is_err() && self.options.layout != Some(Layout::Lines);
        if let Some(passthrough) = record.passthrough_if_wanted(&self.options) {
            passthrough.may_lack_fields = may_wait && passthrough.fields.is_empty();
        }
    }
}

impl Iterator for Records {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = !self.has_started;
        self.has_started = true;
        let mut record = match self.advance() {
            Some(Ok(record)) => record,
            Some(Err(error)) if is_first => return Some(Err(error)),
            Some(Err(error)) => {
                let line = error.line();
                Record::on_line(Err(Cause::EndsFile(error.cause)), line)
            }
            None if is_first => return Some(Err(detect::no_column(&self.options).at(1))),
            None => return None,
        };
        // Under `--layout lines`, each line gets its own answer, whatever follows it.
        if self.options.layout != Some(Layout::Lines) {
            self.look_below(&mut record);
        }
        self.compare_with_last(&mut record);
        self.settle_rules(&mut record);
        self.read_solution_if_needed(&mut record);
        refuse_if_box_is_in_doubt(&mut record);
        self.note_if_fields_are_lacking(&mut record);
        Some(Ok(record))
    }
}

/// Givens that clash under a box that was only guessed may show that the guess was wrong.
fn refuse_if_box_is_in_doubt(record: &mut Record) {
    if let Ok(entry) = &record.entry
        && entry.is_box_guessed
        && entry.puzzle.clash().is_some()
        && let Some(doubt) = entry.doubt_about_box()
    {
        record.entry = Err(doubt.at(entry.line));
    }
}
