//! Random rules on random boards, against definitions that are written out here.

use std::collections::BTreeSet;
use std::rc::Rc;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::board_judge::{Filling, Spot, TestBoard};
use crate::support::*;

/// Cells are blanked for as long as the board alone has at most this many fillings.
const MAX_FILLINGS: usize = 120;

/// A rule as it is written, and whether a filling obeys it.
#[derive(Clone)]
struct TestRule {
    text: String,
    holds: Rc<dyn Fn(&Filling) -> bool>,
}

fn names(cells: &[Spot]) -> String {
    cells.iter().map(|(row, column)| format!(" r{row}c{column}")).collect()
}

fn numbers_in(cells: &[Spot], filling: &Filling) -> Vec<i64> {
    cells.iter().map(|cell| filling[cell]).collect()
}

/// A rule about the numbers in these cells. `start` is its text before the cells.
fn on_cells(start: &str, cells: &[Spot], holds: impl Fn(&[i64]) -> bool + 'static) -> TestRule {
    written_as(format!("{start}{}", names(cells)), cells, holds)
}

fn written_as(text: String, cells: &[Spot], holds: impl Fn(&[i64]) -> bool + 'static) -> TestRule {
    let cells = cells.to_vec();
    TestRule { text, holds: Rc::new(move |filling| holds(&numbers_in(&cells, filling))) }
}

fn differ(numbers: &[i64]) -> bool {
    BTreeSet::from_iter(numbers).len() == numbers.len()
}

fn sum(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}

fn each_step(numbers: &[i64], holds: impl Fn(i64, i64) -> bool) -> bool {
    numbers.windows(2).all(|pair| holds(pair[0], pair[1]))
}

/// The number at this position, counted from 1.
fn nth(numbers: &[i64], position: i64) -> Option<i64> {
    numbers.get(usize::try_from(position - 1).ok()?).copied()
}

/// The sum of what lies between the least and the greatest number.
fn filling_of_sandwich(numbers: &[i64]) -> i64 {
    let place =
        |number: Option<&i64>| numbers.iter().position(|other| Some(other) == number).unwrap();
    let ends = [place(numbers.iter().min()), place(numbers.iter().max())];
    numbers[..ends[0].max(ends[1])].iter().skip(ends[0].min(ends[1]) + 1).sum()
}

fn cuts_into(total: i64, numbers: &[i64]) -> bool {
    let fits = |end: usize| sum(&numbers[..end]) == total;
    numbers.is_empty()
        || (1..=numbers.len()).any(|end| fits(end) && cuts_into(total, &numbers[end..]))
}

fn is_one_piece(cells: &[Spot]) -> bool {
    let touch = |a: &Spot, b: &Spot| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
    let mut reached = Vec::from_iter(cells.first().copied());
    while let Some(&next) = cells
        .iter()
        .find(|cell| !reached.contains(cell) && reached.iter().any(|other| touch(cell, other)))
    {
        reached.push(next);
    }
    !cells.is_empty() && reached.len() == cells.len()
}

/// Rules on two to four cells from anywhere. Their numbers are taken from `model`, so most can hold.
#[rustfmt::skip]
fn rules_on_cells(board: &TestBoard, cells: &[Spot], model: &Filling) -> Vec<TestRule> {
    let (lowest, highest) = (board.lowest, board.highest);
    let own = numbers_in(cells, model);
    let (first, total, between) = (own[0], sum(&own), filling_of_sandwich(&own));
    let count = highest - lowest + 1;
    let third = move |v: i64| i64::from(v - lowest >= (count + 1) / 3) + i64::from(highest - v < (count + 1) / 3);
    let times = |numbers: &[i64], number: i64| numbers.iter().filter(|&&other| other == number).count() as i64;
    let inner_fit = |v: &[i64], fits: fn(i64, i64, i64) -> bool| {
        let (a, b) = (v[0], v[v.len() - 1]);
        v[1..v.len() - 1].iter().all(|&inner| fits(a.min(b), a.max(b), inner))
    };
    let half = |v: &[i64], test: &dyn Fn(i64) -> bool| 2 * v.iter().filter(|&&number| test(number)).count() == v.len();
    let piece = total.max(2) / 2;
    let mut rules = vec![
        on_cells(&format!("killer {total}"), cells, move |v| differ(v) && sum(v) == total),
        on_cells(&format!("sum {total}"), cells, move |v| sum(v) == total),
        on_cells("arrow", cells, |v| v[0] == sum(&v[1..])),
        on_cells("odd", &cells[..1], |v| v[0] % 2 == 1),
        on_cells("even", &cells[..2], |v| v.iter().all(|number| number % 2 == 0)),
        on_cells(&format!("candidates {lowest} {first}"), &cells[..1], move |v| [lowest, first].contains(&v[0])),
        written_as(format!("clause{}={lowest}{}!={first}", names(&cells[..1]), names(&cells[1..2])), cells, move |v| v[0] == lowest || v[1] != first),
        on_cells("thermo", cells, |v| each_step(v, |a, b| a < b)),
        on_cells("white-dot", &cells[..2], |v| (v[0] - v[1]).abs() == 1),
        on_cells("black-dot", &cells[..2], |v| v[0] == 2 * v[1] || v[1] == 2 * v[0]),
        on_cells("whisper", &cells[..2], move |v| 2 * (v[0] - v[1]).abs() >= count),
        on_cells("renban", cells, |v| differ(v) && v.iter().max().unwrap() - v.iter().min().unwrap() < v.len() as i64),
        on_cells("between", cells, move |v| inner_fit(v, |low, high, inner| low < inner && inner < high)),
        on_cells("lockout 1", cells, move |v| v[0] != v[v.len() - 1] && inner_fit(v, |low, high, inner| inner < low || high < inner)),
        on_cells("entropic", &cells[..2], move |v| third(v[0]) != third(v[1])),
        on_cells("modular 2", cells, |v| each_step(v, |a, b| (a + b) % 2 == 1)),
        on_cells("sequence", cells, |v| v.windows(3).all(|w| w[0] + w[2] == 2 * w[1])),
        on_cells(&format!("sum-line {piece}"), cells, move |v| cuts_into(piece, v)),
        on_cells(&format!("lunchbox {between}"), cells, move |v| differ(v) && filling_of_sandwich(v) == between),
        on_cells("rellik 3", &cells[..2], |v| differ(v) && !v.contains(&3) && sum(v) != 3),
        on_cells("equality-cage", &cells[..2], move |v| {
            half(v, &|number| number % 2 == 0) && half(v, &|number| 2 * number < lowest + highest) && half(v, &|number| 2 * number > lowest + highest)
        }),
        on_cells("counting-circles", cells, move |v| v.iter().all(|&number| times(v, number) == number)),
        on_cells("count-distinct", cells, |v| BTreeSet::from_iter(&v[1..]).len() as i64 == v[0]),
        on_cells(&format!("contains-exactly {lowest}"), cells, move |v| times(v, lowest) == 1),
        on_cells(&format!("regex .*{lowest}.*"), cells, move |v| v.contains(&lowest)),
        on_cells(&format!("automaton 0>0:{first:x} 0>1:{lowest} end:1"), &cells[..2], move |v| v == [first, lowest]),
        on_cells(&format!("pair {first}-{lowest} {lowest}-{highest}"), &cells[..2], move |v| v == [first, lowest] || v == [lowest, highest]),
    ];
    if cells.len() > 2 {
        rules.push(on_cells("value-indexer", cells, |v| nth(&v[2..], v[1]) == Some(v[0])));
    }
    rules
}

/// Clues at the start of the first row, and at the end of the last column.
#[rustfmt::skip]
fn rules_on_lines(board: &TestBoard, model: &Filling) -> Vec<TestRule> {
    let row = Vec::from_iter((1..=board.columns).map(|column| (1, column)));
    let column = Vec::from_iter((1..=board.rows).rev().map(|row| (row, board.columns)));
    let visible = |v: &[i64]| (0..v.len()).filter(|&i| v[i] > 0 && v[..i].iter().all(|&before| before < v[i])).count() as i64;
    let hidden = |v: &[i64]| v.windows(2).find(|pair| pair[1] < pair[0]).map(|pair| pair[1]);
    let x_sum = |v: &[i64]| v.get(..v[0] as usize).map(sum);
    let mut rules = vec![
        written_as("column-indexer r1c1".into(), &row, |v| nth(v, v[0]) == Some(1)),
        written_as(format!("column-indexer r1c{}", row.len()), &row, |v| nth(v, v[v.len() - 1]) == Some(v.len() as i64)),
    ];
    for (line, place) in [(row, (1, 0)), (column, (board.rows + 1, board.columns))] {
        let own = numbers_in(&line, model);
        let mut clue = |name: &str, of: fn(&[i64]) -> Option<i64>| {
            let number = of(&own).unwrap_or(board.lowest);
            rules.push(written_as(format!("{name} {number}{}", names(&[place])), &line, move |v| of(v) == Some(number)));
        };
        clue("x-sum", x_sum);
        clue("hidden-skyscraper", hidden);
        clue("numbered-room", |v| nth(v, v[0]));
        if line.len() as i64 == board.highest - board.lowest + 1 {
            clue("sandwich", |v| Some(filling_of_sandwich(v)));
        }
        let seen = visible(&own);
        rules.push(written_as(format!("skyscraper {seen}{}", names(&[place])), &line, move |v| visible(v) == seen));
    }
    rules
}

/// Rules that hold all over the board, and not among the extra cells.
#[rustfmt::skip]
fn rules_everywhere(board: &TestBoard) -> Vec<TestRule> {
    // `holds` gets how many rows and columns two cells are apart, and their numbers.
    let of_pairs = |name: &str, holds: fn(i64, i64, i64, i64) -> bool| {
        let cells = board.cells_on_board();
        let holds_for_all = move |filling: &Filling| {
            let fit = |a: &Spot, b: &Spot| a == b || holds((a.0 - b.0).abs(), (a.1 - b.1).abs(), filling[a], filling[b]);
            cells.iter().all(|a| cells.iter().all(|b| fit(a, b)))
        };
        TestRule { text: name.into(), holds: Rc::new(holds_for_all) }
    };
    let mut rules = vec![
        of_pairs("anti-king", |down, across, a, b| down.max(across) > 1 || a != b),
        of_pairs("anti-knight", |down, across, a, b| down * across != 2 || a != b),
        of_pairs("anti-consecutive", |down, across, a, b| down + across > 1 || (a - b).abs() != 1),
        of_pairs("negative-ratio", |down, across, a, b| down + across > 1 || a != 2 * b),
    ];
    if board.grids.is_empty() {
        rules.push(of_pairs("anti-taxicab", |down, across, a, b| a != b || a != down + across));
    }
    rules
}

/// `connected` for about two thirds of the values, on the board or among the extra cells.
fn connected(board: &TestBoard, rng: &mut ChaCha8Rng) -> TestRule {
    let mut numbers = Vec::from_iter(board.lowest..=board.highest);
    numbers.shuffle(rng);
    numbers.truncate((2 * numbers.len()).div_ceil(3).min(numbers.len() - 1));
    let is_among_extra = !board.extra.is_empty() && rng.random_bool(0.5);
    let cells = if is_among_extra { board.extra.clone() } else { board.cells_on_board() };
    let listed: String = numbers.iter().map(|number| format!(" {number}")).collect();
    let text =
        format!("connected{listed}{}", if is_among_extra { names(&cells) } else { "".into() });
    let holds = move |filling: &Filling| {
        let members = cells.iter().copied().filter(|cell| numbers.contains(&filling[cell]));
        is_one_piece(&Vec::from_iter(members))
    };
    TestRule { text, holds: Rc::new(holds) }
}

fn either(first: TestRule, second: TestRule) -> TestRule {
    let text = format!("or ( {} ) ( {} )", first.text, second.text);
    TestRule {
        text,
        holds: Rc::new(move |filling| (first.holds)(filling) || (second.holds)(filling)),
    }
}

/// A rule of any kind, mostly on cells that are blank.
fn random_rule(
    board: &TestBoard,
    model: &Filling,
    givens: &Filling,
    rng: &mut ChaCha8Rng,
) -> TestRule {
    let mut cells = board.cells();
    cells.shuffle(rng);
    cells.sort_by_key(|cell| givens.contains_key(cell));
    cells.truncate(rng.random_range(2..=4));
    let has_lines = !board.is_raw && board.grids.is_empty();
    let kinds = match rng.random_range(0..10) {
        0 | 1 => vec![connected(board, rng)],
        2 => rules_everywhere(board),
        3 | 4 if has_lines => rules_on_lines(board, model),
        _ => rules_on_cells(board, &cells, model),
    };
    kinds.choose(rng).unwrap().clone()
}

/// A puzzle in the native format, and its solutions as sorted lines. `None` if the board has no filling.
fn random_puzzle(rng: &mut ChaCha8Rng) -> Option<(String, Vec<String>)> {
    let board = TestBoard::random(rng);
    let model = board.fillings(&Filling::new(), 1, rng).pop()?;
    let mut givens = model.clone();
    let mut cells = board.cells();
    cells.shuffle(rng);
    for cell in cells {
        givens.remove(&cell);
        if board.fillings(&givens, MAX_FILLINGS + 1, rng).len() > MAX_FILLINGS {
            givens.insert(cell, model[&cell]);
        }
    }
    let mut rules = vec![random_rule(&board, &model, &givens, rng)];
    match rng.random_range(0..5) {
        0 => rules.push(random_rule(&board, &model, &givens, rng)),
        1 => rules = vec![either(rules.remove(0), random_rule(&board, &model, &givens, rng))],
        _ => {}
    }
    let mut fillings = board.fillings(&givens, usize::MAX, rng);
    fillings.retain(|filling| rules.iter().all(|rule| (rule.holds)(filling)));
    let mut solutions: Vec<String> = fillings.iter().map(|filling| board.line(filling)).collect();
    solutions.sort();
    let texts: Vec<String> = rules.into_iter().map(|rule| rule.text).collect();
    Some((board.native(&texts, &givens), solutions))
}

/// The solutions in some JSON output, as [`TestBoard::line`] writes them, sorted.
fn solutions_in(output: &str) -> Vec<String> {
    let mut solutions = Vec::new();
    for object in json_lines(output) {
        for (index, line) in object["solutions"].as_array().unwrap().iter().enumerate() {
            let extra = object["extra"][index].as_str().unwrap_or_default();
            solutions.push(format!("{} {extra}", line.as_str().unwrap()));
        }
    }
    solutions.sort();
    solutions
}

#[test]
fn random_puzzles_have_the_backtrackers_solutions_by_every_road() {
    const LIST: &str = "run --solver builtin --jobs 1 --all --format json";
    let mut solvable = 0;
    for seed in 0..250 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let Some((puzzle, expected)) = random_puzzle(rng) else { continue };
        solvable += usize::from(!expected.is_empty());
        let mut roads = vec![
            LIST.to_owned(),
            format!("sudoku-explain show --format grid | {LIST}"),
            format!("sudoku-explain show --format json | {LIST}"),
        ];
        if installed("picosat") {
            // A second model of one solution would be a second line here.
            let encoding = ENCODINGS.choose(rng).unwrap();
            for flags in [String::new(), format!("--encoding {encoding} --amo sequential")] {
                roads.push(format!(
                    "sudoku2cnf {flags} | picosat --all | model2sudoku --format json"
                ));
            }
        }
        for road in roads {
            let output = shell(&road).write_stdin(&*puzzle).output().unwrap();
            let errors = String::from_utf8_lossy(&output.stderr);
            let context = format!("seed {seed}: {road}\n{puzzle}{errors}");
            assert_eq!(output.status.code(), Some(i32::from(expected.is_empty())), "{context}");
            assert_eq!(
                solutions_in(&String::from_utf8_lossy(&output.stdout)),
                expected,
                "{context}"
            );
        }
    }
    assert!(solvable > 150, "{solvable}");
}
