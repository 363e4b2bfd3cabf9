//! One line of a results file. Users keep these files, so fields may be added but never changed.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::grid::Puzzle;

/// The newest format that is read. Format 2 has the task `unique`, proofs and a memory limit.
pub(super) const FORMAT: u32 = 2;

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
    /// It is an UNSAT that a checked proof backs, its own or another row's.
    #[serde(skip)]
    pub is_proved: bool,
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

/// A puzzle by its content, so that it is the same one under any path and layout.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PuzzleId {
    pub puzzle_sha256: String,
    /// From 1, for a puzzle that is in the set more than once.
    pub puzzle_copy: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub host: String,
    pub system: String,
    pub cpu: Option<String>,
    pub cores: usize,
}

/// The size of the whole comparison, from which a report can tell what is missing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub puzzles: u64,
    /// Solvers times encodings times at-most-one forms.
    pub entries: u64,
    pub repeats: u64,
    pub shard: Shard,
    pub jobs: usize,
}

impl Extent {
    pub fn runs(self) -> u64 {
        self.puzzles.saturating_mul(self.entries).saturating_mul(self.repeats)
    }
}

/// The `index`-th of `of` parts, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u64,
    pub of: u64,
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
pub(super) struct Entry<'a> {
    pub solver: &'a str,
    pub encoding: &'a str,
    pub amo: Option<&'a str>,
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.solver, self.encoding)?;
        self.amo.map_or(Ok(()), |amo| write!(f, ":{amo}"))
    }
}

/// What tells one run from all others of a comparison.
pub(super) type Key<'a> = (Instance<'a>, Entry<'a>);

impl Measurement {
    pub(super) fn instance(&self) -> Instance<'_> {
        Instance { id: &self.id, task: self.task, repeat: self.repeat }
    }

    pub(super) fn entry(&self) -> Entry<'_> {
        Entry { solver: &self.solver, encoding: &self.encoding, amo: self.amo.as_deref() }
    }

    pub(super) fn key(&self) -> Key<'_> {
        (self.instance(), self.entry())
    }

    /// All formulas for it are satisfiable, or none is.
    pub(super) fn question(&self) -> (String, Task) {
        (self.id.puzzle_sha256.clone(), self.task)
    }

    /// The wall time, if the run ended in an answer that counts.
    pub fn solved_in(&self) -> Option<f64> {
        let is_believed = self.status == RunStatus::Unsat && (self.is_proved || !self.certify);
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

pub(super) fn hex(digest: Sha256) -> String {
    digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

impl PuzzleId {
    /// The SHA-256 of the box shape and a line of candidates for each cell, empty for a blank.
    pub fn hash(puzzle: &Puzzle) -> String {
        let (shape, candidates) = (puzzle.shape(), puzzle.candidates());
        let mut digest = Sha256::new_with_prefix(format!("{shape}\n"));
        for cell in shape.cells() {
            match candidates.count(cell) {
                0 => digest.update("none"),
                count if count == shape.side() => {}
                _ => candidates.of(cell).for_each(|value| digest.update(format!("{value} "))),
            }
            digest.update("\n");
        }
        let rules: BTreeSet<_> = puzzle.variant_rules().collect();
        rules.iter().for_each(|rule| digest.update(format!("rule {rule}\n")));
        hex(digest)
    }
}

impl Machine {
    pub fn this_one() -> Self {
        let uname = rustix::system::uname();
        let [host, system, release, architecture] =
            [uname.nodename(), uname.sysname(), uname.release(), uname.machine()]
                .map(|text| text.to_string_lossy());
        let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let cpu = cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            host: host.into(),
            system: format!("{system} {release} {architecture}"),
            cpu: cpu.map(|(_, name)| name.trim().into()),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} cores, {}",
            self.cpu.as_deref().unwrap_or("unknown CPU"),
            self.cores,
            self.system
        )
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, of): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        let shard = text
            .split_once('/')
            .and_then(parse)
            .filter(|shard| (1..=shard.of).contains(&shard.index));
        shard.ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}
