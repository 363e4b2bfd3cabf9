//! `--numbering`, which `sudoku2cnf` and `model2sudoku` share.

use anyhow::{anyhow, ensure};

use crate::encode::{Decimal, standard_cell_meaning};
use crate::format::Meaning;
use crate::grid::Shape;

/// Which variable says that row r, column c holds d.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum NumberingFlag {
    /// r*N*N + c*N + d in a grid of side N, with r and c from 0
    Standard,
    /// 100*r + 10*c + d, all from 1, for sides up to 9
    Decimal,
}

impl NumberingFlag {
    pub fn ensure_allows(self, compact: bool) -> anyhow::Result<()> {
        ensure!(
            !(compact && self == Self::Decimal),
            "--numbering decimal cannot be used with --compact, which has its own numbering"
        );
        Ok(())
    }

    /// How the variables of `--clauses` are read.
    pub fn meaning(self) -> Meaning {
        match self {
            Self::Standard => standard_cell_meaning,
            Self::Decimal => Decimal::cell_meaning,
        }
    }

    /// The renaming that a grid of this shape needs, if any.
    pub fn renaming(self, shape: Shape) -> anyhow::Result<Option<Decimal>> {
        let decimal = (self == Self::Decimal).then(|| Decimal::new(shape));
        decimal.transpose().map_err(|error| anyhow!("{error}; use --numbering standard"))
    }
}
