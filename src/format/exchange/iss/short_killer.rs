//! The short killer line, which has a character for each cell of a 9x9.
//!
//! One cell of each cage has the total: `0` to `9`, `A` to `Z` for 10 to 35, and `a` to `j` for
//! 36 to 45. A total of 0 means that the cage has none. Each other cell has a *pointer* to a neighbour
//! in its cage, and following the pointers leads to the total.

use std::collections::BTreeMap;

use crate::format::exchange::error::ExchangeError;
use crate::grid::{Board, Cell, Shape};

const CELLS: usize = 81;

/// The characters for the totals from 0 to 45.
const TOTALS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// Each pointer, with its step in rows down and columns to the right.
const POINTERS: [(char, (isize, isize)); 8] = [
    ('<', (0, -1)),
    ('>', (0, 1)),
    ('^', (-1, 0)),
    ('v', (1, 0)),
    ('`', (-1, -1)),
    ('\'', (-1, 1)),
    (',', (1, -1)),
    ('.', (1, 1)),
];

/// The pointers that have no use in a plain grid. The others may be a blank, a separator, a quote or, in
/// a grid of letters, a value.
pub(crate) const TELLING_POINTERS: [char; 4] = ['<', '>', '^', '`'];

/// No plain 9x9 has one value this often.
const MANY: usize = 10;

/// Whether a word is a short killer line, sound or damaged.
pub(crate) fn is_line(word: &str) -> bool {
    if !(CELLS / 2..2 * CELLS).contains(&word.len()) {
        return false;
    }
    let telling = word.matches(TELLING_POINTERS).count();
    let foreign = word.chars().filter(|&c| total_of(c).is_none() && step_of(c).is_none()).count();
    if word.len() == CELLS && foreign == 0 {
        return telling > 0 || word.matches('v').count() >= MANY;
    }
    // A damaged line has to show more, since a ruler or a line of XML has such characters too.
    telling >= MANY && foreign <= 2 && word.contains(|c| total_of(c).is_some())
}

/// Whether the line has many givens, blanks, and just one or two other characters.
fn may_be_mistyped_grid(line: &str) -> bool {
    let givens = line.matches(|c| ('1'..='9').contains(&c)).count();
    let others = line.matches(|c: char| !c.is_ascii_digit() && c != '.').count();
    givens >= MANY && others <= 2
}

/// The words of a text, which here end at no character that a short killer line has.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, '"' | ';' | '|' | ':' | '='))
}

/// Whether a short killer line is one of the text's words.
pub(crate) fn is_in(text: &str) -> bool {
    text.len() >= CELLS / 2 && words(text).any(is_line)
}

/// The cages of the short killer line among a text's words, as ISS's text. `None` if there is no such
/// line.
pub(crate) fn cages_in(text: &str) -> Option<Result<String, ExchangeError>> {
    let mut lines = words(text).filter(|word| is_line(word));
    let line = lines.next()?;
    // A grid with blanks may be the killer's givens, which must not be dropped.
    let is_plain_puzzle =
        |word: &str| word != line && word.len() == CELLS && word.contains(['.', '0']);
    if lines.next().is_some() || words(text).any(is_plain_puzzle) {
        return Some(Err(ExchangeError::Several));
    }
    Some(cages(line))
}

/// The cages of a short killer line, as ISS's text.
pub(crate) fn cages(line: &str) -> Result<String, ExchangeError> {
    if may_be_mistyped_grid(line) {
        let fault = "may as well be a plain grid with a typing error, as it has so few pointers";
        return Err(ExchangeError::Unclear("this short killer line".into(), fault));
    }
    let board = &Board::classic(Shape::new(3, 3)?);
    let characters: Vec<char> = line.chars().collect();
    if characters.len() != CELLS {
        let killer = format!("a short killer line of {} characters, not 81,", characters.len());
        return Err(ExchangeError::Malformed(killer));
    }
    // The cells of each cage, by the cell that has its total.
    let mut cages = BTreeMap::<Cell, Vec<Cell>>::new();
    for cell in board.cells() {
        cages.entry(end_of_pointers(cell, &characters, board)?).or_default().push(cell);
    }
    let mut text = String::new();
    for (head, cells) in cages {
        let total = total_of(characters[head.index()]);
        let total =
            total.ok_or_else(|| fault_at(head, board, "is neither a total nor a pointer"))?;
        // A single cell without a total states nothing.
        if total == 0 && cells.len() == 1 {
            continue;
        }
        text += &format!(".Cage~{total}");
        for cell in cells {
            text += &format!("~{}", board.name(cell));
        }
    }
    Ok(text)
}

/// The first cell without a pointer on the way from this one.
fn end_of_pointers(start: Cell, characters: &[char], board: &Board) -> Result<Cell, ExchangeError> {
    let mut cell = start;
    for _ in 0..CELLS {
        let Some(step) = step_of(characters[cell.index()]) else { return Ok(cell) };
        cell = board
            .moved(cell, step)
            .ok_or_else(|| fault_at(cell, board, "points out of the grid"))?;
    }
    Err(fault_at(start, board, "leads to a loop of pointers, and to no total"))
}

fn fault_at(cell: Cell, board: &Board, fault: &'static str) -> ExchangeError {
    ExchangeError::Unclear(format!("{} of this short killer line", board.name(cell)), fault)
}

fn total_of(character: char) -> Option<usize> {
    TOTALS.find(character)
}

fn step_of(character: char) -> Option<(isize, isize)> {
    POINTERS.iter().find(|&&(pointer, _)| pointer == character).map(|&(_, step)| step)
}
