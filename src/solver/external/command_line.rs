//! A solver's command line, with the placeholders in it that stand for files.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::dialect::{DIALECTS, Dialect, UNKNOWN};
use super::process;
use super::watchdog::Limits;
use crate::parallel::Budget;
use crate::solver::SolverError;

pub(super) const CNF: &str = "{cnf}";
pub(super) const OUT: &str = "{out}";
pub(super) const PROOF: &str = "{proof}";

/// A program that takes longer to say its version has not understood the question.
const VERSION_TIMEOUT: Duration = Duration::from_secs(5);

/// How much of what it then prints is searched for the version.
const VERSION_BYTES: u64 = 4096;

#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    pub program: PathBuf,
    /// The user's arguments and those that the dialect requires, with their placeholders.
    pub args: Vec<String>,
    pub(super) dialect: &'static Dialect,
}

/// A command line that has been split into words, and whose program has been found.
pub(super) struct SplitCommand {
    /// The program, as it was typed.
    pub first: String,
    pub program: PathBuf,
    pub args: Vec<String>,
}

impl SplitCommand {
    pub fn parse(text: &str) -> Result<Self, SolverError> {
        // A path with spaces in it needs no quotes.
        let is_path = text.contains('/') && Path::new(text).is_file();
        let mut args = if is_path {
            vec![text.to_owned()]
        } else {
            shell_words::split(text).unwrap_or_default()
        };
        if args.is_empty() {
            return Err(SolverError::CommandLine(text.into()));
        }
        let first = args.remove(0);
        let program = which::which(&first).map_err(|_| SolverError::NotFound(first.clone()))?;
        Ok(Self { first, program, args })
    }
}

impl CommandLine {
    /// Finds the program, and adds what it needs to read a formula and print a model.
    pub(super) fn parse(text: &str) -> Result<Self, SolverError> {
        let SplitCommand { first, program, args } = SplitCommand::parse(text)?;
        let known = DIALECTS.iter().find(|dialect| Path::new(&first).ends_with(dialect.name));
        let mut line = Self { program, args, dialect: known.unwrap_or(&UNKNOWN) };
        line.add_required_flags();
        line.add_file_placeholders();
        Ok(line)
    }

    /// Puts those that are missing in front, in the dialect's order.
    fn add_required_flags(&mut self) {
        for &flag in self.dialect.required.iter().rev() {
            if !self.mentions(flag) {
                self.args.insert(0, flag.into());
            }
        }
    }

    fn add_file_placeholders(&mut self) {
        let needs_result_file = self.dialect.result_file;
        if !self.mentions(CNF) {
            // The formula comes before the result file: `minisat {out}` is `minisat {cnf} {out}`.
            match self.args.iter().position(|arg| arg == OUT) {
                Some(index) if needs_result_file => self.args.insert(index, CNF.into()),
                _ => self.args.push(CNF.into()),
            }
        }
        if needs_result_file && !self.mentions(OUT) {
            self.args.push(OUT.into());
        }
    }

    pub(super) fn mentions(&self, text: &str) -> bool {
        self.args.iter().any(|arg| arg.contains(text))
    }

    /// Words such as `{input}`, which look like placeholders but reach the solver unchanged.
    pub fn unknown_placeholders(&self) -> impl Iterator<Item = &str> {
        let all = self.args.iter().flat_map(|arg| placeholders(arg));
        all.filter(|word| ![CNF, OUT, PROOF].contains(word))
    }

    /// The command line that also writes a proof. `None` if this one has no `{proof}`, and the
    /// dialect knows no place for one.
    pub(super) fn with_proof(&self) -> Option<Self> {
        if self.mentions(PROOF) {
            return Some(self.clone());
        }
        if self.dialect.proof.is_empty() {
            return None;
        }
        let formula = self.args.iter().position(|arg| arg == CNF)?;
        let mut line = self.clone();
        line.args.splice(formula..=formula, self.dialect.proof.iter().map(|&arg| arg.into()));
        Some(line)
    }

    /// Whether the user gave any argument that we would not have added.
    pub(super) fn has_own_flags(&self) -> bool {
        let ours = [self.dialect.required, self.dialect.proof, &[CNF]].concat();
        !self.args.iter().all(|arg| ours.contains(&arg.as_str()))
    }

    /// What a known program says when asked for its version.
    pub fn version(&self) -> Option<String> {
        let flag = self.dialect.version?;
        let output = self.output_for(flag).ok()?;
        version_in(&output).map(String::from)
    }

    /// The start of what the program prints when it is given only this flag.
    fn output_for(&self, flag: &str) -> io::Result<String> {
        let mut output = tempfile::tempfile()?;
        let mut command = Command::new(&self.program);
        command.arg(flag).stdout(output.try_clone()?).stderr(Stdio::null());
        let budget = Budget::default().within(Some(VERSION_TIMEOUT));
        let limits = Limits { outputs: &[&output], ..Limits::default() };
        process::run(&mut command, budget, limits)?;
        output.rewind()?;
        io::read_to_string(output.take(VERSION_BYTES))
    }
}

/// The number after the word "version", or else the first number. The first alone would not do, as
/// CryptoMiniSat prints a hash before its version. A number is any word with two digits or more.
fn version_in(text: &str) -> Option<&str> {
    let is_number = |word: &&str| word.chars().filter(char::is_ascii_digit).count() >= 2;
    let mut words = text.split_whitespace();
    let labelled = words.clone().skip_while(|word| !word.eq_ignore_ascii_case("version")).nth(1);
    labelled.filter(is_number).or_else(|| words.find(is_number))
}

/// Every name in braces, except a shell's `${name}`.
fn placeholders(arg: &str) -> impl Iterator<Item = &str> {
    arg.match_indices('{').filter_map(|(open, _)| {
        let close = open + arg[open..].find('}')?;
        let name = &arg[open + 1..close];
        let is_name = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        let is_shell_variable = arg[..open].ends_with('$');
        (is_name && !is_shell_variable).then(|| &arg[open..=close])
    })
}

/// Replaces each placeholder by its file's path. That takes one pass, so that a path is never
/// searched for more placeholders.
pub(super) fn substitute(arg: &str, files: &[(&str, &Path)]) -> OsString {
    let first_placeholder = |text: &str| {
        let found = files.iter().filter_map(|&(name, path)| Some((text.find(name)?, name, path)));
        found.min_by_key(|&(start, ..)| start)
    };
    let mut filled = OsString::new();
    let mut rest = arg;
    while let Some((start, name, path)) = first_placeholder(rest) {
        filled.push(&rest[..start]);
        filled.push(path);
        rest = &rest[start + name.len()..];
    }
    filled.push(rest);
    filled
}
