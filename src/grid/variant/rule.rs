//! The grammar of a rule: its name, then numbers and cells, as in `killer 15 r1c1 r1c2`.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use super::catalogue::{self, Arguments, RuleKind};
use crate::grid::{Cell, Literal, Shape, Value};

/// One variant rule, for grids of one shape.
#[derive(Clone)]
pub(crate) struct Rule {
    pub(super) kind: &'static RuleKind,
    /// In its usual spelling, which reads back.
    text: String,
    pub(super) numbers: Vec<i64>,
    /// For a clue outside the grid, its row or column as seen from there.
    pub(super) cells: Vec<Cell>,
    pub(super) literals: Vec<Literal>,
    /// In the order of their labels, each in row order.
    pub(super) regions: Vec<Vec<Cell>>,
}

/// Why a text is no rule for a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule `{rule}`: {fault}")]
pub struct RuleError {
    /// The start of the text, with control characters escaped.
    rule: String,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("there is no such rule; {}", catalogue::hint(.0))]
    Unknown(String),
    #[error("expected something like `{0}`")]
    Usage(&'static str),
    #[error("{0} is not in a grid of side {1}")]
    OffGrid(String, usize),
    #[error("a clue stands next to a row or column, as r0c1, r1c0 or r{}c1 do", .0 + 1)]
    NotOutside(usize),
    #[error("{0} is named twice")]
    Twice(String),
    #[error("the map has {0} cells, and the grid {1}")]
    MapSize(usize, usize),
    #[error("region {0} has {1} cells, and needs {2}")]
    RegionSize(String, usize, usize),
    #[error("it needs {0}")]
    Needs(&'static str),
    #[error("its formula would be too large for a grid of this size")]
    TooLarge,
}

impl Fault {
    pub fn in_rule(self, text: &str) -> RuleError {
        RuleError { rule: start_of(text), fault: self }
    }
}

impl RuleError {
    pub(crate) fn concerns(&self, rule: &Rule) -> bool {
        self.rule == start_of(rule.text())
    }
}

fn start_of(text: &str) -> String {
    let shown = text.trim().chars().take(50).flat_map(char::escape_debug);
    shown.chain(text.trim().chars().nth(50).map(|_| '…')).collect()
}

/// A spreadsheet puts commas or semicolons between the words, and may quote them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    text.split(separates).filter(|word| !word.is_empty())
}

/// The row and column of a name such as `r4c7`, from 1.
pub(crate) fn parse_cell_name(word: &str) -> Option<(usize, usize)> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    number(row).zip(number(column))
}

impl Rule {
    /// What follows the word `rule` on a line that starts with it.
    pub fn on_line(line: &str) -> Option<&str> {
        let first = words(line).next()?;
        let is_keyword = first.trim_end_matches(':').eq_ignore_ascii_case("rule");
        Some(line.split_once(first).filter(|_| is_keyword)?.1)
    }

    /// Fails unless the text starts with the name of a rule.
    pub fn check_name(text: &str) -> Result<(), RuleError> {
        kind_of(text).map(drop)
    }

    /// Whether the text is a rule's name with arguments, right or wrong, and not a sentence that starts
    /// with such a name.
    pub fn looks_like_one(text: &str) -> bool {
        let is_argument =
            |word: &str| word.contains(|c: char| c.is_ascii_digit()) || word.len() >= 16;
        let mut words = words(text);
        words.next().and_then(catalogue::find).is_some() && words.next().is_none_or(is_argument)
    }

    /// Whether the text is a rule that needs nothing but its name, as `diagonals` is.
    pub fn is_whole_by_name(text: &str) -> bool {
        let needs_nothing = |kind: &RuleKind| match &kind.arguments {
            Arguments::Cells { numbers, cells } => numbers.contains(&0) && cells.contains(&0),
            _ => false,
        };
        let mut words = words(text);
        words
            .next()
            .filter(|_| words.next().is_none())
            .and_then(catalogue::find)
            .is_some_and(needs_nothing)
    }

    pub fn parse(text: &str, shape: Shape) -> Result<Self, RuleError> {
        let (kind, (numbers, cells, literals, regions)) = (kind_of(text)?, Default::default());
        let mut rule = Self { kind, text: kind.name().into(), numbers, cells, literals, regions };
        let arguments: Vec<&str> = words(text).skip(1).collect();
        let parsed = match &kind.arguments {
            Arguments::Cells { numbers, cells } => {
                rule.read_cells(&arguments, numbers, cells, shape)
            }
            Arguments::OutsideClue => rule.read_clue(&arguments, shape),
            Arguments::Literals => arguments.iter().try_for_each(|w| rule.read_literal(w, shape)),
            Arguments::Map => rule.read_map(&arguments, shape),
        };
        parsed.map(|()| rule).map_err(|fault| fault.in_rule(text))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it replaces the boxes.
    pub fn is_map(&self) -> bool {
        matches!(self.kind.arguments, Arguments::Map)
    }

    pub(in crate::grid) fn regions(&self) -> &[Vec<Cell>] {
        &self.regions
    }

    fn usage(&self) -> Fault {
        Fault::Usage(self.kind.example)
    }

    fn push_word(&mut self, word: impl fmt::Display) {
        self.text += &format!(" {word}");
    }

    /// Takes the numbers, wherever they stand, and returns the other words.
    fn read_numbers<'a>(&mut self, words: &[&'a str]) -> Vec<&'a str> {
        let mut others = Vec::new();
        for &word in words {
            let Ok(number) = word.parse::<u32>() else {
                others.push(word);
                continue;
            };
            self.numbers.push(number.into());
            self.push_word(number);
        }
        others
    }

    fn cell(&self, word: &str, shape: Shape) -> Result<Cell, Fault> {
        let (row, column) = parse_cell_name(word).ok_or(self.usage())?;
        let is_inside = [row, column].iter().all(|place| (1..=shape.side()).contains(place));
        is_inside
            .then(|| shape.cell(row - 1, column - 1))
            .ok_or_else(|| Fault::OffGrid(word.to_lowercase(), shape.side()))
    }

    fn read_cells(
        &mut self,
        words: &[&str],
        numbers: &RangeInclusive<usize>,
        cells: &RangeInclusive<usize>,
        shape: Shape,
    ) -> Result<(), Fault> {
        for word in self.read_numbers(words) {
            let cell = self.cell(word, shape)?;
            self.cells.push(cell);
            self.push_word(shape.name(cell));
        }
        let fits = numbers.contains(&self.numbers.len()) && cells.contains(&self.cells.len());
        fits.then_some(()).ok_or(self.usage())
    }

    fn read_clue(&mut self, words: &[&str], shape: Shape) -> Result<(), Fault> {
        let (&[word], 1) = (&self.read_numbers(words)[..], self.numbers.len()) else {
            return Err(self.usage());
        };
        let (side, (row, column)) = (shape.side(), parse_cell_name(word).ok_or(self.usage())?);
        let (along, across) = if (1..=side).contains(&row) { (column, row) } else { (row, column) };
        if !(1..=side).contains(&across) || along != 0 && along != side + 1 {
            return Err(Fault::NotOutside(side));
        }
        let cell =
            |i| if across == row { shape.cell(row - 1, i) } else { shape.cell(i, column - 1) };
        self.cells = (0..side).map(|i| cell(if along == 0 { i } else { side - 1 - i })).collect();
        self.push_word(format_args!("r{row}c{column}"));
        Ok(())
    }

    fn read_literal(&mut self, word: &str, shape: Shape) -> Result<(), Fault> {
        let (name, value) = word.split_once('=').ok_or(self.usage())?;
        let (cell, holds) = (self.cell(name.trim_end_matches('!'), shape)?, !name.ends_with('!'));
        let value: Value = value.parse().or(Err(self.usage()))?;
        if !(1..=shape.side()).contains(&value.into()) {
            return Err(Fault::OffGrid(format!("the value {value}"), shape.side()));
        }
        self.literals.push(Literal { cell, value, holds });
        self.push_word(format_args!(
            "{}{}={value}",
            shape.name(cell),
            if holds { "" } else { "!" }
        ));
        Ok(())
    }

    /// A label for each cell: a word each, or else a character each. `.` is in no region.
    fn read_map(&mut self, words: &[&str], shape: Shape) -> Result<(), Fault> {
        let (joined, side) = (words.concat(), shape.side());
        let labels: Vec<&str> = match words.len() == shape.area() {
            true => words.into(),
            false => joined.split_inclusive(|_| true).collect(),
        };
        if labels.len() != shape.area() {
            return Err(Fault::MapSize(labels.len(), shape.area()));
        } else if !joined.chars().all(|c| c.is_ascii_graphic()) {
            return Err(self.usage());
        }
        // Sorting by length first puts numbers in their order.
        let mut regions = BTreeMap::<_, Vec<Cell>>::new();
        for (cell, &label) in shape.cells().zip(&labels).filter(|&(_, &label)| label != ".") {
            regions.entry((label.len(), label)).or_default().push(cell);
        }
        if let Some(((_, label), cells)) = regions.iter().find(|(_, cells)| cells.len() != side) {
            return Err(Fault::RegionSize(label.to_string(), cells.len(), side));
        }
        self.regions = regions.into_values().collect();
        self.push_word(labels.join(if joined.len() == shape.area() { "" } else { " " }));
        Ok(())
    }
}

fn kind_of(text: &str) -> Result<&'static RuleKind, RuleError> {
    let name = words(text).next().unwrap_or_default();
    catalogue::find(name).ok_or_else(|| Fault::Unknown(start_of(name)).in_rule(text))
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
