//! Cages that follow from a killer's own, by what puzzlers call the rule of 45.
//!
//! Some whole houses have a known total. Take away the cages that lie within them, and the cells
//! that are left, the *innies*, have a known total too. So have the *outies*: the cells by which
//! the cages that cover those houses stick out. Conflict-driven search is slow to find either.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::peers::Peers;
use super::plain_sum::{PlainSum, house_total};
use crate::grid::{Cell, HouseId, Rules};

/// The most houses that are taken together.
const LONGEST_RUN: usize = 8;

/// The innies and outies of each house and of each run of neighbouring rows or columns, where their
/// cells all differ. Sums over cells that may repeat cost more than they save.
pub(super) fn implied(rules: &Rules, peers: &Peers) -> Vec<PlainSum> {
    let cages = disjoint_cages(rules);
    if cages.is_empty() {
        return Vec::new();
    }
    let mut cage_of = HashMap::new();
    for cage in &cages {
        cage_of.extend(cage.cells.iter().map(|&cell| (cell, cage)));
    }
    let house_size = rules.board().house_size();
    let is_useful = |cage: &PlainSum| {
        (1..house_size).contains(&cage.cells.len())
            && peers.all_differ(&cage.cells)
            && !cages.contains(cage)
    };
    let ids: Vec<HouseId> = rules.house_ids().collect();
    let mut implied = BTreeSet::new();
    for houses in ids.chunks(1).chain(runs_of_lines(&ids, rules)) {
        let area: BTreeSet<Cell> =
            houses.iter().flat_map(|&id| rules.house(id).cells).copied().collect();
        // The rows of two grids may overlap, and then their total is not known.
        if area.len() < houses.len() * house_size {
            continue;
        }
        let total = houses.len() as i64 * house_total(rules.board());
        let touching: BTreeSet<&PlainSum> =
            area.iter().filter_map(|cell| cage_of.get(cell).copied()).collect();
        let found = [Some(innies(&area, total, &touching)), outies(&area, total, &touching)];
        implied.extend(found.into_iter().flatten().filter(is_useful));
    }
    implied.into_iter().collect()
}

/// Each run of neighbouring rows or columns. `ids` has the id of every house, in order.
fn runs_of_lines<'a>(ids: &'a [HouseId], rules: &Rules) -> impl Iterator<Item = &'a [HouseId]> {
    let among_ids = |range: Range<HouseId>| &ids[range.start.into()..range.end.into()];
    let rows = among_ids(rules.rows());
    let columns = among_ids(rules.columns());
    (2..=LONGEST_RUN).flat_map(|length| rows.windows(length).chain(columns.windows(length)))
}

/// The plain sums, but for any that overlaps an earlier one.
fn disjoint_cages(rules: &Rules) -> Vec<PlainSum> {
    let mut cages = Vec::new();
    let mut covered = BTreeSet::new();
    for cage in PlainSum::all_in(rules) {
        if cage.cells.iter().all(|cell| !covered.contains(cell)) {
            covered.extend(cage.cells.iter().copied());
            cages.push(cage);
        }
    }
    cages
}

/// `cages` are those that have a cell in the area.
fn innies(area: &BTreeSet<Cell>, area_total: i64, cages: &BTreeSet<&PlainSum>) -> PlainSum {
    let mut left = area.clone();
    let mut total = area_total;
    for cage in cages {
        if cage.cells.iter().all(|cell| area.contains(cell)) {
            for cell in &cage.cells {
                left.remove(cell);
            }
            total -= cage.total;
        }
    }
    PlainSum { cells: left.into_iter().collect(), total }
}

/// `None` unless cages cover the area.
fn outies(area: &BTreeSet<Cell>, area_total: i64, cages: &BTreeSet<&PlainSum>) -> Option<PlainSum> {
    let covered: BTreeSet<Cell> = cages.iter().flat_map(|cage| &cage.cells).copied().collect();
    if !area.is_subset(&covered) {
        return None;
    }
    let covered_total: i64 = cages.iter().map(|cage| cage.total).sum();
    let cells = covered.difference(area).copied().collect();
    Some(PlainSum { cells, total: covered_total - area_total })
}
