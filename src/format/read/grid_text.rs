//! A text that is one whole grid, however it is spelt: a word, a CSV field or a JSON value.

use super::cells::{self, Evidence};
use super::error::Cause;
use super::options::ReadOptions;
use super::record::{Entry, Record};
use super::split::{self, TOO_MANY_CELLS};
use super::token;
use super::unread::{self, Strength, Unread};
use crate::format::excerpt;
use crate::format::exchange::{self, Imported, Leftover, jigsaw};
use crate::grid::{Puzzle, Shape, is_square};

/// The record of a text that should be a grid.
pub(super) fn record(text: &str, line: usize, options: &ReadOptions) -> Record {
    match exchange::read(text) {
        Some(found) => imported(found, line, options),
        None => {
            Record { on_one_line: !is_in_lines(text), ..Record::new(read(text, options), line) }
        }
    }
}

/// The same for a text that may be anything. `None` unless it is a grid or looks like a damaged one.
pub(super) fn record_if_grid(text: &str, line: usize, options: &ReadOptions) -> Option<Record> {
    if text.len() < token::shortest_grid(options).saturating_sub(2) {
        return None;
    }
    let record = record(text, line, options);
    (record.entry.is_ok() || token::is_gridlike(text) || exchange::is_known(text)).then_some(record)
}

/// The record of a puzzle in another program's format, which states its own box.
pub(super) fn imported(
    found: Result<Imported, exchange::ExchangeError>,
    line: usize,
    options: &ReadOptions,
) -> Record {
    let Imported { puzzle, leftovers, solution, mut metadata } = match found {
        Ok(imported) => imported,
        Err(error) => return Record::on_line(Err(error.into()), line),
    };
    let mut unread = Unread::default();
    let mut explains_rules = false;
    for leftover in leftovers {
        let own = unread_in(&leftover);
        match leftover {
            Leftover::Drawing(name) => metadata.decorations.push(name),
            Leftover::Fog => metadata.decorations.push("its fog".into()),
            Leftover::RulesText { .. } => {
                explains_rules |= own.strength() == Some(Strength::Stated)
            }
            Leftover::Title(_) | Leftover::Entries => {}
        }
        unread.add(&own);
    }
    // A text such as `Normal sudoku rules apply` explains no line or dot.
    if !explains_rules {
        metadata.rules_text.cover_nothing();
    }
    if options.ignore_unread {
        metadata.decorations.clear();
    }
    let own = puzzle.shape();
    let entry = match (options.side(), options.shape) {
        (Some(expected), _) if expected != own.side() => {
            Err(Cause::OtherSide { found: own.side(), expected })
        }
        (_, Some(stated)) if stated != own => {
            Err(Cause::UnclearBox(format!("the puzzle states {own}, and the caller {stated}")))
        }
        _ => Ok(Entry {
            metadata: Some(metadata.into()),
            ..Entry::new(puzzle, options.symbols.clone().unwrap_or_default())
        }),
    };
    Record { stored: solution.map(Ok), unread, ..Record::on_line(entry, line) }
}

fn unread_in(leftover: &Leftover) -> Unread {
    match leftover {
        Leftover::Drawing(name) => Unread::new(name, Strength::Stated),
        Leftover::RulesText { key, text } => unread::in_rules_text(key, text),
        Leftover::Title(title) => unread::in_prose(title),
        Leftover::Entries => {
            Unread::new("values that are not marked as given", Strength::Mentioned)
        }
        Leftover::Fog => Unread::default(),
    }
}

/// Whether the puzzle has a value twice, so that its cells cannot be one row of a larger grid.
pub(super) fn repeats_a_value(puzzle: &Puzzle) -> bool {
    let mut seen = vec![false; puzzle.shape().side() + 1];
    puzzle.given_cells().any(|(_, value)| std::mem::replace(&mut seen[usize::from(value)], true))
}

fn is_in_lines(text: &str) -> bool {
    !text.contains(['[', '{']) && text.trim().contains('\n')
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Entry, Cause> {
    let trimmed = text.trim_matches(token::is_padding);
    if trimmed.is_empty() || token::is_null(trimmed) {
        return Err(Cause::Missing);
    } else if token::is_rounded(trimmed) {
        return Err(Cause::Rounded(excerpt(trimmed)));
    } else if !trimmed.contains(token::is_separator) {
        return word(trimmed, options);
    }
    let rows: Vec<&str> = if is_in_lines(text) {
        let is_row = |line: &&str| !line.trim().is_empty() && !token::is_ruler(line);
        let has_prose = |line: &&str| line.trim().contains(' ') && token::is_title(line);
        text.lines().filter(is_row).filter(|line| !has_prose(line)).collect()
    } else if text.contains(['[', '{']) {
        let lists = text.split_inclusive([']', '}']).filter(|part| part.contains(['[', '{']));
        lists.map(split::inside_brackets).collect()
    } else {
        vec![text]
    };
    let tokens = match rows[..] {
        [only] => in_one_row(only),
        _ => in_rows(&rows)?,
    };
    // Blanks that are written as `:`, `=` or `/` split a word into too few cells. It is then read as one
    // word, so that the error names that character.
    let is_one_word = !trimmed.contains(|c| token::is_separator(c) && !":=/".contains(c));
    if is_one_word && is_square(trimmed.chars().count()) && !is_square(tokens.len()) {
        return word(trimmed, options);
    }
    cells::read(&tokens, Evidence::default(), options)
}

/// One character a cell, or N characters a cell for pencil marks.
pub(super) fn word(word: &str, options: &ReadOptions) -> Result<Entry, Cause> {
    if let Some(marks) = cells::read_pencil_marks(word, options) {
        return marks;
    } else if let Some((givens, map)) = jigsaw::split(word) {
        return with_regions(givens, map, options);
    } else if jigsaw::is_map(word) {
        return Err(Cause::Regions);
    }
    let tokens: Vec<&str> = token::characters(word).take(TOO_MANY_CELLS).collect();
    cells::read(&tokens, Evidence::default(), options)
}

pub(super) fn with_regions(givens: &str, map: &str, options: &ReadOptions) -> Result<Entry, Cause> {
    // The regions replace the boxes, so a prime side needs none.
    let side = map.len().isqrt();
    let options = options.or_shape(Shape::usual_or_latin(side).ok());
    let tokens: Vec<&str> = token::characters(givens).collect();
    let entry = cells::read(&tokens, Evidence::default(), &options)?;
    let regions = jigsaw::regions(map, entry.puzzle.shape())?;
    Ok(Entry { puzzle: entry.puzzle.under(vec![regions])?, ..entry })
}

/// A token for each cell, or a word for each row.
fn in_one_row(text: &str) -> Vec<&str> {
    let mut tokens = split::cells(text);
    // A list may end in a comma.
    if !is_square(tokens.len()) {
        tokens.pop_if(|last| last.is_empty());
    }
    let count = tokens.len();
    if tokens.iter().all(|word| word.chars().count() == count) {
        return tokens.into_iter().flat_map(token::characters).take(TOO_MANY_CELLS).collect();
    }
    tokens
}

fn in_rows<'a>(rows: &[&'a str]) -> Result<Vec<&'a str>, Cause> {
    let mut tokens = Vec::new();
    for row in rows {
        let mut cells = split::cells(row);
        if cells.len() == rows.len() + 1 {
            cells.pop_if(|last| last.is_empty());
        }
        if cells.len() != rows.len() {
            return Err(Cause::NotSquare { rows: rows.len(), columns: cells.len() });
        }
        tokens.append(&mut cells);
    }
    Ok(tokens)
}
