//! The results file of a comparison that is under way.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{self, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;

use super::error::ResultsError;
use super::read::read_rows;
use super::row::{PuzzleId, RunKey};
use super::terms::Terms;

/// A file that is open for appending rows, and what it held when it was opened.
pub(crate) struct ResultsFile {
    pub file: File,
    /// Three things for each row: its run, its puzzle's name, and that name with the puzzle's hash.
    known: Fingerprints,
}

impl ResultsFile {
    /// Opens and locks a file, and removes a last line that a kill left unfinished.
    ///
    /// `require` gets the terms of the file's rows. If it refuses them, the file is left untouched.
    pub fn open(
        path: &Path,
        require: impl FnOnce(&mut Terms) -> Result<(), ResultsError>,
    ) -> Result<Self, ResultsError> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        let locked = flock(&file, FlockOperation::NonBlockingLockExclusive);
        if locked == Err(Errno::WOULDBLOCK) {
            return Err(ResultsError::Busy);
        }

        let length = file.metadata()?.len();
        let input = BufReader::new((&file).take(length));
        let mut terms = Terms::default();
        let mut known = Fingerprints::default();
        let torn_line = read_rows(input, &mut terms, |row| {
            known.insert(row.key());
            known.insert(&row.puzzle);
            known.insert((&row.puzzle, &row.id.puzzle_sha256));
        })?;
        require(&mut terms)?;

        match torn_line {
            Some(torn) => file.set_len(length - torn.bytes)?,
            None => end_last_line(&file, length)?,
        }
        Ok(Self { file, known })
    }

    /// Whether the file has rows under this name for another puzzle.
    pub fn has_other_puzzle_named(&self, name: &str, id: &PuzzleId) -> bool {
        self.known.contains(name) && !self.known.contains((name, &id.puzzle_sha256))
    }

    pub fn has_run(&self, key: RunKey) -> bool {
        self.known.contains(key)
    }
}

/// Adds a line feed if the last row lacks one, so that the next row starts on a line of its own.
fn end_last_line(mut file: &File, length: u64) -> io::Result<()> {
    if length == 0 {
        return Ok(());
    }
    let mut last_byte = [0];
    file.read_exact_at(&mut last_byte, length - 1)?;
    if last_byte != [b'\n'] {
        file.write_all(b"\n")?;
    }
    Ok(())
}

/// A set that keeps only a 64-bit hash of each member, to stay small.
///
/// A child's peak memory includes its parent's, so whatever we hold is counted against every solver.
#[derive(Default)]
struct Fingerprints {
    hasher: RandomState,
    hashes: HashSet<u64>,
}

impl Fingerprints {
    fn insert(&mut self, member: impl Hash) {
        self.hashes.insert(self.hasher.hash_one(member));
    }

    fn contains(&self, member: impl Hash) -> bool {
        self.hashes.contains(&self.hasher.hash_one(member))
    }
}
