//! What each subcommand asks about a puzzle, and its answer as a status and something to show.

use crate::cli::message::Message;
use crate::cli::outcome::Outcome;
use crate::cli::printout::{Explanation, Status};
use crate::explain::{self, Redundancy, Repair};
use crate::format::Record;
use crate::grid::Puzzle;
use crate::search::Inquiry;
use crate::solver::SearchError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Show,
    Candidates,
    Redundant,
    Repair,
    Propagate,
    /// Into so many parts.
    Split(usize),
}

pub(super) struct TopicAnswer {
    pub outcome: Outcome,
    pub explanation: Explanation,
    /// For `repair`: the rules without any one of which there is a solution.
    pub rules_to_blame: Vec<String>,
}

impl From<Outcome> for TopicAnswer {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, explanation: Explanation::None, rules_to_blame: Vec::new() }
    }
}

impl Topic {
    /// The JSON key and CSV column of its answer.
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::Show | Self::Split(_) => None,
            Self::Candidates | Self::Propagate => Some("candidates"),
            Self::Redundant => Some("redundant"),
            Self::Repair => Some("repair"),
        }
    }

    pub fn needs_solver(self) -> bool {
        !matches!(self, Self::Show | Self::Propagate)
    }

    pub fn explain(self, record: &Record, inquiry: &Inquiry) -> Result<TopicAnswer, SearchError> {
        let puzzle = match &record.entry {
            Ok(entry) => &entry.puzzle,
            Err(error) => return Ok(Outcome::unreadable(record, error).into()),
        };
        let (yes, unsolvable) = (Outcome::yes, || Outcome::unsolvable(record));
        let is_full = |marks: &Puzzle| !marks.givens().contains(&0);
        let mut rules_to_blame = Vec::new();
        let (outcome, explanation) = match self {
            Self::Show => (yes(Status::Read), Explanation::None),
            Self::Candidates => match explain::candidates(puzzle, inquiry)? {
                None => (unsolvable(), Explanation::None),
                Some(marks) if is_full(&marks) => (yes(Status::Unique), Explanation::Marks(marks)),
                Some(marks) => (yes(Status::Multiple), Explanation::Marks(marks)),
            },
            Self::Split(count) => match explain::split(puzzle, count, inquiry)? {
                parts if parts.is_empty() => (unsolvable(), Explanation::None),
                parts => (yes(Status::Read), Explanation::Parts(parts)),
            },
            Self::Propagate => {
                match explain::propagate(puzzle, inquiry.options(), inquiry.budget())? {
                    None => (unsolvable(), Explanation::None),
                    Some(grid) if is_full(&grid) => (yes(Status::Solved), Explanation::Grid(grid)),
                    Some(marks) => (yes(Status::Open), Explanation::Marks(marks)),
                }
            }
            Self::Redundant => match explain::redundant(puzzle, inquiry)? {
                Redundancy::Unsolvable => (unsolvable(), Explanation::None),
                Redundancy::Multiple => (Outcome::no(Status::Multiple), Explanation::None),
                Redundancy::Unique { cells, rules, solution } => {
                    (yes(Status::Unique), Explanation::Redundant(cells, rules, solution))
                }
            },
            Self::Repair => {
                let repair = explain::repair(puzzle, inquiry)?;
                rules_to_blame = explain::rules_to_blame(puzzle, &repair, inquiry)?;
                let blame = blame(&repair, &rules_to_blame);
                let outcome = unsolvable().or_message(|| Some(Message::about(record, blame?)));
                match repair {
                    Repair::Needless => (yes(Status::Solved), Explanation::AnyOf(Vec::new())),
                    Repair::AnyOf(cells) => (outcome, Explanation::AnyOf(cells)),
                    Repair::AllOf(cells) => (outcome, Explanation::AllOf(cells)),
                    Repair::Hopeless => (outcome, Explanation::None),
                }
            }
        };
        Ok(TopicAnswer { outcome, explanation, rules_to_blame })
    }
}

/// What the cells that a repair names leave unsaid.
fn blame(repair: &Repair, rules: &[String]) -> Option<String> {
    let list: String = rules.iter().map(|rule| format!("\n  rule {rule}")).collect();
    let which = if rules.len() == 1 { "this rule" } else { "any one of these rules" };
    Some(match (repair, rules) {
        (Repair::Hopeless, []) => {
            "no given is to blame, and no single rule; look for several faults, the pencil marks or the box".into()
        }
        (Repair::Hopeless, _) => format!("no given is to blame; it is solvable without {which}:{list}"),
        (_, []) => return None,
        _ => format!("with all its givens, it is solvable without {which}:{list}"),
    })
}
