//! The symmetries of a classic grid, apart from any code of the product.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// The puzzle under a random symmetry. A cell of 0 is a blank.
pub fn random_image(width: usize, height: usize, cells: &[u16], rng: &mut ChaCha8Rng) -> Vec<u16> {
    let side = width * height;
    let rows = random_order(width, height, rng);
    let columns = random_order(height, width, rng);
    let transposes = width == height && rng.random();
    let mut names: Vec<u16> = (0..=side as u16).collect();
    names[1..].shuffle(rng);
    let moved = rearranged(cells, &rows, &columns, transposes);
    moved.map(|value| names[usize::from(value)]).collect()
}

/// The least of the puzzle's images, by trying every order of its rows and columns.
pub fn least_image(width: usize, height: usize, cells: &[u16]) -> Vec<u16> {
    let mut least = vec![u16::MAX; cells.len()];
    let column_orders = all_orders(height, width);
    for rows in all_orders(width, height) {
        for columns in &column_orders {
            for transposes in [false, width == height] {
                let image = least_renaming(rearranged(cells, &rows, columns, transposes));
                least = least.min(image);
            }
        }
    }
    least
}

fn rearranged(
    cells: &[u16],
    rows: &[usize],
    columns: &[usize],
    transposes: bool,
) -> impl Iterator<Item = u16> {
    let side = rows.len();
    (0..cells.len()).map(move |cell| {
        let row = rows[cell / side];
        let column = columns[cell % side];
        if transposes { cells[column * side + row] } else { cells[row * side + column] }
    })
}

/// Names the values 1, 2, 3 and so on as they first appear.
fn least_renaming(cells: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut seen = vec![0];
    let mut renamed = Vec::new();
    for value in cells {
        if !seen.contains(&value) {
            seen.push(value);
        }
        renamed.push(seen.iter().position(|&known| known == value).unwrap() as u16);
    }
    renamed
}

/// A *chute* is a band of rows or a stack of columns.
fn random_order(chutes: usize, lines_per_chute: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let lines: Vec<usize> = (0..chutes * lines_per_chute).collect();
    let mut by_chute: Vec<Vec<usize>> = lines.chunks(lines_per_chute).map(Vec::from).collect();
    by_chute.shuffle(rng);
    for chute in &mut by_chute {
        chute.shuffle(rng);
    }
    by_chute.concat()
}

/// Every order of the lines that keeps each chute together.
fn all_orders(chutes: usize, lines_per_chute: usize) -> Vec<Vec<usize>> {
    let side = chutes * lines_per_chute;
    let mut orders: Vec<Vec<usize>> = vec![Vec::new()];
    for position in 0..side {
        let mut longer = Vec::new();
        for order in &orders {
            for line in (0..side).filter(|line| !order.contains(line)) {
                let starts_a_chute = position % lines_per_chute == 0;
                if starts_a_chute || line / lines_per_chute == order[position - 1] / lines_per_chute
                {
                    longer.push([order, &[line][..]].concat());
                }
            }
        }
        orders = longer;
    }
    orders
}

#[test]
fn a_9x9_has_1296_orders_of_its_rows() {
    assert_eq!(all_orders(3, 3).len(), 1296);
}
