//! The native format: `p W H`, then any title, author and rule lines, then the cells with line breaks anywhere.

use std::borrow::Cow;

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::record::{Entry, Event, Parser, Record};
use super::unread::{self, Unread};
use super::{comment, token};
use crate::format::{Metadata, Symbols, excerpt};
use crate::grid::{Puzzle, Rule, Shape, Value, parse_cell_name};

/// The most megabytes in one puzzle's rule lines.
const MAX_RULES_MB: usize = 32;

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"');
    text.split(separates).filter(|word| !word.is_empty())
}

fn starts_with_p(text: &str) -> bool {
    words(text).next().is_some_and(|word| word.eq_ignore_ascii_case("p"))
}

/// Whether the line is a `p` line, right or wrong, and no row of a large grid that starts with `p`.
pub(super) fn is_header(text: &str, options: &ReadOptions) -> bool {
    let is_sparse_row = text.matches([',', ';', '\t', '|']).count() >= 15;
    let is_symbol = options.is_symbol('p') || options.is_symbol('P');
    starts_with_p(text)
        && match (shape_in(text), words(text).count()) {
            (Some(Ok(shape)), 3) => !is_sparse_row || shape.side() >= 16,
            (Some(Ok(shape)), count) if count == 3 + shape.area() => true,
            (_, count) => count < 16 && !is_sparse_row && !is_symbol,
        }
}

fn shape_in(header: &str) -> Option<Result<Shape, Cause>> {
    let mut numbers = words(header).skip(1).map(|word| token::number(word.trim_start_matches('+')));
    Some(Shape::new(numbers.next()??, numbers.next()??).map_err(Cause::from))
}

pub(super) fn is_comment(text: &str, options: &ReadOptions) -> bool {
    text.trim_start().starts_with(['c', 'C']) && !options.is_symbol('c') && !options.is_symbol('C')
}

/// As in any layout, except that a line which starts with `c` is all comment.
fn split_off_comment<'a>(line: &'a str, options: &ReadOptions) -> (&'a str, &'a str) {
    if is_comment(line, options) {
        return ("", line);
    }
    comment::split_off(line, options)
}

/// Whether the line has the word `rule` or a cell, and so belongs to one puzzle's rules.
fn is_part_of_rule(text: &str) -> bool {
    let names_cell = |word: &str| word.split(['=', '!']).next().and_then(parse_cell_name).is_some();
    words(text).any(|word| names_cell(word) || word.eq_ignore_ascii_case("rule"))
}

/// A line's first word and the rest. A spreadsheet parts them with its separator, pads the row with
/// more of those, and quotes a text that has one.
fn key_and_text(line: &str) -> (&str, Cow<'_, str>) {
    let line = line.trim();
    let ends_key = |c: char| c.is_whitespace() || matches!(c, ':' | ',' | ';');
    let (key, rest) = line.split_at(line.find(ends_key).unwrap_or(line.len()));
    if !rest.starts_with([',', ';']) {
        return (key, rest.strip_prefix(':').unwrap_or(rest).trim().into());
    }
    let field = rest.trim_matches([',', ';', ' ']);
    match field.strip_prefix('"').and_then(|quoted| quoted.strip_suffix('"')) {
        Some(quoted) => (key, quoted.replace("\"\"", "\"").into()),
        None => (key, field.into()),
    }
}

fn starts_with_name_of_rule(text: &str) -> bool {
    words(text).next().is_some_and(|word| word.len() > 1 && Rule::is_name(word))
}

#[derive(Default)]
pub(super) struct Native {
    /// After a fault, all cells and rules up to the next `p` line belong to the puzzle that had it.
    is_skipping: bool,
    /// The comments below the last grid's cells, which may be the next one's title.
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
            let (text, comment) = split_off_comment(&line.text, options);
            let record = if is_header(text, options) {
                let comments_below = self.comments_below.insert(Unread::default());
                read_grid(&line, input, comments_below, options)?
            } else if text.trim().is_empty() || token::is_ruler(text) {
                return Ok(Some(Event::Comments(unread::in_prose(comment))));
            } else if token::is_title(text) && !(self.is_skipping && is_part_of_rule(text)) {
                return Ok(Some(Event::Text(line)));
            } else if self.is_skipping {
                continue;
            } else {
                Record::new(Err(Cause::Header(excerpt(text))), line.number)
            };
            self.is_skipping = record.entry.is_err();
            return Ok(Some(Event::Record(record)));
        }
        Ok(None)
    }
}

/// Reads up to the next `p` line or, once the grid is full, up to a title.
fn read_grid(
    header: &Line,
    input: &mut Input,
    comments_below: &mut Unread,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let start = header.number;
    let (text, comment) = split_off_comment(&header.text, options);
    let mut grid = match Grid::new(text, options) {
        Ok(grid) => grid,
        Err(cause) => return Ok(Record::new(Err(cause), start)),
    };
    grid.unread.add(&unread::in_prose(comment));
    while let Some(line) = input.next_line()? {
        // A title takes its whole line, since `Puzzle #3` has no comment.
        match grid.take_credit(&line.text) {
            Ok(true) => continue,
            Ok(false) => {}
            Err(cause) => return Ok(Record::new(Err(cause), line.number)),
        }
        let (text, comment) = split_off_comment(&line.text, options);
        if is_header(text, options) || grid.is_full() && token::is_title(text) {
            input.put_back();
            break;
        }
        let comments = if grid.is_full() { &mut *comments_below } else { &mut grid.unread };
        comments.add(&unread::in_prose(comment));
        if let Err(cause) = grid.take(line.number, text, options) {
            return Ok(Record::new(Err(cause), line.number));
        } else if grid.rule_bytes > MAX_RULES_MB << 20 {
            return Err(Cause::Limit("the megabytes of rules are above", MAX_RULES_MB).at(start));
        }
    }
    Ok(Record { is_plain_text: true, ..grid.finish(start, options) })
}

struct Grid {
    shape: Shape,
    rules: Vec<Line>,
    rule_bytes: usize,
    values: Vec<Value>,
    unread: Unread,
    credits: Metadata,
}

impl Grid {
    fn new(header: &str, options: &ReadOptions) -> Result<Self, Cause> {
        let own = shape_in(header).unwrap_or_else(|| Err(Cause::Header(excerpt(header))))?;
        if let Some(expected) = options.side().filter(|&side| side != own.side()) {
            return Err(Cause::OtherSide { found: own.side(), expected });
        }
        let mut grid = Self {
            shape: options.shape.unwrap_or(own),
            rules: Vec::new(),
            rule_bytes: 0,
            values: Vec::new(),
            unread: Unread::default(),
            credits: Metadata::default(),
        };
        grid.push_cells(words(header).skip(3), options)?;
        Ok(grid)
    }

    fn is_full(&self) -> bool {
        self.values.len() == self.shape.area()
    }

    /// Says whether the line gives the title or the author.
    fn take_credit(&mut self, line: &str) -> Result<bool, Cause> {
        if !self.values.is_empty() {
            return Ok(false);
        }
        let (key, text) = key_and_text(line);
        let Some(credit) = self.credits.credit_mut(key) else { return Ok(false) };
        if !credit.is_empty() {
            return Err(Cause::SecondCredit(key.to_lowercase()));
        }
        *credit = text.into_owned();
        Ok(true)
    }

    fn take(&mut self, number: usize, text: &str, options: &ReadOptions) -> Result<(), Cause> {
        match Rule::on_line(text) {
            Some(rule) if self.values.is_empty() => {
                self.rule_bytes += text.len();
                self.rules.push(Line::new(number, rule.into()));
                Ok(())
            }
            _ if token::is_ruler(text) && words(text).any(|word| word.len() > 1) => Ok(()),
            _ => self.push_cells(words(text), options).map_err(|cause| {
                let is_rule = is_part_of_rule(text) || starts_with_name_of_rule(text);
                if is_rule { Cause::StrayRule(excerpt(text)) } else { cause }
            }),
        }
    }

    fn push_cells<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        options: &ReadOptions,
    ) -> Result<(), Cause> {
        let (shape, side) = (self.shape, self.shape.side());
        for word in words {
            let count = self.values.len();
            if self.is_full() {
                return Err(Cause::CellCount { found: count + 1, side });
            }
            let unknown = || Cause::symbol(word, shape, count, Symbols::numbers().describe(side));
            self.values.push(value(word, side, options).ok_or_else(unknown)?);
        }
        Ok(())
    }

    fn finish(self, start: usize, options: &ReadOptions) -> Record {
        let Ok(puzzle) = Puzzle::new(self.shape, &self.values) else {
            let too_few = Cause::CellCount { found: self.values.len(), side: self.shape.side() };
            return Record::new(Err(too_few), start);
        };
        match puzzle.with_rules(self.rules.iter().map(|rule| &rule.text)) {
            Ok(puzzle) => {
                let symbols = options.symbols.clone().unwrap_or_else(Symbols::numbers);
                let mut record = Record::new(Ok(Entry::new(puzzle, symbols)), start);
                record.unread = self.unread;
                record.unread.add(&unread::in_prose(&self.credits.title));
                record.describe(self.credits);
                record
            }
            Err(error) => {
                let is_at_fault = |rule: &&Line| {
                    Rule::parse(&rule.text, self.shape)
                        .ok()
                        .is_none_or(|rule| error.concerns(&rule))
                };
                let line = self.rules.iter().find(is_at_fault).map_or(start, |rule| rule.number);
                Record::new(Err(error.into()), line)
            }
        }
    }
}

/// Numbers always mean themselves here, so that output in this format reads back under any options.
fn value(word: &str, side: usize, options: &ReadOptions) -> Option<Value> {
    if let Some(number) = token::number(word.strip_prefix('+').unwrap_or(word)) {
        return (number <= side).then_some(number as Value);
    }
    let symbol = token::single_char(word).zip(options.symbols.as_ref());
    let is_blank = || word.eq_ignore_ascii_case("x") || token::is_blank(word);
    symbol.and_then(|(c, symbols)| symbols.value(c, side)).or_else(|| is_blank().then_some(0))
}
