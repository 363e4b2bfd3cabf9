//! Nothing is lost in writing: no box or rule, no file, no field, and no name becomes a command.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::*;

fn within(scratch: &Scratch, line: &str) -> Assert {
    shell(line).current_dir(scratch.dir()).assert()
}

/// The names and contents of the files in `out`.
fn contents(scratch: &Scratch) -> Vec<(String, Vec<u8>)> {
    scratch.files("out").into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn generated_puzzles_read_back_with_their_box() {
    for flags in ["--box 2x3", "--box 2x4", "--box 5x1", "--box 2x2 --rule diagonals"] {
        let script =
            format!("sudoku-gen {flags} --count 20 --seed 1 | run --solver builtin --count");
        shell(&script).assert().success().stdout("1\n".repeat(20));
        for format in ["line", "csv"] {
            call(&format!("sudoku-gen {flags} --format {format}"), "")
                .code(2)
                .stdout("")
                .stderr(contains("--format grid"));
        }
    }
}

#[test]
fn a_puzzle_is_shown_only_in_a_format_that_holds_it() {
    let six = ".23456456123231564564231312645645312";
    for (flags, puzzle, start) in
        [("--box 2x3", six, "p 2 3\n"), ("--rule 'odd r1c1'", U, "p 2 2\nrule")]
    {
        let show = |format| call(&format!("sudoku-explain show {flags} {format}"), puzzle);
        assert!(stdout(show("").success()).starts_with(start));
        for format in ["--format line", "--format csv"] {
            let output = stdout(show(format).code(2).stderr(contains("--format grid")));
            assert!(output.contains("invalid") && !output.contains(puzzle), "{output}");
        }
    }
    call("sudoku-explain show", six).success().stdout(lines(&[six]));
}

#[test]
fn a_folder_from_another_input_is_refused_unchanged_unless_forced() {
    for (command, files_for_one) in [
        ("sudoku2cnf --out-dir out", 1),
        ("run --solver builtin --unique --keep out", 4),
        ("run --solver builtin --unique --proofs out", 2),
    ] {
        let scratch = Scratch::new();
        let run = |puzzles: &[&str], flags: &str| {
            scratch.write("set.txt", lines(puzzles));
            within(&scratch, &format!("{command} {flags} set.txt"))
        };
        run(&[U, ESCARGOT], "").success();
        let others = ["notes.txt", "other-000001.cnf", "set-1.cnf", "puzzle-000001.txt"];
        for name in others {
            scratch.write(&format!("out/{name}"), "mine");
        }
        let before = contents(&scratch);
        run(&[U, ESCARGOT], "").success().stderr("");
        for (puzzles, flags) in
            [(&[ESCARGOT, U][..], ""), (&[U], ""), (&[U, ESCARGOT], "--encoding minimal")]
        {
            run(puzzles, flags).code(2).stdout("").stderr(contains("--force"));
        }
        within(&scratch, &format!("{command} --force gone/set.txt")).code(2);
        assert_eq!(contents(&scratch), before, "{command}");

        run(&[U, ESCARGOT, U], "").success();
        run(&[ESCARGOT], "--force").success();
        assert_eq!(contents(&scratch).len(), files_for_one + others.len(), "{command}");
    }
}

#[test]
fn another_question_or_solver_does_not_replace_what_was_kept() {
    let scratch = Scratch::new();
    scratch.write("p", ESCARGOT);
    scratch.script("other", r#"exec sudoku-bench internal-solve "$@""#);
    within(&scratch, "run --solver builtin --unique --keep out --proofs out p").success();
    let before = contents(&scratch);
    for flags in ["--solver builtin --keep out", "--solver ./other --unique --keep out"] {
        within(&scratch, &format!("run {flags} p")).code(2).stderr(contains("--force"));
    }
    if installed("cadical") {
        within(&scratch, "run --solver cadical --unique --proofs out p")
            .code(2)
            .stderr(contains("--force"));
    }
    assert_eq!(contents(&scratch), before);
}

#[test]
fn a_loop_over_index_fills_one_folder() {
    let scratch = Scratch::new();
    scratch.write("set.txt", lines(&[U, T]));
    within(
        &scratch,
        "for k in 1 2 1; do sudoku2cnf --out-dir out --index $k set.txt || exit; done",
    )
    .success();
    within(&scratch, "sudoku2cnf --out-dir out --index 1 --compact set.txt").code(2);
    within(&scratch, "sudoku2cnf --out-dir out --index 1 --compact --force set.txt").success();
    assert_eq!(contents(&scratch).len(), 2);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let scratch = Scratch::new();
    scratch.write("u", U);
    within(&scratch, "sudoku-bench run u --solver builtin -o a.jsonl && cp a.jsonl b.jsonl")
        .success();
    let before = scratch.files("");
    for line in [
        "sudoku2cnf u -o x.cnf.xz",
        "sudoku2cnf u -o x.PDF",
        "sudoku2cnf u -o x.json.gz",
        "sudoku-dict build --box 2x2 -o d.xz",
        "sudoku-bench report a.jsonl --cactus b.jsonl",
        "sudoku-bench report a.jsonl --cactus c.pdf",
        "sudoku-bench run u --solver builtin -o r.csv",
    ] {
        within(&scratch, line).code(2).stdout("").stderr(contains("despite its name"));
    }
    assert_eq!((scratch.files(""), scratch.read("b.jsonl")), (before, scratch.read("a.jsonl")));
    for name in ["x.cnf", "x.txt", "x", "x.cnf.gz", "x.gz"] {
        within(&scratch, &format!("sudoku2cnf u -o {name}")).success().stderr("");
    }
}

#[test]
fn a_field_without_a_column_is_an_error_and_numbers_stay_as_written() {
    let records = format!(
        "{{\"puzzle\":\"{U}\",\"id\":12345678901234567890123}}\n{{\"puzzle\":\"{U}\",\"id\":1.10,\"new\":1}}\n"
    );
    for (format, code) in [("json", 0), ("csv", 2)] {
        let output = stdout(builtin(&format!("--fields --format {format}"), &*records).code(code));
        assert!(output.contains("12345678901234567890123") && output.contains("1.10"), "{output}");
    }
    builtin("--fields --format csv", records)
        .stderr(contains("\"new\""))
        .stderr(contains("--format json"));
}

#[test]
fn conflicts_that_are_out_of_reach_are_reported() {
    call("sudoku-gen --conflicts 5000 --count 2 --seed 1", "")
        .success()
        .stderr(contains("2 of 2 puzzles fall short of --conflicts 5000"));
    call("sudoku-gen --box 4x4 --conflicts 20 --seed 1", "").success().stderr("");
}

#[test]
fn no_name_reaches_a_terminal_with_its_control_characters() {
    let scratch = Scratch::new();
    let name = "a\x1b[31m\r\nZ$&";
    scratch.write(name, lines(&[U, "11..............", "123"]));
    scratch.script(&format!("s{name}"), "exit 1");
    for line in [
        r#"run "$N" "no$N" --solver "./s$N" --stats --format csv"#,
        r#"run --solver "$N""#,
        r#"run --format "$N""#,
        r#"sudoku2cnf "$N" --index 1 -o "no/$N""#,
        r#"sudoku-explain clauses "$N" --format csv"#,
        r#"sudoku-bench run "$N" --solver "./s$N" --solver builtin --by puzzle"#,
        r#"sudoku-bench run "$N" --solver "./s$N" --solver builtin --format csv"#,
        r#"sudoku-bench run "$N" --solver "./s$N" --format markdown"#,
    ] {
        let mut command = shell(&format!("exec 2>&1; {line}"));
        let output = stdout(command.env("N", name).current_dir(scratch.dir()).assert());
        assert!(output.contains("1b}") && !output.contains(['\x1b', '\r']), "{line}: {output}");
        assert!(!output.contains("\nZ"), "{line}: {output}");
        assert_eq!(line.contains("markdown"), output.contains(r"Z\$\&"), "{line}: {output}");
    }
}

#[test]
fn no_field_reaches_a_terminal_with_its_control_characters() {
    let scratch = Scratch::new();
    scratch.write("set.csv", format!("puzzle,a\x1b[31m\n{U},b\x1b[31m\u{9b}\n"));
    let in_pipe = stdout(within(&scratch, "run --fields --format csv set.csv").success());
    assert!(in_pipe.contains(",a\\u{1b}[31m\n") && in_pipe.contains(",b\x1b[31m"), "{in_pipe}");
    if !installed("script") {
        return;
    }
    for format in ["csv", "json"] {
        let line = format!("script -qec 'run --fields --format {format} set.csv' /dev/null");
        let shown = stdout(within(&scratch, &line).success());
        assert!(shown.contains(S) && !shown.contains("\x1b[31m"), "{shown:?}");
        assert!(!shown.contains('\u{9b}'), "{shown:?}");
        if format == "json" {
            let record = shown.lines().find(|line| line.starts_with('{')).unwrap();
            assert_eq!(json_lines(record)[0]["fields"]["a\x1b[31m"], "b\x1b[31m\u{9b}");
        }
    }
}
