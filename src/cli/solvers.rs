//! The solvers that the flags name, and those that are installed.

use std::fmt::Write;

use anyhow::{anyhow, bail};

use super::{output, signals, terminal};
use crate::format::printable;
use crate::solver::{DIALECTS, Solver};

/// The solvers of a repeated flag.
pub(super) fn all_named(names: &[String]) -> anyhow::Result<Vec<Solver>> {
    names.iter().filter(|name| !name.is_empty()).map(|name| named_or_default(Some(name))).collect()
}

/// The named solver, or the default one. An empty name, as from an unset variable, names none.
pub(super) fn named_or_default(name: Option<&str>) -> anyhow::Result<Solver> {
    let solver = match name.filter(|name| !name.is_empty()) {
        Some(name) if name.starts_with("builtin ") => bail!("the builtin solver takes no flags"),
        Some(name) => {
            Solver::find(name).map_err(|error| match Solver::find(&format!("./{name}")) {
                Ok(_) => anyhow!("{error}; for the one in this directory, write ./{name}"),
                Err(_) => anyhow!("{error}; see `run --list-solvers`, or use --solver builtin"),
            })?
        }
        None => Solver::default(),
    };
    signals::clean_up_on_signal();
    for word in
        solver.external().iter().flat_map(|external| external.command_line().unknown_placeholders())
    {
        terminal::warning(format_args!(
            "{word} is passed to the solver as it is; only {{cnf}}, {{out}} and {{proof}} are replaced"
        ));
    }
    Ok(solver)
}

pub(super) fn list() -> anyhow::Result<()> {
    let default = Solver::default().to_string();
    let (mut found, mut missing) = (String::new(), Vec::new());
    for name in DIALECTS.iter().map(|dialect| dialect.name).chain([Solver::BUILTIN]) {
        let Ok(solver) = Solver::find(name) else {
            missing.push(name);
            continue;
        };
        let program =
            solver.external().map(|external| external.command_line().program.display().to_string());
        let mark = if name == default { " (default)" } else { "" };
        writeln!(
            found,
            "{name:<15} {}{mark}",
            printable(program.as_deref().unwrap_or("BatSat, compiled in"))
        )?;
    }
    output::print(&found)?;
    if !missing.is_empty() {
        terminal::note(format_args!("not on PATH: {}", missing.join(", ")));
    }
    Ok(())
}
