//! The rules that a reader of another program's format has found so far.

use crate::grid::{Board, Coordinates, Rule, RuleError};

pub(super) struct RuleList {
    pub board: Board,
    pub rules: Vec<Rule>,
}

/// A cell as our rules name it.
pub(super) fn cell_name((row, column): Coordinates) -> String {
    format!("r{row}c{column}")
}

impl RuleList {
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), rules: Vec::new() }
    }

    pub fn add(
        &mut self,
        name: &str,
        numbers: &[i64],
        places: &[Coordinates],
    ) -> Result<(), RuleError> {
        self.rules.push(Rule::new(name, numbers, places, &self.board)?);
        Ok(())
    }

    /// Adds a rule that has words of its own, with its cells after them.
    pub fn add_words(
        &mut self,
        name: &str,
        words: &[impl AsRef<str>],
        places: &[Coordinates],
    ) -> Result<(), RuleError> {
        let mut all: Vec<String> = words.iter().map(|word| word.as_ref().to_owned()).collect();
        all.extend(places.iter().copied().map(cell_name));
        self.rules.push(Rule::with_words(name, &all, &self.board)?);
        Ok(())
    }

    /// Adds a rule about groups of cells, such as `equal-sum`.
    pub fn add_groups(
        &mut self,
        name: &str,
        groups: &[impl AsRef<[Coordinates]>],
    ) -> Result<(), RuleError> {
        let mut words = Vec::new();
        for group in groups {
            words.extend(group.as_ref().iter().copied().map(cell_name));
            words.push("/".into());
        }
        // A slash stands only between two groups.
        words.pop();
        self.add_words(name, &words, &[])
    }

    /// Adds a `pair` or `all-pairs` rule with the pairs of values that pass the test.
    pub fn add_table(
        &mut self,
        name: &str,
        allows: impl Fn(i64, i64) -> bool,
        places: &[Coordinates],
    ) -> Result<(), RuleError> {
        let side = self.board.value_count() as i64;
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
