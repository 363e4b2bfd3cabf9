//! Reading and merging results files.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, BufRead};

use super::measurement::{FORMAT, Measurement, RunStatus};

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
        amo: Option<&str>,
    ) -> Result<(), ResultsError> {
        self.require("--timeout".into(), format!("{timeout_s} s"))?;
        self.require("--amo".into(), amo.unwrap_or("the default").into())
    }

    pub fn require_binary(&mut self, solver: &str, sha256: &str) -> Result<(), ResultsError> {
        self.require(format!("binary of solver `{solver}`"), format!("SHA-256 {sha256:.16}"))
    }

    pub fn require_row(&mut self, row: &Measurement) -> Result<(), ResultsError> {
        self.require_settings(row.timeout_s, row.amo.as_deref())?;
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

    /// Marks as wrong each UNSAT that a checked model of the same puzzle refutes, and counts them.
    pub fn cross_check(&mut self) -> usize {
        let solvable = self.rows.iter().filter(|row| row.status == RunStatus::Sat);
        let solvable: HashSet<String> = solvable.map(|row| row.id.puzzle_sha256.clone()).collect();
        let is_refuted = |row: &&mut Measurement| {
            row.status == RunStatus::Unsat && solvable.contains(&row.id.puzzle_sha256)
        };
        self.rows.iter_mut().filter(is_refuted).map(Measurement::refute).count()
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

    /// Describes the runs that are missing, going by the [`Extent`](super::measurement::Extent) that each row
    /// records. Duplicates must have been dropped.
    pub fn missing(&self) -> Option<String> {
        let puzzles: BTreeMap<_, _> = self.rows.iter().map(|row| (&row.id, &row.puzzle)).collect();
        let entries: BTreeSet<_> =
            self.rows.iter().map(|row| (&*row.solver, &*row.encoding)).collect();
        let planned = |size: fn(&Measurement) -> u64, seen: usize| {
            self.rows.iter().map(size).fold(seen as u64, u64::max)
        };
        let repeats = planned(|row| row.plan.repeats, 0);
        let all_puzzles = planned(|row| row.plan.puzzles, puzzles.len());
        let total = all_puzzles
            .saturating_mul(planned(|row| row.plan.entries, entries.len()))
            .saturating_mul(repeats);
        let lacking = total.checked_sub(self.rows.len() as u64).filter(|&lacking| lacking > 0)?;

        let mut text =
            format!("{lacking} of {total} runs are missing, so the ranking is not fair yet");
        let shards = planned(|row| row.plan.shard.of, 0);
        let present: HashSet<_> = self.rows.iter().map(|row| row.plan.shard.index).collect();
        let absent = (1..=shards).filter(|index| !present.contains(index));
        let absent = absent.map(|index| format!("no rows from shard {index}/{shards}"));
        let unseen = all_puzzles - puzzles.len() as u64;
        let unseen =
            (unseen > 0).then(|| format!("no rows for {unseen} of the {all_puzzles} puzzles"));
        let done: HashSet<_> = self.rows.iter().map(Measurement::key).collect();
        let instances =
            puzzles.iter().flat_map(|puzzle| (1..=repeats).map(move |repeat| (puzzle, repeat)));
        let runs =
            instances.flat_map(|instance| entries.iter().map(move |entry| (instance, entry)));
        let runs = runs.filter(|&(((id, _), repeat), &(solver, encoding))| {
            !done.contains(&(*id, repeat, solver, encoding))
        });
        let runs = runs.map(|(((_, name), repeat), (solver, encoding))| {
            format!("{name}: {solver}, {encoding}, repeat {repeat}")
        });
        text.extend(
            absent.take(10).chain(unseen).chain(runs.take(10)).map(|line| format!("\n  {line}")),
        );
        Some(text)
    }
}
