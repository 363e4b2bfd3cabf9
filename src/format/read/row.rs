//! One line as a row of a grid.

use super::ReadOptions;
use super::token::{self, MAX_PACKED_SIDE};

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'')
}

/// Whether the line can only be a ruler. One that repeats a single blank character, such as
/// `---------`, may also be a row: see [`Row::is_filler`].
pub(super) fn is_ruler(text: &str) -> bool {
    let is_drawing = |c: char| ('\u{2500}'..='\u{257f}').contains(&c) || c == '=' || c == '~';
    let marks = text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c) && c != ',' && c != ';');
    marks.clone().all(|c| is_drawing(c) || "-+*_.:'".contains(c))
        && (marks.clone().any(is_drawing)
            || marks.clone().any(|c| c == '-') && marks.clone().any(|c| c != '-'))
}

/// What separates two cells or two rows, boiled down so that like compares equal to like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Divider {
    marks: u32,
    spaces: u32,
}

impl Divider {
    pub const EMPTY_LINE: Self = Self { marks: 0, spaces: 1 };

    pub fn ruler(text: &str) -> Self {
        let marks = text.trim().chars().fold(1, |sum: u32, c| sum.wrapping_add(c.into()));
        Self { marks, spaces: 0 }
    }

    fn add(&mut self, c: char) {
        if c.is_whitespace() {
            self.spaces += 1;
        } else if !is_padding(c) && !is_bracket(c) {
            self.marks = self.marks.wrapping_add(c.into());
        }
    }
}

/// The text of a cell, which may be empty, and what stands before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub text: &'a str,
    pub before: Divider,
}

#[derive(Debug)]
pub(super) struct Row {
    pub line: usize,
    pub above: Divider,
    text: String,
    fields: Vec<(std::ops::Range<u32>, Divider)>,
    /// The row has a bar at both ends.
    pub bordered: bool,
    /// The fields look like runs of one-character cells (`2..|1.5|..3`), not like one cell each.
    pub packed: bool,
}

impl Row {
    pub fn new(line: usize, text: &str) -> Self {
        // What leads up to a list names it: `grid = np.array([[`.
        let list = text.match_indices(['[', '{']).map(|(start, _)| start).find(|&start| {
            let lead = text[..start].trim_end();
            lead.ends_with(['=', ':', '(']) || lead == "," || text.ends_with('[')
        });
        let text = &text[list.unwrap_or(0)..];
        // Nor is what follows the outer list a cell, as in `]], dtype=int8)`, or `Row 1:`.
        let text = text.find("]]").map_or(text, |end| &text[..end + 2]);
        let is_label = |lead: &str| lead.trim_start().to_ascii_lowercase().starts_with("row ");
        let text = text
            .split_once(':')
            .filter(|(lead, _)| is_label(lead))
            .map_or(text, |(_, cells)| cells);
        let trimmed = text.trim();
        let bordered = trimmed.starts_with(is_bar) && trimmed.ends_with(is_bar);
        let mut row = Self {
            line,
            above: Divider::default(),
            text: text.into(),
            fields: Vec::new(),
            bordered: bordered && !text.contains([',', ';', '\t']),
            packed: false,
        };
        row.split();
        row.packed = looks_packed(&row);
        row
    }

    /// Commas and semicolons, else tabs, else bars cut the line into pieces, and a piece with
    /// nothing in it is an empty cell. All other separators only part the words of a piece.
    fn split(&mut self) {
        let text = self.text.as_str();
        let has_commas = text.contains([',', ';']);
        let has_tabs = !has_commas && text.contains('\t') && !text.contains(is_bar);
        let has_bars = !has_commas && text.contains(is_bar);
        let is_cut = |c: char| match c {
            ',' | ';' => true,
            '\t' => has_tabs,
            _ => has_bars && is_bar(c),
        };
        let parts_words = |c: char| is_padding(c) || is_bar(c) || is_bracket(c) || c == ':';
        let mut before = Divider::default();
        let mut offset = 0;
        let mut after_list = false;
        for piece in text.split(is_cut) {
            let is_double_bar = has_bars
                && piece.is_empty()
                && (1..text.len()).contains(&offset)
                && text.contains(' ');
            let is_empty_string = piece.contains(['"', '\''])
                && piece.chars().all(|c| is_padding(c) || is_bracket(c));
            if (piece.chars().all(is_padding) || is_empty_string) && !is_double_bar && !after_list {
                self.fields.push((offset as u32..offset as u32, std::mem::take(&mut before)));
            }
            let label = piece.trim_matches(is_padding);
            let is_label = has_commas && label.to_ascii_lowercase().starts_with("row ");
            let mut word_start = None;
            for (i, c) in piece.char_indices().chain([(piece.len(), ':')]) {
                if !parts_words(c) || is_label && c == ' ' && word_start.is_some() {
                    word_start = word_start.or(Some(i));
                    continue;
                }
                if let Some(start) = word_start.take() {
                    let bold =
                        piece[start..i].strip_prefix("**").and_then(|word| word.strip_suffix("**"));
                    let stars =
                        if has_bars && bold.is_some_and(|word| token::number(word).is_some()) {
                            2
                        } else {
                            0
                        };
                    let range = (offset + start + stars) as u32..(offset + i - stars) as u32;
                    self.fields.push((range, std::mem::take(&mut before)));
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
        // Spaces that align numbers or pad bars mark nothing.
        if has_bars || self.fields.iter().any(|(range, _)| range.len() != 1) && !looks_packed(self)
        {
            self.fields.iter_mut().for_each(|(_, before)| before.spaces = 0);
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = Field<'_>> + Clone {
        self.fields.iter().map(|(range, before)| Field {
            text: &self.text[range.start as usize..range.end as usize],
            before: *before,
        })
    }

    /// The fields that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields().map(|field| field.text).filter(|text| !text.is_empty())
    }

    /// The cells, if each field is one or if, when `packed`, each character is.
    pub fn cells(&self, packed: bool, drop_borders: bool) -> Vec<Field<'_>> {
        if !packed {
            let border = usize::from(drop_borders && self.bordered);
            let inner = self.fields.len().saturating_sub(2 * border);
            return self.fields().skip(border).take(inner).collect();
        }
        let characters = self.fields().flat_map(|field| {
            let dividers = [field.before].into_iter().chain(std::iter::repeat(Divider::default()));
            token::characters(field.text).zip(dividers).map(|(text, before)| Field { text, before })
        });
        characters.collect()
    }

    /// The number of cells, going by this row alone.
    pub fn width(&self) -> usize {
        match self.packed {
            true => self.words().map(|word| word.chars().count()).sum(),
            false => self.fields.len().saturating_sub(2 * usize::from(self.bordered)),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    /// Whether the row repeats one character that serves both as a blank and in rulers.
    pub fn is_filler(&self) -> bool {
        let mut chars = self.words().flat_map(str::chars);
        chars.next().is_some_and(|first| token::is_filler_char(first) && chars.all(|c| c == first))
    }

    /// Whether someone might draw a ruler like this. Nobody does so with commas or tabs.
    pub fn could_be_drawn(&self) -> bool {
        !self.text.contains([',', ';', '\t'])
            && (self.packed || self.text.contains(is_bar) || self.text.contains('-'))
    }

    pub fn is_laid_out_like(&self, other: &Self) -> bool {
        self.text.trim().len() == other.text.trim().len()
            && self.words().all(|word| word.len() == 1)
    }

    pub fn as_ruler(&self) -> Divider {
        Divider::ruler(&self.text)
    }

    /// Whether most of the line could be cells. If not, it is a title.
    pub fn could_be_cells(&self, options: &ReadOptions) -> bool {
        let (width, words) = (self.width(), self.words().count());
        // A spreadsheet pads its title to the width of the grid.
        let is_title = |word| match token::number(word) {
            Some(number) => number > self.fields.len() && word.len() <= 4,
            None => {
                word.len() > 2 && word.chars().all(char::is_alphabetic) && !token::is_null(word)
            }
        };
        if words == 1 && self.fields.len() > 3 && self.words().all(is_title)
            || self.words().any(token::is_stamp)
        {
            return false;
        } else if self.packed {
            if self.has_word_among_cells() {
                return false;
            }
            let is_cell = |c: &char| {
                let letter = c.to_digit(36).map(|digit| digit.saturating_sub(10) as usize);
                let fits = letter.is_some_and(|letter| letter < width || letter == 23);
                fits || token::is_blank_char(*c) || options.is_symbol(*c)
            };
            let strays = width - self.words().flat_map(str::chars).filter(is_cell).count();
            return strays <= (width / 4).max(1)
                && width <= MAX_PACKED_SIDE.max(options.side().unwrap_or(0));
        }
        3 * self.words().filter(|word| token::is_cell(word)).count() >= 2 * words
    }

    /// `S U D O K U`: letters only, some of which a grid this narrow would not use.
    fn is_spaced_out_word(&self) -> bool {
        let letter = |word| token::single_char(word)?.to_digit(36)?.checked_sub(10);
        let letters: Option<Vec<u32>> = self.words().map(letter).collect();
        letters.is_some_and(|letters| {
            letters.iter().any(|&letter| letter != 23 && letter as usize >= self.width())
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
    pub fn is_note(&self) -> bool {
        let parts = || self.words().flat_map(|word| word.split('/'));
        let has_prose = || {
            let mut runs = self.text.split(|c: char| !c.is_alphabetic() || c == 'x' || c == 'X');
            (runs.any(|run| run.len() >= 3) || self.text.contains('=')) && self.words().count() <= 8
        };
        let is_labels = || {
            let cells = self.cells(self.packed, true);
            token::is_label_sequence(cells.iter().map(|cell| cell.text).filter(|t| !t.is_empty()))
        };
        !self.words().any(token::looks_like_puzzle)
            && (self.width() <= 3
                || self.fields.len() <= 3 && parts().all(token::is_numeral)
                || has_prose()
                || self.is_spaced_out_word()
                || is_labels())
    }
}

/// A row has at least four cells, so up to three words must be packed. More words are packed if,
/// a label apart, they are equally long and no lists of candidates.
fn looks_packed(row: &Row) -> bool {
    if row.fields.len() > 9 {
        return false;
    }
    // `7.0` and `null` are one cell each.
    let is_one_cell = |word: &str| word.len() == 3 && word.ends_with(".0") || token::is_null(word);
    let length = |word: &str| if is_one_cell(word) { 1 } else { word.chars().count() };
    let lengths: Vec<usize> = row.words().map(length).collect();
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let is_list =
        |word: &str| word.bytes().all(|b| b.is_ascii_digit()) && token::is_rising_list(word);
    match lengths.len() {
        0..=3 => {
            longest > 2 || longest == 2 && row.fields.len() <= 3 + 2 * usize::from(row.bordered)
        }
        4..=8 => {
            longest >= 3
                && lengths.iter().filter(|&&length| length != longest).count() <= 1
                && !row.words().all(is_list)
        }
        _ => false,
    }
}
