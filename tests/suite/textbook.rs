//! The techniques of `rate` as a textbook states them, as the judge of its answers. It shares nothing
//! with the product: subsets and fish are found by trying every set, and no solution is known.

use std::collections::BTreeSet;

/// A bit for each value, of which the lowest stands for 1.
type Values = u32;

/// The candidates of each cell, in row order.
type Marks = Vec<Values>;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    HiddenSingles,
    NakedSingles,
    LockedCandidates,
    Subsets,
    Fish,
    Trials { naked_only: bool, rounds: usize },
    NestedTrials,
}

const FULL_TRIALS: Step = Step::Trials { naked_only: false, rounds: usize::MAX };

/// The manual's table of levels.
const LEVELS: [(&str, Step); 9] = [
    ("easy", Step::HiddenSingles),
    ("easy", Step::NakedSingles),
    ("medium", Step::LockedCandidates),
    ("hard", Step::Subsets),
    ("hard", Step::Fish),
    ("expert", Step::Trials { naked_only: true, rounds: 1 }),
    ("expert", Step::Trials { naked_only: false, rounds: 1 }),
    ("expert", Step::Trials { naked_only: false, rounds: 2 }),
    ("expert", FULL_TRIALS),
];

#[derive(Debug, PartialEq)]
pub struct TextbookRating {
    pub grade: String,
    pub score: f64,
    pub depth: u64,
}

#[derive(Clone, PartialEq)]
struct Pencilled {
    marks: Marks,
    is_placed: Vec<bool>,
}

impl Pencilled {
    fn open_cells(&self) -> usize {
        self.is_placed.iter().filter(|&&is_placed| !is_placed).count()
    }
}

pub struct Textbook {
    side: usize,
    houses: Vec<Vec<usize>>,
    peers: Vec<Vec<usize>>,
}

/// The cells of each box.
pub fn boxes(width: usize, height: usize) -> Vec<Vec<usize>> {
    let side = width * height;
    let box_of = |cell: usize| cell / side / height * height + cell % side / width;
    (0..side)
        .map(|number| (0..side * side).filter(|&cell| box_of(cell) == number).collect())
        .collect()
}

impl Textbook {
    /// The rows and columns, and these further houses.
    pub fn new(side: usize, mut houses: Vec<Vec<usize>>) -> Self {
        for line in 0..side {
            houses.push((0..side).map(|column| line * side + column).collect());
            houses.push((0..side).map(|row| row * side + line).collect());
        }
        let mut peers = Vec::new();
        for cell in 0..side * side {
            let own_houses = houses.iter().filter(|house| house.contains(&cell));
            let mut others: BTreeSet<usize> = own_houses.flatten().copied().collect();
            others.remove(&cell);
            peers.push(others.into_iter().collect());
        }
        Self { side, houses, peers }
    }

    /// `givens` has 0 for a blank.
    pub fn rate(&self, givens: &[u16]) -> TextbookRating {
        let start = self.pencil_in(givens);
        let depth = self.depth(start.clone());
        let score = |level: usize, stuck: &Pencilled| {
            let percent_open = 100 * stuck.open_cells() / givens.len();
            (100 * level + percent_open.min(99)) as f64 / 100.0
        };
        let mut grid = start;
        let mut steps = Vec::new();
        for (grade, step) in LEVELS {
            let stuck = grid.clone();
            steps.push(step);
            self.exhaust(&mut grid, &steps);
            if grid.open_cells() == 0 {
                let score = score(steps.len(), &stuck);
                return TextbookRating { grade: grade.into(), score, depth };
            }
        }
        let level = if depth == 2 { 10 } else { 11 };
        TextbookRating { grade: "extreme".into(), score: score(level, &grid), depth }
    }

    fn pencil_in(&self, givens: &[u16]) -> Pencilled {
        let marks = vec![(1 << self.side) - 1; givens.len()];
        let mut grid = Pencilled { marks, is_placed: vec![false; givens.len()] };
        for (cell, &value) in givens.iter().enumerate() {
            if value != 0 {
                self.place(&mut grid, cell, 1 << (value - 1));
            }
        }
        grid
    }

    fn depth(&self, mut grid: Pencilled) -> u64 {
        let mut steps = vec![Step::HiddenSingles];
        for (depth, step) in (0..).zip([Step::NakedSingles, FULL_TRIALS, Step::NestedTrials]) {
            steps.push(step);
            self.exhaust(&mut grid, &steps);
            if grid.open_cells() == 0 {
                return depth;
            }
        }
        3
    }

    fn exhaust(&self, grid: &mut Pencilled, steps: &[Step]) {
        let mut next = 0;
        while next < steps.len() && !self.is_contradictory(grid) {
            let before = grid.clone();
            self.apply(grid, steps[next]);
            next = if *grid == before { next + 1 } else { 0 };
        }
    }

    fn apply(&self, grid: &mut Pencilled, step: Step) {
        match step {
            Step::HiddenSingles => self.place_all(grid, self.hidden_singles(grid)),
            Step::NakedSingles => self.place_all(grid, naked_singles(grid)),
            Step::LockedCandidates => self.lock_candidates(&mut grid.marks),
            Step::Subsets => {
                for house in &self.houses {
                    let mut marks: Marks = house.iter().map(|&cell| grid.marks[cell]).collect();
                    apply_naked_subsets(&mut marks);
                    for (&cell, values) in house.iter().zip(marks) {
                        grid.marks[cell] = values;
                    }
                }
            }
            Step::Fish => self.apply_fish(&mut grid.marks),
            Step::Trials { .. } | Step::NestedTrials => self.try_each_candidate(grid, step),
        }
    }

    fn place(&self, grid: &mut Pencilled, cell: usize, value: Values) {
        grid.marks[cell] &= value;
        grid.is_placed[cell] = true;
        for &peer in &self.peers[cell] {
            grid.marks[peer] &= !value;
        }
    }

    fn place_all(&self, grid: &mut Pencilled, singles: Vec<(usize, Values)>) {
        for (cell, value) in singles {
            self.place(grid, cell, value);
        }
    }

    fn hidden_singles(&self, grid: &Pencilled) -> Vec<(usize, Values)> {
        let mut singles = Vec::new();
        for house in &self.houses {
            let mut seen = 0;
            let mut seen_twice = 0;
            for &cell in house {
                seen_twice |= seen & grid.marks[cell];
                seen |= grid.marks[cell];
            }
            for &cell in house.iter().filter(|&&cell| !grid.is_placed[cell]) {
                singles.extend(members(grid.marks[cell] & !seen_twice).map(|value| (cell, value)));
            }
        }
        singles
    }

    fn is_contradictory(&self, grid: &Pencilled) -> bool {
        let lacks_a_value = |house: &Vec<usize>| {
            union(house.iter().map(|&cell| grid.marks[cell])).count_ones() < self.side as u32
        };
        grid.marks.contains(&0) || self.houses.iter().any(lacks_a_value)
    }

    fn lock_candidates(&self, marks: &mut Marks) {
        for first in &self.houses {
            for second in &self.houses {
                let only_in_first = first.iter().filter(|cell| !second.contains(cell));
                let not_confined = union(only_in_first.map(|&cell| marks[cell]));
                for &cell in second.iter().filter(|cell| !first.contains(cell)) {
                    marks[cell] &= not_confined;
                }
            }
        }
    }

    /// If K rows have a value in only K columns, no other row has it there.
    fn apply_fish(&self, marks: &mut Marks) {
        for value in members((1 << self.side) - 1) {
            let mut columns_by_row = vec![0; self.side];
            for cell in (0..marks.len()).filter(|&cell| marks[cell] & value != 0) {
                columns_by_row[cell / self.side] |= 1 << (cell % self.side);
            }
            apply_naked_subsets(&mut columns_by_row);
            for (cell, values) in marks.iter_mut().enumerate() {
                if columns_by_row[cell / self.side] & (1 << (cell % self.side)) == 0 {
                    *values &= !value;
                }
            }
        }
    }

    /// Stops at the first candidate that fails.
    fn try_each_candidate(&self, grid: &mut Pencilled, step: Step) {
        for cell in (0..grid.marks.len()).filter(|&cell| !grid.is_placed[cell]) {
            for value in members(grid.marks[cell]) {
                let mut supposed = grid.clone();
                self.place(&mut supposed, cell, value);
                self.follow(&mut supposed, step);
                if self.is_contradictory(&supposed) {
                    grid.marks[cell] &= !value;
                    return;
                }
            }
        }
    }

    fn follow(&self, supposed: &mut Pencilled, step: Step) {
        let Step::Trials { naked_only, rounds } = step else {
            return self.exhaust(supposed, &[Step::HiddenSingles, Step::NakedSingles, FULL_TRIALS]);
        };
        for _ in 0..rounds {
            let mut singles = naked_singles(supposed);
            if !naked_only {
                singles.extend(self.hidden_singles(supposed));
            }
            if singles.is_empty() || self.is_contradictory(supposed) {
                return;
            }
            self.place_all(supposed, singles);
        }
    }
}

fn naked_singles(grid: &Pencilled) -> Vec<(usize, Values)> {
    let cells = grid.marks.iter().copied().enumerate();
    cells.filter(|&(cell, values)| !grid.is_placed[cell] && values.count_ones() == 1).collect()
}

/// If K of the sets have only K members between them, the other sets lose those. A hidden subset is
/// a naked one among the other cells of its house, so this finds both.
fn apply_naked_subsets(sets: &mut [Values]) {
    for chosen in 1..1u32 << sets.len() {
        let is_chosen = |index: usize| chosen & (1 << index) != 0;
        let held =
            union((0..sets.len()).filter(|&index| is_chosen(index)).map(|index| sets[index]));
        if held.count_ones() == chosen.count_ones() {
            for index in (0..sets.len()).filter(|&index| !is_chosen(index)) {
                sets[index] &= !held;
            }
        }
    }
}

fn union(sets: impl Iterator<Item = Values>) -> Values {
    sets.fold(0, |all, set| all | set)
}

fn members(set: Values) -> impl Iterator<Item = Values> {
    (0..Values::BITS - set.leading_zeros())
        .map(|bit| 1 << bit)
        .filter(move |member| set & member != 0)
}
