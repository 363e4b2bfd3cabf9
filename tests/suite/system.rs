//! Solvers that differ from the usual builds, and the signals and settings that we run under.

use assert_cmd::Command;
use predicates::str::contains;

use crate::support::*;

/// A scratch directory that holds the puzzle `U` as `u`, and its model as `s`.
fn scratch_with_puzzle() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("u", U);
    scratch.write("s", model(S));
    scratch
}

/// A shell line that runs in the scratch directory, and finds the scripts there first.
fn shell_in(scratch: &Scratch, line: &str) -> Command {
    let mut command = shell(&format!("PATH=$PWD:$PATH; {line}"));
    command.current_dir(scratch.dir());
    command
}

#[test]
fn a_version_is_the_word_after_version_or_else_the_first_number() {
    for (banner, version) in [
        ("c CMS SHA1: 3c8e228e8a48\nc CryptoMiniSat version 5.13.0", "5.13.0"),
        ("5.8.0", "5.8.0"),
        ("5.8.0 is a version for tests", "5.8.0"),
    ] {
        let scratch = scratch_with_puzzle();
        scratch.script("cryptominisat5", &format!("echo '{banner}'; cat s"));
        shell_in(
            &scratch,
            "sudoku-bench run u --solver cryptominisat5 --encoding minimal --out rows",
        )
        .assert()
        .success();
        assert_eq!(json_lines(&scratch.read("rows"))[0]["solver_version"], version);
    }
}

#[test]
fn a_missing_temporary_directory_is_named() {
    let scratch = scratch_with_puzzle();
    scratch.script("solver", "cat s");
    for line in ["run", "sudoku-bench run", "sudoku-bench run --out rows"] {
        shell_in(&scratch, &format!("TMPDIR=$PWD/gone {line} u --solver solver"))
            .assert()
            .code(2)
            .stderr(contains("/gone as TMPDIR: it does not exist"));
    }
}

#[test]
fn an_unknown_placeholder_is_passed_on_with_a_warning() {
    let scratch = scratch_with_puzzle();
    scratch.script("solver", r#"echo "$2" > second; cat s"#);
    shell_in(&scratch, "run u --solver 'solver {cnf} --proof={typo}'")
        .assert()
        .success()
        .stderr(contains("warning: {typo} is passed to the solver as it is"));
    assert_eq!(scratch.read("second"), "--proof={typo}\n");
    shell_in(&scratch, "run u --solver 'solver {cnf} {out} ${HOME} {1,2}'")
        .assert()
        .success()
        .stderr("");
}

/// A solver that logs its flags to `calls`, fails if there are any, and otherwise is the builtin one.
fn refuse_flags(scratch: &Scratch, name: &str) {
    let body = r#"case $1 in
        --version) exit ;;
        -*) echo flags >> calls; echo "invalid option $1" >&2; exit 1 ;;
        esac
        echo none >> calls; [ -e broken ] && echo out of memory >&2 && exit 1
        exec sudoku-bench internal-solve "$1""#;
    scratch.script(name, body);
}

#[test]
fn a_solver_that_refuses_our_flags_is_called_without_them_from_then_on() {
    for (solver, line) in
        [("kissat", "run u --unique"), ("picosat", "sudoku-bench run u --repeat 2")]
    {
        let scratch = scratch_with_puzzle();
        refuse_flags(&scratch, solver);
        shell_in(&scratch, &format!("{line} --jobs 1 --solver {solver}")).assert().success();
        assert_eq!(scratch.read("calls"), "flags\nnone\nnone\n");
    }
}

#[test]
fn a_stored_command_has_no_flag_that_was_refused() {
    let scratch = scratch_with_puzzle();
    refuse_flags(&scratch, "picosat");
    shell_in(&scratch, "sudoku-bench run u --solver picosat --out rows").assert().success();
    let row = &json_lines(&scratch.read("rows"))[0];
    assert!(row["solver_command"].as_str().unwrap().ends_with("picosat {cnf}"), "{row}");
}

#[test]
fn a_solver_that_also_fails_without_our_flags_is_reported_for_that() {
    let scratch = scratch_with_puzzle();
    refuse_flags(&scratch, "kissat");
    scratch.write("broken", "");
    shell_in(&scratch, "run u --solver kissat").assert().code(4).stderr(contains("out of memory"));
    assert_eq!(scratch.read("calls"), "flags\nnone\n");
}

#[test]
fn the_users_own_flags_are_never_dropped() {
    let scratch = scratch_with_puzzle();
    refuse_flags(&scratch, "kissat");
    shell_in(&scratch, "run u --solver 'kissat -q'").assert().code(4);
    assert_eq!(scratch.read("calls"), "flags\n");
}

#[test]
fn a_solver_that_lists_models_is_stopped_and_its_first_is_taken() {
    let scratch = scratch_with_puzzle();
    scratch.write("wrong", model(S2));
    for (body, arguments) in [
        ("cat s wrong; sleep 600", ""),
        ("sleep 0.2; cat s; (while cat wrong; do :; done) | cat", ""),
        ("grep v s; while grep v wrong; do :; done", ""),
        (r#"cat s wrong > "$2"; sleep 600"#, "{cnf} {out}"),
    ] {
        scratch.script("solver", body);
        let line = format!("run u --solver 'solver {arguments}'");
        shell_in(&scratch, &line).assert().success().stdout(lines(&[S]));
    }
}

#[test]
fn a_solver_that_lingers_after_one_model_is_heard_out() {
    let scratch = scratch_with_puzzle();
    scratch.script("solver", "cat s; sleep 0.3; exit 7");
    shell_in(&scratch, "run u --solver solver").assert().code(4);
}
