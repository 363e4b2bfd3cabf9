//! Running a comparison: every solver on every formula and repeat of one shard.
//!
//! An *input* is a puzzle or a user's formula. A *benchmark* is one formula: a puzzle gives one for each
//! encoding. A *trial* is one repeat of a benchmark, on which each solver has a *run*.

mod benchmark;
mod encoder;
mod exclusion;
mod foreign;
mod formula;
mod inputs;
mod problem;
mod program_hash;
mod settings;
mod solver;
mod trial;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store::{Extent, Machine, ResultsError, ResultsFile, Shard, Terms};
use crate::intake::source::SourceError;
use crate::parallel::{Budget, ordered};
pub(crate) use benchmark::BenchEncoding;
use benchmark::{Benchmark, NoFormula};
pub(crate) use encoder::UserEncoder;
pub(crate) use inputs::InputSet;
use inputs::{InputContent, NamedInput};
pub(crate) use settings::Settings;
pub(crate) use solver::{BUILTIN_ACTION, BenchSolver};
use trial::{ResultsLog, Trial, TrialError};

pub(crate) struct Comparison {
    pub inputs: InputSet,
    /// Never empty.
    pub solvers: Vec<BenchSolver>,
    /// One for each encoding and at-most-one form, and one for each encoder. Never empty.
    pub encodings: Vec<BenchEncoding>,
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
    #[error("there is no puzzle or formula to run")]
    NoInput,
}

impl Comparison {
    /// How many entries its ranking will have, at least.
    pub fn entries(&self) -> usize {
        let for_each_solver =
            if self.inputs.has_only_formulas() { 1 } else { self.encodings.len() };
        self.solvers.len() * for_each_solver
    }

    /// The programs and scripts of its solvers and encoders.
    pub fn program_files(&self) -> impl Iterator<Item = &PathBuf> {
        let of_solvers = self.solvers.iter().flat_map(|solver| &solver.files);
        of_solvers.chain(self.encoders().flat_map(|encoder| &encoder.files))
    }

    fn encoders(&self) -> impl Iterator<Item = &UserEncoder> {
        self.encodings.iter().filter_map(|encoding| match encoding {
            BenchEncoding::Users(encoder) => Some(&**encoder),
            BenchEncoding::Ours(_) => None,
        })
    }

    /// Opens the results file and reads the puzzles once. Those that cannot be read go to
    /// `on_damage`, and are left out.
    pub fn prepare(
        &self,
        path: &Path,
        mut on_damage: impl FnMut(SourceError),
    ) -> Result<ResultsLog, ComparisonError> {
        let results = ResultsFile::open(path, |terms| self.require_terms(terms))
            .map_err(|error| ComparisonError::Open(path.into(), error))?;
        let mut puzzles = 0;
        let mut formulas = 0;
        for input in self.inputs.iter(Some(self.settings.timeout)) {
            match input {
                Ok(NamedInput { name, id, .. }) if results.has_other_puzzle_named(&name, &id) => {
                    return Err(ComparisonError::Changed { puzzle: name, results: path.into() });
                }
                Ok(NamedInput { content: InputContent::Puzzle(_), .. }) => puzzles += 1,
                Ok(NamedInput { content: InputContent::Formula(_), .. }) => formulas += 1,
                // To leave this puzzle out would make the shards depend on the machine's speed.
                Err(SourceError::Content(name, error)) if error.is_timed_out() => {
                    return Err(ComparisonError::TimedOut(SourceError::Content(name, error)));
                }
                Err(error) => on_damage(error),
            }
        }
        if puzzles + formulas == 0 {
            return Err(ComparisonError::NoInput);
        }
        let plan = Extent {
            puzzles,
            entries: (self.solvers.len() * self.encodings.len()) as u64,
            formulas,
            solvers: self.solvers.len() as u64,
            repeats: self.repeats,
            shard: self.shard,
            jobs: self.jobs.get(),
        };
        Ok(ResultsLog { results, plan, machine: Machine::this_one() })
    }

    /// Fails unless earlier rows were made with the same limits, solvers and encoders as ours will be.
    fn require_terms(&self, terms: &mut Terms) -> Result<(), ResultsError> {
        let Settings { timeout, certify, memory, .. } = self.settings;
        terms.require_limits(timeout.as_secs_f64(), certify, memory)?;
        for solver in &self.solvers {
            terms.require_solver(solver.name(), solver.label_of(), &solver.sha256)?;
        }
        for encoder in self.encoders() {
            terms.require_encoder(&encoder.name, &encoder.converter.command, &encoder.sha256)?;
        }
        Ok(())
    }

    /// This shard's trials: it takes every N-th instance, which is a pair of input and repeat. All
    /// runs on one instance thus fall to the same shard, and share a machine.
    fn trials(&self) -> impl Iterator<Item = Trial> + Send + use<> {
        let &Self { repeats, shard, settings, .. } = self;
        // `prepare` has reported the damaged puzzles. It has also seen each check of unread text end
        // in time, so those checks need no time-out now.
        let inputs = self.inputs.iter(None).filter_map(Result::ok);
        let encodings = self.encodings.clone();
        let instances = inputs.flat_map(move |input| {
            let benchmarks = Benchmark::all_of(input, &encodings, settings);
            (1..=repeats).map(move |repeat| (benchmarks.clone(), repeat))
        });
        let own_instances = instances.skip(shard.index as usize - 1).step_by(shard.of as usize);
        own_instances.flat_map(|(benchmarks, repeat)| {
            benchmarks.into_iter().map(move |benchmark| Trial { benchmark, repeat })
        })
    }

    /// How many runs of this shard the results file lacks.
    pub fn runs_due(&self, log: &ResultsLog) -> u64 {
        let mut runs = 0;
        for trial in self.trials() {
            let due = self.solvers.iter().filter(|solver| trial.is_due(solver, log));
            runs += due.count() as u64;
        }
        runs
    }

    /// Does the runs that are due, and calls `on_run` after each. A puzzle for which there is no
    /// formula is skipped, and `on_skip` gets its name and the cause.
    pub fn run(
        &self,
        log: &ResultsLog,
        on_run: impl Fn() + Sync,
        mut on_skip: impl FnMut(&str, NoFormula) + Send,
    ) -> Result<(), TrialError> {
        let work = |(index, trial): (usize, Trial), _: Budget| {
            // The first solver to run finds the caches cold, so they take turns at going first.
            let (later, first) = self.solvers.split_at(index % self.solvers.len());
            let result = trial.run(first.iter().chain(later), log, &on_run);
            FinishedTrial { benchmark: trial.benchmark, result }
        };
        let deliver = |FinishedTrial { benchmark, result }| match result {
            Err(TrialError::NoFormula(cause)) if !matches!(cause, NoFormula::Io(_)) => {
                on_skip(&benchmark.name, cause);
                Ok(())
            }
            other => other,
        };
        let trials_per_chunk = 1;
        ordered::map(self.trials().enumerate(), self.jobs, trials_per_chunk, work, deliver)
    }
}

struct FinishedTrial {
    benchmark: Arc<Benchmark>,
    result: Result<(), TrialError>,
}
