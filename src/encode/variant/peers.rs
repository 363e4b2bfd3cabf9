//! Which cells must differ, because they share a house or an all-different constraint.

use std::collections::BTreeMap;

use crate::grid::{Cell, Constraint, Rules};

/// How many of a cell's sets are tried as the start of a group. Cages may overlap by the thousand.
const MAX_SEEDS: usize = 16;

pub(super) struct Peers {
    /// For each cell, the numbers of the houses and constraints that it is in, in rising order.
    sets: Vec<Vec<u32>>,
}

impl Peers {
    pub fn new(rules: &Rules) -> Self {
        let constraints = rules.constraints().filter_map(|(_, constraint)| match constraint {
            Constraint::AllDifferent(cells) => Some(&cells[..]),
            _ => None,
        });
        let mut sets = vec![Vec::new(); rules.shape().area()];
        for (number, cells) in (0..).zip(rules.houses().map(|house| house.cells).chain(constraints))
        {
            cells.iter().for_each(|cell| sets[cell.index()].push(number));
        }
        Self { sets }
    }

    /// Whether the cell differs from each of the others.
    pub fn sees_all(&self, cell: Cell, others: &[Cell]) -> bool {
        let own = &self.sets[cell.index()];
        let shares = |other: &Cell| {
            self.sets[other.index()].iter().any(|set| own.binary_search(set).is_ok())
        };
        !others.contains(&cell) && others.iter().all(shares)
    }

    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        (1..cells.len()).all(|i| self.sees_all(cells[i], &cells[..i]))
    }

    /// Parts the cells into groups within which all differ. Few large groups bound a sum best, so it
    /// tries a greedy choice, and each cell's row, column, region and further house.
    pub fn partition(&self, cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        if self.all_differ(&cells) {
            return vec![cells];
        }
        let by_kind = (0..4)
            .map(|kind| self.groups(&cells, |sets| sets.get(kind..=kind).unwrap_or(&sets[..1])));
        let all = by_kind.chain([self.greedy(cells.clone())]);
        all.max_by_key(|groups| groups.iter().map(|group| group.len().pow(2)).sum::<usize>())
            .unwrap_or_default()
    }

    /// For each set that `pick` takes from those of some cell, the cells for which it does.
    fn groups(&self, cells: &[Cell], pick: impl Fn(&[u32]) -> &[u32]) -> Vec<Vec<Cell>> {
        let mut groups = BTreeMap::<u32, Vec<Cell>>::new();
        for &cell in cells {
            pick(&self.sets[cell.index()])
                .iter()
                .for_each(|&set| groups.entry(set).or_default().push(cell));
        }
        groups.into_values().collect()
    }

    /// Takes the set with the most cells that are left, and each further cell that sees all of them.
    fn greedy(&self, mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        let mut groups = Vec::new();
        while let Some(mut group) = self
            .groups(&cells, |sets| &sets[..sets.len().min(MAX_SEEDS)])
            .into_iter()
            .rev()
            .max_by_key(Vec::len)
        {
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
}
