//! Locked candidates: a value whose places in one house all lie in a second leaves the rest of the
//! second.

use super::propagator::{Candidate, Propagator};
use crate::grid::{HouseId, Value};
use crate::parallel::{StepCounter, Stop};

/// One pass over all houses and values. Returns whether it ruled anything out.
pub(crate) fn lock_candidates(
    state: &mut Propagator,
    work: &mut StepCounter,
) -> Result<bool, Stop> {
    let rules = state.rules();
    let mut changed = false;
    for house in rules.house_ids() {
        work.step()?;
        for value in rules.board().values() {
            let count = state.place_count(house, value);
            if !(2..=rules.longest_overlap()).contains(&count.into()) {
                continue;
            }
            let Some(second) = confining_house(state, house, value) else { continue };
            for &cell in rules.house(second).cells {
                if state.open().contains(cell, value) && !rules.houses_of(cell).contains(&house) {
                    state.rule_out(Candidate { cell, value });
                    changed = true;
                }
            }
        }
    }
    Ok(changed)
}

/// Another house that holds all places of a value in this one, and further places.
fn confining_house(state: &Propagator, house: HouseId, value: Value) -> Option<HouseId> {
    let rules = state.rules();
    let count = state.place_count(house, value);
    let cells = rules.house(house).cells.iter();
    let mut places = cells.filter(|&&cell| state.open().contains(cell, value));
    let mut others = rules.houses_of(*places.next()?).iter().copied();
    others.find(|&other| {
        state.place_count(other, value) > count
            && places.clone().all(|&cell| rules.houses_of(cell).contains(&other))
    })
}
