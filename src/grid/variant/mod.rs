//! Variant rules: from a line of text to houses and constraints.
//!
//! [`rule`] has the syntax. [`catalogue`] has a row for each rule, which says what it means by
//! calling the methods of [`lowering`], or one of the [`automata`]. This file joins the two.

mod automata;
mod catalogue;
mod lowering;
mod rule;

use super::{Cell, Shape};
use catalogue::RuleKind;
pub(super) use lowering::Lowered;
use lowering::Lowering;
pub use rule::RuleError;
use rule::{Fault, words};
pub(crate) use rule::{Place, Rule, parse_cell_name};

/// The kind that the text's first word names.
fn kind_of(text: &str) -> Result<&'static RuleKind, RuleError> {
    let name = words(text).next().unwrap_or_default();
    let unknown = || Fault::Unknown { hint: catalogue::hint(&rule::start_of(name)) }.in_rule(text);
    catalogue::find(name).ok_or_else(unknown)
}

impl Rule {
    pub fn parse(text: &str, shape: Shape) -> Result<Self, RuleError> {
        let arguments: Vec<&str> = words(text).skip(1).collect();
        kind_of(text)?.syntax.parse(&arguments, shape).map_err(|fault| fault.in_rule(text))
    }

    /// A rule that has only numbers and cells, or a number and a place outside the grid.
    pub fn new(
        name: &str,
        numbers: &[i64],
        places: &[Place],
        shape: Shape,
    ) -> Result<Self, RuleError> {
        kind_of(name)?.syntax.with(numbers, places, shape).map_err(|fault| fault.in_rule(name))
    }

    /// The regions that replace the boxes, from a label for each cell. `.` is in no region.
    pub fn map(labels: &[&str], shape: Shape) -> Result<Self, RuleError> {
        let name = "regions";
        kind_of(name)?.syntax.parse(labels, shape).map_err(|fault| fault.in_rule(name))
    }

    pub fn is_name(word: &str) -> bool {
        catalogue::find(word).is_some()
    }

    /// Fails unless the text starts with the name of a rule.
    pub fn check_name(text: &str) -> Result<(), RuleError> {
        kind_of(text).map(drop)
    }

    /// Whether the text is a rule's name with arguments, right or wrong, and not a sentence that starts
    /// with such a name.
    pub fn looks_like_one(text: &str) -> bool {
        let is_argument =
            |word: &str| word.contains(|c: char| c.is_ascii_digit()) || word.len() >= 16;
        let mut words = words(text);
        words.next().is_some_and(Self::is_name) && words.next().is_none_or(is_argument)
    }
}

pub(super) fn lower(
    shape: Shape,
    regions: &[Vec<Cell>],
    rules: &[Rule],
) -> Result<Lowered, RuleError> {
    let mut lowering = Lowering::new(shape, regions, rules);
    for (place, rule) in rules.iter().enumerate() {
        lowering.place = place;
        let lower = kind_of(rule.name())?.lower;
        lower(&mut lowering, rule).map_err(|fault| fault.in_rule(rule.text()))?;
    }
    Ok(lowering.out)
}
