//! The terms of a comparison: what must be the same in all of its rows for the ranking to be fair.

use std::collections::BTreeMap;

use super::error::ResultsError;
use super::row::Measurement;
use crate::solver::Solver;

/// The first value that is required of a term fixes it, and a different one is an error.
#[derive(Default)]
pub(crate) struct Terms {
    /// Each term and its value, both worded for a message: `--timeout` and `60 s`.
    values: BTreeMap<String, String>,
}

impl Terms {
    /// Requires the limits, the solver and the encoder with which this row was made.
    pub(super) fn require_row(&mut self, row: &Measurement) -> Result<(), ResultsError> {
        self.require_limits(row.timeout_s, row.certify, row.memory_bytes)?;
        if let Some(command) = &row.encoder_command
            && let Some(sha256) = &row.encoder_sha256
        {
            self.require_encoder(&row.encoding, command, sha256)?;
        }
        self.require_solver(&row.solver, row.label_of.as_deref(), &row.solver_sha256)
    }

    pub fn require_limits(
        &mut self,
        timeout_s: f64,
        certify: bool,
        memory: Option<u64>,
    ) -> Result<(), ResultsError> {
        let certify = if certify { "on" } else { "off" };
        let memory = match memory {
            Some(bytes) => format!("{bytes} bytes"),
            None => "no limit".into(),
        };
        self.require("--timeout", &format!("{timeout_s} s"))?;
        self.require("--certify", certify)?;
        self.require("--memory", &memory)
    }

    /// A solver's name has to stand for the same command and the same binary in every row.
    pub fn require_solver(
        &mut self,
        name: &str,
        label_of: Option<&str>,
        sha256: &str,
    ) -> Result<(), ResultsError> {
        let command = label_of.unwrap_or(name);
        self.require(&format!("command for `{name}`"), &format!("`{command}`"))?;
        // The builtin solver's binary is ours, and changes with every release. What is timed does
        // not change: it is the pinned BatSat on plain clauses.
        if command == Solver::BUILTIN {
            return Ok(());
        }
        self.require(&format!("binary of solver `{name}`"), &format!("SHA-256 {sha256:.16}"))
    }

    /// An encoder's name has to stand for the same command and the same files in every row.
    pub fn require_encoder(
        &mut self,
        name: &str,
        command: &str,
        sha256: &str,
    ) -> Result<(), ResultsError> {
        self.require(&format!("command for encoder `{name}`"), &format!("`{command}`"))?;
        self.require(&format!("version of encoder `{name}`"), &format!("SHA-256 {sha256:.16}"))
    }

    fn require(&mut self, what: &str, value: &str) -> Result<(), ResultsError> {
        let Some(old) = self.values.get(what) else {
            self.values.insert(what.into(), value.into());
            return Ok(());
        };
        if old != value {
            return Err(ResultsError::Mixed {
                what: what.into(),
                old: old.clone(),
                new: value.into(),
            });
        }
        Ok(())
    }
}
