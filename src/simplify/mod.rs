//! Unit propagation on the triad encoding, without writing the clauses.
//!
//! There it comes to three rules. A cell's only candidate leaves the other cells of its houses. A
//! value with one place in a house goes there. A value whose places in one house all lie in a
//! second leaves the rest of the second. Applied to bit sets they settle most of an easy puzzle in
//! less time than a solver needs to load it. Nothing here guesses.

use crate::grid::{Candidates, Cell, HouseId, Puzzle, Rules, Value};
use crate::parallel::{Budget, StepCounter, Stop};

/// How many cells or houses are dealt with between two looks at the budget.
const CHECK_EVERY: u32 = 128;

/// The count of places for a value that has been placed in the house. It is so high that it never
/// falls to 1, since running out of places there forces nothing.
const PLACED: u16 = u16::MAX;

/// A puzzle with the same solutions and no unit left to propagate. It may show a contradiction,
/// which the solver is left to confirm.
///
/// The work grows with the number of open variables, so above `max_open` none is done.
pub(crate) fn propagate(puzzle: &Puzzle, max_open: u64, budget: Budget) -> Result<Puzzle, Stop> {
    let mut values = puzzle.givens();
    let open = puzzle.open_candidates(&values);
    if open.total() > max_open {
        return Ok(puzzle.clone());
    }
    let mut state = Propagator::new(open, puzzle.rules(), budget)?;
    loop {
        while let Some((cell, value)) = state.units.pop() {
            if state.open.contains(cell, value) {
                state.work.step()?;
                values[cell.index()] = value;
                state.place(cell, value);
            }
        }
        let changed = state.lock_candidates()?;
        if !changed {
            break;
        }
    }
    let mut candidates = state.open;
    for (cell, value) in puzzle.shape().cells().zip(values) {
        if value != 0 {
            candidates.insert(cell, value);
        }
    }
    Ok(puzzle.with_candidates(candidates))
}

struct Propagator<'a> {
    rules: &'a Rules,
    side: usize,
    /// The candidates of the cells that have no value yet.
    open: Candidates,
    /// For each house and value, the number of cells in which it is open. See [`slot`].
    places: Vec<u16>,
    /// Placements that are forced. One that is not open when its turn comes is done or
    /// contradicted.
    units: Vec<(Cell, Value)>,
    work: StepCounter<'a>,
}

impl<'a> Propagator<'a> {
    fn new(open: Candidates, rules: &'a Rules, budget: Budget<'a>) -> Result<Self, Stop> {
        let shape = open.shape();
        let side = shape.side();
        let mut state = Self {
            rules,
            side,
            open,
            places: vec![0; rules.house_ids().len() * side],
            units: Vec::with_capacity(shape.area()),
            work: budget.checked_every(CHECK_EVERY),
        };
        for cell in shape.cells() {
            state.work.step()?;
            state.count_places(cell);
            state.queue_naked_single(cell);
        }
        for house in rules.house_ids() {
            state.work.step()?;
            for value in 1..=side as Value {
                if state.places[slot(side, house, value)] == 1 {
                    state.queue_hidden_single(house, value);
                }
            }
        }
        Ok(state)
    }

    /// Counts the cell as a place for each of its candidates, in each of its houses.
    fn count_places(&mut self, cell: Cell) {
        let houses = self.rules.houses_of(cell);
        for plane in 0..self.open.planes() {
            for value in self.open.in_plane(plane, cell) {
                for &house in houses {
                    self.places[slot(self.side, house, value)] += 1;
                }
            }
        }
    }

    /// Closes the cell, and takes its value from the other cells of its houses.
    fn place(&mut self, cell: Cell, value: Value) {
        let houses = self.rules.houses_of(cell);
        for &house in houses {
            self.places[slot(self.side, house, value)] = PLACED;
        }
        while let Some(other) = self.open.first(cell) {
            self.close(cell, other);
        }
        let (plane, bit) = Candidates::locate(value);
        for &house in houses {
            for &peer in self.rules.house(house).cells {
                if self.open.word(plane, peer) & bit != 0 {
                    self.rule_out(peer, value);
                }
            }
        }
    }

    /// One pass of the third rule, locked candidates. Returns whether it ruled anything out.
    fn lock_candidates(&mut self) -> Result<bool, Stop> {
        let rules = self.rules;
        let mut changed = false;
        for house in rules.house_ids() {
            self.work.step()?;
            for value in 1..=self.side as Value {
                let count = self.places[slot(self.side, house, value)];
                if !(2..=rules.longest_overlap()).contains(&count.into()) {
                    continue;
                }
                let Some(second) = self.confining_house(house, value, count) else { continue };
                for &cell in rules.house(second).cells {
                    if self.open.contains(cell, value) && !rules.houses_of(cell).contains(&house) {
                        self.rule_out(cell, value);
                        changed = true;
                    }
                }
            }
        }
        Ok(changed)
    }

    /// Another house that holds all `count` places of a value in this one, and further places.
    fn confining_house(&self, house: HouseId, value: Value, count: u16) -> Option<HouseId> {
        let cells = self.rules.house(house).cells.iter();
        let mut places = cells.filter(|&&cell| self.open.contains(cell, value));
        let mut others = self.rules.houses_of(*places.next()?).iter().copied();
        others.find(|&other| {
            self.places[slot(self.side, other, value)] > count
                && places.clone().all(|&cell| self.rules.houses_of(cell).contains(&other))
        })
    }

    /// Removes a candidate from a cell that stays open.
    fn rule_out(&mut self, cell: Cell, value: Value) {
        self.close(cell, value);
        self.queue_naked_single(cell);
    }

    /// Removes a candidate, and with it one of the value's places in each of the cell's houses.
    fn close(&mut self, cell: Cell, value: Value) {
        self.open.remove(cell, value);
        for &house in self.rules.houses_of(cell) {
            let places = &mut self.places[slot(self.side, house, value)];
            *places -= 1;
            if *places == 1 {
                self.queue_hidden_single(house, value);
            }
        }
    }

    /// If the cell has one candidate left, that is forced.
    fn queue_naked_single(&mut self, cell: Cell) {
        if let Some(value) = self.open.single(cell) {
            self.units.push((cell, value));
        }
    }

    /// The value has one place left in the house, so it is forced there.
    fn queue_hidden_single(&mut self, house: HouseId, value: Value) {
        let cells = self.rules.house(house).cells;
        if let Some(&cell) = cells.iter().find(|&&cell| self.open.contains(cell, value)) {
            self.units.push((cell, value));
        }
    }
}

/// The index of a house and a value in [`Propagator::places`].
fn slot(side: usize, house: HouseId, value: Value) -> usize {
    usize::from(house) * side + usize::from(value - 1)
}
