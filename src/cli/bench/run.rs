//! `sudoku-bench run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::report::{self, Presentation};
use crate::bench::run::{BenchSolver, Comparison, ComparisonError, PuzzleSet, Settings};
use crate::bench::store::{Shard, Task};
use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::outcome::Summary;
use crate::cli::progress::Progress;
use crate::cli::{input, output, signals, solvers, terminal, values};
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::solver::Solver;
use crate::solver::cleanup::TempFile;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Files of puzzles, or directories of them [default: standard input]
    #[arg(value_name = "FILE|DIR")]
    pub paths: Vec<PathBuf>,

    /// A solver, named as for `run`, or NAME=COMMAND to label it; may repeat [default: all that are installed]
    #[arg(long)]
    solver: Vec<String>,

    /// An encoding; may repeat
    #[arg(long, default_value = "reduced", value_parser = values::encoding())]
    encoding: Vec<Encoding>,

    /// An at-most-one form; may repeat [default: auto for reduced and triad, else pairwise]
    #[arg(long, value_name = "FORM", value_parser = values::one_of(&Amo::ALL, Amo::name))]
    amo: Vec<Amo>,

    /// Under `unique` the formula excludes one solution, so that a unique puzzle is UNSAT
    #[arg(long, default_value = "solve", value_parser = values::one_of(&Task::ALL, Task::name))]
    task: Task,

    /// Have solvers write proofs, and count UNSAT as solved only with a checked one
    #[arg(long)]
    certify: bool,

    /// The resident memory allowed for one run: 500M, 2G
    #[arg(long, value_name = "SIZE", value_parser = values::size)]
    memory: Option<u64>,

    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = EncodeOptions::DEFAULT_MAX_CLAUSES)]
    max_clauses: u64,

    /// The time allowed for one run: 10, 500ms, 2m
    #[arg(long, value_name = "T", default_value = "60", value_parser = values::duration)]
    timeout: Duration,

    /// Run each formula this often, shuffled from the second time on
    #[arg(long, value_name = "R", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    repeat: u64,

    /// How many solvers run at once; more than one disturbs the times
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = values::jobs)]
    jobs: NonZeroUsize,

    /// Do only the I-th of N parts of the work, from 1
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    /// Append each result to this JSON Lines file, and skip the runs that it holds
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    presentation: Presentation,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

/// A label is one word, so the `=` of a flag or in a path starts no command.
fn labelled(text: &str) -> (Option<&str>, &str) {
    let is_word = |word: &str| {
        !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || "/'\"".contains(c))
    };
    match text.split_once('=') {
        Some((label, command)) if is_word(label) => (Some(label), command),
        _ => (None, text),
    }
}

fn dedup<T: PartialEq>(items: &mut Vec<T>) {
    for item in std::mem::take(items) {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}

impl Args {
    pub fn execute(mut self) -> anyhow::Result<Exit> {
        dedup(&mut self.solver);
        dedup(&mut self.encoding);
        dedup(&mut self.amo);
        let (solvers, formulas) = (self.solvers()?, self.formulas());
        let entries = solvers.len() * formulas.len();
        let named = self.paths.iter().chain(&self.out).chain(self.puzzles.clauses_file());
        self.presentation.check_plots(&named.cloned().collect::<Vec<_>>())?;
        // An existing results file may hold other solvers, which also count for --scatter. It is
        // resumed whatever its name.
        if !self.out.as_deref().is_some_and(Path::exists) {
            self.presentation.check_entries(entries)?;
            if let Some(out) = &self.out {
                output::ensure_name_fits(out, &["jsonl", "json"], "JSON Lines")?;
            }
        }
        let paths = input::or_stdin(self.paths.clone())?;
        let comparison = Comparison {
            puzzles: PuzzleSet::new(&paths, self.puzzles.options()?, input::warn)?,
            solvers,
            formulas,
            settings: Settings {
                task: self.task,
                timeout: self.timeout,
                certify: self.certify,
                trust: self.presentation.trust,
                memory: self.memory,
            },
            repeats: self.repeat,
            shard: self.shard,
            jobs: self.jobs,
        };
        let scratch = TempFile::with_suffix(".jsonl").context("cannot create a temporary file")?;
        let out = self.out.as_deref().unwrap_or(scratch.path());
        ensure!(
            output::is_regular(out),
            "--out needs a regular file, as the results are read back, and {} is not one",
            out.display()
        );
        Ok(measure(&comparison, out)?.max(self.conclude(out)?))
    }

    fn formulas(&self) -> Vec<EncodeOptions> {
        let forms = self.amo.iter().copied().map(Some).chain(self.amo.is_empty().then_some(None));
        let (compact, max_clauses) = (false, self.max_clauses);
        let with = |&encoding| {
            forms.clone().map(move |amo| EncodeOptions { encoding, amo, compact, max_clauses })
        };
        self.encoding.iter().flat_map(with).collect()
    }

    fn solvers(&self) -> anyhow::Result<Vec<BenchSolver>> {
        signals::clean_up_on_signal();
        let mut solvers = Vec::new();
        for (label, command) in self.solver.iter().map(|text| labelled(text)) {
            if !command.is_empty() {
                solvers.push((label, solvers::find(command)?));
            } else if label.is_some() {
                bail!("expected a command after `=`");
            }
        }
        if solvers.is_empty() {
            solvers.extend(Solver::installed().map(|solver| (None, solver)));
        }
        if solvers.is_empty() {
            terminal::note("no solver is installed, so only the builtin one runs");
            solvers.push((None, Solver::builtin()));
        }
        let mut entered: Vec<BenchSolver> = Vec::new();
        for (label, solver) in solvers {
            let next = BenchSolver::new(label, &solver, self.certify);
            let next = next.with_context(|| format!("cannot read solver {solver}"))?;
            ensure!(
                entered.iter().all(|other| other.name() != next.name()),
                "two solvers are named {}",
                next.name()
            );
            entered.push(next);
        }
        Ok(entered)
    }

    fn conclude(&self, out: &Path) -> anyhow::Result<Exit> {
        let (results, has_refuted) = report::read(&[out.into()])?;
        // An UNSAT is wrong if another run solved the puzzle, and the file must then say so too.
        if has_refuted {
            output::write_whole(out, |file| {
                Ok(results.rows.iter().try_for_each(|row| row.write(file))?)
            })?;
        } else if results.rows.is_empty() {
            terminal::note("there was nothing to run in this shard");
            return Ok(Exit::Yes);
        }
        self.presentation.present(results, self.shard.of == 1)
    }
}

fn measure(comparison: &Comparison, out: &Path) -> anyhow::Result<Exit> {
    let mut summary = Summary::default();
    let mut skip = |error| summary.add_bad_input(&error);
    let ledger = match comparison.prepare(out, |damage| skip(damage.into())) {
        Err(ComparisonError::TimedOut(error)) => bail!(input::OutOfTime(error.to_string())),
        prepared => prepared?,
    };
    let (_progress, finished) = Progress::counter(Some(comparison.runs_due(&ledger)), "runs");
    let on_run = || _ = finished.fetch_add(1, Relaxed);
    comparison.run(&ledger, on_run, |name, error| skip(anyhow!("{name}: {error}")))?;
    Ok(summary.exit())
}
