//! The folders of `--keep` and `--proofs`, in which no other run's files may be replaced or left stale.

use std::fs::File;
use std::io::BufReader;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crate::cli::folder::{self, OwnFile};
use crate::encode::Preamble;
use crate::format::{Record, printable};
use crate::search::{Question, Search, StreamItem};

/// What the name of each file starts with, as in `puzzle-000001.drat`.
const STEM: &[u8] = b"puzzle";

/// The digits of a call's number, as in `puzzle-000001-0002.cnf` for the puzzle's second call.
const CALL_DIGITS: usize = 4;

/// The comment that ends each kept answer. A solver's answers may differ from run to run, so they
/// cannot be compared. This comment shows instead that the same command kept the answer.
pub(super) fn signature(search: &Search, question: Question) -> String {
    let wanted = match question {
        Question::Solve => "a solution".into(),
        Question::Unique => "uniqueness".into(),
        Question::Count(u64::MAX) | Question::List(u64::MAX) => "all solutions".into(),
        Question::Count(limit) | Question::List(limit) => format!("up to {limit} solutions"),
    };
    let solvers: Vec<_> = search.solvers().iter().map(|solver| format!("`{solver}`")).collect();
    format!("c asked {} for {wanted}\n", printable(&solvers.join(" or ")))
}

/// Makes the folders ready, or refuses before anything in them has changed. Returns the records that
/// it had to read for that.
pub(super) fn prepare(
    search: &Search,
    records: impl Iterator<Item = anyhow::Result<Record>>,
    force: bool,
    inputs: &[&PathBuf],
) -> anyhow::Result<Vec<anyhow::Result<Record>>> {
    let old_files = OldFiles::find(search)?;
    let last_index =
        folder::last_index(&old_files.calls).max(folder::last_index(&old_files.proofs));
    let mut first_records: Vec<_>;
    if force {
        // Nothing is removed for an input that cannot be read, which its first record shows.
        first_records = records.take(last_index.min(1)).collect();
        if let Some(Err(unreadable)) = first_records.pop_if(|record| record.is_err()) {
            return Err(unreadable);
        }
        let all: Vec<_> = old_files.calls.into_iter().chain(old_files.proofs).collect();
        folder::remove(&all, inputs)?;
    } else {
        first_records = records.take(last_index).collect();
        old_files.ensure_from_same_command(search, &first_records)?;
        // This run may take fewer calls than the last. Proofs are compared as they are saved.
        folder::remove(&old_files.calls, inputs)?;
    }
    if let Some(keep) = &search.keep {
        folder::create(&keep.path)?;
    }
    if let Some(proofs) = &search.proofs {
        folder::create(proofs)?;
    }
    Ok(first_records)
}

/// The files that are there already, and are named as this run names its own.
struct OldFiles {
    /// The formulas and answers in the folder of `--keep`.
    calls: Vec<OwnFile>,
    /// The formulas and proofs in the folder of `--proofs`.
    proofs: Vec<OwnFile>,
}

impl OldFiles {
    fn find(search: &Search) -> anyhow::Result<Self> {
        let calls = match &search.keep {
            Some(keep) => folder::own_files(&keep.path, STEM, is_ending_of_call)?,
            None => Vec::new(),
        };
        let proofs = match &search.proofs {
            Some(path) => folder::own_files(path, STEM, is_ending_of_proof)?,
            None => Vec::new(),
        };
        Ok(Self { calls, proofs })
    }

    /// `records` are the input's, at least as far as any file's index.
    fn ensure_from_same_command(
        &self,
        search: &Search,
        records: &[anyhow::Result<Record>],
    ) -> anyhow::Result<()> {
        let signature = search.keep.as_ref().map_or("", |keep| &keep.signature);
        for file in &self.calls {
            let is_same = has_same_formula(file, records, search)
                && is_signed_or_empty(&file.path.with_extension("out"), signature);
            if !is_same {
                return Err(folder::refusal(file));
            }
        }
        for file in &self.proofs {
            let is_same = has_same_formula(file, records, search)
                && file.path.with_extension("drat").exists();
            if !is_same {
                return Err(folder::refusal(file));
            }
        }
        Ok(())
    }
}

/// Such as `-0002.out`.
fn is_ending_of_call(ending: &str) -> bool {
    let Some(rest) = ending.strip_prefix('-') else { return false };
    matches!(folder::padded_number(rest, CALL_DIGITS), Some((_, ".cnf" | ".out")))
}

fn is_ending_of_proof(ending: &str) -> bool {
    matches!(ending, ".cnf" | ".drat")
}

/// Whether the `.cnf` of the file's name records the puzzle at its index, and this run's encoding.
fn has_same_formula(file: &OwnFile, records: &[anyhow::Result<Record>], search: &Search) -> bool {
    let record = records.get(file.index as usize - 1);
    let Some(puzzle) = record.and_then(StreamItem::puzzle) else { return false };
    let Some(formula) = open_if_regular(&file.path.with_extension("cnf")) else { return false };
    let preamble = Preamble::read(&mut BufReader::new(formula));
    preamble.is_ok_and(|preamble| preamble.records(puzzle, search.options))
}

/// An answer is empty or missing if its call was interrupted.
fn is_signed_or_empty(answer: &Path, signature: &str) -> bool {
    let length = answer.metadata().map_or(0, |metadata| metadata.len());
    if length == 0 {
        return true;
    }
    let Some(file) = open_if_regular(answer) else { return false };
    let mut end = vec![0; signature.len()];
    let read = file.read_exact_at(&mut end, length.saturating_sub(signature.len() as u64));
    read.is_ok() && end == signature.as_bytes()
}

fn open_if_regular(path: &Path) -> Option<File> {
    if path.is_file() { File::open(path).ok() } else { None }
}
