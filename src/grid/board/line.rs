//! The lines that describe a board, as the native format has them below `p W H`.

use std::fmt;

use super::block::CellBlock;
use super::error::BoardError;
use crate::grid::words::{excerpt, parse_saturating, words};
use crate::grid::{Coordinates, parse_cell_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BoardLine {
    /// `board 6x9`. A raw board, `board 6x9 raw`, has no rows, columns or boxes that must differ.
    Size { rows: usize, columns: usize, is_raw: bool },
    /// `board samurai`.
    Samurai,
    /// `grid r4c4` places an N by N Sudoku by its top left cell.
    Grid(Coordinates),
    /// `values 0-8`.
    Values { lowest: usize, highest: usize },
    /// `extra r11c1 r13c1-r13c9`.
    Extra(Vec<CellBlock>),
}

impl BoardLine {
    /// `None` if the text does not start with the keyword of such a line.
    pub fn parse(text: &str) -> Option<Result<Self, BoardError>> {
        let mut words = words(text);
        let keyword = words.next()?.trim_end_matches(':').to_ascii_lowercase();
        let arguments = || words.collect::<Vec<&str>>();
        let (line, examples) = match keyword.as_str() {
            "board" => {
                (Self::size(&arguments()), "`board 6x9`, `board 6x9 raw` or `board samurai`")
            }
            "grid" => (Self::grid(&arguments()), "`grid r4c4`, with the grid's top left cell"),
            "values" | "digits" => (Self::values(&arguments()), "`values 0-8`"),
            "extra" => (Self::extra(&arguments()), "`extra r11c1` or `extra r11c1-r11c3`"),
            _ => return None,
        };
        Some(line.ok_or_else(|| BoardError::Usage { line: excerpt(text), examples }))
    }

    fn size(arguments: &[&str]) -> Option<Self> {
        // Joining the words lets `6 x 9` be read too.
        let text = arguments.join(" ").to_lowercase();
        if text == "samurai" {
            return Some(Self::Samurai);
        }
        let size = text.strip_suffix(" raw");
        let (rows, columns) = two_numbers(size.unwrap_or(&text), &['x', '×'])?;
        (rows > 0 && columns > 0).then_some(Self::Size { rows, columns, is_raw: size.is_some() })
    }

    fn grid(arguments: &[&str]) -> Option<Self> {
        let [corner] = arguments else { return None };
        parse_cell_name(corner).map(Self::Grid)
    }

    fn values(arguments: &[&str]) -> Option<Self> {
        let (lowest, highest) = two_numbers(&arguments.join(" "), &['-', '–'])?;
        (lowest <= highest).then_some(Self::Values { lowest, highest })
    }

    fn extra(arguments: &[&str]) -> Option<Self> {
        let blocks: Vec<_> =
            arguments.iter().copied().map(CellBlock::parse).collect::<Option<_>>()?;
        (!blocks.is_empty()).then_some(Self::Extra(blocks))
    }
}

/// The numbers before and after one of the signs.
fn two_numbers(text: &str, signs: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(signs)?;
    Some((parse_saturating(first.trim())?, parse_saturating(second.trim())?))
}

impl fmt::Display for BoardLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { rows, columns, is_raw: false } => write!(f, "board {rows}x{columns}"),
            Self::Size { rows, columns, is_raw: true } => write!(f, "board {rows}x{columns} raw"),
            Self::Samurai => write!(f, "board samurai"),
            Self::Grid((row, column)) => write!(f, "grid r{row}c{column}"),
            Self::Values { lowest, highest } => write!(f, "values {lowest}-{highest}"),
            Self::Extra(blocks) => {
                write!(f, "extra")?;
                for block in blocks {
                    write!(f, " {block}")?;
                }
                Ok(())
            }
        }
    }
}
