//! Reading and merging results files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, BufRead};
use std::time::Duration;

use super::measurement::{FORMAT, Measurement, ProofCheck, RunStatus, Task};

/// How every row starts.
const ROW_START: &[u8] = br#"{"format":"#;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ResultsError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0}: not a row of sudoku-bench's results: {1}")]
    NotARow(usize, serde_json::Error),
    #[error("line {0}: format {1} is newer than this release reads; upgrade sudoku-bench")]
    NewerFormat(usize, u64),
    #[error(
        "results with another {what} cannot be mixed: {old}, and now {new}; keep them in separate files"
    )]
    Mixed { what: String, old: String, new: String },
    #[error("another sudoku-bench is writing to it; give each shard its own --out")]
    Busy,
}

/// Shows each row to `visit`. Returns the length of a last line left unfinished, else 0.
pub(super) fn scan(
    mut input: impl BufRead,
    mut visit: impl FnMut(Measurement) -> Result<(), ResultsError>,
) -> Result<usize, ResultsError> {
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        if io::Read::take(&mut input, 1 << 20).read_until(b'\n', &mut line)? == 0 {
            break;
        } else if line.trim_ascii().is_empty() {
            continue;
        }
        let value = serde_json::from_slice::<serde_json::Value>(&line);
        let format = value.as_ref().ok().and_then(|value| value["format"].as_u64());
        let starts_like_row = line.starts_with(ROW_START) || ROW_START.starts_with(&line);
        match value {
            _ if format > Some(FORMAT.into()) => {
                return Err(ResultsError::NewerFormat(number, format.unwrap_or(0)));
            }
            Err(error)
                if !line.ends_with(b"\n") && (starts_like_row || number > 1 && error.is_eof()) =>
            {
                return Ok(line.len());
            }
            value => visit(
                value
                    .and_then(serde_json::from_value)
                    .map_err(|e| ResultsError::NotARow(number, e))?,
            )?,
        }
    }
    Ok(0)
}

/// The limits and demands under which all runs of a comparison are made.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub timeout: Duration,
    pub certify: bool,
    /// In bytes.
    pub memory: Option<u64>,
}

impl Settings {
    /// For checking one proof, or finding the solution to exclude. A forward check can take several
    /// times as long as the search.
    pub(super) fn time_off_the_clock(self) -> Duration {
        self.timeout.saturating_mul(10).max(Duration::from_secs(60))
    }

    /// The oldest format that can hold a row, so that what reads only format 1 misreads none.
    pub(super) fn format(self, task: Task) -> u32 {
        if task == Task::Solve && !self.certify && self.memory.is_none() { 1 } else { FORMAT }
    }
}

/// What must be the same in all rows that are compared.
#[derive(Default)]
pub(super) struct Terms(BTreeMap<String, String>);

impl Terms {
    fn require(&mut self, what: String, new: String) -> Result<(), ResultsError> {
        match self.0.entry(what.clone()).or_insert_with(|| new.clone()) {
            old if *old != new => Err(ResultsError::Mixed { what, old: old.clone(), new }),
            _ => Ok(()),
        }
    }

    pub fn require_settings(
        &mut self,
        timeout_s: f64,
        certify: bool,
        memory: Option<u64>,
    ) -> Result<(), ResultsError> {
        self.require("--timeout".into(), format!("{timeout_s} s"))?;
        self.require("--certify".into(), if certify { "on" } else { "off" }.into())?;
        self.require(
            "--memory".into(),
            memory.map_or("no limit".into(), |bytes| format!("{bytes} bytes")),
        )
    }

    pub fn require_binary(&mut self, solver: &str, sha256: &str) -> Result<(), ResultsError> {
        self.require(format!("binary of solver `{solver}`"), format!("SHA-256 {sha256:.16}"))
    }

    pub fn require_row(&mut self, row: &Measurement) -> Result<(), ResultsError> {
        self.require_settings(row.timeout_s, row.certify, row.memory_bytes)?;
        self.require_binary(&row.solver, &row.solver_sha256)
    }
}

/// The rows of one comparison, from any number of files.
#[derive(Default)]
pub(crate) struct Results {
    rows: Vec<Measurement>,
    terms: Terms,
}

impl Results {
    /// Returns whether the input ended in a torn line, which is left out.
    pub fn read(&mut self, input: impl BufRead) -> Result<bool, ResultsError> {
        let torn = scan(input, |row| {
            self.terms.require_row(&row)?;
            self.rows.push(row);
            Ok(())
        })?;
        Ok(torn > 0)
    }

    pub fn rows(&self) -> &[Measurement] {
        &self.rows
    }

    /// A description of each kind of machine that the rows come from.
    pub fn machines(&self) -> BTreeSet<String> {
        self.rows.iter().map(|row| row.machine.to_string()).collect()
    }

    /// For each solver, its first run that failed and its first wrong answer.
    pub fn first_faults(&self) -> Vec<&Measurement> {
        let mut seen = HashSet::new();
        let rows = self.rows.iter();
        rows.filter(|row| matches!(row.status, RunStatus::Error | RunStatus::Wrong))
            .filter(|row| seen.insert((&row.solver, row.status == RunStatus::Wrong)))
            .collect()
    }

    /// Judges each UNSAT by the other rows: a checked model makes it wrong, and a checked proof of
    /// the same formula backs it if its solver can write none. Returns how many became wrong.
    pub fn cross_check(&mut self) -> usize {
        let formula = |row: &Measurement| (row.question(), row.encoding.clone(), row.amo.clone());
        let sat = self.rows.iter().filter(|row| row.status == RunStatus::Sat);
        let satisfiable: HashSet<_> = sat.map(Measurement::question).collect();
        let passed = self.rows.iter().filter(|row| row.proof == Some(ProofCheck::Passed));
        let proved: HashSet<_> = passed.map(formula).collect();
        let mut refuted = 0;
        for row in self.rows.iter_mut().filter(|row| row.status == RunStatus::Unsat) {
            if satisfiable.contains(&row.question()) {
                row.refute();
                refuted += 1;
            } else {
                row.is_proved =
                    row.proof != Some(ProofCheck::Unfinished) && proved.contains(&formula(row));
            }
        }
        refuted
    }

    /// Keeps one row of each run, a wrong one before any other, and counts the rest.
    pub fn drop_duplicates(&mut self) -> usize {
        let before = self.rows.len();
        self.rows.sort_by(|a, b| {
            (a.key(), a.status != RunStatus::Wrong).cmp(&(b.key(), b.status != RunStatus::Wrong))
        });
        self.rows.dedup_by(|a, b| a.key() == b.key());
        before - self.rows.len()
    }

    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| out.write_all(&row.to_line()))
    }
}
