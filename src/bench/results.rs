//! The merged rows of results files, checked against each other.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, BufRead};

use super::measurement::{Measurement, ProofCheck, RunStatus};
use super::scan::{ResultsError, scan};
use super::settings::RequiredSettings;

/// The rows of one comparison, from any number of files.
#[derive(Default)]
pub(crate) struct Results {
    rows: Vec<Measurement>,
    required: RequiredSettings,
}

impl Results {
    /// Returns whether the input ended in a torn line, which is left out.
    pub fn read(&mut self, input: impl BufRead) -> Result<bool, ResultsError> {
        let torn = scan(input, |row| {
            self.required.require_row(&row)?;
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

    /// Judges each UNSAT by the other rows: a checked model makes it wrong, and a confirmation backs
    /// it. Under `--certify` only a checked proof of the same formula does, and not one that its own
    /// solver left unfinished. Returns how many became wrong.
    pub fn cross_check(&mut self) -> usize {
        let formula = |row: &Measurement| (row.question(), row.encoding.clone(), row.amo.clone());
        let sat = self.rows.iter().filter(|row| row.status == RunStatus::Sat);
        let satisfiable: HashSet<_> = sat.map(Measurement::question).collect();
        let passed = self.rows.iter().filter(|row| row.proof == Some(ProofCheck::Passed));
        let proved: HashSet<_> = passed.map(formula).collect();
        let confirmed = self.rows.iter().filter(|row| row.confirmed == Some(true));
        let confirmed: HashSet<_> = confirmed.map(Measurement::question).collect();
        let mut refuted = 0;
        for row in self.rows.iter_mut().filter(|row| row.status == RunStatus::Unsat) {
            if satisfiable.contains(&row.question()) {
                row.refute();
                refuted += 1;
            } else if row.certify {
                row.is_backed =
                    row.proof != Some(ProofCheck::Unfinished) && proved.contains(&formula(row));
            } else {
                row.is_backed = confirmed.contains(&row.question());
            }
        }
        refuted
    }

    /// Scores each UNSAT that stayed unconfirmed, as unchecked.
    pub fn trust(&mut self) {
        for row in &mut self.rows {
            row.confirmed.take_if(|is_confirmed| !*is_confirmed);
        }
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
