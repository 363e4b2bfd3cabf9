//! The values of solved cells, written in binary.
//!
//! A node has a set of cells for each value, so finding one cell's value means trying nine sets, with
//! branches that the processor cannot predict. Four *bit planes* need no branch: plane `b` is the
//! set of cells whose value has bit `b` set.

use super::cells::{Cells, MAX_CELLS};
use crate::grid::Value;

/// The grid is written eight cells at a time, so it has some to spare at its end.
pub(super) const PADDED_CELLS: usize = MAX_CELLS.next_multiple_of(8);

/// For each byte, its eight bits as the numbers 0 and 1, from the lowest. Looking a bit up here is
/// quicker than shifting a 128-bit set.
// The table is filled at compile time, where `for` loops are not allowed.
static BITS_OF_BYTE: [[Value; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0;
    while i < 256 * 8 {
        let byte = i / 8;
        let bit = i % 8;
        table[byte][bit] = (byte as Value >> bit) & 1;
        i += 1;
    }
    table
};

/// Each cell's value, counted from 0. It is meaningful only for cells with one candidate.
pub(super) struct BinaryValues {
    /// Each plane is cut into bytes, of eight cells each.
    planes: [[u8; 16]; 4],
}

impl BinaryValues {
    #[inline]
    pub fn of(places: &[Cells; 9]) -> Self {
        let ones = places[1] | places[3] | places[5] | places[7];
        let twos = places[2] | places[3] | places[6] | places[7];
        let fours = places[4] | places[5] | places[6] | places[7];
        let eights = places[8];
        Self { planes: [ones, twos, fours, eights].map(Cells::to_le_bytes) }
    }

    /// The cell's value, counted from 0.
    #[inline]
    pub fn at(&self, cell: usize) -> usize {
        let mut value = 0;
        for (position, bytes) in self.planes.iter().enumerate() {
            let eight_bits = &BITS_OF_BYTE[usize::from(bytes[cell / 8])];
            value += eight_bits[cell % 8] << position;
        }
        value.into()
    }

    /// All values in row order, counted from 1.
    pub fn write_grid(&self, grid: &mut [Value; PADDED_CELLS]) {
        // The planes add values that count from 0.
        grid.fill(1);
        for (position, bytes) in self.planes.iter().enumerate() {
            for (eight_cells, &byte) in grid.chunks_exact_mut(8).zip(bytes) {
                for (value, bit) in eight_cells.iter_mut().zip(BITS_OF_BYTE[usize::from(byte)]) {
                    *value += bit << position;
                }
            }
        }
    }
}
