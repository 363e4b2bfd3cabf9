//! The rules that go by where cells lie in the grid: on a diagonal, a move apart, or at a place that a value names.

use std::collections::{BTreeSet, HashSet};

use super::lowering::{LowerResult, Lowering, ensure, ensure_values, is};
use super::rule::{Rule, RuleErrorKind};
use crate::grid::Cell;

pub(super) fn every_square(l: &mut Lowering, is_wanted: impl Fn(i64) -> bool) -> LowerResult {
    let values: Vec<i64> = (1..=l.side()).filter(|&value| is_wanted(value)).collect();
    for square in l.squares() {
        l.charge(32 * values.len() as u64)?;
        l.clause(values.iter().flat_map(|&value| square.map(|cell| is(cell, value, true))))?;
    }
    Ok(())
}

pub(super) fn anti_taxicab(l: &mut Lowering, _: &Rule) -> LowerResult {
    for distance in 2..=l.side() as isize {
        for by in (1..distance).flat_map(|down| [(down, distance - down), (down, down - distance)])
        {
            for (a, b) in l.apart(&[by]) {
                l.clause([a, b].map(|cell| is(cell, distance as i64, false)))?;
            }
        }
    }
    Ok(())
}

pub(super) fn dutch_flatmates(l: &mut Lowering, _: &Rule) -> LowerResult {
    for cell in l.shape.cells() {
        let mates = [((-1, 0), 1), ((1, 0), l.side())].into_iter();
        let mates = mates.filter_map(|(by, value)| Some(is(l.moved(cell, by)?, value, true)));
        l.clause(mates.chain([is(cell, (l.side() + 1) / 2, false)]).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// The pointer's value is a place among the cells, from 1, that holds `value`. With `only_if`, that is
/// needed only where this cell holds the value too.
pub(super) fn points_at(
    l: &mut Lowering,
    pointer: Cell,
    cells: &[Cell],
    value: i64,
    only_if: Option<Cell>,
) -> LowerResult {
    for place in 1..=l.side() {
        let target = cells.get(place as usize - 1).map(|&cell| is(cell, value, true));
        let otherwise = only_if.map(|cell| is(cell, value, false));
        l.clause([is(pointer, place, false)].into_iter().chain(target).chain(otherwise))?;
    }
    Ok(())
}

pub(super) fn diagonal(l: &mut Lowering, rises: bool) -> LowerResult {
    let shape = l.shape;
    let last = shape.side() - 1;
    l.distinct("diagonal", (0..=last).map(|i| shape.cell(if rises { last - i } else { i }, i)))
}

/// Windows of a box's size, one cell apart from each other and from the edge.
pub(super) fn windoku(l: &mut Lowering, _: &Rule) -> LowerResult {
    let shape = l.shape;
    let width = shape.width();
    ensure(width == shape.height(), "square boxes; give other windows with extra-region")?;
    let starts = || (0..width - 1).map(|i| 1 + i * (width + 1));
    starts().flat_map(|top| starts().map(move |left| (top, left))).try_for_each(|(top, left)| {
        l.distinct(
            "window",
            (0..shape.side()).map(|i| shape.cell(top + i / width, left + i % width)),
        )
    })
}

/// `moves` are the half of a piece's moves that lead down.
pub(super) fn chess(l: &mut Lowering, moves: &[(isize, isize)]) -> LowerResult {
    l.apart(moves).into_iter().try_for_each(|(a, b)| l.distinct("chess move", [a, b]))
}

/// Neighbours that have the same mark are not compared.
pub(super) fn extremum(
    l: &mut Lowering,
    rule: &Rule,
    relation: fn(i64, i64) -> bool,
) -> LowerResult {
    let alike = l.rules_named(&[rule.name()])?;
    let marked: HashSet<_> = alike.iter().chain([&rule]).flat_map(|rule| &rule.cells).collect();
    let moves =
        rule.cells.iter().flat_map(|&cell| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|by| (cell, by)));
    let pairs = moves.filter_map(|(cell, by)| Some((cell, l.moved(cell, by)?)));
    l.pairs(pairs.filter(|(_, next)| !marked.contains(next)).collect::<Vec<_>>(), relation)
}

/// A value occurs k times in four cells if it occurs in every 5 - k of them.
pub(super) fn quadruple(l: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure_values(l, &rule.numbers)?;
    for &value in rule.numbers.iter().collect::<BTreeSet<_>>() {
        let times = rule.numbers.iter().filter(|&&other| other == value).count() as u32;
        for subset in (0..16u32).filter(|subset| subset.count_ones() == 5 - times) {
            let cells = (0..4).filter(|i| subset >> i & 1 == 1).map(|i| rule.cells[i]);
            l.clause(cells.map(|cell| is(cell, value, true)))?;
        }
    }
    Ok(())
}

/// The cells of a house, and the place of one cell among them, from 0.
pub(super) type Placed = Option<(Vec<Cell>, usize)>;

/// A value d in place p of a house puts p in place d. In a house, the converse follows.
pub(super) fn indexer(
    l: &mut Lowering,
    rule: &Rule,
    house_of: fn(&Lowering, Cell) -> Placed,
) -> LowerResult {
    for &cell in &rule.cells {
        let (house, place) =
            house_of(l, cell).ok_or(RuleErrorKind::Needs("cells that lie in a region"))?;
        for ((value, target), holds) in
            (1..).zip(house).flat_map(|pair| [(pair, true), (pair, false)])
        {
            l.clause([is(cell, value, holds), is(target, place as i64 + 1, !holds)])?;
        }
    }
    Ok(())
}
