//! ISS's `Or`, `And` and `Replicate`, expanded into rules.

use super::cells::NamedCell;
use super::global::concerns_whole_board;
use super::item::IssItem;
use super::layout::IssLayout;
use super::pattern::Patterns;
use super::reader::{Displacement, MAX_BYTES, too_large};
use super::{keys, local, outside};
use crate::format::exchange::error::ExchangeError;
use crate::grid::{Coordinates, Rule};

/// What an item counts for towards `MAX_BYTES`, even if it states nothing.
const BYTES_PER_ITEM: usize = 64;

/// Turns the items of one text into rules, and keeps count of their size.
pub(super) struct Expander<'a> {
    layout: &'a IssLayout,
    patterns: Patterns,
    /// What the items and rules so far count for towards `MAX_BYTES`.
    bytes: usize,
}

impl<'a> Expander<'a> {
    pub fn new(layout: &'a IssLayout) -> Self {
        Self { layout, patterns: Patterns::default(), bytes: 0 }
    }

    /// For an item at the top that does not concern the whole board.
    pub fn rules_of(&mut self, item: &IssItem) -> Result<Vec<Rule>, ExchangeError> {
        self.expand(item, None)
    }

    /// `shift` is `None` outside any `Replicate`.
    fn expand(
        &mut self,
        item: &IssItem,
        shift: Option<Displacement>,
    ) -> Result<Vec<Rule>, ExchangeError> {
        self.bytes += BYTES_PER_ITEM + item.arguments.iter().map(|word| word.len()).sum::<usize>();
        if self.bytes > MAX_BYTES {
            return Err(too_large());
        }
        match item.kind {
            "And" => self.all(&item.children, shift),
            "Or" => Ok(vec![self.any(&item.children, shift)?]),
            "Replicate" => self.replicate(item, shift),
            _ => self.on_cells(item, shift),
        }
    }

    fn on_cells(
        &mut self,
        item: &IssItem,
        shift: Option<Displacement>,
    ) -> Result<Vec<Rule>, ExchangeError> {
        if concerns_whole_board(item) {
            return Err(item.unclear("cannot stand within `Or`, `And` or `Replicate`"));
        }
        if shift.is_some() && outside::is_clue(item) {
            return Err(item.unclear("cannot stand within `Replicate`"));
        }
        let rules = local::rules_of(item, self.layout, shift, &mut self.patterns)?;
        self.bytes += rules.iter().map(|rule| rule.text().len()).sum::<usize>();
        Ok(rules)
    }

    fn all(
        &mut self,
        items: &[IssItem],
        shift: Option<Displacement>,
    ) -> Result<Vec<Rule>, ExchangeError> {
        let mut rules = Vec::new();
        for item in items {
            rules.extend(self.expand(item, shift)?);
        }
        Ok(rules)
    }

    /// Each item is one alternative, however many rules it takes.
    fn any(
        &mut self,
        items: &[IssItem],
        shift: Option<Displacement>,
    ) -> Result<Rule, ExchangeError> {
        let mut alternatives = Vec::new();
        for item in items {
            let mut rules = self.expand(item, shift)?;
            match rules.len() {
                0 if local::is_list_of_constraints(item) => {}
                1 => alternatives.push(rules.remove(0)),
                _ => alternatives.push(Rule::of_parts("and", rules)?),
            }
        }
        Ok(Rule::of_parts("or", alternatives)?)
    }

    /// Makes a copy of the children for each target cell, shifted by the step from the origin to that
    /// target. `outer` is the shift of any `Replicate` around this one.
    fn replicate(
        &mut self,
        item: &IssItem,
        outer: Option<Displacement>,
    ) -> Result<Vec<Rule>, ExchangeError> {
        let (origin, targets) = self.origin_and_targets(item)?;
        let outer = outer.unwrap_or(Displacement { down: 0, right: 0, group: origin.group });
        if outer.group != origin.group {
            return Err(item.unclear("starts in other cells than the `Replicate` around it"));
        }
        if targets.is_empty() {
            // There is no copy to make, but a faulty child is an error all the same.
            self.all(&item.children, Some(outer))?;
        }
        let mut rules = Vec::new();
        let (origin_row, origin_column) = origin.place;
        for (row, column) in targets {
            let shift = Displacement {
                down: outer.down + row as isize - origin_row as isize,
                right: outer.right + column as isize - origin_column as isize,
                group: origin.group,
            };
            rules.extend(self.all(&item.children, Some(shift))?);
        }
        Ok(rules)
    }

    /// Bit i of the first argument stands for the i-th cell after the origin, in the origin's group and
    /// in reading order.
    fn origin_and_targets(
        &self,
        item: &IssItem,
    ) -> Result<(NamedCell, Vec<Coordinates>), ExchangeError> {
        let (bits, name) = match item.arguments[..] {
            [] => ("", "R1C1"),
            [bits] | [bits, ""] => (bits, "R1C1"),
            [bits, name] => (bits, name),
            _ => return Err(item.malformed()),
        };
        let origin = self.layout.cells.find(name).ok_or_else(|| item.no_such_cell(name))?;
        let start = origin.group.index_of(origin.place).ok_or_else(|| item.malformed())?;
        let bits = keys::bits(bits).ok_or_else(|| item.malformed())?;
        let mut targets = Vec::new();
        for (offset, is_set) in bits.into_iter().enumerate() {
            if is_set {
                targets.push(origin.group.place(start + offset).ok_or_else(|| item.malformed())?);
            }
        }
        Ok((origin, targets))
    }
}
