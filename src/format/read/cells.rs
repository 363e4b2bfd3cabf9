//! Giving tokens their meaning: symbols, blanks and candidate lists.

use super::error::Cause;
use super::token;
use crate::format::Symbols;
use crate::grid::{Candidates, Puzzle, Shape, Value};

/// A cause, with the position in row order of the cell at fault.
pub(super) type CellError = (usize, Cause);

/// With fewer lists than this among blanks, a list is likelier two cells that ran together.
const MIN_LISTS_AMONG_BLANKS: usize = 3;

/// Reads one token for each cell of the shape.
pub(super) fn parse(
    tokens: &[&str],
    shape: Shape,
    stated: Option<&Symbols>,
) -> Result<(Puzzle, Symbols), CellError> {
    let side = shape.side();
    let symbols = match stated {
        Some(symbols) => symbols.clone(),
        None => infer_symbols(tokens, side).map_err(|cause| (0, cause))?,
    };
    let unknown = |index: usize| {
        let cell = shape.name(shape.cell(0, index));
        (index, Cause::symbol(tokens[index], cell, symbols.describe(side)))
    };
    // HoDoKu writes `+6` for a digit that the player has placed, beside `.` for a blank.
    let marks_value = |i: usize| tokens.get(i + 1).is_some_and(|next| token::is_digits(next));
    let mut pluses = (0..tokens.len()).filter(|&i| tokens[i] == "+").peekable();
    if let Some(&first) = pluses.peek()
        && tokens.contains(&".")
        && pluses.all(marks_value)
        && !symbols.contains('+')
    {
        return Err(unknown(first));
    }
    let mut marks = Candidates::all(shape);
    let (mut lists, mut has_blank) = (Vec::new(), false);
    for (cell, token) in shape.cells().zip(tokens) {
        match meaning(token, &symbols, side) {
            Some(0) => has_blank = true,
            Some(value) => marks.place(cell, value),
            None => {
                let list =
                    candidates(token, &symbols, side).ok_or_else(|| unknown(cell.index()))?;
                let absent = (1..=side as Value).filter(|value| !list.contains(value));
                absent.for_each(|value| marks.remove(cell, value));
                lists.push(cell.index());
            }
        }
    }
    if has_blank && (1..MIN_LISTS_AMONG_BLANKS).contains(&lists.len()) {
        return Err(unknown(lists[0]));
    }
    Ok((Puzzle::from_candidates(marks), symbols))
}

/// The value of a token, or 0 for a blank.
fn meaning(token: &str, symbols: &Symbols, side: usize) -> Option<Value> {
    // The usual blank is never a symbol, and needs no search among them.
    if token == "." {
        return Some(0);
    } else if let Some(c) = token::single_char(token) {
        let is_blank = || token::is_blank_char(c) || matches!(c, '0' | 'x' | 'X');
        return symbols.value(c, side).or_else(|| is_blank().then_some(0));
    }
    match token::number(token) {
        Some(number) if symbols.is_decimal() || number <= 9 && side <= 9 => {
            let value = number.saturating_add(1) - usize::from(symbols.first_number());
            (value <= side).then_some(value as Value)
        }
        _ => token::is_blank(token).then_some(0),
    }
}

fn candidates(token: &str, symbols: &Symbols, side: usize) -> Option<Vec<Value>> {
    if symbols.is_decimal() {
        return None;
    }
    let mut list = Vec::new();
    for c in token.chars().filter(|&c| c != '.') {
        list.push(symbols.value(c, side).filter(|value| !list.contains(value))?);
    }
    Some(list)
}

/// What a grid's tokens show about its symbols.
#[derive(Default)]
struct SymbolsSeen {
    /// A bit for each base-36 digit that occurs, `x` apart.
    digits: u64,
    xs: usize,
    zeros: usize,
    has_blank: bool,
    has_upper_case: bool,
    has_lower_case: bool,
    has_long_number: bool,
    has_side_as_number: bool,
}

impl SymbolsSeen {
    fn of(tokens: &[&str], side: usize) -> Self {
        let mut seen = Self::default();
        for &token in tokens {
            if token == "." {
                seen.has_blank = true;
                continue;
            } else if token.len() != 1 {
                if token::is_blank(token) {
                    seen.has_blank = true;
                    continue;
                } else if let Some(number) = token::number(token) {
                    seen.has_long_number = true;
                    seen.has_side_as_number |= number == side;
                    seen.zeros += usize::from(number == 0);
                }
            }
            for c in token.chars() {
                match c {
                    'x' | 'X' => seen.xs += 1,
                    '0' if token.len() == 1 => seen.zeros += 1,
                    _ => {
                        seen.digits |= c.to_digit(36).map_or(0, |digit| 1 << digit);
                        seen.has_blank |= token.len() == 1 && token::is_blank_char(c);
                        seen.has_upper_case |= c.is_ascii_uppercase();
                        seen.has_lower_case |= c.is_ascii_lowercase();
                    }
                }
            }
        }
        seen
    }
}

fn infer_symbols(tokens: &[&str], side: usize) -> Result<Symbols, Cause> {
    let seen = SymbolsSeen::of(tokens, side);
    let has_letters = seen.digits >> 10 != 0;
    let lower_case = seen.has_lower_case && !seen.has_upper_case;
    let decimal = side > 9 && !has_letters && (seen.has_long_number || side > 35);
    let beyond_side = seen.digits.checked_shr(side as u32 + 1).is_some_and(|rest| rest != 0);
    let only_letters = has_letters && seen.digits & 0x3ff == 0 && (beyond_side || seen.xs > 0);
    let first = if only_letters && side <= 26 {
        10
    } else {
        let has_top = match decimal {
            true => seen.has_side_as_number,
            false => seen.digits.checked_shr(side as u32).is_some_and(|rest| rest & 1 == 1),
        };
        usize::from(!zero_is_value(tokens, side, &seen, has_top)?)
    };
    let symbols = Symbols::starting_at(first, lower_case, decimal);
    let zero_is_blank = seen.zeros > 0 && first != 0;
    let x_is_only_blank = seen.xs > side && !seen.has_blank && !zero_is_blank;
    if !decimal && x_is_only_blank && symbols.value('x', side).is_some() {
        return Err(Cause::BlankOrValue('x'));
    }
    Ok(symbols)
}

/// Whether the symbols run from 0, as in a 16x16 written in 0-F. If such zeros were read as blanks,
/// nothing would clash, and the answer would be silently wrong. `has_top` says whether the symbol for
/// N occurs, as it would not among symbols from 0.
fn zero_is_value(
    tokens: &[&str],
    side: usize,
    seen: &SymbolsSeen,
    has_top: bool,
) -> Result<bool, Cause> {
    let has_other_blank = seen.has_blank || seen.xs > 0 && side < 33;
    let few_zeros = seen.zeros <= side;
    if seen.zeros == 0 || !has_other_blank {
        return Ok(seen.zeros > 0 && few_zeros && side > 9 && !has_top);
    }
    // A value stands at most once in each row and column.
    let could_be_values = || {
        let (mut rows, mut columns) = (vec![false; side], vec![false; side]);
        let zeros = (0..tokens.len()).filter(|&i| token::number(tokens[i]) == Some(0));
        let claim = |is_taken: &mut bool| !std::mem::replace(is_taken, true);
        zeros.into_iter().all(|i| claim(&mut rows[i / side]) && claim(&mut columns[i % side]))
    };
    match (side > 9, has_top) {
        (true, false) => Ok(true),
        (false, true) => Ok(false),
        _ if could_be_values() => Err(Cause::BlankOrValue('0')),
        _ => Ok(false),
    }
}

/// Reads N characters a cell, each its value's symbol or a blank. `None` if the text is not of this
/// kind: 64 and 729 characters may also be a plain 8x8 or 27x27.
pub(super) fn parse_pencil_marks(
    text: &str,
    shape: Shape,
    stated: Option<&Symbols>,
) -> Option<Result<(Puzzle, Symbols), Cause>> {
    let (symbols, side) = (stated.cloned().unwrap_or_default(), shape.side());
    let mut marks = Candidates::none(shape);
    let (mut in_place, mut strays) = (0, Vec::new());
    for (i, c) in text.chars().enumerate() {
        let (cell, value) = (shape.cell(0, i / side), (i % side) as Value + 1);
        if symbols.value(c, side) == Some(value) {
            marks.insert(cell, value);
            in_place += 1;
        } else if !token::is_blank_char(c) && c != '0' {
            strays.push((c, cell));
        }
    }
    // Pencil marks have a symbol in its own place for most cells, and next to none out of place. In
    // a plain grid, only one symbol in N would stand in its place.
    (2 * in_place > shape.area() && 10 * strays.len() < in_place).then(|| match strays.first() {
        Some(&(c, cell)) => Err(Cause::PencilMark(c, shape.name(cell))),
        None => Ok((Puzzle::from_candidates(marks), symbols)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first values of a grid that starts with these tokens, and has `blank` in all other cells.
    fn read(start: &str, blank: &str, box_side: usize) -> Option<Vec<Value>> {
        let (shape, start) = (Shape::new(box_side, box_side).unwrap(), start.split(' '));
        let tokens = start.clone().chain(std::iter::repeat(blank)).take(shape.area());
        let (puzzle, _) = parse(&tokens.collect::<Vec<_>>(), shape, None).ok()?;
        Some(puzzle.givens()[..start.count()].into())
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
    fn a_lone_list_among_blanks_is_a_lost_space() {
        assert_eq!(read("13 2", ".", 2), None);
        assert_eq!(read("13 13 24 2", ".", 2), Some(vec![0, 0, 0, 2]));
    }
}
