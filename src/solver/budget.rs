//! When a solver has to stop.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A deadline, and a flag by which another thread can end the work sooner.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    cancelled: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    /// The same budget, but ending no later than `time` from now.
    pub fn within(self, time: Option<Duration>) -> Self {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline: self.deadline.into_iter().chain(deadline).min(), ..self }
    }

    pub fn until(self, cancelled: &'a AtomicBool) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub fn is_spent(self) -> bool {
        self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A writer that fails once the budget is spent, since a formula can take long to write.
    pub(super) fn guard(self, writer: impl Write) -> impl Write {
        Guarded(self, writer)
    }

    /// How long a watchdog may sleep before it has to look again.
    pub(super) fn patience(self) -> Duration {
        let poll = Duration::from_millis(50);
        self.deadline.map_or(poll, |end| end.saturating_duration_since(Instant::now()).min(poll))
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
