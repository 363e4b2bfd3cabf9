//! SudokuMaker's JSON and links, against the rules that they stand for.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::iss::{Definition, SmallBoard, at, between_crusts, has_boxes_2x4};
use crate::support::*;
use crate::variant_rules::differ;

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

/// A `custom` puzzle with these keys. The constraint for rows and columns is not added.
fn custom(keys: Value, constraints: Value) -> String {
    let mut puzzle = json!({"type": "custom", "cells": [], "constraints": constraints});
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string()
}

#[test]
fn a_custom_board_has_nine_digits_unless_it_says_otherwise() {
    let text = custom(json!({"width": 2, "height": 1}), json!([{"type": 2003}]));
    SmallBoard::new(1, 2, 1..=9).check(&text, |_| true);
}

#[test]
fn a_custom_board_has_only_the_houses_that_its_constraints_state() {
    let keys = || json!({"width": 4, "height": 2, "maxDigit": 4});
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1]});
    let board = || SmallBoard::new(2, 4, 1..=4);
    board().check(&custom(keys(), json!([{"type": 2003}])), |_| true);
    board().check(&custom(keys(), json!([{"type": 2003}, boxes])), has_boxes_2x4);
    board().raw().check(&custom(keys(), json!([boxes])), has_boxes_2x4);
    let anti_king = custom(json!({"size": 2, "maxDigit": 4}), json!([{"type": 12}]));
    SmallBoard::new(2, 2, 1..=4).raw().check(&anti_king, |g| differ(at(g, [0, 1, 2, 3])));
}

#[test]
fn places_and_digits_follow_a_rectangle_with_a_zero() {
    let cases: [(Value, Definition); 10] = [
        (json!({"type": 100, "cells": [3]}), |g| g[3] % 2 == 0),
        (json!({"type": 200, "clues": [{"value": 3, "edge": 5}]}), |g| (g[2] - g[5]).abs() == 3),
        (json!({"type": 202, "clues": [{"value": 5, "edge": 8}]}), |g| g[4] + g[5] == 5),
        (json!({"type": 303, "clues": [{"corner": 6, "digits": [0, 0]}]}), |g| {
            g[1] + g[5] == 0 || g[2] + g[4] == 0
        }),
        (json!({"type": 406, "groups": [3, 12], "lines": [[0, 4]]}), |g| g[0] / 2 != g[4] / 2),
        (json!({"type": 500, "clues": [{"value": 2, "outerCell": 19, "diagonal": -1}]}), |g| {
            g[5] + g[1] == 2
        }),
        (json!({"type": 501, "clues": [{"value": 0, "outerCell": 14}]}), |g| {
            g[3..].contains(&0) && g[3..].contains(&3) && between_crusts(&g[3..]).is_empty()
        }),
        (json!({"type": 502, "clues": [{"value": 0, "outerCell": 18}]}), |g| g[5] == 0),
        (json!({"type": 1, "regions": [0, 1, -1, 1, 0, -1]}), |g| g[0] != g[4] && g[1] != g[3]),
        (json!({"type": 1, "regions": [0, 1, 1, 1, 0, -1]}), |g| {
            g[0] != g[4] && differ(at(g, [1, 2, 3]))
        }),
    ];
    for (constraint, definition) in cases {
        let keys = json!({"width": 3, "height": 2, "minDigit": 0, "maxDigit": 3});
        let text = custom(keys, json!([{"type": 2003}, constraint]));
        SmallBoard::new(2, 3, 0..=3).check(&text, definition);
    }
}

#[test]
fn region_sum_lines_follow_regions_of_several_sizes() {
    fn fits_regions(g: &[i32]) -> bool {
        g[0] != g[3] && differ(at(g, [1, 2, 4]))
    }
    let puzzle = |joins_pieces: bool| {
        let regions = json!({"type": 1, "regions": [0, 1, 1, 0, 1]});
        let line =
            json!({"type": 404, "singleRegionTotals": joins_pieces, "lines": [[1, 2, 3, 4]]});
        custom(json!({"width": 5, "height": 1, "maxDigit": 7}), json!([regions, line]))
    };
    let row = SmallBoard::new(1, 5, 1..=7).raw();
    row.check(&puzzle(false), |g| fits_regions(g) && g[1] + g[2] == g[3] && g[3] == g[4]);
    row.check(&puzzle(true), |g| fits_regions(g) && g[1] + g[2] + g[4] == g[3]);
}

#[test]
fn a_zero_may_be_given_and_stored() {
    let with_second_cell = |value: i32| {
        let cells = json!([{"value": 0, "given": true}, {"value": value}]);
        let keys = json!({"width": 2, "height": 1, "minDigit": 0, "maxDigit": 1, "cells": cells});
        custom(keys, json!([{"type": 2003}]))
    };
    builtin("--all --format line", with_second_cell(1)).stdout("01\n");
    builtin("--check", with_second_cell(1)).success();
    builtin("--check", with_second_cell(0)).failure();
}

#[test]
fn a_board_that_cannot_be_is_refused_with_its_cause() {
    let uneven = json!({"type": 1, "regions": [0, 0, 0, 1]});
    for (keys, constraints, cause) in [
        (json!({"size": 11}), json!([{"type": 2003}]), "too few"),
        (json!({"size": 0}), json!([]), "without cells"),
        (json!({"size": 4_000_000_000_u32}), json!([]), "limit"),
        (json!({"minDigit": 5, "maxDigit": 4}), json!([]), "the digits 5 to 4"),
        (json!({"type": "sudoku", "minDigit": 0}), json!([]), "needs a `maxDigit`"),
        (json!({"size": 2, "maxDigit": 2}), json!([uneven]), "more cells than there are digits"),
        (json!({"size": 2}), json!([uneven, {"type": 14}]), "regions of one size"),
        (json!({}), json!([{"type": 503, "clues": [{"value": 2, "outerCell": 1}]}]), "raw board"),
    ] {
        builtin("", custom(keys, constraints)).code(2).stderr(contains(cause));
    }
}
