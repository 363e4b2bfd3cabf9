//! Narrows one value's places by all 27 houses of the usual 9x9 at once.
//!
//! A *band* is three boxes side by side, and a *stack* is three boxes one above the other. A
//! *segment* is the three cells that a box shares with a row or a column.
//!
//! Within a band, a value takes each row once and each box once. So the segments that it lies in
//! form a permutation in a 3x3 matrix, and a segment that is on no permutation can go. The same
//! holds for stacks. This removes all that locked candidates would. Afterwards, a hidden single of any
//! house is also the only place in its row, so only the rows have to be searched for singles.
//!
//! A band has a bit for each of its cells, and its matrix has a bit for each of its segments:
//!
//! ```text
//!                   bits of a band                 bits of its matrix
//!            box 0      box 1      box 2          box 0   box 1   box 2
//! row 0     0  1  2 |  3  4  5 |  6  7  8           0   |   3   |   6
//! row 1     9 10 11 | 12 13 14 | 15 16 17           1   |   4   |   7
//! row 2    18 19 20 | 21 22 23 | 24 25 26           2   |   5   |   8
//! ```
//!
//! The constants are in octal, where each digit is three cells and three digits are a row.

use super::cells::{Cells, Narrowed};

/// The cells of a band's first row.
const ROW: u32 = 0o777;

/// The first cell of each row in a band. Multiplying a row by this copies it into all three rows.
const ROW_STARTS: u32 = 0o001_001_001;

/// The first cell of each segment in a band.
const SEGMENT_STARTS: u32 = 0o111_111_111;

/// All cells of a band.
const BAND: u32 = ROW * ROW_STARTS;

/// A matrix has nine bits, so there are this many.
const MATRICES: usize = 1 << 9;

/// The six permutation matrices.
const PERMUTATIONS: [usize; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];

/// For each matrix, the cells of those segments that lie on a permutation within it.
// The table is filled at compile time, where `for` loops are not allowed.
static MATCHED_CELLS: [u32; MATRICES] = {
    let mut table = [0; MATRICES];
    let mut matrix = 0;
    while matrix < MATRICES {
        table[matrix] = cells_of_segments(entries_on_permutations(matrix));
        matrix += 1;
    }
    table
};

const fn entries_on_permutations(matrix: usize) -> usize {
    let mut entries = 0;
    let mut i = 0;
    while i < PERMUTATIONS.len() {
        if matrix & PERMUTATIONS[i] == PERMUTATIONS[i] {
            entries |= PERMUTATIONS[i];
        }
        i += 1;
    }
    entries
}

const fn cells_of_segments(matrix: usize) -> u32 {
    let mut band = 0;
    let mut segment = 0;
    while segment < 9 {
        if matrix & (1 << segment) != 0 {
            let row = segment % 3;
            let box_in_band = segment / 3;
            band |= 0o7 << (9 * row + 3 * box_in_band);
        }
        segment += 1;
    }
    band
}

/// Narrows by bands and by stacks in turn, until neither removes a place. `None` if a house is left
/// without a place.
///
/// No place is left in the row, the column or the box of a hidden single.
#[inline]
pub(super) fn narrow(places: Cells) -> Option<Narrowed> {
    let mut bands = split_into_bands(places);
    loop {
        bands = bands.map(narrow_band);
        let columns = occupied_columns(bands);
        let kept_columns = narrow_stacks(columns);
        if kept_columns == columns {
            break;
        }
        for (i, band) in bands.iter_mut().enumerate() {
            let own_columns = (kept_columns >> (9 * i)) & ROW;
            *band &= own_columns * ROW_STARTS;
        }
    }
    // An empty band empties the stacks, and so all bands. It is enough to look at the first.
    if bands[0] == 0 {
        return None;
    }
    let places = join_bands(bands);
    Some(Narrowed { places, singles: alone_in_row(places) })
}

fn split_into_bands(cells: Cells) -> [u32; 3] {
    [0, 27, 54].map(|shift| (cells >> shift) as u32 & BAND)
}

fn join_bands([top, middle, bottom]: [u32; 3]) -> Cells {
    Cells::from(top) | (Cells::from(middle) << 27) | (Cells::from(bottom) << 54)
}

/// Keeps the places in the segments that lie on a permutation.
fn narrow_band(band: u32) -> u32 {
    // The first cell of each segment that has a place.
    let segments = (band | (band >> 1) | (band >> 2)) & SEGMENT_STARTS;
    // Row 1 moves from the bits 9, 12 and 15 to 1, 4 and 7. Row 2 moves to 2, 5 and 8. Only the low
    // nine bits are kept.
    let matrix = (segments | (segments >> 8) | (segments >> 16)) as usize % MATRICES;
    band & MATCHED_CELLS[matrix]
}

/// Nine bits for each band: the columns in which it has a place. Those are the 27 segments of the
/// stacks, and each octal digit has the three of one box.
fn occupied_columns(bands: [u32; 3]) -> u32 {
    let [top, middle, bottom] = bands.map(|band| (band | (band >> 9) | (band >> 18)) & ROW);
    top | (middle << 9) | (bottom << 18)
}

/// Keeps those of the [`occupied_columns`] that lie on a permutation within their stack.
///
/// A segment does so if the other two bands can take the stack's other two columns, in either order.
fn narrow_stacks(columns: u32) -> u32 {
    // With a second copy above the first, a shift by 9 brings each band the next one, in a ring.
    let ring = u64::from(columns) | (u64::from(columns) << 27);
    let next_column = rotate_within_boxes(ring);
    let third_column = rotate_within_boxes(next_column);
    let one_order = (next_column >> 9) & (third_column >> 18);
    let other_order = (third_column >> 9) & (next_column >> 18);
    columns & (one_order | other_order) as u32
}

/// Gives each column the bit of the next column in its box, and the last column that of the first.
fn rotate_within_boxes(ring: u64) -> u64 {
    const LAST_COLUMNS: u64 = 0o444_444_444_444_444_444;
    ((ring >> 1) & !LAST_COLUMNS) | ((ring << 2) & LAST_COLUMNS)
}

/// The places that are the only one in their row. All nine rows are worked on at once, so no row
/// may be empty: the subtraction would borrow from the next.
fn alone_in_row(places: Cells) -> Cells {
    const FIRST_COLUMN: Cells = 0o001_001_001_001_001_001_001_001_001;
    const LAST_COLUMN: Cells = FIRST_COLUMN << 8;

    // Each row without its first place.
    let further = places & (places - FIRST_COLUMN);
    // Adding eight ones to a row's first eight bits carries into the ninth if any of them is set.
    let carried = (further & !LAST_COLUMN) + (LAST_COLUMN - FIRST_COLUMN);
    // The last cell of each row that has a further place.
    let has_further = (carried | further) & LAST_COLUMN;
    // For a row that starts at bit k, 2^(k+9) - 2^k sets its nine bits.
    let rows_with_several = (has_further << 1) - (has_further >> 8);
    places & !rows_with_several
}
