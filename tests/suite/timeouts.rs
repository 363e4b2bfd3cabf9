//! A time-out ends every question on every path. The tests judge by the status, and not by a time. A
//! search that ignored the time-out would give an answer, or run until the test gives up on it.

use std::io::Cursor;
use std::thread;
use std::time::Duration;

use predicates::str::{contains, ends_with};
use sudoku_dimacs::{ReadOptions, Reader};

use crate::support::*;

const TIMEOUT: &str = "--timeout 100ms";

/// Each command that searches, and what it prints if time runs out before the first solution.
const QUESTIONS: [(&str, &str); 9] = [
    ("run", "unknown"),
    ("run --unique", "unknown"),
    ("run --count", "0+"),
    ("run --all", "unknown"),
    ("run --unique --certify", "unknown"),
    ("sudoku-explain candidates", "unknown"),
    ("sudoku-explain redundant", "unknown"),
    ("sudoku-explain repair", "unknown"),
    ("sudoku-explain split --parts 2", "unknown"),
];

/// A 25x25 in which 13 cells of a row share 12 values. Neither propagation nor resolution shows soon
/// that it has no solution.
fn large_pigeonhole() -> String {
    let all = "123456789ABCDEFGHIJKLMNOP";
    let few = &all[..12];
    let first_row = format!("{few} {all} ").repeat(12) + few;
    let other_row = [all; 25].join(" ") + "\n";
    first_row + "\n" + &other_row.repeat(24)
}

/// A 9x9 in which each two of ten cells differ. Its rules are of the kind that the lookahead takes.
/// Nine other cells have few candidates, so it splits on them first and meets the ten again and again.
fn small_pigeonhole() -> String {
    let cells = ["r1c1", "r2c4", "r3c7", "r4c2", "r5c5", "r6c8", "r7c3", "r8c6", "r9c9", "r1c9"];
    let mut text = String::from("p 3 3\n");
    text += "rule candidates 1 2 3 r1c2 r2c5 r3c8 r4c3 r5c6 r6c9 r7c1 r8c4 r9c7\n";
    for (place, first) in cells.iter().enumerate() {
        for second in &cells[place + 1..] {
            text += &format!("rule extra-region {first} {second}\n");
        }
    }
    text + &"- ".repeat(81)
}

/// Puts all questions at once, since each has to wait for its time-out.
fn assert_each_question_times_out(flags: &str, puzzle: &str) {
    thread::scope(|threads| {
        for (question, answer) in QUESTIONS {
            let line = format!("{question} {flags} {TIMEOUT} --format line");
            threads.spawn(move || {
                call(&line, puzzle).code(3).stdout(lines(&[answer]));
            });
        }
    });
}

#[test]
fn a_time_out_ends_the_lookahead() {
    assert_each_question_times_out("--solver builtin", &small_pigeonhole());
}

#[test]
fn a_time_out_ends_batsat() {
    assert_each_question_times_out("--solver builtin --encoding minimal", &large_pigeonhole());
}

#[test]
fn a_time_out_ends_the_walk() {
    assert_each_question_times_out("--solver builtin --jobs 2", &large_pigeonhole());
}

#[test]
fn a_time_out_ends_another_program() {
    let scratch = Scratch::new();
    let solver = scratch.script("silent", "exec sleep 600");
    assert_each_question_times_out(&format!("--solver {solver}"), ESCARGOT);
}

/// Here every single step is quick, so only a look at the clock between the steps can end the work.
#[test]
fn a_time_out_ends_a_search_that_keeps_finding_solutions() {
    let program = "--solver 'sudoku-bench internal-solve {cnf}'";
    let paths = [
        ("", 9),
        ("--solver builtin --jobs 1", 9),
        ("--solver builtin --jobs 3", 9),
        ("--solver builtin --rule anti-king", 9),
        ("--solver builtin --amo auto", 9),
        ("--solver builtin", 25),
        (program, 9),
    ];
    for (flags, side) in paths {
        let ask = |question: &str| {
            let mut command = shell(&format!("{question} {flags} {TIMEOUT} --format line"));
            command.write_stdin(".".repeat(side * side)).assert().code(3)
        };
        ask("run --count").stdout(ends_with("+\n"));
        ask("run --all > /dev/null");
        ask("sudoku-explain split --parts 1000000000").stdout("unknown\n");
    }
}

#[test]
fn a_time_out_ends_propagation_and_an_audit() {
    let empty_100x100 = format!("p 10 10\n{}", "- ".repeat(10_000));
    call("sudoku-explain propagate --timeout 1ms --format line", empty_100x100)
        .code(3)
        .stdout("unknown\n");

    let scratch = Scratch::new();
    let puzzle = scratch.write("puzzle", large_pigeonhole());
    let audit = format!("sudoku-explain audit --puzzle {puzzle} {TIMEOUT} --format line");
    call(&audit, "1 2 0\n").code(3).stdout("unknown\n");
}

#[test]
fn a_time_out_ends_the_check_of_unread_text() {
    let titled = format!("# killer difficulty\n{}", large_pigeonhole());
    let questions = QUESTIONS.map(|(question, _)| question);
    for question in questions.into_iter().chain(["sudoku-explain propagate"]) {
        call(&format!("{question} {TIMEOUT} --format line"), &*titled)
            .code(3)
            .stdout("unknown\n")
            .stderr(contains("killer difficulty"))
            .stderr(contains("--ignore-unread"));
    }
    let scratch = Scratch::new();
    let puzzle = scratch.write("puzzle", &titled);
    for line in ["sudoku-bench run --solver builtin", "sudoku-explain audit --puzzle"] {
        call(&format!("{line} {puzzle} {TIMEOUT}"), "")
            .code(3)
            .stderr(contains("killer difficulty"));
    }

    let mut options = ReadOptions::default();
    options.timeout = Some(Duration::from_millis(100));
    let first = Reader::new(Cursor::new(titled), options).next().unwrap();
    assert!(first.unwrap_err().is_timed_out());
}
