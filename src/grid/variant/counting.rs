//! The rules that count: values in some cells, or the lines that rank below another.

use std::collections::BTreeSet;

use super::lowering::{LowerResult, Lowering, ensure, ensure_values, holds, is};
use super::rule::Rule;
use crate::grid::{Cell, Constraint};

/// How often the value is in the cells passes the test.
fn occurs(
    l: &mut Lowering,
    value: i64,
    cells: &[Cell],
    allows: impl Fn(i64) -> bool,
) -> LowerResult {
    ensure_values(l, &[value])?;
    l.count(cells.iter().map(|&cell| holds(cell, value)), allows)
}

fn is_among(value: i64, cells: &[Cell]) -> Constraint {
    Constraint::Clause(cells.iter().map(|&cell| is(cell, value, true)).collect())
}

/// `fits` compares how often a value occurs with how often it is listed.
pub(super) fn contains(l: &mut Lowering, rule: &Rule, fits: fn(&i64, &i64) -> bool) -> LowerResult {
    for &value in rule.numbers.iter().collect::<BTreeSet<_>>() {
        let listed = rule.numbers.iter().filter(|&&other| other == value).count() as i64;
        occurs(l, value, &rule.cells, |count| fits(&count, &listed))?;
    }
    Ok(())
}

pub(super) fn look_and_say(l: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure(rule.numbers.len().is_multiple_of(2), "pairs of a count and a value")?;
    let say = |pair: &[i64]| occurs(l, pair[1], &rule.cells, |count| count == pair[0]);
    rule.numbers.chunks(2).try_for_each(say)
}

pub(super) fn counting_circles(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (cells, values) = (&rule.cells, 1..=l.side());
    for value in values.clone() {
        occurs(l, value, cells, |count| count == 0 || count == value)?;
    }
    // It follows that the different values add up to the number of cells, which a solver is slow to see.
    l.charge((l.side() as u64).pow(2) * cells.len() as u64 * 8)?;
    let weighted = values.flat_map(|value| (0..value).map(move |_| is_among(value, cells)));
    l.count(weighted, |total| total == cells.len() as i64)
}

/// The values that are there, and the steps by which the first cell falls short of N, make N.
pub(super) fn count_distinct(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let (side, first, rest) = (l.side(), rule.cells[0], &rule.cells[1..]);
    l.charge(side as u64 * (side as u64 + rest.len() as u64) * 8)?;
    let is_below = |bound| Constraint::Clause((1..bound).map(|v| is(first, v, true)).collect());
    let present = (1..=side).map(|value| is_among(value, rest));
    l.count(present.chain((2..=side).map(is_below)), |count| count == side)
}

/// A value is as often in two groups of k cells if its places in one and its absences in the other are k.
pub(super) fn same_values(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let groups: Vec<&[Cell]> = rule.segments().collect();
    let size = groups[0].len();
    let are_alike = size > 0 && groups.len() > 1 && groups.iter().all(|group| group.len() == size);
    ensure(are_alike && rule.words.is_empty(), "groups of as many cells, with `/` between them")?;
    for pair in groups.windows(2) {
        if let &[&[a], &[b]] = pair {
            l.pairs([(a, b)], |a, b| a == b)?;
            continue;
        }
        for value in 1..=l.side() {
            let absences =
                pair[1].iter().map(|&cell| Constraint::Clause(vec![is(cell, value, false)]));
            let places = pair[0].iter().map(|&cell| holds(cell, value));
            l.count(places.chain(absences), |count| count == size as i64)?;
        }
    }
    Ok(())
}

/// The rows and columns as they are seen from the left, the right, the top and the bottom.
fn lines_by_side(l: &Lowering) -> [Vec<Vec<Cell>>; 4] {
    let (shape, last) = (l.shape, l.shape.side() - 1);
    [(false, false), (false, true), (true, false), (true, true)].map(|(is_column, is_reversed)| {
        let cell = |line, step| {
            let step = if is_reversed { last - step } else { step };
            if is_column { shape.cell(step, line) } else { shape.cell(line, step) }
        };
        (0..=last).map(|line| (0..=last).map(|step| cell(line, step)).collect()).collect()
    })
}

fn differ(l: &mut Lowering, a: &[Cell], b: &[Cell]) -> LowerResult {
    l.any(a.iter().zip(b), |l, (&a, &b)| l.pairs([(a, b)], |a, b| a != b))
}

/// `a` reads as a smaller number than `b`.
fn is_smaller(l: &mut Lowering, a: &[Cell], b: &[Cell]) -> LowerResult {
    let Some((&first_a, &first_b)) = a.first().zip(b.first()) else { return l.clause([]) };
    l.pairs([(first_a, first_b)], |a, b| a <= b)?;
    l.any([true, false], |l, is_decided_here| {
        if is_decided_here {
            l.pairs([(first_a, first_b)], |a, b| a < b)
        } else {
            is_smaller(l, &a[1..], &b[1..])
        }
    })
}

/// From each side, one line starts with each value. So the rank gives the first value, and how many of
/// the three other lines that start with it are smaller.
pub(super) fn full_rank(l: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure(l.side() <= 36, "a side of at most 36")?;
    ensure((1..=4 * l.side()).contains(&rule.numbers[0]), "a rank from 1 to 4N")?;
    let (own, below) = (&rule.cells, rule.numbers[0] - 1);
    let (first, may_tie) = (below / 4 + 1, !l.rules_named(&["rank-ties"])?.is_empty());
    l.clause([is(own[0], first, true)])?;
    let mut are_smaller = Vec::new();
    for lines in lines_by_side(l).iter().filter(|lines| !lines.contains(own)) {
        are_smaller.push(l.group(|l| {
            l.any(lines, |l, line| {
                l.clause([is(line[0], first, true)]).and(is_smaller(l, &line[1..], &own[1..]))
            })
        })?);
        if !may_tie {
            lines.iter().try_for_each(|line| differ(l, line, own))?;
        }
    }
    l.count(are_smaller, |count| count == below % 4)
}

pub(super) fn no_rank_ties(l: &mut Lowering, _: &Rule) -> LowerResult {
    l.charge((l.side() as u64).pow(3) * 64)?;
    let sides = lines_by_side(l);
    for (place, lines) in sides.iter().enumerate() {
        for (line, other) in
            lines.iter().flat_map(|a| sides[..place].iter().flatten().map(move |b| (a, b)))
        {
            differ(l, line, other)?;
        }
    }
    Ok(())
}
