//! The folders of `--keep` and `--proofs`, in which no other run's files may be replaced or left stale.

use std::fs::File;
use std::io::BufReader;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use crate::cli::folder::{self, OwnFile};
use crate::encode::Preamble;
use crate::format::Record;
use crate::format::printable;
use crate::search::{Question, Search, StreamItem};

/// The comment that ends each kept answer. An answer may differ from run to run, so this is what
/// tells one that the same command kept.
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
    let own_files = |directory: Option<&PathBuf>, is_own: fn(&str) -> bool| {
        directory.map_or(Ok(Vec::new()), |path| folder::own_files(path, b"puzzle", is_own))
    };
    let keep = search.keep.as_ref().map(|folder| &folder.path);
    let calls = own_files(keep, is_ending_of_call)?;
    let proofs = own_files(search.proofs.as_ref(), |ending| [".cnf", ".drat"].contains(&ending))?;
    let last = folder::last_index(&calls).max(folder::last_index(&proofs));
    // Nothing is removed for an input that cannot be read.
    let mut early: Vec<_> = records.take(if force { last.min(1) } else { last }).collect();
    if let Some(Err(unreadable)) = early.pop_if(|record| force && record.is_err()) {
        return Err(unreadable);
    }
    if force {
        folder::remove(&calls.into_iter().chain(proofs).collect::<Vec<_>>(), inputs)?;
    } else {
        let is_of_its_puzzle = |file: &OwnFile| {
            let puzzle = early.get(file.index as usize - 1).and_then(StreamItem::puzzle);
            let preamble = preamble(&file.path.with_extension("cnf"));
            puzzle.zip(preamble).is_some_and(|(puzzle, it)| it.records(puzzle, search.options))
        };
        let signature = search.keep.as_ref().map_or("", |folder| &folder.signature);
        let is_own_call = |file: &&OwnFile| {
            is_of_its_puzzle(file)
                && is_signed_or_empty(&file.path.with_extension("out"), signature)
        };
        let is_own_proof =
            |file: &&OwnFile| is_of_its_puzzle(file) && file.path.with_extension("drat").exists();
        let other = calls.iter().find(|file| !is_own_call(file));
        if let Some(other) = other.or(proofs.iter().find(|file| !is_own_proof(file))) {
            return Err(folder::refusal(other));
        }
        // This run may take fewer calls than the last. Proofs are compared as they are saved.
        folder::remove(&calls, inputs)?;
    }
    keep.into_iter().chain(&search.proofs).try_for_each(|path| folder::create(path))?;
    Ok(early)
}

fn is_ending_of_call(ending: &str) -> bool {
    let round = ending.strip_prefix('-').and_then(|rest| folder::padded_number(rest, 4));
    round.is_some_and(|(_, extension)| [".cnf", ".out"].contains(&extension))
}

fn open_if_regular(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

fn preamble(formula: &Path) -> Option<Preamble> {
    Preamble::read(&mut BufReader::new(open_if_regular(formula)?)).ok()
}

/// A call that was interrupted has left no answer.
fn is_signed_or_empty(answer: &Path, signature: &str) -> bool {
    let length = answer.metadata().map_or(0, |file| file.len());
    let (mut end, start) =
        (vec![0; signature.len()], length.saturating_sub(signature.len() as u64));
    let is_read =
        open_if_regular(answer).is_some_and(|file| file.read_exact_at(&mut end, start).is_ok());
    length == 0 || is_read && end == signature.as_bytes()
}
