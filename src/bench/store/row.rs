//! One line of a results file. Users keep these files, so fields may be added but never changed.

use std::collections::BTreeSet;
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::machine::Machine;
use super::plan::Extent;
use crate::grid::Puzzle;

/// The format that is written. Format 2 added the task `unique`, proofs and a memory limit;
/// format 3 `confirmed` and `label_of`; and format 4 sizes, given formulas and users' encoders.
pub(crate) const FORMAT: u32 = 4;

/// The `encoding` of a run on a formula that the user gave as a file.
pub(crate) const GIVEN_ENCODING: &str = "given";

/// One run of one solver. It carries its whole context, so files merge by concatenation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub format: u32,
    pub puzzle: String,
    #[serde(default)]
    pub task: BenchTask,
    pub solver: String,
    /// If `solver` is a label, the solver that it stands for: `kissat --sat` for `fast=kissat --sat`.
    pub label_of: Option<String>,
    pub encoding: String,
    /// From 1.
    pub repeat: u64,
    pub status: RunStatus,
    /// For an `error` or a `wrong` answer: a user's encoder is at fault, and not the solver.
    #[serde(default)]
    pub blames_encoder: bool,
    /// For an UNSAT under `--certify`: what became of its proof.
    pub proof: Option<ProofCheck>,
    /// For an UNSAT: whether it was confirmed off the clock, or `None` if it is taken on trust.
    pub confirmed: Option<bool>,
    /// For an UNSAT: whether this row or another has evidence for it. Under `--certify` that is a
    /// checked proof, and otherwise any confirmation. A report works this out from all of its rows.
    #[serde(skip)]
    pub is_backed: bool,
    pub wall_s: f64,
    pub cpu_s: f64,
    pub peak_rss_kb: u64,
    pub conflicts: Option<u64>,
    /// The formula's size. It is unknown if the encoder failed, and before format 4.
    pub variables: Option<u64>,
    pub clauses: Option<u64>,
    pub message: Option<String>,
    pub timeout_s: f64,
    #[serde(default)]
    pub certify: bool,
    pub memory_bytes: Option<u64>,
    pub amo: Option<String>,
    #[serde(flatten)]
    pub id: PuzzleId,
    pub solver_command: String,
    pub solver_version: Option<String>,
    pub solver_sha256: String,
    /// If `encoding` names a user's encoder, that encoder's command and hash.
    pub encoder_command: Option<String>,
    pub encoder_sha256: Option<String>,
    pub machine: Machine,
    pub plan: Extent,
    pub tool_version: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RunStatus {
    Sat,
    Unsat,
    Timeout,
    Memout,
    Error,
    Wrong,
}

/// What a solver is asked about a puzzle.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum BenchTask {
    #[default]
    Solve,
    /// The formula excludes one solution, so a unique puzzle is UNSAT.
    Unique,
}

impl BenchTask {
    pub const ALL: [Self; 2] = [Self::Solve, Self::Unique];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Unique => "unique",
        }
    }
}

/// What became of a run's own proof. There is no `Failed`: such a run is [`RunStatus::Wrong`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ProofCheck {
    Passed,
    /// The solver can write none.
    Unavailable,
    /// The check ran out of time.
    Unfinished,
}

/// A puzzle and a task. Its formulas are all satisfiable or all unsatisfiable, whatever the encoding.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct QuestionKey {
    puzzle_sha256: String,
    task: BenchTask,
}

/// One repeat of one task on one puzzle. Every entry is run once on each instance of its kind:
/// those with the encoding `given` on formulas, and the others on puzzles.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Instance<'a> {
    pub id: &'a PuzzleId,
    pub task: BenchTask,
    pub repeat: u64,
}

/// An entry of the ranking: a solver with an encoding and an at-most-one form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RankedEntry<'a> {
    pub solver: &'a str,
    pub encoding: &'a str,
    pub amo: Option<&'a str>,
}

impl RankedEntry<'_> {
    /// Whether its runs are on given formulas, and not on puzzles.
    pub fn is_for_formulas(&self) -> bool {
        self.encoding == GIVEN_ENCODING
    }
}

impl fmt::Display for RankedEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.solver, self.encoding)?;
        if let Some(amo) = self.amo {
            write!(f, ":{amo}")?;
        }
        Ok(())
    }
}

/// Who is to blame for a failed run or a wrong answer, by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BlamedProgram<'a> {
    Solver(&'a str),
    Encoder(&'a str),
}

/// What tells one run from all others of a comparison.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RunKey<'a> {
    pub instance: Instance<'a>,
    pub entry: RankedEntry<'a>,
}

impl Measurement {
    pub fn instance(&self) -> Instance<'_> {
        Instance { id: &self.id, task: self.task, repeat: self.repeat }
    }

    pub fn entry(&self) -> RankedEntry<'_> {
        RankedEntry { solver: &self.solver, encoding: &self.encoding, amo: self.amo.as_deref() }
    }

    pub fn key(&self) -> RunKey<'_> {
        RunKey { instance: self.instance(), entry: self.entry() }
    }

    pub fn question(&self) -> QuestionKey {
        QuestionKey { puzzle_sha256: self.id.puzzle_sha256.clone(), task: self.task }
    }

    /// Who is to blame, if the run failed or its answer is wrong.
    pub fn blamed(&self) -> BlamedProgram<'_> {
        if self.blames_encoder {
            BlamedProgram::Encoder(&self.encoding)
        } else {
            BlamedProgram::Solver(&self.solver)
        }
    }

    /// Whether the solver was never started, as the encoder gave no usable formula.
    pub fn has_encoder_failed(&self) -> bool {
        self.blames_encoder && self.clauses.is_none()
    }

    /// The wall time, if the run ended in an answer that counts.
    pub fn solved_in(&self) -> Option<f64> {
        let is_solved = match self.status {
            RunStatus::Sat => true,
            RunStatus::Unsat => self.is_backed || self.is_taken_on_trust(),
            RunStatus::Timeout | RunStatus::Memout | RunStatus::Error | RunStatus::Wrong => false,
        };
        is_solved.then_some(self.wall_s)
    }

    /// Whether an UNSAT counts without evidence, as under `--trust` and in formats 1 and 2.
    fn is_taken_on_trust(&self) -> bool {
        self.confirmed.is_none() && !self.certify
    }

    /// The time that PAR-2 counts: the wall time if the run is solved, and else twice the time-out.
    pub fn penalised_time(&self) -> f64 {
        self.solved_in().unwrap_or(2.0 * self.timeout_s)
    }

    /// Writes the row and its line feed in one call, so that the rows of several jobs do not mix.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut line = serde_json::to_vec(self)?;
        line.push(b'\n');
        out.write_all(&line)
    }
}

/// A puzzle or a given formula by its content, so that it is the same one under any path and layout.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PuzzleId {
    pub puzzle_sha256: String,
    /// Which copy this is, from 1, since a set may hold the same puzzle more than once.
    pub puzzle_copy: u64,
}

pub(crate) fn hex(digest: Sha256) -> String {
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl PuzzleId {
    /// The SHA-256 of a text that has a line for the box shape, one for each cell's candidates, those
    /// that describe the board, and one for each rule, in sorted order.
    /// The line of a blank cell is empty.
    pub fn hash(puzzle: &Puzzle) -> String {
        let shape = puzzle.shape();
        let candidates = puzzle.candidates();
        let mut digest = Sha256::new_with_prefix(format!("{shape}\n"));
        for cell in puzzle.board().cells() {
            let count = candidates.count(cell);
            if count == 0 {
                digest.update("none");
            } else if count != puzzle.board().value_count() {
                for value in candidates.of(cell) {
                    digest.update(format!("{value} "));
                }
            }
            digest.update("\n");
        }
        for line in puzzle.board().lines() {
            digest.update(format!("{line}\n"));
        }
        let rules: BTreeSet<_> = puzzle.rules().lines().collect();
        for rule in rules {
            digest.update(format!("rule {rule}\n"));
        }
        hex(digest)
    }
}
