//! One formula, given to each solver in turn.

use std::io;
use std::sync::Arc;
use std::time::SystemTime;

use super::problem::Problem;
use super::solver::BenchSolver;
use crate::bench::store::{
    Extent, FORMAT, Instance, Machine, Measurement, ProofCheck, RankedEntry, ResultsFile, RunKey,
    RunStatus,
};
use crate::encode::{Cnf, EncodeOptions, ModelError, WriteOptions};
use crate::parallel::Budget;
use crate::sat::{Answer, Model, TooLarge};
use crate::search::{FalseUnsat, ProofOutcome};
use crate::solver::Run;
use crate::solver::cleanup::{TempFile, ensure_room_in_tmpdir, in_tmpdir};

pub(super) struct Trial {
    pub problem: Arc<Problem>,
    pub options: EncodeOptions,
    pub repeat: u64,
}

/// Where the rows go, and what each says of the whole comparison.
pub(crate) struct ResultsLog {
    pub(super) results: ResultsFile,
    pub(super) machine: Machine,
    pub(super) plan: Extent,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrialError {
    #[error("{0}; see --max-clauses")]
    TooLarge(#[from] TooLarge),
    #[error("no solution to exclude was found: {0}")]
    NothingToExclude(String),
    #[error("cannot {0}")]
    Io(String, #[source] io::Error),
}

/// Why a run gave no answer that counts.
struct FailedRun {
    status: RunStatus,
    cause: String,
}

impl FailedRun {
    fn new(status: RunStatus, cause: impl ToString) -> Self {
        Self { status, cause: cause.to_string() }
    }
}

/// The file from which solvers read a formula.
struct InputFile {
    file: TempFile,
    /// As it was just after writing.
    stamp: Stamp,
}

impl InputFile {
    fn is_intact(&self) -> bool {
        Stamp::of(&self.file).is_ok_and(|stamp| stamp == self.stamp)
    }
}

impl Trial {
    pub fn is_due(&self, solver: &BenchSolver, log: &ResultsLog) -> bool {
        let Problem { named, settings, .. } = &*self.problem;
        let instance = Instance { id: &named.id, task: settings.task, repeat: self.repeat };
        let entry = RankedEntry {
            solver: solver.name(),
            encoding: self.options.encoding.name(),
            amo: self.options.amo.map(|amo| amo.name()),
        };
        !log.results.has_run(RunKey { instance, entry })
    }

    /// Runs those solvers whose row the results file lacks, in the order given.
    pub fn run<'c>(
        &self,
        solvers: impl Iterator<Item = &'c BenchSolver>,
        log: &ResultsLog,
        on_row: impl Fn(),
    ) -> Result<(), TrialError> {
        let due: Vec<_> = solvers.filter(|solver| self.is_due(solver, log)).collect();
        if due.is_empty() {
            return Ok(());
        }
        let mut cnf = Cnf::new(&self.problem.named.puzzle, self.options)?;
        if let Some(solution) = self.problem.excluded().map_err(TrialError::NothingToExclude)? {
            cnf.exclude(solution.clone());
        }
        let mut input = self.write_formula(&cnf)?;
        for solver in due {
            // A wrapper script may change or remove its input. The next solver then gets a new copy.
            if !input.is_intact() {
                input = self.write_formula(&cnf)?;
            }
            let measured = self.measure(solver, &input, &cnf, log);
            let row = measured
                .map_err(|error| TrialError::Io(format!("run {}", solver.name()), error))?;
            let written = row.write(&log.results.file);
            written.map_err(|error| TrialError::Io("write the results".into(), error))?;
            on_row();
        }
        Ok(())
    }

    fn write_formula(&self, cnf: &Cnf) -> Result<InputFile, TrialError> {
        // Repeats shuffle the clauses, which varies a solver's search more than its own seed does.
        let shuffle = (self.repeat > 1).then_some(self.repeat);
        let options = WriteOptions { shuffle, ..WriteOptions::default() };
        let write = || {
            let file = TempFile::with_suffix(".cnf")?;
            cnf.write_as(&mut file.file(), options).map_err(in_tmpdir)?;
            let stamp = Stamp::of(&file)?;
            Ok(InputFile { file, stamp })
        };
        write().map_err(|error| TrialError::Io("write the formula".into(), error))
    }

    /// Runs one solver, and judges its answer.
    fn measure(
        &self,
        solver: &BenchSolver,
        input: &InputFile,
        cnf: &Cnf,
        log: &ResultsLog,
    ) -> io::Result<Measurement> {
        let settings = self.problem.settings;
        forget_peak_memory();
        let budget = Budget::default().within(Some(settings.timeout));
        let run = solver.external.run_untuned(input.file.path(), budget, settings.memory)?;

        let mut row = self.row(solver, &run, log);
        if let Err(failure) = self.judge(&mut row, solver, &run, cnf) {
            // A full disk is not the solver's fault.
            ensure_room_in_tmpdir()?;
            row.status = failure.status;
            row.message = Some(run.complaint(solver.name(), &failure.cause));
        } else if run.usage.wall > settings.timeout && row.status != RunStatus::Memout {
            // The answer came late, though before the solver could be stopped.
            row.status = RunStatus::Timeout;
            row.proof = None;
            row.confirmed = None;
        }
        Ok(row)
    }

    /// Fills in the row's status, and what backs an UNSAT.
    fn judge(
        &self,
        row: &mut Measurement,
        solver: &BenchSolver,
        run: &Run,
        cnf: &Cnf,
    ) -> Result<(), FailedRun> {
        if run.usage.ran_out_of_memory() {
            row.status = RunStatus::Memout;
            return Ok(());
        }
        if run.usage.ran_out_of_time() {
            row.status = RunStatus::Timeout;
            return Ok(());
        }
        match run.answer() {
            Ok(Answer::Sat(model)) => {
                check_model(cnf, &model)?;
                row.status = RunStatus::Sat;
            }
            Ok(Answer::Unsat) => {
                let backed = self.back_unsat(row, solver, run, cnf);
                backed.map_err(|error| FailedRun::new(RunStatus::Wrong, error))?;
                row.status = RunStatus::Unsat;
            }
            Ok(Answer::Unknown) => return Err(FailedRun::new(RunStatus::Timeout, "it gave up")),
            Err(fault) => return Err(FailedRun::new(RunStatus::Error, fault)),
        }
        Ok(())
    }

    /// Notes in the row how the proof's check ended, and whether the verdict is confirmed.
    fn back_unsat(
        &self,
        row: &mut Measurement,
        solver: &BenchSolver,
        run: &Run,
        cnf: &Cnf,
    ) -> Result<(), FalseUnsat> {
        let Problem { settings, recheck, .. } = &*self.problem;
        let proof = if solver.writes_proof {
            match recheck.check_proof(cnf, run.proof())? {
                ProofOutcome::Passed => Some(ProofCheck::Passed),
                ProofOutcome::Unfinished => Some(ProofCheck::Unfinished),
            }
        } else {
            settings.certify.then_some(ProofCheck::Unavailable)
        };
        if !settings.trust {
            row.confirmed = Some(recheck.confirm(cnf, &solver.named)?);
        }
        row.proof = proof;
        Ok(())
    }

    /// The row of a run that has not been judged.
    fn row(&self, solver: &BenchSolver, run: &Run, log: &ResultsLog) -> Measurement {
        let Problem { named, settings, .. } = &*self.problem;
        Measurement {
            format: FORMAT,
            puzzle: named.name.clone(),
            task: settings.task,
            solver: solver.name().into(),
            label_of: solver.label_of().map(Into::into),
            encoding: self.options.encoding.to_string(),
            repeat: self.repeat,
            status: RunStatus::Error,
            proof: None,
            confirmed: None,
            // This is not stored. A report works it out from `proof` and `confirmed`.
            is_backed: false,
            wall_s: run.usage.wall.as_secs_f64(),
            cpu_s: run.usage.cpu.as_secs_f64(),
            peak_rss_kb: run.usage.peak_rss_bytes / 1024,
            conflicts: run.conflicts(),
            message: None,
            timeout_s: settings.timeout.as_secs_f64(),
            certify: settings.certify,
            memory_bytes: settings.memory,
            amo: self.options.amo.map(|amo| amo.name().into()),
            id: named.id.clone(),
            solver_command: solver.command(),
            solver_version: solver.version.clone(),
            solver_sha256: solver.sha256.clone(),
            machine: log.machine.clone(),
            plan: log.plan,
            tool_version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

fn check_model(cnf: &Cnf, model: &Model) -> Result<(), FailedRun> {
    match cnf.solution(model) {
        Err(fault @ ModelError::CutOff(_)) => Err(FailedRun::new(RunStatus::Error, fault)),
        Err(fault) => Err(FailedRun::new(RunStatus::Wrong, fault)),
        Ok(solution) if cnf.excluded().contains(&solution) => {
            Err(FailedRun::new(RunStatus::Wrong, "its model is the excluded solution"))
        }
        Ok(_) => Ok(()),
    }
}

/// On Linux a child starts with its parent's peak memory as its own. This lowers our peak to our
/// present few megabytes, which is then the least that a solver can be reported to use.
fn forget_peak_memory() {
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}

/// What changes when a file is written to.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
}

impl Stamp {
    fn of(file: &TempFile) -> io::Result<Self> {
        let metadata = file.path().metadata()?;
        Ok(Self { length: metadata.len(), modified: metadata.modified()? })
    }
}
