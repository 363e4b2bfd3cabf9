//! The rules that compare the sum of some cells with a total, or with the sum of others.

use super::lowering::{LowerResult, Lowering, ensure, times};
use super::rule::{MAX_BULB, Rule};
use crate::grid::Cell;

pub(super) fn killer(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    lowering.distinct("cage", rule.cells.clone())?;
    if let Some(&total) = rule.numbers.first() {
        lowering.sum(times(1, &rule.cells), total)?;
    }
    Ok(())
}

/// Region borders cut the line into pieces, which have equal sums.
pub(super) fn region_sum(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    lowering.ensure_clear_regions()?;
    charge_for_regions(lowering, rule)?;
    equal_sums_by_region(lowering, &rule.cells)
}

/// As [`region_sum`], but the pieces in one region count as one.
pub(super) fn region_total(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    lowering.ensure_clear_regions()?;
    charge_for_regions(lowering, rule)?;
    let mut cells = rule.cells.clone();
    cells.sort_by_cached_key(|&cell| region_key(lowering, cell));
    equal_sums_by_region(lowering, &cells)
}

/// Finding a cell's region takes a search through the regions.
fn charge_for_regions(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    lowering.charge(
        (rule.cells.len() * lowering.regions.len().max(lowering.board.value_count())) as u64,
    )
}

/// Tells regions apart by their first cell.
fn region_key(lowering: &Lowering, cell: Cell) -> Option<Cell> {
    lowering.region_of(cell).map(|region| region[0])
}

/// Each run of cells that lie in one region has the same sum.
fn equal_sums_by_region(lowering: &mut Lowering, cells: &[Cell]) -> LowerResult {
    let share_region = |&a: &Cell, &b: &Cell| region_key(lowering, a) == region_key(lowering, b);
    let pieces: Vec<_> = cells.chunk_by(share_region).collect();
    equal_sums(lowering, &pieces)
}

/// Each piece has the same sum as the shortest.
pub(super) fn equal_sums(lowering: &mut Lowering, pieces: &[&[Cell]]) -> LowerResult {
    let shortest = pieces.iter().min_by_key(|piece| piece.len()).copied().unwrap_or_default();
    for piece in pieces {
        lowering.equal_sums(piece, shortest)?;
    }
    Ok(())
}

/// The rule's number says how many of the first cells are the bulb, which reads as a decimal number.
pub(super) fn arrow(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let digits = rule.bulb_size();
    let fits = (1..=MAX_BULB).contains(&digits) && digits < rule.cells.len();
    ensure(fits, "a bulb of 1 to 9 cells, and a line")?;
    ensure(
        digits == 1 || lowering.highest() <= 9,
        "values of at most 9 for a bulb of several cells",
    )?;
    let (bulb, line) = rule.cells.split_at(digits);
    let bulb_terms = bulb.iter().rev().zip(0..).map(|(&cell, power)| (cell, 10i64.pow(power)));
    lowering.sum(bulb_terms.chain(times(-1, line)), 0)
}

/// Each two cells that are equally far from the middle add up to as much as the middle one or two.
pub(super) fn zipper(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let line = &rule.cells;
    let last = line.len() - 1;
    let half = line.len() / 2;
    let middle = &line[last / 2..=half];
    for i in 0..half {
        lowering.equal_sums(&[line[i], line[last - i]], middle)?;
    }
    Ok(())
}
