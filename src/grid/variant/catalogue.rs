//! Every variant rule, and what it means. To add one, add a row here and to `docs/variants.md`.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::automata::{bounded_by_ends, sandwich, skyscraper, x_sum};
use super::lowering::{LowerResult, Lowering, ends_first, ensure, is, times, within};
use super::rule::{Arguments, Fault, Rule, Syntax};
use crate::grid::Cell;

pub(super) struct RuleKind {
    pub syntax: Syntax,
    /// Other names. Each key of f-puzzles is the name of its rule or among these.
    aliases: &'static [&'static str],
    pub lower: fn(&mut Lowering, &Rule) -> LowerResult,
}

const MANY: usize = usize::MAX;
const NONE: Arguments = takes(0..=0, 0..=0);
const CELLS: Arguments = takes(0..=0, 1..=MANY);
const LINE: Arguments = takes(0..=0, 2..=MANY);
const PAIR: Arguments = takes(0..=0, 2..=2);

const fn takes(numbers: RangeInclusive<usize>, cells: RangeInclusive<usize>) -> Arguments {
    Arguments::Cells { numbers, cells }
}

const fn row(
    example: &'static str,
    aliases: &'static [&'static str],
    arguments: Arguments,
    lower: fn(&mut Lowering, &Rule) -> LowerResult,
) -> RuleKind {
    RuleKind { syntax: Syntax { example, arguments }, aliases, lower }
}

const DOTS: &[&str] = &["white-dot", "black-dot"];

#[rustfmt::skip]
static KINDS: &[RuleKind] = &[
    row("regions 1112132233243444", &["jigsaw"], Arguments::Map, |l, _| {
        ensure(l.rules_named(&["regions"])?.len() == 1, "to be the only map of regions")
    }),
    row("extra-region r1c1 r2c2 r3c3", &["distinct"], CELLS, |l, r| l.distinct("extra region", r.cells.clone())),
    row("diagonals", &[], NONE, |l, _| diagonal(l, false).and(diagonal(l, true))),
    row("diagonal-", &[], NONE, |l, _| diagonal(l, false)),
    row("diagonal+", &[], NONE, |l, _| diagonal(l, true)),
    row("windoku", &[], NONE, windoku),
    row("disjoint", &["disjoint-groups"], NONE, |l, _| {
        let regions = l.regions;
        (0..l.shape.side()).try_for_each(|i| l.distinct("disjoint group", regions.iter().map(|cells| cells[i])))
    }),
    row("anti-knight", &[], NONE, |l, _| chess(l, &[(1, -2), (1, 2), (2, -1), (2, 1)])),
    row("anti-king", &[], NONE, |l, _| chess(l, &[(1, -1), (1, 1)])),

    row("odd r1c1", &[], CELLS, |l, r| l.only(&r.cells, |v| v % 2 == 1)),
    row("even r1c1", &[], CELLS, |l, r| l.only(&r.cells, |v| v % 2 == 0)),
    row("candidates 1 3 r1c1", &[], takes(0..=MANY, 1..=MANY), |l, r| {
        ensure_values(l, r).and(l.only(&r.cells, |v| r.numbers.contains(&v)))
    }),
    row("minimum r2c2", &[], CELLS, |l, r| extremum(l, r, |cell, next| cell < next)),
    row("maximum r2c2", &[], CELLS, |l, r| extremum(l, r, |cell, next| cell > next)),
    row("quadruple 1 1 4 r2c2 r2c3 r3c2 r3c3", &[], takes(0..=4, 4..=4), quadruple),
    row("clone r1c1 r1c2 r3c3 r3c4", &[], LINE, |l, r| {
        ensure(r.cells.len() % 2 == 0, "an even number of cells: the originals, then their clones")?;
        let (originals, clones) = r.cells.split_at(r.cells.len() / 2);
        l.pairs(originals.iter().copied().zip(clones.iter().copied()), |a, b| a == b)
    }),
    row("clause r1c1=1 r2c2!=3", &[], Arguments::Literals, |l, r| l.clause(r.literals.clone())),

    row("white-dot r1c1 r1c2", &["difference"], takes(0..=1, 2..=2), |l, r| {
        let difference = number_or(r, 1);
        l.chain(&r.cells, move |a, b| (a - b).abs() == difference)
    }),
    row("black-dot r1c1 r1c2", &["ratio"], takes(0..=1, 2..=2), |l, r| {
        let ratio = number_or(r, 2);
        l.chain(&r.cells, move |a, b| a.max(b) == ratio * a.min(b))
    }),
    row("x r1c1 r1c2", &[], PAIR, |l, r| l.chain(&r.cells, |a, b| a + b == 10)),
    row("v r1c1 r1c2", &[], PAIR, |l, r| l.chain(&r.cells, |a, b| a + b == 5)),
    row("non-consecutive", &[], NONE, |l, _| {
        l.unmarked(DOTS).and_then(|pairs| l.pairs(pairs, |a, b| (a - b).abs() != 1))
    }),
    row("negative-difference", &[], NONE, |l, _| {
        let (pairs, banned) = (l.unmarked(DOTS)?, numbers_on(l, "white-dot", 1)?);
        l.pairs(pairs, move |a, b| !banned.contains(&(a - b).abs()))
    }),
    row("negative-ratio", &[], takes(0..=MANY, 0..=0), |l, r| {
        let pairs = l.unmarked(DOTS)?;
        let banned = if r.numbers.is_empty() { numbers_on(l, "black-dot", 2)? } else { r.numbers.iter().copied().collect() };
        l.pairs(pairs, move |a, b| a.max(b) % a.min(b) != 0 || !banned.contains(&(a.max(b) / a.min(b))))
    }),
    row("negative-xv", &[], NONE, |l, _| {
        l.unmarked(&["x", "v"]).and_then(|pairs| l.pairs(pairs, |a, b| a + b != 5 && a + b != 10))
    }),

    row("killer 7 r1c1 r1c2 r2c1", &["killer-cage"], takes(0..=1, 1..=MANY), |l, r| {
        l.distinct("cage", r.cells.clone())?;
        r.numbers.iter().try_for_each(|&total| l.sum(times(1, &r.cells), total))
    }),
    row("little-killer 7 r1c3 r2c2 r3c1", &["little-killer-sum", "sum"], takes(1..=1, 1..=MANY), |l, r| {
        l.sum(times(1, &r.cells), r.numbers[0])
    }),
    row("arrow r1c1 r1c2 r2c3", &[], takes(0..=1, 2..=MANY), arrow),
    row("double-arrow r1c1 r1c2 r2c3 r2c4", &[], takes(0..=0, 3..=MANY), |l, r| {
        let cells = ends_first(&r.cells);
        l.equal_sums(&cells[..2], &cells[2..])
    }),
    row("region-sum r1c1 r1c2 r2c3", &["region-sum-line"], CELLS, |l, r| {
        l.charge((r.cells.len() * l.shape.side()) as u64)?;
        let region = |cell| l.region_of(cell).map(|(cells, _)| cells[0]);
        let pieces: Vec<_> = r.cells.chunk_by(|&a, &b| region(a) == region(b)).collect();
        let shortest = pieces.iter().min_by_key(|piece| piece.len()).copied().unwrap_or_default();
        pieces.iter().try_for_each(|piece| l.equal_sums(piece, shortest))
    }),
    row("zipper r1c1 r1c2 r1c3", &["zipper-line"], CELLS, |l, r| {
        let (line, half) = (&r.cells, r.cells.len() / 2);
        let middle = &line[(line.len() - 1) / 2..=half];
        (0..half).try_for_each(|i| l.equal_sums(&[line[i], line[line.len() - 1 - i]], middle))
    }),

    row("thermo r1c1 r1c2 r2c3", &["thermometer"], CELLS, |l, r| l.chain(&r.cells, |a, b| a < b)),
    row("slow-thermo r1c1 r1c2 r2c3", &["slow-thermometer"], CELLS, |l, r| l.chain(&r.cells, |a, b| a <= b)),
    row("palindrome r1c2 r2c2 r3c1", &[], CELLS, |l, r| {
        let mirrored = r.cells.iter().copied().zip(r.cells.iter().copied().rev());
        l.pairs(mirrored.take(r.cells.len() / 2), |a, b| a == b)
    }),
    row("whisper r1c1 r1c2 r2c3", &["whispers", "german-whisper"], takes(0..=1, 1..=MANY), |l, r| {
        let least = number_or(r, (l.side() + 1) / 2);
        l.chain(&r.cells, move |a, b| (a - b).abs() >= least)
    }),
    row("renban r1c1 r1c2 r2c3", &[], CELLS, |l, r| {
        let cells = without_repeats(&r.cells);
        let length = cells.len() as i64;
        l.pairs(within(&cells, MANY), move |a, b| (1..length).contains(&(a - b).abs()))?;
        l.distinct("renban line", cells)
    }),
    row("nabner r1c1 r1c2", &[], CELLS, |l, r| {
        l.pairs(within(&without_repeats(&r.cells), MANY), |a, b| (a - b).abs() >= 2)
    }),
    row("entropic r1c1 r1c2 r2c3", &["entropic-line"], CELLS, |l, r| {
        ensure(l.side() % 3 == 0, "a side that three divides")?;
        let third = l.side() / 3;
        l.pairs(within(&r.cells, 2), move |a, b| (a - 1) / third != (b - 1) / third)
    }),
    row("modular r1c1 r1c2 r2c3", &["modular-line"], CELLS, |l, r| {
        l.pairs(within(&r.cells, 2), |a, b| a % 3 != b % 3)
    }),
    row("between r1c1 r1c2 r2c3", &["between-line"], LINE, |l, r| {
        bounded_by_ends(l, r, 0, |low, high, v| low < v && v < high)
    }),
    row("lockout r1c1 r1c2 r2c3", &[], takes(0..=1, 2..=MANY), |l, r| {
        bounded_by_ends(l, r, number_or(r, l.side() / 2), |low, high, v| v < low || high < v)
    }),

    row("sandwich 5 r0c1", &["sandwich-sum"], Arguments::OutsideClue, sandwich),
    row("x-sum 6 r1c0", &[], Arguments::OutsideClue, x_sum),
    row("skyscraper 2 r0c1", &[], Arguments::OutsideClue, skyscraper),

    row("column-indexer r1c1", &[], CELLS, |l, r| indexer(l, r, |l, cell| {
        let (row, column) = l.shape.row_and_column(cell);
        Some(((0..l.shape.side()).map(|i| l.shape.cell(row, i)).collect(), column))
    })),
    row("row-indexer r1c1", &[], CELLS, |l, r| indexer(l, r, |l, cell| {
        let (row, column) = l.shape.row_and_column(cell);
        Some(((0..l.shape.side()).map(|i| l.shape.cell(i, column)).collect(), row))
    })),
    row("box-indexer r1c1", &[], CELLS, |l, r| indexer(l, r, |l, cell| {
        l.region_of(cell).map(|(cells, place)| (cells.into(), place))
    })),
];

/// Letter case does not matter, nor do hyphens and underscores between the parts of a name.
pub(super) fn find(name: &str) -> Option<&'static RuleKind> {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let last = name.len().saturating_sub(1);
        let counts = move |&(i, byte): &(usize, u8)| i == last || !matches!(byte, b'-' | b'_');
        name.bytes().enumerate().filter(counts).map(|(_, byte)| byte.to_ascii_lowercase())
    }
    let is_named = |other: &&str| letters(other).eq(letters(name));
    KINDS.iter().find(|kind| is_named(&kind.syntax.name()) || kind.aliases.iter().any(is_named))
}

/// For a name that is no rule's: those that are a typing error away, or else all.
pub(super) fn hint(name: &str) -> String {
    let (name, names) = (name.to_lowercase(), KINDS.iter().map(|kind| kind.syntax.name()));
    let is_near = |other: &&str| strsim::osa_distance(&name, other) <= other.len() / 4;
    match &names.clone().filter(is_near).collect::<Vec<_>>()[..] {
        [] => format!("the rules are {}", names.collect::<Vec<_>>().join(", ")),
        near => format!("did you mean {}?", near.join(" or ")),
    }
}

fn number_or(rule: &Rule, default: i64) -> i64 {
    rule.numbers.first().copied().unwrap_or(default)
}

/// The numbers on the puzzle's dots of one colour, and the usual one.
fn numbers_on(l: &mut Lowering, dot: &str, usual: i64) -> Result<HashSet<i64>, Fault> {
    Ok(l.rules_named(&[dot])?.iter().map(|rule| number_or(rule, usual)).chain([usual]).collect())
}

fn ensure_values(l: &Lowering, rule: &Rule) -> LowerResult {
    let stray = rule.numbers.iter().find(|number| !(1..=l.side()).contains(number));
    stray.map_or(Ok(()), |value| Err(Fault::OffGrid(format!("the value {value}"), l.shape.side())))
}

/// A line that is a loop ends on its first cell.
fn without_repeats(line: &[Cell]) -> Vec<Cell> {
    line.iter().copied().collect::<BTreeSet<_>>().into_iter().collect()
}

fn diagonal(l: &mut Lowering, rises: bool) -> LowerResult {
    let (shape, last) = (l.shape, l.shape.side() - 1);
    l.distinct("diagonal", (0..=last).map(|i| shape.cell(if rises { last - i } else { i }, i)))
}

/// Windows of a box's size, one cell apart from each other and from the edge.
fn windoku(l: &mut Lowering, _: &Rule) -> LowerResult {
    let (shape, width) = (l.shape, l.shape.width());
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
fn chess(l: &mut Lowering, moves: &[(isize, isize)]) -> LowerResult {
    l.apart(moves).into_iter().try_for_each(|(a, b)| l.distinct("chess move", [a, b]))
}

/// Neighbours that have the same mark are not compared.
fn extremum(l: &mut Lowering, rule: &Rule, relation: fn(i64, i64) -> bool) -> LowerResult {
    let alike = l.rules_named(&[rule.name()])?;
    let marked: HashSet<_> = alike.iter().flat_map(|rule| &rule.cells).collect();
    let moves =
        rule.cells.iter().flat_map(|&cell| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|by| (cell, by)));
    let pairs = moves.filter_map(|(cell, by)| Some((cell, l.moved(cell, by)?)));
    l.pairs(pairs.filter(|(_, next)| !marked.contains(next)).collect::<Vec<_>>(), relation)
}

/// A value occurs k times in four cells if it occurs in every 5 - k of them.
fn quadruple(l: &mut Lowering, rule: &Rule) -> LowerResult {
    ensure_values(l, rule)?;
    for &value in rule.numbers.iter().collect::<BTreeSet<_>>() {
        let times = rule.numbers.iter().filter(|&&other| other == value).count() as u32;
        for subset in (0..16u32).filter(|subset| subset.count_ones() == 5 - times) {
            let cells = (0..4).filter(|i| subset >> i & 1 == 1).map(|i| rule.cells[i]);
            l.clause(cells.map(|cell| is(cell, value, true)))?;
        }
    }
    Ok(())
}

/// The number says how many of the first cells are the bulb, which reads as a decimal number.
fn arrow(l: &mut Lowering, rule: &Rule) -> LowerResult {
    let digits = number_or(rule, 1) as usize;
    ensure((1..rule.cells.len().min(10)).contains(&digits), "a bulb of 1 to 9 cells, and a line")?;
    ensure(digits == 1 || l.side() <= 9, "a side of at most 9 for a bulb of several cells")?;
    let (bulb, line) = rule.cells.split_at(digits);
    let places = bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, 10i64.pow(place)));
    l.sum(places.chain(times(-1, line)), 0)
}

/// The cells of a house, and the place of one cell among them, from 0.
type Placed = Option<(Vec<Cell>, usize)>;

/// A value d in place p of a house puts p in place d. In a house, the converse follows.
fn indexer(l: &mut Lowering, rule: &Rule, house_of: fn(&Lowering, Cell) -> Placed) -> LowerResult {
    for &cell in &rule.cells {
        let (house, place) = house_of(l, cell).ok_or(Fault::Needs("cells that lie in a region"))?;
        for ((value, target), holds) in
            (1..).zip(house).flat_map(|pair| [(pair, true), (pair, false)])
        {
            l.clause([is(cell, value, holds), is(target, place as i64 + 1, !holds)])?;
        }
    }
    Ok(())
}
