//! Choosing a file's one layout from its first data.

use std::collections::HashSet;
use std::io::Read;

use serde::de::IgnoredAny;

use super::csv::Csv;
use super::error::{Cause, ReadError};
use super::givens::{self, Givens};
use super::input::{Input, Line};
use super::json::JsonFile;
use super::lines::{self, Lines};
use super::native::{self, Native};
use super::options::{Layout, ReadOptions};
use super::record::{Entry, Parser};
use super::rows::{self, Kind, Rows};
use super::sections::Sections;
use super::{grid_text, token};
use crate::format::{excerpt, exchange};
use crate::grid::Shape;

/// How far to look ahead: in lines, and in bytes for whether a list is JSON.
const MAX_LINES: usize = 64;
const MAX_BYTES: u64 = 1 << 20;

const BINARY: &str = "a binary file, or UTF-16 without a byte-order mark";

/// What is not read, by how it starts. A byte that is not UTF-8 has become U+FFFD.
const FOREIGN: [(&str, &str); 9] = [
    ("PAR1", "a Parquet file; export it as CSV"),
    ("\u{fffd}NUMPY", "a NumPy file; save it with numpy.savetxt"),
    ("PK\x03\x04", "a zip archive or a spreadsheet's own file; unpack it, or save it as CSV"),
    ("%PDF", "a PDF file; copy its grids into a text file"),
    ("<?xml", "XML; copy its puzzles into a text file, one a line"),
    ("<!", "XML or HTML; copy its puzzles into a text file, one a line"),
    ("\\", "LaTeX; copy its grids into a text file"),
    ("s SATISFIABLE", "a solver's answer, not a puzzle; give it to model2sudoku"),
    ("s UNSATISFIABLE", "a solver's answer, not a puzzle; give it to model2sudoku"),
];

pub(super) enum Start {
    /// A title or a comment, which has been taken. The layout is still open.
    Text(Line),
    Layout(Box<dyn Parser>),
}

fn parser(layout: Layout) -> Option<Start> {
    Some(Start::Layout(match layout {
        Layout::Native => Box::<Native>::default(),
        Layout::Lines => Box::<Lines>::default(),
        Layout::Rows => Box::<Rows>::default(),
        Layout::Json => Box::<JsonFile>::default(),
        Layout::Givens => Box::new(Givens),
        Layout::Csv => return None,
    }))
}

/// `None` at the end of the input.
pub(super) fn start(input: &mut Input, options: &ReadOptions) -> Result<Option<Start>, ReadError> {
    if let Some(stated) = options.layout.and_then(parser) {
        return Ok(Some(stated));
    }
    let number = input.line();
    // A binary file need not have an end of line.
    if next_bytes(input).take(2).any(|byte| byte == 0) {
        return Err(Cause::Foreign(BINARY).at(number));
    } else if options.layout.is_none() && is_json(input) {
        return Ok(parser(Layout::Json));
    }
    let Some(line) = input.next_line()? else { return Ok(None) };
    let text = &*line.text;
    if let Some(what) = foreign(text) {
        return Err(Cause::Foreign(what).at(number));
    } else if text.trim_matches(' ').is_empty() || token::is_comment(text, options) {
        return Ok(Some(Start::Text(line)));
    }
    let is_title = is_title(text, input, options);
    input.put_back();
    let is_csv = options.layout.is_some() || options.column.is_some();
    let layout = match Csv::find(&mut input.peek(), is_csv, options) {
        Some(csv) => {
            return Ok(Some(Start::Layout(Box::new(csv.map_err(|cause| cause.at(number))?))));
        }
        None if is_csv && !is_title => return Err(no_column(options).at(number)),
        None if text.starts_with("p cnf")
            || givens::on_line(text).is_some_and(|g| !g.is_empty()) =>
        {
            Layout::Givens
        }
        None if is_native(input, options) => Layout::Native,
        None if !is_title && has_iss_text(input) => {
            return Ok(Some(Start::Layout(Box::new(Sections))));
        }
        None if is_title => return Ok(input.next_line()?.map(Start::Text)),
        None => lines_or_rows(input, options).map_err(|cause| cause.at(number))?,
    };
    Ok(parser(layout))
}

/// For the line that has just been taken. Bare numbers may give the size of the grid below them, and
/// are left to its layout.
fn is_title(text: &str, input: &mut Input, options: &ReadOptions) -> bool {
    match vote(text, options) {
        Vote::Puzzle => false,
        Vote::Row(_) if text.split_whitespace().all(token::is_digits) => false,
        Vote::Row(_) => rows::is_first_title(text, input.peek(), options),
        _ if token::is_date(text) => rows::is_first_title(text, input.peek(), options),
        _ => token::is_title(text),
    }
}

pub(super) fn no_column(options: &ReadOptions) -> Cause {
    match &options.column {
        Some(column) => Cause::NoColumn(excerpt(&column.to_string())),
        None => Cause::NoPuzzle,
    }
}

fn foreign(line: &str) -> Option<&'static str> {
    let named = FOREIGN.iter().find(|(start, _)| line.starts_with(start));
    match (named, line.trim().as_bytes()) {
        (Some((_, what)), _) => Some(what),
        (_, [b'<', b'a'..=b'z', .., b'>']) => Some(FOREIGN[4].1),
        _ if line.contains('\0') => Some(BINARY),
        _ => None,
    }
}

fn next_bytes(input: &mut Input) -> impl Iterator<Item = u8> {
    input.peek_bytes(MAX_BYTES).bytes().map_while(Result::ok)
}

/// Python's lists start as JSON's do, and a flat list of cells on one line is a row or a puzzle.
fn is_json(input: &mut Input) -> bool {
    let first_on_line = next_bytes(input).find(|byte| !b" \t".contains(byte));
    if !matches!(first_on_line, Some(b'{' | b'[')) {
        return false;
    }
    let bytes = next_bytes(input);
    let start: Vec<u8> = bytes.filter(|byte| !byte.is_ascii_whitespace()).take(2).collect();
    if let [b'{', second] | [b'[', second @ b'{'] = start[..] {
        return start[0] == b'[' || matches!(second, b'"' | b'}');
    }
    let mut ahead = input.peek_bytes(MAX_BYTES);
    let first = serde_json::Deserializer::from_reader(&mut ahead).into_iter::<IgnoredAny>().next();
    if ahead.limit() == 0 {
        return true;
    }
    drop(ahead);
    let line = input.peek().next().unwrap_or_default();
    let is_flat = line.matches('[').count() == 1
        && line.contains(']')
        && token::words(&line).all(|word| word.len() < 4 || token::is_null(word));
    !is_flat && (matches!(first, Some(Ok(_))) || start == b"[\"")
}

/// Its constraints may stand below a grid.
fn has_iss_text(input: &mut Input) -> bool {
    input.peek().take(MAX_LINES).any(|text| exchange::iss::is_text(&text))
}

/// In the native format, any line that starts with `c` is a comment.
fn is_native(input: &mut Input, options: &ReadOptions) -> bool {
    for text in input.peek().take(MAX_LINES) {
        if !text.trim().is_empty() && !native::is_comment(&text, options) {
            return native::is_header(token::before_comment(&text, options), options);
        }
    }
    false
}

/// What one line says about the layout. A row never has a value twice.
enum Vote {
    None,
    Puzzle,
    DamagedPuzzle(ReadError),
    /// With its number of cells.
    Row(usize),
    /// A small puzzle, or a row of a large one.
    Either(usize),
}

fn vote(text: &str, options: &ReadOptions) -> Vote {
    if token::is_comment(text, options) || token::dash(text).is_some() && options.side().is_none() {
        return Vote::None;
    } else if exchange::is_known(text) {
        return Vote::Puzzle;
    }
    let kind = Kind::of(text, options);
    let record = lines::record(text, options);
    let cells = if let Kind::Row(cells) = &kind { &cells[..] } else { &[] };
    // Lists of candidates may be as long as a small puzzle, but their symbols rise.
    let is_list = |cell: &&str| cell.as_bytes().is_sorted_by(|a, b| a < b);
    if cells.iter().any(|cell| cell.len() > 3) && cells.iter().all(is_list) {
        return Vote::Row(cells.len());
    }
    let error = match record.entry {
        Ok(Entry { puzzle, .. }) => {
            let may_be_row = cells.len().abs_diff(puzzle.shape().area()) <= 1
                && cells.len() <= Shape::MAX_SIDE
                && options.side().is_none();
            let is_either = may_be_row && !grid_text::repeats_a_value(&puzzle);
            return if is_either { Vote::Either(cells.len()) } else { Vote::Puzzle };
        }
        Err(error) => error,
    };
    let is_value = |cell: &&&str| match token::number(cell) {
        Some(number) => (1..=cells.len()).contains(&number),
        None => cell.len() == 1 && !token::is_blank(cell) && !cell.eq_ignore_ascii_case("x"),
    };
    let mut seen = HashSet::new();
    let repeats = cells.iter().filter(is_value).filter(|&cell| !seen.insert(cell)).count();
    let is_long = |cell: &&str| {
        token::is_puzzle_word(cell) && token::is_digits(cell) == token::number(cell).is_some()
    };
    let is_cells = cells.len() >= 14 && repeats > 1 || cells.iter().any(is_long);
    match kind {
        Kind::Row(_) if !is_cells => Vote::Row(cells.len()),
        Kind::Row(_) => Vote::DamagedPuzzle(error),
        Kind::Text if token::words(text).any(token::is_puzzle_word) => Vote::DamagedPuzzle(error),
        Kind::Text if !token::is_title(text) && !token::is_numeral(text) => {
            Vote::DamagedPuzzle(Cause::NoLayout(excerpt(text)).at(0))
        }
        _ => Vote::None,
    }
}

/// A file in which many lines are damaged and none is sound gets one message, that of the first.
fn lines_or_rows(input: &mut Input, options: &ReadOptions) -> Result<Layout, Cause> {
    let (mut rows, mut either, mut side, mut numbers_above) = (0, 0, 0, Vec::new());
    let (mut ahead, mut seen, mut damaged) = (input.peek(), 0, Vec::new());
    while seen < MAX_LINES.max(side + 2)
        && let Some(text) = ahead.next()
    {
        seen += 1;
        match vote(&text, options) {
            Vote::Puzzle => return Ok(Layout::Lines),
            Vote::Row(cells) if rows == 2 || either > 0 && cells == side => {
                return Ok(Layout::Rows);
            }
            Vote::Row(_) => rows += 1,
            Vote::Either(_) if rows > 0 => return Ok(Layout::Rows),
            Vote::Either(cells) => (either, side) = (either + 1, cells),
            Vote::DamagedPuzzle(error) => damaged.push(error),
            Vote::None if either == 0 => numbers_above.extend(token::number(text.trim())),
            Vote::None => {}
        }
    }
    if either > 0 && either == side {
        let is_stated = numbers_above.contains(&side.isqrt());
        if is_stated { Ok(Layout::Rows) } else { Err(Cause::GridOrLines(side)) }
    } else if either == 0 && damaged.len() > 3 {
        Err(*damaged.swap_remove(0).cause)
    } else {
        Ok(if either + damaged.len() > 0 { Layout::Lines } else { Layout::Rows })
    }
}
