//! Each of a solver's answers as a checked grid, or as a message that says what to try.

use std::borrow::Cow;

use crate::cli::message::Message;
use crate::cli::outcome::Outcome;
use crate::cli::printout::Status;
use crate::encode::{Cnf, ModelError, Numbering, carried_by};
use crate::format::Record;
use crate::format::{ReadOptions, Symbols};
use crate::grid::{Puzzle, Solution};
use crate::sat::{Answer, AnswerError, Model, Payload, PayloadError};

const MINISAT_ADVICE: &str = "\
run `minisat -verb=0 /dev/stdin /dev/stdout` in the pipe, or `minisat puzzle.cnf result.txt` and \
decode result.txt";

const VERDICT_ADVICE: &str = "expected a SAT solver's output, as from `sudoku2cnf FILE | kissat`";

const PUZZLE_ADVICE: &str =
    "; a bare formula may need --puzzle FILE, and a compact one --compact too";

const SHAPE_ADVICE: &str = "\
; a bare formula of a Latin square or a jigsaw needs --box or --puzzle FILE, and a compact one \
--compact --puzzle FILE";

const GRID_ADVICE: &str = "\
; with --box or --puzzle FILE the fault can be named, and a compact formula needs --compact --puzzle FILE";

pub(super) struct Interpreter {
    options: ReadOptions,
    numbering: Numbering,
    /// That of `--puzzle`.
    record: Option<Record>,
    /// The puzzle of the latest model that spelt one. A list of models has the same in each.
    carried: Option<(Payload, Puzzle, Symbols)>,
}

/// A grid, with what only its model or `--rule` told of its puzzle.
pub(super) struct Decoded {
    pub solution: Solution,
    pub puzzle: Option<Puzzle>,
    pub symbols: Option<Symbols>,
}

impl From<PayloadError> for Outcome {
    fn from(error: PayloadError) -> Self {
        match error {
            PayloadError::Newer(_) => {
                Self::invalid(Message::without_location(format!("the puzzle in the model {error}")))
            }
            _ => Self::solver_fault(Message::without_location(format!(
                "the model is wrong: the puzzle in it {error}"
            ))),
        }
    }
}

impl From<ModelError> for Outcome {
    fn from(error: ModelError) -> Self {
        Self::solver_fault(Message::without_location(error))
    }
}

impl Interpreter {
    pub fn new(options: ReadOptions, numbering: Numbering, record: Option<Record>) -> Self {
        Self { options, numbering, record, carried: None }
    }

    pub fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    pub fn symbols(&self) -> Cow<'_, Symbols> {
        match self.record.as_ref().map(|record| &record.entry) {
            Some(Ok(entry)) => Cow::Borrowed(&entry.symbols),
            _ => self.options.symbols.as_ref().map_or(Cow::default(), Cow::Borrowed),
        }
    }

    pub fn decode(&mut self, answer: Result<Answer, AnswerError>) -> Result<Decoded, Outcome> {
        Err(match answer {
            Ok(Answer::Sat(model)) => return self.solution(&model),
            Ok(Answer::Unsat) => {
                let outcome = self
                    .record
                    .as_ref()
                    .map_or(Outcome::no(Status::Unsolvable), Outcome::unsolvable);
                let cause = self.record.as_ref().and_then(Message::plain_contradiction);
                let cause = cause.map_or(String::new(), |cause| format!(" ({cause})"));
                let message = format!("unsolvable: the solver found no model{cause}");
                Outcome {
                    message: outcome.message.or(Some(Message::without_location(message))),
                    ..outcome
                }
            }
            Ok(Answer::Unknown) => {
                Outcome::undecided(Message::without_location("the solver gave up"))
            }
            Err(error @ AnswerError::ModelWithheld) => {
                Outcome::invalid(Message::without_location(format!("{error}; {MINISAT_ADVICE}")))
            }
            Err(error @ AnswerError::NoVerdict) => {
                Outcome::invalid(Message::without_location(format!("{error}; {VERDICT_ADVICE}")))
            }
            Err(error @ AnswerError::Io(_)) => Outcome::invalid(Message::without_location(error)),
            Err(error) => Outcome::solver_fault(Message::without_location(error)),
        })
    }

    /// The grid has to solve the puzzle that the model spells, and that of the flags too.
    fn solution(&mut self, model: &Model) -> Result<Decoded, Outcome> {
        let payload =
            if self.numbering == Numbering::Standard { Payload::find(model)? } else { None };
        let decoded = match payload {
            Some(payload) if self.record.is_some() => {
                let symbols = self.solution_of_carried(model, payload)?.symbols;
                Decoded { symbols, ..self.solution_by_flags(model)? }
            }
            Some(payload) => self.solution_of_carried(model, payload)?,
            None => self.solution_by_flags(model)?,
        };
        let side = decoded.solution.shape().side();
        match self.options.symbols.as_ref().map(Symbols::count) {
            Some(count) if count != side => Err(Outcome::invalid(Message::without_location(
                format!("the grid has {side} values, but --symbols has {count}"),
            ))),
            _ => Ok(decoded),
        }
    }

    fn with_rules(&self, puzzle: &Puzzle) -> Result<Puzzle, Outcome> {
        self.options
            .rules
            .added_to(puzzle)
            .map_err(|error| Outcome::invalid(Message::without_location(error)))
    }

    fn solution_by_flags(&self, model: &Model) -> Result<Decoded, Outcome> {
        let fail = |error| {
            Outcome::solver_fault(Message::without_location(format!(
                "{error}{}",
                self.advice(model, &error)
            )))
        };
        let alone = || self.numbering.decode(model, self.options.shape).map_err(fail);
        let decode = |puzzle: &Puzzle| Cnf::for_decoding(puzzle, self.numbering).solution(model);
        let (solution, puzzle) = match self.record.as_ref().and_then(Record::puzzle) {
            Some(puzzle) => (decode(puzzle).map_err(fail)?, None),
            None if self.options.rules.is_empty() => (alone()?, None),
            None => {
                // Without --box, the shape to which the rules apply is known only from the grid.
                let shape =
                    self.options.shape.map_or_else(|| alone().map(|grid| grid.shape()), Ok)?;
                let puzzle = self.with_rules(&Puzzle::empty(shape))?;
                (decode(&puzzle).map_err(fail)?, Some(puzzle))
            }
        };
        Ok(Decoded { solution, puzzle, symbols: None })
    }

    fn solution_of_carried(&mut self, model: &Model, payload: Payload) -> Result<Decoded, Outcome> {
        let (puzzle, symbols) = match self.carried.take() {
            Some((last, puzzle, symbols)) if last == payload => (puzzle, symbols),
            _ => carried_by(&payload)
                .map(|(own, symbols)| Ok::<_, Outcome>((self.with_rules(&own)?, symbols)))??,
        };
        self.carried = Some((payload, puzzle.clone(), symbols.clone()));
        let shape = puzzle.shape();
        if self.options.shape.is_some_and(|flag| flag != shape) {
            return Err(Outcome::invalid(Message::without_location(format!(
                "the puzzle in the model has {shape} boxes, and --box differs"
            ))));
        }
        let solution = Cnf::for_decoding(&puzzle, Numbering::Standard).solution(model)?;
        let has_own_symbols = *self.symbols() != Symbols::default();
        Ok(Decoded {
            solution,
            puzzle: Some(puzzle),
            symbols: (!has_own_symbols).then_some(symbols),
        })
    }

    /// What to try for a model that gave no grid.
    fn advice(&self, model: &Model, error: &ModelError) -> &'static str {
        let shape =
            self.record.as_ref().and_then(Record::puzzle).map(Puzzle::shape).or(self.options.shape);
        let fits = |other: Numbering| other.decode(model, shape).is_ok();
        match self.numbering {
            Numbering::Standard if fits(Numbering::Decimal) => "; it fits --numbering decimal",
            Numbering::Compact if fits(Numbering::Decimal) => {
                "; it fits --numbering decimal, without --compact"
            }
            Numbering::Decimal if fits(Numbering::Standard) => "; it fits --numbering standard",
            _ if matches!(error, ModelError::CutOff(_)) => "",
            _ if self.record.is_some() => {
                "; check that --puzzle, --index and --compact match the formula"
            }
            _ if shape.is_some() => PUZZLE_ADVICE,
            _ if matches!(error, ModelError::NoGrid(_)) => GRID_ADVICE,
            _ => SHAPE_ADVICE,
        }
    }
}
