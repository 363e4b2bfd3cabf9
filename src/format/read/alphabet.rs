//! Working out which symbols a grid is written in, if the caller has not stated them.
//!
//! The symbols are a run of the base-36 digits `0-9A-Z` that starts at 1, at 0 or at A, or they are
//! decimal numbers from 1 or from 0. "Symbols and blanks" in `docs/formats.md` has the table.

use super::error::Cause;
use super::token;
use crate::format::symbols::{LetterCase, Symbols};

/// The base-36 digits at which a run of symbols may start.
const FROM_ZERO: usize = 0;
const FROM_ONE: usize = 1;
const FROM_A: usize = 10;

/// The longest sides that `1-9`, `A-Z` and `1-9A-Z` have enough symbols for.
pub(super) const MAX_SIDE_IN_DIGITS: usize = 9;
const MAX_SIDE_IN_LETTERS: usize = 26;
pub(super) const MAX_SIDE_IN_CHARACTERS: usize = 35;

/// The value of `x` in `1-9A-Z`. In a grid with a shorter side, it can only be a blank.
const VALUE_OF_X: usize = 33;

/// The symbols of a grid that has one token for each cell.
pub(super) fn of_tokens(tokens: &[&str], side: usize) -> Result<Symbols, Cause> {
    let seen = SymbolsSeen::of(tokens, side);
    let is_decimal = side > MAX_SIDE_IN_DIGITS
        && !seen.has_letters()
        && (seen.has_long_number || side > MAX_SIDE_IN_CHARACTERS);
    let has_symbol_for_side =
        if is_decimal { seen.has_side_as_number } else { seen.has_digit(side) };
    let first = if seen.runs_from_a(side) {
        FROM_A
    } else if runs_from_zero(tokens, side, &seen, has_symbol_for_side)? {
        FROM_ZERO
    } else {
        FROM_ONE
    };
    let symbols = Symbols::starting_at(first, seen.letter_case()).with_decimal(is_decimal);

    // A value stands at most once in each row, so with more `x`s than rows, some must be blanks.
    let is_zero_a_blank = seen.zeros > 0 && first != FROM_ZERO;
    let is_x_the_only_blank = seen.xs > side && !seen.has_blank && !is_zero_a_blank;
    if !is_decimal && is_x_the_only_blank && symbols.value('x', side).is_some() {
        return Err(Cause::BlankOrValue('x'));
    }
    Ok(symbols)
}

/// What a grid's tokens show about its symbols.
#[derive(Default)]
struct SymbolsSeen {
    /// A bit for each base-36 digit that occurs. `x` and a lone `0` may be blanks, and are counted apart.
    digits: u64,
    xs: usize,
    zeros: usize,
    /// Some token is a blank under any symbols.
    has_blank: bool,
    has_upper_case: bool,
    has_lower_case: bool,
    /// Some number has several characters.
    has_long_number: bool,
    /// One of those numbers is the side.
    has_side_as_number: bool,
}

impl SymbolsSeen {
    fn of(tokens: &[&str], side: usize) -> Self {
        let mut seen = Self::default();
        for &token in tokens {
            seen.add(token, side);
        }
        seen
    }

    fn add(&mut self, token: &str, side: usize) {
        let is_one_byte = token.len() == 1;
        if token == "." || (!is_one_byte && token::is_blank(token)) {
            self.has_blank = true;
            return;
        }
        if !is_one_byte && let Some(number) = token::number(token) {
            self.has_long_number = true;
            self.has_side_as_number |= number == side;
            self.zeros += usize::from(number == 0);
        }
        for c in token.chars() {
            match c {
                'x' | 'X' => self.xs += 1,
                '0' if is_one_byte => self.zeros += 1,
                _ => {
                    self.digits |= c.to_digit(36).map_or(0, |digit| 1 << digit);
                    self.has_blank |= is_one_byte && token::is_blank_char(c);
                    self.has_upper_case |= c.is_ascii_uppercase();
                    self.has_lower_case |= c.is_ascii_lowercase();
                }
            }
        }
    }

    /// The bits of the base-36 digits from `lowest` up, with that of `lowest` as bit 0.
    fn digits_from(&self, lowest: usize) -> u64 {
        self.digits.checked_shr(lowest as u32).unwrap_or(0)
    }

    fn has_digit(&self, digit: usize) -> bool {
        self.digits_from(digit) & 1 == 1
    }

    fn has_letters(&self) -> bool {
        self.digits_from(FROM_A) != 0
    }

    fn letter_case(&self) -> LetterCase {
        if self.has_lower_case && !self.has_upper_case {
            LetterCase::Lower
        } else {
            LetterCase::Upper
        }
    }

    /// Whether the symbols are `A-Z`: all are letters, and one is `x` or beyond what `1-9A-Z` would use.
    fn runs_from_a(&self, side: usize) -> bool {
        let has_decimal_digits = self.digits & ((1 << FROM_A) - 1) != 0;
        let has_late_letter = self.digits_from(side + 1) != 0 || self.xs > 0;
        self.has_letters() && !has_decimal_digits && has_late_letter && side <= MAX_SIDE_IN_LETTERS
    }
}

/// Whether `0` is a value, as in a 16x16 written in 0-F. If such zeros were read as blanks, nothing would
/// clash, and the answer would be silently wrong.
///
/// Symbols from 0 lack the symbol for the side, which is `G` or `16` in a 16x16.
fn runs_from_zero(
    tokens: &[&str],
    side: usize,
    seen: &SymbolsSeen,
    has_symbol_for_side: bool,
) -> Result<bool, Cause> {
    if seen.zeros == 0 {
        return Ok(false);
    }
    let is_large = side > MAX_SIDE_IN_DIGITS;
    let has_other_blank = seen.has_blank || (seen.xs > 0 && side < VALUE_OF_X);
    if !has_other_blank {
        // The zeros are the blanks, unless they are few enough to be one value of a full grid.
        return Ok(is_large && !has_symbol_for_side && seen.zeros <= side);
    }
    match (is_large, has_symbol_for_side) {
        (true, false) => Ok(true),
        (false, true) => Ok(false),
        // The size and the symbols disagree, so only the places of the zeros can tell.
        _ if repeats_zero_in_row_or_column(tokens, side) => Ok(false),
        _ => Err(Cause::BlankOrValue('0')),
    }
}

fn repeats_zero_in_row_or_column(tokens: &[&str], side: usize) -> bool {
    let mut row_has_zero = vec![false; side];
    let mut column_has_zero = vec![false; side];
    for (index, token) in tokens.iter().enumerate() {
        if token::number(token) != Some(0) {
            continue;
        }
        let row = index / side;
        let column = index % side;
        if row_has_zero[row] || column_has_zero[column] {
            return true;
        }
        row_has_zero[row] = true;
        column_has_zero[column] = true;
    }
    false
}

/// The symbols of pencil marks, which have `side` characters for each cell: the run that puts the most
/// marks in their own places. In a tie, the run from 1 wins, and then that from 0.
pub(super) fn of_pencil_marks(text: &str, side: usize) -> Symbols {
    let count_in_place = |&first: &usize| {
        let is_in_place =
            |&(i, c): &(usize, char)| c.to_digit(36) == Some((first + i % side) as u32);
        text.chars().enumerate().filter(is_in_place).count()
    };
    // Up to side 9, a 0 is only ever a blank.
    let runs: &[usize] = if side > MAX_SIDE_IN_DIGITS {
        &[FROM_A, FROM_ZERO, FROM_ONE]
    } else {
        &[FROM_A, FROM_ONE]
    };
    let first = runs.iter().copied().max_by_key(count_in_place).unwrap_or(FROM_ONE);
    let is_lower_case = text.contains(char::is_lowercase) && !text.contains(char::is_uppercase);
    let case = if is_lower_case { LetterCase::Lower } else { LetterCase::Upper };
    Symbols::starting_at(first, case)
}
