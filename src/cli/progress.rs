//! A progress line for long work, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use rustix::{process, termios};

use super::terminal;
use crate::format::printable;
use crate::parallel::clock::Moment;

/// Quick work shows nothing.
const DELAY: Duration = Duration::from_millis(500);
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
pub(super) struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

impl Progress {
    /// `read` is called a few times a second, and never if there is no terminal.
    pub fn start(mut read: impl FnMut() -> Snapshot + Send + 'static) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let (stop, stopped) = mpsc::channel();
        let start = Moment::now();
        let ticker = thread::spawn(move || {
            let goes_on = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !goes_on(DELAY) {
                return;
            }
            let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
            terminal::share_with(Some(bar.clone()));
            while goes_on(INTERVAL) {
                // A job in the background must not draw over the shell's prompt.
                match (is_in_background(), bar.is_hidden()) {
                    (true, false) => bar.set_draw_target(ProgressDrawTarget::hidden()),
                    (false, true) => bar.set_draw_target(ProgressDrawTarget::stderr()),
                    _ => {}
                }
                draw(&bar, &read(), start.elapsed());
            }
            bar.finish_and_clear();
            terminal::share_with(None);
        });
        Self(Some((stop, ticker)))
    }

    /// Shows the counter that it returns.
    pub fn counter(total: Option<u64>, unit: &'static str) -> (Self, Arc<AtomicU64>) {
        let counter = Arc::new(AtomicU64::new(0));
        let done = Arc::clone(&counter);
        (
            Self::start(move || Snapshot::Count {
                done: done.load(Ordering::Relaxed),
                total,
                unit,
            }),
            counter,
        )
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.0.take() {
            drop(stop);
            let _ = ticker.join();
        }
    }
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
    let clock = |seconds: f64| humantime::format_duration(Duration::from_secs(seconds as u64));
    let (done, total, unit) = match snapshot {
        Snapshot::Count { done, total, unit } => (*done, *total, unit),
        Snapshot::Busy(doing) => {
            return format!("{} so far; {doing}", clock(elapsed.as_secs_f64()));
        }
    };
    let rate = done as f64 / elapsed.as_secs_f64();
    let time = match total {
        Some(total) if done > 0 => {
            format!("{} left", clock((total.saturating_sub(done) as f64 / rate).ceil()))
        }
        _ => format!("{} so far", clock(elapsed.as_secs_f64())),
    };
    let total = total.map_or(String::new(), |total| format!(" of {}", HumanCount(total)));
    let rate =
        if rate < 100.0 { format!("{rate:.1}") } else { HumanCount(rate as u64).to_string() };
    format!("{}{total} {unit}, {rate}/s, {time}", HumanCount(done))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_left_needs_a_total() {
        let line = |total| {
            describe(
                &Snapshot::Count { done: 2000, total, unit: "puzzles" },
                Duration::from_secs(4),
            )
        };
        assert_eq!(line(Some(50_000)), "2,000 of 50,000 puzzles, 500/s, 1m 36s left");
        assert_eq!(line(None), "2,000 puzzles, 500/s, 4s so far");
    }
}
