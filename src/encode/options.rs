//! The choices that shape a formula.

use std::fmt;

use crate::sat::Payload;

/// Which clauses state the rules. The counts are for 9×9, without the givens' unit clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Each cell has a value, and no house has a value twice: 8,829 clauses. Lynce and Ouaknine,
    /// "Sudoku as a SAT Problem" (2006).
    Minimal,
    /// Minimal, and no cell has two values: 11,745 clauses. Weber, "A SAT-based Sudoku Solver"
    /// (2005).
    Efficient,
    /// Efficient, and each house has each value: 11,988 clauses. Lynce and Ouaknine.
    Extended,
    /// Extended, less all that the givens rule out. Kwon and Jain, "Optimized CNF Encoding for
    /// Sudoku Puzzles" (2006).
    #[default]
    Reduced,
    /// Reduced, with helper variables through which unit propagation finds locked candidates.
    /// After Dillon's tdoku.
    Triad,
}

impl Encoding {
    pub(crate) const ALL: [Self; 5] =
        [Self::Minimal, Self::Efficient, Self::Extended, Self::Reduced, Self::Triad];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Minimal => "minimal",
            Self::Efficient => "efficient",
            Self::Extended => "extended",
            Self::Reduced => "reduced",
            Self::Triad => "triad",
        }
    }

    /// Whether the clauses for the rules are the same for every puzzle of a shape.
    pub(crate) fn is_textbook(self) -> bool {
        matches!(self, Self::Minimal | Self::Efficient | Self::Extended)
    }

    pub(super) fn limits_cells_to_one_value(self) -> bool {
        self != Self::Minimal
    }

    pub(super) fn puts_each_value_in_each_house(self) -> bool {
        !matches!(self, Self::Minimal | Self::Efficient)
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How "at most one of these k literals" is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Amo {
    /// Pairwise for short lists and sequential for long ones.
    Auto,
    /// One clause for each pair: k(k-1)/2 clauses.
    Pairwise,
    /// Sinz's sequential counter (2005): 3k-4 clauses and k-1 helper variables.
    Sequential,
    /// The binary form of Frisch and others (2005): k⌈log₂ k⌉ clauses and ⌈log₂ k⌉ helper variables.
    Binary,
    /// Klieber and Kwon's commander form (2007): about 3.5k clauses and k/2 helper variables.
    Commander,
    /// Chen's product form (2010): about 2k + 4√k clauses and 2√k helper variables.
    Product,
}

impl Amo {
    pub(crate) const ALL: [Self; 6] = [
        Self::Auto,
        Self::Pairwise,
        Self::Sequential,
        Self::Binary,
        Self::Commander,
        Self::Product,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Pairwise => "pairwise",
            Self::Sequential => "sequential",
            Self::Binary => "binary",
            Self::Commander => "commander",
            Self::Product => "product",
        }
    }
}

/// Everything that decides a puzzle's formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EncodeOptions {
    /// The clauses that state the rules.
    pub encoding: Encoding,
    /// `None` is pairwise for the three textbook encodings and [`Amo::Auto`] for the others.
    pub amo: Option<Amo>,
    /// Numbers only the variables that the givens leave open.
    pub compact: bool,
    /// A larger formula is refused.
    pub max_clauses: u64,
}

impl EncodeOptions {
    pub(crate) const DEFAULT_MAX_CLAUSES: u64 = 100_000_000;

    pub(super) fn amo(&self) -> Amo {
        self.amo.unwrap_or(if self.encoding.is_textbook() { Amo::Pairwise } else { Amo::Auto })
    }
}

impl Default for EncodeOptions {
    fn default() -> Self {
        Self {
            encoding: Encoding::default(),
            amo: None,
            compact: false,
            max_clauses: Self::DEFAULT_MAX_CLAUSES,
        }
    }
}

/// The choices that change how a formula is written, but not what it says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WriteOptions<'a> {
    /// Where the puzzle came from, for the comments.
    pub origin: Option<&'a str>,
    /// Goes on variables after all others. The formula must be in the standard numbering.
    pub payload: Option<&'a Payload>,
    /// The seed for a random order of clauses and literals, with the givens still first.
    pub shuffle: Option<u64>,
}
