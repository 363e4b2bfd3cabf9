//! A progress line for long work, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustix::{process, termios};

use super::terminal;
use crate::format::printable;
use crate::parallel::clock::Moment;

/// Work that is over sooner than this shows no progress line.
const DELAY: Duration = Duration::from_millis(500);
/// The time between two redrawings.
const INTERVAL: Duration = Duration::from_millis(100);

/// How far the work has come.
pub(super) enum Snapshot {
    Count {
        done: u64,
        total: Option<u64>,
        /// What is counted, in the plural.
        unit: &'static str,
    },
    /// One piece of work that has no measure, and what is going on in it.
    Busy(String),
}

/// Shows progress until it is dropped.
pub(super) struct Progress {
    /// `None` if standard error is not a terminal.
    ticker: Option<Ticker>,
}

/// The thread that redraws the line.
struct Ticker {
    /// Nothing is ever sent. The thread ends when this is dropped.
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    /// `read` is called a few times a second, and never if there is no terminal.
    pub fn start(read: impl FnMut() -> Snapshot + Send + 'static) -> Self {
        if !io::stderr().is_terminal() {
            return Self { ticker: None };
        }
        let (stop, stopped) = mpsc::channel();
        let start = Moment::now();
        let thread = thread::spawn(move || redraw_until(&stopped, start, read));
        Self { ticker: Some(Ticker { stop, thread }) }
    }

    /// Shows the value of a counter, which it returns for the caller to raise. `total` is asked anew
    /// each time, since it may become known only later.
    pub fn counter(
        mut total: impl FnMut() -> Option<u64> + Send + 'static,
        unit: &'static str,
    ) -> (Self, Arc<AtomicU64>) {
        let counter = Arc::new(AtomicU64::new(0));
        let done = Arc::clone(&counter);
        let read =
            move || Snapshot::Count { done: done.load(Ordering::Relaxed), total: total(), unit };
        (Self::start(read), counter)
    }

    pub fn is_shown(&self) -> bool {
        self.ticker.is_some()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Ticker { stop, thread }) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn redraw_until(stopped: &Receiver<()>, start: Moment, mut read: impl FnMut() -> Snapshot) {
    let is_running_after = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(DELAY) {
        return;
    }
    let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
    terminal::set_progress_line(Some(bar.clone()));
    while is_running_after(INTERVAL) {
        // A job in the background must not draw over the shell's prompt.
        match (is_in_background(), bar.is_hidden()) {
            (true, false) => bar.set_draw_target(ProgressDrawTarget::hidden()),
            (false, true) => bar.set_draw_target(ProgressDrawTarget::stderr()),
            _ => {}
        }
        draw(&bar, &read(), start.elapsed());
    }
    bar.finish_and_clear();
    terminal::set_progress_line(None);
}

fn is_in_background() -> bool {
    termios::tcgetpgrp(io::stderr()).is_ok_and(|foreground| foreground != process::getpgrp())
}

fn draw(bar: &ProgressBar, snapshot: &Snapshot, elapsed: Duration) {
    let (done, total) = match *snapshot {
        Snapshot::Count { done, total, .. } => (done, total),
        Snapshot::Busy(_) => (0, None),
    };
    let template = match total {
        Some(_) => "{bar:20} {percent:>3}% {wide_msg}",
        None => "{spinner} {wide_msg}",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
    bar.update(|state| {
        state.set_len(total.unwrap_or(u64::MAX));
        state.set_pos(done);
    });
    bar.set_message(printable(&describe(snapshot, elapsed)));
}

fn describe(snapshot: &Snapshot, elapsed: Duration) -> String {
    let seconds = elapsed.as_secs_f64();
    match *snapshot {
        Snapshot::Count { done, total, unit } => describe_count(done, total, unit, seconds),
        Snapshot::Busy(ref doing) => format!("{} so far; {doing}", whole_seconds(seconds)),
    }
}

/// For example, `2,000 of 50,000 puzzles, 500/s, 1m 36s left`.
fn describe_count(done: u64, total: Option<u64>, unit: &str, seconds: f64) -> String {
    let count = match total {
        Some(total) => format!("{} of {}", HumanCount(done), HumanCount(total)),
        None => HumanCount(done).to_string(),
    };
    let rate = done as f64 / seconds;
    let speed =
        if rate < 100.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
    let time = match total {
        Some(total) if done > 0 => {
            let seconds_left = total.saturating_sub(done) as f64 / rate;
            format!("{} left", whole_seconds(seconds_left.ceil()))
        }
        _ => format!("{} so far", whole_seconds(seconds)),
    };
    format!("{count} {unit}, {speed}/s, {time}")
}

fn whole_seconds(seconds: f64) -> humantime::FormattedDuration {
    humantime::format_duration(Duration::from_secs(seconds as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_needs_a_total() {
        let line = |total| {
            let snapshot = Snapshot::Count { done: 2000, total, unit: "puzzles" };
            describe(&snapshot, Duration::from_secs(4))
        };
        assert_eq!(line(Some(50_000)), "2,000 of 50,000 puzzles, 500/s, 1m 36s left");
        assert_eq!(line(None), "2,000 puzzles, 500/s, 4s so far");
    }
}
