//! Random full grids of any size.
//!
//! A solver takes very long over a large empty grid, so this is a random walk instead. It starts
//! from a fixed pattern and switches cycles (Wanless, "Cycle Switches in Latin Squares", 2004): two
//! rows, columns or values trade places on some of the closed sets of cells that link them. Unlike
//! a relabelling, that changes the grid's structure. The walk is not exactly uniform.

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
    let (side, height) = (shape.side(), shape.height());
    let shift = |row: usize| row % height * shape.width() + row / height;
    let pattern =
        (0..shape.area()).map(|cell| ((shift(cell / side) + cell % side) % side) as Value + 1);
    let mut walk = CycleSwitcher { shape, values: pattern.collect(), rng };
    for round in 0..ROUNDS {
        // The cyclic Latin square of a prime side has no short cycle to start from.
        if round == ROUNDS / 2 && shape.width().min(height) == 1 {
            walk.redraw_rows(search)?;
        }
        walk.switch_lines(height, |row, column| row * side + column);
        walk.switch_lines(shape.width(), |column, row| row * side + column);
        walk.switch_values();
    }
    Ok(Solution::check(&Puzzle::empty(shape), walk.values).expect("every switch keeps the rules"))
}

struct CycleSwitcher<'a> {
    shape: Shape,
    values: Vec<Value>,
    rng: &'a mut ChaCha8Rng,
}

impl CycleSwitcher<'_> {
    fn random_order(&mut self, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        order.shuffle(self.rng);
        order
    }

    /// Finds the components into which the permutations link 0..N, and for about half of them swaps
    /// the two cells of each member.
    fn switch(&mut self, links: &[Vec<usize>], cells: impl Fn(usize) -> (usize, usize)) {
        let mut seen = vec![false; self.shape.side()];
        let mut stack = Vec::new();
        for start in 0..seen.len() {
            let swaps = !seen[start] && self.rng.random();
            stack.push(start);
            while let Some(member) = stack.pop() {
                if !std::mem::replace(&mut seen[member], true) {
                    stack.extend(links.iter().map(|link| link[member]));
                    if swaps {
                        let (a, b) = cells(member);
                        self.values.swap(a, b);
                    }
                }
            }
        }
    }

    /// Pairs up the lines of each band or stack. Trading within one keeps every box's values.
    fn switch_lines(&mut self, lines_per_chute: usize, cell: impl Fn(usize, usize) -> usize) {
        let side = self.shape.side();
        for first in (0..side).step_by(lines_per_chute) {
            for pair in self.random_order(lines_per_chute).chunks_exact(2) {
                let (a, b) = (first + pair[0], first + pair[1]);
                let mut place_in_b = vec![0; side + 1];
                (0..side).for_each(|i| place_in_b[usize::from(self.values[cell(b, i)])] = i);
                let link =
                    (0..side).map(|i| place_in_b[usize::from(self.values[cell(a, i)])]).collect();
                self.switch(&[link], |i| (cell(a, i), cell(b, i)));
            }
        }
    }

    /// Pairs up the values. Rows are linked where one's `a` shares a column or a box with another's
    /// `b`.
    fn switch_values(&mut self) {
        let (side, width, height) = (self.shape.side(), self.shape.width(), self.shape.height());
        let mut columns = vec![0; self.shape.area()];
        for (cell, &value) in self.values.iter().enumerate() {
            columns[usize::from(value - 1) * side + cell / side] = cell % side;
        }
        for pair in self.random_order(side).chunks_exact(2) {
            let [a, b] = [pair[0], pair[1]].map(|value| &columns[value * side..][..side]);
            let link = |house: &dyn Fn(usize, usize) -> usize| {
                let mut row_of_b = vec![0; side];
                (0..side).for_each(|row| row_of_b[house(row, b[row])] = row);
                (0..side).map(|row| row_of_b[house(row, a[row])]).collect()
            };
            let links = [
                link(&|_, column| column),
                link(&|row, column| row / height * height + column / width),
            ];
            self.switch(&links, |row| (row * side + a[row], row * side + b[row]));
        }
    }

    fn redraw_rows(&mut self, search: &Search) -> Result<(), SearchError> {
        let side = self.shape.side();
        let erased = self.random_order(side);
        let erased = &erased[..side.min(REDRAWN_ROWS)];
        let mut puzzle = Puzzle::empty(self.shape);
        let kept = self.shape.cells().filter(|cell| !erased.contains(&(cell.index() / side)));
        kept.for_each(|cell| puzzle.place(cell, self.values[cell.index()]));
        if let Some(solution) = search.solve(&puzzle)? {
            self.values = solution.values().to_vec();
        }
        Ok(())
    }
}
