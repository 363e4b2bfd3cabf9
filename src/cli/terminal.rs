//! Messages on standard error, which they share with a progress line.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;

use crate::format::printable;
use crate::parallel::lock;

static PROGRAM: OnceLock<String> = OnceLock::new();
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(super) fn share_with(bar: Option<ProgressBar>) {
    *lock(&BAR) = bar;
}

/// Takes the progress line off the terminal while `write` runs.
pub(super) fn with_clear_line<T>(write: impl FnOnce() -> T) -> T {
    match &*lock(&BAR) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// In a pipeline, a message has to say which command it is from.
pub(super) fn set_program_name(name: &str) {
    PROGRAM.get_or_init(|| name.into());
}

/// Styles are dropped unless a terminal wants them. If this fails, there is nowhere left to say so.
pub(super) fn write_error_output(text: &str) {
    let _ = with_clear_line(|| anstream::stderr().lock().write_all(text.as_bytes()));
}

/// A message goes on in indented lines. Any other control character is from a user's text.
fn message(style: Style, label: &str, text: impl Display) {
    let text = text.to_string().split("\n  ").map(printable).collect::<Vec<_>>().join("\n  ");
    let program = PROGRAM.get().map_or("", String::as_str);
    write_error_output(&format!("{program}: {style}{label}{style:#}{text}\n"));
}

pub(super) fn error(text: impl Display) {
    message(AnsiColor::Red.on_default().bold(), "error: ", text);
}

pub(super) fn warning(text: impl Display) {
    message(AnsiColor::Yellow.on_default().bold(), "warning: ", text);
}

pub(super) fn note(text: impl Display) {
    message(Style::new(), "", text);
}
