//! Reading a proof while a program is still writing it, as `tail -f` does.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::Duration;

use super::run::open_regular;
use crate::parallel::{Budget, Permit, Pool};

/// How often to look for more of a proof. Most calls to a program are over before the first look.
const POLL: Duration = Duration::from_millis(20);

/// While the program runs, this reads only if the pool has a permit that nobody else wants. Once the
/// program has exited, the reader has that program's permit.
pub(crate) struct GrowingProof<'a> {
    path: &'a Path,
    /// Opened late and by name, since a program may replace the file.
    file: Option<File>,
    /// Nothing is ever sent. It disconnects when the program has exited.
    running: Receiver<()>,
    budget: Budget<'a>,
    pool: &'a Pool,
    /// The one permit that has been borrowed, if any.
    borrowed: Vec<Permit<'a>>,
}

impl<'a> GrowingProof<'a> {
    /// The proof has no end until the sender is dropped. Drop it when the program has exited.
    pub fn new(path: &'a Path, pool: &'a Pool, budget: Budget<'a>) -> (Self, Sender<()>) {
        let (sender, running) = mpsc::channel();
        (Self { path, file: None, running, budget, pool, borrowed: Vec::new() }, sender)
    }

    fn read_what_is_there(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.file.is_none() && !is_empty_file(self.path) {
            self.file = Some(open_regular(self.path)?);
        }
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => Ok(0),
        }
    }
}

impl Read for GrowingProof<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut has_exited = self.running.try_recv() == Err(TryRecvError::Disconnected);
        while !has_exited && !self.budget.is_spent() {
            self.pool.borrow_up_to(1, &mut self.borrowed);
            if !self.borrowed.is_empty() {
                let length = self.read_what_is_there(buffer)?;
                if length > 0 {
                    // The permit is kept, since the caller now works on these bytes.
                    return Ok(length);
                }
            }
            self.borrowed.clear();
            has_exited = self.running.recv_timeout(POLL) == Err(RecvTimeoutError::Disconnected);
        }
        self.borrowed.clear();
        if self.budget.is_spent() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.read_what_is_there(buffer)
    }
}

/// A file that is missing counts as empty.
pub(crate) fn is_empty_file(path: &Path) -> bool {
    path.metadata().map_or(true, |file| file.len() == 0)
}
