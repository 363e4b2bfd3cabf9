//! The inputs that the flags name, and what to say about them.

use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, anyhow, bail, ensure};

use super::terminal;
use crate::format::{self, Entry, ReadOptions, Record};
use crate::intake::source::{self, with_remedy};
pub(super) use crate::intake::source::{can_be_read_twice, is_descriptor, is_stdin, name, open};
use crate::parallel::lock;

/// No input was named, and a person is at the keyboard. The command then shows its help.
#[derive(Debug, thiserror::Error)]
#[error("no input")]
pub(super) struct NoInput;

/// The check of a puzzle's unread text has timed out. That leaves it undecided, and is no bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct OutOfTime(pub String);

/// The paths, or else standard input.
pub(super) fn or_stdin(paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<PathBuf>, NoInput> {
    match Vec::from_iter(paths) {
        paths if !paths.is_empty() => Ok(paths),
        _ if io::stdin().is_terminal() => Err(NoInput),
        _ => Ok(vec!["-".into()]),
    }
}

/// Refuses two inputs, which `names` names, that are both standard input.
pub(super) fn ensure_one_stdin(a: &Path, b: Option<&Path>, names: &str) -> anyhow::Result<()> {
    ensure!(!(is_stdin(a) && b.is_some_and(is_stdin)), "{names} cannot both be standard input");
    Ok(())
}

pub(super) fn text(path: &Path) -> anyhow::Result<impl BufRead + Send + use<>> {
    format::text(open(path)?).with_context(|| format!("cannot read {}", name(path)))
}

impl Record {
    /// The puzzle, or its fault with the file's name.
    pub fn entry(&self) -> anyhow::Result<&Entry> {
        self.entry.as_ref().map_err(|error| {
            let message = format!("{}: {}", name(&self.path), with_remedy(error));
            if error.is_timed_out() { anyhow!(OutOfTime(message)) } else { anyhow!(message) }
        })
    }

    /// Why the puzzle has no solution, if that shows without a search: two givens clash, or a rule
    /// allows nothing.
    pub fn plain_contradiction(&self) -> Option<String> {
        let puzzle = self.puzzle()?;
        if let Some(clash) = puzzle.clash() {
            return Some(format!("{self}: the givens clash: {clash}"));
        }
        // An `or` may hold though one of its rules allows nothing.
        let mut rules = puzzle.rules().variants().iter().filter(|rule| rule.parts.is_empty());
        let error = rules.find_map(|rule| rule.check_allows_something().err())?;
        Some(format!("{self}: {error}"))
    }

    /// For a puzzle without a solution: why that may be the fault of a box that was guessed.
    pub fn doubt_about_box(&self) -> Option<String> {
        let doubt = self.entry.as_ref().ok()?.doubt_about_box()?.at(self.line());
        Some(format!("{}: {}", name(&self.path), with_remedy(&doubt)))
    }
}

/// The puzzles of one file, damaged ones included. An error is a fault of the file as a whole.
pub(super) fn records(
    path: PathBuf,
    options: ReadOptions,
) -> Box<dyn Iterator<Item = anyhow::Result<Record>> + Send> {
    Box::new(source::records(&path.clone(), path, options, warn).map(|record| Ok(record?)))
}

// The names by which `explain/audit.rs` knows these.
pub(super) use {one_record as one_slot, records as slots};

/// The same for several files, one after another.
pub(super) fn all_records(
    paths: Vec<PathBuf>,
    options: ReadOptions,
) -> impl Iterator<Item = anyhow::Result<Record>> + Send {
    paths.into_iter().flat_map(move |path| records(path, options.clone()))
}

/// Prints a reader's warning only once, though the file may be read twice.
pub(super) fn warn(warning: String) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if lock(&GIVEN).insert(warning.clone()) {
        terminal::warning(warning);
    }
}

/// The puzzle at `index`, or else the file's only one. `remedy` names the flags for a collection.
pub(super) fn one_record(
    path: &Path,
    records: impl Iterator<Item = anyhow::Result<Record>>,
    index: Option<u64>,
    remedy: &str,
) -> anyhow::Result<Record> {
    let (mut first, mut count, mut damage, mut has_puzzle) = (None, 0, None, false);
    for record in records {
        let record = record?;
        count = record.index;
        if index == Some(count) {
            return Ok(record);
        }
        has_puzzle |= record.entry.is_ok();
        damage = damage.or_else(|| record.entry().err());
        first.get_or_insert(record);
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
