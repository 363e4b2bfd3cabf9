//! The entries of a comparison in order of PAR-2, and the virtual best solver.

use std::collections::HashSet;

use super::standing::{Standing, by_penalised_time, group_by};
use crate::bench::store::{BlamedProgram, Measurement, RankedEntry, RunStatus};

const VIRTUAL_BEST: &str = "virtual best";

#[derive(Clone)]
pub(crate) struct Ranking<'a> {
    /// Best first, but with all entries of a solver or encoder that was ever wrong at the end.
    pub standings: Vec<Standing<'a>>,
    /// For each puzzle and repeat, the best run of the entries whose solver and encoder were never
    /// wrong. There is none if puzzles and formulas are mixed, as no entry has run on both.
    pub virtual_best: Option<Standing<'a>>,
    pub timeout_s: f64,
    pub repeats: u64,
}

impl<'a> Ranking<'a> {
    /// `None` if there are no rows.
    pub fn of(rows: impl Iterator<Item = &'a Measurement> + Clone) -> Option<Self> {
        let timeout_s = rows.clone().next()?.timeout_s;
        let repeats = rows.clone().map(|row| row.repeat).max()?;
        let wrong_rows = rows.clone().filter(|row| row.status == RunStatus::Wrong);
        let blamed: HashSet<BlamedProgram> = wrong_rows.map(Measurement::blamed).collect();
        let was_ever_wrong = |entry: RankedEntry| {
            blamed.contains(&BlamedProgram::Solver(entry.solver))
                || blamed.contains(&BlamedProgram::Encoder(entry.encoding))
        };

        let entries = group_by(rows.clone(), Measurement::entry);
        let mut standings: Vec<_> = entries.into_values().map(Standing::of).collect();
        standings.sort_by(|a, b| a.par2.total_cmp(&b.par2));
        // This sort is stable, so each of its two parts stays in order of PAR-2.
        standings.sort_by_key(|standing| was_ever_wrong(standing.entry()));
        shorten_names(&mut standings);

        let never_wrong = rows.filter(|row| !was_ever_wrong(row.entry()));
        let mut ranking = Self { standings, virtual_best: None, timeout_s, repeats };
        if !ranking.mixes_puzzles_and_formulas() {
            ranking.virtual_best = virtual_best(never_wrong);
        }
        Some(ranking)
    }

    pub fn mixes_puzzles_and_formulas(&self) -> bool {
        let is_for_formulas = |standing: &Standing| standing.entry().is_for_formulas();
        self.standings.iter().any(is_for_formulas) && !self.standings.iter().all(is_for_formulas)
    }

    /// The best two entries that can be compared. One that ran on puzzles cannot be compared with one
    /// that ran on formulas.
    pub fn best_two(&self) -> Option<[&Standing<'a>; 2]> {
        for (rank, first) in self.standings.iter().enumerate() {
            let is_of_same_kind = |other: &&Standing| {
                other.entry().is_for_formulas() == first.entry().is_for_formulas()
            };
            if let Some(second) = self.standings[rank + 1..].iter().find(is_of_same_kind) {
                return Some([first, second]);
            }
        }
        None
    }

    /// The only entry that can be called `name`, or else the one that reports call so.
    pub fn find(&self, name: &str) -> Option<&Standing<'a>> {
        only_entry_called(name, &self.standings)
            .or_else(|| self.standings.iter().find(|standing| standing.name == name))
    }
}

/// Gives each entry the first of its names that no other entry has, if there is one.
fn shorten_names(standings: &mut [Standing]) {
    for i in 0..standings.len() {
        let mut names = standings[i].names().into_iter();
        if let Some(name) = names.find(|name| only_entry_called(name, standings).is_some()) {
            standings[i].name = name;
        }
    }
}

/// `None` if the name fits no entry, or several.
fn only_entry_called<'s, 'a>(
    name: &str,
    standings: &'s [Standing<'a>],
) -> Option<&'s Standing<'a>> {
    let fits = |standing: &&Standing| standing.names().iter().any(|own| own == name);
    let fitting: Vec<_> = standings.iter().filter(fits).collect();
    match fitting[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// The scores of an imaginary solver that is as fast on each instance as the fastest entry.
fn virtual_best<'a>(rows: impl Iterator<Item = &'a Measurement>) -> Option<Standing<'a>> {
    let mut fastest_runs = Vec::new();
    for runs in group_by(rows, Measurement::instance).into_values() {
        let fastest = runs.into_iter().min_by(|a, b| by_penalised_time(a, b));
        fastest_runs.extend(fastest);
    }
    if fastest_runs.is_empty() {
        return None;
    }
    Some(Standing {
        solver: VIRTUAL_BEST,
        encoding: "",
        amo: None,
        conflicts: None,
        variables: None,
        clauses: None,
        name: VIRTUAL_BEST.into(),
        solver_version: None,
        ..Standing::of(fastest_runs)
    })
}
