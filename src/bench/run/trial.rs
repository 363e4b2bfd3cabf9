//! One formula, given to each solver in turn.

use std::io;
use std::sync::Arc;
use std::time::SystemTime;

use super::benchmark::{Benchmark, NoFormula};
use super::formula::{Rejection, TrialFormula};
use super::solver::BenchSolver;
use crate::bench::store::{
    Extent, FORMAT, Instance, Machine, Measurement, ProofCheck, RankedEntry, ResultsFile, RunKey,
    RunStatus,
};
use crate::parallel::Budget;
use crate::sat::Answer;
use crate::search::ProofOutcome;
use crate::solver::Run;
use crate::solver::cleanup::{TempFile, ensure_room_in_tmpdir, in_tmpdir};

pub(super) struct Trial {
    pub benchmark: Arc<Benchmark>,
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
    #[error(transparent)]
    NoFormula(NoFormula),
    #[error("cannot {0}")]
    Io(String, #[source] io::Error),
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
        let benchmark = &self.benchmark;
        let task = benchmark.settings.task;
        let instance = Instance { id: &benchmark.id, task, repeat: self.repeat };
        let entry = RankedEntry {
            solver: solver.name(),
            encoding: benchmark.encoding_name(),
            amo: benchmark.amo_name(),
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
        let save = |row: Measurement| {
            let written = row.write(&log.results.file);
            written.map_err(|error| TrialError::Io("write the results".into(), error))?;
            on_row();
            Ok(())
        };
        let formula = match self.benchmark.formula() {
            Ok(formula) => formula,
            // These runs are stored as unsolved. Left out, they would flatter the encoder's entries.
            Err(NoFormula::EncoderFault { status, message }) => {
                for solver in due {
                    let mut row = self.blank_row(solver, log);
                    row.status = status;
                    row.blames_encoder = true;
                    row.message = Some(message.clone());
                    save(row)?;
                }
                return Ok(());
            }
            Err(error) => return Err(TrialError::NoFormula(error)),
        };
        let mut input = self.write_formula(&formula)?;
        for solver in due {
            // A wrapper script may change or remove its input. The next solver then gets a new copy.
            if !input.is_intact() {
                input = self.write_formula(&formula)?;
            }
            let cannot_run = |error| TrialError::Io(format!("run {}", solver.name()), error);
            let row = self.measure(solver, &input, &formula, log).map_err(cannot_run)?;
            save(row)?;
        }
        Ok(())
    }

    fn write_formula(&self, formula: &TrialFormula) -> Result<InputFile, TrialError> {
        // Repeats shuffle the clauses, which varies a solver's search more than its own seed does.
        let shuffle = (self.repeat > 1).then_some(self.repeat);
        let write = || {
            let file = TempFile::with_suffix(".cnf")?;
            formula.write(&mut file.file(), shuffle).map_err(in_tmpdir)?;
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
        formula: &TrialFormula,
        log: &ResultsLog,
    ) -> io::Result<Measurement> {
        let settings = self.benchmark.settings;
        forget_peak_memory();
        let budget = Budget::default().within(Some(settings.timeout));
        let run = solver.external.run_untuned(input.file.path(), budget, settings.memory)?;

        let mut row = Measurement {
            wall_s: run.usage.wall.as_secs_f64(),
            cpu_s: run.usage.cpu.as_secs_f64(),
            peak_rss_kb: run.usage.peak_rss_bytes / 1024,
            conflicts: run.conflicts(),
            variables: Some(formula.size().vars as u64),
            clauses: Some(formula.size().clauses),
            ..self.blank_row(solver, log)
        };
        if let Err(rejection) = self.judge(&mut row, solver, &run, formula) {
            // A full disk is not the solver's fault.
            ensure_room_in_tmpdir()?;
            note_rejection(&mut row, rejection, &run)?;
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
        formula: &TrialFormula,
    ) -> Result<(), Rejection> {
        if run.usage.ran_out_of_memory() {
            row.status = RunStatus::Memout;
            return Ok(());
        }
        if run.usage.ran_out_of_time() {
            row.status = RunStatus::Timeout;
            return Ok(());
        }
        match run.answer().map_err(Rejection::NoAnswer)? {
            Answer::Sat(model) => {
                formula.check_model(model)?;
                row.status = RunStatus::Sat;
            }
            Answer::Unsat => {
                self.back_unsat(row, solver, run, formula)?;
                row.status = RunStatus::Unsat;
            }
            Answer::Unknown => return Err(Rejection::GaveUp),
        }
        Ok(())
    }

    /// Notes in the row how the proof's check ended, and whether the verdict is confirmed.
    fn back_unsat(
        &self,
        row: &mut Measurement,
        solver: &BenchSolver,
        run: &Run,
        formula: &TrialFormula,
    ) -> Result<(), Rejection> {
        let settings = self.benchmark.settings;
        let proof = if solver.writes_proof {
            match formula.check_proof(run.proof())? {
                ProofOutcome::Passed => Some(ProofCheck::Passed),
                ProofOutcome::Unfinished => Some(ProofCheck::Unfinished),
            }
        } else {
            settings.certify.then_some(ProofCheck::Unavailable)
        };
        if !settings.trust {
            row.confirmed = Some(formula.confirm_unsat(&solver.named)?);
        }
        row.proof = proof;
        Ok(())
    }

    /// The row of a run that has not taken place. Its status is `error`.
    fn blank_row(&self, solver: &BenchSolver, log: &ResultsLog) -> Measurement {
        let benchmark = &self.benchmark;
        let settings = benchmark.settings;
        let encoder = benchmark.encoder();
        Measurement {
            format: FORMAT,
            puzzle: benchmark.name.clone(),
            task: settings.task,
            solver: solver.name().into(),
            label_of: solver.label_of().map(Into::into),
            encoding: benchmark.encoding_name().into(),
            repeat: self.repeat,
            status: RunStatus::Error,
            blames_encoder: false,
            proof: None,
            confirmed: None,
            // This is not stored. A report works it out from `proof` and `confirmed`.
            is_backed: false,
            wall_s: 0.0,
            cpu_s: 0.0,
            peak_rss_kb: 0,
            conflicts: None,
            variables: None,
            clauses: None,
            message: None,
            timeout_s: settings.timeout.as_secs_f64(),
            certify: settings.certify,
            memory_bytes: settings.memory,
            amo: benchmark.amo_name().map(Into::into),
            id: benchmark.id.clone(),
            solver_command: solver.command(),
            solver_version: solver.version.clone(),
            solver_sha256: solver.sha256.clone(),
            encoder_command: encoder.map(|encoder| encoder.converter.command.clone()),
            encoder_sha256: encoder.map(|encoder| encoder.sha256.clone()),
            machine: log.machine.clone(),
            plan: log.plan,
            tool_version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// Gives the row the status and the message of an answer that does not count.
fn note_rejection(row: &mut Measurement, rejection: Rejection, run: &Run) -> io::Result<()> {
    let of_solver = |cause: &str| run.complaint(&row.solver, cause);
    let (status, message) = match rejection {
        Rejection::GaveUp => (RunStatus::Timeout, of_solver("it gave up")),
        Rejection::NoAnswer(cause) => (RunStatus::Error, of_solver(&cause)),
        Rejection::SolverIsWrong(cause) => (RunStatus::Wrong, of_solver(&cause)),
        Rejection::EncoderIsWrong(cause) => {
            row.blames_encoder = true;
            (RunStatus::Wrong, format!("encoder `{}` is wrong: {cause}", row.encoding))
        }
        Rejection::Io(error) => return Err(error),
    };
    row.status = status;
    row.message = Some(message);
    Ok(())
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
