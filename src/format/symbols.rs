//! The characters that stand for the values.

use std::borrow::Cow;
use std::str::FromStr;

use crate::grid::{Board, Value};

/// Characters that split a line into fields or cells, and so cannot be symbols.
pub(super) const SEPARATORS: &str = ",;:|!\"'=/<>()[]{}";

const fn alphabet(text: &[u8; 36]) -> [char; 36] {
    let mut chars = ['0'; 36];
    let mut i = 0;
    while i < chars.len() {
        chars[i] = text[i] as char;
        i += 1;
    }
    chars
}

static UPPER: [char; 36] = alphabet(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
static LOWER: [char; 36] = alphabet(b"0123456789abcdefghijklmnopqrstuvwxyz");

/// How a grid writes its values. The default is `1-9A-Z`; others parse from a string of distinct
/// characters, such as `"0123456789ABCDEF"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    chars: Cow<'static, [char]>,
    /// The input wrote numbers, such as 10 for A. Drawings then do the same.
    decimal: bool,
}

/// Why a string cannot be a set of symbols.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymbolsError {
    /// The string is empty.
    #[error("expected one character for each value, such as 0123456789ABCDEF")]
    Empty,
    /// A character stands twice.
    #[error("`{0}` stands twice")]
    Repeated(char),
    /// A character is white space, a control character, a separator or the blank `.`.
    #[error("`{0}` marks a blank or separates cells, so it cannot be a symbol")]
    Reserved(char),
}

/// The case in which a grid writes the letters among its symbols.
#[derive(Clone, Copy)]
pub(super) enum LetterCase {
    Upper,
    Lower,
}

impl Symbols {
    /// The run of `0-9A-Z` that starts with the base-36 digit `first`.
    pub(super) fn starting_at(first: usize, case: LetterCase) -> Self {
        let all = match case {
            LetterCase::Upper => &UPPER,
            LetterCase::Lower => &LOWER,
        };
        Self { chars: Cow::Borrowed(&all[first..]), decimal: false }
    }

    /// The symbols of a grid that writes its values as numbers from 1.
    pub(super) fn numbers() -> Self {
        Self::default().with_decimal(true)
    }

    /// The symbols for this board. The default ones start at its lowest number, such as `0` under
    /// `values 0-8`. Symbols that the user chose stay as they are.
    pub(crate) fn on(self, board: &Board) -> Self {
        let lowest = board.lowest() as usize;
        if lowest == 1 || self.chars != Self::default().chars {
            return self;
        }
        let symbols = Self::starting_at(lowest, LetterCase::Upper);
        let decimal = self.decimal || board.value_count() > symbols.count();
        symbols.with_decimal(decimal)
    }

    /// The character for a value from 1. `None` for a value that has no character, and in a grid that
    /// writes its values as numbers, such as `10`.
    pub fn symbol(&self, value: Value) -> Option<char> {
        if self.decimal {
            return None;
        }
        self.chars.get(usize::from(value).checked_sub(1)?).copied()
    }

    /// The number of values that have a character.
    pub(crate) fn count(&self) -> usize {
        self.chars.len()
    }

    /// The string from which these symbols parse.
    pub(crate) fn text(&self) -> String {
        self.chars.iter().collect()
    }

    /// Whether the values 1 to `side` have their default characters, `1-9A-Z`.
    pub(crate) fn are_usual(&self, side: usize) -> bool {
        self.chars.iter().take(side).eq(UPPER[1..].iter().take(side))
    }

    pub(crate) fn is_decimal(&self) -> bool {
        self.decimal
    }

    pub(crate) fn with_decimal(self, decimal: bool) -> Self {
        Self { decimal, ..self }
    }

    /// The number that a decimal grid writes for the value 1.
    pub(super) fn first_number(&self) -> Value {
        match self.chars[0].to_digit(10) {
            Some(digit) if self.decimal => digit as Value,
            _ => 1,
        }
    }

    pub(crate) fn char(&self, value: Value) -> char {
        self.chars[usize::from(value - 1)]
    }

    /// The value's character, or `.` for a blank.
    pub(super) fn char_or_blank(&self, value: Value) -> char {
        if value == 0 { '.' } else { self.char(value) }
    }

    /// Pushes [`Self::char_or_blank`] for each value.
    pub(super) fn push_all(&self, out: &mut String, values: &[Value]) {
        let chars = values.iter().map(|&value| self.char_or_blank(value));
        if self.chars.iter().all(char::is_ascii) {
            // Bytes are several times quicker to gather than characters, which vary in length.
            let bytes: Vec<u8> = chars.map(|c| c as u8).collect();
            out.push_str(str::from_utf8(&bytes).expect("the symbols are ASCII"));
        } else {
            out.extend(chars);
        }
    }

    /// The value of a character in a grid of this side. If no symbol matches exactly, one that differs
    /// only in letter case does.
    pub(crate) fn value(&self, symbol: char, side: usize) -> Option<Value> {
        let chars = &self.chars[..side.min(self.chars.len())];
        let exact = chars.iter().position(|&c| c == symbol);
        let index = exact.or_else(|| chars.iter().position(|c| c.eq_ignore_ascii_case(&symbol)))?;
        Some(index as Value + 1)
    }

    pub(super) fn contains(&self, symbol: char) -> bool {
        self.chars.contains(&symbol)
    }

    /// The symbols of a grid of this side, for messages.
    pub(super) fn describe(&self, side: usize) -> String {
        if self.decimal {
            let first = usize::from(self.first_number());
            format!("{first} to {}", side + first - 1)
        } else {
            self.chars.iter().take(side).collect()
        }
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self::starting_at(1, LetterCase::Upper)
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        let mut chars = Vec::new();
        for symbol in text.chars() {
            let is_invisible = symbol.is_whitespace() || symbol.is_control();
            if symbol == '.' || is_invisible || SEPARATORS.contains(symbol) {
                return Err(SymbolsError::Reserved(symbol));
            }
            if chars.contains(&symbol) {
                return Err(SymbolsError::Repeated(symbol));
            }
            chars.push(symbol);
        }
        if chars.is_empty() {
            return Err(SymbolsError::Empty);
        }
        Ok(Self { chars: chars.into(), decimal: false })
    }
}
