//! A text that is one whole grid, however it is spelt: a word, a CSV field or a JSON value.

use super::box_shape::{self, BoxHints};
use super::error::Cause;
use super::options::ReadOptions;
use super::record::{Entry, Record};
use super::split::{self, TOO_MANY_CELLS};
use super::token;
use super::unread::{self, Strength, Unread};
use super::{cells, on_board, samurai};
use crate::format::exchange::{self, Imported, Leftover, jigsaw};
use crate::format::{Metadata, excerpt};
use crate::grid::{Board, Puzzle, Shape, is_square};

/// The record of a text that should be a grid.
pub(super) fn record(text: &str, line: usize, options: &ReadOptions) -> Record {
    // A line on a known board is no other program's, though it may look so.
    let import = if options.board.is_some() { None } else { exchange::read(text) };
    match import {
        Some(import) => imported(import, line, options),
        None => {
            let entry = read(text, options);
            Record { on_one_line: !has_a_line_per_row(text), ..Record::new(entry, line) }
        }
    }
}

/// As [`record`], for a text that may be anything. `None` unless it is a grid or looks like a damaged
/// one.
pub(super) fn record_if_grid(text: &str, line: usize, options: &ReadOptions) -> Option<Record> {
    if text.len() < token::shortest_grid(options).saturating_sub(token::MAX_LOST_CELLS) {
        return None;
    }
    let record = record(text, line, options);
    let is_meant_as_grid =
        record.entry.is_ok() || token::is_gridlike(text) || exchange::is_known(text);
    is_meant_as_grid.then_some(record)
}

/// The record of a puzzle in another program's format, which states its own box.
pub(super) fn imported(
    import: Result<Imported, exchange::ExchangeError>,
    line: usize,
    options: &ReadOptions,
) -> Record {
    let Imported { puzzle, leftovers, solution, mut metadata } = match import {
        Ok(imported) => imported,
        Err(error) => return Record::on_line(Err(error.into()), line),
    };
    let unread = sort_leftovers(leftovers, &mut metadata);
    if options.ignore_unread {
        metadata.decorations.clear();
    }
    let entry = check_board(puzzle.board(), options).map(|()| {
        let symbols = options.symbols.clone().unwrap_or_default();
        Entry { metadata: Some(metadata.into()), ..Entry::new(puzzle, symbols) }
    });
    Record { stored: solution.map(Ok), unread, ..Record::on_line(entry, line) }
}

/// Returns what may be a rule among the leftovers. Notes in the metadata which of them are
/// decorations, and whether the setter's text explains any rule.
fn sort_leftovers(leftovers: Vec<Leftover>, metadata: &mut Metadata) -> Unread {
    let mut all_unread = Unread::default();
    let mut explains_rules = false;
    for leftover in leftovers {
        let unread = unread_in(&leftover);
        match leftover {
            Leftover::Drawing(name) => metadata.decorations.push(name),
            Leftover::Fog => metadata.decorations.push("its fog".into()),
            Leftover::RulesText { .. } => {
                explains_rules |= unread.strength() == Some(Strength::Stated);
            }
            Leftover::Title(_) | Leftover::Entries => {}
        }
        all_unread.add(&unread);
    }
    // A text such as `Normal sudoku rules apply` explains no line or dot.
    if !explains_rules {
        metadata.rules_text.keep_only_text();
    }
    all_unread
}

/// Fails if the caller has asked for another side or box than the puzzle states.
fn check_board(board: &Board, options: &ReadOptions) -> Result<(), Cause> {
    box_shape::check_fits(board, options)?;
    let stated = board.shape();
    if let Some(expected) = options.shape
        && expected != stated
    {
        let conflict = format!("the puzzle states {stated}, and the caller {expected}");
        return Err(Cause::UnclearBox(conflict));
    }
    Ok(())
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
    let mut seen = vec![false; puzzle.board().value_count() + 1];
    for (_, value) in puzzle.given_cells() {
        let is_seen = &mut seen[usize::from(value)];
        if *is_seen {
            return true;
        }
        *is_seen = true;
    }
    false
}

/// Whether line breaks part the rows. In a text with brackets, the brackets do.
fn has_a_line_per_row(text: &str) -> bool {
    !has_brackets(text) && text.trim().contains('\n')
}

fn has_brackets(text: &str) -> bool {
    text.contains(['[', '{'])
}

/// Reads a grid that is one word, one list of cells, or a line or a bracketed list for each row.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Entry, Cause> {
    let trimmed = text.trim_matches(token::is_padding);
    if trimmed.is_empty() || token::is_null(trimmed) {
        return Err(Cause::Missing);
    }
    if token::is_rounded(trimmed) {
        return Err(Cause::Rounded(excerpt(trimmed)));
    }
    if let Some(board) = &options.board {
        return on_board::read(trimmed, board, options);
    }
    if !trimmed.contains(token::is_separator) {
        return word(trimmed, options);
    }
    let rows = rows_of(text);
    if let Some(samurai) = samurai_in(&rows, options) {
        return samurai;
    }
    let tokens = match rows[..] {
        [only] => cells_in_one_list(only),
        _ => cells_in_rows(&rows)?,
    };
    // Blanks that are written as `:`, `=` or `/` split a word into too few cells. It is then read as one
    // word, so that the error names that character.
    let is_one_word = !trimmed.contains(|c| token::is_separator(c) && !":=/".contains(c));
    if is_one_word && is_square(trimmed.chars().count()) && !is_square(tokens.len()) {
        return word(trimmed, options);
    }
    cells::read(&tokens, BoxHints::default(), options)
}

/// The samurai in 21 lines or lists, or in one list that has a string for each row.
fn samurai_in(rows: &[&str], options: &ReadOptions) -> Option<Result<Entry, Cause>> {
    let rows = match rows {
        [only] if only.matches('"').count() == 2 * samurai::SIDE => &split::cells(only),
        _ => rows,
    };
    if rows.len() != samurai::SIDE {
        return None;
    }
    let rows: Vec<_> = rows.iter().map(|row| split::cells(row)).collect();
    samurai::is_meant(&rows, options).then(|| samurai::read(&rows, options))
}

/// The lines that hold cells, or the insides of the innermost brackets, or else the whole text.
fn rows_of(text: &str) -> Vec<&str> {
    if has_a_line_per_row(text) {
        text.lines().filter(|line| is_row(line)).collect()
    } else if has_brackets(text) {
        let lists = text.split_inclusive([']', '}']).filter(|part| has_brackets(part));
        lists.map(split::inside_brackets).collect()
    } else {
        vec![text]
    }
}

/// Whether a line holds cells, and is not empty, a ruler or a title of several words.
fn is_row(line: &str) -> bool {
    let trimmed = line.trim();
    if trimmed.is_empty() || token::is_ruler(line) {
        return false;
    }
    let is_prose = trimmed.contains(' ') && token::is_title(line);
    !is_prose
}

/// One character a cell, or N characters a cell for pencil marks.
pub(super) fn word(word: &str, options: &ReadOptions) -> Result<Entry, Cause> {
    if let Some(board) = &options.board {
        return on_board::read(word, board, options);
    }
    if let Some(marks) = cells::read_pencil_marks(word, options) {
        return marks;
    }
    if let Some((givens, map)) = jigsaw::split(word) {
        return with_regions(givens, map, options);
    }
    if jigsaw::is_map(word) {
        return Err(Cause::Regions);
    }
    if let Some(entry) = cells::read_digits(word, options) {
        return Ok(entry);
    }
    let tokens: Vec<&str> = token::characters(word).take(TOO_MANY_CELLS).collect();
    cells::read(&tokens, BoxHints::default(), options)
}

/// A jigsaw, from a word of givens and a word that labels each cell's region.
pub(super) fn with_regions(givens: &str, map: &str, options: &ReadOptions) -> Result<Entry, Cause> {
    // The regions replace the boxes, so a prime side needs none.
    let side = map.len().isqrt();
    let options = options.or_shape(Shape::usual_or_latin(side).ok());
    let tokens: Vec<&str> = token::characters(givens).collect();
    let entry = cells::read(&tokens, BoxHints::default(), &options)?;
    let regions = jigsaw::regions(map, entry.puzzle.board())?;
    Ok(Entry { puzzle: entry.puzzle.with_parsed_rules(vec![regions])?, ..entry })
}

/// The cells of a whole grid in one list, which has a token for each cell or a word for each row.
fn cells_in_one_list(text: &str) -> Vec<&str> {
    let mut tokens = split::cells(text);
    // A list may end in a comma.
    if !is_square(tokens.len()) {
        tokens.pop_if(|last| last.is_empty());
    }
    let is_a_word_per_row = tokens.iter().all(|word| word.chars().count() == tokens.len());
    if is_a_word_per_row {
        return tokens.into_iter().flat_map(token::characters).take(TOO_MANY_CELLS).collect();
    }
    tokens
}

/// The cells of all rows. There have to be as many in each as there are rows.
fn cells_in_rows<'a>(rows: &[&'a str]) -> Result<Vec<&'a str>, Cause> {
    let mut tokens = Vec::new();
    for row in rows {
        let mut cells = split::cells(row);
        // A row may end in a comma.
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
