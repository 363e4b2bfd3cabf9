//! Cages that follow from a killer's own, by what puzzlers call the rule of 45.
//!
//! Some whole houses have a known total. Take away the cages that lie within them, and the cells that
//! are left, the *innies*, have a known total too. So have the *outies*: the cells by which the cages
//! that cover those houses stick out. Conflict-driven search is slow to find either.

use std::collections::BTreeSet;

use super::peers::Peers;
use crate::grid::{Cell, Constraint, Rules};

/// Cells in row order, and their total.
type Cage = (Vec<Cell>, i64);

/// The most houses that are taken together.
const LONGEST_RUN: usize = 8;

/// The innies and outies of each house and of each run of neighbouring rows or columns, where their
/// cells all differ. Sums over cells that may repeat cost more than they save.
pub(super) fn implied(rules: &Rules, peers: &Peers) -> Vec<Cage> {
    let cages = disjoint_cages(rules);
    if cages.is_empty() {
        return Vec::new();
    }
    let (side, ids) = (rules.shape().side(), rules.house_ids().collect::<Vec<_>>());
    let runs = (2..=LONGEST_RUN).flat_map(|length| {
        ids[..2 * side].chunks(side).flat_map(move |lines| lines.windows(length))
    });
    let mut implied = BTreeSet::new();
    for houses in ids.chunks(1).chain(runs) {
        let area = houses.iter().flat_map(|&id| rules.house(id).cells).copied().collect();
        let total = (houses.len() * side * (side + 1) / 2) as i64;
        let found = [innies(&area, total, &cages), outies(&area, total, &cages)];
        implied.extend(found.into_iter().flatten().filter(|cage| {
            (1..side).contains(&cage.0.len()) && peers.all_differ(&cage.0) && !cages.contains(cage)
        }));
    }
    implied.into_iter().collect()
}

/// The plain sums, but for any that overlaps an earlier one.
fn disjoint_cages(rules: &Rules) -> Vec<Cage> {
    let (mut cages, mut covered) = (Vec::new(), BTreeSet::new());
    for (_, constraint) in rules.constraints() {
        if let Constraint::Sum(terms, total) = constraint
            && terms.iter().all(|(cell, factor)| *factor == 1 && !covered.contains(cell))
        {
            let cells: Vec<Cell> = terms.iter().map(|&(cell, _)| cell).collect();
            covered.extend(cells.iter().copied());
            cages.push((cells, *total));
        }
    }
    cages
}

fn innies(area: &BTreeSet<Cell>, mut total: i64, cages: &[Cage]) -> Option<Cage> {
    let mut left = area.clone();
    for (cells, sum) in cages.iter().filter(|cage| cage.0.iter().all(|cell| area.contains(cell))) {
        cells.iter().for_each(|cell| _ = left.remove(cell));
        total -= sum;
    }
    Some((left.into_iter().collect(), total))
}

/// `None` unless cages cover the area.
fn outies(area: &BTreeSet<Cell>, total: i64, cages: &[Cage]) -> Option<Cage> {
    let touching = cages.iter().filter(|cage| cage.0.iter().any(|cell| area.contains(cell)));
    let covered: BTreeSet<Cell> = touching.clone().flat_map(|cage| &cage.0).copied().collect();
    let sum: i64 = touching.map(|cage| cage.1).sum();
    area.is_subset(&covered).then(|| (covered.difference(area).copied().collect(), sum - total))
}
