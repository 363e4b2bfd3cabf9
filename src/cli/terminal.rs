//! Messages on standard error, which they share with a progress line.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;

use crate::format::printable;
use crate::parallel::lock;

/// How a message goes on in a further line.
const CONTINUATION: &str = "\n  ";

static PROGRAM: OnceLock<String> = OnceLock::new();
static PROGRESS_LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Says which progress line is on the terminal, if any, so that messages do not run into it.
pub(super) fn set_progress_line(bar: Option<ProgressBar>) {
    *lock(&PROGRESS_LINE) = bar;
}

/// Takes the progress line off the terminal while `write` runs.
pub(super) fn with_clear_line<T>(write: impl FnOnce() -> T) -> T {
    match &*lock(&PROGRESS_LINE) {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// In a pipeline, a message has to say which command it is from.
pub(super) fn set_program_name(name: &str) {
    PROGRAM.get_or_init(|| name.into());
}

/// Writes to standard error, without styles unless a terminal wants them. A failure is ignored, as
/// there is nowhere left to report it.
pub(super) fn write_error_output(text: &str) {
    let _ = with_clear_line(|| anstream::stderr().lock().write_all(text.as_bytes()));
}

/// The only control characters of our own in a message are those of a [`CONTINUATION`]. Any other
/// comes from the user's text, and is escaped.
fn message(style: Style, label: &str, text: impl Display) {
    let lines: Vec<_> = text.to_string().split(CONTINUATION).map(printable).collect();
    let text = lines.join(CONTINUATION);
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
