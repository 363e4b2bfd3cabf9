//! Where a comment starts.

use super::options::ReadOptions;
use super::{token, variant};

/// Parts a line from its comment, which starts with `#`, `%` or `//` at the start of a word, or is
/// a whole line that starts with a lone `c`.
pub(super) fn split<'a>(text: &'a str, options: &ReadOptions) -> (&'a str, &'a str) {
    if text.trim_start().starts_with('c')
        && text.split_whitespace().next() == Some("c")
        && !is_row(text)
    {
        return ("", text);
    }
    let start = text.bytes().enumerate().find(|&(i, mark)| {
        (matches!(mark, b'#' | b'%') || mark == b'/' && text[i..].starts_with("//"))
            && text[..i].chars().next_back().is_none_or(|c| c.is_whitespace() || c == '"')
            && !options.is_symbol(mark.into())
    });
    let start = start.filter(|&(i, mark)| mark == b'#' || !variant::has_link(&text[..i]));
    start.map_or((text, ""), |(i, _)| (text[..i].trim_end_matches([' ', '"']), &text[i..]))
}

/// In a 16x16, `c 4 . a …` is a row whose first value is 12.
fn is_row(text: &str) -> bool {
    let cells = || text.split_whitespace().skip(1);
    text.matches('\t').count() >= 3
        || cells().count() >= 3 && cells().all(|word| token::is_cell(word) && word.len() <= 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_starts_a_comment_only_at_the_start_of_a_word() {
        let kept = |text| split(text, &ReadOptions::default()).0;
        assert_eq!(kept("1 2 # hard"), "1 2");
        assert_eq!(kept("1 2 // hard"), "1 2");
        assert_eq!(kept("c two words"), "");
        for whole in ["book#3 50%", "http://example.org", "c 4 . a", "cage 7"] {
            assert_eq!(kept(whole), whole);
        }
    }

    #[test]
    fn a_stated_symbol_is_no_mark() {
        let options = ReadOptions { symbols: "#%@&".parse().ok(), ..ReadOptions::default() };
        assert_eq!(split("@ # % &", &options), ("@ # % &", ""));
    }
}
