//! Groups of flags that several commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::printer::OutputFormat;
use super::{outcome, solvers, values};
use crate::encode::{Amo, EncodeOptions, Encoding, Numbering, StatedNumbering};
use crate::format::{self, ClauseFile, Column, ExtraRules, Layout, ReadOptions, Symbols};
use crate::grid::{BoardLine, Rule, Shape};
use crate::intake::source;
use crate::search::{Search, SolverChoice};
use crate::solver::{Activity, Solver};

/// How long a command without `--timeout` may search, to see whether a puzzle's unread text (such as a
/// title that may state a rule) matters. Such a command is not expected to search at all, so it must
/// not hang on a hard puzzle.
const TIME_TO_CHECK_UNREAD: Duration = Duration::from_secs(60);

// The printer needs no such flag: it writes whatever a record has kept of its input.
#[derive(clap::Args)]
pub(super) struct FieldsFlag {
    /// Keep the input's other columns or keys in json or csv output
    ///
    /// The results of earlier commands are kept too, and so is the text of an invalid puzzle.
    #[arg(long)]
    fields: bool,
}

impl FieldsFlag {
    /// The value for [`ReadOptions::fields`]. It fails if the format has no room for fields.
    pub fn is_set_for(&self, format: Option<OutputFormat>) -> anyhow::Result<bool> {
        let has_room = matches!(format, Some(OutputFormat::Json | OutputFormat::Csv));
        ensure!(!self.fields || has_room, "--fields needs --format json or --format csv");
        Ok(self.fields)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzles")]
pub(super) struct PuzzleFlags {
    /// Width and height of a box [default: from the file, else nearest to square]
    #[arg(long = "box", value_name = "WxH")]
    shape: Option<Shape>,

    /// The characters that stand for 1..N [default: from the file]
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// How the file arranges its puzzles [default: from the file]
    ///
    /// With `--layout lines`, each line is answered at once, even an empty line or a comment.
    #[arg(long, value_parser = values::one_of(&Layout::ALL, Layout::name))]
    layout: Option<Layout>,

    /// The puzzle's CSV column, by name or from 1, or its JSON key [default: from the file]
    #[arg(long, value_name = "NAME|K", value_parser = values::column)]
    column: Option<Column>,

    /// Ignore a drawing, a title or a column that may state a further rule
    ///
    /// Without this flag such a puzzle is invalid, unless that rule can hardly change its answer.
    #[arg(long)]
    ignore_unread: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Add a rule to every puzzle, such as `diagonals` or 'killer 15 r1c1 r1c2'; may repeat
    #[arg(long, value_name = "TEXT")]
    rule: Vec<String>,

    /// Add the DIMACS clauses in this file, over the cell variables, to every puzzle
    #[arg(long, value_name = "FILE")]
    clauses: Option<PathBuf>,
}

impl RuleFlags {
    /// `numbering` is that of the variables in the file of `--clauses`.
    pub fn rules(&self, numbering: impl Into<StatedNumbering>) -> anyhow::Result<ExtraRules> {
        let mut rules = ExtraRules::default();
        for text in &self.rule {
            // The flag also takes a whole line of a puzzle file, such as `rule diagonals`.
            let line = Rule::on_line(text).unwrap_or(text);
            ensure!(
                BoardLine::parse(line).is_none(),
                "--rule cannot change the board; put such a line between `p W H` and the cells"
            );
            Rule::check_name(line)?;
            rules.lines.push(line.to_owned());
        }
        if let Some(path) = &self.clauses {
            rules.clauses = Some(read_clauses(path, numbering.into())?);
        }
        Ok(rules)
    }
}

fn read_clauses(path: &Path, numbering: StatedNumbering) -> anyhow::Result<ClauseFile> {
    ensure!(
        !source::is_stdin(path),
        "--clauses needs a file, as standard input is for the puzzles"
    );
    let text = format::text(source::open(path)?).context(source::name(path))?;
    ClauseFile::read(text, numbering).context(source::name(path))
}

impl PuzzleFlags {
    /// The file of `--clauses`, which is an input too.
    pub fn clauses_file(&self) -> Option<&PathBuf> {
        self.rules.clauses.as_ref()
    }

    /// The same flags again, for a command that we suggest.
    pub fn arguments(&self) -> Vec<String> {
        let mut arguments = Vec::new();
        let mut add = |flag: &str, value: String| arguments.extend([flag.to_owned(), value]);
        if let Some(shape) = self.shape {
            add("--box", shape.to_string());
        }
        if let Some(symbols) = &self.symbols {
            add("--symbols", symbols.text());
        }
        if let Some(layout) = self.layout {
            add("--layout", layout.name().to_owned());
        }
        if let Some(column) = &self.column {
            add("--column", column.to_string());
        }
        if let Some(path) = self.clauses_file() {
            add("--clauses", path.display().to_string());
        }
        for rule in &self.rules.rule {
            add("--rule", rule.clone());
        }
        if self.ignore_unread {
            arguments.push("--ignore-unread".to_owned());
        }
        arguments
    }

    pub fn options(&self) -> anyhow::Result<ReadOptions> {
        self.options_in(Numbering::Standard)
    }

    /// As [`Self::options`], with the file of `--clauses` read in this numbering.
    pub fn options_in(&self, numbering: impl Into<StatedNumbering>) -> anyhow::Result<ReadOptions> {
        if let (Some(shape), Some(symbols)) = (self.shape, &self.symbols) {
            let side = shape.side();
            let count = symbols.count();
            ensure!(side == count, "--box {shape} needs {side} symbols, but --symbols has {count}");
        }
        ensure!(
            self.column.is_none() || matches!(self.layout, None | Some(Layout::Csv | Layout::Json)),
            "--column goes only with --layout csv or json"
        );
        Ok(ReadOptions {
            shape: self.shape,
            symbols: self.symbols.clone(),
            ignore_unread: self.ignore_unread,
            timeout: Some(TIME_TO_CHECK_UNREAD),
            layout: self.layout,
            column: self.column.clone(),
            rules: self.rules.rules(numbering)?.into(),
            ..ReadOptions::default()
        })
    }
}

/// The flags for a formula. `sudoku-bench` has its own, which may repeat.
#[derive(clap::Args)]
#[command(next_help_heading = "Formula")]
pub(super) struct FormulaFlags {
    /// The clauses that state the rules
    #[arg(long, default_value = "reduced", value_parser = values::encoding())]
    encoding: Encoding,

    /// How at-most-one is written [default: auto for reduced and triad, else pairwise]
    #[arg(long, value_name = "FORM", value_parser = values::one_of(&Amo::ALL, Amo::name))]
    amo: Option<Amo>,

    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = EncodeOptions::DEFAULT_MAX_CLAUSES)]
    max_clauses: u64,
}

impl FormulaFlags {
    pub fn options(&self) -> EncodeOptions {
        let &Self { encoding, amo, max_clauses } = self;
        EncodeOptions { encoding, amo, compact: false, max_clauses }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Formula")]
pub(super) struct NumberingFlags {
    /// How the cell variables are numbered
    ///
    /// Row r, column c holds d. Under `standard` that is variable r*N*N + c*N + d, where N is the side
    /// and r and c count from 0. Under `decimal` it is 100*r + 10*c + d, where all count from 1; that
    /// is for sides up to 9.
    #[arg(long, default_value = "standard", value_parser = values::numbering())]
    numbering: Numbering,

    /// Number only the variables that the givens leave open; model2sudoku then needs --puzzle
    #[arg(long)]
    compact: bool,
}

impl NumberingFlags {
    pub fn numbering(&self) -> anyhow::Result<Numbering> {
        check_compact(self.compact, &self.numbering.into())?;
        Ok(if self.compact { Numbering::Compact } else { self.numbering })
    }
}

/// Refuses `--compact` together with a `--numbering` other than the default.
pub(super) fn check_compact(compact: bool, numbering: &StatedNumbering) -> anyhow::Result<()> {
    ensure!(
        !compact || *numbering == StatedNumbering::STANDARD,
        "--numbering {numbering} cannot be used with --compact, which has its own numbering"
    );
    Ok(())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub(super) struct SolverFlags {
    /// A name such as kissat or builtin, or a command line
    ///
    /// In a command line, {cnf} stands for the formula's file, {out} for a result file and {proof} for
    /// a proof's file. If the flag is repeated, the solvers race. By default, sudoku-explain uses
    /// builtin. Other commands use the first solver that is installed, and builtin where that is far
    /// faster.
    #[arg(long, env = "SUDOKU_SOLVER", hide_env_values = true)]
    solver: Vec<String>,

    /// Take the solver's word for UNSAT, without confirming it
    #[arg(long)]
    trust: bool,

    #[command(flatten)]
    pub work: WorkFlags,
}

#[derive(clap::Args)]
pub(super) struct WorkFlags {
    /// Give up on a puzzle after this time: 10, 500ms, 2m
    #[arg(long, value_name = "T", value_parser = values::duration)]
    pub timeout: Option<Duration>,

    /// How many solvers or threads run at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = values::jobs)]
    jobs: Option<NonZeroUsize>,
}

impl WorkFlags {
    pub fn search(&self, solver: Solver) -> Search {
        Search {
            timeout: self.timeout,
            jobs: values::jobs_or_cores(self.jobs),
            ..Search::new(solver)
        }
    }
}

impl SolverFlags {
    /// Whether neither `--trust` nor `--timeout` is given. `--solver` is not looked at, since its value
    /// may come from the environment and not from this command line.
    pub fn asks_only_for_jobs(&self) -> bool {
        !self.trust && self.work.timeout.is_none()
    }

    /// `default` is called only if no solver is named.
    pub fn search(&self, default: fn() -> Solver) -> anyhow::Result<Search> {
        let mut named = solvers::find_all(&self.solver)?.into_iter();
        let (solver, choice) = match named.next() {
            Some(first) => (first, SolverChoice::Named { others: named.collect() }),
            None => (default(), SolverChoice::Default),
        };
        let activity = Activity::new(outcome::warn_of_dropout).into();
        Ok(Search { trusts: self.trust, choice, activity, ..self.work.search(solver) })
    }
}
