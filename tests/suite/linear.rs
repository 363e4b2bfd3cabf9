//! `--numbering` as a linear expression, and several numberings in one audit.

use predicates::prelude::*;
use predicates::str::contains;

use crate::audit::{text, verdict};
use crate::backtracker;
use crate::sudoku2cnf::encode;
use crate::support::*;

/// The variable for a row, a column and a value, all from 1.
type VariableOf = fn(i32, i32, i32) -> i32;

const VALUE_FIRST: &str = "81*(d-1)+9*(r-1)+c";

fn value_first(row: i32, column: i32, value: i32) -> i32 {
    81 * (value - 1) + 9 * (row - 1) + column
}

fn standard(row: i32, column: i32, value: i32) -> i32 {
    81 * (row - 1) + 9 * (column - 1) + value
}

fn decimal(row: i32, column: i32, value: i32) -> i32 {
    100 * row + 10 * column + value
}

/// Numberings of a 9x9, each as a user writes it and as an encoder computes it.
const NUMBERINGS: [(&str, VariableOf); 8] = [
    (VALUE_FIRST, value_first),
    ("81*d + 9*(r-1) + c", |r, c, d| 81 * d + 9 * (r - 1) + c),
    ("81r + 9c + d", |r, c, d| 81 * r + 9 * c + d),
    ("N*N*R + N*(C-1) + D", |r, c, d| 81 * r + 9 * (c - 1) + d),
    ("100*(r-1) + 10*(c-1) + d", |r, c, d| 100 * (r - 1) + 10 * (c - 1) + d),
    ("-81*d + 9*c + r + 2000", |r, c, d| 2000 - 81 * d + 9 * c + r),
    ("9*r + 10*c + 200*d", |r, c, d| 9 * r + 10 * c + 200 * d),
    ("200000000*r + 10000*c + d", |r, c, d| 200_000_000 * r + 10_000 * c + d),
];

/// Our formula for a 9x9, with its variables renamed. Helpers follow the highest cell variable.
fn renamed(flags: &str, puzzle: &str, variable_of: VariableOf) -> Vec<Vec<i32>> {
    let cell_vars: Vec<i32> =
        (0..729).map(|i| variable_of(i / 81 + 1, i / 9 % 9 + 1, i % 9 + 1)).collect();
    let highest = cell_vars.iter().max().unwrap();
    let mut clauses = encode(&format!("--bare {flags}"), puzzle).1;
    for lit in clauses.iter_mut().flatten() {
        let var = match cell_vars.get(lit.unsigned_abs() as usize - 1) {
            Some(&var) => var,
            None => lit.abs() - 729 + highest,
        };
        *lit = lit.signum() * var;
    }
    clauses
}

/// A solver's output that lists the true variables of a grid, and then `more`.
fn model_of(grid: &str, variable_of: VariableOf, more: &str) -> String {
    let side = grid.len().isqrt() as i32;
    let mut output = String::from("s SATISFIABLE\nv");
    for (index, value) in (0..).zip(backtracker::cells(grid)) {
        output += &format!(" {}", variable_of(index / side + 1, index % side + 1, value.into()));
    }
    format!("{output} {more}\n")
}

#[test]
fn the_stored_cases_are_right_in_their_numberings() {
    for (file, numbering) in
        [("value-first", "16*(d-1)+4*(r-1)+c"), ("base-n-plus-1", "25*r+5*c+d")]
    {
        let flags = format!("--box 2x2 --numbering '{numbering}' fixtures/cases/audit-{file}.cnf");
        let verdict = verdict(&flags, "");
        assert_eq!([&verdict["status"], &verdict["numbering"]], ["equivalent", numbering]);
    }
}

#[test]
fn a_formula_gets_its_verdict_in_any_numbering() {
    for (numbering, variable_of) in NUMBERINGS {
        let status = |clauses: &[Vec<i32>]| {
            verdict(&format!("--numbering '{numbering}'"), &text(clauses))["status"].clone()
        };
        let with_helpers = renamed("--encoding extended --amo sequential", ESCARGOT, variable_of);
        assert_eq!(status(&with_helpers), "sound", "{numbering}");

        let mut clauses = renamed("--encoding minimal", ESCARGOT, variable_of);
        assert_eq!(status(&clauses), "equivalent", "{numbering}");
        // The clause that gives r1c2 a value is the only one with these two literals.
        let of_r1c2 = [variable_of(1, 2, 1), variable_of(1, 2, 2)];
        clauses.retain(|clause| !clause.starts_with(&of_r1c2));
        assert_eq!(status(&clauses), "too-weak", "{numbering}");
        clauses.push(vec![-variable_of(1, 1, 1), -variable_of(9, 9, 2)]);
        assert_eq!(status(&clauses), "too-strong", "{numbering}");
    }
}

/// Some of the numberings differ only in where a coordinate starts. The reduced formula has gaps of its own.
#[test]
fn a_right_formula_gets_no_verdict_in_a_wrong_numbering() {
    let scratch = Scratch::new();
    for encoding in ["minimal", "reduced"] {
        let mut files = String::new();
        for (index, (_, variable_of)) in NUMBERINGS.into_iter().enumerate() {
            let clauses = renamed(&format!("--encoding {encoding}"), ESCARGOT, variable_of);
            files += &format!(" {}", scratch.write(&format!("{index}.cnf"), text(&clauses)));
        }
        let audit = format!("sudoku-explain audit --format line --puzzle {ESCARGOT} {files}");
        for (index, (numbering, _)) in NUMBERINGS.into_iter().enumerate() {
            let mut expected = ["invalid"; NUMBERINGS.len()];
            expected[index] = "equivalent";
            let statuses = stdout(call(&format!("{audit} --numbering '{numbering}'"), "").code(2));
            assert_eq!(statuses, lines(&expected), "{encoding} {numbering}");
        }
    }
}

#[test]
fn many_unused_numbers_in_longer_clauses_are_a_misfit() {
    // Both formulas forbid a solution. The second also speaks of a value 0 and a column 0.
    let mut clauses = renamed("--encoding minimal", ESCARGOT, decimal);
    clauses.push(vec![-111, -992]);
    let mut with_unused = clauses.clone();
    for row in 1..=9 {
        for other in 1..=9 {
            with_unused.push(vec![-decimal(row, other, 0), -decimal(row, 0, other)]);
        }
    }
    for flags in ["--numbering decimal", "--numbering 100r+10c+d"] {
        assert_eq!(verdict(flags, &text(&clauses))["status"], "too-strong");
        let verdict = verdict(flags, &text(&with_unused));
        assert_eq!(verdict["status"], "invalid");
        assert!(verdict["message"].to_string().contains("leaves unused"), "{verdict}");
    }
}

#[test]
fn each_file_of_a_mixed_class_is_judged_in_its_own_numbering() {
    let scratch = Scratch::new();
    let mut files = String::new();
    for (index, variable_of) in [standard, decimal, value_first].into_iter().enumerate() {
        for (name, puzzle) in [("right", ESCARGOT), ("lacks-a-given", HAS_373)] {
            let formula = text(&renamed("--encoding minimal", puzzle, variable_of));
            files += &format!(" {}", scratch.write(&format!("{name}-{index}.cnf"), formula));
        }
    }
    let marks = |flags: &str| -> Vec<String> {
        let line =
            format!("sudoku-explain audit --format json --puzzle {ESCARGOT} {flags} {files}");
        let verdicts = json_lines(&stdout(call(&line, "")));
        let mark =
            |verdict: &serde_json::Value| format!("{} {}", verdict["status"], verdict["numbering"]);
        verdicts.iter().map(|verdict| mark(verdict).replace('"', "")).collect()
    };
    let named =
        ["equivalent standard", "too-weak standard", "equivalent decimal", "too-weak decimal"];

    let by_default = marks("");
    assert_eq!(by_default[..4], named);
    assert_eq!(by_default[4..], ["invalid null"; 2]);

    let with_all =
        marks(&format!("--numbering '{VALUE_FIRST}' --numbering decimal --numbering standard"));
    assert_eq!(with_all[..4], named);
    assert_eq!(
        with_all[4..],
        [format!("equivalent {VALUE_FIRST}"), format!("too-weak {VALUE_FIRST}")]
    );
}

#[test]
fn of_two_numberings_that_fit_the_first_is_taken_unless_only_the_second_passes() {
    let flags = |first: &str, second: &str| {
        format!("--puzzle {ESCARGOT} --numbering '{first}' --numbering '{second}'")
    };
    for puzzle in [ESCARGOT, HAS_373] {
        let formula = text(&renamed("--encoding minimal", puzzle, decimal));
        for (first, second) in [("decimal", "100r+10c+d"), ("100r+10c+d", "decimal")] {
            assert_eq!(verdict(&flags(first, second), &formula)["numbering"], first);
        }
    }
    // Only the givens show that the values run backwards.
    let backwards = text(&renamed("--encoding minimal", ESCARGOT, |r, c, d| decimal(r, c, 10 - d)));
    let verdict = verdict(&flags("decimal", "100r+10c+10-d"), &backwards);
    assert_eq!([&verdict["status"], &verdict["numbering"]], ["equivalent", "100r+10c+10-d"]);
}

#[test]
fn rules_and_large_grids_do_not_stop_the_default_numberings() {
    let rule = "--rule 'killer 5 r9c8 r9c9'";
    let killer = stdout(call(&format!("sudoku2cnf --numbering decimal {rule}"), ".".repeat(81)));
    call(&format!("sudoku-explain audit {rule}"), killer)
        .success()
        .stdout(contains("3x3 boxes, numbering decimal: "));

    let latin = stdout(call("sudoku2cnf --bare --box 10x1 --amo pairwise", ".".repeat(100)));
    assert_eq!(verdict("--box 5x2", &latin)["status"], "too-weak");
}

#[test]
fn the_side_of_an_expression_is_nine_unless_it_is_stated() {
    let formula = stdout(call("sudoku2cnf --numbering decimal --encoding minimal", T));
    let in_expression = |flags: &str| verdict(&format!("--numbering 100r+10c+d {flags}"), &formula);
    assert_eq!(in_expression("")["status"], "invalid");
    assert_eq!(in_expression("")["message"], "its variables fit a grid of side 4");
    assert_eq!(in_expression("--box 2x2")["status"], "equivalent");
    assert_eq!(in_expression(&format!("--puzzle {T}"))["status"], "equivalent");
}

#[test]
fn added_clauses_are_read_in_the_one_numbering() {
    let scratch = Scratch::new();
    // Under 25r + 5c + d, variable 31 says that r1c1 holds 1.
    let clauses = format!("--box 2x2 --clauses {}", scratch.write("extra.cnf", "-31 0\n"));
    let formula = std::fs::read_to_string("fixtures/cases/audit-base-n-plus-1.cnf").unwrap();
    let flags = format!("{clauses} --numbering 25r+5c+d");
    assert_eq!(verdict(&flags, &formula)["status"], "too-weak");
    assert_eq!(verdict(&flags, &format!("{formula}-31 0\n"))["status"], "equivalent");
    call(&format!("sudoku-explain audit {flags} --numbering standard"), formula)
        .code(2)
        .stdout("")
        .stderr(contains("only one --numbering"));
}

#[test]
fn an_expression_that_is_no_numbering_is_refused_before_any_input() {
    let too_deep = format!("{}r", "(".repeat(50_000));
    for (numbering, cause) in [
        ("81*(r-1)+9*(c-1)+d-1", "gives 0 for r1c1=1"),
        ("100-81*r+9*c+d", "gives -619 for r9c1=1"),
        ("16*(d-1)+4*(r-1)+c", "gives 5 both for r1c5=1 and for r2c1=1"),
        ("81*r+9*c+n", "does not depend on d"),
        ("1000000000*r+10*c+d", "gives 9000000099 for r9c9=9"),
        ("9223372036854775807*r+10*c+d", "variables end at 2147483647"),
        ("r*c*d", "not linear"),
        ("compact", "expected `standard`, `decimal`"),
        (&too_deep, "limit of 32 levels"),
    ] {
        for command in ["sudoku-explain audit --format csv", "model2sudoku --format csv"] {
            let line = format!("{command} --numbering '{numbering}'");
            call(&line, "").code(2).stdout("").stderr(contains(cause));
        }
    }
    call("sudoku2cnf --numbering 100r+10c+d", T).code(2).stdout("");
    call(&format!("model2sudoku --numbering 100r+10c+d --compact --puzzle {T}"), "")
        .code(2)
        .stderr(contains("--compact"));
}

#[test]
fn a_model_decodes_in_its_own_numbering_only() {
    for (stated, _) in NUMBERINGS {
        let line = format!("model2sudoku --format line --numbering '{stated}'");
        for (numbering, variable_of) in NUMBERINGS {
            let assert = call(&line, model_of(ESCARGOT_SOLVED, variable_of, "2100000000 0"));
            if numbering == stated {
                assert.success().stdout(lines(&[ESCARGOT_SOLVED]));
            } else {
                assert.code(4).stdout("error\n").stderr(contains("count from 1"));
            }
        }
    }
}

#[test]
fn a_model_is_held_against_the_puzzle_and_must_be_whole() {
    let scratch = Scratch::new();
    let variable_of: VariableOf = |r, c, d| 25 * r + 5 * c + d;
    let decode = "model2sudoku --format line --numbering '(N+1)^2*r + (N+1)*c + d'";
    let our_formula = scratch.write("u.cnf", stdout(call("sudoku2cnf", U)));
    for puzzle in [U, &our_formula] {
        let line = format!("{decode} --puzzle {puzzle}");
        // The numbering leaves 1 and 35 unused.
        call(&line, model_of(S, variable_of, "1 35 0")).success().stdout(lines(&[S]));
        call(&line, model_of(S2, variable_of, "0")).code(4).stderr(contains("givens"));
    }
    let line = format!("{decode} --box 2x2");
    call(&line, model_of(S, variable_of, "-124")).success().stdout(lines(&[S]));
    call(&line, model_of(S, variable_of, "-123"))
        .code(4)
        .stdout(contains(S).not())
        .stderr(contains("cut off after variable 123"));
}

/// Without boxes, the clauses look the same in every order of row, column and value.
#[test]
fn a_formula_without_boxes_is_judged_in_the_numbering_of_its_givens() {
    let formula = text(&renamed("--encoding extended --box 9x1", ESCARGOT, value_first));
    let puzzle = "--puzzle fixtures/escargot.sudoku";
    assert_eq!(verdict(puzzle, &formula)["status"], "invalid");
    let judged =
        verdict(&format!("{puzzle} --numbering standard --numbering '{VALUE_FIRST}'"), &formula);
    assert_eq!([&judged["status"], &judged["numbering"]], ["too-weak", VALUE_FIRST]);
}

#[test]
fn of_two_numberings_that_fit_the_one_that_forbids_no_solution_is_taken() {
    // The minimal encoding of a 6x6 with 2x3 boxes is that of 3x2 boxes, numbered by columns.
    let mut clauses = encode("--bare --encoding minimal --box 2x3", &".".repeat(36)).1;
    clauses.retain(|clause| clause != &[1, 2, 3, 4, 5, 6]);
    let by_columns = "36*(c-1)+6*(r-1)+d";
    let judged = verdict(
        &format!("--box 3x2 --numbering standard --numbering '{by_columns}'"),
        &text(&clauses),
    );
    assert_eq!([&judged["status"], &judged["numbering"]], ["too-weak", by_columns]);
}

#[test]
fn wide_gaps_in_a_numbering_do_not_suggest_a_larger_grid() {
    let spread: VariableOf = |r, c, d| 10_000 * r + 100 * c + d;
    let formula = text(&renamed("--encoding extended --rule diagonals", &".".repeat(81), spread));
    assert_eq!(verdict("--numbering 10000r+100c+d", &formula)["status"], "too-strong");
}

#[test]
fn high_variable_numbers_do_not_send_the_audit_to_a_huge_grid() {
    let spread: VariableOf = |r, c, d| 100_000 * d + 100 * r + c;
    let formula = text(&renamed("--encoding extended", ESCARGOT, spread));
    assert_eq!(verdict("", &formula)["status"], "invalid");
}
