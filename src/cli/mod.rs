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
mod numbering;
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

use clap::CommandFactory;

use exit::main;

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
        sudoku2cnf::Args::command(),
        model2sudoku::Args::command(),
        run::Args::command(),
        generate::Args::command(),
        bench::Args::command(),
        dict::Args::command(),
        explain::Args::command(),
    ]
}
