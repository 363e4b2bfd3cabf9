//! The merged rows of results files, checked against each other.

use std::collections::{BTreeSet, HashSet};
use std::io::BufRead;

use super::evidence::RowEvidence;
use crate::bench::store::{Measurement, ResultsError, RunStatus, Terms, TornLine, read_rows};

/// The rows of one comparison, from any number of files.
#[derive(Default)]
pub(crate) struct Results {
    pub rows: Vec<Measurement>,
    terms: Terms,
}

impl Results {
    /// Adds the rows of a file. If its last line is torn, that line is left out and returned.
    pub fn read(&mut self, input: impl BufRead) -> Result<Option<TornLine>, ResultsError> {
        read_rows(input, &mut self.terms, |row| self.rows.push(row))
    }

    /// A description of each kind of machine that the rows come from.
    pub fn machines(&self) -> BTreeSet<String> {
        self.rows.iter().map(|row| row.machine.to_string()).collect()
    }

    /// For each solver and each encoder, its first run that failed and its first wrong answer.
    pub fn first_faults(&self) -> Vec<&Measurement> {
        let mut have_failed = HashSet::new();
        let mut have_been_wrong = HashSet::new();
        let mut faults = Vec::new();
        for row in &self.rows {
            let is_first = match row.status {
                RunStatus::Error => have_failed.insert(row.blamed()),
                RunStatus::Wrong => have_been_wrong.insert(row.blamed()),
                _ => false,
            };
            if is_first {
                faults.push(row);
            }
        }
        faults
    }

    /// Judges each UNSAT by the evidence in all rows, and returns how many turned out wrong.
    pub fn cross_check(&mut self) -> usize {
        let evidence = RowEvidence::of(&self.rows);
        let mut wrong = 0;
        for row in self.rows.iter_mut().filter(|row| row.status == RunStatus::Unsat) {
            if !evidence.contradicts(row) {
                row.is_backed = evidence.backs(row);
                continue;
            }
            let mut message = "UNSAT, but another run found a solution".to_string();
            if evidence.blames_encoder(row) {
                row.blames_encoder = true;
                message +=
                    &format!("; unless the solver erred, encoder `{}` forbids it", row.encoding);
            }
            row.status = RunStatus::Wrong;
            row.message = Some(message);
            wrong += 1;
        }
        wrong
    }

    /// Takes each UNSAT that could not be confirmed on trust, as if it had been run under `--trust`.
    pub fn trust(&mut self) {
        for row in &mut self.rows {
            if row.confirmed == Some(false) {
                row.confirmed = None;
            }
        }
    }

    /// Scores the runs as if they had had only so many seconds. A wrong answer stays wrong.
    pub fn lower_timeout(&mut self, seconds: f64) {
        for row in &mut self.rows {
            row.timeout_s = seconds;
            if row.wall_s > seconds && row.status != RunStatus::Wrong {
                row.status = RunStatus::Timeout;
                row.wall_s = seconds;
                row.conflicts = None;
                row.is_backed = false;
            }
        }
    }

    /// Keeps one row of each run, and returns how many were dropped. If a run has a row with a wrong
    /// answer, that is the one to stay.
    pub fn drop_duplicates(&mut self) -> usize {
        let before = self.rows.len();
        let is_wrong = |row: &Measurement| row.status == RunStatus::Wrong;
        self.rows.sort_by(|a, b| {
            let wrong_first = is_wrong(b).cmp(&is_wrong(a));
            a.key().cmp(&b.key()).then(wrong_first)
        });
        self.rows.dedup_by(|a, b| a.key() == b.key());
        before - self.rows.len()
    }
}
