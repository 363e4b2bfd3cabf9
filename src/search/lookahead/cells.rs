//! Sets of cells of a grid up to 9x9, as the bits of one integer.

use crate::grid::Cell;

/// Bit `i` stands for the cell with index `i` in row order. A 9x9 uses the lowest 81 bits.
pub(super) type Cells = u128;

pub(super) fn set_of(cells: &[Cell]) -> Cells {
    let mut set = 0;
    for cell in cells {
        set |= 1 << cell.index();
    }
    set
}

/// The indices of the cells, in rising order.
pub(super) fn members(cells: Cells) -> impl Iterator<Item = usize> {
    let [low, high] = halves(cells);
    low.chain(high)
}

/// The indices of the cells in each 64-bit half of the set.
///
/// A loop over each half is faster than one over all 128 bits. A `fold` of [`members`] runs as two
/// such loops, but a `for` does not, so a hot `for` loop should go through the halves itself.
pub(super) fn halves(cells: Cells) -> [impl Iterator<Item = usize>; 2] {
    [set_bits(cells as u64, 0), set_bits((cells >> 64) as u64, 64)]
}

/// The positions of the bits that are set, in rising order. The lowest bit has position `first`.
pub(super) fn set_bits(mut bits: u64, first: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = first + bits.trailing_zeros() as usize;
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
