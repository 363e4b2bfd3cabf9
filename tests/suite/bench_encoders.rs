//! `sudoku-bench` with users' own encoders.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::bench::{arena, bench, column, ranking};
use crate::support::*;

/// The arena, with encoders that are built on `sudoku2cnf`.
fn arena_with_encoders() -> Scratch {
    let scratch = arena();
    let encode = format!("'{}/sudoku2cnf' --bare --encoding minimal", binaries().display());
    scratch.script("right", &format!("echo >> encodings; exec {encode} \"$@\""));
    scratch.script("too-weak", "echo p cnf 64 1; echo 1 0");
    scratch.script("too-strong", "echo p cnf 64 2; echo 1 0; echo -1 0");
    scratch
}

fn rows_of<'a>(rows: &'a [Value], encoding: &str) -> Vec<&'a Value> {
    rows.iter().filter(|row| row["encoding"] == encoding).collect()
}

#[test]
fn two_solvers_are_compared_on_our_encoding_and_on_a_python_encoder() {
    if !(installed("python3") && installed("minisat")) {
        return;
    }
    let line = "sudoku-bench run fixtures/escargot.sudoku --solver minisat --solver builtin \
                --encoding extended --encoder 'mine=python3 fixtures/encoder.py'";
    let report = stdout(call(line, "").success());
    for word in ["PAR-2", "variables", "clauses", "significant"] {
        assert!(report.contains(word), "{report}");
    }
    // A clause for each cell, and one for each value and each of the 81 * 20 / 2 pairs of peers.
    for (encoding, clauses) in [("mine", 81 + 9 * 810), ("extended", 11988 + 23)] {
        let has_size =
            |row: &&str| row.contains(encoding) && row.ends_with(&format!("729  {clauses:>7}"));
        assert_eq!(report.lines().filter(has_size).count(), 2, "{report}");
    }
}

#[test]
fn an_encoder_runs_once_for_each_puzzle_and_not_again_on_resuming() {
    let scratch = arena_with_encoders();
    let line = "run puzzles --solver builtin --solver ./honest --encoder mine=./right \
                --repeat 3 --jobs 2 --out r --format json";
    for _ in 0..2 {
        assert_eq!(column(&ranking(bench(&scratch, line).success().stderr("")), "solved"), [12; 4]);
        assert_eq!(scratch.read("encodings").lines().count(), 4);
    }
    scratch.script("right", "exit 1");
    bench(&scratch, line).code(2).stderr(contains("another version of encoder `mine`"));
}

#[test]
fn an_encoder_gets_a_native_file_with_the_rules_in_place_of_the_placeholder() {
    let scratch = arena_with_encoders();
    scratch.write("one", U);
    scratch.script("spy", "cp \"${1#--in=}\" seen; test \"$2\" = last && exec ./right seen");
    let line = "run one --rule 'killer 3 r1c1 r1c2' --solver builtin --encoder 'spy=./spy --in={puzzle} last'";
    bench(&scratch, line).success();
    assert_eq!(
        scratch.read("seen"),
        "p 2 2\nrule killer 3 r1c1 r1c2\n- 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n"
    );
}

#[test]
fn an_answer_that_is_right_for_the_formula_and_wrong_for_the_puzzle_blames_the_encoder() {
    let scratch = arena_with_encoders();
    for encoder in ["too-weak", "too-strong"] {
        for flags in ["", "--certify", "--trust"] {
            scratch.write("r", "");
            let line = format!(
                "run puzzles --solver builtin --encoder bad=./{encoder} --encoder good=./right \
                 {flags} --out r --format json"
            );
            let ranking = ranking(bench(&scratch, &line).code(4).stderr(contains("encoder `bad`")));
            assert_eq!(column(&ranking, "solved"), [4, 4, 0], "{encoder} {flags}");
            assert_eq!(json!([ranking[2]["encoding"], ranking[2]["wrong"]]), json!(["bad", 4]));
            // The solver's other entries still make up the virtual best.
            assert!(ranking[0]["virtual_best_par2"].is_number());
            let rows = json_lines(&scratch.read("r"));
            assert!(rows_of(&rows, "bad").iter().all(|row| row["blames_encoder"] == true));
        }
    }
}

#[test]
fn an_answer_that_is_wrong_for_the_formula_blames_the_solver() {
    let scratch = arena_with_encoders();
    for flags in
        ["--solver ./liar", "--solver ./denier", "--solver ./denier --solver ./honest --trust"]
    {
        scratch.write("r", "");
        bench(&scratch, &format!("run puzzles {flags} --encoder mine=./right --out r"))
            .code(4)
            .stderr(contains("encoder").not());
        let rows = json_lines(&scratch.read("r"));
        let mut wrong = rows_of(&rows, "mine");
        wrong.retain(|row| row["status"] == "wrong");
        assert_eq!(wrong.len(), 4);
        assert!(
            wrong.iter().all(|row| row["solver"] != "./honest" && row["blames_encoder"] == false)
        );
    }
}

#[test]
fn under_the_task_unique_an_encoders_formula_excludes_one_solution() {
    let scratch = arena_with_encoders();
    scratch.write("two", lines(&[U, T]));
    let line = "run two --task unique --certify --solver builtin --encoder mine=./right --out r";
    bench(&scratch, line).success();
    let rows = json_lines(&scratch.read("r"));
    let mine: Vec<_> = rows_of(&rows, "mine").into_iter().cloned().collect();
    assert_eq!(column(&mine, "status"), ["unsat", "sat"]);
    assert_eq!(json!([mine[0]["proof"], mine[0]["confirmed"]]), json!(["passed", true]));
    // The minimal encoding of a 4x4 has 16 + 288 clauses, U has 15 givens, and one clause blocks S.
    assert_eq!(mine[0]["clauses"], 16 + 288 + 15 + 1);
}

#[test]
fn a_formula_that_forbids_everything_does_not_prove_a_puzzle_unique() {
    let scratch = arena_with_encoders();
    for flags in ["", "--certify", "--trust"] {
        let line = format!(
            "run puzzles --task unique --solver builtin --encoder bad=./too-strong {flags} --format json"
        );
        let report = bench(&scratch, &line).code(4).stderr(contains("forbids a solution"));
        let ranking = ranking(report);
        assert_eq!([column(&ranking, "solved"), column(&ranking, "wrong")], [[4, 0], [0, 4]]);
    }
}

/// The stored row is edited to say that the search on the puzzle ran out of time.
#[test]
fn a_proof_about_an_encoders_formula_counts_only_if_the_puzzle_is_confirmed() {
    let scratch = arena_with_encoders();
    scratch.write("one", U);
    bench(
        &scratch,
        "run one --task unique --certify --solver builtin --encoder mine=./right --out r",
    )
    .success();
    let mut row = rows_of(&json_lines(&scratch.read("r")), "mine")[0].clone();
    for (confirmed, solved) in [(true, 1), (false, 0)] {
        row["confirmed"] = confirmed.into();
        scratch.write("r", format!("{row}\n"));
        assert_eq!(
            ranking(bench(&scratch, "report r --format json").success())[0]["solved"],
            solved
        );
    }
}

#[test]
fn an_encoder_that_fails_gets_an_error_and_the_other_entries_go_on() {
    let scratch = arena_with_encoders();
    scratch.write("one", U);
    let failures = [
        ("crashes", "echo no such module >&2; exit 3", "exit status: 3\n  | no such module"),
        ("fails-late", "./right \"$1\"; exit 1", "exit status: 1"),
        ("hangs", "exec sleep 600", "did not end within 20 s"),
        ("silent", "true", "printed nothing"),
        ("headless", "echo 1 0", "header"),
        ("chatty", "echo Solving the puzzle", "found `Solving`"),
        ("floods", "exec yes", "more than 256 MB"),
        ("miscounts", "echo p cnf 64 5; echo 1 0", "promises 5 clauses"),
        ("compact", "echo p cnf 1 1; echo 1 0", "the standard numbering needs 64"),
    ];
    let mut line =
        "run one --solver builtin --timeout 10 --jobs 2 --out r --format json".to_string();
    for (name, body, _) in failures {
        scratch.script(name, body);
        line += &format!(" --encoder {name}=./{name}");
    }
    let ranking =
        ranking(bench(&scratch, &line).code(4).stderr(contains("encoder `hangs` failed")));
    assert_eq!(json!([ranking[0]["encoding"], ranking[0]["solved"]]), json!(["reduced", 1]));
    let rows = json_lines(&scratch.read("r"));
    for (name, _, cause) in failures {
        let row = rows_of(&rows, name)[0];
        assert_eq!(json!([row["status"], row["clauses"]]), json!(["error", null]));
        assert!(row["message"].as_str().unwrap().contains(cause), "{row}");
    }
}

#[test]
fn an_encoder_needs_a_name_of_its_own_and_a_program() {
    let scratch = arena_with_encoders();
    for (flags, cause) in [
        ("./right", "NAME=COMMAND"),
        ("mine=", "expected a command"),
        ("mine=./missing", "encoder `./missing` is not installed"),
        ("extended=./right", "already named extended"),
        ("given=./right", "already named given"),
        ("a=./right --encoder a=./too-weak", "already named a"),
    ] {
        bench(&scratch, &format!("run puzzles --solver builtin --encoder {flags}"))
            .code(2)
            .stderr(contains(cause));
    }
}

#[test]
fn a_plot_never_replaces_an_encoder_or_a_solver() {
    let scratch = arena_with_encoders();
    for script in ["right", "honest"] {
        let before = scratch.read(script);
        let line =
            format!("run puzzles --solver ./honest --encoder 'mine=sh right' --cactus {script}");
        bench(&scratch, &line).code(2).stderr(contains("overwritten"));
        assert_eq!(scratch.read(script), before);
    }
}
