//! The native format: `p W H`, then any rule lines, then the cells with line breaks anywhere.

use super::entry::{Entry, Item};
use super::error::{Cause, ReadError, excerpt};
use super::event::Event;
use super::input::Input;
use super::options::ReadOptions;
use super::rows::Row;
use super::{comment, divider, line, token};
use crate::format::Symbols;
use crate::grid::{Puzzle, Rule, Shape, Value, parse_cell_name};

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"');
    text.split(separates).filter(|word| !word.is_empty())
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with(['c', 'C'])
}

fn names_cell(word: &str) -> bool {
    word.split(['=', '!']).next().and_then(parse_cell_name).is_some()
}

/// Whether a comment is one only by its first letter, and names cells, as `cage 7 r1c1 r1c2` does.
pub(super) fn may_be_rule(text: &str) -> bool {
    is_comment(text)
        && words(text).next().is_some_and(|word| word.len() > 1)
        && words(text).any(names_cell)
}

/// Lines that start with `c` are comments if a `p` line follows them.
pub(super) fn skip_preamble(input: &mut Input, options: &ReadOptions) {
    let comments = input.look_ahead(|input| {
        let texts = input.texts().map(|text| comment::split(&text, options).0.to_owned());
        let (count, text) =
            texts.enumerate().find(|(_, text)| !is_comment(text) && !text.trim().is_empty())?;
        NativeGrid::start(0, &text, options).map(|_| count)
    });
    input.texts().take(comments.unwrap_or(0)).for_each(drop);
}

/// A grid whose `p` line has been read.
pub(super) struct NativeGrid {
    line: usize,
    /// After a fault, the rest of the grid is skipped.
    shape: Result<Shape, ReadError>,
    /// Each with its line.
    rules: Vec<(usize, String)>,
    values: Vec<Value>,
}

impl NativeGrid {
    /// Starts a grid if this is a `p` line, and not a row of letters that starts with `p`.
    pub fn start(line: usize, text: &str, options: &ReadOptions) -> Option<Self> {
        if !text.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(['p', 'P'])
        {
            return None;
        }
        let words: Vec<&str> = words(text).collect();
        let number = |word: &str| token::number(word.trim_start_matches('+'));
        let is_own_symbol = options.is_symbol('p') || options.is_symbol('P');
        // A sparse row of a spreadsheet has few words, but one with a `p` has at least 16 fields.
        let is_wide = text.matches([',', ';', '\t', '|']).count() >= 15;
        let (shape, cells) = match words[..] {
            [first, ..] if !first.eq_ignore_ascii_case("p") => return None,
            [_, "cnf", ..] => (Err(Cause::Dimacs), &[][..]),
            [_, width, height, ref cells @ ..] if number(width).and(number(height)).is_some() => {
                let shape = Shape::new(number(width)?, number(height)?);
                let fills = shape.as_ref().is_ok_and(|shape| shape.area() == cells.len());
                let is_padded_header =
                    cells.is_empty() && shape.as_ref().is_ok_and(|shape| shape.side() >= 16);
                if !fills
                    && (words.len() >= 16
                        || is_wide && !is_padded_header
                        || is_own_symbol && !cells.is_empty())
                {
                    return None;
                }
                (shape.map_err(Cause::Shape), cells)
            }
            _ if words.len() <= 4 && !is_own_symbol && !is_wide => (Err(Cause::Header), &[][..]),
            _ => return None,
        };
        let shape = shape.and_then(|shape| match options.side() {
            Some(expected) if expected != shape.side() => {
                Err(Cause::OtherSide { found: shape.side(), expected })
            }
            _ => Ok(options.shape.unwrap_or(shape)),
        });
        let locate = |cause| match cause {
            Cause::Header => cause.at(line).quoting(text),
            _ => cause.at(line),
        };
        let mut grid =
            Self { line, shape: shape.map_err(locate), rules: Vec::new(), values: Vec::new() };
        grid.push_words(line, cells.iter().copied(), options);
        Some(grid)
    }

    /// Stands for lines that should have had a `p` line.
    pub fn failed(error: ReadError) -> Self {
        Self { line: error.line(), shape: Err(error), rules: Vec::new(), values: Vec::new() }
    }

    fn is_full(&self) -> bool {
        self.shape.as_ref().is_ok_and(|shape| shape.area() == self.values.len())
    }

    /// Says whether the line is part of this grid. After its last cell, a title or a puzzle is
    /// not, but surplus cells are.
    pub fn take(&mut self, line: usize, text: &str, options: &ReadOptions) -> bool {
        let is_ruler = divider::is_ruler(text);
        let is_cells = || is_ruler || Row::new(line, text).could_be_cells(options);
        if is_comment(text) && !options.is_symbol('C') && !options.is_symbol('c') {
            return true;
        } else if let Some(rule) = Rule::on_line(text)
            && (self.values.is_empty() || Rule::looks_like_one(rule))
        {
            self.rules.push((line, rule.into()));
            if !self.values.is_empty() && self.shape.is_ok() {
                self.shape = Err(Cause::LateRule.at(line));
            }
        } else if self.is_full()
            && (line::in_words(line, text, None, options).is_some() || !is_cells())
        {
            return false;
        } else if !(is_ruler && words(text).any(|word| word.len() > 1)) {
            self.push_words(line, words(text), options);
            // A row may start with the blank `x`, which is also a rule's name.
            if let Err(error) = &mut self.shape
                && error.line() == line
                && (words(text).any(names_cell)
                    || Rule::looks_like_one(text)
                        && words(text).next().is_some_and(|w| w.len() > 1))
            {
                error.cause = Cause::BareRule(excerpt(text));
            }
        }
        true
    }

    fn push_words<'a>(
        &mut self,
        line: usize,
        words: impl Iterator<Item = &'a str>,
        options: &ReadOptions,
    ) {
        let Ok(shape) = self.shape else { return };
        for word in words {
            let cause = match value(word, shape.side(), options) {
                _ if self.is_full() => Cause::TooManyCells(shape.area()),
                Some(value) => {
                    self.values.push(value);
                    continue;
                }
                None => {
                    let cell = shape.name(shape.cell(0, self.values.len()));
                    Cause::symbol(word, cell, Symbols::numbers().describe(shape.side()))
                }
            };
            self.shape = Err(cause.at(line));
            return;
        }
    }

    pub fn finish(self, options: &ReadOptions) -> Event {
        Event::Record(self.into_item(options).into())
    }

    fn into_item(self, options: &ReadOptions) -> Item {
        let shape = self.shape?;
        let too_few = Cause::TooFewCells { found: self.values.len(), shape };
        let puzzle = Puzzle::new(shape, &self.values).map_err(|_| too_few.at(self.line))?;
        let puzzle = puzzle.with_rules(self.rules.iter().map(|(_, rule)| rule)).map_err(|error| {
            let is_at_fault = |(_, rule): &&(usize, String)| {
                Rule::parse(rule, shape).ok().is_none_or(|rule| error.concerns(&rule))
            };
            let line = self.rules.iter().find(is_at_fault).map_or(self.line, |rule| rule.0);
            Cause::Rule(error).at(line)
        });
        Ok(Entry {
            puzzle: puzzle?,
            line: self.line,
            symbols: options.symbols.clone().unwrap_or_else(Symbols::numbers),
            on_one_line: false,
            shape_assumed: false,
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::Layout;
    use crate::format::read::testing::*;

    #[test]
    fn under_its_name_nothing_else_is_read() {
        let options = ReadOptions { layout: Some(Layout::Native), ..ReadOptions::default() };
        let text = format!("comment\np 3 3\n{}\n{Q}\n{Q}\n", rows(P, " ", "-").join("\n"));
        assert_eq!(outline_with(&text, options), [P, "invalid"]);
        assert_eq!(outline(&text), [P, Q, Q]);
    }
}
