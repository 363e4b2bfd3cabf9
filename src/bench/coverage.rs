//! Which runs a set of results lacks.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Results;
use super::measurement::{Measurement, Task};

/// How many missing shards, and how many missing runs, are named.
const MAX_NAMED: usize = 10;

impl Results {
    /// Describes the runs that some entry lacks, or that the rows' own plans call for. Duplicates
    /// must have been dropped.
    pub fn missing(&self) -> Option<String> {
        let rows = self.rows();
        let instances: BTreeMap<_, _> = rows.iter().map(|row| (row.instance(), row)).collect();
        let entries: BTreeSet<_> = rows.iter().map(Measurement::entry).collect();
        let even = (instances.len() * entries.len()) as u64;
        let total = rows.iter().map(|row| row.plan.runs()).fold(even, u64::max);
        let lacking = total.checked_sub(rows.len() as u64).filter(|&lacking| lacking > 0)?;
        let effect = match rows.len() as u64 == even {
            true => "but the ranking is fair: all entries lack the same ones",
            false => "so the ranking is not fair yet",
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
