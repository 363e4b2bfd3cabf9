//! What a single word may be, before the grid around it is known.

/// The longest row that can be written with one character a cell, in digits and letters.
pub(super) const MAX_PACKED_SIDE: usize = 62;

/// The letters H and J, as digits of base 36.
const H_THEN_J: [usize; 2] = [17, 19];

/// The characters that always mark a blank. `0` and `x` do so only where they are not values.
pub(super) fn is_blank_char(c: char) -> bool {
    matches!(c, '.' | '_' | '-' | '*' | '?' | '+' | '·' | '–' | '—' | '−')
}

/// The blanks that also draw rulers.
pub(super) fn is_ruler_char(c: char) -> bool {
    matches!(c, '-' | '_' | '+' | '*')
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_blank(token: &str) -> bool {
    token.chars().all(is_blank_char)
        || token.strip_prefix(['-', '−']).is_some_and(|rest| number(rest).is_some())
        || is_null(token)
}

/// Also `0` and `x`, which are values in some large grids.
pub(super) fn could_be_blank(token: &str) -> bool {
    matches!(token, "0" | "x" | "X") || is_blank(token)
}

/// How programs write a missing number.
pub(super) fn is_null(token: &str) -> bool {
    ["null", "none", "nan", "na"].iter().any(|word| token.eq_ignore_ascii_case(word))
}

/// A whole number, also as numeric libraries write it: `5.0`, `5.` or `5.0e+00`. One that is too
/// large saturates.
pub(super) fn number(token: &str) -> Option<usize> {
    if is_digits(token) {
        return Some(token.parse().unwrap_or(usize::MAX));
    }
    let is_float = token.starts_with(|c: char| c.is_ascii_digit()) && token.contains(['.', '+']);
    let float: f64 = token.parse().ok().filter(|_| is_float)?;
    (float.fract() == 0.0).then_some(float as usize)
}

/// How many digits a grid had before a spreadsheet rounded it to the likes of `1.23E+80`. `None` for a
/// number that is not about as long as a grid that can be written in digits.
pub(super) fn digits_before_rounding(token: &str) -> Option<usize> {
    let (mantissa, exponent) = token.split_once("E+").or_else(|| token.split_once("e+"))?;
    let is_number = mantissa.splitn(2, ['.', ',']).all(is_digits) && is_digits(exponent);
    let exponent = usize::from(exponent.parse::<u8>().ok().filter(|_| is_number)?);
    matches!(exponent.isqrt() + 1, 4 | 6 | 8 | 9).then_some(exponent + 1)
}

/// Whether the word is a UUID, or a date of this century with or without a time.
pub(super) fn is_stamp(word: &str) -> bool {
    let lengths = |text: &str, separator| text.split(separator).map(str::len).collect::<Vec<_>>();
    let date = word.split('T').next().unwrap_or(word);
    let is_date = |separator| {
        let year = match lengths(date, separator)[..] {
            [4, 1..=2, 1..=2] => date.get(..4),
            [1..=2, 1..=2, 4] => date.get(date.len() - 4..),
            _ => None,
        };
        year.is_some_and(|year| year.starts_with("20")) && date.split(separator).all(is_digits)
    };
    (8..=10).contains(&date.len()) && ['-', '.', '/'].into_iter().any(is_date)
        || word.len() == 36 && lengths(word, '-') == [8, 4, 4, 4, 12]
}

pub(super) fn single_char(token: &str) -> Option<char> {
    let mut chars = token.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// Each character as a token of its own.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(i, c)| &text[i..i + c.len_utf8()])
}

/// Whether the token lists candidates in rising order, such as `137` or `1.3...7..`.
pub(super) fn is_rising_list(token: &str) -> bool {
    let digits = token.chars().filter(|&c| !is_blank_char(c)).map(|c| c.to_digit(36));
    digits.clone().all(|digit| digit.is_some()) && digits.is_sorted_by(|a, b| a < b)
}

/// The number in a row or column label: `3`, `C`, `r3` or `Row 3`.
fn label(token: &str) -> Option<usize> {
    match single_char(token) {
        Some(c) => c.to_digit(36).map(|digit| digit as usize),
        None => number(token.trim_start_matches(|c: char| c.is_alphabetic() || " _".contains(c))),
    }
}

/// Whether the token could stand in a row of a grid.
pub(super) fn is_cell(token: &str) -> bool {
    let is_label = || token.starts_with(['r', 'R']) && label(token).is_some();
    single_char(token).is_some()
        || is_blank(token)
        || number(token).is_some()
        || is_rising_list(token)
        || is_label()
}

/// Whether the tokens count up from 0, 1 or A, as labels do. Puzzlers skip the letter I.
pub(super) fn is_label_sequence<'a>(tokens: impl Iterator<Item = &'a str>) -> bool {
    let Some(labels) = tokens.map(label).collect::<Option<Vec<_>>>() else { return false };
    let follows = |pair: &[usize]| pair[1].wrapping_sub(pair[0]) == 1 || pair == H_THEN_J;
    labels.len() >= 4 && [0, 1, 10].contains(&labels[0]) && labels.windows(2).all(follows)
}

/// Whether the token is a count, a rating or a date, such as `1465`, `5.6` or `2025-06-08`.
pub(super) fn is_numeral(token: &str) -> bool {
    let token = token.trim_end_matches('.');
    let parts = || token.split(['.', '-']);
    let is_padded_row = token.len() > 4 && token.starts_with("00");
    token.len() <= 10 && parts().count() <= 3 && parts().all(is_digits) && !is_padded_row
}

/// Whether the word is mostly cells, and so is a puzzle or a damaged one rather than a title or id.
pub(super) fn looks_like_puzzle(word: &str) -> bool {
    let length = word.chars().count();
    // A time in milliseconds, or one written as 20260102030405.
    let is_id = (13..=14).contains(&length) && is_digits(word) && !word.starts_with('0');
    let is_float = word.contains("e+") && number(word).is_some();
    if length < 12
        || is_id
        || is_float
        || is_stamp(word)
        || !word.contains(|c: char| c.is_ascii_alphanumeric() || c == '.')
    {
        return false;
    }
    // Only a word longer than a 9x9 may use any letter. One without digits may be written in A-I.
    let last_letter = match word.contains(|c: char| c.is_ascii_digit()) {
        _ if length > 90 => 'z',
        false if word.contains(is_blank_char) || length > 30 => 'i',
        _ => '9',
    };
    let is_cell = |c: &char| {
        let c = c.to_ascii_lowercase();
        is_blank_char(c) || c == 'x' || c.is_ascii_alphanumeric() && c <= last_letter
    };
    let strays = word.chars().filter(|c| !is_cell(c));
    4 * strays.clone().count() <= length || length > 30 && is_one_character(strays)
}

/// Whether all are alike. Among cells, such strays are a blank that we do not know.
pub(super) fn is_one_character(mut chars: impl Iterator<Item = char>) -> bool {
    chars.next().is_some_and(|first| chars.all(|c| c == first))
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
    fn labels_count_up_from_their_start() {
        let is_labels = |text: &str| is_label_sequence(text.split(' '));
        assert!(
            ["1 2 3 4", "0 1 2 3", "r1 r2 r3 r4", "A B C D E F G H J"].into_iter().all(is_labels)
        );
        assert!(!["1 2 3", "2 3 4 5", "1 2 4 3", "1 2 . 4"].into_iter().any(is_labels));
    }

    #[test]
    fn an_id_or_a_title_is_no_damaged_puzzle() {
        assert!(
            [".23434122143432", "1....7.9..3..2.?.8", "A..B.C..D..E.F"]
                .into_iter()
                .all(looks_like_puzzle)
        );
        let others = [
            "1767225600000",
            "123e4567-e89b-12d3-a456-426614174000",
            "Extraordinary",
            "------------",
        ];
        assert!(!others.into_iter().any(looks_like_puzzle));
    }
}
