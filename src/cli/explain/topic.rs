//! What each subcommand asks about a puzzle, and its answer as a status and something to show.

use crate::cli::message::Message;
use crate::cli::outcome::Outcome;
use crate::cli::printout::{
    BlamedGivens, Explanation, Propagated, Rated, RedundantClues, RedundantRule, Status,
};
use crate::explain::{self, CanonicalError, Redundancy, Repair};
use crate::format::Record;
use crate::grid::Puzzle;
use crate::rate;
use crate::search::ActiveSearch;
use crate::solver::SearchError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Show,
    Candidates,
    Redundant,
    Repair,
    Rate,
    Canonical,
    Propagate,
    Split { parts: usize },
}

pub(super) struct TopicAnswer {
    pub outcome: Outcome,
    pub result: TopicResult,
}

pub(super) enum TopicResult {
    /// The puzzle itself is all that there is to show.
    Shown,
    /// There are none if the puzzle has no solution, or could not be split.
    Parts(Vec<Puzzle>),
    Explained(Explanation),
}

impl TopicAnswer {
    fn explained(outcome: Outcome, explanation: Explanation) -> Self {
        Self { outcome, result: TopicResult::Explained(explanation) }
    }
}

impl Topic {
    /// Whether the output says which solver answered.
    pub fn names_solver(self) -> bool {
        !matches!(self, Self::Show | Self::Canonical | Self::Propagate)
    }

    /// How many small puzzles a worker takes at once. The quick topics take many, since passing each
    /// puzzle between threads would cost about as much as answering it.
    pub fn puzzles_per_chunk(self) -> usize {
        if matches!(self, Self::Show | Self::Rate | Self::Canonical) { 64 } else { 4 }
    }

    pub fn explain(
        self,
        record: &Record,
        search: &ActiveSearch,
    ) -> Result<TopicAnswer, SearchError> {
        let puzzle = match &record.entry {
            Ok(entry) => &entry.puzzle,
            Err(error) => return Ok(self.only_status(Outcome::unreadable(record, error))),
        };
        let answer = match self {
            Self::Show => Some(self.only_status(Outcome::yes(Status::Read))),
            Self::Candidates => candidates(puzzle, search)?,
            Self::Redundant => redundant(puzzle, search)?,
            Self::Repair => Some(repair(record, puzzle, search)?),
            Self::Rate => rate(record, puzzle, search)?,
            Self::Canonical => Some(canonical(record, puzzle, search)?),
            Self::Propagate => propagate(puzzle, search)?,
            Self::Split { parts } => split(puzzle, parts, search)?,
        };
        Ok(answer.unwrap_or_else(|| self.only_status(Outcome::unsolvable(record))))
    }

    /// The answer that has nothing to show but this outcome.
    pub fn only_status(self, outcome: Outcome) -> TopicAnswer {
        let explanation = match self {
            Self::Show => return TopicAnswer { outcome, result: TopicResult::Shown },
            Self::Split { .. } => {
                return TopicAnswer { outcome, result: TopicResult::Parts(Vec::new()) };
            }
            Self::Candidates => Explanation::Candidates(None),
            Self::Redundant => Explanation::Redundant(None),
            Self::Repair => Explanation::Repair { givens: None, rules: Vec::new() },
            Self::Rate => Explanation::Rating(None),
            Self::Canonical => Explanation::Canonical(None),
            Self::Propagate => Explanation::Propagate(None),
        };
        TopicAnswer::explained(outcome, explanation)
    }
}

fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.board().cells().all(|cell| puzzle.given(cell).is_some())
}

/// `None` if the puzzle has no solution.
fn candidates(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Option<TopicAnswer>, SearchError> {
    let Some(marks) = explain::candidates(puzzle, search)? else { return Ok(None) };
    let status = if is_full(&marks) { Status::Unique } else { Status::Multiple };
    Ok(Some(TopicAnswer::explained(Outcome::yes(status), Explanation::Candidates(Some(marks)))))
}

/// `None` if propagation ends in a contradiction.
fn propagate(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Option<TopicAnswer>, SearchError> {
    let Some(marks) = explain::propagate(puzzle, search.options(), search.budget())? else {
        return Ok(None);
    };
    let (status, propagated) = if is_full(&marks) {
        (Status::Solved, Propagated::Solved(marks))
    } else {
        (Status::Open, Propagated::Open(marks))
    };
    Ok(Some(TopicAnswer::explained(Outcome::yes(status), Explanation::Propagate(Some(propagated)))))
}

/// `None` if the puzzle has no solution.
fn split(
    puzzle: &Puzzle,
    count: usize,
    search: &ActiveSearch,
) -> Result<Option<TopicAnswer>, SearchError> {
    let parts = explain::split(puzzle, count, search)?;
    if parts.is_empty() {
        return Ok(None);
    }
    Ok(Some(TopicAnswer { outcome: Outcome::yes(Status::Read), result: TopicResult::Parts(parts) }))
}

/// `None` if the puzzle has no solution.
fn redundant(puzzle: &Puzzle, search: &ActiveSearch) -> Result<Option<TopicAnswer>, SearchError> {
    let rule_at = |index: usize| RedundantRule {
        number: index + 1,
        text: puzzle.rules().variants()[index].text().into(),
    };
    Ok(match explain::redundant(puzzle, search)? {
        Redundancy::Unsolvable => None,
        Redundancy::Multiple => Some(Topic::Redundant.only_status(Outcome::no(Status::Multiple))),
        Redundancy::Unique { cells, rules, solution } => {
            let rules = rules.into_iter().map(rule_at).collect();
            let clues = RedundantClues { givens: cells, rules, solution };
            let explanation = Explanation::Redundant(Some(clues));
            Some(TopicAnswer::explained(Outcome::yes(Status::Unique), explanation))
        }
    })
}

/// `None` if the puzzle has no solution.
fn rate(
    record: &Record,
    puzzle: &Puzzle,
    search: &ActiveSearch,
) -> Result<Option<TopicAnswer>, SearchError> {
    if !puzzle.board().is_classic_but_for_lowest() {
        let cause = "only a board of N by N cells and N values can be rated, and not a raw one or one with extra cells";
        return Ok(Some(Topic::Rate.only_status(Outcome::invalid(Message::about(record, cause)))));
    }
    let puzzle = &puzzle.with_candidates_rules_as_marks().map_err(SearchError::fault)?;
    if let Some(rule) = puzzle.rules().first_beyond_houses() {
        let cause = format!("only rules that are houses can be rated, and `{rule}` is not one");
        return Ok(Some(Topic::Rate.only_status(Outcome::invalid(Message::about(record, cause)))));
    }
    let mut solutions = search.solutions(puzzle, 2)?;
    let Some(solution) = solutions.pop() else { return Ok(None) };
    if !solutions.is_empty() {
        return Ok(Some(Topic::Rate.only_status(Outcome::no(Status::Multiple))));
    }
    let rating = rate::rate(puzzle, &solution, search.budget())?;
    let rated = Rated { rating, givens: puzzle.given_cells().count(), solution };
    Ok(Some(TopicAnswer::explained(Outcome::yes(Status::Unique), Explanation::Rating(Some(rated)))))
}

fn canonical(
    record: &Record,
    puzzle: &Puzzle,
    search: &ActiveSearch,
) -> Result<TopicAnswer, SearchError> {
    let refuse = |message| Ok(Topic::Canonical.only_status(Outcome::invalid(message)));
    let form = match explain::canonical(puzzle, search.budget()) {
        Ok(form) => form,
        Err(CanonicalError::Stopped(stop)) => return Err(stop.into()),
        Err(refusal) => return refuse(Message::about(record, refusal)),
    };
    // Another box has other symmetries, so a box that was guessed wrongly gives a wrong form.
    if let Some(doubt) = Message::doubt_about_box(record)
        && search.solutions(puzzle, 1)?.is_empty()
    {
        return refuse(doubt);
    }
    Ok(TopicAnswer::explained(Outcome::yes(Status::Read), Explanation::Canonical(Some(form))))
}

fn repair(
    record: &Record,
    puzzle: &Puzzle,
    search: &ActiveSearch,
) -> Result<TopicAnswer, SearchError> {
    let repair = explain::repair(puzzle, search)?;
    let rules = explain::rules_to_blame(puzzle, &repair, search)?;
    let outcome = if matches!(repair, Repair::Needless) {
        Outcome::yes(Status::Solved)
    } else {
        let message = || Some(Message::about(record, note_on_rules(&repair, &rules)?));
        Outcome::unsolvable(record).or_message(message)
    };
    // If the box was guessed wrongly, no given or rule is to blame.
    if outcome.status == Status::Invalid {
        return Ok(Topic::Repair.only_status(outcome));
    }
    let givens = blamed_givens(repair);
    Ok(TopicAnswer::explained(outcome, Explanation::Repair { givens, rules }))
}

fn blamed_givens(repair: Repair) -> Option<BlamedGivens> {
    match repair {
        Repair::Needless => Some(BlamedGivens::AnyOf(Vec::new())),
        Repair::AnyOf(suspects) => Some(BlamedGivens::AnyOf(suspects)),
        Repair::AllOf(cells) => Some(BlamedGivens::AllOf(cells)),
        Repair::Hopeless => None,
    }
}

/// The output of `repair` names only givens. This names the rules to blame, or says that neither a
/// given nor a rule is.
fn note_on_rules(repair: &Repair, rules: &[String]) -> Option<String> {
    let list: String = rules.iter().map(|rule| format!("\n  rule {rule}")).collect();
    let which = if rules.len() == 1 { "this rule" } else { "any one of these rules" };
    Some(match (repair, rules) {
        (Repair::Hopeless, []) => {
            "no given is to blame, and no single rule; look for several faults, the pencil marks \
             or the box"
                .into()
        }
        (Repair::Hopeless, _) => {
            format!("no given is to blame; it is solvable without {which}:{list}")
        }
        (_, []) => return None,
        _ => format!("with all its givens, it is solvable without {which}:{list}"),
    })
}
