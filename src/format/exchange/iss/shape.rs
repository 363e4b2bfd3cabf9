//! The size, the values and the boxes of a board, which ISS states with `Shape` and `RegionSize`.

use super::item::{IssItem, all_of};
use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError::{self, Unsupported};
use crate::format::exchange::places::GridSize;
use crate::grid::{BoardLine, BoardPlan, Puzzle, Shape};

/// The most rows, columns and values that ISS allows.
const MAX_SIDE: usize = 16;

/// The side of a board that states none.
const USUAL_SIDE: usize = 9;

const CONTRADICTION: &str = "contradicts the grid or `Shape` before it";

/// What a `Shape` says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct IssShape {
    pub size: GridSize,
    lowest: usize,
    value_count: usize,
    is_raw: bool,
}

impl IssShape {
    /// `grid` is a plain grid that stood beside the text.
    pub fn of(items: &[IssItem], grid: Option<&Puzzle>) -> Result<Self, ExchangeError> {
        let mut known = None;
        if let Some(grid) = grid {
            if !grid.board().is_classic() {
                return Err(Unsupported(format!("ISS's text beside {}", grid.board())));
            }
            known = Some(Self::classic(grid.shape().side()));
        }
        for item in all_of("Shape", items) {
            let stated = Self::stated_by(item)?;
            let has_other_boxes = grid.is_some_and(|grid| !has_usual_boxes(grid));
            if has_other_boxes || known.is_some_and(|known| known != stated) {
                return Err(item.unclear(CONTRADICTION));
            }
            known = Some(stated);
        }
        Ok(known.unwrap_or(Self::classic(USUAL_SIDE)))
    }

    fn classic(side: usize) -> Self {
        Self { size: GridSize::square(side), lowest: 1, value_count: side, is_raw: false }
    }

    /// The arguments are the size, the values and the type of board. Any may be left out.
    fn stated_by(item: &IssItem) -> Result<Self, ExchangeError> {
        let argument = |index: usize| item.arguments.get(index).copied().unwrap_or_default();
        if item.arguments.len() > 3 {
            return Err(item.malformed());
        }
        let size = match argument(0) {
            "" => GridSize::square(USUAL_SIDE),
            group if group.bytes().all(|byte| byte.is_ascii_uppercase()) => {
                let group = excerpt(group);
                return Err(Unsupported(format!("a `Shape` that names the cell group `{group}`")));
            }
            text => parse_size(text).ok_or_else(|| item.malformed())?,
        };
        let (lowest, value_count) = match argument(1) {
            "" => (1, size.longer_side()),
            text => parse_values(text).ok_or_else(|| item.malformed())?,
        };
        let is_raw = match argument(2) {
            "" | "Sudoku" => false,
            "Raw" => true,
            other => return Err(Unsupported(format!("a board of the type `{}`", excerpt(other)))),
        };
        if size.longer_side() > MAX_SIDE || value_count > MAX_SIDE {
            return Err(
                item.unclear("has more than the 16 rows, columns or values that ISS allows")
            );
        }
        if !is_raw && value_count < size.longer_side() {
            return Err(item.unclear("has fewer values than a row or column has cells"));
        }
        Ok(Self { size, lowest, value_count, is_raw })
    }

    /// The board without any extra cells. If no box fits it, its box is one row high, and only says how
    /// many cells a region has.
    pub fn plan(
        self,
        items: &[IssItem],
        grid: Option<&Puzzle>,
    ) -> Result<BoardPlan, ExchangeError> {
        let region_size = self.region_size(items)?;
        let box_of_grid = grid.map(Puzzle::shape).filter(|shape| shape.side() == region_size);
        let shape = match box_of_grid.or(self.size.boxes_that_fit(region_size).next()) {
            Some(shape) => shape,
            None => Shape::new(region_size, 1)?,
        };
        let GridSize { rows, columns } = self.size;
        let highest = self.lowest + self.value_count - 1;
        let mut plan = BoardPlan::new(shape);
        plan.add(BoardLine::Size { rows, columns, is_raw: self.is_raw })?;
        plan.add(BoardLine::Values { lowest: self.lowest, highest })?;
        Ok(plan)
    }

    /// The number of cells in a box, and in a piece of a jigsaw.
    fn region_size(self, items: &[IssItem]) -> Result<usize, ExchangeError> {
        let mut known = None;
        for item in all_of("RegionSize", items) {
            let [size] = item.arguments[..] else { return Err(item.malformed()) };
            let size = parse_count(size).ok_or_else(|| item.malformed())?;
            if size > self.value_count {
                return Err(item.unclear("gives a region more cells than there are values"));
            }
            if known.is_some_and(|known| known != size) {
                return Err(item.unclear("contradicts the `RegionSize` before it"));
            }
            known = Some(size);
        }
        Ok(known.unwrap_or(self.size.longer_side()))
    }
}

fn has_usual_boxes(grid: &Puzzle) -> bool {
    Shape::usual_or_latin(grid.shape().side()) == Ok(grid.shape())
}

/// A number above 0. It has at most 16 bits, so no sum or product of two overflows.
pub(super) fn parse_count(text: &str) -> Option<usize> {
    let count: u16 = text.parse().ok()?;
    (count > 0).then_some(count.into())
}

/// `6x9` is 6 rows and 9 columns.
pub(super) fn parse_size(text: &str) -> Option<GridSize> {
    let (rows, columns) = text.split_once('x')?;
    Some(GridSize { rows: parse_count(rows)?, columns: parse_count(columns)? })
}

/// The lowest value and the number of values, from a count such as `9` or a range from 0 or 1.
fn parse_values(text: &str) -> Option<(usize, usize)> {
    match text.split_once('-') {
        None => Some((1, parse_count(text)?)),
        Some(("1", highest)) => Some((1, parse_count(highest)?)),
        Some(("0", highest)) => Some((0, usize::from(highest.parse::<u16>().ok()?) + 1)),
        Some(_) => None,
    }
}
