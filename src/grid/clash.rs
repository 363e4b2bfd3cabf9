//! The check that no house holds a value twice.

use super::rules::House;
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
        let values_fit_a_word = rules.board().value_count() < u64::BITS as usize;
        let is_sound = |house: House| are_distinct(house.cells, values);
        if values_fit_a_word && rules.houses().all(is_sound) && rules.short_houses().all(is_sound) {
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

/// A quick test for values below 64, which does not say where a clash is.
///
/// Value `v` is bit `v` of a word. Such bits add up to their union only if none repeats: the values
/// 1, 2 and 2 give the sum `0b1010` but the union `0b0110`.
fn are_distinct(cells: &[Cell], values: &[Value]) -> bool {
    const BLANK_BIT: u64 = 1;
    let mut sum = 0u64;
    let mut union = 0u64;
    for cell in cells {
        let bit = (1 << values[cell.index()]) & !BLANK_BIT;
        sum = sum.wrapping_add(bit);
        union |= bit;
    }
    sum == union
}
