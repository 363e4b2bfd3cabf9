//! The open candidates of a grid of any size, and the singles that they force.

use crate::grid::{Candidates, Cell, HouseId, Rules, Value};
use crate::parallel::{StepCounter, Stop};

/// A bit that is set in a value's count of places once it has been placed in the house. The count
/// then never equals 0 or 1, since running out of places there means nothing.
const PLACED: u16 = 1 << 15;

/// A cell, and a value that it may hold.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub cell: Cell,
    pub value: Value,
}

/// Which singles are placed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Singles {
    /// A cell's last candidate.
    Naked,
    /// A value's last place in a house.
    Hidden,
    Both,
}

/// Removes candidates, and queues each single that this leaves. The caller says which singles are
/// placed, and when.
#[derive(Clone)]
pub(crate) struct Propagator<'a> {
    rules: &'a Rules,
    value_count: usize,
    /// The candidates of the cells that have no value yet.
    open: Candidates,
    open_cells: usize,
    /// For each house and value, the number of cells in which it is open, and the bit [`PLACED`].
    /// See [`Self::slot`].
    places: Vec<u16>,
    /// The cells that have come down to one candidate. If one has none when its turn comes, it has been
    /// placed or contradicted since.
    naked_singles: Vec<Cell>,
    /// The same for the values that have come down to one place in a house.
    hidden_singles: Vec<(HouseId, Value)>,
    /// What has been placed since this was made or reset.
    trail: Vec<Candidate>,
    has_conflict: bool,
}

impl<'a> Propagator<'a> {
    /// `givens` are in row order, with 0 for every other cell. `open` are the candidates that they
    /// leave to those cells.
    pub fn new(
        rules: &'a Rules,
        givens: &[Value],
        open: Candidates,
        work: &mut StepCounter,
    ) -> Result<Self, Stop> {
        let board = rules.board();
        let value_count = board.value_count();
        let open_cells = givens.iter().filter(|&&value| value == 0).count();
        let mut state = Self {
            rules,
            value_count,
            open,
            open_cells,
            places: vec![0; rules.house_ids().len() * value_count],
            naked_singles: Vec::with_capacity(open_cells),
            hidden_singles: Vec::with_capacity(open_cells),
            trail: Vec::with_capacity(open_cells),
            has_conflict: false,
        };
        for cell in board.cells() {
            work.step()?;
            state.count_places(cell);
            if state.open.single(cell).is_some() {
                state.naked_singles.push(cell);
            }
        }
        for house in rules.house_ids() {
            work.step()?;
            for value in board.values() {
                if state.place_count(house, value) == 1 {
                    state.hidden_singles.push((house, value));
                }
            }
        }
        Ok(state)
    }

    /// Becomes a copy of `other` with an empty trail, and allocates nothing. `other` must be of the
    /// same puzzle, and have no single left to place.
    pub fn reset_to(&mut self, other: &Self) {
        debug_assert!(!other.has_singles());
        self.open.copy_from(&other.open);
        self.open_cells = other.open_cells;
        self.places.copy_from_slice(&other.places);
        self.naked_singles.clear();
        self.hidden_singles.clear();
        self.trail.clear();
        self.has_conflict = other.has_conflict;
    }

    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The candidates of the cells that have no value yet.
    pub fn open(&self) -> &Candidates {
        &self.open
    }

    /// How many cells have no value yet.
    pub fn open_cells(&self) -> usize {
        self.open_cells
    }

    /// What has been placed since this was made or reset.
    pub fn trail(&self) -> &[Candidate] {
        &self.trail
    }

    /// Whether a removal has taken a cell's last candidate, or a value's last place in a house.
    pub fn has_conflict(&self) -> bool {
        self.has_conflict
    }

    /// Whether any single is queued. A queued single may have been placed since, so `true` does not
    /// promise progress.
    pub fn has_singles(&self) -> bool {
        !self.naked_singles.is_empty() || !self.hidden_singles.is_empty()
    }

    /// The open candidates, and those on the trail.
    pub fn into_candidates(mut self) -> Candidates {
        for Candidate { cell, value } in self.trail {
            self.open.insert(cell, value);
        }
        self.open
    }

    /// Places singles of this kind until there are none, also those that appear on the way.
    pub fn place_singles(&mut self, kind: Singles, work: &mut StepCounter) -> Result<(), Stop> {
        loop {
            work.step()?;
            if kind != Singles::Hidden
                && let Some(cell) = self.naked_singles.pop()
            {
                self.place_naked_single(cell);
            } else if kind != Singles::Naked
                && let Some((house, value)) = self.hidden_singles.pop()
            {
                self.place_hidden_single(house, value);
            } else {
                return Ok(());
            }
        }
    }

    /// Places the singles of this kind that there are now. Those that appear on the way wait for the
    /// next round, so the result does not depend on the order of the cells.
    pub fn place_one_round(&mut self, kind: Singles) {
        let naked = if kind == Singles::Hidden { 0 } else { self.naked_singles.len() };
        let hidden = if kind == Singles::Naked { 0 } else { self.hidden_singles.len() };
        for index in 0..naked {
            self.place_naked_single(self.naked_singles[index]);
        }
        for index in 0..hidden {
            let (house, value) = self.hidden_singles[index];
            self.place_hidden_single(house, value);
        }
        self.naked_singles.drain(..naked);
        self.hidden_singles.drain(..hidden);
    }

    fn place_naked_single(&mut self, cell: Cell) {
        if let Some(value) = self.open.single(cell) {
            self.place(Candidate { cell, value });
        }
    }

    fn place_hidden_single(&mut self, house: HouseId, value: Value) {
        if self.place_count(house, value) != 1 {
            return;
        }
        let cells = self.rules.house(house).cells;
        if let Some(&cell) = cells.iter().find(|&&cell| self.open.contains(cell, value)) {
            self.place(Candidate { cell, value });
        }
    }

    /// Closes the cell, and takes its value from the other cells of its houses. The candidate must
    /// be open.
    pub fn place(&mut self, candidate: Candidate) {
        let Candidate { cell, value } = candidate;
        self.trail.push(candidate);
        self.open_cells -= 1;
        let houses = self.rules.houses_of(cell);
        for &house in houses {
            let slot = self.slot(house, value);
            self.places[slot] |= PLACED;
        }
        for plane in 0..self.open.planes() {
            for any_value in self.open.in_plane(plane, cell) {
                self.close(cell, any_value, houses);
            }
        }
        let (plane, bit) = Candidates::locate(value);
        for &house in houses {
            if self.place_count(house, value) == 0 {
                continue;
            }
            for &peer in self.rules.house(house).cells {
                if self.open.word(plane, peer) & bit != 0 {
                    self.rule_out(Candidate { cell: peer, value });
                }
            }
        }
    }

    /// Removes an open candidate from a cell that stays open.
    // Inlined into `place`, it would slow down the scan of peers there, which seldom gets this far.
    #[inline(never)]
    pub fn rule_out(&mut self, Candidate { cell, value }: Candidate) {
        self.close(cell, value, self.rules.houses_of(cell));
        self.has_conflict |= self.open.is_empty_at(cell);
        if self.open.single(cell).is_some() {
            self.naked_singles.push(cell);
        }
    }

    /// Removes a candidate, and with it one of the value's places in each of the cell's houses.
    #[inline]
    fn close(&mut self, cell: Cell, value: Value, houses: &[HouseId]) {
        self.open.remove(cell, value);
        for &house in houses {
            let slot = self.slot(house, value);
            self.places[slot] -= 1;
            self.has_conflict |= self.places[slot] == 0;
            if self.places[slot] == 1 {
                self.hidden_singles.push((house, value));
            }
        }
    }

    /// Counts the cell as a place for each of its candidates, in each of its houses.
    fn count_places(&mut self, cell: Cell) {
        let houses = self.rules.houses_of(cell);
        for plane in 0..self.open.planes() {
            for value in self.open.in_plane(plane, cell) {
                for &house in houses {
                    let slot = self.slot(house, value);
                    self.places[slot] += 1;
                }
            }
        }
    }

    /// In how many cells of the house the value is open.
    pub(super) fn place_count(&self, house: HouseId, value: Value) -> u16 {
        self.places[self.slot(house, value)] & !PLACED
    }

    /// The index of a house and a value in [`Self::places`].
    fn slot(&self, house: HouseId, value: Value) -> usize {
        usize::from(house) * self.value_count + usize::from(value - 1)
    }
}
