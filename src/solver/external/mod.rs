//! Solvers that are programs.
//!
//! The formula and all output go through files, so no pipe can fill, and each call has new files,
//! so no stale result can be read.

mod command_line;
mod converter;
mod dialect;
mod growing_proof;
mod process;
mod run;
mod watchdog;

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::fs::{OFlags, fcntl_setfl};

use super::cleanup::{TempFile, ensure_room_in_tmpdir, in_tmpdir, unnamed_file};
use super::{Accept, Backend, Call, Hints, Proof, Prover, SearchError, SolverError, Verdict};
use crate::parallel::Budget;
use crate::sat::{Answer, Formula, Limited, Model, Size, write_dimacs};
use command_line::{CNF, CommandLine, OUT, PROOF, substitute};
pub(crate) use converter::{Converter, ConverterError};
pub(crate) use dialect::DIALECTS;
use dialect::OUR_OWN;
pub(crate) use growing_proof::{GrowingProof, is_empty_file};
pub(crate) use run::Run;
use watchdog::Limits;

#[derive(Clone, Debug)]
pub(crate) struct External {
    name: String,
    line: CommandLine,
    /// Set once the program has failed with our optional flags and answered without them.
    refuses_options: Arc<AtomicBool>,
}

/// Flags and variables that we add, and that the solver can do without.
#[derive(Default)]
struct Options {
    flags: Vec<&'static str>,
    env: Vec<(&'static str, &'static str)>,
}

/// The files that a solver is given.
#[derive(Clone, Copy)]
struct Files<'a> {
    cnf: &'a Path,
    /// Without it, a command line with `{proof}` gets a file that lasts as long as its [`Run`].
    proof: Option<&'a Path>,
}

/// When a solver is stopped, besides when its budget ends.
#[derive(Clone, Copy)]
enum Until {
    /// It runs until it exits, unless it takes more than so many bytes of memory.
    Exit { max_memory: Option<u64> },
    /// A solver that lists all models, as `picosat --all` does, is stopped at its second.
    SecondModel,
}

impl External {
    pub(super) fn find(name: &str) -> Result<Self, SolverError> {
        CommandLine::parse(name).map(|line| Self::new(name, line))
    }

    /// A program of ours, run as `program ARG {cnf}`. It can also take a proof's file.
    pub fn custom(name: &str, program: PathBuf, arg: &str) -> Self {
        let args = vec![arg.into(), CNF.into()];
        Self::new(name, CommandLine { program, args, dialect: &OUR_OWN })
    }

    fn new(name: &str, line: CommandLine) -> Self {
        Self { name: name.into(), line, refuses_options: Arc::default() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn command_line(&self) -> &CommandLine {
        &self.line
    }

    /// The same solver, told to write a proof. `None` if we know no way to.
    pub fn with_proof(&self) -> Option<Self> {
        Some(Self { line: self.line.with_proof()?, ..self.clone() })
    }

    /// The flags that make it print its statistics. There are none if the user gave flags of their own,
    /// since the two might conflict.
    pub fn statistics_flags(&self) -> &'static [&'static str] {
        let is_refused = self.refuses_options.load(Ordering::Relaxed);
        if self.line.has_own_flags() || is_refused { &[] } else { self.line.dialect.statistics }
    }

    /// Runs the solver on a formula's file as it is, but for the flags that print its statistics.
    pub fn run_untuned(&self, cnf: &Path, budget: Budget, memory: Option<u64>) -> io::Result<Run> {
        let options = Options { flags: self.statistics_flags().into(), env: Vec::new() };
        let files = Files { cnf, proof: None };
        let until = Until::Exit { max_memory: memory };
        let run_with = |options: &Options| self.run(options, files, budget, until);
        let (run, _answer) = self.run_with_fallback(&options, run_with)?;
        Ok(run)
    }

    /// We add flags only to a known name that stands alone, such as `kissat`. With a path or with
    /// flags of their own, users get what they typed.
    fn tuning(&self, hints: Hints) -> Options {
        let dialect = self.line.dialect;
        let mut options = Options::default();
        if self.name != dialect.name {
            return options;
        }
        options.flags.extend(dialect.quiet);
        if hints.is_light {
            options.flags.extend(dialect.plain);
            for &(name, value) in dialect.plain_env {
                if std::env::var_os(name).is_none() {
                    options.env.push((name, value));
                }
            }
        }
        options
    }

    /// Runs with the options and, if that fails, once more without. Builds of one solver differ in
    /// what they accept: kissat's competition build has neither `-q` nor `--plain`.
    fn run_with_fallback(
        &self,
        options: &Options,
        run_with: impl Fn(&Options) -> io::Result<Run>,
    ) -> io::Result<(Run, Result<Answer, String>)> {
        let has_options = !options.flags.is_empty() || !options.env.is_empty();
        let tries_options = has_options && !self.refuses_options.load(Ordering::Relaxed);
        if tries_options {
            let run = run_with(options)?;
            let answer = run.answer();
            if answer.is_ok() || !run.usage.ran_to_its_end() {
                return Ok((run, answer));
            }
            ensure_room_in_tmpdir()?;
        }
        let run = run_with(&Options::default())?;
        let answer = run.answer();
        if tries_options && answer.is_ok() {
            self.refuses_options.store(true, Ordering::Relaxed);
        }
        Ok((run, answer))
    }

    fn run(
        &self,
        options: &Options,
        given: Files,
        budget: Budget,
        until: Until,
    ) -> io::Result<Run> {
        let result = self.file_if_mentioned(OUT, ".out")?;
        let own_proof = match given.proof {
            Some(_) => None,
            None => self.file_if_mentioned(PROOF, ".drat")?,
        };
        let mut paths = vec![(CNF, given.cnf)];
        if let Some(result) = &result {
            paths.push((OUT, result.path()));
        }
        if let Some(proof) = given.proof.or(own_proof.as_ref().map(TempFile::path)) {
            paths.push((PROOF, proof));
        }

        let stdout = unnamed_file()?;
        let stderr = unnamed_file()?;
        // Without this, a log would overwrite a model that was written to /dev/stdout by name.
        fcntl_setfl(&stdout, OFlags::APPEND)?;
        let mut command = Command::new(&self.line.program);
        command.args(&options.flags).envs(options.env.iter().copied());
        command.args(self.line.args.iter().map(|arg| substitute(arg, &paths)));
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let result_file = result.as_ref().map(TempFile::file);
        let mut outputs = vec![&stdout, &stderr];
        outputs.extend(result_file);
        // A model names each variable once, and the formula names each at least once. So twice the
        // formula's length is room enough for a model.
        let model_bytes = given.cnf.metadata().map_or(0, |formula| 2 * formula.len());
        let mut limits = Limits { memory: None, outputs: &outputs, model_bytes, models: None };
        match until {
            Until::Exit { max_memory } => limits.memory = max_memory,
            Until::SecondModel => limits.models = Some(result_file.unwrap_or(&stdout)),
        }
        let usage = process::run(&mut command, budget, limits)?;
        Ok(Run { usage, stdout, stderr, result, proof: own_proof })
    }

    /// A new file for a placeholder such as `{out}`, if the command line has that.
    fn file_if_mentioned(&self, placeholder: &str, suffix: &str) -> io::Result<Option<TempFile>> {
        if !self.line.mentions(placeholder) {
            return Ok(None);
        }
        TempFile::with_suffix(suffix).map(Some)
    }

    /// As [`Backend::solve`], with this file for `{proof}`.
    pub fn solve_with_proof_at(
        &self,
        proof: Option<&Path>,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        let (run, model) = self.call(formula, call, proof)?;
        let Some(model) = model else { return Ok(Verdict::Unsat) };
        match accept(&model) {
            Ok(_) => Ok(Verdict::Sat),
            Err(fault) => Err(self.failure(&run, &fault)),
        }
    }

    /// Runs the solver on the formula. Returns its model, or `None` for UNSAT.
    fn call(
        &self,
        formula: &dyn Formula,
        call: Call,
        proof: Option<&Path>,
    ) -> Result<(Run, Option<Model>), SearchError> {
        let budget = call.budget;
        let (run, answer) = match self.write_and_run(formula, call, proof) {
            Ok(ran) => ran,
            // Writing the formula fails when the budget ends.
            Err(_) if budget.is_spent() => return Err(budget.why_spent().into()),
            Err(error) => return Err(self.cannot_run(error)),
        };
        if run.usage.ran_out_of_time() {
            return Err(budget.why_spent().into());
        }
        match answer {
            Ok(Answer::Sat(model)) => Ok((run, Some(model))),
            Ok(Answer::Unsat) => Ok((run, None)),
            Ok(Answer::Unknown) => Err(SearchError::GaveUp),
            Err(fault) => Err(self.failure(&run, &fault)),
        }
    }

    fn write_and_run(
        &self,
        formula: &dyn Formula,
        call: Call,
        proof: Option<&Path>,
    ) -> io::Result<(Run, Result<Answer, String>)> {
        let Call { budget, hints, transcript } = call;
        let size = Size::of(&Limited(formula, budget), u64::MAX).map_err(io::Error::other)?;
        let cnf = TempFile::with_suffix(".cnf")?;
        write_dimacs(&mut budget.guard(cnf.file()), &[], formula, size).map_err(in_tmpdir)?;

        let files = Files { cnf: cnf.path(), proof };
        let run_with = |options: &Options| self.run(options, files, budget, Until::SecondModel);
        let (run, answer) = self.run_with_fallback(&self.tuning(hints), run_with)?;
        if let Some(mut transcript) = transcript {
            io::copy(&mut run.output()?, &mut transcript)?;
        }
        Ok((run, answer))
    }

    /// A bad answer is the solver's fault, unless the disk is full.
    fn failure(&self, run: &Run, fault: &str) -> SearchError {
        match ensure_room_in_tmpdir() {
            Ok(()) => SearchError::fault(run.complaint(&self.name, fault)),
            Err(error) => self.cannot_run(error),
        }
    }

    fn cannot_run(&self, error: io::Error) -> SearchError {
        SolverError::Io(self.name.clone(), error).into()
    }
}

impl Backend for External {
    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, SearchError> {
        self.solve_with_proof_at(None, formula, call, accept)
    }
}

/// Only a solver from [`External::with_proof`] writes a proof.
impl Prover for External {
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, SearchError> {
        let (run, model) = self.call(formula, call, None)?;
        if model.is_some() {
            return Ok(None);
        }
        Ok(Some(Proof { solver: self.name.clone(), steps: run.proof() }))
    }
}
