//! Houses as the bits of a word, which lets one pass over a grid's cells check them all.
//!
//! The lookahead and the encodings make their own sets of cells, so a fault in these masks cannot hide
//! one of theirs.

use super::{Board, Cell};

pub(super) struct HouseMasks {
    by_cell: Vec<u64>,
    all: u64,
}

impl HouseMasks {
    /// The length of the arrays in which the quick checks keep a mask for each value. A classic 22x22
    /// has 66 houses, which would not fit in a word anyway.
    pub const MAX_VALUES: usize = 21;

    /// `None` if there are too many houses or values.
    pub fn new<'a>(board: &Board, houses: impl Iterator<Item = &'a [Cell]>) -> Option<Self> {
        if board.value_count() > Self::MAX_VALUES {
            return None;
        }
        let mut by_cell = vec![0; board.cell_count()];
        let mut all = 0;
        for (position, cells) in (0..).zip(houses) {
            let bit = 1u64.checked_shl(position)?;
            all |= bit;
            for cell in cells {
                by_cell[cell.index()] |= bit;
            }
        }
        Some(Self { by_cell, all })
    }

    /// For each cell, the houses that it lies in.
    pub fn by_cell(&self) -> &[u64] {
        &self.by_cell
    }

    /// Every house.
    pub fn all(&self) -> u64 {
        self.all
    }
}
