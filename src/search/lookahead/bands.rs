//! Narrows one value's places by all 27 houses of the usual 9x9 at once, with table look-ups.
//!
//! A *band* is three boxes side by side, and a *stack* is three boxes one above the other. A
//! *segment* is the three cells that a box shares with a row or a column.
//!
//! Within a band, a value takes each row once and each box once. So the segments that it lies in
//! form a permutation in a 3x3 matrix, and a segment that is on no permutation can go. The same
//! holds for stacks. That covers locked candidates, and leaves each hidden single alone in its row.
//!
//! A band has a bit for each of its cells, and its matrix has a bit for each of its segments:
//!
//! ```text
//!                   bits of a band                 bits of its matrix
//!            box 0      box 1      box 2          box 0   box 1   box 2
//! row 0     0  1  2 |  3  4  5 |  6  7  8           0   |   1   |   2
//! row 1     9 10 11 | 12 13 14 | 15 16 17           3   |   4   |   5
//! row 2    18 19 20 | 21 22 23 | 24 25 26           6   |   7   |   8
//! ```
//!
//! A stack's matrix has a row for each of its boxes, and a column for each of its columns.

use super::cells::{Cells, Narrowed};

/// The cells of a band's first row.
const ROW: u32 = 0x1ff;

/// The first cell of each row in a band. Multiplying a row by this copies it into all three rows.
const ROW_STARTS: u32 = 1 | (1 << 9) | (1 << 18);

/// The last cell of each row in a band.
const ROW_ENDS: u32 = ROW_STARTS << 8;

/// All cells of a band.
const BAND: u32 = ROW * ROW_STARTS;

/// The cells of a band's first segment.
const SEGMENT: u32 = 0b111;

/// All entries of a matrix.
const MATRIX: u32 = 0o777;

/// The six permutation matrices. Each octal digit is a row.
const PERMUTATIONS: [u16; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];

/// A row and a matrix both have nine bits, and a table has an entry for each pattern of those.
const TABLE_SIZE: usize = 1 << 9;

struct Tables {
    /// For the places in a row, a bit for each of the three segments that has one.
    segments: [u16; TABLE_SIZE],
    /// For a matrix, its entries that lie on a permutation within it.
    matched: [u16; TABLE_SIZE],
    /// The same entries as a band, with three cells for each.
    matched_cells: [u32; TABLE_SIZE],
}

// The tables are filled at compile time, where `for` loops are not allowed.
static TABLES: Tables = {
    let mut tables = Tables {
        segments: [0; TABLE_SIZE],
        matched: [0; TABLE_SIZE],
        matched_cells: [0; TABLE_SIZE],
    };
    let mut bits = 0;
    while bits < TABLE_SIZE {
        tables.segments[bits] = occupied_segments(bits as u16);
        tables.matched[bits] = entries_on_permutations(bits as u16);
        tables.matched_cells[bits] = cells_of_segments(tables.matched[bits]);
        bits += 1;
    }
    tables
};

const fn occupied_segments(row: u16) -> u16 {
    let mut segments = 0;
    let mut column = 0;
    while column < 9 {
        if row & (1 << column) != 0 {
            segments |= 1 << (column / 3);
        }
        column += 1;
    }
    segments
}

const fn entries_on_permutations(matrix: u16) -> u16 {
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

const fn cells_of_segments(matrix: u16) -> u32 {
    let mut band = 0;
    let mut segment = 0;
    while segment < 9 {
        if matrix & (1 << segment) != 0 {
            band |= SEGMENT << (3 * segment);
        }
        segment += 1;
    }
    band
}

/// Narrows by bands and by stacks in turn, until neither removes a place. `None` if a house is left
/// without a place.
pub(super) fn narrow(places: Cells) -> Option<Narrowed> {
    let mut bands = split_into_bands(places);
    loop {
        bands = bands.map(narrow_band);
        let columns = bands.map(occupied_columns);
        let stacks = transposed(columns).map(|stack| u32::from(TABLES.matched[stack as usize]));
        let kept_columns = transposed(stacks);
        if kept_columns == columns {
            break;
        }
        bands = [0, 1, 2].map(|i| bands[i] & (kept_columns[i] * ROW_STARTS));
    }
    // An empty band empties the stacks, and so all bands. It is enough to look at the first.
    if bands[0] == 0 {
        return None;
    }
    Some(Narrowed { places: join_bands(bands), singles: join_bands(bands.map(alone_in_row)) })
}

fn split_into_bands(cells: Cells) -> [u32; 3] {
    [0, 27, 54].map(|shift| (cells >> shift) as u32 & BAND)
}

fn join_bands([top, middle, bottom]: [u32; 3]) -> Cells {
    Cells::from(top) | (Cells::from(middle) << 27) | (Cells::from(bottom) << 54)
}

/// Keeps the places in the segments that lie on a permutation.
fn narrow_band(band: u32) -> u32 {
    let rows = [0, 9, 18].map(|shift| (band >> shift) & ROW);
    let [top, middle, bottom] = rows.map(|row| u32::from(TABLES.segments[row as usize]));
    let matrix = top | (middle << 3) | (bottom << 6);
    // The mask changes nothing, but shows the compiler that the index is within the table.
    band & TABLES.matched_cells[(matrix & MATRIX) as usize]
}

/// A bit for each of the nine columns in which the band has a place.
fn occupied_columns(band: u32) -> u32 {
    (band | (band >> 9) | (band >> 18)) & ROW
}

/// Turns the occupied columns of the three bands into the matrices of the three stacks, or back.
/// Each letter is a group of three bits:
///
/// ```text
/// band 0:  a b c          stack 0:  a d g
/// band 1:  d e f   <-->   stack 1:  b e h
/// band 2:  g h i          stack 2:  c f i
/// ```
fn transposed([first, second, third]: [u32; 3]) -> [u32; 3] {
    [0, 3, 6].map(|shift| {
        let group = |bits: u32| (bits >> shift) & 0b111;
        group(first) | (group(second) << 3) | (group(third) << 6)
    })
}

/// The places that are the only one in their row. All three rows are worked on at once, so no row
/// may be empty: the subtraction would borrow from the next.
fn alone_in_row(band: u32) -> u32 {
    // Each row without its first place.
    let further = band & (band - ROW_STARTS);
    // Adding eight ones to a row's first eight bits carries into the ninth if any of them is set.
    let carried = (further & !ROW_ENDS) + (ROW_ENDS - ROW_STARTS);
    // The last bit of each row that has a further place.
    let has_further = (carried | further) & ROW_ENDS;
    let rows_with_several = (has_further >> 8) * ROW;
    band & !rows_with_several
}
