//! The native format: `p W H`, then any rule lines, then the cells with line breaks anywhere.

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::record::{Entry, Event, Parser, Record};
use super::{token, unread};
use crate::format::{Symbols, excerpt};
use crate::grid::{Puzzle, Rule, Shape, Value};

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

/// What a comment leaves unread: it is one only by its first letter, as `cage 7 r1c1 r1c2` is.
fn unread_in_comment(text: &str) -> Option<String> {
    let is_word = words(text).next().is_some_and(|word| word.len() > 1);
    (is_word && words(text).any(unread::names_cell)).then(|| excerpt(text))
}

#[derive(Default)]
pub(super) struct Native {
    /// After a fault, all lines up to the next `p` line belong to the puzzle that had it.
    is_skipping: bool,
}

impl Parser for Native {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        while let Some(line) = input.next_line()? {
            let text = token::before_comment(&line.text, options);
            let record = if is_header(text, options) {
                read_grid(line.number, text, input, options)?
            } else if self.is_skipping
                || text.trim().is_empty()
                || token::is_ruler(text)
                || is_comment(text, options)
            {
                continue;
            } else if token::is_title(text) {
                return Ok(Some(Event::Text(line)));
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
    start: usize,
    header: &str,
    input: &mut Input,
    options: &ReadOptions,
) -> Result<Record, ReadError> {
    let mut grid = match Grid::new(header, options) {
        Ok(grid) => grid,
        Err(cause) => return Ok(Record::new(Err(cause), start)),
    };
    while let Some(line) = input.next_line()? {
        let text = token::before_comment(&line.text, options);
        if is_comment(text, options) {
            unread::note(&mut grid.unread, unread_in_comment(text));
            continue;
        }
        if is_header(text, options) || grid.is_full() && token::is_title(text) {
            input.put_back();
            break;
        } else if let Err(cause) = grid.take(line.number, text, options) {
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
    unread: Vec<String>,
}

impl Grid {
    fn new(header: &str, options: &ReadOptions) -> Result<Self, Cause> {
        let own = shape_in(header).unwrap_or_else(|| Err(Cause::Header(excerpt(header))))?;
        if let Some(expected) = options.side().filter(|&side| side != own.side()) {
            return Err(Cause::OtherSide { found: own.side(), expected });
        }
        let (shape, (rules, rule_bytes, values, unread)) =
            (options.shape.unwrap_or(own), Default::default());
        let mut grid = Self { shape, rules, rule_bytes, values, unread };
        grid.push_cells(words(header).skip(3), options)?;
        Ok(grid)
    }

    fn is_full(&self) -> bool {
        self.values.len() == self.shape.area()
    }

    fn take(&mut self, number: usize, text: &str, options: &ReadOptions) -> Result<(), Cause> {
        match Rule::on_line(text) {
            Some(rule) if self.values.is_empty() => {
                self.rule_bytes += text.len();
                self.rules.push(Line { number, text: rule.into() });
                Ok(())
            }
            _ if token::is_ruler(text) && words(text).any(|word| word.len() > 1) => Ok(()),
            _ => self.push_cells(words(text), options).map_err(|cause| {
                let is_rule = words(text).any(|word| unread::names_cell(word) || word == "rule")
                    || words(text).next().is_some_and(|word| word.len() > 1 && Rule::is_name(word));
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
                Record {
                    unread: self.unread,
                    ..Record::new(Ok(Entry::new(puzzle, symbols)), start)
                }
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
