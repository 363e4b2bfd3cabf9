//! A plain backtracking solver that shares nothing with the product, as the judge of its answers.

/// Whether `value` may go in `cell`, given all other cells.
fn fits(width: usize, height: usize, cells: &[u16], cell: usize, value: u16) -> bool {
    let side = width * height;
    let (row, column) = (cell / side, cell % side);
    let (top, left) = (row / height * height, column / width * width);
    (0..side)
        .flat_map(|i| {
            [row * side + i, i * side + column, (top + i / width) * side + left + i % width]
        })
        .all(|peer| peer == cell || cells[peer] != value)
}

pub fn is_valid(width: usize, height: usize, cells: &[u16]) -> bool {
    (0..cells.len()).all(|cell| cells[cell] == 0 || fits(width, height, cells, cell, cells[cell]))
}

/// Up to `limit` solutions, sorted. A cell of 0 is a blank.
pub fn solutions(width: usize, height: usize, cells: &[u16], limit: usize) -> Vec<Vec<u16>> {
    let mut found = Vec::new();
    if is_valid(width, height, cells) {
        extend(width, height, &mut cells.to_vec(), limit, &mut found);
    }
    found.sort();
    found
}

fn extend(width: usize, height: usize, cells: &mut [u16], limit: usize, found: &mut Vec<Vec<u16>>) {
    let options = |cell| {
        let values = 1..=(width * height) as u16;
        (cell, values.filter(|&value| fits(width, height, cells, cell, value)).collect::<Vec<_>>())
    };
    let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
    let Some((cell, values)) = blanks.map(options).min_by_key(|(_, values)| values.len()) else {
        return found.push(cells.to_vec());
    };
    for value in values {
        if found.len() < limit {
            cells[cell] = value;
            extend(width, height, cells, limit, found);
        }
    }
    cells[cell] = 0;
}

/// The cells of a line in `1-9A-Z`.
pub fn cells(line: &str) -> Vec<u16> {
    line.chars().map(|c| c.to_digit(36).unwrap_or(0) as u16).collect()
}

pub fn line(cells: &[u16]) -> String {
    let symbol = |&value: &u16| char::from_digit(value.into(), 36).filter(|_| value != 0);
    cells.iter().map(|value| symbol(value).unwrap_or('.').to_ascii_uppercase()).collect()
}

/// A full grid of any shape, in which each row is the one above, shifted.
pub fn pattern(width: usize, height: usize) -> Vec<u16> {
    let side = width * height;
    let value = |row: usize, column: usize| (row % height * width + row / height + column) % side;
    (0..side * side).map(|cell| value(cell / side, cell % side) as u16 + 1).collect()
}
