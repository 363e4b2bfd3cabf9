//! ISS's `Or`, `And` and `Replicate`, expanded into rules.

use super::item::IssItem;
use super::layout::{IssLayout, concerns_whole_board};
use super::pattern::Patterns;
use super::reader::{Displacement, MAX_BYTES, place_of, too_large};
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
            "Replicate" => self.replicate(item, shift.unwrap_or_default()),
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
        let rules =
            local::rules_of(item, self.layout, shift.unwrap_or_default(), &mut self.patterns)?;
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
        outer: Displacement,
    ) -> Result<Vec<Rule>, ExchangeError> {
        let (origin, targets) = self.origin_and_targets(item).ok_or_else(|| item.malformed())?;
        if targets.is_empty() {
            // There is no copy to make, but a faulty child is an error all the same.
            self.all(&item.children, Some(outer))?;
        }
        let mut rules = Vec::new();
        let (origin_row, origin_column) = origin;
        for (row, column) in targets {
            let shift = Displacement {
                down: outer.down + row as isize - origin_row as isize,
                right: outer.right + column as isize - origin_column as isize,
            };
            rules.extend(self.all(&item.children, Some(shift))?);
        }
        Ok(rules)
    }

    /// Bit i of the first argument stands for the i-th cell after the origin, in reading order.
    fn origin_and_targets(&self, item: &IssItem) -> Option<(Coordinates, Vec<Coordinates>)> {
        let board = &self.layout.board;
        let (bits, origin) = match item.arguments[..] {
            [] => ("", (1, 1)),
            [bits] | [bits, ""] => (bits, (1, 1)),
            [bits, origin] => (bits, place_of(origin, Displacement::default())?),
            _ => return None,
        };
        let places = board.cells().map(|cell| board.place(cell));
        let from_origin: Vec<Coordinates> = places.skip_while(|&place| place != origin).collect();
        let mut targets = Vec::new();
        for (offset, is_set) in keys::bits(bits)?.into_iter().enumerate() {
            if is_set {
                targets.push(*from_origin.get(offset)?);
            }
        }
        Some((origin, targets))
    }
}
