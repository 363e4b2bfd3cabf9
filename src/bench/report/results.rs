//! The merged rows of results files, checked against each other.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::BufRead;

use crate::bench::store::{Measurement, ProofCheck, ResultsError, RunStatus, Task, Terms};

/// How many missing shards, and how many missing runs, are named.
const MAX_NAMED: usize = 10;

/// The rows of one comparison, from any number of files.
#[derive(Default)]
pub(crate) struct Results {
    pub rows: Vec<Measurement>,
    terms: Terms,
}

impl Results {
    /// Returns whether the input ended in a torn line, which is left out.
    pub fn read(&mut self, input: impl BufRead) -> Result<bool, ResultsError> {
        Ok(self.terms.scan(input, |row| self.rows.push(row))? > 0)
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
                row.status = RunStatus::Wrong;
                row.message = Some("UNSAT, but another run found a solution".into());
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

    /// Scores the runs as if they had had only so many seconds. A wrong answer stays one.
    pub fn lower_timeout(&mut self, seconds: f64) {
        for row in &mut self.rows {
            row.timeout_s = seconds;
            if row.wall_s > seconds && row.status != RunStatus::Wrong {
                (row.status, row.wall_s, row.conflicts) = (RunStatus::Timeout, seconds, None);
            }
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

    /// Describes the runs that some entry lacks, or that the rows' own plans call for. Duplicates
    /// must have been dropped.
    pub fn missing(&self) -> Option<String> {
        let rows = &self.rows;
        let instances: BTreeMap<_, _> = rows.iter().map(|row| (row.instance(), row)).collect();
        let entries: BTreeSet<_> = rows.iter().map(Measurement::entry).collect();
        let even = (instances.len() * entries.len()) as u64;
        let total = rows.iter().map(|row| row.plan.runs()).fold(even, u64::max);
        let lacking = total.checked_sub(rows.len() as u64).filter(|&lacking| lacking > 0)?;
        let effect = if rows.len() as u64 == even {
            "but the ranking is fair: all entries lack the same ones"
        } else {
            "so the ranking is not fair yet"
        };

        let shards = rows.iter().map(|row| row.plan.shard.of).max()?;
        let present: HashSet<_> = rows.iter().map(|row| row.plan.shard.index).collect();
        let absent = (1..=shards).filter(|index| !present.contains(index)).take(MAX_NAMED);
        let absent = absent.map(|index| format!("no rows from shard {index}/{shards}"));
        let puzzles = rows.iter().map(|row| row.plan.puzzles).max()?;
        let seen = rows.iter().map(|row| &row.id).collect::<HashSet<_>>().len() as u64;
        let unseen = (seen < puzzles)
            .then(|| format!("no rows for {} of the {puzzles} puzzles", puzzles - seen));
        let done: HashSet<_> = rows.iter().map(Measurement::key).collect();
        let mut runs = instances.iter().flat_map(|(&instance, row)| {
            let task = if row.task == Task::Unique { " (unique)" } else { "" };
            let lacking = entries.iter().filter(|&&entry| !done.contains(&(instance, entry)));
            lacking
                .map(|entry| format!("{}{task}: {entry}, repeat {}", row.puzzle, row.repeat))
                .collect::<Vec<_>>()
        });
        let named: Vec<_> = runs.by_ref().take(MAX_NAMED).collect();
        let details =
            absent.chain(unseen).chain(named).chain(runs.next().map(|_| "and more".into()));
        let details: String = details.map(|line| format!("\n  {line}")).collect();
        Some(format!("{lacking} of {total} runs are missing, {effect}{details}"))
    }
}
