//! Solvers that differ from the usual builds, and the signals and settings that we run under.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::Command;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};

use crate::faults::eventually;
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

/// Starts one of our commands with a solver whose child waits for a line in the pipe `go` before it answers.
/// Returns the command and that child.
fn start_waiting(scratch: &Scratch, prelude: &str, line: &str) -> (Child, Pid) {
    let body = "mkfifo go; (read _ < go; cat s) & echo $! > new; mv new pid; wait";
    scratch.script("solver", body);
    let line = format!("{prelude}\nexec '{}'/{line} u --solver ./solver", binaries().display());
    let mut bash = std::process::Command::new("bash");
    let child = bash.args(["-c", &line]).current_dir(scratch.dir()).stdout(Stdio::piped());
    let child = child.spawn().unwrap();
    eventually(|| scratch.dir().join("pid").exists());
    (child, Pid::from_raw(scratch.read("pid").trim().parse().unwrap()).unwrap())
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// A field of the status that Linux keeps for a process, if that exists.
fn status(process: Pid, field: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.as_raw_pid())).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix(field))?.trim().into())
}

fn is_stopped(process: Pid) -> bool {
    status(process, "State:").is_some_and(|state| state.starts_with('T'))
}

fn suspend(child: &Child) {
    send(child, Signal::TSTP);
    eventually(|| is_stopped(Pid::from_child(child)));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_suspends_the_solver_and_the_clock() {
    let runs = ["run", "sudoku-bench run --out rows"].map(|line| {
        let scratch = scratch_with_puzzle();
        let (child, solver) = start_waiting(&scratch, "", &format!("{line} --timeout 5"));
        suspend(&child);
        eventually(|| is_stopped(solver));
        (scratch, child)
    });
    sleep(Duration::from_secs(5));
    let [_, bench] = runs.map(|(scratch, child)| {
        send(&child, Signal::CONT);
        // Opened for reading too, so that this cannot block if the solver is gone.
        let go = std::fs::File::options().read(true).write(true).open(scratch.path("go"));
        std::io::Write::write_all(&mut go.as_ref().unwrap(), b"\n").unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
        scratch
    });
    // A wall time above the time-out would be stored as `timeout`.
    assert_eq!(json_lines(&bench.read("rows"))[0]["status"], "sat");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_z_does_not_use_up_the_builtin_solvers_time() {
    let scratch = Scratch::new();
    // The list is longer than a pipe holds, so the search cannot end before it is read.
    let puzzle = scratch.write("p", ".".repeat(81));
    let line = format!("run --solver builtin --all --limit 3000 --timeout 5 {puzzle}");
    let mut child = process(&line).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    suspend(&child);
    sleep(Duration::from_secs(5));
    send(&child, Signal::CONT);
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().count(), 3000);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_came_ignored_stays_ignored() {
    let scratch = scratch_with_puzzle();
    let (child, _) = start_waiting(&scratch, "trap '' HUP INT QUIT TERM TSTP", "run");
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM, Signal::TSTP] {
        send(&child, signal);
    }
    scratch.write("go", "\n");
    assert_eq!(child.wait_with_output().unwrap().stdout, lines(&[S]).as_bytes());
}

#[test]
fn solvers_run_although_sigchld_came_ignored() {
    let scratch = scratch_with_puzzle();
    scratch.script("solver", "cat s");
    for line in ["run", "sudoku-bench run"] {
        let line = format!("trap '' CHLD; exec {line} u --solver solver");
        shell_in(&scratch, &line).assert().success();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn sigkill_also_ends_a_wrappers_sleeping_child() {
    for line in ["run", "run --timeout 600", "sudoku-bench run --out rows"] {
        let scratch = scratch_with_puzzle();
        let (mut child, solver) = start_waiting(&scratch, "export TMPDIR=$PWD", line);
        // A command suspends only once it has finished starting its solver.
        suspend(&child);
        send(&child, Signal::CONT);
        eventually(|| !is_stopped(solver));
        child.kill().unwrap();
        child.wait().unwrap();
        eventually(|| status(solver, "State:").is_none_or(|state| state.starts_with('Z')));
    }
}
