//! The named parts of a CSV or JSON record: which is the puzzle, and what the others say about it.

use super::options::{Column, ReadOptions, StoredSolutions};
use super::record::{Field, Record};
use super::{grid_text, token, unread};
use crate::grid::Shape;

/// Names for a puzzle, the plainest first. Each may also be plural.
const PUZZLE_NAMES: &str = "puzzle quiz quizzes question problem givens initialboard initialgrid \
    mission unsolved sudoku grid board";

const SOLUTION_NAMES: &str = "solution answer";

/// What a part's name says of its content. A lower rank is a plainer name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Puzzle { rank: usize },
    Other,
    Solution { rank: usize },
}

impl Role {
    pub fn of(name: &str, options: &ReadOptions) -> Self {
        let plain = name.trim().to_lowercase().replace(['_', '-', ' '], "");
        let rank_in = |names: &str| {
            let singular = plain.strip_suffix('s');
            names.split_whitespace().position(|name| name == plain || Some(name) == singular)
        };
        let puzzle_rank = match (&options.column, options.solutions) {
            (Some(Column::Name(stated)), _) => {
                (stated.to_lowercase() == name.trim().to_lowercase()).then_some(0)
            }
            (Some(Column::Number(stated)), _) => (stated.to_string() == name).then_some(0),
            (None, StoredSolutions::Read) => rank_in(SOLUTION_NAMES),
            (None, _) => rank_in(PUZZLE_NAMES),
        };
        let mentions_solution = ["solution", "solved", "answer"].iter().any(|w| plain.contains(w));
        match puzzle_rank {
            Some(rank) => Self::Puzzle { rank },
            None if mentions_solution && !plain.contains("unsolved") => {
                Self::Solution { rank: rank_in(SOLUTION_NAMES).unwrap_or(usize::MAX) }
            }
            None => Self::Other,
        }
    }

    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Puzzle { .. })
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution { .. })
    }
}

pub(super) struct Part<'a> {
    pub name: &'a str,
    pub role: Role,
    /// A string's content, or else the JSON as it was written.
    pub text: &'a str,
    pub is_json: bool,
}

/// The box that the record states, as our own output does.
pub(super) fn stated_box(parts: &[Part]) -> Option<Shape> {
    parts.iter().find(|part| part.name == "box")?.text.parse().ok()
}

/// The record of the part that holds the puzzle. Prose around its rows may tell of rules.
pub(super) fn puzzle(text: &str, line: usize, options: &ReadOptions) -> Record {
    let mut record = grid_text::record(text, line, options);
    if !record.on_one_line {
        unread::note(&mut record.unread, text.lines().flat_map(unread::in_text).flatten());
    }
    record
}

/// Gives the record what its other parts hold: things unread, its solution and its fields.
pub(super) fn attach(record: &mut Record, others: &[Part], options: &ReadOptions) {
    let may_be_rules = others.iter().filter(|part| !part.role.is_solution());
    unread::note(&mut record.unread, may_be_rules.filter_map(|p| unread::in_part(p.name, p.text)));
    let wants_solution = options.solutions == StoredSolutions::Pair || !record.unread.is_empty();
    if let (true, None, Some(puzzle)) = (wants_solution, &record.stored, record.puzzle()) {
        record.stored = solution(others, puzzle.shape(), options).map(Record::into_stored);
    }
    if options.fields {
        record.fields.extend(others.iter().map(field));
    }
}

pub(super) fn field(part: &Part) -> (String, Field) {
    let value = if part.is_json {
        Field::Json(part.text.lines().map(str::trim).collect())
    } else {
        Field::Text(part.text.into())
    };
    (part.name.into(), value)
}

/// The part that is most plainly named as the solution, or else a grid of the puzzle's size. The name
/// counts before the content, or a good `old_solution` would hide a damaged `solution`.
fn solution(others: &[Part], shape: Shape, options: &ReadOptions) -> Option<Record> {
    let options = options.or_shape(Some(shape));
    let read = |part: &Part| grid_text::record(part.text, 0, &options);
    // The reasoning that leads to an `answer` is often called `solution`, and `solutions` may count them.
    let is_other = |part: &&Part| {
        part.text.contains(' ')
            && token::words(part.text).filter(|w| token::is_title(w)).count() > 1
            || part.name.ends_with('s') && !token::is_gridlike(part.text)
    };
    let named = others.iter().filter(|part| part.role.is_solution() && !is_other(part));
    if let Some(part) = named.min_by_key(|part| part.role) {
        return Some(read(part));
    }
    let unnamed = others.iter().filter(|part| 2 * part.text.len() > shape.area());
    let grids = unnamed.filter_map(|part| grid_text::record_if_grid(part.text, 0, &options));
    grids.filter(|grid| !grid.has_blanks()).min_by_key(|grid| !grid.is_full())
}
