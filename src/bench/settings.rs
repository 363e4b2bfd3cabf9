//! The settings of a comparison. Rows that differ in them cannot be compared.

use std::collections::BTreeMap;
use std::time::Duration;

use super::measurement::Measurement;
use super::scan::ResultsError;
use crate::solver::Solver;

/// The limits under which all runs of a comparison are made.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub timeout: Duration,
    pub certify: bool,
    /// UNSAT is scored without being confirmed.
    pub trust: bool,
    /// In bytes.
    pub memory: Option<u64>,
}

impl Settings {
    /// For checking one proof, confirming an UNSAT, or finding the solution to exclude. A forward
    /// check can take several times as long as the search.
    pub(super) fn time_off_the_clock(self) -> Duration {
        self.timeout.saturating_mul(10).max(Duration::from_secs(60))
    }
}

/// What must be the same in all rows that are compared.
#[derive(Default)]
pub(super) struct RequiredSettings(BTreeMap<String, String>);

impl RequiredSettings {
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

    /// The builtin solver's binary is ours, and changes with every release. What is timed does not:
    /// it is the pinned BatSat on plain clauses.
    pub fn require_binary(&mut self, solver: &str, sha256: &str) -> Result<(), ResultsError> {
        if solver == Solver::BUILTIN {
            return Ok(());
        }
        self.require(format!("binary of solver `{solver}`"), format!("SHA-256 {sha256:.16}"))
    }

    pub fn require_row(&mut self, row: &Measurement) -> Result<(), ResultsError> {
        self.require_settings(row.timeout_s, row.certify, row.memory_bytes)?;
        self.require_binary(&row.solver, &row.solver_sha256)
    }
}
