//! The numbers and cells in the arguments of one item.

use super::cells::{IssGroup, NamedCell};
use super::item::IssItem;
use super::layout::IssLayout;
use super::pattern::Patterns;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::rule_list::RuleList;
use crate::grid::Coordinates;

/// The most bytes of rules that a text may grow to, through `Replicate` or a key that many lines share.
pub(super) const MAX_BYTES: usize = 32 << 20;

pub(super) fn too_large() -> ExchangeError {
    ExchangeError::Limit("the size of the rules in bytes", MAX_BYTES)
}

/// How far `Replicate` moves each cell.
#[derive(Clone, Copy)]
pub(super) struct Displacement {
    pub down: isize,
    pub right: isize,
    /// The group of its origin. Each cell has to lie in that, both before and after the move.
    pub group: IssGroup,
}

impl Displacement {
    fn apply(self, cell: NamedCell) -> Option<Coordinates> {
        let (row, column) = cell.place;
        let moved = (row.checked_add_signed(self.down)?, column.checked_add_signed(self.right)?);
        let stays_in_group = cell.group == self.group && self.group.index_of(moved).is_some();
        stays_in_group.then_some(moved)
    }
}

/// One item about some cells, all that its meaning depends on, and the rules that it has given so far.
pub(super) struct ItemReader<'a> {
    pub item: &'a IssItem<'a>,
    pub layout: &'a IssLayout,
    /// `None` outside any `Replicate`.
    pub shift: Option<Displacement>,
    pub patterns: &'a mut Patterns,
    pub list: RuleList,
}

impl ItemReader<'_> {
    pub fn number(&self, word: &str) -> Result<i64, ExchangeError> {
        self.item.number(word)
    }

    pub fn numbers(&self, words: &[&str]) -> Result<Vec<i64>, ExchangeError> {
        words.iter().map(|word| self.number(word)).collect()
    }

    pub fn place(&self, name: &str) -> Result<Coordinates, ExchangeError> {
        let cell = self.layout.cells.find(name).ok_or_else(|| self.item.no_such_cell(name))?;
        let Some(shift) = self.shift else { return Ok(cell.place) };
        let fault = "has a copy that leaves the board or the `Var` in which its `Replicate` starts";
        shift.apply(cell).ok_or_else(|| self.item.unclear(fault))
    }

    pub fn places(&self, names: &[&str]) -> Result<Vec<Coordinates>, ExchangeError> {
        names.iter().map(|name| self.place(name)).collect()
    }

    /// Adds one of our rules, on cells that have ISS's names.
    pub fn add(
        &mut self,
        name: &str,
        numbers: &[i64],
        cells: &[&str],
    ) -> Result<(), ExchangeError> {
        let places = self.places(cells)?;
        Ok(self.list.add(name, numbers, &places)?)
    }
}
