//! Giving a grid's tokens their meaning: values, blanks and lists of candidates.

use super::alphabet::{self, MAX_SIDE_IN_DIGITS};
use super::box_shape::{self, BoxHints};
use super::error::Cause;
use super::options::ReadOptions;
use super::record::Entry;
use super::samurai;
use super::token;
use super::token::BLANK;
use crate::format::Symbols;
use crate::grid::{Board, Candidates, Cell, Puzzle, Shape, Value};

/// With fewer lists of candidates than this among blanks, a list is likelier a mistyped value.
const MIN_LISTS_AMONG_BLANKS: usize = 3;

/// The error for a number of cells that is not that of a grid.
pub(super) fn miscount(found: usize, options: &ReadOptions) -> Cause {
    if found == samurai::CELLS {
        return Cause::SamuraiLine;
    }
    let nearest_side = (found as f64).sqrt().round() as usize;
    if nearest_side == Shape::MAX_SIDE && found > nearest_side * nearest_side {
        return Cause::side_too_long();
    }
    let side = options.side().unwrap_or(nearest_side.max(ReadOptions::MIN_UNSTATED_SIDE));
    Cause::CellCount { found, side }
}

/// Reads one token for each cell, in row order.
pub(super) fn read(
    tokens: &[&str],
    hints: BoxHints,
    options: &ReadOptions,
) -> Result<Entry, Cause> {
    let side = tokens.len().isqrt();
    if side * side != tokens.len() || side < options.shortest_side() {
        return Err(miscount(tokens.len(), options));
    }
    if side == samurai::SIDE {
        let rows: Vec<Vec<&str>> = tokens.chunks(side).map(Vec::from).collect();
        if samurai::is_meant(&rows, options) {
            return samurai::read(&rows, options);
        }
    }
    let chosen = box_shape::choose(side, hints, options)?;
    let symbols = match &options.symbols {
        Some(symbols) => symbols.clone(),
        None => alphabet::of_tokens(tokens, side)?,
    };
    let candidates = read_candidates(tokens, &Board::classic(chosen.shape), &symbols)?;
    Ok(chosen.entry(Puzzle::from_candidates(candidates), symbols))
}

/// Reads the common form quickly: a digit for each cell, a side of at most 9, and blanks that are all `.`
/// or all `0`. The result is the same as that of [`read`]. `None` for any other word.
pub(super) fn read_digits(word: &str, options: &ReadOptions) -> Option<Entry> {
    let side = word.len().isqrt();
    let is_small_grid =
        side * side == word.len() && (options.shortest_side()..=MAX_SIDE_IN_DIGITS).contains(&side);
    if !is_small_grid || options.symbols.is_some() {
        return None;
    }
    let chosen = box_shape::choose(side, BoxHints::default(), options).ok()?;

    // The candidates that each byte stands for. A byte with none has no place in such a word.
    let mut meanings = [0u16; 256];
    let blank = if word.contains('.') { b'.' } else { b'0' };
    meanings[usize::from(blank)] = (1 << side) - 1;
    for bit in 0..side {
        meanings[usize::from(b'1') + bit] = 1 << bit;
    }

    let mut candidates = Candidates::none(&Board::classic(chosen.shape));
    for (own, byte) in candidates.plane_mut(0).iter_mut().zip(word.bytes()) {
        *own = meanings[usize::from(byte)].into();
        if *own == 0 {
            return None;
        }
    }
    Some(chosen.entry(Puzzle::from_candidates(candidates), Symbols::default()))
}

fn read_candidates(tokens: &[&str], board: &Board, symbols: &Symbols) -> Result<Candidates, Cause> {
    let side = board.value_count();
    let bad_token =
        |index: usize| Cause::symbol(tokens[index], board, index, symbols.describe(side));
    let mut candidates = Candidates::all(board);
    let mut cells_with_lists = Vec::new();
    let mut has_blank = false;
    for (cell, token) in board.cells().zip(tokens) {
        match value_or_blank(token, symbols, side) {
            Some(BLANK) => has_blank = true,
            Some(value) => candidates.place(cell, value),
            None => {
                let Some(list) = list_of_values(token, symbols, side) else {
                    return Err(bad_token(cell.index()));
                };
                for value in (1..=side as Value).filter(|value| !list.contains(value)) {
                    candidates.remove(cell, value);
                }
                cells_with_lists.push(cell);
            }
        }
    }
    if has_blank && (1..MIN_LISTS_AMONG_BLANKS).contains(&cells_with_lists.len()) {
        return Err(bad_token(cells_with_lists[0].index()));
    }
    Ok(candidates)
}

/// The value of a token, or [`BLANK`]. `None` if it is neither.
fn value_or_blank(token: &str, symbols: &Symbols, side: usize) -> Option<Value> {
    // The usual blank is never a symbol, and needs no search among them.
    if token == "." {
        return Some(BLANK);
    }
    if let Some(c) = token::single_char(token) {
        if let Some(value) = symbols.value(c, side) {
            return Some(value);
        }
        let is_blank = token::is_blank_char(c) || matches!(c, '0' | 'x' | 'X');
        return is_blank.then_some(BLANK);
    }
    // In a small grid, `5.0` and `05` are numbers too, but `13` is a list of candidates.
    if let Some(number) = token::number(token)
        && (symbols.is_decimal() || number.max(side) <= MAX_SIDE_IN_DIGITS)
    {
        let value = number.saturating_add(1) - usize::from(symbols.first_number());
        return (value <= side).then_some(value as Value);
    }
    token::is_blank(token).then_some(BLANK)
}

/// The values of a list of candidates such as `137` or `1.3...7..`. `None` if it has a value twice, or
/// a character that is no symbol.
fn list_of_values(token: &str, symbols: &Symbols, side: usize) -> Option<Vec<Value>> {
    if symbols.is_decimal() {
        return None;
    }
    let mut list = Vec::new();
    for c in token.chars().filter(|&c| c != '.') {
        let value = symbols.value(c, side)?;
        if list.contains(&value) {
            return None;
        }
        list.push(value);
    }
    Some(list)
}

/// Reads N characters a cell, each its value's symbol or a blank. `None` if the text is not of this
/// kind: 64 and 729 characters may also be a plain 8x8 or 27x27.
pub(super) fn read_pencil_marks(text: &str, options: &ReadOptions) -> Option<Result<Entry, Cause>> {
    let side = exact_cube_root(text.chars().count())?;
    let chosen = box_shape::choose(side, BoxHints::default(), options).ok()?;
    let board = &Board::classic(chosen.shape);
    let symbols = options.symbols.clone().unwrap_or_else(|| alphabet::of_pencil_marks(text, side));
    let mut candidates = Candidates::none(board);
    let mut marks_in_place = 0;
    let mut stray_marks = Vec::new();
    for (i, c) in text.chars().enumerate() {
        let cell = Cell::from_index(i / side);
        let value = (i % side) as Value + 1;
        if symbols.value(c, side) == Some(value) {
            candidates.insert(cell, value);
            marks_in_place += 1;
        } else if !token::is_blank_char(c) && c != '0' {
            stray_marks.push((c, cell));
        }
    }
    // Pencil marks have a symbol in its own place for most cells, and next to none out of place. In
    // a plain grid, only one symbol in N would stand in its place.
    let are_pencil_marks =
        2 * marks_in_place > board.cell_count() && 10 * stray_marks.len() < marks_in_place;
    if !are_pencil_marks {
        return None;
    }
    Some(match stray_marks.first() {
        Some(&(mark, cell)) => Err(Cause::PencilMark(mark, board.name(cell))),
        None => Ok(chosen.entry(Puzzle::from_candidates(candidates), symbols)),
    })
}

fn exact_cube_root(cube: usize) -> Option<usize> {
    let root = (1..).find(|root: &usize| root.pow(3) >= cube)?;
    (root.pow(3) == cube).then_some(root)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;
    use rand::rngs::ChaCha8Rng;

    use super::*;

    /// The first values of a grid that starts with these tokens, and has `blank` in all other cells.
    fn read(start: &str, blank: &str, box_side: usize) -> Option<Vec<Value>> {
        let shape = Shape::new(box_side, box_side).unwrap();
        let mut tokens: Vec<&str> = start.split(' ').collect();
        let count = tokens.len();
        tokens.resize(shape.side().pow(2), blank);
        let entry = super::read(&tokens, BoxHints::default(), &ReadOptions::default()).ok()?;
        Some(entry.puzzle.givens()[..count].into())
    }

    #[test]
    fn a_16x16_may_use_any_of_the_four_sets_of_symbols() {
        for start in ["1 9 A G", "1 9 10 16", "0 8 9 f", "A I J P"] {
            assert_eq!(read(start, ".", 4), Some(vec![1, 9, 10, 16]), "{start}");
        }
    }

    #[test]
    fn a_zero_that_may_be_a_blank_or_a_value_is_refused() {
        assert_eq!(read("0 1 2 3", ".", 2), None);
        assert_eq!(read("0 1 2 4", ".", 2), Some(vec![0, 1, 2, 4]));
        assert_eq!(read("0 1 2 3", "0", 2), Some(vec![0, 1, 2, 3]));
    }

    #[test]
    fn the_quick_way_reads_a_word_as_the_general_one_does() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut taken = 0;
        for _ in 0..2000 {
            let side = rng.random_range(1..=10);
            let has_stated_box = rng.random_ratio(1, 3);
            let shape = has_stated_box.then(|| Shape::new(side, 1).unwrap());
            let options = ReadOptions { shape, ..ReadOptions::default() };
            let marks = ["", ".", "0", ".0", "x", "9"].choose(&mut rng).unwrap();
            let digits = &"123456789"[..rng.random_range(1..=side.min(9))];
            let alphabet: Vec<char> = marks.chars().chain(digits.chars()).collect();
            let word: String =
                (0..side * side).map(|_| alphabet.choose(&mut rng).unwrap()).collect();

            let Some(quick) = read_digits(&word, &options) else { continue };
            let tokens: Vec<&str> = token::characters(&word).collect();
            let general = super::read(&tokens, BoxHints::default(), &options).unwrap();
            assert_eq!(quick.puzzle, general.puzzle, "{word}");
            assert_eq!(quick.symbols, general.symbols, "{word}");
            assert_eq!(quick.is_box_guessed, general.is_box_guessed, "{word}");
            taken += 1;
        }
        assert!(taken > 300, "only {taken} words took the quick way");
    }

    #[test]
    fn a_lone_list_among_blanks_is_a_lost_space() {
        assert_eq!(read("13 2", ".", 2), None);
        assert_eq!(read("13 13 24 2", ".", 2), Some(vec![0, 0, 0, 2]));
    }
}
