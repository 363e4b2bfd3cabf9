//! Running a command, and the exit code with which it ends.

use std::io;
use std::process::ExitCode;

use anyhow::Context;

use super::input::{NoInput, OutOfTime};
use super::output::STDOUT_FAILED;
use super::terminal;
use crate::format::printable;
use crate::solver::{SearchError, SolverError, cleanup};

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

/// The parsed arguments of one of the commands.
pub(super) trait Command: clap::Parser {
    fn execute(self) -> anyhow::Result<Exit>;
}

/// The command's parser. The help of each subcommand ends in the command's own epilogue, less the
/// examples of the other subcommands.
pub(super) fn parser<C: Command>() -> clap::Command {
    let command = C::command();
    let epilogue = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let any_example = format!("  {} ", command.get_name());
    command.mut_subcommands(|subcommand| {
        let own_example = format!("{any_example}{} ", subcommand.get_name());
        let is_kept =
            |line: &&str| line.starts_with(&own_example) || !line.starts_with(&any_example);
        let lines: Vec<_> = epilogue.lines().filter(is_kept).collect();
        subcommand.after_help(lines.join("\n"))
    })
}

pub(super) fn main<C: Command>() -> ExitCode {
    let result = parse_and_execute::<C>();
    cleanup::shut_down();
    let exit = result.unwrap_or_else(report);
    ExitCode::from(exit as u8)
}

fn parse_and_execute<C: Command>() -> anyhow::Result<Exit> {
    let mut parser = parser::<C>();
    terminal::set_program_name(parser.get_name());
    let matches = parser.try_get_matches_from_mut(std::env::args_os());
    let command = match matches.and_then(|matches| C::from_arg_matches(&matches)) {
        Ok(command) => command,
        Err(bad_usage) if bad_usage.use_stderr() => exit_for_bad_usage(parser, bad_usage),
        // clap returns the text of --help and --version as an error too.
        Err(help) => {
            help.print().context(STDOUT_FAILED)?;
            return Ok(Exit::Yes);
        }
    };
    match command.execute() {
        Err(error) if error.is::<NoInput>() => {
            terminal::write_error_output(&parser.render_help().ansi().to_string());
            Ok(Exit::BadInput)
        }
        result => result,
    }
}

/// clap's message quotes an argument, which may hold control characters. So the message is made anew,
/// by parsing arguments in which those are escaped.
fn exit_for_bad_usage(parser: clap::Command, error: clap::Error) -> ! {
    let escaped = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
    match parser.try_get_matches_from(escaped) {
        Err(printable_error) => printable_error.exit(),
        Ok(_) => error.exit(),
    }
}

/// Prints the error that ended a command, and returns the exit code for it.
fn report(error: anyhow::Error) -> Exit {
    // A reader that closes the pipe, as `head` does, has all that it wants.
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
