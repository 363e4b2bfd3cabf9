//! Givens that are spread evenly over the houses and the values.
//!
//! That makes a puzzle far harder than givens at random, which leave some houses nearly full and so
//! give a solver a place to start (Ansótegui, Béjar, Fernández, Gomes and Mateu, "Generating Highly
//! Balanced Sudoku Problems as Hard Problems", 2011).
//!
//! This is a tabu search. By turns it blanks a given in a group that has too many, and fills a blank
//! in a group that has too few. It does so even if that makes things worse, and it may not undo its
//! latest flips. That is how it leaves a local minimum.

use std::collections::VecDeque;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::SolvedGrid;
use crate::grid::Cell;

/// The search ends after this many steps that find no more even pattern. A 36x36 mostly needs about
/// 2,000 to become perfectly even, and under a symmetry that may be impossible.
const PATIENCE: usize = 50_000;

/// How many of the latest flips may not be undone.
const TABU_FLIPS: usize = 3;

/// Moves givens to other cells until each house and each value has its share of them, as nearly as the
/// search can manage. Their number stays the same. Like `givens`, the result has one cell of each orbit.
pub(super) fn spread_evenly(grid: &SolvedGrid, givens: &[Cell], rng: &mut ChaCha8Rng) -> Vec<Cell> {
    let mut pattern = GivenPattern::new(grid, givens);
    let mut least_unevenness = pattern.unevenness();
    // Each step is the cell that it flipped, if it found one.
    let mut steps_since_best = Vec::new();
    while least_unevenness > 0 && steps_since_best.len() < PATIENCE {
        let flipped = pattern.step(rng);
        steps_since_best.push(flipped);
        if pattern.total == pattern.wanted_total && pattern.unevenness() < least_unevenness {
            least_unevenness = pattern.unevenness();
            steps_since_best.clear();
        }
    }
    // A second flip undoes the first, so this returns to the best pattern.
    for cell in steps_since_best.into_iter().flatten() {
        pattern.flip(cell);
    }
    grid.firsts_of_orbits().filter(|cell| pattern.is_given[cell.index()]).collect()
}

/// N cells that should hold one N-th of the givens: a house, or the cells that have one value.
#[derive(Clone, Default)]
struct BalancedGroup {
    cells: Vec<Cell>,
    givens: usize,
}

/// Which cells of a grid are given.
struct GivenPattern<'a> {
    grid: &'a SolvedGrid,
    is_given: Vec<bool>,
    /// The N values, and then the houses.
    groups: Vec<BalancedGroup>,
    /// How many cells are given.
    total: usize,
    wanted_total: usize,
    /// What the latest steps flipped.
    tabu: VecDeque<Option<Cell>>,
}

impl<'a> GivenPattern<'a> {
    fn new(grid: &'a SolvedGrid, givens: &[Cell]) -> Self {
        let board = grid.empty.board();
        let house_count = grid.empty.rules().house_ids().len();
        let mut groups = vec![BalancedGroup::default(); board.value_count() + house_count];
        for cell in board.cells() {
            for group in groups_of(grid, cell) {
                groups[group].cells.push(cell);
            }
        }
        let mut pattern = Self {
            grid,
            is_given: vec![false; board.cell_count()],
            groups,
            total: 0,
            wanted_total: givens.iter().map(|&cell| grid.orbit(cell).count()).sum(),
            tabu: VecDeque::from([None; TABU_FLIPS]),
        };
        for &cell in givens {
            pattern.flip(cell);
        }
        pattern
    }

    /// A group's share of the givens, rounded down.
    fn fewest(&self) -> usize {
        self.wanted_total / self.grid.empty.board().value_count()
    }

    /// The same share, rounded up.
    fn most(&self) -> usize {
        self.wanted_total.div_ceil(self.grid.empty.board().value_count())
    }

    /// How many givens the groups have too many or too few, in all.
    fn unevenness(&self) -> usize {
        let fewest = self.fewest();
        let most = self.most();
        let mut sum = 0;
        for group in &self.groups {
            sum += group.givens.saturating_sub(most);
            sum += fewest.saturating_sub(group.givens);
        }
        sum
    }

    /// Flips one cell, unless the group that it draws has none that may be flipped.
    fn step(&mut self, rng: &mut ChaCha8Rng) -> Option<Cell> {
        let chosen = if self.total < self.wanted_total {
            self.blank_to_fill(rng)
        } else {
            self.given_to_blank(rng)
        };
        if let Some(cell) = chosen {
            self.flip(cell);
        }
        self.tabu.pop_front();
        self.tabu.push_back(chosen);
        chosen
    }

    /// The most crowded given of a group that has too many. Ties are broken at random.
    fn given_to_blank(&self, rng: &mut ChaCha8Rng) -> Option<Cell> {
        let most = self.most();
        let group = self.random_group(|givens| givens > most, rng);
        let givens = self.not_tabu(group).filter(|cell| self.is_given[cell.index()]);
        givens.max_by_key(|&cell| (self.crowding(cell), rng.random::<u32>()))
    }

    /// The least crowded blank of a group that has too few. Ties are broken at random.
    fn blank_to_fill(&self, rng: &mut ChaCha8Rng) -> Option<Cell> {
        let fewest = self.fewest();
        let group = self.random_group(|givens| givens < fewest, rng);
        let blanks = self.not_tabu(group).filter(|cell| !self.is_given[cell.index()]);
        blanks.min_by_key(|&cell| (self.crowding(cell), rng.random::<u32>()))
    }

    fn not_tabu(&self, group: &BalancedGroup) -> impl Iterator<Item = Cell> {
        let flipped = self.tabu.iter().flatten();
        let tabu_cells: Vec<Cell> = flipped.flat_map(|&cell| self.grid.orbit(cell)).collect();
        group.cells.iter().copied().filter(move |cell| !tabu_cells.contains(cell))
    }

    /// A random group whose number of givens passes the test, or any group if none does.
    fn random_group(&self, passes: impl Fn(usize) -> bool, rng: &mut ChaCha8Rng) -> &BalancedGroup {
        let passing: Vec<_> = self.groups.iter().filter(|group| passes(group.givens)).collect();
        match passing.choose(rng) {
            Some(group) => group,
            None => self.groups.choose(rng).expect("a grid has groups"),
        }
    }

    /// How many givens the groups of this cell's orbit have above their share. Below it, they count
    /// as negative.
    fn crowding(&self, cell: Cell) -> isize {
        let share = self.fewest() as isize;
        let mut sum = 0;
        for image in self.grid.orbit(cell) {
            for group in groups_of(self.grid, image) {
                sum += self.groups[group].givens as isize - share;
            }
        }
        sum
    }

    /// Blanks the cell's orbit if it is given, and fills it if it is blank.
    fn flip(&mut self, cell: Cell) {
        let becomes_given = !self.is_given[cell.index()];
        let change = |count: usize| if becomes_given { count + 1 } else { count - 1 };
        for image in self.grid.orbit(cell) {
            self.is_given[image.index()] = becomes_given;
            self.total = change(self.total);
            for group in groups_of(self.grid, image) {
                self.groups[group].givens = change(self.groups[group].givens);
            }
        }
    }
}

/// The groups that a cell lies in, as indices into [`GivenPattern::groups`].
fn groups_of(grid: &SolvedGrid, cell: Cell) -> impl Iterator<Item = usize> {
    let side = grid.empty.board().value_count();
    let value = usize::from(grid.solution.at(cell)) - 1;
    let houses = grid.empty.rules().houses_of(cell).iter();
    houses.map(move |&house| side + usize::from(house)).chain([value])
}
