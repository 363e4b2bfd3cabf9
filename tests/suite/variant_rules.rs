//! Each variant rule against a definition that is written out here, on small grids.

use std::collections::BTreeSet;

use crate::backtracker::{cells, line, solutions};
use crate::support::*;

/// A full grid, with rows and columns from 1 as in the rules.
pub struct Grid<'a>(pub &'a [u16]);

impl Grid<'_> {
    fn side(&self) -> i32 {
        self.0.len().isqrt() as i32
    }

    fn at(&self, row: i32, column: i32) -> i32 {
        self.0[((row - 1) * self.side() + column - 1) as usize].into()
    }

    /// The values of cells that are written as two digits: 23 is r2c3.
    pub fn of<const K: usize>(&self, cells: [i32; K]) -> [i32; K] {
        cells.map(|cell| self.at(cell / 10, cell % 10))
    }

    fn row(&self, row: i32) -> Vec<i32> {
        (1..=self.side()).map(|column| self.at(row, column)).collect()
    }

    fn column(&self, column: i32) -> Vec<i32> {
        (1..=self.side()).map(|row| self.at(row, column)).collect()
    }

    /// The cells whose value passes the test, written as for [`Self::of`].
    fn holding(&self, test: fn(i32) -> bool) -> Vec<i32> {
        let all = (1..=self.side()).flat_map(|row| (1..=self.side()).map(move |c| 10 * row + c));
        all.filter(|&cell| test(self.of([cell])[0])).collect()
    }

    /// The rows and columns, each from both ends.
    fn lines(&self) -> Vec<Vec<i32>> {
        let lines = (1..=self.side()).flat_map(|i| [self.row(i), self.column(i)]);
        lines.flat_map(|line| [reversed(line.clone()), line]).collect()
    }

    fn rank(&self, line: &Vec<i32>) -> usize {
        1 + self.lines().iter().filter(|&other| other < line).count()
    }

    fn all_squares(&self, test: fn([i32; 4]) -> bool) -> bool {
        let corners = (1..self.side()).flat_map(|row| (1..self.side()).map(move |c| 10 * row + c));
        corners.map(|c| self.of([c, c + 1, c + 10, c + 11])).all(test)
    }

    /// Whether the test holds for all two cells that are so many rows and columns apart, but for the
    /// listed pairs.
    fn all_apart(&self, apart: [i32; 2], except: &[[i32; 2]], test: fn(i32, i32) -> bool) -> bool {
        let all = || (1..=self.side()).flat_map(|row| (1..=self.side()).map(move |c| 10 * row + c));
        all().flat_map(|a| all().map(move |b| [a, b])).all(|[a, b]| {
            let distance = [(a / 10 - b / 10).abs(), (a % 10 - b % 10).abs()];
            let is_apart = distance == apart || distance == [apart[1], apart[0]];
            let [x, y] = self.of([a, b]);
            !is_apart || except.contains(&[a.min(b), a.max(b)]) || test(x, y)
        })
    }
}

pub fn differ(values: impl IntoIterator<Item = i32>) -> bool {
    let mut seen = BTreeSet::new();
    values.into_iter().all(|value| seen.insert(value))
}

/// Whether there are some cells, and each is reached from the first. 23 is r2c3.
fn is_one_piece(cells: &[i32]) -> bool {
    let mut reached = Vec::from_iter(cells.first().copied());
    while let Some(&next) = cells.iter().find(|&cell| {
        !reached.contains(cell)
            && reached.iter().any(|other| [1, 10].contains(&(cell - other).abs()))
    }) {
        reached.push(next);
    }
    !cells.is_empty() && reached.len() == cells.len()
}

fn sum<const K: usize>(grid: &Grid, cells: [i32; K]) -> i32 {
    grid.of(cells).iter().sum()
}

fn sandwich(values: Vec<i32>) -> i32 {
    let is_crust = |value: &i32| *value == 1 || *value == values.len() as i32;
    let (first, last) = (values.iter().position(is_crust), values.iter().rposition(is_crust));
    values[first.unwrap() + 1..last.unwrap()].iter().sum()
}

fn visible(values: Vec<i32>) -> usize {
    (0..values.len()).filter(|&i| values[..i].iter().all(|&before| before < values[i])).count()
}

fn reversed(mut values: Vec<i32>) -> Vec<i32> {
    values.reverse();
    values
}

fn times(value: i32, values: &[i32]) -> i32 {
    values.iter().filter(|&&other| other == value).count() as i32
}

fn sorted<const K: usize>(mut values: [i32; K]) -> [i32; K] {
    values.sort();
    values
}

/// Whether the values can be cut into pieces that each have this sum.
fn cuts_into(total: i32, values: &[i32]) -> bool {
    let fits = |end: usize| values[..end].iter().sum::<i32>() == total;
    values.is_empty() || (1..=values.len()).any(|end| fits(end) && cuts_into(total, &values[end..]))
}

fn lunchbox(values: &[i32]) -> i32 {
    let place = |value| values.iter().position(|other| Some(other) == value).unwrap();
    let [first, last] = sorted([values.iter().min(), values.iter().max()].map(|v| place(v) as i32));
    values[..last as usize].iter().skip(first as usize + 1).sum()
}

pub type Definition = fn(&Grid) -> bool;

/// Rules, parted by semicolons, and what they mean on a 4x4.
#[rustfmt::skip]
pub const ON_4X4: &[(&str, Definition)] = &[
    ("diagonals", |g| differ(g.of([11, 22, 33, 44])) && differ(g.of([41, 32, 23, 14]))),
    ("diagonal-; odd r1c1 r2c3", |g| differ(g.of([11, 22, 33, 44])) && g.at(1, 1) * g.at(2, 3) % 2 == 1),
    ("diagonal+; even r1c1 r2c3", |g| differ(g.of([41, 32, 23, 14])) && g.of([11, 23]).iter().all(|v| v % 2 == 0)),
    ("extra-region r1c1 r2c3 r4c4", |g| differ(g.of([11, 23, 44]))),
    ("windoku", |g| differ(g.of([22, 23, 32, 33]))),
    ("disjoint", |g| [11, 12, 21, 22].iter().all(|&c| differ(g.of([c, c + 2, c + 20, c + 22])))),
    ("anti-knight", |g| g.all_apart([1, 2], &[], |a, b| a != b)),
    ("candidates 1 4 r2c2 r3c3", |g| g.of([22, 33]).iter().all(|v| [1, 4].contains(v))),
    ("minimum r2c2; minimum r2c3", |g| {
        g.of([12, 21, 32]).iter().all(|&v| v > g.at(2, 2)) && g.of([13, 24, 33]).iter().all(|&v| v > g.at(2, 3))
    }),
    ("maximum r1c1", |g| g.of([12, 21]).iter().all(|&v| v < g.at(1, 1))),
    ("quadruple 1 1 4 r2c2 r2c3 r3c2 r3c3", |g| {
        let values = g.of([22, 23, 32, 33]);
        values.iter().filter(|&&v| v == 1).count() >= 2 && values.contains(&4)
    }),
    ("clone r1c1 r1c2 r3c3 r3c4", |g| g.of([11, 12]) == g.of([33, 34])),
    ("clause r1c1=1 r2c2!=3 r1c1=1", |g| g.at(1, 1) == 1 || g.at(2, 2) != 3),
    ("white-dot r1c1 r1c2; white-dot 3 r4c3 r4c4", |g| (g.at(1, 1) - g.at(1, 2)).abs() == 1 && (g.at(4, 3) - g.at(4, 4)).abs() == 3),
    ("black-dot r1c1 r1c2; black-dot 3 r4c3 r4c4", |g| {
        matches!(g.of([11, 12]), [1, 2] | [2, 1] | [2, 4] | [4, 2]) && matches!(g.of([43, 44]), [1, 3] | [3, 1])
    }),
    ("negative-xv; v r1c1 r1c2; v r1c3 r1c4; v r2c1 r2c2; v r2c3 r2c4; v r3c1 r3c2; v r3c3 r3c4; v r4c1 r4c2; v r4c3 r4c4", |g| {
        let marked = [11, 13, 21, 23, 31, 33, 41, 43].map(|cell| [cell, cell + 1]);
        marked.iter().all(|&pair| sum(g, pair) == 5) && g.all_apart([0, 1], &marked, |a, b| a + b != 5)
    }),
    ("killer 7 r1c2 r2c2 r2c3; killer r3c1 r4c3", |g| sum(g, [12, 22, 23]) == 7 && differ(g.of([12, 22, 23])) && differ(g.of([31, 43]))),
    ("killer 6 r1c1 r1c2 r2c1; killer 7 r1c3 r1c4; killer 7 r2c2 r2c3 r2c4", |g| sum(g, [11, 12, 21]) == 6 && sum(g, [13, 14]) == 7 && sum(g, [22, 23, 24]) == 7),
    ("little-killer 9 r1c1 r2c2 r3c3 r4c4", |g| sum(g, [11, 22, 33, 44]) == 9),
    ("little-killer 7 r2c1 r3c2 r4c3; little-killer 14 r1c1 r2c2 r3c3 r4c4; little-killer 7 r1c2 r2c3 r3c4", |g| {
        sum(g, [21, 32, 43]) == 7 && sum(g, [11, 22, 33, 44]) == 14 && sum(g, [12, 23, 34]) == 7
    }),
    ("arrow r2c2 r2c3 r3c4", |g| g.at(2, 2) == sum(g, [23, 34])),
    ("arrow 2 r1c1 r1c2 r2c2 r2c3 r3c3 r3c2 r4c1", |g| 10 * g.at(1, 1) + g.at(1, 2) == sum(g, [22, 23, 33, 32, 41])),
    ("double-arrow r1c1 r2c2 r2c3 r3c4", |g| sum(g, [11, 34]) == sum(g, [22, 23])),
    ("region-sum r2c1 r2c2 r2c3 r1c2", |g| sum(g, [21, 22]) == g.at(2, 3) && g.at(2, 3) == g.at(1, 2)),
    ("zipper r1c1 r1c2 r2c2 r3c3 r3c4", |g| sum(g, [11, 34]) == g.at(2, 2) && sum(g, [12, 33]) == g.at(2, 2)),
    ("zipper r1c1 r2c2 r2c3 r3c4", |g| sum(g, [11, 34]) == sum(g, [22, 23])),
    ("thermo r1c1 r2c2 r3c3", |g| g.of([11, 22, 33]).is_sorted_by(|a, b| a < b)),
    ("slow-thermo r1c1 r2c2 r3c3 r3c4", |g| g.of([11, 22, 33, 34]).is_sorted()),
    ("palindrome r1c2 r1c3 r2c2 r3c2 r3c3", |g| g.of([12, 13]) == g.of([33, 32])),
    ("whisper r1c1 r1c2 r2c3; whisper 3 r4c1 r4c2", |g| {
        g.of([11, 12, 23]).windows(2).all(|w| (w[0] - w[1]).abs() >= 2) && (g.at(4, 1) - g.at(4, 2)).abs() >= 3
    }),
    ("renban r1c2 r2c3 r3c4 r1c2", |g| matches!(Vec::from_iter(BTreeSet::from(g.of([12, 23, 34])))[..], [1, 2, 3] | [2, 3, 4])),
    ("between r1c1 r1c2 r2c3 r3c4", |g| {
        let [a, b, c, d] = g.of([11, 12, 23, 34]);
        [b, c].iter().all(|&v| a < v && v < d || d < v && v < a)
    }),
    ("lockout r1c1 r2c2 r3c3", |g| {
        let [a, v, b] = g.of([11, 22, 33]);
        (a - b).abs() >= 2 && (v < a && v < b || v > a && v > b)
    }),
    ("sandwich 5 r0c1; sandwich 0 r2c0", |g| sandwich(g.column(1)) == 5 && sandwich(g.row(2)) == 0),
    ("x-sum 6 r1c0; x-sum 10 r5c3", |g| {
        let x_sum = |values: Vec<i32>| values[..values[0] as usize].iter().sum::<i32>();
        x_sum(g.row(1)) == 6 && x_sum(reversed(g.column(3))) == 10
    }),
    ("skyscraper 3 r0c1; skyscraper 2 r2c5", |g| visible(g.column(1)) == 3 && visible(reversed(g.row(2))) == 2),
    ("column-indexer r1c2 r3c1", |g| g.at(1, g.at(1, 2)) == 2 && g.at(3, g.at(3, 1)) == 1),
    ("row-indexer r2c1 r3c4", |g| g.at(g.at(2, 1), 1) == 2 && g.at(g.at(3, 4), 4) == 3),
    ("box-indexer r1c4 r4c1", |g| g.of([13, 14, 23, 24])[g.at(1, 4) as usize - 1] == 2 && g.of([31, 32, 41, 42])[g.at(4, 1) as usize - 1] == 3),
    ("every-square 1 2", |g| g.all_squares(|square| square.contains(&1) || square.contains(&2))),
    ("connected 1 2 3", |g| is_one_piece(&g.holding(|v| v <= 3))),
    ("connected 1 2 r1c1 r1c2 r1c3 r2c1 r2c2 r2c3", |g| {
        is_one_piece(&Vec::from_iter(g.holding(|v| v <= 2).into_iter().filter(|cell| cell / 10 <= 2 && cell % 10 <= 3)))
    }),
    ("value-indexer r1c1 r2c2 r2c3 r3c3 r4c2", |g| g.of([23, 33, 42]).get(g.at(2, 2) as usize - 1) == Some(&g.at(1, 1))),
    ("contains 1 1 4 r1c1 r2c3 r3c2 r4c4", |g| times(1, &g.of([11, 23, 32, 44])) >= 2 && times(4, &g.of([11, 23, 32, 44])) >= 1),
    ("contains-exactly 1 r1c1 r2c3 r3c2 r4c4", |g| times(1, &g.of([11, 23, 32, 44])) == 1),
    ("look-and-say 2 3 0 1 r1c1 r2c3 r3c2 r4c4", |g| [3, 1].map(|v| times(v, &g.of([11, 23, 32, 44]))) == [2, 0]),
    ("counting-circles r1c1 r2c3 r3c2 r4c4", |g| g.of([11, 23, 32, 44]).iter().all(|&v| times(v, &g.of([11, 23, 32, 44])) == v)),
    ("count-distinct r1c1 r2c3 r3c2 r4c4", |g| BTreeSet::from(g.of([23, 32, 44])).len() as i32 == g.at(1, 1)),
    ("same-values r1c1 r2c3 r1c2 / r3c2 r4c4 r3c3", |g| sorted(g.of([11, 23, 12])) == sorted(g.of([32, 44, 33]))),
    ("same-values r1c1 / r2c3 / r3c2", |g| g.of([23, 32]) == [g.at(1, 1); 2]),
    ("greater-than r1c1 r2c3 r3c3", |g| g.of([11, 23, 33]).is_sorted_by(|a, b| a > b)),
    ("region-total r1c2 r2c3 r2c2 r1c3", |g| sum(g, [12, 22]) == sum(g, [23, 13])),
    ("equal-sum r1c1 / r2c3 r3c3 / r3c2", |g| g.of([11, 32]) == [sum(g, [23, 33]); 2]),
    ("sum-line 4 r1c1 r2c2 r2c3 r3c4", |g| cuts_into(4, &g.of([11, 22, 23, 34]))),
    ("sum-line 5 r2c2 r2c3 r3c3 r3c2 r2c2", |g| (0..4).any(|start| cuts_into(5, &g.of([22, 23, 33, 32]).repeat(2)[start..start + 4]))),
    ("lunchbox 2 r1c1 r2c3 r3c2", |g| differ(g.of([11, 23, 32])) && lunchbox(&g.of([11, 23, 32])) == 2),
    ("lunchbox 0 r1c1 r2c3 r3c2; lunchbox 3 r4c1 r4c2 r4c3 r4c4", |g| {
        differ(g.of([11, 23, 32])) && lunchbox(&g.of([11, 23, 32])) == 0 && lunchbox(&g.row(4)) == 3
    }),
    ("rellik 4 r1c1 r2c3", |g| differ(g.of([11, 23])) && !g.of([11, 23]).contains(&4) && sum(g, [11, 23]) != 4),
    ("equality-cage r1c1 r2c3", |g| matches!(sorted(g.of([11, 23])), [1, 4] | [2, 3])),
    ("sequence r1c1 r2c3 r3c2", |g| sum(g, [11, 32]) == 2 * g.at(2, 3)),
    ("modular 2 r1c1 r2c3 r3c2", |g| sum(g, [11, 23]) % 2 == 1 && sum(g, [23, 32]) % 2 == 1),
    ("hidden-skyscraper 2 r0c1", |g| g.column(1).windows(2).find(|w| w[1] < w[0]).is_some_and(|w| w[1] == 2)),
    ("numbered-room 3 r2c5", |g| reversed(g.row(2))[g.at(2, 4) as usize - 1] == 3),
    ("full-rank 6 r1c0", |g| g.rank(&g.row(1)) == 6 && g.lines().iter().filter(|&line| *line == g.row(1)).count() == 1),
    ("rank-ties; full-rank 10 r0c2", |g| g.rank(&g.column(2)) == 10),
    ("no-rank-ties", |g| BTreeSet::from_iter(g.lines()).len() == 16),
    ("pair 1-2 2-2 2-4 r1c1 r2c3 r3c2", |g| g.of([11, 23, 32]).windows(2).all(|w| matches!(w, [1, 2] | [2, 2] | [2, 4]))),
    ("all-pairs 1-2 1-3 2-3 3-3 r1c1 r2c3 r3c2", |g| matches!(g.of([11, 23, 32]), [1, 2, 3] | [1..=3, 3, 3])),
    ("linear 1 r1c1 -2*r2c3 3*r3c2 r1c1", |g| 2 * g.at(1, 1) - 2 * g.at(2, 3) + 3 * g.at(3, 2) == 1),
    ("regex (1|23).*[^4]{1,2} r1c1 r2c2 r2c3 r3c4", |g| matches!(g.of([11, 22, 23, 34]), [1, _, _, 1..=3] | [2, 3, _, 1..=3])),
    ("automaton 0>0:1234 0>1:1 1>2:/ 2>2:24 end:2 r1c1 r2c2 / r2c3 r3c4", |g| matches!(g.of([22, 23, 34]), [1, 2 | 4, 2 | 4])),
    ("or ( killer 7 r1c1 r2c3 ) ( and ( odd r1c1 ) ( thermo r4c1 r4c2 ) ) ( diagonal- )", |g| {
        sum(g, [11, 23]) == 7 || g.at(1, 1) % 2 == 1 && g.at(4, 1) < g.at(4, 2) || differ(g.of([11, 22, 33, 44]))
    }),
    ("and ( odd r1c1 ) ( or ( sandwich 5 r0c1 ) ( renban r2c2 r2c3 r3c3 ) )", |g| {
        g.at(1, 1) % 2 == 1 && (sandwich(g.column(1)) == 5 || matches!(sorted(g.of([22, 23, 33])), [1, 2, 3] | [2, 3, 4]))
    }),
];

/// The same for rules that need more room: a 6x6 with this first row.
#[rustfmt::skip]
const ON_6X6: &[(&str, &str, Definition)] = &[
    ("123456", "anti-king", |g| g.all_apart([1, 1], &[], |a, b| a != b)),
    ("135246", "non-consecutive", |g| g.all_apart([0, 1], &[], |a, b| (a - b).abs() != 1)),
    ("135246", "anti-consecutive", |g| g.all_apart([0, 1], &[], |a, b| (a - b).abs() != 1)),
    ("135246", "global-entropy", |g| g.all_squares(|square| BTreeSet::from(square.map(|v| (v + 1) / 2)).len() == 3)),
    ("123456", "global-modular", |g| g.all_squares(|square| BTreeSet::from(square.map(|v| v % 3)).len() == 3)),
    ("135246", "negative-difference", |g| g.all_apart([0, 1], &[], |a, b| (a - b).abs() != 1)),
    ("325461", "negative-ratio; white-dot r1c1 r1c2", |g| g.all_apart([0, 1], &[[11, 12]], |a, b| a != 2 * b && b != 2 * a)),
    ("123456", "x r2c1 r2c2; x r4c3 r4c4; v r6c1 r6c2", |g| sum(g, [21, 22]) == 10 && sum(g, [43, 44]) == 10 && sum(g, [61, 62]) == 5),
    ("123456", "nabner r2c3 r3c4 r4c4; nabner r5c1 r6c2 r6c3", |g| {
        [[23, 34, 44], [51, 62, 63]].map(|cells| g.of(cells)).iter().all(|&[a, b, c]| [a - b, a - c, b - c].iter().all(|d| d.abs() >= 2))
    }),
    ("123456", "entropic r2c1 r3c1 r3c2 r4c3 r4c4 r5c5 r6c6", |g| g.of([21, 31, 32, 43, 44, 55, 66]).windows(3).all(|w| differ(w.iter().map(|v| (v + 1) / 2)))),
    ("123456", "modular r2c1 r3c1 r3c2 r4c3 r4c4 r5c5 r6c6", |g| g.of([21, 31, 32, 43, 44, 55, 66]).windows(3).all(|w| differ(w.iter().map(|v| v % 3)))),
];

/// The grids that the definition picks out of `all` are the solutions, and the formula's models.
fn check(puzzle: &str, rules: &str, all: &[Vec<u16>], definition: impl Fn(&Grid) -> bool) {
    let expected: Vec<_> =
        all.iter().filter(|grid| definition(&Grid(grid))).map(|grid| line(grid)).collect();
    assert!((1..all.len()).contains(&expected.len()), "{rules} allows {} grids", expected.len());
    let flags =
        rules.split("; ").fold(String::new(), |flags, rule| format!("{flags} --rule '{rule}'"));
    let listed =
        stdout(builtin(&format!("--all --jobs 1 --format line {flags}"), puzzle).success());
    assert_eq!(sorted_lines(&listed), expected, "{rules}");
    if installed("picosat") {
        for formula in ["", "--encoding minimal", "--encoding triad --amo sequential --compact"] {
            let script = format!("sudoku2cnf {formula} {flags} | picosat --all -n | tail -n 1");
            let count = stdout(shell(&script).write_stdin(puzzle).assert());
            assert_eq!(count, format!("s SOLUTIONS {}\n", expected.len()), "{rules} {formula}");
        }
    }
}

#[test]
fn each_rule_allows_the_4x4_grids_that_its_definition_does() {
    let all = solutions(2, 2, &[0; 16], usize::MAX);
    for &(rules, definition) in ON_4X4 {
        check(EMPTY_4X4, rules, &all, definition);
    }
}

#[test]
fn each_rule_allows_the_6x6_grids_that_its_definition_does() {
    for first_row in ON_6X6.iter().map(|case| case.0).collect::<BTreeSet<_>>() {
        let puzzle = format!("{first_row:.<36}");
        let all = solutions(3, 2, &cells(&puzzle), usize::MAX);
        for &(_, rules, definition) in ON_6X6.iter().filter(|case| case.0 == first_row) {
            check(&puzzle, rules, &all, definition);
        }
    }
}

/// Each case draws every dot of some kinds that `S` has. The negative rule then bans the rest.
#[test]
fn a_negative_rule_spares_dots_of_either_colour_and_bans_the_numbers_in_use() {
    type Dot = (&'static str, fn(i32, i32) -> bool);
    let white: Dot = ("white-dot", |a, b| (a - b).abs() == 1);
    let black: Dot = ("black-dot", |a, b| a == 2 * b || b == 2 * a);
    let white_3: Dot = ("white-dot 3", |a, b| (a - b).abs() == 3);
    let black_3: Dot = ("black-dot 3", |a, b| a == 3 * b || b == 3 * a);
    let cases: [(_, &[Dot], &[Dot]); 3] = [
        ("non-consecutive", &[black, white], &[white]),
        ("negative-difference", &[black, white, white_3], &[white, white_3]),
        ("negative-ratio", &[white, black, black_3], &[black, black_3]),
    ];
    let all = solutions(2, 2, &[0; 16], usize::MAX);
    let places = (1..=4).flat_map(|i| {
        (1..4).flat_map(move |j| [[10 * i + j, 10 * i + j + 1], [10 * j + i, 10 * j + i + 10]])
    });
    for (negative, drawn, banned) in cases {
        let fits =
            |grid: &Grid, pair: [i32; 2], dot: &Dot| dot.1(grid.of(pair)[0], grid.of(pair)[1]);
        let dot_on = |pair| drawn.iter().find(|dot| fits(&Grid(&cells(S)), pair, dot));
        let dots = places.clone().filter_map(|pair @ [a, b]| {
            Some(format!("; {} r{}c{} r{}c{}", dot_on(pair)?.0, a / 10, a % 10, b / 10, b % 10))
        });
        check(EMPTY_4X4, &format!("{negative}{}", dots.collect::<String>()), &all, |grid| {
            places.clone().all(|pair| match dot_on(pair) {
                Some(dot) => fits(grid, pair, dot),
                None => !banned.iter().any(|dot| fits(grid, pair, dot)),
            })
        });
    }
}

#[test]
fn two_rules_allow_the_latin_squares_that_their_definitions_do() {
    let check = |first_rows: &str, rule, definition: Definition| {
        let (givens, side) = (cells(first_rows), first_rows.len().isqrt());
        let rows = givens.iter().map(|&v| if v == 0 { "- ".into() } else { format!("{v} ") });
        let puzzle = format!("p {side} 1\n{}\n", rows.collect::<String>());
        check(&puzzle, rule, &solutions(side, 1, &givens, usize::MAX), definition);
    };
    check(&format!("{:.<25}", "..3"), "dutch-flatmates", |g| {
        (1..=5)
            .map(|c| [vec![0], g.column(c), vec![0]].concat())
            .all(|column| column.windows(3).all(|w| w[1] != 3 || w[0] == 1 || w[2] == 5))
    });
    check(&".".repeat(25), "anti-taxicab", |g| {
        let value_apart = |[a, b]: [i32; 2]| (a / 10 - b / 10).abs() + (a % 10 - b % 10).abs();
        let all = || (1..=5).flat_map(|row| (1..=5).map(move |column| 10 * row + column));
        all().all(|a| all().all(|b| g.of([a, b]) != [value_apart([a, b]); 2]))
    });
}

#[test]
fn regions_replace_the_boxes() {
    let latin_squares = solutions(4, 1, &[0; 16], usize::MAX);
    check(EMPTY_4X4, "regions 1112132233243444", &latin_squares, |g| {
        [[11, 12, 13, 21], [14, 23, 24, 33], [22, 31, 32, 41], [34, 42, 43, 44]]
            .iter()
            .all(|&r| differ(g.of(r)))
    });
    check(EMPTY_4X4, "regions aaa.a...........", &latin_squares, |g| {
        differ(g.of([11, 12, 13, 21]))
    });
}

/// The manual's table has a row for each rule that the program knows, and each has a case above.
#[test]
fn every_rule_is_tested_and_has_an_example_in_the_manual() {
    let assert = builtin("--rule nonesuch", EMPTY_4X4).code(2);
    let message = String::from_utf8_lossy(&assert.get_output().stderr);
    let names: BTreeSet<_> =
        message.trim().split_once("the rules are ").unwrap().1.split(", ").collect();
    let cases = ON_4X4.iter().map(|case| case.0).chain(ON_6X6.iter().map(|case| case.1));
    let name = |rule: &'static str| rule.split(' ').next().unwrap();
    assert_eq!(
        names,
        cases
            .flat_map(|rules| rules.split("; "))
            .map(name)
            .chain(["regions", "dutch-flatmates", "anti-taxicab"])
            .collect()
    );

    let rows = include_str!("../../docs/variants.md")
        .lines()
        .filter_map(|row| row.strip_prefix("| `rule "));
    let examples: Vec<_> = rows.map(|row| row.split('`').next().unwrap()).collect();
    assert_eq!(names, examples.iter().copied().map(name).collect());
    for example in examples {
        let side = if example.starts_with("regions") { 4 } else { 9 };
        builtin(&format!("--rule '{example}'"), ".".repeat(side * side)).success();
    }
}
