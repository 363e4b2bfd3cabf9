//! Large grids, on which the builtin solver walks, and races between solvers.

use std::collections::BTreeSet;

use predicates::str::contains;
use rustix::process::{Pid, test_kill_process};

use crate::backtracker::is_valid;
use crate::support::*;

/// A 36x36 with 40% givens. Conflict-driven search alone takes far longer than these tests may.
fn sparse() -> String {
    stdout(call("sudoku-gen --box 6x6 --givens 40 --seed 1 --format grid", "").success())
}

fn numbers(text: &str) -> Vec<u16> {
    let cells = text.lines().filter(|line| !line.starts_with(['c', 'p']));
    cells.flat_map(str::split_whitespace).map(|cell| cell.parse().unwrap_or(0)).collect()
}

/// The grids in the output, each of which must solve the puzzle.
fn solutions(puzzle: &str, output: &str) -> Vec<Vec<u16>> {
    let (givens, cells) = (numbers(puzzle), numbers(output));
    let grids: Vec<_> = cells.chunks(givens.len()).map(<[_]>::to_vec).collect();
    for grid in &grids {
        assert!(grid.len() == 36 * 36 && !grid.contains(&0) && is_valid(6, 6, grid));
        assert!(givens.iter().zip(grid).all(|(&given, &value)| given == 0 || given == value));
    }
    grids
}

#[test]
fn the_walk_solves_a_sparse_grid_the_same_way_each_time() {
    let puzzle = sparse();
    let solve =
        |flags: &str| stdout(builtin(&format!("--format grid {flags}"), &*puzzle).success());
    assert_eq!(solve("--jobs 1"), solve("--jobs 1"));
    for flags in ["--jobs 1", "--jobs 3", "--jobs 1 --encoding triad", "--jobs 1 --amo pairwise"] {
        assert_eq!(solutions(&puzzle, &solve(flags)).len(), 1, "{flags}");
    }
}

#[test]
fn the_walk_finds_further_solutions_and_repeats_none() {
    let puzzle = sparse();
    builtin("--unique --format line", &*puzzle).code(1).stdout("multiple\n");
    let output = stdout(builtin("--all --limit 8 --jobs 1 --format grid", &*puzzle).success());
    assert_eq!(solutions(&puzzle, &output).into_iter().collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn only_the_winner_of_a_race_leaves_a_kept_answer() {
    let (puzzle, scratch) = (sparse(), Scratch::new());
    let flags = format!("--jobs 3 --format grid --keep {}", scratch.path("kept"));
    let solved = stdout(builtin(&flags, &*puzzle).success());
    let [formula, answer] = &scratch.files("kept")[..] else { panic!("expected two files") };
    let line = format!("model2sudoku --format grid --puzzle {formula} {answer}");
    assert_eq!(numbers(&stdout(call(&line, "").success())), numbers(&solved));
}

/// Eight cells of the first row share seven values. No rule of propagation sees that, and the proof
/// takes long enough for the walk to have its turns.
#[test]
fn a_large_grid_without_a_solution_is_still_refuted() {
    let marks = (0..25 * 25 * 25).map(|index| match (index / 25, index % 25 + 1) {
        (0..8, 8..) => '.',
        (_, value) => char::from_digit(value, 36).unwrap(),
    });
    let puzzle: String = marks.collect();
    builtin("--jobs 1 --box 5x5", &*puzzle).code(1).stdout("unsolvable\n");
    builtin("--jobs 2 --box 5x5", &*puzzle).code(1).stdout("unsolvable\n");
}

#[test]
fn with_no_solver_named_builtin_joins_in_on_a_large_puzzle_only() {
    let scratch = Scratch::new();
    scratch.write("s", model(S));
    // This kissat knows the answer to one 4x4, and thinks about any longer formula for ever.
    let body =
        r#"for cnf; do :; done; [ "$(wc -l < "$cnf")" -lt 200 ] || exec sleep 600; cat "$HERE/s""#;
    scratch.script("kissat", body);
    let winner = |flags: &str, puzzle: &str| {
        let line = format!("PATH={}:$PATH run --format json {flags}", scratch.dir().display());
        let answer = json_lines(&stdout(shell(&line).write_stdin(puzzle).assert())).remove(0);
        format!("{} {}", answer["solver"], answer["status"]).replace('"', "")
    };
    assert_eq!(winner("", U), "kissat solved");
    assert_eq!(winner("--jobs 1", &sparse()), "builtin solved");
    assert_eq!(winner("--jobs 2", &sparse()), "builtin solved");
    assert_eq!(winner("--solver kissat --timeout 1", &sparse()), "kissat unknown");
}

#[test]
fn a_loser_is_stopped_and_reaped() {
    for jobs in [1, 2] {
        let scratch = Scratch::new();
        scratch.write("s", model(S));
        let slow = scratch
            .script("slow", r#"echo $$ > "$HERE/id"; mv "$HERE/id" "$HERE/pid"; exec sleep 600"#);
        let quick = r#"until [ -e "$HERE/pid" ]; do sleep 0.01; done; cat "$HERE/s""#;
        let quick = scratch.script("quick", quick);
        let line = format!("run --solver {slow} --solver {quick} --jobs {jobs} --format json");
        let answer = json_lines(&stdout(call(&line, U).success().stderr(""))).remove(0);
        assert_eq!(answer["solver"], quick);
        let loser = Pid::from_raw(scratch.read("pid").trim().parse().unwrap()).unwrap();
        assert!(test_kill_process(loser).is_err());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_one_job_a_solver_stands_still_while_its_rival_runs() {
    let scratch = Scratch::new();
    scratch.write("s", model(S));
    let first = scratch.script("first", r#"echo $$ > "$HERE/pid"; exec sleep 600"#);
    let second = r#"until grep -qs '^State:.T' "/proc/$(cat "$HERE/pid")/status"; do sleep 0.01; done
        cat "$HERE/s""#;
    let second = scratch.script("second", second);
    let line = format!("run --solver {first} --solver {second} --jobs 1 --timeout 60");
    call(&line, U).success().stdout(lines(&[S]));
}

#[test]
fn a_solver_that_fails_drops_out_of_the_race_alone() {
    let scratch = Scratch::new();
    scratch.write("s", model(S));
    scratch.write("s2", model(S2));
    let race = |first: &str, second: &str, input: &str| {
        let (first, second) = (scratch.script("first", first), scratch.script("second", second));
        call(&format!("run --solver {first} --solver {second} --jobs 1"), input)
    };
    let (right, crash) = (r#"sleep 0.3; cat "$HERE/s""#, "kill -SEGV $$");
    for (fault, cause) in [(crash, "SIGSEGV"), (r#"cat "$HERE/s2""#, "givens rule out")] {
        let assert = race(fault, right, U).success().stdout(lines(&[S]));
        assert.stderr(contains("warning: solver")).stderr(contains(cause));
    }
    race("echo s UNKNOWN", right, U).success().stdout(lines(&[S])).stderr("");
    race(crash, crash, U).code(4).stdout("error\n");
    race("echo s UNKNOWN", "echo s UNKNOWN", U).code(3).stdout("unknown\n");
    race(crash, crash, &lines(&[U; 5])).code(4).stderr(contains("dropped out of 2 more races"));
}

#[test]
fn a_race_counts_and_certifies_as_one_solver_does() {
    if !installed("cadical") || !installed("minisat") {
        return;
    }
    for solvers in ["cadical --solver builtin", "minisat --solver cadical"] {
        let input = lines(&[T, UNSOLVABLE, ESCARGOT, HAS_373]);
        call(&format!("run --solver {solvers} --count --certify --jobs 3"), input)
            .code(1)
            .stdout(lines(&["2", "0", "1", "373"]));
    }
}
