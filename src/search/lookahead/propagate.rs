//! The first step at each node: to remove the candidates that the rules plainly exclude.

use super::bands;
use super::binary::BinaryValues;
use super::cells::{Cells, Narrowed, members};
use super::node::{MAX_SIDE, Node};
use super::peer_sets::PeerSets;

/// Applies naked singles, hidden singles and locked candidates until nothing changes. A node that is
/// nearly solved gets only naked singles. Returns `false` on a contradiction.
pub(super) fn propagate(sets: &PeerSets, node: &mut Node) -> bool {
    loop {
        // The cells by their number of candidates.
        let mut at_least_one = 0;
        let mut at_least_two = 0;
        for places in node.places {
            at_least_two |= at_least_one & places;
            at_least_one |= places;
        }
        if at_least_one != sets.all {
            return false;
        }
        let naked_singles = node.open & !at_least_two;
        if naked_singles != 0 {
            place_singles(sets, node, naked_singles);
            continue;
        }
        if node.changed == 0 || node.is_nearly_solved() {
            return true;
        }
        let is_consistent = narrow_changed_values(sets, node);
        if !is_consistent {
            return false;
        }
    }
}

/// Takes the value of each of these cells from its peers. Each is open and has one candidate.
fn place_singles(sets: &PeerSets, node: &mut Node, singles: Cells) {
    node.open &= !singles;
    let values = BinaryValues::of(&node.places);
    for cell in members(singles) {
        node.remove(values.at(cell), sets.peers[cell]);
    }
}

/// Looks at the houses once for each value that has changed, and gives each hidden single its value.
/// Returns `false` on a contradiction.
fn narrow_changed_values(sets: &PeerSets, node: &mut Node) -> bool {
    let mut singles_by_value = [0; MAX_SIDE];
    let mut all_singles = 0;
    let changed_values = std::mem::take(&mut node.changed);
    for value in members(changed_values.into()) {
        // A cell that an earlier value has claimed is no place for this one.
        let before = node.places[value] & !all_singles;
        let Some(Narrowed { places, singles }) = narrow(sets, before) else { return false };
        node.places[value] = places;
        // The bands are narrowed as far as they go, but one pass may not settle other houses.
        if !sets.other_houses.is_empty() && places != before {
            node.changed |= 1 << value;
        }
        singles_by_value[value] = singles & node.open;
        all_singles |= singles_by_value[value];
    }
    for (value, own_singles) in singles_by_value.into_iter().enumerate() {
        node.remove(value, all_singles & !own_singles);
    }
    // The bands have taken each single's value from its row, column and box. Under other rules it may
    // have further peers, so it stays open until it is placed as a naked single.
    if sets.has_only_bands {
        node.open &= !all_singles;
    }
    true
}

/// One pass over all houses for one value. `None` if a house has no place for it.
fn narrow(sets: &PeerSets, mut places: Cells) -> Option<Narrowed> {
    let mut singles = 0;
    if sets.has_bands {
        Narrowed { places, singles } = bands::narrow(places)?;
    }
    for house in &sets.other_houses {
        let in_house = places & house;
        let has_several = in_house & in_house.wrapping_sub(1) != 0;
        if has_several {
            // Locked candidates: one of these cells holds the value, so no peer of them all does.
            places &= !common_peers(sets, in_house);
        } else if in_house == 0 {
            return None;
        } else {
            singles |= in_house;
        }
    }
    Some(Narrowed { places, singles })
}

fn common_peers(sets: &PeerSets, cells: Cells) -> Cells {
    let mut common = sets.all;
    for cell in members(cells) {
        common &= sets.peers[cell];
    }
    common
}
