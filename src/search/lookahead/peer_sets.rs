//! A puzzle's rules as sets of cells, and the two steps of the search: to propagate and to split.

use super::bands;
use super::cells::{Cells, Narrowed, members, set_of};
use super::node::{MAX_SIDE, Node};
use crate::grid::{Cell, Constraint, Puzzle};

/// The rules, which all nodes of a search share.
pub(super) struct PeerSets {
    /// Every cell of the grid.
    all: Cells,
    /// For each cell, its peers: the cells that must hold another value than it does.
    peers: [Cells; MAX_SIDE * MAX_SIDE],
    /// Whether the rows, columns and boxes are those of the usual 9x9, which [`bands`] takes care of.
    has_bands: bool,
    /// The houses that [`bands`] does not take care of.
    houses: Vec<Cells>,
}

impl PeerSets {
    /// The sets and the root of the search. `None` if the grid is too large, or a rule says more
    /// than that some cells differ or lack a value.
    pub fn of(puzzle: &Puzzle) -> Option<(Self, Node)> {
        let board = puzzle.board();
        let rules = puzzle.rules();
        let is_small = board.value_count() <= MAX_SIDE && board.cell_count() <= MAX_SIDE * MAX_SIDE;
        if !is_small || !rules.clauses().is_empty() {
            return None;
        }
        let all = (1 << board.cell_count()) - 1;
        let mut peers = [0; MAX_SIDE * MAX_SIDE];
        let mut root = Node::of(puzzle.candidates(), all);
        for (_, constraint) in rules.constraints() {
            match constraint {
                Constraint::AllDifferent(cells) => make_peers(&mut peers, cells, set_of(cells)),
                Constraint::Clause(literals) => match literals[..] {
                    [unit] if !unit.holds => {
                        root.remove(usize::from(unit.value(board) - 1), set_of(&[unit.cell]));
                    }
                    _ => return None,
                },
                _ => return None,
            }
        }

        for house in rules.short_houses() {
            make_peers(&mut peers, house.cells, set_of(house.cells));
        }
        let mut houses = Vec::with_capacity(rules.house_ids().len());
        for house in rules.houses() {
            let set = set_of(house.cells);
            make_peers(&mut peers, house.cells, set);
            houses.push(set);
        }
        let has_square_boxes = board.shape().width() == 3 && board.shape().height() == 3;
        let has_bands =
            has_square_boxes && board.is_classic_but_for_lowest() && !puzzle.is_jigsaw();
        if has_bands {
            // The rows, columns and boxes come first among the houses.
            houses.drain(..usize::from(rules.regions().end));
        }

        // No cell is its own peer.
        for (cell, own_peers) in peers[..board.cell_count()].iter_mut().enumerate() {
            *own_peers &= !(1 << cell);
        }
        Some((Self { all, peers, has_bands, houses }, root))
    }

    /// Applies naked singles, hidden singles and locked candidates until nothing changes. Returns
    /// `false` on a contradiction.
    pub fn propagate(&self, node: &mut Node) -> bool {
        loop {
            // The cells by their number of candidates.
            let mut at_least_one = 0;
            let mut at_least_two = 0;
            for places in node.places {
                at_least_two |= at_least_one & places;
                at_least_one |= places;
            }
            if at_least_one != self.all {
                return false;
            }
            let naked_singles = node.open & !at_least_two;
            if naked_singles != 0 {
                self.place_singles(node, naked_singles);
                continue;
            }
            if node.changed == 0 || node.open == 0 {
                return true;
            }
            let is_consistent = self.narrow_changed_values(node);
            if !is_consistent {
                return false;
            }
        }
    }

    /// Takes the value of each of these cells from its peers. Each is open and has one candidate.
    fn place_singles(&self, node: &mut Node, singles: Cells) {
        node.open ^= singles;
        for value in 0..MAX_SIDE {
            let placed = members(node.places[value] & singles);
            let their_peers = placed.fold(0, |union, cell| union | self.peers[cell]);
            node.remove(value, their_peers);
        }
    }

    /// Looks at the houses once for each value that has changed. Returns `false` on a contradiction.
    fn narrow_changed_values(&self, node: &mut Node) -> bool {
        let mut values = std::mem::take(&mut node.changed);
        while values != 0 {
            let value = values.trailing_zeros() as usize;
            values &= values - 1;
            let Some(Narrowed { places, singles }) = self.narrow(node.places[value]) else {
                return false;
            };
            // The bands are narrowed as far as they go, but one pass may not settle other houses.
            let is_settled = self.houses.is_empty() || places == node.places[value];
            node.set_changed(value, !is_settled);
            node.places[value] = places;
            let open_singles = singles & node.open;
            if open_singles != 0 {
                node.keep_only(value, open_singles);
            }
        }
        true
    }

    /// One pass over all houses for one value. `None` if a house has no place for it.
    fn narrow(&self, mut places: Cells) -> Option<Narrowed> {
        let mut singles = 0;
        if self.has_bands {
            Narrowed { places, singles } = bands::narrow(places)?;
        }
        for house in &self.houses {
            let in_house = places & house;
            let has_several = in_house & in_house.wrapping_sub(1) != 0;
            if has_several {
                // Locked candidates: one of these cells holds the value, so no peer of them all does.
                places &= !self.common_peers(in_house);
            } else if in_house == 0 {
                return None;
            } else {
                singles |= in_house;
            }
        }
        Some(Narrowed { places, singles })
    }

    fn common_peers(&self, cells: Cells) -> Cells {
        members(cells).fold(self.all, |common, cell| common & self.peers[cell])
    }

    /// Splits a propagated node in two. In the half that is returned, one cell holds its lowest
    /// candidate, and in `node` it no longer can. `None` if no cell is open.
    pub fn split(&self, node: &mut Node) -> Option<Node> {
        let cell: Cells = 1 << self.branching_cell(node)?;
        let value = node.places.iter().position(|places| places & cell != 0)?;
        let mut half = node.clone();
        half.keep_only(value, cell);
        node.remove(value, cell);
        Some(half)
    }

    /// Of the open cells with the fewest candidates, the one with the most open peers. Cells with
    /// four candidates or more all count as alike.
    fn branching_cell(&self, node: &Node) -> Option<usize> {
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
        let fewest =
            [exactly_two, exactly_three, at_least_four].into_iter().find(|&set| set != 0)?;
        members(fewest).max_by_key(|&cell| (self.peers[cell] & node.open).count_ones())
    }
}

/// Records that the cells all differ. `set` has the same cells, so each becomes its own peer too.
fn make_peers(peers: &mut [Cells; MAX_SIDE * MAX_SIDE], cells: &[Cell], set: Cells) {
    for cell in cells {
        peers[cell.index()] |= set;
    }
}
