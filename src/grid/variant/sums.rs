//! The rules that compare the sum of some cells with that of others.

use super::lowering::{LowerResult, Lowering, ensure, times};
use super::rule::{MAX_BULB, Rule};
use crate::grid::Cell;

/// The pieces of the line have equal sums. With `joins`, those in the same region count as one.
pub(super) fn region_sum(l: &mut Lowering, rule: &Rule, joins: bool) -> LowerResult {
    l.charge((rule.cells.len() * l.shape.side()) as u64)?;
    let region = |cell| l.region_of(cell).map(|(cells, _)| cells[0]);
    let mut cells = rule.cells.clone();
    if joins {
        cells.sort_by_cached_key(|&cell| region(cell));
    }
    let pieces: Vec<_> = cells.chunk_by(|&a, &b| region(a) == region(b)).collect();
    equal_sums(l, &pieces)
}

pub(super) fn equal_sums(l: &mut Lowering, pieces: &[&[Cell]]) -> LowerResult {
    let shortest = pieces.iter().min_by_key(|piece| piece.len()).copied().unwrap_or_default();
    pieces.iter().try_for_each(|piece| l.equal_sums(piece, shortest))
}

/// The number says how many of the first cells are the bulb, which reads as a decimal number.
pub(super) fn arrow(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let digits = rule.bulb_size();
    let fits = (1..=MAX_BULB).contains(&digits) && digits < rule.cells.len();
    ensure(fits, "a bulb of 1 to 9 cells, and a line")?;
    ensure(digits == 1 || l.side() <= 9, "a side of at most 9 for a bulb of several cells")?;
    let (bulb, line) = rule.cells.split_at(digits);
    let places = bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, 10i64.pow(place)));
    l.sum(places.chain(times(-1, line)), 0)
}
