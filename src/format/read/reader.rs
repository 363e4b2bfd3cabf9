//! Sorting lines into comments, titles, headers, rows and whole puzzles.

use std::collections::VecDeque;
use std::io::{Cursor, Read};
use std::str::FromStr;

use super::block::Block;
use super::divider::{self, Divider};
use super::entry::{Entry, Item, ReadOptions};
use super::error::{Cause, ReadError};
use super::filler::Filler;
use super::lines::{Line, Lines};
use super::native::NativeGrid;
use super::one_line::{self, LastLine, Reading};
use super::row::Row;
use super::token;
use crate::grid::Puzzle;

/// How many opening lines that start with `c` may wait for a `p` line to make them comments.
const MAX_PREAMBLE: usize = 1000;

/// Streams the puzzles in a text of any supported layout, plain or gzipped.
///
/// A damaged puzzle yields an error in its place, and reading goes on. A text without any puzzle
/// yields one error.
pub struct Reader {
    lines: Option<Lines>,
    options: ReadOptions,
    /// `None` once a line has come that does not start with `c`.
    preamble: Option<Vec<Line>>,
    native: Option<NativeGrid>,
    block: Block,
    above: Divider,
    /// The last puzzle, if it was on one line and no title has followed.
    last_line: Option<LastLine>,
    /// The last line that was passed over as a ruler, but may yet turn out to be a puzzle.
    filler: Option<Filler>,
    /// How many lines outside the native format were neither empty nor comments.
    plain_lines: usize,
    ready: VecDeque<Item>,
    yielded: bool,
}

impl Reader {
    /// Reads from `input` as puzzles are asked for.
    pub fn new(input: impl Read + Send + 'static, options: ReadOptions) -> Self {
        let (lines, error) = match Lines::new(input) {
            Ok(lines) => (Some(lines), None),
            Err(error) => (None, Some(Err(error))),
        };
        Self {
            lines,
            options,
            preamble: Some(Vec::new()),
            native: None,
            block: Block::default(),
            above: Divider::default(),
            last_line: None,
            filler: None,
            plain_lines: 0,
            ready: error.into_iter().collect(),
            yielded: false,
        }
    }

    fn accept(&mut self, line: Line) {
        let text = without_comment(&line.text, &self.options);
        let header = NativeGrid::start(line.number, text, &self.options);
        let starts_with_c = text.trim_start().starts_with(['c', 'C']);
        if let Some(preamble) = &mut self.preamble {
            if (starts_with_c || text.trim().is_empty()) && preamble.len() < MAX_PREAMBLE {
                return preamble.push(line);
            } else if header.is_some() {
                self.preamble = None;
            }
            self.replay_preamble();
        }
        if header.is_some() {
            self.close();
            self.native = header;
        } else if let Some(grid) = &mut self.native {
            if starts_with_c && !(self.options.is_symbol('C') || self.options.is_symbol('c'))
                || is_c_comment(text)
            {
                return;
            } else if !grid.is_full() || continues_grid(line.number, text, &self.options) {
                return grid.push_line(line.number, text, &self.options);
            }
            self.close();
            self.accept_plain(line.number, text);
        } else if !is_c_comment(text) && (!text.trim().is_empty() || line.text.trim().is_empty()) {
            self.accept_plain(line.number, text);
        }
    }

    fn replay_preamble(&mut self) {
        self.preamble.take().into_iter().flatten().for_each(|line| self.accept(line));
    }

    /// Takes a line outside the native format.
    fn accept_plain(&mut self, line: usize, text: &str) {
        self.plain_lines += usize::from(!text.trim().is_empty());
        if let Some(filler) = Filler::of(line, text, &self.options) {
            let last = self.last_line.filter(|_| self.block.is_empty());
            match last.and_then(|last| filler.doubt_beside(last)) {
                Some(doubt) => return self.ready.push_back(Err(doubt)),
                None => self.filler = Some(filler),
            }
        }
        if divider::is_ruler(text) {
            self.above = Divider::ruler(text);
            return;
        }
        let last_side = self.last_line.map(|last| last.side);
        let reading = match one_line::in_words(line, text, last_side, &self.options) {
            Some(reading) if reading.certain => return self.accept_one_line(reading),
            reading => reading,
        };
        if text.chars().all(|c| c == ' ' || "[]{}(),;".contains(c))
            && text.matches([',', ';']).count() < 3
        {
            self.ready.extend(self.block.empty_line(&self.options));
            if self.above == Divider::default() {
                self.above = Divider::EMPTY_LINE;
            }
            return;
        }
        if let Some(cause) = self
            .last_line
            .filter(|_| self.block.is_empty())
            .and_then(|last| one_line::stump(text, last))
        {
            return self.ready.push_back(Err(cause.on_line(line)));
        }
        let mut row = Row::new(line, text);
        row.above = std::mem::take(&mut self.above);
        let is_row = row.could_be_cells(&self.options);
        let reading = reading.or_else(|| {
            one_line::in_fields(&row, &self.options).filter(|r| is_row || r.item.is_ok())
        });
        let continues_lines = |reading: &Reading| {
            let side = reading.item.as_ref().ok().map(|entry| entry.puzzle.shape().side());
            self.block.is_empty() && side.is_some() && side == last_side
        };
        match reading {
            Some(reading) if reading.certain || continues_lines(&reading) => {
                self.accept_one_line(reading)
            }
            Some(reading) if !is_row => self.accept_one_line(reading),
            reading if is_row => {
                let alone = reading.map(|reading| reading.item);
                self.ready.extend(self.block.push(row, alone, &self.options));
            }
            _ => self.close(),
        }
    }

    fn accept_one_line(&mut self, reading: Reading) {
        self.ready.extend(self.block.close(true, &self.options));
        self.above = Divider::default();
        let Reading { mut item, column, filler, .. } = reading;
        if let Ok(entry) = &item {
            let side = entry.puzzle.shape().side();
            let this = LastLine { side, column, filler };
            let above = self.filler.take().filter(|above| above.line + 1 == entry.line);
            self.ready.extend(above.and_then(|above| above.doubt_beside(this)).map(Err));
            match self.last_line {
                Some(last)
                    if (last.side, last.column + 1) == (side, column)
                        && one_line::is_full(entry) =>
                {
                    item = Err(Cause::EmptyColumn.on_line(entry.line));
                }
                _ => self.last_line = Some(this),
            }
        }
        self.ready.push_back(item);
    }

    fn close(&mut self) {
        let among_lines = self.last_line.take().is_some();
        self.ready.extend(self.block.close(among_lines, &self.options));
        self.ready.extend(self.native.take().map(|grid| grid.finish(&self.options)));
    }
}

/// Cuts off a comment, which starts with `#`, `%` or `//` at the start of a word.
fn without_comment<'a>(text: &'a str, options: &ReadOptions) -> &'a str {
    let start = text.match_indices(['#', '%', '/']).find(|&(i, mark)| {
        let starts_word =
            text[..i].chars().next_back().is_none_or(|c| c.is_whitespace() || c == '"');
        let is_mark = mark != "/" || text[i..].starts_with("//");
        starts_word && is_mark && !mark.chars().any(|c| options.is_symbol(c))
    });
    start.map_or(text, |(i, _)| text[..i].trim_end_matches([' ', '"']))
}

/// Whether the line is a DIMACS-style comment, and not a row of letters that starts with `c`.
fn is_c_comment(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next() == Some("c")
        && text.matches('\t').count() < 3
        && (words.clone().count() < 3 || !words.all(|word| token::is_cell(word) && word.len() <= 4))
}

/// Whether a line after a full native grid holds surplus cells, rather than a title or a puzzle.
fn continues_grid(line: usize, text: &str, options: &ReadOptions) -> bool {
    one_line::in_words(line, text, None, options).is_none()
        && (divider::is_ruler(text) || Row::new(line, text).could_be_cells(options))
}

impl Iterator for Reader {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.as_mut()?.next() {
                Ok(Some(line)) => self.accept(line),
                Ok(None) => {
                    self.lines = None;
                    self.replay_preamble();
                    self.close();
                    if self.ready.is_empty() && !self.yielded {
                        let lone = self.filler.take().filter(|_| self.plain_lines == 1);
                        self.ready.push_back(
                            lone.map_or(Err(Cause::NoPuzzle.at(1)), Filler::into_puzzle),
                        );
                    }
                }
                Err(error) => {
                    self.lines = None;
                    self.ready.push_back(Err(error));
                }
            }
        }
        self.yielded = true;
        self.ready.pop_front()
    }
}

/// Reads a text that holds exactly one puzzle, in any layout.
impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader::new(Cursor::new(text.to_owned()), ReadOptions::default());
        let entry = reader.next().unwrap_or_else(|| Err(Cause::NoPuzzle.at(1)))?;
        match reader.next() {
            Some(next) => Err(Cause::SeveralPuzzles.at(next?.line)),
            None => Ok(entry.puzzle),
        }
    }
}
