//! Other boards and values: their lines, their limits, and what each command does with them.

use predicates::str::contains;
use serde_json::json;
use sudoku_dimacs::{Cnf, EncodeOptions, Puzzle, Search, Solver};

use crate::support::*;

/// Two rows of a 4x4 with the values 0 to 3. Its one solution is [`STRIP_SOLVED`].
const STRIP: &str = "p 2 2\nboard 2x4\nvalues 0-3\n0 1 2 -\n- 2 - 1\n";
const STRIP_SOLVED: &str = "01233201";

/// Two 2x2 Latin squares that share r2c2, and an extra cell that is higher than r3c3.
const CHAIN: &str = "p 2 1\nboard 3x3\ngrid r1c1\ngrid r2c2\nextra r5c1\nrule thermo r3c3 r5c1\n- -\n- - -\n- -\n-\n";

fn blanks(count: usize) -> String {
    "- ".repeat(count)
}

#[test]
fn a_faulty_board_is_refused_with_its_cause() {
    let cases = [
        ("board 6x10", "9 values are too few for a row of 10 cells"),
        ("board 10x6", "too few for a column"),
        ("board 3x3\nvalues 1-3", "too few for a box"),
        ("board 12x12\ngrid r1c1\ngrid r5c4", "the grid r5c4-r13c12 leaves the 12x12 board"),
        ("board 12x12\ngrid r0c1", "leaves"),
        ("board 99999999999999999999x9 raw", "above the limit of 1024"),
        ("values 0-1024", "number of values is above the limit of 1024"),
        ("values 10-18", "lowest value is above the limit of 9"),
        ("values 9-1", "expected something like `values 0-8`"),
        ("board 0x9", "expected something like `board 6x9`"),
        ("board butterfly", "`board samurai`"),
        ("board 6x9\nboard 9x6", "a second `board` line"),
        ("board samurai\ngrid r1c1", "takes no `grid` lines"),
        ("extra r10c1", "from row 11 on"),
        ("extra r11c1-r11c3 r11c2", "r11c2 is named twice"),
        ("extra r11c1-r1000c1000", "extra cells is above the limit of 65536"),
        ("board 6x9", "1 cells do not fill the board, which takes 54"),
    ];
    for (lines, cause) in cases {
        builtin("", format!("p 3 3\n{lines}\n-\n")).code(2).stderr(contains(cause));
    }
    builtin("", "p 2 2\nboard samurai\n-\n").code(2).stderr(contains("a samurai has 3x3 boxes"));
    let grids: String = (1..=301).map(|row| format!("grid r{row}c1\n")).collect();
    builtin("", format!("p 3 3\nboard 400x9\n{grids}")).code(2).stderr(contains("limit of 300"));
}

#[test]
fn a_rule_without_a_clear_meaning_is_refused() {
    let samurai = format!("p 3 3\nboard samurai\n{}", blanks(369));
    let rectangle = format!("p 3 3\nboard 6x9\n{}", blanks(54));
    let boxless = format!("p 3 3\nboard 8x8\n{}", blanks(64));
    let raw = format!("p 2 2\nboard 4x4 raw\n{}", blanks(16));
    let from_zero = format!("p 2 2\nvalues 0-3\n{}", blanks(16));
    let misaligned = format!("p 2 2\nboard 5x5\ngrid r1c1\ngrid r2c2\n{}", blanks(23));
    let cases: [(&str, &[&str]); 6] = [
        (
            &samurai,
            &[
                "diagonals",
                "windoku",
                "disjoint",
                "anti-taxicab",
                "x-sum 5 r0c1",
                "row-indexer r1c1",
            ],
        ),
        (&rectangle, &["diagonal+", "sandwich 5 r0c1", "full-rank 1 r1c0", "no-rank-ties"]),
        (&boxless, &["windoku", "disjoint", "region-sum r1c1 r1c2", "box-indexer r1c1"]),
        (&raw, &["skyscraper 2 r0c1", "column-indexer r1c1", "region-total r1c1 r1c2"]),
        (&from_zero, &["dutch-flatmates", "rellik 0 r1c1"]),
        (&misaligned, &["region-sum r1c1 r1c2"]),
    ];
    for (puzzle, rules) in cases {
        for rule in rules {
            builtin(&format!("--rule '{rule}'"), puzzle)
                .code(2)
                .stderr(contains("no clear meaning"));
        }
    }
    builtin("--rule 'odd r1c10'", samurai).code(2).stderr(contains("r1c10 is not in the grids"));
    builtin("--rule 'candidates 4 r1c1'", from_zero).code(2).stderr(contains("values 0 to 3"));
}

#[test]
fn a_line_about_the_board_is_never_passed_over_as_a_title() {
    let puzzle = "p 2 2\n0 2 3 -\n3 - 1 2\n2 1 - 3\n- 3 2 1\n";
    for line in ["values 0-3", "board 2x4", "board 4x4 raw", "extra r6c1"] {
        builtin("", format!("{line}\n{puzzle}")).code(2).stderr(contains(line));
        builtin("", format!("{puzzle}{line}\n")).code(2).stderr(contains(line));
    }
    let drawing = stdout(call(
        "sudoku-explain show --format box",
        puzzle.replace("p 2 2", "p 2 2\nvalues 1-5"),
    ));
    builtin("", drawing).code(2).stderr(contains("values 1-5"));
    builtin("--format line", format!("Board 4x4\n{puzzle}Values 1-4\n")).stdout(lines(&[S]));
}

#[test]
fn a_comment_or_key_about_the_values_counts_as_unread() {
    for text in [
        format!("# values 0-3\n{EMPTY_4X4}\n"),
        format!("Digits: 0-3\n{EMPTY_4X4}\n"),
        format!("values 0-3 # from zero\np 2 2\n{}", blanks(16)),
        format!("p 2 2\nc board 4x4 raw\n{}", blanks(16)),
        format!("p 2 2\nconnected 1 2 3\n{}", blanks(16)),
        json!({"puzzle": EMPTY_4X4, "values": "0-3"}).to_string(),
    ] {
        builtin("--count", text).code(2).stderr(contains("rule that was not read"));
    }
    builtin("--count", format!("# values 1-4\n{EMPTY_4X4}\n")).stdout("288\n");
    builtin("--rule 'values 0-3'", EMPTY_4X4).code(2).stderr(contains("cannot change the board"));
}

#[test]
fn symbols_may_not_write_a_value_as_another_digit() {
    builtin("--symbols 1234", STRIP).code(2).stderr(contains("as other digits"));
    builtin("--symbols abcd --format line", STRIP).stdout("abcddcab\n");
}

#[test]
fn a_picture_says_that_0_is_no_skyscraper() {
    let show = "sudoku-explain show --format svg --rule 'skyscraper 3 r1c0'";
    call(show, STRIP).stdout(contains("never"));
}

#[test]
fn the_native_format_keeps_each_cell_in_its_column() {
    let expected = "p 2 1\nboard 3x3\ngrid r1c1\ngrid r2c2\nextra r5c1\nrule thermo r3c3 r5c1\n\
                    1 2\n2 1 2\n  2 1\n2\n";
    builtin("--unique", CHAIN).success().stdout(expected);
}

#[test]
fn solutions_that_differ_only_in_extra_cells_are_two() {
    let puzzle = format!("p 2 2\nextra r6c1\n{} -", S.replace("", " "));
    builtin("--count", &*puzzle).stdout("4\n");
    let record = &json_lines(&stdout(builtin("--unique --format json", puzzle).code(1)))[0];
    assert_eq!(record["solutions"], json!([S, S]));
    assert_ne!(record["extra"][0], record["extra"][1]);
}

#[test]
fn the_standard_numbering_stays_in_row_order_and_the_holes_are_false() {
    // With 2 values and 3 columns, r1c3 has the variables 5 and 6, and the extra cell 19 and 20.
    let formula = stdout(call("sudoku2cnf --encoding extended", CHAIN).success());
    for clause in ["-5 0", "-6 0", "-13 0", "-14 0", "7 8 0", "19 20 0"] {
        assert!(formula.lines().any(|line| line == clause), "{clause}");
    }
    let scratch = Scratch::new();
    let with_clause = |clause| builtin(&format!("--clauses {}", scratch.write("c", clause)), CHAIN);
    with_clause("20 0").success();
    with_clause("19 0").code(1);
    with_clause("5 0").code(2).stderr(contains("no cell variable"));
}

#[test]
fn a_model_is_decoded_from_its_formula_or_its_puzzle() {
    if !installed("picosat") {
        return;
    }
    let scratch = Scratch::new();
    for (puzzle, solution) in [(STRIP, STRIP_SOLVED), (CHAIN, "1221221")] {
        scratch.write("p.sudoku", puzzle);
        let script = "sudoku2cnf --compact p.sudoku > p.cnf; picosat p.cnf > model
            model2sudoku --format line --puzzle p.cnf model
            model2sudoku --format line --compact --puzzle p.sudoku model
            sudoku2cnf --bare p.sudoku | picosat | model2sudoku --format line --puzzle p.sudoku";
        shell(script).current_dir(scratch.dir()).assert().stdout(lines(&[solution; 3]));
    }
    for format in ["line", "grid", "json"] {
        let script = format!(
            "printf '{STRIP}' > p.sudoku; run --solver builtin --format {format} p.sudoku > found
            sudoku2cnf --exclude found p.sudoku | picosat"
        );
        shell(&script).current_dir(scratch.dir()).assert().stdout("s UNSATISFIABLE\n");
    }
}

#[test]
fn a_grid_of_other_values_is_no_solution() {
    let scratch = Scratch::new();
    // This is a solution of the empty puzzle, with each number one too high.
    let shifted = format!("p 2 2\n{}\n", S.replace("", " "));
    let puzzle = format!("p 2 2\nvalues 0-3\n{}\n", blanks(16));
    let exclude = format!("sudoku2cnf --exclude {}", scratch.write("found", &shifted));
    call(&exclude, &*puzzle).code(2).stderr(contains("no solution of the puzzle"));
    builtin("--check", puzzle + &shifted).code(1).stderr(contains("no solution is stored"));
}

#[test]
fn json_keeps_the_givens_of_extra_cells_however_the_cells_were_listed() {
    let show = |format: &str, puzzle: &str| {
        stdout(call(&format!("sudoku-explain show --format {format}"), puzzle).success())
    };
    let expected = "p 2 1\nextra r4c1-r5c2\n- -\n- -\n2 -\n- 1\n";
    let one_by_one = "p 2 1\nextra r5c2 r4c1 r5c1\nextra r4c2\n- - - - 2 - - 1\n";
    assert_eq!(show("grid", &show("json", one_by_one)), expected);
}

#[test]
fn a_stored_model_of_version_2_still_opens() {
    let assert = call("model2sudoku --format json fixtures/released/board.model", "").success();
    let record = &json_lines(&stdout(assert))[0];
    assert_eq!((&record["solutions"], &record["extra"]), (&json!(["0110110"]), &json!(["1"])));
    builtin("--unique --format line fixtures/released/board.sudoku", "").stdout("0110110\n");
}

#[test]
fn the_explanations_speak_in_the_boards_numbers() {
    let explain = |topic: &str, puzzle: &str| {
        json_lines(&stdout(call(&format!("sudoku-explain {topic} --format json"), puzzle)))
            .remove(0)
    };
    let marks = explain("candidates", "p 2 1\nboard 1x2\nvalues 0-2\n0 -\n");
    assert_eq!(marks["candidates"], "0...12");
    let redundant = explain("redundant", "p 2 1\nvalues 0-1\n0 1\n- -\n");
    assert_eq!(redundant["redundant"], json!(["r1c1", "r1c2"]));
    let repair = explain("repair", "p 2 1\nvalues 0-1\n1 1\n1 -\n");
    assert_eq!(repair["repair"], json!([{"cells": ["r1c1"], "value": 0}]));
    builtin("", "p 2 2\nboard 2x4\n1 - - -\n- 1 - -\n").code(1).stderr(contains("r1c1 and r2c2"));
    builtin("", "p 4 1\nboard 2x4\n1 - - -\n1 - - -\n").code(1).stderr(contains("in one column"));
}

#[test]
fn it_is_certified_benchmarked_and_passed_on_with_its_fields() {
    builtin("--unique --certify --format line", STRIP).success().stdout(lines(&[STRIP_SOLVED]));
    for format in ["json", "csv"] {
        let script = format!(
            "sudoku-explain show --fields --format {format} | run --solver builtin --format line"
        );
        shell(&script).write_stdin(STRIP).assert().stdout(lines(&[STRIP_SOLVED]));
    }
    builtin("--check", stdout(builtin("--format json", STRIP))).success();

    // The two puzzles have the same cells, and differ only in their values.
    let scratch = Scratch::new();
    scratch.write("p.sudoku", format!("p 2 2\n{0}\np 2 2\nvalues 0-3\n{0}\n", blanks(16)));
    let bench = "sudoku-bench run p.sudoku --solver builtin --out results.jsonl";
    shell(bench).current_dir(scratch.dir()).assert().success();
    let rows = json_lines(&scratch.read("results.jsonl"));
    let hashes: Vec<_> = rows.iter().filter_map(|row| row.get("puzzle_sha256")).collect();
    assert!(hashes.len() == 2 && hashes[0] != hashes[1], "{rows:?}");
}

#[test]
fn what_does_not_take_a_board_says_so() {
    let scratch = Scratch::new();
    let puzzle = scratch.write("p.sudoku", STRIP);
    let audit = format!("sudoku-explain audit --puzzle {puzzle}");
    for line in [
        "sudoku-explain show --format line",
        "sudoku-explain show --format csv",
        "sudoku-explain show --format link",
        "sudoku-explain rate",
        "sudoku-explain canonical",
        "sudoku2cnf --numbering decimal",
        "sudoku-dict lookup fixtures/released/all-4x4.gz",
        &audit,
    ] {
        call(line, STRIP).code(2).stderr(contains("board"));
    }
    for flag in ["--killer", "--jigsaw", "--grade easy", "--box 2x2"] {
        call(&format!("sudoku-gen --board samurai {flag}"), "").code(2);
    }
}

#[test]
fn the_library_says_where_each_cell_lies() {
    let puzzle: Puzzle = CHAIN.parse().unwrap();
    let positions: Vec<_> = puzzle.board().positions().collect();
    assert_eq!(positions, [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (2, 1), (2, 2), (4, 0)]);
    let cnf = Cnf::new(&puzzle, EncodeOptions::default()).unwrap();
    assert_eq!((cnf.variable(0, 2, 1), cnf.variable(4, 0, 2)), (None, Some(20)));

    let strip: Puzzle = STRIP.parse().unwrap();
    let solution = Search::new(Solver::builtin()).solve(&strip).unwrap().unwrap();
    assert_eq!(solution.to_string(), STRIP_SOLVED);
    assert_eq!((solution.values()[0], strip.board().numbers()), (1, 0..=3));
}
