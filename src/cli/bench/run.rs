//! `sudoku-bench run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::entries;
use super::report::{self, Coverage, Presentation};
use crate::bench::run::{BenchEncoding, Comparison, ComparisonError, InputSet, Settings};
use crate::bench::store::{BenchTask, Shard};
use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::outcome::Summary;
use crate::cli::progress::Progress;
use crate::cli::{input, output, signals, terminal, values};
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::solver::cleanup::TempFile;

#[derive(clap::Args)]
pub(in crate::cli) struct BenchRunArgs {
    /// Files of puzzles, DIMACS formulas (.cnf, .cnf.gz), or directories of them [default: standard input]
    #[arg(value_name = "FILE|DIR")]
    pub paths: Vec<PathBuf>,

    /// A solver, named as for `run`, or NAME=COMMAND to label it; may repeat [default: all that are installed]
    #[arg(long)]
    solver: Vec<String>,

    /// An encoding; may repeat
    #[arg(long, default_value = "reduced", value_parser = values::encoding())]
    encoding: Vec<Encoding>,

    /// Your own encoder, which gets a native puzzle file as {puzzle} or last argument, and prints DIMACS; may repeat
    #[arg(long, value_name = "NAME=COMMAND")]
    encoder: Vec<String>,

    /// An at-most-one form; may repeat [default: auto for reduced and triad, else pairwise]
    #[arg(long, value_name = "FORM", value_parser = values::one_of(&Amo::ALL, Amo::name))]
    amo: Vec<Amo>,

    /// Under `unique` the formula excludes one solution, so that a unique puzzle is UNSAT
    #[arg(long, default_value = "solve", value_parser = values::one_of(&BenchTask::ALL, BenchTask::name))]
    task: BenchTask,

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

impl BenchRunArgs {
    pub fn execute(mut self) -> anyhow::Result<Exit> {
        signals::clean_up_on_signal();
        drop_repeats(&mut self.solver);
        drop_repeats(&mut self.encoding);
        drop_repeats(&mut self.encoder);
        drop_repeats(&mut self.amo);
        let solvers = entries::solvers(&self.solver, self.certify)?;
        let mut encodings = self.own_encodings();
        encodings.extend(entries::encoders(&self.encoder)?);

        let settings = Settings {
            task: self.task,
            timeout: self.timeout,
            certify: self.certify,
            trust: self.presentation.trust,
            memory: self.memory,
            max_clauses: self.max_clauses,
        };
        let paths = input::or_stdin(self.paths.clone())?;
        let mut summary = Summary::default();
        let refuse = |refusal| summary.add_bad_input(&anyhow!("{refusal}"));
        let inputs = InputSet::new(&paths, self.puzzles.options()?, settings, input::warn, refuse)?;
        let comparison = Comparison {
            inputs,
            solvers,
            encodings,
            settings,
            repeats: self.repeat,
            shard: self.shard,
            jobs: self.jobs,
        };
        self.check_outputs(&comparison)?;
        let scratch = TempFile::with_suffix(".jsonl").context("cannot create a temporary file")?;
        let out = self.out.as_deref().unwrap_or(scratch.path());
        ensure!(
            output::is_regular(out),
            "--out needs a regular file, as the results are read back, and {} is not one",
            out.display()
        );
        measure(&comparison, out, &mut summary)?;
        let exit_of_report = self.report(out)?;
        Ok(summary.exit().max(exit_of_report))
    }

    /// Fails, before any solver is run, if the plots or the results could not be written as asked.
    fn check_outputs(&self, comparison: &Comparison) -> anyhow::Result<()> {
        let mut needed = self.paths.clone();
        needed.extend(self.out.clone());
        needed.extend(comparison.program_files().cloned());
        needed.extend(self.puzzles.clauses_file().cloned());
        self.presentation.check_plots(&needed)?;

        // An existing results file is resumed whatever its name. It may hold other entries, so
        // --scatter may have its two even if this run has one.
        if self.out.as_deref().is_some_and(Path::exists) {
            return Ok(());
        }
        self.presentation.check_entries(comparison.entries())?;
        if let Some(out) = &self.out {
            output::ensure_name_fits(out, &["jsonl", "json"], "JSON Lines")?;
        }
        Ok(())
    }

    /// Each encoding with each at-most-one form, or with its default form if none is named.
    fn own_encodings(&self) -> Vec<BenchEncoding> {
        let forms = if self.amo.is_empty() {
            vec![None]
        } else {
            self.amo.iter().copied().map(Some).collect()
        };
        let max_clauses = self.max_clauses;
        let mut encodings = Vec::new();
        for &encoding in &self.encoding {
            for &amo in &forms {
                let options = EncodeOptions { encoding, amo, compact: false, max_clauses };
                encodings.push(BenchEncoding::Ours(options));
            }
        }
        encodings
    }

    /// Reads the results back, and presents them as `sudoku-bench report` would.
    fn report(&self, out: &Path) -> anyhow::Result<Exit> {
        let mut results = report::read(&[out.into()])?;
        if results.rows.is_empty() {
            terminal::note("there was nothing to run in this shard");
            return Ok(Exit::Yes);
        }
        // An UNSAT is wrong if another run solved the puzzle, and the file must then say so too.
        let newly_wrong = results.cross_check();
        if newly_wrong > 0 {
            output::write_whole(out, |file| {
                for row in &results.rows {
                    row.write(file)?;
                }
                Ok(())
            })?;
        }
        let coverage =
            if self.shard.of == 1 { Coverage::WholeComparison } else { Coverage::OneShard };
        self.presentation.present(results, coverage)
    }
}

/// Keeps the first of each set of equal items, in their order.
fn drop_repeats<T: PartialEq>(items: &mut Vec<T>) {
    for item in std::mem::take(items) {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}

/// Does the runs that `out` lacks. Each input that has to be skipped goes into `summary`.
fn measure(comparison: &Comparison, out: &Path, summary: &mut Summary) -> anyhow::Result<()> {
    let mut skip = |error| summary.add_bad_input(&error);
    let log = match comparison.prepare(out, |damage| skip(damage.into())) {
        Ok(log) => log,
        Err(ComparisonError::TimedOut(error)) => bail!(input::OutOfTime(error.to_string())),
        Err(error) => return Err(error.into()),
    };
    let runs_due = comparison.runs_due(&log);
    let (_progress, finished) = Progress::counter(move || Some(runs_due), "runs");
    let on_run = || {
        finished.fetch_add(1, Relaxed);
    };
    let on_skip = |name: &str, error| skip(anyhow!("{name}: {error}"));
    comparison.run(&log, on_run, on_skip)?;
    Ok(())
}
