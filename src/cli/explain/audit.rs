//! `sudoku-explain audit`: a verdict on each of other people's formulas.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde_json::json;

use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::{input, output, terminal, values};
use crate::encode::Numbering;
use crate::explain::audit::{self, Audit, Evidence, Misfit, TRIED_GRIDS};
use crate::format::{Contents, Drawing, FormulaFile, ReadOptions, Symbols, csv_row, printable};
use crate::grid::{Puzzle, Shape};
use crate::parallel::Budget;
use crate::sat::Size;
use crate::solver::SearchError;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The status, its cause and the grid that shows it
    #[value(alias = "grid")]
    Box,
    /// The status alone
    Line,
    /// JSON Lines
    Json,
    /// A row for each formula
    Csv,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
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
    format: Format,

    #[command(flatten)]
    puzzles: PuzzleFlags,
}

const COLUMNS: [&str; 6] = ["source", "index", "box", "status", "message", "grid"];

struct Verdict {
    status: &'static str,
    exit: Exit,
    message: String,
    /// What the formula was held against, unless it could not be judged.
    shape: Option<Shape>,
    counterexample: Option<Puzzle>,
}

impl Verdict {
    fn of(audit: Audit, puzzle: &Puzzle, givens: usize) -> Self {
        let (status, mut message, counterexample) = match audit {
            Audit::Equivalent => {
                ("equivalent", "its models are exactly the solutions".into(), None)
            }
            Audit::Sound => {
                let message = format!(
                    "every model is a solution; it has helper variables, so the converse was only tried, on \
                     {TRIED_GRIDS} grids"
                );
                ("sound", message, None)
            }
            Audit::TooWeak(grid, cause) => {
                ("too-weak", format!("it has a model in which {cause}"), Some(grid))
            }
            Audit::TooStrong(solution, line, clause) => {
                let mut grid = puzzle.clone();
                puzzle.shape().cells().for_each(|cell| grid.place(cell, solution.at(cell)));
                let message = format!("the clause in line {line} forbids a solution: {clause}");
                ("too-strong", message, Some(grid))
            }
        };
        let exit = if counterexample.is_some() { Exit::No } else { Exit::Yes };
        if givens > 0 {
            let plural = if givens == 1 { "" } else { "s" };
            message.insert_str(0, &format!("with {givens} given{plural} set aside, "));
            if exit == Exit::No {
                message += "; if the clauses rely on the givens, name --puzzle";
            }
        }
        Self { status, exit, message, shape: Some(puzzle.shape()), counterexample }
    }

    fn lacking(error: &anyhow::Error) -> Self {
        let (status, exit) = match error.downcast_ref().map(|error: &SearchError| error.into()) {
            Some(Exit::Undecided) => ("unknown", Exit::Undecided),
            _ => ("invalid", Exit::BadInput),
        };
        Self { status, exit, message: format!("{error:#}"), shape: None, counterexample: None }
    }
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let options =
            ReadOptions { timeout: self.timeout, ..self.puzzles.options_in(self.numbering)? };
        let mut exit = Exit::Yes;
        let files = input::or_stdin(self.files.clone())?;
        for file in &files {
            input::ensure_one_stdin(file, self.puzzle.as_deref(), "the formula and --puzzle")?;
        }
        let read = |path: &PathBuf| {
            let slot = input::one_slot(
                path,
                input::slots(path.clone(), options.clone()),
                None,
                "give one",
            )?;
            anyhow::Ok(slot.entry()?.puzzle.clone())
        };
        let puzzle = self.puzzle.as_ref().map(read).transpose()?;
        if let Format::Csv = self.format {
            output::print(&csv_row(&COLUMNS.map(String::from)))?;
        }
        for (index, path) in (1..).zip(&files) {
            let verdict = self.judge(path, puzzle.as_ref(), &options).unwrap_or_else(|error| {
                terminal::error(format_args!("{}: {error:#}", input::name(path)));
                Verdict::lacking(&error)
            });
            exit = exit.max(verdict.exit);
            output::print(&self.render(&verdict, path, index, files.len() > 1))?;
        }
        Ok(exit)
    }

    fn judge(
        &self,
        path: &Path,
        stated: Option<&Puzzle>,
        options: &ReadOptions,
    ) -> anyhow::Result<Verdict> {
        let budget = Budget::default().within(self.timeout);
        let formula = FormulaFile::read(input::text(path)?)?;
        let Size { vars, clauses } = formula.size();
        ensure!(clauses > 0 || formula.header.is_some(), "it has no clauses");
        if let Some(header) =
            formula.header.filter(|header| header.vars < vars || header.clauses != clauses)
        {
            terminal::warning(format_args!(
                "{}: the header says {} variables and {} clauses, but there are {vars} and {clauses}",
                input::name(path),
                header.vars,
                header.clauses
            ));
        }
        let evidence = LazyCell::new(|| Evidence::new(&formula, self.numbering));
        let shape = stated.map(Puzzle::shape).or(options.shape);
        // A formula that is right shows by that what its variables mean. Only a wrong one is in doubt.
        let mut first_fault = None;
        for shape in shape.map_or_else(|| evidence.likely_shapes(), |shape| vec![shape]) {
            self.numbering.check_fits(shape)?;
            let puzzle = match stated {
                Some(puzzle) => puzzle.clone(),
                None => options
                    .rules
                    .added_to(&Puzzle::empty(shape))
                    .context("the rules do not fit it")?,
            };
            let (audit, givens) =
                audit::audit(&formula, self.numbering, &puzzle, stated.is_none(), budget)?;
            let verdict = Verdict::of(audit, &puzzle, givens);
            if verdict.exit == Exit::Yes {
                return Ok(verdict);
            }
            first_fault.get_or_insert((verdict, puzzle));
        }
        let (verdict, puzzle) = first_fault.expect("some shape is the likeliest");
        if let Some(misfit) = evidence.misfit(&puzzle, shape.is_some()) {
            return Err(misfit.into());
        }
        // A formula that stops after the first rows may be unfinished, but would then forbid nothing.
        if verdict.status == "too-strong" && !evidence.reaches_last_rows(puzzle.shape()) {
            return Err(Misfit::Unknown.into());
        }
        Ok(verdict)
    }

    fn render(&self, verdict: &Verdict, path: &Path, index: u64, is_one_of_many: bool) -> String {
        let Verdict { status, message, counterexample, .. } = verdict;
        let (source, shape) =
            (path.to_string_lossy(), verdict.shape.map(|shape| shape.to_string()));
        let grid = counterexample.as_ref().map(Puzzle::to_string);
        match self.format {
            Format::Line => format!("{status}\n"),
            Format::Json => {
                let record = json!({
                    "source": source, "index": index, "box": shape, "status": status, "message": message, "grid": grid,
                });
                format!("{record}\n")
            }
            Format::Csv => csv_row(&[
                printable(&source),
                index.to_string(),
                shape.unwrap_or_default(),
                status.to_string(),
                printable(message),
                grid.unwrap_or_default(),
            ]),
            Format::Box => {
                // Why there is no verdict has gone to standard error.
                let cause = shape.map(|shape| format!("{shape} boxes: {}\n", printable(message)));
                let mut text = format!("{status}\n{}", cause.unwrap_or_default());
                if is_one_of_many {
                    text.insert_str(0, &format!("{}: ", printable(&input::name(path))));
                }
                if let Some(puzzle) = counterexample {
                    let (symbols, contents) =
                        (&Symbols::default(), Contents::Marks(puzzle.clone()));
                    Drawing { puzzle, symbols, contents, is_marked: &|_| false, styled: false }
                        .push(&mut text);
                }
                text
            }
        }
    }
}
