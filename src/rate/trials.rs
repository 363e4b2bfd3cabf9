//! Trials: a candidate goes if placing it leads to a conflict.
//!
//! SAT solvers know this as failed-literal probing, and Denis Berthier calls it trial and error.

use crate::grid::{Candidates, Solution};
use crate::parallel::{StepCounter, Stop};
use crate::simplify::{Candidate, Propagator, Singles};

/// How far a candidate is followed once it has been placed.
#[derive(Clone, Copy)]
pub(super) enum TrialKind {
    /// For so many rounds. A round places every single that is on the grid at its start.
    Short { singles: Singles, rounds: u32 },
    /// Until there is no single left.
    Full,
    /// Until neither singles nor full trials within this one get any further.
    Nested,
}

/// One trial for each open candidate. The solution's own values never fail, so they are skipped.
/// Returns whether a candidate was removed.
pub(super) fn try_wrong_candidates(
    state: &mut Propagator,
    trial: TrialKind,
    solution: &Solution,
    work: &mut StepCounter,
) -> Result<bool, Stop> {
    let board = solution.board();
    let mut survivors = Candidates::none(board);
    for cell in board.cells() {
        survivors.insert(cell, solution.at(cell));
    }
    try_candidates(state, trial, survivors, work)
}

/// One trial for each open candidate, except for the `survivors`, which are known to pass it.
/// Returns whether a candidate was removed. That may let further trials fail, so the caller then has
/// to call again.
///
/// `state` must have no single left to place, and has none afterwards.
fn try_candidates(
    state: &mut Propagator,
    trial: TrialKind,
    mut survivors: Candidates,
    work: &mut StepCounter,
) -> Result<bool, Stop> {
    let mut supposed = state.clone();
    let mut changed = false;
    for candidate in open_candidates(state) {
        let Candidate { cell, value } = candidate;
        if !state.open().contains(cell, value) || survivors.contains(cell, value) {
            continue;
        }
        supposed.reset_to(state);
        supposed.place(candidate);
        follow(&mut supposed, trial, work)?;
        if supposed.has_conflict() {
            state.rule_out(candidate);
            state.place_singles(Singles::Both, work)?;
            changed = true;
            if state.has_conflict() {
                break;
            }
        } else if !supposed.has_singles() {
            // The trial came to its end. One that starts from any of its placements can find only
            // a part of what this one found, and so no conflict either.
            for placed in supposed.trail() {
                survivors.insert(placed.cell, placed.value);
            }
        }
    }
    Ok(changed)
}

fn open_candidates(state: &Propagator) -> Vec<Candidate> {
    let open = state.open();
    let mut candidates = Vec::with_capacity(open.total() as usize);
    for cell in open.board().cells() {
        for value in open.of(cell) {
            candidates.push(Candidate { cell, value });
        }
    }
    candidates
}

/// Draws the conclusions that the trial allows, or stops sooner at a conflict.
fn follow(supposed: &mut Propagator, trial: TrialKind, work: &mut StepCounter) -> Result<(), Stop> {
    match trial {
        TrialKind::Short { singles, rounds } => place_rounds(supposed, singles, rounds, work),
        TrialKind::Full => place_rounds(supposed, Singles::Both, u32::MAX, work),
        TrialKind::Nested => {
            follow(supposed, TrialKind::Full, work)?;
            let mut changed = true;
            while changed && !supposed.has_conflict() {
                // Under a wrong supposition, even the solution's values may fail.
                let no_survivors = Candidates::none(supposed.open().board());
                changed = try_candidates(supposed, TrialKind::Full, no_survivors, work)?;
            }
            Ok(())
        }
    }
}

fn place_rounds(
    supposed: &mut Propagator,
    singles: Singles,
    rounds: u32,
    work: &mut StepCounter,
) -> Result<(), Stop> {
    for _ in 0..rounds {
        work.step()?;
        if supposed.has_conflict() || !supposed.has_singles() {
            break;
        }
        supposed.place_one_round(singles);
    }
    Ok(())
}
