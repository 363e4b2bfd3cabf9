//! What an external solver left behind, and how far to believe it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::Path;

use rustix::fs::{Mode, OFlags};

use super::process::Usage;
use super::watchdog::{Ending, MAX_OUTPUT};
use crate::sat::{Answer, Answers};
use crate::solver::cleanup::TempFile;

/// How a shell reports a child that died of ILL, ABRT, BUS, FPE, KILL or SEGV. The codes for INT
/// and TERM are left out, as sat4j gives up with them.
const CRASH_IN_A_WRAPPER: RangeInclusive<i32> = 132..=139;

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
        // By name, since a solver may replace the file. If it removed it, it wrote no result.
        let result = self.result.as_ref().and_then(|result| open_regular(result.path()).ok());
        let result = result
            .map_or(Box::new(io::empty()) as Box<dyn Read>, |file| Box::new(b"\n".chain(file)));
        Ok((&self.stdout).chain(result))
    }

    /// What the solver wrote as its proof. By name, since a solver may replace the file.
    pub fn proof(&self) -> Box<dyn Read> {
        let file = self.proof.as_ref().and_then(|proof| open_regular(proof.path()).ok());
        file.map_or(Box::new(io::empty()), |file| Box::new(file))
    }

    /// The first answer, if the exit status agrees with it.
    pub fn answer(&self) -> Result<Answer, String> {
        let code = match self.usage.ending {
            // The signal that it died of was ours, and came after a whole model.
            Ending::SecondModel => Some(0),
            Ending::TooMuchOutput => {
                return Err(format!("it printed more than {} MB", MAX_OUTPUT >> 20));
            }
            Ending::Exited | Ending::OutOfTime | Ending::OutOfMemory => self.usage.status.code(),
        };
        let code = code.filter(|code| !CRASH_IN_A_WRAPPER.contains(code)).ok_or("it crashed")?;
        let output = self.output().map_err(|error| error.to_string())?;
        let mut answers = Answers::new(BufReader::with_capacity(1 << 16, output));
        let answer = answers.next().unwrap_or(Ok(Answer::Unknown)).map_err(|e| e.to_string())?;
        // UNSAT may be taken on trust, so nothing may cast doubt on it.
        match (&answer, code) {
            (Answer::Unsat, _) if answers.any(|later| !matches!(later, Ok(Answer::Unsat))) => {
                Err("its output contradicts itself".into())
            }
            (Answer::Sat(_), 0 | 10 | 20 | 30) | (Answer::Unsat, 0 | 20) | (Answer::Unknown, _) => {
                Ok(answer)
            }
            _ => Err("its exit status does not go with its verdict".into()),
        }
    }

    /// The last count of conflicts in the solver's statistics.
    pub fn conflicts(&self) -> Option<u64> {
        (&self.stderr).rewind().ok()?;
        let mut output = BufReader::new(self.output().ok()?.chain(&self.stderr));
        let (mut line, mut conflicts) = (Vec::new(), None);
        // A model's line is long, and is read in pieces.
        while output.by_ref().take(256).read_until(b'\n', &mut line).ok()? > 0 {
            let text = String::from_utf8_lossy(&line);
            // cadical leaves a count of zero out of its statistics.
            let zero = text.starts_with("c --- [ statistics ]").then_some(0);
            conflicts = conflicts_in(&text).or(conflicts).or(zero);
            line.clear();
        }
        conflicts
    }

    /// The message for a fault: the solver's name, its status and its last lines of error output.
    pub fn complaint(&self, name: &str, fault: &str) -> String {
        let mut text = format!("solver `{name}` failed ({}): {fault}", self.usage.status);
        let mut lines = last_lines(&self.stderr);
        // picosat complains on standard output.
        if lines.is_empty() {
            lines = last_lines(&self.stdout);
            lines.retain(|line| line.contains(':') && !line.starts_with(['c', 'v', 's', '|']));
        }
        text.extend(lines.iter().map(|line| format!("\n  | {line}")));
        text
    }
}

/// Opens what a solver left under a name. A FIFO or a device in its place might never end.
pub(in crate::solver) fn open_regular(path: &Path) -> io::Result<File> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty())?);
    if file.metadata()?.is_file() { Ok(file) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

fn last_lines(mut file: &File) -> Vec<String> {
    let mut bytes = Vec::new();
    let _ = file.seek(SeekFrom::End(-1024)).or_else(|_| file.seek(SeekFrom::Start(0)));
    let _ = file.take(1024).read_to_end(&mut bytes);
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty()).take(5);
    let mut lines: Vec<String> = lines.map(|line| line.replace(char::is_control, " ")).collect();
    lines.reverse();
    lines
}

fn conflicts_in(line: &str) -> Option<u64> {
    let words = line.split([' ', '\t', '\r', '\n', ':', '(', ')']).filter(|word| !word.is_empty());
    match words.skip_while(|&word| word == "c").take(3).collect::<Vec<_>>()[..] {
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
