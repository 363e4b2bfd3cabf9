//! One puzzle in the native format, gathered line by line.

use super::syntax::{self, HEADER_WORDS, words};
use crate::format::read::error::Cause;
use crate::format::read::input::Line;
use crate::format::read::options::ReadOptions;
use crate::format::read::record::{Entry, Record};
use crate::format::read::token::BLANK;
use crate::format::read::unread::{self, Unread};
use crate::format::read::{box_shape, token};
use crate::format::{Metadata, Symbols, excerpt};
use crate::grid::{Board, BoardLine, BoardPlan, Puzzle, Rule, RuleError, Value};

pub(super) struct NativePuzzle {
    /// What its lines have said about the board.
    plan: BoardPlan,
    /// It is built from the plan when the first cell comes.
    board: Option<Board>,
    credits: Metadata,
    /// The rule lines, without the word `rule`.
    rules: Vec<Line>,
    rule_bytes: usize,
    /// The cells so far, in row order.
    values: Vec<Value>,
    /// What may be a rule in the comments among its lines.
    pub unread: Unread,
}

impl NativePuzzle {
    /// Cells may follow `p W H` on the same line.
    pub fn from_header(header: &str, options: &ReadOptions) -> Result<Self, Cause> {
        let own_shape = syntax::shape_in(header)?;
        // The caller's box may replace this one, but only if it is of the same size.
        if options.shape.is_some() {
            box_shape::check_side(own_shape.side(), options)?;
        }
        let mut puzzle = Self {
            plan: BoardPlan::new(options.shape.unwrap_or(own_shape)),
            board: None,
            credits: Metadata::default(),
            rules: Vec::new(),
            rule_bytes: 0,
            values: Vec::new(),
            unread: Unread::default(),
        };
        puzzle.push_cells(words(header).skip(HEADER_WORDS), options)?;
        Ok(puzzle)
    }

    pub fn has_all_cells(&self) -> bool {
        self.board.as_ref().is_some_and(|board| self.values.len() == board.cell_count())
    }

    pub fn rule_bytes(&self) -> usize {
        self.rule_bytes
    }

    /// Takes the line if it gives the title or the author above the cells, and returns whether it did.
    pub fn take_credit(&mut self, line: &str) -> Result<bool, Cause> {
        if !self.values.is_empty() {
            return Ok(false);
        }
        let (key, text) = syntax::key_and_text(line);
        let Some(credit) = self.credits.credit_mut(key) else { return Ok(false) };
        if !credit.is_empty() {
            return Err(Cause::SecondCredit(key.to_lowercase()));
        }
        *credit = text.into_owned();
        Ok(true)
    }

    /// Takes a rule, a line about the board, a ruler or some cells.
    pub fn take_line(
        &mut self,
        number: usize,
        text: &str,
        options: &ReadOptions,
    ) -> Result<(), Cause> {
        if self.values.is_empty()
            && let Some(rule) = Rule::on_line(text)
        {
            self.rule_bytes += text.len();
            self.rules.push(Line::new(number, rule.into()));
            return Ok(());
        }
        if self.values.is_empty()
            && let Some(line) = BoardLine::parse(text)
        {
            return Ok(self.plan.add(line?)?);
        }
        // Marks that stand one by one, as in `- . - -`, are blanks and no ruler.
        if token::is_ruler(text) && words(text).any(|word| word.len() > 1) {
            return Ok(());
        }
        self.push_cells(words(text), options).map_err(|cause| {
            let is_rule = syntax::is_part_of_rule(text) || syntax::starts_with_name_of_rule(text);
            if is_rule { Cause::StrayRule(excerpt(text)) } else { cause }
        })
    }

    fn push_cells<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        options: &ReadOptions,
    ) -> Result<(), Cause> {
        let mut words = words.peekable();
        if words.peek().is_none() {
            return Ok(());
        }
        let board = self.board(options)?;
        for word in words {
            let index = self.values.len();
            if index == board.cell_count() {
                return Err(Cause::miscount_on(&board, index + 1, board.cell_count()));
            }
            let Some(value) = value_or_blank(word, &board, options) else {
                let symbols = Symbols::numbers().on(&board).describe(board.value_count());
                return Err(Cause::symbol(word, &board, index, symbols));
            };
            self.values.push(value);
        }
        Ok(())
    }

    /// The board, which no line can change from now on.
    fn board(&mut self, options: &ReadOptions) -> Result<Board, Cause> {
        if let Some(board) = &self.board {
            return Ok(board.clone());
        }
        let board = self.plan.build()?;
        box_shape::check_fits(&board, options)?;
        Ok(self.board.insert(board).clone())
    }

    /// `start` is the number of the `p` line.
    pub fn into_record(mut self, start: usize, options: &ReadOptions) -> Record {
        let board = match self.board(options) {
            Ok(board) => board,
            Err(cause) => return Record::new(Err(cause), start),
        };
        let Ok(without_rules) = Puzzle::on(&board, &self.values) else {
            let too_few = Cause::miscount_on(&board, self.values.len(), board.cell_count());
            return Record::new(Err(too_few), start);
        };
        let puzzle = match without_rules.with_rules(self.rules.iter().map(|rule| &rule.text)) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                let line = self.line_at_fault(&error, &board).unwrap_or(start);
                return Record::new(Err(error.into()), line);
            }
        };
        let symbols = options.symbols.clone().unwrap_or_else(Symbols::numbers);
        let mut record = Record::new(Ok(Entry::new(puzzle, symbols)), start);
        record.unread = self.unread;
        record.unread.add(&unread::in_prose(&self.credits.title));
        record.describe(self.credits);
        record
    }

    /// The number of the first rule line that cannot be parsed, or that the error is about.
    fn line_at_fault(&self, error: &RuleError, board: &Board) -> Option<usize> {
        let is_at_fault = |line: &&Line| match Rule::parse(&line.text, board) {
            Ok(rule) => error.concerns(&rule),
            Err(_) => true,
        };
        self.rules.iter().find(is_at_fault).map(|line| line.number)
    }
}

/// Numbers always mean themselves here, so that output in this format reads back under any options.
/// A 0 is a blank unless it is a value.
fn value_or_blank(word: &str, board: &Board, options: &ReadOptions) -> Option<Value> {
    if let Some(number) = token::number(word.strip_prefix('+').unwrap_or(word)) {
        return board.value_or_blank(i64::try_from(number).ok()?);
    }
    if let Some(symbols) = &options.symbols
        && let Some(symbol) = token::single_char(word)
        && let Some(value) = symbols.value(symbol, board.value_count())
    {
        return Some(value);
    }
    let is_blank = word.eq_ignore_ascii_case("x") || token::is_blank(word);
    is_blank.then_some(BLANK)
}
