//! The named parts of a CSV or JSON record: which is the puzzle, and what the others say about it.

use std::collections::HashSet;

use super::options::{Column, ReadOptions, StoredSolutions};
use super::record::{Claim, Field, PossibleSolution, Record};
use super::unread::{self, Unread};
use super::{grid_text, token};
use crate::format::{Metadata, RulesText};
use crate::grid::Shape;

/// Names for a puzzle, the plainest first. Each may also be plural.
const PUZZLE_NAMES: &str = "puzzle quiz quizzes question problem givens initialboard initialgrid \
    mission unsolved sudoku grid board";

/// Names for a solution, the plainest first.
const SOLUTION_NAMES: [&str; 4] = ["solution", "answer", "solutions", "answers"];

/// The keys of our own output that hold names, messages or answers, and so no rules.
const OUR_KEYS: [&str; 6] =
    ["source", "solver", "message", "redundant", "redundant_rules", "repair"];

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
            // Here our own `solutions` is as good as any, so the plural does not rank lower.
            (None, StoredSolutions::Read) => rank_in("solution answer"),
            (None, _) => rank_in(PUZZLE_NAMES),
        };
        let mentions_solution = ["solution", "solved", "answer"].iter().any(|w| plain.contains(w));
        match puzzle_rank {
            Some(rank) => Self::Puzzle { rank },
            None if mentions_solution && !plain.contains("unsolved") => {
                let rank = SOLUTION_NAMES.iter().position(|&name| name == plain);
                Self::Solution { rank: rank.unwrap_or(usize::MAX) }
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

#[derive(Clone, Copy)]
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
        for line in text.lines() {
            record.unread.add(&unread::in_prose(line));
        }
    }
    record
}

/// What a record's other parts may say about its puzzle: further rules, its solution, its title
/// and its author.
#[derive(Default)]
pub(super) struct Notes {
    pub unread: Unread,
    possible_solutions: Vec<PossibleSolution>,
    metadata: Metadata,
}

impl Notes {
    pub fn of(others: &[Part], options: &ReadOptions) -> Self {
        let mut notes = Self::default();
        let prefixes = our_prefixes(others);
        for part in others {
            let is_ours = OUR_KEYS.iter().any(|key| is_our_own(part, key, &prefixes));
            if !part.role.is_solution() && !is_ours {
                notes.unread.add(&unread::in_field(part.name, part.text));
            }
            if let Some(claim) = claim_to_be_solution(part, &prefixes, options) {
                notes.possible_solutions.push(PossibleSolution { claim, text: part.text.into() });
            }
            // A title such as 2024 may be a number in JSON.
            let is_text = !part.is_json || token::is_digits(part.text);
            if is_text && let Some(credit) = notes.metadata.credit_mut(part.name) {
                *credit = part.text.trim().to_owned();
            } else if is_text && is_rules_text(part) {
                notes.metadata.rules_text = RulesText::new(part.text.trim().to_owned());
            }
        }
        notes
    }

    pub fn add(&mut self, more: Self) {
        self.unread.add(&more.unread);
        self.possible_solutions.extend(more.possible_solutions);
        self.metadata.fill_from(more.metadata);
    }

    pub fn give_to(self, record: &mut Record) {
        record.unread.add(&self.unread);
        record.possible_solutions.extend(self.possible_solutions);
        record.describe(self.metadata);
    }
}

/// Whether the part has the rules in words, and not just one word such as `classic`.
fn is_rules_text(part: &Part) -> bool {
    let is_named = ["rules", "ruleset"].iter().any(|name| part.name.eq_ignore_ascii_case(name));
    is_named && part.text.trim().contains(' ')
}

/// Gives the record its other parts as fields, if those are wanted.
pub(super) fn carry(record: &mut Record, others: &[Part], options: &ReadOptions) {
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

/// `None` if the part cannot be the solution.
fn claim_to_be_solution(
    part: &Part,
    prefixes: &HashSet<&str>,
    options: &ReadOptions,
) -> Option<Claim> {
    let Role::Solution { rank } = part.role else {
        let is_long = 2 * part.text.len() > token::shortest_grid(options);
        return is_long.then_some(Claim::Unnamed);
    };
    let is_gridlike = token::is_gridlike(part.text);
    if is_our_own(part, "solutions", prefixes) {
        return is_gridlike.then_some(Claim::Ours);
    }
    // `solutions` may count them, and the reasoning that leads to an `answer` is often called `solution`.
    let is_count = part.name.ends_with('s') && !is_gridlike;
    let is_prose = part.text.contains(' ')
        && token::words(part.text).filter(|word| token::is_title(word)).count() > 1;
    Some(if is_count || is_prose { Claim::OnlyByName } else { Claim::Named { rank } })
}

/// The prefixes under which the parts hold our own output, which always has `index` and `status`. The
/// last command's prefix is empty, and each further pass under `--fields` adds one to those before it.
fn our_prefixes<'a>(parts: &[Part<'a>]) -> HashSet<&'a str> {
    let prefixes_of = |key: &str| -> HashSet<&'a str> {
        parts.iter().filter_map(|part| part.name.strip_suffix(key)).collect()
    };
    &prefixes_of("index") & &prefixes_of("status")
}

/// Whether the part is this key of our own output.
fn is_our_own(part: &Part, key: &str, prefixes: &HashSet<&str>) -> bool {
    part.name.strip_suffix(key).is_some_and(|prefix| prefixes.contains(prefix))
}
