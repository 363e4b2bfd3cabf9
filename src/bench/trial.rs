//! One formula, given to each solver in turn.

use std::io::{self, BufReader};
use std::time::SystemTime;

use super::machine::Machine;
use super::measurement::{FORMAT, Instance, Measurement, ProofCheck, RankedEntry, RunStatus};
use super::problem::Problem;
use super::results_file::ResultsFile;
use super::scan::ResultsError;
use super::settings::Settings;
use super::shard::Extent;
use super::solver::BenchSolver;
use crate::encode::{Cnf, EncodeOptions, ModelError, WriteOptions};
use crate::parallel::Budget;
use crate::sat::drat::{self, ProofError};
use crate::sat::{Answer, TooLarge};
use crate::solver::Run;
use crate::solver::cleanup::{TempFile, ensure_room_in_tmpdir, in_tmpdir};

pub(crate) struct Trial<'a> {
    pub problem: &'a Problem,
    pub options: EncodeOptions,
    pub repeat: u64,
    pub settings: Settings,
    pub machine: &'a Machine,
    pub plan: Extent,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrialError {
    #[error("{0}; see --max-clauses")]
    TooLarge(#[from] TooLarge),
    #[error("no solution to exclude was found: {0}")]
    NothingToExclude(String),
    #[error("cannot write the formula to a temporary file")]
    Formula(#[from] io::Error),
    #[error("cannot run {0}: {1}")]
    Solver(String, io::Error),
    #[error(transparent)]
    Results(#[from] ResultsError),
}

/// What a run came to.
struct Judgement {
    status: RunStatus,
    fault: Option<String>,
    proof: Option<ProofCheck>,
    confirmed: Option<bool>,
}

fn judged(status: RunStatus, fault: Option<String>) -> Judgement {
    Judgement { status, fault, proof: None, confirmed: None }
}

impl Trial<'_> {
    pub fn is_due(&self, solver: &BenchSolver, results: &ResultsFile) -> bool {
        let instance =
            Instance { id: &self.problem.named.id, task: self.problem.task, repeat: self.repeat };
        let (encoding, amo) =
            (self.options.encoding.name(), self.options.amo.map(|amo| amo.name()));
        !results.has((instance, RankedEntry { solver: solver.name(), encoding, amo }))
    }

    /// Runs those solvers whose row the results file lacks, in the order given.
    pub fn run<'c>(
        &self,
        solvers: impl Iterator<Item = &'c BenchSolver>,
        results: &ResultsFile,
        on_row: impl Fn(),
    ) -> Result<(), TrialError> {
        let due: Vec<_> = solvers.filter(|solver| self.is_due(solver, results)).collect();
        if due.is_empty() {
            return Ok(());
        }
        let mut cnf = Cnf::new(&self.problem.named.puzzle, self.options)?;
        let excluded = self.problem.excluded().map_err(TrialError::NothingToExclude)?;
        if let Some(solution) = excluded {
            cnf.exclude(solution.clone());
        }
        let mut formula = self.write(&cnf)?;
        for solver in due {
            // A wrapper script may change or remove its input. The next solver then gets a new copy.
            if stamp(&formula.0).ok() != Some(formula.1) {
                formula = self.write(&cnf)?;
            }
            forget_peak_memory();
            let budget = Budget::default().within(Some(self.settings.timeout));
            let run = solver.external.run_untuned(formula.0.path(), budget, self.settings.memory);
            let cannot_run = |error| TrialError::Solver(solver.name().into(), error);
            let run = run.map_err(cannot_run)?;
            let judgement = self.judge(solver, &run, &cnf);
            if judgement.fault.is_some() {
                ensure_room_in_tmpdir().map_err(cannot_run)?;
            }
            results.append(&mut self.row(solver, &run, judgement))?;
            on_row();
        }
        Ok(())
    }

    fn write(&self, cnf: &Cnf) -> io::Result<(TempFile, Stamp)> {
        let file = TempFile::with_suffix(".cnf")?;
        // Repeats shuffle the clauses, which varies a solver's search more than its own seed does.
        let shuffle = (self.repeat > 1).then_some(self.repeat);
        cnf.write_as(&mut file.file(), WriteOptions { shuffle, ..WriteOptions::default() })
            .map_err(in_tmpdir)?;
        stamp(&file).map(|stamp| (file, stamp))
    }

    fn judge(&self, solver: &BenchSolver, run: &Run, cnf: &Cnf) -> Judgement {
        let judgement = match run.answer() {
            _ if run.usage.ran_out_of_memory() => return judged(RunStatus::Memout, None),
            _ if run.usage.ran_out_of_time() => return judged(RunStatus::Timeout, None),
            Ok(Answer::Sat(model)) => match cnf.solution(&model) {
                Err(fault @ ModelError::CutOff(_)) => {
                    judged(RunStatus::Error, Some(fault.to_string()))
                }
                Err(fault) => judged(RunStatus::Wrong, Some(fault.to_string())),
                Ok(solution) if self.problem.excluded() == Ok(Some(&solution)) => {
                    judged(RunStatus::Wrong, Some("its model is the excluded solution".into()))
                }
                Ok(_) => judged(RunStatus::Sat, None),
            },
            Ok(Answer::Unsat) => self.judge_unsat(solver, run, cnf),
            Ok(Answer::Unknown) => judged(RunStatus::Timeout, Some("it gave up".into())),
            Err(fault) => judged(RunStatus::Error, Some(fault)),
        };
        let is_late = judgement.fault.is_none() && run.usage.wall > self.settings.timeout;
        if is_late { judged(RunStatus::Timeout, None) } else { judgement }
    }

    /// Checks the proof, or else confirms the verdict. Neither is on the solver's clock.
    fn judge_unsat(&self, solver: &BenchSolver, run: &Run, cnf: &Cnf) -> Judgement {
        let mut proof = self.settings.certify.then_some(ProofCheck::Unavailable);
        if solver.writes_proof {
            let budget = Budget::default().within(Some(self.settings.time_off_the_clock()));
            proof = match drat::check(
                cnf,
                BufReader::with_capacity(1 << 16, run.proof()),
                budget,
                None,
            ) {
                Ok(()) => Some(ProofCheck::Passed),
                Err(ProofError::Stopped(_)) => Some(ProofCheck::Unfinished),
                Err(error) => {
                    return judged(RunStatus::Wrong, Some(format!("its proof fails: {error}")));
                }
            };
        }
        if proof == Some(ProofCheck::Passed) || solver.named.external().is_none() {
            self.problem.note_refuted();
        }
        let mut confirmed = None;
        if !self.settings.trust {
            let is_satisfiable = self.problem.is_satisfiable(&solver.named);
            if is_satisfiable == Some(true) {
                let fault = "UNSAT, but a search off the clock found a model";
                return judged(RunStatus::Wrong, Some(fault.into()));
            }
            confirmed = Some(is_satisfiable.is_some());
        }
        Judgement { status: RunStatus::Unsat, fault: None, proof, confirmed }
    }

    fn row(&self, solver: &BenchSolver, run: &Run, judgement: Judgement) -> Measurement {
        let Judgement { status, fault, proof, confirmed } = judgement;
        let Problem { named, task, .. } = self.problem;
        Measurement {
            format: FORMAT,
            puzzle: named.name.clone(),
            task: *task,
            solver: solver.name().into(),
            encoding: self.options.encoding.to_string(),
            repeat: self.repeat,
            status,
            proof,
            confirmed,
            is_backed: false,
            wall_s: run.usage.wall.as_secs_f64(),
            cpu_s: run.usage.cpu.as_secs_f64(),
            peak_rss_kb: run.usage.peak_rss_bytes / 1024,
            conflicts: run.conflicts(),
            message: fault.map(|fault| run.complaint(solver.name(), &fault)),
            timeout_s: self.settings.timeout.as_secs_f64(),
            certify: self.settings.certify,
            memory_bytes: self.settings.memory,
            amo: self.options.amo.map(|amo| amo.name().into()),
            id: named.id.clone(),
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
