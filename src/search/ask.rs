//! Asking the solver about one cube, or about a pack of them: solve, decode, check, block.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::cube::Cube;
use super::lookahead::{Lookahead, Next};
use super::plan::Plan;
use super::unsat::Subject;
use crate::encode::Cnf;
use crate::grid::Solution;
use crate::parallel::{Budget, clock::Moment};
use crate::sat::{Demand, Formula, Pack};
use crate::solver::{Call, Hints, SearchError, Verdict};

const REPEAT: &str = "the model repeats a solution that was blocked";

/// Goes on until the cube holds `quota` solutions or is exhausted, or its task has enough.
pub(super) fn alone(plan: &Plan, cube: &mut Cube, quota: usize) -> Result<(), SearchError> {
    let _permit = plan.pool.enter(cube.task.untimed_budget())?;
    let start = Moment::now();
    let budget = cube.task.budget();
    // A solver reads the clock only now and then, and may finish a small cube without doing so.
    budget.check()?;
    let result = match look_ahead(plan, cube, quota, budget) {
        Ok(false) => enumerate(plan, cube, quota, budget),
        result => result.map(drop),
    };
    cube.task.spend(start.elapsed());
    result
}

/// Says whether that was enough. If not, the solver starts over, with what was found blocked.
fn look_ahead(
    plan: &Plan,
    cube: &mut Cube,
    quota: usize,
    budget: Budget,
) -> Result<bool, SearchError> {
    let (task, start) = (cube.task, Moment::now());
    if !plan.looks_ahead(task) {
        return Ok(false);
    }
    let Some(mut lookahead) = Lookahead::new(&cube.puzzle, budget) else { return Ok(false) };
    // Those that another solver found are met again, here or in a part.
    let mut unmet = cube.found.clone();
    let is_enough = loop {
        let values = match lookahead.next()? {
            Next::Grid(values) => values,
            Next::OutOfNodes => break false,
            Next::Exhausted => {
                cube.is_exhausted = true;
                break true;
            }
        };
        let solution = Solution::check(&cube.puzzle, values).map_err(SearchError::fault)?;
        if let Some(place) = unmet.iter().position(|other| *other == solution) {
            unmet.swap_remove(place);
            continue;
        }
        let flow = task.add(&solution);
        cube.found.push(solution);
        if flow.is_break() {
            break true;
        } else if cube.found.len() >= quota {
            cube.rest = Some((lookahead.rest(), unmet));
            break true;
        }
    };
    plan.credit_lookahead(task, start.elapsed());
    Ok(is_enough)
}

fn enumerate(
    plan: &Plan,
    cube: &mut Cube,
    quota: usize,
    budget: Budget,
) -> Result<(), SearchError> {
    let task = cube.task;
    let mut cnf = plan.encode(cube, false, budget)?;
    let hints = Hints { wants_many_models: quota > 2, ..plan.hints(&cnf) };
    let call = Call::new(budget, hints);
    let mut seen: HashSet<_> = cube.found.iter().cloned().collect();
    loop {
        let mut flow = ControlFlow::Continue(());
        let verdict = plan.backend(task, &cnf, hints, Subject::Cubes(&[&cnf])).solve(
            &cnf,
            call,
            &mut |model| {
                let solution = cnf.solution(model).map_err(|error| error.to_string())?;
                if !seen.insert(solution.clone()) {
                    return Err(REPEAT.into());
                }
                flow = task.add(&solution);
                cube.found.push(solution);
                if cube.found.len() >= quota {
                    flow = ControlFlow::Break(());
                }
                Ok(flow)
            },
        )?;
        cube.is_exhausted = verdict == Verdict::Unsat;
        if cube.is_exhausted || flow.is_break() {
            return Ok(());
        }
        for solution in &cube.found[cnf.excluded().len()..] {
            cnf.exclude(solution.clone());
        }
    }
}

/// Asks in one call for a further solution of all cubes or of any, since starting a program costs
/// more than solving a small formula. Says for each cube whether it got one, or `None` for UNSAT.
pub(super) fn together(
    plan: &Plan,
    cubes: &mut [(Cube, Cnf)],
    demand: Demand,
    budget: Budget,
) -> Result<Option<Vec<bool>>, SearchError> {
    let _permit = plan.pool.enter(budget)?;
    let start = Moment::now();
    let (budget, hints) = (budget.within(Some(plan.pack_timeout)), plan.hints(&cubes[0].1));
    let pack = Pack::new(cubes.iter().map(|(_, cnf)| cnf as &dyn Formula).collect(), demand)?;
    let (call, mut solutions) = (Call { budget, hints, transcript: None }, Vec::new());
    let parts: Vec<&Cnf> = cubes.iter().map(|(_, cnf)| cnf).collect();
    let subject =
        if demand == Demand::Any { Subject::Cubes(&parts) } else { Subject::WholeFormula };
    let verdict = plan.backend(cubes[0].0.task, &cubes[0].1, hints, subject).solve(
        &pack,
        call,
        &mut |model| {
            let models = pack.unpack(model).ok_or("the model is cut off or wrong")?;
            for (model, (cube, cnf)) in models.iter().zip(&*cubes) {
                let solution = model.as_ref().map(|model| cnf.solution(model)).transpose();
                let solution = solution.map_err(|error| error.to_string())?;
                if solution.as_ref().is_some_and(|solution| cube.found.contains(solution)) {
                    return Err(REPEAT.into());
                }
                solutions.push(solution);
            }
            Ok(ControlFlow::Break(()))
        },
    )?;
    let are_answered = solutions.iter().map(Option::is_some).collect();
    let share = start.elapsed() / cubes.len() as u32;
    cubes.iter().for_each(|(cube, _)| cube.task.spend(share));
    for ((cube, cnf), solution) in cubes.iter_mut().zip(solutions) {
        if let Some(solution) = solution {
            let _ = cube.task.add(&solution);
            cnf.exclude(solution.clone());
            cube.found.push(solution);
        }
    }
    Ok((verdict == Verdict::Sat).then_some(are_answered))
}
