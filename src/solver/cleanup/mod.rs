//! The process groups and temporary files that must not outlive a fatal signal.
//!
//! A solver runs in a process group of its own, so a terminal's Ctrl-C and Ctrl-Z miss it, and a
//! signal runs no destructors. The signal's handler calls [`shut_down`] or
//! [`suspend_solvers_during`].

mod guardian;

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, kill_process_group, waitpid};
use tempfile::{Builder, NamedTempFile};

use crate::parallel::lock;
use guardian::Guardian;

#[derive(Clone, PartialEq)]
enum Resource {
    Group(Pid),
    File(PathBuf),
}

/// Held for reading while a process or file is created or removed and `LIVE` is updated to match.
/// Whoever holds it for writing therefore sees a complete list, which cannot change.
static GATE: RwLock<()> = RwLock::new(());
static LIVE: Mutex<Vec<Resource>> = Mutex::new(Vec::new());
/// Started with the first solver. Solvers also run if it cannot be.
static GUARDIAN: Mutex<Option<Guardian>> = Mutex::new(None);

fn pass_gate() -> RwLockReadGuard<'static, ()> {
    GATE.read().unwrap_or_else(PoisonError::into_inner)
}

fn live() -> MutexGuard<'static, Vec<Resource>> {
    lock(&LIVE)
}

impl Resource {
    /// Fails if it is gone already, or is out of our reach.
    fn remove(&self) -> io::Result<()> {
        match self {
            Self::Group(group) => Ok(kill_process_group(*group, Signal::KILL)?),
            Self::File(path) => fs::remove_file(path),
        }
    }
}

/// Kills every solver and removes every temporary file. `GATE` stays locked, so other threads
/// block before they can start a solver or report a killed one. The caller must end the process.
pub(crate) fn shut_down() {
    std::mem::forget(GATE.write());
    for resource in live().iter() {
        // Once reaped, a solver is known to be gone, and leaves no zombie for init to find.
        if let (Ok(()), Resource::Group(leader)) = (resource.remove(), resource) {
            let _ = waitpid(Some(*leader), WaitOptions::empty());
        }
    }
    if let Some(guardian) = lock(&GUARDIAN).take() {
        guardian.dismiss();
    }
}

/// Stops every solver, runs `suspend`, and lets them go on. None can start in between.
pub(crate) fn suspend_solvers_during(suspend: impl FnOnce()) {
    // Ctrl-Z also reaches a child that has not yet left our process group. That child stops before
    // it becomes the solver, and the thread that is starting it holds `GATE` until it goes on.
    let _locked = thread::scope(|scope| {
        let (_waiting, locked) = mpsc::channel::<()>();
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            while locked.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout) {
                continue_children();
            }
        });
        GATE.write()
    });
    signal_solvers(Signal::STOP);
    suspend();
    signal_solvers(Signal::CONT);
}

fn signal_solvers(signal: Signal) {
    for resource in live().iter() {
        if let Resource::Group(group) = resource {
            let _ = kill_process_group(*group, signal);
        }
    }
}

/// Only Linux lists a process's children.
fn continue_children() {
    for thread in fs::read_dir("/proc/self/task").into_iter().flatten().flatten() {
        let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        for child in children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)) {
            let _ = kill_process(child, Signal::CONT);
        }
    }
}

/// An entry in `LIVE`. Dropping it kills the group or removes the file.
struct Registration(Resource);

impl Registration {
    fn new(resource: Resource) -> Self {
        if let (Resource::Group(group), Some(guardian)) = (&resource, &*lock(&GUARDIAN)) {
            guardian.add(*group);
        }
        live().push(resource.clone());
        Self(resource)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let _open = pass_gate();
        let _ = self.0.remove();
        if let (Resource::Group(group), Some(guardian)) = (&self.0, &*lock(&GUARDIAN)) {
            guardian.remove(*group);
        }
        live().retain(|resource| *resource != self.0);
    }
}

/// A process group, which is killed when this is dropped.
pub(super) struct ProcessGroup(Registration);

impl ProcessGroup {
    /// The child must not be reaped before the group is dropped, lest its id be reused.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let _open = pass_gate();
        if let guardian @ None = &mut *lock(&GUARDIAN) {
            *guardian = Guardian::start().ok();
        }
        let child = command.process_group(0).spawn()?;
        let registration = Registration::new(Resource::Group(Pid::from_child(&child)));
        Ok((child, Self(registration)))
    }

    pub fn signal(&self, signal: Signal) {
        if let Resource::Group(group) = self.0.0 {
            let _ = kill_process_group(group, signal);
        }
    }
}

/// A file that is removed when this is dropped, unless it was moved elsewhere.
pub(crate) struct TempFile {
    file: NamedTempFile,
    _registration: Registration,
}

impl TempFile {
    fn new(builder: &mut Builder, directory: &Path) -> io::Result<Self> {
        let _open = pass_gate();
        let file = builder.disable_cleanup(true).tempfile_in(directory)?;
        Ok(Self { _registration: Registration::new(Resource::File(file.path().into())), file })
    }

    /// A file in `TMPDIR`.
    pub fn with_suffix(suffix: &str) -> io::Result<Self> {
        Self::new(Builder::new().prefix("sudoku-").suffix(suffix), &std::env::temp_dir())
            .map_err(in_tmpdir)
    }

    /// A file that can be renamed to `path`, and has the permissions of any new file.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let mut builder = Builder::new();
        builder.prefix(".sudoku-").permissions(fs::Permissions::from_mode(0o666));
        Self::new(&mut builder, path.parent().unwrap_or(Path::new("/")))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }
}

/// A file in `TMPDIR` that has no name, and so needs no removing.
pub(crate) fn unnamed_file() -> io::Result<File> {
    tempfile::tempfile().map_err(in_tmpdir)
}

/// Says that an error is that of a temporary file, and where those go.
pub(crate) fn in_tmpdir(error: io::Error) -> io::Error {
    let directory = std::env::temp_dir();
    let cause = if directory.exists() { error.to_string() } else { "it does not exist".into() };
    io::Error::new(error.kind(), format!("cannot use {} as TMPDIR: {cause}", directory.display()))
}

/// On a full disk a solver loses its output without a word. So before one is blamed for what it
/// wrote, and while its files still take their room, this makes sure that it could have written more.
pub(crate) fn ensure_room_in_tmpdir() -> io::Result<()> {
    unnamed_file()?.write_all(&[1; 1 << 16]).map_err(in_tmpdir)
}
