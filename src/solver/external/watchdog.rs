//! Deciding when a running solver has to be paused or killed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use rustix::process::Signal;

use crate::parallel::Budget;
use crate::sat::{Answer, Answers};
use crate::solver::cleanup::ProcessGroup;

/// The most that a solver may print, beyond what a model of its formula needs.
pub(super) const MAX_OUTPUT: u64 = 256 << 20;

/// What a solver is killed for, besides the end of its budget.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits<'a> {
    /// The most resident memory that it may take, in bytes.
    pub memory: Option<u64>,
    /// The files that it prints to, and how many bytes its model may need.
    pub outputs: &'a [&'a File],
    pub model_bytes: u64,
    /// The one of them in which a second model ends the run.
    pub models: Option<&'a File>,
}

impl Limits<'_> {
    pub fn has_printed_too_much(&self) -> bool {
        let lengths = self.outputs.iter().flat_map(|file| file.metadata()).map(|file| file.len());
        lengths.sum::<u64>() > MAX_OUTPUT + self.model_bytes
    }
}

/// What ended a solver's run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It exited or crashed by itself.
    Exited,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// It was listing models, as `picosat --all` does. Each free variable doubles that list, so it
    /// might never have ended.
    SecondModel,
}

pub(super) struct Watchdog<'a> {
    pub budget: Budget<'a>,
    /// Disconnects when the solver has exited.
    pub exited: Receiver<()>,
    /// The process id.
    pub solver: u32,
    pub limits: Limits<'a>,
    pub group: &'a ProcessGroup,
}

impl Watchdog<'_> {
    /// Returns once the solver has exited or has to be killed. Most calls are over before the
    /// first look at its models.
    pub fn watch(&self) -> Ending {
        if let Some(ending) = self.wait(self.budget.poll_interval()) {
            return ending;
        }
        if self.limits.models.is_some_and(|file| self.sees_second_model(file)) {
            return Ending::SecondModel;
        }
        loop {
            if let Some(ending) = self.wait(self.budget.poll_interval()) {
                return ending;
            }
        }
    }

    fn wait(&self, time: Duration) -> Option<Ending> {
        if self.exited.recv_timeout(time) != Err(RecvTimeoutError::Timeout) {
            Some(Ending::Exited)
        } else if self.limits.memory.is_some_and(|most| resident(self.solver) > most) {
            Some(Ending::OutOfMemory)
        } else if self.limits.has_printed_too_much() {
            Some(Ending::TooMuchOutput)
        } else {
            self.is_out_of_time().then_some(Ending::OutOfTime)
        }
    }

    /// Holds the solver still while the budget is paused. The signal is sent again each time, as
    /// `fg` after Ctrl-Z lets every solver go on.
    fn is_out_of_time(&self) -> bool {
        let mut was_paused = false;
        let result = self.budget.check_or_pause(|| {
            was_paused = true;
            self.group.signal(Signal::STOP);
        });
        if was_paused && result.is_ok() {
            self.group.signal(Signal::CONT);
        }
        result.is_err()
    }

    fn sees_second_model(&self, file: &File) -> bool {
        let output = GrowingFile { file, offset: 0, watchdog: self };
        let mut answers = Answers::new(BufReader::with_capacity(1 << 16, output));
        (0..2).all(|_| matches!(answers.next(), Some(Ok(Answer::Sat(_)))))
    }
}

/// The bytes that a process and its descendants hold, since a solver may be a wrapper's child. Only
/// Linux tells, and elsewhere this is 0.
fn resident(process: u32) -> u64 {
    let read = |path: String| fs::read_to_string(path).unwrap_or_default();
    let status = read(format!("/proc/{process}/status"));
    let kb = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok()
    });
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.map(|thread| read(format!("{}/children", thread.path().display()))).collect();
    1024 * kb.unwrap_or(0)
        + children.split_whitespace().flat_map(str::parse).map(resident).sum::<u64>()
}

/// Reads a file as `tail -f` does, and fails once the run has ended.
struct GrowingFile<'a> {
    file: &'a File,
    /// Kept here, since the file's own position is shared with the solver.
    offset: u64,
    watchdog: &'a Watchdog<'a>,
}

impl Read for GrowingFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut delay = Duration::ZERO;
        while self.watchdog.wait(delay).is_none() {
            if let length @ 1.. = self.file.read_at(buffer, self.offset)? {
                self.offset += length as u64;
                return Ok(length);
            }
            delay = self.watchdog.budget.poll_interval();
        }
        Err(io::Error::other("the run has ended"))
    }
}
