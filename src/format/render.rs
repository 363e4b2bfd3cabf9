//! Grids as text. Cells come in row order, with 0 for a blank.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::{Metadata, Symbols, printable};
use crate::grid::{Board, Candidates, Cell, Puzzle, Solution, Value};

fn push_number(out: &mut String, number: Value) {
    out.push_str(itoa::Buffer::new().format(number));
}

/// Pushes `.` for a blank, and otherwise the value's number if `decimal`, or else its character.
pub(super) fn push_symbol(out: &mut String, value: Value, symbols: &Symbols, decimal: bool) {
    if decimal && value != 0 {
        push_number(out, value - 1 + symbols.first_number());
    } else {
        out.push(symbols.char_or_blank(value));
    }
}

/// A character for each value, or numbers and commas if the characters run out.
pub(crate) fn push_values(out: &mut String, board: &Board, values: &[Value], symbols: &Symbols) {
    let decimal = board.value_count() > symbols.count();
    if !decimal {
        symbols.push_all(out, values);
        return;
    }
    for (i, &value) in values.iter().enumerate() {
        if i > 0 {
            out.push(',');
        }
        push_symbol(out, value, symbols, decimal);
    }
}

/// The cells on the board as one line, without its line break. `values` has one entry for each cell, or
/// N pencil marks. Those of any extra cells are left out.
pub(crate) fn push_line(out: &mut String, board: &Board, values: &[Value], symbols: &Symbols) {
    let entries_per_cell = values.len() / board.cell_count();
    push_values(out, board, &values[..entries_per_cell * board.count_on_board()], symbols);
}

/// What [`push_line`] leaves out of a solution: its extra cells.
pub(crate) fn extra_line(solution: &Solution, symbols: &Symbols) -> String {
    let board = solution.board();
    let mut line = String::new();
    push_values(&mut line, board, &solution.values()[board.count_on_board()..], symbols);
    line
}

/// As [`push_line`], but with N characters a cell if the puzzle has pencil marks.
pub(crate) fn push_puzzle_line(out: &mut String, puzzle: &Puzzle, symbols: &Symbols) {
    push_line(out, puzzle.board(), &puzzle.givens_or_marks(), symbols);
}

/// One line that reads back: a character a cell and `.` for a blank, or numbers and commas if the
/// characters run out. A puzzle with pencil marks has N characters a cell. Variant rules, the board and
/// any extra cells are not in the line.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        push_puzzle_line(&mut line, self, &Symbols::default().on(self.board()));
        f.pad(&line)
    }
}

/// As a puzzle's `Display`, but with its extra cells too.
pub(crate) fn exact_cells(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let mut line = String::new();
    push_values(&mut line, board, &puzzle.givens_or_marks(), &Symbols::default().on(board));
    line
}

/// The inverse of [`exact_cells`], which guesses nothing. It also takes what stored formulas may hold:
/// 0 for a blank among numbers, and a comma after the last number.
pub(crate) fn parse_exact_cells(text: &str, board: &Board) -> Option<Puzzle> {
    let value_count = board.value_count();
    let parse = |token: &str, radix| {
        if token == "." {
            return Some(0);
        }
        board.value_or_blank(u16::from_str_radix(token, radix).ok()?)
    };
    let values: Vec<Value> = if value_count <= Symbols::default().on(board).count() {
        text.split_inclusive(|_| true).map(|symbol| parse(symbol, 36)).collect::<Option<_>>()?
    } else {
        text.split_terminator(',').map(|number| parse(number, 10)).collect::<Option<_>>()?
    };
    let has_pencil_marks = value_count > 1 && values.len() == board.cell_count() * value_count;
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
        push_line(&mut line, self.board(), self.values(), &Symbols::default().on(self.board()));
        f.pad(&line)
    }
}

/// The `candidates` rule that leaves the cell the candidates that it has.
fn candidates_rule(puzzle: &Puzzle, cell: Cell) -> Cow<'static, str> {
    let board = puzzle.board();
    let numbers = puzzle.candidates().of(cell).map(|value| format!("{} ", board.number_of(value)));
    format!("candidates {}{}", numbers.collect::<String>(), board.name(cell)).into()
}

/// All that a puzzle's line leaves out, as a list that reads back: the lines that describe its board,
/// its rules, and a `candidates` rule for each extra cell that is not blank.
pub(crate) fn lines_beside_cells(puzzle: &Puzzle) -> Vec<Cow<'_, str>> {
    let board = puzzle.board();
    let mut lines: Vec<Cow<str>> =
        board.lines().iter().map(|line| line.to_string().into()).collect();
    lines.extend(puzzle.rules().lines());
    for cell in board.extra_cells() {
        if puzzle.candidates().count(cell) != board.value_count() {
            lines.push(candidates_rule(puzzle, cell));
        }
    }
    lines
}

/// A puzzle in the native format, with its rules. That format has no pencil marks, so each cell that is
/// neither given nor blank gets a `candidates` rule.
pub(crate) fn push_native_puzzle(out: &mut String, puzzle: &Puzzle, metadata: Option<&Metadata>) {
    let board = puzzle.board();
    let is_marked =
        |&cell: &Cell| ![1, board.value_count()].contains(&puzzle.candidates().count(cell));
    let marks = board.cells().filter(is_marked).map(|cell| candidates_rule(puzzle, cell));
    let rules = puzzle.rules().lines().chain(marks);
    push_native(out, board, metadata, rules, &puzzle.givens());
}

/// The native format: a `p` line with the box's size, the title and author, the board, the rules, and
/// the rows.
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
    for line in board.lines() {
        let _ = writeln!(out, "{line}");
    }
    for rule in rules {
        out.extend(["rule ", rule.as_ref(), "\n"]);
    }
    push_native_rows(out, board, values);
}

/// Each cell stands below those of its column, so holes are spaces. A blank is `-`.
fn push_native_rows(out: &mut String, board: &Board, values: &[Value]) {
    let width = board.highest().to_string().len();
    let mut previous_row = None;
    let mut line_start = out.len();
    for (cell, &value) in board.cells().zip(values) {
        let (row, column) = board.row_and_column(cell);
        // Extra cells beside the board start their rows anew, below it.
        let is_first_extra = cell.index() == board.count_on_board();
        if previous_row.is_some_and(|previous| previous != row) || is_first_extra {
            out.push('\n');
            line_start = out.len();
        }
        previous_row = Some(row);

        let mut digits = itoa::Buffer::new();
        let word = if value == 0 { "-" } else { digits.format(board.number_of(value)) };
        // Each column is one space wider than its numbers, which end at its right edge.
        let word_end = line_start + column * (width + 1) + width;
        while out.len() + word.len() < word_end {
            out.push(' ');
        }
        out.push_str(word);
    }
    out.push('\n');
}
