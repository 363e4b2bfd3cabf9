//! `sudoku-explain`: why a puzzle has the solutions that it has, and how hard it is.

mod audit;
mod clauses;
mod report;
mod topic;

use std::path::PathBuf;

use anyhow::ensure;

use super::exit::{Command, Exit};
use super::flags::{FieldsFlag, FormulaFlags, PuzzleFlags, SolverFlags, WorkFlags};
use super::printer::OutputFormat;
use super::puzzle_total::PuzzleTotal;
use super::{input, values};
use crate::search::Search;
use crate::solver::Solver;
use topic::Topic;

const EPILOGUE: &str = "\
Examples:
  sudoku-explain show --format grid link.txt    # convert, with the rules as lines
  sudoku-explain candidates puzzle.sudoku       # where do the solutions differ?
  sudoku-explain redundant puzzle.sudoku        # which givens and rules can go?
  sudoku-explain repair puzzle.sudoku           # which given is mistyped?
  sudoku-explain rate puzzles.txt               # how hard is each for a person?
  sudoku-explain rate --fields --format csv data.csv    # add columns to a data set
  sudoku-explain canonical puzzles.txt | sort -u | wc -l    # how many really differ?
  sudoku-explain propagate --encoding minimal puzzle.sudoku
  sudoku-explain clauses puzzle.sudoku | less
  sudoku-explain audit --numbering '81*(d-1)+9*(r-1)+c' coursework.cnf
  sudoku-explain audit --puzzle puzzle.sudoku --timeout 10 --format csv class/*.cnf > marks.csv
  sudoku-explain split --parts 64 --format json puzzle.txt | parallel --pipe -N1 run --count

Exit codes (with many puzzles, the highest):
  0  answered
  1  no solution (candidates, repair, split), not unique (redundant, rate), a
     contradiction (propagate), or a formula that is too weak or too strong (audit)
  2  bad usage, bad input, a solver that is not installed, or a failed write
  3  undecided: time-out, or the solver gave up
  4  the solver crashed, or its answer is cut off or wrong";

/// Say why a Sudoku puzzle has no solution, one or several, and how hard it is.
#[derive(clap::Parser)]
#[command(name = "sudoku-explain", version, after_help = EPILOGUE)]
pub(super) enum ExplainArgs {
    /// Print each puzzle as it was read; with --format, convert it
    Show(InputFlags),
    /// Print the values that each cell holds in some solution
    Candidates(WithFormula<SolverFlags>),
    /// Print the givens and rules of a unique puzzle that can each go alone and leave it unique
    Redundant(WithFormula<SolverFlags>),
    /// Print the givens of an unsolvable puzzle whose removal makes it solvable
    Repair(WithFormula<SolverFlags>),
    /// Print how hard a unique puzzle is for a person: a grade from easy to extreme, and a score
    Rate(WithoutFormula<SolverFlags>),
    /// Print a puzzle in minlex form, which is the same for puzzles that differ only by a symmetry
    Canonical(WithoutFormula<WorkFlags>),
    /// Print the pencil marks that unit propagation alone leaves under --encoding
    Propagate(WithFormula<WorkFlags>),
    /// Print the formula in words, in labelled groups
    #[command(mut_arg("fields", |flag| flag.hide(true)))]
    Clauses(WithFormula<NoFlags>),
    /// Print puzzles that between them have each solution once, to count them on several machines
    Split(WithFormula<SplitFlags>),
    /// Say whether a formula's models are exactly the solutions, with a counterexample if not
    Audit(audit::AuditArgs),
}

#[derive(clap::Args)]
pub(super) struct InputFlags {
    /// Files of puzzles [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to print results [default: box on a terminal, line for one-line input, else grid]
    #[arg(long)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    fields: FieldsFlag,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

/// The flags of a subcommand that makes a formula.
#[derive(clap::Args)]
pub(super) struct WithFormula<Further: clap::Args> {
    #[command(flatten)]
    inputs: InputFlags,

    #[command(flatten)]
    formula: FormulaFlags,

    #[command(flatten)]
    further: Further,
}

/// The flags of a subcommand whose answer does not depend on a formula.
#[derive(clap::Args)]
pub(super) struct WithoutFormula<Further: clap::Args> {
    #[command(flatten)]
    inputs: InputFlags,

    #[command(flatten)]
    further: Further,
}

#[derive(clap::Args)]
pub(super) struct SplitFlags {
    /// How many, unless there are fewer solutions
    #[arg(long, value_name = "N", value_parser = values::positive)]
    parts: u64,

    #[command(flatten)]
    solver: SolverFlags,
}

#[derive(clap::Args)]
pub(super) struct NoFlags {}

impl Command for ExplainArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        match self {
            Self::Show(inputs) => inputs.explain(Topic::Show, &Search::new(Solver::builtin())),
            Self::Candidates(flags) => flags.explain_with_solver(Topic::Candidates),
            Self::Redundant(flags) => flags.explain_with_solver(Topic::Redundant),
            Self::Repair(flags) => flags.explain_with_solver(Topic::Repair),
            Self::Rate(WithoutFormula { inputs, further }) => {
                inputs.explain(Topic::Rate, &further.search(Solver::builtin)?)
            }
            Self::Canonical(WithoutFormula { inputs, further }) => {
                inputs.explain(Topic::Canonical, &further.search(Solver::builtin()))
            }
            Self::Propagate(flags) => {
                let search = flags.further.search(Solver::builtin());
                flags.explain(Topic::Propagate, search)
            }
            Self::Split(flags) => {
                let topic = Topic::Split { parts: flags.further.parts as usize };
                let search = flags.further.solver.search(Solver::builtin)?;
                flags.explain(topic, search)
            }
            Self::Clauses(WithFormula { inputs, formula, .. }) => {
                let wants_fields = inputs.fields.is_set_for(inputs.format)?;
                ensure!(
                    !wants_fields,
                    "--fields does not go with `clauses`, whose rows are no puzzles"
                );
                let files = input::or_stdin(inputs.files)?;
                let records = input::all_records(files, inputs.puzzles.options()?);
                clauses::print_all(records, formula.options(), inputs.format)
            }
            Self::Audit(args) => args.execute(),
        }
    }
}

impl WithFormula<SolverFlags> {
    fn explain_with_solver(self, topic: Topic) -> anyhow::Result<Exit> {
        let search = self.further.search(Solver::builtin)?;
        self.explain(topic, search)
    }
}

impl<Further: clap::Args> WithFormula<Further> {
    fn explain(self, topic: Topic, search: Search) -> anyhow::Result<Exit> {
        self.inputs.explain(topic, &Search { options: self.formula.options(), ..search })
    }
}

impl InputFlags {
    fn explain(self, topic: Topic, search: &Search) -> anyhow::Result<Exit> {
        let mut options = self.puzzles.options()?;
        options.fields = self.fields.is_set_for(self.format)?;
        options.keeps_solutions = self.format == Some(OutputFormat::Link);
        // `show` has no --timeout, so it keeps the default limit for the check of unread text.
        if topic != Topic::Show {
            options.timeout = search.timeout;
        }
        let files = input::or_stdin(self.files)?;
        let total = PuzzleTotal::of(files.clone(), &options);
        report::print_all(input::all_records(files, options), total, topic, search, self.format)
    }
}
