//! The size of a comparison, and the parts into which it is split.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The size of the whole comparison, from which a report can tell what is missing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub puzzles: u64,
    /// Solvers times encodings times at-most-one forms.
    pub entries: u64,
    pub repeats: u64,
    pub shard: Shard,
    pub jobs: usize,
}

impl Extent {
    pub fn runs(self) -> u64 {
        self.puzzles.saturating_mul(self.entries).saturating_mul(self.repeats)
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
        let parse = |(index, of): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        let shard = text
            .split_once('/')
            .and_then(parse)
            .filter(|shard| (1..=shard.of).contains(&shard.index));
        shard.ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}
