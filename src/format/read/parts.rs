//! Which of a record's words, columns or keys is the puzzle, and which its solution.

use std::cmp::Reverse;

use super::entry::{Entry, Item};
use super::error::{Cause, ReadError};
use super::event::{Event, Record};
use super::options::{Column, ReadOptions, StoredSolutions};
use super::{line, plain, token};

/// What the name of a column or key says of its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    Solution(SolutionName),
    Unknown,
}

/// How plainly a name says "solution", the plainest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SolutionName {
    Solution,
    /// Also `solutions`, which may be their count.
    Answer,
    /// Such as `old_solution` or `solved_grid`.
    Other,
}

/// A field with more digits and blanks than this, half of a 9x9, is a damaged grid if it has no letter.
const MOST_DIGITS_OF_A_NOTE: usize = 40;

const PUZZLE_NAMES: [&str; 9] =
    ["puzzle", "quiz", "quizzes", "question", "problem", "givens", "sudoku", "grid", "board"];
const SOLUTION_STEMS: [&str; 3] = ["solution", "solved", "answer"];

impl Role {
    pub fn of(name: &str, options: &ReadOptions) -> Self {
        if name.is_empty() {
            return Self::Unknown;
        }
        let name = name.trim().to_lowercase();
        let is_among = |names: &[&str]| names.contains(&name.strip_suffix('s').unwrap_or(&name));
        let is_solution =
            SOLUTION_STEMS.iter().any(|stem| name.contains(stem)) && !name.contains("unsolved");
        let is_puzzle = match (&options.column, options.solutions) {
            (Some(Column::Name(stated)), _) => stated.to_lowercase() == name,
            (Some(Column::Number(stated)), _) => stated.to_string() == name,
            (None, StoredSolutions::Read) => is_among(&SOLUTION_STEMS),
            (None, _) => is_among(&PUZZLE_NAMES) || PUZZLE_NAMES.contains(&&*name),
        };
        match (is_puzzle, is_solution) {
            (true, _) => Self::Puzzle,
            (false, true) if name == "solution" => Self::Solution(SolutionName::Solution),
            (false, true) if is_among(&["answer", "solution"]) => {
                Self::Solution(SolutionName::Answer)
            }
            (false, true) => Self::Solution(SolutionName::Other),
            (false, false) => Self::Unknown,
        }
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution(_))
    }
}

/// A part of a record that is a grid, or looks like a damaged one.
pub(super) struct GridPart {
    /// Its place in the record, from 0.
    pub place: usize,
    pub role: Role,
    /// How many cells or characters it has.
    pub size: usize,
    pub record: Record,
}

/// Reads a field or a string that should hold one grid, on one line or in rows.
pub(super) fn field(text: &str, line: usize, options: &ReadOptions) -> Record {
    let is_rows = text.trim().contains('\n') || text.contains("],");
    let events = is_rows.then(|| plain::read(line, text, options)).into_iter().flatten();
    let mut records = events.filter_map(Event::record);
    let Record { item, warning, .. } = match (records.next(), records.next()) {
        (Some(_), Some(_)) => Err(Cause::SeveralPuzzles.on_line(line)).into(),
        (Some(record), None) => record,
        (None, _) => line::read(line, text, options),
    };
    Record { warning, ..item.into() }
}

impl GridPart {
    /// `None` unless the field looks like a grid, or its name promises one.
    pub fn of(text: &str, role: Role, line: usize, options: &ReadOptions) -> Option<Self> {
        let (text, is_named) = (text.trim(), role != Role::Unknown);
        if !is_named && text.len() < line::shortest_word(options) {
            return None;
        }
        let record = field(text, line, options);
        let cells = text.matches(|c: char| c.is_ascii_digit() || token::is_blank_char(c)).count();
        let size = match &record.item {
            Ok(entry) => entry.puzzle.shape().area(),
            Err(ReadError { cause: Cause::Rounded { digits, .. }, .. }) if is_named => *digits,
            Err(_) if token::looks_like_puzzle(text) => text.len(),
            Err(_) if cells > MOST_DIGITS_OF_A_NOTE && !text.contains(char::is_alphabetic) => cells,
            Err(_) if role == Role::Solution(SolutionName::Solution) => 0,
            Err(_) if !is_named || token::is_digits(text) => return None,
            Err(_) => 0,
        };
        // The reasoning that leads to an `answer` is often called `solution`.
        let is_prose = role.is_solution() && text.contains(' ') && line::has_prose(text);
        let role = if is_prose { Role::Solution(SolutionName::Other) } else { role };
        Some(Self { place: 0, role, size, record })
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.record.item.as_ref().ok()
    }

    pub fn is_full(&self) -> bool {
        self.entry().is_some_and(Entry::is_full)
    }

    pub fn has_blanks(&self) -> bool {
        self.entry().is_some_and(|entry| !entry.is_full())
    }
}

/// Takes the puzzle out of a record's grids: the longest grid with blanks, unless names say more.
/// A solution never stands in for a damaged puzzle beside it.
pub(super) fn take_puzzle(grids: &mut Vec<GridPart>) -> Option<GridPart> {
    if grids.len() < 2 {
        return grids.pop();
    }
    let has_choice = grids.iter().any(|grid| !grid.role.is_solution());
    let best = |intact: bool| {
        let all = grids.iter().enumerate().filter(|(_, c)| c.entry().is_some() == intact);
        let eligible = all.filter(|(_, c)| !c.role.is_solution() || !has_choice);
        eligible.min_by_key(|(_, c)| (c.role != Role::Puzzle, Reverse(c.size), c.is_full()))
    };
    // A full grid gives way to a damaged one that has a quarter of its cells left, as it is then
    // likely the solution. A grid with blanks gives way only to a much longer one, or a named one.
    let is_meant = |damaged: &GridPart, intact: &GridPart| match intact.is_full() {
        _ if intact.role == Role::Puzzle => false,
        true => damaged.role == Role::Puzzle || 4 * damaged.size >= intact.size,
        false => {
            damaged.size
                > if damaged.role == Role::Puzzle { intact.size / 2 } else { 2 * intact.size }
        }
    };
    let (chosen, _) = match (best(true), best(false)) {
        (Some(intact), Some(damaged)) if is_meant(damaged.1, intact.1) => damaged,
        (intact, damaged) => intact.or(damaged)?,
    };
    Some(grids.remove(chosen))
}

/// Whether one of the others has as good a claim to be the puzzle.
pub(super) fn has_rival(puzzle: &GridPart, others: &[GridPart]) -> bool {
    others.iter().any(|other| {
        (other.size, other.role) == (puzzle.size, puzzle.role)
            && other.has_blanks()
            && puzzle.entry().zip(other.entry()).is_some_and(|(a, b)| a.puzzle != b.puzzle)
    })
}

/// The one that is most plainly named as the solution, else a full grid, else one of about the
/// puzzle's size. The name counts before the content, or a good `old_solution` would hide a damaged
/// `solution`.
pub(super) fn solution(size: usize, others: Vec<GridPart>) -> Option<Box<Item>> {
    let fits = |other: &GridPart| other.role.is_solution() || 2 * other.size > size;
    let rank = |other: &GridPart| match other.role {
        Role::Solution(name) => (false, name, !other.is_full()),
        _ => (true, SolutionName::Other, !other.is_full()),
    };
    others.into_iter().filter(fits).min_by_key(rank).map(|other| Box::new(other.record.item))
}
