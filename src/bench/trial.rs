//! One formula, given to each solver in turn.

use std::io;
use std::time::{Duration, SystemTime};

use super::measurement::{Extent, FORMAT, Machine, Measurement, PuzzleId, RunStatus};
use super::results::ResultsError;
use super::results_file::ResultsFile;
use super::solver::BenchSolver;
use crate::encode::{Cnf, EncodeOptions, ModelError, WriteOptions};
use crate::grid::Puzzle;
use crate::parallel::Budget;
use crate::sat::{Answer, TooLarge};
use crate::solver::cleanup::TempFile;
use crate::solver::{Run, temp_file};

pub(crate) struct Trial<'a> {
    pub name: &'a str,
    pub id: &'a PuzzleId,
    pub puzzle: &'a Puzzle,
    pub options: EncodeOptions,
    pub repeat: u64,
    pub timeout: Duration,
    pub machine: &'a Machine,
    pub plan: Extent,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrialError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("cannot write the formula to a temporary file")]
    Formula(#[from] io::Error),
    #[error("cannot run {0}: {1}")]
    Solver(String, io::Error),
    #[error(transparent)]
    Results(#[from] ResultsError),
}

impl Trial<'_> {
    /// Runs those solvers whose row the results file lacks, in the order given.
    pub fn run<'c>(
        &self,
        solvers: impl Iterator<Item = &'c BenchSolver>,
        results: &ResultsFile,
        on_row: impl Fn(),
    ) -> Result<(), TrialError> {
        let encoding = self.options.encoding.name();
        let due: Vec<_> =
            solvers.filter(|c| !results.has((self.id, self.repeat, c.name(), encoding))).collect();
        if due.is_empty() {
            return Ok(());
        }
        let cnf = Cnf::new(self.puzzle, self.options)?;
        let mut formula = self.write(&cnf)?;
        for solver in due {
            // A wrapper script may change or remove its input. The next solver then gets a new copy.
            if stamp(&formula.0).ok() != Some(formula.1) {
                formula = self.write(&cnf)?;
            }
            forget_peak_memory();
            let (external, budget) =
                (&solver.external, Budget::default().within(Some(self.timeout)));
            let run = external.run_untuned(formula.0.path(), budget);
            let run = run.map_err(|error| TrialError::Solver(external.name().into(), error))?;
            let mut row = self.row(solver, &run, &cnf);
            results.append(&mut row)?;
            on_row();
        }
        Ok(())
    }

    fn write(&self, cnf: &Cnf) -> io::Result<(TempFile, Stamp)> {
        let file = temp_file(".cnf")?;
        // Repeats shuffle the clauses, which varies a solver's search more than its own seed does.
        let shuffle = (self.repeat > 1).then_some(self.repeat);
        cnf.write_as(&mut file.file(), WriteOptions { shuffle, ..WriteOptions::default() })?;
        stamp(&file).map(|stamp| (file, stamp))
    }

    fn judge(&self, run: &Run, cnf: &Cnf) -> (RunStatus, Option<String>) {
        let (status, fault) = match run.answer() {
            _ if run.usage.ran_out_of_time() => return (RunStatus::Timeout, None),
            Ok(Answer::Sat(model)) => match cnf.solution(&model) {
                Err(fault @ ModelError::CutOff(_)) => (RunStatus::Error, Some(fault.to_string())),
                Err(fault) => (RunStatus::Wrong, Some(fault.to_string())),
                Ok(_) => (RunStatus::Sat, None),
            },
            Ok(Answer::Unsat) => (RunStatus::Unsat, None),
            Ok(Answer::Unknown) => (RunStatus::Timeout, Some("it gave up".into())),
            Err(fault) => (RunStatus::Error, Some(fault)),
        };
        if fault.is_none() && run.usage.wall > self.timeout {
            (RunStatus::Timeout, None)
        } else {
            (status, fault)
        }
    }

    fn row(&self, solver: &BenchSolver, run: &Run, cnf: &Cnf) -> Measurement {
        let (status, fault) = self.judge(run, cnf);
        Measurement {
            format: FORMAT,
            puzzle: self.name.into(),
            solver: solver.name().into(),
            encoding: self.options.encoding.to_string(),
            repeat: self.repeat,
            status,
            wall_s: run.usage.wall.as_secs_f64(),
            cpu_s: run.usage.cpu.as_secs_f64(),
            peak_rss_kb: run.usage.peak_rss_bytes / 1024,
            conflicts: run.conflicts(),
            message: fault.map(|fault| run.complaint(solver.name(), &fault)),
            timeout_s: self.timeout.as_secs_f64(),
            amo: self.options.amo.map(|amo| amo.name().into()),
            id: self.id.clone(),
            solver_command: solver.command(),
            solver_version: solver.version.clone(),
            solver_sha256: solver.sha256.clone(),
            machine: self.machine.clone(),
            plan: self.plan,
            tool_version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// On Linux a child starts with its parent's peak memory as its own. This lowers our peak to our
/// present few megabytes, which is then the least that a solver can be reported to use.
fn forget_peak_memory() {
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}

/// A file's length and time of change.
type Stamp = (u64, SystemTime);

fn stamp(file: &TempFile) -> io::Result<Stamp> {
    let metadata = file.path().metadata()?;
    Ok((metadata.len(), metadata.modified()?))
}
