//! Listing the children of a process.

use std::fmt::Display;
use std::fs;

use rustix::process::Pid;

/// `process` is its name in `/proc`: an id, or `self`. Only Linux lists a process's children, and
/// elsewhere this finds none.
pub(in crate::solver) fn children_of(process: impl Display) -> Vec<Pid> {
    let mut children = Vec::new();
    let Ok(threads) = fs::read_dir(format!("/proc/{process}/task")) else { return children };
    for thread in threads.flatten() {
        let text = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        let ids = text.split_whitespace().filter_map(|id| id.parse().ok());
        children.extend(ids.filter_map(Pid::from_raw));
    }
    children
}
