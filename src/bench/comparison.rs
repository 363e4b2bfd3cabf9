//! Running a comparison: every solver on every puzzle, encoding and repeat of one shard.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::measurement::{Extent, Machine, Shard};
use super::puzzles::{NamedPuzzle, PuzzleSet};
use super::results::ResultsError;
use super::results_file::ResultsFile;
use super::solver::BenchSolver;
use super::trial::{Trial, TrialError};
use crate::encode::EncodeOptions;
use crate::format::source::SourceError;
use crate::parallel::Budget;
use crate::parallel::ordered::{self, CHUNK_WEIGHT, Done, Job};
use crate::sat::TooLarge;

pub(crate) struct Comparison {
    pub puzzles: PuzzleSet,
    /// Never empty.
    pub solvers: Vec<BenchSolver>,
    /// One for each encoding, and otherwise alike. Never empty.
    pub formulas: Vec<EncodeOptions>,
    pub timeout: Duration,
    pub repeats: u64,
    pub shard: Shard,
    pub jobs: NonZeroUsize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ComparisonError {
    #[error("{}", .0.display())]
    Open(PathBuf, #[source] ResultsError),
    #[error("{puzzle} has changed since {} was written", .results.display())]
    Changed { puzzle: String, results: PathBuf },
    #[error("there is no puzzle to run")]
    NoPuzzle,
    #[error("cannot write the results")]
    Write(#[source] ResultsError),
    #[error(transparent)]
    Trial(TrialError),
}

/// A comparison whose puzzles have been checked against its results file.
pub(crate) struct Prepared<'a> {
    comparison: &'a Comparison,
    results: ResultsFile,
    extent: Extent,
}

/// One formula to be given to every solver.
struct Task {
    named: Arc<NamedPuzzle>,
    repeat: u64,
    options: EncodeOptions,
}

impl Comparison {
    /// Opens the results file and reads the puzzles once. Those that cannot be read go to
    /// `on_damage`, and are left out.
    pub fn prepare(
        &self,
        path: &Path,
        mut on_damage: impl FnMut(SourceError),
    ) -> Result<Prepared<'_>, ComparisonError> {
        let results = ResultsFile::open(path, self.timeout, self.formulas[0].amo, &self.solvers)
            .map_err(|error| ComparisonError::Open(path.into(), error))?;
        let mut puzzles = 0;
        for named in self.puzzles.iter() {
            match named {
                Ok(NamedPuzzle { name, id, .. }) if results.has_other_puzzle_named(&name, &id) => {
                    return Err(ComparisonError::Changed { puzzle: name, results: path.into() });
                }
                Ok(_) => puzzles += 1,
                Err(error) => on_damage(error),
            }
        }
        if puzzles == 0 {
            return Err(ComparisonError::NoPuzzle);
        }
        let extent = Extent {
            puzzles,
            entries: (self.solvers.len() * self.formulas.len()) as u64,
            repeats: self.repeats,
            shard: self.shard,
            jobs: self.jobs.get(),
        };
        Ok(Prepared { comparison: self, results, extent })
    }

    /// This shard's tasks. All runs of one puzzle and repeat fall to the same shard, so that they
    /// share a machine.
    fn tasks(&self) -> impl Iterator<Item = Task> + Send + use<> {
        let (repeats, shard, formulas) = (self.repeats, self.shard, self.formulas.clone());
        let puzzles = self.puzzles.iter().flatten().map(Arc::new);
        let instances = puzzles
            .flat_map(move |named| (1..=repeats).map(move |repeat| (Arc::clone(&named), repeat)));
        let own = instances.skip(shard.index as usize - 1).step_by(shard.of as usize);
        own.flat_map(move |(named, repeat)| {
            let task = move |options| Task { named: Arc::clone(&named), repeat, options };
            formulas.clone().into_iter().map(task)
        })
    }
}

impl Prepared<'_> {
    /// How many runs of this shard the results file lacks.
    pub fn runs_due(&self) -> u64 {
        let due = |Task { named, repeat, options }| {
            let is_due = |solver: &&BenchSolver| {
                !self.results.has((&named.id, repeat, solver.name(), options.encoding.name()))
            };
            self.comparison.solvers.iter().filter(is_due).count() as u64
        };
        self.comparison.tasks().map(due).sum()
    }

    /// Does those runs, and calls `on_run` after each. A formula that is too large is skipped, and
    /// `on_too_large` gets the name of its puzzle.
    pub fn run(
        &self,
        on_run: impl Fn() + Sync,
        mut on_too_large: impl FnMut(&str, TooLarge) + Send,
    ) -> Result<(), ComparisonError> {
        let Comparison { solvers, timeout, jobs, .. } = self.comparison;
        let machine = Machine::this_one();
        let work = |tasks: Vec<Job<Task>>, _: Budget, done: &Done<_>| {
            for Job { index, item: Task { named, repeat, options } } in tasks {
                let NamedPuzzle { name, id, puzzle } = &*named;
                let (timeout, machine, plan) = (*timeout, &machine, self.extent);
                let trial = Trial { name, id, puzzle, options, repeat, timeout, machine, plan };
                // The first solver to run finds the caches cold, so they take turns at going first.
                let order = solvers.iter().cycle().skip(index as usize % solvers.len());
                let result = trial.run(order.take(solvers.len()), &self.results, &on_run);
                done(Job { index, item: result.map_err(|error| (name.clone(), error)) });
            }
        };
        let deliver = |result: Result<(), (String, TrialError)>| match result {
            Ok(()) => Ok(()),
            Err((name, TrialError::TooLarge(error))) => {
                on_too_large(&name, error);
                Ok(())
            }
            Err((_, TrialError::Results(error))) => Err(ComparisonError::Write(error)),
            Err((_, error)) => Err(ComparisonError::Trial(error)),
        };
        ordered::run(self.comparison.tasks(), *jobs, |_| CHUNK_WEIGHT, work, deliver)
    }
}
