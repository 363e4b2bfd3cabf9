//! What a character, a word or a line may be, before the grid around it is known.
//!
//! A *token* is the text of one cell, such as `7`, `12`, `.` or `null`.

use super::options::ReadOptions;
use crate::grid::Value;

/// The fewest cells in a word that is taken for a grid, unless the side is stated: those of a 4x4.
pub(super) const MIN_GRID_CELLS: usize = 16;

/// A damaged grid is still recognized if it has lost this many cells.
pub(super) const MAX_LOST_CELLS: usize = 2;

/// A word of this many letters, digits and blanks is no name or number.
const LONGER_THAN_ANY_NAME: usize = 64;

/// What stands for a blank among values.
pub(super) const BLANK: Value = 0;

/// How programs and spreadsheets write a missing value.
const NULLS: [&str; 10] =
    ["null", "none", "nan", "na", "n/a", "<na>", "nil", "#n/a", "#value!", "#ref!"];

/// The characters that always mark a blank. `0` and `x` do so only where they are not values.
pub(super) fn is_blank_char(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '?' | '+' | '·' | '–' | '—' | '−')
}

/// The characters that draw a vertical line between cells.
pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// The characters that may stand around a cell and are no part of it.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '(' | ')')
}

/// The characters that end a word.
pub(super) fn is_separator(c: char) -> bool {
    is_padding(c)
        || is_bar(c)
        || matches!(c, ',' | ';' | ':' | '=' | '/' | '<' | '>' | '[' | ']' | '{' | '}')
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Each character as a token of its own.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(i, c)| &text[i..i + c.len_utf8()])
}

/// The byte at which `part` starts in `whole`, of which it must be a slice.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

/// The token's character, if it has exactly one.
pub(super) fn single_char(token: &str) -> Option<char> {
    token.parse().ok()
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_null(token: &str) -> bool {
    NULLS.iter().any(|null| token.eq_ignore_ascii_case(null))
}

/// Whether the token is a blank under any symbols: empty, blank characters, a negative number or a null.
pub(super) fn is_blank(token: &str) -> bool {
    token.chars().all(is_blank_char) || is_negative_number(token) || is_null(token)
}

fn is_negative_number(token: &str) -> bool {
    token.strip_prefix(['-', '−']).and_then(number).is_some()
}

/// A whole number, also as numeric libraries write it: `5.0`, `5.` or `5.0e+00`. A number that is too
/// large saturates.
pub(super) fn number(token: &str) -> Option<usize> {
    if is_digits(token) {
        return Some(token.parse().unwrap_or(usize::MAX));
    }
    if !token.starts_with(|c: char| c.is_ascii_digit()) || !token.contains(['.', '+']) {
        return None;
    }
    let float: f64 = token.parse().ok()?;
    (float.fract() == 0.0).then_some(float as usize)
}

/// Whether the text is a grid's digits that a spreadsheet has rounded to a number, such as `1.23E+80`.
pub(super) fn is_rounded(text: &str) -> bool {
    /// A smaller number is too short to have been even a 4x4.
    const MIN_EXPONENT: usize = 12;

    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    mantissa.splitn(2, ['.', ',']).all(is_digits)
        && exponent.starts_with('+')
        && exponent.parse::<usize>().is_ok_and(|exponent| exponent >= MIN_EXPONENT)
}

/// Whether the line is only a count, a date or a few ratings, such as `1465` or `5.6/5.6/3.2`.
pub(super) fn is_numeral(text: &str) -> bool {
    /// Four numbers may be a row of a 4x4.
    const MAX_NUMBERS: usize = 3;

    let count = words(text).take(MAX_NUMBERS + 1).count();
    (1..=MAX_NUMBERS).contains(&count) && words(text).all(is_short_number) && !text.contains(is_bar)
}

/// Whether the word is like `1465`, `17.`, `5.6` or `2024-03-01`, and unlike the row `000004300`.
fn is_short_number(word: &str) -> bool {
    let mut parts = word.trim_end_matches('.').split(['.', '-']);
    word.len() <= "2024-03-01".len()
        && parts.clone().count() <= 3
        && parts.all(is_digits)
        && !word.starts_with("000")
}

/// Whether the text is a few numbers such as `2024-03-01`, `1/3/24` or `2024-03-01T10:00:00Z`. A row
/// such as `1.3.2` may look like that too.
pub(super) fn is_date(text: &str) -> bool {
    // In a spreadsheet, empty cells may follow the date.
    let date = text.trim_start().trim_end_matches(is_separator);
    let has_several_fields = date.contains([',', ';', '\t']) || text.starts_with('\t');
    if date.len() < "1/3/24".len() || has_several_fields {
        return false;
    }
    // A time of day becomes a second word, written as the date is.
    let numbers = date.replace(':', "-").replace(['T', 'Z'], " ");
    numbers.contains(['-', '.', '/']) && is_numeral(&numbers)
}

/// The fewest characters in a word that may be a whole grid.
pub(super) fn shortest_grid(options: &ReadOptions) -> usize {
    if let Some(board) = &options.board {
        return MIN_GRID_CELLS.min(board.count_on_board());
    }
    options.side().map_or(MIN_GRID_CELLS, |side| MIN_GRID_CELLS.min(side * side))
}

/// Whether the text looks like a grid, sound or damaged. It is then about as long as a grid and at least
/// four fifths digits and blanks, or else one very long word, as a grid of letters is.
pub(super) fn is_gridlike(text: &str) -> bool {
    let cells = text.chars().filter(|&c| !is_separator(c));
    let length = cells.clone().count();
    let digits_and_blanks = cells.filter(|&c| c.is_ascii_digit() || is_blank_char(c)).count();
    if length + MAX_LOST_CELLS >= MIN_GRID_CELLS && 5 * digits_and_blanks >= 4 * length {
        return true;
    }
    length >= LONGER_THAN_ANY_NAME && text.chars().all(|c| c.is_alphanumeric() || is_blank_char(c))
}

/// Whether the text has three letters in a row.
pub(super) fn has_run_of_letters(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().nth(2).is_some())
}

/// Whether the word may be a damaged puzzle, and is not the dots or dashes that fill a title's line.
pub(super) fn is_puzzle_word(word: &str) -> bool {
    word.len() >= MIN_GRID_CELLS && is_gridlike(word) && !word.chars().all(is_blank_char)
}

/// A title has a run of letters, is not a name for a blank, and holds nothing like a puzzle.
pub(super) fn is_title(text: &str) -> bool {
    let is_prose = |word: &str| has_run_of_letters(word) && !is_null(word);
    !is_null(text.trim()) && words(text).any(is_prose) && !words(text).any(is_puzzle_word)
}

/// Whether the line can only be a ruler such as `----+----`, or the brackets around rows. A line that
/// repeats a single blank character, such as `---------`, may also be a row: see [`dash`].
pub(super) fn is_ruler(text: &str) -> bool {
    let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) || "=~[]{}".contains(c);
    let is_dash = |c: char| matches!(c, '-' | '–' | '—' | '−');
    let is_joint = |c: char| "+*_.:'".contains(c);
    let is_spacing = |c: char| c.is_whitespace() || is_bar(c) || ",;()".contains(c);
    let marks = || text.chars().filter(|&c| !is_spacing(c));

    let has_only_ruler_marks = marks().all(|c| is_drawing(c) || is_dash(c) || is_joint(c));
    let is_list_of_blanks = text.contains(['[', '{']) && text.contains(is_blank_char);
    if !has_only_ruler_marks || is_list_of_blanks {
        return false;
    }
    marks().any(is_drawing) || (marks().any(is_dash) && marks().any(is_joint))
}

/// The character that the line repeats, if that may be a blank or draw a ruler: `-` for `--- | ---`.
/// Dots are always blanks.
pub(super) fn dash(line: &str) -> Option<char> {
    let mut marks = line.chars().filter(|&c| !c.is_whitespace() && !is_bar(c));
    let first = marks.next().filter(|&c| c != '.' && is_blank_char(c))?;
    marks.all(|c| c == first).then_some(first)
}

/// Whether the line is empty, or is a spreadsheet's empty row, such as `,,,`.
pub(super) fn has_only_empty_fields(line: &str) -> bool {
    line.trim_matches([' ', '\t', ',', ';']).is_empty()
}

/// Whether the line opens or closes a block of code, as around text copied out of Markdown or a chat.
pub(super) fn is_code_fence(text: &str) -> bool {
    text.starts_with("```") && words(text).count() == 1 && text.len() < MIN_GRID_CELLS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_may_be_written_as_numeric_libraries_do() {
        for token in ["5", "05", "5.", "5.0", "5.000e+00"] {
            assert_eq!(number(token), Some(5), "{token}");
        }
        for token in ["", "5.5", "-5", "5e0", "inf"] {
            assert_eq!(number(token), None, "{token}");
        }
    }

    #[test]
    fn a_title_is_no_blank_number_or_damaged_puzzle() {
        assert!(["Grid 01", "Easy ................ 3", "Rätsel"].into_iter().all(is_title));
        assert!(!["NaN", "42", "a,b", "easy 1....7.9..3..2.?.8"].into_iter().any(is_title));
    }
}
