//! The check that no house holds a value twice.

use super::house_masks::HouseMasks;
use super::{Board, Cell, Rules, Shape, Value};

/// Two cells of one house, such as a row, a column or a box, that hold the same value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} hold the same value in one {house}", board.name(*first), board.name(*second))]
pub struct Clash {
    board: Board,
    first: Cell,
    second: Cell,
    house: &'static str,
}

impl Clash {
    /// The first clash in the first house that has one. `values` has a value of the board
    /// for each cell, or 0 for a blank.
    pub(crate) fn find(rules: &Rules, values: &[Value]) -> Option<Self> {
        if let Some(masks) = rules.house_masks()
            && has_no_repeat(masks, values)
        {
            return None;
        }
        // For each value, the last house that held it, counted from 1. Unlike a set of the values
        // seen, this need not be cleared between houses.
        let mut last_seen_in = [0u32; Shape::MAX_SIDE + 1];
        for (number, house) in (1..).zip(rules.houses().chain(rules.short_houses())) {
            for &second in house.cells {
                let value = values[second.index()];
                let last_house = &mut last_seen_in[usize::from(value)];
                if *last_house == number && value != 0 {
                    let first = *house.cells.iter().find(|cell| values[cell.index()] == value)?;
                    return Some(Self {
                        board: rules.board().clone(),
                        first,
                        second,
                        house: house.kind,
                    });
                }
                *last_house = number;
            }
        }
        None
    }
}

/// A quick test, which does not say where a clash is.
fn has_no_repeat(masks: &HouseMasks, values: &[Value]) -> bool {
    // For each value, the houses that hold it in the cells so far.
    let mut houses_with_value = [0; HouseMasks::MAX_VALUES + 1];
    let mut repeating = 0;
    for (&houses, &value) in masks.by_cell().iter().zip(values) {
        // A blank counts as lying in no house, so blanks never clash.
        let houses = if value == 0 { 0 } else { houses };
        let earlier = &mut houses_with_value[usize::from(value)];
        repeating |= *earlier & houses;
        *earlier |= houses;
    }
    repeating == 0
}
