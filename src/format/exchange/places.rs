//! Runs and sets of cells, by row and column from 1, before they are checked against the grid.

use std::collections::HashSet;

use crate::grid::{Board, Coordinates, Shape};

/// How many rows and columns a grid has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GridSize {
    pub rows: usize,
    pub columns: usize,
}

impl GridSize {
    pub fn of(board: &Board) -> Self {
        Self { rows: board.rows(), columns: board.columns() }
    }

    pub fn square(side: usize) -> Self {
        Self { rows: side, columns: side }
    }

    pub fn longer_side(self) -> usize {
        self.rows.max(self.columns)
    }

    pub fn contains(self, (row, column): Coordinates) -> bool {
        (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column)
    }

    pub fn is_tiled_by(self, shape: Shape) -> bool {
        self.rows.is_multiple_of(shape.height()) && self.columns.is_multiple_of(shape.width())
    }

    /// The boxes of so many cells that cover it exactly, nearest to square first and wide before tall.
    /// A mere row or column is no box.
    pub fn boxes_that_fit(self, cells: usize) -> impl Iterator<Item = Shape> {
        Shape::all_of_side(cells).filter(move |&shape| self.is_tiled_by(shape))
    }
}

/// The cells along which a clue outside the grid points. `None` if the clue is inside it.
pub(super) fn pointed_at(
    clue: Coordinates,
    step: (isize, isize),
    size: GridSize,
) -> Option<Vec<Coordinates>> {
    if size.contains(clue) {
        return None;
    }
    let mut ray = ray_from(clue, step, size);
    // The clue's own place is no cell.
    ray.remove(0);
    Some(ray)
}

/// The start, and then each step from it that stays in the grid.
pub(super) fn ray_from(
    start: Coordinates,
    (down, right): (isize, isize),
    size: GridSize,
) -> Vec<Coordinates> {
    let next = |&(row, column): &Coordinates| {
        let place = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        size.contains(place).then_some(place)
    };
    std::iter::successors(Some(start), next).collect()
}

/// The four cells around the bottom right corner of this one.
pub(super) fn square_from((row, column): Coordinates) -> [Coordinates; 4] {
    [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)]
}

/// The cells in the order in which they are first named, each once.
pub(super) fn without_repeats(places: &[Coordinates]) -> Vec<Coordinates> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for &place in places {
        if seen.insert(place) {
            kept.push(place);
        }
    }
    kept
}
