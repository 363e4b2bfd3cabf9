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
mod message;
mod model2sudoku;
mod outcome;
mod output;
mod printer;
mod printout;
mod progress;
mod puzzle_total;
mod run;
mod signals;
mod solvers;
mod sudoku2cnf;
mod terminal;
mod values;

use std::process::ExitCode;

use exit::{main, parser};

pub fn sudoku2cnf() -> ExitCode {
    main::<sudoku2cnf::Sudoku2cnfArgs>()
}

pub fn model2sudoku() -> ExitCode {
    main::<model2sudoku::Model2sudokuArgs>()
}

pub fn run() -> ExitCode {
    main::<run::RunArgs>()
}

pub fn generate() -> ExitCode {
    main::<generate::GenerateArgs>()
}

pub fn bench() -> ExitCode {
    main::<bench::BenchArgs>()
}

pub fn dict() -> ExitCode {
    main::<dict::DictArgs>()
}

pub fn explain() -> ExitCode {
    main::<explain::ExplainArgs>()
}

/// The flags of every command, for man pages and completions.
pub fn commands() -> [clap::Command; 7] {
    [
        parser::<sudoku2cnf::Sudoku2cnfArgs>(),
        parser::<model2sudoku::Model2sudokuArgs>(),
        parser::<run::RunArgs>(),
        parser::<generate::GenerateArgs>(),
        parser::<bench::BenchArgs>(),
        parser::<dict::DictArgs>(),
        parser::<explain::ExplainArgs>(),
    ]
}
