//! What each row says of the whole comparison that it belongs to.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The size of the whole comparison, from which a report can tell what is missing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub puzzles: u64,
    /// The runs on one repeat of a puzzle: the solvers, times the encodings and encoders.
    pub entries: u64,
    #[serde(default)]
    pub formulas: u64,
    /// The runs on one repeat of a given formula.
    #[serde(default)]
    pub solvers: u64,
    pub repeats: u64,
    pub shard: Shard,
    pub jobs: usize,
}

impl Extent {
    pub fn runs(self) -> u64 {
        let on_puzzles = self.puzzles.saturating_mul(self.entries);
        let on_formulas = self.formulas.saturating_mul(self.solvers);
        on_puzzles.saturating_add(on_formulas).saturating_mul(self.repeats)
    }
}

/// The `index`-th of `of` parts, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub of: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((index, of)) = text.split_once('/')
            && let Ok(index) = index.parse()
            && let Ok(of) = of.parse()
            && (1..=of).contains(&index)
        {
            return Ok(Self { index, of });
        }
        Err("expected I/N with I from 1 to N, such as 2/8")
    }
}
