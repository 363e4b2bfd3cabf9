//! `sudoku-explain audit`: a verdict on each of other people's formulas.

mod judge;
mod judgement;
mod print;
mod refusal;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;

use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::{input, output, terminal, values};
use crate::encode::StatedNumbering;
use crate::format::{FormulaFile, ReadOptions};
use crate::grid::{Puzzle, Shape};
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

    /// Which variable says that row r, column c holds d, all from 1: `standard` for
    /// N*N*(r-1) + N*(c-1) + d, `decimal` for 100*r + 10*c + d, or any such linear expression. With an
    /// expression, the side N is that of --box or --puzzle, or else 9. May repeat, and each formula is
    /// judged in the first that fits it, unless it passes in another [default: standard, then decimal]
    #[arg(long, allow_hyphen_values = true)]
    numbering: Vec<StatedNumbering>,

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
        let numberings = self.numberings()?;
        let first_numbering = &numberings[0];
        let mut options = self.puzzles.options_in(first_numbering.clone())?;
        options.timeout = self.timeout;
        let files = input::or_stdin(self.files)?;
        for file in &files {
            input::ensure_one_stdin(file, self.puzzle.as_deref(), "the formula and --puzzle")?;
        }
        let stated_puzzle = match &self.puzzle {
            Some(path) => Some(read_puzzle(path, &options)?),
            None => None,
        };
        let stated_shape = stated_puzzle.as_ref().map(Puzzle::shape).or(options.shape);
        check_expressions(&numberings, stated_shape)?;
        let judge = FormulaJudge {
            numberings: &numberings,
            stated_puzzle,
            stated_shape,
            rules: &options.rules,
            timeout: self.timeout,
        };

        if let Some(header) = self.format.header() {
            output::print(&header)?;
        }
        let mut exit = Exit::Yes;
        for (index, path) in (1..).zip(&files) {
            let (judgement, notes) = judge_file(&judge, path);
            exit = exit.max(judgement.status.exit());
            let is_one_of_many = files.len() > 1;
            let judged =
                JudgedFile { path, index, is_one_of_many, first_numbering, judgement, notes };
            output::print(&judged.render(self.format))?;
        }
        Ok(exit)
    }

    /// The numberings to try, of which there is at least one.
    ///
    /// The file of `--clauses` is in the formula's numbering. With several, it would state other rules
    /// for one formula than for the next, so it allows only one.
    fn numberings(&self) -> anyhow::Result<Vec<StatedNumbering>> {
        let has_clauses = self.puzzles.clauses_file().is_some();
        if self.numbering.is_empty() {
            let only_standard = vec![StatedNumbering::STANDARD];
            return Ok(if has_clauses { only_standard } else { StatedNumbering::NAMED.to_vec() });
        }
        ensure!(
            !has_clauses || self.numbering.len() == 1,
            "--clauses is read in the formula's numbering, so it allows only one --numbering"
        );
        Ok(self.numbering.clone())
    }
}

/// An expression's side does not depend on the formula, so a mistake in it is refused before any is read.
fn check_expressions(
    numberings: &[StatedNumbering],
    stated_shape: Option<Shape>,
) -> anyhow::Result<()> {
    for expression in numberings.iter().filter(|numbering| numbering.is_expression()) {
        if let Some(shape) = expression.shape(stated_shape) {
            expression.on_grid(shape)?;
        }
    }
    Ok(())
}

/// The judgement and the notes. The notes, and the reason if there is no verdict, go to standard error too.
fn judge_file(judge: &FormulaJudge, path: &Path) -> (Judgement, Vec<String>) {
    let name = input::name(path);
    let mut notes = Vec::new();
    let result = read_formula(path).and_then(|formula| {
        if let Some(fault) = formula.header_fault() {
            notes.push(fault.to_string());
        }
        judge.judge(&formula)
    });
    let judgement = result.unwrap_or_else(|error| {
        terminal::error(format_args!("{name}: {error:#}"));
        Judgement::failed(&error)
    });
    if let Some(clash) = &judgement.clashing_givens {
        notes.push(format!("the givens clash: {clash}"));
    }
    for note in &notes {
        terminal::warning(format_args!("{name}: {note}"));
    }
    (judgement, notes)
}

fn read_formula(path: &Path) -> anyhow::Result<FormulaFile> {
    let formula = FormulaFile::read_with_any_header(input::text(path)?)?;
    ensure!(formula.size().clauses > 0 || formula.header.is_some(), "it has no clauses");
    Ok(formula)
}

fn read_puzzle(path: &Path, options: &ReadOptions) -> anyhow::Result<Puzzle> {
    let records = input::records(path, options.clone());
    let record = input::only_record(path, records, "give one")?;
    let puzzle = &input::require_entry(&record)?.puzzle;
    anyhow::ensure!(
        puzzle.board().is_classic(),
        "{}: audit takes only an N by N grid of 1 to N, and this puzzle has another board or other \
         values",
        input::name(path)
    );
    Ok(puzzle.clone())
}
