//! A puzzle's rules as sets of cells.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::cells::{Cells, MAX_CELLS, MAX_SIDE, set_of};
use crate::grid::{Cell, Constraint, Rules};

/// The rules, which all nodes of a search share.
pub(super) struct PeerSets {
    /// Every cell of the grid.
    pub all: Cells,
    /// For each cell, its peers: the cells that must hold another value than it does.
    pub peers: [Cells; MAX_CELLS],
    /// For each value, the cells in which a rule such as `odd` forbids it.
    pub forbidden: [Cells; MAX_SIDE],
    /// Whether the grid has the 27 houses of the usual 9x9, so that `bands::narrow` applies.
    pub has_bands: bool,
    /// The houses that `bands::narrow` does not cover.
    pub other_houses: Vec<Cells>,
    /// Whether those 27 houses are the only rules.
    pub has_only_bands: bool,
}

impl PeerSets {
    /// `None` if the grid is too large, or a rule says more than that some cells differ or lack a value.
    pub fn cached(rules: &Arc<Rules>) -> Option<Rc<Self>> {
        // A collection's puzzles mostly share their rules, and making the sets takes half as long as
        // solving an easy one. The cache holds the `Arc`, so no other rules can get its address.
        thread_local!(static LAST: RefCell<Option<(Arc<Rules>, Rc<PeerSets>)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            if let Some((last_rules, sets)) = last
                && Arc::ptr_eq(last_rules, rules)
            {
                return Some(Rc::clone(sets));
            }
            let sets = Rc::new(Self::new(rules)?);
            *last = Some((Arc::clone(rules), Rc::clone(&sets)));
            Some(sets)
        })
    }

    fn new(rules: &Rules) -> Option<Self> {
        let board = rules.board();
        let is_small = board.value_count() <= MAX_SIDE && board.cell_count() <= MAX_CELLS;
        if !is_small || !rules.clauses().is_empty() {
            return None;
        }
        let mut peers = [0; MAX_CELLS];
        let mut forbidden = [0; MAX_SIDE];
        for (_, constraint) in rules.constraints() {
            match constraint {
                Constraint::AllDifferent(cells) => make_peers(&mut peers, cells),
                Constraint::Clause(literals) => match literals[..] {
                    [unit] if !unit.holds => {
                        forbidden[usize::from(unit.value(board) - 1)] |= set_of(&[unit.cell]);
                    }
                    _ => return None,
                },
                _ => return None,
            }
        }
        for house in rules.houses().chain(rules.short_houses()) {
            make_peers(&mut peers, house.cells);
        }

        let has_square_boxes = board.shape().width() == 3 && board.shape().height() == 3;
        let has_bands = has_square_boxes && board.is_classic_but_for_lowest() && !rules.is_jigsaw();
        // The rows, columns and boxes come first among the houses.
        let houses_in_bands = if has_bands { usize::from(rules.regions().end) } else { 0 };
        let other_houses: Vec<Cells> =
            rules.houses().skip(houses_in_bands).map(|house| set_of(house.cells)).collect();
        let has_only_bands = has_bands && other_houses.is_empty() && rules.has_only_houses();
        let all = (1 << board.cell_count()) - 1;
        Some(Self { all, peers, forbidden, has_bands, other_houses, has_only_bands })
    }
}

/// Records that the cells all differ.
fn make_peers(peers: &mut [Cells; MAX_CELLS], cells: &[Cell]) {
    let set = set_of(cells);
    for &cell in cells {
        peers[cell.index()] |= set & !set_of(&[cell]);
    }
}
