//! The native format: `p W H`, then any title, author, board and rule lines, then the cells with line
//! breaks anywhere.
//!
//! This file finds where each puzzle starts and ends. [`syntax`] tells the kinds of line apart, and
//! [`puzzle`] gathers one puzzle from its lines.

mod puzzle;
mod syntax;

use std::iter;

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::record::{Event, Parser, Record};
use super::unread::{self, Strength, Unread};
use super::{passthrough, token};
use crate::format::excerpt;
use puzzle::NativePuzzle;
pub(super) use syntax::{is_comment, is_header};

/// The most megabytes in one puzzle's rule lines.
const MAX_RULES_MB: usize = 32;

#[derive(Default)]
pub(super) struct Native {
    /// After a fault, all cells and rules up to the next `p` line belong to the puzzle that had it.
    is_skipping: bool,
    /// The comments below the last grid's cells, which may be the next grid's title.
    comments_below: Option<Unread>,
}

impl Parser for Native {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        if let Some(comments) = self.comments_below.take() {
            return Ok(Some(Event::Comments(comments)));
        }
        while let Some(line) = input.next_line()? {
            let (text, comment) = syntax::split_off_comment(&line.text, options);
            if is_header(text, options) {
                let comments_below = self.comments_below.insert(Unread::default());
                let written = text_of_record(&line, input, options);
                let mut record = read_puzzle(&line, input, comments_below, options)?;
                record.keep_text(&written, options);
                self.is_skipping = record.entry.is_err();
                return Ok(Some(Event::Record(record)));
            }
            if text.trim().is_empty() || token::is_ruler(text) {
                return Ok(Some(Event::Comments(unread::in_prose(comment))));
            }
            if let Some(unread) = unread::in_board_line(text, Strength::Stated) {
                // After a fault, the line is one of the damaged puzzle's own.
                if self.is_skipping {
                    continue;
                }
                return Ok(Some(Event::Comments(unread)));
            }
            let is_skipped_rule = self.is_skipping && syntax::is_part_of_rule(text);
            if token::is_title(text) && !is_skipped_rule {
                return Ok(Some(Event::Text(line)));
            }
            if !self.is_skipping {
                self.is_skipping = true;
                let mut record = Record::new(Err(Cause::Header(excerpt(text))), line.number);
                record.keep_text(&text_of_record(&line, input, options), options);
                return Ok(Some(Event::Record(record)));
            }
        }
        Ok(None)
    }
}

/// The line just taken and those up to the next `p` line, which are left in the input. Comments at the
/// end are left out, as they may be the next puzzle's title. It is empty if the caller wants no text.
fn text_of_record(first: &Line, input: &mut Input, options: &ReadOptions) -> String {
    if !options.fields {
        return String::new();
    }
    let is_p_line = |line: &str| is_header(syntax::split_off_comment(line, options).0, options);
    let later_lines = input.peek().take_while(|line| !is_p_line(line));
    let mut text = passthrough::join_lines(iter::once(first.text.clone()).chain(later_lines));
    while let Some((above, last)) = text.rsplit_once('\n')
        && (last.trim().is_empty() || is_comment(last, options))
    {
        text.truncate(above.len());
    }
    text
}

/// Reads up to the next `p` line or, once the grid is full, up to a title. A damaged puzzle is a record,
/// whereas an error ends the file.
fn read_puzzle(
    header: &Line,
    input: &mut Input,
    comments_below: &mut Unread,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let start = header.number;
    let (text, comment) = syntax::split_off_comment(&header.text, options);
    let mut puzzle = match NativePuzzle::from_header(text, options) {
        Ok(puzzle) => puzzle,
        Err(cause) => return Ok(Record::new(Err(cause), start)),
    };
    puzzle.unread.add(&unread::in_prose(comment));
    while let Some(line) = input.next_line()? {
        // A title is looked for before any comment is cut off, since `title Puzzle #3` has none.
        match puzzle.take_credit(&line.text) {
            Ok(true) => continue,
            Ok(false) => {}
            Err(cause) => return Ok(Record::new(Err(cause), line.number)),
        }
        let (text, comment) = syntax::split_off_comment(&line.text, options);
        if is_header(text, options) || (puzzle.has_all_cells() && token::is_title(text)) {
            input.put_back();
            break;
        }
        let comments =
            if puzzle.has_all_cells() { &mut *comments_below } else { &mut puzzle.unread };
        comments.add(&unread::in_prose(comment));
        if let Err(cause) = puzzle.take_line(line.number, text, options) {
            return Ok(Record::new(Err(cause), line.number));
        }
        if puzzle.rule_bytes() > MAX_RULES_MB << 20 {
            return Err(Cause::Limit("the megabytes of rules are above", MAX_RULES_MB).at(start));
        }
    }
    Ok(Record { is_plain_text: true, ..puzzle.into_record(start, options) })
}
