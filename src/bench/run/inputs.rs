//! The puzzles and formulas of a comparison. They are never held in memory: each pass reads the
//! puzzles' files again.

use std::collections::HashMap;
use std::io::{self, Read};
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::foreign::{ForeignError, ForeignFormula};
use super::settings::Settings;
use crate::bench::store::{BenchTask, PuzzleId};
use crate::format::{Layout, ReadOptions, Record, text};
use crate::grid::Puzzle;
use crate::intake::source::{self, SourceError};
use crate::sat::DimacsReader;
use crate::solver::cleanup::TempFile;

/// How far into a file a DIMACS header is looked for.
const HEADER_SEARCH_BYTES: u64 = 1 << 20;

/// How the names of formulas end that are packed in a way that we do not read. The SAT Competition uses xz.
const OTHER_COMPRESSIONS: [&str; 3] = [".cnf.xz", ".cnf.bz2", ".cnf.zst"];

pub(super) struct NamedInput {
    /// The file, with `#K` for the K-th puzzle of a collection.
    pub name: String,
    pub id: PuzzleId,
    pub content: InputContent,
}

pub(super) enum InputContent {
    Puzzle(Puzzle),
    /// Where the formula is read.
    Formula(PathBuf),
}

pub(crate) struct InputSet {
    files: Vec<SetFile>,
    /// Copies of the inputs that can be read only once, such as pipes. They last as long as the set.
    _copies: Vec<TempFile>,
    options: ReadOptions,
    warn: fn(String),
}

#[derive(Clone)]
struct SetFile {
    /// As the user named it.
    name: PathBuf,
    /// Where it is read: at `name`, or in a copy.
    location: PathBuf,
    /// `None` for a file of puzzles.
    formula_sha256: Option<String>,
}

/// Why a formula is left out of a comparison.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RefusedFormula {
    #[error("{0}: {1}")]
    Faulty(String, ForeignError),
    #[error("{0} is a formula, and {1} needs a puzzle")]
    NoPuzzle(String, &'static str),
    #[error("{0}: only gzip is read; unpack this formula first")]
    OtherCompression(String),
}

impl InputSet {
    /// Checks each formula, and leaves out those that go to `on_refusal`. `warn` gets the warnings of
    /// the reader, each time that the puzzles are read.
    pub fn new(
        paths: &[PathBuf],
        options: ReadOptions,
        settings: Settings,
        warn: fn(String),
        mut on_refusal: impl FnMut(RefusedFormula),
    ) -> Result<Self, SourceError> {
        let mut files = Vec::new();
        let mut copies = Vec::new();
        for name in source::files_in(paths)? {
            let mut file = SetFile { location: name.clone(), name, formula_sha256: None };
            if !source::can_be_read_twice(&file.name) {
                let copy = temporary_copy(&file.name)?;
                file.location = copy.path().into();
                copies.push(copy);
            }
            if file.is_formula() {
                match file.check_formula(&options, settings) {
                    Ok(sha256) => file.formula_sha256 = Some(sha256),
                    Err(refusal) => {
                        on_refusal(refusal);
                        continue;
                    }
                }
            }
            files.push(file);
        }
        Ok(Self { files, _copies: copies, options, warn })
    }

    pub(super) fn has_only_formulas(&self) -> bool {
        self.files.iter().all(|file| file.formula_sha256.is_some())
    }

    /// Reads the puzzles. `timeout` limits the search by which the reader checks that text which it
    /// does not understand, such as a title, is no rule of the puzzle.
    pub(super) fn iter(
        &self,
        timeout: Option<Duration>,
    ) -> impl Iterator<Item = Result<NamedInput, SourceError>> + Send + use<> {
        let options = ReadOptions { timeout, ..self.options.clone() };
        let warn = self.warn;
        let inputs =
            self.files.clone().into_iter().flat_map(move |file| file.inputs(options.clone(), warn));
        let mut copies = CopyCounter::default();
        inputs.map(move |input| {
            let mut input = input?;
            input.id.puzzle_copy = copies.count(&input.id.puzzle_sha256);
            Ok(input)
        })
    }
}

impl SetFile {
    /// Whether its name or its header says that it is a formula. But DIMACS with nothing except givens
    /// such as `168 0` is one of the layouts of a puzzle.
    fn is_formula(&self) -> bool {
        let has_formula_name =
            self.name_ends_in(&[".cnf", ".cnf.gz"]) || self.name_ends_in(&OTHER_COMPRESSIONS);
        (has_formula_name || self.has_dimacs_header()) && !self.has_only_givens()
    }

    fn name_ends_in(&self, endings: &[&str]) -> bool {
        let name = self.name.to_string_lossy().to_lowercase();
        endings.iter().any(|ending| name.ends_with(ending))
    }

    /// A file that cannot be read has none. Its fault is reported when its puzzles are read.
    fn has_dimacs_header(&self) -> bool {
        let Ok(bytes) = source::open(&self.location) else { return false };
        let Ok(input) = text(bytes) else { return false };
        let header = DimacsReader::new(input.take(HEADER_SEARCH_BYTES)).read_header();
        matches!(header, Ok(Some(_)))
    }

    fn has_only_givens(&self) -> bool {
        let layout = Some(Layout::Givens);
        let options = ReadOptions { layout, ignore_unread: true, ..ReadOptions::default() };
        let mut records = source::records(&self.location, &self.name, options, drop);
        matches!(records.next(), Some(Ok(_)))
    }

    /// Returns the formula's hash.
    fn check_formula(
        &self,
        options: &ReadOptions,
        settings: Settings,
    ) -> Result<String, RefusedFormula> {
        let name = source::name(&self.name);
        if self.name_ends_in(&OTHER_COMPRESSIONS) {
            return Err(RefusedFormula::OtherCompression(name));
        }
        if settings.task == BenchTask::Unique {
            return Err(RefusedFormula::NoPuzzle(name, "--task unique"));
        }
        if !options.rules.is_empty() {
            return Err(RefusedFormula::NoPuzzle(name, "--rule or --clauses"));
        }
        match ForeignFormula::read(&self.location, settings) {
            Ok(formula) => Ok(formula.sha256),
            Err(error) => Err(RefusedFormula::Faulty(name, error)),
        }
    }

    /// The file's formula, or its puzzles. Each has an id as if it were the first copy.
    fn inputs(
        self,
        options: ReadOptions,
        warn: fn(String),
    ) -> Box<dyn Iterator<Item = Result<NamedInput, SourceError>> + Send> {
        let first_copy = |puzzle_sha256| PuzzleId { puzzle_sha256, puzzle_copy: 1 };
        if let Some(sha256) = self.formula_sha256 {
            let name = self.name.display().to_string();
            let content = InputContent::Formula(self.location);
            return Box::new(iter::once(Ok(NamedInput { name, id: first_copy(sha256), content })));
        }
        let records = with_has_next(source::records(&self.location, &self.name, options, warn));
        Box::new(records.map(move |(record, has_next)| {
            let Record { path, index, entry, .. } = record?;
            let entry = entry.map_err(|error| SourceError::Content(source::name(&path), error))?;
            let is_in_collection = index > 1 || has_next;
            let name = if is_in_collection {
                format!("{}#{index}", path.display())
            } else {
                path.display().to_string()
            };
            let id = first_copy(PuzzleId::hash(&entry.puzzle));
            Ok(NamedInput { name, id, content: InputContent::Puzzle(entry.puzzle) })
        }))
    }
}

fn temporary_copy(path: &Path) -> Result<TempFile, SourceError> {
    let unreadable = |error| SourceError::Read(source::name(path), error);
    let copy = TempFile::with_suffix(".txt").map_err(unreadable)?;
    let mut input = source::open(path)?;
    io::copy(&mut input, &mut copy.file()).map_err(unreadable)?;
    Ok(copy)
}

/// Each item, and whether another follows it.
fn with_has_next<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = (T, bool)> {
    let mut items = items.peekable();
    iter::from_fn(move || {
        let item = items.next()?;
        let has_next = items.peek().is_some();
        Some((item, has_next))
    })
}

/// Numbers the copies of a puzzle or formula that occurs more than once.
#[derive(Default)]
struct CopyCounter {
    /// How often each has occurred, by the first 64 bits of its hash. That many tell them apart, and
    /// keep this process small.
    counts: HashMap<u64, u64>,
}

impl CopyCounter {
    /// Counts one more copy, and returns its number.
    fn count(&mut self, sha256: &str) -> u64 {
        let key = u64::from_str_radix(&sha256[..16], 16).expect("a hash is hexadecimal");
        let count = self.counts.entry(key).or_insert(0);
        *count += 1;
        *count
    }
}
