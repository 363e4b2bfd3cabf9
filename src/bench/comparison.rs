//! Running a comparison: every solver on every puzzle, encoding and repeat of one shard.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::machine::Machine;
use super::measurement::Task;
use super::problem::Problem;
use super::puzzles::{NamedPuzzle, PuzzleSet};
use super::results_file::ResultsFile;
use super::scan::ResultsError;
use super::settings::Settings;
use super::shard::{Extent, Shard};
use super::solver::BenchSolver;
use super::trial::{Trial, TrialError};
use crate::encode::EncodeOptions;
use crate::intake::source::SourceError;
use crate::parallel::Budget;
use crate::parallel::ordered::{self, CHUNK_WEIGHT, Done, Job};

pub(crate) struct Comparison {
    pub puzzles: PuzzleSet,
    /// Never empty.
    pub solvers: Vec<BenchSolver>,
    /// One for each encoding and at-most-one form, and otherwise alike. Never empty.
    pub formulas: Vec<EncodeOptions>,
    pub task: Task,
    pub settings: Settings,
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
    machine: Machine,
}

/// One formula to be given to every solver.
struct Round {
    problem: Arc<Problem>,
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
        let results = ResultsFile::open(path, self.settings, &self.solvers)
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
        Ok(Prepared { comparison: self, results, extent, machine: Machine::this_one() })
    }

    /// This shard's rounds. All runs of one puzzle and repeat fall to the same shard, so that they
    /// share a machine.
    fn rounds(&self) -> impl Iterator<Item = Round> + Send + use<> {
        let &Self { repeats, shard, task, settings, .. } = self;
        let problem = move |named| Arc::new(Problem::new(named, task, settings));
        let instances = self.puzzles.iter().flatten().map(problem).flat_map(move |problem| {
            (1..=repeats).map(move |repeat| (Arc::clone(&problem), repeat))
        });
        let (own, formulas) = (instances.skip(shard.index as usize - 1), self.formulas.clone());
        own.step_by(shard.of as usize).flat_map(move |(problem, repeat)| {
            let round = move |options| Round { problem: Arc::clone(&problem), repeat, options };
            formulas.clone().into_iter().map(round)
        })
    }
}

impl Prepared<'_> {
    fn trial<'r>(&'r self, &Round { ref problem, repeat, options }: &'r Round) -> Trial<'r> {
        let (settings, machine, plan) = (self.comparison.settings, &self.machine, self.extent);
        Trial { problem, options, repeat, settings, machine, plan }
    }

    /// How many runs of this shard the results file lacks.
    pub fn runs_due(&self) -> u64 {
        let due = |round: Round| {
            let (trial, solvers) = (self.trial(&round), self.comparison.solvers.iter());
            solvers.filter(|solver| trial.is_due(solver, &self.results)).count() as u64
        };
        self.comparison.rounds().map(due).sum()
    }

    /// Does those runs, and calls `on_run` after each. A puzzle for which there is no formula is
    /// skipped, and `on_skip` gets its name and the cause.
    pub fn run(
        &self,
        on_run: impl Fn() + Sync,
        mut on_skip: impl FnMut(&str, TrialError) + Send,
    ) -> Result<(), ComparisonError> {
        let Comparison { solvers, jobs, .. } = self.comparison;
        let work = |rounds: Vec<Job<Round>>, _: Budget, done: &Done<_>| {
            for Job { index, item: round } in rounds {
                // The first solver to run finds the caches cold, so they take turns at going first.
                let order = solvers.iter().cycle().skip(index as usize % solvers.len());
                let result =
                    self.trial(&round).run(order.take(solvers.len()), &self.results, &on_run);
                done(Job {
                    index,
                    item: result.map_err(|error| (round.problem.named.name.clone(), error)),
                });
            }
        };
        let deliver = |result: Result<(), (String, TrialError)>| match result {
            Ok(()) => Ok(()),
            Err((name, error @ (TrialError::TooLarge(_) | TrialError::NothingToExclude(_)))) => {
                on_skip(&name, error);
                Ok(())
            }
            Err((_, TrialError::Results(error))) => Err(ComparisonError::Write(error)),
            Err((_, error)) => Err(ComparisonError::Trial(error)),
        };
        ordered::run(self.comparison.rounds(), *jobs, |_| CHUNK_WEIGHT, work, deliver)
    }
}
