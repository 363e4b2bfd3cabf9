//! Ending or suspending the solvers along with this process, as on Ctrl-C and Ctrl-Z.

use std::ffi::c_int;
use std::sync::{Arc, Once};
use std::thread;

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::parallel::clock;
use crate::solver::cleanup;

const HANDLED: [c_int; 5] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];

/// A shell reports death by a signal as this plus the signal's number.
const SIGNAL_EXIT_BASE: c_int = 128;

/// From now on, a fatal signal first kills the solvers and removes the temporary files, and Ctrl-Z
/// suspends the solvers and the clock. A signal that was ignored when the process started, as
/// SIGHUP is under `nohup`, stays ignored.
pub(super) fn clean_up_on_signal() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install_handlers);
}

fn install_handlers() {
    let ignored = ignored_signals();
    // While SIGCHLD is ignored, the system discards the solvers' exit statuses. Any handler ends
    // that, so one is installed unless the signal is known not to be ignored.
    if ignored.is_none_or(|ignored| ignored.contains(SIGCHLD)) {
        let _ = signal_hook::flag::register(SIGCHLD, Arc::default());
    }
    let ignored = ignored.unwrap_or_default();
    let handled = HANDLED.into_iter().filter(|&signal| !ignored.contains(signal));
    let Ok(mut signals) = Signals::new(handled) else { return };
    thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => suspend(),
                _ => die_of(signal),
            }
        }
    });
}

/// Returns when the process is continued.
fn suspend() {
    cleanup::suspend_solvers_during(|| {
        clock::stop_during(|| {
            let _ = emulate_default_handler(SIGTSTP);
        });
    });
}

fn die_of(signal: c_int) -> ! {
    cleanup::shut_down();
    // Dying of the signal itself lets a calling shell stop its loop.
    let _ = emulate_default_handler(signal);
    std::process::exit(SIGNAL_EXIT_BASE + signal)
}

#[derive(Clone, Copy, Default)]
struct SignalSet {
    /// Bit 0 stands for signal 1.
    mask: u64,
}

impl SignalSet {
    fn contains(self, signal: c_int) -> bool {
        self.mask & (1 << (signal - 1)) != 0
    }
}

/// `None` if they are not known. Only Linux lets safe code find them out.
fn ignored_signals() -> Option<SignalSet> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let digits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u64::from_str_radix(digits.trim(), 16).ok()?;
    Some(SignalSet { mask })
}
