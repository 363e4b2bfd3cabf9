//! Asking for the solutions of one cube: solve, decode, check, block.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::cube::{Cube, Unsearched};
use super::formula::encode_cube;
use super::lookahead::{Lookahead, Next};
use super::solvers::Solvers;
use super::unsat::Subject;
use crate::encode::{Cnf, WriteOptions};
use crate::grid::Solution;
use crate::parallel::clock::Moment;
use crate::parallel::{Budget, lock};
use crate::solver::{Accept, Backend, Call, Hints, Keep, SearchError, Verdict};

pub(super) const REPEAT: &str = "the model repeats a solution that was blocked";

/// Up to this many solutions, as for `--unique`, a solver is not tuned for enumerating.
const FEW_SOLUTIONS: usize = 2;

/// Goes on until the cube holds `quota` solutions or is exhausted, or its task has enough.
pub(super) fn ask_alone(
    solvers: &Solvers,
    cube: &mut Cube,
    quota: usize,
) -> Result<(), SearchError> {
    let task = cube.task;
    let _permit = solvers.pool.enter(task.untimed_budget())?;
    let start = Moment::now();
    let result = search_cube(solvers, cube, quota, task.budget());
    task.spend(start.elapsed());
    result
}

fn search_cube(
    solvers: &Solvers,
    cube: &mut Cube,
    quota: usize,
    budget: Budget,
) -> Result<(), SearchError> {
    // A solver reads the clock only now and then, and may finish a small cube without doing so.
    budget.check()?;
    if cube.strategy.looks_ahead {
        // To users, the lookahead is a part of the builtin solver. It is credited first, since a list
        // prints each solution with its solver as soon as it is found.
        solvers.credit_builtin(cube.task);
        let start = Moment::now();
        let has_finished = look_ahead(cube, quota, budget)?;
        if let Some(stats) = &solvers.search.stats {
            lock(stats).solving += start.elapsed();
        }
        if has_finished {
            return Ok(());
        }
    }
    enumerate(solvers, cube, quota, budget)
}

/// Returns `false` if the lookahead cannot take the cube, or runs out of nodes. A solver then starts
/// over, with what was found blocked.
fn look_ahead(cube: &mut Cube, quota: usize, budget: Budget) -> Result<bool, SearchError> {
    let Some(mut lookahead) = Lookahead::new(&cube.puzzle, budget) else { return Ok(false) };
    // The lookahead blocks nothing, so it will come across the solutions that are known already.
    let mut known_ahead = cube.found.clone();
    loop {
        let values = match lookahead.next()? {
            Next::Grid(values) => values,
            Next::OutOfNodes => return Ok(false),
            Next::Exhausted => {
                cube.is_exhausted = true;
                return Ok(true);
            }
        };
        let solution = Solution::check_slice(&cube.puzzle, values).map_err(SearchError::fault)?;
        if let Some(place) = known_ahead.iter().position(|known| *known == solution) {
            known_ahead.swap_remove(place);
            continue;
        }
        let flow = cube.task.add(&solution);
        cube.found.push(solution);
        if flow.is_break() {
            return Ok(true);
        }
        if cube.found.len() >= quota {
            cube.unsearched = Some(Unsearched { parts: lookahead.rest(), found: known_ahead });
            return Ok(true);
        }
    }
}

/// The builtin solver gives all models in one call. A program gives one, which is then blocked for
/// the next call.
fn enumerate(
    solvers: &Solvers,
    cube: &mut Cube,
    quota: usize,
    budget: Budget,
) -> Result<(), SearchError> {
    let mut cnf = encode_cube(cube, cube.strategy.numbering, budget)?;
    let hints = Hints { wants_many_models: quota > FEW_SOLUTIONS, ..cube.strategy.hints(&cnf) };
    let call = Call::new(budget, hints);
    let mut seen: HashSet<Solution> = cube.found.iter().cloned().collect();
    loop {
        // The call borrows `cube` and `cnf`, so its solutions are added to them afterwards.
        let mut found_in_call = Vec::new();
        let mut flow = ControlFlow::Continue(());
        let verdict = solve_cube(solvers, cube, &cnf, call, &mut |model| {
            let solution = cnf.solution(model).map_err(|error| error.to_string())?;
            let is_new = seen.insert(solution.clone());
            if !is_new {
                return Err(REPEAT.into());
            }
            flow = cube.task.add(&solution);
            found_in_call.push(solution);
            if seen.len() >= quota {
                flow = ControlFlow::Break(());
            }
            Ok(flow)
        })?;
        cube.is_exhausted = verdict == Verdict::Unsat;
        if cube.is_exhausted || flow.is_break() {
            cube.found.append(&mut found_in_call);
            return Ok(());
        }
        for solution in found_in_call {
            cnf.exclude(solution.clone());
            cube.found.push(solution);
        }
    }
}

/// One call about one cube. Under `--keep`, its formula and its answer are saved.
fn solve_cube(
    solvers: &Solvers,
    cube: &Cube,
    cnf: &Cnf,
    call: Call,
    accept: &mut Accept,
) -> Result<Verdict, SearchError> {
    let task = cube.task;
    let formulas = [cnf];
    let backend = solvers.backend(task, &cube.strategy, call.hints, Subject::Cubes(&formulas));
    let Some(folder) = &solvers.search.keep else { return backend.solve(cnf, call, accept) };
    let options = WriteOptions { origin: task.origin.as_deref(), ..WriteOptions::default() };
    let keep = Keep {
        inner: backend,
        folder,
        serial: task.serial,
        kept_calls: &task.kept_calls,
        comments: cnf.comments(options),
    };
    keep.solve(cnf, call, accept)
}
