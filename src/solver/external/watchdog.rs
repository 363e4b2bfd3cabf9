//! Deciding when a running solver has to be paused or killed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::FileExt;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use rustix::process::{Pid, RawPid, Signal};

use crate::parallel::{Budget, Stop};
use crate::sat::{Answer, Answers};
use crate::solver::cleanup::{ProcessGroup, children_of};

/// The most that a solver may print, beyond what a model of its formula needs.
pub(super) const MAX_OUTPUT: u64 = 256 << 20;

/// The size of the buffer through which a solver's answers are read.
pub(super) const ANSWER_BUFFER_BYTES: usize = 1 << 16;

/// What a solver is killed for, besides the end of its budget.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits<'a> {
    /// The most resident memory that it may take, in bytes.
    pub memory: Option<u64>,
    /// The files that it prints to.
    pub outputs: &'a [&'a File],
    /// How many bytes its model may need, which it may print beyond [`MAX_OUTPUT`].
    pub model_bytes: u64,
    /// The output in which a second model ends the run.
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
pub(crate) enum Termination {
    /// It exited or crashed by itself.
    Exited,
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
    /// It was listing models, as `picosat --all` does. Each free variable doubles that list, so it
    /// might never have ended.
    SecondModel,
}

/// Watches one running solver, from a thread of its own.
pub(super) struct Watchdog<'a> {
    pub budget: Budget<'a>,
    /// Disconnects when the solver has exited.
    pub exited: Receiver<()>,
    pub limits: Limits<'a>,
    pub group: &'a ProcessGroup,
}

impl Watchdog<'_> {
    /// Returns once the solver has exited or has to be killed.
    pub fn watch(&self) -> Termination {
        // Most runs are over within this first wait, and their output is then never searched.
        if let Some(termination) = self.wait(self.budget.poll_interval()) {
            return termination;
        }
        if let Some(file) = self.limits.models
            && self.wait_for_second_model(file)
        {
            return Termination::SecondModel;
        }
        loop {
            if let Some(termination) = self.wait(self.budget.poll_interval()) {
                return termination;
            }
        }
    }

    /// Waits for up to this long for the solver to exit, and then checks its limits. `None` if it
    /// may go on.
    fn wait(&self, time: Duration) -> Option<Termination> {
        let has_exited = self.exited.recv_timeout(time) != Err(RecvTimeoutError::Timeout);
        if has_exited {
            return Some(Termination::Exited);
        }
        if self.limits.memory.is_some_and(|most| resident_bytes(self.group.leader()) > most) {
            return Some(Termination::OutOfMemory);
        }
        if self.limits.has_printed_too_much() {
            return Some(Termination::TooMuchOutput);
        }
        match self.check_budget() {
            Ok(()) => None,
            Err(_) => Some(Termination::OutOfTime),
        }
    }

    /// Fails if the budget is spent. While it is paused, this blocks and keeps the solver stopped.
    /// The signal is sent again and again, as `fg` after Ctrl-Z lets every solver go on.
    fn check_budget(&self) -> Result<(), Stop> {
        let mut was_paused = false;
        let result = self.budget.check_or_pause(|| {
            was_paused = true;
            self.group.signal(Signal::STOP);
        });
        if was_paused && result.is_ok() {
            self.group.signal(Signal::CONT);
        }
        result
    }

    /// Reads the output as it is printed, and says whether its first two answers are models. It
    /// gives up at any other answer, and when the run has to end for another reason.
    fn wait_for_second_model(&self, file: &File) -> bool {
        let output = GrowingFile { file, offset: 0, watchdog: self };
        let mut answers = Answers::new(BufReader::with_capacity(ANSWER_BUFFER_BYTES, output));
        let Some(Ok(Answer::Sat(_))) = answers.next() else { return false };
        matches!(answers.next(), Some(Ok(Answer::Sat(_))))
    }
}

/// The bytes that a process and its descendants hold, since a solver may be a wrapper's child. Only
/// Linux tells, and elsewhere this is 0.
fn resident_bytes(process: Pid) -> u64 {
    let id = process.as_raw_pid();
    let own = 1024 * resident_kilobytes(id).unwrap_or(0);
    let descendants: u64 = children_of(id).into_iter().map(resident_bytes).sum();
    own + descendants
}

/// The number in the line of the process's status that is like `VmRSS:  5120 kB`.
fn resident_kilobytes(id: RawPid) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let amount = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    amount.split_whitespace().next()?.parse().ok()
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
            let length = self.file.read_at(buffer, self.offset)?;
            if length > 0 {
                self.offset += length as u64;
                return Ok(length);
            }
            delay = self.watchdog.budget.poll_interval();
        }
        Err(io::Error::other("the run has ended"))
    }
}
