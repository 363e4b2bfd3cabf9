//! No rule is dropped: text that may be one is stated, mentioned or harmless.
//!
//! `U` has the one solution `S`, which repeats a value on a diagonal. `T` has two solutions.

use std::io::Cursor;

use predicates::str::contains;
use serde_json::{Value, json};
use sudoku_dimacs::{ReadOptions, Reader};

use crate::support::*;

/// The puzzle in the native format, with these lines between the `p` line and the cells.
fn native(above_cells: &str, puzzle: &str) -> String {
    let cells: String = puzzle.chars().flat_map(|c| [c, ' ']).collect();
    format!("p 2 2\n{above_cells}\n{cells}\n")
}

fn rows(puzzle: &str) -> String {
    lines(&[&puzzle[..4], &puzzle[4..8], &puzzle[8..12], &puzzle[12..]])
}

fn dimacs_givens(puzzle: &str) -> Vec<String> {
    let givens = puzzle.chars().enumerate().filter(|&(_, value)| value != '.');
    givens.map(|(cell, value)| format!("{}{}{value} 0\n", cell / 4 + 1, cell % 4 + 1)).collect()
}

/// The puzzle as f-puzzles JSON, with further keys.
fn fpuzzle(puzzle: &str, keys: Value) -> String {
    let cell = |c: char| match c.to_digit(10) {
        Some(value) => json!({"value": value, "given": true}),
        None => json!({}),
    };
    let cells: Vec<Value> = puzzle.chars().map(cell).collect();
    let mut json = json!({"size": 4, "grid": cells.chunks(4).collect::<Vec<_>>()});
    json.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    json.to_string()
}

/// The puzzle with this text as a title or comment, in every layout and every place.
fn with_prose(text: &str, puzzle: &str) -> Vec<String> {
    let givens = dimacs_givens(puzzle);
    let with_commas = puzzle.chars().map(String::from).collect::<Vec<_>>().join(",");
    let link = stdout(call("sudoku-explain show --format link", puzzle));
    vec![
        format!("{text}\n{puzzle}\n"),
        format!("{puzzle}\n\n{text}\n"),
        format!("c {text}\n{puzzle}\n"),
        format!("{puzzle} {text}\n"),
        format!("{puzzle} # {text}\n"),
        format!("{with_commas} # {text}\n"),
        format!("{} # {text}\n", link.trim()),
        format!("{text}: {link}"),
        format!("{text}\n{}", rows(puzzle)),
        format!("{}% {text}\n", rows(puzzle)),
        rows(puzzle).replacen('\n', &format!(" // {text}\n"), 1),
        format!("c {text}\n{}", native("", puzzle)),
        native(&format!("c {text}"), puzzle),
        native(&format!("# {text}"), puzzle),
        native("", puzzle).replacen('\n', &format!(" # {text}\n"), 1),
        format!("{}C {text}\n", native("", puzzle)),
        format!("{text}\nid,puzzle\n1,{puzzle}\n"),
        format!("id,puzzle\n1,{puzzle}\n# {text}\n"),
        format!("{}\n// {text}\n", json!({"puzzle": puzzle})),
        json!({"title": text, "puzzle": puzzle}).to_string(),
        json!({"meta": {"comment": text}, "puzzles": [puzzle]}).to_string(),
        fpuzzle(puzzle, json!({"title": text})),
        format!("{}c {text}\n{}", givens[0], givens[1..].concat()),
        format!(".Shape~4x4\n# {text}\n\n{puzzle}\n"),
    ]
}

fn run(flags: &str, text: &str) -> assert_cmd::assert::Assert {
    builtin(&format!("--box 2x2 --format line {flags}"), text)
}

#[track_caller]
fn assert_refused(flags: &str, text: &str, quote: &str) {
    run(flags, text)
        .code(2)
        .stdout("invalid\n")
        .stderr(contains(quote))
        .stderr(contains("--rule"))
        .stderr(contains("--ignore-unread"));
}

#[test]
fn a_stated_rule_is_refused_wherever_it_stands() {
    for prose in ["Diagonal sudoku", "thermo r1c2 r1c1"] {
        for text in with_prose(prose, U) {
            assert_refused("", &text, prose);
            run("--ignore-unread", &text).success().stdout(lines(&[S]));
        }
    }
    for rule in ["clone r1c1 r2c2", "cage 7 A1 A2"] {
        assert_refused("--unique --certify", &native(rule, U), rule);
    }
}

#[test]
fn a_mentioned_rule_is_passed_over_only_if_the_puzzle_is_unique() {
    for prose in ["diagonal symmetry", "start at r1c1"] {
        for text in with_prose(prose, T) {
            assert_refused("--count", &text, prose);
        }
        for text in with_prose(prose, U) {
            run("--count", &text).success().stdout("1\n").stderr("");
        }
    }
    let record = &json_lines(&stdout(builtin("--format json", format!("# start at r1c1\n{U}"))))[0];
    assert_eq!(record["unread"], json!(["# start at r1c1"]));
}

#[test]
fn everyday_words_change_nothing() {
    for prose in ["chess club", "minimum 17", "Sudoku 4x4"] {
        for text in with_prose(prose, T) {
            run("--count", &text).success().stdout("2\n").stderr("");
        }
    }
    for (name, value) in [("region", "Europe"), ("variant", "classic"), ("cages", "[]")] {
        run("--count", &format!("{name},puzzle\n{value},{T}\n")).success().stdout("2\n");
    }
}

#[test]
fn the_name_of_a_rule_that_the_puzzle_has_changes_nothing() {
    // Of the 288 grids, 48 have different values on both diagonals.
    for text in with_prose("Sudoku X, no. 3", "1...............") {
        run("--count --rule diagonals", &text).success().stdout("12\n").stderr("");
    }
    let variant = format!("variant,puzzle\nX,{EMPTY_4X4}\n");
    run("--count --rule diagonal+ --rule diagonal-", &variant).success().stdout("48\n");
    assert_refused("--count --rule diagonal+", &variant, "variant: X");

    let draft = native("# Kropki draft\nrule white-dot r3c1 r3c2", T);
    run("--count", &draft).success().stdout("2\n");
    assert_refused("--rule diagonals", &format!("Diagonal and clone\n{U}"), "Diagonal and clone");
    let graded = format!("variant,puzzle\nX Sudoku (hard),{EMPTY_4X4}\n");
    run("--count --rule diagonals", &graded).success().stdout("48\n");
}

#[test]
fn a_rule_of_the_same_kind_excuses_only_its_name() {
    let has_killer = "--rule 'killer 3 r1c1 r1c2'";
    run(has_killer, &format!("Killer\n{U}")).success().stdout(lines(&[S]));
    for (text, quote) in [
        (native("cage 7 A3 A4", U), "cage 7"),
        (json!({"puzzle": U, "cages": [[2, 3]]}).to_string(), "cages"),
        (format!("Report,\n,\npuzzle,cages\n{U},7: 2 3\n"), "cages"),
        (fpuzzle(U, json!({"ruleset": "Killer"})), "ruleset"),
        (fpuzzle(U, json!({"cage": [{"cells": ["R1C3"], "value": "3"}]})), "drawn cage"),
    ] {
        assert_refused(has_killer, &text, quote);
    }
}

#[test]
fn a_stored_solution_vouches_for_a_stated_rule_if_it_is_the_only_one() {
    let forms = |puzzle: &str, solution: &str| {
        let values: Vec<u32> = solution.chars().flat_map(|c| c.to_digit(10)).collect();
        [
            format!("Killer\n{puzzle} {solution}\n"),
            format!("Killer\npuzzle,solution\n{puzzle},{solution}\n"),
            format!("puzzle,solution\n{puzzle},{solution}\n# Killer\n"),
            format!("puzzle,variant,answer\n{puzzle},killer,{solution}\n"),
            json!({"puzzle": puzzle, "cages": [[0]], "meta": {"solution": solution}}).to_string(),
            fpuzzle(puzzle, json!({"line": [{"lines": [["R1C1"]]}], "solution": values})),
        ]
    };
    for text in forms(U, S) {
        run("", &text).success().stdout(lines(&[S])).stderr("");
    }
    for text in forms(U, S2) {
        assert_refused("", &text, "not the stored one");
    }
    for text in forms(T, S) {
        assert_refused("", &text, "several solutions");
    }
}

#[test]
fn other_programs_drawings_and_words_are_stated_rules() {
    for (keys, quote) in [
        (json!({"line": [{"lines": [["R1C1", "R2C2"]]}]}), "line"),
        (json!({"line": [{"fromConstraint": "Renban"}]}), "line"),
        (json!({"ruleset": "Normal rules apply. Digits rise along the grey line."}), "grey line"),
        (json!({"metadata": {"rules": "Corners are equal."}}), "Corners"),
    ] {
        assert_refused("", &fpuzzle(U, keys), quote);
    }
    let usual = json!({"ruleset": "Normal Sudoku rules apply."});
    run("", &fpuzzle(U, usual)).success().stdout(lines(&[S]));
}

#[test]
fn a_title_counts_for_all_puzzles_below_unless_it_names_the_rules_of_the_next() {
    let mixed = lines(&[U, U, "Diagonals", U, "Grid 4", U]);
    run("", &mixed).code(2).stdout(lines(&[S, "invalid", "invalid", "invalid"]));

    let titled = [
        format!("c Classic\n{}", native("", U)),
        format!("c Killer\n{}", native("rule killer 3 r1c1 r1c2", U)),
        format!("Thermo\n{}", native("rule thermo r1c1 r1c2", U)),
        native("", U),
    ];
    run("", &titled.concat()).success().stdout(lines(&[S; 4])).stderr("");
}

#[test]
fn many_harmless_titles_hide_no_later_rule() {
    let mut text = String::new();
    for number in 1..=20 {
        text += &format!("# diagonal symmetry {number}\nThermo no. {number}\n{U}\n");
    }
    let flags = "--rule 'thermo r1c1 r1c2'";
    run(flags, &text).success().stdout(lines(&[S; 20]));
    text += &format!("{U} anti-knight\n");
    run(flags, &text).code(2).stdout(lines(&[S; 20]) + "invalid\n");
}

#[test]
fn a_rule_stays_stated_on_its_way_through_fields() {
    for format in ["csv", "json"] {
        let pass_on = |csv: String| {
            stdout(builtin(&format!("--ignore-unread --fields --format {format}"), csv).success())
        };
        let with_solution = pass_on(format!("puzzle,solution,variant\n{U},{S},killer\n"));
        run("", &with_solution).success().stdout(lines(&[S]));
        // The solution that `run` has added vouches for nothing.
        assert_refused("", &pass_on(format!("puzzle,variant\n{U},killer\n")), "no stored solution");
    }
}

#[test]
fn only_our_own_source_and_message_are_exempt() {
    assert_refused("--count", &format!("source,puzzle\nKiller Sudoku book,{T}\n"), "Killer");
    let scratch = Scratch::new();
    let file = scratch.write("killer-rules.txt", T);
    for format in ["csv", "json"] {
        let text = stdout(builtin(&format!("--format {format} {file}"), "").success());
        assert!(text.contains("killer-rules.txt"), "{text}");
        run("--count", &text).success().stdout("2\n");
    }
    // Under --fields, version 0.2.0 kept an earlier command's columns with a prefix.
    let prefixed = format!(
        "source,index,box,puzzle,status,solver,solutions,count,complete,\
         input_source,input_index,input_status,input_solver\n\
         -,1,2x2,{T},solved,builtin,{S},,,killer-rules.txt,1,solved,builtin\n"
    );
    run("--count", &prefixed).success().stdout("2\n");
    let users = format!("source,index,status,puzzle\nKiller Sudoku book,1,new,{T}\n");
    assert_refused("--count", &users, "Killer");
}

#[test]
fn extra_regions_account_for_a_windoku_only_if_they_are_its_windows() {
    let titled = format!("Windoku\n{EMPTY_4X4}\n");
    let expected = stdout(run("--count --rule windoku", EMPTY_4X4).success());
    run("--count --rule 'extra-region r3c3 r2c2 r2c3 r3c2'", &titled).success().stdout(expected);
    assert_refused("--count --rule 'extra-region r1c1 r1c2'", &titled, "Windoku");
}

#[test]
fn every_command_and_the_library_refuse_a_stated_rule() {
    let text = format!("Diagonals\n{U}\n");
    for line in ["sudoku2cnf", "sudoku-explain show", "sudoku-explain clauses", "sudoku-bench run"]
    {
        call(line, &*text).code(2).stderr(contains("Diagonals"));
    }
    let read = |ignore_unread| {
        let mut options = ReadOptions::default();
        options.ignore_unread = ignore_unread;
        Reader::new(Cursor::new(text.clone()), options).next().unwrap()
    };
    assert!(read(false).unwrap_err().to_string().contains("Diagonals"));
    assert_eq!(read(true).unwrap().puzzle.to_string(), U);
}
