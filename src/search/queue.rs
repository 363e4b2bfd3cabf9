//! The cubes that wait for a solver, and which of them go next. They may be whole puzzles of a
//! collection, or the parts of one puzzle.

use std::cmp::Reverse;

use super::cube::Cube;
use super::packing::{EncodedCube, encode_for_pack, has_time_for_pack};
use crate::parallel::Budget;
use crate::sat::Demand;

/// A pack is full at this many variables. Beyond it, a restart or a long backjump undoes more work
/// on the other parts than the saved starts are worth.
const PACK_VARS: usize = 4000;

/// What a cube that propagation has solved counts for in a pack, in variables.
const MIN_SHARE_OF_PACK: usize = 16;

/// Cubes that are likely exhausted wait until they fill a pack, and are at least this many. One UNSAT
/// then closes them all.
const LIKELY_UNSAT_BATCH: usize = 16;

pub(super) enum Waiting<'t> {
    /// It has not been encoded yet.
    New(Cube<'t>),
    /// It has been in a pack, and may join another.
    Encoded(EncodedCube<'t>),
    /// It may not join a pack.
    Alone(Cube<'t>),
}

/// Each list is a stack, since taking the newest cube first keeps their number small.
#[derive(Default)]
pub(super) struct CubeQueue<'t> {
    /// Whole puzzles that have not been asked about. Most have a solution.
    pub unasked: Vec<Waiting<'t>>,
    /// Cubes that may well have a further solution.
    pub likely_sat: Vec<Waiting<'t>>,
    /// Cubes that got no solution from their last pack's model.
    pub likely_unsat: Vec<Waiting<'t>>,
    /// Whole puzzles that are full, and have to be split. Each in turn gets all workers.
    pub full: Vec<Cube<'t>>,
}

/// What a worker does next.
pub(super) enum Batch<'t> {
    One(Cube<'t>),
    Pack(Vec<EncodedCube<'t>>, Demand),
    /// A whole puzzle whose long enumeration begins now.
    BeginLong(Cube<'t>),
}

/// The threads that share a queue.
#[derive(Clone, Copy)]
pub(super) struct Workers {
    pub total: usize,
    pub busy: usize,
}

impl<'t> CubeQueue<'t> {
    pub fn append(&mut self, other: &mut Self) {
        self.unasked.append(&mut other.unasked);
        self.likely_sat.append(&mut other.likely_sat);
        self.likely_unsat.append(&mut other.likely_unsat);
        self.full.append(&mut other.full);
    }

    /// What has been begun is finished before another puzzle is taken up. `None` if there is nothing
    /// to do, at least until a busy worker has finished.
    pub fn next_batch(
        &mut self,
        workers: Workers,
        max_cubes: usize,
        budget: Budget,
    ) -> Option<Batch<'t>> {
        if let Some(begun) = self.begun_cubes(max_cubes) {
            // The other workers get their share of these cubes.
            let max_cubes = max_cubes.min(begun.len().div_ceil(workers.total));
            return take_batch(begun, Demand::Any, max_cubes, budget);
        }
        if workers.busy > 0 {
            return None;
        }
        if !self.full.is_empty() {
            self.full.sort_by_key(|cube| Reverse(cube.task.serial));
            return self.full.pop().map(Batch::BeginLong);
        }
        let max_cubes = self.unasked.len();
        take_batch(&mut self.unasked, Demand::All, max_cubes, budget)
    }

    /// The stack to take from: `likely_sat`, or `likely_unsat` if that can fill a pack or the other is
    /// empty. `None` if both are empty.
    fn begun_cubes(&mut self, max_cubes: usize) -> Option<&mut Vec<Waiting<'t>>> {
        let has_full_batch = self.likely_unsat.len() >= max_cubes.max(LIKELY_UNSAT_BATCH);
        if !self.likely_sat.is_empty() && !has_full_batch {
            Some(&mut self.likely_sat)
        } else if !self.likely_unsat.is_empty() {
            Some(&mut self.likely_unsat)
        } else {
            None
        }
    }
}

/// Takes the top cube alone, or with as many further ones as fit in a pack.
fn take_batch<'t>(
    stack: &mut Vec<Waiting<'t>>,
    demand: Demand,
    max_cubes: usize,
    budget: Budget,
) -> Option<Batch<'t>> {
    let mut pack = Vec::new();
    let mut vars = 0;
    let mut passed_over = Vec::new();
    while pack.len() < max_cubes && vars < PACK_VARS {
        let Some(waiting) = stack.pop() else { break };
        let is_only_cube = max_cubes == 1;
        match prepare(waiting, is_only_cube, budget) {
            Prepared::ForPack(member) => {
                vars += MIN_SHARE_OF_PACK.max(member.cnf.open_vars() as usize);
                pack.push(member);
            }
            Prepared::Alone(cube) if pack.is_empty() => return Some(Batch::One(cube)),
            Prepared::Alone(cube) => passed_over.push(Waiting::Alone(cube)),
        }
    }
    stack.extend(passed_over.into_iter().rev());
    if pack.len() > 1 {
        return Some(Batch::Pack(pack, demand));
    }
    pack.pop().map(|only| Batch::One(only.cube))
}

enum Prepared<'t> {
    ForPack(EncodedCube<'t>),
    Alone(Cube<'t>),
}

/// Encodes a cube for a pack, if it may join one and will have company there.
fn prepare<'t>(waiting: Waiting<'t>, is_only_cube: bool, budget: Budget) -> Prepared<'t> {
    let member = match waiting {
        Waiting::Alone(cube) => return Prepared::Alone(cube),
        Waiting::New(cube) if is_only_cube => return Prepared::Alone(cube),
        Waiting::New(cube) => match encode_for_pack(&cube, budget) {
            Some(cnf) => EncodedCube { cube, cnf },
            None => return Prepared::Alone(cube),
        },
        Waiting::Encoded(member) => member,
    };
    if member.cube.is_done() || !has_time_for_pack(&member.cube) {
        return Prepared::Alone(member.cube);
    }
    Prepared::ForPack(member)
}
