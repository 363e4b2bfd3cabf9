//! The rules that a reader of another program's format has found so far.

use crate::grid::{Place, Rule, RuleError, Shape};

pub(super) struct RuleList {
    pub shape: Shape,
    pub rules: Vec<Rule>,
}

/// A cell as our rules name it.
pub(super) fn cell_name((row, column): Place) -> String {
    format!("r{row}c{column}")
}

impl RuleList {
    pub fn new(shape: Shape) -> Self {
        Self { shape, rules: Vec::new() }
    }

    pub fn add(&mut self, name: &str, numbers: &[i64], places: &[Place]) -> Result<(), RuleError> {
        self.rules.push(Rule::new(name, numbers, places, self.shape)?);
        Ok(())
    }

    /// Adds a rule that has words of its own, with its cells after them.
    pub fn add_words(
        &mut self,
        name: &str,
        words: &[impl AsRef<str>],
        places: &[Place],
    ) -> Result<(), RuleError> {
        let mut all: Vec<String> = words.iter().map(|word| word.as_ref().to_owned()).collect();
        all.extend(places.iter().copied().map(cell_name));
        self.rules.push(Rule::with_words(name, &all, self.shape)?);
        Ok(())
    }

    /// Adds a rule about groups of cells, such as `equal-sum`.
    pub fn add_groups(
        &mut self,
        name: &str,
        groups: &[impl AsRef<[Place]>],
    ) -> Result<(), RuleError> {
        let mut words = Vec::new();
        for group in groups {
            words.extend(group.as_ref().iter().copied().map(cell_name));
            words.push("/".into());
        }
        words.pop();
        self.add_words(name, &words, &[])
    }

    /// Adds a `pair` or `all-pairs` rule with the pairs of values that pass the test.
    pub fn add_table(
        &mut self,
        name: &str,
        allows: impl Fn(i64, i64) -> bool,
        places: &[Place],
    ) -> Result<(), RuleError> {
        let side = self.shape.side() as i64;
        let mut pairs = Vec::new();
        for a in 1..=side {
            for b in (1..=side).filter(|&b| allows(a, b)) {
                pairs.push(format!("{a}-{b}"));
            }
        }
        self.add_words(name, &pairs, places)
    }
}

/// A cell's word in our `regions` rule, where another program numbers its regions from 0.
pub(super) fn region_label(region: Option<i64>) -> String {
    region.map_or(".".into(), |number| (number + 1).to_string())
}

/// The cells along which a clue outside the grid points. `None` if the clue is inside it.
pub(super) fn pointed_at(clue: Place, step: (isize, isize), side: usize) -> Option<Vec<Place>> {
    let is_inside = (1..=side).contains(&clue.0) && (1..=side).contains(&clue.1);
    (!is_inside).then(|| ray_from(clue, step, side).split_off(1))
}

/// The four cells around the bottom right corner of this one.
pub(super) fn square_from((row, column): Place) -> [Place; 4] {
    [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)]
}

/// The start, and then each step from it that stays in the grid.
pub(super) fn ray_from(start: Place, (down, right): (isize, isize), side: usize) -> Vec<Place> {
    let step = |from: usize, by| from.checked_add_signed(by).filter(|to| (1..=side).contains(to));
    let next = |&(row, column): &Place| step(row, down).zip(step(column, right));
    std::iter::successors(Some(start), next).collect()
}

/// Each cell where it is first named.
pub(super) fn first_mentions(places: &[Place]) -> Vec<Place> {
    let mut seen = std::collections::HashSet::new();
    places.iter().copied().filter(|&place| seen.insert(place)).collect()
}
