use predicates::str::contains;
use serde_json::json;

use crate::support::*;

#[test]
fn an_empty_path_falls_back_on_the_builtin_solver() {
    let mut run = command("run --format line fixtures/escargot.sudoku");
    run.env("PATH", "").assert().success().stdout(lines(&[ESCARGOT_SOLVED]));
    command("run --list-solvers")
        .env("PATH", "")
        .assert()
        .success()
        .stdout(contains("builtin"))
        .stderr(contains("kissat"));
}

#[test]
fn a_named_solver_that_is_missing_is_no_fallback() {
    command("run --solver kissat")
        .env("PATH", "")
        .write_stdin(U)
        .assert()
        .code(2)
        .stdout("")
        .stderr(contains("kissat"));
    command("run")
        .env("SUDOKU_SOLVER", "no-such-solver")
        .write_stdin(U)
        .assert()
        .code(2)
        .stdout("");
}

#[test]
fn a_command_line_reaches_the_solver_without_a_shell() {
    let scratch = Scratch::new();
    scratch.write("model", model(S));
    let solver = scratch.script(
        "my solver",
        r#"echo "$1" > "$HERE/arg"; grep -q '^p cnf 64 ' "${2#in=}" && cp "$HERE/model" "$3""#,
    );
    command("run --solver")
        .arg(format!("'{solver}' '$HOME; *' in={{cnf}} {{out}}"))
        .write_stdin(U)
        .assert()
        .success()
        .stdout(lines(&[S]));
    assert_eq!(scratch.read("arg"), "$HOME; *\n");
}

#[test]
fn a_count_that_meets_its_limit_gets_a_plus() {
    for (limit, expected) in [(1, "1+\n"), (2, "2+\n"), (3, "2\n")] {
        builtin(&format!("--count --limit {limit}"), T).success().stdout(expected);
    }
    builtin("--limit 2", T).code(2);
}

#[test]
fn all_parts_puzzles_with_an_empty_line() {
    let output = stdout(builtin("--all", lines(&[U, UNSOLVABLE, T])).code(1));
    let groups: Vec<_> = output.split("\n\n").map(sorted_lines).collect();
    assert_eq!(groups, [vec![S], vec!["unsolvable"], vec![S, S2]]);
    assert_eq!(stdout(builtin("--all --limit 5", EMPTY_4X4).success()).lines().count(), 5);
}

#[test]
fn clashing_givens_are_unsolvable_and_named() {
    builtin("", "11..............")
        .code(1)
        .stdout("unsolvable\n")
        .stderr(contains("r1c1 and r1c2"));
}

#[test]
fn the_default_format_follows_the_input() {
    builtin("", U).success().stdout(lines(&[S]));
    builtin("", ".234\n3412\n2143\n4321\n")
        .success()
        .stdout("p 2 2\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\n");
}

#[test]
fn a_mistyped_puzzle_shows_its_givens_and_where_solutions_differ() {
    let output = stdout(builtin("--unique --format box", "123434122.4.4.2.").code(1));
    for row in ["│ 2 . │ 4 . │", "│ 2 1*│ 4 3*│", "│ 2 3*│ 4 1*│"] {
        assert!(output.contains(row), "{output}");
    }
    assert!(!output.contains('\x1b'));
}

#[test]
fn json_has_one_object_for_each_puzzle() {
    let records =
        json_lines(&stdout(builtin("--unique --format json", lines(&[U, T, &U[1..]])).code(2)));
    let expected = json!({
        "source": "-", "index": 1, "line": 1, "box": "2x2", "puzzle": U,
        "status": "unique", "solver": "builtin", "solutions": [S],
    });
    assert_eq!(records[0], expected);
    assert_eq!([&records[1]["status"], &records[2]["status"]], ["multiple", "invalid"]);
    for (mode, listed) in [("--count", 0), ("--all", 288)] {
        let records =
            json_lines(&stdout(builtin(&format!("{mode} --format json"), EMPTY_4X4).success()));
        assert_eq!(records.len(), 1);
        assert_eq!((&records[0]["count"], &records[0]["complete"]), (&json!(288), &json!(true)));
        assert_eq!(records[0]["solutions"].as_array().unwrap().len(), listed);
    }
}

#[test]
fn a_file_name_stays_text_in_csv() {
    let scratch = Scratch::new();
    scratch.write("=SUM(1,2)", U);
    command("run --solver builtin --format csv =SUM(1,2)").current_dir(scratch.dir()).assert().success().stdout(format!(
        "source,index,box,puzzle,status,solver,solutions,count,complete\n\"'=SUM(1,2)\",1,2x2,{U},solved,builtin,{S},,\n"
    ));
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    builtin("--format line no-such-file fixtures/escargot.sudoku", "")
        .code(2)
        .stdout(lines(&[ESCARGOT_SOLVED]))
        .stderr(contains("no-such-file"));
}

#[test]
fn kept_files_are_what_the_other_commands_write_and_read() {
    let scratch = Scratch::new();
    builtin(&format!("--unique --keep {}", scratch.path("kept")), ESCARGOT).success();
    assert_eq!(scratch.files("kept").len(), 4);
    assert_eq!(scratch.read("kept/puzzle-000001-0001.cnf"), stdout(call("sudoku2cnf", ESCARGOT)));
    call("model2sudoku --format line", scratch.read("kept/puzzle-000001-0001.out"))
        .success()
        .stdout(lines(&[ESCARGOT_SOLVED]));
    call("model2sudoku", scratch.read("kept/puzzle-000001-0002.out")).code(1);
}

#[test]
fn stats_go_to_standard_error() {
    builtin("--stats --encoding minimal", ESCARGOT)
        .success()
        .stdout(lines(&[ESCARGOT_SOLVED]))
        .stderr(contains("clauses      8852\n"));
}

#[test]
fn the_last_csv_row_of_a_list_says_whether_it_is_complete() {
    let tails = |flags: &str| -> Vec<String> {
        let rows =
            stdout(builtin(&format!("--all --format csv {flags}"), lines(&[T, U])).success());
        rows.lines().skip(1).map(|row| row.splitn(8, ',').last().unwrap().into()).collect()
    };
    assert_eq!(tails(""), [",", "2,true", "1,true"]);
    assert_eq!(tails("--limit 1"), ["1,false", "1,false"]);
}

#[test]
fn counts_take_one_line_each_around_a_damaged_puzzle() {
    builtin("--count --format grid", lines(&[T, &U[1..], U])).code(2).stdout("2\nc invalid\n1\n");
}

#[test]
fn the_builtin_solver_takes_no_flags() {
    call("run --solver 'builtin -x'", U).code(2).stderr(contains("takes no flags"));
}
