//! Jigsaw regions that a full grid obeys.
//!
//! Two regions may trade two cells that hold the same value. Few such trades keep both connected, so
//! from time to time the grid is drawn anew under the regions so far.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::solved_grid::SolvedGrid;
use super::variant_grid;
use crate::grid::{Cell, Puzzle, Rule, Shape, Solution};
use crate::solver::SearchError;

const GRIDS: usize = 8;

/// A solver is slow to fill a larger jigsaw, which therefore keeps its first grid.
const REDRAWN_UP_TO: usize = 9;

const TRIES_PER_CELL: usize = 40;

impl SolvedGrid {
    pub fn replace_boxes(&mut self, rng: &mut ChaCha8Rng) -> Result<(), SearchError> {
        let (boxed, shape) = (self.empty.clone(), self.empty.shape());
        let cells: Vec<Cell> = shape.cells().collect();
        let mut regions: Vec<usize> = cells.iter().map(|&cell| shape.box_of(cell)).collect();
        let with_map = |regions: &[usize]| -> Result<Puzzle, SearchError> {
            let labels: Vec<_> = regions.iter().map(|region| (region + 1).to_string()).collect();
            let map = Rule::with_words("regions", &labels, shape);
            map.and_then(|map| boxed.under(vec![map])).map_err(SearchError::fault)
        };
        for round in 0..if shape.side() <= REDRAWN_UP_TO { GRIDS } else { 1 } {
            if round > 0
                && let Some(solution) = variant_grid::random(&self.empty, rng)?
            {
                self.solution = solution;
            }
            for _ in 0..TRIES_PER_CELL * cells.len() {
                let Some(&a) = cells.choose(rng) else { break };
                let alike = cells.iter().filter(|&&b| self.solution.at(b) == self.solution.at(a));
                let Some(&&b) = alike.collect::<Vec<_>>().choose(rng) else { break };
                regions.swap(a.index(), b.index());
                let is_whole = |cell: Cell| {
                    let is_in = |other: &Cell| regions[other.index()] == regions[cell.index()];
                    shape.neighbours(cell).any(|next| is_in(&next))
                        && is_shapely(
                            &cells.iter().copied().filter(is_in).collect::<Vec<_>>(),
                            shape,
                        )
                };
                // Other rules may speak of the regions.
                let holds = |puzzle: Puzzle| {
                    Solution::check(&puzzle, self.solution.values().into()).is_ok()
                };
                let is_kept = a != b
                    && is_whole(a)
                    && is_whole(b)
                    && (boxed.is_classic() || holds(with_map(&regions)?));
                if !is_kept {
                    regions.swap(a.index(), b.index());
                }
            }
            self.empty = with_map(&regions)?;
        }
        Ok(())
    }
}

/// Connected, and not long and thin: such regions allow more trades, and would end as rows or columns.
fn is_shapely(region: &[Cell], shape: Shape) -> bool {
    let longest = (2 * shape.side()).div_ceil(3).max(shape.width()).max(shape.height());
    let is_near = |a: Cell, b: Cell| {
        let (a, b) = (shape.place(a), shape.place(b));
        a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) < longest
    };
    region.iter().all(|&a| region.iter().all(|&b| is_near(a, b))) && shape.are_connected(region)
}
