//! The syntax of a rule: its name, then numbers and cells, as in `killer 15 r1c1 r1c2`. What the
//! names are and what they mean is left to the catalogue.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use super::error::{RuleError, RuleErrorKind};
use crate::grid::words::{Coordinates, excerpt, parse_cell_name, words};
use crate::grid::{Board, Cell, Literal, Number};

/// A rule may name this many cells or, in a larger grid, as many as that has.
const MAX_CELLS: usize = 1 << 16;

/// The most cells in the bulb of an arrow.
pub(crate) const MAX_BULB: usize = 9;

/// How one kind of rule is written.
pub(super) struct Syntax {
    /// A rule of this kind. Its first word is the kind's name.
    pub example: &'static str,
    pub arguments: Arguments,
}

/// What follows a rule's name.
pub(super) enum Arguments {
    /// Numbers and cells, with a range for how many of each.
    Cells { numbers: RangeInclusive<usize>, cells: RangeInclusive<usize> },
    /// A number, and a place next to a row or column.
    OutsideClue,
    /// Statements such as `r1c1=5` and `r2c2!=3`.
    Literals,
    /// A label for each cell.
    Map,
    /// Words of the rule's own, and cells, which `/` may part into segments.
    Words,
    /// Other rules, each between `(` and `)`.
    Rules,
}

/// One variant rule, for one board. Its kind's [`Arguments`] decide which of the lists are
/// used, and the others are empty.
#[derive(Clone)]
pub(crate) struct Rule {
    syntax: &'static Syntax,
    /// The rule in its usual spelling, which parses to the same rule.
    text: String,
    pub numbers: Vec<i64>,
    /// For a clue outside the grid, its row or column as seen from there.
    pub cells: Vec<Cell>,
    pub literals: Vec<Literal>,
    /// For a map: the regions in the order of their labels, each with its cells in row order.
    pub regions: Vec<Vec<Cell>>,
    /// The words that are neither a cell nor `/`.
    pub words: Vec<String>,
    /// For each `/`, how many cells stand before it.
    pub breaks: Vec<usize>,
    /// For `or` and `and`: the rules in brackets.
    pub parts: Vec<Rule>,
}

/// The cell at these coordinates, or an error if they are off the grid.
pub(super) fn cell_inside(
    (row, column): Coordinates,
    board: &Board,
) -> Result<Cell, RuleErrorKind> {
    let off_grid = || RuleErrorKind::OffGrid(format!("r{row}c{column}"), board.clone());
    board.find_cell_at((row, column)).ok_or_else(off_grid)
}

/// Refuses a rule that speaks of *the* row or column of a cell, if the board has none or several.
pub(super) fn ensure_rows_and_columns(board: &Board) -> Result<(), RuleErrorKind> {
    if board.is_raw() {
        return Err(RuleErrorKind::Unclear(
            "on a raw board, whose rows and columns may repeat values",
        ));
    }
    if board.has_placed_grids() {
        return Err(RuleErrorKind::Unclear("on a board of grids, which each have their own rows"));
    }
    Ok(())
}

/// The row or column next to a clue outside the grid, with the nearest cell first.
fn line_from((row, column): Coordinates, board: &Board) -> Result<Vec<Cell>, RuleErrorKind> {
    ensure_rows_and_columns(board)?;
    let rows = board.rows();
    let columns = board.columns();
    let is_beside_row = (1..=rows).contains(&row) && (column == 0 || column == columns + 1);
    let is_beside_column = (1..=columns).contains(&column) && (row == 0 || row == rows + 1);
    let mut line: Vec<Cell> = if is_beside_row {
        (0..columns).map(|i| board.cell(row - 1, i)).collect()
    } else if is_beside_column {
        (0..rows).map(|i| board.cell(i, column - 1)).collect()
    } else {
        return Err(RuleErrorKind::NotOutside(rows));
    };
    let is_right_or_below = row > rows || column > columns;
    if is_right_or_below {
        line.reverse();
    }
    Ok(line)
}

/// The cells of each label of a map, in the order of the labels. `.` is in no region. A region has
/// as many cells as a box.
fn regions_of(labels: &[&str], board: &Board) -> Result<Vec<Vec<Cell>>, RuleErrorKind> {
    // Sorting by length first puts numbers in their order, with 9 before 10.
    let mut regions = BTreeMap::<_, Vec<Cell>>::new();
    for (cell, &label) in board.cells().zip(labels) {
        if label != "." {
            regions.entry((label.len(), label)).or_default().push(cell);
        }
    }
    for (&(_, label), cells) in &regions {
        if cells.len() != board.shape().side() {
            return Err(RuleErrorKind::RegionSize(label.into(), cells.len(), board.shape().side()));
        }
    }
    if !regions.is_empty() && board.shape().side() > board.value_count() {
        return Err(RuleErrorKind::Needs("as many values as a region has cells"));
    }
    Ok(regions.into_values().collect())
}

impl Syntax {
    pub fn name(&self) -> &'static str {
        self.example.split(' ').next().unwrap_or_default()
    }

    pub fn usage(&self) -> RuleErrorKind {
        RuleErrorKind::Usage(self.example)
    }

    /// A rule of this kind that has no arguments yet.
    fn bare_rule(&'static self) -> Rule {
        Rule {
            syntax: self,
            text: self.name().into(),
            numbers: Vec::new(),
            cells: Vec::new(),
            literals: Vec::new(),
            regions: Vec::new(),
            words: Vec::new(),
            breaks: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Reads the words after the rule's name. Rules in brackets are not read here, since only the
    /// catalogue knows their names.
    pub fn parse(&'static self, words: &[&str], board: &Board) -> Result<Rule, RuleErrorKind> {
        match self.arguments {
            Arguments::Literals => self.parse_literals(words, board),
            Arguments::Map => self.parse_map(words, board),
            Arguments::Words => self.parse_words(words, board),
            Arguments::Cells { .. } | Arguments::OutsideClue | Arguments::Rules => {
                self.parse_numbers_and_cells(words, board)
            }
        }
    }

    fn parse_numbers_and_cells(
        &'static self,
        words: &[&str],
        board: &Board,
    ) -> Result<Rule, RuleErrorKind> {
        let mut numbers = Vec::new();
        let mut places = Vec::new();
        for word in words {
            if let Ok(number) = word.parse::<u32>() {
                numbers.push(number.into());
            } else if let Some(place) = parse_cell_name(word) {
                places.push(place);
            } else {
                return Err(RuleErrorKind::Word(excerpt(word), self.example));
            }
        }
        self.with_numbers_and_cells(&numbers, &places, board)
    }

    pub fn with_numbers_and_cells(
        &'static self,
        numbers: &[i64],
        places: &[Coordinates],
        board: &Board,
    ) -> Result<Rule, RuleErrorKind> {
        let max_cells = MAX_CELLS.max(board.cell_count());
        if places.len() > max_cells {
            return Err(RuleErrorKind::TooLong(max_cells));
        }
        let cells = match &self.arguments {
            Arguments::Cells { numbers: number_counts, cells: cell_counts }
                if number_counts.contains(&numbers.len())
                    && cell_counts.contains(&places.len()) =>
            {
                places.iter().map(|&place| cell_inside(place, board)).collect::<Result<_, _>>()?
            }
            Arguments::OutsideClue if numbers.len() == 1 && places.len() == 1 => {
                line_from(places[0], board)?
            }
            _ => return Err(self.usage()),
        };
        let mut rule = Rule { numbers: numbers.into(), cells, ..self.bare_rule() };
        for number in numbers {
            rule.push_word(number);
        }
        for (row, column) in places {
            rule.push_word(format_args!("r{row}c{column}"));
        }
        Ok(rule)
    }

    pub fn with_parts(&'static self, parts: Vec<Rule>) -> Rule {
        let mut rule = self.bare_rule();
        for part in &parts {
            rule.push_word(format_args!("( {} )", part.text));
        }
        Rule { parts, ..rule }
    }

    fn parse_words(&'static self, words: &[&str], board: &Board) -> Result<Rule, RuleErrorKind> {
        let mut rule = self.bare_rule();
        for &word in words {
            if !word.chars().all(|c| c.is_ascii_graphic()) {
                return Err(self.usage());
            }
            if rule.cells.len() == MAX_CELLS {
                return Err(RuleErrorKind::TooLong(MAX_CELLS));
            }
            match parse_cell_name(word) {
                Some(place) => rule.cells.push(cell_inside(place, board)?),
                None if word == "/" => rule.breaks.push(rule.cells.len()),
                None => rule.words.push(word.into()),
            }
            rule.push_word(word.to_lowercase());
        }
        Ok(rule)
    }

    fn parse_literals(&'static self, words: &[&str], board: &Board) -> Result<Rule, RuleErrorKind> {
        let mut rule = self.bare_rule();
        for word in words {
            let (name, value) = word.split_once('=').ok_or(self.usage())?;
            let place = parse_cell_name(name.trim_end_matches('!')).ok_or(self.usage())?;
            let cell = cell_inside(place, board)?;
            let number: u16 = value.parse().map_err(|_| self.usage())?;
            if board.value_of(number).is_none() {
                return Err(RuleErrorKind::OffGrid(format!("the value {number}"), board.clone()));
            }
            let literal = Literal { cell, number: number as Number, holds: !name.ends_with('!') };
            rule.literals.push(literal);
            rule.push_word(literal.in_words(board));
        }
        Ok(rule)
    }

    /// If there are as many words as cells, each word is a cell's label. Otherwise each character is.
    fn parse_map(&'static self, words: &[&str], board: &Board) -> Result<Rule, RuleErrorKind> {
        let joined = words.concat();
        let labels: Vec<&str> = if words.len() == board.count_on_board() {
            words.into()
        } else {
            joined.split_inclusive(|_any_character| true).collect()
        };
        if labels.len() != board.count_on_board() {
            return Err(RuleErrorKind::MapSize(labels.len(), board.count_on_board()));
        }
        if !joined.chars().all(|c| c.is_ascii_graphic()) {
            return Err(self.usage());
        }
        let mut rule = Rule { regions: regions_of(&labels, board)?, ..self.bare_rule() };
        let are_single_characters = joined.len() == board.count_on_board();
        rule.push_word(labels.join(if are_single_characters { "" } else { " " }));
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
        let (_, rest) = line.split_once(first)?;
        Some(rest)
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

    /// If its cells run from edge to edge in a straight line: the place outside the grid from which
    /// they start, and the step from one to the next, in rows down and columns to the right.
    pub fn ray(&self, board: &Board) -> Option<(Coordinates, (isize, isize))> {
        // A single cell can fit several steps. The diagonal ones are tried first.
        const STEPS: [(isize, isize); 8] =
            [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)];
        let signed_place = |&cell: &Cell| {
            let (row, column) = board.place(cell);
            (row as isize, column as isize)
        };
        let rows = 1..=board.rows() as isize;
        let columns = 1..=board.columns() as isize;
        let is_inside =
            |(row, column): &(isize, isize)| rows.contains(row) && columns.contains(column);
        let (row, column) = self.cells.first().map(signed_place).filter(is_inside)?;
        for (down, right) in STEPS {
            let row_before = row - down;
            let column_before = column - right;
            if is_inside(&(row_before, column_before)) {
                continue;
            }
            let line = (0..).map(|i| (row + i * down, column + i * right)).take_while(is_inside);
            if line.eq(self.cells.iter().map(signed_place)) {
                return Some(((row_before as usize, column_before as usize), (down, right)));
            }
        }
        None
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

    /// Appends a word to the rule's text.
    fn push_word(&mut self, word: impl fmt::Display) {
        let _ = write!(self.text, " {word}");
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl RuleError {
    /// Whether the error quotes this rule.
    pub(crate) fn concerns(&self, rule: &Rule) -> bool {
        self.rule == excerpt(rule.text())
    }
}
