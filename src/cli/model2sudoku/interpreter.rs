//! Each of a solver's answers as a checked grid, or as a message that says what to try.

use std::borrow::Cow;

use crate::cli::exit::Exit;
use crate::cli::input::Slot;
use crate::cli::record::{Record, Status};
use crate::encode::{Decoder, ModelError, NumberingKind};
use crate::format::ReadOptions;
use crate::grid::{Puzzle, Solution};
use crate::sat::{Answer, AnswerError, Model};

const MINISAT_ADVICE: &str = "\
run `minisat -verb=0 /dev/stdin /dev/stdout` in the pipe, or `minisat puzzle.cnf result.txt` and \
decode result.txt";

const VERDICT_ADVICE: &str = "\
expected a SAT solver's output, as from `sudoku2cnf FILE | kissat`; a bare model needs a line `SAT` \
above it";

const PUZZLE_ADVICE: &str = "; a jigsaw needs --puzzle FILE, and a compact formula --compact too";

const SHAPE_ADVICE: &str = "\
; with --box or --puzzle FILE, the fault can be named. A Latin square or 1x1 needs --box, a jigsaw \
--puzzle FILE, and a compact formula --compact --puzzle FILE";

pub(super) struct Interpreter {
    pub options: ReadOptions,
    pub puzzle: Option<Slot>,
    pub decoder: Decoder,
}

/// A grid, and an empty puzzle with the rules that only the flags gave it.
pub(super) type Decoded = (Solution, Option<Puzzle>);

/// An answer that is no grid.
pub(super) struct Failure {
    pub status: Status,
    pub exit: Exit,
    pub message: String,
}

impl Failure {
    fn bad_input(message: String) -> Self {
        Self { status: Status::Invalid, exit: Exit::BadInput, message }
    }

    fn solver_fault(message: String) -> Self {
        Self { status: Status::Error, exit: Exit::SolverFault, message }
    }
}

impl Interpreter {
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

    pub fn decode(&self, answer: Result<Answer, AnswerError>) -> Result<Decoded, Failure> {
        Err(match answer {
            Ok(Answer::Sat(model)) => return self.solution(&model),
            Ok(Answer::Unsat) => {
                let cause = self.puzzle.as_ref().and_then(Slot::explain_unsolvable);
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

    fn solution(&self, model: &Model) -> Result<Decoded, Failure> {
        let fail = |error| Failure::solver_fault(format!("{error}{}", self.advice(model, &error)));
        let solution = self.decoder.solution(model).map_err(fail)?;
        let side = solution.shape().side();
        match self.options.symbols.as_ref().map(|symbols| symbols.count()) {
            Some(count) if count != side => Err(Failure::bad_input(format!(
                "the grid has {side} values, but --symbols has {count}"
            ))),
            _ => self.check_extra_rules(solution),
        }
    }

    /// Without a puzzle, the shape to which `--rule` applies is known only from the grid.
    fn check_extra_rules(&self, solution: Solution) -> Result<Decoded, Failure> {
        if self.puzzle.is_some() || self.options.rules.is_empty() {
            return Ok((solution, None));
        }
        let ruled = self.options.rules.added_to(&Puzzle::empty(solution.shape()));
        let ruled = ruled.map_err(|error| Failure::bad_input(error.to_string()))?;
        match Solution::check(&ruled, solution.values().into()) {
            Ok(solution) => Ok((solution, Some(ruled))),
            Err(fault) => Err(Failure::solver_fault(ModelError::from(fault).to_string())),
        }
    }
}
