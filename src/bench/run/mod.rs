//! Running a comparison: every solver on every puzzle, encoding and repeat of one shard.

mod problem;
mod puzzles;
mod solver;
mod trial;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store::{Extent, Machine, ResultsError, ResultsFile, Shard, Terms};
use crate::encode::EncodeOptions;
use crate::intake::source::SourceError;
use crate::parallel::{Budget, ordered};
use problem::Problem;
pub(crate) use problem::Settings;
use puzzles::NamedPuzzle;
pub(crate) use puzzles::PuzzleSet;
pub(crate) use solver::{BUILTIN_ACTION, BenchSolver};
use trial::{Ledger, Trial, TrialError};

pub(crate) struct Comparison {
    pub puzzles: PuzzleSet,
    /// Never empty.
    pub solvers: Vec<BenchSolver>,
    /// One for each encoding and at-most-one form, and otherwise alike. Never empty.
    pub formulas: Vec<EncodeOptions>,
    pub settings: Settings,
    pub repeats: u64,
    pub shard: Shard,
    pub jobs: NonZeroUsize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ComparisonError {
    #[error("{}", .0.display())]
    Open(PathBuf, #[source] ResultsError),
    #[error("{puzzle} has changed since {} was written; use another --out", .results.display())]
    Changed { puzzle: String, results: PathBuf },
    #[error(transparent)]
    TimedOut(SourceError),
    #[error("there is no puzzle to run")]
    NoPuzzle,
}

impl Comparison {
    /// Opens the results file and reads the puzzles once. Those that cannot be read go to
    /// `on_damage`, and are left out.
    pub fn prepare(
        &self,
        path: &Path,
        mut on_damage: impl FnMut(SourceError),
    ) -> Result<Ledger, ComparisonError> {
        let &Self { settings, repeats, shard, jobs, .. } = self;
        let require = |terms: &mut Terms| {
            terms.require_limits(
                settings.timeout.as_secs_f64(),
                settings.certify,
                settings.memory,
            )?;
            self.solvers.iter().try_for_each(|solver| {
                terms.require_solver(solver.name(), solver.label_of(), &solver.sha256)
            })
        };
        let results = ResultsFile::open(path, require)
            .map_err(|error| ComparisonError::Open(path.into(), error))?;
        let (mut puzzles, entries) = (0, (self.solvers.len() * self.formulas.len()) as u64);
        for named in self.puzzles.iter(Some(settings.timeout)) {
            match named {
                Ok(NamedPuzzle { name, id, .. }) if results.has_other_puzzle_named(&name, &id) => {
                    return Err(ComparisonError::Changed { puzzle: name, results: path.into() });
                }
                Ok(_) => puzzles += 1,
                // To leave this puzzle out would make the shards depend on the machine's speed.
                Err(SourceError::Content(name, error)) if error.is_timed_out() => {
                    return Err(ComparisonError::TimedOut(SourceError::Content(name, error)));
                }
                Err(error) => on_damage(error),
            }
        }
        if puzzles == 0 {
            return Err(ComparisonError::NoPuzzle);
        }
        let plan = Extent { puzzles, entries, repeats, shard, jobs: jobs.get() };
        Ok(Ledger { results, plan, machine: Machine::this_one() })
    }

    /// This shard's trials. All runs of one puzzle and repeat fall to the same shard, so that they
    /// share a machine.
    fn trials(&self) -> impl Iterator<Item = Trial> + Send + use<> {
        let &Self { repeats, shard, settings, .. } = self;
        let problem = move |named| Arc::new(Problem::new(named, settings));
        // `prepare` has seen each check end in time, so none needs a limit now.
        let instances = self.puzzles.iter(None).flatten().map(problem).flat_map(move |problem| {
            (1..=repeats).map(move |repeat| (Arc::clone(&problem), repeat))
        });
        let (own, formulas) = (instances.skip(shard.index as usize - 1), self.formulas.clone());
        own.step_by(shard.of as usize).flat_map(move |(problem, repeat)| {
            let trial = move |options| Trial { problem: Arc::clone(&problem), repeat, options };
            formulas.clone().into_iter().map(trial)
        })
    }

    /// How many runs of this shard the results file lacks.
    pub fn runs_due(&self, ledger: &Ledger) -> u64 {
        let due =
            |trial: Trial| self.solvers.iter().filter(|s| trial.is_due(s, ledger)).count() as u64;
        self.trials().map(due).sum()
    }

    /// Does those runs, and calls `on_run` after each. A puzzle for which there is no formula is
    /// skipped, and `on_skip` gets its name and the cause.
    pub fn run(
        &self,
        ledger: &Ledger,
        on_run: impl Fn() + Sync,
        mut on_skip: impl FnMut(&str, TrialError) + Send,
    ) -> Result<(), TrialError> {
        let work = |(index, trial): (usize, Trial), _: Budget| {
            // The first solver to run finds the caches cold, so they take turns at going first.
            let (later, first) = self.solvers.split_at(index % self.solvers.len());
            (trial.run(first.iter().chain(later), ledger, &on_run), trial.problem)
        };
        ordered::map(
            self.trials().enumerate(),
            self.jobs,
            1,
            work,
            |(result, problem)| match result {
                Err(error @ (TrialError::TooLarge(_) | TrialError::NothingToExclude(_))) => {
                    on_skip(&problem.named.name, error);
                    Ok(())
                }
                other => other,
            },
        )
    }
}
