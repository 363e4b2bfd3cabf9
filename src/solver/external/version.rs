//! Asking a solver for its version.

use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::command_line::CommandLine;
use super::process;
use super::watchdog::Limits;
use crate::parallel::Budget;

/// A program that takes longer has not understood the question.
const TIMEOUT: Duration = Duration::from_secs(5);

impl CommandLine {
    /// What a known program says when asked for its version.
    pub fn version(&self) -> Option<String> {
        let mut output = tempfile::tempfile().ok()?;
        let mut command = Command::new(&self.program);
        command.arg(self.dialect.version?).stdout(output.try_clone().ok()?).stderr(Stdio::null());
        let limits = Limits { outputs: &[&output], ..Limits::default() };
        process::run(&mut command, Budget::default().within(Some(TIMEOUT)), limits).ok()?;
        output.rewind().ok()?;
        version_in(&io::read_to_string(output.take(4096)).ok()?).map(String::from)
    }
}

/// The number after the word "version", or else the first one. CryptoMiniSat starts with a hash.
fn version_in(text: &str) -> Option<&str> {
    let is_number = |word: &&str| word.matches(|c: char| c.is_ascii_digit()).count() > 1;
    let mut words = text.split_whitespace();
    let labelled = words.clone().skip_while(|word| !word.eq_ignore_ascii_case("version")).nth(1);
    labelled.filter(is_number).or_else(|| words.find(is_number))
}
