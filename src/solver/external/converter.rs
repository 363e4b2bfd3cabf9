//! A program that is no solver, but takes one file and prints another, as an encoder does.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use rustix::fs::{OFlags, fcntl_setfl};

use super::command_line::{SplitCommand, substitute};
use super::process::{self, Usage};
use super::run::{last_lines, quoted};
use super::watchdog::{Limits, MAX_OUTPUT, Termination};
use crate::parallel::Budget;
use crate::solver::SolverError;
use crate::solver::cleanup::{TempFile, ensure_room_in_tmpdir, unnamed_file};

pub(crate) struct Converter {
    /// As the user typed it.
    pub command: String,
    pub program: PathBuf,
    /// At least one of them has the placeholder.
    pub args: Vec<String>,
    placeholder: &'static str,
}

pub(crate) enum ConverterError {
    /// It is the program's fault. The text says how, as in `it printed more than 256 MB`.
    Failed(String),
    /// Our temporary files could not be written.
    Io(io::Error),
}

impl From<io::Error> for ConverterError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Converter {
    /// The input's path will replace `placeholder`, or else be the last argument. No shell is involved.
    pub fn find(command: &str, placeholder: &'static str) -> Result<Self, SolverError> {
        let SplitCommand { program, mut args, .. } = SplitCommand::parse(command)?;
        if !args.iter().any(|arg| arg.contains(placeholder)) {
            args.push(placeholder.into());
        }
        Ok(Self { command: command.into(), program, args, placeholder })
    }

    /// Returns the program's standard output, if it ends in time and with status 0.
    pub fn run(&self, input: &Path, time_limit: Duration) -> Result<TempFile, ConverterError> {
        let stdout = TempFile::with_suffix(".out")?;
        let stderr = unnamed_file()?;
        // Without this, later output would overwrite what was written to /dev/stdout by name.
        fcntl_setfl(stdout.file(), OFlags::APPEND).map_err(io::Error::from)?;
        let mut command = Command::new(&self.program);
        command.args(self.args.iter().map(|arg| substitute(arg, &[(self.placeholder, input)])));
        command.stdout(stdout.file().try_clone()?).stderr(stderr.try_clone()?);

        let budget = Budget::default().within(Some(time_limit));
        let limits = Limits { outputs: &[stdout.file(), &stderr], ..Limits::default() };
        let fault = match process::run(&mut command, budget, limits) {
            Ok(usage) => fault_of(usage, time_limit),
            Err(error) => Some(format!("it cannot be started: {error}")),
        };
        // On a full disk, even a program that reports no fault may have lost some of its output.
        ensure_room_in_tmpdir()?;
        match fault {
            Some(fault) => Err(ConverterError::Failed(fault + &quoted(&last_lines(&stderr)))),
            None => Ok(stdout),
        }
    }
}

fn fault_of(usage: Usage, time_limit: Duration) -> Option<String> {
    match usage.termination {
        Termination::OutOfTime => {
            Some(format!("it did not end within {} s", time_limit.as_secs_f64()))
        }
        Termination::TooMuchOutput => Some(format!("it printed more than {} MB", MAX_OUTPUT >> 20)),
        _ if usage.status.success() => None,
        _ => Some(format!("it ended with {}", usage.status)),
    }
}
