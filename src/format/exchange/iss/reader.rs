//! The numbers and cells in the arguments of one item.

use super::item::IssItem;
use super::layout::IssLayout;
use super::pattern::Patterns;
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::rule_list::RuleList;
use crate::grid::Coordinates;

/// The most bytes of rules that a text may grow to, through `Replicate` or a key that many lines share.
pub(super) const MAX_BYTES: usize = 32 << 20;

/// ISS writes a row or column from 1 to 16 as one character: `1` to `9`, and then `a` to `g`.
pub(super) const COORDINATE_BASE: u32 = 17;

pub(super) fn too_large() -> ExchangeError {
    ExchangeError::Limit("the size of the rules in bytes", MAX_BYTES)
}

/// How far `Replicate` moves each cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Displacement {
    pub down: isize,
    pub right: isize,
}

/// The place of a name such as `R1Ca`, after the shift. Our own name for that cell is `r1c10`.
pub(super) fn place_of(name: &str, shift: Displacement) -> Option<Coordinates> {
    let [b'R' | b'r', row, b'C' | b'c', column] = *name.as_bytes() else { return None };
    let row = char::from(row).to_digit(COORDINATE_BASE)? as usize;
    let column = char::from(column).to_digit(COORDINATE_BASE)? as usize;
    Some((row.checked_add_signed(shift.down)?, column.checked_add_signed(shift.right)?))
}

/// One item about some cells, all that its meaning depends on, and the rules that it has given so far.
pub(super) struct ItemReader<'a> {
    pub item: &'a IssItem<'a>,
    pub layout: &'a IssLayout,
    pub shift: Displacement,
    pub patterns: &'a mut Patterns,
    pub list: RuleList,
}

impl ItemReader<'_> {
    pub fn number(&self, word: &str) -> Result<i64, ExchangeError> {
        word.parse::<u32>().map(i64::from).map_err(|_| self.item.malformed())
    }

    pub fn numbers(&self, words: &[&str]) -> Result<Vec<i64>, ExchangeError> {
        words.iter().map(|word| self.number(word)).collect()
    }

    pub fn place(&self, name: &str) -> Result<Coordinates, ExchangeError> {
        place_of(name, self.shift).ok_or_else(|| self.item.malformed())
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
