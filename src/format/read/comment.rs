//! Telling a line's comment from its data.

use super::options::ReadOptions;
use super::token;
use crate::grid::is_square;

/// The line's data and its comment. Either may be empty.
pub(super) fn split_off<'a>(text: &'a str, options: &ReadOptions) -> (&'a str, &'a str) {
    text.split_at(strip(text, options).len())
}

/// The line without its comment, which starts with `#`, `%` or `//` at the start of a word, or right
/// after a whole puzzle.
pub(super) fn strip<'a>(text: &'a str, options: &ReadOptions) -> &'a str {
    let mut is_first_mark = true;
    for (i, byte) in text.bytes().enumerate() {
        let is_mark = matches!(byte, b'#' | b'%') || (byte == b'/' && text[i..].starts_with("//"));
        if !is_mark || options.is_symbol(byte.into()) {
            continue;
        }
        let (before, after) = text.split_at(i);
        let starts_word = before.ends_with(char::is_whitespace) || ["", "\""].contains(&before);
        // Only the first mark can follow a whole puzzle, since a puzzle holds none.
        let starts_comment = starts_word || (is_first_mark && is_glued_to_puzzle(before, after));
        // A spreadsheet's `#N/A` is a missing value.
        if starts_comment && !token::is_null(text.trim()) {
            return before.trim_end_matches([' ', '"']);
        }
        is_first_mark = false;
    }
    text
}

/// Whether `before` ends in a whole puzzle, so that the mark at the start of `after` opens a comment.
/// The mark is a mistyped cell instead if more cells follow it, or if its whole word has a grid's length.
fn is_glued_to_puzzle(before: &str, after: &str) -> bool {
    let puzzle = before.rsplit(token::is_separator).next().unwrap_or_default();
    let rest_of_word = after.split(token::is_separator).next().unwrap_or_default();
    let cells = puzzle.chars().count();
    token::is_puzzle_word(puzzle)
        && is_square(cells)
        && !is_square(cells + rest_of_word.chars().count())
        && !token::is_gridlike(rest_of_word)
}

/// Whether the whole line is a comment. A lone `c` starts one too, unless it is a 16x16's value 12.
pub(super) fn is_whole_line(text: &str, options: &ReadOptions) -> bool {
    if let Some(after_c) = text.trim_start().strip_prefix('c')
        && after_c.chars().next().is_none_or(char::is_whitespace)
    {
        return !may_be_row(text);
    }
    // Most lines of a collection start with a cell, and need not be searched for a mark.
    if text.starts_with(|c: char| c == '.' || c.is_ascii_digit()) {
        return false;
    }
    let data = strip(text, options);
    let has_comment = data.len() < text.len();
    (has_comment && data.trim().is_empty()) || token::is_code_fence(text)
}

/// Whether a line that starts with `c` has at least four fields, or four words that may all be cells.
fn may_be_row(text: &str) -> bool {
    let is_cell = |word: &str| word.chars().count() <= 4 && !token::has_run_of_letters(word);
    let mut words = text.split_whitespace();
    let has_four_cells = words.clone().count() >= 4 && words.all(is_cell);
    has_four_cells || text.split('\t').count() >= 4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_starts_a_comment_only_at_the_start_of_a_word() {
        let kept = |text| strip(text, &ReadOptions::default());
        assert_eq!([kept("1 2 # hard"), kept("1 2 // hard")], ["1 2"; 2]);
        for whole in ["book#3 50%", "http://example.org", "#N/A"] {
            assert_eq!(kept(whole), whole);
        }
        let options = ReadOptions { symbols: "#%@&".parse().ok(), ..ReadOptions::default() };
        assert_eq!(strip("@ # % &", &options), "@ # % &");
    }
}
