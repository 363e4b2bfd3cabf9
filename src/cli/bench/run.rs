//! `sudoku-bench run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::BUILTIN_ACTION;
use super::puzzles::{Named, PuzzleSet};
use super::report::{self, Presentation};
use crate::bench::{BenchSolver, Extent, Machine, ResultsFile, Shard, Trial, TrialError};
use crate::cli::exit::Exit;
use crate::cli::flags::{self, FormulaFlags, PuzzleFlags};
use crate::cli::progress::Progress;
use crate::cli::{input, output, signals, terminal};
use crate::encode::Encoding;
use crate::parallel::Budget;
use crate::parallel::ordered::{self, CHUNK_WEIGHT, Done, Job};
use crate::solver::{External, Solver, temp_file};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files of puzzles, or directories of them [default: standard input]
    #[arg(value_name = "FILE|DIR")]
    pub paths: Vec<PathBuf>,

    /// A solver, named as for `run`; may repeat [default: all that are installed]
    #[arg(long)]
    solver: Vec<String>,

    /// An encoding; may repeat
    #[arg(long, default_value = "reduced", value_parser = flags::encoding())]
    encoding: Vec<Encoding>,

    /// The time allowed for one run: 10, 500ms, 2m
    #[arg(long, value_name = "T", default_value = "60", value_parser = flags::duration)]
    timeout: Duration,

    /// Run each formula this often, shuffled from the second time on
    #[arg(long, value_name = "R", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    repeat: u64,

    /// How many solvers run at once; more than one disturbs the times
    #[arg(short, long, value_name = "N", default_value = "1", value_parser = flags::jobs)]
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

    #[command(flatten)]
    formula: FormulaFlags,
}

/// One formula to be given to every solver.
struct Task {
    named: Arc<Named>,
    repeat: u64,
    encoding: Encoding,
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
        signals::clean_up_on_signal();
        dedup(&mut self.solver);
        dedup(&mut self.encoding);
        let solvers = self.solvers()?;
        let entries = solvers.len() * self.encoding.len();
        self.presentation.check_plots(&[&self.paths, self.out.as_slice()].concat())?;
        // A file to carry on in may hold more entries.
        if !self.out.as_deref().is_some_and(Path::exists) {
            self.presentation.check_entries(entries)?;
        }
        let puzzles =
            PuzzleSet::new(&input::or_just_stdin(self.paths.clone()), self.puzzles.options()?)?;
        let scratch = temp_file(".jsonl").context("cannot create a temporary file")?;
        let out = self.out.as_deref().unwrap_or(scratch.path());
        ensure!(
            output::is_regular(out),
            "--out needs a regular file, as the results are read back, and {} is not one",
            out.display()
        );
        let amo = self.formula.options(Encoding::default(), false).amo;
        let results = ResultsFile::open(out, self.timeout, amo, &solvers)
            .with_context(|| out.display().to_string())?;

        let (mut exit, mut count) = (Exit::Yes, 0);
        for named in puzzles.iter() {
            match named {
                Ok(Named { name, id, .. }) => {
                    let has_changed = results.has_other_puzzle_named(&name, &id);
                    ensure!(
                        !has_changed,
                        "{name} has changed since {} was written; use another --out",
                        out.display()
                    );
                    count += 1;
                }
                Err(error) => {
                    terminal::error(format_args!("{error:#}"));
                    exit = Exit::BadInput;
                }
            }
        }
        ensure!(count > 0, "there is no puzzle to run");
        let plan = Extent {
            puzzles: count,
            entries: entries as u64,
            repeats: self.repeat,
            shard: self.shard,
            jobs: self.jobs.get(),
        };
        exit = exit.max(self.measure(&puzzles, &solvers, &results, plan)?);
        Ok(exit.max(self.conclude(out)?))
    }

    fn solvers(&self) -> anyhow::Result<Vec<BenchSolver>> {
        let named = self.solver.iter().map(|name| flags::solver(Some(name)));
        let mut solvers = named.collect::<anyhow::Result<Vec<_>>>()?;
        if solvers.is_empty() {
            solvers.extend(Solver::installed());
        }
        if solvers.is_empty() {
            terminal::note("no solver is installed, so only the builtin one runs");
            solvers.push(Solver::builtin());
        }
        let enter = |solver: &Solver| match solver.external() {
            Some(external) => BenchSolver::new(external.clone(), None),
            None => {
                let child =
                    External::custom(Solver::BUILTIN, std::env::current_exe()?, BUILTIN_ACTION);
                BenchSolver::new(
                    child,
                    Some(format!("BatSat in sudoku-dimacs {}", env!("CARGO_PKG_VERSION"))),
                )
            }
        };
        solvers
            .iter()
            .map(|solver| enter(solver).with_context(|| format!("cannot read solver {solver}")))
            .collect()
    }

    /// This shard's tasks. All runs of one puzzle and repeat fall to the same shard, so that they
    /// share a machine.
    fn tasks(&self, puzzles: &PuzzleSet) -> impl Iterator<Item = Task> + Send + use<> {
        let (repeats, shard, encodings) = (self.repeat, self.shard, self.encoding.clone());
        let instances =
            puzzles.iter().flatten().map(Arc::new).flat_map(move |named| {
                (1..=repeats).map(move |repeat| (Arc::clone(&named), repeat))
            });
        let own = instances.skip(shard.index as usize - 1).step_by(shard.of as usize);
        own.flat_map(move |(named, repeat)| {
            encodings.clone().into_iter().map(move |encoding| Task {
                named: Arc::clone(&named),
                repeat,
                encoding,
            })
        })
    }

    fn measure(
        &self,
        puzzles: &PuzzleSet,
        solvers: &[BenchSolver],
        results: &ResultsFile,
        plan: Extent,
    ) -> anyhow::Result<Exit> {
        let due = |task: Task| {
            let is_due = |c: &&BenchSolver| {
                !results.has((&task.named.id, task.repeat, c.name(), task.encoding.name()))
            };
            solvers.iter().filter(is_due).count() as u64
        };
        let (_progress, finished) =
            Progress::counter(Some(self.tasks(puzzles).map(due).sum()), "runs");
        let machine = Machine::this_one();
        let work = |jobs: Vec<Job<Task>>, _: Budget, done: &Done<_>| {
            for Job { index, item: task } in jobs {
                let Named { name, id, puzzle } = &*task.named;
                let options = self.formula.options(task.encoding, false);
                let trial = Trial {
                    name,
                    id,
                    puzzle,
                    options,
                    repeat: task.repeat,
                    timeout: self.timeout,
                    machine: &machine,
                    plan,
                };
                // Each solver takes its turn at going first, on a cold cache.
                let order = solvers.iter().cycle().skip(index as usize % solvers.len());
                let result = trial
                    .run(order.take(solvers.len()), results, || _ = finished.fetch_add(1, Relaxed));
                done(Job { index, item: result.map_err(|error| (name.clone(), error)) });
            }
        };
        let mut exit = Exit::Yes;
        ordered::run(
            self.tasks(puzzles),
            self.jobs,
            |_| CHUNK_WEIGHT,
            work,
            |result| match result {
                Err((name, TrialError::TooLarge(error))) => {
                    terminal::error(format_args!("{name}: {error}; see --max-clauses"));
                    exit = Exit::BadInput;
                    Ok(())
                }
                Err((_, TrialError::Results(error))) => {
                    Err(anyhow::Error::new(error).context("cannot write the results"))
                }
                result => Ok(result.map_err(|(_, error)| error)?),
            },
        )?;
        Ok(exit)
    }

    fn conclude(&self, out: &Path) -> anyhow::Result<Exit> {
        let mut results = report::read(&[out.into()])?;
        // An UNSAT was written before the model that refutes it.
        if results.cross_check() > 0 {
            output::write_whole(out, |mut file| Ok(results.write(&mut file)?))?;
        }
        if results.rows().is_empty() {
            terminal::note("there was nothing to run in this shard");
            return Ok(Exit::Yes);
        }
        self.presentation.present(results, self.shard.of == 1)
    }
}
