//! Solvers that misbehave, and a system that does.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::assert::Assert;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::backtracker::pattern;
use crate::support::*;

/// Runs with a script as the solver. It finds models in `$HERE/s` and `$HERE/s2`, and `$again` is
/// set from its second call on.
fn scripted(body: &str, arguments: &str, flags: &str, input: &str) -> Assert {
    let scratch = Scratch::new();
    scratch.write("s", model(S));
    scratch.write("s2", model(S2));
    let prologue = r#"cd "$HERE"; again=; [ -e called ] && again=yes; touch called"#;
    let solver = scratch.script("solver", &format!("{prologue}\n{body}"));
    call(&format!("run --solver '{solver} {arguments}' {flags}"), input)
}

#[test]
fn a_right_model_counts_whatever_the_solver_prints_first() {
    scripted("cat s; exit 0", "", "", U).success().stdout(lines(&[S]));
    let flood = "yes 'c a long comment' | head -c 10000000 | tee /dev/stderr; echo; cat s; exit 10";
    scripted(flood, "", "", U).success().stdout(lines(&[S]));
}

#[test]
fn a_solver_that_fails_gives_no_grid() {
    let faults = [
        ("echo out of memory >&2; kill -SEGV $$", "SIGSEGV"),
        ("cat s; kill -KILL $$", "SIGKILL"),
        ("echo first >&2; echo bad flag >&2; exit 7", "  | bad flag"),
        ("exit 7", "exit status: 7"),
        ("echo s UNKNOWN; exit 139", "crashed"),
        ("exit 20", "no verdict"),
        ("head -c 100 s; exit 10", "cut off"),
        ("echo s SATISFIABLE; exit 10", "cut off"),
        ("cat s2; exit 10", "givens"),
        ("sed 's/ -2 / 2 /' s", "r1c1 has two values"),
        ("echo s UNSATISFIABLE; exit 1", "exit status"),
        ("echo s UNSATISFIABLE; cat s", "contradicts"),
    ];
    for (body, cause) in faults {
        scripted(body, "", "", U)
            .code(4)
            .stdout("error\n")
            .stderr(contains(cause))
            .stderr(contains("/solver"));
    }
}

#[test]
fn a_solver_that_prints_for_ever_is_stopped() {
    for (body, arguments) in [("yes c", ""), ("yes >&2", ""), (r#"yes c > "$2""#, "{cnf} {out}")] {
        scripted(body, arguments, "", U).code(4).stdout("error\n").stderr(contains("256 MB"));
    }
}

#[test]
fn a_fifo_in_place_of_a_result_or_a_proof_is_not_waited_for() {
    let fifo = r#"rm "$2"; mkfifo "$2""#;
    scripted(fifo, "{cnf} {out}", "", U).code(4).stderr(contains("no verdict"));
    scripted(&format!("{fifo}; echo s UNSATISFIABLE"), "{cnf} {proof}", "--certify", ESCARGOT)
        .code(4)
        .stderr(contains("proof"));
}

/// A limit on the size of files stands in for a full disk. The solver's model is lost, as it would be.
#[test]
fn a_full_tmpdir_is_not_the_solvers_fault() {
    let scratch = Scratch::new();
    scratch.write("u", U);
    scratch.script("solver", "echo s SATISFIABLE; exit 10");
    for command in ["run", "sudoku-bench run --out rows"] {
        shell(&format!("trap '' XFSZ; ulimit -f 32; {command} u --solver ./solver"))
            .current_dir(scratch.dir())
            .assert()
            .code(2)
            .stderr(contains("as TMPDIR"));
    }
    assert_eq!(scratch.read("rows"), "");
}

#[test]
fn a_blocked_model_may_not_come_again() {
    scripted("cat s", "", "--count", T).code(4).stdout("error\n").stderr(contains("blocked"));
    scripted("cat s", "", "--all", T).code(4).stdout(lines(&[S]));
}

#[test]
fn a_stale_result_file_is_not_read() {
    scripted(r#"[ $again ] || cp s "$2""#, "{cnf} {out}", "--unique", T)
        .code(4)
        .stdout("error\n")
        .stderr(contains("no verdict"));
}

#[test]
fn unknown_is_never_taken_for_unsat() {
    for giving_up in ["echo s UNKNOWN", "exec sleep 600"] {
        let body = format!("if [ $again ]; then {giving_up}; else cat s; fi");
        for (mode, output) in [("--unique", "unknown"), ("--count", "1+"), ("--all", S)] {
            scripted(&body, "", &format!("{mode} --timeout 1"), T).code(3).stdout(lines(&[output]));
        }
    }
}

pub fn eventually(mut condition: impl FnMut() -> bool) {
    let met = (0..6000).any(|_| {
        condition() || {
            sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(met, "the condition never came true");
}

/// A zombie counts as dead, since in a container nothing may reap it.
fn is_alive(pid: &str) -> bool {
    let stat = fs::read_to_string(format!("/proc/{}/stat", pid.trim())).unwrap_or_default();
    test_kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap()).is_ok()
        && !stat.contains(") Z ")
}

#[test]
fn nothing_outlives_a_time_out_or_a_signal() {
    for signal in [None, Some(Signal::INT), Some(Signal::TERM)] {
        let scratch = Scratch::new();
        fs::create_dir(scratch.path("tmp")).unwrap();
        let wrapper = scratch.script(
            "wrapper",
            r#"echo $$ > "$HERE/own"
               sleep 600 & echo $! > "$HERE/new"; mv "$HERE/new" "$HERE/pid"; wait"#,
        );
        let timeout = if signal.is_none() { "--timeout 2" } else { "" };
        let line = format!("run --solver '{wrapper} {{out}}' {timeout} {}", scratch.write("u", U));
        // A shell starts its background jobs with INT ignored, and `run` would keep it so.
        let (ours, mut run) = (process(&line), std::process::Command::new("env"));
        run.arg("--default-signal=INT").arg(ours.get_program()).args(ours.get_args());
        let run = run
            .env("TMPDIR", scratch.path("tmp"))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        eventually(|| fs::exists(scratch.path("pid")).unwrap());
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&run), signal).unwrap();
        }
        let output = run.wait_with_output().unwrap();
        match signal {
            Some(signal) => {
                assert_eq!(
                    (output.status.signal(), output.stdout),
                    (Some(signal.as_raw()), vec![])
                );
            }
            None => assert_eq!(output.status.code(), Some(3)),
        }
        let own = Pid::from_raw(scratch.read("own").trim().parse().unwrap()).unwrap();
        assert!(test_kill_process(own).is_err(), "the solver is left, if only as a zombie");
        eventually(|| !is_alive(&scratch.read("pid")));
        assert_eq!(scratch.files("tmp"), [] as [&str; 0]);
    }
}

#[test]
fn an_interrupted_write_leaves_no_file() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("out")).unwrap();
    let puzzle = scratch.write("p", format!("p 10 10\n{}", "- ".repeat(10_000)));
    let line = format!(
        "sudoku2cnf --amo pairwise --max-clauses 999999999 {puzzle} -o {}",
        scratch.path("out/f.cnf")
    );
    let mut encoder = process(&line).spawn().unwrap();
    eventually(|| !scratch.files("out").is_empty());
    kill_process(Pid::from_child(&encoder), Signal::TERM).unwrap();
    assert!(!encoder.wait().unwrap().success());
    assert_eq!(scratch.files("out"), [] as [&str; 0]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let commands = [
        ("sudoku2cnf >", U),
        ("sudoku2cnf -o", U),
        ("run --help >", ""),
        ("run --solver builtin >", U),
        ("run --solver builtin --all >", T),
        ("model2sudoku >", &model(S)),
    ];
    for (command, input) in commands {
        shell(&format!("{command} /dev/full"))
            .write_stdin(input)
            .assert()
            .code(2)
            .stderr(contains("No space left"));
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let scratch = Scratch::new();
    let empty = scratch.write("empty", ".".repeat(256));
    let many = scratch.write("many", lines(&[ESCARGOT; 100]));
    for line in [
        format!("sudoku2cnf {empty}"),
        format!("run --solver builtin --all {empty}"),
        format!("run --solver builtin --format svg {many}"),
        format!("sudoku-explain show --format svg {many}"),
    ] {
        let mut child =
            process(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn input_past_the_limits_is_refused_in_little_memory() {
    let inputs = [
        ("echo p 99999 99999", "limit of 1024"),
        ("echo p 41 25", "limit of 1024"),
        ("echo p 20 20; yes 0 | head -160000", "--max-clauses"),
        ("echo p 32 32; yes 0 | head -1048576", "--max-clauses"),
        ("yes | tr -d '\\n'", "longer than the limit"),
    ];
    for command in ["sudoku2cnf", "run --solver builtin --jobs 2"] {
        for (input, cause) in inputs {
            shell(&format!("ulimit -v 2000000; ({input}) | {command}"))
                .assert()
                .code(2)
                .stderr(contains(cause));
        }
    }
    shell("ulimit -v 2000000; model2sudoku /dev/zero")
        .assert()
        .code(2)
        .stderr(contains("too long"));
}

#[test]
fn a_grid_wider_than_one_word_of_candidates_is_solved() {
    let grid = pattern(12, 11);
    let text = |keep: &dyn Fn(usize) -> bool| {
        grid.iter()
            .enumerate()
            .map(|(i, value)| format!("{} ", if keep(i) { *value } else { 0 }))
            .collect::<String>()
    };
    for encoding in ["reduced", "triad"] {
        let output = stdout(
            builtin(
                &format!("--encoding {encoding}"),
                format!("p 12 11\n{}", text(&|i| i * i % 103 > 10)),
            )
            .success(),
        );
        let numbers: Vec<u16> =
            output.split_whitespace().skip(3).map(|n| n.parse().unwrap()).collect();
        assert!(!numbers.contains(&0) && crate::backtracker::is_valid(12, 11, &numbers));
        assert!((0..grid.len()).all(|i| i * i % 103 <= 10 || numbers[i] == grid[i]));
    }
}
