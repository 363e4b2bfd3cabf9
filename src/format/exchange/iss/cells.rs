//! ISS's names for cells, and where those cells lie on our board.
//!
//! Each `Var` adds a *group* of cells that lie in no house. They become our extra cells. The groups
//! stand below the board in the order of their names, each from column 1 and below an empty row. So a
//! cell has neighbours only in its own group, and places sort in the order in which ISS numbers them.

use std::collections::BTreeMap;

use super::item::{IssItem, all_of};
use super::shape::{parse_count, parse_size};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::places::GridSize;
use crate::grid::{CellBlock, Coordinates};

/// ISS writes a row or column from 1 to 16 as one character: `1` to `9`, and then `a` to `g`.
pub(super) const COORDINATE_BASE: u32 = 17;

/// The cells of the board, or those of one `Var`. They fill rows from the left, and the last row may be
/// short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct IssGroup {
    first_row: usize,
    columns: usize,
    count: usize,
}

impl IssGroup {
    /// The place of the cell with this index, counted from 0 in reading order.
    pub fn place(self, index: usize) -> Option<Coordinates> {
        let place = (self.first_row + index / self.columns, 1 + index % self.columns);
        (index < self.count).then_some(place)
    }

    /// The inverse of [`Self::place`].
    pub fn index_of(self, (row, column): Coordinates) -> Option<usize> {
        let index = row.checked_sub(self.first_row)? * self.columns + column.checked_sub(1)?;
        (column <= self.columns && index < self.count).then_some(index)
    }

    pub fn places(self) -> Vec<Coordinates> {
        (0..self.count).filter_map(|index| self.place(index)).collect()
    }

    /// Its full rows, and then its short one.
    fn blocks(self) -> Vec<CellBlock> {
        let full_rows = self.count / self.columns;
        let left_over = self.count % self.columns;
        let mut blocks = Vec::new();
        if full_rows > 0 {
            blocks.push(CellBlock::new((self.first_row, 1), full_rows, self.columns));
        }
        if left_over > 0 {
            blocks.push(CellBlock::new((self.first_row + full_rows, 1), 1, left_over));
        }
        blocks
    }

    fn last_row(self) -> usize {
        self.first_row + (self.count - 1) / self.columns
    }
}

/// A cell that a name stands for.
#[derive(Clone, Copy)]
pub(super) struct NamedCell {
    pub place: Coordinates,
    pub group: IssGroup,
}

/// All the cells of one text.
pub(super) struct IssCells {
    pub board: IssGroup,
    /// By the start that their cells' names share, such as `VA`.
    groups: BTreeMap<String, IssGroup>,
}

impl IssCells {
    pub fn of(items: &[IssItem], size: GridSize) -> Result<Self, ExchangeError> {
        let mut groups = BTreeMap::new();
        for item in all_of("Var", items) {
            let (name, group) = group_of(item, size.columns).ok_or_else(|| item.malformed())?;
            if groups.insert(name, group).is_some() {
                return Err(item.unclear("has the name of another `Var`"));
            }
        }
        let mut last_row = size.rows;
        for group in groups.values_mut() {
            group.first_row = last_row + 2;
            last_row = group.last_row();
        }
        let count = size.rows * size.columns;
        Ok(Self { board: IssGroup { first_row: 1, columns: size.columns, count }, groups })
    }

    /// Where the cells of every `Var` lie.
    pub fn extra_blocks(&self) -> Vec<CellBlock> {
        self.groups.values().flat_map(|group| group.blocks()).collect()
    }

    /// The group with a name such as `VA`. The board's name is empty.
    pub fn group(&self, name: &str) -> Option<IssGroup> {
        if name.is_empty() { Some(self.board) } else { self.groups.get(name).copied() }
    }

    /// The cell with a name such as `R1Ca`, which is our `r1c10`, or `VA2`.
    pub fn find(&self, name: &str) -> Option<NamedCell> {
        if let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() {
            let row = char::from(row).to_digit(COORDINATE_BASE)? as usize;
            let column = char::from(column).to_digit(COORDINATE_BASE)? as usize;
            self.board.index_of((row, column))?;
            return Some(NamedCell { place: (row, column), group: self.board });
        }
        let group_name = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let group = *self.groups.get(group_name)?;
        let index = match (&name[group_name.len()..], group.count) {
            // The only cell of a group has no number.
            ("", 1) => 0,
            (_, 1) => return None,
            (number, _) => parse_count(number)? - 1,
        };
        Some(NamedCell { place: group.place(index)?, group })
    }
}

/// The name and the cells of a `Var`, whose first row is still to be chosen. Its arguments are some
/// capital letters, a label, and a count or a size such as `2x3`. The last two may be left out.
fn group_of(var: &IssItem, board_columns: usize) -> Option<(String, IssGroup)> {
    let (letters, size) = match var.arguments[..] {
        [letters] | [letters, _] | [letters, _, ""] => (letters, "1"),
        [letters, _, size] => (letters, size),
        _ => return None,
    };
    if letters.is_empty() || !letters.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    let (count, columns) = match parse_size(size) {
        Some(GridSize { rows, columns }) => (rows * columns, columns),
        None => (parse_count(size)?, board_columns),
    };
    Some((format!("V{letters}"), IssGroup { first_row: 0, columns, count }))
}
