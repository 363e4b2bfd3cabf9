//! What an external solver left behind, and how far to believe it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use super::process::Usage;
use super::watchdog::{ANSWER_BUFFER_BYTES, MAX_OUTPUT, Termination};
use crate::sat::{Answer, Answers};
use crate::solver::cleanup::TempFile;

/// How a shell reports a child that died of ILL, ABRT, BUS, FPE, KILL or SEGV. The codes for INT
/// and TERM are left out, as sat4j gives up with them.
const CRASH_IN_A_WRAPPER: RangeInclusive<i32> = 132..=139;

/// The SAT Competition's exit codes. Some solvers exit with 0 whatever their verdict.
const EXIT_SAT: i32 = 10;
const EXIT_UNSAT: i32 = 20;

/// How clasp exits when it has found a model and also finished its search.
const EXIT_SAT_AND_EXHAUSTED: i32 = 30;

/// The statistics are searched in pieces of at most this length, as a model's line can be very
/// long.
const MAX_STATISTICS_LINE: u64 = 256;

/// How much of the end of a failed solver's output is quoted.
const QUOTED_BYTES: u16 = 1024;
const QUOTED_LINES: usize = 5;

/// One finished run of a solver.
pub(crate) struct Run {
    pub usage: Usage,
    pub(super) stdout: File,
    pub(super) stderr: File,
    pub(super) result: Option<TempFile>,
    pub(super) proof: Option<TempFile>,
}

impl Run {
    /// Standard output, then the result file.
    pub fn output(&self) -> io::Result<impl Read> {
        (&self.stdout).rewind()?;
        let result: Box<dyn Read> = match reopen(self.result.as_ref()) {
            Some(file) => Box::new(b"\n".chain(file)),
            None => Box::new(io::empty()),
        };
        Ok((&self.stdout).chain(result))
    }

    /// What the solver wrote as its proof.
    pub fn proof(&self) -> Box<dyn Read> {
        match reopen(self.proof.as_ref()) {
            Some(file) => Box::new(file),
            None => Box::new(io::empty()),
        }
    }

    /// The first answer, if the exit status agrees with it.
    pub fn answer(&self) -> Result<Answer, String> {
        let code = self.exit_code()?;
        let output = self.output().map_err(|error| error.to_string())?;
        let mut answers = Answers::new(BufReader::with_capacity(ANSWER_BUFFER_BYTES, output));
        let first = answers.next().unwrap_or(Ok(Answer::Unknown));
        let answer = first.map_err(|error| error.to_string())?;
        // UNSAT may be taken on trust, so nothing later in the output may cast doubt on it.
        if answer == Answer::Unsat {
            for later in answers {
                if !matches!(later, Ok(Answer::Unsat)) {
                    return Err("its output contradicts itself".into());
                }
            }
        }
        if !goes_with(code, &answer) {
            return Err("its exit status does not go with its verdict".into());
        }
        Ok(answer)
    }

    /// Fails if the solver ended in such a way that its output cannot be believed.
    fn exit_code(&self) -> Result<i32, String> {
        match self.usage.termination {
            // The signal that it died of was ours, and came after a whole model.
            Termination::SecondModel => Ok(0),
            Termination::TooMuchOutput => {
                Err(format!("it printed more than {} MB", MAX_OUTPUT >> 20))
            }
            Termination::Exited | Termination::OutOfTime | Termination::OutOfMemory => {
                match self.usage.status.code() {
                    Some(code) if !CRASH_IN_A_WRAPPER.contains(&code) => Ok(code),
                    _ => Err("it crashed".into()),
                }
            }
        }
    }

    /// The last count of conflicts in the solver's statistics.
    pub fn conflicts(&self) -> Option<u64> {
        (&self.stderr).rewind().ok()?;
        let mut output = BufReader::new(self.output().ok()?.chain(&self.stderr));
        let mut line = Vec::new();
        let mut conflicts = None;
        while output.by_ref().take(MAX_STATISTICS_LINE).read_until(b'\n', &mut line).ok()? > 0 {
            let text = String::from_utf8_lossy(&line);
            if let Some(count) = conflicts_in(&text) {
                conflicts = Some(count);
            } else if conflicts.is_none() && text.starts_with("c --- [ statistics ]") {
                // cadical leaves a count of zero out of its statistics.
                conflicts = Some(0);
            }
            line.clear();
        }
        conflicts
    }

    /// The message for a fault: the solver's name, its status and its last lines of error output.
    pub fn complaint(&self, name: &str, fault: &str) -> String {
        let mut lines = last_lines(&self.stderr);
        // picosat complains on standard output, where the answer and the log have to be left out.
        if lines.is_empty() {
            lines = last_lines(&self.stdout);
            lines.retain(|line| line.contains(':') && !line.starts_with(['c', 'v', 's', '|']));
        }
        format!("solver `{name}` failed ({}): {fault}{}", self.usage.status, quoted(&lines))
    }
}

/// A program's lines of output, to be put at the end of a message.
pub(super) fn quoted(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  | {line}")).collect()
}

/// Whether a solver that gives this answer may exit with this code.
fn goes_with(code: i32, answer: &Answer) -> bool {
    match answer {
        // A solver that lists models may end with the code for finding no more.
        Answer::Sat(_) => matches!(code, 0 | EXIT_SAT | EXIT_UNSAT | EXIT_SAT_AND_EXHAUSTED),
        Answer::Unsat => matches!(code, 0 | EXIT_UNSAT),
        Answer::Unknown => true,
    }
}

/// Opens the file anew by its name, since a solver may replace it. `None` if the solver was given
/// no such file, or removed it.
fn reopen(file: Option<&TempFile>) -> Option<File> {
    open_regular(file?.path()).ok()
}

/// Opens what a solver left under a name, if it is a regular file. Reading a FIFO or a device might
/// never end.
pub(in crate::solver) fn open_regular(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

/// The file's last few lines that are not blank, with spaces for control characters.
pub(super) fn last_lines(mut file: &File) -> Vec<String> {
    let is_shorter = file.seek(SeekFrom::End(-i64::from(QUOTED_BYTES))).is_err();
    if is_shorter {
        let _ = file.rewind();
    }
    let mut bytes = Vec::new();
    let _ = file.take(QUOTED_BYTES.into()).read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
    last.iter().map(|line| line.replace(char::is_control, " ")).collect()
}

/// The count in a line such as `c conflicts: 10` or `c 10 conflicts, 39.9 confs/sec`.
fn conflicts_in(line: &str) -> Option<u64> {
    let words = line.split([' ', '\t', '\r', '\n', ':', '(', ')']).filter(|word| !word.is_empty());
    let first_words: Vec<&str> = words.skip_while(|&word| word == "c").take(3).collect();
    match first_words[..] {
        ["conflicts" | "Conflicts" | "sat-conflicts", count, ..]
        | [count, "conflicts"]
        | [count, "conflicts,", _] => count.parse().ok(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lingelings_count_of_conflicts_is_told_from_its_rates() {
        assert_eq!(super::conflicts_in("c      10 conflicts,       39.9 confs/sec"), Some(10));
        assert_eq!(super::conflicts_in("c swps: 0 decisions 0.0, 0 conflicts 0.0"), None);
    }
}
