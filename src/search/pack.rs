//! One question about several cubes, since starting a program costs more than solving a small one.

use std::ops::ControlFlow;

use super::ask::{check, is_light};
use super::cube::Cube;
use super::{Search, SearchError};
use crate::parallel::Budget;
use crate::sat::{Demand, Pack};
use crate::solver::Call;

/// A pack is full at this many variables. Beyond it, a restart or a long backjump undoes more work
/// on the other parts than the saved starts are worth.
pub(super) const PACK_VARS: usize = 4000;

/// What a cube that propagation has solved counts for.
const MIN_SHARE: usize = 16;

impl Search {
    pub(super) fn packs(&self) -> bool {
        self.solver.external().is_some() && self.keep.is_none()
    }

    /// How much of a pack the cube would take, or `None` if it has to go alone.
    pub(super) fn share_of_pack(&self, cube: &Cube) -> Option<usize> {
        *cube.share.get_or_init(|| {
            let cnf = self.encode(cube, true).ok().filter(is_light)?;
            Some((cnf.open_vars() as usize).max(MIN_SHARE))
        })
    }

    /// Asks for one more solution of all cubes or of any, and says of each cube whether it
    /// gained one or was exhausted.
    pub(super) fn ask_pack(
        &self,
        cubes: &mut [&mut Cube],
        demand: Demand,
        budget: Budget,
    ) -> Result<Vec<bool>, SearchError> {
        let cnfs: Vec<_> =
            cubes.iter().map(|cube| self.encode(cube, true)).collect::<Result<_, _>>()?;
        let pack = Pack::new(&cnfs, demand)?;
        let mut solutions = Vec::new();
        let call = Call { budget, is_light: true, wants_many: false, transcript: None };
        let is_sat = self.call(&pack, call, &mut |model| {
            let models = pack.unpack(model).ok_or("the model is cut off or wrong")?;
            for ((model, cnf), cube) in models.iter().zip(&cnfs).zip(&*cubes) {
                let checked =
                    model.as_ref().map(|model| check(cnf, model, |new| cube.found.contains(new)));
                solutions.push(checked.transpose()?);
            }
            Ok(ControlFlow::Break(()))
        })?;
        if !is_sat {
            // If all were demanded, it is not known which of them is to blame.
            let exhausted = demand == Demand::Any;
            cubes.iter_mut().for_each(|cube| cube.exhausted = exhausted);
            return Ok(vec![exhausted; cubes.len()]);
        }
        let gains = solutions.iter().map(Option::is_some).collect();
        cubes.iter_mut().zip(solutions).for_each(|(cube, new)| cube.found.extend(new));
        Ok(gains)
    }
}
