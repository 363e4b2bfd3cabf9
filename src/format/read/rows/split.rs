//! Cutting a line into fields.

use std::ops::Range;

use crate::format::read::divider::{Divider, is_bar, is_bracket, is_padding};
use crate::format::read::token;

/// Where a field lies in its line, and what stands before it.
pub(super) type Span = (Range<u32>, Divider);

/// Commas and semicolons, else bars, else tabs cut the line into pieces, and a piece with nothing
/// in it is an empty cell. All other separators only part the words of a piece.
pub(super) fn split(text: &str) -> Vec<Span> {
    let has_commas = text.contains([',', ';']);
    let has_bars = !has_commas && text.contains(is_bar);
    let is_cut = |c: char| match c {
        ',' | ';' => true,
        '\t' => !has_commas && !has_bars,
        _ => has_bars && is_bar(c),
    };
    let parts_words = |c: char| is_padding(c) || is_bar(c) || is_bracket(c) || c == ':';
    let (mut fields, mut before) = (Vec::new(), Divider::default());
    let (mut offset, mut after_list) = (0, false);
    for piece in text.split(is_cut) {
        let is_double_bar =
            has_bars && piece.is_empty() && (1..text.len()).contains(&offset) && text.contains(' ');
        if is_empty_cell(piece) && !is_double_bar && !after_list {
            fields.push((offset as u32..offset as u32, std::mem::take(&mut before)));
        }
        let is_label = has_commas && is_row_label(piece);
        let mut word_start = None;
        for (i, c) in piece.char_indices().chain([(piece.len(), ':')]) {
            if !parts_words(c) || is_label && c == ' ' && word_start.is_some() {
                word_start = word_start.or(Some(i));
                continue;
            }
            if let Some(start) = word_start.take() {
                let stars = if has_bars && is_bold_number(&piece[start..i]) { 2 } else { 0 };
                let range = (offset + start + stars) as u32..(offset + i - stars) as u32;
                fields.push((range, std::mem::take(&mut before)));
            }
            if i < piece.len() {
                before.add(c);
            }
        }
        after_list = piece.trim_end().ends_with([']', '}', ')']);
        offset += piece.len();
        if let Some(cut) = text[offset..].chars().next() {
            before.add(cut);
            offset += cut.len_utf8();
        }
    }
    fields
}

/// A bracket alone opens or closes a list, but `[""` also holds its first cell.
fn is_empty_cell(piece: &str) -> bool {
    let is_quoted = piece.contains(['"', '\'']);
    piece.chars().all(|c| is_padding(c) || is_quoted && is_bracket(c))
}

/// `Row 3`, whose space parts nothing.
pub(super) fn is_row_label(text: &str) -> bool {
    text.trim_matches(is_padding).get(..4).is_some_and(|lead| lead.eq_ignore_ascii_case("row "))
}

/// `**5**`, as Markdown marks a given.
fn is_bold_number(word: &str) -> bool {
    word.strip_prefix("**").and_then(|word| token::number(word.strip_suffix("**")?)).is_some()
}

#[cfg(test)]
mod tests {
    fn fields(text: &str) -> Vec<&str> {
        let spans = super::split(text).into_iter();
        spans.map(|(range, _)| &text[range.start as usize..range.end as usize]).collect()
    }

    #[test]
    fn nothing_between_two_separators_is_a_cell_but_nothing_between_spaces_is_not() {
        for text in [
            "1,,3,4",
            "1; ;3;4",
            "1\t\t3\t4",
            "1| |3|4",
            r#"["1", "", "3", "4"],"#,
            "**1** | | 3 | 4",
        ] {
            assert_eq!(fields(text), ["1", "", "3", "4"], "{text}");
        }
        assert_eq!(fields("1   3 | 4"), ["1", "3", "4"]);
    }
}
