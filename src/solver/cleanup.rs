//! The process groups and temporary files that must not outlive a fatal signal.
//!
//! A solver runs in a process group of its own, so a terminal's Ctrl-C misses it, and a signal runs
//! no destructors. Whoever handles the signal calls [`shut_down`].

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpid};
use tempfile::{Builder, NamedTempFile};

#[derive(Clone, PartialEq)]
enum Leftover {
    Group(Pid),
    File(PathBuf),
}

/// Held for reading while something is made and listed, or removed and struck off.
static GATE: RwLock<()> = RwLock::new(());
static LIVE: Mutex<Vec<Leftover>> = Mutex::new(Vec::new());

fn pass_gate() -> RwLockReadGuard<'static, ()> {
    GATE.read().unwrap_or_else(PoisonError::into_inner)
}

fn live() -> MutexGuard<'static, Vec<Leftover>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftover {
    /// Fails if it is gone already, or is out of our reach.
    fn remove(&self) -> io::Result<()> {
        match self {
            Self::Group(group) => Ok(kill_process_group(*group, Signal::KILL)?),
            Self::File(path) => std::fs::remove_file(path),
        }
    }
}

/// Kills every solver and removes every temporary file. The gate stays shut, so other threads
/// block before they can start more or report the deaths. The caller must end the process.
pub(crate) fn shut_down() {
    std::mem::forget(GATE.write());
    for leftover in live().iter() {
        // Once reaped, a solver is known to be gone, and leaves no zombie for init to find.
        if let (Ok(()), Leftover::Group(leader)) = (leftover.remove(), leftover) {
            let _ = waitpid(Some(*leader), WaitOptions::empty());
        }
    }
}

/// Removes its leftover when dropped.
struct Listing(Leftover);

impl Listing {
    fn new(leftover: Leftover) -> Self {
        live().push(leftover.clone());
        Self(leftover)
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        let _open = pass_gate();
        let _ = self.0.remove();
        live().retain(|leftover| *leftover != self.0);
    }
}

/// A process group, which is killed when this is dropped.
pub(super) struct Group(Listing);

impl Group {
    /// The child must not be reaped before the group is dropped, lest its id be reused.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let _open = pass_gate();
        let child = command.process_group(0).spawn()?;
        let listing = Listing::new(Leftover::Group(Pid::from_child(&child)));
        Ok((child, Self(listing)))
    }

    pub fn kill(&self) {
        let _ = self.0.0.remove();
    }
}

/// A file that is removed when this is dropped, unless it was moved elsewhere.
pub(crate) struct TempFile {
    file: NamedTempFile,
    _listing: Listing,
}

impl TempFile {
    pub fn new(builder: &mut Builder, directory: &Path) -> io::Result<Self> {
        let _open = pass_gate();
        let file = builder.disable_cleanup(true).tempfile_in(directory)?;
        Ok(Self { _listing: Listing::new(Leftover::File(file.path().into())), file })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }
}
