//! Sets of cells of a grid up to 9x9, as the bits of one integer.

use crate::grid::Cell;

/// The most values that the lookahead takes.
pub(super) const MAX_SIDE: usize = 9;

/// The most cells that it takes.
pub(super) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Bit `i` stands for the cell with index `i` in row order. A 9x9 uses the lowest 81 bits.
pub(super) type Cells = u128;

pub(super) fn set_of(cells: &[Cell]) -> Cells {
    let mut set = 0;
    for cell in cells {
        set |= 1 << cell.index();
    }
    set
}

/// The positions of the bits that are set, in rising order. For a set of cells, those are their indices.
pub(super) fn members(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// What the houses leave of one value's places.
pub(super) struct Narrowed {
    /// The cells that may still hold the value.
    pub places: Cells,
    /// The hidden singles: those of `places` that are the value's last place in some house.
    pub singles: Cells,
}
