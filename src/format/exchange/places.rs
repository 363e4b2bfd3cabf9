//! Runs and sets of cells, by row and column from 1, before they are checked against the grid.

use std::collections::HashSet;

use crate::grid::Coordinates;

/// The cells along which a clue outside the grid points. `None` if the clue is inside it.
pub(super) fn pointed_at(
    clue: Coordinates,
    step: (isize, isize),
    side: usize,
) -> Option<Vec<Coordinates>> {
    if is_inside(clue, side) {
        return None;
    }
    let mut ray = ray_from(clue, step, side);
    // The clue's own place is no cell.
    ray.remove(0);
    Some(ray)
}

/// The start, and then each step from it that stays in the grid.
pub(super) fn ray_from(
    start: Coordinates,
    (down, right): (isize, isize),
    side: usize,
) -> Vec<Coordinates> {
    let next = |&(row, column): &Coordinates| {
        let place = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        is_inside(place, side).then_some(place)
    };
    std::iter::successors(Some(start), next).collect()
}

fn is_inside((row, column): Coordinates, side: usize) -> bool {
    (1..=side).contains(&row) && (1..=side).contains(&column)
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
