//! What stands between cells and between rows.

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

pub(super) fn is_bracket(c: char) -> bool {
    matches!(c, '[' | ']' | '{' | '}' | '(' | ')')
}

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'')
}

/// Whether the line can only be a ruler. One that repeats a single blank character, such as
/// `---------`, may also be a row: its neighbours decide.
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

    pub fn add(&mut self, c: char) {
        if c.is_whitespace() {
            self.spaces += 1;
        } else if !is_padding(c) && !is_bracket(c) {
            self.marks = self.marks.wrapping_add(c.into());
        }
    }

    /// Whether anything stands there.
    pub fn is_break(self) -> bool {
        self != Self::default()
    }

    pub fn ignore_spaces(&mut self) {
        self.spaces = 0;
    }
}
