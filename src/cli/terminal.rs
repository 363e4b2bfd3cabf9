//! Messages on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::OnceLock;

use anstyle::{AnsiColor, Style};

static PROGRAM: OnceLock<String> = OnceLock::new();

/// In a pipeline, a message has to say which command it is from.
pub(super) fn set_program_name(name: &str) {
    PROGRAM.get_or_init(|| name.into());
}

/// Styles are dropped unless a terminal wants them. If this fails, there is nowhere left to say so.
pub(super) fn write_error_output(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

fn message(style: Style, label: &str, text: impl Display) {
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
