//! Leaving nothing behind on Ctrl-C.

use std::sync::Once;
use std::thread;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::solver::cleanup;

/// From now on, a fatal signal first kills the solvers and removes the temporary files.
pub(super) fn clean_up_on_signal() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let fatal =
            [SIGINT, SIGQUIT, SIGTERM].into_iter().chain((!under_nohup()).then_some(SIGHUP));
        let Ok(mut signals) = Signals::new(fatal) else { return };
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                cleanup::shut_down();
                // Dying of the signal itself lets a calling shell stop its loop.
                let _ = emulate_default_handler(signal);
                std::process::exit(128 + signal);
            }
        });
    });
}

/// Whether SIGHUP came ignored, in which case a handler would undo `nohup`. Only Linux tells.
fn under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}
