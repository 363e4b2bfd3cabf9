//! Each of a solver's answers as a checked grid, or as a message that says what to try.

use std::borrow::Cow;

use crate::cli::exit::Exit;
use crate::cli::input::Slot;
use crate::cli::record::{Record, Status};
use crate::encode::{Decoder, ModelError, NumberingKind, carried_by};
use crate::format::{ReadOptions, Symbols};
use crate::grid::{Puzzle, Solution};
use crate::sat::{Answer, AnswerError, Model, Payload, PayloadError};

const MINISAT_ADVICE: &str = "\
run `minisat -verb=0 /dev/stdin /dev/stdout` in the pipe, or `minisat puzzle.cnf result.txt` and \
decode result.txt";

const VERDICT_ADVICE: &str = "\
expected a SAT solver's output, as from `sudoku2cnf FILE | kissat`; a bare model needs a line `SAT` \
above it";

const PUZZLE_ADVICE: &str =
    "; a bare formula may need --puzzle FILE, and a compact one --compact too";

const SHAPE_ADVICE: &str = "\
; with --box or --puzzle FILE, the fault can be named. A bare formula of a Latin square or a jigsaw \
needs them, and a compact one --compact --puzzle FILE";

pub(super) struct Interpreter {
    options: ReadOptions,
    puzzle: Option<Slot>,
    decoder: Decoder,
    /// That of the latest model which had a payload. A list of models has the same in each.
    carried: Option<Carried>,
}

/// The puzzle that a model spells.
struct Carried {
    payload: Payload,
    /// With the rules of the flags.
    puzzle: Puzzle,
    symbols: Symbols,
    decoder: Decoder,
}

/// A grid, with what only its model or `--rule` told of its puzzle.
pub(super) struct Decoded {
    pub solution: Solution,
    pub puzzle: Option<Puzzle>,
    pub symbols: Option<Symbols>,
}

/// An answer that is no grid.
pub(super) struct Failure {
    pub status: Status,
    pub exit: Exit,
    pub message: String,
}

impl Failure {
    pub fn bad_input(message: String) -> Self {
        Self { status: Status::Invalid, exit: Exit::BadInput, message }
    }

    fn solver_fault(message: String) -> Self {
        Self { status: Status::Error, exit: Exit::SolverFault, message }
    }
}

impl From<PayloadError> for Failure {
    fn from(error: PayloadError) -> Self {
        match error {
            PayloadError::Newer(_) => Self::bad_input(format!("the puzzle in the model {error}")),
            _ => Self::solver_fault(format!("the model is wrong: the puzzle in it {error}")),
        }
    }
}

impl Interpreter {
    pub fn new(options: ReadOptions, puzzle: Option<Slot>, decoder: Decoder) -> Self {
        Self { options, puzzle, decoder, carried: None }
    }

    pub fn record(&self, status: Status) -> Record<'_> {
        match (&self.puzzle, &self.options.symbols) {
            (Some(slot), _) => {
                Record { on_one_line: false, line: None, ..Record::about(slot, status) }
            }
            (None, Some(symbols)) => {
                Record { symbols: Cow::Borrowed(symbols), ..Record::new(0, status) }
            }
            (None, None) => Record::new(0, status),
        }
    }

    pub fn decode(&mut self, answer: Result<Answer, AnswerError>) -> Result<Decoded, Failure> {
        Err(match answer {
            Ok(Answer::Sat(model)) => return self.solution(&model),
            Ok(Answer::Unsat) => {
                if let Some(doubt) = self.puzzle.as_ref().and_then(Slot::doubt_about_box) {
                    return Err(Failure::bad_input(doubt));
                }
                let cause = self.puzzle.as_ref().and_then(Slot::clash);
                let cause = cause.map_or(String::new(), |cause| format!(" ({cause})"));
                let message = format!("unsolvable: the solver found no model{cause}");
                Failure { status: Status::Unsolvable, exit: Exit::No, message }
            }
            Ok(Answer::Unknown) => {
                let message = "the solver gave up".into();
                Failure { status: Status::Unknown, exit: Exit::Undecided, message }
            }
            Err(error @ AnswerError::ModelWithheld) => {
                Failure::bad_input(format!("{error}; {MINISAT_ADVICE}"))
            }
            Err(error @ AnswerError::NoVerdict) => {
                Failure::bad_input(format!("{error}; {VERDICT_ADVICE}"))
            }
            Err(error @ AnswerError::Io(_)) => Failure::bad_input(error.to_string()),
            Err(error) => Failure::solver_fault(error.to_string()),
        })
    }

    /// What to try for a model that gave no grid.
    fn advice(&self, model: &Model, error: &ModelError) -> &'static str {
        let fits_other = self.decoder.fits_other_numbering(model);
        match self.decoder.variables() {
            NumberingKind::Standard if fits_other => "; it fits --numbering decimal",
            NumberingKind::Compact if fits_other => {
                "; it fits --numbering decimal, without --compact"
            }
            NumberingKind::Decimal(_) if fits_other => "; it fits --numbering standard",
            _ if matches!(error, ModelError::CutOff(_)) => "",
            _ if self.puzzle.is_some() => {
                "; check that --puzzle, --index and --compact match the formula"
            }
            _ if self.options.shape.is_some() => PUZZLE_ADVICE,
            _ => SHAPE_ADVICE,
        }
    }

    fn solution(&mut self, model: &Model) -> Result<Decoded, Failure> {
        let payload = match self.decoder.variables() {
            NumberingKind::Standard => Payload::find(model)?,
            NumberingKind::Compact | NumberingKind::Decimal(_) => None,
        };
        let decoded = match payload {
            Some(payload) => self.solution_of_carried(model, payload)?,
            None => self.check_extra_rules(self.solution_by_flags(model)?)?,
        };
        let side = decoded.solution.shape().side();
        match self.options.symbols.as_ref().map(|symbols| symbols.count()) {
            Some(count) if count != side => Err(Failure::bad_input(format!(
                "the grid has {side} values, but --symbols has {count}"
            ))),
            _ => Ok(decoded),
        }
    }

    fn solution_by_flags(&self, model: &Model) -> Result<Solution, Failure> {
        let fail = |error| Failure::solver_fault(format!("{error}{}", self.advice(model, &error)));
        self.decoder.solution(model).map_err(fail)
    }

    /// The grid has to solve the puzzle that the model spells, and that of `--puzzle` too.
    fn solution_of_carried(&mut self, model: &Model, payload: Payload) -> Result<Decoded, Failure> {
        let carried = match self.carried.take() {
            Some(carried) if carried.payload == payload => carried,
            _ => self.unpack(payload)?,
        };
        let solution = carried.decoder.solution(model);
        let solution = solution.map_err(|error| Failure::solver_fault(error.to_string()))?;
        let has_own_symbols = *self.record(Status::Solved).symbols != Symbols::default();
        let symbols = (!has_own_symbols).then(|| carried.symbols.clone());
        let puzzle = self.puzzle.is_none().then(|| carried.puzzle.clone());
        self.carried = Some(carried);
        if self.puzzle.is_some() {
            self.solution_by_flags(model)?;
        }
        Ok(Decoded { solution, puzzle, symbols })
    }

    fn unpack(&self, payload: Payload) -> Result<Carried, Failure> {
        let (puzzle, symbols) = carried_by(&payload)?;
        let shape = puzzle.shape();
        if self.options.shape.is_some_and(|flag| flag != shape) {
            let message = format!("the puzzle in the model has {shape} boxes, and --box differs");
            return Err(Failure::bad_input(message));
        }
        let puzzle = self.options.rules.added_to(&puzzle);
        let puzzle = puzzle.map_err(|error| Failure::bad_input(error.to_string()))?;
        let decoder = Decoder::of_puzzle(&puzzle, NumberingKind::Standard);
        Ok(Carried { payload, puzzle, symbols, decoder })
    }

    /// Without a puzzle, the shape to which `--rule` applies is known only from the grid.
    fn check_extra_rules(&self, solution: Solution) -> Result<Decoded, Failure> {
        if self.puzzle.is_some() || self.options.rules.is_empty() {
            return Ok(Decoded { solution, puzzle: None, symbols: None });
        }
        let ruled = self.options.rules.added_to(&Puzzle::empty(solution.shape()));
        let ruled = ruled.map_err(|error| Failure::bad_input(error.to_string()))?;
        match Solution::check(&ruled, solution.values().into()) {
            Ok(solution) => Ok(Decoded { solution, puzzle: Some(ruled), symbols: None }),
            Err(fault) => Err(Failure::solver_fault(ModelError::from(fault).to_string())),
        }
    }
}
