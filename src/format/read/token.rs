//! What a word or a line may be, before the grid around it is known.

use super::options::ReadOptions;
use crate::grid::is_square;

/// The fewest cells in a word that is taken for a grid, unless the side is stated.
const MIN_GRID: usize = 16;

/// A word of this many letters, digits and blanks is no name or number.
const LONGER_THAN_ANY_NAME: usize = 64;

/// The characters that always mark a blank. `0` and `x` do so only where they are not values.
pub(super) fn is_blank_char(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '?' | '+' | '·' | '–' | '—' | '−')
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '(' | ')')
}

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

pub(super) fn single_char(token: &str) -> Option<char> {
    token.parse().ok()
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How programs and spreadsheets write a missing value.
pub(super) fn is_null(token: &str) -> bool {
    let names = ["null", "none", "nan", "na", "n/a", "<na>", "nil", "#n/a", "#value!", "#ref!"];
    names.iter().any(|name| token.eq_ignore_ascii_case(name))
}

/// An empty token is one too.
pub(super) fn is_blank(token: &str) -> bool {
    token.chars().all(is_blank_char)
        || token.strip_prefix(['-', '−']).is_some_and(|rest| number(rest).is_some())
        || is_null(token)
}

/// A whole number, also as numeric libraries write it: `5.0`, `5.` or `5.0e+00`. One that is too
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

/// Whether a spreadsheet made the text out of at least a 4x4's digits, as it makes `1.23E+80`.
pub(super) fn is_rounded(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once(['E', 'e']) else { return false };
    mantissa.splitn(2, ['.', ',']).all(is_digits)
        && exponent.starts_with('+')
        && exponent.parse::<usize>().is_ok_and(|digits| digits >= 12)
}

/// Whether the line is only a count, a date or a few ratings, such as `1465` or `5.6/5.6/3.2`.
pub(super) fn is_numeral(text: &str) -> bool {
    let is_number = |word: &str| {
        let parts = || word.trim_end_matches('.').split(['.', '-']);
        word.len() <= 10
            && parts().count() <= 3
            && parts().all(is_digits)
            && !word.starts_with("000")
    };
    (1..=3).contains(&words(text).take(4).count())
        && words(text).all(is_number)
        && !text.contains(is_bar)
}

/// Whether the text is a few numbers such as `2024-03-01`, `1/3/24` or `2024-03-01T10:00:00Z`. A row
/// such as `1.3.2` may look like that too.
pub(super) fn is_date(text: &str) -> bool {
    // In a sheet, empty cells may follow.
    let date = text.trim_start().trim_end_matches(is_separator);
    let numbers = date.replace(':', "-").replace(['T', 'Z'], " ");
    date.len() >= "1/3/24".len()
        && !date.contains([',', ';', '\t'])
        && !text.starts_with('\t')
        && numbers.contains(['-', '.', '/'])
        && is_numeral(&numbers)
}

pub(super) fn shortest_grid(options: &ReadOptions) -> usize {
    options.side().map_or(MIN_GRID, |side| MIN_GRID.min(side * side))
}

/// Whether the text is as long as a grid, and mostly digits and blanks.
pub(super) fn is_gridlike(text: &str) -> bool {
    let marks = || text.chars().filter(|&c| !is_separator(c));
    let cells = marks().filter(|&c| c.is_ascii_digit() || is_blank_char(c)).count();
    let (length, is_cell) = (marks().count(), |c: char| c.is_alphanumeric() || is_blank_char(c));
    // One that has lost a cell or two still counts.
    length + 2 >= MIN_GRID && 5 * cells >= 4 * length
        || length >= LONGER_THAN_ANY_NAME && text.chars().all(is_cell)
}

pub(super) fn has_run_of_letters(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().nth(2).is_some())
}

/// Whether the word may be a damaged puzzle, and is not the dots or dashes that fill a title's line.
pub(super) fn is_puzzle_word(word: &str) -> bool {
    word.len() >= MIN_GRID && is_gridlike(word) && !word.chars().all(is_blank_char)
}

/// A title has a run of letters, is not a name for a blank, and holds nothing like a puzzle.
pub(super) fn is_title(text: &str) -> bool {
    let is_word = |word: &str| has_run_of_letters(word) && !is_null(word);
    !is_null(text.trim()) && words(text).any(is_word) && !words(text).any(is_puzzle_word)
}

/// Whether the line can only be a ruler, or the brackets around rows. One that repeats a single
/// blank character, such as `---------`, may also be a row.
pub(super) fn is_ruler(text: &str) -> bool {
    let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) || "=~[]{}".contains(c);
    let is_mark = |c: &char| !c.is_whitespace() && !is_bar(*c) && !",;()".contains(*c);
    let marks = || text.chars().filter(is_mark);
    let is_list_of_blanks = text.contains(['[', '{']) && text.contains(is_blank_char);
    let is_dash = |c: char| matches!(c, '-' | '–' | '—' | '−');
    marks().all(|c| is_drawing(c) || is_dash(c) || "+*_.:'".contains(c))
        && !is_list_of_blanks
        && (marks().any(is_drawing) || marks().any(is_dash) && !marks().all(is_dash))
}

/// The character that the line repeats, if that may be a blank or draw a ruler.
pub(super) fn dash(line: &str) -> Option<char> {
    let mut marks = line.chars().filter(|&c| !c.is_whitespace() && !is_bar(c));
    let first = marks.next().filter(|&c| c != '.' && is_blank_char(c))?;
    marks.all(|c| c == first).then_some(first)
}

/// The line without its comment, which starts with `#`, `%` or `//` at the start of a word, or right
/// after a whole puzzle.
pub(super) fn before_comment<'a>(text: &'a str, options: &ReadOptions) -> &'a str {
    let is_mark = |&(i, byte): &(usize, u8)| {
        (matches!(byte, b'#' | b'%') || byte == b'/' && text[i..].starts_with("//"))
            && !options.is_symbol(byte.into())
    };
    let marks = text.bytes().enumerate().filter(is_mark);
    let first_mark = marks.clone().next().map(|(i, _)| i);
    for (i, _) in marks {
        let (before, after) = text.split_at(i);
        let starts_word = before.ends_with(char::is_whitespace) || ["", "\""].contains(&before);
        // Only the first mark can follow a whole puzzle, since a puzzle holds none.
        let starts_comment =
            starts_word || Some(i) == first_mark && is_glued_to_puzzle(before, after);
        if starts_comment && !is_null(text.trim()) {
            return before.trim_end_matches([' ', '"']);
        }
    }
    text
}

/// Whether `before` ends in a whole puzzle. The mark that starts `after` may also be a mistyped cell,
/// which shows in more cells after it, or in a word that is a grid's length with it.
fn is_glued_to_puzzle(before: &str, after: &str) -> bool {
    let puzzle = before.rsplit(is_separator).next().unwrap_or_default();
    let rest = after.split(is_separator).next().unwrap_or_default();
    let cells = puzzle.chars().count();
    is_puzzle_word(puzzle)
        && is_square(cells)
        && !is_square(cells + rest.chars().count())
        && !is_gridlike(rest)
}

/// The line's data and its comment. Either may be empty.
pub(super) fn split_off_comment<'a>(text: &'a str, options: &ReadOptions) -> (&'a str, &'a str) {
    text.split_at(before_comment(text, options).len())
}

/// Text that is copied out of Markdown or a chat has these around it.
pub(super) fn is_code_fence(text: &str) -> bool {
    text.starts_with("```") && words(text).count() == 1 && text.len() < MIN_GRID
}

/// Whether the whole line is a comment. A lone `c` starts one too, unless it is a 16x16's value 12.
pub(super) fn is_comment(text: &str, options: &ReadOptions) -> bool {
    let mut words = text.split_whitespace();
    if words.next() == Some("c") {
        let is_cell = |word: &str| word.chars().count() <= 4 && !has_run_of_letters(word);
        let is_row = words.clone().count() >= 3 && words.all(is_cell);
        return !is_row && text.matches('\t').count() < 3;
    }
    let rest = before_comment(text, options);
    rest.len() < text.len() && rest.trim().is_empty() || is_code_fence(text)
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
    fn a_mark_starts_a_comment_only_at_the_start_of_a_word() {
        let kept = |text| before_comment(text, &ReadOptions::default());
        assert_eq!([kept("1 2 # hard"), kept("1 2 // hard")], ["1 2"; 2]);
        for whole in ["book#3 50%", "http://example.org", "#N/A"] {
            assert_eq!(kept(whole), whole);
        }
        let options = ReadOptions { symbols: "#%@&".parse().ok(), ..ReadOptions::default() };
        assert_eq!(before_comment("@ # % &", &options), "@ # % &");
    }

    #[test]
    fn a_title_is_no_blank_number_or_damaged_puzzle() {
        assert!(["Grid 01", "Easy ................ 3", "Rätsel"].into_iter().all(is_title));
        assert!(!["NaN", "42", "a,b", "easy 1....7.9..3..2.?.8"].into_iter().any(is_title));
    }
}
