//! The rules that are checked by reading their cells in order, with a little memory.

use super::lowering::{LowerResult, Lowering, ends_first, ensure, times};
use super::rule::Rule;

/// The ends differ by at least `gap`, and each inner value passes the test against the lower and the
/// higher end. The automaton remembers the ends.
pub(super) fn bounded_by_ends(
    l: &mut Lowering,
    rule: &Rule,
    gap: i64,
    fits: fn(i64, i64, i64) -> bool,
) -> LowerResult {
    let step = move |(low, high): (i64, i64), v: i64| match (low, high) {
        (0, _) => Some((v, 0)),
        (end, 0) => ((end - v).abs() >= gap).then_some((end.min(v), end.max(v))),
        _ => fits(low, high, v).then_some((low, high)),
    };
    l.sequence(ends_first(&rule.cells), l.side().pow(2), step, |_| true)
}

/// The automaton counts how many of 1 and N it has passed, and adds up what lies between them.
pub(super) fn sandwich(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (side, total) = (l.side(), rule.numbers[0]);
    let step = move |(crusts, sum), v| match crusts {
        _ if v == 1 || v == side => (crusts < 2).then_some((crusts + 1, sum)),
        1 => (sum + v <= total).then_some((1, sum + v)),
        _ => Some((crusts, sum)),
    };
    l.sequence(rule.cells.clone(), 2 * total.min(side.pow(2)) + 3, step, move |(_, sum)| {
        sum == total
    })
}

/// The automaton holds how many more values count, and their sum so far.
pub(super) fn x_sum(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (side, total) = (l.side(), rule.numbers[0]);
    let step = move |(left, sum), v| {
        let next = match (left, sum) {
            (_, 0) => (v - 1, v),
            (0, _) => (0, sum),
            _ => (left - 1, sum + v),
        };
        (next.1 <= total).then_some(next)
    };
    l.sequence(rule.cells.clone(), side * total.min(side.pow(2)), step, move |(_, sum)| {
        sum == total
    })
}

/// The automaton holds the highest value so far, and how often that has changed.
pub(super) fn skyscraper(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (side, count) = (l.side(), rule.numbers[0]);
    let step = |(highest, seen): (i64, i64), v: i64| {
        (v != highest).then_some((highest.max(v), seen + i64::from(v > highest)))
    };
    l.sequence(rule.cells.clone(), side.pow(2), step, move |end| end == (side, count))
}

/// The automaton holds the highest value so far, or nothing once the clue has been hidden.
pub(super) fn hidden_skyscraper(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let step = |highest: &Option<i64>, v: i64| match *highest {
        Some(highest) if v > highest => Some(Some(v)),
        Some(_) => (v == rule.numbers[0]).then_some(None),
        None => Some(None),
    };
    l.accepted(&rule.cells, Some(0), step, Option::is_none)
}

/// The automaton holds the last value, and the step that led to it.
pub(super) fn arithmetic_sequence(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let step = |&(last, by): &(Option<i64>, Option<i64>), v: i64| {
        let now = last.map(|last| v - last);
        (by.is_none() || by == now).then_some((Some(v), now))
    };
    l.accepted(&rule.cells, (None, None), step, |_| true)
}

/// The automaton holds the sum of the open piece. On a loop, which ends on its first cell, any part of
/// a piece may lie before the start.
pub(super) fn sum_line(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (total, cells) = (rule.numbers[0], &rule.cells[..]);
    ensure(total > 0, "a total above 0")?;
    let step = |&sum: &i64, v: i64| (sum + v <= total).then_some((sum + v) % total);
    match cells {
        [first, _, _, .., last] if first == last => {
            let carried = 0..total.min(l.side() * cells.len() as i64);
            l.any(carried, |l, start| l.accepted(&cells[1..], start, step, |&end| end == start))
        }
        _ => l.accepted(cells, 0, step, |&end| end == 0),
    }
}

/// The cells differ, and their set of values passes the test. The automaton holds that set.
pub(super) fn cage_of(
    l: &mut Lowering,
    rule: &Rule,
    allows: impl Fn(&[i64]) -> bool,
) -> LowerResult {
    let step = |values: &Vec<i64>, v: i64| {
        let place = values.binary_search(&v).err()?;
        Some([&values[..place], &[v], &values[place..]].concat())
    };
    l.distinct("cage", rule.cells.clone())?;
    l.accepted(&rule.cells, Vec::new(), step, |values| allows(values))
}

pub(super) fn has_subset_with(total: i64, values: &[i64]) -> bool {
    let mut sums = std::collections::BTreeSet::from([0]);
    for value in values {
        sums.extend(sums.clone().iter().map(|sum| sum + value));
    }
    sums.contains(&total)
}

/// Some two cells hold the least and the greatest value. In a house those are known.
pub(super) fn lunchbox(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let cells = &rule.cells;
    l.distinct("lunchbox", cells.clone())?;
    if cells.len() == l.shape.side() {
        return sandwich(l, rule);
    }
    let places = (0..cells.len()).flat_map(|low| (0..cells.len()).map(move |high| (low, high)));
    l.any(places.filter(|(low, high)| low != high), |l, (low, high)| {
        let others = |place: usize| cells.iter().filter(move |&&cell| cell != cells[place]);
        l.pairs(others(low).map(|&other| (cells[low], other)), |a, b| a < b)?;
        l.pairs(others(high).map(|&other| (other, cells[high])), |a, b| a < b)?;
        l.sum(times(1, &cells[low.min(high) + 1..low.max(high)]), rule.numbers[0])
    })
}
