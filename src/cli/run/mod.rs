//! `run`: solve, check uniqueness, count or list, with any solver.

mod kept;
mod progress;
mod report;

use std::path::PathBuf;
use std::time::Instant;

use super::exit::{Command, Exit};
use super::flags::{FieldsFlag, FormulaFlags, PuzzleFlags, SolverFlags};
use super::printer::{OutputFormat, Printer};
use super::puzzle_total::PuzzleTotal;
use super::{input, solvers, values};
use crate::format::{ReadOptions, StoredSolutions};
use crate::search::{Question, Search};
use crate::solver::{KeepFolder, Solver};
use progress::RunProgress;
use report::{Report, ReportFlags};

/// The only flags that `-h` shows, so that it fits on one screen.
const COMMON_FLAGS: [&str; 7] =
    ["unique", "count", "all", "format", "solver", "timeout", "certify"];

const SHORT_EPILOGUE: &str = "\
Examples:
  run puzzle.sudoku
  cat collection.txt | run --unique --solver cadical

`run --help` has every flag, the exit codes and the related commands.";

const EPILOGUE: &str = "\
Examples:
  run puzzle.sudoku
  run --unique --solver cadical collection.txt
  run --check --unique --fields --format csv data.csv
  run --rule diagonals --rule 'killer 15 r1c1 r1c2' puzzle.sudoku
  run --unique --proofs proofs/ puzzle.sudoku
  run --count --limit 1000 --timeout 10s puzzle.sudoku
  run --solver kissat --solver builtin large.sudoku
  run --solver 'java -jar sat4j.jar {cnf}' puzzle.sudoku

Related commands:
  sudoku-explain show --format grid FILE     convert a file or a link
  sudoku-explain audit FILE.cnf              judge someone's encoding
  sudoku-explain repair FILE                 find a mistyped given
  sudoku2cnf FILE | kissat | model2sudoku    solve in a pipe of your own
  sudoku-bench run FILE                      compare solvers
  sudoku-gen                                 make puzzles

Exit codes (with many puzzles, the highest):
  0  solved, unique or counted
  1  unsolvable, not unique under --unique, or a mismatch under --check
  2  bad usage, bad input, a solver that is not installed, or a failed write
  3  undecided: time-out, or the solver gave up
  4  the solver crashed, its answer is cut off or wrong, or its proof fails";

/// Solve the Sudoku puzzles in files or on standard input, with a SAT solver.
///
/// Every grid is checked against the rules and the givens before it is printed, and another program's
/// UNSAT is confirmed before it is believed.
#[derive(clap::Parser)]
#[command(name = "run", version, after_help = SHORT_EPILOGUE, after_long_help = EPILOGUE)]
#[command(mut_args = hide_unless_common)]
#[command(group = clap::ArgGroup::new("enumerate").args(["count", "all"]))]
#[command(group = clap::ArgGroup::new("saves").args(["keep", "proofs"]).multiple(true))]
pub(super) struct RunArgs {
    /// Files of puzzles, or a puzzle or a link itself [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print the solution only if there is no other
    #[arg(long, conflicts_with = "enumerate")]
    unique: bool,

    /// Print the number of solutions
    #[arg(long)]
    count: bool,

    /// Print every solution, as it is found
    #[arg(long)]
    all: bool,

    /// Stop --count or --all at this many solutions
    #[arg(long, value_name = "N", requires = "enumerate", value_parser = values::positive)]
    limit: Option<u64>,

    /// Check the solution that is stored with each puzzle
    ///
    /// The stored solution is a CSV column, a JSON key, the next word on the line, or the next grid.
    #[arg(long)]
    check: bool,

    #[command(flatten)]
    fields: FieldsFlag,

    /// How to print results
    ///
    /// The default is box on a terminal. Otherwise it is line if the first puzzle was on one line, and
    /// grid if not.
    #[arg(long)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    solver: SolverFlags,

    /// Show which solvers are installed
    #[arg(long)]
    list_solvers: bool,

    /// Check a proof that there is no further solution
    ///
    /// The status unsolvable or unique, or a complete count, is then given only after that check.
    #[arg(long)]
    certify: bool,

    /// Certify, and save each formula and its proof in this directory
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,

    /// Report times and sizes on standard error
    #[arg(long)]
    stats: bool,

    /// Save each formula and the solver's answer in this directory
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    /// First remove an earlier run's files from the directories of --keep and --proofs
    #[arg(long, requires = "saves")]
    force: bool,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,
}

fn hide_unless_common(arg: clap::Arg) -> clap::Arg {
    let is_common = COMMON_FLAGS.contains(&arg.get_id().as_str());
    arg.hide_short_help(!is_common)
}

impl Command for RunArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        if self.list_solvers {
            solvers::list()?;
            return Ok(Exit::Yes);
        }
        let start = Instant::now();
        let options = self.read_options()?;
        let question = self.question();
        let search = self.search(question)?;
        let files = input::or_stdin(self.files)?;

        let mut records = input::all_records(files.clone(), options.clone());
        let inputs: Vec<_> = files.iter().chain(self.puzzles.clauses_file()).collect();
        let already_read = kept::prepare(&search, &mut records, self.force, &inputs)?;

        let printer =
            if self.count { Printer::for_counts(self.format)? } else { Printer::new(self.format)? };
        let progress = RunProgress::start(PuzzleTotal::of(files, &options), self.limit, &search);
        let puzzle_arguments = self.puzzles.arguments();
        let flags = ReportFlags { question, puzzle_arguments };
        let report = Report::new(&search, flags, printer, progress);
        search.answer_all(
            already_read.into_iter().chain(records),
            question,
            |record, solution, winner| report.solution(record, solution, winner),
            |record, finding| report.finding(record, finding.as_ref()),
        )?;
        report.finish(start.elapsed())
    }
}

impl RunArgs {
    fn read_options(&self) -> anyhow::Result<ReadOptions> {
        Ok(ReadOptions {
            solutions: if self.check { StoredSolutions::Pair } else { StoredSolutions::Ignore },
            fields: self.fields.is_set_for(self.format)?,
            keeps_solutions: self.format == Some(OutputFormat::Link),
            timeout: self.solver.work.timeout,
            ..self.puzzles.options()?
        })
    }

    fn question(&self) -> Question {
        let limit = self.limit.unwrap_or(u64::MAX);
        if self.unique {
            Question::Unique
        } else if self.count {
            Question::Count(limit)
        } else if self.all {
            Question::List(limit)
        } else {
            Question::Solve
        }
    }

    fn search(&self, question: Question) -> anyhow::Result<Search> {
        let mut search = Search {
            options: self.formula.options(),
            certifies: self.certify || self.proofs.is_some(),
            proofs: self.proofs.clone(),
            stats: self.stats.then(Default::default),
            ..self.solver.search(Solver::default)?
        };
        let signature = kept::signature(&search, question);
        search.keep = self.keep.clone().map(|path| KeepFolder { path, signature });
        Ok(search)
    }
}
