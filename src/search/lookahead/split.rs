//! The second step at each node: to guess a value, and keep the opposite guess for later.

use super::cells::members;
use super::node::Node;
use super::pace::Pace;
use super::peer_sets::PeerSets;

/// Splits a propagated node in two. In the guess that is returned, one cell holds its lowest
/// candidate, and in `node` it no longer can. `None` if no cell is open.
pub(super) fn split(sets: &PeerSets, node: &mut Node, pace: Pace) -> Option<Node> {
    if node.open == 0 {
        return None;
    }
    let cell = branching_cell(sets, node, pace);
    let value = node.lowest_candidate(cell);
    let mut guess = node.clone();
    guess.place(cell, value, sets.peers[cell]);
    node.remove(value, 1 << cell);
    Some(guess)
}

/// Of the open cells with the fewest candidates, the one with the most open peers, or just the
/// first where the pace cuts corners. Cells with four candidates or more all count as alike.
fn branching_cell(sets: &PeerSets, node: &Node, pace: Pace) -> usize {
    // The cells by their number of candidates.
    let mut at_least_one = 0;
    let mut at_least_two = 0;
    let mut at_least_three = 0;
    let mut at_least_four = 0;
    for places in node.places {
        at_least_four |= at_least_three & places;
        at_least_three |= at_least_two & places;
        at_least_two |= at_least_one & places;
        at_least_one |= places;
    }
    let exactly_two = at_least_two & !at_least_three;
    let exactly_three = at_least_three & !at_least_four;
    let fewest = if exactly_two != 0 {
        exactly_two
    } else if exactly_three != 0 {
        exactly_three
    } else {
        at_least_four
    };
    let cell = if pace.cuts_corners_at(node) {
        members(fewest).next()
    } else {
        members(fewest).max_by_key(|&cell| (sets.peers[cell] & node.open).count_ones())
    };
    cell.expect("after propagation, an open cell has several candidates")
}
