//! The solvers and encoders that the flags of `sudoku-bench run` name.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use crate::bench::run::{BenchEncoding, BenchSolver, UserEncoder};
use crate::bench::store::GIVEN_ENCODING;
use crate::cli::{solvers, terminal};
use crate::encode::Encoding;
use crate::solver::{Converter, Solver, SolverError};

/// The solvers that the values of `--solver` name, or else all that are installed, or else the
/// builtin one.
pub(super) fn solvers(values: &[String], certify: bool) -> anyhow::Result<Vec<BenchSolver>> {
    let mut entered: Vec<BenchSolver> = Vec::new();
    for LabelledSolver { label, solver } in chosen_solvers(values)? {
        let next = BenchSolver::new(label, &solver, certify)
            .with_context(|| format!("cannot read solver {solver}"))?;
        let is_name_taken = entered.iter().any(|other| other.name() == next.name());
        ensure!(!is_name_taken, "two solvers are named {}", next.name());
        entered.push(next);
    }
    Ok(entered)
}

fn chosen_solvers(values: &[String]) -> anyhow::Result<Vec<LabelledSolver<'_>>> {
    let mut chosen = Vec::new();
    // An empty value, as from an unset variable, names no solver.
    for text in values.iter().filter(|text| !text.is_empty()) {
        chosen.push(LabelledSolver::find(text)?);
    }
    if chosen.is_empty() {
        chosen.extend(Solver::installed().map(|solver| LabelledSolver { label: None, solver }));
    }
    if chosen.is_empty() {
        terminal::note("no solver is installed, so only the builtin one runs");
        chosen.push(LabelledSolver { label: None, solver: Solver::builtin() });
    }
    Ok(chosen)
}

struct LabelledSolver<'a> {
    label: Option<&'a str>,
    solver: Solver,
}

impl<'a> LabelledSolver<'a> {
    /// The solver for `COMMAND` or `LABEL=COMMAND`.
    fn find(text: &'a str) -> anyhow::Result<Self> {
        match split_label(text)? {
            Some((label, command)) => {
                Ok(Self { label: Some(label), solver: solvers::find(command)? })
            }
            None => Ok(Self { label: None, solver: solvers::find(text)? }),
        }
    }
}

/// The encoders that the values of `--encoder` name.
pub(super) fn encoders(values: &[String]) -> anyhow::Result<Vec<BenchEncoding>> {
    let mut taken_names = Vec::from(Encoding::ALL.map(Encoding::name));
    taken_names.push(GIVEN_ENCODING);
    let mut entered = Vec::new();
    for text in values {
        let Some((name, command)) = split_label(text)? else {
            bail!(
                "--encoder needs NAME=COMMAND, such as 'mine=python3 encode.py', and got `{text}`"
            );
        };
        ensure!(!taken_names.contains(&name), "another encoding is already named {name}");
        taken_names.push(name);
        let encoder = UserEncoder::new(name, find_converter(command)?)
            .with_context(|| format!("cannot read encoder {name}"))?;
        entered.push(BenchEncoding::Users(Arc::new(encoder)));
    }
    Ok(entered)
}

fn find_converter(command: &str) -> anyhow::Result<Converter> {
    match Converter::find(command, UserEncoder::PLACEHOLDER) {
        Err(SolverError::NotFound(program)) => bail!(
            "encoder `{program}` is not installed, or not executable; \
             name a script as ./SCRIPT, or after its interpreter"
        ),
        found => Ok(found?),
    }
}

/// The two parts of `LABEL=COMMAND`. A label is one word with no slash or quote, so `kissat --seed=1`
/// and `./v=2/kissat` have none.
fn split_label(text: &str) -> anyhow::Result<Option<(&str, &str)>> {
    let Some((label, command)) = text.split_once('=') else { return Ok(None) };
    if label.is_empty() || label.contains(char::is_whitespace) || label.contains(['/', '\'', '"']) {
        return Ok(None);
    }
    ensure!(!command.is_empty(), "expected a command after `=`");
    Ok(Some((label, command)))
}
