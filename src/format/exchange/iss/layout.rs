//! The items of ISS that concern the whole board. They may not stand within `Or`, `And` or `Replicate`.

use std::collections::BTreeMap;

use super::item::IssItem;
use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError::{self, Malformed, Unsupported};
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Board, Coordinates, Puzzle, Shape};

const MAX_SIDE: usize = 16;

/// The types without arguments, each with our rules that say the same.
const SWITCHES: [(&str, &[&str]); 9] = [
    ("AntiConsecutive", &["anti-consecutive"]),
    ("AntiKing", &["anti-king"]),
    ("AntiKnight", &["anti-knight"]),
    ("AntiTaxicab", &["anti-taxicab"]),
    ("DutchFlatmates", &["dutch-flatmates"]),
    ("GlobalEntropy", &["global-entropy"]),
    ("GlobalMod", &["global-modular"]),
    ("StrictKropki", &["non-consecutive", "negative-ratio"]),
    ("StrictXV", &["negative-xv"]),
];

/// The other types that concern the whole board, but for those of chaos construction.
const OTHER_TYPES: [&str; 15] = [
    "Shape",
    "NoBoxes",
    "Jigsaw",
    "SearchPriority",
    "RegionSameValues",
    "RegionSize",
    "Diagonal",
    "FullRankTies",
    "DisjointSets",
    "Windoku",
    "Var",
    "Doppelganger",
    "ConnectedValues",
    "YinYang",
    "Container",
];

pub(super) fn concerns_whole_board(item: &IssItem) -> bool {
    SWITCHES.iter().any(|(kind, _)| *kind == item.kind)
        || OTHER_TYPES.contains(&item.kind)
        || item.kind.starts_with("Chaos")
}

/// The negative rules, each with the two types of mark of which it says that all are given.
const STRICT: [(&str, [&str; 2]); 2] =
    [("StrictKropki", ["WhiteDot", "BlackDot"]), ("StrictXV", ["X", "V"])];

/// The board's shape and regions, which have to be known before any other item is read.
pub(super) struct IssLayout {
    pub board: Board,
    has_boxes: bool,
    /// The jigsaw's pieces, which replace the boxes if there are none. They do not overlap.
    regions: Vec<Vec<Coordinates>>,
    /// The pieces that lie over the boxes or over other pieces.
    further_pieces: Vec<Vec<Coordinates>>,
    /// A grid beside the text has brought its own regions.
    has_own_regions: bool,
}

impl IssLayout {
    pub fn of(items: &[IssItem], grid: Option<&Puzzle>) -> Result<Self, ExchangeError> {
        check_strict_marks(items)?;
        check_rank_ties(items)?;
        let board = Board::classic(shape_of(items, grid)?);
        let mut layout = Self {
            board: board.clone(),
            has_boxes: board.shape().height() > 1 && all_of("NoBoxes", items).next().is_none(),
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

    pub fn add_regions(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        if !self.has_boxes && !self.has_own_regions {
            let mut map = vec!['.'; self.board.cell_count()];
            for (region, label) in self.regions.iter().zip(('0'..='9').chain('a'..)) {
                for &(row, column) in region {
                    map[self.board.cell(row - 1, column - 1).index()] = label;
                }
            }
            list.add_words("regions", &[String::from_iter(map)], &[])?;
        }
        for piece in &self.further_pieces {
            list.add("extra-region", &[], piece)?;
        }
        Ok(())
    }

    /// Adds the rules of an item that concerns the whole board.
    pub fn add_rule_of(&self, item: &IssItem, list: &mut RuleList) -> Result<(), ExchangeError> {
        if let Some((_, names)) = SWITCHES.iter().find(|(kind, _)| *kind == item.kind)
            && item.arguments.is_empty()
        {
            for name in *names {
                list.add(name, &[], &[])?;
            }
            return Ok(());
        }
        match (item.kind, &item.arguments[..]) {
            // These have been read with the board, or change no solution on a square one.
            ("Shape" | "NoBoxes" | "Jigsaw" | "SearchPriority" | "RegionSameValues", _) => {}
            ("RegionSize", [size]) if size.parse() == Ok(self.board.shape().side()) => {}
            ("Diagonal", ["1"]) => list.add("diagonal+", &[], &[])?,
            ("Diagonal", ["-1"]) => list.add("diagonal-", &[], &[])?,
            ("FullRankTies", ["only-unclued"]) => {}
            ("FullRankTies", ["none"]) => list.add("no-rank-ties", &[], &[])?,
            ("FullRankTies", ["any"]) => list.add("rank-ties", &[], &[])?,
            ("DisjointSets", []) => self.add_disjoint_sets(list)?,
            ("Windoku", []) => self.add_windows(list)?,
            ("Var" | "Doppelganger" | "ConnectedValues" | "RegionSize" | "YinYang", _) => {
                return Err(Unsupported(format!("`{}`", item.kind)));
            }
            (kind, _) if kind.starts_with("Chaos") => {
                return Err(Unsupported(format!("`{}`", excerpt(kind))));
            }
            _ => return Err(item.malformed()),
        }
        Ok(())
    }

    /// The disjoint sets follow the usual boxes, even on a board without boxes or with other regions. A
    /// prime side has no usual boxes, and so no sets.
    fn add_disjoint_sets(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        let board = &self.board;
        if self.has_boxes && !self.has_own_regions {
            list.add("disjoint", &[], &[])?;
        } else if board.shape().height() > 1 {
            let mut sets = BTreeMap::<_, Vec<Coordinates>>::new();
            for cell in board.cells() {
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
    fn add_windows(&self, list: &mut RuleList) -> Result<(), ExchangeError> {
        let width = self.board.shape().width();
        let height = self.board.shape().height();
        let side = self.board.shape().side();
        if width == height {
            return Ok(list.add("windoku", &[], &[])?);
        }
        let starts = |length: usize| (2..=side - length).step_by(length + 1);
        for top in starts(height) {
            for left in starts(width) {
                let window: Vec<Coordinates> =
                    (0..side).map(|i| (top + i / width, left + i % width)).collect();
                list.add("extra-region", &[], &window)?;
            }
        }
        Ok(())
    }
}

fn all_of<'a>(kind: &'a str, items: &'a [IssItem]) -> impl Iterator<Item = &'a IssItem<'a>> {
    items.iter().filter(move |item| item.kind == kind)
}

fn shape_of(items: &[IssItem], grid: Option<&Puzzle>) -> Result<Shape, ExchangeError> {
    let mut known = grid.map(Puzzle::shape);
    for item in all_of("Shape", items) {
        let shape = stated_shape(item)?;
        if known.is_some_and(|known| known != shape) {
            return Err(item.unclear("contradicts the grid or `Shape` before it"));
        }
        known = Some(shape);
    }
    match known {
        Some(shape) => Ok(shape),
        None => Ok(Shape::new(3, 3)?),
    }
}

/// The arguments are the size, the values and the type of board. The last two may be left out.
fn stated_shape(item: &IssItem) -> Result<Shape, ExchangeError> {
    let argument = |index: usize| item.arguments.get(index).copied().unwrap_or_default();
    let size = argument(0);
    let values = argument(1);
    let board_type = argument(2);
    let (rows, columns) = size.split_once('x').ok_or_else(|| item.malformed())?;
    if rows != columns {
        return Err(Unsupported(format!("a board of {}", excerpt(size))));
    }
    // The values are written as `9` or as `1-9`.
    let highest = values.trim_start_matches("1-");
    if !highest.is_empty() && highest != rows {
        return Err(Unsupported(format!("a board with the values `{}`", excerpt(values))));
    }
    if !matches!(board_type, "" | "Sudoku") {
        return Err(Unsupported(format!("a board of the type `{}`", excerpt(board_type))));
    }
    match rows.parse() {
        Ok(side @ 1..=MAX_SIDE) if item.arguments.len() <= 3 => Ok(Shape::usual_or_latin(side)?),
        _ => Err(item.malformed()),
    }
}

/// The layout has a label for each cell. The cells that are in no piece share a label too, so one label
/// may have other than N cells.
fn pieces_of(jigsaw: &IssItem, board: &Board) -> Result<Vec<Vec<Coordinates>>, ExchangeError> {
    let layout = match jigsaw.arguments[..] {
        [layout] | [_, layout] if layout.is_ascii() && layout.len() == board.cell_count() => layout,
        _ => return Err(jigsaw.malformed()),
    };
    let mut by_label = BTreeMap::<u8, Vec<Coordinates>>::new();
    for (cell, label) in board.cells().zip(layout.bytes()) {
        by_label.entry(label).or_default().push(board.place(cell));
    }
    let (pieces, rest): (Vec<_>, Vec<_>) =
        by_label.into_values().partition(|places| places.len() == board.shape().side());
    if rest.len() > 1 {
        return Err(jigsaw.unclear("has pieces of the wrong size"));
    }
    Ok(pieces)
}

/// A mark within `Or` may or may not hold, so it is unclear whether its cells count as marked.
fn check_strict_marks(items: &[IssItem]) -> Result<(), ExchangeError> {
    for (kind, marks) in STRICT {
        if let Some(strict) = all_of(kind, items).next()
            && has_within_or(items, &marks)
        {
            return Err(strict.unclear("cannot go with one of its marks inside `Or`"));
        }
    }
    Ok(())
}

/// Whether an item of one of these types stands within an `Or`, at any depth.
fn has_within_or(items: &[IssItem], kinds: &[&str]) -> bool {
    items.iter().any(|item| match item.kind {
        "Or" => has_any(&item.children, kinds),
        _ => has_within_or(&item.children, kinds),
    })
}

fn has_any(items: &[IssItem], kinds: &[&str]) -> bool {
    items.iter().any(|item| kinds.contains(&item.kind) || has_any(&item.children, kinds))
}

/// Fails if two `FullRankTies` disagree. A later one replaces an earlier sibling, so there are two only
/// if they stood in different containers.
fn check_rank_ties(items: &[IssItem]) -> Result<(), ExchangeError> {
    let all: Vec<&IssItem> = all_of("FullRankTies", items).collect();
    if all.windows(2).any(|pair| pair[0].arguments != pair[1].arguments) {
        return Err(Malformed("a text with two different `FullRankTies`".into()));
    }
    Ok(())
}
