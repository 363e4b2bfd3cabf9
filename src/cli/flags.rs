//! Flags that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{signals, terminal};
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::format::{self, ClauseFile, Column, ExtraRules, Layout, ReadOptions, Symbols, source};
use crate::grid::{Rule, Shape};
use crate::solver::Solver;

/// More solvers at once than any machine has cores for.
const MAX_JOBS: usize = 4096;

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzles")]
pub(super) struct PuzzleFlags {
    /// Width and height of a box [default: from the file, else nearest to square]
    #[arg(long = "box", value_name = "WxH")]
    shape: Option<Shape>,

    /// The characters that stand for 1..N [default: from the file]
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// How the file arranges its puzzles; under `lines`, every line gets one answer [default: from
    /// the file]
    #[arg(long, value_parser = one_of(&Layout::ALL, Layout::name))]
    layout: Option<Layout>,

    /// The puzzle's CSV column, by name or from 1, or its JSON key [default: from the file]
    #[arg(long, value_name = "NAME|K", value_parser = column)]
    column: Option<Column>,

    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleFlags {
    /// Add a rule to every puzzle, such as `diagonals` or 'killer 15 r1c1 r1c2'; may repeat
    #[arg(long, value_name = "TEXT")]
    rule: Vec<String>,

    /// Add the DIMACS clauses in this file, over the standard numbering, to every puzzle
    #[arg(long, value_name = "FILE")]
    clauses: Option<PathBuf>,
}

impl RuleFlags {
    pub fn rules(&self) -> anyhow::Result<ExtraRules> {
        let lines = self.rule.iter().map(|text| Rule::on_line(text).unwrap_or(text).to_owned());
        let mut rules = ExtraRules { lines: lines.collect(), ..ExtraRules::default() };
        rules.lines.iter().try_for_each(|line| Rule::check_name(line))?;
        if let Some(path) = &self.clauses {
            ensure!(
                !source::is_stdin(path),
                "--clauses needs a file, as standard input is for the puzzles"
            );
            let text = format::text(source::open(path)?).context(source::name(path))?;
            rules.clauses = ClauseFile::read(text).context(source::name(path))?;
        }
        Ok(rules)
    }
}

fn column(text: &str) -> Result<Column, &'static str> {
    match text.parse() {
        Ok(0) => Err("columns count from 1"),
        Ok(place) => Ok(Column::Number(place)),
        Err(_) if text.trim().is_empty() => Err("expected a name or a number"),
        Err(_) => Ok(Column::Name(text.trim().into())),
    }
}

impl PuzzleFlags {
    pub fn options(&self) -> anyhow::Result<ReadOptions> {
        if let (Some(shape), Some(symbols)) = (self.shape, &self.symbols) {
            let (side, count) = (shape.side(), symbols.count());
            ensure!(side == count, "--box {shape} needs {side} symbols, but --symbols has {count}");
        }
        ensure!(
            self.column.is_none() || matches!(self.layout, None | Some(Layout::Csv | Layout::Json)),
            "--column goes only with --layout csv or json"
        );
        Ok(ReadOptions {
            shape: self.shape,
            symbols: self.symbols.clone(),
            layout: self.layout,
            column: self.column.clone(),
            rules: self.rules.rules()?.into(),
            ..ReadOptions::default()
        })
    }
}

/// The flags for a formula. `sudoku-bench` has its own, which may repeat.
#[derive(clap::Args)]
#[command(next_help_heading = "Formula")]
pub(super) struct FormulaFlags {
    /// The clauses that state the rules
    #[arg(long, default_value = "reduced", value_parser = encoding())]
    encoding: Encoding,

    /// How at-most-one is written [default: auto for reduced and triad, else pairwise]
    #[arg(long, value_name = "FORM", value_parser = one_of(&Amo::ALL, Amo::name))]
    amo: Option<Amo>,

    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = EncodeOptions::DEFAULT_MAX_CLAUSES)]
    max_clauses: u64,
}

impl FormulaFlags {
    pub fn options(&self, compact: bool) -> EncodeOptions {
        let &Self { encoding, amo, max_clauses } = self;
        EncodeOptions { encoding, amo, compact, max_clauses }
    }
}

pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value) == text).ok_or("unknown value")
    })
}

pub(super) fn encoding() -> impl TypedValueParser<Value = Encoding> {
    one_of(&Encoding::ALL, Encoding::name)
}

/// Seconds, or a time with its unit.
pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero()).ok_or("expected a time above zero, such as 10, 500ms or 2m")
}

/// Bytes, or a number with K, M, G or T for powers of 1,024.
pub(super) fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let power = (1..).zip(['K', 'M', 'G', 'T']).find(|&(_, unit)| text.ends_with(unit));
    let number = text[..text.len() - power.iter().len()].trim().parse::<f64>().ok();
    let bytes = number.map(|number| number * 1024f64.powi(power.map_or(0, |(power, _)| power)));
    bytes
        .filter(|bytes| (1048576.0..1e18).contains(bytes))
        .map(|bytes| bytes as u64)
        .ok_or("expected a size from 1M, such as 500M or 2G")
}

pub(super) fn positive(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number from 1")
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MAX_JOBS);
    jobs.ok_or_else(|| format!("expected a number from 1 to {MAX_JOBS}"))
}

pub(super) fn jobs_or_cores(jobs: Option<NonZeroUsize>) -> NonZeroUsize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

/// The solvers of a repeated flag.
pub(super) fn solvers(names: &[String]) -> anyhow::Result<Vec<Solver>> {
    names.iter().filter(|name| !name.is_empty()).map(|name| solver(Some(name))).collect()
}

/// The named solver, or the default one. An empty name, as from an unset variable, names none.
pub(super) fn solver(name: Option<&str>) -> anyhow::Result<Solver> {
    let solver = match name.filter(|name| !name.is_empty()) {
        Some(name) if name.starts_with("builtin ") => bail!("the builtin solver takes no flags"),
        Some(name) => Solver::find(name).map_err(|error| {
            anyhow!("{error}; see `run --list-solvers`, or use --solver builtin")
        })?,
        None => Solver::default(),
    };
    signals::clean_up_on_signal();
    for word in
        solver.external().iter().flat_map(|external| external.command_line().unknown_placeholders())
    {
        terminal::warning(format_args!(
            "{word} is passed to the solver as it is; only {{cnf}}, {{out}} and {{proof}} are replaced"
        ));
    }
    Ok(solver)
}
