//! `sudoku-bench`: compare solvers.

mod builtin;
mod entries;
mod report;
mod run;

use std::path::PathBuf;

use super::exit::{Command, Exit};
use crate::bench::run::BUILTIN_ACTION;

const EPILOGUE: &str = "\
Examples:
  sudoku-bench run fixtures/hard --out results.jsonl
  sudoku-bench run puzzles.txt --solver kissat --solver 'cadical --sat' --repeat 5
  sudoku-bench run fixtures/unique --task unique --certify --memory 2G --out unique.jsonl
  sudoku-bench run puzzles.txt --encoding extended --encoder 'mine=python3 encode.py'
  sudoku-bench run family/*.cnf.gz --timeout 10m --out family.jsonl
  sudoku-bench report results.jsonl --format markdown --cactus cactus.svg
  sudoku-bench report results.jsonl --versus kissat cadical

Exit codes:
  0  compared; time-outs are results
  2  bad usage, bad input, a solver that is not installed, or a failed write
  4  a solver or an encoder failed, or gave a wrong answer";

/// Compare SAT solvers and encodings, on Sudoku puzzles or on any formulas.
///
/// Every solver gets the same file, and every answer is checked.
#[derive(clap::Parser)]
#[command(name = "sudoku-bench", version, after_help = EPILOGUE, disable_help_subcommand = true)]
pub(super) enum BenchArgs {
    /// Time the solvers, and rank them
    Run(Box<run::BenchRunArgs>),

    /// Rank and plot the results in one or more files
    Report(report::BenchReportArgs),

    /// The builtin solver as a child process, so that it is measured like any other
    #[command(name = BUILTIN_ACTION, hide = true)]
    Builtin { cnf: PathBuf, proof: Option<PathBuf> },
}

impl Command for BenchArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        match self {
            Self::Run(args) => args.execute(),
            Self::Report(args) => args.execute(),
            Self::Builtin { cnf, proof } => {
                builtin::solve(&cnf, proof.as_deref())?;
                Ok(Exit::Yes)
            }
        }
    }
}
