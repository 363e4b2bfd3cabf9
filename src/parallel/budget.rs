//! When work has to stop.
//!
//! Budgets nest: a run holds puzzles, and a puzzle holds calls to solvers. An inner one ends with
//! the outer one at the latest. Work that looks at its budget can also be paused there.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::clock::Moment;

/// How long a thread that waits may go without a look at its budget.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// The same for work that can be paused. It is short, since until such work notices its pause, it
/// runs beside the work whose turn it is.
const PAUSABLE_POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Why a budget has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    TimedOut,
    /// Another thread has ended the work, as its result is not needed.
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
    /// `None` if it pauses only with the scope around it.
    is_paused: Option<AtomicBool>,
}

impl Scope<'_> {
    /// The budget for the work inside this scope.
    pub fn budget(&self) -> Budget<'_> {
        Budget { scope: Some(self), ..self.outer }
    }

    /// Returns `false` if it had been cancelled already.
    pub fn cancel(&self) -> bool {
        !self.is_cancelled.swap(true, Ordering::Relaxed)
    }

    /// While the scope is paused, [`Budget::check`] blocks, until the pause or the budget ends. Only a
    /// [pausable](Budget::pausable_scope) scope is affected.
    pub fn set_paused(&self, is_paused: bool) {
        if let Some(flag) = &self.is_paused {
            flag.store(is_paused, Ordering::Relaxed);
        }
    }

    /// Whether this scope or one around it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
            || self.outer.scope.is_some_and(Scope::is_cancelled)
    }
}

impl<'a> Budget<'a> {
    /// The same budget, but ending no later than `time` from now.
    pub fn within(self, time: Option<Duration>) -> Self {
        let new_deadline = time.and_then(|time| Moment::now().checked_add(time));
        let earliest = [self.deadline, new_deadline].into_iter().flatten().min();
        Self { deadline: earliest, ..self }
    }

    pub fn scope(self) -> Scope<'a> {
        Scope { outer: self, is_cancelled: AtomicBool::new(false), is_paused: None }
    }

    pub fn pausable_scope(self) -> Scope<'a> {
        Scope { is_paused: Some(AtomicBool::new(false)), ..self.scope() }
    }

    /// The flag of the innermost scope that can be paused.
    fn pause_flag(self) -> Option<&'a AtomicBool> {
        let scope = self.scope?;
        scope.is_paused.as_ref().or_else(|| scope.outer.pause_flag())
    }

    /// Fails if the budget has ended. If the work is paused, it first waits.
    pub fn check(self) -> Result<(), Stop> {
        self.check_or_pause(|| ())
    }

    /// [`Self::check`], which calls `while_paused` again and again for as long as the work is paused.
    pub fn check_or_pause(self, mut while_paused: impl FnMut()) -> Result<(), Stop> {
        while self.pause_flag().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            self.check_end()?;
            while_paused();
            std::thread::sleep(self.poll_interval());
        }
        self.check_end()
    }

    fn check_end(self) -> Result<(), Stop> {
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

    /// The reason to report for work that has already halted because the budget is spent.
    pub fn why_spent(self) -> Stop {
        self.check().err().unwrap_or(Stop::TimedOut)
    }

    /// A counter that checks the budget once in so many steps, for steps that are too short to read
    /// the clock after each.
    pub fn checked_every(self, steps: u32) -> StepCounter<'a> {
        StepCounter { budget: self, period: steps, left: steps }
    }

    /// A writer that fails once the budget is spent, since a formula can take long to write.
    pub fn guard(self, writer: impl Write) -> impl Write {
        GuardedWriter { budget: self, writer }
    }

    /// How long a thread may sleep before it has to look at the budget again.
    pub fn poll_interval(self) -> Duration {
        let is_pausable = self.pause_flag().is_some();
        let interval = if is_pausable { PAUSABLE_POLL_INTERVAL } else { POLL_INTERVAL };
        self.deadline.map_or(interval, |deadline| deadline.remaining().min(interval))
    }
}

/// Counts the steps of a loop, and looks at the budget once in so many.
#[derive(Default)]
pub(crate) struct StepCounter<'a> {
    budget: Budget<'a>,
    period: u32,
    /// The steps until the next look.
    left: u32,
}

impl StepCounter<'_> {
    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        if self.left > 1 {
            self.left -= 1;
            return Ok(());
        }
        self.look_at_budget()
    }

    // Kept out of line, so that a step is only a few instructions.
    #[cold]
    fn look_at_budget(&mut self) -> Result<(), Stop> {
        self.left = self.period;
        self.budget.check()
    }
}

struct GuardedWriter<'a, W> {
    budget: Budget<'a>,
    writer: W,
}

impl<W: Write> Write for GuardedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.budget.is_spent() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
