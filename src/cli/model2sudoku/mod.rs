//! `model2sudoku`: a solver's answer as a grid.

mod interpreter;
mod verdicts;

use std::borrow::Cow;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::exit::{Command, Exit};
use super::flags::PuzzleFlags;
use super::input::{self, Slot};
use super::numbering::NumberingFlag;
use super::printer::{Format, Printer};
use super::record::{Record, Status};
use super::{terminal, values};
use crate::encode::{Decoder, NumberingKind, Preamble};
use crate::format::{self, ReadOptions};
use crate::grid::{Puzzle, Shape};
use crate::intake::source;
use crate::sat::Answers;
use interpreter::{Decoded, Failure, Interpreter};
use verdicts::{Runs, Verdicts};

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
pub(super) struct Args {
    /// The solver's output [default: standard input]
    file: Option<PathBuf>,

    /// The puzzle that was encoded, or the formula that `sudoku2cnf` wrote; a classic puzzle's givens are checked only with it
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    /// Take the K-th puzzle of that file, from 1
    #[arg(long, value_name = "K", requires = "puzzle", value_parser = values::positive)]
    index: Option<u64>,

    /// Which variable says that row r, column c holds d; unused numbers are ignored
    #[arg(long, default_value = "standard")]
    numbering: NumberingFlag,

    /// The formula came from `sudoku2cnf --compact`
    #[arg(long, requires = "puzzle")]
    compact: bool,

    /// The output lists the models of one formula, so UNSAT after them only means "no more"
    #[arg(long, conflicts_with = "each")]
    all: bool,

    /// The output is of separate runs, so every verdict gets its line
    #[arg(long)]
    each: bool,

    /// How to print grids [default: box on a terminal, else grid]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    puzzles: PuzzleFlags,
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
        let (mut interpreter, name) = (self.interpreter()?, input::name(&path));
        let text =
            format::text(input::open(&path)?).with_context(|| format!("cannot read {name}"))?;
        let mut printer = Printer::new(self.format)?;
        let runs = match (self.all, self.each) {
            (true, _) => Runs::One,
            (_, true) => Runs::Separate,
            _ => Runs::AsShown,
        };
        let (mut verdicts, mut exit) = (Verdicts::new(Answers::new(text), runs), Exit::Yes);
        for index in 1.. {
            let Some(verdict) = verdicts.next() else { break };
            let decoded = verdict.and_then(|answer| interpreter.decode(answer));
            let record =
                |status| Record { source: Some(&path), index, ..interpreter.record(status) };
            match decoded {
                Ok(Decoded { solution, puzzle, symbols }) => {
                    let record = record(Status::Solved);
                    printer.print(&Record {
                        solutions: &[solution],
                        puzzle: puzzle.as_ref().or(record.puzzle),
                        symbols: symbols.map_or(record.symbols, Cow::Owned),
                        ..record
                    })?
                }
                Err(Failure { status, exit: code, message }) => {
                    exit = exit.max(code);
                    let say =
                        if status == Status::Unsolvable { terminal::note } else { terminal::error };
                    say(format!("{name}: {message}"));
                    // Some formats promise a record for each answer. In a series, all need one.
                    let promises_record =
                        matches!(self.format, Some(Format::Line | Format::Json | Format::Csv));
                    if status != Status::Invalid
                        && (promises_record || self.each || index > 1 || verdicts.has_more())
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
        if let Some(path) = &self.puzzle {
            let (options, slot, variables) = self.read_puzzle(path)?;
            let decoder = Decoder::of_puzzle(&slot.entry()?.puzzle, variables);
            return Ok(Interpreter::new(options, Some(slot), decoder));
        }
        let options = self.puzzles.options_in(self.numbering)?;
        let variables = self.variables(options.shape)?;
        let decoder = match options.shape.filter(|_| !options.rules.is_empty()) {
            Some(shape) => {
                Decoder::of_puzzle(&options.rules.added_to(&Puzzle::empty(shape))?, variables)
            }
            None => Decoder::of_shape(options.shape, variables),
        };
        Ok(Interpreter::new(options, None, decoder))
    }

    /// The puzzle in a file of puzzles, or in the comments of a formula.
    fn read_puzzle(&self, path: &Path) -> anyhow::Result<(ReadOptions, Slot, NumberingKind)> {
        let name = input::name(path);
        let mut text = format::text(input::open(path)?).context(name.clone())?;
        let preamble = Preamble::read(&mut text).context(name.clone())?;
        if let Some((puzzle, variables)) = preamble.puzzle().filter(|_| preamble.is_of_formula()) {
            let options = self.puzzles.options_in(match variables {
                NumberingKind::Decimal(_) => NumberingFlag::Decimal,
                NumberingKind::Standard | NumberingKind::Compact => NumberingFlag::Standard,
            })?;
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
            return Ok((options, Slot::of(path, puzzle, symbols.unwrap_or_default()), variables));
        }
        let options = self.puzzles.options_in(self.numbering)?;
        let whole = Cursor::new(preamble.text).chain(text);
        let slots = source::slots_in(whole, path.into(), options.clone(), input::warn);
        let slot = input::one_slot(
            path,
            slots.map(|slot| Ok(slot?)),
            self.index,
            "pick one with --index K",
        )?;
        let variables = self.variables(Some(slot.entry()?.puzzle.shape()))?;
        Ok((options, slot, variables))
    }

    fn variables(&self, shape: Option<Shape>) -> anyhow::Result<NumberingKind> {
        Ok(match (self.numbering, shape) {
            (NumberingFlag::Standard, _) if self.compact => NumberingKind::Compact,
            (NumberingFlag::Standard, _) => NumberingKind::Standard,
            (NumberingFlag::Decimal, None) => NumberingKind::Decimal(None),
            (NumberingFlag::Decimal, Some(shape)) => {
                NumberingKind::Decimal(self.numbering.renaming(shape)?)
            }
        })
    }
}
