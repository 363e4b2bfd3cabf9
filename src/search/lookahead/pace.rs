//! When the search may cut corners.
//!
//! A count spends most of its time in a grid's last few cells, where nearly every guess leads to a
//! solution. Looking at the houses there, or choosing the guess with care, costs more than it saves.
//! Where guesses fail, though, only the houses can show early that a whole branch is hopeless.

use super::node::Node;

/// The search is hasty for this many nodes after each solution.
const HASTY_NODES: u32 = 32;

/// Even then, it cuts corners only at a node with at most this many open cells.
const FEW_OPEN_CELLS: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Careful,
    Hasty,
}

impl Pace {
    /// `None` stands for a search that has not found a solution yet.
    pub fn after(nodes_since_solution: Option<u32>) -> Self {
        match nodes_since_solution {
            Some(nodes) if nodes < HASTY_NODES => Self::Hasty,
            _ => Self::Careful,
        }
    }

    pub fn cuts_corners_at(self, node: &Node) -> bool {
        self == Self::Hasty && node.open.count_ones() <= FEW_OPEN_CELLS
    }
}
