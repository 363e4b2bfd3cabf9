//! `sudoku2cnf`: a puzzle as DIMACS CNF.

mod encoded;
mod names;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::exit::{Command, Exit};
use super::flags::{FormulaFlags, NumberingFlags, PuzzleFlags};
use super::folder::{self, OwnFile};
use super::message::Message;
use super::outcome::{Outcome, Summary};
use super::{advice, input, output, terminal, values};
use crate::encode::{Cnf, Numbering, payload_for};
use crate::format::{Entry, ReadError, ReadOptions, Record};
use crate::grid::{Puzzle, Solution};
use crate::intake::GridList;
use crate::intake::source::{SourceError, files_in};
use crate::search::Search;
use crate::solver::{SearchError, Solver};
use encoded::{Encoded, is_gzip};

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
pub(super) struct Sudoku2cnfArgs {
    /// The puzzle or, with --out-dir, files and directories of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write the formula to this file, gzipped if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Take the K-th puzzle of a collection, from 1
    #[arg(long, value_name = "K", value_parser = values::positive)]
    index: Option<u64>,

    /// Write one file for each puzzle into this directory
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,

    /// First remove an earlier run's files from the directory of --out-dir
    #[arg(long, requires = "out_dir")]
    force: bool,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,

    #[command(flatten)]
    numbering: NumberingFlags,

    /// Leave out the extra variables that tell model2sudoku the puzzle
    ///
    /// Only a variant, another board, an unusual box or unusual symbols get such variables.
    #[arg(long)]
    bare: bool,

    /// Add a blocking clause for each solution in this file
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,

    /// Add a blocking clause for one solution, so that a unique puzzle is UNSAT
    #[arg(long, conflicts_with = "exclude")]
    exclude_found: bool,

    /// Reorder clauses and literals; variables keep their meaning
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,
}

impl Command for Sudoku2cnfArgs {
    fn execute(self) -> anyhow::Result<Exit> {
        let paths = input::or_stdin(self.files.clone())?;
        let options = self.puzzles.options_in(self.numbering.numbering()?)?;
        if let Some(directory) = self.directory_for_every_puzzle()
            && self.exclude.is_none()
        {
            return self.write_every_puzzle_of_all(&files_in(&paths)?, &options, directory);
        }
        let [path] = &paths[..] else {
            bail!("several files need --out-dir, and take neither --index nor --exclude");
        };
        input::ensure_one_stdin(path, self.exclude.as_deref(), "the puzzle and --exclude")?;
        if let Some(output) = &self.output {
            output::ensure_is_none_of(output, self.inputs())?;
            let unzipped = if is_gzip(output) { &output.with_extension("") } else { output };
            output::ensure_name_fits(unzipped, &["cnf"], "DIMACS text")?;
        }
        if let Some(directory) = self.directory_for_every_puzzle() {
            return self.write_every_puzzle(path, options, directory);
        }
        self.write_one_puzzle(path, options)?;
        Ok(Exit::Yes)
    }
}

/// Which formulas are written, and where.
impl Sudoku2cnfArgs {
    /// That of `--out-dir`, unless `--index` picks a single puzzle.
    fn directory_for_every_puzzle(&self) -> Option<&Path> {
        if self.index.is_some() { None } else { self.out_dir.as_deref() }
    }

    /// Writes the formula of each puzzle in each file. A file that cannot be read is passed over.
    fn write_every_puzzle_of_all(
        &self,
        paths: &[PathBuf],
        options: &ReadOptions,
        directory: &Path,
    ) -> anyhow::Result<Exit> {
        ensure!(!paths.is_empty(), "there is no file of puzzles");
        names::ensure_distinct(paths)?;
        let mut exit = Exit::Yes;
        let mut unreadable = Summary::default();
        for path in paths {
            match self.write_every_puzzle(path, options.clone(), directory) {
                Ok(file_exit) => exit = exit.max(file_exit),
                Err(error) if error.is::<SourceError>() => unreadable.add_bad_input(&error),
                Err(error) => return Err(error),
            }
        }
        Ok(exit.max(unreadable.exit()))
    }

    /// Writes the formula of each puzzle in one file.
    fn write_every_puzzle(
        &self,
        path: &Path,
        options: ReadOptions,
        directory: &Path,
    ) -> anyhow::Result<Exit> {
        let mut grids = self.read_excluded(|text| GridList::read(text, options.clone()))?;
        let old_files = names::own_files(directory, path)?;
        let mut records = input::records(path, options);
        // Old files are compared with their puzzles. Under --force, one record is enough to show that
        // the input can be read, without which nothing is removed.
        let needed = if self.force { 1 } else { folder::last_index(&old_files) };
        let first_records: Vec<_> = records.by_ref().take(needed).collect::<anyhow::Result<_>>()?;
        let is_unchanged = |file: &OwnFile| {
            let Some(record) = first_records.get(file.index as usize - 1) else { return false };
            let Some(puzzle) = record.puzzle() else { return false };
            let encoded = self.encode(record, grids.solutions_of(puzzle));
            encoded.is_ok_and(|encoded| encoded.is_in(&file.path))
        };
        self.prepare_directory(directory, &old_files, is_unchanged)?;

        let mut summary = Summary::default();
        for record in first_records.into_iter().map(Ok).chain(records) {
            let record = record?;
            let excluded = record.puzzle().map_or(Vec::new(), |puzzle| grids.solutions_of(puzzle));
            let excludes_in_vain = !grids.is_empty() && excluded.is_empty();
            match self.encode(&record, excluded) {
                Ok(encoded) => {
                    warn_of_surprises(&record, excludes_in_vain);
                    encoded.write(&names::target(directory, &record))?;
                }
                Err(error) => summary.add(&Outcome::invalid(Message::without_location(error))),
            }
        }
        if let Some(grid) = grids.first_unmatched(std::iter::empty()) {
            bail!("{}: this is no solution of any of the puzzles", self.line_of_exclude(grid.line));
        }
        Ok(summary.exit())
    }

    /// Writes the formula of the puzzle at `--index`, or else of the file's only one.
    fn write_one_puzzle(&self, path: &Path, options: ReadOptions) -> anyhow::Result<()> {
        let mut records = input::records(path, options.clone());
        // --exclude may hold solutions of the other puzzles too, and a pipe is read only once.
        let mut earlier_puzzles = Vec::new();
        let keep_puzzle = |skipped: Record| {
            if self.exclude.is_some()
                && let Ok(entry) = skipped.entry
            {
                earlier_puzzles.push(entry.puzzle);
            }
        };
        let remedy = "pick one with --index K, or write them all with --out-dir DIR";
        let record = match self.index {
            Some(index) => input::record_at(index, path, &mut records, keep_puzzle)?,
            None => input::only_record(path, &mut records, remedy)?,
        };
        let puzzle = &input::require_entry(&record)?.puzzle;

        let mut grids = self.read_excluded(|text| match self.index {
            Some(_) => GridList::read_for_one_of_many(text, options, puzzle),
            None => GridList::read_for(text, options, puzzle),
        })?;
        let excluded = grids.solutions_of(puzzle);
        let excludes_in_vain = !grids.is_empty() && excluded.is_empty();
        let later_puzzles = records.flatten().filter_map(|record| Some(record.entry.ok()?.puzzle));
        self.ensure_all_match(grids, puzzle, earlier_puzzles.into_iter().chain(later_puzzles))?;

        let encoded = self.encode(&record, excluded)?;
        warn_of_surprises(&record, excludes_in_vain);
        let Some(directory) = &self.out_dir else {
            return encoded.write(self.output.as_deref().unwrap_or("-".as_ref()));
        };
        // The files of other indices may be from a loop over --index, and are left alone.
        let mut old_files = names::own_files(directory, path)?;
        old_files.retain(|file| file.index == record.index);
        self.prepare_directory(directory, &old_files, |file| encoded.is_in(&file.path))?;
        encoded.write(&names::target(directory, &record))
    }

    /// Under `--force`, the old files are removed. Without it, each has to hold just what this run
    /// would write to it.
    fn prepare_directory(
        &self,
        directory: &Path,
        old_files: &[OwnFile],
        mut is_unchanged: impl FnMut(&OwnFile) -> bool,
    ) -> anyhow::Result<()> {
        if self.force {
            folder::remove(old_files, &self.inputs())?;
        } else {
            for file in old_files {
                if !is_unchanged(file) {
                    return Err(folder::refusal(file));
                }
            }
        }
        folder::create(directory)
    }

    fn inputs(&self) -> Vec<&PathBuf> {
        self.files.iter().chain(&self.exclude).chain(self.puzzles.clauses_file()).collect()
    }
}

/// The grids of `--exclude`.
impl Sudoku2cnfArgs {
    /// The list is empty without that flag.
    fn read_excluded(
        &self,
        read: impl FnOnce(&[u8]) -> Result<GridList, ReadError>,
    ) -> anyhow::Result<GridList> {
        let Some(path) = &self.exclude else { return Ok(GridList::default()) };
        let name = input::name(path);
        let mut text = Vec::new();
        input::open(path)?.read_to_end(&mut text).context(name.clone())?;
        let grids = read(&text).map_err(|error| anyhow!("{name}: {error}"))?;
        // An empty file is fine: a loop that excludes one solution after another starts with one.
        if grids.is_empty() && path.metadata().is_ok_and(|file| file.len() > 0) {
            terminal::warning(format_args!("{name} holds no grid to exclude"));
        }
        for warning in &grids.warnings {
            input::warn(format!("{name}: {warning}"));
        }
        Ok(grids)
    }

    /// Refuses a grid that solves neither the puzzle nor any other of its file.
    fn ensure_all_match(
        &self,
        grids: GridList,
        puzzle: &Puzzle,
        others: impl Iterator<Item = Puzzle>,
    ) -> anyhow::Result<()> {
        if let Some(grid) = grids.first_unmatched(others)
            && let Err(fault) = grid.as_solution_of(puzzle)
        {
            let line = self.line_of_exclude(grid.line);
            let nor = if self.index.is_some() { ", nor of another in its file" } else { "" };
            bail!("{line}: this is no solution of the puzzle{nor}: {fault}");
        }
        Ok(())
    }

    fn line_of_exclude(&self, line: usize) -> String {
        format!("{}: line {line}", self.exclude.as_deref().map(input::name).unwrap_or_default())
    }
}

/// What each formula holds.
impl Sudoku2cnfArgs {
    fn encode(&self, record: &Record, mut excluded: Vec<Solution>) -> anyhow::Result<Encoded> {
        let Entry { puzzle, symbols, .. } = input::require_entry(record)?;
        let options = self.formula.options();
        let numbering = self.numbering.numbering()?;
        numbering.check_fits(puzzle.board()).map_err(|error| refusal(record, error))?;

        let mut cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options, numbering);
        if self.exclude_found {
            excluded.extend(repeatable_solution(puzzle).map_err(|error| refusal(record, error))?);
        }
        for solution in excluded {
            cnf.exclude(solution);
        }

        let is_standard = numbering == Numbering::Standard;
        let payload = if is_standard && !self.bare {
            payload_for(puzzle, symbols)
                .map_err(|error| refusal(record, format!("the puzzle {error}; try --bare")))?
        } else {
            None
        };
        let size = cnf.size_with(payload.as_ref()).map_err(|error| {
            let own_flag = is_standard.then_some("--compact");
            refusal(record, advice::explain_too_large_with(&error, options, own_flag))
        })?;
        Ok(Encoded { cnf, size, origin: input::name(&record.path), payload, shuffle: self.shuffle })
    }
}

/// Each run has to find the same solution, or it would take its own files in `--out-dir` for those of
/// another command.
fn repeatable_solution(puzzle: &Puzzle) -> Result<Option<Solution>, SearchError> {
    let search = Search { is_reproducible: true, ..Search::new(Solver::builtin()) };
    search.solve(puzzle)
}

fn refusal(record: &Record, cause: impl Display) -> anyhow::Error {
    anyhow!(Message::about(record, cause))
}

/// Says what a user may not expect of a formula.
fn warn_of_surprises(record: &Record, excludes_in_vain: bool) {
    if excludes_in_vain {
        let cause = "nothing is excluded, as no listed grid solves it";
        terminal::warning(Message::about(record, cause));
    }
    if let Some(cause) = Message::plain_contradiction(record) {
        terminal::warning(format_args!("{cause}; the formula is unsatisfiable"));
    }
}
