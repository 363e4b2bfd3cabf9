//! The rules that count values in some cells.

use std::collections::BTreeSet;

use super::lowering::{LITERAL_WORK, LowerResult, Lowering, ensure, ensure_values, is, is_not};
use super::rule::Rule;
use crate::grid::{Cell, Constraint, Literal};

fn unit_clause(literal: Literal) -> Constraint {
    Constraint::Clause(vec![literal])
}

/// Says that one of the cells holds the value.
fn is_among(value: i64, cells: &[Cell]) -> Constraint {
    Constraint::Clause(cells.iter().map(|&cell| is(cell, value)).collect())
}

/// The number of cells that hold the value is one that `allows` accepts.
fn occurs(
    lowering: &mut Lowering,
    value: i64,
    cells: &[Cell],
    allows: impl Fn(i64) -> bool,
) -> LowerResult {
    ensure_values(lowering, &[value])?;
    lowering.count(cells.iter().map(|&cell| unit_clause(is(cell, value))), allows)
}

/// `fits` compares how often a value occurs with how often it is listed.
pub(super) fn contains(
    lowering: &mut Lowering,
    rule: &Rule,
    fits: fn(&i64, &i64) -> bool,
) -> LowerResult {
    let values: BTreeSet<i64> = rule.numbers.iter().copied().collect();
    for value in values {
        let listed = rule.numbers.iter().filter(|&&other| other == value).count() as i64;
        occurs(lowering, value, &rule.cells, |count| fits(&count, &listed))?;
    }
    Ok(())
}

pub(super) fn look_and_say(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure(rule.numbers.len().is_multiple_of(2), "pairs of a count and a value")?;
    for pair in rule.numbers.chunks(2) {
        let times = pair[0];
        let value = pair[1];
        occurs(lowering, value, &rule.cells, |count| count == times)?;
    }
    Ok(())
}

/// A value d is in the cells d times, or not at all. So a 0 is never there.
pub(super) fn counting_circles(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let cells = &rule.cells;
    for value in lowering.numbers() {
        occurs(lowering, value, cells, |count| count == 0 || count == value)?;
    }
    // It follows that the different values add up to the number of cells, which a solver is slow to
    // see. To state that sum as a count, "d is there" is listed d times.
    lowering.charge((lowering.highest() as u64).pow(2) * cells.len() as u64 * LITERAL_WORK)?;
    let weighted =
        lowering.numbers().flat_map(|value| (0..value).map(move |_| is_among(value, cells)));
    lowering.count(weighted, |total| total == cells.len() as i64)
}

/// The first cell says how many different values the others hold.
///
/// Let H be the highest value. If the first cell holds d, then it is below H - d of the values. So the
/// values that are present and the values that it is below must make H together.
pub(super) fn count_distinct(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let lowest = lowering.lowest();
    let highest = lowering.highest();
    let first = rule.cells[0];
    let others = &rule.cells[1..];
    let value_count = lowering.value_count() as u64;
    lowering.charge(value_count * (value_count + others.len() as u64) * LITERAL_WORK)?;
    let is_below =
        |bound| Constraint::Clause((lowest..bound).map(|value| is(first, value)).collect());
    let present = lowering.numbers().map(|value| is_among(value, others));
    let bounds = (lowest + 1..=highest).map(is_below);
    lowering.count(present.chain(bounds), |count| count == highest)
}

pub(super) fn same_values(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let groups: Vec<&[Cell]> = rule.segments().collect();
    let size = groups[0].len();
    let are_alike = size > 0 && groups.len() > 1 && groups.iter().all(|group| group.len() == size);
    ensure(are_alike && rule.words.is_empty(), "groups of as many cells, with `/` between them")?;
    for pair in groups.windows(2) {
        hold_same_values(lowering, pair[0], pair[1])?;
    }
    Ok(())
}

/// A value occurs equally often in two groups of k cells if the cells that hold it in one and the cells
/// that lack it in the other are k together.
fn hold_same_values(lowering: &mut Lowering, left: &[Cell], right: &[Cell]) -> LowerResult {
    if let (&[left], &[right]) = (left, right) {
        return lowering.pairs([(left, right)], |a, b| a == b);
    }
    for value in lowering.numbers() {
        let holding = left.iter().map(|&cell| unit_clause(is(cell, value)));
        let lacking = right.iter().map(|&cell| unit_clause(is_not(cell, value)));
        lowering.count(holding.chain(lacking), |count| count == left.len() as i64)?;
    }
    Ok(())
}
