//! `model2sudoku`: a solver's answer as a grid.

mod interpreter;
mod verdicts;

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::exit::{Command, Exit};
use super::flags::{NumberingFlags, PuzzleFlags};
use super::input;
use super::outcome::{Outcome, Summary};
use super::printer::{OutputFormat, Printer};
use super::printout::{CommandResult, ModelResult, Printout, Status};
use super::values;
use crate::cli::message::Message;
use crate::encode::{Numbering, Preamble};
use crate::format::{Entry, Record, SharedPath};
use crate::grid::Puzzle;
use crate::intake::source;
use crate::sat::Answers;
use interpreter::{Decoded, Interpreter};
use verdicts::{Runs, Verdicts, with_verdicts};

const EPILOGUE: &str = "\
Examples:
  sudoku2cnf puzzle.sudoku | kissat | model2sudoku
  sudoku2cnf puzzle.sudoku | picosat --all | model2sudoku --format line
  minisat puzzle.cnf result.txt; model2sudoku --puzzle puzzle.cnf result.txt
  parallel -k kissat -q ::: *.cnf | model2sudoku --each --format line
  kissat coursework.cnf | model2sudoku --numbering decimal

Exit codes:
  0  every model is a grid
  1  UNSAT, unless it only closes a list of models
  2  bad usage, no verdict in the input, an UNSAT that needs --all or --each, or a failed write
  3  the solver gave up
  4  a model is cut off or wrong";

/// Print the grid in each model of a SAT solver's output.
///
/// Every grid is checked against the rules. The formula of a variant, or of an unusual box or
/// symbols, carries its puzzle, whose givens are then checked too. A classic puzzle's are known only
/// with --puzzle. UNSAT is reported as the solver said it; `run` confirms it.
#[derive(clap::Parser)]
#[command(name = "model2sudoku", version, after_help = EPILOGUE)]
pub(super) struct Model2sudokuArgs {
    /// The solver's output [default: standard input]
    file: Option<PathBuf>,

    /// The puzzle that was encoded, or the formula that `sudoku2cnf` wrote; a classic puzzle's givens are checked only with it
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    /// Take the K-th puzzle of that file, from 1
    #[arg(long, value_name = "K", requires = "puzzle", value_parser = values::positive)]
    index: Option<u64>,

    /// The output lists the models of one formula, so UNSAT after them only means "no more"
    #[arg(long, conflicts_with = "each")]
    all: bool,

    /// The output is of separate runs, so every verdict gets its line
    #[arg(long)]
    each: bool,

    /// How to print grids [default: box on a terminal, else grid]
    #[arg(long)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    numbering: NumberingFlags,
}

impl Command for Model2sudokuArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        let path = input::or_stdin(self.file.clone())?.remove(0);
        input::ensure_one_stdin(&path, self.puzzle.as_deref(), "the solver's output and --puzzle")?;
        let (mut interpreter, name) = (self.interpreter()?, input::name(&path));
        let output = with_verdicts(input::text(&path)?).context(name.clone())?;
        let mut printer = Printer::new(self.format)?;
        let runs = match (self.all, self.each) {
            (true, _) => Runs::One,
            (_, true) => Runs::Separate,
            _ => Runs::AsShown,
        };
        let (mut verdicts, mut summary) =
            (Verdicts::new(Answers::new(output), runs), Summary::default());
        for index in 1.. {
            let Some(verdict) = verdicts.next() else { break };
            let is_verdict = verdict.as_ref().is_ok_and(Result::is_ok);
            let decoded = verdict.and_then(|answer| interpreter.decode(answer));
            let record = interpreter.record();
            let own_symbols = interpreter.symbols();
            let puzzle = record.and_then(Record::puzzle);
            let model =
                ModelResult { path: &path, index, puzzle, symbols: &own_symbols, solution: None };
            match decoded {
                Ok(Decoded { solution, puzzle, symbols }) => {
                    let result = CommandResult::Model(ModelResult {
                        solution: Some(&solution),
                        puzzle: puzzle.as_ref().or(model.puzzle),
                        symbols: symbols.as_ref().unwrap_or(model.symbols),
                        ..model
                    });
                    printer.print(&Printout {
                        record,
                        status: Status::Solved,
                        message: None,
                        result,
                    })?;
                }
                Err(Outcome { status, exit, message }) => {
                    let message = message.unwrap_or(Message::without_location(""));
                    summary.add(&Outcome {
                        status,
                        exit,
                        message: Some(Message::without_location(format!("{name}: {message}"))),
                    });
                    // Some formats promise a record for each answer. In a series, all need one.
                    let promises_record = matches!(
                        self.format,
                        Some(
                            OutputFormat::Line
                                | OutputFormat::Json
                                | OutputFormat::Csv
                                | OutputFormat::Link
                        )
                    );
                    let is_in_series = self.each || index > 1 || verdicts.has_more();
                    let is_due = if status == Status::Invalid {
                        is_verdict && is_in_series
                    } else {
                        promises_record || is_in_series
                    };
                    if is_due {
                        printer.print(&Printout {
                            record,
                            status,
                            message: Some(&message),
                            result: CommandResult::Model(model),
                        })?;
                    }
                }
            }
        }
        summary.finish_output(&mut printer)?;
        summary.report_unshown("the solver", 0);
        Ok(summary.exit())
    }
}

impl Model2sudokuArgs {
    fn interpreter(&self) -> anyhow::Result<Interpreter> {
        let numbering = self.numbering.numbering()?;
        let Some(path) = &self.puzzle else {
            ensure!(numbering != Numbering::Compact, "--compact needs --puzzle FILE");
            let options = self.puzzles.options_in(numbering)?;
            if let Some(shape) = options.shape {
                numbering.check_fits(shape)?;
                options.rules.added_to(&Puzzle::empty(shape))?;
            }
            return Ok(Interpreter::new(options, numbering, None));
        };
        self.interpreter_for(path, numbering)
    }

    /// For the puzzle in a file of puzzles, or in the comments of a formula.
    fn interpreter_for(&self, path: &Path, numbering: Numbering) -> anyhow::Result<Interpreter> {
        let name = input::name(path);
        let mut text = input::text(path)?;
        let preamble = Preamble::read(&mut text).context(name.clone())?;
        if preamble.is_of_formula()
            && let Some((puzzle, numbering)) = preamble.puzzle()
        {
            let (options, shape) = (self.puzzles.options_in(numbering)?, puzzle.shape());
            let (symbols, side) = (options.symbols.clone(), shape.side());
            ensure!(
                options.shape.is_none_or(|flag| flag == shape),
                "{name} has {shape} boxes, and --box differs"
            );
            ensure!(
                symbols.as_ref().is_none_or(|s| s.count() == side),
                "{name} needs {side} --symbols"
            );
            let entry = Entry::new(options.rules.added_to(&puzzle)?, symbols.unwrap_or_default());
            let mut record = Record::new(Ok(entry), 1);
            record.path = SharedPath::new(path);
            return Ok(Interpreter::new(options, numbering, Some(record)));
        }
        let (options, whole) =
            (self.puzzles.options_in(numbering)?, Cursor::new(preamble.text).chain(text));
        let records = source::FileRecords::new(whole, path, options.clone(), input::warn)
            .map(|record| Ok(record?));
        let record = input::one_record(path, records, self.index, "pick one with --index K")?;
        numbering.check_fits(record.entry()?.puzzle.shape())?;
        Ok(Interpreter::new(options, numbering, Some(record)))
    }
}
