//! Grids as text. Cells come in row order, with 0 for a blank.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::{Metadata, Symbols, printable};
use crate::grid::{Board, Candidates, Puzzle, Solution, Value};

fn push_number(out: &mut String, number: Value) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// Pushes `.` for a blank, and otherwise the value's number if `decimal`, or else its character.
pub(super) fn push_symbol(out: &mut String, value: Value, symbols: &Symbols, decimal: bool) {
    match value {
        0 => out.push('.'),
        _ if decimal => push_number(out, value - 1 + symbols.first_number()),
        _ => out.push(symbols.char(value)),
    }
}

/// One line without its line break: a character a cell, or numbers and commas if the characters
/// run out.
pub(crate) fn push_line(out: &mut String, board: &Board, values: &[Value], symbols: &Symbols) {
    let decimal = board.value_count() > symbols.count();
    for (i, &value) in values.iter().enumerate() {
        if decimal && i > 0 {
            out.push(',');
        }
        push_symbol(out, value, symbols, decimal);
    }
}

/// As [`push_line`], but with N characters a cell if the puzzle has pencil marks.
pub(crate) fn push_puzzle_line(out: &mut String, puzzle: &Puzzle, symbols: &Symbols) {
    push_line(out, puzzle.board(), &puzzle.givens_or_marks(), symbols);
}

/// One line that reads back: a character a cell and `.` for a blank, or numbers and commas above
/// side 35. A puzzle with pencil marks has N characters a cell. Variant rules are not in the line.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        push_puzzle_line(&mut line, self, &Symbols::default());
        f.pad(&line)
    }
}

/// The exact inverse of a puzzle's `Display`, which guesses nothing. It also takes what stored formulas
/// may hold: 0 for a blank among numbers, and a comma after the last number.
pub(crate) fn parse_displayed(text: &str, board: &Board) -> Option<Puzzle> {
    let side = board.value_count();
    let text = text.replace('.', "0");
    let values: Vec<Value> = if side <= Symbols::default().count() {
        text.chars().map(|c| Some(c.to_digit(36)? as Value)).collect::<Option<_>>()?
    } else {
        text.split_terminator(',').map(|number| number.parse().ok()).collect::<Option<_>>()?
    };
    let has_pencil_marks = side > 1 && values.len() == board.cell_count() * side;
    if has_pencil_marks {
        pencil_marks(&values, board).map(Puzzle::from_candidates)
    } else {
        Puzzle::on(board, &values).ok()
    }
}

/// Each cell has N entries, of which the k-th is k if that is a candidate, and otherwise 0.
fn pencil_marks(entries: &[Value], board: &Board) -> Option<Candidates> {
    let mut marks = Candidates::none(board);
    for (cell, own_entries) in board.cells().zip(entries.chunks(board.value_count())) {
        for (value, &entry) in (1..).zip(own_entries) {
            if entry == value {
                marks.insert(cell, value);
            } else if entry != 0 {
                return None;
            }
        }
    }
    Some(marks)
}

/// One line, as for a [`Puzzle`].
impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        push_line(&mut line, self.board(), self.values(), &Symbols::default());
        f.pad(&line)
    }
}

/// A `candidates` rule for each cell that is neither given nor blank, as the native format has no
/// pencil marks.
fn marks_as_rules(puzzle: &Puzzle) -> Vec<String> {
    let board = puzzle.board();
    let marks = puzzle.candidates();
    let mut rules = Vec::new();
    for cell in board.cells() {
        let count = marks.count(cell);
        if count != 1 && count != board.value_count() {
            let values: String = marks.of(cell).map(|value| format!("{value} ")).collect();
            rules.push(format!("candidates {values}{}", board.name(cell)));
        }
    }
    rules
}

/// A puzzle in the native format, with its rules and pencil marks.
pub(crate) fn push_native_puzzle(out: &mut String, puzzle: &Puzzle, metadata: Option<&Metadata>) {
    let marks = marks_as_rules(puzzle).into_iter().map(Cow::from);
    let rules = puzzle.rules().lines().chain(marks);
    push_native(out, puzzle.board(), metadata, rules, &puzzle.givens());
}

/// The native format: a `p` line with the box's size, the title and author, the rules, and the rows.
pub(crate) fn push_native(
    out: &mut String,
    board: &Board,
    metadata: Option<&Metadata>,
    rules: impl Iterator<Item = impl AsRef<str>>,
    values: &[Value],
) {
    let _ = writeln!(out, "p {} {}", board.shape().width(), board.shape().height());
    for (key, text) in metadata.into_iter().flat_map(Metadata::credits) {
        let words: Vec<&str> = text.split_whitespace().collect();
        let _ = writeln!(out, "{key} {}", printable(&words.join(" ")));
    }
    for rule in rules {
        out.extend(["rule ", rule.as_ref(), "\n"]);
    }
    let width = digit_count(board.value_count() as Value);
    for row in values.chunks(board.columns()) {
        push_native_row(out, row, width);
    }
}

/// Each value is aligned to the right of `width` characters, and a blank is `-`.
fn push_native_row(out: &mut String, row: &[Value], width: usize) {
    for (column, &value) in row.iter().enumerate() {
        if column > 0 {
            out.push(' ');
        }
        for _ in digit_count(value)..width {
            out.push(' ');
        }
        match value {
            0 => out.push('-'),
            _ => push_number(out, value),
        }
    }
    out.push('\n');
}

fn digit_count(value: Value) -> usize {
    value.max(1).ilog10() as usize + 1
}
