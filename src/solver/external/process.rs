//! Running a child against a budget.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Signal, WaitId, WaitIdOptions, waitid};
use wait4::Wait4;

use super::watchdog::{Limits, Termination, Watchdog};
use crate::parallel::Budget;
use crate::parallel::clock::Moment;
use crate::solver::cleanup::ProcessGroup;

/// How a child ended and what it used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub status: ExitStatus,
    pub(super) termination: Termination,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_rss_bytes: u64,
}

impl Usage {
    /// Whether it was left to finish, and not killed at some limit.
    pub(super) fn ran_to_its_end(&self) -> bool {
        matches!(self.termination, Termination::Exited | Termination::SecondModel)
    }

    pub fn ran_out_of_time(&self) -> bool {
        self.termination == Termination::OutOfTime
    }

    pub fn ran_out_of_memory(&self) -> bool {
        self.termination == Termination::OutOfMemory
    }
}

/// Runs the command with no standard input, and leaves none of its descendants alive. It is killed
/// when the budget is spent, or when it passes a limit.
pub(super) fn run(command: &mut Command, budget: Budget, limits: Limits) -> io::Result<Usage> {
    let start = Moment::now();
    let (mut child, group) = ProcessGroup::spawn(command.stdin(Stdio::null()))?;
    let (wall, termination) = wait_under_watchdog(&group, start, budget, limits)?;
    // This kills the descendants, and has to come before the child is reaped.
    drop(group);
    let wait4::ResUse { status, rusage } = child.wait4()?;
    // A short run can pass a limit between two of the watchdog's looks.
    let termination = if limits.memory.is_some_and(|limit| rusage.maxrss > limit) {
        Termination::OutOfMemory
    } else if termination == Termination::Exited && limits.has_printed_too_much() {
        Termination::TooMuchOutput
    } else {
        termination
    };
    let cpu = rusage.utime + rusage.stime;
    Ok(Usage { status, termination, wall, cpu, peak_rss_bytes: rusage.maxrss })
}

/// Waits for the group's leader to exit, while another thread kills it if it passes a limit.
/// Returns how long after `start` it exited, and why.
fn wait_under_watchdog(
    group: &ProcessGroup,
    start: Moment,
    budget: Budget,
    limits: Limits,
) -> io::Result<(Duration, Termination)> {
    let (running, exited) = mpsc::channel();
    thread::scope(|scope| {
        let watchdog = thread::Builder::new().spawn_scoped(scope, move || {
            let termination = Watchdog { budget, exited, limits, group }.watch();
            if termination != Termination::Exited {
                group.signal(Signal::KILL);
            }
            termination
        })?;
        // NOWAIT leaves a zombie, which keeps the group's id ours until the group is killed.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let waited = retry_on_intr(|| waitid(WaitId::Pid(group.leader()), options));
        let wall = start.elapsed();
        // This tells the watchdog to stop, which it must do even if the wait failed.
        drop(running);
        waited?;
        Ok((wall, watchdog.join().unwrap_or(Termination::OutOfTime)))
    })
}
