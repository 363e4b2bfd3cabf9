//! Unit propagation on the extended encoding, without writing the clauses.
//!
//! There it comes to two rules. A cell's only candidate leaves the other cells of its houses, and a
//! value with one place in a house goes there. Applied to bit sets they settle most of an easy
//! puzzle in less time than a solver needs to load it. Nothing here guesses.

use crate::grid::{Candidates, House, Puzzle, values_in};

/// A puzzle with the same solutions and no unit left to propagate. It may show a contradiction,
/// which the solver is left to confirm.
pub(crate) fn propagate(puzzle: &Puzzle) -> Puzzle {
    let shape = puzzle.shape();
    let mut candidates = puzzle.candidates().clone();
    let mut placed: Vec<bool> = shape.cells().map(|cell| puzzle.given(cell).is_some()).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for plane in 0..candidates.planes() {
            shape.houses().for_each(|house| {
                changed |= sweep(&mut candidates, &mut placed, plane, house);
            });
        }
    }
    Puzzle::from_candidates(candidates)
}

/// Applies both rules to one plane of one house, and says whether a candidate went.
fn sweep(candidates: &mut Candidates, placed: &mut [bool], plane: usize, house: House) -> bool {
    let (mut taken, mut once, mut twice) = (0, 0, 0);
    let words = candidates.plane(plane);
    for cell in house.cells() {
        let word = words[cell.index()];
        let open = if placed[cell.index()] { 0 } else { word };
        taken |= word ^ open;
        twice |= once & open;
        once |= open;
    }
    let (stale, hidden) = (once & taken, once & !twice & !taken);
    if stale | hidden == 0 {
        return false;
    }
    for cell in house.cells() {
        let word = &mut candidates.plane_mut(plane)[cell.index()];
        if placed[cell.index()] || *word & (stale | hidden) == 0 {
            continue;
        }
        *word &= !stale;
        if let Some(value) = values_in(plane, *word & hidden).next() {
            candidates.clear(cell);
            candidates.insert(cell, value);
        }
        placed[cell.index()] = candidates.single(cell).is_some();
    }
    true
}
