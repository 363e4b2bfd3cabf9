//! Solvers that are programs.
//!
//! The formula and all output go through files, so no pipe can fill, and each call has new files,
//! so no stale result can be read.

mod command_line;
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
use super::{Accept, Backend, Call, Proof, Prover, SearchError, SolverError, Verdict};
use crate::parallel::Budget;
use crate::sat::{Answer, Formula, Limited, Model, Size, write_dimacs};
use command_line::{CNF, CommandLine, OUT, PROOF, substitute};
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

/// How long a solver that lists models may go on.
#[derive(Clone, Copy)]
enum Until {
    /// Or until it takes more than this many bytes of memory.
    Exit(Option<u64>),
    SecondModel,
}

impl External {
    pub(super) fn find(name: &str) -> Result<Self, SolverError> {
        CommandLine::parse(name).map(|line| Self::new(name, line))
    }

    /// A program of ours that takes one argument, the formula's file and perhaps a proof's.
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

    /// Nothing is added to flags that the user chose, as the two might conflict.
    pub fn statistics_flags(&self) -> &'static [&'static str] {
        let is_refused = self.refuses_options.load(Ordering::Relaxed);
        if self.line.has_own_flags() || is_refused { &[] } else { self.line.dialect.statistics }
    }

    /// Runs the solver on a formula's file as it is, but for the flags that print its statistics.
    pub fn run_untuned(&self, cnf: &Path, budget: Budget, memory: Option<u64>) -> io::Result<Run> {
        let options = Options { flags: self.statistics_flags().into(), env: Vec::new() };
        let (run, _) = self.run_with_fallback(&options, |options| {
            self.run(options, Files { cnf, proof: None }, budget, Until::Exit(memory))
        })?;
        Ok(run)
    }

    /// A known name alone, such as `kissat`, leaves the choice of flags to us.
    fn tuning(&self, is_light: bool) -> Options {
        let (dialect, mut options) = (self.line.dialect, Options::default());
        if self.name != dialect.name {
            return options;
        }
        options.flags.extend(dialect.quiet);
        if is_light {
            let is_unset = |(name, _): &(&str, &str)| std::env::var_os(name).is_none();
            options.flags.extend(dialect.plain);
            options.env.extend(dialect.plain_env.iter().copied().filter(is_unset));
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
        let file_for = |name, suffix| {
            self.line.mentions(name).then(|| TempFile::with_suffix(suffix)).transpose()
        };
        let result = file_for(OUT, ".out")?;
        let proof = if given.proof.is_none() { file_for(PROOF, ".drat")? } else { None };
        let mut files = vec![(CNF, given.cnf)];
        files.extend(result.as_ref().map(|file| (OUT, file.path())));
        files.extend(given.proof.or(proof.as_ref().map(TempFile::path)).map(|path| (PROOF, path)));
        let (stdout, stderr) = (unnamed_file()?, unnamed_file()?);
        // Otherwise a log would overwrite a model that was written to /dev/stdout by name.
        fcntl_setfl(&stdout, OFlags::APPEND)?;
        let mut command = Command::new(&self.line.program);
        command.args(&options.flags).envs(options.env.iter().copied());
        command.args(self.line.args.iter().map(|arg| substitute(arg, &files)));
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (models, memory) = match until {
            Until::Exit(memory) => (None, memory),
            Until::SecondModel => (Some(result.as_ref().map_or(&stdout, TempFile::file)), None),
        };
        let mut outputs = vec![&stdout, &stderr];
        outputs.extend(result.as_ref().map(TempFile::file));
        // A model names each variable once, and the formula at least once.
        let model_bytes = given.cnf.metadata().map_or(0, |formula| 2 * formula.len());
        let limits = Limits { memory, outputs: &outputs, model_bytes, models };
        let usage = process::run(&mut command, budget, limits)?;
        Ok(Run { usage, stdout, stderr, result, proof })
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
        accept(&model).map(|_| Verdict::Sat).map_err(|fault| self.failure(&run, &fault))
    }

    /// Writes the formula and runs the solver. Returns its model, or `None` for UNSAT.
    fn call(
        &self,
        formula: &dyn Formula,
        call: Call,
        proof: Option<&Path>,
    ) -> Result<(Run, Option<Model>), SearchError> {
        let Call { budget, hints, transcript } = call;
        let run = || {
            let size = Size::of(&Limited(formula, budget), u64::MAX).map_err(io::Error::other)?;
            let cnf = TempFile::with_suffix(".cnf")?;
            let mut file = budget.guard(cnf.file());
            write_dimacs(&mut file, &[], formula, size).map_err(in_tmpdir)?;
            let files = Files { cnf: cnf.path(), proof };
            let run_with = |options: &Options| self.run(options, files, budget, Until::SecondModel);
            let (run, answer) = self.run_with_fallback(&self.tuning(hints.is_light), run_with)?;
            if let Some(mut transcript) = transcript {
                io::copy(&mut run.output()?, &mut transcript)?;
            }
            io::Result::Ok((run, answer))
        };
        match run() {
            Err(error) if !budget.is_spent() => Err(self.cannot_run(error)),
            Ok((run, answer)) if !run.usage.ran_out_of_time() => match answer {
                Ok(Answer::Sat(model)) => Ok((run, Some(model))),
                Ok(Answer::Unsat) => Ok((run, None)),
                Ok(Answer::Unknown) => Err(SearchError::GaveUp),
                Err(fault) => Err(self.failure(&run, &fault)),
            },
            _ => Err(budget.why_spent().into()),
        }
    }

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

/// For one that has come from [`External::with_proof`].
impl Prover for External {
    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, SearchError> {
        let (run, model) = self.call(formula, call, None)?;
        Ok(model.is_none().then(|| Proof { solver: self.name.clone(), steps: run.proof() }))
    }
}
