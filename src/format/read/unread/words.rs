//! Cutting prose into words, and telling which of them are numbers and cells.

/// The words and numbers of a text, in lower case. A number is whatever starts with a digit, such as
/// `9x9` or `3rd`. Words that were run together are split: `SudokuX3` is `sudoku`, `x` and `3`.
pub(super) fn split(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for piece in pieces(&text.to_lowercase()) {
        for word in words_in_piece(piece) {
            // `9 x 9` is one number, and its `x` names no variant.
            let follows_side = matches!(&words[..], [.., side, x] if is_number(side) && x == "x");
            if follows_side && is_number(word) {
                words.pop();
            } else {
                words.push(word.to_owned());
            }
        }
    }
    words
}

/// Splits a run of letters and digits around `sudoku` and before its first digit, unless it is a label.
fn words_in_piece(piece: &str) -> impl Iterator<Item = &str> {
    let first_digit = piece.find(|c: char| c.is_ascii_digit()).unwrap_or(piece.len());
    let (letters, number) = piece.split_at(first_digit);
    let words = match letters.split_once("sudoku") {
        Some((before, after)) => [before, "sudoku", after, number],
        None if is_label(piece) => [piece, "", "", ""],
        None => [letters, number, "", ""],
    };
    words.into_iter().filter(|word| !word.is_empty())
}

/// Whether the list has the word, or its singular.
pub(super) fn is_listed(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|singular| list.contains(&singular))
}

pub(super) fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether the word is one letter, alone or before a number, as the id `x12` or the cell `r1c1`.
pub(super) fn is_label(word: &str) -> bool {
    let Some(rest) = word.strip_prefix(char::is_alphabetic) else { return false };
    rest.is_empty() || is_number(rest)
}

/// Whether the text has a cell as our rules write it, such as `r4c7`.
pub(super) fn has_cell(text: &str) -> bool {
    pieces(text).any(starts_with_cell)
}

/// How many cells the text has as spreadsheets and chess write them, such as `E5`. By itself, such a
/// word may as well be a name or a paper size.
pub(super) fn count_lettered_cells(text: &str) -> usize {
    let is_cell =
        |piece: &&str| matches!(piece.as_bytes(), [b'a'..=b'i' | b'A'..=b'I', b'1'..=b'9']);
    pieces(text).filter(is_cell).count()
}

/// The runs of letters and digits.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric())
}

/// Whether the piece starts with a cell such as `r1c1`. Unlike in the name of a cell in a rule, more may
/// follow, as in `r1c1r1c2`.
fn starts_with_cell(piece: &str) -> bool {
    let Some(row) = piece.strip_prefix(['r', 'R']) else { return false };
    let after_row = row.trim_start_matches(|c: char| c.is_ascii_digit());
    is_number(row) && after_row.strip_prefix(['c', 'C']).is_some_and(is_number)
}
