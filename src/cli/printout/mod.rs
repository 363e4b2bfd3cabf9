//! What a command prints about one puzzle: the record that came in, and the command's result.
//!
//! Each command has its own type of result. The methods of [`Printout`] say, for all of them, what
//! goes into the columns that they share.

mod explanation;
mod status;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use super::message::Message;
use crate::format::{
    EarlierResult, Field, Metadata, Passthrough, Record, Strength, Symbols, lines_beside_cells,
};
use crate::grid::{Board, Puzzle, Shape, Solution, Value};
use crate::search::Question;
pub(super) use explanation::{
    BlamedGivens, Explanation, Propagated, Rated, RedundantClues, RedundantRule,
};
pub(super) use status::Status;

pub(super) struct Printout<'a> {
    /// `sudoku-gen` has no record, and `model2sudoku` has one only with `--puzzle`.
    pub record: Option<&'a Record>,
    pub status: Status,
    /// The reason for the status, where the status alone does not say enough.
    pub message: Option<&'a Message>,
    pub result: CommandResult<'a>,
}

pub(super) enum CommandResult<'a> {
    /// `run`.
    Run(RunResult<'a>),
    /// `model2sudoku`.
    Model(ModelResult<'a>),
    /// `sudoku-gen`.
    Generated(GeneratedResult<'a>),
    /// `sudoku-dict lookup`: a grid of the dictionary that solves the puzzle.
    Lookup(Option<&'a Solution>),
    /// `sudoku-explain show`, which adds nothing to the record.
    Show,
    /// `sudoku-explain split`: one of the parts, each of which is printed by itself.
    Part(&'a Puzzle),
    /// `sudoku-explain split`, for a puzzle that has no solution or could not be split.
    NoParts { solver: &'a str },
    /// `sudoku-explain show` or `split`, for a puzzle that is left out because the format would lose
    /// its rules or its box.
    Unwritable { solver: Option<&'a str> },
    /// The other topics of `sudoku-explain`, of which `propagate` and `canonical` name no solver.
    Explained { solver: Option<&'a str>, explanation: &'a Explanation },
}

pub(super) struct RunResult<'a> {
    pub solver: &'a str,
    pub question: Question,
    pub answer: RunAnswer<'a>,
    /// Under `--certify`: whether a checked proof backs the status.
    pub certified: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum RunAnswer<'a> {
    /// The puzzle was not searched, or the search broke down.
    Nothing,
    /// Up to two solutions, or the next one of a list.
    Solutions(&'a [Solution]),
    Count(SolutionCount),
}

/// It displays as `7` if it is complete, and else as `7+`.
#[derive(Clone, Copy)]
pub(super) struct SolutionCount {
    pub solutions: u64,
    /// The puzzle is known to have no further solution.
    pub is_complete: bool,
}

impl fmt::Display for SolutionCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.solutions, if self.is_complete { "" } else { "+" })
    }
}

/// What one of a solver's answers came to.
pub(super) struct ModelResult<'a> {
    /// The solver's output.
    pub path: &'a Path,
    /// The position of the answer in that output, from 1.
    pub index: u64,
    /// The puzzle that was encoded, as far as it is known.
    pub puzzle: Option<&'a Puzzle>,
    pub symbols: &'a Symbols,
    pub solution: Option<&'a Solution>,
}

pub(super) struct GeneratedResult<'a> {
    /// From 1.
    pub index: u64,
    pub puzzle: &'a Puzzle,
    /// `None` if the puzzle may have none.
    pub solution: Option<&'a Solution>,
    /// The puzzle is known to have no other solution.
    pub is_unique: bool,
    /// Every puzzle of the series is classic and has the usual box, so that a line can hold it.
    pub fits_one_line: bool,
}

impl<'a> Printout<'a> {
    /// The file that the result is about.
    pub fn source(&self) -> Option<&'a Path> {
        match &self.result {
            CommandResult::Model(model) => Some(model.path),
            _ => Some(&self.record?.path),
        }
    }

    /// The position in that file, or among the generated puzzles, from 1.
    pub fn index(&self) -> u64 {
        match &self.result {
            CommandResult::Model(model) => model.index,
            CommandResult::Generated(generated) => generated.index,
            _ => self.record.map_or(1, |record| record.index),
        }
    }

    /// Where the puzzle starts in [`Self::source`], if that is a file of puzzles.
    pub fn line(&self) -> Option<usize> {
        match &self.result {
            CommandResult::Model(_) => None,
            _ => self.record.map(Record::line),
        }
    }

    /// `None` also if the record is [passed on unread](Self::is_passed_on_unread).
    pub fn puzzle(&self) -> Option<&'a Puzzle> {
        if self.is_passed_on_unread() {
            return None;
        }
        match &self.result {
            CommandResult::Model(model) => model.puzzle,
            CommandResult::Generated(generated) => Some(generated.puzzle),
            CommandResult::Part(part) => Some(part),
            CommandResult::Unwritable { .. } => None,
            _ => self.record?.puzzle(),
        }
    }

    pub fn board(&self) -> Option<&'a Board> {
        match self.puzzle() {
            Some(puzzle) => Some(puzzle.board()),
            None => self.solutions().first().map(Solution::board),
        }
    }

    pub fn shape(&self) -> Option<Shape> {
        self.board().map(Board::shape)
    }

    pub fn symbols(&self) -> Cow<'a, Symbols> {
        if let CommandResult::Model(model) = &self.result {
            return Cow::Borrowed(model.symbols);
        }
        match self.record.map(|record| &record.entry) {
            Some(Ok(entry)) => Cow::Borrowed(&entry.symbols),
            _ => Cow::default(),
        }
    }

    /// Whether the format is `line`, and not `grid`, if the user has not chosen one.
    pub fn prefers_one_line(&self) -> bool {
        let came_on_one_line = self.record.is_some_and(|record| record.on_one_line);
        let puzzle = self.record.and_then(Record::puzzle);
        match &self.result {
            CommandResult::Model(_) | CommandResult::Unwritable { .. } => false,
            CommandResult::Generated(generated) => generated.fits_one_line,
            CommandResult::Show => came_on_one_line && puzzle.is_none_or(Puzzle::is_usual),
            CommandResult::Part(_) | CommandResult::NoParts { .. } => {
                puzzle.map_or(came_on_one_line, Puzzle::is_usual)
            }
            CommandResult::Explained { explanation: Explanation::Rating(_), .. } => true,
            CommandResult::Explained { explanation: Explanation::Canonical(form), .. } => {
                came_on_one_line || form.as_ref().is_none_or(Puzzle::is_usual)
            }
            CommandResult::Run(_) | CommandResult::Lookup(_) | CommandResult::Explained { .. } => {
                came_on_one_line
            }
        }
    }

    pub fn solver(&self) -> Option<&'a str> {
        match &self.result {
            CommandResult::Run(run) => Some(run.solver),
            CommandResult::NoParts { solver } => Some(solver),
            CommandResult::Unwritable { solver } | CommandResult::Explained { solver, .. } => {
                *solver
            }
            _ => None,
        }
    }

    pub fn solutions(&self) -> &'a [Solution] {
        match self.result {
            CommandResult::Run(RunResult { answer: RunAnswer::Solutions(all), .. }) => all,
            CommandResult::Model(ModelResult { solution: Some(solution), .. })
            | CommandResult::Generated(GeneratedResult { solution: Some(solution), .. })
            | CommandResult::Lookup(Some(solution)) => std::slice::from_ref(solution),
            _ => &[],
        }
    }

    /// The puzzle's solution, if it has been found to be the only one.
    pub fn only_solution(&self) -> Option<Vec<Value>> {
        let is_unique = match &self.result {
            CommandResult::Generated(generated) => generated.is_unique,
            _ => self.status == Status::Unique,
        };
        if !is_unique {
            return None;
        }
        match self.explanation() {
            Some(Explanation::Candidates(Some(full_grid))) => Some(full_grid.givens()),
            Some(Explanation::Redundant(Some(clues))) => Some(clues.solution.values().into()),
            Some(Explanation::Rating(Some(rated))) => Some(rated.solution.values().into()),
            _ => self.solutions().first().map(|solution| solution.values().into()),
        }
    }

    pub fn explanation(&self) -> Option<&'a Explanation> {
        match self.result {
            CommandResult::Explained { explanation, .. } => Some(explanation),
            _ => None,
        }
    }

    /// The puzzle's variant rules, as the native format writes them.
    pub fn rules(&self) -> impl Iterator<Item = Cow<'a, str>> + use<'a> {
        self.puzzle().into_iter().flat_map(|puzzle| puzzle.rules().lines())
    }

    pub fn metadata(&self) -> Option<&'a Metadata> {
        self.record?.entry.as_ref().ok()?.metadata.as_deref()
    }

    /// The title and the author, as far as they are known, each with its key.
    pub fn credits(&self) -> impl Iterator<Item = (&'static str, &'a str)> + use<'a> {
        self.metadata().into_iter().flat_map(Metadata::credits)
    }

    /// Under `--fields`: what the record has kept of its input.
    pub fn passthrough(&self) -> Option<&'a Passthrough> {
        self.record?.passthrough.as_deref()
    }

    /// Under `--fields`: whether it is unclear what the record's puzzle is. The record is then printed
    /// without a box, by which later commands know not to read it. A puzzle that this command only
    /// does not take, as `rate` does not take a killer, keeps its box and its rules.
    fn is_passed_on_unread(&self) -> bool {
        let Some(record) = self.record else { return false };
        if self.passthrough().and_then(Passthrough::text).is_none() {
            return false;
        }
        match &record.entry {
            Ok(entry) => self.status == Status::Invalid && entry.doubt_about_box().is_some(),
            Err(_) => true,
        }
    }

    /// Under `--fields`: the text of an invalid record as it was written, which is printed in place of
    /// its puzzle. A sound puzzle of several lines is printed as a line, so that it reads back.
    pub fn refused_text(&self) -> Option<&'a Field> {
        let text = self.passthrough()?.text()?;
        let is_invalid_line = self.status == Status::Invalid && self.record?.on_one_line;
        (is_invalid_line || self.is_passed_on_unread()).then_some(text)
    }

    /// The board and the variant rules as a JSON list, if there are any. A record that is passed on unread
    /// has those that were listed beside its text.
    pub fn rules_as_json(&self) -> Option<String> {
        if self.is_passed_on_unread() {
            return Some(self.passthrough()?.rules.as_ref()?.to_json());
        }
        let rules = lines_beside_cells(self.puzzle()?);
        if rules.is_empty() { None } else { Some(serde_json::json!(rules).to_string()) }
    }

    /// Under `--fields`: the results of earlier commands, except those that this command replaces.
    pub fn earlier_results(&self) -> impl Iterator<Item = &'a EarlierResult> {
        let all = self.passthrough().into_iter().flat_map(|passthrough| &passthrough.results);
        all.filter(|earlier| !self.replaces(earlier.result.set))
    }

    /// Whether the command replaces the set of results that begins with this name. That does not
    /// depend on the record: `run` gives `solutions` even where it finds none.
    fn replaces(&self, set: &str) -> bool {
        match &self.result {
            CommandResult::Run(run) => match set {
                "solutions" => !matches!(run.question, Question::Count(_)),
                "count" => matches!(run.question, Question::Count(_) | Question::List(_)),
                "certified" => run.certified.is_some(),
                _ => false,
            },
            CommandResult::Model(_) | CommandResult::Generated(_) | CommandResult::Lookup(_) => {
                set == "solutions"
            }
            CommandResult::Explained { explanation, .. } => set == explanation.key(),
            // What is true of a whole puzzle is not true of its parts.
            CommandResult::Part(_) | CommandResult::NoParts { .. } => true,
            CommandResult::Show | CommandResult::Unwritable { .. } => false,
        }
    }

    /// Each text in the input that was not read, though it may be a rule.
    pub fn unread(&self) -> Vec<String> {
        self.record.map_or(Vec::new(), |record| record.unread.quotes(Strength::Mentioned))
    }
}
