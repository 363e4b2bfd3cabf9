//! SudokuMaker's dots and XV marks, and the negative rules that hold where there is none.
//!
//! Our negative rules spare every marked edge, and SudokuMaker's only some. So a marked edge that is
//! not spared there gets the ban as a `pair` rule of its own.

use std::collections::HashSet;

use super::constraint::{MakerConstraint, kinds};
use crate::format::exchange::error::ExchangeError;
use crate::format::exchange::rule_list::RuleList;
use crate::grid::{Board, Coordinates};

/// Each negative rule is compared with every mark, so a puzzle may have only so many.
const MAX_NEGATIVE_RULES: usize = 16;

/// What a mark's number says about the values on its two sides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EdgeRelation {
    Difference,
    Ratio,
    Sum,
}

impl EdgeRelation {
    fn of(constraint: &MakerConstraint) -> Option<Self> {
        match constraint.kind {
            kinds::NON_CONSECUTIVE | kinds::DIFFERENCE => Some(Self::Difference),
            kinds::RATIO => Some(Self::Ratio),
            kinds::XV => Some(Self::Sum),
            _ => None,
        }
    }

    fn holds(self, number: i64, a: i64, b: i64) -> bool {
        match self {
            Self::Difference => (a - b).abs() == number,
            Self::Ratio => a.max(b) == number * a.min(b),
            Self::Sum => a + b == number,
        }
    }
}

struct EdgeClue {
    relation: EdgeRelation,
    number: i64,
    edge: [Coordinates; 2],
    /// Its constraint asks that its dots lift the negative rules of the other colour.
    overrides_other_colour: bool,
}

impl EdgeClue {
    /// The editor writes 0 for an XV mark whose letter has not been chosen.
    fn is_blank(&self) -> bool {
        self.relation == EdgeRelation::Sum && self.number == 0
    }

    /// Whether two of the board's values fit the mark and also pass the test.
    fn allows_any(&self, board: &Board, test: impl Fn(i64, i64) -> bool) -> bool {
        let values = || board.numbers();
        values().any(|a| values().any(|b| self.relation.holds(self.number, a, b) && test(a, b)))
    }

    /// Whether SudokuMaker spares the mark's edge from the negative rule of another constraint.
    fn lifts(&self, banned: EdgeRelation) -> bool {
        match (self.relation, banned) {
            (EdgeRelation::Difference, EdgeRelation::Difference) => self.number == 1,
            (EdgeRelation::Difference, EdgeRelation::Ratio)
            | (EdgeRelation::Ratio, EdgeRelation::Difference) => self.overrides_other_colour,
            _ => false,
        }
    }
}

fn marks_of(constraint: &MakerConstraint) -> Result<Vec<EdgeClue>, ExchangeError> {
    let Some(relation) = EdgeRelation::of(constraint) else { return Ok(Vec::new()) };
    let overrides_other_colour = match relation {
        EdgeRelation::Difference => constraint.flag_or("overrideNegativeRatios", true)?,
        EdgeRelation::Ratio => constraint.flag_or("overrideNegativeDifferences", true)?,
        EdgeRelation::Sum => false,
    };
    let mut marks = Vec::new();
    for clue in constraint.items("clues")? {
        let number = constraint.number(&clue["value"])?;
        let edge = constraint.edge(clue)?;
        marks.push(EdgeClue { relation, number, edge, overrides_other_colour });
    }
    Ok(marks)
}

/// The differences, ratios or sums that the constraint's negative rule bans. Empty if it has none.
fn banned_by(constraint: &MakerConstraint) -> Result<Vec<i64>, ExchangeError> {
    if constraint.kind == kinds::NON_CONSECUTIVE {
        return Ok(vec![1]);
    }
    constraint.numbers(&constraint.json["negative"])
}

/// Adds the rules of a constraint of dots or of XV marks, or of the non-consecutive rule.
pub(super) fn add(
    constraint: &MakerConstraint,
    all: &[MakerConstraint],
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    for mark in marks_of(constraint)? {
        match (mark.relation, mark.number) {
            (EdgeRelation::Difference, 1) => list.add("white-dot", &[], &mark.edge)?,
            (EdgeRelation::Difference, number) => list.add("white-dot", &[number], &mark.edge)?,
            (EdgeRelation::Ratio, 2) => list.add("black-dot", &[], &mark.edge)?,
            (EdgeRelation::Ratio, number) => list.add("black-dot", &[number], &mark.edge)?,
            (EdgeRelation::Sum, 10) => list.add("x", &[], &mark.edge)?,
            (EdgeRelation::Sum, 5) => list.add("v", &[], &mark.edge)?,
            _ if mark.is_blank() => {}
            _ => return Err(constraint.malformed()),
        }
    }
    let banned = banned_by(constraint)?;
    match EdgeRelation::of(constraint) {
        Some(relation) if !banned.is_empty() => add_ban(constraint, relation, &banned, all, list),
        _ => Ok(()),
    }
}

/// Adds our negative rule, and a `pair` rule for each edge that it spares and SudokuMaker does not.
fn add_ban(
    constraint: &MakerConstraint,
    relation: EdgeRelation,
    banned: &[i64],
    all: &[MakerConstraint],
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    let has_ban = |other: &&MakerConstraint| banned_by(other).is_ok_and(|ban| !ban.is_empty());
    if all.iter().filter(has_ban).count() > MAX_NEGATIVE_RULES {
        return Err(ExchangeError::Limit("the number of negative rules", MAX_NEGATIVE_RULES));
    }
    let own_marks = marks_of(constraint)?;
    if own_marks.iter().any(EdgeClue::is_blank) {
        return Err(constraint.unclear("lifts its negative rule at a mark that is blank"));
    }
    let spared = marks_that_we_spare(relation, all)?;

    let is_non_consecutive = constraint.kind == kinds::NON_CONSECUTIVE;
    match relation {
        EdgeRelation::Difference if is_non_consecutive && spared.is_empty() => {
            list.add("anti-consecutive", &[], &[])?;
        }
        EdgeRelation::Difference if is_non_consecutive => list.add("non-consecutive", &[], &[])?,
        EdgeRelation::Difference => list.add("negative-difference", banned, &[])?,
        EdgeRelation::Ratio => list.add("negative-ratio", banned, &[])?,
        EdgeRelation::Sum => list.add("negative-xv", banned, &[])?,
    }

    let is_banned = |a, b| banned.iter().any(|&number| relation.holds(number, a, b));
    // The edges that need no further rule. At first, those are the ones that SudokuMaker spares too.
    let mut settled: HashSet<[Coordinates; 2]> = own_marks.iter().map(|mark| mark.edge).collect();
    settled.extend(spared.iter().filter(|mark| mark.lifts(relation)).map(|mark| mark.edge));
    for mark in &spared {
        let is_unsettled = settled.insert(mark.edge);
        // Where one mark rules out every banned pair, the ban adds nothing, whatever other marks say.
        if is_unsettled && mark.allows_any(constraint.board, is_banned) {
            list.add_table("pair", |a, b| !is_banned(a, b), &mark.edge)?;
        }
    }
    Ok(())
}

/// Our negative rule for sums spares every XV mark, and those for differences and ratios spare
/// every dot.
fn marks_that_we_spare(
    banned: EdgeRelation,
    all: &[MakerConstraint],
) -> Result<Vec<EdgeClue>, ExchangeError> {
    let bans_sums = banned == EdgeRelation::Sum;
    let mut spared = Vec::new();
    for constraint in all {
        for mark in marks_of(constraint)? {
            let is_xv = mark.relation == EdgeRelation::Sum;
            if is_xv == bans_sums && !mark.is_blank() {
                spared.push(mark);
            }
        }
    }
    Ok(spared)
}
