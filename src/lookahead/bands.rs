//! All houses of the usual 9x9 for one value, by tables and without a loop.
//!
//! Within a band, a value takes each row once and each box once. So the segments that it lies in
//! form a permutation in a 3x3 matrix, and a segment that is on no permutation can go. The same
//! holds for stacks. That covers locked candidates, and leaves each hidden single alone in its row.

const ROW: u32 = 0x1ff;

/// The first cell of each row in a band.
const FIRSTS: u32 = 1 | 1 << 9 | 1 << 18;

/// The six permutations, as 3x3 matrices with three bits to a row.
const PERMUTATIONS: [u16; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];

struct Tables {
    /// For a row's cells, a bit for each segment that has one.
    segments: [u16; 512],
    /// For a matrix, its entries that lie on a permutation within it.
    matched: [u16; 512],
    /// The same, with three cells for each entry.
    matched_cells: [u32; 512],
}

static TABLES: Tables = {
    let mut tables = Tables { segments: [0; 512], matched: [0; 512], matched_cells: [0; 512] };
    let mut bits = 0;
    while bits < 512 {
        let mut i = 0;
        while i < 6 {
            if bits as u16 & PERMUTATIONS[i] == PERMUTATIONS[i] {
                tables.matched[bits] |= PERMUTATIONS[i];
            }
            i += 1;
        }
        i = 0;
        while i < 9 {
            tables.segments[bits] |= (bits as u16 >> i & 1) << (i / 3);
            tables.matched_cells[bits] |= ((tables.matched[bits] as u32 >> i & 1) * 7) << (3 * i);
            i += 1;
        }
        bits += 1;
    }
    tables
};

/// The places that are left, and those that are alone in their row. `None` if a house has none.
pub(super) fn narrow(places: u128) -> Option<(u128, u128)> {
    let rows = |band: u32| [0, 9, 18].map(|shift| band >> shift & ROW);
    let within_band = |band: u32| {
        let [a, b, c] = rows(band).map(|row| TABLES.segments[row as usize] as u32);
        band & TABLES.matched_cells[((a | b << 3 | c << 6) & ROW) as usize]
    };
    let mut bands = [0, 27, 54].map(|shift| (places >> shift) as u32 & (ROW * FIRSTS));
    loop {
        bands = bands.map(within_band);
        let columns = bands.map(|band| (band | band >> 9 | band >> 18) & ROW);
        let stacks = transposed(columns).map(|stack| TABLES.matched[stack as usize] as u32);
        let matched = transposed(stacks);
        if matched == columns {
            break;
        }
        bands = [0, 1, 2].map(|band| bands[band] & (matched[band] * FIRSTS));
    }
    let join = |[a, b, c]: [u32; 3]| u128::from(a) | u128::from(b) << 27 | u128::from(c) << 54;
    // An empty band empties the stacks, and so all bands.
    (bands[0] != 0).then(|| (join(bands), join(bands.map(alone_in_row))))
}

/// Each number is a row of three groups of three bits.
fn transposed([a, b, c]: [u32; 3]) -> [u32; 3] {
    [0, 3, 6].map(|shift| a >> shift & 7 | (b >> shift & 7) << 3 | (c >> shift & 7) << 6)
}

/// No row may be empty, so that nothing is borrowed from the next.
fn alone_in_row(band: u32) -> u32 {
    let (further, lasts) = (band & (band - FIRSTS), FIRSTS << 8);
    let has_further = (((further & !lasts) + (lasts - FIRSTS)) | further) & lasts;
    band & !((has_further >> 8) * ROW)
}
