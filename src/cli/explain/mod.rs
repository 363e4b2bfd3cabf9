//! `sudoku-explain`: why a puzzle has the solutions that it has.

mod clauses;
mod report;
mod topic;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use super::exit::{Command, Exit};
use super::flags::{FormulaFlags, PuzzleFlags};
use super::printer::Format;
use super::{input, outcome, solvers, values};
use crate::search::{Rivals, Search};
use crate::solver::{Activity, Solver};
use topic::Topic;

const EPILOGUE: &str = "\
Examples:
  sudoku-explain show --format grid link.txt    # convert, with the rules as lines
  sudoku-explain candidates puzzle.sudoku       # where do the solutions differ?
  sudoku-explain redundant puzzle.sudoku        # which givens can go?
  sudoku-explain repair puzzle.sudoku           # which given is mistyped?
  sudoku-explain propagate --encoding minimal puzzle.sudoku
  sudoku-explain clauses puzzle.sudoku | less

Exit codes (with many puzzles, the highest):
  0  answered
  1  no solution (candidates, repair), not unique (redundant), or a contradiction (propagate)
  2  bad usage, bad input, a solver that is not installed, or a failed write
  3  undecided: time-out, or the solver gave up
  4  the solver crashed, or its answer is cut off or wrong";

/// Say why a Sudoku puzzle has no solution, one or several.
#[derive(clap::Parser)]
#[command(name = "sudoku-explain", version, after_help = EPILOGUE)]
pub(super) enum Args {
    /// Print each puzzle as it was read; with --format, convert it
    #[command(after_help = EPILOGUE)]
    Show(Flags),
    /// Print the values that each cell holds in some solution
    #[command(after_help = EPILOGUE)]
    Candidates(Flags),
    /// Print the givens of a unique puzzle that can each go alone and leave it unique
    #[command(after_help = EPILOGUE)]
    Redundant(Flags),
    /// Print the givens of an unsolvable puzzle whose removal makes it solvable
    #[command(after_help = EPILOGUE)]
    Repair(Flags),
    /// Print the pencil marks that unit propagation alone leaves under --encoding
    #[command(after_help = EPILOGUE)]
    Propagate(Flags),
    /// Print the formula in words, in labelled groups
    #[command(after_help = EPILOGUE)]
    Clauses(Flags),
}

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Files of puzzles [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to print results [default: box on a terminal, line for one-line input, else grid]
    #[arg(long)]
    format: Option<Format>,

    /// A solver, named as for `run`; if it is repeated, the solvers race [default: builtin, which
    /// need not start anew for each call]
    #[arg(long, env = "SUDOKU_SOLVER", hide_env_values = true, help_heading = "Solver")]
    solver: Vec<String>,

    /// Take the solver's word for UNSAT, without confirming it
    #[arg(long, help_heading = "Solver")]
    trust: bool,

    /// Give up on a puzzle after this time: 10, 500ms, 2m
    #[arg(long, value_name = "T", value_parser = values::duration, help_heading = "Solver")]
    timeout: Option<Duration>,

    /// How many puzzles are worked on at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs, help_heading = "Solver")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,
}

impl Args {
    /// The topic is `None` for `clauses`, which has no one answer for each puzzle.
    fn parts(&self) -> (Option<Topic>, &Flags) {
        match self {
            Self::Show(flags) => (Some(Topic::Show), flags),
            Self::Candidates(flags) => (Some(Topic::Candidates), flags),
            Self::Redundant(flags) => (Some(Topic::Redundant), flags),
            Self::Repair(flags) => (Some(Topic::Repair), flags),
            Self::Propagate(flags) => (Some(Topic::Propagate), flags),
            Self::Clauses(flags) => (None, flags),
        }
    }
}

impl Command for Args {
    fn lacks_input(&self) -> bool {
        self.parts().1.files.is_empty()
    }

    fn execute(self) -> anyhow::Result<Exit> {
        let (topic, flags) = self.parts();
        let slots =
            input::all_slots(input::or_just_stdin(flags.files.clone()), flags.puzzles.options()?);
        let (options, format) = (flags.formula.options(false), flags.format);
        let Some(topic) = topic else { return clauses::print_all(slots, options, format) };
        let mut named = solvers::all_named(&flags.solver)?.into_iter();
        let solver = named.next().unwrap_or_else(Solver::builtin);
        let search = Search {
            options,
            timeout: flags.timeout,
            trusts: flags.trust,
            rivals: Rivals::OnEveryPuzzle(named.collect()),
            activity: Activity::new(outcome::warn_of_loss).into(),
            ..Search::new(solver)
        };
        report::print_all(slots, topic, &search, values::jobs_or_cores(flags.jobs), format)
    }
}
