//! SudokuMaker's maps of regions. A puzzle may have several, which all hold.

use std::collections::BTreeMap;

use super::board::MakerBoard;
use super::constraint::{MakerConstraint, kinds};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::json::number;
use crate::format::exchange::places::GridSize;
use crate::format::exchange::rule_list::{RuleList, region_label};
use crate::grid::{Coordinates, Shape};

/// The number of each cell's region, if it has one, in row order.
#[derive(PartialEq, Eq)]
pub(super) struct RegionMap {
    size: GridSize,
    numbers: Vec<Option<i64>>,
}

impl RegionMap {
    fn without_regions(size: GridSize) -> Self {
        Self { size, numbers: vec![None; size.rows * size.columns] }
    }

    /// The boxes of this shape, numbered in reading order. There are none unless they tile the board.
    fn of_boxes(shape: Shape, size: GridSize) -> Self {
        if !size.is_tiled_by(shape) {
            return Self::without_regions(size);
        }
        let boxes_across = size.columns / shape.width();
        let mut numbers = Vec::new();
        for row in 0..size.rows {
            for column in 0..size.columns {
                let number = row / shape.height() * boxes_across + column / shape.width();
                numbers.push(Some(number as i64));
            }
        }
        Self { size, numbers }
    }

    /// A constraint that lists no regions stands for the usual boxes of a square.
    fn of(constraint: &MakerConstraint, board: MakerBoard) -> Result<Self, ExchangeError> {
        let size = board.size;
        if constraint.json["regions"].is_null() && size == GridSize::square(board.digit_count()) {
            return Ok(Self::of_boxes(Shape::usual_or_latin(size.rows)?, size));
        }
        let entries = constraint.items("regions")?;
        if entries.len() != size.rows * size.columns {
            return Err(constraint.malformed());
        }
        let map = Self { size, numbers: entries.iter().map(number).collect() };
        if !board.is_custom && map.numbers.contains(&None) {
            let fault = "leaves cells in no region, as only a `custom` board may";
            return Err(constraint.unclear(fault));
        }
        if map.regions().iter().any(|region| region.len() > board.digit_count()) {
            return Err(constraint.unclear("has a region with more cells than there are digits"));
        }
        if !board.is_custom && map.common_size() != Some(size.columns) {
            let fault = "has regions of another size than a row, as only a `custom` board may";
            return Err(constraint.unclear(fault));
        }
        Ok(map)
    }

    pub fn region_at(&self, (row, column): Coordinates) -> Option<i64> {
        self.numbers[(row - 1) * self.size.columns + column - 1]
    }

    /// The cells of each region, in the order of the regions' numbers.
    pub fn regions(&self) -> Vec<Vec<Coordinates>> {
        let columns = self.size.columns;
        let mut regions = BTreeMap::<i64, Vec<Coordinates>>::new();
        for (index, &number) in self.numbers.iter().enumerate() {
            if let Some(number) = number {
                regions.entry(number).or_default().push((index / columns + 1, index % columns + 1));
            }
        }
        regions.into_values().collect()
    }

    /// How many cells each region has. `None` if they differ in that, or if there is no region.
    fn common_size(&self) -> Option<usize> {
        let regions = self.regions();
        let size = regions.first()?.len();
        regions.iter().all(|region| region.len() == size).then_some(size)
    }
}

/// All the maps of a puzzle.
pub(super) struct MakerRegions {
    /// This one replaces the boxes, and is the one that other constraints go by.
    pub last: RegionMap,
    earlier: Vec<RegionMap>,
    /// Whether the last map has regions of several sizes, which our `regions` rule cannot state.
    pub differ_in_size: bool,
}

impl MakerRegions {
    pub fn of(constraints: &[MakerConstraint], board: MakerBoard) -> Result<Self, ExchangeError> {
        let mut maps = Vec::new();
        for constraint in constraints.iter().filter(|constraint| constraint.kind == kinds::REGIONS)
        {
            maps.push(RegionMap::of(constraint, board)?);
        }
        let last = maps.pop().unwrap_or_else(|| RegionMap::without_regions(board.size));
        let differ_in_size = last.common_size().is_none() && !last.regions().is_empty();
        Ok(Self { last, earlier: maps, differ_in_size })
    }

    /// The box of our board, which has as many cells as a region.
    pub fn shape(&self) -> Result<Shape, ExchangeError> {
        let size = self.last.size;
        let cells = self.last.common_size().unwrap_or(size.longer_side());
        // A square keeps its usual box, whatever its regions.
        if size != GridSize::square(cells) {
            let is_the_map = |&shape: &Shape| RegionMap::of_boxes(shape, size) == self.last;
            if let Some(shape) = size.boxes_that_fit(cells).find(is_the_map) {
                return Ok(shape);
            }
        }
        Ok(Shape::usual_or_latin(cells)?)
    }

    /// The regions that our `regions` rule does not state become extra regions.
    pub fn add_rules(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        let size = self.last.size;
        let no_regions = RegionMap::without_regions(size);
        let boxes = RegionMap::of_boxes(list.board.shape(), size);
        let without_rule = if list.board.is_raw() { &no_regions } else { &boxes };
        let stated = if self.differ_in_size { &no_regions } else { &self.last };
        if stated != without_rule {
            let labels: Vec<String> = stated.numbers.iter().copied().map(region_label).collect();
            list.add_words("regions", &labels, &[])?;
        }
        let unstated = self.differ_in_size.then_some(&self.last);
        for map in self.earlier.iter().chain(unstated) {
            for region in map.regions() {
                list.add("extra-region", &[], &region)?;
            }
        }
        Ok(())
    }
}
