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

    /// Adds a rule that no grid obeys. It still names the cells, so that one off the grid is an error.
    pub fn add_impossible(&mut self, places: &[Coordinates]) -> Result<(), RuleError> {
        if self.board.numbers().contains(&0) {
            self.add_words("linear", &["-1"], places)
        } else {
            self.add("sum", &[0], places)
        }
    }

    /// The row or column that a clue at this place outside the grid looks along, nearest cell first.
    /// It fails where a sandwich cannot stand.
    pub fn line_of_sandwich(&self, clue: Coordinates) -> Result<Vec<Coordinates>, RuleError> {
        let sandwich = Rule::new("sandwich", &[0], &[clue], &self.board)?;
        Ok(sandwich.cells.iter().map(|&cell| self.board.place(cell)).collect())
    }

    /// Adds a rule that the cells between the lowest and the highest on a line add up to the total.
    pub fn add_lunchbox(&mut self, total: i64, line: &[Coordinates]) -> Result<(), RuleError> {
        // The lowest and the highest value need a cell each.
        if line.len() == 1 {
            self.add_impossible(line)
        } else {
            self.add("lunchbox", &[total], line)
        }
    }

    /// Adds a `pair` or `all-pairs` rule with the pairs of values that pass the test.
    pub fn add_table(
        &mut self,
        name: &str,
        allows: impl Fn(i64, i64) -> bool,
        places: &[Coordinates],
    ) -> Result<(), RuleError> {
        let mut pairs = Vec::new();
        for a in self.board.numbers() {
            for b in self.board.numbers().filter(|&b| allows(a, b)) {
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
