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
        if !state.lock_candidates()? {
            break;
        }
    }
    let mut candidates = state.open;
    let placed = puzzle.shape().cells().zip(values).filter(|&(_, value)| value != 0);
    placed.for_each(|(cell, value)| candidates.insert(cell, value));
    Ok(puzzle.with_candidates(candidates))
}

struct Propagator<'a> {
    rules: &'a Rules,
    side: usize,
    /// The candidates of the cells that have no value yet.
    open: Candidates,
    /// For each house and value, the number of cells in which it is open.
    places: Vec<u16>,
    /// Placements that are forced. One that is not open when its turn comes is done or
    /// contradicted.
    units: Vec<(Cell, Value)>,
    work: StepCounter<'a>,
}

impl<'a> Propagator<'a> {
    fn new(open: Candidates, rules: &'a Rules, budget: Budget<'a>) -> Result<Self, Stop> {
        let (shape, side) = (open.shape(), open.shape().side());
        let places = vec![0; rules.house_ids().len() * side];
        let units = Vec::with_capacity(shape.area());
        let mut state =
            Self { rules, side, open, places, units, work: budget.checked_every(CHECK_EVERY) };
        for cell in shape.cells() {
            state.work.step()?;
            let houses = rules.houses_of(cell);
            state.open.of(cell).for_each(|value| {
                houses.iter().for_each(|&house| state.places[slot(side, house, value)] += 1);
            });
            state.units.extend(state.open.single(cell).map(|value| (cell, value)));
        }
        for house in rules.house_ids() {
            state.work.step()?;
            for value in 1..=side as Value {
                if state.places[slot(side, house, value)] == 1 {
                    state.force(house, value);
                }
            }
        }
        Ok(state)
    }

    fn place(&mut self, cell: Cell, value: Value) {
        let houses = self.rules.houses_of(cell);
        // The value is placed in these houses, so running out of places there means nothing.
        houses.iter().for_each(|&house| self.places[slot(self.side, house, value)] = u16::MAX);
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

    /// One pass of the third rule. Says whether a candidate went.
    fn lock_candidates(&mut self) -> Result<bool, Stop> {
        let (rules, mut changed) = (self.rules, false);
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

    fn rule_out(&mut self, cell: Cell, value: Value) {
        self.close(cell, value);
        self.units.extend(self.open.single(cell).map(|last| (cell, last)));
    }

    fn close(&mut self, cell: Cell, value: Value) {
        self.open.remove(cell, value);
        for &house in self.rules.houses_of(cell) {
            let places = &mut self.places[slot(self.side, house, value)];
            *places -= 1;
            if *places == 1 {
                self.force(house, value);
            }
        }
    }

    fn force(&mut self, house: HouseId, value: Value) {
        let mut cells = self.rules.house(house).cells.iter();
        let last = cells.find(|&&cell| self.open.contains(cell, value));
        self.units.extend(last.map(|&cell| (cell, value)));
    }
}

fn slot(side: usize, house: HouseId, value: Value) -> usize {
    usize::from(house) * side + usize::from(value - 1)
}
