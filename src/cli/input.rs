//! The inputs that the flags name, and the records in them.

use std::collections::BTreeSet;
use std::io::{self, BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::message::Message;
use super::terminal;
use crate::format::{self, Entry, ReadOptions, Record};
use crate::grid::Puzzle;
use crate::intake::source;
pub(super) use crate::intake::source::{can_be_read_twice, is_descriptor, is_stdin, name, open};
use crate::parallel::lock;
use crate::search::StreamItem;

/// No input was named, and a person is at the keyboard. The command then shows its help.
#[derive(Debug, thiserror::Error)]
#[error("no input")]
pub(super) struct NoInput;

/// The check of a puzzle's unread text has timed out. The exit code is then that for "undecided",
/// and not that for bad input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct OutOfTime(pub String);

/// The paths, or else standard input.
pub(super) fn or_stdin(paths: impl IntoIterator<Item = PathBuf>) -> Result<Vec<PathBuf>, NoInput> {
    let paths = Vec::from_iter(paths);
    if !paths.is_empty() {
        Ok(paths)
    } else if io::stdin().is_terminal() {
        Err(NoInput)
    } else {
        Ok(vec!["-".into()])
    }
}

/// Refuses two inputs that are both standard input. `both` is what the message calls them, such as
/// "the puzzle and --exclude".
pub(super) fn ensure_one_stdin(
    first: &Path,
    second: Option<&Path>,
    both: &str,
) -> anyhow::Result<()> {
    let are_both_stdin = is_stdin(first) && second.is_some_and(is_stdin);
    ensure!(!are_both_stdin, "{both} cannot both be standard input");
    Ok(())
}

pub(super) fn text(path: &Path) -> anyhow::Result<impl BufRead + Send + use<>> {
    format::text(open(path)?).with_context(|| format!("cannot read {}", name(path)))
}

/// The record's entry, for a command that cannot go on without this puzzle. The error names the file
/// and the line.
pub(super) fn require_entry(record: &Record) -> anyhow::Result<&Entry> {
    record.entry.as_ref().map_err(|error| {
        let message = Message::unreadable(record, error).to_string();
        if error.is_timed_out() { anyhow!(OutOfTime(message)) } else { anyhow!(message) }
    })
}

/// The records of one file, damaged ones included. An error is a fault of the file as a whole.
pub(super) fn records(
    path: &Path,
    options: ReadOptions,
) -> impl Iterator<Item = anyhow::Result<Record>> + Send + use<> {
    source::records(path, path, options, warn).map(|record| Ok(record?))
}

/// The same for several files, one after another.
pub(super) fn all_records(
    paths: Vec<PathBuf>,
    options: ReadOptions,
) -> impl Iterator<Item = anyhow::Result<Record>> + Send {
    paths.into_iter().flat_map(move |path| records(&path, options.clone()))
}

/// Prints a reader's warning only once, though the file may be read twice.
pub(super) fn warn(warning: String) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let is_new = lock(&SHOWN).insert(warning.clone());
    if is_new {
        terminal::warning(warning);
    }
}

/// The record that `--index` names. Each record before it goes to `on_skipped`.
pub(super) fn record_at(
    index: u64,
    path: &Path,
    records: impl Iterator<Item = anyhow::Result<Record>>,
    mut on_skipped: impl FnMut(Record),
) -> anyhow::Result<Record> {
    let mut count = 0;
    for record in records {
        let record = record?;
        if record.index == index {
            return Ok(record);
        }
        count = record.index;
        on_skipped(record);
    }
    let puzzles = if count == 1 { "puzzle" } else { "puzzles" };
    bail!("--index {index} is too high: {} holds {count} {puzzles}", name(path))
}

/// The file's only record. If it has several, the error ends in `remedy`.
///
/// If all records are damaged, this returns the first, whose error says more than their number would.
pub(super) fn only_record(
    path: &Path,
    records: impl Iterator<Item = anyhow::Result<Record>>,
    remedy: &str,
) -> anyhow::Result<Record> {
    let mut first = None;
    let mut first_damage = None;
    let mut has_puzzle = false;
    let mut count = 0;
    for record in records {
        let record = record?;
        count = record.index;
        has_puzzle |= record.entry.is_ok();
        if first_damage.is_none() {
            first_damage = require_entry(&record).err();
        }
        if first.is_none() {
            first = Some(record);
        }
    }
    if let Some(first) = first
        && (count == 1 || !has_puzzle)
    {
        return Ok(first);
    }
    match first_damage {
        Some(damage) => bail!("{damage}\n  with that, the file holds {count} puzzles; {remedy}"),
        None => bail!("{} holds {count} puzzles; {remedy}", name(path)),
    }
}

impl StreamItem for anyhow::Result<Record> {
    /// A puzzle whose stored solution fails `--check` is not searched.
    fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Ok(record) if record.mismatch.is_none() => record.puzzle(),
            _ => None,
        }
    }

    fn spent(&self) -> Duration {
        self.as_ref().map_or(Duration::ZERO, |record| record.time_spent)
    }

    fn bytes_of_text(&self) -> usize {
        let Ok(record) = self else { return 0 };
        record.passthrough.as_ref().map_or(0, |passthrough| passthrough.bytes())
    }

    fn origin(&self) -> Option<String> {
        self.as_ref().ok().map(|record| name(&record.path))
    }
}
