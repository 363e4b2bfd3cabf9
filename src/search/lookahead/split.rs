//! The second step at each node: to guess a value, and keep the opposite guess for later.

use super::cells::members;
use super::node::Node;
use super::peer_sets::PeerSets;

/// Splits a propagated node in two. In the half that is returned, one cell holds its lowest
/// candidate, and in `node` it no longer can. `None` if no cell is open.
pub(super) fn split(sets: &PeerSets, node: &mut Node) -> Option<Node> {
    if node.open == 0 {
        return None;
    }
    let cell = branching_cell(sets, node)?;
    let value = node.lowest_candidate(cell);
    let mut half = node.clone();
    half.keep_only(value, 1 << cell);
    half.remove(value, sets.peers[cell]);
    half.open &= !(1 << cell);
    node.remove(value, 1 << cell);
    Some(half)
}

/// Of the open cells with the fewest candidates, the one with the most open peers, or just the
/// first if the node is nearly solved. Cells with four candidates or more all count as alike.
fn branching_cell(sets: &PeerSets, node: &Node) -> Option<usize> {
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
    let fewest = [exactly_two, exactly_three, at_least_four].into_iter().find(|&set| set != 0)?;
    if node.is_nearly_solved() {
        return members(fewest).next();
    }
    members(fewest).max_by_key(|&cell| (sets.peers[cell] & node.open).count_ones())
}
