//! `sudoku-explain audit`: a verdict on each of other people's formulas.

mod judge;
mod judgement;
mod print;

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::{input, output, terminal, values};
use crate::encode::Numbering;
use crate::format::ReadOptions;
use crate::grid::Puzzle;
use judge::FormulaJudge;
use judgement::Judgement;
use print::{AuditFormat, JudgedFile};

#[derive(clap::Args)]
pub(in crate::cli) struct AuditArgs {
    /// Formulas in DIMACS CNF [default: standard input]
    #[arg(value_name = "FILE.cnf")]
    files: Vec<PathBuf>,

    /// The puzzle that they encode [default: the empty grid, with positive unit clauses set aside]
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,

    /// Which variable says that row r, column c holds d: r*N*N + c*N + d with r and c from 0, or for
    /// `decimal` 100*r + 10*c + d, all from 1
    #[arg(long, default_value = "standard", value_parser = values::numbering())]
    numbering: Numbering,

    /// Give up on a formula after this time: 10, 500ms, 2m
    #[arg(long, value_name = "T", value_parser = values::duration)]
    timeout: Option<Duration>,

    /// How to print verdicts
    #[arg(long, default_value = "box")]
    format: AuditFormat,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

impl AuditArgs {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let mut options = self.puzzles.options_in(self.numbering)?;
        options.timeout = self.timeout;
        let files = input::or_stdin(self.files)?;
        for file in &files {
            input::ensure_one_stdin(file, self.puzzle.as_deref(), "the formula and --puzzle")?;
        }
        let stated_puzzle = match &self.puzzle {
            Some(path) => Some(read_puzzle(path, &options)?),
            None => None,
        };
        let judge = FormulaJudge {
            numbering: self.numbering,
            stated_puzzle,
            stated_box: options.shape,
            rules: &options.rules,
            timeout: self.timeout,
        };

        if let Some(header) = self.format.header() {
            output::print(&header)?;
        }
        let mut exit = Exit::Yes;
        for (index, path) in (1..).zip(&files) {
            let judgement = match judge.judge(path) {
                Ok(judgement) => judgement,
                Err(error) => {
                    terminal::error(format_args!("{}: {error:#}", input::name(path)));
                    Judgement::failed(&error)
                }
            };
            exit = exit.max(judgement.status.exit());
            let judged = JudgedFile { path, index, is_one_of_many: files.len() > 1, judgement };
            output::print(&judged.render(self.format))?;
        }
        Ok(exit)
    }
}

fn read_puzzle(path: &Path, options: &ReadOptions) -> anyhow::Result<Puzzle> {
    let records = input::records(path, options.clone());
    let record = input::only_record(path, records, "give one")?;
    Ok(input::require_entry(&record)?.puzzle.clone())
}
