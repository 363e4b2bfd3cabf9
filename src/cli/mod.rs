//! The commands: flags, printing, exit codes and signals.
//!
//! This module is public only so that the binaries can reach it. It is no part of the library's
//! API.

mod advice;
mod bench;
mod dict;
mod exit;
mod explain;
mod flags;
mod folder;
mod generate;
mod input;
mod model2sudoku;
mod outcome;
mod output;
mod printer;
mod progress;
mod record;
mod run;
mod signals;
mod solvers;
mod sudoku2cnf;
mod terminal;
mod values;

use std::process::ExitCode;

use exit::{main, parser};

pub fn sudoku2cnf() -> ExitCode {
    main::<sudoku2cnf::Args>()
}

pub fn model2sudoku() -> ExitCode {
    main::<model2sudoku::Args>()
}

pub fn run() -> ExitCode {
    main::<run::Args>()
}

pub fn generate() -> ExitCode {
    main::<generate::Args>()
}

pub fn bench() -> ExitCode {
    main::<bench::Args>()
}

pub fn dict() -> ExitCode {
    main::<dict::Args>()
}

pub fn explain() -> ExitCode {
    main::<explain::Args>()
}

/// The flags of every command, for man pages and completions.
pub fn commands() -> [clap::Command; 7] {
    [
        parser::<sudoku2cnf::Args>(),
        parser::<model2sudoku::Args>(),
        parser::<run::Args>(),
        parser::<generate::Args>(),
        parser::<bench::Args>(),
        parser::<dict::Args>(),
        parser::<explain::Args>(),
    ]
}
