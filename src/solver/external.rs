//! Solvers that are programs.
//!
//! The formula and all output go through files, so no pipe can fill, and each call has new files,
//! so no stale result can be read.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::fs::{OFlags, fcntl_setfl};

use super::cleanup::TempFile;
use super::dialect::{DIALECTS, Dialect, OUR_OWN, UNKNOWN};
use super::placeholders::{CNF, OUT, PROOF, mentions, placeholders, substitute};
use super::process;
use super::run::Run;
use super::{Abilities, Accept, Backend, Call, Proof, SolverError, Undecided, Verdict};
use crate::parallel::Budget;
use crate::sat::{Answer, Formula, Limited, Model, Size, write_dimacs};

#[derive(Clone, Debug)]
pub(crate) struct External {
    name: String,
    program: PathBuf,
    /// The user's arguments and those that the dialect requires, with their placeholders.
    args: Vec<String>,
    dialect: &'static Dialect,
    /// Given by a known name alone, which leaves the choice of flags to us.
    bare: bool,
    /// Set once the program has failed with our optional flags and answered without them.
    refuses_options: Arc<AtomicBool>,
}

/// Flags and variables that we add, and that the solver can do without.
#[derive(Default)]
struct Options {
    flags: Vec<&'static str>,
    env: Vec<(&'static str, &'static str)>,
}

/// How long a solver that lists models may go on.
#[derive(Clone, Copy)]
enum Until {
    /// Or until it takes more than this many bytes of memory.
    Exit(Option<u64>),
    SecondModel,
}

pub(crate) fn temp_file(suffix: &str) -> io::Result<TempFile> {
    TempFile::new(tempfile::Builder::new().prefix("sudoku-").suffix(suffix), &std::env::temp_dir())
        .map_err(name_temp_dir)
}

fn name_temp_dir(error: io::Error) -> io::Error {
    let directory = std::env::temp_dir();
    let cause = if directory.exists() { error.to_string() } else { "it does not exist".into() };
    let message = format!("cannot use {} as TMPDIR: {cause}", directory.display());
    io::Error::new(error.kind(), message)
}

impl External {
    pub(super) fn find(name: &str) -> Result<Self, SolverError> {
        // A path with spaces in it needs no quotes.
        let mut args = match name.contains('/') && Path::new(name).is_file() {
            true => vec![name.to_owned()],
            false => shell_words::split(name).unwrap_or_default(),
        };
        if args.is_empty() {
            return Err(SolverError::CommandLine(name.into()));
        }
        let first = args.remove(0);
        let program = which::which(&first).map_err(|_| SolverError::NotFound(first.clone()))?;
        let known = DIALECTS.iter().find(|dialect| Path::new(&first).ends_with(dialect.name));
        let dialect = known.unwrap_or(&UNKNOWN);
        for &flag in dialect.required.iter().rev() {
            if !mentions(&args, flag) {
                args.insert(0, flag.into());
            }
        }
        if !mentions(&args, CNF) {
            // The formula comes before the result file: `minisat {out}` is `minisat {cnf} {out}`.
            let place = args.iter().position(|arg| dialect.result_file && arg == OUT);
            args.insert(place.unwrap_or(args.len()), CNF.into());
        }
        if dialect.result_file && !mentions(&args, OUT) {
            args.push(OUT.into());
        }
        Ok(Self {
            name: name.into(),
            program,
            args,
            dialect,
            bare: name == dialect.name,
            refuses_options: Arc::default(),
        })
    }

    /// A program of ours that takes one argument, the formula's file and perhaps a proof's.
    pub fn custom(name: &str, program: PathBuf, arg: &str) -> Self {
        let args = vec![arg.into(), CNF.into()];
        Self {
            name: name.into(),
            program,
            args,
            dialect: &OUR_OWN,
            bare: false,
            refuses_options: Arc::default(),
        }
    }

    pub fn args(&self) -> &[String] {
        &self.args
    }

    /// Words such as `{input}`, which look like placeholders but reach the solver unchanged.
    pub fn unknown_placeholders(&self) -> impl Iterator<Item = &str> {
        self.args
            .iter()
            .flat_map(|arg| placeholders(arg))
            .filter(|word| ![CNF, OUT, PROOF].contains(word))
    }

    /// The same solver, told to write a proof. `None` if we know no way to.
    pub fn with_proof(&self) -> Option<Self> {
        let mut solver = self.clone();
        if !mentions(&self.args, PROOF) {
            let place = self
                .args
                .iter()
                .position(|arg| arg == CNF)
                .filter(|_| !self.dialect.proof.is_empty())?;
            solver.args.splice(place..=place, self.dialect.proof.iter().map(|&arg| arg.into()));
        }
        Some(solver)
    }

    /// Nothing is added to flags that the user chose, as the two might conflict.
    pub fn statistics_flags(&self) -> &'static [&'static str] {
        let is_ours = |arg: &String| {
            [self.dialect.required, self.dialect.proof, &[CNF]].concat().contains(&arg.as_str())
        };
        let has_own_flags = !self.args.iter().all(is_ours);
        let is_refused = self.refuses_options.load(Ordering::Relaxed);
        if has_own_flags || is_refused { &[] } else { self.dialect.statistics }
    }

    /// What a known program says when asked for its version.
    pub fn version(&self) -> Option<String> {
        let mut output = tempfile::tempfile().ok()?;
        let mut command = Command::new(&self.program);
        command.arg(self.dialect.version?).stdout(output.try_clone().ok()?).stderr(Stdio::null());
        let budget = Budget::default().within(Some(Duration::from_secs(5)));
        process::run(&mut command, budget, None, None).ok()?;
        output.rewind().ok()?;
        version_in(&io::read_to_string(output.take(4096)).ok()?).map(String::from)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    /// Runs the solver on a formula's file as it is, but for the flags that print its statistics.
    pub fn run_untuned(&self, cnf: &Path, budget: Budget, memory: Option<u64>) -> io::Result<Run> {
        let options = Options { flags: self.statistics_flags().into(), env: Vec::new() };
        let (run, _) = self.run_with_fallback(&options, |options| {
            self.run(options, cnf, budget, Until::Exit(memory))
        })?;
        Ok(run)
    }

    fn tuning(&self, is_light: bool) -> Options {
        let mut options = Options::default();
        if self.bare {
            options.flags.extend(self.dialect.quiet);
        }
        if self.bare && is_light {
            let is_unset = |(name, _): &(&str, &str)| std::env::var_os(name).is_none();
            options.flags.extend(self.dialect.plain);
            options.env.extend(self.dialect.plain_env.iter().copied().filter(is_unset));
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
            if answer.is_ok() || run.usage.ran_out_of_time() || run.usage.ran_out_of_memory() {
                return Ok((run, answer));
            }
        }
        let run = run_with(&Options::default())?;
        let answer = run.answer();
        if tries_options && answer.is_ok() {
            self.refuses_options.store(true, Ordering::Relaxed);
        }
        Ok((run, answer))
    }

    fn run(&self, options: &Options, cnf: &Path, budget: Budget, until: Until) -> io::Result<Run> {
        let file_for =
            |name, suffix| mentions(&self.args, name).then(|| temp_file(suffix)).transpose();
        let (result, proof) = (file_for(OUT, ".out")?, file_for(PROOF, ".drat")?);
        let mut files = vec![(CNF, cnf)];
        files.extend(result.as_ref().map(|file| (OUT, file.path())));
        files.extend(proof.as_ref().map(|file| (PROOF, file.path())));
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
        // Otherwise a log would overwrite a model that was written to /dev/stdout by name.
        fcntl_setfl(&stdout, OFlags::APPEND)?;
        let mut command = Command::new(&self.program);
        command.args(&options.flags).envs(options.env.iter().copied());
        command.args(self.args.iter().map(|arg| substitute(arg, &files)));
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (models, memory) = match until {
            Until::Exit(memory) => (None, memory),
            Until::SecondModel => (Some(result.as_ref().map_or(&stdout, TempFile::file)), None),
        };
        Ok(Run {
            usage: process::run(&mut command, budget, models, memory)?,
            stdout,
            stderr,
            result,
            proof,
        })
    }

    /// Writes the formula and runs the solver. Returns its model, or `None` for UNSAT.
    fn call(&self, formula: &dyn Formula, call: Call) -> Result<(Run, Option<Model>), Undecided> {
        let Call { budget, is_light, transcript, .. } = call;
        let run = || {
            let size = Size::of(&Limited(formula, budget), u64::MAX).map_err(io::Error::other)?;
            let cnf = temp_file(".cnf")?;
            let mut file = budget.guard(cnf.file());
            write_dimacs(&mut file, &[], formula, size)?;
            let run_with =
                |options: &Options| self.run(options, cnf.path(), budget, Until::SecondModel);
            let (run, answer) = self.run_with_fallback(&self.tuning(is_light), run_with)?;
            if let Some(mut transcript) = transcript {
                io::copy(&mut run.output()?, &mut transcript)?;
            }
            io::Result::Ok((run, answer))
        };
        match run() {
            Err(error) if !budget.is_spent() => {
                Err(SolverError::Io(self.name.clone(), error).into())
            }
            Ok((run, answer)) if !run.usage.ran_out_of_time() => match answer {
                Ok(Answer::Sat(model)) => Ok((run, Some(model))),
                Ok(Answer::Unsat) => Ok((run, None)),
                Ok(Answer::Unknown) => Err(Undecided::GaveUp),
                Err(fault) => Err(self.failure(&run, &fault)),
            },
            _ => Err(budget.why_spent().into()),
        }
    }

    fn failure(&self, run: &Run, fault: &str) -> Undecided {
        SolverError::Failed(run.complaint(&self.name, fault)).into()
    }
}

impl Backend for External {
    fn abilities(&self) -> Abilities {
        Abilities {
            is_incremental: false,
            shows_formulas: true,
            writes_proofs: self.with_proof().is_some(),
        }
    }

    fn solve(
        &self,
        formula: &dyn Formula,
        call: Call,
        accept: &mut Accept,
    ) -> Result<Verdict, Undecided> {
        let (run, model) = self.call(formula, call)?;
        let Some(model) = model else { return Ok(Verdict::Unsat) };
        accept(&model).map(|_| Verdict::Sat).map_err(|fault| self.failure(&run, &fault))
    }

    fn refute(&self, formula: &dyn Formula, call: Call) -> Result<Option<Proof>, Undecided> {
        let (run, model) = self.with_proof().ok_or(Undecided::GaveUp)?.call(formula, call)?;
        Ok(model.is_none().then(|| Proof { solver: self.name.clone(), steps: run.proof() }))
    }
}

/// The number after the word "version", or else the first one. CryptoMiniSat starts with a hash.
fn version_in(text: &str) -> Option<&str> {
    let is_number = |word: &&str| word.matches(|c: char| c.is_ascii_digit()).count() > 1;
    let mut words = text.split_whitespace();
    let labelled = words.clone().skip_while(|word| !word.eq_ignore_ascii_case("version")).nth(1);
    labelled.filter(is_number).or_else(|| words.find(is_number))
}
