//! `sudoku-explain audit`: a verdict on each of other people's formulas.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use serde_json::json;

use crate::cli::exit::Exit;
use crate::cli::flags::PuzzleFlags;
use crate::cli::{input, output, terminal, values};
use crate::encode::Numbering;
use crate::explain::audit::{self, Audit, TRIED_GRIDS};
use crate::format::{Contents, Dimacs, Drawing, ReadOptions, Symbols, printable};
use crate::grid::Puzzle;
use crate::parallel::Budget;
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

struct Verdict {
    status: &'static str,
    exit: Exit,
    message: String,
    counterexample: Option<Puzzle>,
}

impl Verdict {
    fn new(status: &'static str, exit: Exit, message: impl ToString) -> Self {
        Self { status, exit, message: message.to_string(), counterexample: None }
    }

    fn of(audit: Audit, puzzle: &Puzzle) -> Self {
        let (status, message, grid) = match audit {
            Audit::Equivalent => {
                return Self::new("equivalent", Exit::Yes, "its models are exactly the solutions");
            }
            Audit::Sound => {
                let message = format!(
                    "every model is a solution; it has helper variables, so the converse was only tried, on \
                     {TRIED_GRIDS} grids"
                );
                return Self::new("sound", Exit::Yes, message);
            }
            Audit::TooWeak(grid, cause) => {
                ("too-weak", format!("it has a model in which {cause}"), grid)
            }
            Audit::TooStrong(solution, line, clause) => {
                let mut grid = puzzle.clone();
                puzzle.shape().cells().for_each(|cell| grid.place(cell, solution.at(cell)));
                (
                    "too-strong",
                    format!("the clause in line {line} forbids a solution: {clause}"),
                    grid,
                )
            }
        };
        Self { status, exit: Exit::No, message, counterexample: Some(grid) }
    }
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Exit> {
        let (options, mut exit) = (self.puzzles.options_in(self.numbering)?, Exit::Yes);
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
        for (index, path) in (1..).zip(&files) {
            let verdict = self.judge(path, puzzle.as_ref(), &options).unwrap_or_else(|error| {
                terminal::error(format_args!("{}: {error:#}", input::name(path)));
                match error.downcast_ref().map(|error: &SearchError| Exit::from(error)) {
                    Some(Exit::Undecided) => Verdict::new("unknown", Exit::Undecided, error),
                    _ => Verdict::new("invalid", Exit::BadInput, error),
                }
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
        let formula = Dimacs::read(input::text(path)?)?;
        let (vars, clauses) = formula.size();
        if let Some(header) = formula.header.filter(|header| header.0 < vars || header.1 != clauses)
        {
            terminal::warning(format_args!(
                "{}: the header says {} variables and {} clauses, but there are {vars} and {clauses}",
                input::name(path),
                header.0,
                header.1
            ));
        }
        let has_rules =
            !options.rules.is_empty() || stated.is_some_and(|puzzle| !puzzle.is_classic());
        let shape = stated.map(Puzzle::shape).or(options.shape);
        shape.map(|shape| self.numbering.check_fits(shape)).transpose()?;
        let shape = audit::shape_of(&formula, self.numbering, shape, has_rules)?;
        let puzzle = match stated {
            Some(puzzle) => puzzle.clone(),
            None => {
                options.rules.added_to(&Puzzle::empty(shape)).context("the rules do not fit it")?
            }
        };
        let budget = Budget::default().within(self.timeout);
        let audit = audit::audit(&formula, self.numbering, &puzzle, stated.is_none(), budget)?;
        Ok(Verdict::of(audit, &puzzle))
    }

    fn render(&self, verdict: &Verdict, path: &Path, index: u64, is_one_of_many: bool) -> String {
        let Verdict { status, message, counterexample, .. } = verdict;
        match self.format {
            Format::Line => format!("{status}\n"),
            Format::Json => {
                let (source, grid) =
                    (path.to_string_lossy(), counterexample.as_ref().map(Puzzle::to_string));
                format!(
                    "{}\n",
                    json!({"source": source, "index": index, "status": status, "message": message, "grid": grid})
                )
            }
            Format::Box => {
                let mut text = format!("{status}\n{}\n", printable(message));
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
