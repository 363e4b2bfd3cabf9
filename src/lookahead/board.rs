//! A grid as one set of cells for each value, and what follows from it without a guess.

use super::bands;
use crate::grid::{Candidates, Cell, Constraint, Puzzle, Shape, Value};

const MAX_SIDE: usize = 9;

/// A bit for each cell, in row order.
type Cells = u128;

/// The rules as masks.
pub(super) struct Board {
    all: Cells,
    /// For each cell, those that differ from it.
    peers: [Cells; MAX_SIDE * MAX_SIDE],
    /// Whether the rows, columns and boxes are those of the usual 9x9, which [`bands`] takes care of.
    has_bands: bool,
    /// All other houses.
    houses: Vec<Cells>,
}

#[derive(Clone)]
pub(super) struct Node {
    /// For each value, the cells that may hold it.
    places: [Cells; MAX_SIDE],
    /// The cells whose value has not been taken from their peers.
    open: Cells,
    /// A bit for each value whose places have shrunk since its houses were looked at.
    changed: u16,
}

/// A loop over each half is faster than one over both.
fn members(cells: Cells) -> impl Iterator<Item = usize> {
    let half = |offset: usize| {
        let mut bits = (cells >> offset) as u64;
        std::iter::from_fn(move || {
            let first = (bits != 0).then(|| offset + bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(first)
        })
    };
    half(0).chain(half(64))
}

fn mask(cells: &[Cell]) -> Cells {
    cells.iter().fold(0, |mask, cell| mask | 1 << cell.index())
}

impl Board {
    pub fn of(puzzle: &Puzzle) -> Option<(Self, Node)> {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        if shape.side() > MAX_SIDE || !rules.clauses().is_empty() {
            return None;
        }
        let (all, mut peers) = ((1 << shape.area()) - 1, [0; MAX_SIDE * MAX_SIDE]);
        let mut differ = |cells: &[Cell]| {
            let mask = mask(cells);
            cells.iter().for_each(|cell| peers[cell.index()] |= mask);
            mask
        };
        let mut root = Node::of(puzzle.candidates(), all);
        for (_, constraint) in rules.constraints() {
            match constraint {
                Constraint::AllDifferent(cells) => _ = differ(cells),
                Constraint::Clause(literals) => match literals[..] {
                    [only] if !only.holds => {
                        root.remove(usize::from(only.value - 1), mask(&[only.cell]))
                    }
                    _ => return None,
                },
                _ => return None,
            }
        }
        let mut houses: Vec<_> = rules.houses().map(|house| differ(house.cells)).collect();
        let has_bands = (shape.width(), shape.height()) == (3, 3) && !puzzle.is_jigsaw();
        if has_bands {
            houses.drain(..usize::from(rules.regions().end));
        }
        (0..shape.area()).for_each(|cell| peers[cell] &= !(1 << cell));
        Some((Self { all, peers, has_bands, houses }, root))
    }

    /// Applies naked singles, hidden singles and locked candidates until nothing changes. Returns
    /// `false` on a contradiction.
    pub fn propagate(&self, node: &mut Node) -> bool {
        loop {
            let (mut once, mut twice) = (0, 0);
            for places in node.places {
                (once, twice) = (once | places, twice | once & places);
            }
            if once != self.all {
                return false;
            }
            let singles = node.open & !twice;
            if singles != 0 {
                node.open ^= singles;
                for value in 0..MAX_SIDE {
                    let placed = members(node.places[value] & singles);
                    node.remove(value, placed.fold(0, |peers, cell| peers | self.peers[cell]));
                }
            } else if node.changed == 0 || node.open == 0 {
                return true;
            } else if !self.look_at_houses(node) {
                return false;
            }
        }
    }

    /// One pass over the values that have changed.
    fn look_at_houses(&self, node: &mut Node) -> bool {
        let mut values = std::mem::take(&mut node.changed);
        while values != 0 {
            let value = values.trailing_zeros() as usize;
            values &= values - 1;
            let Some((places, singles)) = self.narrow(node.places[value], node.open) else {
                return false;
            };
            // The bands are narrowed as far as they go, but one pass may not settle other houses.
            let is_settled = self.houses.is_empty() || places == node.places[value];
            node.changed = node.changed & !(1 << value) | u16::from(!is_settled) << value;
            node.places[value] = places;
            if singles != 0 {
                node.keep_only(value, singles);
            }
        }
        true
    }

    /// One value's places without those that some house rules out, and the open ones that are the
    /// last in a house. `None` if a house has none.
    fn narrow(&self, mut places: Cells, open: Cells) -> Option<(Cells, Cells)> {
        let mut singles = 0;
        if self.has_bands {
            (places, singles) = bands::narrow(places)?;
        }
        for house in &self.houses {
            let here = places & house;
            if here & here.wrapping_sub(1) != 0 {
                places &= !members(here).fold(self.all, |common, cell| common & self.peers[cell]);
            } else if here == 0 {
                return None;
            } else {
                singles |= here;
            }
        }
        Some((places, singles & open))
    }

    /// Splits off the half in which some cell holds its first candidate. `None` if no cell is open.
    /// Of those with the fewest candidates, it takes the one with the most open peers.
    pub fn split(&self, node: &mut Node) -> Option<Node> {
        // For each k, the cells with more than k candidates.
        let mut above = [0; 4];
        for places in node.places {
            (1..above.len()).rev().for_each(|k| above[k] |= above[k - 1] & places);
            above[0] |= places;
        }
        let fewest = [above[1] & !above[2], above[2] & !above[3], above[3]];
        let cells = members(fewest.into_iter().find(|&cells| cells != 0)?);
        let cell = 1 << cells.max_by_key(|&cell| (self.peers[cell] & node.open).count_ones())?;
        let value = node.places.iter().position(|places| places & cell != 0)?;
        let mut half = node.clone();
        half.keep_only(value, cell);
        node.remove(value, cell);
        Some(half)
    }
}

impl Node {
    fn of(candidates: &Candidates, all: Cells) -> Self {
        let (shape, mut places, mut blanks) = (candidates.shape(), [0; MAX_SIDE], 0);
        let every_value = (1 << shape.side()) - 1;
        for cell in shape.cells() {
            match candidates.word(0, cell) {
                word if word == every_value => blanks |= 1 << cell.index(),
                word => members(word.into()).for_each(|value| places[value] |= 1 << cell.index()),
            }
        }
        places[..shape.side()].iter_mut().for_each(|places| *places |= blanks);
        Self { places, open: all, changed: every_value as u16 }
    }

    fn remove(&mut self, value: usize, cells: Cells) {
        self.changed |= u16::from(self.places[value] & cells != 0) << value;
        self.places[value] &= !cells;
    }

    fn keep_only(&mut self, value: usize, cells: Cells) {
        let (own, was_changed) = (self.places[value], self.changed & 1 << value);
        (0..MAX_SIDE).for_each(|other| self.remove(other, cells));
        (self.places[value], self.changed) = (own, self.changed & !(1 << value) | was_changed);
    }

    /// For a node with no open cell.
    pub fn values(&self, shape: Shape) -> Vec<Value> {
        let mut values = vec![0; shape.area()];
        for (value, places) in (1..).zip(self.places) {
            members(places).for_each(|cell| values[cell] = value);
        }
        values
    }

    pub fn candidates(&self, shape: Shape) -> Candidates {
        let mut candidates = Candidates::none(shape);
        for (value, places) in self.places.into_iter().enumerate() {
            members(places).for_each(|cell| candidates.plane_mut(0)[cell] |= 1 << value);
        }
        candidates
    }
}
