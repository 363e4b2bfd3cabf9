//! `sudoku-dict`: list full grids once, and solve by looking up.

mod build;
mod lookup;

use super::exit::{Command, Exit};

const EPILOGUE: &str = "\
The cyclic method gives 13,436,928 of about 6.67e21 9x9 grids, so nearly every real 9x9 puzzle is
absent from its dictionary. Absent does not mean unsolvable: `run` solves any puzzle.

Examples:
  sudoku-dict build --box 3x2 --method sat -o all-6x6.gz
  sudoku-dict lookup all-6x6.gz puzzle.sudoku

Exit codes:
  0  built, or every puzzle found
  1  a puzzle is absent
  2  bad usage, bad input, a damaged or unsuitable dictionary, or a failed write
  3  the solver gave up
  4  the solver crashed, or its answer is cut off or wrong";

/// Build a dictionary of full Sudoku grids, and solve puzzles by looking them up.
#[derive(clap::Parser)]
#[command(name = "sudoku-dict", version, after_help = EPILOGUE, disable_help_subcommand = true)]
pub(super) enum DictArgs {
    /// Write full grids, one a line, to a gzip file
    Build(build::BuildArgs),

    /// Print a grid of the dictionary that solves each puzzle, or `absent`
    Lookup(lookup::LookupArgs),
}

impl Command for DictArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        match self {
            Self::Build(args) => args.execute(),
            Self::Lookup(args) => args.execute(),
        }
    }
}
