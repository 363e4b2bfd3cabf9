//! SudokuMaker's dots and XV marks, and the negative rules that hold where there is none.
//!
//! Our negative rules spare every marked edge, and SudokuMaker's only some. So a marked edge that is
//! not spared there gets the ban as a `pair` rule of its own.

use std::collections::HashSet;

use super::constraint::{Constraint, kinds};
use crate::format::exchange::found::ExchangeError;
use crate::format::exchange::rule_list::RuleList;
use crate::grid::Place;

/// Each negative rule is compared with every mark, so a puzzle may have only so many.
const MAX_NEGATIVE_RULES: usize = 16;

/// What a mark's number says about the values on its two sides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Relation {
    Difference,
    Ratio,
    Sum,
}

impl Relation {
    fn of(constraint: &Constraint) -> Option<Self> {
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
    relation: Relation,
    number: i64,
    edge: [Place; 2],
    /// Its constraint asks that its dots lift the negative rules of the other colour.
    overrides_other_colour: bool,
}

impl EdgeClue {
    /// The editor writes 0 for an XV mark whose letter has not been chosen.
    fn is_blank(&self) -> bool {
        self.relation == Relation::Sum && self.number == 0
    }

    /// Whether it lifts a negative rule of another constraint than its own.
    fn lifts(&self, banned: Relation) -> bool {
        match (self.relation, banned) {
            (Relation::Difference, Relation::Difference) => self.number == 1,
            (Relation::Difference, Relation::Ratio) | (Relation::Ratio, Relation::Difference) => {
                self.overrides_other_colour
            }
            _ => false,
        }
    }
}

fn marks_of(constraint: &Constraint) -> Result<Vec<EdgeClue>, ExchangeError> {
    let Some(relation) = Relation::of(constraint) else { return Ok(Vec::new()) };
    let overrides_other_colour = match relation {
        Relation::Difference => constraint.flag("overrideNegativeRatios", true)?,
        Relation::Ratio => constraint.flag("overrideNegativeDifferences", true)?,
        Relation::Sum => false,
    };
    let mut marks = Vec::new();
    for clue in constraint.items("clues")? {
        let number = constraint.number(&clue["value"])?;
        marks.push(EdgeClue {
            relation,
            number,
            edge: constraint.edge(clue)?,
            overrides_other_colour,
        });
    }
    Ok(marks)
}

/// The numbers that its negative rule bans.
fn banned_by(constraint: &Constraint) -> Result<Vec<i64>, ExchangeError> {
    if constraint.kind == kinds::NON_CONSECUTIVE {
        return Ok(vec![1]);
    }
    constraint.numbers(&constraint.json["negative"])
}

/// For a constraint of dots, of XV marks, or the non-consecutive rule.
pub(super) fn add(
    constraint: &Constraint,
    all: &[Constraint],
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    for mark in marks_of(constraint)? {
        match (mark.relation, mark.number) {
            (Relation::Difference, 1) => list.add("white-dot", &[], &mark.edge)?,
            (Relation::Difference, number) => list.add("white-dot", &[number], &mark.edge)?,
            (Relation::Ratio, 2) => list.add("black-dot", &[], &mark.edge)?,
            (Relation::Ratio, number) => list.add("black-dot", &[number], &mark.edge)?,
            (Relation::Sum, 10) => list.add("x", &[], &mark.edge)?,
            (Relation::Sum, 5) => list.add("v", &[], &mark.edge)?,
            _ if mark.is_blank() => {}
            _ => return Err(constraint.malformed()),
        }
    }
    let banned = banned_by(constraint)?;
    match Relation::of(constraint) {
        Some(relation) if !banned.is_empty() => add_ban(constraint, relation, &banned, all, list),
        _ => Ok(()),
    }
}

fn add_ban(
    constraint: &Constraint,
    relation: Relation,
    banned: &[i64],
    all: &[Constraint],
    list: &mut RuleList,
) -> Result<(), ExchangeError> {
    let is_negative = |other: &&Constraint| banned_by(other).is_ok_and(|all| !all.is_empty());
    if all.iter().filter(is_negative).count() > MAX_NEGATIVE_RULES {
        return Err(ExchangeError::Limit("the number of negative rules", MAX_NEGATIVE_RULES));
    }
    let own = marks_of(constraint)?;
    if own.iter().any(EdgeClue::is_blank) {
        return Err(constraint.unclear("lifts its negative rule at a mark that is blank"));
    }
    // The marks that our rule spares.
    let mut marks = Vec::new();
    for other in all {
        marks.extend(marks_of(other)?);
    }
    let is_sum = relation == Relation::Sum;
    marks.retain(|mark| (mark.relation == Relation::Sum) == is_sum && !mark.is_blank());

    let is_non_consecutive = constraint.kind == kinds::NON_CONSECUTIVE;
    match relation {
        Relation::Difference if is_non_consecutive && marks.is_empty() => {
            list.add("anti-consecutive", &[], &[])?;
        }
        Relation::Difference if is_non_consecutive => list.add("non-consecutive", &[], &[])?,
        Relation::Difference => list.add("negative-difference", banned, &[])?,
        Relation::Ratio => list.add("negative-ratio", banned, &[])?,
        Relation::Sum => list.add("negative-xv", banned, &[])?,
    }

    let is_banned = |a, b| banned.iter().any(|&number| relation.holds(number, a, b));
    let values = || 1..=constraint.shape.side() as i64;
    let lifting = marks.iter().filter(|mark| mark.lifts(relation));
    let mut settled: HashSet<[Place; 2]> =
        own.iter().chain(lifting).map(|mark| mark.edge).collect();
    for mark in &marks {
        let allows_banned =
            |a| values().any(|b| mark.relation.holds(mark.number, a, b) && is_banned(a, b));
        // Where one mark rules out every banned pair, the ban adds nothing, whatever other marks say.
        let is_first_on_edge = settled.insert(mark.edge);
        if is_first_on_edge && values().any(allows_banned) {
            list.add_table("pair", |a, b| !is_banned(a, b), &mark.edge)?;
        }
    }
    Ok(())
}
