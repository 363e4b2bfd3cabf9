//! Files and standard input as numbered puzzles.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, anyhow, bail, ensure};

use super::terminal;
use crate::format::{Entry, Field, Mismatch, ReadError, ReadOptions, Reader, StoredSolutions};
use crate::grid::Puzzle;
use crate::parallel::lock;

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn or_stdin(path: Option<PathBuf>) -> PathBuf {
    path.unwrap_or_else(|| "-".into())
}

pub(super) fn or_just_stdin(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    if paths.is_empty() { vec![or_stdin(None)] } else { paths }
}

/// Whether the name stands for an open descriptor, and so for no file of its own.
pub(super) fn is_descriptor(path: &Path) -> bool {
    let names = ["/dev/fd", "/proc/self/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr"];
    is_stdin(path) || names.iter().any(|name| path.starts_with(name))
}

/// Whether this is a regular file under its own name, and not a stream or a descriptor.
pub(super) fn can_be_read_twice(path: &Path) -> bool {
    path.is_file() && !is_descriptor(path)
}

/// The name of an input in messages.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub(super) fn open(path: &Path) -> anyhow::Result<Box<dyn Read + Send>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    ensure!(!path.is_dir(), "{} is a directory; name the files in it", path.display());
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(Box::new(file))
}

/// One place in a file's sequence of puzzles.
pub(super) struct Slot {
    pub path: Arc<Path>,
    /// From 1.
    pub index: u64,
    pub entry: Result<Entry, ReadError>,
    /// What is wrong with its stored solution, if that was to be checked.
    pub mismatch: Option<Mismatch>,
    /// The record's other columns, if they were asked for.
    pub fields: Option<Vec<Field>>,
}

impl Slot {
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.entry.as_ref().ok().map(|entry| &entry.puzzle)
    }

    pub fn line(&self) -> usize {
        self.entry.as_ref().map_or_else(ReadError::line, |entry| entry.line)
    }

    pub fn on_one_line(&self) -> bool {
        self.entry.as_ref().map_or_else(|error| error.on_one_line, |entry| entry.on_one_line)
    }

    /// Whether an earlier message has said that the file is in no layout that we read.
    pub fn repeats_an_error(&self) -> bool {
        self.entry.as_ref().is_err_and(|error| error.is_repeat)
    }

    /// The puzzle, or its fault with the file's name.
    pub fn entry(&self) -> anyhow::Result<&Entry> {
        self.entry.as_ref().map_err(|error| anyhow!("{}: {error}", name(&self.path)))
    }

    /// Why the puzzle has no solution, if there is more to say than that.
    pub fn explain_unsolvable(&self) -> Option<String> {
        let entry = self.entry.as_ref().ok()?;
        let clash = entry.puzzle.clash().map(|clash| format!("the givens clash: {clash}"));
        if !entry.shape_assumed {
            return clash.map(|clash| format!("{self}: {clash}"));
        }
        let fitting = entry.other_shapes_that_fit();
        let fitting: Vec<_> = fitting.iter().map(|shape| format!("--box {shape}")).collect();
        Some(format!(
            "{self}: {}; {} boxes were assumed, and the givens fit {}",
            clash.as_deref().unwrap_or("no solution"),
            entry.puzzle.shape(),
            if fitting.is_empty() { "no other --box".into() } else { fitting.join(" or ") },
        ))
    }
}

/// The file and line.
impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: line {}", name(&self.path), self.line())
    }
}

/// The puzzles of one file, damaged ones included. An error is a fault of the file as a whole.
pub(super) fn slots(
    path: PathBuf,
    options: ReadOptions,
) -> Box<dyn Iterator<Item = anyhow::Result<Slot>> + Send> {
    slots_named(&path.clone(), path, options)
}

/// As [`slots`], for a file that is read from a copy at `place`.
pub(super) fn slots_named(
    place: &Path,
    path: PathBuf,
    options: ReadOptions,
) -> Box<dyn Iterator<Item = anyhow::Result<Slot>> + Send> {
    let (checks, keeps_fields) = (options.solutions == StoredSolutions::Pair, options.fields);
    let mut reader = match open(place) {
        Ok(input) => Reader::new(input, options),
        Err(error) => return Box::new(std::iter::once(Err(error))),
    };
    let path: Arc<Path> = path.into();
    let mut index = 0;
    Box::new(std::iter::from_fn(move || {
        let record = reader.next_record();
        warn_of(&mut reader, &path);
        let record = record?;
        let mismatch = checks.then(|| record.mismatch()).flatten();
        let fields = keeps_fields.then_some(record.fields);
        index += 1;
        Some(match record.item {
            Err(error) if !error.is_one_puzzle() => Err(anyhow!("{}: {error}", name(&path))),
            entry => Ok(Slot { path: Arc::clone(&path), index, entry, mismatch, fields }),
        })
    }))
}

/// Prints the reader's warnings. A file may be read twice, and warns only once.
pub(super) fn warn_of(reader: &mut Reader, path: &Path) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    while let Some(warning) = reader.take_warning() {
        let warning = format!("{}: {warning}", name(path));
        if lock(&GIVEN).insert(warning.clone()) {
            terminal::warning(warning);
        }
    }
}

/// The puzzle at `index`, or else the file's only one. `remedy` names the flags for a collection.
pub(super) fn one_slot(
    path: &Path,
    options: ReadOptions,
    index: Option<u64>,
    remedy: &str,
) -> anyhow::Result<Slot> {
    let (mut first, mut count, mut damage, mut has_puzzle) = (None, 0, None, false);
    for slot in slots(path.into(), options) {
        let slot = slot?;
        count = slot.index;
        if index == Some(count) {
            return Ok(slot);
        }
        has_puzzle |= slot.entry.is_ok();
        damage = damage.or_else(|| slot.entry().err());
        first.get_or_insert(slot);
    }
    let (name, puzzles) = (name(path), if count == 1 { "puzzle" } else { "puzzles" });
    match (index, first, damage) {
        (Some(index), ..) => bail!("--index {index} is too high: {name} holds {count} {puzzles}"),
        (None, Some(only), _) if count == 1 || !has_puzzle => Ok(only),
        (None, _, Some(damage)) => {
            bail!("{damage}\n  with that, the file holds {count} puzzles; {remedy}")
        }
        _ => bail!("{name} holds {count} puzzles; {remedy}"),
    }
}
