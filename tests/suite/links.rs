//! The links that we write: what a program reads from them, and what a player is told.

use predicates::boolean::PredicateBooleanExt;
use predicates::str::contains;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::backtracker::{cells, solutions};
use crate::pictures::{CLEAR, MISLEADING, words};
use crate::properties::seeded;
use crate::support::*;
use crate::variant_rules::{Grid, ON_4X4};

const SHOW: &str = "sudoku-explain show --format link";

const RUN_ON: &str = "Any three cells in a row on the orange line are consecutive.";

/// The JSON in a link, by another decoder than the reader's.
fn json_in(link: &str) -> Value {
    let data = link.trim().split_once("fpuzzles").unwrap().1;
    let data = data.replace("%2B", "+").replace("%2F", "/").replace("%3D", "=");
    let units = lz_str::decompress_from_base64(&data).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

fn linked(flags: &str, input: &str) -> Value {
    json_in(&stdout(call(&format!("{SHOW} {flags}"), input).success()))
}

/// Two renbans that overlap, under the setter's words.
fn run_on_renbans(ruleset: &str) -> String {
    let lines = json!([["R1C1", "R1C2", "R1C3"], ["R1C2", "R1C3", "R1C4"]]);
    fpuzzle(json!({
        "ruleset": ruleset,
        "renban": [{"lines": lines}],
        "line": [{"lines": lines, "outlineC": "#FF8800", "fromConstraint": "Renban"}],
    }))
}

#[test]
fn a_link_has_the_solutions_of_its_rules_or_is_refused() {
    let (all, mut linked) = (solutions(2, 2, &[0; 16], usize::MAX), 0);
    for &(rules, definition) in ON_4X4 {
        let assert =
            call(&format!("sudoku-explain show --format link {}", rule_flags(rules)), EMPTY_4X4);
        if !assert.get_output().status.success() {
            assert.code(2).stdout("invalid\n").stderr(contains("cannot state"));
            continue;
        }
        let listed = stdout(builtin("--all --format line", stdout(assert)).success());
        let expected = all.iter().filter(|grid| definition(&Grid(grid))).cloned();
        assert_eq!(
            Vec::from_iter(sorted_lines(&listed).into_iter().map(cells)),
            Vec::from_iter(expected),
            "{rules}"
        );
        linked += 1;
    }
    assert!(linked > 30, "{linked}");
}

#[test]
fn a_link_holds_the_solution_only_if_that_was_found_unique() {
    for (mode, status) in [("--unique", 0), ("", 1)] {
        builtin("--check", stdout(builtin(&format!("{mode} --format link"), U))).code(status);
    }
    let link = stdout(call("sudoku-gen --box 2x3 --seed 1 --format link", ""));
    builtin("--check --unique", link).success();
}

#[test]
fn a_link_is_refused_for_a_rule_whose_drawing_would_mislead() {
    for rules in MISLEADING {
        let assert = call(&format!("{SHOW} {}", rule_flags(rules)), ".".repeat(81));
        assert.code(2).stdout("invalid\n").stderr(contains("to a player, since"));
    }
    for rules in CLEAR {
        let link = stdout(call(&format!("{SHOW} {}", rule_flags(rules)), ".".repeat(81)).success());
        let record = &json_lines(&stdout(call("sudoku-explain show --format json", link)))[0];
        assert_eq!(record["rules"].as_array().unwrap().len(), rules.split("; ").count(), "{rules}");
    }
}

#[test]
fn the_setters_words_and_colours_are_kept_and_excuse_their_own_rules() {
    let json = linked("--ignore-unread", &run_on_renbans(RUN_ON));
    assert_eq!(json["ruleset"], RUN_ON);
    assert_eq!(json["line"].as_array().unwrap().len(), 2);
    assert_eq!(json["line"][1]["outlineC"], "#FF8800");

    let refused = |flags: &str, ruleset| call(&format!("{SHOW} {flags}"), run_on_renbans(ruleset));
    refused("--ignore-unread", "Normal sudoku rules apply.").code(2).stderr(contains("renban"));
    refused("--ignore-unread --rule 'whisper r4c1 r4c2'", RUN_ON)
        .code(2)
        .stderr(contains("marks like it"));
    refused("--ignore-unread --rule 'x r3c1 r4c4'", RUN_ON).code(2).stderr(contains("x r3c1"));
}

#[test]
fn a_rule_that_is_added_to_the_setters_gets_its_sentence() {
    let json = linked("--ignore-unread --rule anti-king", &run_on_renbans(RUN_ON));
    let expected = format!("{RUN_ON}\n\nCells a king's move apart hold different digits.");
    assert_eq!(json["ruleset"], expected);
}

#[test]
fn a_link_is_written_again_as_it_is() {
    let added = "--rule anti-king --rule 'extra-region r2c1 r3c3' --rule 'clone r4c1 r2c2'";
    let first = linked(&format!("--ignore-unread {added}"), &run_on_renbans(RUN_ON));
    let mut again = linked("--ignore-unread", &first.to_string());
    again["rectangle"].as_array_mut().unwrap().rotate_left(2);
    assert_eq!(again, first);
}

#[test]
fn a_rule_that_sudokupad_passes_over_gets_drawings_of_its_own() {
    let rules = "lockout r1c1 r1c2 r1c3; slow-thermo r2c1 r2c2; column-indexer r3c1; x-sum 10 r4c0; \
        skyscraper 2 r0c4; candidates 1 2 r4c4";
    let json = linked(&rule_flags(rules), EMPTY_4X4);
    let all = |key: &str, field: &str| -> Vec<Value> {
        json[key].as_array().unwrap().iter().map(|drawing| drawing[field].clone()).collect()
    };
    assert_eq!(
        all("line", "lines"),
        [json!([["R1C1", "R1C2", "R1C3"]]), json!([["R2C1", "R2C2"]])]
    );
    assert_eq!(all("rectangle", "cells"), [json!(["R1C1"]), json!(["R1C3"]), json!(["R3C1"])]);
    assert_eq!(all("rectangle", "angle"), [json!(45), json!(45), Value::Null]);
    assert_eq!(all("circle", "cells"), [json!(["R2C1"])]);
    assert_eq!(all("text", "value"), ["X10", "S2", "12"]);
    assert_eq!(all("text", "cells"), [json!(["R4C0"]), json!(["R0C4"]), json!(["R4C4"])]);
}

#[test]
fn our_own_words_are_no_unread_rule_until_someone_changes_them() {
    let plain = fpuzzle(json!({"ruleset": "Normal sudoku rules apply.", "antiking": true}));
    let json = linked("--ignore-unread", &plain);
    let record =
        stdout(call("sudoku-explain show --ignore-unread --format json", json.to_string()));
    assert_eq!(json_lines(&record)[0]["unread"], json!(["ruleset: Normal sudoku rules apply."]));

    let mut json = linked("--rule diagonals", EMPTY_4X4);
    builtin("--count", json.to_string()).stdout("48\n");
    json["ruleset"] = format!("{} The corners are odd.", json["ruleset"].as_str().unwrap()).into();
    builtin("--count", json.to_string()).code(2).stderr(contains("--ignore-unread"));
}

#[test]
fn a_stored_solution_is_kept_unless_it_is_wrong() {
    let csv = |solution: &str| format!("puzzle,solution\n{EMPTY_4X4},{solution}\n");
    assert_eq!(linked("", &csv(S))["solution"], json!(cells(S)));
    assert_eq!(linked("", &fpuzzle(json!({"solution": cells(S)})))["solution"], json!(cells(S)));
    assert!(linked("--rule 'even r1c1'", &csv(S))["solution"].is_null());
}

#[test]
fn a_drawing_or_fog_is_lost_only_under_ignore_unread() {
    let given = |&value: &u16| json!({"value": value, "given": true});
    let grid: Vec<Vec<Value>> =
        cells(S).chunks(4).map(|row| row.iter().map(given).collect()).collect();
    for (key, value, cause) in [
        ("circle", json!([{"cells": ["R1C1"]}]), "a drawn circle"),
        ("fogofwar", json!(["R1C1"]), "fog"),
        ("killercage", json!([{"cells": ["R1C1"], "value": "FOGLIGHT"}]), "fog"),
    ] {
        let puzzle = fpuzzle(json!({"grid": grid, "solution": cells(S), key: value}));
        call(SHOW, &*puzzle).code(2).stderr(contains(cause)).stderr(contains("--ignore-unread"));
        assert!(linked("--ignore-unread", &puzzle)[key].is_null());
    }
}

#[test]
fn a_negative_rule_has_the_key_that_most_programs_know_and_a_sentence() {
    let json = linked("--rule negative-difference --rule negative-ratio", EMPTY_4X4);
    assert_eq!((&json["nonconsecutive"], &json["negative"]), (&json!(true), &json!(["ratio"])));
    assert!(json["ruleset"].as_str().unwrap().ends_with("one is never the other times 2."));
}

/// A rule on a 4x4. Its cells mostly touch, but now and then one jumps or comes twice.
fn odd_rule() -> impl Strategy<Value = String> {
    // Each with the least and the most of its cells.
    const KINDS: &[(&str, usize, usize)] = &[
        ("thermo", 1, 3),
        ("slow-thermo", 2, 4),
        ("greater-than", 2, 3),
        ("palindrome", 2, 4),
        ("renban", 1, 4),
        ("nabner", 2, 3),
        ("whisper", 2, 4),
        ("whisper 1", 2, 4),
        ("entropic", 2, 4),
        ("modular", 2, 4),
        ("region-sum", 2, 5),
        ("zipper", 2, 5),
        ("between", 2, 4),
        ("lockout", 2, 3),
        ("lockout 1", 2, 3),
        ("double-arrow", 3, 4),
        ("arrow", 2, 4),
        ("arrow 2", 5, 7),
        ("white-dot", 2, 2),
        ("white-dot 2", 2, 2),
        ("black-dot", 2, 2),
        ("black-dot 3", 2, 2),
        ("v", 2, 2),
        ("little-killer 5", 1, 3),
        ("clone", 2, 2),
        ("clone", 4, 4),
        ("quadruple 1 2", 4, 4),
        ("odd", 1, 2),
        ("even", 1, 2),
        ("maximum", 1, 2),
        ("minimum", 1, 2),
        ("row-indexer", 1, 2),
        ("box-indexer", 1, 2),
        ("candidates 1 2 3", 1, 2),
        ("killer 5 r1c1 r1c2", 0, 0),
        ("killer r1c2 r2c3", 0, 0),
        ("extra-region r2c2 r3c3", 0, 0),
        ("sandwich 0 r5c1", 0, 0),
        ("skyscraper 2 r5c1", 0, 0),
        ("x-sum 10 r2c0", 0, 0),
        ("windoku", 0, 0),
        ("negative-difference 3", 0, 0),
        ("negative-difference", 0, 0),
        ("negative-ratio 4", 0, 0),
        ("negative-xv", 0, 0),
    ];
    let step = prop_oneof![9 => (-1..=1, -1..=1), 1 => (-3..=3, -3..=3)];
    select(KINDS).prop_flat_map(move |(start, least, most)| {
        (1..=4, 1..=4, vec(step.clone(), least..=most)).prop_map(
            move |(mut row, mut column, steps)| {
                let mut rule = start.to_owned();
                for (down, right) in steps {
                    row = i32::clamp(row + down, 1, 4);
                    column = i32::clamp(column + right, 1, 4);
                    rule += &format!(" r{row}c{column}");
                }
                rule
            },
        )
    })
}

fn native(rules: &[String]) -> String {
    let rules: String = rules.iter().map(|rule| format!("rule {rule}\n")).collect();
    format!("p 2 2\n{rules}{}\n", "- ".repeat(16))
}

fn all_solutions(input: &str) -> Vec<String> {
    let listed = stdout(builtin("--all --format line", input).stderr(contains("error").not()));
    sorted_lines(&listed).into_iter().map(String::from).collect()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn random_rules_are_refused_as_a_link_or_read_back(rules in vec(odd_rule(), 1..=3)) {
        let puzzle = native(&rules);
        let assert = call(SHOW, &*puzzle);
        if assert.get_output().status.success() {
            prop_assert_eq!(all_solutions(&stdout(assert)), all_solutions(&puzzle));
        } else {
            assert.code(2).stdout("invalid\n").stderr(contains("cannot state"));
        }
    }

    /// A rule that changes the solutions has to change the picture. If it is not listed, it has added a
    /// shape or a text to the grid, or it names no cell and has added its sentence.
    #[test]
    fn a_random_rule_is_drawn_or_listed(rules in vec(odd_rule(), 1..=2)) {
        let (last, others) = rules.split_last().unwrap();
        let picture = |rules| stdout(call("sudoku-explain show --format svg", native(rules)).success());
        let (with, without) = (picture(&rules), picture(others));
        let in_grid = |svg: &str| svg.split("</g>").next().unwrap().lines().count();
        if with == without {
            prop_assert_eq!(all_solutions(&native(&rules)), all_solutions(&native(others)));
        } else if !words(&with).contains(last) && !words(&with).contains("left out") {
            let is_everywhere = last.starts_with("negative");
            prop_assert!(in_grid(&with) > in_grid(&without) || is_everywhere && words(&with).contains("never"));
        }
    }
}
