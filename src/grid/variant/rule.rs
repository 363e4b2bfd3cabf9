//! The syntax of a rule: its name, then numbers and cells, as in `killer 15 r1c1 r1c2`. What the
//! names are and what they mean is left to the catalogue.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use crate::grid::{Cell, Literal, Shape, Value};

/// A rule may name this many cells or, in a larger grid, as many as that has.
const MAX_CELLS: usize = 1 << 16;

/// The most cells in the bulb of an arrow.
pub(crate) const MAX_BULB: usize = 9;

/// How one kind of rule is written.
pub(super) struct Syntax {
    /// It starts with the rule's name.
    pub example: &'static str,
    pub arguments: Arguments,
}

/// What follows a rule's name.
pub(super) enum Arguments {
    /// So many numbers, and so many cells.
    Cells {
        numbers: RangeInclusive<usize>,
        cells: RangeInclusive<usize>,
    },
    /// A number, and a place next to a row or column.
    OutsideClue,
    Literals,
    /// A label for each cell.
    Map,
    /// Words of the rule's own, and cells, which `/` may part into segments.
    Words,
    /// Other rules, each between `(` and `)`.
    Rules,
}

/// One variant rule, for grids of one shape.
#[derive(Clone)]
pub(crate) struct Rule {
    syntax: &'static Syntax,
    /// In its usual spelling, which reads back.
    text: String,
    pub numbers: Vec<i64>,
    /// For a clue outside the grid, its row or column as seen from there.
    pub cells: Vec<Cell>,
    pub literals: Vec<Literal>,
    /// In the order of their labels, each in row order.
    pub regions: Vec<Vec<Cell>>,
    pub words: Vec<String>,
    /// For each `/`, how many cells stand before it.
    pub breaks: Vec<usize>,
    pub parts: Vec<Rule>,
}

/// A row and a column from 1. Row or column 0 or N + 1 is just outside the grid.
pub(crate) type Coordinates = (usize, usize);

/// Why a text is no rule for a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule `{rule}`: {fault}")]
pub struct RuleError {
    /// The start of the text, with control characters escaped.
    rule: String,
    fault: RuleErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum RuleErrorKind {
    #[error("there is no such rule; {hint}")]
    Unknown { hint: String },
    #[error("expected something like `{0}`")]
    Usage(&'static str),
    #[error("`{0}` is neither a number nor a cell; expected something like `{1}`")]
    Word(String, &'static str),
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
    #[error("it names more cells than the limit of {0}")]
    TooLong(usize),
    #[error("it is nested deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("its formula would be too large for a grid of this size")]
    TooLarge,
}

impl RuleErrorKind {
    pub fn in_rule(self, text: &str) -> RuleError {
        RuleError { rule: start_of(text), fault: self }
    }
}

impl RuleError {
    pub(crate) fn concerns(&self, rule: &Rule) -> bool {
        self.rule == start_of(rule.text())
    }
}

pub(super) fn start_of(text: &str) -> String {
    let shown = text.trim().chars().take(50).flat_map(char::escape_debug);
    shown.chain(text.trim().chars().nth(50).map(|_| '…')).collect()
}

/// A spreadsheet puts commas or semicolons between the words, and may quote them. The comma of a
/// pattern's `{2,3}` parts nothing.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_braces = false;
    let separates = move |c: char| {
        is_in_braces = c == '{' || is_in_braces && (c == ',' || c.is_ascii_digit());
        c.is_whitespace() || matches!(c, ',' | ';' | '"') && !is_in_braces
    };
    text.split(separates).filter(|word| !word.is_empty())
}

/// Splits off the brackets that a word does not close or open itself, as in `(odd r1c1)`. A pattern
/// keeps its own.
pub(super) fn with_brackets_apart(word: &str) -> impl Iterator<Item = &str> {
    let (opened, closed) = (word.matches('(').count(), word.matches(')').count());
    let before = opened.saturating_sub(closed).min(word.len() - word.trim_start_matches('(').len());
    let after = closed.saturating_sub(opened).min(word.len() - word.trim_end_matches(')').len());
    let inner = Some(&word[before..word.len() - after]).filter(|inner| !inner.is_empty());
    repeat_n("(", before).chain(inner).chain(repeat_n(")", after))
}

/// The place that a name such as `r4c7` stands for.
pub(crate) fn parse_cell_name(word: &str) -> Option<Coordinates> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    number(row).zip(number(column))
}

pub(super) fn cell_inside((row, column): Coordinates, shape: Shape) -> Result<Cell, RuleErrorKind> {
    let inside = 1..=shape.side();
    if inside.contains(&row) && inside.contains(&column) {
        Ok(shape.cell(row - 1, column - 1))
    } else {
        Err(RuleErrorKind::OffGrid(format!("r{row}c{column}"), shape.side()))
    }
}

/// The row or column that is seen from a place outside the grid.
fn line_from((row, column): Coordinates, shape: Shape) -> Result<Vec<Cell>, RuleErrorKind> {
    let side = shape.side();
    let is_row = (1..=side).contains(&row);
    let (along, across) = if is_row { (column, row) } else { (row, column) };
    if !(1..=side).contains(&across) || along != 0 && along != side + 1 {
        return Err(RuleErrorKind::NotOutside(side));
    }
    let cell = |i| if is_row { shape.cell(row - 1, i) } else { shape.cell(i, column - 1) };
    Ok((0..side).map(|i| cell(if along == 0 { i } else { side - 1 - i })).collect())
}

impl Syntax {
    pub fn name(&self) -> &'static str {
        self.example.split(' ').next().unwrap_or_default()
    }

    pub fn usage(&self) -> RuleErrorKind {
        RuleErrorKind::Usage(self.example)
    }

    fn rule(&'static self) -> Rule {
        let (numbers, cells, literals, regions, words, breaks, parts) = Default::default();
        let text = self.name().into();
        Rule { syntax: self, text, numbers, cells, literals, regions, words, breaks, parts }
    }

    /// Reads the words after the rule's name.
    pub fn parse(&'static self, words: &[&str], shape: Shape) -> Result<Rule, RuleErrorKind> {
        match self.arguments {
            Arguments::Literals => return self.with_literals(words, shape),
            Arguments::Map => return self.with_map(words, shape),
            Arguments::Words => return self.with_words(words, shape),
            Arguments::Cells { .. } | Arguments::OutsideClue | Arguments::Rules => {}
        }
        let (mut numbers, mut places) = (Vec::new(), Vec::new());
        for word in words {
            match (word.parse::<u32>(), parse_cell_name(word)) {
                (Ok(number), _) => numbers.push(number.into()),
                (_, Some(place)) => places.push(place),
                _ => return Err(RuleErrorKind::Word(start_of(word), self.example)),
            }
        }
        self.with(&numbers, &places, shape)
    }

    pub fn with(
        &'static self,
        numbers: &[i64],
        places: &[Coordinates],
        shape: Shape,
    ) -> Result<Rule, RuleErrorKind> {
        let most = MAX_CELLS.max(shape.area());
        if places.len() > most {
            return Err(RuleErrorKind::TooLong(most));
        }
        let cells = match (&self.arguments, numbers, places) {
            (Arguments::Cells { numbers: n, cells: c }, ..)
                if n.contains(&numbers.len()) && c.contains(&places.len()) =>
            {
                places.iter().map(|&place| cell_inside(place, shape)).collect::<Result<_, _>>()?
            }
            (Arguments::OutsideClue, [_], &[place]) => line_from(place, shape)?,
            _ => return Err(self.usage()),
        };
        let mut rule = Rule { numbers: numbers.into(), cells, ..self.rule() };
        for number in numbers {
            rule.push_word(number);
        }
        for (row, column) in places {
            rule.push_word(format_args!("r{row}c{column}"));
        }
        Ok(rule)
    }

    pub fn with_parts(&'static self, parts: Vec<Rule>) -> Rule {
        let mut rule = self.rule();
        for part in &parts {
            rule.push_word(format_args!("( {} )", part.text));
        }
        Rule { parts, ..rule }
    }

    fn with_words(&'static self, words: &[&str], shape: Shape) -> Result<Rule, RuleErrorKind> {
        let mut rule = self.rule();
        for &word in words {
            match parse_cell_name(word) {
                _ if !word.chars().all(|c| c.is_ascii_graphic()) => return Err(self.usage()),
                _ if rule.cells.len() == MAX_CELLS => {
                    return Err(RuleErrorKind::TooLong(MAX_CELLS));
                }
                Some(place) => rule.cells.push(cell_inside(place, shape)?),
                None if word == "/" => rule.breaks.push(rule.cells.len()),
                None => rule.words.push(word.into()),
            }
            rule.push_word(word.to_lowercase());
        }
        Ok(rule)
    }

    fn with_literals(&'static self, words: &[&str], shape: Shape) -> Result<Rule, RuleErrorKind> {
        let mut rule = self.rule();
        for word in words {
            let (name, value) = word.split_once('=').ok_or(self.usage())?;
            let place = parse_cell_name(name.trim_end_matches('!')).ok_or(self.usage())?;
            let (cell, holds) = (cell_inside(place, shape)?, !name.ends_with('!'));
            let value: Value = value.parse().or(Err(self.usage()))?;
            if !(1..=shape.side()).contains(&value.into()) {
                return Err(RuleErrorKind::OffGrid(format!("the value {value}"), shape.side()));
            }
            let literal = Literal { cell, value, holds };
            rule.literals.push(literal);
            rule.push_word(literal.in_words(shape));
        }
        Ok(rule)
    }

    /// A label for each cell: a word each, or else a character each. `.` is in no region.
    fn with_map(&'static self, words: &[&str], shape: Shape) -> Result<Rule, RuleErrorKind> {
        let (joined, side) = (words.concat(), shape.side());
        let labels: Vec<&str> = if words.len() == shape.area() {
            words.into()
        } else {
            joined.split_inclusive(|_| true).collect()
        };
        if labels.len() != shape.area() {
            return Err(RuleErrorKind::MapSize(labels.len(), shape.area()));
        } else if !joined.chars().all(|c| c.is_ascii_graphic()) {
            return Err(self.usage());
        }
        // Sorting by length first puts numbers in their order.
        let mut regions = BTreeMap::<_, Vec<Cell>>::new();
        for (cell, &label) in shape.cells().zip(&labels).filter(|&(_, &label)| label != ".") {
            regions.entry((label.len(), label)).or_default().push(cell);
        }
        if let Some(((_, label), cells)) = regions.iter().find(|(_, cells)| cells.len() != side) {
            return Err(RuleErrorKind::RegionSize(label.to_string(), cells.len(), side));
        }
        let mut rule = Rule { regions: regions.into_values().collect(), ..self.rule() };
        rule.push_word(labels.join(if joined.len() == shape.area() { "" } else { " " }));
        Ok(rule)
    }
}

impl Rule {
    /// What follows the word `rule` on a line that starts with it.
    pub fn on_line(line: &str) -> Option<&str> {
        let first = words(line).next()?;
        if !first.trim_end_matches(':').eq_ignore_ascii_case("rule") {
            return None;
        }
        Some(line.split_once(first)?.1)
    }

    pub fn name(&self) -> &'static str {
        self.syntax.name()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// For an arrow: how many of its first cells are the bulb.
    pub fn bulb_size(&self) -> usize {
        self.numbers.first().map_or(1, |&size| size as usize)
    }

    /// Its cells, as `/` parts them.
    pub fn segments(&self) -> impl Iterator<Item = &[Cell]> {
        let ends = self.breaks.iter().copied().chain([self.cells.len()]);
        let starts = [0].into_iter().chain(self.breaks.iter().copied());
        starts.zip(ends).map(|(start, end)| &self.cells[start..end])
    }

    /// For cells that run from edge to edge in a straight line: the place outside the grid from which
    /// they start, and the step from one to the next.
    pub fn ray(&self, shape: Shape) -> Option<(Coordinates, (isize, isize))> {
        let signed = |&cell: &Cell| (shape.place(cell).0 as isize, shape.place(cell).1 as isize);
        let places: Vec<_> = self.cells.iter().map(signed).collect();
        let (&(row, column), side) = (places.first()?, shape.side() as isize);
        let is_inside = |(row, column)| (1..=side).contains(&row) && (1..=side).contains(&column);
        let fits = |&(down, right): &(isize, isize)| {
            let along = (0..).map(|i| (row + i * down, column + i * right));
            !is_inside((row - down, column - right))
                && along.take_while(|&place| is_inside(place)).eq(places.iter().copied())
        };
        let steps = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)];
        let (down, right) = steps.into_iter().find(fits)?;
        Some((((row - down) as usize, (column - right) as usize), (down, right)))
    }

    pub(super) fn has_syntax(&self, syntax: &Syntax) -> bool {
        std::ptr::eq(self.syntax, syntax)
    }

    pub(super) fn usage(&self) -> RuleErrorKind {
        self.syntax.usage()
    }

    /// Whether it replaces the boxes.
    pub fn is_map(&self) -> bool {
        matches!(self.syntax.arguments, Arguments::Map)
    }

    fn push_word(&mut self, word: impl fmt::Display) {
        let _ = write!(self.text, " {word}");
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
