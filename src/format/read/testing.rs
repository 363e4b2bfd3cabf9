//! Known puzzles, and a short way to state what a text reads as.

use super::{ReadOptions, Reader};

pub const P: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const P_SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
/// Its first row and last column are blank.
pub const Q: &str =
    "..........3..2......96..5....53..9...1..8....6....4...3......1..4.........7...3..";

/// The rows of a 9x9, with its cells parted by `separator`.
pub fn rows(grid: &str, separator: &str, blank: &str) -> Vec<String> {
    let cell = |c: char| if c == '.' { blank.into() } else { c.to_string() };
    (0..9)
        .map(|r| grid[9 * r..][..9].chars().map(cell).collect::<Vec<_>>().join(separator))
        .collect()
}

/// Each record as its cells or `invalid`, and then each warning as `warning at LINE`.
pub fn outline_with(text: &str, options: ReadOptions) -> Vec<String> {
    let mut reader = Reader::new(std::io::Cursor::new(text.to_owned()), options);
    let symbol =
        |value| char::from_digit(u32::from(value), 36).filter(|_| value != 0).unwrap_or('.');
    let cells = |entry: super::Entry| entry.puzzle.givens().into_iter().map(symbol).collect();
    let mut items: Vec<String> =
        reader.by_ref().map(|item| item.map_or("invalid".into(), cells)).collect();
    items.extend(
        std::iter::from_fn(|| reader.take_warning()).map(|w| format!("warning at {}", w.line())),
    );
    items
}

pub fn outline(text: &str) -> Vec<String> {
    outline_with(text, ReadOptions::default())
}
