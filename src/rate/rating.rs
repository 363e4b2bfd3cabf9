//! What is said about how hard a puzzle is.

use std::fmt;

/// The first group of techniques that, with the groups before it, solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// Naked and hidden singles.
    Easy,
    /// Locked candidates.
    Medium,
    /// Subsets and fish.
    Hard,
    /// Trials.
    Expert,
    /// None of those is enough.
    Extreme,
}

impl Grade {
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Extreme => "extreme",
        }
    }
}

/// Orders puzzles, also within a grade. It displays as `7.54`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    /// The number of the hardest technique that is needed, from 1.
    pub level: u8,
    /// How much of the grid the easier techniques leave open, from 0 to 99.
    pub percent_open: u8,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.level, self.percent_open)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    pub grade: Grade,
    pub score: Score,
    /// How deeply trials must be nested if only singles are used: 0, 1, 2, or 3 for more. This is
    /// Denis Berthier's T&E depth.
    pub depth: u8,
}

/// Such as `expert 7.54`.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.grade.name(), self.score)
    }
}
