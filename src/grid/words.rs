//! Cutting the text of a rule or of a board's line into words, and reading the name of a cell.

use std::iter::repeat_n;

/// How many characters of a text a message quotes.
const EXCERPT_LENGTH: usize = 50;

/// A row and a column, counted from 1. Row 0 is just above the board, and column 0 to its left.
pub(crate) type Coordinates = (usize, usize);

/// Splits at white space, and also at commas, semicolons and quotes, which a spreadsheet puts between
/// the words. A comma within a pattern's `{2,3}` does not split.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_braces = false;
    let is_separator = move |c: char| {
        match c {
            '{' => is_in_braces = true,
            ',' | '0'..='9' => {}
            _ => is_in_braces = false,
        }
        let is_punctuation = matches!(c, ',' | ';' | '"');
        c.is_whitespace() || (is_punctuation && !is_in_braces)
    };
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Makes words of the brackets at a word's ends that have no partner within it. `(odd` becomes `(` and
/// `odd`, but the pattern `(12|34)` stays whole.
pub(super) fn with_brackets_apart(word: &str) -> impl Iterator<Item = &str> {
    let opening = word.matches('(').count();
    let closing = word.matches(')').count();
    let leading = word.len() - word.trim_start_matches('(').len();
    let trailing = word.len() - word.trim_end_matches(')').len();
    let before = leading.min(opening.saturating_sub(closing));
    let after = trailing.min(closing.saturating_sub(opening));
    let inner = &word[before..word.len() - after];
    let inner = (!inner.is_empty()).then_some(inner);
    repeat_n("(", before).chain(inner).chain(repeat_n(")", after))
}

/// The row and column that a name such as `r4c7` stands for. They may lie outside any grid.
pub(crate) fn parse_cell_name(word: &str) -> Option<Coordinates> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((parse_saturating(row)?, parse_saturating(column)?))
}

/// Reads decimal digits. A number that is too large becomes `usize::MAX`.
pub(super) fn parse_saturating(digits: &str) -> Option<usize> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(digits.parse().unwrap_or(usize::MAX))
}

/// The start of a text for a message, with control characters escaped, and `…` if it goes on.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let mut shown: String =
        text.chars().take(EXCERPT_LENGTH).flat_map(char::escape_debug).collect();
    if text.chars().nth(EXCERPT_LENGTH).is_some() {
        shown.push('…');
    }
    shown
}
