//! The rules that are checked by reading their cells in order, with a little memory.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::lowering::{LowerResult, Lowering, ends_first, ensure, ensure_clear, is_not, times};
use super::rule::Rule;
use crate::grid::State;

/// The ends of the line differ by at least `gap`, and `fits(low, high, value)` holds for each inner
/// value, where `low` and `high` are the ends.
///
/// The automaton reads the ends first and remembers them, with 0 for one that it has not read yet. So it
/// counts the values from 1, which changes neither their order nor their differences.
pub(super) fn bounded_by_ends(
    lowering: &mut Lowering,
    rule: &Rule,
    gap: i64,
    fits: fn(i64, i64, i64) -> bool,
) -> LowerResult {
    let lowest = lowering.lowest();
    let step = move |ends: State, value: i64| {
        let value = value - lowest + 1;
        match ends {
            (0, _) => Some((value, 0)),
            (end, 0) => ((end - value).abs() >= gap).then_some((end.min(value), end.max(value))),
            (low, high) => fits(low, high, value).then_some(ends),
        }
    };
    let max_states = lowering.value_count().pow(2);
    lowering.sequence(ends_first(&rule.cells), max_states, step, |_| true)
}

/// The automaton counts how many of the crusts it has passed, which are the lowest and the highest
/// value, and adds up what lies between them.
pub(super) fn sandwich(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let has_every_value = rule.cells.len() == lowering.board.house_size();
    ensure_clear(
        has_every_value,
        "on a line that may lack the lowest or highest value; see lunchbox",
    )?;
    let (lowest, highest) = lowering.numbers().into_inner();
    let total = rule.numbers[0];
    let step = move |(crusts, sum): State, value: i64| {
        if value == lowest || value == highest {
            (crusts < 2).then_some((crusts + 1, sum))
        } else if crusts == 1 {
            (sum + value <= total).then_some((crusts, sum + value))
        } else {
            Some((crusts, sum))
        }
    };
    let max_states = 2 * total.min(highest.pow(2)) + 3;
    lowering.sequence(rule.cells.clone(), max_states, step, move |(_, sum)| sum == total)
}

/// The automaton holds how many more values are to be added, and the sum so far. After a first value of
/// 0 that is -1, and the sum is 0. A first value above the line's length breaks the rule.
pub(super) fn x_sum(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let highest = lowering.highest();
    let total = rule.numbers[0];
    let step = move |state: State, value: i64| {
        let (left, sum) = match state {
            // The first value says how many are added, itself included.
            (0, 0) => (value - 1, value),
            (..=0, _) => state,
            (left, sum) => (left - 1, sum + value),
        };
        (sum <= total).then_some((left, sum))
    };
    let accepts = move |(left, sum): State| left <= 0 && sum == total;
    let max_states = highest * total.min(highest.pow(2));
    lowering.sequence(rule.cells.clone(), max_states, step, accepts)
}

/// The automaton holds the highest value so far, and how many values have been higher than all before.
/// A 0 is no skyscraper, and is never seen.
pub(super) fn skyscraper(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let clue = rule.numbers[0];
    let step = |(highest, visible): State, value: i64| match value.cmp(&highest) {
        Ordering::Greater => Some((value, visible + 1)),
        // A row or column repeats no value.
        Ordering::Equal if value > 0 => None,
        _ => Some((highest, visible)),
    };
    // The line's values differ, so its highest is at least this. Saying so spares the solver some states.
    let least_highest = lowering.lowest() + rule.cells.len() as i64 - 1;
    let accepts = move |(highest, visible): State| highest >= least_highest && visible == clue;
    lowering.sequence(rule.cells.clone(), lowering.value_count().pow(2), step, accepts)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Skyline {
    /// Each value so far has been higher than the one before.
    Rising { highest: i64 },
    /// The first value that was hidden behind a higher one was the clue.
    ClueHidden,
}

pub(super) fn hidden_skyscraper(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let clue = rule.numbers[0];
    let step = |&skyline: &Skyline, value: i64| match skyline {
        Skyline::Rising { highest } if value > highest => Some(Skyline::Rising { highest: value }),
        Skyline::Rising { .. } => (value == clue).then_some(Skyline::ClueHidden),
        Skyline::ClueHidden => Some(Skyline::ClueHidden),
    };
    let start = Skyline::Rising { highest: lowering.lowest() - 1 };
    lowering.accepted(&rule.cells, start, step, |&end| end == Skyline::ClueHidden)
}

/// What is known of an arithmetic sequence: its last value after one cell, and its difference after two.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progression {
    last: Option<i64>,
    difference: Option<i64>,
}

pub(super) fn arithmetic_sequence(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let step = |before: &Progression, value: i64| {
        let difference = before.last.map(|last| value - last);
        let continues = before.difference.is_none() || before.difference == difference;
        continues.then_some(Progression { last: Some(value), difference })
    };
    lowering.accepted(&rule.cells, Progression::default(), step, |_| true)
}

/// The automaton holds the sum of the piece that it is in, which returns to 0 on reaching the total.
pub(super) fn sum_line(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let total = rule.numbers[0];
    let cells = &rule.cells;
    ensure(total > 0, "a total above 0")?;
    let step = |&sum: &i64, value: i64| (sum + value <= total).then_some((sum + value) % total);
    if lowering.lowest() == 0 {
        // The automaton would accept a line of only zeros, which has no piece at all.
        lowering.clause(cells.iter().map(|&cell| is_not(cell, 0)))?;
    }
    let is_loop = cells.len() >= 4 && cells.first() == cells.last();
    if !is_loop {
        return lowering.accepted(cells, 0, step, |&end| end == 0);
    }
    // A piece may run across the start of a loop. So the automaton may start with any part of a sum,
    // and has to end with the same. The first cell is also the last, and is read only there.
    let start_sums = 0..total.min(lowering.highest() * cells.len() as i64);
    lowering.any(start_sums, |lowering, start| {
        lowering.accepted(&cells[1..], start, step, |&end| end == start)
    })
}

/// The cells differ, and `allows` accepts their values. The automaton holds those in rising order.
fn cage_of(lowering: &mut Lowering, rule: &Rule, allows: impl Fn(&[i64]) -> bool) -> LowerResult {
    let step = |values: &Vec<i64>, value: i64| match values.binary_search(&value) {
        Ok(_) => None,
        Err(index) => Some([&values[..index], &[value], &values[index..]].concat()),
    };
    lowering.distinct("cage", rule.cells.clone())?;
    lowering.accepted(&rule.cells, Vec::new(), step, |values| allows(values))
}

/// No choice of the cage's values adds up to the rule's number.
pub(super) fn rellik(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let banned = rule.numbers[0];
    ensure_clear(banned > 0 || lowering.lowest() > 0, "with the number 0, where 0 is a value")?;
    cage_of(lowering, rule, |values| !subset_sums(values).contains(&banned))
}

fn subset_sums(values: &[i64]) -> BTreeSet<i64> {
    let mut sums = BTreeSet::from([0]);
    for value in values {
        let with_value: Vec<_> = sums.iter().map(|sum| sum + value).collect();
        sums.extend(with_value);
    }
    sums
}

/// Half of the cage's values are even, half are low and half are high. Of an odd number of values, the
/// middle one is neither low nor high.
pub(super) fn equality_cage(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let twice_middle = lowering.lowest() + lowering.highest();
    cage_of(lowering, rule, |values| {
        holds_for_half(values, |value| value % 2 == 0)
            && holds_for_half(values, |value| 2 * value < twice_middle)
            && holds_for_half(values, |value| 2 * value > twice_middle)
    })
}

fn holds_for_half(values: &[i64], test: impl Fn(i64) -> bool) -> bool {
    let passing = values.iter().filter(|&&value| test(value)).count();
    2 * passing == values.len()
}

/// The cells between the least and the greatest value add up to the rule's number. Each choice of the
/// two cells that hold those is a case. In a house the rule is a sandwich.
pub(super) fn lunchbox(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    let cells = &rule.cells;
    lowering.distinct("lunchbox", cells.clone())?;
    if cells.len() == lowering.board.house_size() {
        return sandwich(lowering, rule);
    }
    let indices = 0..cells.len();
    let all_pairs = indices.clone().flat_map(|low| indices.clone().map(move |high| (low, high)));
    let cases = all_pairs.filter(|(low, high)| low != high);
    lowering.any(cases, |lowering, (low, high)| {
        let least = cells[low];
        let greatest = cells[high];
        let all_but = |excluded| cells.iter().copied().filter(move |&cell| cell != excluded);
        lowering.pairs(all_but(least).map(|other| (least, other)), |a, b| a < b)?;
        lowering.pairs(all_but(greatest).map(|other| (other, greatest)), |a, b| a < b)?;
        let between = &cells[low.min(high) + 1..low.max(high)];
        lowering.sum(times(1, between), rule.numbers[0])
    })
}
