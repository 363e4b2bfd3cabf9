//! One line of a results file. Users keep these files, so fields may be added but never changed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::puzzle_id::PuzzleId;
use super::shard::Extent;

/// The format that is written. Format 2 added the task `unique`, proofs and a memory limit, and
/// format 3 `confirmed`.
pub(super) const FORMAT: u32 = 3;

/// One run of one solver. It carries its whole context, so files merge by concatenation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub format: u32,
    pub puzzle: String,
    #[serde(default)]
    pub task: Task,
    pub solver: String,
    pub encoding: String,
    /// From 1.
    pub repeat: u64,
    pub status: RunStatus,
    /// For an UNSAT under `--certify`.
    pub proof: Option<ProofCheck>,
    /// For an UNSAT: whether it was confirmed off the clock, or `None` if it is taken on trust.
    pub confirmed: Option<bool>,
    /// It is an UNSAT that this row or another backs: with a checked proof under `--certify`, and
    /// else with any confirmation.
    #[serde(skip)]
    pub is_backed: bool,
    pub wall_s: f64,
    pub cpu_s: f64,
    pub peak_rss_kb: u64,
    pub conflicts: Option<u64>,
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
pub(crate) enum Task {
    #[default]
    Solve,
    /// The formula excludes one solution, so a unique puzzle is UNSAT.
    Unique,
}

impl Task {
    pub const ALL: [Self; 2] = [Self::Solve, Self::Unique];

    pub fn name(self) -> &'static str {
        ["solve", "unique"][self as usize]
    }
}

/// What became of a run's own proof. One that fails makes the run wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ProofCheck {
    Passed,
    /// The solver can write none.
    Unavailable,
    /// The check ran out of time.
    Unfinished,
}

/// What every entry is run on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Instance<'a> {
    pub id: &'a PuzzleId,
    pub task: Task,
    pub repeat: u64,
}

/// What is ranked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RankedEntry<'a> {
    pub solver: &'a str,
    pub encoding: &'a str,
    pub amo: Option<&'a str>,
}

impl fmt::Display for RankedEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.solver, self.encoding)?;
        self.amo.map_or(Ok(()), |amo| write!(f, ":{amo}"))
    }
}

/// What tells one run from all others of a comparison.
pub(super) type RunKey<'a> = (Instance<'a>, RankedEntry<'a>);

impl Measurement {
    pub(super) fn instance(&self) -> Instance<'_> {
        Instance { id: &self.id, task: self.task, repeat: self.repeat }
    }

    pub(super) fn entry(&self) -> RankedEntry<'_> {
        RankedEntry { solver: &self.solver, encoding: &self.encoding, amo: self.amo.as_deref() }
    }

    pub(super) fn key(&self) -> RunKey<'_> {
        (self.instance(), self.entry())
    }

    /// All formulas for it are satisfiable, or none is.
    pub(super) fn question(&self) -> (String, Task) {
        (self.id.puzzle_sha256.clone(), self.task)
    }

    /// The wall time, if the run ended in an answer that counts.
    pub fn solved_in(&self) -> Option<f64> {
        let is_trusted = self.confirmed.is_none() && !self.certify;
        let is_believed = self.status == RunStatus::Unsat && (self.is_backed || is_trusted);
        (self.status == RunStatus::Sat || is_believed).then_some(self.wall_s)
    }

    /// The time that PAR-2 counts.
    pub(super) fn penalised(&self) -> f64 {
        self.solved_in().unwrap_or(2.0 * self.timeout_s)
    }

    pub(super) fn to_line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a row has only strings and numbers");
        line.push(b'\n');
        line
    }

    pub(super) fn refute(&mut self) {
        self.status = RunStatus::Wrong;
        self.message = Some("UNSAT, but another run found a solution".into());
    }
}
