//! SudokuMaker's maps of regions. A puzzle may have several, which all hold.

use std::collections::BTreeMap;

use super::constraint::{MakerConstraint, kinds};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::json::number;
use crate::format::exchange::rule_list::{RuleList, region_label};
use crate::grid::{Board, Coordinates};

/// The number of each cell's region, if it has one, in row order.
pub(super) type RegionMap = Vec<Option<i64>>;

/// Adds the rules for all maps, and returns the last map. That one replaces the boxes, and is the one
/// that other constraints go by. The regions of the earlier maps become extra regions.
pub(super) fn add(
    constraints: &[MakerConstraint],
    is_custom_board: bool,
    list: &mut RuleList,
) -> Result<RegionMap, ExchangeError> {
    let board = &list.board;
    let mut maps = Vec::new();
    for constraint in constraints.iter().filter(|constraint| constraint.kind == kinds::REGIONS) {
        let map = map_of(constraint)?;
        if !is_custom_board && map.contains(&None) {
            let fault = "leaves cells in no region, as only a `custom` board may";
            return Err(constraint.unclear(fault));
        }
        maps.push(map);
    }
    let last = maps.pop().unwrap_or_else(|| vec![None; board.cell_count()]);
    if last != boxes(board) {
        let labels: Vec<String> = last.iter().copied().map(region_label).collect();
        list.add_words("regions", &labels, &[])?;
    }
    for map in maps {
        add_extra_regions(map, list)?;
    }
    Ok(last)
}

fn boxes(board: &Board) -> RegionMap {
    board.cells().map(|cell| Some(board.box_of(cell) as i64)).collect()
}

/// A constraint that lists no regions stands for the usual boxes.
fn map_of(constraint: &MakerConstraint) -> Result<RegionMap, ExchangeError> {
    if constraint.json["regions"].is_null() {
        return Ok(boxes(constraint.board));
    }
    let entries = constraint.items("regions")?;
    if entries.len() != constraint.board.cell_count() {
        return Err(constraint.malformed());
    }
    Ok(entries.iter().map(number).collect())
}

fn add_extra_regions(map: RegionMap, list: &mut RuleList) -> Result<(), ExchangeError> {
    let board = &list.board;
    let mut regions = BTreeMap::<i64, Vec<Coordinates>>::new();
    for (cell, region) in board.cells().zip(map) {
        if let Some(region) = region {
            regions.entry(region).or_default().push(board.place(cell));
        }
    }
    for places in regions.values() {
        list.add("extra-region", &[], places)?;
    }
    Ok(())
}
