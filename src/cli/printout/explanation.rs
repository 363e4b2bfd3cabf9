//! What the topics of `sudoku-explain` find out about a puzzle.

use crate::explain::SuspectGiven;
use crate::grid::{Board, Cell, Puzzle, Solution};
use crate::rate::Rating;

/// Each topic holds `None` if it has nothing to show but a status, such as `unsolvable`.
pub(in crate::cli) enum Explanation {
    /// The puzzle, with the values that each cell holds in some solution as its pencil marks.
    Candidates(Option<Puzzle>),
    Propagate(Option<Propagated>),
    Redundant(Option<RedundantClues>),
    Repair {
        givens: Option<BlamedGivens>,
        /// The rules without any one of which the puzzle has a solution.
        rules: Vec<String>,
    },
    Rating(Option<Rated>),
    /// The puzzle in minlex form.
    Canonical(Option<Puzzle>),
}

impl Explanation {
    /// The name of its JSON key and CSV column, or of the first if it has several.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Candidates(_) | Self::Propagate(_) => "candidates",
            Self::Redundant(_) => "redundant",
            Self::Repair { .. } => "repair",
            Self::Rating(_) => "grade",
            Self::Canonical(_) => "canonical",
        }
    }
}

/// What unit propagation leaves of a puzzle.
pub(in crate::cli) enum Propagated {
    /// Every cell is given.
    Solved(Puzzle),
    /// Some cell has several pencil marks.
    Open(Puzzle),
}

/// How hard a unique puzzle is.
pub(in crate::cli) struct Rated {
    pub rating: Rating,
    /// How many givens it has.
    pub givens: usize,
    pub solution: Solution,
}

/// The givens and rules of a unique puzzle that can each go alone and leave it unique.
pub(in crate::cli) struct RedundantClues {
    pub givens: Vec<Cell>,
    pub rules: Vec<RedundantRule>,
    pub solution: Solution,
}

pub(in crate::cli) struct RedundantRule {
    /// Its position among the puzzle's rules, from 1.
    pub number: usize,
    pub text: String,
}

impl RedundantClues {
    /// Such as `r1c1 r4c7 rule3`.
    pub fn line(&self, board: &Board) -> String {
        let mut names = cell_names(&self.givens, board);
        names.extend(self.rules.iter().map(|rule| format!("rule{}", rule.number)));
        join_or_none(&names, " ")
    }

    /// Such as `r1c1 r4c7`, for a format in which the rules have a column of their own.
    pub fn line_of_givens(&self, board: &Board) -> String {
        join_or_none(&cell_names(&self.givens, board), " ")
    }

    pub fn rule_texts(&self) -> Vec<&str> {
        self.rules.iter().map(|rule| rule.text.as_str()).collect()
    }
}

/// The givens whose removal makes a puzzle solvable.
pub(in crate::cli) enum BlamedGivens {
    /// Any one of these may go. There are none if the puzzle is solvable as it is.
    AnyOf(Vec<SuspectGiven>),
    /// These have to go together.
    AllOf(Vec<Cell>),
}

impl BlamedGivens {
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::AnyOf(suspects) => suspects.iter().map(|suspect| suspect.cell).collect(),
            Self::AllOf(cells) => cells.clone(),
        }
    }

    /// `r1c1 r4c7` for a choice, and `r1c1+r4c7` for givens that have to go together.
    pub fn line(&self, board: &Board) -> String {
        let separator = match self {
            Self::AnyOf(_) => " ",
            Self::AllOf(_) => "+",
        };
        join_or_none(&cell_names(&self.cells(), board), separator)
    }
}

fn cell_names(cells: &[Cell], board: &Board) -> Vec<String> {
    cells.iter().map(|&cell| board.name(cell)).collect()
}

fn join_or_none(names: &[String], separator: &str) -> String {
    if names.is_empty() { "none".into() } else { names.join(separator) }
}
