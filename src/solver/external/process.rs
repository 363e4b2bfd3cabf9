//! Running a child against a budget.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};
use wait4::Wait4;

use super::watchdog::{Ending, Limits, Watchdog};
use crate::parallel::Budget;
use crate::parallel::clock::Moment;
use crate::solver::cleanup::ProcessGroup;

/// How a child ended and what it used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub status: ExitStatus,
    pub(super) ending: Ending,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_rss_bytes: u64,
}

impl Usage {
    /// Whether it was left to finish, and not killed at some limit.
    pub(super) fn ran_to_its_end(&self) -> bool {
        matches!(self.ending, Ending::Exited | Ending::SecondModel)
    }

    pub fn ran_out_of_time(&self) -> bool {
        self.ending == Ending::OutOfTime
    }

    pub fn ran_out_of_memory(&self) -> bool {
        self.ending == Ending::OutOfMemory
    }
}

/// Runs the command with no standard input, and leaves none of its descendants alive. It is killed
/// when the budget is spent, or when it passes a limit.
pub(super) fn run(command: &mut Command, budget: Budget, limits: Limits) -> io::Result<Usage> {
    let start = Moment::now();
    let (mut child, group) = ProcessGroup::spawn(command.stdin(Stdio::null()))?;
    let (solver, (running, exited)) = (child.id(), mpsc::channel());
    let (wall, ending) = thread::scope(|scope| {
        let group = &group;
        let watchdog = thread::Builder::new().spawn_scoped(scope, move || {
            let ending = Watchdog { budget, exited, solver, limits, group }.watch();
            if ending != Ending::Exited {
                group.signal(Signal::KILL);
            }
            ending
        })?;
        // NOWAIT leaves a zombie, which keeps the group's id ours until the group is killed.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let waited = retry_on_intr(|| waitid(WaitId::Pid(Pid::from_child(&child)), options));
        let wall = start.elapsed();
        drop(running);
        waited?;
        io::Result::Ok((wall, watchdog.join().unwrap_or(Ending::OutOfTime)))
    })?;
    drop(group);
    let wait4::ResUse { status, rusage } = child.wait4()?;
    // A short run can pass the limit between two looks.
    let ending = if limits.memory.is_some_and(|limit| rusage.maxrss > limit) {
        Ending::OutOfMemory
    } else if ending == Ending::Exited && limits.has_printed_too_much() {
        Ending::TooMuchOutput
    } else {
        ending
    };
    Ok(Usage {
        status,
        ending,
        wall,
        cpu: rusage.utime + rusage.stime,
        peak_rss_bytes: rusage.maxrss,
    })
}
