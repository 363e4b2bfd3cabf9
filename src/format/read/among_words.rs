//! Finding the puzzle among the words of a line, such as `17 .234341221434321 1234341221434321 2.5`.
//!
//! The other words may be its solution, a map of its regions, or prose that speaks of rules.

use std::cmp::Ordering;

use super::csv_fields::{self, CsvSplitter};
use super::error::Cause;
use super::input::Line;
use super::options::{ReadOptions, StoredSolutions};
use super::record::Record;
use super::{grid_text, token, unread};
use crate::format::Field;
use crate::format::exchange::jigsaw;

/// A word that is a grid, or looks like a damaged one.
pub(super) struct GridWord<'a> {
    /// A slice of the line.
    pub text: &'a str,
    pub record: Record,
}

/// `None` if no word is like a grid. `data` is the line without its comment.
pub(super) fn find_puzzle<'a>(
    line: &Line,
    data: &'a str,
    options: &ReadOptions,
) -> Option<GridWord<'a>> {
    let mut others = grid_words(data, line.number, options);
    let index = choose_puzzle(&others)?;
    let GridWord { text: puzzle, mut record } = others.remove(index);

    if let Some(map) = map_of_regions(data, puzzle) {
        record = Record::on_line(grid_text::with_regions(puzzle, map, options), line.number);
        others.retain(|other| other.text != map);
    } else if others.iter().any(|other| is_second_puzzle(other, puzzle)) {
        record.amend(|_| Err(Cause::Several));
    }

    let grids = others.iter().map(|other| other.text).chain([puzzle]);
    let prose = without_words(data, grids.collect());
    match unread::check_is_no_rule_line(&prose) {
        Ok(()) => record.unread.add(&unread::in_prose(prose.trim_matches(token::is_separator))),
        Err(cause) => record.amend(|_| Err(cause)),
    }
    if let Some(passthrough) = record.passthrough_if_wanted(options) {
        passthrough.fields = fields_beside(puzzle, &line.text);
    }
    match choose_solution(others, puzzle) {
        Some(solution) if options.solutions == StoredSolutions::Read => record = solution,
        solution => record.stored = solution.map(Record::into_stored),
    }
    Some(GridWord { text: puzzle, record })
}

fn grid_words<'a>(data: &'a str, line: usize, options: &ReadOptions) -> Vec<GridWord<'a>> {
    let shortest = token::shortest_grid(options);
    let mut grids = Vec::new();
    for word in token::words(data).filter(|word| word.len() >= shortest) {
        // The dots that lead from a title to its page number are no grid.
        if word.chars().all(token::is_blank_char) && token::is_title(data) {
            continue;
        }
        let record = Record::on_line(grid_text::word(word, options), line);
        if record.entry.is_ok() || token::is_puzzle_word(word) {
            grids.push(GridWord { text: word, record });
        }
    }
    grids
}

/// The index of the puzzle: the longest grid with blanks, or else the longest damaged grid, or else the
/// longest full one.
///
/// A word is passed over if one of a later kind is far longer. It is then likelier an id that happens to
/// read as a grid, as 16 digits may.
fn choose_puzzle(grids: &[GridWord]) -> Option<usize> {
    let LongestWords { with_blanks, damaged, full } = LongestWords::among(grids);
    if let Some(word) = with_blanks
        && !word.is_dwarfed_by(damaged, DAMAGED_OVER_BLANKS)
        && !word.is_dwarfed_by(full, FULL_OVER_BLANKS)
    {
        return Some(word.index);
    }
    if let Some(word) = damaged
        && !word.is_dwarfed_by(full, FULL_OVER_DAMAGED)
    {
        return Some(word.index);
    }
    full.map(|word| word.index)
}

/// The ratio of lengths at which a longer word takes the place of a shorter one as the puzzle.
#[derive(Clone, Copy)]
struct LengthRatio {
    longer: usize,
    shorter: usize,
}

const DAMAGED_OVER_BLANKS: LengthRatio = LengthRatio { longer: 16, shorter: 3 };
const FULL_OVER_BLANKS: LengthRatio = LengthRatio { longer: 16, shorter: 1 };
const FULL_OVER_DAMAGED: LengthRatio = LengthRatio { longer: 3, shorter: 1 };

/// The longest grid word of each kind. Of equally long words, it is the first.
#[derive(Default)]
struct LongestWords {
    with_blanks: Option<MeasuredWord>,
    damaged: Option<MeasuredWord>,
    full: Option<MeasuredWord>,
}

impl LongestWords {
    fn among(grids: &[GridWord]) -> Self {
        let mut longest = Self::default();
        for (index, word) in grids.iter().enumerate() {
            let of_its_kind = match &word.record.entry {
                Ok(entry) if entry.is_full() => &mut longest.full,
                Ok(_) => &mut longest.with_blanks,
                Err(_) => &mut longest.damaged,
            };
            let length = word.text.len();
            if of_its_kind.is_none_or(|earlier| length > earlier.length) {
                *of_its_kind = Some(MeasuredWord { index, length });
            }
        }
        longest
    }
}

#[derive(Clone, Copy)]
struct MeasuredWord {
    /// Among the grid words of its line.
    index: usize,
    length: usize,
}

impl MeasuredWord {
    /// Whether `other` is longer by more than this ratio. At exactly the ratio, the first word wins.
    fn is_dwarfed_by(self, other: Option<Self>, ratio: LengthRatio) -> bool {
        let Some(other) = other else { return false };
        match (other.length * ratio.shorter).cmp(&(self.length * ratio.longer)) {
            Ordering::Greater => true,
            Ordering::Equal => other.index < self.index,
            Ordering::Less => false,
        }
    }
}

/// Another word of about the puzzle's length that names a jigsaw's region for each cell.
fn map_of_regions<'a>(data: &'a str, puzzle: &str) -> Option<&'a str> {
    token::words(data).find(|&word| {
        word.len().abs_diff(puzzle.len()) <= 2 && word != puzzle && jigsaw::is_map(word)
    })
}

fn is_second_puzzle(other: &GridWord, puzzle: &str) -> bool {
    let is_id = other.text.len() < puzzle.len() && token::is_digits(other.text);
    other.record.has_blanks() && other.text != puzzle && !is_id
}

/// Of the words that are more than half as long as the puzzle, the first full grid, or else the first.
fn choose_solution(mut others: Vec<GridWord>, puzzle: &str) -> Option<Record> {
    others.retain(|other| 2 * other.text.len() > puzzle.len());
    let index = others.iter().position(|other| other.record.is_full()).unwrap_or(0);
    others.into_iter().nth(index).map(|solution| solution.record)
}

/// Each of the words must be a slice of the text.
fn without_words(text: &str, mut words: Vec<&str>) -> String {
    words.sort_by_key(|word| token::offset_in(text, word));
    let mut rest = String::new();
    let mut start = 0;
    for word in words {
        let offset = token::offset_in(text, word);
        rest += &text[start..offset];
        start = offset + word.len();
    }
    rest + &text[start..]
}

/// The line's fields other than the puzzle, each named by its number from 1.
fn fields_beside(puzzle: &str, line: &str) -> Vec<(String, Field)> {
    let mut others = Vec::new();
    for (index, field) in fields_or_words(line).into_iter().enumerate() {
        if field.trim() != puzzle {
            others.push(((index + 1).to_string(), Field::Text(field)));
        }
    }
    others
}

fn fields_or_words(line: &str) -> Vec<String> {
    if let Some(delimiter) = csv_fields::delimiter(line)
        && let Ok(fields) = CsvSplitter::new(delimiter).fields(line, || Ok(None))
    {
        return fields;
    }
    line.split_whitespace().map(String::from).collect()
}
