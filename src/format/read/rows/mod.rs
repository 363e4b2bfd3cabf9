//! Grids as rows of cells. A grid is exactly N rows of N, once rulers, brackets and labels are off.
//!
//! This file gathers a *block*: the lines up to a title or a gap. [`block`] cuts that into grids.

mod block;
mod row;
mod sheet;
mod title;

use std::collections::VecDeque;

use super::error::{Cause, MAX_RECORD, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::record::{Event, Parser};
use super::token;
pub(super) use row::Kind;
use row::{Blanks, written};
use title::SampleRow;
pub(super) use title::is_first_title;

#[derive(Default)]
pub(super) struct Rows {
    ready: VecDeque<Event>,
    /// Those that stand alone above the next grid.
    numbers: Vec<usize>,
    /// Within a section of a SadMan file that holds the saved game.
    is_skipping: bool,
    last_row: Option<SampleRow>,
}

#[derive(Default)]
struct Block {
    lines: Vec<Line>,
    bytes: usize,
    blanks: Blanks,
    rows: usize,
    rows_since_gap: usize,
    /// That of the latest row.
    width: usize,
}

impl Block {
    /// An empty line may also part the bands of one grid, or all its rows. A grid that ends here may
    /// lack a row, or have margins.
    fn ends_at_gap(&self) -> bool {
        self.rows >= self.width
            || 2 * self.rows_since_gap > self.width && self.rows + 2 >= self.width
    }

    /// Whether the next line may lie between two grids.
    fn may_be_at_edge(&self) -> bool {
        self.rows == 0 || self.ends_at_gap()
    }

    /// Whether the line is a count, a date or a rating below a whole grid, and looks unlike its rows.
    fn is_numeral_below(&self, text: &str) -> bool {
        let is_unlike = |last: &Line| last.text.trim().len().abs_diff(text.trim().len()) > 1;
        self.rows >= self.width
            && self.lines.last().is_some_and(is_unlike)
            && token::is_numeral(text)
    }

    /// Whether a row of this width shows that the block's only row was a count, a date or a rating.
    fn is_numeral_above(&self, width: usize) -> bool {
        self.lines.len() == self.rows
            && self.rows == 1
            && self.width.abs_diff(width) > 1
            && token::is_numeral(&self.lines[0].text)
    }
}

impl Parser for Rows {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        while self.ready.is_empty() {
            let Some(lines) = self.gather(input, options)? else { break };
            let header = <[usize; 2]>::try_from(std::mem::take(&mut self.numbers)).ok();
            let records = block::read(&lines, header.map(Into::into), options)?;
            self.ready.extend(records.into_iter().map(Event::Record));
        }
        Ok(self.ready.pop_front())
    }
}

impl Rows {
    /// `None` at the end of the file, or after a title that is to be yielded first.
    fn gather(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Vec<Line>>, ReadError> {
        let mut block = Block::default();
        while let Some(line) = input.next_line()? {
            let is_comment = token::is_comment(&line.text, options);
            let kind = match Kind::of(&line.text, options) {
                _ if is_comment => Kind::Text,
                Kind::Row(_) if self.is_skipping => continue,
                // Beside written blanks, `2,,,` is a title and `,,,` an empty line.
                Kind::Row(cells) if block.blanks.are_written() && written(&cells) <= 1 => {
                    if written(&cells) == 0 { Kind::Empty } else { Kind::Text }
                }
                Kind::Row(cells) if !cells.contains(&"") && block.is_numeral_below(&line.text) => {
                    Kind::Text
                }
                Kind::Row(cells)
                    if block.may_be_at_edge()
                        && title::is_title(
                            &line.text,
                            &cells,
                            self.last_row.as_ref(),
                            input.peek(),
                            options,
                        ) =>
                {
                    Kind::Text
                }
                kind => kind,
            };
            match kind {
                Kind::Text if block.rows == 0 => {
                    self.take_text(line, options);
                    return Ok(None);
                }
                Kind::Text if is_comment && !block.ends_at_gap() => {
                    self.ready.push_back(Event::Text(line));
                    continue;
                }
                Kind::Text => {
                    input.put_back();
                    break;
                }
                Kind::Empty | Kind::Ruler if block.rows == 0 => continue,
                Kind::Empty if block.ends_at_gap() => break,
                Kind::Empty => block.rows_since_gap = 0,
                Kind::Ruler => {}
                Kind::Row(cells) => {
                    block.blanks.count(&cells);
                    let width =
                        if block.blanks.are_written() { written(&cells) } else { cells.len() };
                    if block.is_numeral_above(width) {
                        input.put_back();
                        self.take_text(block.lines.remove(0), options);
                        return Ok(None);
                    } else if block.rows == 0
                        || width == block.width
                        || token::dash(&line.text).is_none()
                    {
                        (block.rows, block.width) = (block.rows + 1, width);
                        block.rows_since_gap += 1;
                    }
                    if let Some(row) = SampleRow::new(&line.text, cells.len(), options) {
                        self.last_row = Some(row);
                    }
                }
            }
            block.bytes += line.text.len() + 1;
            if block.bytes > MAX_RECORD {
                return Err(Cause::TooLong("block of rows").at(block.lines[0].number));
            }
            block.lines.push(line);
        }
        if block.rows == 1 && token::is_numeral(&block.lines[0].text) {
            self.take_text(block.lines.remove(0), options);
            return Ok(None);
        }
        Ok((block.rows > 0).then_some(block.lines))
    }

    fn take_text(&mut self, line: Line, options: &ReadOptions) {
        let may_be_row = |row: &SampleRow| row.may_start_with(&line.text, options);
        if !line.has_line_end && !self.is_skipping && self.last_row.as_ref().is_some_and(may_be_row)
        {
            self.ready.push_back(Event::Record(Cause::CutOff.at(line.number).into()));
            return;
        }
        let text = line.text.trim();
        if token::is_numeral(text) {
            self.numbers.extend(token::words(text).filter_map(token::number));
            self.numbers.truncate(3);
        } else if let Some(name) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            self.is_skipping =
                ["State", "PencilMarks", "Colours"].iter().any(|s| s.eq_ignore_ascii_case(name));
        }
        self.ready.push_back(Event::Text(line));
    }
}
