//! Numberings in which a variable is a linear function of row, column and value.
//!
//! The standard and the decimal numbering are linear, and so is each one that a user states as an
//! expression. No table is built, so memory does not depend on how large the numbers are.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::numbering::{standard_cell_vars, standard_var};
use crate::grid::{Board, Cell, Shape, Value};
use crate::sat::{Model, Var};

/// The names of the row, the column and the value. Each array of three in this file has this order.
pub(super) const COORDINATES: [&str; 3] = ["r", "c", "d"];

/// A constant plus a multiple of each of r, c and d, which count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinearForm {
    pub coefficients: [i64; 3],
    pub constant: i64,
}

impl LinearForm {
    /// This cannot overflow, since no coordinate is above the longest side.
    pub fn at(self, point: [usize; 3]) -> i128 {
        let mut sum = i128::from(self.constant);
        for (coefficient, coordinate) in self.coefficients.into_iter().zip(point) {
            sum += i128::from(coefficient) * coordinate as i128;
        }
        sum
    }

    /// The points of a grid at which the form is lowest and highest.
    fn extreme_points(self, side: usize) -> ([usize; 3], [usize; 3]) {
        let lowest = self.coefficients.map(|coefficient| if coefficient < 0 { side } else { 1 });
        let highest = lowest.map(|coordinate| side + 1 - coordinate);
        (lowest, highest)
    }

    /// Two points of a grid that get the same number, if there are any. No coefficient may be 0.
    ///
    /// It tries each difference in row and column, and asks whether a difference in value cancels it.
    fn collision(self, side: usize) -> Option<([usize; 3], [usize; 3])> {
        let [per_row, per_column, per_value] = self.coefficients.map(i128::from);
        let longest = side as i128 - 1;
        for rows in 0..=longest {
            for columns in -longest..=longest {
                let change = rows * per_row + columns * per_column;
                let values = -change / per_value;
                let is_cancelled = change % per_value == 0 && values.abs() <= longest;
                if is_cancelled && (rows, columns) != (0, 0) {
                    let differences = [rows, columns, values];
                    let from = differences.map(|difference| 1 + (-difference).max(0) as usize);
                    let to = differences.map(|difference| 1 + difference.max(0) as usize);
                    return Some((from, to));
                }
            }
        }
        None
    }
}

/// Why a linear form is no numbering of a grid.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LinearError {
    #[error("it does not depend on {0}, and must have the row r, the column c and the value d")]
    Missing(&'static str),
    #[error("it gives {number} for {}, but variables start at 1", in_words(.point))]
    BelowOne { point: [usize; 3], number: i128 },
    #[error("it gives {number} for {}, but variables end at {}", in_words(.point), Var::MAX_COUNT)]
    TooHigh { point: [usize; 3], number: i128 },
    #[error("it gives {number} both for {} and for {}", in_words(.first), in_words(.second))]
    Collision { first: [usize; 3], second: [usize; 3], number: i128 },
}

fn in_words([row, column, value]: &[usize; 3]) -> String {
    format!("r{row}c{column}={value}")
}

/// A linear form that gives each cell and value of one grid a variable of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinearNumbering {
    shape: Shape,
    form: LinearForm,
    /// The DIMACS numbers of the lowest and the highest cell variable.
    lowest: u64,
    highest: u64,
    /// The longest stride comes first.
    axes: [Axis; 3],
}

/// How the number changes along the rows, the columns or the values.
#[derive(Clone, Copy, Debug)]
struct Axis {
    /// An index into [`COORDINATES`].
    coordinate: usize,
    /// The difference between neighbours, which is never 0.
    stride: u64,
    is_falling: bool,
}

impl LinearNumbering {
    pub(super) fn new(form: LinearForm, shape: Shape) -> Result<Self, LinearError> {
        for (name, coefficient) in COORDINATES.into_iter().zip(form.coefficients) {
            if coefficient == 0 {
                return Err(LinearError::Missing(name));
            }
        }
        let (lowest, highest) = form.extreme_points(shape.side());
        if form.at(lowest) < 1 {
            return Err(LinearError::BelowOne { point: lowest, number: form.at(lowest) });
        }
        if form.at(highest) > Var::MAX_COUNT as i128 {
            return Err(LinearError::TooHigh { point: highest, number: form.at(highest) });
        }
        if let Some((first, second)) = form.collision(shape.side()) {
            return Err(LinearError::Collision { first, second, number: form.at(first) });
        }
        Ok(Self::unchecked(form, shape))
    }

    /// For a form that is known to pass the checks of [`Self::new`].
    pub(super) fn unchecked(form: LinearForm, shape: Shape) -> Self {
        let mut axes = [0, 1, 2].map(|coordinate| {
            let coefficient = form.coefficients[coordinate];
            Axis { coordinate, stride: coefficient.unsigned_abs(), is_falling: coefficient < 0 }
        });
        axes.sort_by_key(|axis| Reverse(axis.stride));
        let (lowest, highest) = form.extreme_points(shape.side());
        Self { shape, form, lowest: form.at(lowest) as u64, highest: form.at(highest) as u64, axes }
    }

    /// The numbering of [`standard_var`].
    pub fn standard(shape: Shape) -> Self {
        Self::counting_through([0, 1, 2], shape)
    }

    /// The numbering from 1 to N³ that counts through the coordinates in the same order as this one.
    pub fn without_gaps(self) -> Self {
        Self::counting_through(self.axes.map(|axis| axis.coordinate), self.shape)
    }

    /// Numbers from 1 to N³. The first coordinate of `order` changes most slowly.
    fn counting_through(order: [usize; 3], shape: Shape) -> Self {
        let side = shape.side() as i64;
        let mut form = LinearForm { coefficients: [0; 3], constant: 1 };
        for (coordinate, stride) in order.into_iter().zip([side * side, side, 1]) {
            form.coefficients[coordinate] = stride;
            form.constant -= stride;
        }
        Self::unchecked(form, shape)
    }

    /// The numberings that result if some of r, c and d count from 0 or 2, and not from 1.
    pub fn off_by_one(self) -> Vec<Self> {
        let mut shifts = vec![0];
        for step in self.form.coefficients {
            let around =
                |&shift: &i64| [shift, shift.saturating_sub(step), shift.saturating_add(step)];
            shifts = shifts.iter().flat_map(around).collect();
        }
        let mut numberings = Vec::new();
        for shift in shifts {
            let form =
                LinearForm { constant: self.form.constant.saturating_add(shift), ..self.form };
            if shift != 0
                && let Ok(numbering) = Self::new(form, self.shape)
            {
                numberings.push(numbering);
            }
        }
        numberings
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The classic grid whose cells it numbers.
    pub fn board(&self) -> Board {
        Board::classic(self.shape)
    }

    /// The same variables, for a grid that has the same side and other boxes.
    pub fn with_boxes(self, shape: Shape) -> Self {
        assert_eq!(shape.side(), self.shape.side());
        Self { shape, ..self }
    }

    /// The number of the highest cell variable. Helper variables follow it.
    pub fn highest(&self) -> usize {
        self.highest as usize
    }

    pub(super) fn var(&self, cell: Cell, value: Value) -> Var {
        let (row, column) = self.board().place(cell);
        let number = self.form.at([row, column, value.into()]);
        Var::from_index(number as usize - 1)
    }

    /// The cell and value that the variable stands for. `None` for a helper or an unused number.
    ///
    /// This walks from the lowest variable to this one, along each axis in turn. If each stride is longer
    /// than the shorter axes reach together, as in any usual numbering, each loop runs once at most.
    pub fn meaning(&self, var: Var) -> Option<(Cell, Value)> {
        let number = var.index() as u64 + 1;
        if number < self.lowest || number > self.highest {
            return None;
        }
        let [long, middle, short] = self.axes;
        let short_reach = short.stride * self.most_steps();
        let middle_reach = middle.stride * self.most_steps();
        let distance = number - self.lowest;
        for long_steps in self.possible_steps(long, distance, middle_reach + short_reach) {
            let after_long = distance - long_steps * long.stride;
            for middle_steps in self.possible_steps(middle, after_long, short_reach) {
                let after_middle = after_long - middle_steps * middle.stride;
                if after_middle.is_multiple_of(short.stride) {
                    let short_steps = after_middle / short.stride;
                    return Some(self.reached_by([long_steps, middle_steps, short_steps]));
                }
            }
        }
        None
    }

    fn most_steps(&self) -> u64 {
        self.shape.side() as u64 - 1
    }

    /// The numbers of steps along the axis that leave between 0 and `most_left` of the distance.
    fn possible_steps(&self, axis: Axis, distance: u64, most_left: u64) -> RangeInclusive<u64> {
        let fewest = distance.saturating_sub(most_left).div_ceil(axis.stride);
        let most = self.most_steps().min(distance / axis.stride);
        fewest..=most
    }

    /// The cell and value that lie so many steps from the lowest variable, along each of `self.axes`.
    fn reached_by(&self, steps: [u64; 3]) -> (Cell, Value) {
        let mut from_zero = [0; 3];
        for (axis, steps) in self.axes.into_iter().zip(steps) {
            let position = if axis.is_falling { self.most_steps() - steps } else { steps };
            from_zero[axis.coordinate] = position as usize;
        }
        let [row, column, value] = from_zero;
        (self.board().cell(row, column), value as Value + 1)
    }

    /// Whether the variable is neither a cell's nor a helper, as 120 is in the decimal numbering.
    pub fn leaves_unused(&self, var: Var) -> bool {
        var.index() < self.highest() && self.meaning(var).is_none()
    }

    /// The cell variables of a model, under their standard names. `None` if the model is cut off.
    pub(super) fn standard_model(&self, model: &Model) -> Option<Model> {
        if !model.covers(self.highest()) {
            return None;
        }
        let placements = model.true_vars.iter().filter_map(|&var| self.meaning(var));
        let true_vars = placements.map(|(cell, value)| standard_var(&self.board(), cell, value));
        Some(Model::whole(true_vars.collect(), standard_cell_vars(&self.board())))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        /// Most of these forms interleave their axes, as 4r + 5c does.
        #[test]
        fn a_form_is_a_numbering_and_is_inverted_as_a_table_of_all_its_numbers_says(
            coefficients in prop::array::uniform3(-40..=40i64),
            constant in -20..300i64,
            side in 2..=4usize,
        ) {
            let shape = Shape::new(side, 1).unwrap();
            let [per_row, per_column, per_value] = coefficients;
            let mut table = BTreeMap::new();
            for cell in Board::classic(shape).cells() {
                let (row, column) = Board::classic(shape).place(cell);
                for value in 1..=side as Value {
                    let of_cell = per_row * row as i64 + per_column * column as i64;
                    table.insert(of_cell + per_value * i64::from(value) + constant, (cell, value));
                }
            }
            let is_numbering = table.len() == side.pow(3) && table.keys().all(|&number| number > 0);

            let numbering = LinearNumbering::new(LinearForm { coefficients, constant }, shape);
            prop_assert_eq!(numbering.is_ok(), is_numbering);
            if let Ok(numbering) = numbering {
                for number in 1..800 {
                    let var = Var::from_index(number as usize - 1);
                    prop_assert_eq!(numbering.meaning(var), table.get(&number).copied());
                }
            }
        }
    }
}
