//! The builtin solver as a program, so that `sudoku-bench` can measure it like any other.

use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Context;

use crate::cli::output;
use crate::sat::DimacsFile;
use crate::solver::Call;
use crate::solver::builtin::{BatSat, closing_line};

/// Prints the answer as the SAT Competition asks for it, and then the number of conflicts.
pub(super) fn solve(cnf: &Path, proof: Option<&Path>) -> anyhow::Result<()> {
    let formula = DimacsFile(cnf);
    let proof = proof.map(File::create).transpose()?;
    let loaded = match proof {
        Some(_) => BatSat::proving(&formula, Call::default()),
        None => BatSat::new(&formula, Call::default()),
    };
    let mut solver = loaded.ok().with_context(|| format!("{} is no formula", cnf.display()))?;

    let mut model = String::new();
    let verdict = solver.enumerate(None, &mut |found| {
        model = found.to_string();
        Ok(ControlFlow::Break(()))
    });
    let conflicts = solver.conflicts();
    if let Some(mut file) = proof {
        io::copy(&mut solver.into_proof()?, &mut file)?;
    }
    output::print(&format!("{model}{}c conflicts: {conflicts}\n", closing_line(&verdict)))?;
    Ok(())
}
