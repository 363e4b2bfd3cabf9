//! `sudoku2cnf`: a puzzle as DIMACS CNF.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::exit::{Command, Exit};
use super::flags::{FormulaFlags, PuzzleFlags};
use super::input::{self, Slot};
use super::numbering::NumberingFlag;
use super::outcome::{Outcome, Summary};
use super::{advice, output, terminal, values};
use crate::encode::{Cnf, WriteOptions};
use crate::format::{GridList, ReadError, ReadOptions};
use crate::grid::Solution;

const EPILOGUE: &str = "\
Examples:
  sudoku2cnf puzzle.sudoku | kissat | model2sudoku
  sudoku2cnf --encoding extended --index 7 collection.txt -o seventh.cnf
  sudoku2cnf --exclude solution.txt puzzle.sudoku | kissat    # UNSAT: no other solution

Exit codes:
  0  encoded, even if the givens clash
  2  bad usage, bad input or a failed write";

/// Write a Sudoku puzzle as DIMACS CNF.
///
/// In a grid of side N, variable r*N*N + c*N + d says that row r, column c (from 0) holds d (from
/// 1). With --numbering decimal it is 100*r + 10*c + d, all from 1.
#[derive(clap::Parser)]
#[command(name = "sudoku2cnf", version, after_help = EPILOGUE)]
pub(super) struct Args {
    /// The puzzle [default: standard input]
    file: Option<PathBuf>,

    /// Write the formula to this file, gzipped if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Take the K-th puzzle of a collection, from 1
    #[arg(long, value_name = "K", value_parser = values::positive)]
    index: Option<u64>,

    /// Write one file for each puzzle into this directory
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,

    /// Which variable says that row r, column c holds d; decode with the same flag
    #[arg(long, default_value = "standard")]
    numbering: NumberingFlag,

    /// Number only the variables that the givens leave open; decode with `model2sudoku --compact`
    #[arg(long)]
    compact: bool,

    /// Add a blocking clause for each solution in this file
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,

    /// Reorder clauses and literals; variables keep their meaning
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
}

impl Command for Args {
    fn lacks_input(&self) -> bool {
        self.file.is_none()
    }

    fn execute(self) -> anyhow::Result<Exit> {
        self.numbering.ensure_allows(self.compact)?;
        let (path, options) = (input::or_stdin(self.file.clone()), self.puzzles.options()?);
        let both_stdin =
            input::is_stdin(&path) && self.exclude.as_deref().is_some_and(input::is_stdin);
        ensure!(!both_stdin, "the puzzle and --exclude cannot both be standard input");
        if let Some(output) = &self.output {
            output::ensure_is_none_of(output, self.file.iter().chain(&self.exclude))?;
        }
        if let (Some(directory), None) = (&self.out_dir, self.index) {
            return self.write_all(path, options, directory);
        }
        self.write_one(&path, options)?;
        Ok(Exit::Yes)
    }
}

impl Args {
    fn write_one(&self, path: &Path, options: ReadOptions) -> anyhow::Result<()> {
        let remedy = "pick one with --index K, or write them all with --out-dir DIR";
        // --exclude may hold solutions of the other puzzles too, and a pipe is read only once.
        let (mut slots, mut seen) = (input::slots(path.into(), options.clone()), Vec::new());
        let remember = |slot: &anyhow::Result<Slot>| {
            let puzzle = slot.as_ref().ok().and_then(Slot::puzzle);
            seen.extend(puzzle.filter(|_| self.exclude.is_some()).cloned());
        };
        let slot = input::one_slot(path, slots.by_ref().inspect(remember), self.index, remedy)?;
        let (puzzle, picked) = (&slot.entry()?.puzzle, self.index.is_some());
        let mut grids = self.excluded(|text| GridList::read_for(text, options, puzzle, picked))?;
        let (solutions, has_grids) = (grids.solutions_of(puzzle), !grids.is_empty());
        let later = slots.flatten().filter_map(|slot| Some(slot.entry.ok()?.puzzle));
        if let Some(stray) = grids.stray(seen.into_iter().chain(later))
            && let Err(fault) = Solution::check(puzzle, stray.values)
        {
            let others = if picked { ", nor of another in its file" } else { "" };
            bail!("{}: this is no solution of the puzzle{others}: {fault}", self.place(stray.line));
        }
        self.write(&self.encode(&slot, solutions, has_grids)?, &slot)
    }

    fn write_all(
        &self,
        path: PathBuf,
        options: ReadOptions,
        directory: &Path,
    ) -> anyhow::Result<Exit> {
        let mut grids = self.excluded(|text| GridList::read(text, options.clone()))?;
        let mut summary = Summary::default();
        output::create_directory(directory)?;
        for slot in input::slots(path, options) {
            let slot = slot?;
            let solutions = slot.puzzle().map(|puzzle| grids.solutions_of(puzzle));
            match self.encode(&slot, solutions.unwrap_or_default(), !grids.is_empty()) {
                Ok(cnf) => self.write(&cnf, &slot)?,
                Err(error) => summary.add(&slot, &Outcome::invalid(error.to_string())),
            }
        }
        if let Some(stray) = grids.stray(std::iter::empty()) {
            bail!("{}: this is no solution of any of the puzzles", self.place(stray.line));
        }
        Ok(summary.exit())
    }

    fn excluded(
        &self,
        read: impl FnOnce(&[u8]) -> Result<GridList, ReadError>,
    ) -> anyhow::Result<GridList> {
        let Some(path) = &self.exclude else { return Ok(GridList::default()) };
        let (name, mut text) = (input::name(path), Vec::new());
        input::open(path)?.read_to_end(&mut text).context(name.clone())?;
        let grids = read(&text).map_err(|error| anyhow!("{name}: {error}"))?;
        // An empty file is fine: a loop that excludes one solution after another starts with one.
        if grids.is_empty() && path.metadata().is_ok_and(|file| file.len() > 0) {
            terminal::warning(format_args!("{name} holds no grid to exclude"));
        }
        grids.warnings.iter().for_each(|warning| input::warn(format!("{name}: {warning}")));
        Ok(grids)
    }

    /// A line of the `--exclude` file.
    fn place(&self, line: usize) -> String {
        format!("{}: line {line}", self.exclude.as_deref().map(input::name).unwrap_or_default())
    }

    fn encode(
        &self,
        slot: &Slot,
        excluded: Vec<Solution>,
        has_grids: bool,
    ) -> anyhow::Result<(Cnf, WriteOptions<'static>)> {
        let puzzle = &slot.entry()?.puzzle;
        let options = self.formula.options(self.compact);
        let decimal =
            self.numbering.renaming(puzzle.shape()).map_err(|error| anyhow!("{slot}: {error}"))?;
        let may_compact = !self.compact && decimal.is_none();
        let refuse =
            |error| anyhow!("{slot}: {}", advice::explain_too_large(&error, options, may_compact));
        let mut cnf = Cnf::new(puzzle, options).map_err(refuse)?;
        if has_grids && excluded.is_empty() {
            terminal::warning(format_args!(
                "{slot}: nothing is excluded, as no listed grid solves it"
            ));
        }
        let style = WriteOptions { decimal, shuffle: self.shuffle, origin: None };
        // Both add clauses to those that `Cnf::new` has held against the limit.
        if !excluded.is_empty() || decimal.is_some() {
            excluded.into_iter().for_each(|solution| cnf.exclude(solution));
            cnf.written_size(style).map_err(refuse)?;
        }
        if let Some(cause) = puzzle.clash().and_then(|_| slot.explain_unsolvable()) {
            terminal::warning(format_args!("{cause}; the formula is unsatisfiable"));
        }
        Ok((cnf, style))
    }

    fn write(&self, (cnf, style): &(Cnf, WriteOptions), slot: &Slot) -> anyhow::Result<()> {
        let target = match &self.out_dir {
            Some(directory) => {
                output::create_directory(directory)?;
                let stem = slot.path.file_stem().filter(|_| !input::is_stdin(&slot.path));
                let mut name = stem.unwrap_or("puzzle".as_ref()).to_owned();
                name.push(format!("-{:06}.cnf", slot.index));
                directory.join(name)
            }
            None => self.output.clone().unwrap_or_else(|| "-".into()),
        };
        let origin = input::name(&slot.path);
        let style = WriteOptions { origin: Some(&origin), ..*style };
        if target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            return output::write_whole(&target, |file| {
                let mut gzip = GzEncoder::new(file, Compression::default());
                cnf.write_as(&mut gzip, style)?;
                Ok(gzip.try_finish()?)
            });
        }
        output::write_whole(&target, |mut file| Ok(cnf.write_as(&mut file, style)?))?;
        output::warn_if_misnamed(&target, "cnf", "plain DIMACS text");
        Ok(())
    }
}
