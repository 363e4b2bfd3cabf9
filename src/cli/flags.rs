//! Groups of flags that several commands share.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::numbering::NumberingFlag;
use super::values;
use crate::encode::{Amo, EncodeOptions, Encoding};
use crate::format::{self, ClauseFile, Column, ExtraRules, Layout, ReadOptions, Symbols};
use crate::grid::{Rule, Shape};
use crate::intake::source;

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
    #[arg(long, value_parser = values::one_of(&Layout::ALL, Layout::name))]
    layout: Option<Layout>,

    /// The puzzle's CSV column, by name or from 1, or its JSON key [default: from the file]
    #[arg(long, value_name = "NAME|K", value_parser = values::column)]
    column: Option<Column>,

    /// Take a puzzle as it was read, even if a drawing, a title or a column may state a further rule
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
    pub fn rules(&self, numbering: NumberingFlag) -> anyhow::Result<ExtraRules> {
        let lines = self.rule.iter().map(|text| Rule::on_line(text).unwrap_or(text).to_owned());
        let mut rules = ExtraRules { lines: lines.collect(), ..ExtraRules::default() };
        rules.lines.iter().try_for_each(|line| Rule::check_name(line))?;
        if let Some(path) = &self.clauses {
            ensure!(
                !source::is_stdin(path),
                "--clauses needs a file, as standard input is for the puzzles"
            );
            let text = format::text(source::open(path)?).context(source::name(path))?;
            let clauses = ClauseFile::read(text, numbering.meaning());
            rules.clauses = Some(clauses.context(source::name(path))?);
        }
        Ok(rules)
    }
}

impl PuzzleFlags {
    /// The file of `--clauses`, which is an input too.
    pub fn clauses_file(&self) -> Option<&PathBuf> {
        self.rules.clauses.as_ref()
    }

    pub fn options(&self) -> anyhow::Result<ReadOptions> {
        self.options_in(NumberingFlag::Standard)
    }

    /// `numbering` is that of `--clauses`.
    pub fn options_in(&self, numbering: NumberingFlag) -> anyhow::Result<ReadOptions> {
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
            ignore_unread: self.ignore_unread,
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
    pub fn options(&self, compact: bool) -> EncodeOptions {
        let &Self { encoding, amo, max_clauses } = self;
        EncodeOptions { encoding, amo, compact, max_clauses }
    }
}
