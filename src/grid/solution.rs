//! Full grids that have been checked.

use std::sync::Arc;

use super::house_masks::HouseMasks;
use super::{Board, Cell, Clash, Clauses, Number, Puzzle, Rules, Shape, Value};

/// A full grid that obeys the rules and a puzzle's givens.
///
/// The only way to one is [`Solution::check`], which never looks at a formula. A fault in an
/// encoder or a solver therefore cannot yield a wrong grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Solution {
    board: Board,
    values: Arc<[Value]>,
}

/// Why a grid does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The grid has this many cells, and the puzzle another number.
    #[error("its {0} cells do not match the puzzle's size")]
    Size(usize),
    /// The named cell is blank, or its value is none of the board's.
    #[error("{0} has no value")]
    Blank(String),
    /// The named cell holds a value that its given or its pencil marks rule out.
    #[error("{0} holds {1}, which the puzzle's givens rule out")]
    Given(String, Value),
    /// A house, such as a row, a column or a box, holds a value twice.
    #[error(transparent)]
    Clash(#[from] Clash),
    /// This variant rule does not hold.
    #[error("the grid breaks the rule `{0}`")]
    Rule(String),
}

impl Solution {
    /// Checks a grid, in row order, against the puzzle's givens and the rules.
    pub fn check(puzzle: &Puzzle, values: Vec<Value>) -> Result<Self, Violation> {
        Self::check_slice(puzzle, &values)
    }

    /// [`Self::check`] without the `Vec`, which that function takes only because it is released so.
    pub(crate) fn check_slice(puzzle: &Puzzle, values: &[Value]) -> Result<Self, Violation> {
        let board = puzzle.board();
        if values.len() != board.cell_count() {
            return Err(Violation::Size(values.len()));
        }
        if !passes_quick_check(puzzle, values) {
            check_candidates(puzzle, values)?;
            if let Some(clash) = Clash::find(puzzle.rules(), values) {
                return Err(clash.into());
            }
        }
        if !puzzle.rules().has_only_houses() {
            let numbers: Vec<Number> = values.iter().map(|&value| board.number_of(value)).collect();
            check_constraints(puzzle.rules(), &numbers)?;
            check_clauses(puzzle.rules(), &numbers)?;
        }
        Ok(Self { board: board.clone(), values: values.into() })
    }

    /// The shape of the grid's boxes.
    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    /// The grid's cells and values.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The values in row order. [`Board`] says where holes and extra cells are.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    pub(crate) fn at(&self, cell: Cell) -> Value {
        self.values[cell.index()]
    }
}

/// Whether one pass shows that each cell holds a candidate, and each house every value. A house has as
/// many cells as there are values, so it then holds none twice.
///
/// If it fails, the slower checks decide, and say what the fault is. They also get every grid that has too
/// many houses for the masks, or has a short house, which can never hold every value.
fn passes_quick_check(puzzle: &Puzzle, values: &[Value]) -> bool {
    let Some(masks) = puzzle.rules().house_masks() else { return false };
    // For each value, counted from 0, the houses that hold it.
    let mut houses_with_value = [0; HouseMasks::MAX_VALUES];
    let candidates = puzzle.candidates().plane(0);
    for ((&value, own_candidates), houses) in values.iter().zip(candidates).zip(masks.by_cell()) {
        // A blank wraps around, and so is out of range too.
        let index = usize::from(value).wrapping_sub(1);
        if index >= houses_with_value.len() || own_candidates & (1 << index) == 0 {
            return false;
        }
        houses_with_value[index] |= houses;
    }
    houses_with_value[..puzzle.board().value_count()].iter().all(|&houses| houses == masks.all())
}

/// Checks that each cell holds one of its candidates. The later checks rely on this one, since they
/// take every value to be one of the grid's.
fn check_candidates(puzzle: &Puzzle, values: &[Value]) -> Result<(), Violation> {
    let board = puzzle.board();
    for (cell, &value) in board.cells().zip(values) {
        if !board.values().contains(&value) {
            return Err(Violation::Blank(board.name(cell)));
        }
        if !puzzle.candidates().contains(cell, value) {
            return Err(Violation::Given(board.name(cell), board.number_of(value) as Value));
        }
    }
    Ok(())
}

fn check_constraints(rules: &Rules, numbers: &[Number]) -> Result<(), Violation> {
    for (rule, constraint) in rules.constraints() {
        if !constraint.holds(numbers) {
            return Err(Violation::Rule(rule.text().into()));
        }
    }
    Ok(())
}

fn check_clauses(rules: &Rules, numbers: &[Number]) -> Result<(), Violation> {
    for clause in rules.clauses().iter() {
        if !clause.iter().any(|literal| literal.is_true_of(numbers)) {
            return Err(Violation::Rule(Clauses::in_words(clause, rules.board())));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(puzzle: &str, grid: &str) -> Result<Solution, String> {
        let values = |text: &str| text.bytes().map(|b| Value::from(b - b'0')).collect::<Vec<_>>();
        let puzzle = Puzzle::new(Shape::new(2, 2).unwrap(), &values(puzzle)).unwrap();
        Solution::check(&puzzle, values(grid)).map_err(|violation| violation.to_string())
    }

    /// The rows of a Latin square of side 21, shifted so that its 7x3 boxes are right too.
    fn grid_of_side_21() -> Vec<Value> {
        let mut values = Vec::new();
        for row in 0..21 {
            for column in 0..21 {
                values.push((7 * (row % 3) + row / 3 + column) % 21 + 1);
            }
        }
        values
    }

    #[test]
    fn a_house_is_checked_whether_or_not_it_fits_the_masks() {
        let cells_of_row = |row| (1..=21).map(|c| format!(" r{row}c{c}")).collect::<String>();
        // The 63 usual houses and these copies of rows come before the diagonal, which has a repeat.
        for copies in 0..3 {
            let rules = (1..=copies).map(|row| format!("extra-region{}", cells_of_row(row)));
            let sound = Puzzle::empty(Shape::new(7, 3).unwrap()).with_rules(rules).unwrap();
            assert!(Solution::check(&sound, grid_of_side_21()).is_ok());

            let with_diagonal = sound.with_rules(["diagonal-"]).unwrap();
            assert_eq!(with_diagonal.rules().house_masks().is_some(), copies == 0);
            let fault = Solution::check(&with_diagonal, grid_of_side_21()).unwrap_err();
            assert!(fault.to_string().ends_with("in one diagonal"), "{fault}");
        }
    }

    #[test]
    fn no_grid_with_one_cell_changed_passes() {
        let empty = Puzzle::empty(Shape::new(7, 3).unwrap());
        let solved = grid_of_side_21();
        for cell in 0..solved.len() {
            for wrong in [0, solved[cell] % 21 + 1, 22, 65, Value::MAX] {
                let mut values = solved.clone();
                values[cell] = wrong;
                assert!(Solution::check(&empty, values).is_err(), "{wrong} in cell {cell}");
            }
        }
    }

    #[test]
    fn each_kind_of_violation_is_named() {
        let empty = "0000000000000000";
        assert!(check(empty, "1234341221434321").is_ok());
        let fault = |puzzle, grid| check(puzzle, grid).unwrap_err();
        assert_eq!(fault(empty, "1234341221434320"), "r4c4 has no value");
        assert_eq!(fault(empty, "1234341221434325"), "r4c4 has no value");
        assert_eq!(
            fault(empty, "1234234134124123"),
            "r1c2 and r2c1 hold the same value in one box"
        );
        assert_eq!(
            fault(empty, "1234341212343412"),
            "r1c1 and r3c1 hold the same value in one column"
        );
        assert!(fault("3000000000000000", "1234341221434321").starts_with("r1c1 holds 1"));
    }
}
