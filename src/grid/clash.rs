//! The check of the houses.

use super::{Cell, Rules, Shape, Value};

/// Two cells of one house, such as a row, a column or a box, that hold the same value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} hold the same value in one {house}", shape.name(*first), shape.name(*second))]
pub struct Clash {
    shape: Shape,
    first: Cell,
    second: Cell,
    house: &'static str,
}

impl Clash {
    /// Looks through a grid in row order, in which 0 is a blank and no value is above the side.
    pub(crate) fn find(rules: &Rules, values: &[Value]) -> Option<Self> {
        if rules.shape().side() < 64
            && rules.houses().all(|house| are_distinct(house.cells, values))
        {
            return None;
        }
        // For each value, the last house that held it, so that nothing is cleared between houses.
        let mut last_seen_in = [0u16; Shape::MAX_SIDE + 1];
        let mut number = 0;
        rules.houses().find_map(|house| {
            number += 1;
            let second = *house.cells.iter().find(|cell| {
                let value = usize::from(values[cell.index()]);
                std::mem::replace(&mut last_seen_in[value], number) == number && value != 0
            })?;
            let first =
                *house.cells.iter().find(|cell| values[cell.index()] == values[second.index()])?;
            Some(Self { shape: rules.shape(), first, second, house: house.kind })
        })
    }
}

/// The quick test for values below 64. Bits add up to their union only if none repeats.
fn are_distinct(cells: &[Cell], values: &[Value]) -> bool {
    let bits = cells.iter().map(|cell| 1u64 << values[cell.index()] & !1);
    let (sum, union) =
        bits.fold((0u64, 0), |(sum, union), bit| (sum.wrapping_add(bit), union | bit));
    sum == union
}
