//! Faults that `audit` notes, and that do not stop it.

use predicates::str::contains;
use serde_json::json;

use crate::audit::{minimal, text, verdict};
use crate::support::*;

/// A right formula for the empty 4x4, without a header. It has 64 variables and 240 clauses: one for
/// each of 16 cells, and four for each of 56 pairs of cells that share a house.
fn rules() -> String {
    text(&minimal(|cell, value| 4 * cell + value))
}

/// The formula passes, and has one note, which holds these words.
fn assert_noted(flags: &str, formula: &str, words: &str) {
    let verdict = verdict(flags, formula);
    assert_eq!(verdict["status"], "equivalent", "{verdict}");
    assert_eq!(verdict["notes"].as_array().unwrap().len(), 1, "{verdict}");
    assert!(verdict["notes"][0].as_str().unwrap().contains(words), "{verdict}");
}

#[test]
fn the_stored_cases_pass_with_their_fault_noted() {
    assert_noted("fixtures/cases/audit-loose-header.cnf", "", "`p cnf 0` is malformed");
    assert_noted("fixtures/cases/audit-clashing-givens.cnf", "", "clash: r1c1 and r3c1");
}

#[test]
fn a_header_with_decimal_points_is_malformed() {
    assert_noted("", &format!("p cnf 64.0 240.0\n{}", rules()), "is malformed");
}

#[test]
fn a_right_header_has_no_note() {
    for header in ["p cnf 64 240", "p cnf 999 240"] {
        assert_eq!(verdict("", &format!("{header}\n{}", rules()))["notes"], json!([]));
    }
}

#[test]
fn each_fault_of_a_header_is_noted() {
    for (header, words) in [
        ("c no header", "missing"),
        ("p cnf 63 240", "says 63 variables and 240 clauses, but there are 64 and 240"),
        ("p cnf 64 241", "says 64 variables and 241 clauses"),
        ("p cnf", "malformed"),
        ("p 64 240", "malformed"),
        ("pcnf 64 240", "malformed"),
        ("p cnf 64, 240", "malformed"),
        ("p cnf 64 240 0", "malformed"),
        ("P CNF {vars} {clauses}", "malformed"),
        ("p cnf \u{1b}[2J", "`p cnf \\u{1b}[2J`"),
    ] {
        assert_noted("", &format!("{header}\n{}", rules()), words);
    }
}

#[test]
fn a_line_that_may_hold_a_clause_or_name_another_format_is_not_passed_over() {
    for start in ["p cnf 64 240 ", "p wcnf 64 240\n", "puzzle 1\n"] {
        let verdict = verdict("", &format!("{start}{}", rules()));
        assert_eq!(verdict["status"], "invalid", "{start}");
        assert!(verdict["message"].to_string().contains("line 1"), "{verdict}");
    }
}

#[test]
fn a_malformed_header_is_still_refused_in_added_clauses() {
    let scratch = Scratch::new();
    let clauses = scratch.write("extra.cnf", "p cnf 0\n1 0\n");
    call(&format!("sudoku2cnf --clauses {clauses}"), T).code(2).stderr(contains("line 1"));
}

#[test]
fn givens_that_clash_are_noted_beside_a_fault_or_in_the_puzzle() {
    // Variables 1 and 5 put a 1 in r1c1 and in r1c2.
    let formula = format!("p cnf 64 242\n1 0 5 0\n{}", rules());
    assert_noted("--puzzle 11..............", &formula, "r1c1 and r1c2");
    let verdict = verdict("--puzzle 1...............", &formula);
    assert_eq!(verdict["status"], "too-strong");
    assert!(verdict["notes"][0].to_string().contains("r1c1 and r1c2"), "{verdict}");
}

#[test]
fn csv_has_the_numbering_and_the_notes_at_the_end() {
    let row = "-,1,2x2,equivalent,\"with 2 givens set aside, its models are exactly the solutions\",,\
               standard,the header `p cnf VARIABLES CLAUSES` is missing; the givens clash: r1c1 and \
               r1c2 hold the same value in one row";
    call("sudoku-explain audit --format csv", format!("1 0 5 0 {}", rules()))
        .success()
        .stdout(lines(&["source,index,box,status,message,grid,numbering,notes", row]))
        .stderr(contains("the givens clash"));
}

#[test]
fn a_formula_without_a_verdict_keeps_the_note_on_its_header() {
    let verdict = verdict("", "1 -70 33 0\n");
    assert_eq!(verdict["status"], "invalid");
    assert!(verdict["notes"][0].to_string().contains("missing"), "{verdict}");
}
