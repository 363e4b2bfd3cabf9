//! Jigsaw regions that a full grid obeys.
//!
//! The regions start as the boxes. Two regions may trade two cells that hold the same value, since
//! each then still has every value once. Few such trades keep both connected, so after each round of
//! trades the grid is drawn anew under the regions so far.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::solved_grid::SolvedGrid;
use super::variant_grid;
use crate::grid::{Board, Cell, Puzzle, Rule, Solution};
use crate::solver::SearchError;

const ROUNDS: usize = 8;

/// A solver is slow to fill a jigsaw of a longer side, which therefore gets only one round.
const MAX_REDRAWN_SIDE: usize = 9;

/// How many trades are tried in a round, for each cell of the grid.
const TRIES_PER_CELL: usize = 40;

impl SolvedGrid {
    /// Puts random regions in place of the boxes. The solution may change too.
    pub fn replace_boxes(&mut self, rng: &mut ChaCha8Rng) -> Result<(), SearchError> {
        let board = self.empty.board().clone();
        let mut draft = JigsawDraft::new(self.empty.clone());
        let rounds = if board.value_count() <= MAX_REDRAWN_SIDE { ROUNDS } else { 1 };
        for round in 0..rounds {
            if round > 0 {
                self.redraw(rng)?;
            }
            for _ in 0..TRIES_PER_CELL * board.cell_count() {
                draft.try_trade(&self.solution, rng)?;
            }
            self.empty = draft.puzzle()?;
        }
        Ok(())
    }

    fn redraw(&mut self, rng: &mut ChaCha8Rng) -> Result<(), SearchError> {
        if let Some(solution) = variant_grid::random(&self.empty, rng)? {
            self.solution = solution;
        }
        Ok(())
    }
}

/// Regions in the making.
struct JigsawDraft {
    /// The empty puzzle as it was, with boxes.
    with_boxes: Puzzle,
    /// All cells, in row order.
    cells: Vec<Cell>,
    /// The region of each cell, from 0.
    regions: Vec<usize>,
}

impl JigsawDraft {
    fn new(with_boxes: Puzzle) -> Self {
        let board = with_boxes.board();
        let cells: Vec<Cell> = board.cells().collect();
        let regions = cells.iter().map(|&cell| board.box_of(cell)).collect();
        Self { with_boxes, cells, regions }
    }

    /// The empty puzzle with these regions.
    fn puzzle(&self) -> Result<Puzzle, SearchError> {
        let labels: Vec<_> = self.regions.iter().map(|region| (region + 1).to_string()).collect();
        let rule = Rule::with_words("regions", &labels, self.with_boxes.board());
        let rule = rule.map_err(SearchError::fault)?;
        self.with_boxes.with_parsed_rules(vec![rule]).map_err(SearchError::fault)
    }

    /// Lets two random cells with the same value trade regions, and undoes that unless it is allowed.
    fn try_trade(&mut self, solution: &Solution, rng: &mut ChaCha8Rng) -> Result<(), SearchError> {
        let a = *self.cells.choose(rng).expect("a grid has a cell");
        let has_same_value = |&cell: &Cell| solution.at(cell) == solution.at(a);
        let partners: Vec<Cell> = self.cells.iter().copied().filter(has_same_value).collect();
        let b = *partners.choose(rng).expect("`a` itself is among them");
        if a == b {
            return Ok(());
        }
        self.regions.swap(a.index(), b.index());
        let is_allowed =
            self.has_good_region(a) && self.has_good_region(b) && self.is_obeyed_by(solution)?;
        if !is_allowed {
            self.regions.swap(a.index(), b.index());
        }
        Ok(())
    }

    /// Whether the region of this cell is connected and compact.
    fn has_good_region(&self, cell: Cell) -> bool {
        let board = self.with_boxes.board();
        let is_in_region = |other: Cell| self.regions[other.index()] == self.regions[cell.index()];
        // A cell that touches no other of its region is the quickest fault to find.
        if !board.neighbours(cell).any(is_in_region) {
            return false;
        }
        let region: Vec<Cell> =
            self.cells.iter().copied().filter(|&other| is_in_region(other)).collect();
        is_compact(&region, board) && board.are_connected(&region)
    }

    /// No trade breaks the classic rules, but a variant rule may speak of the regions.
    fn is_obeyed_by(&self, solution: &Solution) -> Result<bool, SearchError> {
        if self.with_boxes.is_classic() {
            return Ok(true);
        }
        Ok(Solution::check_slice(&self.puzzle()?, solution.values()).is_ok())
    }
}

/// Whether the region spans no more rows or columns than two thirds of the side, or than a box does.
/// Long, thin regions allow more trades, and without this limit would end as rows or columns.
fn is_compact(region: &[Cell], board: &Board) -> bool {
    let two_thirds = (2 * board.rows()).div_ceil(3);
    let max_span = two_thirds.max(board.shape().width()).max(board.shape().height());
    let are_near = |a: Cell, b: Cell| {
        let (row_a, column_a) = board.row_and_column(a);
        let (row_b, column_b) = board.row_and_column(b);
        row_a.abs_diff(row_b) < max_span && column_a.abs_diff(column_b) < max_span
    };
    region.iter().all(|&a| region.iter().all(|&b| are_near(a, b)))
}
