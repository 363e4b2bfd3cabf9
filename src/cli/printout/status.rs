//! The word that sums up each answer.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cli) enum Status {
    Solved,
    Unique,
    Counted,
    Generated,
    /// `sudoku-explain show`, `split` or `canonical` prints a puzzle, and no answer to it.
    Read,
    /// Propagation left a choice.
    Open,
    /// The dictionary has a grid that solves the puzzle.
    Found,
    Absent,
    Unsolvable,
    Multiple,
    /// The stored solution fails `--check`.
    Mismatch,
    Unknown,
    Invalid,
    Error,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unique => "unique",
            Self::Counted => "counted",
            Self::Generated => "generated",
            Self::Read => "read",
            Self::Open => "open",
            Self::Found => "found",
            Self::Absent => "absent",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Mismatch => "mismatch",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
            Self::Error => "error",
        }
    }

    /// Whether a format that has room for a grid or a word, but not for both, shows the grid.
    pub fn shows_grid(self) -> bool {
        matches!(self, Self::Solved | Self::Unique | Self::Found)
    }
}
