//! `sudoku2cnf`: a puzzle as DIMACS CNF.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::exit::{Command, Exit};
use super::flags::{FormulaFlags, NumberingFlags, PuzzleFlags};
use super::folder::{self, OwnFile};
use super::input;
use super::outcome::{Outcome, Summary};
use super::{advice, output, terminal, values};
use crate::cli::message::Message;
use crate::encode::{Cnf, Numbering, WriteOptions, payload_for};
use crate::format::Record;
use crate::format::{Entry, ReadError, ReadOptions, holds_exactly};
use crate::grid::Solution;
use crate::intake::GridList;
use crate::intake::source::{SourceError, files_in};
use crate::sat::{Payload, Size};
use crate::search::Search;
use crate::solver::Solver;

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

    /// First remove the files in that directory that are named as this run names its own
    #[arg(long, requires = "out_dir")]
    force: bool,

    #[command(flatten)]
    puzzles: PuzzleFlags,

    #[command(flatten)]
    formula: FormulaFlags,

    #[command(flatten)]
    numbering: NumberingFlags,

    /// Leave out the variables that spell a variant's rules, or an unusual box or symbols, for `model2sudoku`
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
        if let (Some(directory), None, None) = (&self.out_dir, self.index, &self.exclude) {
            return self.write_files(files_in(&paths)?, &options, directory);
        }
        let Ok([path]) = <[PathBuf; 1]>::try_from(paths) else {
            bail!("several files need --out-dir, and take neither --index nor --exclude");
        };
        input::ensure_one_stdin(&path, self.exclude.as_deref(), "the puzzle and --exclude")?;
        if let Some(output) = &self.output {
            output::ensure_is_none_of(output, self.inputs())?;
            let unzipped = if is_gzip(output) { &output.with_extension("") } else { output };
            output::ensure_name_fits(unzipped, &["cnf"], "DIMACS text")?;
        }
        if let (Some(directory), None) = (&self.out_dir, self.index) {
            return self.write_all(path, options, directory);
        }
        self.write_one(&path, options)?;
        Ok(Exit::Yes)
    }
}

/// A formula that is within the limits, and how it is to be written.
struct Encoded {
    cnf: Cnf,
    size: Size,
    origin: String,
    payload: Option<Payload>,
    shuffle: Option<u64>,
}

impl Encoded {
    fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let (origin, payload, shuffle) = (Some(&*self.origin), self.payload.as_ref(), self.shuffle);
        self.cnf.write_counted(out, self.size, WriteOptions { origin, payload, shuffle })
    }

    fn is_in(&self, file: &OwnFile) -> bool {
        holds_exactly(&file.path, |out| self.write_to(out))
    }

    fn write(&self, target: &Path) -> anyhow::Result<()> {
        output::write_whole(target, |mut file| {
            if !is_gzip(target) {
                return Ok(self.write_to(&mut file)?);
            }
            let mut gzip = GzEncoder::new(file, Compression::default());
            self.write_to(&mut gzip)?;
            Ok(gzip.try_finish()?)
        })
    }
}

fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// What the names in `--out-dir` start with.
fn stem(input: &Path) -> &OsStr {
    match input.file_stem() {
        Some(stem) if input.exists() && !input::is_stdin(input) => stem,
        _ => "puzzle".as_ref(),
    }
}

fn file_name(record: &Record) -> OsString {
    let mut name = stem(&record.path).to_owned();
    name.push(format!("-{:06}.cnf", record.index));
    name
}

fn own_files(directory: &Path, input: &Path) -> anyhow::Result<Vec<OwnFile>> {
    folder::own_files(directory, stem(input).as_encoded_bytes(), |ending| ending == ".cnf")
}

/// Says what a user may not expect of a formula.
fn advise(record: &Record, excludes_in_vain: bool) {
    if excludes_in_vain {
        terminal::warning(Message::about(
            record,
            "nothing is excluded, as no listed grid solves it",
        ));
    }
    if let Some(cause) = Message::plain_contradiction(record) {
        terminal::warning(format_args!("{cause}; the formula is unsatisfiable"));
    }
}

impl Sudoku2cnfArgs {
    fn inputs(&self) -> Vec<&PathBuf> {
        self.files.iter().chain(&self.exclude).chain(self.puzzles.clauses_file()).collect()
    }

    fn write_one(&self, path: &Path, options: ReadOptions) -> anyhow::Result<()> {
        let remedy = "pick one with --index K, or write them all with --out-dir DIR";
        // --exclude may hold solutions of the other puzzles too, and a pipe is read only once.
        let (mut records, mut seen) = (input::records(path.into(), options.clone()), Vec::new());
        let remember = |record: &anyhow::Result<Record>| {
            if let (Ok(record), Some(_)) = (record, &self.exclude) {
                seen.extend(record.puzzle().cloned());
            }
        };
        let record =
            input::one_record(path, records.by_ref().inspect(remember), self.index, remedy)?;
        let (puzzle, picked) = (&record.entry()?.puzzle, self.index.is_some());
        let mut grids = self.excluded(|text| GridList::read_for(text, options, puzzle, picked))?;
        let (solutions, has_grids) = (grids.solutions_of(puzzle), !grids.is_empty());
        let later = records.flatten().filter_map(|record| Some(record.entry.ok()?.puzzle));
        if let Some(stray) = grids.stray(seen.into_iter().chain(later))
            && let Err(fault) = Solution::check(puzzle, stray.values)
        {
            let others = if picked { ", nor of another in its file" } else { "" };
            bail!("{}: this is no solution of the puzzle{others}: {fault}", self.place(stray.line));
        }
        let excludes_in_vain = has_grids && solutions.is_empty();
        let encoded = self.encode(&record, solutions)?;
        advise(&record, excludes_in_vain);
        let Some(directory) = &self.out_dir else {
            return encoded.write(self.output.as_deref().unwrap_or("-".as_ref()));
        };
        // The files of other indices may be from a loop over --index, and are left alone.
        let mut own = own_files(directory, path)?;
        own.retain(|file| file.index == record.index);
        if self.force {
            folder::remove(&own, &self.inputs())?;
        } else if let Some(other) = own.iter().find(|file| !encoded.is_in(file)) {
            return Err(folder::refusal(other));
        }
        folder::create(directory)?;
        encoded.write(&directory.join(file_name(&record)))
    }

    fn write_files(
        &self,
        paths: Vec<PathBuf>,
        options: &ReadOptions,
        directory: &Path,
    ) -> anyhow::Result<Exit> {
        ensure!(!paths.is_empty(), "there is no file of puzzles");
        let mut stems = HashMap::new();
        for path in &paths {
            if let Some(other) = stems.insert(stem(path), path) {
                bail!(
                    "the formulas of {} and {} would have the same names",
                    input::name(other),
                    input::name(path)
                );
            }
        }
        let (mut exit, mut unreadable) = (Exit::Yes, Summary::default());
        for path in &paths {
            match self.write_all(path.clone(), options.clone(), directory) {
                Err(error) if error.is::<SourceError>() => unreadable.add_bad_input(&error),
                written => exit = exit.max(written?),
            }
        }
        Ok(exit.max(unreadable.exit()))
    }

    fn write_all(
        &self,
        path: PathBuf,
        options: ReadOptions,
        directory: &Path,
    ) -> anyhow::Result<Exit> {
        let mut grids = self.excluded(|text| GridList::read(text, options.clone()))?;
        let own = own_files(directory, &path)?;
        let mut records = input::records(path, options);
        // Nothing is removed for an input that cannot be read.
        let early = records.by_ref().take(if self.force { 1 } else { folder::last_index(&own) });
        let early = early.collect::<anyhow::Result<Vec<_>>>()?;
        let mut is_unchanged = |file: &OwnFile| {
            let record = early.get(file.index as usize - 1)?;
            Some(self.encode(record, grids.solutions_of(record.puzzle()?)).ok()?.is_in(file))
        };
        if self.force {
            folder::remove(&own, &self.inputs())?;
        } else if let Some(other) = own.iter().find(|file| is_unchanged(file) != Some(true)) {
            return Err(folder::refusal(other));
        }
        folder::create(directory)?;
        let mut summary = Summary::default();
        for record in early.into_iter().map(Ok).chain(records) {
            let record = record?;
            let solutions = record.puzzle().map_or(Vec::new(), |puzzle| grids.solutions_of(puzzle));
            let excludes_in_vain = !grids.is_empty() && solutions.is_empty();
            match self.encode(&record, solutions) {
                Ok(encoded) => {
                    advise(&record, excludes_in_vain);
                    encoded.write(&directory.join(file_name(&record)))?;
                }
                Err(error) => summary.add(&Outcome::invalid(Message::without_location(error))),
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

    fn encode(&self, record: &Record, excluded: Vec<Solution>) -> anyhow::Result<Encoded> {
        let Entry { puzzle, symbols, .. } = record.entry()?;
        let (options, numbering) = (self.formula.options(), self.numbering.numbering()?);
        numbering
            .check_fits(puzzle.shape())
            .map_err(|error| anyhow!(Message::about(record, error)))?;
        let mut cnf = Cnf::from_equivalent(puzzle.clone(), puzzle, options, numbering);
        // Each run has to find the same one, or it would take its own files for another's.
        let search = Search { has_shortcuts: false, ..Search::new(Solver::builtin()) };
        let found = if self.exclude_found { search.solve(puzzle) } else { Ok(None) };
        for solution in excluded
            .into_iter()
            .chain(found.map_err(|error| anyhow!(Message::about(record, error)))?)
        {
            cnf.exclude(solution);
        }
        let is_standard = numbering == Numbering::Standard;
        let payload =
            if is_standard && !self.bare { payload_for(puzzle, symbols) } else { Ok(None) };
        let payload = payload.map_err(|error| {
            anyhow!(Message::about(record, format!("the puzzle {error}; try --bare")))
        })?;
        let size = cnf.size_with(payload.as_ref());
        let size = size.map_err(|error| {
            anyhow!(Message::about(
                record,
                advice::explain_too_large_with(&error, options, is_standard.then_some("--compact"))
            ))
        })?;
        Ok(Encoded { cnf, size, origin: input::name(&record.path), payload, shuffle: self.shuffle })
    }
}
