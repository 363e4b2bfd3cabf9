//! BatSat, in this process.

use std::io::Write;

use batsat::{SolverInterface, lbool};

use super::{Accept, Budget, Solver, SolverError, Verdict};
use crate::sat::{Flow, Formula, Halt, Lit, Model, Sink, Var};

impl batsat::Callbacks for Budget<'_> {
    fn stop(&self) -> bool {
        self.is_spent()
    }
}

struct Loader<'a> {
    solver: batsat::Solver<Budget<'a>>,
    clause: Vec<batsat::Lit>,
}

impl Sink for Loader<'_> {
    fn clause(&mut self, lits: &[Lit]) -> Flow {
        self.clause.clear();
        for lit in lits {
            let var = self.solver.var_of_int(lit.var().index() as u32);
            self.clause.push(batsat::Lit::new(var, lit.is_positive()));
        }
        self.solver.add_clause_reuse(&mut self.clause);
        if self.solver.num_clauses() % 4096 == 1 && self.solver.cb().is_spent() {
            Err(Halt)
        } else {
            Ok(())
        }
    }
}

pub(super) fn solve(
    formula: &impl Formula,
    budget: Budget,
    transcript: Option<&mut dyn Write>,
    accept: &mut Accept,
) -> Result<Verdict, SolverError> {
    let solver = batsat::Solver::new(batsat::SolverOpts::default(), budget);
    let mut loader = Loader { solver, clause: Vec::new() };
    let Ok(vars) = formula.emit(&mut loader) else { return Ok(Verdict::OutOfTime) };
    let status = loader.solver.solve_limited(&[]);
    let values = loader.solver.get_model().iter().enumerate();
    let true_vars =
        values.filter(|(_, value)| **value == lbool::TRUE).map(|(i, _)| Var::from_index(i));
    let model = Model { true_vars: true_vars.collect(), vars, terminated: true };
    let verdict = match status {
        _ if status == lbool::TRUE => Verdict::Sat,
        _ if status == lbool::FALSE => Verdict::Unsat,
        _ => Verdict::OutOfTime,
    };
    if let Some(out) = transcript {
        match verdict {
            Verdict::Sat => model.write(out),
            Verdict::Unsat => writeln!(out, "s UNSATISFIABLE"),
            _ => writeln!(out, "s UNKNOWN"),
        }
        .map_err(|error| SolverError::Io(Solver::BUILTIN.into(), error))?;
    }
    if verdict == Verdict::Sat {
        let _ = accept(&model).map_err(SolverError::Failed)?;
    }
    Ok(verdict)
}
