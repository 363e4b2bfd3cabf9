//! What may be a rule in a title, a comment or the words beside a puzzle.

use super::gist::Gist;
use super::list::{Strength, Unread};
use super::variant::Variant;
use crate::format::excerpt;
use crate::format::read::error::Cause;
use crate::format::read::token;
use crate::grid::BoardLine;

pub(in crate::format::read) fn in_prose(text: &str) -> Unread {
    // The layouts pass each line's comment, and most lines have none.
    if text.is_empty() {
        return Unread::default();
    }
    // Our drawings list lines such as `values 0-8` below the grid, and always in lower case.
    let is_as_we_write_it = text.starts_with(char::is_lowercase) && !text.starts_with("c ");
    let strength = if is_as_we_write_it { Strength::Stated } else { Strength::Mentioned };
    let words = text.strip_prefix("c ").unwrap_or(text).trim_start_matches(['#', '%', '/']);
    in_board_line(words, strength).unwrap_or_else(|| in_title(text, text))
}

/// What a line that describes a board says, if it stands where it is not read. It may be a title, such
/// as `Board 9x9`, but then the puzzle beside it has such a board. `None` for any other text.
pub(in crate::format::read) fn in_board_line(text: &str, strength: Strength) -> Option<Unread> {
    let (before_comment, _) = text.split_once(" #").unwrap_or((text, ""));
    let variant = match BoardLine::parse(before_comment)?.ok()? {
        BoardLine::Size { rows, columns, is_raw: false } => Variant::Size { rows, columns },
        BoardLine::Values { lowest, highest } => Variant::Values { lowest, highest },
        BoardLine::Samurai => Variant::Samurai,
        _ => return Some(Unread::new(text, strength)),
    };
    Some(Unread::naming(text, strength, &[variant]))
}

/// What may be a rule in a title. `quote` is the text by which a message refers to it.
pub(super) fn in_title(quote: &str, title: &str) -> Unread {
    let gist = Gist::of(title);
    let strength_of_names = if gist.is_just_names { Strength::Stated } else { Strength::Mentioned };
    unread_by_gist(quote, &gist, strength_of_names)
}

/// Judges a text by its gist. If it names variants and has no cell, it gets `strength_of_names`.
pub(super) fn unread_by_gist(quote: &str, gist: &Gist, strength_of_names: Strength) -> Unread {
    if gist.has_rule_on_cells {
        Unread::new(quote, Strength::Stated)
    } else if gist.has_cell {
        Unread::new(quote, Strength::Mentioned)
    } else if !gist.variants.is_empty() {
        Unread::naming(quote, strength_of_names, &gist.variants)
    } else if gist.speaks_of_rules {
        Unread::new(quote, Strength::Mentioned)
    } else {
        Unread::default()
    }
}

/// Fails if the text is one of our own `rule` lines, right or misspelt: such a line is an error wherever
/// it is not read.
pub(in crate::format::read) fn check_is_no_rule_line(text: &str) -> Result<(), Cause> {
    if is_rule_line(text) { Err(Cause::StrayRule(excerpt(text))) } else { Ok(()) }
}

/// A rule line has `rule`, a name, and only arguments with digits. An id may stand before it. A comment is
/// no rule line, and neither is a sentence such as `Rule: no repeats`.
fn is_rule_line(text: &str) -> bool {
    let is_comment =
        ["#", "%", "//", "c ", "C "].iter().any(|mark| text.trim_start().starts_with(mark));
    if is_comment {
        return false;
    }
    let mut words = token::words(text).skip_while(|word| !token::has_run_of_letters(word));
    let Some(keyword) = words.next() else { return false };
    let Some(name) = words.next() else { return false };
    keyword.eq_ignore_ascii_case("rule")
        && name.starts_with(char::is_alphabetic)
        && words.all(|argument| argument.contains(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_strength(texts: &[&str], expected: Option<Strength>) {
        for text in texts {
            assert_eq!(in_prose(text).strength(), expected, "{text}");
        }
    }

    #[test]
    fn a_bare_name_or_a_name_with_a_cell_states_a_rule() {
        let texts = [
            "Diagonals",
            "# Sudoku X, no. 3",
            "c Diagonal sudoku",
            "X-SUDOKU 9 x 9",
            "HyperSudoku",
            "Anti Knight 3",
            "Odd/even puzzle 12",
            "Clone",
            "# Clone no. 3",
            "Odd and even",
            "# anti-chess",
            "Variant: X",
            "Sum Sudoku",
            "A1 is odd",
            "Variant: killer and thermo",
            "clone r1c1 r2c2",
            "cage 7 A1 A2",
            "cage 7 (1,1) (1,2)",
            "Killer: R1C1 R1C2 add up to 9",
            "# r1c1 is even",
            "// thermo r1c1-r1c2-r1c3",
            "candidates 1 2 r1c1",
            "Rule: no repeats in r1c1",
        ];
        assert_strength(&texts, Some(Strength::Stated));
    }

    #[test]
    fn other_text_with_a_name_or_a_cell_mentions_a_rule() {
        let texts = [
            "# diagonal symmetry",
            "# start at r5c5",
            "# r1c1+r1c2=7",
            "# A1 < A2",
            "# no diagonals",
            "# naked pair r1c1 and r1c2",
            "# X-wing on r1c1",
            "A hard Sudoku X",
            "Rules: see page 3",
        ];
        assert_strength(&texts, Some(Strength::Mentioned));
    }

    #[test]
    fn everyday_words_are_no_rules() {
        let texts = [
            "chess club",
            "# minimum 17",
            "Minimum Sudoku",
            "Candidates",
            "Even harder",
            "Between 2010 and 2012",
            "Sudoku 9x9",
            "Sudoku 9 x 9",
            "Sudoku X-Wing practice",
            "Region: Europe",
            "Grid A1",
            "Grid X1",
            "Print on A4, even pages only",
            "https://example.org/a1/x",
            "Sum 45 45 45",
            "Number of Naked Pairs: 2",
        ];
        assert_strength(&texts, None);
    }

    #[test]
    fn only_our_own_rule_line_is_an_error() {
        for text in ["rule diagonals", "rule diagonls", "RULE,killer,5,r1c1", "17 rule windoku"] {
            assert!(check_is_no_rule_line(text).is_err(), "{text}");
        }
        for text in ["# rule x", "c rule diagonals", "Rule: no repeats in r1c1", "Rule 5"] {
            assert!(check_is_no_rule_line(text).is_ok(), "{text}");
        }
    }
}
