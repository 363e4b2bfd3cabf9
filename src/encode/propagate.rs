//! Unit propagation on the triad encoding, without writing the clauses.
//!
//! There it comes to three rules. A cell's only candidate leaves the other cells of its houses. A
//! value with one place in a house goes there. A value whose places in one house all lie in a
//! second leaves the rest of the second. Applied to bit sets they settle most of an easy puzzle in
//! less time than a solver needs to load it. Nothing here guesses.

use super::numbering::open_candidates;
use crate::grid::{Candidates, Cell, House, Puzzle, Value};

/// A puzzle with the same solutions and no unit left to propagate. It may show a contradiction,
/// which the solver is left to confirm.
///
/// The work grows with the number of open variables, so above `max_open` none is done.
pub(crate) fn propagate(puzzle: &Puzzle, max_open: u64) -> Puzzle {
    let shape = puzzle.shape();
    let mut values = puzzle.givens();
    let open = open_candidates(puzzle, &values);
    if open.total() > max_open {
        return puzzle.clone();
    }
    let mut state = Propagator::new(open);
    loop {
        while let Some((cell, value)) = state.units.pop() {
            if state.open.contains(cell, value) {
                values[cell.index()] = value;
                state.place(cell, value);
            }
        }
        if !state.lock_candidates() {
            break;
        }
    }
    let mut candidates = state.open;
    let placed = shape.cells().zip(values).filter(|&(_, value)| value != 0);
    placed.for_each(|(cell, value)| candidates.insert(cell, value));
    Puzzle::from_candidates(candidates)
}

struct Propagator {
    /// The candidates of the cells that have no value yet.
    open: Candidates,
    houses: Vec<House>,
    /// The indices of each cell's row, column and box.
    houses_of: Vec<[u16; 3]>,
    /// For each house and value, the number of cells in which it is open.
    places: Vec<u16>,
    /// Placements that are forced. One that is not open when its turn comes is done or
    /// contradicted.
    units: Vec<(Cell, Value)>,
}

impl Propagator {
    fn new(open: Candidates) -> Self {
        let (shape, side) = (open.shape(), open.shape().side());
        let mut houses = Vec::with_capacity(3 * side);
        shape.houses().for_each(|house| houses.push(house));
        let mut houses_of = vec![[0; 3]; shape.area()];
        for (index, house) in houses.iter().enumerate() {
            let kind = index / side;
            house.cells().for_each(|cell| houses_of[cell.index()][kind] = index as u16);
        }
        let places = vec![0; houses.len() * side];
        let mut state =
            Self { open, houses, houses_of, places, units: Vec::with_capacity(shape.area()) };
        for cell in shape.cells() {
            let houses = state.houses_of[cell.index()];
            state.open.of(cell).for_each(|value| {
                houses.iter().for_each(|&house| state.places[slot(side, house, value)] += 1);
            });
            state.units.extend(state.open.single(cell).map(|value| (cell, value)));
        }
        for house in 0..state.houses.len() as u16 {
            for value in 1..=side as Value {
                if state.places[slot(side, house, value)] == 1 {
                    state.force(house, value);
                }
            }
        }
        state
    }

    fn place(&mut self, cell: Cell, value: Value) {
        let (side, houses) = (self.open.shape().side(), self.houses_of[cell.index()]);
        // The value is placed in these houses, so running out of places there means nothing.
        houses.iter().for_each(|&house| self.places[slot(side, house, value)] = u16::MAX);
        while let Some(other) = self.open.first(cell) {
            self.close(cell, other);
        }
        let (plane, bit) = Candidates::locate(value);
        for house in houses {
            for peer in self.houses[usize::from(house)].cells() {
                if self.open.word(plane, peer) & bit != 0 {
                    self.rule_out(peer, value);
                }
            }
        }
    }

    /// One pass of the third rule. Says whether a candidate went.
    fn lock_candidates(&mut self) -> bool {
        let side = self.open.shape().side();
        let longest_segment = self.open.shape().width().max(self.open.shape().height()) as u16;
        let mut changed = false;
        for house in 0..self.houses.len() as u16 {
            for value in 1..=side as Value {
                let count = self.places[slot(side, house, value)];
                if !(2..=longest_segment).contains(&count) {
                    continue;
                }
                let Some(second) = self.confining_house(house, value) else { continue };
                if self.places[slot(side, second, value)] == count {
                    continue;
                }
                for cell in self.houses[usize::from(second)].cells() {
                    if self.open.contains(cell, value)
                        && !self.houses_of[cell.index()].contains(&house)
                    {
                        self.rule_out(cell, value);
                        changed = true;
                    }
                }
            }
        }
        changed
    }

    /// Another house that holds all of a value's places in this one.
    fn confining_house(&self, house: u16, value: Value) -> Option<u16> {
        let places =
            self.houses[usize::from(house)].cells().filter(|&cell| self.open.contains(cell, value));
        let shared = places.map(|cell| self.houses_of[cell.index()]).reduce(|shared, houses| {
            std::array::from_fn(
                |kind| if shared[kind] == houses[kind] { shared[kind] } else { house },
            )
        });
        shared?.into_iter().find(|&other| other != house)
    }

    fn rule_out(&mut self, cell: Cell, value: Value) {
        self.close(cell, value);
        self.units.extend(self.open.single(cell).map(|last| (cell, last)));
    }

    fn close(&mut self, cell: Cell, value: Value) {
        self.open.remove(cell, value);
        for house in self.houses_of[cell.index()] {
            let places = &mut self.places[slot(self.open.shape().side(), house, value)];
            *places -= 1;
            if *places == 1 {
                self.force(house, value);
            }
        }
    }

    fn force(&mut self, house: u16, value: Value) {
        let mut cells = self.houses[usize::from(house)].cells();
        self.units
            .extend(cells.find(|&cell| self.open.contains(cell, value)).map(|cell| (cell, value)));
    }
}

fn slot(side: usize, house: u16, value: Value) -> usize {
    usize::from(house) * side + usize::from(value - 1)
}
