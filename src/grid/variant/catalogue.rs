//! Every variant rule, how it is drawn and what it means. To add one, add a row here and to `docs/variants.md`.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use super::automata::{self, bounded_by_ends, sandwich, skyscraper, x_sum};
use super::lowering::{
    LowerResult, Lowering, ends_first, ensure, ensure_values, is, times, within,
};
use super::mark::Badge::{Diamond, Disc, Greater, Less, Letter, Ring, Square};
use super::mark::Mark::{self, *};
use super::rule::{Arguments, Fault, Rule, Syntax};
use super::{counting, general};
use crate::grid::Cell;

pub(super) struct RuleKind {
    pub syntax: Syntax,
    /// Other names. Each key of f-puzzles is the name of its rule or among these.
    aliases: &'static [&'static str],
    pub mark: Mark,
    lower: fn(&mut Lowering, &Rule) -> LowerResult,
}

const MANY: usize = usize::MAX;
const NONE: Arguments = takes(0..=0, 0..=0);
const CELLS: Arguments = takes(0..=0, 1..=MANY);
const LINE: Arguments = takes(0..=0, 2..=MANY);
const PAIR: Arguments = takes(0..=0, 2..=2);
const TOTAL: Arguments = takes(1..=1, 1..=MANY);
const LISTED: Arguments = takes(1..=MANY, 1..=MANY);
const BANNED: Arguments = takes(0..=MANY, 0..=0);

const fn takes(numbers: RangeInclusive<usize>, cells: RangeInclusive<usize>) -> Arguments {
    Arguments::Cells { numbers, cells }
}

const fn row(
    example: &'static str,
    aliases: &'static [&'static str],
    mark: Mark,
    arguments: Arguments,
    lower: fn(&mut Lowering, &Rule) -> LowerResult,
) -> RuleKind {
    RuleKind { syntax: Syntax { example, arguments }, aliases, mark, lower }
}

const DOTS: &[&str] = &["white-dot", "black-dot"];

#[rustfmt::skip]
static KINDS: &[RuleKind] = &[
    row("regions 1112132233243444", &["jigsaw"], Regions, Arguments::Map, |l, r| {
        ensure(l.rules_named(&["regions"])? == [r], "to be the only map of regions")
    }),
    row("extra-region r1c1 r2c2 r3c3", &["distinct"], Shading, CELLS, |l, r| l.distinct("extra region", r.cells.clone())),
    row("diagonals", &[], Houses, NONE, |l, _| diagonal(l, false).and(diagonal(l, true))),
    row("diagonal-", &[], Houses, NONE, |l, _| diagonal(l, false)),
    row("diagonal+", &[], Houses, NONE, |l, _| diagonal(l, true)),
    row("windoku", &[], Houses, NONE, windoku),
    row("disjoint", &["disjoint-groups"], Listed, NONE, |l, _| {
        let regions = l.regions;
        (0..l.shape.side()).try_for_each(|i| l.distinct("disjoint group", regions.iter().map(|cells| cells[i])))
    }),
    row("anti-knight", &[], Listed, NONE, |l, _| chess(l, &[(1, -2), (1, 2), (2, -1), (2, 1)])),
    row("anti-king", &[], Listed, NONE, |l, _| chess(l, &[(1, -1), (1, 1)])),
    row("anti-taxicab", &[], Listed, NONE, anti_taxicab),
    row("dutch-flatmates", &[], Listed, NONE, dutch_flatmates),
    row("every-square 1 2 3", &[], Listed, takes(0..=MANY, 0..=0), |l, r| {
        ensure_values(l, &r.numbers).and(every_square(l, |v| r.numbers.contains(&v)))
    }),
    row("global-entropy", &[], Listed, NONE, |l, _| {
        let third = third_of_side(l)?;
        (0..3).try_for_each(|group| every_square(l, |v| (v - 1) / third == group))
    }),
    row("global-modular", &["global-mod"], Listed, NONE, |l, _| (0..3).try_for_each(|rest| every_square(l, |v| v % 3 == rest))),

    row("odd r1c1", &[], Cells(Disc), CELLS, |l, r| l.only(&r.cells, |v| v % 2 == 1)),
    row("even r1c1", &[], Cells(Square), CELLS, |l, r| l.only(&r.cells, |v| v % 2 == 0)),
    row("candidates 1 3 r1c1", &[], Candidates, takes(0..=MANY, 1..=MANY), |l, r| {
        ensure_values(l, &r.numbers).and(l.only(&r.cells, |v| r.numbers.contains(&v)))
    }),
    row("minimum r2c2", &[], Cells(Less), CELLS, |l, r| extremum(l, r, |cell, next| cell < next)),
    row("maximum r2c2", &[], Cells(Greater), CELLS, |l, r| extremum(l, r, |cell, next| cell > next)),
    row("quadruple 1 1 4 r2c2 r2c3 r3c2 r3c3", &[], Corner, takes(0..=4, 4..=4), quadruple),
    row("clone r1c1 r1c2 r3c3 r3c4", &[], Listed, LINE, |l, r| {
        ensure(r.cells.len() % 2 == 0, "an even number of cells: the originals, then their clones")?;
        let (originals, clones) = r.cells.split_at(r.cells.len() / 2);
        l.pairs(originals.iter().copied().zip(clones.iter().copied()), |a, b| a == b)
    }),
    row("clause r1c1=1 r2c2!=3", &[], Listed, Arguments::Literals, |l, r| l.clause(r.literals.clone())),
    row("value-indexer r1c1 r1c2 r1c3 r1c4", &["value-indexing"], Listed, takes(0..=0, 3..=MANY), |l, r| {
        (1..=l.side()).try_for_each(|value| points_at(l, r.cells[1], &r.cells[2..], value, Some(r.cells[0])))
    }),

    row("contains 1 1 4 r1c1 r2c4 r3c3", &["contain-at-least"], Listed, LISTED, |l, r| counting::contains(l, r, i64::ge)),
    row("contains-exactly 1 1 4 r1c1 r2c4 r3c3", &["contain-exact"], Listed, LISTED, |l, r| counting::contains(l, r, i64::eq)),
    row("look-and-say 2 3 r1c1 r2c4 r3c3", &[], Listed, LISTED, counting::look_and_say),
    row("counting-circles r1c1 r2c4 r3c3", &[], Cells(Ring), CELLS, counting::counting_circles),
    row("count-distinct r1c1 r1c2 r2c3", &[], Listed, LINE, counting::count_distinct),
    row("same-values r1c1 r1c2 / r3c3 r3c4", &[], Listed, Arguments::Words, counting::same_values),

    row("greater-than r1c1 r1c2", &[], Edge(Greater), LINE, |l, r| l.chain(&r.cells, |a, b| a > b)),
    row("white-dot r1c1 r1c2", &["difference", "white-kropki"], Edge(Ring), takes(0..=1, 2..=2), |l, r| {
        let difference = number_or(r, 1);
        l.chain(&r.cells, move |a, b| (a - b).abs() == difference)
    }),
    row("black-dot r1c1 r1c2", &["ratio", "black-kropki"], Edge(Disc), takes(0..=1, 2..=2), |l, r| {
        let ratio = number_or(r, 2);
        l.chain(&r.cells, move |a, b| a.max(b) == ratio * a.min(b))
    }),
    row("x r1c1 r1c2", &[], Edge(Letter('X')), PAIR, |l, r| l.chain(&r.cells, |a, b| a + b == 10)),
    row("v r1c1 r1c2", &[], Edge(Letter('V')), PAIR, |l, r| l.chain(&r.cells, |a, b| a + b == 5)),
    row("non-consecutive", &[], Listed, NONE, |l, _| {
        l.unmarked(DOTS).and_then(|pairs| l.pairs(pairs, |a, b| (a - b).abs() != 1))
    }),
    row("anti-consecutive", &[], Listed, NONE, |l, _| l.unmarked(&[]).and_then(|pairs| l.pairs(pairs, |a, b| (a - b).abs() != 1))),
    row("negative-difference", &[], Listed, BANNED, |l, r| {
        let (pairs, banned) = (l.unmarked(DOTS)?, banned(l, r, "white-dot", 1)?);
        l.pairs(pairs, move |a, b| !banned.contains(&(a - b).abs()))
    }),
    row("negative-ratio", &[], Listed, BANNED, |l, r| {
        let (pairs, banned) = (l.unmarked(DOTS)?, banned(l, r, "black-dot", 2)?);
        l.pairs(pairs, move |a, b| a.max(b) % a.min(b) != 0 || !banned.contains(&(a.max(b) / a.min(b))))
    }),
    row("negative-xv", &[], Listed, BANNED, |l, r| {
        let banned = if r.numbers.is_empty() { vec![5, 10] } else { r.numbers.clone() };
        l.unmarked(&["x", "v"]).and_then(|pairs| l.pairs(pairs, move |a, b| !banned.contains(&(a + b))))
    }),

    row("killer 7 r1c1 r1c2 r2c1", &["killer-cage"], Cage, takes(0..=1, 1..=MANY), |l, r| {
        l.distinct("cage", r.cells.clone())?;
        r.numbers.iter().try_for_each(|&total| l.sum(times(1, &r.cells), total))
    }),
    row("little-killer 7 r1c3 r2c2 r3c1", &["little-killer-sum", "sum"], Diagonal, TOTAL, |l, r| {
        l.sum(times(1, &r.cells), r.numbers[0])
    }),
    row("arrow r1c1 r1c2 r2c3", &[], Arrow, takes(0..=1, 2..=MANY), arrow),
    row("double-arrow r1c1 r1c2 r2c3 r2c4", &[], Ends("#8a6d3b", Ring), takes(0..=0, 3..=MANY), |l, r| {
        let cells = ends_first(&r.cells);
        l.equal_sums(&cells[..2], &cells[2..])
    }),
    row("region-sum r1c1 r1c2 r2c3", &["region-sum-line"], Line("#6cb8f0"), CELLS, |l, r| region_sum(l, r, false)),
    row("region-total r1c1 r1c2 r2c3", &[], Line("#3f8fd0"), CELLS, |l, r| region_sum(l, r, true)),
    row("equal-sum r1c1 / r1c2 r2c3", &[], Listed, Arguments::Words, |l, r| {
        ensure(r.words.is_empty() && !r.breaks.is_empty(), "groups of cells, with `/` between them")?;
        equal_sums(l, &r.segments().collect::<Vec<_>>())
    }),
    row("sum-line 5 r1c1 r1c2 r2c3", &[], Line("#b0a060"), TOTAL, automata::sum_line),
    row("lunchbox 2 r1c1 r1c2 r1c3", &[], Cage, takes(1..=1, 2..=MANY), automata::lunchbox),
    row("rellik 5 r1c1 r1c2", &["rellik-cage"], Cage, TOTAL, |l, r| {
        automata::cage_of(l, r, |values| !automata::has_subset_with(r.numbers[0], values))
    }),
    row("equality-cage r1c1 r1c2", &[], Cage, CELLS, |l, r| {
        let side = l.side();
        let is_even = move |values: &[i64], is_in: &dyn Fn(i64) -> bool| {
            2 * values.iter().filter(|&&v| is_in(v)).count() == values.len()
        };
        automata::cage_of(l, r, |values| {
            is_even(values, &|v| v % 2 == 0) && is_even(values, &|v| 2 * v <= side) && is_even(values, &|v| 2 * v > side + 1)
        })
    }),
    row("zipper r1c1 r1c2 r1c3", &["zipper-line"], Line("#b9a4f0"), CELLS, |l, r| {
        let (line, half) = (&r.cells, r.cells.len() / 2);
        let middle = &line[(line.len() - 1) / 2..=half];
        (0..half).try_for_each(|i| l.equal_sums(&[line[i], line[line.len() - 1 - i]], middle))
    }),

    row("thermo r1c1 r1c2 r2c3", &["thermometer"], Thermometer, CELLS, |l, r| l.chain(&r.cells, |a, b| a < b)),
    row("slow-thermo r1c1 r1c2 r2c3", &["slow-thermometer"], Thermometer, CELLS, |l, r| l.chain(&r.cells, |a, b| a <= b)),
    row("palindrome r1c2 r2c2 r3c1", &[], Line("#b4b4b4"), CELLS, |l, r| {
        let mirrored = r.cells.iter().copied().zip(r.cells.iter().copied().rev());
        l.pairs(mirrored.take(r.cells.len() / 2), |a, b| a == b)
    }),
    row("whisper r1c1 r1c2 r2c3", &["whispers", "german-whisper"], Line("#67d467"), takes(0..=1, 1..=MANY), |l, r| {
        let least = number_or(r, (l.side() + 1) / 2);
        l.chain(&r.cells, move |a, b| (a - b).abs() >= least)
    }),
    row("renban r1c1 r1c2 r2c3", &[], Line("#e68ae6"), CELLS, |l, r| {
        let cells = without_repeats(&r.cells);
        let length = cells.len() as i64;
        l.pairs(within(&cells, MANY), move |a, b| (1..length).contains(&(a - b).abs()))?;
        l.hint_sets(&cells, (1..=l.side() - length + 1).map(|low| (low..low + length).collect()))?;
        l.distinct("renban line", cells)
    }),
    row("nabner r1c1 r1c2", &[], Line("#e6c84b"), CELLS, |l, r| {
        l.pairs(within(&without_repeats(&r.cells), MANY), |a, b| (a - b).abs() >= 2)
    }),
    row("entropic r1c1 r1c2 r2c3", &["entropic-line"], Line("#f5ab80"), CELLS, |l, r| {
        let third = third_of_side(l)?;
        l.pairs(within(&r.cells, 2), move |a, b| (a - 1) / third != (b - 1) / third)
    }),
    row("modular r1c1 r1c2 r2c3", &["modular-line"], Line("#4cc9c0"), takes(0..=1, 1..=MANY), |l, r| {
        let modulus = number_or(r, 3);
        ensure(modulus > 0, "a modulus above 0")?;
        l.pairs(within(&r.cells, modulus as usize - 1), move |a, b| a % modulus != b % modulus)
    }),
    row("sequence r1c1 r1c2 r2c3", &["sequence-line"], Line("#f08c8c"), CELLS, automata::arithmetic_sequence),
    row("between r1c1 r1c2 r2c3", &["between-line"], Ends("#909090", Ring), LINE, |l, r| {
        bounded_by_ends(l, r, 0, |low, high, v| low < v && v < high)
    }),
    row("lockout r1c1 r1c2 r2c3", &[], Ends("#5b8fe0", Diamond), takes(0..=1, 2..=MANY), |l, r| {
        bounded_by_ends(l, r, number_or(r, l.side() / 2), |low, high, v| v < low || high < v)
    }),

    row("sandwich 5 r0c1", &["sandwich-sum"], Outside, Arguments::OutsideClue, sandwich),
    row("x-sum 6 r1c0", &[], Outside, Arguments::OutsideClue, x_sum),
    row("skyscraper 2 r0c1", &[], Outside, Arguments::OutsideClue, skyscraper),
    row("hidden-skyscraper 2 r0c1", &[], Outside, Arguments::OutsideClue, automata::hidden_skyscraper),
    row("numbered-room 2 r0c1", &[], Outside, Arguments::OutsideClue, |l, r| {
        ensure_values(l, &r.numbers).and_then(|()| points_at(l, r.cells[0], &r.cells, r.numbers[0], None))
    }),
    row("full-rank 7 r0c1", &[], Outside, Arguments::OutsideClue, counting::full_rank),
    row("rank-ties", &[], Listed, NONE, |_, _| Ok(())),
    row("no-rank-ties", &[], Listed, NONE, counting::no_rank_ties),

    row("column-indexer r1c1", &[], Cells(Letter('C')), CELLS, |l, r| indexer(l, r, |l, cell| {
        let (row, column) = l.shape.row_and_column(cell);
        Some(((0..l.shape.side()).map(|i| l.shape.cell(row, i)).collect(), column))
    })),
    row("row-indexer r1c1", &[], Cells(Letter('R')), CELLS, |l, r| indexer(l, r, |l, cell| {
        let (row, column) = l.shape.row_and_column(cell);
        Some(((0..l.shape.side()).map(|i| l.shape.cell(i, column)).collect(), row))
    })),
    row("box-indexer r1c1", &[], Cells(Letter('B')), CELLS, |l, r| indexer(l, r, |l, cell| {
        l.region_of(cell).map(|(cells, place)| (cells.into(), place))
    })),

    row("pair 1-2 2-4 r1c1 r1c2", &[], Listed, Arguments::Words, |l, r| general::table(l, r, 1)),
    row("all-pairs 1-3 3-1 r1c1 r1c2", &[], Listed, Arguments::Words, |l, r| general::table(l, r, MANY)),
    row("linear 0 r1c1 -2*r1c2", &[], Listed, Arguments::Words, general::linear),
    row("regex 1.*[34] r1c1 r1c2 r1c3", &[], Listed, Arguments::Words, general::regex),
    row("automaton 0>1:13 1>0:24 end:0 r1c1 r1c2", &["nfa"], Listed, Arguments::Words, general::automaton),
    row("or ( odd r1c1 ) ( thermo r1c1 r1c2 )", &[], Listed, Arguments::Rules, |l, r| l.any(&r.parts, lower)),
    row("and ( odd r1c1 ) ( even r1c2 )", &[], Listed, Arguments::Rules, |l, r| r.parts.iter().try_for_each(|part| lower(l, part))),
];

pub(super) fn lower(l: &mut Lowering, rule: &Rule) -> LowerResult {
    (find(rule.name()).ok_or(rule.usage())?.lower)(l, rule)
}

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

/// Each name that a rule has, with that rule's own name.
pub(super) fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.iter().flat_map(|kind| {
        let own = kind.syntax.name();
        kind.aliases.iter().copied().chain([own]).map(move |name| (name, own))
    })
}

/// For a name that is no rule's: those that are a typing error away or have it as a part, or else all.
pub(super) fn hint(name: &str) -> String {
    let (name, names) = (name.to_lowercase(), KINDS.iter().map(|kind| kind.syntax.name()));
    let is_near = |own: &str| strsim::osa_distance(&name, own) <= own.len() / 4;
    let has_part = |own: &&str| own.split('-').any(|part| part == name);
    let near = KINDS.iter().map(|kind| (kind.syntax.name(), kind.aliases));
    let near =
        near.filter(|(own, aliases)| is_near(own) || has_part(own) || aliases.iter().any(has_part));
    match &near.map(|(own, _)| own).collect::<Vec<_>>()[..] {
        [] => format!("the rules are {}", names.collect::<Vec<_>>().join(", ")),
        near => format!("did you mean {}?", near.join(" or ")),
    }
}

fn number_or(rule: &Rule, default: i64) -> i64 {
    rule.numbers.first().copied().unwrap_or(default)
}

/// The rule's own numbers, or else those on the puzzle's dots of one colour and the usual one.
fn banned(l: &mut Lowering, rule: &Rule, dot: &str, usual: i64) -> Result<HashSet<i64>, Fault> {
    if !rule.numbers.is_empty() {
        return Ok(rule.numbers.iter().copied().collect());
    }
    Ok(l.rules_named(&[dot])?.iter().map(|rule| number_or(rule, usual)).chain([usual]).collect())
}

fn third_of_side(l: &Lowering) -> Result<i64, Fault> {
    ensure(l.side() % 3 == 0, "a side that three divides").map(|()| l.side() / 3)
}

fn every_square(l: &mut Lowering, is_wanted: impl Fn(i64) -> bool) -> LowerResult {
    let values: Vec<i64> = (1..=l.side()).filter(|&value| is_wanted(value)).collect();
    for square in l.squares() {
        l.charge(32 * values.len() as u64)?;
        l.clause(values.iter().flat_map(|&value| square.map(|cell| is(cell, value, true))))?;
    }
    Ok(())
}

fn anti_taxicab(l: &mut Lowering, _: &Rule) -> LowerResult {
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

fn dutch_flatmates(l: &mut Lowering, _: &Rule) -> LowerResult {
    for cell in l.shape.cells() {
        let mates = [((-1, 0), 1), ((1, 0), l.side())].into_iter();
        let mates = mates.filter_map(|(by, value)| Some(is(l.moved(cell, by)?, value, true)));
        l.clause(mates.chain([is(cell, (l.side() + 1) / 2, false)]).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// The pointer's value is a place among the cells, from 1, that holds `value`. With `only_if`, that is
/// needed only where this cell holds the value too.
fn points_at(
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

/// The pieces of the line have equal sums. With `joins`, those in the same region count as one.
fn region_sum(l: &mut Lowering, rule: &Rule, joins: bool) -> LowerResult {
    l.charge((rule.cells.len() * l.shape.side()) as u64)?;
    let region = |cell| l.region_of(cell).map(|(cells, _)| cells[0]);
    let mut cells = rule.cells.clone();
    if joins {
        cells.sort_by_cached_key(|&cell| region(cell));
    }
    let pieces: Vec<_> = cells.chunk_by(|&a, &b| region(a) == region(b)).collect();
    equal_sums(l, &pieces)
}

fn equal_sums(l: &mut Lowering, pieces: &[&[Cell]]) -> LowerResult {
    let shortest = pieces.iter().min_by_key(|piece| piece.len()).copied().unwrap_or_default();
    pieces.iter().try_for_each(|piece| l.equal_sums(piece, shortest))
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
    let marked: HashSet<_> = alike.iter().chain([&rule]).flat_map(|rule| &rule.cells).collect();
    let moves =
        rule.cells.iter().flat_map(|&cell| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|by| (cell, by)));
    let pairs = moves.filter_map(|(cell, by)| Some((cell, l.moved(cell, by)?)));
    l.pairs(pairs.filter(|(_, next)| !marked.contains(next)).collect::<Vec<_>>(), relation)
}

/// A value occurs k times in four cells if it occurs in every 5 - k of them.
fn quadruple(l: &mut Lowering, rule: &Rule) -> LowerResult {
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
