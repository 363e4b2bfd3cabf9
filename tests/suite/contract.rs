//! What every solver must do, the builtin one included.

use crate::backtracker::{cells, solutions};
use crate::support::*;

fn solves_and_counts(solver: &str, encoding: &str) {
    let run = |flags: &str, input: &str| call(&format!("run --solver {solver} {flags}"), input);
    for (file, solution) in NAMED {
        run(&format!("--unique --format line {file}"), "").success().stdout(lines(&[solution]));
    }
    run("--unique", &lines(&[U, T, UNSOLVABLE, S, ESCARGOT])).code(1).stdout(lines(&[
        S,
        "multiple",
        "unsolvable",
        S,
        ESCARGOT_SOLVED,
    ]));
    assert_eq!(sorted_lines(&stdout(run("--all", T).success())), [S, S2]);
    run("--count", &lines(&[HAS_373, UNSOLVABLE])).code(1).stdout("373\n0\n");
    run(&format!("--count --encoding {encoding}"), EMPTY_4X4).success().stdout("288\n");
    run("--count --amo sequential", T).success().stdout("2\n");
    run("--box 1x1", ".").success().stdout("1\n");
}

fn works_in_a_pipe(solver: &str) {
    let pipe = |encode: &str, decode: &str| {
        shell(&format!("sudoku2cnf {encode} | {solver} | model2sudoku --format line {decode}"))
    };
    for ((file, solution), encoding) in NAMED.iter().cycle().zip(ENCODINGS) {
        let encode = format!("--encoding {encoding} {file}");
        pipe(&encode, "").assert().success().stdout(lines(&[solution]));
        pipe(&format!("{encode} --compact"), &format!("--compact --puzzle {file}"))
            .assert()
            .success()
            .stdout(lines(&[solution]));
    }
    pipe("", "").write_stdin(UNSOLVABLE).assert().code(1).stdout("unsolvable\n");
    pipe("", "").write_stdin("11..............").assert().code(1);
    // A full grid leaves a compact formula no variable at all.
    let full = Scratch::new();
    let full = full.write("full.txt", S);
    pipe(&format!("--compact {full}"), &format!("--compact --puzzle {full}"))
        .assert()
        .success()
        .stdout(lines(&[S]));
}

#[test]
fn builtin_counts_alike_under_every_encoding() {
    for encoding in ENCODINGS {
        for amo in ["auto", "pairwise"].into_iter().chain(FORMS_WITH_HELPERS) {
            builtin(
                &format!("--count --encoding {encoding} --amo {amo}"),
                lines(&[EMPTY_4X4, HAS_373, UNSOLVABLE]),
            )
            .code(1)
            .stdout("288\n373\n0\n");
        }
    }
}

#[test]
fn builtin_solves_and_counts() {
    solves_and_counts("builtin", "reduced");
}

macro_rules! contract {
    ($($solver:ident: $encoding:literal, $filter:literal;)*) => {$(
        #[test]
        fn $solver() {
            if installed(stringify!($solver)) {
                solves_and_counts(stringify!($solver), $encoding);
                works_in_a_pipe($filter);
            }
        }
    )*};
}

contract! {
    kissat: "triad", "kissat";
    cadical: "minimal", "cadical";
    minisat: "efficient", "minisat -verb=0 /dev/stdin /dev/stdout";
    picosat: "extended", "picosat";
    cryptominisat5: "triad", "cryptominisat5";
    clasp: "minimal", "clasp";
    z3: "extended", "z3 -dimacs -in";
}

/// For solvers that CI cannot install. Each script takes only its solver's flags, and leaves the
/// solving to the builtin one.
#[test]
fn stand_ins_are_called_in_their_dialects() {
    let quiet = r#"[ "$1" = --version ] && echo 1.2.3 && exit; [ "$1" = -q ] && shift"#;
    let glucose = r#"[ "$1" = -verb=0 ] && shift; [ "$1" = -no-pre ] && shift
        [ "$1" = -model ] && shift || true > "$HERE/misused""#;
    for (name, flags, version) in [
        ("glucose", glucose, None),
        ("lingeling", quiet, Some("1.2.3")),
        ("gimsatul", quiet, Some("1.2.3")),
    ] {
        let scratch = Scratch::new();
        let solve = r#"[ $# = 1 ] && [ -f "$1" ] || true > "$HERE/misused"
            exec sudoku-bench internal-solve "$1""#;
        scratch.script(name, &format!("{flags}\n{solve}"));
        let alone = |line: &str| {
            let mut command = command(line);
            let path = std::env::join_paths([scratch.dir(), binaries()]).unwrap();
            command.env("PATH", path).write_stdin(T).assert().success()
        };
        alone("run --count").stdout("2\n");
        alone(&format!("run --count --solver {}", scratch.path(name))).stdout("2\n");
        alone(&format!("sudoku-bench run --out {}", scratch.path("rows")));
        let row = &json_lines(&scratch.read("rows"))[0];
        assert_eq!((row["solver"].as_str(), row["solver_version"].as_str()), (Some(name), version));
        assert!(!scratch.dir().join("misused").exists(), "{name}");
    }
}

#[test]
#[ignore = "needs glucose on PATH"]
fn glucose() {
    solves_and_counts("glucose", "reduced");
    works_in_a_pipe("glucose -model");
}

#[test]
#[ignore = "needs lingeling on PATH"]
fn lingeling() {
    solves_and_counts("lingeling", "reduced");
    works_in_a_pipe("lingeling -q");
}

#[test]
fn a_known_solver_keeps_its_dialect_by_path_and_with_flags() {
    for (solver, flags) in [("minisat", "-no-luby"), ("z3", "-v:0")] {
        if installed(solver) {
            let path = which::which(solver).unwrap();
            call(&format!("run --solver {}", path.display()), U).success().stdout(lines(&[S]));
            call(&format!("run --solver '{solver} {flags}'"), U).success().stdout(lines(&[S]));
        }
    }
}

#[test]
fn free_variables_do_not_multiply_a_solvers_own_enumeration() {
    for (solver, flags) in
        [("picosat", "--all"), ("clasp", "-n 0"), ("cryptominisat5", "--maxsol 9")]
    {
        if !installed(solver) {
            continue;
        }
        for options in ["", "--encoding triad", "--encoding minimal --amo sequential"] {
            let script =
                format!("sudoku2cnf {options} | {solver} {flags} | model2sudoku --format line");
            shell(&script).write_stdin(U).assert().success().stdout(lines(&[S]));
            assert_eq!(
                sorted_lines(&stdout(shell(&script).write_stdin(T).assert().success())),
                [S, S2]
            );
        }
    }
}

#[test]
fn each_at_most_one_form_has_one_model_for_each_solution() {
    if !installed("picosat") {
        return;
    }
    // At 16x16 the commander and product forms recurse twice.
    let large = stdout(call("sudoku-gen --box 4x4 --givens 60 --seed 2", "").success());
    let large_count = solutions(4, 4, &cells(large.trim()), usize::MAX).len();
    // A value may be missing from a cage, so there at-most-one has to allow for none.
    let caged = solutions(2, 2, &[0; 16], usize::MAX);
    let all_differ =
        |grid: &&Vec<u16>| grid[1] != grid[6] && grid[6] != grid[11] && grid[11] != grid[1];
    let caged_count = caged.iter().filter(all_differ).count();
    for form in FORMS_WITH_HELPERS {
        for encoding in ENCODINGS {
            for (puzzle, rule, count) in [
                (EMPTY_4X4, "", 288),
                (EMPTY_4X4, "--rule 'distinct r1c2 r2c3 r3c4'", caged_count),
                (HAS_373, "", 373),
                (&large, "", large_count),
            ] {
                let flags = format!("--encoding {encoding} --amo {form} {rule}");
                let script = format!("sudoku2cnf {flags} | picosat --all -n | tail -n 1");
                let models = stdout(shell(&script).write_stdin(puzzle).assert());
                assert_eq!(models, format!("s SOLUTIONS {count}\n"), "{flags} {puzzle}");
            }
        }
    }
}

#[test]
fn a_solver_told_to_list_all_models_still_counts() {
    for (solver, flags) in [("picosat", "--all"), ("clasp", "-n 0")] {
        if installed(solver) {
            let line = format!("run --solver '{solver} {flags}' --count");
            call(&line, "1....2..........").success().stdout("24\n");
        }
    }
}

#[test]
fn a_failed_encoder_does_not_look_like_success() {
    if installed("minisat") {
        shell("minisat -verb=0 /dev/stdin /dev/stdout | model2sudoku")
            .write_stdin("")
            .assert()
            .code(4)
            .stdout("");
    }
}
