//! Every variant rule: how it is written, drawn and put in words, and what it means. To add one, add a
//! row here and to `docs/variants.md`.
//!
//! A rule's sentence is for a player, and may have these blanks. `Rule::sentence` fills in the numbers,
//! and `format::sketch` the rest.
//!
//! | Blank | Stands for |
//! | --- | --- |
//! | `{number}` | The rule's numbers, or else its usual ones |
//! | `{lowest}`, `{middle}`, `{highest}` | Those of the values |
//! | `{low}`, `{high}` | The lowest and the highest third of the values |
//! | `{zero}` | If 0 is a value, that it is not counted |
//! | `{colour}`, `{area}`, `{clue}` | How a player knows the line, the cells or the clue |

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::automata::{self, bounded_by_ends, sandwich, skyscraper, x_sum};
use super::geometry::{
    self, anti_taxicab, chess, dutch_flatmates, every_square, extremum, falling_diagonal,
    points_at, quadruple, rising_diagonal, unmarked_neighbours, windoku,
};
use super::lowering::{LowerResult, Lowering, ends_first, ensure, ensure_values, times, within};
use super::mark::Badge::{Diamond, Disc, Ring, Square};
use super::mark::Colour;
use super::mark::Mark::{
    self, Area, Badge, Cage, Candidates, Clones, Corner, Diagonal, Diagonals, Edge, Everywhere,
    EverywhereOrListed, Extreme, Line, Listed, Outside, Regions, Tint, Windows,
};
use super::mark::Sign::{BlackDot, Greater, Letter, WhiteDot};
use super::mark::Stroke::{Arrow, Ends, Ordered, Set, SlowThermometer, Steps, Thermometer};
use super::rule::{Arguments, Rule, Syntax};
use super::{counting, general, rank, sums};
use crate::grid::{Board, Cell};

/// A row of the catalogue.
pub(super) struct RuleKind {
    pub syntax: Syntax,
    /// Other names. Each key of f-puzzles is the name of its rule or among these.
    aliases: &'static [&'static str],
    pub mark: Mark,
    pub sentence: &'static str,
    usual: Usual,
    /// Turns a rule of this kind into houses and constraints.
    lower: fn(&mut Lowering, &Rule) -> LowerResult,
}

/// The numbers that a rule has if it is written without any.
#[derive(Clone, Copy)]
enum Usual {
    Fixed(&'static [i64]),
    /// Half of the number of values, rounded up.
    HalfRoundedUp,
    /// Half of the number of values, rounded down.
    HalfRoundedDown,
    /// The numbers on the puzzle's dots of this name, and the usual number of such a dot.
    OnDots(&'static str),
}

const MANY: usize = usize::MAX;
const NONE: Arguments = takes(0..=0, 0..=0);
const CELLS: Arguments = takes(0..=0, 1..=MANY);
const LINE: Arguments = takes(0..=0, 2..=MANY);
const PAIR: Arguments = takes(0..=0, 2..=2);
const TOTAL: Arguments = takes(1..=1, 1..=MANY);
const LISTED: Arguments = takes(1..=MANY, 1..=MANY);
const BANNED: Arguments = takes(0..=MANY, 0..=0);

/// How many numbers and how many cells a rule takes.
const fn takes(numbers: RangeInclusive<usize>, cells: RangeInclusive<usize>) -> Arguments {
    Arguments::Cells { numbers, cells }
}

const fn row(
    example: &'static str,
    aliases: &'static [&'static str],
    arguments: Arguments,
    mark: Mark,
    sentence: &'static str,
    lower: fn(&mut Lowering, &Rule) -> LowerResult,
) -> RuleKind {
    let syntax = Syntax { example, arguments };
    RuleKind { syntax, aliases, mark, sentence, usual: Usual::Fixed(&[]), lower }
}

impl RuleKind {
    const fn usually(self, usual: Usual) -> Self {
        Self { usual, ..self }
    }

    /// Whether this is the kind's name or one of its aliases, in any spelling.
    pub fn has_name(&self, name: &str) -> bool {
        let is_same = |other: &str| normalised(other).eq(normalised(name));
        is_same(self.syntax.name()) || self.aliases.iter().any(|alias| is_same(alias))
    }

    /// Whether the name is a typing error away from the kind's own, or is a part of any of its names,
    /// as `knight` is of `anti-knight`.
    fn is_near(&self, name: &str) -> bool {
        let own = self.syntax.name();
        let is_typing_error = strsim::osa_distance(name, own) <= own.len() / 4;
        let has_part = |whole: &str| whole.split('-').any(|part| part == name);
        is_typing_error || has_part(own) || self.aliases.iter().any(|alias| has_part(alias))
    }

    /// The numbers of a rule of this kind that is written without any, in a puzzle with these rules.
    fn usual_numbers(&self, value_count: i64, rules: &[Rule]) -> Vec<i64> {
        match self.usual {
            Usual::Fixed(numbers) => numbers.into(),
            Usual::HalfRoundedUp => vec![(value_count + 1) / 2],
            Usual::HalfRoundedDown => vec![value_count / 2],
            Usual::OnDots(name) => {
                let dots = rules.iter().filter(|rule| rule.name() == name);
                let mut all: BTreeSet<i64> = dots.flat_map(|dot| &dot.numbers).copied().collect();
                if let Some(dot) = find(name) {
                    all.extend(dot.usual_numbers(value_count, rules));
                }
                all.into_iter().collect()
            }
        }
    }
}

/// A name in lower case, without hyphens and underscores. One at the very end stays, since it tells
/// `diagonal-` from other names.
fn normalised(name: &str) -> impl Iterator<Item = u8> {
    let last = name.len().saturating_sub(1);
    let is_kept = move |&(i, byte): &(usize, u8)| i == last || !matches!(byte, b'-' | b'_');
    name.bytes().enumerate().filter(is_kept).map(|(_, byte)| byte.to_ascii_lowercase())
}

const DOTS: &[&str] = &["white-dot", "black-dot"];

/// In the closures, `l` is the [`Lowering`], `r` is the [`Rule`], and `a`, `b` and `v` are values.
#[rustfmt::skip]
static KINDS: &[RuleKind] = &[
    row("regions 1112132233243444", &["jigsaw"], Arguments::Map, Regions,
        "Digits do not repeat in {area}.",
        |l, r| {
            ensure(l.rules_named(&["regions"])? == [r], "to be the only map of regions")
        }),
    row("extra-region r1c1 r2c2 r3c3", &["distinct"], CELLS, Area,
        "Digits do not repeat in {area}.",
        |l, r| l.distinct("extra region", r.cells.clone())),
    row("diagonals", &[], NONE, Diagonals { falling: true, rising: true },
        "Digits do not repeat on either long diagonal.",
        |l, r| {
            falling_diagonal(l, r)?;
            rising_diagonal(l, r)
        }),
    row("diagonal-", &[], NONE, Diagonals { falling: true, rising: false },
        "Digits do not repeat on the diagonal from the top left.",
        falling_diagonal),
    row("diagonal+", &[], NONE, Diagonals { falling: false, rising: true },
        "Digits do not repeat on the diagonal from the bottom left.",
        rising_diagonal),
    row("windoku", &[], NONE, Windows,
        "Digits do not repeat in {area}.",
        windoku),
    row("disjoint", &["disjoint-groups"], NONE, Everywhere,
        "Cells in the same place of each region, in reading order, hold different digits.",
        geometry::disjoint_groups),
    row("anti-knight", &[], NONE, Everywhere,
        "Cells a knight's move apart hold different digits.",
        |l, _| chess(l, &[(1, -2), (1, 2), (2, -1), (2, 1)])),
    row("anti-king", &[], NONE, Everywhere,
        "Cells a king's move apart hold different digits.",
        |l, _| chess(l, &[(0, 1), (1, -1), (1, 0), (1, 1)])),
    row("anti-taxicab", &[], NONE, Everywhere,
        "Two cells that hold a digit X are never X steps apart, counted along rows and columns.",
        anti_taxicab),
    row("dutch-flatmates", &[], NONE, Everywhere,
        "Each {middle} has a 1 just above it or a {highest} just below it.",
        dutch_flatmates),
    row("every-square 1 2 3", &[], takes(0..=MANY, 0..=0), Everywhere,
        "Each 2x2 square holds the digit {number}, at least once.",
        |l, r| {
            ensure_values(l, &r.numbers)?;
            every_square(l, |v| r.numbers.contains(&v))
        }),
    row("global-entropy", &[], NONE, Everywhere,
        "Each 2x2 square holds a low digit ({low}), a middle one and a high one ({high}).",
        |l, _| {
            let thirds = Thirds::of(l.board);
            ensure(l.value_count() % 3 == 0, "a number of values that three divides")?;
            for third in 0..3 {
                every_square(l, |v| thirds.index_of(v) == third)?;
            }
            Ok(())
        }),
    row("global-modular", &["global-mod"], NONE, Everywhere,
        "The digits of each 2x2 square leave all three remainders when divided by 3.",
        |l, _| {
            for remainder in 0..3 {
                every_square(l, |v| v % 3 == remainder)?;
            }
            Ok(())
        }),
    row("connected 1 3", &[], takes(0..=MANY, 0..=MANY), EverywhereOrListed,
        "The cells that hold the digit {number} form one piece, joined along their sides.",
        geometry::connected),

    row("odd r1c1", &[], CELLS, Badge(Disc),
        "A grey circle holds an odd digit.",
        |l, r| l.only(&r.cells, |v| v % 2 == 1)),
    row("even r1c1", &[], CELLS, Badge(Square),
        "A grey square holds an even digit.",
        |l, r| l.only(&r.cells, |v| v % 2 == 0)),
    row("candidates 1 3 r1c1", &[], takes(0..=MANY, 1..=MANY), Candidates,
        "A cell with small digits holds one of them.",
        |l, r| {
            ensure_values(l, &r.numbers)?;
            l.only(&r.cells, |v| r.numbers.contains(&v))
        }),
    row("minimum r2c2", &[], CELLS, Extreme { is_maximum: false },
        "A grey cell is lower than its neighbour on each side where it has an inward arrow.",
        |l, r| extremum(l, r, |cell, next| cell < next)),
    row("maximum r2c2", &[], CELLS, Extreme { is_maximum: true },
        "A grey cell is higher than its neighbour on each side where it has an outward arrow.",
        |l, r| extremum(l, r, |cell, next| cell > next)),
    row("quadruple 1 1 4 r2c2 r2c3 r3c2 r3c3", &[], takes(0..=4, 4..=4), Corner,
        "The digits in a circle on a corner are in the four cells around it. One that is written twice is there twice or more.",
        quadruple),
    row("clone r1c1 r1c2 r3c3 r3c4", &[], LINE, Clones,
        "The {colour} areas hold the same digits in the same places.",
        |l, r| {
            ensure(r.cells.len() % 2 == 0, "an even number of cells: the originals, then their clones")?;
            let (originals, clones) = r.cells.split_at(r.cells.len() / 2);
            l.pairs(originals.iter().copied().zip(clones.iter().copied()), |a, b| a == b)
        }),
    row("clause r1c1=1 r2c2!=3", &[], Arguments::Literals, Listed,
        "At least one of the statements is true.",
        |l, r| l.clause(r.literals.clone())),
    row("value-indexer r1c1 r1c2 r1c3 r1c4", &["value-indexing"], takes(0..=0, 3..=MANY), Listed,
        "If the second cell holds X, the X-th of the cells after it holds the first cell's digit.",
        geometry::value_indexer),

    row("contains 1 1 4 r1c1 r2c4 r3c3", &["contain-at-least"], LISTED, Listed,
        "Each digit is in the cells at least as often as it is listed.",
        |l, r| counting::contains(l, r, i64::ge)),
    row("contains-exactly 1 1 4 r1c1 r2c4 r3c3", &["contain-exact"], LISTED, Listed,
        "Each listed digit is in the cells exactly as often as it is listed.",
        |l, r| counting::contains(l, r, i64::eq)),
    row("look-and-say 2 3 r1c1 r2c4 r3c3", &[], LISTED, Listed,
        "The numbers come in pairs: 2 3 means that the cells hold exactly two 3s.",
        counting::look_and_say),
    row("counting-circles r1c1 r2c4 r3c3", &[], CELLS, Badge(Ring),
        "A digit X in a dashed circle is in exactly X of those circles.",
        counting::counting_circles),
    row("count-distinct r1c1 r1c2 r2c3", &[], LINE, Listed,
        "The first cell says how many different digits the others hold.",
        counting::count_distinct),
    row("same-values r1c1 r1c2 / r3c3 r3c4", &[], Arguments::Words, Listed,
        "The groups of cells hold the same digits, in any order.",
        counting::same_values),

    row("greater-than r1c1 r1c2", &[], LINE, Edge(Greater),
        "A > sign points from the higher digit to the lower.",
        |l, r| l.chain(&r.cells, |a, b| a > b)),
    row("white-dot r1c1 r1c2", &["difference", "white-kropki"], takes(0..=1, 2..=2), Edge(WhiteDot),
        "Digits at a white dot differ by 1, or by its number if it has one.",
        |l, r| {
            let difference = number(l, r);
            l.chain(&r.cells, move |a, b| (a - b).abs() == difference)
        }).usually(Usual::Fixed(&[1])),
    row("black-dot r1c1 r1c2", &["ratio", "black-kropki"], takes(0..=1, 2..=2), Edge(BlackDot),
        "At a black dot, one digit is the other times 2, or times the dot's number if it has one.",
        |l, r| {
            let ratio = number(l, r);
            l.chain(&r.cells, move |a, b| a.max(b) == ratio * a.min(b))
        }).usually(Usual::Fixed(&[2])),
    row("x r1c1 r1c2", &[], PAIR, Edge(Letter("X")),
        "Digits at an X add up to 10.",
        |l, r| l.chain(&r.cells, |a, b| a + b == 10)),
    row("v r1c1 r1c2", &[], PAIR, Edge(Letter("V")),
        "Digits at a V add up to 5.",
        |l, r| l.chain(&r.cells, |a, b| a + b == 5)),
    row("non-consecutive", &[], NONE, Everywhere,
        "Cells that share a side and have no dot between them never differ by 1.",
        |l, _| {
            let pairs = unmarked_neighbours(l, DOTS)?;
            l.pairs(pairs, |a, b| (a - b).abs() != 1)
        }),
    row("anti-consecutive", &[], NONE, Everywhere,
        "Cells that share a side never differ by 1.",
        |l, _| {
            let pairs = unmarked_neighbours(l, &[])?;
            l.pairs(pairs, |a, b| (a - b).abs() != 1)
        }),
    row("negative-difference", &[], BANNED, Everywhere,
        "Cells that share a side and have no dot between them never differ by {number}.",
        |l, r| {
            let pairs = unmarked_neighbours(l, DOTS)?;
            let banned = banned(l, r);
            l.pairs(pairs, move |a, b| !banned.contains(&(a - b).abs()))
        }).usually(Usual::OnDots("white-dot")),
    row("negative-ratio", &[], BANNED, Everywhere,
        "Of two cells that share a side and have no dot between them, one is never the other times {number}.",
        |l, r| {
            let pairs = unmarked_neighbours(l, DOTS)?;
            let banned = banned(l, r);
            l.pairs(pairs, move |a, b| {
                let low = a.min(b);
                let high = a.max(b);
                if low == 0 {
                    // Only 0 is a multiple of 0, and it is that in every ratio.
                    return high != 0;
                }
                high % low != 0 || !banned.contains(&(high / low))
            })
        }).usually(Usual::OnDots("black-dot")),
    row("negative-xv", &[], BANNED, Everywhere,
        "Cells that share a side and have no X or V between them never add up to {number}.",
        |l, r| {
            let pairs = unmarked_neighbours(l, &["x", "v"])?;
            let banned = banned(l, r);
            l.pairs(pairs, move |a, b| !banned.contains(&(a + b)))
        }).usually(Usual::Fixed(&[5, 10])),

    row("killer 7 r1c1 r1c2 r2c1", &["killer-cage"], takes(0..=1, 1..=MANY), Cage(""),
        "Digits in a cage differ, and add up to its total if it has one.",
        sums::killer),
    row("little-killer 7 r1c3 r2c2 r3c1", &["little-killer-sum", "sum"], TOTAL, Diagonal,
        "{clue} is the sum of the digits that it points along.",
        |l, r| {
            l.sum(times(1, &r.cells), r.numbers[0])
        }),
    row("arrow r1c1 r1c2 r2c3", &[], takes(0..=1, 2..=MANY), Line(Colour::SLATE, Arrow),
        "Digits on an arrow add up to the number in its bulb.",
        sums::arrow),
    row("double-arrow r1c1 r1c2 r2c3 r2c4", &[], takes(0..=0, 3..=MANY), Line(Colour::BROWN, Ends(Ring)),
        "Digits on each {colour} line add up to as much as the two circles at its ends.",
        |l, r| {
            let cells = ends_first(&r.cells);
            l.equal_sums(&cells[..2], &cells[2..])
        }),
    row("region-sum r1c1 r1c2 r2c3", &["region-sum-line"], CELLS, Line(Colour::LIGHT_BLUE, Ordered),
        "Region borders cut each {colour} line into pieces with equal sums.",
        sums::region_sum),
    row("region-total r1c1 r1c2 r2c3", &[], CELLS, Line(Colour::NAVY, Ordered),
        "Each {colour} line has the same total in every region that it visits.",
        sums::region_total),
    row("equal-sum r1c1 / r1c2 r2c3", &[], Arguments::Words, Listed,
        "The groups of cells have equal sums.",
        |l, r| {
            ensure(r.words.is_empty() && !r.breaks.is_empty(), "groups of cells, with `/` between them")?;
            sums::equal_sums(l, &r.segments().collect::<Vec<_>>())
        }),
    row("sum-line 5 r1c1 r1c2 r2c3", &[], TOTAL, Line(Colour::OLIVE, Ordered),
        "Each {colour} line can be cut into pieces that each add up to {number}. A line that ends on its first cell is a loop, in which that cell counts once.",
        automata::sum_line),
    row("lunchbox 2 r1c1 r1c2 r1c3", &[], takes(1..=1, 2..=MANY), Listed,
        "The digits differ, and those listed between the lowest and the highest add up to the number.",
        automata::lunchbox),
    row("rellik 5 r1c1 r1c2", &["rellik-cage"], TOTAL, Cage("R"),
        "Digits in a cage marked R differ. Its number is not their total: no choice of them adds up to it.",
        automata::rellik),
    row("equality-cage r1c1 r1c2", &[], CELLS, Cage("E"),
        "Digits in a cage marked E differ. Half are odd, half are below the middle of {lowest} to {highest}, and half above.",
        automata::equality_cage),
    row("zipper r1c1 r1c2 r1c3", &["zipper-line"], CELLS, Line(Colour::LAVENDER, Ordered),
        "On each {colour} line, all pairs of digits equally far from the middle have one sum: the middle digit, if there is one.",
        sums::zipper),

    row("thermo r1c1 r1c2 r2c3", &["thermometer"], CELLS, Line(Colour::GREY, Thermometer),
        "Digits rise along each {colour} thermometer, from its bulb.",
        |l, r| l.chain(&r.cells, |a, b| a < b)),
    row("slow-thermo r1c1 r1c2 r2c3", &["slow-thermometer"], CELLS, Line(Colour::BLUE, SlowThermometer),
        "Digits rise or stay the same along each {colour} thermometer, from its bulb.",
        |l, r| l.chain(&r.cells, |a, b| a <= b)),
    row("palindrome r1c2 r2c2 r3c1", &[], CELLS, Line(Colour::GREY, Ordered),
        "Each {colour} line without a bulb or circles reads the same both ways.",
        |l, r| {
            let mirrored = r.cells.iter().copied().zip(r.cells.iter().copied().rev());
            l.pairs(mirrored.take(r.cells.len() / 2), |a, b| a == b)
        }),
    row("whisper r1c1 r1c2 r2c3", &["whispers", "german-whisper"], takes(0..=1, 1..=MANY), Line(Colour::GREEN, Steps),
        "Neighbours on each {colour} line differ by at least {number}.",
        |l, r| {
            let least = number(l, r);
            l.chain(&r.cells, move |a, b| (a - b).abs() >= least)
        }).usually(Usual::HalfRoundedUp),
    row("renban r1c1 r1c2 r2c3", &[], CELLS, Line(Colour::PINK, Set),
        "Each {colour} line holds consecutive digits, once each, in any order.",
        |l, r| {
            let cells = without_repeats(&r.cells);
            let length = cells.len() as i64;
            l.pairs(within(&cells, MANY), move |a, b| (1..length).contains(&(a - b).abs()))?;
            let runs = (l.lowest()..=l.highest() - length + 1).map(|low| (low..low + length).collect());
            l.hint_sets(&cells, runs)?;
            l.distinct("renban line", cells)
        }),
    row("nabner r1c1 r1c2", &[], CELLS, Line(Colour::YELLOW, Set),
        "Any two digits on one {colour} line differ by at least 2.",
        |l, r| {
            l.pairs(within(&without_repeats(&r.cells), MANY), |a, b| (a - b).abs() >= 2)
        }),
    row("entropic r1c1 r1c2 r2c3", &["entropic-line"], CELLS, Line(Colour::PEACH, Ordered),
        "Digits one or two steps apart on each {colour} line are from different groups: low ({low}), middle and high ({high}).",
        |l, r| {
            let thirds = Thirds::of(l.board);
            l.pairs(within(&r.cells, 2), move |a, b| thirds.index_of(a) != thirds.index_of(b))
        }),
    row("modular r1c1 r1c2 r2c3", &["modular-line"], takes(0..=1, 1..=MANY), Line(Colour::TEAL, Ordered),
        "Digits fewer than {number} steps apart on each {colour} line leave different remainders when divided by {number}.",
        |l, r| {
            let modulus = number(l, r);
            ensure(modulus > 0, "a modulus above 0")?;
            l.pairs(within(&r.cells, modulus as usize - 1), move |a, b| a % modulus != b % modulus)
        }).usually(Usual::Fixed(&[3])),
    row("sequence r1c1 r1c2 r2c3", &["sequence-line"], CELLS, Line(Colour::RED, Ordered),
        "The digits along each {colour} line are evenly spaced, as in 1 3 5 or 4 4 4.",
        automata::arithmetic_sequence),
    row("between r1c1 r1c2 r2c3", &["between-line"], LINE, Line(Colour::SLATE, Ends(Ring)),
        "Digits on each {colour} line with circles at its ends lie strictly between the digits in those.",
        |l, r| {
            bounded_by_ends(l, r, 0, |low, high, v| low < v && v < high)
        }),
    row("lockout r1c1 r1c2 r2c3", &[], takes(0..=1, 2..=MANY), Line(Colour::DARK_BLUE, Ends(Diamond)),
        "The diamonds at the ends of each {colour} line differ by at least {number}. Its other digits lie strictly outside their range.",
        |l, r| {
            bounded_by_ends(l, r, number(l, r), |low, high, v| v < low || high < v)
        }).usually(Usual::HalfRoundedDown),

    row("sandwich 5 r0c1", &["sandwich-sum"], Arguments::OutsideClue, Outside(""),
        "{clue} is the sum of the digits between {lowest} and {highest} in its row or column.",
        sandwich),
    row("x-sum 6 r1c0", &[], Arguments::OutsideClue, Outside("X"),
        "{clue} is the sum of the first X digits from there, where X is the nearest digit.",
        x_sum),
    row("skyscraper 2 r0c1", &[], Arguments::OutsideClue, Outside("S"),
        "{clue} counts the digits, from there, that are higher than all before them.{zero}",
        skyscraper),
    row("hidden-skyscraper 2 r0c1", &[], Arguments::OutsideClue, Outside("H"),
        "{clue} is the first digit, from there, that is lower than one before it.",
        automata::hidden_skyscraper),
    row("numbered-room 2 r0c1", &[], Arguments::OutsideClue, Outside("N"),
        "{clue} is the X-th digit from there, where X is the nearest digit.",
        |l, r| {
            ensure_values(l, &r.numbers)?;
            points_at(l, r.cells[0], &r.cells, r.numbers[0], None)
        }),
    row("full-rank 7 r0c1", &[], Arguments::OutsideClue, Outside("R"),
        "{clue} is the rank, from the smallest, of the number that its row or column spells from there, among all that rows and columns spell from both ends. Unless ties are allowed, no other equals it.",
        rank::full_rank),
    row("rank-ties", &[], NONE, Everywhere,
        "Ties are allowed: the number that a ranked row or column spells may equal others.",
        |_, _| Ok(())),
    row("no-rank-ties", &[], NONE, Everywhere,
        "The numbers that the rows and columns spell from both ends all differ.",
        rank::no_rank_ties),

    row("column-indexer r1c1", &[], CELLS, Tint(Colour::RED),
        "If a {colour} cell holds X, column X of its row holds the number of that cell's column.",
        geometry::column_indexer),
    row("row-indexer r1c1", &[], CELLS, Tint(Colour::GREEN),
        "If a {colour} cell holds X, row X of its column holds the number of that cell's row.",
        geometry::row_indexer),
    row("box-indexer r1c1", &[], CELLS, Tint(Colour::BLUE),
        "If a {colour} cell holds X, place X of its region holds the number of that cell's place, in reading order.",
        geometry::box_indexer),

    row("pair 1-2 2-4 r1c1 r1c2", &[], Arguments::Words, Listed,
        "Each cell and the next hold one of the pairs, in that order.",
        |l, r| general::table(l, r, 1)),
    row("all-pairs 1-3 3-1 r1c1 r1c2", &[], Arguments::Words, Listed,
        "Each cell and each later one hold one of the pairs, in that order.",
        |l, r| general::table(l, r, MANY)),
    row("linear 0 r1c1 -2*r1c2", &[], Arguments::Words, Listed,
        "The cells, times their factors, add up to the number.",
        general::linear),
    row("regex 1.*[34] r1c1 r1c2 r1c3", &[], Arguments::Words, Listed,
        "The digits, written in a row, match the pattern.",
        general::regex),
    row("automaton 0>1:13 1>0:24 end:0 r1c1 r1c2", &["nfa"], Arguments::Words, Listed,
        "The digits lead from state 0 to an end state, where 0>1:13 goes from state 0 to state 1 on a 1 or a 3.",
        general::automaton),
    row("or ( odd r1c1 ) ( thermo r1c1 r1c2 )", &[], Arguments::Rules, Listed,
        "At least one of the rules in brackets holds.",
        |l, r| l.any(&r.parts, lower)),
    row("and ( odd r1c1 ) ( even r1c2 )", &[], Arguments::Rules, Listed,
        "All the rules in brackets hold.",
        |l, r| {
            for part in &r.parts {
                lower(l, part)?;
            }
            Ok(())
        }),
];

/// The row from which a rule was made.
pub(super) fn row_of(rule: &Rule) -> &'static RuleKind {
    let row = KINDS.iter().find(|kind| rule.has_syntax(&kind.syntax));
    row.expect("only a row's syntax makes rules")
}

pub(super) fn lower(lowering: &mut Lowering, rule: &Rule) -> LowerResult {
    (row_of(rule).lower)(lowering, rule)
}

pub(super) fn find(name: &str) -> Option<&'static RuleKind> {
    KINDS.iter().find(|kind| kind.has_name(name))
}

/// Each name and alias of each kind of rule, with that kind's own name.
pub(super) fn names() -> impl Iterator<Item = (&'static str, &'static str)> {
    KINDS.iter().flat_map(|kind| {
        let own = kind.syntax.name();
        kind.aliases.iter().copied().chain([own]).map(move |name| (name, own))
    })
}

/// What to tell someone who has written an unknown name: the names that are near it, or else all names.
pub(super) fn hint(name: &str) -> String {
    let name = name.to_lowercase();
    let near_kinds = KINDS.iter().filter(|kind| kind.is_near(&name));
    let near: Vec<_> = near_kinds.map(|kind| kind.syntax.name()).collect();
    if near.is_empty() {
        let all: Vec<_> = KINDS.iter().map(|kind| kind.syntax.name()).collect();
        format!("the rules are {}", all.join(", "))
    } else {
        format!("did you mean {}?", near.join(" or "))
    }
}

/// The rule's own numbers, or else its usual ones in a puzzle with these rules.
pub(super) fn numbers_of(rule: &Rule, value_count: i64, rules: &[Rule]) -> Vec<i64> {
    if rule.numbers.is_empty() {
        return row_of(rule).usual_numbers(value_count, rules);
    }
    rule.numbers.clone()
}

/// For a rule that has one number, which may be its usual one.
fn number(lowering: &Lowering, rule: &Rule) -> i64 {
    numbers_of(rule, lowering.value_count(), lowering.rules)[0]
}

/// The numbers that a negative rule forbids.
fn banned(lowering: &Lowering, rule: &Rule) -> BTreeSet<i64> {
    numbers_of(rule, lowering.value_count(), lowering.rules).into_iter().collect()
}

/// The values as low, middle and high ones. There are as many low values as high ones. The middle ones
/// make up for a count that three does not divide, as in f-puzzles.
#[derive(Clone, Copy)]
pub(super) struct Thirds {
    pub last_low: i64,
    pub first_high: i64,
}

impl Thirds {
    pub fn of(board: &Board) -> Self {
        let (lowest, highest) = board.numbers().into_inner();
        let count = (board.value_count() as i64 + 1) / 3;
        Self { last_low: lowest + count - 1, first_high: highest - count + 1 }
    }

    /// 0 for a low value, 1 for a middle one and 2 for a high one.
    fn index_of(self, value: i64) -> i64 {
        i64::from(value > self.last_low) + i64::from(value >= self.first_high)
    }
}

/// Each of the line's cells once, in row order. A loop names its first cell again at its end.
fn without_repeats(line: &[Cell]) -> Vec<Cell> {
    line.iter().copied().collect::<BTreeSet<_>>().into_iter().collect()
}
