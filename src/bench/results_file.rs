//! The results file of a comparison that is under way.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{BufReader, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Mutex;

use rustix::fs::{FlockOperation, flock};
use rustix::io::Errno;

use super::measurement::{Measurement, RunKey, RunStatus};
use super::puzzle_id::PuzzleId;
use super::scan::{ResultsError, scan};
use super::settings::{RequiredSettings, Settings};
use super::solver::BenchSolver;
use crate::parallel::lock;

/// Appends rows as they finish, and knows which the file held already.
///
/// It remembers hashes and not rows, to stay small. A child's peak memory includes its parent's, so
/// whatever we hold would be counted against every solver.
pub(crate) struct ResultsFile {
    file: File,
    hasher: RandomState,
    done: HashSet<u64>,
    /// For the puzzles in the file: their names, and their names with their contents.
    names: HashSet<u64>,
    solvable: Mutex<HashSet<u64>>,
}

impl ResultsFile {
    /// Opens a file to append to, and removes a last line that a kill left unfinished. A file made
    /// with other settings or another solver binary is refused and left untouched.
    pub fn open(
        path: &Path,
        settings: Settings,
        solvers: &[BenchSolver],
    ) -> Result<Self, ResultsError> {
        let file = File::options().read(true).append(true).create(true).open(path)?;
        if flock(&file, FlockOperation::NonBlockingLockExclusive) == Err(Errno::WOULDBLOCK) {
            return Err(ResultsError::Busy);
        }
        let (hasher, mut required) = (RandomState::new(), RequiredSettings::default());
        let (mut done, mut names, mut solvable) = (HashSet::new(), HashSet::new(), HashSet::new());
        let length = file.metadata()?.len();
        let torn = scan(BufReader::new(std::io::Read::take(&file, length)), |row| {
            done.insert(hasher.hash_one(row.key()));
            names.extend([
                hasher.hash_one(&row.puzzle),
                hasher.hash_one((&row.puzzle, &row.id.puzzle_sha256)),
            ]);
            solvable
                .extend((row.status == RunStatus::Sat).then(|| hasher.hash_one(row.question())));
            required.require_row(&row)
        })?;
        required.require_settings(
            settings.timeout.as_secs_f64(),
            settings.certify,
            settings.memory,
        )?;
        solvers.iter().try_for_each(|c| required.require_binary(c.name(), &c.sha256))?;
        let mut last = [b'\n'];
        if torn > 0 {
            file.set_len(length - torn as u64)?;
        } else if length > 0 {
            file.read_exact_at(&mut last, length - 1)?;
        }
        if last != [b'\n'] {
            (&file).write_all(b"\n")?;
        }
        Ok(Self { file, hasher, done, names, solvable: solvable.into() })
    }

    /// Whether the file has rows under this name for another puzzle.
    pub fn has_other_puzzle_named(&self, name: &str, id: &PuzzleId) -> bool {
        self.names.contains(&self.hasher.hash_one(name))
            && !self.names.contains(&self.hasher.hash_one((name, &id.puzzle_sha256)))
    }

    pub fn has(&self, key: RunKey) -> bool {
        self.done.contains(&self.hasher.hash_one(key))
    }

    /// Writes a row. An UNSAT is marked as wrong if an earlier run has solved the same puzzle.
    pub(super) fn append(&self, row: &mut Measurement) -> Result<(), ResultsError> {
        let (mut solvable, puzzle) = (lock(&self.solvable), self.hasher.hash_one(row.question()));
        match row.status {
            RunStatus::Sat => drop(solvable.insert(puzzle)),
            RunStatus::Unsat if solvable.contains(&puzzle) => row.refute(),
            _ => {}
        }
        Ok((&self.file).write_all(&row.to_line())?)
    }
}
