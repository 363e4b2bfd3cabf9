//! The rules that are checked by reading their cells in order, with a little memory.

use super::lowering::{LowerResult, Lowering, ends_first};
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
