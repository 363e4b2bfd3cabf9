//! The list of all live process groups and temporary files, and what a signal's handler does to
//! them.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};

use super::children::children_of;
use super::guardian::Guardian;
use crate::parallel::lock;

/// How often stopped children are sent on while a suspension waits for `GATE`.
const CONTINUE_EVERY: Duration = Duration::from_millis(10);

/// Held for reading while a process or file is created or removed and `LIVE` is updated to match.
/// Whoever holds it for writing therefore sees a complete list, which cannot change.
static GATE: RwLock<()> = RwLock::new(());

static LIVE: Mutex<Vec<Resource>> = Mutex::new(Vec::new());

/// Started with the first solver. If it cannot be started, solvers run without it.
static GUARDIAN: Mutex<Option<Guardian>> = Mutex::new(None);

#[derive(Clone, PartialEq)]
pub(super) enum Resource {
    Group(Pid),
    File(PathBuf),
}

impl Resource {
    /// Kills the group or removes the file. Fails if it is gone already, or is out of our reach.
    fn remove(&self) -> io::Result<()> {
        match self {
            Self::Group(group) => Ok(kill_process_group(*group, Signal::KILL)?),
            Self::File(path) => fs::remove_file(path),
        }
    }
}

/// An entry in `LIVE`. Dropping it kills the group or removes the file.
pub(super) struct Registration {
    resource: Resource,
}

impl Registration {
    /// The caller must hold [`pass_gate`]'s guard from before the resource was created.
    pub fn new(resource: Resource) -> Self {
        if let Resource::Group(group) = resource
            && let Some(guardian) = lock(&GUARDIAN).as_ref()
        {
            guardian.add(group);
        }
        live().push(resource.clone());
        Self { resource }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let _open = pass_gate();
        let _ = self.resource.remove();
        if let Resource::Group(group) = self.resource
            && let Some(guardian) = lock(&GUARDIAN).as_ref()
        {
            guardian.remove(group);
        }
        live().retain(|resource| *resource != self.resource);
    }
}

/// While the guard lives, no signal's handler acts on the list. This blocks if one is doing so.
pub(super) fn pass_gate() -> RwLockReadGuard<'static, ()> {
    GATE.read().unwrap_or_else(PoisonError::into_inner)
}

fn close_gate() -> RwLockWriteGuard<'static, ()> {
    GATE.write().unwrap_or_else(PoisonError::into_inner)
}

fn live() -> MutexGuard<'static, Vec<Resource>> {
    lock(&LIVE)
}

/// Starts the guardian, unless it is running already.
pub(super) fn start_guardian() {
    let mut guardian = lock(&GUARDIAN);
    if guardian.is_none() {
        *guardian = Guardian::start().ok();
    }
}

/// Kills every solver and removes every temporary file. `GATE` stays locked, so other threads
/// block before they can start a solver or report a killed one. The caller must end the process.
pub(crate) fn shut_down() {
    std::mem::forget(close_gate());
    for resource in live().iter() {
        let is_removed = resource.remove().is_ok();
        // Once reaped, a solver is known to be gone, and leaves no zombie for init to find.
        if is_removed && let Resource::Group(leader) = resource {
            let _ = waitpid(Some(*leader), WaitOptions::empty());
        }
    }
    if let Some(guardian) = lock(&GUARDIAN).take() {
        guardian.dismiss();
    }
}

/// Stops every solver, runs `suspend`, and lets them go on. None can start in between.
pub(crate) fn suspend_solvers_during(suspend: impl FnOnce()) {
    let _closed = close_gate_despite_stopped_children();
    signal_solvers(Signal::STOP);
    suspend();
    signal_solvers(Signal::CONT);
}

/// Ctrl-Z also reaches a child that has not yet left our process group. That child stops before it
/// becomes the solver, and the thread that is starting it holds `GATE` until it goes on. So for as
/// long as this waits for `GATE`, another thread keeps telling our children to continue.
fn close_gate_despite_stopped_children() -> RwLockWriteGuard<'static, ()> {
    thread::scope(|scope| {
        // Nothing is sent. The channel disconnects when the wait is over.
        let (waiting, wait_ended) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while wait_ended.recv_timeout(CONTINUE_EVERY) == Err(RecvTimeoutError::Timeout) {
                continue_children();
            }
        });
        let closed = close_gate();
        drop(waiting);
        closed
    })
}

fn signal_solvers(signal: Signal) {
    for resource in live().iter() {
        if let Resource::Group(group) = resource {
            let _ = kill_process_group(*group, signal);
        }
    }
}

fn continue_children() {
    for child in children_of("self") {
        let _ = kill_process(child, Signal::CONT);
    }
}
