//! `sudoku-explain`, judged by the backtracker.

use predicates::str::{contains, ends_with};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::backtracker::{cells, line, solutions};
use crate::support::*;
use crate::variant_rules::{Grid, differ};

/// All grids of one size that obey some rules, and the flags that state those rules.
struct Universe {
    flags: &'static str,
    grids: Vec<Vec<u16>>,
}

fn universes() -> [Universe; 3] {
    let small = solutions(2, 2, &[0; 16], usize::MAX);
    let obeys = |grid: &&Vec<u16>| {
        let [a, b, c] = Grid(grid).of([21, 22, 23]);
        differ(Grid(grid).of([11, 22, 33, 44])) && a + b + c >= 8 && a < b
    };
    let flags = "--rule diagonal- --rule 'thermo r2c1 r2c2' --rule 'candidates 1 2 r2c4'";
    // These rules fix nine cells, which keeps the list of 6x6 grids short.
    let fixed =
        "--box 3x2 --rule 'thermo r1c1 r1c2 r1c3 r1c4 r1c5 r1c6' --rule 'thermo r2c1 r2c2 r2c3'";
    let larger = solutions(3, 2, &cells(&format!("{:.<36}", "123456456")), usize::MAX);
    [
        Universe { flags, grids: small.iter().filter(obeys).cloned().collect() },
        Universe { flags: "", grids: small },
        Universe { flags: fixed, grids: larger },
    ]
}

impl Universe {
    fn solutions(&self, puzzle: &[u16], without: &[usize]) -> Vec<&Vec<u16>> {
        let fits = |grid: &&Vec<u16>| {
            (0..puzzle.len())
                .all(|i| puzzle[i] == 0 || puzzle[i] == grid[i] || without.contains(&i))
        };
        self.grids.iter().filter(fits).collect()
    }

    /// Parts of its grids, with up to three givens mistyped.
    fn puzzles(&self, count: usize) -> Vec<Vec<u16>> {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let puzzle = |index: usize| {
            let (mut puzzle, share) =
                (self.grids.choose(&mut rng).unwrap().clone(), rng.random_range(0.1..0.8));
            for cell in &mut puzzle {
                *cell *= u16::from(rng.random_bool(share));
            }
            for _ in 0..(index % 6).saturating_sub(2) {
                let cell = rng.random_range(0..puzzle.len());
                puzzle[cell] = rng.random_range(1..=puzzle.len().isqrt() as u16);
            }
            puzzle
        };
        (0..count).map(puzzle).collect()
    }
}

fn name(puzzle: &[u16], cell: usize) -> String {
    format!("r{}c{}", cell / puzzle.len().isqrt() + 1, cell % puzzle.len().isqrt() + 1)
}

/// The givens that pass the test, as the command lists them.
fn givens_where(puzzle: &[u16], test: impl Fn(usize) -> bool) -> String {
    let names = (0..puzzle.len()).filter(|&i| puzzle[i] != 0 && test(i)).map(|i| name(puzzle, i));
    names.reduce(|a, b| a + " " + &b).unwrap_or("none".into())
}

/// Has `check` judge the answer to each random puzzle, with a solver that has cores and one without.
fn for_each_answer(subcommand: &str, check: impl Fn(&Universe, &[u16], &str)) {
    for universe in universes() {
        for (solver, count) in
            [("builtin", 120), ("cadical", 12)].into_iter().filter(|s| installed(s.0))
        {
            let puzzles = universe.puzzles(count);
            let input: String = puzzles.iter().map(|puzzle| line(puzzle) + "\n").collect();
            let command = format!(
                "sudoku-explain {subcommand} --layout lines --solver {solver} {}",
                universe.flags
            );
            let output = stdout(call(&command, input));
            assert_eq!(output.lines().count(), count);
            for (puzzle, answer) in puzzles.iter().zip(output.lines()) {
                check(&universe, puzzle, answer);
            }
        }
    }
}

#[test]
fn candidates_are_the_values_of_all_solutions() {
    for_each_answer("candidates", |universe, puzzle, answer| {
        let (all, side) = (universe.solutions(puzzle, &[]), puzzle.len().isqrt());
        let mark = |i: usize| {
            Some((i % side) as u16 + 1).filter(|&v| all.iter().any(|grid| grid[i / side] == v))
        };
        let marks: Vec<_> = (0..side.pow(3)).map(|i| mark(i).unwrap_or(0)).collect();
        assert_eq!(
            answer,
            if all.is_empty() { "unsolvable".into() } else { line(&marks) },
            "{}",
            line(puzzle)
        );
    });
}

#[test]
fn a_redundant_given_leaves_the_puzzle_unique() {
    for_each_answer("redundant", |universe, puzzle, answer| {
        let expected = match universe.solutions(puzzle, &[]).len() {
            0 => "unsolvable".into(),
            1 => givens_where(puzzle, |cell| universe.solutions(puzzle, &[cell]).len() == 1),
            _ => "multiple".into(),
        };
        let givens = answer.split("rule").next().unwrap().trim();
        assert_eq!(if givens.is_empty() { "none" } else { givens }, expected, "{}", line(puzzle));
    });
}

#[test]
fn a_repair_is_every_single_culprit_or_else_a_minimal_set() {
    let sizes = std::sync::Mutex::new(std::collections::BTreeSet::new());
    for_each_answer("repair", |universe, puzzle, answer| {
        let is_solvable = |without: &[usize]| !universe.solutions(puzzle, without).is_empty();
        let singles = givens_where(puzzle, |cell| !is_solvable(&[]) && is_solvable(&[cell]));
        if is_solvable(&[]) || singles != "none" {
            return assert_eq!(answer, singles, "{}", line(puzzle));
        }
        let cell = |word| (0..puzzle.len()).find(|&i| name(puzzle, i) == word).unwrap();
        let set: Vec<_> = answer.split('+').map(cell).collect();
        assert!(is_solvable(&set), "{}", line(puzzle));
        assert!((0..set.len()).all(|i| !is_solvable(&[&set[..i], &set[i + 1..]].concat())));
        sizes.lock().unwrap().insert(set.len());
    });
    assert!(sizes.into_inner().unwrap().is_superset(&[2, 3].into()));
}

#[test]
fn a_mistyped_given_is_named_with_its_value() {
    let mistyped = format!("2{}", &S[1..]);
    call("sudoku-explain repair --format box", &*mistyped)
        .code(1)
        .stdout(contains("r1c1 should hold 1\n┌─────┬─────┐\n│ 2*2 │"));
    let answer =
        json_lines(&stdout(call("sudoku-explain repair --format json", mistyped))).remove(0);
    assert_eq!(answer["repair"], json!([{"cells": ["r1c1"], "value": 1}]));
    call("sudoku-explain repair", U).success().stdout("none\n");
    call("sudoku-explain repair --rule anti-king", U)
        .code(1)
        .stdout("unsolvable\n")
        .stderr(contains("no given is to blame"));
    call("sudoku-explain repair --rule 'killer 5 r1c1 r1c2' --rule 'odd r1c1'", U)
        .code(1)
        .stderr(contains("without this rule:\n  rule killer 5 r1c1 r1c2\n"));
    // These givens clash in a 3x2 box, and not in a 2x3 one.
    call(
        "sudoku-explain repair --rule 'odd r6c6' --rule 'even r6c6'",
        format!("{:.<36}", "1.......1"),
    )
    .code(2)
    .stderr(contains("--box"));
}

#[test]
fn pencil_marks_of_a_9x9_fit_a_terminal_and_read_back() {
    let propagate = |format| format!("sudoku-explain propagate --format {format} {}", NAMED[0].0);
    let drawn = stdout(call(&propagate("box"), "").success());
    assert!(drawn.lines().all(|line| line.chars().count() <= 80), "{drawn}");
    call("sudoku-explain show --format line", drawn).stdout(stdout(call(&propagate("line"), "")));
}

#[test]
fn a_mistyped_cage_is_named() {
    let repair = |cages: &[&str]| {
        let rules: String = cages.iter().map(|cage| format!(" --rule 'killer {cage}'")).collect();
        call(&format!("sudoku-explain repair{rules}"), EMPTY_4X4).code(1).stdout("unsolvable\n")
    };
    // Two cells of a 4x4 reach at most 7, and a row adds up to 10.
    repair(&["3 r1c1 r1c2", "8 r2c1 r2c2"]).stderr(ends_with("rule:\n  rule killer 8 r2c1 r2c2\n"));
    repair(&["3 r1c1 r1c2", "5 r4c1 r4c2", "6 r1c3 r1c4"])
        .stderr(ends_with("rules:\n  rule killer 3 r1c1 r1c2\n  rule killer 6 r1c3 r1c4\n"));
    repair(&["8 r1c1 r1c2", "8 r2c1 r2c2"]).stderr(contains("no single rule"));
}

#[test]
fn propagation_shows_what_each_family_of_clauses_buys() {
    let propagate = |encoding: &str, puzzle: &str| {
        call(&format!("sudoku-explain propagate --encoding {encoding}"), puzzle)
    };
    // Three 1s leave one place for the fourth, which only a clause for "some cell holds it" sees.
    let ones = "1.....1..1......";
    let last_cell = |encoding| stdout(propagate(encoding, ones).success())[60..64].to_owned();
    assert_eq!([last_cell("minimal"), last_cell("efficient")], ["1234", "1234"]);
    assert_eq!([last_cell("extended"), last_cell("reduced")], ["1...", "1..."]);
    propagate("minimal", U).success().stdout(lines(&[S]));
    propagate("minimal", "11..............").code(1).stdout("unsolvable\n");
}

#[test]
fn clauses_in_words_are_the_clauses_of_the_formula() {
    for flags in ["--encoding extended", "--encoding triad --rule 'killer 5 r1c1 r2c3'"] {
        let words = stdout(call(&format!("sudoku-explain clauses {flags}"), T).success());
        let formula = stdout(call(&format!("sudoku2cnf --bare {flags}"), T));
        let clauses = |text: &str| -> Vec<String> {
            let lines = text.lines().filter(|line| !line.starts_with(['c', 'p']));
            lines.map(|line| line.split("  ").next().unwrap().into()).collect()
        };
        assert_eq!(clauses(&words), clauses(&formula));
    }
    call("sudoku-explain clauses --encoding minimal", ESCARGOT).stdout(contains(
        "c row 1 has the value 1 at most once\n-1 -10 0        r1c1!=1 or r1c2!=1\n",
    ));
}

#[test]
fn show_converts_and_keeps_pencil_marks() {
    let marks = stdout(call("sudoku-explain candidates", T).success());
    for format in ["line", "grid", "json", "csv"] {
        let converted =
            stdout(call(&format!("sudoku-explain show --format {format}"), &*marks).success());
        assert_eq!(sorted_lines(&stdout(builtin("--all --format line", converted))), [S, S2]);
    }
}

#[test]
fn a_solver_that_stalls_or_lies_gives_no_partial_answer() {
    let scratch = Scratch::new();
    scratch.write("s", model(S));
    let once = r#"[ -e "$HERE/called" ] && exec sleep 600; touch "$HERE/called"; cat "$HERE/s""#;
    let (once, always) =
        (scratch.script("once", once), scratch.script("always", r#"cat "$HERE/s""#));
    call(&format!("sudoku-explain candidates --solver {once} --timeout 1"), T)
        .code(3)
        .stdout("unknown\n");
    call(&format!("sudoku-explain candidates --solver {always}"), T).code(4).stdout("error\n");
}

#[test]
fn a_race_names_its_winner_and_a_broken_solver_is_reported_briefly() {
    let scratch = Scratch::new();
    let crash = scratch.script("crash", "exit 1");
    for subcommand in ["candidates", "redundant"] {
        let line = format!("sudoku-explain {subcommand} --format json --solver {crash}");
        let race = stdout(call(&format!("{line} --solver builtin"), U).success());
        assert_eq!(json_lines(&race)[0]["solver"], "builtin");
        call(&line, lines(&[U; 10])).code(4).stderr(contains("7 more failures"));
    }
}

#[test]
fn a_guessed_box_that_leaves_no_solution_is_invalid_where_another_fits() {
    let tall = "23.......5..4...3...2......1.6.65..2";
    for line in ["sudoku-explain candidates", "sudoku-explain repair", "run --solver builtin"] {
        call(line, tall).code(2).stdout("invalid\n").stderr(contains("--box"));
        call(&format!("{line} --box 2x3"), tall).success();
        call(&format!("{line} --box 3x2"), tall).code(1);
    }
}

#[test]
fn a_flag_that_a_subcommand_would_ignore_is_refused() {
    for line in [
        "show --solver builtin",
        "show --encoding triad",
        "clauses --timeout 1",
        "propagate --trust",
    ] {
        call(&format!("sudoku-explain {line}"), U).code(2).stdout("");
    }
    call("sudoku-explain propagate --timeout 10 --encoding triad", U).success();
}
