//! Sums that follow from adding up long ones that share no cell.
//!
//! One diagonal has few cells in each box, and so may have almost any total. Several side by side
//! nearly fill some boxes, which leaves their joint total little room. Conflict-driven search does not
//! find that, as it never adds two equations.

use super::peers::Peers;
use crate::grid::{Cell, Constraint, Rules};

/// Cells in row order, and their total.
type Sum = (Vec<Cell>, i64);

/// Beyond these, the search for unions and their clauses would cost more than they save.
const MAX_SIDE: usize = 16;
const MAX_SUMS: usize = 64;

/// So many unions of each number of sums are extended, and so many in all are kept.
const BEAM: usize = 30;
const KEPT: usize = 8;

/// A union is kept only if its slack for each cell is below this share of the side.
const MAX_SLACK: f64 = 0.125;

/// The tightest unions that a beam search finds.
pub(super) fn implied(rules: &Rules, peers: &Peers) -> Vec<Sum> {
    let side = rules.shape().side();
    let long = rules.constraints().filter_map(|(_, constraint)| {
        let Constraint::Sum(terms, total) = constraint else { return None };
        let cells: Vec<Cell> = terms.iter().map(|&(cell, _)| cell).collect();
        (terms.iter().all(|&(_, factor)| factor == 1) && !peers.all_differ(&cells))
            .then_some((cells, *total))
    });
    let mut sums: Vec<Sum> = long.take(if side <= MAX_SIDE { MAX_SUMS } else { 0 }).collect();
    let (mut layer, mut found) = (sums.clone(), Vec::new());
    // A further house, such as a diagonal, is a long sum too.
    let houses = rules.houses().skip(rules.regions().end.into()).take(MAX_SUMS);
    sums.extend(houses.map(|house| (house.cells.into(), (side * (side + 1) / 2) as i64)));
    while !layer.is_empty() {
        let pairs = layer.iter().flat_map(|a| sums.iter().filter_map(move |b| union(a, b)));
        let next = tightest(pairs.map(|sum| (slack(&sum, rules), sum)).collect(), BEAM);
        layer = next.iter().map(|(_, sum)| sum.clone()).collect();
        found.extend(next.into_iter().filter(|&(slack, _)| slack < MAX_SLACK * side as f64));
    }
    tightest(found, KEPT).into_iter().map(|(_, sum)| sum).collect()
}

fn union(a: &Sum, b: &Sum) -> Option<Sum> {
    if b.0.iter().any(|cell| a.0.binary_search(cell).is_ok()) {
        return None;
    }
    let mut cells = [&a.0[..], &b.0].concat();
    cells.sort_unstable();
    Some((cells, a.1 + b.1))
}

fn tightest(mut sums: Vec<(f64, Sum)>, count: usize) -> Vec<(f64, Sum)> {
    sums.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
    sums.dedup();
    sums.truncate(count);
    sums
}

/// How far the total is from the nearer bound, for each cell, if the cells are grouped by rows, columns
/// or regions. The sum of k cells of a house strays from its mean by at most k(N - k)/2.
fn slack((cells, total): &Sum, rules: &Rules) -> f64 {
    let (side, mut counts) = (rules.shape().side(), vec![0; rules.house_ids().len()]);
    let houses = cells.iter().flat_map(|&cell| rules.houses_of(cell));
    houses.for_each(|&house| counts[usize::from(house)] += 1);
    let stray = |house| counts[usize::from(house)] * (side - counts[usize::from(house)]);
    let room = rules.tilings().map(|houses| houses.map(stray).sum::<usize>()).min().unwrap_or(0);
    let used = (2 * total - (cells.len() * (side + 1)) as i64).abs();
    (room as i64 - used) as f64 / (2 * cells.len()) as f64
}
