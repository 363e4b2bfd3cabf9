//! SudokuMaker's JSON and links, against the rules that they stand for.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::*;

fn maker(constraints: Value) -> String {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let all = [vec![json!({"type": 0}), boxes], constraints.as_array().unwrap().clone()].concat();
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [], "constraints": all}})
        .to_string()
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
fn odd_constraints_mean_what_they_do_in_its_solver() {
    for (constraints, rules) in [
        (json!([{"type": 400, "lines": [[0, 1], [5, 1]]}]), "renban r1c1 r1c2 r2c2"),
        (
            json!([{"type": 400, "lines": [[0, 1]]}, {"type": 400, "lines": [[1, 5]]}]),
            "white-dot r1c1 r1c2; white-dot r1c2 r2c2",
        ),
        (json!([{"type": 404, "lines": [[0, 1], [2, 1]]}]), "arrow r1c3 r1c2 r1c1"),
        (
            json!([{"type": 404, "singleRegionTotals": true, "lines": [[1, 2, 6, 5, 1]]}]),
            "equal-sum r1c2 r2c2 / r1c3 r2c3",
        ),
        (
            json!([{"type": 408, "bulbsWithArrows": [
                {"bulbCells": [1, 0], "arrows": [[1, 2, 7, 11, 14, 13], [0]]}
            ]}]),
            "arrow 2 r1c1 r1c2 r1c3 r2c4 r3c4 r4c3 r4c2",
        ),
        (json!([{"type": 406, "groups": [6], "lines": [[0, 6]]}]), "candidates 1 2 r1c1 r2c3"),
        // Both maps hold: the boxes, and these regions.
        (
            json!([{"type": 1, "regions": [0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 2, 3, 2, 3, 3, 3]}]),
            "clone r1c3 r3c3 r2c2 r4c2",
        ),
    ] {
        means(&maker(constraints), rules);
    }
}

#[test]
fn a_blank_clue_or_a_short_line_states_nothing() {
    let constraints = json!([
        {"type": 202, "clues": [{"value": 0, "edge": 1}]},
        {"type": 302, "groups": [[0]]},
        {"type": 304, "cages": [{"value": "", "cells": [0, 1]}]},
        {"type": 403, "lines": [[0], []]},
        {"type": 409, "lines": [[0, 1]]},
        {"type": 503, "clues": [{"outerCell": 1}]},
    ]);
    builtin("--count", maker(constraints)).stdout("288\n");
    let zero = maker(json!([{"type": 503, "clues": [{"value": 0, "outerCell": 1}]}]));
    builtin("--count", zero.replace("1.5.0", "1.0.0")).stdout("288\n");
    builtin("--count", zero).stdout("0\n");
}

/// Under the marks on these edges, and no others, eight grids have no further sum of 5.
#[test]
fn a_mark_lifts_only_the_negative_rule_of_its_own_constraint() {
    let clues = [2, 10, 18, 26].map(|edge| json!({"value": 5, "edge": edge}));
    let together = json!([{"type": 202, "negative": [5], "clues": clues}]);
    let apart = json!([{"type": 202, "negative": [5]}, {"type": 202, "clues": clues}]);
    builtin("--count", maker(together)).stdout("8\n");
    builtin("--count", maker(apart)).stdout("0\n");
}

#[test]
fn a_given_counts_without_the_constraint_for_givens() {
    let puzzle =
        json!({"size": 4, "cells": [{"value": 1, "given": true}], "constraints": [{"type": 1}]});
    means(&json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string(), "candidates 1 r1c1");
}

#[test]
fn a_deflated_link_is_read_unless_it_is_cut_off() {
    let link = "https://sudokumaker.app/?puzzle=Dq1ZKyy_KTSwJSy0qzszPU7JSMtQz0zNQ0lEqKK2qyklVsqpWKs6sAtImOkrJ\
        -XnFJUWJmXklxUpW0dVKJZUFQAnDWh0406A2trYWAA";
    means(link, "diagonal-");
    builtin("", &link[..link.len() - 20]).code(2).stderr(contains("cut off"));
}

#[test]
fn what_cannot_be_stated_is_refused_with_its_cause() {
    for (constraint, cause) in [
        (json!({"type": 1000}), "JavaScript"),
        (json!({"type": 777}), "type 777"),
        (json!({"type": 2000, "name": "Fortress"}), "Fortress"),
        (json!({"type": 100, "cells": [0], "solverIgnored": true}), "a drawing"),
        (json!({"type": 100, "cells": [16]}), "not in the grid"),
        (json!({"type": 16, "groups": [6, 12]}), "overlap"),
        (json!({"type": 406, "groups": [2, 4, 24], "lines": [[0, 1, 2], [1, 5]]}), "branch"),
        (json!({"type": 500, "clues": [{"value": 10, "outerCell": 1}]}), "direction"),
        (json!({"type": 500, "clues": [{"value": 5, "outerCell": 14, "diagonal": 1}]}), "inside"),
        (json!({"type": 200, "clues": [{"edge": 1}]}), "malformed"),
    ] {
        builtin("", maker(json!([constraint]))).code(2).stderr(contains(cause));
    }
}

#[test]
fn a_custom_board_has_nine_digits_unless_it_says_otherwise() {
    let file = "fixtures/cases/sudokumaker-custom-has-nine-digits.json";
    builtin(file, "").code(2).stderr(contains("side 4 with the values 1 to 9"));
}
