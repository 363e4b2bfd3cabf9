//! From the lines that describe a board to the board, and back.

use std::collections::BTreeSet;

use super::block::CellBlock;
use super::error::BoardError;
use super::geometry::{Board, CellMap, Frame};
use super::line::BoardLine;
use crate::grid::{Coordinates, Number, Shape};

/// The most rows, columns and values of any board. Extra cells keep within as many rows and columns.
const MAX_SIDE: usize = Shape::MAX_SIDE;

/// The lowest value is one digit, so that `line` can start its symbols with it.
const MAX_LOWEST_VALUE: usize = 9;

// Within these two limits, the houses of all grids have ids of 16 bits.
const MAX_GRIDS: usize = 300;
const MAX_CELLS_IN_GRIDS: usize = 1 << 20;

const MAX_EXTRA_CELLS: usize = 1 << 16;

const SAMURAI_SIDE: usize = 21;
const SAMURAI_GRIDS: [Coordinates; 5] = [(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)];

/// A board as far as its lines have described it.
pub(crate) struct BoardPlan {
    shape: Shape,
    /// The `board` line.
    size: Option<BoardLine>,
    /// The lowest and the highest value.
    values: Option<(usize, usize)>,
    /// The top left cell of each grid.
    grids: BTreeSet<Coordinates>,
    extra: Vec<CellBlock>,
}

impl BoardPlan {
    /// Without any line, it builds the classic grid with boxes of this shape.
    pub fn new(shape: Shape) -> Self {
        Self { shape, size: None, values: None, grids: BTreeSet::new(), extra: Vec::new() }
    }

    /// The lines may come in any order.
    pub fn add(&mut self, line: BoardLine) -> Result<(), BoardError> {
        match line {
            BoardLine::Size { .. } | BoardLine::Samurai => {
                if self.size.replace(line).is_some() {
                    return Err(BoardError::SecondLine("board"));
                }
            }
            BoardLine::Values { lowest, highest } => {
                if self.values.replace((lowest, highest)).is_some() {
                    return Err(BoardError::SecondLine("values"));
                }
            }
            BoardLine::Grid(corner) => _ = self.grids.insert(corner),
            BoardLine::Extra(blocks) => self.extra.extend(blocks),
        }
        ensure_at_most(self.grids.len(), MAX_GRIDS, "the number of grids")?;
        ensure_at_most(self.extra.len(), MAX_EXTRA_CELLS, "the number of extra cells")
    }

    pub fn build(&self) -> Result<Board, BoardError> {
        let frame = self.frame()?;
        let grids = self.grids(frame)?;
        check_enough_values(frame, &grids)?;
        let extra_places = places_of_extra_cells(&self.extra, frame)?;
        // Boards with the same extra cells are equal, however those were listed.
        let extra = CellBlock::covering(&extra_places);
        if grids.is_empty() && extra.is_empty() {
            return Ok(Board::new(frame, None));
        }
        let mut places = places_on_board(&grids, frame);
        let count_on_board = places.len();
        places.extend(extra_places);
        Ok(Board::new(frame, Some(CellMap { grids, extra, places, count_on_board })))
    }

    fn frame(&self) -> Result<Frame, BoardError> {
        let side = self.shape.side();
        let (rows, columns, is_raw) = match self.size {
            Some(BoardLine::Size { rows, columns, is_raw }) => (rows, columns, is_raw),
            Some(BoardLine::Samurai) => (SAMURAI_SIDE, SAMURAI_SIDE, false),
            _ => (side, side, false),
        };
        let (lowest, highest) = self.values.unwrap_or((1, side));
        ensure_at_most(rows.max(columns), MAX_SIDE, "the number of rows or columns")?;
        ensure_at_most(lowest, MAX_LOWEST_VALUE, "the lowest value")?;
        let value_count = (highest - lowest).saturating_add(1);
        ensure_at_most(value_count, MAX_SIDE, "the number of values")?;
        Ok(Frame {
            shape: self.shape,
            rows: rows as u16,
            columns: columns as u16,
            lowest: lowest as Number,
            value_count: value_count as u16,
            is_raw,
        })
    }

    /// Where the grids lie. There are none if the whole board is one grid, or raw.
    fn grids(&self, frame: Frame) -> Result<Vec<CellBlock>, BoardError> {
        let side = self.shape.side();
        let rows = usize::from(frame.rows);
        let columns = usize::from(frame.columns);
        let mut corners = Vec::from_iter(self.grids.iter().copied());
        if frame.is_raw && !corners.is_empty() {
            return Err(BoardError::TakesNoGrids("raw"));
        }
        if self.size == Some(BoardLine::Samurai) {
            if !corners.is_empty() {
                return Err(BoardError::TakesNoGrids("board samurai"));
            }
            if !has_samurai_boxes(self.shape) {
                return Err(BoardError::SamuraiBox(self.shape));
            }
            corners = SAMURAI_GRIDS.into();
        }
        let cells = corners.len() * side * side;
        ensure_at_most(cells, MAX_CELLS_IN_GRIDS, "the number of cells in all grids")?;
        let grids: Vec<_> = corners.iter().map(|&at| CellBlock::new(at, side, side)).collect();
        if let Some(&grid) = grids.iter().find(|grid| !grid.lies_within(rows, columns)) {
            return Err(BoardError::GridOutside { grid, rows, columns });
        }
        Ok(if grids == [frame.whole()] { Vec::new() } else { grids })
    }
}

fn ensure_at_most(count: usize, limit: usize, what: &'static str) -> Result<(), BoardError> {
    if count <= limit { Ok(()) } else { Err(BoardError::Limit { what, limit }) }
}

fn has_samurai_boxes(shape: Shape) -> bool {
    shape.width() == 3 && shape.height() == 3
}

/// No row, column or box may have more cells than there are values.
fn check_enough_values(frame: Frame, grids: &[CellBlock]) -> Result<(), BoardError> {
    if frame.is_raw {
        return Ok(());
    }
    let shape = frame.shape;
    let grid = grids.first().copied().unwrap_or(frame.whole());
    let has_boxes = grid.is_tiled_by(shape.height(), shape.width());
    let box_size = if has_boxes { shape.side() } else { 0 };
    let values = usize::from(frame.value_count);
    for (group, cells) in [("row", grid.columns()), ("column", grid.rows()), ("box", box_size)] {
        if cells > values {
            return Err(BoardError::TooFewValues { values, group, cells });
        }
    }
    Ok(())
}

/// The places that are no holes, in row order.
fn places_on_board(grids: &[CellBlock], frame: Frame) -> Vec<Coordinates> {
    if grids.is_empty() {
        return frame.whole().places().collect();
    }
    let mut places: Vec<_> = grids.iter().flat_map(|grid| grid.places()).collect();
    places.sort_unstable();
    places.dedup();
    places
}

/// In row order. A row and a column stay free between the board and the extra cells. Clues outside the
/// board stand there, and it keeps an extra cell from being the neighbour of a cell on the board.
fn places_of_extra_cells(
    blocks: &[CellBlock],
    frame: Frame,
) -> Result<Vec<Coordinates>, BoardError> {
    let first_row = usize::from(frame.rows) + 2;
    let first_column = usize::from(frame.columns) + 2;
    let mut places = Vec::new();
    for &block in blocks {
        let (top, left) = block.top_left;
        if top == 0 || left == 0 || (top < first_row && left < first_column) {
            return Err(BoardError::ExtraNearBoard { block, row: first_row, column: first_column });
        }
        let (bottom, right) = block.bottom_right;
        ensure_at_most(bottom.max(right), MAX_SIDE, "the row or column of an extra cell")?;
        let count = places.len() + block.rows() * block.columns();
        ensure_at_most(count, MAX_EXTRA_CELLS, "the number of extra cells")?;
        places.extend(block.places());
    }
    places.sort_unstable();
    match places.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(&[(row, column), _]) => Err(BoardError::ExtraTwice(row, column)),
        _ => Ok(places),
    }
}

impl Board {
    /// Five 9x9 grids that share their corner boxes.
    pub(crate) fn samurai() -> Self {
        let shape = Shape::new(3, 3).expect("3x3 is within the limit");
        let plan = BoardPlan { size: Some(BoardLine::Samurai), ..BoardPlan::new(shape) };
        plan.build().expect("a samurai is within every limit")
    }

    /// The board that some of these lines describe, and the other lines. Where a puzzle is stored as
    /// its cells and a list of rules, the board's lines are in that list.
    pub(crate) fn among_lines<'a>(
        shape: Shape,
        lines: impl IntoIterator<Item = &'a str>,
    ) -> Result<(Self, Vec<&'a str>), BoardError> {
        let mut plan = BoardPlan::new(shape);
        let mut others = Vec::new();
        for text in lines {
            match BoardLine::parse(text) {
                Some(line) => plan.add(line?)?,
                None => others.push(text),
            }
        }
        Ok((plan.build()?, others))
    }

    /// Whether its grids are those of a samurai, whatever its values and extra cells.
    pub(crate) fn is_samurai(&self) -> bool {
        let grids = self.grids();
        has_samurai_boxes(self.shape())
            && (self.rows(), self.columns()) == (SAMURAI_SIDE, SAMURAI_SIDE)
            && grids.iter().map(|grid| grid.top_left).eq(SAMURAI_GRIDS)
    }

    /// The lines that describe it. The classic grid has none.
    pub(crate) fn lines(&self) -> Vec<BoardLine> {
        let side = self.shape().side();
        let mut lines = Vec::new();
        if self.is_samurai() {
            lines.push(BoardLine::Samurai);
        } else if self.rows() != side || self.columns() != side || self.is_raw() {
            let is_raw = self.is_raw();
            lines.push(BoardLine::Size { rows: self.rows(), columns: self.columns(), is_raw });
            if self.has_placed_grids() {
                lines.extend(self.grids().iter().map(|grid| BoardLine::Grid(grid.top_left)));
            }
        }
        let (lowest, highest) = self.numbers().into_inner();
        if lowest != 1 || self.value_count() != side {
            lines.push(BoardLine::Values { lowest: lowest as usize, highest: highest as usize });
        }
        for &block in self.extra_blocks() {
            lines.push(BoardLine::Extra(vec![block]));
        }
        lines
    }
}
