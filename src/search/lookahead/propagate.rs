//! The first step at each node: to remove the candidates that the rules plainly exclude.

use super::bands;
use super::binary::BinaryValues;
use super::cells::{Cells, MAX_SIDE, Narrowed, members};
use super::node::Node;
use super::pace::Pace;
use super::peer_sets::PeerSets;

/// Applies naked singles, hidden singles and locked candidates until nothing changes. Returns `false`
/// on a contradiction.
///
/// Where the pace cuts corners, it applies only naked singles. Those are enough to make every full grid
/// a solution, since each value that is placed is taken from its cell's peers.
pub(super) fn propagate(sets: &PeerSets, node: &mut Node, pace: Pace) -> bool {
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
            place_naked_singles(sets, node, naked_singles);
            continue;
        }
        if node.changed == 0 || node.open == 0 || pace.cuts_corners_at(node) {
            return true;
        }
        let is_consistent = narrow_changed_values(sets, node);
        if !is_consistent {
            return false;
        }
    }
}

/// Takes the value of each of these cells from its peers. Each is open and has one candidate.
fn place_naked_singles(sets: &PeerSets, node: &mut Node, singles: Cells) {
    node.open &= !singles;
    let values = BinaryValues::of(&node.places);
    for cell in members(singles) {
        node.remove(values.at(cell), sets.peers[cell]);
    }
}

/// Looks at the houses once for each value that has changed, and then places the hidden singles that
/// this has found. Returns `false` on a contradiction.
fn narrow_changed_values(sets: &PeerSets, node: &mut Node) -> bool {
    let mut hidden = HiddenSingles::default();
    let changed_values = std::mem::take(&mut node.changed);
    for value in members(changed_values.into()) {
        // Two values must not both claim a cell. The later one loses the cell here, and `narrow` fails
        // if it needed it.
        let before = node.places[value] & !hidden.all;
        let Some(Narrowed { places, singles }) = narrow(sets, before) else { return false };
        node.places[value] = places;
        // The bands are narrowed as far as they go, but one pass may not settle other houses.
        if !sets.other_houses.is_empty() && places != before {
            node.changed |= 1 << value;
        }
        hidden.by_value[value] = singles & node.open;
        hidden.all |= hidden.by_value[value];
    }
    place_hidden_singles(sets, node, &hidden);
    true
}

/// Open cells that are the last place of some value in a house.
#[derive(Default)]
struct HiddenSingles {
    by_value: [Cells; MAX_SIDE],
    all: Cells,
}

/// Rules all other values out in each of these cells.
fn place_hidden_singles(sets: &PeerSets, node: &mut Node, hidden: &HiddenSingles) {
    for (value, own) in hidden.by_value.into_iter().enumerate() {
        node.remove(value, hidden.all & !own);
    }
    // In a classic 9x9, `bands::narrow` has already taken each single's value from all its peers.
    // Under other rules the cells stay open, and `place_naked_singles` does that.
    if sets.has_only_bands {
        node.open &= !hidden.all;
    }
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
