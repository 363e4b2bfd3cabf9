//! Variant puzzles in files, and on their way through each command.

use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::backtracker::{cells, solutions};
use crate::support::*;
use crate::variant_rules::{Grid, differ};

/// The grid over which the rules in `fixtures/variants` were laid.
const SOLVED: &str =
    "125734896896125374437986215263479581951368742748251963512847639389612457674593128";
const FIXTURES: [&str; 4] = ["killer.sudoku", "killer-sumocue.txt", "lines.json", "lines-link.txt"];

/// The givens and the map of a jigsaw.
const JIGSAW: (&str, &str) = ("1234............", "1112132233243444");

fn fixture(name: &str) -> String {
    fs::read_to_string(format!("fixtures/variants/{name}")).unwrap()
}

fn rules_of(flags: &str, text: &str) -> Value {
    let output = stdout(builtin(&format!("--format json {flags}"), text));
    json_lines(&output)[0]["rules"].clone()
}

#[test]
fn the_fixtures_are_certified_unique_by_each_solver() {
    for solver in ["builtin", "kissat", "cadical"].into_iter().filter(|solver| installed(solver)) {
        let files = FIXTURES.map(|name| format!("fixtures/variants/{name}")).join(" ");
        call(&format!("run --solver {solver} --unique --certify --format line {files}"), "")
            .success()
            .stdout(lines(&[SOLVED; 4]))
            .stderr("");
    }
}

#[test]
fn a_link_reads_as_its_json_however_it_was_passed_on() {
    let (link, expected) = (fixture("lines-link.txt"), rules_of("", &fixture("lines.json")));
    let (link, data) = (link.trim(), link.trim().split_once("load=").unwrap().1);
    assert!(data.contains('+') && data.contains('/'));
    let forms = [
        link.replace('+', " "),
        link.replace('+', "%2B"),
        format!("# a comment\nMonday: {link} # another"),
        format!("https://sudokupad.app/fpuzzles{data}?setting-digitoutlines=0"),
        data.into(),
        format!("id,link\n1,{link}\n"),
        json!({"id": 1, "url": link}).to_string(),
        serde_json::to_string_pretty(&json_lines(&fixture("lines.json"))).unwrap(),
    ];
    assert_eq!(expected.as_array().unwrap().len(), 7);
    for form in &forms {
        assert_eq!(rules_of("", form), expected, "{form}");
    }
    builtin("--check", fixture("lines.json")).success();
}

#[test]
fn each_fpuzzles_key_becomes_its_rule() {
    let cases = [
        (json!({"diagonal+": true, "antiking": false}), json!(["diagonal+"])),
        (
            json!({"negative": ["xv"], "xv": [{"cells": ["R1C1", "R1C2"], "value": "v"}, {"cells": ["R2C1", "R2C2"]}]}),
            json!(["negative-xv", "v r1c1 r1c2"]),
        ),
        (
            json!({"killercage": [{"cells": ["R1C1"], "value": 3}, {"cells": ["R2C1"], "value": ""}]}),
            json!(["killer 3 r1c1", "killer r2c1"]),
        ),
        (
            json!({"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C3"], ["R1C1", "R2C1"]]}]}),
            json!(["arrow 2 r1c1 r1c2 r2c3", "arrow 2 r1c1 r1c2 r2c1"]),
        ),
        (
            json!({"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "5"}]}),
            json!(["little-killer 5 r4c3 r3c4"]),
        ),
        (
            json!({"sandwichsum": [{"cell": "R0C1", "value": "0"}, {"cell": "R0C2"}]}),
            json!(["sandwich 0 r0c1"]),
        ),
        (
            json!({"clone": [{"cells": ["R1C1"], "cloneCells": ["R3C3"]}]}),
            json!(["clone r1c1 r3c3"]),
        ),
        (
            json!({"slowthermometer": [{"lines": [["R1C1", "R2C2"]]}]}),
            json!(["slow-thermo r1c1 r2c2"]),
        ),
    ];
    for (keys, rules) in cases {
        assert_eq!(rules_of("", &fpuzzle(keys)), rules);
    }
    let mut grid = vec![vec![json!({}); 4]; 4];
    (grid[0][2], grid[1][1]) =
        (json!({"region": 0}), json!({"region": 1, "givenPencilMarks": [1, 2]}));
    assert_eq!(
        rules_of("", &fpuzzle(json!({"grid": grid}))),
        json!(["regions 1112122233443344", "candidates 1 2 r2c2"])
    );
}

#[test]
fn odd_fpuzzles_items_mean_what_they_do_in_its_solvers() {
    let dots = |value| json!([{"cells": ["R2C2", "R2C3"], "value": value}, {"cells": ["R4C2", "R4C3"], "value": value}]);
    let short = json!([{"lines": [[], ["R1C1"], ["R1C1", "R1C2"]]}]);
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[0][0] = json!({"value": 1, "given": true, "givenPencilMarks": [2, 3]});
    for (keys, rules) in [
        (
            json!({"difference": dots("3"), "negative": ["difference"]}),
            "white-dot 3 r2c2 r2c3; white-dot 3 r4c2 r4c3; negative-difference 3",
        ),
        (json!({"grid": grid}), "candidates 1 r1c1"),
        (json!({"doublearrow": short, "thermometer": short}), "thermo r1c1 r1c2"),
        // The thirds of a 4x4 are 1, then 2 and 3, and 4.
        (json!({"entropicline": [{"lines": [["R1C1", "R1C2", "R1C3"]]}]}), "candidates 2 3 r1c4"),
    ] {
        means(&fpuzzle(keys), rules);
    }
}

#[test]
fn no_rule_is_dropped_in_silence() {
    let (link, killer) = (fixture("lines-link.txt"), fixture("killer-sumocue.txt"));
    let native = |rule: &str| format!("p 2 2\n{rule}\n{}", "- ".repeat(16));
    let refused = [
        (native("rule fortress r1c1"), "line 2: rule `fortress r1c1`: there is no such rule"),
        (native("rule Kiler 3 r1c1 r1c2"), "did you mean killer?"),
        (native("killer 3 r1c1 r1c2"), "line 2: `killer 3 r1c1 r1c2` is out of place"),
        (native("rule killer 6 r1c1 r1c2\nr1c3"), "line 3: `r1c3` is out of place"),
        (native("diagonals"), "starts with `rule`"),
        (native("x 7 - -"), "`7` in r1c2 is neither"),
        ("p 2 2\nrule diagonals\n".into(), "0 cells"),
        (native("rule thermo r1c1 r1c5"), "r1c5 is not in a grid of side 4"),
        (
            native("rule killer 5 r1c1 r1c1"),
            "line 2: rule `killer 5 r1c1 r1c1`: r1c1 is named twice",
        ),
        (native("rule thermo r1c1 rlc2"), "`rlc2` is neither"),
        (native("rule kropki r1c1 r1c2"), "did you mean white-dot or black-dot?"),
        (native("rule killer 5 6 r1c1"), "expected something like `killer 7"),
        (native("rule sandwich 5 r1c1"), "next to a row or column"),
        (native("rule clause r1c1=5"), "the value 5 is not in"),
        (native("rule regions 1111122233334444"), "region 1 has 5 cells"),
        (native("") + "\nrule diagonals", "out of place"),
        (format!("rule diagonals\n{U}"), "out of place"),
        (format!("rule anti-knigt\n{U}"), "out of place"),
        (format!("{U} rule diagonals"), "out of place"),
        (format!("p 10 10\nrule sandwich 2500 r0c1\n{}", "- ".repeat(10_000)), "too large"),
        (fpuzzle(json!({"fortress": []})), "`fortress` is not known"),
        (
            fpuzzle(json!({"killercage": [{"cells": ["R1C1"], "value": "<5"}]})),
            "item 1 of `killercage`",
        ),
        (fpuzzle(json!({"odd": [{"cell": "R9C1"}]})), "r9c1 is not in a grid"),
        (fixture("lines.json").replace("\"size\":9,", ""), "`size`"),
        (
            fpuzzle(json!({"killercage": [{"cells": ["R1C1"], "sum": 3}]})),
            "`killercage.sum` is not known",
        ),
        (fpuzzle(json!({"negative": ["difference"]})), "is `nonconsecutive` meant?"),
        (fpuzzle(json!({"killercage": [{"cells": ["R1C1"], "values": [3]}]})), "malformed"),
        (fpuzzle(json!({"odd": [{"cell": "R1C1", "cells": ["R1C2"]}]})), "malformed"),
        (
            fpuzzle(json!({
                "thermometer": [{"lines": [["R1C1", "R1C2"]]}],
                "line": [{"lines": [["R3C3", "R3C4"]], "fromConstraint": "Slow Thermometer"}],
            })),
            "a drawn line",
        ),
        (link[..200].into(), "cut off"),
        (format!("{} {link}", link.trim()), "several"),
        (fs::read_to_string("fixtures/expanding-link.txt").unwrap(), "expands to more than"),
        ("https://f-puzzles.com/?id=y2abc123".into(), "short link"),
        ("https://sudokupad.app/sclN4IgxgpgNlDOIC4DapZ".into(), "SudokuPad's own format"),
        ("A<^".repeat(27), "r1c3 of this short killer line points out of the grid"),
        (killer[..200].into(), "not 81"),
        (killer.replace("::k:", "::j:"), "other than `3x3::k:`"),
        (format!("{} 1112132233243441", JIGSAW.0), "region 1 has 5 cells"),
    ];
    for (text, cause) in refused {
        let output = stdout(builtin("--format line", &*text).code(2).stderr(contains(cause)));
        assert!(["", "invalid\n"].contains(&&*output), "{text}: {output}");
    }
}

#[test]
fn a_jigsaw_line_is_told_from_a_stored_solution() {
    let (_, map) = JIGSAW;
    let regions = [[11, 12, 13, 21], [14, 23, 24, 33], [22, 31, 32, 41], [34, 42, 43, 44]];
    let mut all = solutions(4, 1, &cells(JIGSAW.0), usize::MAX);
    all.retain(|grid| regions.iter().all(|&region| differ(Grid(grid).of(region))));
    for separator in ["", " ", ",", "\t"] {
        let line = format!("{}{separator}{map}", JIGSAW.0);
        builtin("--count", line).success().stdout(format!("{}\n", all.len()));
    }
    assert_eq!(rules_of("", &format!("{U} {S}")), Value::Null);
}

#[test]
fn grid_and_json_output_read_back_and_box_draws_the_regions() {
    let flags =
        format!("--rule 'regions {}' --rule 'Odd R1C1' --rule 'rule thermo r1c1 r1c2'", JIGSAW.1);
    let rules = json!([format!("regions {}", JIGSAW.1), "odd r1c1", "thermo r1c1 r1c2"]);
    for format in ["grid", "json"] {
        let output = stdout(builtin(&format!("--format {format} {flags}"), JIGSAW.0).success());
        assert_eq!(rules_of("", &output), rules, "{output}");
    }
    let drawing = stdout(builtin(&format!("--format box {flags}"), JIGSAW.0).success());
    builtin("", &*drawing).code(2).stdout("").stderr(contains("regions that are no boxes"));
    let drawing = drawing.replace(|c: char| c.is_ascii_digit(), "0");
    let expected = [
        "┌───────────┬───┐",
        "│ 0   0   0 │ 0 │",
        "│   ┌───┬───┘   │",
        "│ 0 │ 0 │ 0   0 │",
        "├───┘   │   ┌───┤",
        "│ 0   0 │ 0 │ 0 │",
        "│   ┌───┴───┘   │",
        "│ 0 │ 0   0   0 │",
        "└───┴───────────┘",
        "rule odd r0c0",
        "rule thermo r0c0 r0c0",
    ];
    assert_eq!(drawing, lines(&expected));
}

#[test]
fn clauses_from_a_file_use_the_standard_numbering() {
    let scratch = Scratch::new();
    // Variable 7 says that r1c2 holds 3. A quarter of all 288 grids have that.
    let flags = |text: &str| format!("--count --clauses {}", scratch.write("extra.cnf", text));
    builtin(&flags("7 0\n"), EMPTY_4X4).success().stdout("72\n");
    builtin(&flags("c not\np cnf 64 1\n-7\n0\n"), EMPTY_4X4).success().stdout("216\n");
    for (text, cause) in [
        ("65 0", "variable 65"),
        ("7", "end in 0"),
        ("p cnf 64 2\n7 0", "promises 2"),
        ("7 x 0", "line 1"),
    ] {
        builtin(&flags(text), EMPTY_4X4).code(2).stderr(contains(cause));
    }
}

#[test]
fn model2sudoku_names_a_broken_rule() {
    let scratch = Scratch::new();
    let formula = scratch.write("f.cnf", stdout(call("sudoku2cnf --rule 'thermo r1c2 r1c1'", T)));
    for flags in [format!("--puzzle {formula}"), "--rule 'thermo r1c2 r1c1'".into()] {
        let line = format!("model2sudoku --format line {flags}");
        call(&line, model(S2)).success().stdout(lines(&[S2]));
        call(&line, model(S)).code(4).stderr(contains("breaks the rule `thermo r1c2 r1c1`"));
    }
}

#[test]
fn a_variant_formula_decodes_from_its_comments_under_each_encoding() {
    if !installed("kissat") {
        return;
    }
    let scratch = Scratch::new();
    // The repeated cells make a rule that is longer than a comment.
    let long = format!("--rule 'odd {}'", "r1c1 ".repeat(500));
    for flags in ENCODINGS
        .map(|name| format!("--encoding {name}"))
        .into_iter()
        .chain([format!("--compact {long}")])
    {
        let formula = scratch.path("f.cnf");
        let script = format!(
            "sudoku2cnf {flags} fixtures/variants/lines.json -o {formula} && kissat -q {formula} | \
             model2sudoku --puzzle {formula} --format line"
        );
        shell(&script).assert().success().stdout(lines(&[SOLVED]));
    }
}

#[test]
fn generated_variants_are_unique_only_under_their_rules() {
    let output =
        stdout(call("sudoku-gen --box 3x2 --rule diagonals --count 5 --seed 1", "").success());
    let answers = json_lines(&stdout(builtin("--unique --format json", output).success()));
    assert_eq!(answers.len(), 5);
    for answer in answers {
        let mut all = solutions(3, 2, &cells(answer["puzzle"].as_str().unwrap()), usize::MAX);
        assert!(all.len() > 1);
        let diagonals = [[11, 22, 33, 44, 55, 66], [16, 25, 34, 43, 52, 61]];
        all.retain(|grid| diagonals.iter().all(|&diagonal| differ(Grid(grid).of(diagonal))));
        assert_eq!(all, [cells(answer["solutions"][0].as_str().unwrap())]);
    }
    call("sudoku-gen --box 2x2 --rule anti-king", "").code(2).stderr(contains("no grid obeys"));
}

#[test]
fn a_benchmark_tells_puzzles_apart_by_their_rules_and_a_dictionary_refuses_them() {
    let scratch = Scratch::new();
    let puzzles =
        ["", "rule diagonals"].map(|rule| format!("p 2 2\n{rule}\n{}\n", "- ".repeat(16)));
    let (file, results) = (scratch.write("p.sudoku", puzzles.concat()), scratch.path("r.jsonl"));
    call(&format!("sudoku-bench run --solver builtin --out {results} {file}"), "").success();
    let rows = json_lines(&scratch.read("r.jsonl"));
    assert_ne!(rows[0]["puzzle_sha256"], rows.last().unwrap()["puzzle_sha256"]);

    let dictionary = scratch.write("dict", lines(&[S]));
    call(&format!("sudoku-dict lookup --format line {dictionary} {file}"), "")
        .code(2)
        .stdout(lines(&[S, "invalid"]))
        .stderr(contains("classic grids only"));
}

#[test]
fn brackets_around_rules_need_no_spaces() {
    let typed = "--rule 'or (and (odd r1c1) (even r1c2)) (regex r2c1 r2c2 (12|34))'";
    let read = "rule or ( and ( odd r1c1 ) ( even r1c2 ) ) ( regex r2c1 r2c2 (12|34) )\n";
    call(&format!("sudoku-explain show {typed}"), EMPTY_4X4).success().stdout(contains(read));
}

#[test]
fn a_rule_that_lists_nothing_is_refused_as_a_flag_and_named_in_a_file() {
    for (rule, missing) in [
        ("candidates r1c1", "value"),
        ("every-square", "value"),
        ("clause", "literal"),
        ("pair r1c1 r1c2", "pair"),
        ("automaton 0>0:1234 r1c1", "end:0"),
        ("automaton end:0 r1c1", "transition"),
        ("linear 3", "one cell"),
        ("equal-sum r1c1 /", "each group"),
        ("or", "rule in brackets"),
    ] {
        for flag in [rule.to_owned(), format!("or ( odd r1c1 ) ( {rule} )")] {
            builtin(&format!("--rule '{flag}'"), U).code(2).stderr(contains(missing));
        }
        // Our own output writes a cell without candidates so, and has to read back.
        let stored = format!("p 2 2\nrule {rule}\n{}", "- ".repeat(16));
        builtin("--format line", stored).code(1).stdout("unsolvable\n").stderr(contains(missing));
    }
}

#[test]
fn a_pattern_that_would_blow_up_is_refused() {
    let regex = format!("regex .*1.{{30}} {}", "r1c1 r2c2 ".repeat(30));
    let puzzle = format!("p 3 3\nrule {regex}\n{}", "- ".repeat(81));
    builtin("", puzzle).code(2).stderr(contains("too large"));
}

/// Its first two rows have each kind of pointer, and its other cells are cages without a total.
fn short_killer() -> String {
    format!(".>Ivv0,00{}{}", "0A^a<T'`0", "0".repeat(63))
}

/// The rules of each puzzle in a text.
fn rules_of_each(text: &str) -> Vec<Value> {
    let answers = json_lines(&stdout(call("sudoku-explain show --format json", text).success()));
    answers.into_iter().map(|answer| answer["rules"].clone()).collect()
}

#[test]
fn a_short_killer_line_is_read_wherever_a_puzzle_may_stand() {
    let line = short_killer();
    let cages = json!([
        "killer 18 r1c2 r1c3 r2c3",
        "killer r1c8 r2c7",
        "killer 10 r1c1 r2c2",
        "killer 36 r1c4 r1c5 r2c4 r2c5",
        "killer 29 r1c7 r2c6 r2c8",
    ]);
    let rows: Vec<&str> = (0..9).map(|row| &line[9 * row..][..9]).collect();
    for (text, count) in [
        (line.clone(), 1),
        (format!("{line}\n# Next\n{line} # Again\n7\t{line}\n"), 3),
        (format!("id,puzzle\n1,\"{line}\"\n2,\"{line}\"\n"), 2),
        (format!("id\tcages\n1\t{line}\n"), 1),
        (json!([{"puzzle": line}, {"puzzle": line}]).to_string(), 2),
        (format!("{line}\n\n.~R9C9_1\n"), 1),
        (format!(".Shape~9x9\n\n{}\n\n{}\n", lines(&rows), ".".repeat(81)), 1),
    ] {
        assert_eq!(rules_of_each(&text), vec![cages.clone(); count], "{text}");
    }
}

#[test]
fn a_damaged_short_killer_line_is_refused_with_its_cause() {
    let padded = |start: &str| format!("{start:0<81}");
    let rows = "j<<<<<<<<".repeat(9);
    for (text, cause) in [
        (padded("000000000<"), "r2c1 of this short killer line points out of the grid"),
        (ESCARGOT.replace('.', "0").replacen("70", "7<", 1), "a plain grid with a typing error"),
        (padded("0><"), "r1c2 of this short killer line leads to a loop"),
        (rows.replacen('j', "k", 1), "r1c1 of this short killer line is neither"),
        (format!("{rows}\n{}\n", &rows[..80]), "line 2: a short killer line of 80 characters"),
        (format!("{rows} {}", padded("1")), "several"),
    ] {
        builtin("", text).code(2).stderr(contains(cause));
    }
}

/// Commas, quotes and the letter `v` are pointers too.
#[test]
fn a_plain_line_of_81_characters_is_no_short_killer_line() {
    let grid = "1234............";
    let id = "1".repeat(15);
    let with_fields = format!("{id},{id},{id},{id},{grid},");
    assert_eq!(with_fields.len(), 81);
    builtin("--count", with_fields).stdout("12\n");
    let letters = SOLVED.replace('1', "v").replacen('2', ".", 1);
    builtin("--count --symbols v23456789", letters).stdout("1\n");
}
