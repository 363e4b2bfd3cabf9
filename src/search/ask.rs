//! Asking the solver about one cube, or about a pack of them: encode, solve, decode, check, block.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::cube::Cube;
use super::plan::Plan;
use crate::encode::Cnf;
use crate::grid::Solution;
use crate::parallel::Budget;
use crate::sat::{Demand, Model, Pack};
use crate::solver::{Call, Label, Undecided, Verdict};

/// Takes each new solution, and says whether more are wanted.
pub(super) type Visit<'a> = dyn Fn(&Solution) -> ControlFlow<()> + Sync + 'a;

/// The cube's formula, with a blocking clause for each solution found.
fn encode(plan: &Plan, cube: &Cube, is_packed: bool, budget: Budget) -> Result<Cnf, Undecided> {
    let mut cnf = plan.encode(cube.puzzle(), is_packed, budget)?;
    cube.found.iter().for_each(|solution| cnf.exclude(solution.clone()));
    Ok(cnf)
}

/// The model's solution, if it is one and is new.
fn check(
    cnf: &Cnf,
    model: &Model,
    is_new: impl FnOnce(&Solution) -> bool,
) -> Result<Solution, String> {
    let solution = cnf.solution(model).map_err(|error| error.to_string())?;
    is_new(&solution)
        .then_some(solution)
        .ok_or_else(|| "the model repeats a solution that was blocked".into())
}

/// Goes on until the cube holds `quota` solutions or is exhausted, or `visit` breaks.
pub(super) fn enumerate_cube(
    plan: &Plan,
    cube: &mut Cube,
    quota: usize,
    budget: Budget,
    visit: &Visit,
) -> Result<(), Undecided> {
    let _permit = plan.pool.enter(budget)?;
    let cnf = encode(plan, cube, false, budget)?;
    let label = Label {
        serial: cube.serial,
        round: cube.found.len(),
        comments: &plan.comments(&cnf, cube),
    };
    let call = Call {
        wants_many: quota > 2,
        label,
        winner: Some(&cube.winner),
        ..Plan::call(&cnf, budget)
    };
    let mut blocked: HashSet<Solution> = cube.found.iter().cloned().collect();
    let verdict = plan.backend_for(&cnf).open(&cnf, call)?.enumerate(&mut |model| {
        let solution = check(&cnf, model, |solution| blocked.insert(solution.clone()))?;
        let flow = visit(&solution);
        cube.found.push(solution);
        Ok(if cube.found.len() < quota { flow } else { ControlFlow::Break(()) })
    })?;
    cube.is_exhausted = verdict == Verdict::Unsat;
    Ok(())
}

/// Asks in one call for a further solution of all cubes or of any, since starting a program costs
/// more than solving a small formula. Returns each cube's new solution, or `None` for UNSAT.
pub(super) fn solve_pack(
    plan: &Plan,
    cubes: &[Cube],
    demand: Demand,
    budget: Budget,
) -> Result<Option<Vec<Option<Solution>>>, Undecided> {
    let _permit = plan.pool.enter(budget)?;
    let budget = budget.within(Some(plan.pack_timeout));
    let cnfs =
        cubes.iter().map(|cube| encode(plan, cube, true, budget)).collect::<Result<Vec<_>, _>>()?;
    let (pack, mut solutions) = (Pack::new(&cnfs, demand)?, Vec::new());
    let call = Call { budget, is_light: true, ..Call::default() };
    let verdict = plan.backend.solve(&pack, call, &mut |model| {
        let models = pack.unpack(model).ok_or("the model is cut off or wrong")?;
        for ((model, cnf), cube) in models.iter().zip(&cnfs).zip(cubes) {
            let check = |model| check(cnf, model, |solution| !cube.found.contains(solution));
            solutions.push(model.as_ref().map(check).transpose()?);
        }
        Ok(ControlFlow::Break(()))
    })?;
    Ok((verdict == Verdict::Sat).then_some(solutions))
}
