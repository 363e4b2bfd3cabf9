//! How a command ends.

use std::io;
use std::process::ExitCode;

use anyhow::Context;

use super::input::{NoInput, OutOfTime};
use super::output::STDOUT_FAILED;
use super::terminal;
use crate::format::printable;
use crate::solver::{SearchError, SolverError};

/// The exit codes. With many puzzles, the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    Yes = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
    SolverFault = 4,
}

impl From<&SearchError> for Exit {
    fn from(error: &SearchError) -> Self {
        match error {
            SearchError::TimedOut | SearchError::GaveUp => Self::Undecided,
            SearchError::Solver(SolverError::Failed(_)) => Self::SolverFault,
            SearchError::Solver(_)
            | SearchError::TooLarge(_)
            | SearchError::TooManyToCertify(_)
            | SearchError::Keep(..) => Self::BadInput,
        }
    }
}

pub(super) trait Command: clap::Parser {
    fn execute(self) -> anyhow::Result<Exit>;
}

/// Each subcommand's help ends as the command's does, less the examples of the others.
pub(super) fn parser<C: Command>() -> clap::Command {
    let command = C::command();
    let epilogue = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let start = format!("  {} ", command.get_name());
    command.mut_subcommands(|subcommand| {
        let own = format!("{start}{} ", subcommand.get_name());
        let lines = epilogue.lines().filter(|l| !l.starts_with(&start) || l.starts_with(&own));
        subcommand.after_help(lines.collect::<Vec<_>>().join("\n"))
    })
}

pub(super) fn main<C: Command>() -> ExitCode {
    let mut parser = parser::<C>();
    terminal::set_program_name(parser.get_name());
    let matches = parser.try_get_matches_from_mut(std::env::args_os());
    let exit = match matches.and_then(|matches| C::from_arg_matches(&matches)).map(C::execute) {
        Ok(Err(error)) if error.is::<NoInput>() => {
            terminal::write_error_output(&parser.render_help().ansi().to_string());
            Ok(Exit::BadInput)
        }
        Ok(exit) => exit,
        Err(bad_usage) if bad_usage.use_stderr() => {
            // The message quotes an argument, so it is made anew from arguments that are safe to show.
            let shown = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
            parser.try_get_matches_from(shown).err().unwrap_or(bad_usage).exit()
        }
        Err(help) => help.print().map(|()| Exit::Yes).context(STDOUT_FAILED),
    };
    crate::solver::cleanup::shut_down();
    ExitCode::from(exit.unwrap_or_else(report) as u8)
}

fn report(error: anyhow::Error) -> Exit {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        return Exit::Yes;
    }
    terminal::error(format_args!("{error:#}"));
    if error.is::<OutOfTime>() {
        return Exit::Undecided;
    }
    error.downcast_ref::<SearchError>().map_or(Exit::BadInput, Exit::from)
}
