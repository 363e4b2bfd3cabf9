//! Which cells must differ, because they share a house or an all-different constraint.
//!
//! Here a *set* is either of those: some cells that all differ.

use std::collections::BTreeMap;

use crate::grid::{Cell, Constraint, Rules};

/// How many of a cell's sets are tried as the start of a group. Cages may overlap by the thousand.
const MAX_SEEDS: usize = 16;

/// On a classic grid, a cell's first sets are its row, its column, its region and any further house.
const KINDS_OF_HOUSE: usize = 4;

pub(super) struct Peers {
    /// For each cell, the numbers of the houses and constraints that it is in, in rising order.
    /// Each cell has at least one.
    sets: Vec<Vec<u32>>,
}

impl Peers {
    pub fn new(rules: &Rules) -> Self {
        let constraints = rules.constraints().filter_map(|(_, constraint)| match constraint {
            Constraint::AllDifferent(cells) => Some(&cells[..]),
            _ => None,
        });
        let houses = rules.houses().chain(rules.short_houses()).map(|house| house.cells);
        let mut sets = vec![Vec::new(); rules.board().cell_count()];
        let mut number = 0;
        for cells in houses.chain(constraints) {
            for cell in cells {
                sets[cell.index()].push(number);
            }
            number += 1;
        }
        // A cell that differs from no other, as an extra cell may, is a set by itself.
        for own_sets in sets.iter_mut().filter(|own_sets| own_sets.is_empty()) {
            own_sets.push(number);
            number += 1;
        }
        Self { sets }
    }

    /// Whether the cell differs from each of the others.
    pub fn sees_all(&self, cell: Cell, others: &[Cell]) -> bool {
        let own = &self.sets[cell.index()];
        let shares_a_set = |other: &Cell| {
            self.sets[other.index()].iter().any(|set| own.binary_search(set).is_ok())
        };
        !others.contains(&cell) && others.iter().all(shares_a_set)
    }

    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        (1..cells.len()).all(|i| self.sees_all(cells[i], &cells[..i]))
    }

    /// Parts the cells into groups within which all differ.
    ///
    /// Few large groups bound a sum best. So this tries grouping by each kind of house, and a
    /// greedy choice, and takes the partition in which the squares of the sizes add up to the most.
    pub fn partition(&self, cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        if self.all_differ(&cells) {
            return vec![cells];
        }
        let by_kind = (0..KINDS_OF_HOUSE).map(|kind| self.partition_by_kind(&cells, kind));
        let partitions = by_kind.chain([self.partition_greedily(cells.clone())]);
        let squares = |groups: &Vec<Vec<Cell>>| -> usize {
            groups.iter().map(|group| group.len().pow(2)).sum()
        };
        partitions.max_by_key(squares).unwrap_or_default()
    }

    /// Groups each cell by the set at this position in its list, or by its first if it has fewer.
    fn partition_by_kind(&self, cells: &[Cell], kind: usize) -> Vec<Vec<Cell>> {
        let mut groups = BTreeMap::<u32, Vec<Cell>>::new();
        for &cell in cells {
            let sets = &self.sets[cell.index()];
            let set = sets.get(kind).unwrap_or(&sets[0]);
            groups.entry(*set).or_default().push(cell);
        }
        groups.into_values().collect()
    }

    /// Each group is the set with the most cells that are left, and each further cell that sees
    /// all of the group.
    fn partition_greedily(&self, mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        let mut groups = Vec::new();
        while let Some(mut group) = self.most_in_one_set(&cells) {
            for &cell in &cells {
                if self.sees_all(cell, &group) {
                    group.push(cell);
                }
            }
            group.sort_unstable();
            cells.retain(|cell| group.binary_search(cell).is_err());
            groups.push(group);
        }
        groups
    }

    /// Those of the cells that lie in the set that has the most of them. `None` if there are none.
    fn most_in_one_set(&self, cells: &[Cell]) -> Option<Vec<Cell>> {
        let mut by_set = BTreeMap::<u32, Vec<Cell>>::new();
        for &cell in cells {
            for &set in self.sets[cell.index()].iter().take(MAX_SEEDS) {
                by_set.entry(set).or_default().push(cell);
            }
        }
        // `max_by_key` takes the last of equals, so in reverse a tie goes to the first set.
        by_set.into_values().rev().max_by_key(Vec::len)
    }
}
