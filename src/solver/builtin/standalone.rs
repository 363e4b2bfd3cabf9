//! One search without the walk, with its count of conflicts. The same formula always takes the same
//! count, which is what `sudoku-bench` reports and `sudoku-gen` aims for.

use std::fs::File;
use std::io;
use std::ops::ControlFlow;

use super::load::load;
use super::proof::ProofLog;
use super::search::closing_line;
use crate::sat::{Formula, Model};
use crate::solver::Call;

/// What a solver that is a program would print for the formula. If it is given a file, it writes
/// its proof there.
pub(crate) fn answer(formula: &dyn Formula, proof: Option<&mut File>) -> io::Result<String> {
    let log = proof.is_some().then(ProofLog::new);
    let mut loaded = load(formula, Call::default(), None, log)
        .or(Err(io::Error::other("this is no formula")))?;
    let mut text = String::new();
    let (verdict, conflicts) = loaded.search(&mut |model| {
        text = model.to_string();
        ControlFlow::Break(())
    });
    if let Some((log, file)) = loaded.solver.cb_mut().proof.take().zip(proof) {
        io::copy(&mut log.finish()?, file)?;
    }
    Ok(format!("{text}{}c conflicts: {conflicts}\n", closing_line(&verdict)))
}

/// What a search took.
pub(crate) struct Effort {
    pub models: Vec<Model>,
    pub conflicts: u64,
}

/// The effort to find so many models, or to find all and prove that there is no other. `None` if
/// that takes more than `most_conflicts`.
pub(crate) fn effort(
    formula: &dyn Formula,
    most_models: usize,
    most_conflicts: u64,
) -> Option<Effort> {
    let (mut loaded, mut models) = (load(formula, Call::default(), None, None).ok()?, Vec::new());
    loaded.solver.cb_mut().conflicts_left = most_conflicts;
    let (verdict, conflicts) = loaded.search(&mut |model| {
        models.push(model.clone());
        if models.len() < most_models { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    verdict.ok().map(|_| Effort { models, conflicts })
}
