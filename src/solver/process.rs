//! Running a child against a budget.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use wait4::Wait4;

use super::cleanup::Group;
use crate::parallel::Budget;

/// How a child ended and what it used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Usage {
    pub status: ExitStatus,
    /// The budget ran out first.
    pub killed: bool,
    pub wall: Duration,
    pub cpu: Duration,
    pub peak_rss_bytes: u64,
}

/// Runs the command with no standard input, and leaves none of its descendants alive.
pub(super) fn run(command: &mut Command, budget: Budget) -> io::Result<Usage> {
    let start = Instant::now();
    let (mut child, group) = Group::spawn(command.stdin(Stdio::null()))?;
    let (exited, watchdog_wakes) = mpsc::channel::<()>();
    let (wall, killed) = thread::scope(|scope| {
        let group = &group;
        let watchdog = thread::Builder::new().spawn_scoped(scope, move || {
            while watchdog_wakes.recv_timeout(budget.patience()) == Err(RecvTimeoutError::Timeout) {
                if budget.is_spent() {
                    group.kill();
                    return true;
                }
            }
            false
        })?;
        // NOWAIT leaves a zombie, which keeps the group's id ours until the group is killed.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let waited = retry_on_intr(|| waitid(WaitId::Pid(Pid::from_child(&child)), options));
        let wall = start.elapsed();
        drop(exited);
        waited?;
        io::Result::Ok((wall, watchdog.join().unwrap_or(true)))
    })?;
    drop(group);
    let wait4::ResUse { status, rusage } = child.wait4()?;
    Ok(Usage {
        status,
        killed,
        wall,
        cpu: rusage.utime + rusage.stime,
        peak_rss_bytes: rusage.maxrss,
    })
}
