//! The board and its regions, which have to be known before any other item is read.

use std::collections::BTreeMap;

use super::cells::IssCells;
use super::item::{IssItem, all_of};
use super::shape::IssShape;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::places::GridSize;
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Board, BoardLine, Coordinates, Puzzle};

pub(super) struct IssLayout {
    pub board: Board,
    pub cells: IssCells,
    /// Whether `RegionSize` has stated how many cells a region has.
    has_region_size: bool,
    has_boxes: bool,
    /// The jigsaw's pieces, which replace the boxes if there are none. They do not overlap.
    regions: Vec<Vec<Coordinates>>,
    /// The pieces that lie over the boxes or over other pieces.
    further_pieces: Vec<Vec<Coordinates>>,
    /// A grid beside the text has brought its own regions.
    has_own_regions: bool,
}

impl IssLayout {
    /// `grid` is a plain grid that stood beside the text.
    pub fn of(items: &[IssItem], grid: Option<&Puzzle>) -> Result<Self, ExchangeError> {
        let shape = IssShape::of(items, grid)?;
        let cells = IssCells::of(items, shape.size)?;
        let mut plan = shape.plan(items, grid)?;
        plan.add(BoardLine::Extra(cells.extra_blocks()))?;
        let board = plan.build()?;
        let has_item = |kind| all_of(kind, items).next().is_some();
        let mut layout = Self {
            board: board.clone(),
            cells,
            has_region_size: has_item("RegionSize"),
            has_boxes: has_room_for_boxes(&board) && !has_item("NoBoxes"),
            regions: Vec::new(),
            further_pieces: Vec::new(),
            has_own_regions: grid.is_some_and(Puzzle::is_jigsaw),
        };
        for jigsaw in all_of("Jigsaw", items) {
            for piece in pieces_of(jigsaw, &board)? {
                layout.add_piece(piece);
            }
        }
        Ok(layout)
    }

    fn add_piece(&mut self, piece: Vec<Coordinates>) {
        if self.regions.contains(&piece) {
            return;
        }
        let overlaps = self.regions.iter().flatten().any(|place| piece.contains(place));
        if self.has_boxes || self.has_own_regions || overlaps {
            self.further_pieces.push(piece);
        } else {
            self.regions.push(piece);
        }
    }

    /// Whether it is clear where a line passes from one region into another.
    pub fn has_clear_regions(&self) -> bool {
        self.has_boxes || self.further_pieces.is_empty()
    }

    /// ISS has low, middle and high values only for 1 to 9. On a classic grid, we take any thirds.
    pub fn check_has_thirds(&self, item: &IssItem) -> Result<(), ExchangeError> {
        if !self.board.is_classic() && self.board.numbers() != (1..=9) {
            return Err(item.unclear("needs the values 1 to 9"));
        }
        if !self.board.value_count().is_multiple_of(3) {
            return Err(item.unclear("needs a side that three divides"));
        }
        Ok(())
    }

    pub fn add_regions(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        if !self.has_boxes && !self.has_own_regions && !self.board.is_raw() {
            let mut labels = vec![".".to_owned(); self.board.count_on_board()];
            for (number, region) in (0..).zip(&self.regions) {
                // A map is easiest to read if each label is one character.
                let label = char::from_digit(number, 36).map_or(number.to_string(), String::from);
                for &(row, column) in region {
                    labels[self.board.cell_at((row, column)).index()].clone_from(&label);
                }
            }
            list.add_words("regions", &labels, &[])?;
        }
        for piece in &self.further_pieces {
            list.add("extra-region", &[], piece)?;
        }
        Ok(())
    }

    /// The disjoint sets follow the usual boxes, even on a board without boxes or with other regions. If
    /// no box fits the board, there are no sets.
    pub fn add_disjoint_sets(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        let board = &self.board;
        if self.has_boxes && !self.has_own_regions {
            list.add("disjoint", &[], &[])?;
        } else if has_room_for_boxes(board) {
            let mut sets = BTreeMap::<_, Vec<Coordinates>>::new();
            for cell in board.cells_on_board() {
                let (row, column) = board.row_and_column(cell);
                let place_in_box = (row % board.shape().height(), column % board.shape().width());
                sets.entry(place_in_box).or_default().push(board.place(cell));
            }
            for set in sets.values() {
                list.add("extra-region", &[], set)?;
            }
        }
        Ok(())
    }

    /// Windows have the usual box's shape. They start one cell from the top and the left, lie one cell
    /// apart, and leave the last row and column free.
    pub fn add_windows(&self, item: &IssItem, list: &mut RuleList) -> Result<(), ExchangeError> {
        let board = &self.board;
        let shape = board.shape();
        // Some versions of ISS give a window a cell for each value, unless `RegionSize` is there.
        let other_window = GridSize::of(board).boxes_that_fit(board.value_count()).next();
        if !self.has_region_size && other_window.is_some_and(|other| other.side() != shape.side()) {
            return Err(
                item.unclear("needs a `RegionSize`, since two sizes of window fit this board")
            );
        }
        let width = shape.width();
        let height = shape.height();
        if width == height {
            return Ok(list.add("windoku", &[], &[])?);
        }
        if !has_room_for_boxes(board) {
            return Ok(());
        }
        for top in (2..=board.rows() - height).step_by(height + 1) {
            for left in (2..=board.columns() - width).step_by(width + 1) {
                let window: Vec<Coordinates> =
                    (0..shape.side()).map(|i| (top + i / width, left + i % width)).collect();
                list.add("extra-region", &[], &window)?;
            }
        }
        Ok(())
    }

    /// The largest of the rows, columns, boxes and pieces all hold one set of values.
    pub fn add_same_values(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        let board = &self.board;
        let mut houses = [board.row_groups(), board.column_groups()].concat();
        if self.has_boxes {
            houses.extend(board.box_groups());
        }
        let mut groups: Vec<Vec<Coordinates>> = Vec::new();
        for house in houses {
            groups.push(house.into_iter().map(|cell| board.place(cell)).collect());
        }
        groups.extend(self.regions.iter().chain(&self.further_pieces).cloned());
        let largest = groups.iter().map(Vec::len).max().unwrap_or_default();
        groups.retain(|group| group.len() == largest);
        // Groups that hold every value agree anyway.
        if largest < board.value_count() && groups.len() > 1 {
            list.add_groups("same-values", &groups)?;
        }
        Ok(())
    }
}

/// Whether it has boxes, unless `NoBoxes` removes them. A box of one row means that none fits.
fn has_room_for_boxes(board: &Board) -> bool {
    board.shape().height() > 1 && !board.is_raw()
}

/// The layout has a label for each cell. The cells that are in no piece share a label too, so one label
/// may have another number of cells than a region has.
fn pieces_of(jigsaw: &IssItem, board: &Board) -> Result<Vec<Vec<Coordinates>>, ExchangeError> {
    let layout = match jigsaw.arguments[..] {
        [layout] | [_, layout] if layout.is_ascii() && layout.len() == board.count_on_board() => {
            layout
        }
        _ => return Err(jigsaw.malformed()),
    };
    let mut by_label = BTreeMap::<u8, Vec<Coordinates>>::new();
    for (cell, label) in board.cells().zip(layout.bytes()) {
        by_label.entry(label).or_default().push(board.place(cell));
    }
    let (pieces, rest): (Vec<_>, Vec<_>) =
        by_label.into_values().partition(|places| places.len() == board.shape().side());
    // ISS takes a label for a piece if some `RegionSize` would suit it, and then refuses its size.
    let possible_sizes = GridSize::of(board).longer_side()..=board.value_count();
    if rest.len() > 1 || rest.iter().any(|places| possible_sizes.contains(&places.len())) {
        return Err(jigsaw.unclear("has pieces of the wrong size"));
    }
    Ok(pieces)
}
