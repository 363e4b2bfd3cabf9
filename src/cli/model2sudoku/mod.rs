//! `model2sudoku`: a solver's answer as a grid.

mod bare;
mod decode;
mod sources;
mod verdicts;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::exit::{Command, Exit};
use super::flags::{FieldsFlag, PuzzleFlags, check_compact};
use super::message::Message;
use super::outcome::{Outcome, Summary};
use super::printer::{OutputFormat, Printer};
use super::printout::{CommandResult, ModelResult, Printout, Status};
use super::{input, values};
use crate::encode::{Numbering, StatedNumbering};
use crate::sat::Answers;
use decode::{Decoded, decode};
use sources::PuzzleSources;
use verdicts::{Runs, Verdicts};

const EPILOGUE: &str = "\
Examples:
  sudoku2cnf puzzle.sudoku | kissat | model2sudoku
  sudoku2cnf puzzle.sudoku | picosat --all | model2sudoku --format line
  minisat puzzle.cnf result.txt; model2sudoku --puzzle puzzle.cnf result.txt
  parallel -k kissat -q ::: *.cnf | model2sudoku --each --format line
  kissat coursework.cnf | model2sudoku --numbering decimal
  kissat coursework.cnf | model2sudoku --numbering '81*(d-1)+9*(r-1)+c'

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
    fields: FieldsFlag,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    /// Which variable says that row r, column c holds d, all from 1: `standard` for
    /// N*N*(r-1) + N*(c-1) + d, `decimal` for 100*r + 10*c + d, or any such linear expression. With an
    /// expression, the side N is that of --box or --puzzle, or else 9
    #[arg(long, default_value = "standard", allow_hyphen_values = true, help_heading = "Formula")]
    numbering: StatedNumbering,

    /// Only the variables that the givens leave open are numbered; this needs --puzzle
    #[arg(long, help_heading = "Formula")]
    compact: bool,
}

impl Command for Model2sudokuArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        let path = input::or_stdin(self.file.clone())?.remove(0);
        input::ensure_one_stdin(&path, self.puzzle.as_deref(), "the solver's output and --puzzle")?;
        let sources = self.sources()?;
        let name = input::name(&path);
        let output = bare::with_verdicts(input::text(&path)?).context(name.clone())?;
        let mut verdicts = Verdicts::new(Answers::new(output), self.runs());
        let mut printer = Printer::new(self.format)?;
        let mut summary = Summary::default();
        let mut last_carried = None;
        for index in 1.. {
            let Some(answer) = verdicts.next() else { break };
            let is_verdict = answer.is_ok();
            let failure = match decode(answer, &sources, &mut last_carried) {
                Ok(decoded) => {
                    printer.print(&grid_printout(&path, index, &sources, &decoded))?;
                    continue;
                }
                Err(failure) => failure,
            };
            summary.add(&with_file_name(&failure, &name));
            // In a series, each verdict is printed, so that the later ones keep their places.
            let is_in_series = self.each || index > 1 || verdicts.has_more();
            let is_printed = match failure.status {
                Status::Invalid => is_verdict && is_in_series,
                _ => is_in_series || self.prints_every_answer(),
            };
            if is_printed {
                printer.print(&failure_printout(&path, index, &sources, &failure))?;
            }
        }
        summary.finish_output(&mut printer)?;
        summary.report_unshown("the solver", 0);
        Ok(summary.exit())
    }
}

impl Model2sudokuArgs {
    fn sources(&self) -> anyhow::Result<PuzzleSources> {
        check_compact(self.compact, &self.numbering)?;
        let numbering =
            if self.compact { Numbering::Compact.into() } else { self.numbering.clone() };
        let wants_fields = self.fields.is_set_for(self.format)?;
        ensure!(!wants_fields || self.puzzle.is_some(), "--fields needs --puzzle FILE");
        match &self.puzzle {
            Some(path) => {
                PuzzleSources::from_file(path, self.index, wants_fields, &self.puzzles, numbering)
            }
            None => PuzzleSources::from_flags(&self.puzzles, numbering),
        }
    }

    fn runs(&self) -> Runs {
        if self.all {
            Runs::One
        } else if self.each {
            Runs::Separate
        } else {
            Runs::AsShown
        }
    }

    /// Whether the format promises a line for each answer, even for a single one that has no grid.
    fn prints_every_answer(&self) -> bool {
        matches!(
            self.format,
            Some(OutputFormat::Line | OutputFormat::Json | OutputFormat::Csv | OutputFormat::Link)
        )
    }
}

/// On standard error, a message starts with the name of the solver's output.
fn with_file_name(outcome: &Outcome, name: &str) -> Outcome {
    let named = |message| Message::without_location(format!("{name}: {message}"));
    Outcome { message: outcome.message.as_ref().map(named), ..*outcome }
}

fn grid_printout<'a>(
    path: &'a Path,
    index: u64,
    sources: &'a PuzzleSources,
    decoded: &'a Decoded,
) -> Printout<'a> {
    Printout {
        record: sources.record(),
        status: Status::Solved,
        message: None,
        result: CommandResult::Model(ModelResult {
            path,
            index,
            puzzle: decoded.decoding.puzzle.known(),
            symbols: decoded.decoding.symbols,
            solution: Some(&decoded.solution),
        }),
    }
}

fn failure_printout<'a>(
    path: &'a Path,
    index: u64,
    sources: &'a PuzzleSources,
    failure: &'a Outcome,
) -> Printout<'a> {
    Printout {
        record: sources.record(),
        status: failure.status,
        message: failure.message.as_ref(),
        result: CommandResult::Model(ModelResult {
            path,
            index,
            puzzle: sources.named_puzzle(),
            symbols: sources.symbols(),
            solution: None,
        }),
    }
}
