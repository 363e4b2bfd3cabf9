//! `sudoku-explain rate`, and `sudoku-gen --grade`.

use std::collections::BTreeSet;

use predicates::str::contains;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use serde_json::Value;

use crate::backtracker::{cells, line, solutions};
use crate::support::*;
use crate::symmetries::random_image;
use crate::textbook::{Textbook, TextbookRating, boxes};

/// mith's "Loki", of 2022: the first 9x9 that was found to have depth 3.
const LOKI: &str =
    "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";

fn generate(flags: &str) -> String {
    stdout(call(&format!("sudoku-gen --seed 1 --format json {flags}"), "").success())
}

fn rate(flags: &str, input: &str) -> Vec<Value> {
    json_lines(&stdout(
        call(&format!("sudoku-explain rate --format json {flags}"), input).success(),
    ))
}

fn rating_in(record: &Value) -> TextbookRating {
    TextbookRating {
        grade: record["grade"].as_str().unwrap().into(),
        score: record["score"].as_f64().unwrap(),
        depth: record["depth"].as_u64().unwrap(),
    }
}

fn givens_in(record: &Value) -> Vec<u16> {
    cells(record["puzzle"].as_str().unwrap())
}

/// What the textbook says of a record's puzzle, which may be a jigsaw and have the diagonals.
fn by_the_book(record: &Value) -> TextbookRating {
    let (width, height) = record["box"].as_str().unwrap().split_once('x').unwrap();
    let mut houses = boxes(width.parse().unwrap(), height.parse().unwrap());
    let side = houses.len();
    let mut diagonals = Vec::new();
    for rule in record["rules"].as_array().into_iter().flatten() {
        if let Some(map) = rule.as_str().unwrap().strip_prefix("regions ") {
            houses = vec![Vec::new(); side];
            for (cell, region) in cells(map).into_iter().enumerate() {
                houses[usize::from(region) - 1].push(cell);
            }
        } else {
            assert_eq!(rule, "diagonals");
            diagonals.push((0..side).map(|row| row * side + row).collect());
            diagonals.push((0..side).map(|row| row * side + side - 1 - row).collect());
        }
    }
    Textbook::new(side, [houses, diagonals].concat()).rate(&givens_in(record))
}

#[test]
fn each_technique_has_a_puzzle_that_needs_it() {
    let needs = [
        ("hidden singles", "easy", "...22....4....3."),
        ("naked singles", "easy", "..2.....652.3.........6.....5..4...1"),
        ("locked candidates", "medium", ".6..1....3..12..6...4..1........2.5."),
        ("subsets", "hard", "..6..3.5.46.....1....6.543......2..."),
        ("fish", "hard", ".61.....45..1..2....7.833...45...............83764...2....5..7.."),
        ("a round of naked singles", "expert", "5......235.1.1...3......4...2......4"),
        ("a round of singles", "expert", "6...4.1....2.4...5..1.....2......3.."),
        ("two rounds", "expert", "...6....5.2..5...44...5...2....3..1."),
        ("more", "expert", ".87.6.........87.34..6..7......3..8.......3.5.4.5...2....6...8.1"),
        ("depth 2", "extreme", ESCARGOT),
        ("depth 3", "extreme", LOKI),
    ];
    for (level, (technique, grade, puzzle)) in (1..).zip(needs) {
        let record = &rate("", puzzle)[0];
        let expected = by_the_book(record);
        assert_eq!(expected.score.floor(), f64::from(level), "{technique}");
        assert_eq!(expected.grade, grade, "{technique}");
        assert_eq!(rating_in(record), expected, "{technique}");
    }
}

#[test]
fn ratings_agree_with_the_textbook() {
    let mut grades = BTreeSet::new();
    for flags in [
        "--box 3x2 --count 200",
        "--box 2x4 --count 60",
        "--box 7x1 --count 30",
        "--count 60",
        "--rule diagonals --count 20",
        "--box 3x2 --jigsaw --rule diagonals --count 10",
        "--box 7x1 --jigsaw --count 20",
    ] {
        for record in rate("", &generate(flags)) {
            let expected = by_the_book(&record);
            assert_eq!(rating_in(&record), expected, "{record}");
            grades.insert(expected.grade);
        }
    }
    assert!(grades.len() >= 4, "{grades:?}");
}

#[test]
fn a_random_symmetry_does_not_change_the_rating() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (width, height, count) in [(3, 2, 200), (4, 2, 200), (3, 3, 500), (4, 3, 10)] {
        let flags = format!("--box {width}x{height}");
        let records = rate("", &generate(&format!("{flags} --count {count}")));
        let mut images = String::new();
        for record in &records {
            images += &(line(&random_image(width, height, &givens_in(record), rng)) + "\n");
        }
        let ratings = |records: &[Value]| records.iter().map(rating_in).collect::<Vec<_>>();
        assert_eq!(ratings(&rate(&flags, &images)), ratings(&records));
    }
}

/// Above side 64, a cell's candidates take two words. Each Latin square of side 7 is hidden here in
/// one of side 70, with the values 64 to 70. All other cells are given.
#[test]
fn a_small_puzzle_within_a_large_grid_needs_the_same_techniques() {
    for grade in ["hard", "expert"] {
        for small in json_lines(&generate(&format!("--box 7x1 --grade {grade} --count 2"))) {
            let givens = givens_in(&small);
            let solution = cells(small["solutions"][0].as_str().unwrap());
            let mut large = String::from("p 70 1\n");
            for cell in 0..70 * 70 {
                let (row, column) = (cell / 70, cell % 70);
                let small_cell = row % 7 * 7 + column % 7;
                let is_blank = row < 7 && column < 7 && givens[small_cell] == 0;
                let block = ((row / 7 + column / 7 + 9) % 10) as u16;
                let value = if is_blank { 0 } else { 7 * block + solution[small_cell] };
                large += &format!("{value} ");
            }
            let expected = by_the_book(&small);
            let rating = rating_in(&rate("", &large)[0]);
            assert_eq!(rating.score.floor(), expected.score.floor(), "{small}");
            assert_eq!(rating.depth, expected.depth, "{small}");
        }
    }
}

#[test]
fn each_record_gets_a_rating_or_a_status() {
    let input = lines(&[U, T, "11..............", S]);
    // One cell in 16 is 6%.
    let expected = lines(&["easy 1.06", "multiple", "unsolvable", "easy 1.00"]);
    call("sudoku-explain rate", input.as_str()).code(1).stdout(expected);
    let table = stdout(call("sudoku-explain rate --format csv", input).code(1));
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].ends_with(",count,complete,grade,score,depth,givens"));
    assert!(rows[1].ends_with(",unique,builtin,,,,easy,1.06,0,15"));
    assert!(rows[2].ends_with(",multiple,builtin,,,,,,,"));
}

#[test]
fn a_rule_that_is_no_house_is_named() {
    for rule in ["anti-king", "killer 3 r1c1 r1c2"] {
        call(&format!("sudoku-explain rate --rule diagonals --rule '{rule}'"), U)
            .code(2)
            .stdout("invalid\n")
            .stderr(contains(format!("`{rule}` is not one")));
    }
}

#[test]
fn pencil_marks_are_rated_as_they_stand() {
    // Without the marks of r1c1, this is `T`, which has two solutions.
    let marks = "12 2 13 4\n13 4 13 2\n2 1 4 3\n4 3 2 1\n";
    call("sudoku-explain rate", marks).success().stdout("easy 1.25\n");
    let native = stdout(call("sudoku-explain show --format grid", marks).success());
    call("sudoku-explain rate", native).success().stdout("easy 1.25\n");
}

#[test]
fn a_time_out_in_the_check_of_uniqueness_gives_no_rating() {
    call("sudoku-explain rate --timeout 200ms fixtures/unique/36x36-2.sudoku", "")
        .code(3)
        .stdout("unknown\n");
}

#[test]
fn a_second_rating_replaces_the_first_and_keeps_the_users_grade() {
    let rate = "sudoku-explain rate --fields --format csv";
    let canonical = "sudoku-explain canonical --fields --format json";
    let chain = format!("printf 'grade,puzzle\\nA,{U}\\n' | {rate} | {canonical} | {rate}");
    let table = stdout(shell(&chain).assert().success());
    let rows: Vec<&str> = table.lines().collect();
    assert!(
        rows[0].ends_with(",complete,grade,score,depth,givens,canonical,input_grade"),
        "{table}"
    );
    assert!(rows[1].contains(",easy,1.06,0,15,") && rows[1].ends_with(",A"), "{table}");
}

#[test]
fn generated_puzzles_have_their_grade() {
    for grade in ["easy", "medium", "hard", "expert"] {
        for flags in
            ["", "--symmetry quarter-turn", "--givens 45", "--rule diagonals", "--box 3x2 --jigsaw"]
        {
            let records = json_lines(&generate(&format!("--grade {grade} --count 2 {flags}")));
            assert_eq!(records.len(), 2);
            // The textbook never guesses, so a puzzle that it solves is unique.
            for record in records {
                assert_eq!(by_the_book(&record).grade, grade, "{record}");
            }
        }
    }
}

#[test]
fn in_a_larger_grid_the_generator_and_rate_agree() {
    for grade in ["easy", "medium", "hard", "expert", "extreme"] {
        let puzzle = generate(&format!("--box 5x3 --grade {grade}"));
        assert_eq!(rate("", &puzzle)[0]["grade"], grade);
    }
}

#[test]
fn a_graded_puzzle_keeps_its_share_of_givens_and_its_symmetry() {
    for record in json_lines(&generate("--grade medium --givens 50 --symmetry half-turn --count 5"))
    {
        let puzzle = givens_in(&record);
        assert_eq!(solutions(3, 3, &puzzle, 2).len(), 1);
        assert!(puzzle.iter().filter(|&&value| value != 0).count() >= 41);
        assert!((0..81).all(|cell| (puzzle[cell] == 0) == (puzzle[80 - cell] == 0)));
    }
}

#[test]
fn the_grades_of_one_seed_have_different_solutions() {
    let mut solutions = BTreeSet::new();
    for grade in ["easy", "medium", "hard", "expert"] {
        let puzzles = generate(&format!("--grade {grade} --count 5 --jobs 1"));
        assert_eq!(generate(&format!("--grade {grade} --count 5 --jobs 3")), puzzles);
        solutions.extend(json_lines(&puzzles).iter().map(|record| record["solutions"].to_string()));
    }
    assert_eq!(solutions.len(), 20);
}

#[test]
fn a_grade_that_cannot_be_made_is_refused_or_given_up() {
    call("sudoku-gen --box 2x2 --grade expert --seed 1", "")
        .code(3)
        .stdout("")
        .stderr(contains("10000 tries"));
    call("sudoku-gen --grade easy --rule anti-king", "").code(2).stderr(contains("houses"));
    for flags in ["--hard", "--killer", "--conflicts 5", "--givens 40 --balanced"] {
        call(&format!("sudoku-gen --grade easy {flags}"), "").code(2).stdout("");
    }
}
