//! A solver's process group, through which the solver and all that it starts are killed together.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process_group};

use super::registry::{Registration, Resource, pass_gate, start_guardian};

/// A process group, which is killed when this is dropped.
pub(in crate::solver) struct ProcessGroup {
    id: Pid,
    _registration: Registration,
}

impl ProcessGroup {
    /// Starts the command as the leader of a new group. The child must not be reaped before the
    /// group is dropped, or another process could be given its id and then be killed.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let _open = pass_gate();
        start_guardian();
        let child = command.process_group(0).spawn()?;
        let id = Pid::from_child(&child);
        let registration = Registration::new(Resource::Group(id));
        Ok((child, Self { id, _registration: registration }))
    }

    /// The solver itself.
    pub fn leader(&self) -> Pid {
        self.id
    }

    pub fn signal(&self, signal: Signal) {
        let _ = kill_process_group(self.id, signal);
    }
}
