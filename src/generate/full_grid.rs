//! Random full grids of any size.
//!
//! A solver takes very long over a large empty grid, so this is a random walk instead. It starts
//! from a fixed pattern and switches cycles (Wanless, "Cycle Switches in Latin Squares", 2004): two
//! rows, columns or values trade places on some of the closed sets of cells that link them. Unlike
//! a relabelling, that changes the grid's structure. The walk is not exactly uniform.
//!
//! For example, the rows `1234` and `2143` can trade their first two cells, and become `2134` and
//! `1243`. Each still holds every value, and each column holds the same values as before.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::grid::{Puzzle, Shape, Solution, Value};
use crate::search::Search;
use crate::solver::SearchError;

/// In each round, every row, column and value takes part in about one switch.
const ROUNDS: usize = 40;

/// How many rows of a Latin square the solver draws anew.
const REDRAWN_ROWS: usize = 4;

pub(super) fn random(
    shape: Shape,
    search: &Search,
    rng: &mut ChaCha8Rng,
) -> Result<Solution, SearchError> {
    let side = shape.side();
    let has_no_boxes = shape.width() == 1 || shape.height() == 1;
    let mut walk = CycleSwitcher { shape, values: shifted_rows(shape), rng };
    for round in 0..ROUNDS {
        // Without boxes the pattern is the cyclic Latin square. If its side is prime, that has no
        // short cycle to start from, so the solver changes some rows.
        if has_no_boxes && round == ROUNDS / 2 {
            walk.redraw_rows(search)?;
        }
        walk.switch_lines(shape.height(), |row, column| row * side + column);
        walk.switch_lines(shape.width(), |column, row| row * side + column);
        walk.switch_values();
    }
    Ok(Solution::check(&Puzzle::empty(shape), walk.values).expect("every switch keeps the rules"))
}

/// The pattern to start from, in which each row is 1 to N shifted to the left. The shift grows by a
/// box's width from row to row within a band, and by one from band to band.
fn shifted_rows(shape: Shape) -> Vec<Value> {
    let side = shape.side();
    let mut values = Vec::with_capacity(side * side);
    for row in 0..side {
        let band = row / shape.height();
        let row_in_band = row % shape.height();
        let shift = row_in_band * shape.width() + band;
        values.extend((0..side).map(|column| ((shift + column) % side) as Value + 1));
    }
    values
}

struct CycleSwitcher<'a> {
    shape: Shape,
    /// A full grid that obeys the rules, in row order.
    values: Vec<Value>,
    rng: &'a mut ChaCha8Rng,
}

impl CycleSwitcher<'_> {
    /// Pairs up the lines of each chute, which is a band of rows or a stack of columns, and switches
    /// cycles between the two. Trading within a chute keeps every box's values.
    ///
    /// `cell(line, position)` is the index of a cell.
    fn switch_lines(&mut self, lines_per_chute: usize, cell: impl Fn(usize, usize) -> usize) {
        let side = self.shape.side();
        for first_line in (0..side).step_by(lines_per_chute) {
            for pair in self.random_order(lines_per_chute).chunks_exact(2) {
                let a = first_line + pair[0];
                let b = first_line + pair[1];
                let value_at = |line, position| usize::from(self.values[cell(line, position)]);
                let mut position_in_b = vec![0; side + 1];
                for position in 0..side {
                    position_in_b[value_at(b, position)] = position;
                }
                // If line b gets a value from line a, it has to give up its own copy of that value.
                let link = (0..side).map(|position| position_in_b[value_at(a, position)]).collect();
                self.switch(&[link], |position| [cell(a, position), cell(b, position)]);
            }
        }
    }

    /// Pairs up the values, and lets the two trade places within some rows.
    fn switch_values(&mut self) {
        let shape = self.shape;
        let side = shape.side();
        let column_of = |_, column| column;
        let box_of = |row, column| row / shape.height() * shape.height() + column / shape.width();
        // For each value in turn, its column in each row.
        let mut columns = vec![0; side * side];
        for (cell, &value) in self.values.iter().enumerate() {
            let row = cell / side;
            let column = cell % side;
            columns[usize::from(value - 1) * side + row] = column;
        }
        for pair in self.random_order(side).chunks_exact(2) {
            let columns_of_a = &columns[pair[0] * side..][..side];
            let columns_of_b = &columns[pair[1] * side..][..side];
            let links = [
                link_rows(columns_of_a, columns_of_b, column_of),
                link_rows(columns_of_a, columns_of_b, box_of),
            ];
            self.switch(&links, |row| {
                [row * side + columns_of_a[row], row * side + columns_of_b[row]]
            });
        }
    }

    /// Makes some of N possible swaps, of which the i-th exchanges the values in `cells(i)`.
    ///
    /// Each link is a permutation of 0..N, which says that swap i keeps the rules only together with
    /// swap `link[i]`. So the swaps fall into connected components, and a coin decides for each
    /// component whether all of its swaps are made or none.
    fn switch(&mut self, links: &[Vec<usize>], cells: impl Fn(usize) -> [usize; 2]) {
        let side = self.shape.side();
        let mut is_seen = vec![false; side];
        let mut pending = Vec::new();
        for start in 0..side {
            if is_seen[start] {
                continue;
            }
            let is_switched: bool = self.rng.random();
            pending.push(start);
            while let Some(swap) = pending.pop() {
                if is_seen[swap] {
                    continue;
                }
                is_seen[swap] = true;
                pending.extend(links.iter().map(|link| link[swap]));
                if is_switched {
                    let [a, b] = cells(swap);
                    self.values.swap(a, b);
                }
            }
        }
    }

    /// Erases a few random rows, and has the solver fill them again.
    fn redraw_rows(&mut self, search: &Search) -> Result<(), SearchError> {
        let mut erased_rows = self.random_order(self.shape.side());
        erased_rows.truncate(REDRAWN_ROWS);
        let mut puzzle = Puzzle::empty(self.shape);
        for cell in puzzle.board().cells() {
            let (row, _) = puzzle.board().row_and_column(cell);
            if !erased_rows.contains(&row) {
                puzzle.place(cell, self.values[cell.index()]);
            }
        }
        if let Some(solution) = search.solve(&puzzle)? {
            self.values = solution.values().to_vec();
        }
        Ok(())
    }

    fn random_order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        order.shuffle(self.rng);
        order
    }
}

/// For each row, the row whose value b lies in the same house as this row's value a. If the two values
/// trade places in the one row, they have to in the other, or that house would hold b twice.
///
/// `house_of(row, column)` numbers the houses of one kind.
fn link_rows(
    columns_of_a: &[usize],
    columns_of_b: &[usize],
    house_of: impl Fn(usize, usize) -> usize,
) -> Vec<usize> {
    let side = columns_of_a.len();
    let mut row_of_b = vec![0; side];
    for (row, &column) in columns_of_b.iter().enumerate() {
        row_of_b[house_of(row, column)] = row;
    }
    (0..side).map(|row| row_of_b[house_of(row, columns_of_a[row])]).collect()
}
