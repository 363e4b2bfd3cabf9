//! A whole puzzle on one line, alone or among other columns.

use super::boxes::{self, Evidence};
use super::cells;
use super::entry::{Entry, Item, ReadOptions};
use super::error::Cause;
use super::row::Row;
use super::token::{self, MAX_PACKED_SIDE};
use crate::format::symbols::SEPARATORS;
use crate::grid::{Puzzle, Shape};

/// A line read as one puzzle, or as one damaged puzzle.
pub(super) struct Reading {
    pub item: Item,
    /// The line cannot be a row of a larger grid: it is too long, or holds a value twice.
    pub certain: bool,
    /// The puzzle's place among the line's columns, counting empty ones.
    pub column: usize,
    /// Its blank, if that is one which also draws rulers.
    pub filler: Option<char>,
}

/// Where and how a collection's last line had its puzzle.
#[derive(Clone, Copy)]
pub(super) struct LastLine {
    pub side: usize,
    pub column: usize,
    pub filler: Option<char>,
}

/// What is left of a collection's line that has lost its puzzle, and would pass for a mere number:
/// an id before an empty column, or a few cells with zeros for blanks.
pub(super) fn stump(text: &str, last: LastLine) -> Option<Cause> {
    let columns: Vec<&str> = text.trim_matches(' ').split([',', ';', '\t']).collect();
    token::number(columns[0])?;
    if last.column > 0
        && columns.get(1).is_some_and(|column| column.is_empty())
        && columns.len() < last.side
    {
        return Some(Cause::EmptyColumn);
    }
    let is_cut = last.side > 4
        && columns.len() == 1
        && (5..last.side).contains(&text.len())
        && text.contains("00");
    is_cut.then_some(Cause::LineLength { found: text.len(), side: last.side })
}

impl Reading {
    fn new(result: Result<Entry, Cause>, line: usize, too_long_for_row: bool) -> Self {
        let certain = too_long_for_row || result.as_ref().is_ok_and(|e| repeats_a_value(&e.puzzle));
        Self { item: result.map_err(|cause| cause.on_line(line)), certain, column: 0, filler: None }
    }
}

fn repeats_a_value(puzzle: &Puzzle) -> bool {
    let mut seen = vec![false; puzzle.shape().side() + 1];
    let mut givens = puzzle.shape().cells().filter_map(|cell| puzzle.given(cell));
    givens.any(|value| std::mem::replace(&mut seen[usize::from(value)], true))
}

pub(super) fn is_full(entry: &Entry) -> bool {
    entry.puzzle.shape().cells().all(|cell| entry.puzzle.given(cell).is_some())
}

/// The shape whose grid has `count` cells (`power` 2) or pencil marks (`power` 3).
fn shape_for(count: usize, power: u32, options: &ReadOptions) -> Option<(Shape, bool)> {
    let side = (count as f64).powf(1.0 / f64::from(power)).round() as usize;
    (side.pow(power) == count).then(|| boxes::choose(side, Evidence::default(), options).ok())?
}

pub(super) fn length_error(found: usize, options: &ReadOptions) -> Cause {
    let nearest = (found as f64).sqrt().round() as usize;
    match boxes::choose(nearest, Evidence::default(), options) {
        Err(cause) if nearest * nearest == found && nearest > 3 => cause,
        _ => Cause::LineLength { found, side: options.side().unwrap_or(nearest.max(4)) },
    }
}

pub(super) fn parse(tokens: &[&str], line: usize, options: &ReadOptions) -> Result<Entry, Cause> {
    let (shape, shape_assumed) =
        shape_for(tokens.len(), 2, options).ok_or_else(|| length_error(tokens.len(), options))?;
    let (puzzle, symbols) =
        cells::parse(tokens, shape, options.symbols.as_ref()).map_err(|(_, cause)| cause)?;
    Ok(Entry { puzzle, line, symbols, on_one_line: true, shape_assumed })
}

fn parse_word(word: &str, line: usize, options: &ReadOptions) -> Result<Entry, Cause> {
    let length = word.chars().count();
    if let Some((shape, shape_assumed)) = shape_for(length, 3, options)
        && let Some(marks) = cells::parse_pencil_marks(word, shape, options.symbols.as_ref())
    {
        let (puzzle, symbols) = marks?;
        return Ok(Entry { puzzle, line, symbols, on_one_line: true, shape_assumed });
    } else if shape_for(length, 2, options).is_none() {
        return Err(length_error(length, options));
    }
    let mut tokens = Vec::with_capacity(length);
    tokens.extend(token::characters(word));
    parse(&tokens, line, options)
}

/// Looks for a word that holds a puzzle with one character a cell.
///
/// Of several, the longest one with blanks is the puzzle, and the others are solutions or ids. A
/// solution never stands in for a damaged puzzle beside it. `last_side` is that of the puzzle on
/// the line before: a word of about its length is no title, whatever it is made of.
pub(super) fn in_words(
    line: usize,
    text: &str,
    last_side: Option<usize>,
    options: &ReadOptions,
) -> Option<Reading> {
    let shortest = options.side().map_or(12, |side| (side * side).min(12));
    let is_ruler = |word: &str| word.chars().all(token::is_filler_char) && options.side().is_none();
    let separates = |c: char| {
        !c.is_ascii_alphanumeric() && c != '.' && (c.is_whitespace() || SEPARATORS.contains(c))
    };
    let words = text.trim().split(separates).enumerate();
    // Below side 4, a word is only taken for a puzzle if it stands alone.
    let words = words.filter(|(_, word)| word.len() >= shortest && !is_ruler(word));
    let words = words.filter(|(_, word)| word.len() >= 12 || word.len() == text.trim().len());
    let is_as_long_as_last = |word: &str| {
        last_side.is_some_and(|side| side > 4 && word.chars().count().abs_diff(side * side) <= 2)
    };
    let (mut puzzles, mut damaged) = (Vec::new(), Vec::new());
    for (column, word) in words {
        match parse_word(word, line, options) {
            Ok(entry) => puzzles.push((column, word, entry)),
            Err(cause) if token::looks_like_puzzle(word) || is_as_long_as_last(word) => {
                let found = word.chars().count();
                // A line that was cut to a square length has the wrong length, not the wrong
                // symbols.
                let longer =
                    last_side.filter(|side| found > side * side / 2 && found < side * side);
                damaged.push((word, longer.map_or(cause, |side| Cause::LineLength { found, side })))
            }
            Err(_) => {}
        }
    }
    if puzzles.len() > 1 {
        puzzles
            .sort_by_cached_key(|(_, word, entry)| (std::cmp::Reverse(word.len()), is_full(entry)));
    }
    damaged.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
    let (mut puzzles, damaged) = (puzzles.into_iter(), damaged.into_iter().next());
    let longest_row = options.side().map_or(MAX_PACKED_SIDE, |side| side + side / 2);
    let reading = |word: &str, result: Result<Entry, Cause>| {
        let is_stated_size = result.is_ok() && options.side().is_some();
        Reading::new(result, line, is_stated_size || word.chars().count() > longest_row)
    };
    let Some((column, word, entry)) = puzzles.next() else {
        return damaged.map(|(word, cause)| reading(word, Err(cause)));
    };
    let rival = puzzles.next().filter(|(_, other, _)| other.len() == word.len() && *other != word);
    Some(match damaged {
        Some((other, cause))
            if other.len() > 2 * word.len() || 4 * other.len() >= word.len() && is_full(&entry) =>
        {
            Reading { certain: true, ..reading(other, Err(cause)) }
        }
        _ if rival.is_some_and(|(_, _, other)| !is_full(&other)) => {
            reading(word, Err(Cause::CrowdedLine))
        }
        _ => {
            let filler = word.chars().find(|&c| token::is_filler_char(c));
            Reading { column, filler, ..reading(word, Ok(entry)) }
        }
    })
}

/// Reads the whole line as a puzzle: a field for each cell, or a word for each row.
pub(super) fn in_fields(row: &Row, options: &ReadOptions) -> Option<Reading> {
    if row.is_empty() || row.is_filler() {
        return None;
    }
    let words: Vec<&str> = row.words().flat_map(|word| word.split('/')).collect();
    let is_word_a_row = words.iter().all(|word| word.chars().count() == words.len())
        && (words.len() > 1 && words.len() < 9 || !words.iter().all(|w| token::is_rising_list(w)))
        && (row.packed || words.len() >= 9);
    let mut tokens: Vec<&str> = match is_word_a_row {
        true => words.into_iter().flat_map(token::characters).collect(),
        false if row.packed => return None,
        false => row.cells(false, true).into_iter().map(|field| field.text).collect(),
    };
    // An id or a rating at either end is dropped only if it cannot be a cell.
    let side = tokens.len().isqrt();
    let is_extra = |token: &&str| match token::number(token) {
        Some(number) => number > side,
        None => token.len() > 1 && !token::is_blank(token),
    };
    while shape_for(tokens.len(), 2, options).is_none() {
        let may_have_extras = side >= 9 && tokens.len().abs_diff(side * side + 2) <= 2;
        if tokens.last().is_some_and(|last| last.is_empty() || may_have_extras && is_extra(last)) {
            tokens.pop();
        } else if may_have_extras && tokens.first().is_some_and(is_extra) {
            tokens.remove(0);
        } else {
            break;
        }
    }
    // A row may have a label and surplus columns.
    let longest_row = options.side().map_or(Shape::MAX_SIDE + 8, |side| 2 * side + 8);
    let result = parse(&tokens, row.line, options);
    let certain = tokens.len() > longest_row || result.is_ok() && options.side().is_some();
    let is_square = tokens.len() >= 16 && tokens.len().isqrt().pow(2) == tokens.len();
    (certain || is_square || result.is_ok()).then(|| Reading::new(result, row.line, certain))
}
