//! The layout of one puzzle a line, alone or among other words.

use super::boxes::{self, Evidence};
use super::entry::{Entry, Item};
use super::error::{Cause, ReadError, excerpt};
use super::event::Record;
use super::options::{ReadOptions, StoredSolutions};
use super::parts::{self, GridPart, Role};
use super::rows::Row;
use super::token::{self, MAX_PACKED_SIDE};
use super::{cells, csv, variant};
use crate::format::symbols::SEPARATORS;
use crate::grid::{Puzzle, Shape, is_square};

/// A shorter word is never taken for a puzzle, unless it is alone and the size is stated.
pub(super) const MIN_WORD: usize = 12;

pub(super) fn shortest_word(options: &ReadOptions) -> usize {
    options.side().map_or(MIN_WORD, |side| MIN_WORD.min(side * side))
}

/// A line read as one puzzle, or as one damaged puzzle.
pub(super) struct OneLine {
    pub record: Record,
    /// The line cannot be a row of a larger grid: it is too long, or holds a value twice.
    pub certain: bool,
    /// The puzzle's place among the line's words, counting empty ones.
    pub column: usize,
    /// A word that was passed over, though it is a smaller puzzle.
    pub warning: Option<ReadError>,
}

impl OneLine {
    fn new(record: Record, is_too_long_for_row: bool) -> Self {
        let repeats = || record.item.as_ref().is_ok_and(|entry| repeats_a_value(&entry.puzzle));
        Self { certain: is_too_long_for_row || repeats(), record, column: 0, warning: None }
    }

    pub fn shape(&self) -> Option<Shape> {
        Some(self.record.item.as_ref().ok()?.puzzle.shape())
    }
}

fn repeats_a_value(puzzle: &Puzzle) -> bool {
    let mut seen = vec![false; puzzle.shape().side() + 1];
    let mut givens = puzzle.shape().cells().filter_map(|cell| puzzle.given(cell));
    givens.any(|value| std::mem::replace(&mut seen[usize::from(value)], true))
}

/// The shape whose grid has `count` cells (`power` 2) or pencil marks (`power` 3).
fn shape_for(count: usize, power: u32, options: &ReadOptions) -> Option<(Shape, bool)> {
    let side = (count as f64).powf(1.0 / f64::from(power)).round() as usize;
    (side.pow(power) == count).then(|| boxes::choose(side, Evidence::default(), options).ok())?
}

pub(super) fn length_error(
    found: usize,
    line: usize,
    text: &str,
    options: &ReadOptions,
) -> ReadError {
    let nearest = (found as f64).sqrt().round() as usize;
    let side = options.side().unwrap_or(nearest.max(4));
    let has_zero_blanks = token::is_digits(text) && text.contains('0') && !text.starts_with('0');
    match boxes::choose(nearest, Evidence::default(), options) {
        _ if has_zero_blanks && (found + 1..found + side).contains(&(side * side)) => {
            Cause::LostZeros { found, side }.on_line(line)
        }
        Err(cause) if nearest * nearest == found && nearest > 3 => cause.on_line(line),
        _ if found.abs_diff(side * side) <= 2 && !text.contains(' ') => {
            Cause::LineLength { found, side }.on_line(line)
        }
        _ => Cause::LineLength { found, side }.on_line(line).quoting(text),
    }
}

fn parse(tokens: &[&str], line: usize, text: &str, options: &ReadOptions) -> Item {
    let (shape, shape_assumed) = shape_for(tokens.len(), 2, options)
        .ok_or_else(|| length_error(tokens.len(), line, text, options))?;
    let (puzzle, symbols) = cells::parse(tokens, shape, options.symbols.as_ref())
        .map_err(|(_, cause)| cause.on_line(line))?;
    Ok(Entry { puzzle, line, symbols, on_one_line: true, shape_assumed })
}

/// Reads a word with one character a cell, or with N characters a cell for pencil marks.
pub(super) fn parse_word(word: &str, line: usize, options: &ReadOptions) -> Item {
    let length = word.chars().count();
    if let Some((shape, shape_assumed)) = shape_for(length, 3, options)
        && let Some(marks) = cells::parse_pencil_marks(word, shape, options.symbols.as_ref())
    {
        let (puzzle, symbols) = marks.map_err(|cause| cause.on_line(line))?;
        return Ok(Entry { puzzle, line, symbols, on_one_line: true, shape_assumed });
    }
    let mut tokens = Vec::with_capacity(length);
    tokens.extend(token::characters(word));
    parse(&tokens, line, word, options)
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.trim().split(|c: char| {
        !c.is_ascii_alphanumeric() && c != '.' && (c.is_whitespace() || SEPARATORS.contains(c))
    })
}

/// Looks for the word that holds a puzzle. `last_side` is that of the puzzle on the line before: a
/// word of about its length is no title, whatever it is made of.
pub(super) fn in_words(
    line: usize,
    text: &str,
    last_side: Option<usize>,
    options: &ReadOptions,
) -> Option<OneLine> {
    if let Some(mut record) = variant::in_line(line, text, options) {
        if options.solutions == StoredSolutions::Pair {
            let others = words(text).filter(|word| !variant::is_map(word, word.len()));
            let grids = others.filter_map(|word| parse_word(word, line, options).ok());
            record.solution = grids.filter(Entry::is_full).last().map(|entry| Box::new(Ok(entry)));
        }
        return Some(OneLine::new(record, true));
    }
    let is_stated = options.side().is_some();
    let mut grids = Vec::new();
    for (place, word) in words(text).enumerate() {
        let is_alone = word.len() == text.trim().len();
        let is_long = word.len() >= if is_alone { shortest_word(options) } else { MIN_WORD };
        // A ruler, or the dots that lead from a title to its page number.
        let is_drawn = || match is_alone {
            true => !is_stated && word.chars().all(token::is_ruler_char),
            false if word.chars().all(token::is_ruler_char) => !is_stated,
            false => word.chars().all(|c| c == '.') && last_side.is_none() && has_prose(text),
        };
        if !is_long || is_drawn() {
            continue;
        }
        let (size, mut item) = (word.chars().count(), parse_word(word, line, options));
        if let Err(error) = &mut item {
            let is_as_long = |side: usize| side > 4 && size.abs_diff(side * side) <= 2;
            if !token::looks_like_puzzle(word) && !last_side.is_some_and(is_as_long) {
                continue;
            }
            // A line that was cut to a square length has the wrong length, not the wrong symbols.
            if let Some(side) = last_side.filter(|n| (n * n / 2 + 1..n * n).contains(&size)) {
                error.cause = Cause::LineLength { found: size, side };
            }
        }
        grids.push(GridPart { place, role: Role::Unknown, size, record: item.into() });
    }
    let mut puzzle = parts::take_puzzle(&mut grids)?;
    let word_at = |place| words(text).nth(place).unwrap_or_default();
    let smaller = grids.iter().find(|c| c.has_blanks() && c.size < puzzle.size);
    let smaller = smaller.map(|c| word_at(c.place)).filter(|word| !token::is_digits(word));
    let longest_row = options.side().map_or(MAX_PACKED_SIDE, |side| side + side / 2);
    let certain = puzzle.size > longest_row
        || if puzzle.entry().is_some() { is_stated } else { grids.iter().any(|c| c.is_full()) };
    if parts::has_rival(&puzzle, &grids) {
        puzzle.record.item = Err(Cause::CrowdedLine.on_line(line));
    } else if options.solutions == StoredSolutions::Pair {
        puzzle.record.solution = parts::solution(puzzle.size, grids);
    }
    if options.fields {
        puzzle.record.fields = csv::fields_beside(word_at(puzzle.place), text);
    }
    let warning = smaller.map(|word| Cause::MayBeCells(excerpt(word)).at(line));
    Some(OneLine { column: puzzle.place, warning, ..OneLine::new(puzzle.record, certain) })
}

pub(super) fn has_prose(text: &str) -> bool {
    text.split(' ').any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
}

/// Reads the whole line as a puzzle: a field for each cell, or a word for each row.
pub(super) fn in_fields(row: &Row, options: &ReadOptions) -> Option<OneLine> {
    let is_too_short = row.width() < options.side().map_or(16, |side| side * side);
    if !row.has_content || is_too_short && row.words().all(|word| word.len() < 2) {
        return None;
    }
    let words: Vec<&str> = row.words().flat_map(|word| word.split('/')).collect();
    let is_word_a_row = words.iter().all(|word| word.chars().count() == words.len())
        && (words.len() > 1 && words.len() < 9 || !words.iter().all(|w| token::is_rising_list(w)))
        && (row.packed || words.len() >= 9);
    let tokens: Vec<&str> = match is_word_a_row {
        true => words.into_iter().flat_map(token::characters).collect(),
        false if row.packed => return None,
        false => row.fields(row.bordered).map(|field| field.text).collect(),
    };
    // An id or a rating at either end is dropped only if it cannot be a cell.
    let side = tokens.len().isqrt();
    let may_have_extras = side >= 9 && tokens.len() <= side * side + 4;
    let is_extra = |token: &str| match token::number(token) {
        Some(number) => may_have_extras && number > side,
        None => may_have_extras && token.len() > 1 && !token::is_blank(token),
    };
    let mut cells = &tokens[..];
    while shape_for(cells.len(), 2, options).is_none() {
        cells = match cells {
            [rest @ .., last] if last.is_empty() || is_extra(last) => rest,
            [first, rest @ ..] if is_extra(first) => rest,
            _ => break,
        };
    }
    // More cells than any row could have, even with a label and surplus columns, must be a puzzle.
    let longest_row = options.side().map_or(Shape::MAX_SIDE + 8, |side| 2 * side + 8);
    let item = parse(cells, row.line, &row.text, options);
    let certain = cells.len() > longest_row || item.is_ok() && options.side().is_some();
    let fills_a_grid = cells.len() >= 16 && is_square(cells.len());
    (certain || fills_a_grid || item.is_ok()).then(|| OneLine::new(item.into(), certain))
}

/// Reads a line that is known to stand for one puzzle, so that it can be no title, ruler or row.
pub(super) fn read(line: usize, text: &str, options: &ReadOptions) -> Record {
    if let Some(digits @ MIN_WORD..) = token::digits_before_rounding(text.trim()) {
        return Err(Cause::Rounded { text: excerpt(text), digits }.on_line(line)).into();
    }
    let is_intact = |found: &OneLine| found.record.item.is_ok();
    let in_words = in_words(line, text, None, options);
    let found = match in_words.as_ref().is_some_and(|found| found.certain || is_intact(found)) {
        true => in_words,
        false => in_fields(&Row::new(line, text), options).or(in_words),
    };
    match (found, text.trim()) {
        (Some(found), _) => found.record,
        (None, "") => Err(Cause::MissingPuzzle.on_line(line)).into(),
        (None, text) if words(text).count() == 1 => parse_word(text, line, options).into(),
        (None, text) => Err(length_error(Row::new(line, text).width(), line, text, options)).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::Layout;
    use crate::format::read::testing::*;

    #[test]
    fn under_its_name_every_line_gets_one_answer() {
        let options = ReadOptions { layout: Some(Layout::Lines), ..ReadOptions::default() };
        let text = format!("title\n\n# {P}\n{}\n1....2....3....4\n", "-".repeat(16));
        let expected = ["invalid", "invalid", P, "................", "1....2....3....4"];
        assert_eq!(outline_with(&text, options), expected);
    }

    #[test]
    fn a_line_without_a_header_keeps_its_place() {
        let text = format!("1,book #3,{P}\n2,web,\n#3,web,{Q}\n");
        assert_eq!(outline(&text), [P, "invalid", "warning at 3"]);
    }
}
