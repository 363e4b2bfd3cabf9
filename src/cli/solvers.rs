//! The solvers that the flags name, and those that are installed.

use std::fmt::Write;

use anyhow::{bail, ensure};

use super::{output, signals, terminal};
use crate::format::printable;
use crate::solver::{DIALECTS, Solver};

/// The solvers of a repeated flag. An empty name, as from an unset variable, names none.
pub(super) fn find_all(names: &[String]) -> anyhow::Result<Vec<Solver>> {
    signals::clean_up_on_signal();
    names.iter().filter(|name| !name.is_empty()).map(|name| find(name)).collect()
}

pub(super) fn find(name: &str) -> anyhow::Result<Solver> {
    ensure!(!name.starts_with("builtin "), "the builtin solver takes no flags");
    let solver = match Solver::find(name) {
        Ok(solver) => solver,
        Err(error) if Solver::find(&format!("./{name}")).is_ok() => {
            bail!("{error}; for the one in this directory, write ./{name}")
        }
        Err(error) => bail!("{error}; see `run --list-solvers`, or use --solver builtin"),
    };
    if let Some(external) = solver.external() {
        for word in external.command_line().unknown_placeholders() {
            terminal::warning(format_args!(
                "{word} is passed to the solver as it is; only {{cnf}}, {{out}} and {{proof}} are replaced"
            ));
        }
    }
    Ok(solver)
}

/// `--list-solvers`: prints where each known solver is installed, and notes those that are not.
pub(super) fn list() -> anyhow::Result<()> {
    let default = Solver::default().to_string();
    let mut found = String::new();
    let mut missing = Vec::new();
    for name in DIALECTS.iter().map(|dialect| dialect.name).chain([Solver::BUILTIN]) {
        let Ok(solver) = Solver::find(name) else {
            missing.push(name);
            continue;
        };
        let location = match solver.external() {
            Some(external) => printable(&external.command_line().program.to_string_lossy()),
            None => "BatSat, compiled in".into(),
        };
        let mark = if name == default { " (default)" } else { "" };
        writeln!(found, "{name:<15} {location}{mark}")?;
    }
    output::print(&found)?;
    if !missing.is_empty() {
        terminal::note(format_args!("not on PATH: {}", missing.join(", ")));
    }
    Ok(())
}
