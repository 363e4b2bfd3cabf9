//! Saying which runs of a comparison have no row.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::bench::store::{BenchTask, Instance, Measurement, RankedEntry, RunKey};

/// How many missing shards, and how many missing runs, are named.
const MAX_NAMED: usize = 10;

/// Describes the runs that some entry lacks, or that the rows' own plans call for. `None` if no run
/// is missing. No two of the rows may be of the same run.
pub(crate) fn missing_runs(rows: &[Measurement]) -> Option<String> {
    let instances: BTreeMap<_, _> = rows.iter().map(|row| (row.instance(), row)).collect();
    let entries: BTreeSet<_> = rows.iter().map(Measurement::entry).collect();

    let present = rows.len() as u64;
    // A ranking is fair if every entry has been run on every instance that any entry of its kind has.
    let mut needed_to_be_fair = 0;
    for row in instances.values() {
        needed_to_be_fair += entries_of_same_kind(row, &entries).count() as u64;
    }
    let planned = rows.iter().map(|row| row.plan.runs()).max()?;
    let total = planned.max(needed_to_be_fair);
    if present >= total {
        return None;
    }

    let effect = if present == needed_to_be_fair {
        "but the ranking is fair: all entries lack the same ones"
    } else {
        "so the ranking is not fair yet"
    };
    let mut lines = vec![format!("{} of {total} runs are missing, {effect}", total - present)];
    lines.extend(absent_shards(rows));
    lines.extend(absent_puzzles(rows));
    lines.extend(absent_runs(rows, &instances, &entries));
    Some(lines.join("\n  "))
}

/// The entries that should have a run on the same instance as this row, its own included.
fn entries_of_same_kind<'a>(
    row: &Measurement,
    entries: &BTreeSet<RankedEntry<'a>>,
) -> impl Iterator<Item = RankedEntry<'a>> {
    let is_formula = row.entry().is_for_formulas();
    entries.iter().copied().filter(move |entry| entry.is_for_formulas() == is_formula)
}

fn absent_shards(rows: &[Measurement]) -> Vec<String> {
    let shards = rows.iter().map(|row| row.plan.shard.of).max().unwrap_or(0);
    let present: HashSet<_> = rows.iter().map(|row| row.plan.shard.index).collect();
    let absent = (1..=shards).filter(|index| !present.contains(index));
    absent.take(MAX_NAMED).map(|index| format!("no rows from shard {index}/{shards}")).collect()
}

fn absent_puzzles(rows: &[Measurement]) -> Option<String> {
    let planned =
        rows.iter().map(|row| row.plan.puzzles.saturating_add(row.plan.formulas)).max()?;
    let ids: HashSet<_> = rows.iter().map(|row| &row.id).collect();
    let present = ids.len() as u64;
    if present >= planned {
        return None;
    }
    Some(format!("no rows for {} of the {planned} puzzles", planned - present))
}

/// The runs that one entry lacks and another has. Each of the `instances` comes with one of its rows,
/// which has the puzzle's name.
fn absent_runs(
    rows: &[Measurement],
    instances: &BTreeMap<Instance, &Measurement>,
    entries: &BTreeSet<RankedEntry>,
) -> Vec<String> {
    let present: HashSet<_> = rows.iter().map(Measurement::key).collect();
    let mut lines = Vec::new();
    for (&instance, row) in instances {
        for entry in entries_of_same_kind(row, entries) {
            if present.contains(&RunKey { instance, entry }) {
                continue;
            }
            if lines.len() == MAX_NAMED {
                lines.push("and more".into());
                return lines;
            }
            let task = if row.task == BenchTask::Unique { " (unique)" } else { "" };
            lines.push(format!("{}{task}: {entry}, repeat {}", row.puzzle, row.repeat));
        }
    }
    lines
}
