//! Asking about several light cubes in one call to a program.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Search;
use super::ask::REPEAT;
use super::cube::Cube;
use super::formula::encode_cube;
use super::solvers::Solvers;
use super::strategy::unseen_numbering;
use super::unsat::Subject;
use crate::encode::Cnf;
use crate::grid::Solution;
use crate::parallel::Budget;
use crate::parallel::clock::Moment;
use crate::sat::{Demand, Formula, Model, Pack};
use crate::solver::{Call, SearchError};

/// A pack that takes longer holds a hard puzzle, which must not keep the others waiting.
const PACK_TIMEOUT: Duration = Duration::from_secs(1);

/// A cube with its formula, which is made once and serves every pack that the cube joins.
pub(super) struct EncodedCube<'t> {
    pub cube: Cube<'t>,
    pub cnf: Cnf,
}

/// What one call has shown about a pack.
pub(super) enum PackAnswer {
    /// For each cube, whether the model gave it a new solution.
    Sat(Vec<bool>),
    Unsat,
}

/// How long one pack may take, and how much of a puzzle's time may go on packs. Most of a time-out is
/// left for trying the puzzle alone.
fn pack_timeout(search: &Search) -> Duration {
    match search.timeout {
        Some(timeout) => PACK_TIMEOUT.min(timeout / 4),
        None => PACK_TIMEOUT,
    }
}

/// `None` if the cube has to go alone. A failure to encode it is then met again, and reported.
pub(super) fn encode_for_pack(cube: &Cube, budget: Budget) -> Option<Cnf> {
    if !cube.strategy.may_join_pack {
        return None;
    }
    let search = cube.task.search;
    let numbering = unseen_numbering(search.options.encoding);
    let cnf = encode_cube(cube, numbering, budget.within(Some(pack_timeout(search)))).ok()?;
    cube.strategy.hints(&cnf).is_light.then_some(cnf)
}

/// A pack runs on a clock of its own, so it cannot end a task whose time is up. Such a cube goes alone,
/// and so does one that has had its share of time in packs.
pub(super) fn has_time_for_pack(cube: &Cube) -> bool {
    let task = cube.task;
    let is_within_share = task.is_long() || task.spent() < pack_timeout(task.search);
    is_within_share && !task.budget().is_spent()
}

/// Asks in one call for a further solution of all cubes, or of any. Starting a program costs more than
/// solving a light formula, so this is faster than a call for each.
pub(super) fn ask_together(
    solvers: &Solvers,
    members: &mut [EncodedCube],
    demand: Demand,
    budget: Budget,
) -> Result<PackAnswer, SearchError> {
    let _permit = solvers.pool.enter(budget)?;
    let start = Moment::now();
    let budget = budget.within(Some(pack_timeout(solvers.search)));
    let solutions = solve_pack(solvers, members, demand, budget)?;

    let share = start.elapsed() / members.len() as u32;
    for member in members.iter() {
        member.cube.task.spend(share);
    }
    let Some(solutions) = solutions else { return Ok(PackAnswer::Unsat) };
    let are_answered = solutions.iter().map(Option::is_some).collect();
    for (member, solution) in members.iter_mut().zip(solutions) {
        let Some(solution) = solution else { continue };
        // A task that has enough stops by itself, and the scheduler sees that.
        let _ = member.cube.task.add(&solution);
        member.cnf.exclude(solution.clone());
        member.cube.found.push(solution);
    }
    Ok(PackAnswer::Sat(are_answered))
}

/// For each member, its new solution if it got one. `None` if the pack has no model.
fn solve_pack(
    solvers: &Solvers,
    members: &[EncodedCube],
    demand: Demand,
    budget: Budget,
) -> Result<Option<Vec<Option<Solution>>>, SearchError> {
    let formulas: Vec<&Cnf> = members.iter().map(|member| &member.cnf).collect();
    let pack = Pack::new(formulas.iter().map(|&cnf| cnf as &dyn Formula).collect(), demand)?;
    let subject = match demand {
        Demand::Any => Subject::Cubes(&formulas),
        Demand::All => Subject::WholeFormula,
    };
    // All members are light and go to the same solver, so the first can stand for them.
    let EncodedCube { cube: first, cnf: first_cnf } = &members[0];
    let hints = first.strategy.hints(first_cnf);
    let backend = solvers.backend(first.task, &first.strategy, hints, subject);

    let mut solutions = None;
    backend.solve(&pack, Call::new(budget, hints), &mut |model| {
        solutions = Some(decode_pack(&pack, model, members)?);
        Ok(ControlFlow::Break(()))
    })?;
    Ok(solutions)
}

fn decode_pack(
    pack: &Pack,
    model: &Model,
    members: &[EncodedCube],
) -> Result<Vec<Option<Solution>>, String> {
    let models = pack.unpack(model).ok_or("the model is cut off or wrong")?;
    let mut solutions = Vec::new();
    for (member, model) in members.iter().zip(models) {
        let Some(model) = model else {
            solutions.push(None);
            continue;
        };
        let solution = member.cnf.solution(&model).map_err(|error| error.to_string())?;
        if member.cube.found.contains(&solution) {
            return Err(REPEAT.into());
        }
        solutions.push(Some(solution));
    }
    Ok(solutions)
}
