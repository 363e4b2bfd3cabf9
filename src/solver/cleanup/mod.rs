//! The process groups and temporary files that must not outlive a fatal signal.
//!
//! A solver runs in a process group of its own, so a terminal's Ctrl-C and Ctrl-Z miss it, and a
//! signal runs no destructors. The signal's handler calls [`shut_down`] or
//! [`suspend_solvers_during`].

mod children;
mod guardian;
mod process_group;
mod registry;
mod temp_file;

pub(super) use children::children_of;
pub(super) use process_group::ProcessGroup;
pub(crate) use registry::{shut_down, suspend_solvers_during};
pub(crate) use temp_file::{TempFile, ensure_room_in_tmpdir, in_tmpdir, unnamed_file};
