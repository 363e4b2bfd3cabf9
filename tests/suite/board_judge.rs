//! A backtracker for any board, and random small boards. It shares nothing with the product.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// A row and a column, from 1.
pub type Spot = (i64, i64);

/// The number in each cell that has one.
pub type Filling = BTreeMap<Spot, i64>;

#[derive(Clone, Debug)]
pub struct TestBoard {
    pub box_width: i64,
    pub box_height: i64,
    pub rows: i64,
    pub columns: i64,
    pub is_raw: bool,
    /// The top left cell of each grid that is placed.
    pub grids: Vec<Spot>,
    pub lowest: i64,
    pub highest: i64,
    /// In row order.
    pub extra: Vec<Spot>,
}

fn rectangle((top, left): Spot, rows: i64, columns: i64) -> Vec<Spot> {
    (top..top + rows)
        .flat_map(|row| (left..left + columns).map(move |column| (row, column)))
        .collect()
}

impl TestBoard {
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let &(box_width, box_height) =
            [(2, 2), (2, 2), (3, 2), (3, 1), (1, 2)].choose(rng).unwrap();
        let side = box_width * box_height;
        let mut rows = side;
        let mut columns = side;
        let mut grids = Vec::new();
        let kind = rng.random_range(0..8);
        if kind < 2 && side <= 4 {
            // A second grid, which may overlap the first in any way, touch it or lie apart.
            let corner = (rng.random_range(1..=side + 1), rng.random_range(2..=side + 2));
            grids = vec![(1, 1), corner];
            rows = corner.0 + side - 1;
            columns = corner.1 + side - 1;
        } else if kind < 6 {
            rows = rng.random_range(1..=side.max(4));
            columns = rng.random_range(2..=side.max(4));
        }
        let longest = if grids.is_empty() { side.max(rows).max(columns) } else { side };
        let lowest = *[0, 0, 1, 1, 2].choose(rng).unwrap();
        let highest = lowest + longest - 1 + [0, 0, 1, 2].choose(rng).unwrap();
        let extra = match rng.random_range(0..5) {
            0 => rectangle((rows + 2, 1), rng.random_range(1..=2), 2),
            1 => vec![(1, columns + 2), (rows + 3, 2)],
            _ => Vec::new(),
        };
        let is_raw = kind == 5;
        Self { box_width, box_height, rows, columns, is_raw, grids, lowest, highest, extra }
    }

    /// The top left cell, the rows and the columns of each Sudoku on it.
    fn sudokus(&self) -> Vec<(Spot, i64, i64)> {
        let side = self.box_width * self.box_height;
        if self.grids.is_empty() {
            return vec![((1, 1), self.rows, self.columns)];
        }
        self.grids.iter().map(|&corner| (corner, side, side)).collect()
    }

    /// In row order, without the holes.
    pub fn cells_on_board(&self) -> Vec<Spot> {
        let sudokus = self.sudokus().into_iter();
        let mut cells: Vec<Spot> =
            sudokus.flat_map(|(corner, rows, columns)| rectangle(corner, rows, columns)).collect();
        cells.sort();
        cells.dedup();
        cells
    }

    pub fn cells(&self) -> Vec<Spot> {
        [self.cells_on_board(), self.extra.clone()].concat()
    }

    /// Each Sudoku, cut into rectangles of the size that `size` gives, if they fit.
    fn cut(&self, size: impl Fn(i64, i64) -> (i64, i64)) -> Vec<Vec<Spot>> {
        let mut parts = Vec::new();
        for ((top, left), rows, columns) in self.sudokus() {
            let (high, wide) = size(rows, columns);
            if self.is_raw || rows % high != 0 || columns % wide != 0 {
                continue;
            }
            for (down, across) in rectangle((0, 0), rows / high, columns / wide) {
                parts.push(rectangle((top + down * high, left + across * wide), high, wide));
            }
        }
        parts
    }

    pub fn boxes(&self) -> Vec<Vec<Spot>> {
        self.cut(|_, _| (self.box_height, self.box_width))
    }

    /// The groups whose cells differ.
    fn groups(&self) -> Vec<Vec<Spot>> {
        [self.cut(|_, columns| (1, columns)), self.cut(|rows, _| (rows, 1)), self.boxes()].concat()
    }

    /// Up to `limit` ways to complete the givens. Each cell tries the numbers in an order from `rng`.
    pub fn fillings(&self, givens: &Filling, limit: usize, rng: &mut ChaCha8Rng) -> Vec<Filling> {
        let groups = self.groups();
        let mut blanks = Vec::new();
        for cell in self.cells().into_iter().filter(|cell| !givens.contains_key(cell)) {
            let peers = groups.iter().filter(|group| group.contains(&cell)).flatten().copied();
            let mut numbers = Vec::from_iter(self.lowest..=self.highest);
            numbers.shuffle(rng);
            blanks.push(Blank { cell, peers: peers.collect(), numbers });
        }
        let mut found = Vec::new();
        fill(&blanks, &mut givens.clone(), limit, &mut found);
        found
    }

    /// A puzzle on this board in the native format.
    pub fn native(&self, rules: &[String], givens: &Filling) -> String {
        let raw = if self.is_raw { " raw" } else { "" };
        let mut lines = vec![
            format!("p {} {}", self.box_width, self.box_height),
            format!("values {}-{}", self.lowest, self.highest),
            format!("board {}x{}{raw}", self.rows, self.columns),
        ];
        lines.extend(self.grids.iter().map(|(row, column)| format!("grid r{row}c{column}")));
        lines.extend(self.extra.iter().map(|(row, column)| format!("extra r{row}c{column}")));
        lines.extend(rules.iter().map(|rule| format!("rule {rule}")));
        let word = |cell: &Spot| givens.get(cell).map_or("-".into(), i64::to_string);
        lines.push(self.cells().iter().map(word).collect::<Vec<_>>().join(" "));
        lines.join("\n") + "\n"
    }

    /// A digit for each cell, and a space before the extra ones.
    pub fn line(&self, filling: &Filling) -> String {
        let digits = |cells: &[Spot]| -> String {
            cells.iter().map(|cell| format!("{:X}", filling[cell])).collect()
        };
        format!("{} {}", digits(&self.cells_on_board()), digits(&self.extra))
    }
}

struct Blank {
    cell: Spot,
    peers: Vec<Spot>,
    numbers: Vec<i64>,
}

/// Fills the blank with the fewest numbers left first.
fn fill(blanks: &[Blank], filling: &mut Filling, limit: usize, found: &mut Vec<Filling>) {
    let numbers_left = |blank: &Blank| -> Vec<i64> {
        let is_free =
            |number: &i64| blank.peers.iter().all(|peer| filling.get(peer) != Some(number));
        blank.numbers.iter().copied().filter(is_free).collect()
    };
    let open = blanks.iter().filter(|blank| !filling.contains_key(&blank.cell));
    let choices = open.map(|blank| (blank.cell, numbers_left(blank)));
    let Some((cell, numbers)) = choices.min_by_key(|(_, numbers)| numbers.len()) else {
        return found.push(filling.clone());
    };
    for number in numbers {
        if found.len() < limit {
            filling.insert(cell, number);
            fill(blanks, filling, limit, found);
        }
    }
    filling.remove(&cell);
}
