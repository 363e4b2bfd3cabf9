//! One result, as every output format sees it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::cli::message::Message;
use crate::format::Record;
use crate::format::{Field, Metadata, Strength, Symbols, push_line, push_puzzle_line};
use crate::grid::{Cell, Puzzle, Shape, Solution, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Status {
    #[default]
    Solved,
    Unique,
    Counted,
    Generated,
    Read,
    /// Propagation left a choice.
    Open,
    Found,
    Absent,
    Unsolvable,
    Multiple,
    Mismatch,
    Unknown,
    Invalid,
    Error,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unique => "unique",
            Self::Counted => "counted",
            Self::Generated => "generated",
            Self::Read => "read",
            Self::Open => "open",
            Self::Found => "found",
            Self::Absent => "absent",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Mismatch => "mismatch",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
            Self::Error => "error",
        }
    }

    /// Whether a grid is the answer, where a format has room for a grid or a word but not both.
    pub fn shows_grid(self) -> bool {
        matches!(self, Self::Solved | Self::Unique | Self::Found)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Count {
    pub solutions: u64,
    /// There are no more.
    pub complete: bool,
}

/// What `sudoku-explain` has to show.
pub(super) enum Explanation {
    /// There is only the status.
    None,
    /// The puzzle with narrower pencil marks.
    Marks(Puzzle),
    /// The puzzle with every cell given.
    Grid(Puzzle),
    /// The givens and the places of the rules that can each go alone, and the one solution.
    Redundant(Vec<Cell>, Vec<usize>, Solution),
    /// Givens of which any one may go, each with the only value that fits its cell, if one does.
    AnyOf(Vec<(Cell, Option<Value>)>),
    /// Givens that have to go together.
    AllOf(Vec<Cell>),
    /// Puzzles that are each printed as a record of its own.
    Parts(Vec<Puzzle>),
}

impl Explanation {
    /// The givens that it singles out.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::None | Self::Parts(_) | Self::Marks(_) | Self::Grid(_) => Vec::new(),
            Self::Redundant(cells, ..) | Self::AllOf(cells) => cells.clone(),
            Self::AnyOf(suspects) => suspects.iter().map(|&(cell, _)| cell).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Printout<'a> {
    pub source: Option<&'a Path>,
    pub index: u64,
    /// Where the puzzle starts in its file.
    pub line: Option<usize>,
    pub puzzle: Option<&'a Puzzle>,
    pub symbols: Cow<'a, Symbols>,
    pub on_one_line: bool,
    pub status: Status,
    pub solver: Option<&'a str>,
    pub solutions: &'a [Solution],
    pub count: Option<Count>,
    /// Whether a checked proof backs the status, if proofs were asked for.
    pub certified: Option<bool>,
    /// Why the status is not a plain answer.
    pub message: Option<&'a Message>,
    /// With the name of its key or column.
    pub explanation: Option<(&'static str, &'a Explanation)>,
    /// The rules without any one of which an unsolvable puzzle has a solution.
    pub rules_to_blame: &'a [String],
    /// The input's other columns, if they are to be shown.
    pub fields: Option<&'a [(String, Field)]>,
    /// What may be a rule in the input, and was not read.
    pub unread: Vec<String>,
    pub metadata: Option<&'a Metadata>,
    /// The one that the puzzle's file has, right or wrong.
    pub stored_solution: Option<&'a [Value]>,
    /// The puzzle is known to have no other solution than the first, though the status is not `unique`.
    pub is_unique: bool,
}

impl<'a> Printout<'a> {
    pub fn new(index: u64, status: Status) -> Self {
        Self { index, status, ..Self::default() }
    }

    pub fn about(record: &'a Record, status: Status) -> Self {
        Self {
            source: Some(&record.path),
            line: Some(record.line()),
            puzzle: record.puzzle(),
            symbols: record.entry.as_ref().map_or(Cow::default(), |e| Cow::Borrowed(&e.symbols)),
            on_one_line: record.on_one_line,
            unread: record.unread.quotes(Strength::Mentioned),
            metadata: record.entry.as_ref().ok().and_then(|entry| entry.metadata.as_deref()),
            stored_solution: record.stored_solution(),
            ..Self::new(record.index, status)
        }
    }

    pub fn shape(&self) -> Option<Shape> {
        self.puzzle.map(Puzzle::shape).or(self.solutions.first().map(Solution::shape))
    }

    pub fn rules(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.puzzle.into_iter().flat_map(|puzzle| puzzle.rules().lines())
    }

    /// The title and the author, as far as they are known, each with its key.
    pub fn credits(&self) -> impl Iterator<Item = (&'static str, &'a str)> + use<'a> {
        self.metadata.into_iter().flat_map(Metadata::credits)
    }

    /// The fields, each under a name that neither `taken` nor an earlier field has.
    pub fn distinct_fields(&self, taken: &[&str]) -> Option<Vec<(String, &'a Field)>> {
        let mut names: HashSet<String> = taken.iter().map(|&name| name.into()).collect();
        // How often each name has come. Counting keeps a thousand equal names short.
        let mut repeats = HashMap::new();
        let mut fields = Vec::new();
        for (own, value) in self.fields? {
            let (mut name, repeats) = (own.clone(), repeats.entry(own).or_insert(0));
            while !names.insert(name.clone()) {
                *repeats += 1;
                let number = if *repeats > 1 { repeats.to_string() } else { String::new() };
                name = format!("input{number}_{own}");
            }
            fields.push((name, value));
        }
        Some(fields)
    }

    /// The puzzle's solution, if it has been found to be the only one.
    pub fn only_solution(&self) -> Option<Vec<Value>> {
        match self.explanation {
            _ if self.status != Status::Unique && !self.is_unique => None,
            Some((_, Explanation::Marks(full))) => Some(full.givens()),
            Some((_, Explanation::Redundant(.., solution))) => Some(solution.values().into()),
            _ => self.solutions.first().map(|solution| solution.values().into()),
        }
    }

    /// Each rule that can go alone, with its place from 1. `None` if that was not asked.
    pub fn redundant_rules(&self) -> Option<Vec<(usize, &'a str)>> {
        let (key, explanation) = self.explanation?;
        let (Explanation::Redundant(_, places, _), Some(puzzle)) = (explanation, self.puzzle)
        else {
            return (key == "redundant").then(Vec::new);
        };
        Some(places.iter().map(|&i| (i + 1, puzzle.rules().variants()[i].text())).collect())
    }

    pub fn puzzle_line(&self) -> Option<String> {
        let mut line = String::new();
        push_puzzle_line(&mut line, self.puzzle?, &self.symbols);
        Some(line)
    }

    /// The explanation as one line: pencil marks, a grid, or names such as `r1c1 r4c7 rule3`.
    pub fn explanation_line(&self) -> Option<String> {
        let rules = self.redundant_rules().into_iter().flatten();
        self.line_with(rules.map(|(place, _)| format!("rule{place}")).collect())
    }

    /// The same for a format in which rules have a place of their own.
    pub fn line_without_rules(&self) -> Option<String> {
        self.line_with(Vec::new())
    }

    fn line_with(&self, rules: Vec<String>) -> Option<String> {
        let (mut line, shape, (_, explanation)) = (String::new(), self.shape()?, self.explanation?);
        let cells = explanation.cells().into_iter().map(|cell| shape.name(cell));
        let names: Vec<_> = cells.chain(rules).collect();
        match explanation {
            Explanation::None => return None,
            Explanation::Marks(puzzle) => {
                push_line(&mut line, shape, &puzzle.marks(), &self.symbols)
            }
            Explanation::Grid(puzzle) => {
                push_line(&mut line, shape, &puzzle.givens(), &self.symbols)
            }
            _ if names.is_empty() => line += "none",
            Explanation::AllOf(_) => line = names.join("+"),
            _ => line = names.join(" "),
        }
        Some(line)
    }

    pub fn solution_lines(&self) -> impl Iterator<Item = String> {
        self.solutions.iter().map(|solution| {
            let mut line = String::new();
            push_line(&mut line, solution.shape(), solution.values(), &self.symbols);
            line
        })
    }
}
