use std::collections::BTreeSet;

use predicates::str::contains;

use crate::backtracker::{cells, is_valid, solutions};
use crate::support::*;

fn generate(flags: &str) -> String {
    stdout(call(&format!("sudoku-gen {flags}"), "").success())
}

#[test]
fn puzzles_are_unique_and_minimal() {
    for (width, height, flags) in [(2, 1, ""), (2, 2, "--hard"), (5, 1, ""), (2, 3, ""), (3, 3, "")]
    {
        let flags = format!("--box {width}x{height} --count 3 --seed 1 --format json {flags}");
        let records = json_lines(&generate(&flags));
        assert_eq!(records.len(), 3);
        for puzzle in records.iter().map(|record| cells(record["puzzle"].as_str().unwrap())) {
            assert_eq!(solutions(width, height, &puzzle, 2).len(), 1);
            for given in (0..puzzle.len()).filter(|&cell| puzzle[cell] != 0) {
                let mut sparser = puzzle.clone();
                sparser[given] = 0;
                assert_eq!(solutions(width, height, &sparser, 2).len(), 2);
            }
        }
    }
}

#[test]
fn the_seed_alone_decides_the_puzzles() {
    let puzzles = generate("--count 20 --seed 7 --jobs 1");
    assert_eq!(generate("--count 20 --seed 7 --jobs 3"), puzzles);
    assert_ne!(generate("--count 20 --seed 8"), puzzles);

    let unseeded = command("sudoku-gen").output().unwrap();
    let report = String::from_utf8(unseeded.stderr).unwrap();
    let seed = report.split_whitespace().last().unwrap();
    assert_eq!(generate(&format!("--seed {seed}")).as_bytes(), unseeded.stdout);
}

#[test]
fn givens_keeps_that_share_of_a_grid() {
    let puzzle = cells(generate("--box 5x4 --givens 45 --seed 1").trim());
    assert_eq!(puzzle.iter().filter(|&&value| value != 0).count(), 180);
    assert!(is_valid(5, 4, &puzzle));
    call("sudoku-gen --givens 101", "").code(2).stderr(contains("0 to 100"));
    builtin("--count", generate("--box 7x7 --givens 100 --seed 1")).success().stdout("1\n");
}

/// The number of 2x2 Latin subsquares, which no relabelling or reordering changes.
fn intercalates(grid: &[u16]) -> usize {
    let side = grid.len().isqrt();
    let pairs = || (0..side).flat_map(|a| (0..a).map(move |b| (a, b)));
    let at = |row: usize, column: usize| grid[row * side + column];
    let in_rows =
        |(r, s)| pairs().filter(|&(c, d)| at(r, c) == at(s, d) && at(r, d) == at(s, c)).count();
    pairs().map(in_rows).sum()
}

#[test]
fn full_grids_differ_in_structure() {
    let all_4x4 = generate("--box 2x2 --givens 100 --count 4000 --seed 1");
    assert_eq!(all_4x4.lines().collect::<BTreeSet<_>>().len(), 288);
    for shape in ["3x3", "5x5", "11x1"] {
        let grids = generate(&format!("--box {shape} --givens 100 --count 40 --seed 1"));
        let kinds: BTreeSet<_> = grids.lines().map(|grid| intercalates(&cells(grid))).collect();
        assert!(kinds.len() > 8, "{shape}: {kinds:?}");
    }
}

/// The measure is another solver's: conflicts that minisat needs to prove the puzzles unique.
#[test]
fn hard_puzzles_cost_another_solver_more() {
    if !installed("minisat") {
        return;
    }
    let conflicts = |flags: &str| -> u64 {
        let puzzles = generate(&format!("--box 3x2 --count 6 --seed 1 {flags}"));
        let script = "while read -r p; do echo $p | sudoku2cnf --exclude <(echo $p | run --solver builtin) \
            | minisat -no-pre | grep ^conflicts; done";
        let lines = stdout(shell(script).write_stdin(puzzles).assert());
        assert_eq!(lines.lines().count(), 6);
        lines
            .lines()
            .map(|line| line.split_whitespace().nth(2).unwrap().parse::<u64>().unwrap())
            .sum()
    };
    let (hard, plain) = (conflicts("--hard"), conflicts(""));
    assert!(hard > 2 * plain + 6, "{hard} against {plain}");
}

#[test]
fn conflicts_sets_the_effort_of_a_unique_puzzle() {
    // Most 16x16 grids have no puzzle that takes more than a few hundred conflicts.
    let made = |n| generate(&format!("--box 5x4 --conflicts {n} --seed 1 --format grid"));
    let puzzles = [30, 1000].map(made);
    assert_eq!(made(30), puzzles[0]);
    builtin("--unique --certify", puzzles.concat()).success();
    let nine = cells(generate("--conflicts 10 --seed 1").trim());
    assert_eq!(solutions(3, 3, &nine, 2).len(), 1);
    if installed("minisat") {
        let [easy, hard] = puzzles.map(|puzzle| {
            let report = stdout(call(
                "sudoku-bench run --task unique --solver minisat --format json",
                puzzle,
            ));
            serde_json::from_str::<serde_json::Value>(&report).unwrap()[0]["conflicts"]
                .as_u64()
                .unwrap()
        });
        assert!(hard > 3 * easy, "{hard} against {easy}");
    }
}

#[test]
fn symmetric_puzzles_are_unique_and_their_givens_map_onto_each_other() {
    type Image = fn(usize, usize) -> (usize, usize);
    let symmetries: [(_, Image); 4] = [
        ("half-turn", |row, column| (8 - row, 8 - column)),
        ("quarter-turn", |row, column| (8 - column, row)),
        ("mirror", |row, column| (row, 8 - column)),
        ("diagonal", |row, column| (column, row)),
    ];
    for (name, image) in symmetries {
        for kind in ["", "--conflicts 5", "--givens 50"] {
            let line = format!("sudoku-gen --symmetry {name} {kind} --count 3 --seed 2");
            let output = stdout(call(&line, "").success());
            assert_eq!(output.lines().count(), 3);
            for givens in output.lines().map(crate::backtracker::cells) {
                let is_given = |(row, column): (usize, usize)| givens[9 * row + column] != 0;
                assert!(
                    (0..81).all(|i| is_given((i / 9, i % 9)) == is_given(image(i / 9, i % 9))),
                    "{line}"
                );
                match kind {
                    "--givens 50" => {
                        assert!((38..=41).contains(&givens.iter().filter(|&&v| v != 0).count()));
                    }
                    _ => assert_eq!(
                        crate::backtracker::solutions(3, 3, &givens, 2).len(),
                        1,
                        "{line}"
                    ),
                }
            }
        }
    }
}

/// How many givens each row, column, box and value has.
fn givens_by_group(width: usize, height: usize, puzzle: &[u16]) -> Vec<usize> {
    let side = width * height;
    let mut counts = vec![0; 4 * side];
    for (cell, &value) in puzzle.iter().enumerate().filter(|&(_, &value)| value != 0) {
        let row = cell / side;
        let column = cell % side;
        counts[row] += 1;
        counts[side + column] += 1;
        counts[2 * side + row / height * height + column / width] += 1;
        counts[3 * side + usize::from(value) - 1] += 1;
    }
    counts
}

#[test]
fn balanced_givens_are_even_over_rows_columns_boxes_and_values() {
    for (width, height, percent, givens) in [
        (5, 5, 44, 275),
        (5, 5, 45, 281),
        (3, 3, 33, 27),
        (3, 2, 60, 22),
        (3, 3, 0, 0),
        (3, 3, 100, 81),
    ] {
        let flags = format!("--box {width}x{height} --givens {percent} --balanced");
        let side = width * height;
        let records = json_lines(&generate(&format!("{flags} --count 3 --seed 1 --format json")));
        assert_eq!(records.len(), 3);
        for record in records {
            let puzzle = cells(record["puzzle"].as_str().unwrap());
            let counts = givens_by_group(width, height, &puzzle);
            assert_eq!(counts[..side].iter().sum::<usize>(), givens, "{flags}");
            let share = givens / side..=givens.div_ceil(side);
            assert!(counts.iter().all(|count| share.contains(count)), "{flags}: {counts:?}");

            let solution = cells(record["solutions"][0].as_str().unwrap());
            assert!(is_valid(width, height, &solution));
            assert!(
                puzzle.iter().zip(solution).all(|(&given, value)| given == 0 || given == value)
            );
        }
    }
}

#[test]
fn balancing_keeps_a_symmetry_and_the_number_of_givens() {
    let flags = "--box 5x5 --givens 44 --symmetry half-turn --seed 1";
    let at_random = cells(generate(flags).trim());
    let balanced = cells(generate(&format!("{flags} --balanced")).trim());
    let is_given: Vec<bool> = balanced.iter().map(|&value| value != 0).collect();
    assert!(is_given.iter().eq(is_given.iter().rev()));

    let counts = givens_by_group(5, 5, &balanced);
    assert!(counts.iter().all(|count| (10..=12).contains(count)), "{counts:?}");
    assert_eq!(
        counts.iter().sum::<usize>(),
        givens_by_group(5, 5, &at_random).iter().sum::<usize>()
    );
}

#[test]
fn swaps_change_two_givens_each_and_leave_no_clash() {
    let flags = "--givens 40 --balanced --count 20 --seed 1 --format json";
    let originals = json_lines(&generate(flags));
    let mut unsolvable = 0;
    for (original, swapped) in
        originals.iter().zip(json_lines(&generate(&format!("{flags} --swaps 3"))))
    {
        assert_eq!(swapped["solutions"], serde_json::json!([]));
        let before = cells(original["puzzle"].as_str().unwrap());
        let after = cells(swapped["puzzle"].as_str().unwrap());
        assert_eq!(before.iter().zip(&after).filter(|(a, b)| a != b).count(), 6);
        assert_eq!(givens_by_group(3, 3, &after), givens_by_group(3, 3, &before));
        assert!(is_valid(3, 3, &after));
        unsolvable += usize::from(solutions(3, 3, &after, 1).is_empty());
    }
    assert!(unsolvable > 0);
}

#[test]
fn swaps_that_cannot_be_made_are_refused() {
    call("sudoku-gen --givens 100 --swaps 1", "")
        .code(2)
        .stderr(contains("found only 0 of 1 pairs"));
    call("sudoku-gen --givens 0 --swaps 1", "").code(2).stderr(contains("found only 0 of 1 pairs"));
    call("sudoku-gen --givens 30 --swaps 1 --rule anti-king", "")
        .code(2)
        .stderr(contains("houses"));
    call("sudoku-gen --swaps 1", "").code(2).stderr(contains("--givens"));
    call("sudoku-gen --balanced", "").code(2).stderr(contains("--givens"));
    call("sudoku-gen --balanced --hard", "").code(2).stdout("");
}

/// The harder rungs take minutes, and `make compare` runs them.
#[test]
fn the_lowest_rungs_of_the_balanced_ladders_have_their_answers() {
    builtin("--format line fixtures/balanced/25x25-1.sudoku", "").success();
    builtin("--certify --format line fixtures/unsolvable/30x30-1.sudoku", "")
        .code(1)
        .stdout("unsolvable\n");
}
