//! Taking the solvers along on Ctrl-C and Ctrl-Z.

use std::ffi::c_int;
use std::sync::{Arc, Once};
use std::thread;

use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::parallel::clock;
use crate::solver::cleanup;

/// From now on, a fatal signal first kills the solvers and removes the temporary files, and Ctrl-Z
/// suspends the solvers and the clock. A signal that came ignored, as under `nohup`, stays so.
pub(super) fn clean_up_on_signal() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let ignored = ignored_signals();
        let is_ignored = |signal: c_int| ignored.map(|mask| mask >> (signal - 1) & 1 == 1);
        // While SIGCHLD is ignored, the system discards exit statuses. Any handler ends that.
        if is_ignored(SIGCHLD) != Some(false) {
            let _ = signal_hook::flag::register(SIGCHLD, Arc::default());
        }
        let handled = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
        let handled = handled.into_iter().filter(|&signal| is_ignored(signal) != Some(true));
        let Ok(mut signals) = Signals::new(handled) else { return };
        thread::spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGTSTP => suspend(),
                    _ => die_of(signal),
                }
            }
        });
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
    std::process::exit(128 + signal)
}

/// A mask with bit 0 for signal 1. Only Linux tells this to safe code.
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}
