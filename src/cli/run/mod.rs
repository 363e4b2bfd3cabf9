//! `run`: solve, check uniqueness, count or list, with any solver.

mod kept;
mod progress;
mod report;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::exit::{Command, Exit};
use super::flags::{FormulaFlags, PuzzleFlags, SolverFlags};
use super::printer::{OutputFormat, Printer};
use super::{input, solvers, values};
use crate::format::Record;
use crate::format::{ReadOptions, StoredSolutions};
use crate::grid::Puzzle;
use crate::search::{Question, Search, StreamItem};
use crate::solver::{KeepFolder, Solver};
use progress::RunProgress;
use report::Report;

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

Exit codes (with many puzzles, the highest):
  0  solved, unique or counted
  1  unsolvable, not unique under --unique, or a mismatch under --check
  2  bad usage, bad input, a solver that is not installed, or a failed write
  3  undecided: time-out, or the solver gave up
  4  the solver crashed, its answer is cut off or wrong, or its proof fails";

/// Solve Sudoku puzzles with a SAT solver.
///
/// Every grid is checked against the rules and the givens before it is printed, and another program's
/// UNSAT is confirmed before it is believed.
#[derive(clap::Parser)]
#[command(name = "run", version, after_help = EPILOGUE)]
#[command(group = clap::ArgGroup::new("enumerate").args(["count", "all"]))]
#[command(group = clap::ArgGroup::new("saves").args(["keep", "proofs"]).multiple(true))]
pub(super) struct RunArgs {
    /// Files of puzzles [default: standard input]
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

    /// Check the solution that is stored with each puzzle: a column, a key, the next word or grid
    #[arg(long)]
    check: bool,

    /// Carry the input's other columns or keys into json or csv output
    #[arg(long)]
    fields: bool,

    /// How to print results [default: box on a terminal, line for one-line input, else grid]
    #[arg(long)]
    format: Option<OutputFormat>,

    #[command(flatten)]
    solver: SolverFlags,

    /// Show which solvers are installed
    #[arg(long)]
    list_solvers: bool,

    /// Say unsolvable, unique or a complete count only after checking a proof of it
    #[arg(long)]
    certify: bool,

    /// Certify, and save each formula and its proof in this directory
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,

    /// Report times and sizes on standard error
    #[arg(long)]
    stats: bool,

    /// Save each formula and answer in this directory
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,

    /// First remove the files in those directories that are named as this run names its own
    #[arg(long, requires = "saves")]
    force: bool,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,
}

impl Command for RunArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        if self.list_solvers {
            return solvers::list().map(|()| Exit::Yes);
        }
        let start = Instant::now();
        ensure!(
            !self.fields || matches!(self.format, Some(OutputFormat::Json | OutputFormat::Csv)),
            "--fields needs --format json or --format csv"
        );
        let solutions = if self.check { StoredSolutions::Pair } else { StoredSolutions::Ignore };
        let options = ReadOptions {
            solutions,
            fields: self.fields,
            keeps_solutions: self.format == Some(OutputFormat::Link),
            timeout: self.solver.work.timeout,
            ..self.puzzles.options()?
        };
        let mut search = Search {
            options: self.formula.options(),
            certifies: self.certify || self.proofs.is_some(),
            proofs: self.proofs.clone(),
            stats: self.stats.then(Default::default),
            ..self.solver.search(Solver::default)?
        };
        let question = match (self.unique, self.count, self.all) {
            (true, ..) => Question::Unique,
            (_, true, _) => Question::Count(self.limit.unwrap_or(u64::MAX)),
            (.., true) => Question::List(self.limit.unwrap_or(u64::MAX)),
            _ => Question::Solve,
        };
        let signature = kept::signature(&search, question);
        search.keep = self.keep.map(|path| KeepFolder { path, signature });
        let files = input::or_stdin(self.files)?;
        let mut records = input::all_records(files.clone(), options.clone());
        let inputs: Vec<_> = files.iter().chain(self.puzzles.clauses_file()).collect();
        let early = kept::prepare(&search, &mut records, self.force, &inputs)?;
        let mut printer = Printer::new(self.format)?;
        printer.prints_counts = self.count;
        let progress = RunProgress::start(files, options, self.limit, &search);
        let mut report =
            Report::new(&search, question, printer, progress, self.puzzles.arguments());
        report.shows_fields = self.fields;
        search.answer_all(
            early.into_iter().chain(records),
            question,
            |record, solution, winner| report.solution(record, solution, winner),
            |record, finding| report.finding(record, finding),
        )?;
        report.finish(start.elapsed())
    }
}

impl StreamItem for anyhow::Result<Record> {
    fn puzzle(&self) -> Option<&Puzzle> {
        self.as_ref().ok().filter(|record| record.mismatch.is_none())?.puzzle()
    }

    fn spent(&self) -> Duration {
        self.as_ref().map_or(Duration::ZERO, |record| record.time_spent)
    }

    fn origin(&self) -> Option<String> {
        self.as_ref().ok().map(|record| input::name(&record.path))
    }
}
