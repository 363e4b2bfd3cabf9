//! Which cells must differ, because they share a house or an all-different constraint.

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

    /// Parts the cells into groups within which all differ. Each group is the largest that a greedy
    /// pass finds among the cells that are left.
    pub fn partition(&self, mut cells: Vec<Cell>) -> Vec<Vec<Cell>> {
        let mut groups = Vec::new();
        while let Some(&first) = cells.first() {
            let in_set = |set: &u32| {
                let members =
                    cells.iter().filter(|cell| self.sets[cell.index()].binary_search(set).is_ok());
                members.copied().collect::<Vec<_>>()
            };
            let sets = self.sets[first.index()].iter().take(MAX_SEEDS);
            let mut group = sets.map(in_set).max_by_key(Vec::len).unwrap_or(vec![first]);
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
