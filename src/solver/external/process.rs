//! Running a child against a budget.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};
use wait4::Wait4;

use super::watchdog::{Ending, Watchdog};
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
    pub fn ran_out_of_time(&self) -> bool {
        self.ending == Ending::OutOfTime
    }

    pub fn ran_out_of_memory(&self) -> bool {
        self.ending == Ending::OutOfMemory
    }
}

/// Runs the command with no standard input, and leaves none of its descendants alive. It is killed
/// when the budget is spent, when it has printed a second model to `models`, or when it takes more
/// than `memory` bytes.
pub(super) fn run(
    command: &mut Command,
    budget: Budget,
    models: Option<&File>,
    memory: Option<u64>,
) -> io::Result<Usage> {
    let start = Moment::now();
    let (mut child, group) = ProcessGroup::spawn(command.stdin(Stdio::null()))?;
    let (solver, (running, exited)) = (child.id(), mpsc::channel());
    let (wall, ending) = thread::scope(|scope| {
        let group = &group;
        let watchdog = thread::Builder::new().spawn_scoped(scope, move || {
            let ending = Watchdog { budget, exited, solver, memory, group }.watch(models);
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
    let was_too_large = memory.is_some_and(|limit| rusage.maxrss > limit);
    Ok(Usage {
        status,
        ending: if was_too_large { Ending::OutOfMemory } else { ending },
        wall,
        cpu: rusage.utime + rusage.stime,
        peak_rss_bytes: rusage.maxrss,
    })
}
