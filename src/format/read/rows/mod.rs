//! Grids as rows of cells. A grid is exactly N rows of N, once rulers, brackets and labels are off.
//!
//! This file gathers the lines up to a title or a gap into a [`Block`], and [`grids`] cuts that into grids.

mod block;
mod divider;
mod grids;
mod labels;
mod row;
mod rulers;
mod sheet;
mod title;

use std::collections::VecDeque;

use super::error::{Cause, ReadError};
use super::input::{Input, Line};
use super::options::ReadOptions;
use super::record::{Event, Parser, Record};
use super::{comment, token};
use block::Block;
pub(super) use row::LineKind;
use title::SampleRow;
pub(super) use title::is_first_title;

/// The sections of a SadMan file that hold a saved game, and no puzzle.
const SAVED_GAME_SECTIONS: [&str; 3] = ["State", "PencilMarks", "Colours"];

#[derive(Default)]
pub(super) struct Rows {
    ready: VecDeque<Event>,
    /// The first numbers that stand alone above the next grid. Exactly two may give its box.
    numbers_above: Vec<usize>,
    is_in_saved_game: bool,
    last_row: Option<SampleRow>,
}

impl Parser for Rows {
    fn next(
        &mut self,
        input: &mut Input,
        options: &ReadOptions,
    ) -> Result<Option<Event>, ReadError> {
        while self.ready.is_empty() {
            let block = self.gather(input, options)?;
            if block.is_empty() {
                break;
            }
            self.read_block(block, options)?;
        }
        Ok(self.ready.pop_front())
    }
}

impl Rows {
    /// The next block. It is empty at the end of the file, and after a title that is to be yielded first.
    ///
    /// A block ends at a gap below a grid, at text, or at a row that shows the block to be only a numeral
    /// above a grid. Such a text or row is put back, for the next call to start with.
    fn gather(&mut self, input: &mut Input, options: &ReadOptions) -> Result<Block, ReadError> {
        let mut block = Block::default();
        while let Some(line) = input.next_line()? {
            let is_comment = comment::is_whole_line(&line.text, options);
            // A comment within a grid does not end it.
            if is_comment && !block.may_be_at_edge() {
                self.ready.push_back(Event::Text(line));
                continue;
            }
            let kind = if is_comment { LineKind::Text } else { LineKind::of(&line.text, options) };
            if self.is_in_saved_game && matches!(kind, LineKind::Row(_)) {
                continue;
            }
            match self.kind_in_context(&line, kind, &block, input, options) {
                LineKind::Text => {
                    if block.is_empty() {
                        self.take_text(line, options);
                    } else {
                        input.put_back();
                    }
                    break;
                }
                LineKind::Empty if block.ends_at_gap() => break,
                LineKind::Empty => block.push_gap(line)?,
                LineKind::Ruler => block.push_ruler(line)?,
                LineKind::Row(cells) => {
                    let width = block.measure_row(&cells);
                    if block.is_numeral_above(width) {
                        input.put_back();
                        break;
                    }
                    if let Some(row) = SampleRow::new(&line.text, cells.len(), options) {
                        self.last_row = Some(row);
                    }
                    block.push_row(line, width)?;
                }
            }
        }
        Ok(block)
    }

    /// What a line of this kind is, given the lines around it. Only a row may turn out to be something else.
    fn kind_in_context<'a>(
        &self,
        line: &Line,
        kind: LineKind<'a>,
        block: &Block,
        input: &mut Input,
        options: &ReadOptions,
    ) -> LineKind<'a> {
        let LineKind::Row(cells) = kind else { return kind };
        // In a grid that writes its blanks, `,,,` is an empty line and `2,,,` a title.
        if block.has_written_blanks() {
            match row::count_written(&cells) {
                0 => return LineKind::Empty,
                1 => return LineKind::Text,
                _ => {}
            }
        }
        if !cells.contains(&"") && block.has_numeral_below(&line.text) {
            return LineKind::Text;
        }
        let is_title = block.may_be_at_edge()
            && title::is_title(&line.text, &cells, self.last_row.as_ref(), input.peek(), options);
        if is_title { LineKind::Text } else { LineKind::Row(cells) }
    }

    fn read_block(&mut self, block: Block, options: &ReadOptions) -> Result<(), ReadError> {
        if block.is_lone_numeral() {
            let numeral = block.into_lines().swap_remove(0);
            self.take_text(numeral, options);
            return Ok(());
        }
        let two_numbers = <[usize; 2]>::try_from(self.numbers_above.as_slice()).ok();
        self.numbers_above.clear();
        let records = grids::read(&block.into_lines(), two_numbers, options)?;
        self.ready.extend(records.into_iter().map(Event::Record));
        Ok(())
    }

    /// Queues a line that stands between grids, and notes what it says about the next grid.
    fn take_text(&mut self, line: Line, options: &ReadOptions) {
        if self.is_cut_off_row(&line, options) {
            let mut record = Record::from(Cause::CutOff.at(line.number));
            record.keep_text(&line.text, options);
            self.ready.push_back(Event::Record(record));
            return;
        }
        let text = line.text.trim();
        if token::is_numeral(text) {
            self.numbers_above.extend(token::words(text).filter_map(token::number));
            // A third number is enough to show that there are more than two.
            self.numbers_above.truncate(3);
        } else if let Some(name) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            self.is_in_saved_game =
                SAVED_GAME_SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(name));
        }
        self.ready.push_back(Event::Text(line));
    }

    /// Whether the file breaks off in this line, after the first few cells of a row.
    fn is_cut_off_row(&self, line: &Line, options: &ReadOptions) -> bool {
        !line.has_line_end
            && !self.is_in_saved_game
            && self.last_row.as_ref().is_some_and(|row| row.may_start_with(&line.text, options))
    }
}
