//! How a command ends.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Context;

use super::output::STDOUT_FAILED;
use super::terminal;
use crate::format::printable;
use crate::search::SearchError;
use crate::solver::SolverError;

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
    /// Whether the command was given no input, and so would read standard input.
    fn lacks_input(&self) -> bool {
        false
    }

    fn execute(self) -> anyhow::Result<Exit>;
}

pub(super) fn main<C: Command>() -> ExitCode {
    let mut parser = C::command();
    terminal::set_program_name(parser.get_name());
    let exit = match parser
        .try_get_matches_from_mut(std::env::args_os())
        .and_then(|matches| C::from_arg_matches(&matches))
    {
        Ok(command) if command.lacks_input() && io::stdin().is_terminal() => {
            terminal::write_error_output(&parser.render_help().ansi().to_string());
            Ok(Exit::BadInput)
        }
        Ok(command) => command.execute(),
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
    error.downcast_ref::<SearchError>().map_or(Exit::BadInput, Exit::from)
}
