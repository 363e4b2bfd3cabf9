//! When work has to stop.
//!
//! Budgets nest: a run holds puzzles, and a puzzle holds calls to solvers. An inner one ends with
//! the outer one at the latest.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Moment;

/// Why a budget has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    TimedOut,
    /// The result is no longer wanted.
    Cancelled,
}

/// A deadline, and the scopes by which other threads can end the work sooner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget<'a> {
    deadline: Option<Moment>,
    scope: Option<&'a Scope<'a>>,
}

/// A part of the work that can be cancelled by itself.
#[derive(Debug)]
pub(crate) struct Scope<'a> {
    outer: Budget<'a>,
    is_cancelled: AtomicBool,
}

impl Scope<'_> {
    pub fn budget(&self) -> Budget<'_> {
        Budget { scope: Some(self), ..self.outer }
    }

    /// Returns `false` if it had been cancelled already.
    pub fn cancel(&self) -> bool {
        !self.is_cancelled.swap(true, Ordering::Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
            || self.outer.scope.is_some_and(Scope::is_cancelled)
    }
}

impl<'a> Budget<'a> {
    /// The same budget, but ending no later than `time` from now.
    pub fn within(self, time: Option<Duration>) -> Self {
        let deadline = time.and_then(|time| Moment::now().checked_add(time));
        Self { deadline: self.deadline.into_iter().chain(deadline).min(), ..self }
    }

    pub fn scope(self) -> Scope<'a> {
        Scope { outer: self, is_cancelled: AtomicBool::new(false) }
    }

    pub fn check(self) -> Result<(), Stop> {
        if self.scope.is_some_and(Scope::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(Moment::has_passed) {
            Err(Stop::TimedOut)
        } else {
            Ok(())
        }
    }

    pub fn is_spent(self) -> bool {
        self.check().is_err()
    }

    /// A writer that fails once the budget is spent, since a formula can take long to write.
    pub fn guard(self, writer: impl Write) -> impl Write {
        Guarded(self, writer)
    }

    /// How long a watchdog may sleep before it has to look again.
    pub fn patience(self) -> Duration {
        let poll = Duration::from_millis(50);
        self.deadline.map_or(poll, |end| end.remaining().min(poll))
    }
}

struct Guarded<'a, W>(Budget<'a>, W);

impl<W: Write> Write for Guarded<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.is_spent() { Err(io::ErrorKind::TimedOut.into()) } else { self.1.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
