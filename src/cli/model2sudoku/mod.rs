//! `model2sudoku`: a solver's answer as a grid.

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::exit::{Command, Exit};
use super::flags::{self, PuzzleFlags};
use super::input::{self, Slot};
use super::numbering::Numbering;
use super::printer::{Format, Printer};
use super::record::{Record, Status};
use super::terminal;
use crate::encode::{Decoder, ModelError, NumberingKind, Preamble};
use crate::format::{self, ReadOptions, source};
use crate::grid::{Puzzle, Shape, Solution};
use crate::sat::{Answer, AnswerError, Answers, Model};

const EPILOGUE: &str = "\
Examples:
  sudoku2cnf puzzle.sudoku | kissat | model2sudoku --puzzle puzzle.sudoku
  sudoku2cnf puzzle.sudoku | picosat --all | model2sudoku --format line
  minisat puzzle.cnf result.txt; model2sudoku --puzzle puzzle.cnf result.txt
  kissat coursework.cnf | model2sudoku --numbering decimal

Exit codes:
  0  every model is a grid
  1  UNSAT, unless it only closes a list of models
  2  bad usage, no verdict in the input, or a failed write
  3  the solver gave up
  4  a model is cut off or wrong";

const MINISAT_ADVICE: &str = "\
run `minisat -verb=0 /dev/stdin /dev/stdout` in the pipe, or `minisat puzzle.cnf result.txt` and \
decode result.txt";

const SHAPE_ADVICE: &str = "; a Latin square or 1x1 needs --box, a jigsaw --puzzle FILE, and a compact formula --compact --puzzle FILE";

/// Print the grid in each model of a SAT solver's output.
///
/// Every grid is checked against the classic rules. Only with --puzzle is it checked against the
/// givens and the puzzle's own rules too.
#[derive(clap::Parser)]
#[command(name = "model2sudoku", version, after_help = EPILOGUE)]
pub(super) struct Args {
    /// The solver's output [default: standard input]
    file: Option<PathBuf>,

    /// The puzzle that was encoded, or the formula that `sudoku2cnf` wrote; without it, the givens cannot be checked
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    /// Take the K-th puzzle of that file, from 1
    #[arg(long, value_name = "K", requires = "puzzle", value_parser = flags::positive)]
    index: Option<u64>,

    /// Which variable says that row r, column c holds d; unused numbers are ignored
    #[arg(long, default_value = "standard")]
    numbering: Numbering,

    /// The formula came from `sudoku2cnf --compact`
    #[arg(long, requires = "puzzle")]
    compact: bool,

    /// How to print grids [default: box on a terminal, else grid]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

/// Turns answers into grids, or into messages that say what to try.
struct Interpreter {
    options: ReadOptions,
    puzzle: Option<Slot>,
    decoder: Decoder,
}

/// A grid, and an empty puzzle with the rules that only the flags gave it.
type Decoded = (Solution, Option<Puzzle>);

/// An answer that is no grid.
struct Failure {
    status: Status,
    exit: Exit,
    message: String,
}

impl Command for Args {
    fn lacks_input(&self) -> bool {
        self.file.is_none()
    }

    fn execute(self) -> anyhow::Result<Exit> {
        self.numbering.ensure_allows(self.compact)?;
        let path = input::or_stdin(self.file.clone());
        let both_stdin =
            input::is_stdin(&path) && self.puzzle.as_deref().is_some_and(input::is_stdin);
        ensure!(!both_stdin, "the solver's output and --puzzle cannot both be standard input");
        let (interpreter, name) = (self.interpreter()?, input::name(&path));
        let text =
            format::text(input::open(&path)?).with_context(|| format!("cannot read {name}"))?;
        let mut printer = Printer::new(self.format)?;
        let (mut exit, mut after_model) = (Exit::Yes, false);
        let mut answers = (1..).zip(Answers::new(text)).peekable();
        while let Some((index, answer)) = answers.next() {
            // A list of models ends in UNSAT, which then only says that there are no more.
            let is_unsat = matches!(answer, Ok(Answer::Unsat));
            if std::mem::replace(&mut after_model, !is_unsat)
                && is_unsat
                && answers.peek().is_none()
            {
                break;
            }
            let record =
                |status| Record { source: Some(&path), index, ..interpreter.record(status) };
            match interpreter.decode(answer) {
                Ok((solution, ruled)) => {
                    let record = Record { solutions: &[solution], ..record(Status::Solved) };
                    printer.print(&Record { puzzle: ruled.as_ref().or(record.puzzle), ..record })?
                }
                Err(Failure { status, exit: code, message }) => {
                    exit = exit.max(code);
                    let say =
                        if status == Status::Unsolvable { terminal::note } else { terminal::error };
                    say(format!("{name}: {message}"));
                    // These formats promise a record for each answer.
                    if matches!(self.format, Some(Format::Line | Format::Json | Format::Csv))
                        && status != Status::Invalid
                    {
                        printer.print(&Record { message: Some(&message), ..record(status) })?;
                    }
                }
            }
        }
        Ok(exit)
    }
}

impl Args {
    fn interpreter(&self) -> anyhow::Result<Interpreter> {
        let options = self.puzzles.options()?;
        let Some(path) = &self.puzzle else {
            let variables = self.variables(options.shape)?;
            let decoder = match options.shape.filter(|_| !options.rules.is_empty()) {
                Some(shape) => {
                    Decoder::of_puzzle(&options.rules.added_to(&Puzzle::empty(shape))?, variables)?
                }
                None => Decoder::of_shape(options.shape, variables),
            };
            return Ok(Interpreter { options, puzzle: None, decoder });
        };
        let (slot, variables) = self.read_puzzle(path, &options)?;
        let decoder = Decoder::of_puzzle(&slot.entry()?.puzzle, variables)?;
        Ok(Interpreter { options, puzzle: Some(slot), decoder })
    }

    /// The puzzle in a file of puzzles, or in the comments of a formula.
    fn read_puzzle(
        &self,
        path: &Path,
        options: &ReadOptions,
    ) -> anyhow::Result<(Slot, NumberingKind)> {
        let name = input::name(path);
        let mut text = format::text(input::open(path)?).context(name.clone())?;
        let preamble = Preamble::read(&mut text).context(name.clone())?;
        if let Some((puzzle, variables)) = preamble.puzzle().filter(|_| preamble.is_of_formula()) {
            let (symbols, side) = (options.symbols.clone(), puzzle.shape().side());
            ensure!(
                options.shape.is_none_or(|shape| shape == puzzle.shape()),
                "{name} has {} boxes, and --box differs",
                puzzle.shape()
            );
            ensure!(
                symbols.as_ref().is_none_or(|symbols| symbols.count() == side),
                "{name} needs {side} --symbols"
            );
            let puzzle = options.rules.added_to(&puzzle)?;
            return Ok((Slot::of(path, puzzle, symbols.unwrap_or_default()), variables));
        }
        let whole = Cursor::new(preamble.text).chain(text);
        let slots = source::slots_in(whole, path.into(), options.clone(), input::warn);
        let slot = input::one_slot(
            path,
            slots.map(|slot| Ok(slot?)),
            self.index,
            "pick one with --index K",
        )?;
        let variables = self.variables(Some(slot.entry()?.puzzle.shape()))?;
        Ok((slot, variables))
    }

    fn variables(&self, shape: Option<Shape>) -> anyhow::Result<NumberingKind> {
        Ok(match (self.numbering, shape) {
            (Numbering::Standard, _) if self.compact => NumberingKind::Compact,
            (Numbering::Standard, _) => NumberingKind::Standard,
            (Numbering::Decimal, None) => NumberingKind::Decimal(None),
            (Numbering::Decimal, Some(shape)) => {
                NumberingKind::Decimal(self.numbering.renaming(shape)?)
            }
        })
    }
}

impl Interpreter {
    fn record(&self, status: Status) -> Record<'_> {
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

    fn decode(&self, answer: Result<Answer, AnswerError>) -> Result<Decoded, Failure> {
        let (status, exit, message) = match answer {
            Ok(Answer::Sat(model)) => return self.solution(&model),
            Ok(Answer::Unsat) => {
                let cause = self.puzzle.as_ref().and_then(Slot::explain_unsolvable);
                let cause = cause.map_or(String::new(), |cause| format!(" ({cause})"));
                (
                    Status::Unsolvable,
                    Exit::No,
                    format!("unsolvable: the solver found no model{cause}"),
                )
            }
            Ok(Answer::Unknown) => (Status::Unknown, Exit::Undecided, "the solver gave up".into()),
            Err(error @ AnswerError::ModelWithheld) => {
                (Status::Invalid, Exit::BadInput, format!("{error}; {MINISAT_ADVICE}"))
            }
            Err(error @ AnswerError::NoVerdict) => {
                let advice = "expected a SAT solver's output, as from `sudoku2cnf FILE | kissat`";
                (Status::Invalid, Exit::BadInput, format!("{error}; {advice}"))
            }
            Err(error @ AnswerError::Io(_)) => (Status::Invalid, Exit::BadInput, error.to_string()),
            Err(error) => (Status::Error, Exit::SolverFault, error.to_string()),
        };
        Err(Failure { status, exit, message })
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
            _ => SHAPE_ADVICE,
        }
    }

    fn solution(&self, model: &Model) -> Result<Decoded, Failure> {
        let solution = self.decoder.solution(model).map_err(|error| {
            let advice = self.advice(model, &error);
            Failure {
                status: Status::Error,
                exit: Exit::SolverFault,
                message: format!("{error}{advice}"),
            }
        })?;
        match (&self.options.symbols, solution.shape().side()) {
            (Some(symbols), side) if symbols.count() != side => Err(Failure {
                status: Status::Invalid,
                exit: Exit::BadInput,
                message: format!(
                    "the grid has {side} values, but --symbols has {}",
                    symbols.count()
                ),
            }),
            _ => self.check_extra_rules(solution),
        }
    }

    /// Without a puzzle, the shape to which `--rule` applies is known only from the grid.
    fn check_extra_rules(&self, solution: Solution) -> Result<Decoded, Failure> {
        if self.puzzle.is_some() || self.options.rules.is_empty() {
            return Ok((solution, None));
        }
        let fail = |status, exit, message| Failure { status, exit, message };
        let ruled = self.options.rules.added_to(&Puzzle::empty(solution.shape()));
        let ruled =
            ruled.map_err(|error| fail(Status::Invalid, Exit::BadInput, error.to_string()))?;
        match Solution::check(&ruled, solution.values().into()) {
            Ok(solution) => Ok((solution, Some(ruled))),
            Err(fault) => {
                Err(fail(Status::Error, Exit::SolverFault, ModelError::from(fault).to_string()))
            }
        }
    }
}
