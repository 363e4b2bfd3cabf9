//! Each of a solver's answers as a checked grid, or as a message that says what to try.

use super::sources::{CarriedPuzzle, Decoding, ModelPuzzle, PuzzleSources};
use super::verdicts::NoAnswer;
use crate::cli::message::Message;
use crate::cli::outcome::Outcome;
use crate::cli::printout::Status;
use crate::format::Record;
use crate::grid::{Puzzle, Solution};
use crate::sat::{Answer, AnswerError, Model};

const MINISAT_ADVICE: &str = "\
run `minisat -verb=0 /dev/stdin /dev/stdout` in the pipe, or `minisat puzzle.cnf result.txt` and \
decode result.txt";

const VERDICT_ADVICE: &str = "expected a SAT solver's output, as from `sudoku2cnf FILE | kissat`";

const UNCLEAR_UNSAT: &str = "\
UNSAT follows a model, and the output does not show what it means; give --all if it ends the list \
of one formula's models, or --each if it is the answer for another formula";

/// A model's grid, and how it was decoded.
pub(super) struct Decoded<'a> {
    pub solution: Solution,
    pub decoding: Decoding<'a>,
}

/// The answer's grid, or else an outcome whose message says why there is none.
pub(super) fn decode<'a>(
    answer: Result<Answer, NoAnswer>,
    sources: &'a PuzzleSources,
    last_carried: &'a mut Option<CarriedPuzzle>,
) -> Result<Decoded<'a>, Outcome> {
    match answer.map_err(no_answer)? {
        Answer::Sat(model) => {
            let decoding = sources.find(&model, last_carried)?;
            let solution = checked_grid(&model, &decoding, sources)?;
            check_symbol_count(&solution, sources)?;
            Ok(Decoded { solution, decoding })
        }
        Answer::Unsat => Err(unsolvable(sources.record())),
        Answer::Unknown => Err(Outcome::undecided(Message::without_location("the solver gave up"))),
    }
}

fn checked_grid(
    model: &Model,
    decoding: &Decoding,
    sources: &PuzzleSources,
) -> Result<Solution, Outcome> {
    let numbering = decoding.numbering;
    let solution_of = |puzzle: &Puzzle| numbering.solution(model, puzzle);
    // No flag would help a model that fails the puzzle that it spells itself, so that gets no advice.
    let without_advice = |error| Outcome::solver_fault(Message::without_location(error));
    let with_advice = |error| sources.fault_with_advice(model, &error);
    match &decoding.puzzle {
        ModelPuzzle::Named { puzzle, carried } => {
            if let Some(carried) = carried {
                solution_of(carried).map_err(without_advice)?;
            }
            solution_of(puzzle).map_err(with_advice)
        }
        ModelPuzzle::Carried(puzzle) => solution_of(puzzle).map_err(without_advice),
        ModelPuzzle::OnlyRules(puzzle) => solution_of(puzzle).map_err(with_advice),
        ModelPuzzle::Unknown { shape } => numbering.decode(model, *shape).map_err(with_advice),
    }
}

fn check_symbol_count(solution: &Solution, sources: &PuzzleSources) -> Result<(), Outcome> {
    let values = solution.board().value_count();
    match sources.stated_symbol_count() {
        Some(count) if count != values => {
            let cause = format!("the grid has {values} values, but --symbols has {count}");
            Err(Outcome::invalid(Message::without_location(cause)))
        }
        _ => Ok(()),
    }
}

/// `record` is that of `--puzzle`.
fn unsolvable(record: Option<&Record>) -> Outcome {
    let mut cause = String::from("unsolvable: the solver found no model");
    if let Some(contradiction) = record.and_then(Message::plain_contradiction) {
        cause += &format!(" ({contradiction})");
    }
    let outcome = record.map_or(Outcome::no(Status::Unsolvable), Outcome::unsolvable);
    outcome.or_message(|| Some(Message::without_location(cause)))
}

fn no_answer(reason: NoAnswer) -> Outcome {
    let invalid = |cause: String| Outcome::invalid(Message::without_location(cause));
    let NoAnswer::Unreadable(error) = reason else { return invalid(UNCLEAR_UNSAT.into()) };
    match error {
        AnswerError::ModelWithheld => invalid(format!("{error}; {MINISAT_ADVICE}")),
        AnswerError::NoVerdict => invalid(format!("{error}; {VERDICT_ADVICE}")),
        AnswerError::Io(_) => invalid(error.to_string()),
        _ => Outcome::solver_fault(Message::without_location(error)),
    }
}
