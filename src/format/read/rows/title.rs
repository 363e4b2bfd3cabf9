//! Telling a row of cells from a title or another note.

use super::row::Row;
use crate::format::read::ReadOptions;
use crate::format::read::divider::is_bar;
use crate::format::read::error::{Cause, ReadError, excerpt};
use crate::format::read::token::{self, MAX_PACKED_SIDE};
use crate::grid::{Rule, is_square, parse_cell_name};

/// Whether the letter at this place in the alphabet, from 0, is a value in a row this wide, or the
/// blank `x`.
fn letter_fits(letter: usize, width: usize) -> bool {
    letter < width || letter == usize::from(b'x' - b'a')
}

impl Row {
    /// Whether most of the line could be cells. If not, it is a title.
    pub fn could_be_cells(&self, options: &ReadOptions) -> bool {
        let (width, words, fields) = (self.width(), self.words().count(), self.fields(false).len());
        // A spreadsheet pads its title to the width of the grid. Past the first cell, a number just
        // above that width is more likely the top value of a grid that lost a column.
        let is_indented = || self.fields(false).next().is_some_and(|field| field.text.is_empty());
        let is_title = |word| match token::number(word) {
            Some(number) => {
                number > fields + usize::from(is_indented())
                    && word.len() <= 4
                    && !self.text.contains(is_bar)
            }
            None => {
                word.len() > 2 && word.chars().all(char::is_alphabetic) && !token::is_null(word)
            }
        };
        if words == 1 && fields > 3 && self.words().all(is_title)
            || self.words().any(token::is_stamp)
        {
            return false;
        } else if self.packed {
            if self.has_word_among_cells() {
                return false;
            }
            let is_cell = |c: &char| {
                let letter = c.to_digit(36).map(|digit| digit.saturating_sub(10) as usize);
                let fits = letter.is_some_and(|letter| letter_fits(letter, width));
                fits || token::is_blank_char(*c) || options.is_symbol(*c)
            };
            let strays = self.words().flat_map(str::chars).filter(|c| !is_cell(c));
            return (strays.clone().count() <= (width / 4).max(1)
                || token::is_one_character(strays))
                && width <= MAX_PACKED_SIDE.max(options.side().unwrap_or(0));
        }
        3 * self.words().filter(|word| token::is_cell(word)).count() >= 2 * words
    }

    /// `S U D O K U`: letters only, some of which a grid this narrow would not use.
    fn is_spaced_out_word(&self) -> bool {
        let letter = |word| token::single_char(word)?.to_digit(36)?.checked_sub(10);
        let letters: Option<Vec<u32>> = self.words().map(letter).collect();
        letters.is_some_and(|letters| {
            letters.iter().any(|&letter| !letter_fits(letter as usize, self.width()))
        })
    }

    /// Whether a packed row gives itself away as a title, however well its length and letters fit:
    /// `Game 12345`, `Grid_0001`.
    fn has_word_among_cells(&self) -> bool {
        let is_word = |word: &str| {
            word.len() >= 3 && word.chars().all(|c| c.is_alphabetic() && c != 'x' && c != 'X')
        };
        let lengths = || self.words().map(str::len).filter(|&length| length > 1);
        let is_capitalised =
            matches!(self.text.trim().as_bytes(), [b'A'..=b'Z', b'a'..=b'w', b'a'..=b'w', ..]);
        self.words().any(is_word) && lengths().min() != lengths().max()
            || is_capitalised && self.width() <= 9
    }

    /// Whether the row may be passed over when it belongs to no grid: a title, a count, a date, a
    /// rating or column labels.
    pub(super) fn could_be_note(&self) -> bool {
        let parts = || self.words().flat_map(|word| word.split('/'));
        let has_prose = || {
            let mut runs = self.text.split(|c: char| !c.is_alphabetic() || c == 'x' || c == 'X');
            (runs.any(|run| run.len() >= 3) || self.text.contains('=')) && self.words().count() <= 8
        };
        let is_labels = || match self.packed {
            true => token::is_label_sequence(self.words().flat_map(token::characters)),
            false => token::is_label_sequence(self.words()),
        };
        !self.words().any(token::looks_like_puzzle)
            && (self.width() <= 3
                || self.fields(false).len() <= 3 && parts().all(token::is_numeral)
                || has_prose()
                || self.is_spaced_out_word()
                || is_labels())
    }

    /// A title is passed over, but not in silence if it may be data.
    pub(super) fn warning(&self) -> Option<ReadError> {
        let mut words = self.text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
        // Column labels name cells too, but name nothing else.
        let names_cells =
            words.clone().any(|word| parse_cell_name(word).is_some()) && words.clone().count() < 81;
        let is_as_long = |word: &str| [81, 256, 625].contains(&word.chars().count());
        // `9,,,,,,,` beside eight rows of eight may be a row of a 9x9 that has lost a column.
        let side = self.width() + 1;
        let may_be_row = is_square(side) && self.words().map(token::number).eq([Some(side)]);
        let may_be_cells = may_be_row
            || self.text.split([' ', ',', ';', '\t']).any(is_as_long)
            || words.any(is_as_long);
        let cause = match names_cells || Rule::is_whole_by_name(&self.text) {
            true => Cause::MayBeRule,
            false if may_be_cells => Cause::MayBeCells,
            false => return None,
        };
        Some(cause(excerpt(&self.text)).at(self.line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_no_row_even_at_the_length_of_one() {
        let is_row = |text| Row::new(1, text).could_be_cells(&ReadOptions::default());
        assert!(
            ["2..1.5..3", "2 . . 1 . 5 . . 3", "AB.D.F..I", ",,7,,,,,,"].into_iter().all(is_row)
        );
        assert!(
            !["Grid_0001", "Game 1234", "2026-01-02", "Sudoku,,,,,,,,", "2026,,,,,,,,"]
                .into_iter()
                .any(is_row)
        );
    }
}
