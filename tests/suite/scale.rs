//! Packs, cubes and streaming, none of which may show in the answers.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::backtracker::{cells, is_valid, line, pattern, solutions};
use crate::support::*;

const HAS_20193: &str =
    ".......8...6.8.1..7....3..4.47..5...5..34............53....4.........9...1.9...6.";
const HAS_445172: &str =
    ".......8...6.8.1..7....3..4.47..5...5..34............53....4.........9...1.9.....";

/// Puzzles of every fate, with their answers under `--unique` and `--count --limit 20`.
const MIXED: [(&str, &str, &str); 8] = [
    (ESCARGOT, ESCARGOT_SOLVED, "1"),
    (UNSOLVABLE, "unsolvable", "0"),
    (T, "multiple", "2"),
    (U, S, "1"),
    (".23434122143432", "invalid", "invalid"),
    (HAS_373, "multiple", "20+"),
    ("11..............", "unsolvable", "0"),
    (S, S, "1"),
];

/// A solver that notes each call in `$HERE/calls` before it does `body`.
fn logging(scratch: &Scratch, body: &str) -> String {
    scratch.script("solver", &format!("echo >> \"$HERE/calls\"\n{body}"))
}

#[test]
fn a_mixed_collection_gives_the_same_answers_packed_and_unpacked() {
    if !installed("cadical") {
        return;
    }
    let order: Vec<_> = (0..120).map(|i| MIXED[i * i % 37 % MIXED.len()]).collect();
    let input = lines(&order.iter().map(|case| case.0).collect::<Vec<_>>());
    let unique = lines(&order.iter().map(|case| case.1).collect::<Vec<_>>());
    let counts = lines(&order.iter().map(|case| case.2).collect::<Vec<_>>());
    let calls = |keep: bool| {
        let scratch = Scratch::new();
        let solver = logging(&scratch, r#"exec cadical -q "$1""#);
        // Keeping the formulas turns packing off.
        let keep = if keep { format!("--keep {}", scratch.path("kept")) } else { String::new() };
        call(&format!("run --solver {solver} --unique {keep}"), &*input)
            .code(2)
            .stdout(unique.clone());
        scratch.read("calls").len()
    };
    assert!(calls(false) < calls(true));
    for flags in
        ["--solver cadical --jobs 1", "--solver cadical --jobs 3", "--solver builtin --jobs 3"]
    {
        call(&format!("run {flags} --count --limit 20"), &*input).code(2).stdout(counts.clone());
    }
}

/// With both diagonals the empty 4x4 has 48 solutions, and one in twelve starts with `12`. The grid
/// `S` repeats a value on a diagonal.
#[test]
fn variants_whose_rules_are_houses_are_packed_too() {
    let scratch = Scratch::new();
    let solver = logging(&scratch, r#"exec sudoku-bench internal-solve "$1""#);
    let input = lines(&["12..............", EMPTY_4X4, S].repeat(10));
    shell(&format!("run --rule diagonals --unique --jobs 1 --solver {solver}"))
        .write_stdin(input)
        .assert()
        .stdout("multiple\nmultiple\nunsolvable\n".repeat(10));
    assert!(scratch.read("calls").lines().count() < 20, "alone, the puzzles take 40 calls");
}

#[test]
fn a_slow_or_fatal_puzzle_leaves_its_neighbours_alone() {
    if !installed("cadical") {
        return;
    }
    // Only a formula that includes the empty 9x9 has this many clauses.
    let is_large = r#"[ "$(wc -l < "$1")" -gt 11000 ]"#;
    let input = lines(&[U, U, U, U, &".".repeat(81), U, U, U, U]);
    for (fate, word, code) in [("exec sleep 600", "unknown", 3), ("kill -ABRT $$", "error", 4)] {
        let scratch = Scratch::new();
        let solver =
            logging(&scratch, &format!("if {is_large}; then {fate}; fi; exec cadical -q \"$1\""));
        call(&format!("run --solver {solver} --jobs 1 --timeout 2"), &*input)
            .code(code)
            .stdout(lines(&[S, S, S, S, word, S, S, S, S]));
    }
}

#[test]
fn a_count_without_end_takes_no_time_from_its_neighbours() {
    if !installed("cadical") {
        return;
    }
    let few = format!("{}{}", ".".repeat(18), &ESCARGOT_SOLVED[18..]);
    let count = solutions(3, 3, &cells(&few), usize::MAX).len().to_string();
    let input = lines(&[&few, &".".repeat(81), &few]);
    let counts = stdout(call("run --solver cadical --count -j1 --timeout 3s", input).code(3));
    assert_eq!(counts.lines().step_by(2).collect::<Vec<_>>(), [&count, &count]);
}

#[test]
fn lists_keep_the_order_of_their_puzzles_though_they_share_packs() {
    if !installed("cadical") {
        return;
    }
    let puzzles = [EMPTY_4X4, T, U, "12..............", T, U].repeat(3);
    let listed = stdout(call("run --solver cadical --all", lines(&puzzles)).success());
    let lists: Vec<_> = listed.split("\n\n").map(sorted_lines).collect();
    let all =
        |puzzle| solutions(2, 2, &cells(puzzle), usize::MAX).into_iter().map(|grid| line(&grid));
    assert_eq!(lists, puzzles.iter().map(|&puzzle| all(puzzle).collect()).collect::<Vec<Vec<_>>>());
}

#[test]
fn the_builtin_solver_takes_over_a_long_count_only_if_none_was_named() {
    if !installed("cadical") {
        return;
    }
    for (flags, is_builtin) in [("", true), ("--solver cadical", false)] {
        let record =
            &json_lines(&stdout(call(&format!("run --count --format json {flags}"), HAS_373)))[0];
        assert!(
            record["count"] == 373 && (record["solver"] == "builtin") == is_builtin,
            "{record}"
        );
    }
}

#[test]
fn under_layout_lines_a_producer_gets_each_answer_before_it_sends_the_next() {
    for solver in ["builtin", "kissat"].into_iter().filter(|solver| installed(solver)) {
        let mut run = process(&format!("run --solver {solver} --layout lines"));
        let mut run = run.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(run.stdout.take().unwrap()).lines();
        for (puzzle, solution) in [(ESCARGOT, ESCARGOT_SOLVED), (U, S), (ESCARGOT, ESCARGOT_SOLVED)]
        {
            writeln!(run.stdin.as_mut().unwrap(), "{puzzle}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), solution);
        }
        assert!(run.wait().unwrap().success());
    }
}

#[test]
fn a_long_collection_keeps_its_order() {
    let order: Vec<_> = (0..10_000).map(|i| MIXED[[2, 3, 7, 4][i * i % 101 % 4]]).collect();
    let input = lines(&order.iter().map(|case| case.0).collect::<Vec<_>>());
    builtin("--unique --jobs 4", input)
        .stdout(lines(&order.iter().map(|case| case.1).collect::<Vec<_>>()));
}

#[test]
fn cubes_lose_and_repeat_no_solution() {
    let six = format!("123456{}", ".".repeat(30));
    for (puzzle, width, height, count) in [(HAS_20193, 3, 3, 20_193), (&six, 3, 2, 39_168)] {
        let output = stdout(builtin("--all --jobs 3", puzzle).success());
        assert_eq!(
            (output.lines().count(), output.lines().collect::<BTreeSet<_>>().len()),
            (count, count)
        );
        assert!(output.lines().all(|grid| is_valid(width, height, &cells(grid))));
    }
    builtin("--count", HAS_445172).success().stdout("445172\n");
    builtin("--count --limit 20193 --jobs 3", HAS_20193).success().stdout("20193+\n");
    assert_eq!(
        stdout(builtin("--all --limit 7777 --jobs 3", HAS_20193).success()).lines().count(),
        7777
    );
}

#[test]
fn no_more_solvers_run_at_once_than_there_are_jobs() {
    if !installed("cadical") {
        return;
    }
    let scratch = Scratch::new();
    let body = r#"touch "$HERE/live.$$"; ls "$HERE" | grep -c ^live >> "$HERE/counts"
        cadical -q "$1"; status=$?; rm "$HERE/live.$$"; exit $status"#;
    let input = lines(&[[HAS_373].as_slice(), &[ESCARGOT; 70]].concat().repeat(3));
    call(&format!("run --solver {} --jobs 2 --count", scratch.script("solver", body)), input)
        .success();
    assert_eq!(scratch.read("counts").lines().find(|&count| count != "1" && count != "2"), None);
}

#[test]
fn a_broken_solver_gets_a_few_messages_and_then_a_count() {
    let scratch = Scratch::new();
    let solver = scratch.script("solver", "exit 7");
    let assert = call(&format!("run --solver {solver}"), lines(&[U; 40])).code(4);
    let messages = String::from_utf8_lossy(&assert.get_output().stderr).into_owned();
    assert.stdout(lines(&["error"; 40]));
    assert_eq!(messages.lines().count(), 4);
    assert!(messages.contains("37 more failures"), "{messages}");
}

/// Each copy of this grid's candidates takes 2 MB, and a copy for every cube would pass the limit.
#[test]
fn the_cubes_of_a_large_grid_share_its_memory() {
    let grid = pattern(15, 15);
    let cells =
        grid.iter().enumerate().map(|(i, v)| format!("{} ", if i < 2 * 225 { 0 } else { *v }));
    shell("ulimit -d 100000; run --solver builtin --jobs 1 --count --limit 150")
        .write_stdin(format!("p 15 15\n{}", cells.collect::<String>()))
        .assert()
        .success()
        .stdout("150+\n");
}
