//! The formats of the Interactive Sudoku Solver and SudokuMaker, against the rules that they stand for.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::*;

/// The text has the solutions of these rules on an empty 4x4, and keeps them in the native format.
fn means(text: &str, rules: &str) {
    let flags: String = rules.split("; ").map(|rule| format!(" --rule '{rule}'")).collect();
    let expected = stdout(builtin(&format!("--all {flags}"), EMPTY_4X4));
    assert!((2..288).contains(&expected.lines().count()), "{rules}");
    let native = stdout(call("sudoku-explain show --format grid", text).success());
    for text in [text, &native] {
        let listed = stdout(builtin("--all --format line", text).success());
        assert_eq!(sorted_lines(&listed), sorted_lines(&expected), "{text}");
    }
}

fn maker(constraints: Value) -> String {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let all = [vec![json!({"type": 0}), boxes], constraints.as_array().unwrap().clone()].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [], "constraints": all}})
        .to_string()
}

#[test]
fn each_kind_of_iss_argument_is_read() {
    for (text, rules) in [
        (".~R1C1_2~R2C2_1_3", "candidates 2 r1c1; candidates 1 3 r2c2"),
        (".Cage~5~R1C1~R2C3.Cage~0~R2C2~R3C3", "killer 5 r1c1 r2c3; killer r2c2 r3c3"),
        (".Cage~6~R1C1~R2C3~R2C3", "killer r1c1 r2c3; linear 6 r1c1 2*r2c3"),
        (".Sum~0_=_1_-2~R1C1~R2C3", "linear 0 r1c1 -2*r2c3"),
        (".WhiteDot~R1C1~R1C2~R2C2", "white-dot r1c1 r1c2; white-dot r1c2 r2c2"),
        (".LittleKiller~6~R1C3", "sum 6 r1c3 r2c2 r3c1"),
        (".XSum~C2~~6", "x-sum 6 r5c2"),
        (".Sandwich~5~R1", "sandwich 5 r1c0"),
        (".Quad~R2C2~1~1", "quadruple 1 1 r2c2 r2c3 r3c2 r3c3"),
        (".SameValues~2~R1C1~R1C2~R3C3~R3C4", "same-values r1c1 r1c2 / r3c3 r3c4"),
        // Bits 1 and 7 of the table, six to a character.
        (".Pair~CC~_name~R1C1~R2C3~~R4C1~R4C2", "pair 1-2 2-4 r1c1 r2c3 / r4c1 r4c2"),
        (".Regex~MS4q~R2C2~R2C3", "candidates 1 r2c2"),
        (".Or.And.~R1C1_1.~R1C2_2.End.~R4C4_3.End", "clause r1c1=1 r4c4=3; clause r1c2=2 r4c4=3"),
        // The origin moves to cells 0 and 10.
        (".Replicate~BQ~R1C1.Thermo~R1C1~R1C2.End", "thermo r1c1 r1c2; thermo r3c3 r3c4"),
    ] {
        means(&format!(".Shape~4x4{text}"), rules);
    }
    means("# A title\n.Shape~4x4\n\n.Thermo~R1C1\n~R1C2\n", "thermo r1c1 r1c2");
    means("https://example.org/?q=.Shape%7E4x4.Diagonal~-1", "diagonal-");
}

#[test]
fn each_kind_of_place_in_sudokumaker_is_read() {
    for (constraint, rules) in [
        (json!({"type": 301, "cages": [{"value": 5, "cells": [0, 6]}]}), "killer 5 r1c1 r2c3"),
        (json!({"type": 300, "slow": true, "thermometers": [[0, 6]]}), "slow-thermo r1c1 r2c3"),
        (json!({"type": 200, "clues": [{"value": 1, "edge": 1}]}), "white-dot r1c1 r1c2"),
        (json!({"type": 202, "clues": [{"value": 5, "edge": 14}]}), "v r2c3 r3c3"),
        (
            json!({"type": 303, "clues": [{"corner": 12, "digits": [1, 1]}]}),
            "quadruple 1 1 r2c2 r2c3 r3c2 r3c3",
        ),
        (json!({"type": 503, "clues": [{"value": 3, "outerCell": 17}]}), "skyscraper 3 r2c5"),
        (
            json!({"type": 500, "clues": [{"value": 6, "outerCell": 4, "diagonal": 1}]}),
            "sum 6 r1c3 r2c2 r3c1",
        ),
        (json!({"type": 16, "groups": [6]}), "every-square 1 2"),
    ] {
        means(&maker(json!([constraint, {"type": 13, "disabled": true}])), rules);
    }
}

#[test]
fn what_cannot_be_stated_is_refused_by_name() {
    let regex = format!("regex .*1.{{30}} {}", "r1c1 r2c2 ".repeat(30));
    for (text, cause) in [
        (".Shape~6x9".into(), "6x9"),
        (".Shape~9x9~0-8".into(), "0-8"),
        (".Var~A~x~1".into(), "`Var`"),
        (".ChaosConstruction".into(), "`ChaosConstruction`"),
        (".Fortress~R1C1".into(), "`Fortress` is not known"),
        (".Cage~x~R1C1".into(), "malformed"),
        (format!(".Shape~4x4{}", ".Or".repeat(1000)), "nesting"),
        (maker(json!([{"type": 1000}])), "JavaScript"),
        (maker(json!([{"type": 777}])), "type 777"),
        (maker(json!([{"type": 2000, "name": "Fortress"}])), "Fortress"),
        (format!("p 3 3\nrule {regex}\n{}", "- ".repeat(81)), "too large"),
    ] {
        builtin("", text).code(2).stderr(contains(cause));
    }
}
