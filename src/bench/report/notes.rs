//! The notes below a ranking's table, which say how to read it.

use super::grouping::Grouping;
use super::ranking::Ranking;
use super::results::Results;
use super::versus::Versus;
use crate::bench::store::{Measurement, ProofCheck, RunStatus};
use crate::format::printable;

/// `ranking` is that of all the results, so there is at least one row.
pub(super) fn render(results: &Results, ranking: &Ranking, by: Option<Grouping>) -> String {
    let rows = &results.rows;
    let mut text =
        format!("Time-out {} s; PAR-2 counts an unsolved run as twice that.\n", ranking.timeout_s);
    text += "Peak memory is never below that of sudoku-bench itself, so a small one says little.\n";
    text += &unchecked_unsat(rows);
    text += &entries_without_proofs(ranking);
    let has_both_tasks = rows.iter().any(|row| row.task != rows[0].task);
    if has_both_tasks && by.is_none() {
        text += "The tasks solve and unique are pooled; --by family tells them apart.\n";
    }
    if ranking.mixes_puzzles_and_formulas() {
        text += "The entries with the encoding `given` ran on the formulas, and the others on the \
                 puzzles, so the two cannot be compared.\n";
    }
    let machines = Vec::from_iter(results.machines());
    text += &format!("Machine: {}.\n", machines.join("; "));
    if let Some(versus) = compare_best_two(ranking) {
        text += &format!("\n{versus}");
    }
    text
}

fn unchecked_unsat(rows: &[Measurement]) -> String {
    let mut trusted = 0;
    let mut unscored = 0;
    for row in rows.iter().filter(|row| row.status == RunStatus::Unsat && !row.is_backed) {
        if row.solved_in().is_some() {
            trusted += 1;
        } else {
            unscored += 1;
        }
    }

    let mut text = String::new();
    if trusted > 0 {
        text +=
            &format!("Unchecked UNSAT that was taken on trust, and counts as solved: {trusted}.\n");
    }
    if unscored > 0 {
        let lacks = if rows[0].certify { "checked proof" } else { "confirmation" };
        text += &format!("Unchecked UNSAT that has no {lacks}, and does not count: {unscored}.\n");
    }
    text
}

fn entries_without_proofs(ranking: &Ranking) -> String {
    let mut text = String::new();
    for standing in &ranking.standings {
        if standing.rows.iter().any(|row| row.proof == Some(ProofCheck::Unavailable)) {
            text += &format!(
                "{} wrote no proofs, so its UNSAT counts only where another solver proved it. \
                 A command line can ask for one with {{proof}}.\n",
                printable(&standing.name)
            );
        }
    }
    text
}

/// The order of the best two entries is what a reader takes away, so it needs its margin of error.
fn compare_best_two(ranking: &Ranking) -> Option<Versus> {
    let [first, second] = ranking.best_two()?;
    // An entry whose every run failed has no speed to compare.
    if second.error == second.runs {
        return None;
    }
    Versus::of([first, second])
}
