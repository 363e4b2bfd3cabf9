//! `run --certify`: no "no" without a checked proof.

use std::io::Read;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::*;

fn certified(solver: &str, flags: &str, input: &str) -> Vec<Value> {
    let output =
        stdout(call(&format!("run --solver '{solver}' --certify --format json {flags}"), input));
    json_lines(&output)
        .iter()
        .map(|record| json!([record["status"], record["certified"]]))
        .collect()
}

/// Clashing givens, a full grid and a cell without candidates give formulas with an empty clause.
#[test]
fn every_solver_certifies_each_kind_of_no() {
    let input = lines(&[ESCARGOT, UNSOLVABLE, T, "11..............", S, "12....3...4....."]);
    let expected = [
        ("unique", true),
        ("unsolvable", true),
        ("multiple", false),
        ("unsolvable", true),
        ("unique", true),
        ("unsolvable", true),
    ];
    let solvers =
        ["builtin", "kissat", "cadical", "picosat", "cryptominisat5", "minisat", "clasp", "z3"];
    for solver in solvers.into_iter().filter(|solver| installed(solver)) {
        assert_eq!(
            certified(solver, "--unique", &input),
            expected.map(|pair| json!(pair)),
            "{solver}"
        );
        call(&format!("run --solver {solver} --certify --count"), EMPTY_4X4)
            .success()
            .stdout("288\n");
    }
}

#[test]
fn every_encoding_is_certified_and_so_is_a_split_search() {
    for encoding in ENCODINGS {
        for amo in ["auto", "pairwise", "sequential"] {
            builtin(&format!("--certify --count --encoding {encoding} --amo {amo}"), HAS_373)
                .success()
                .stdout("373\n");
        }
    }
    let six = format!("123456456{}", ".".repeat(27));
    let count =
        crate::backtracker::solutions(3, 2, &crate::backtracker::cells(&six), usize::MAX).len();
    builtin("--certify --count --jobs 2", &*six).success().stdout(format!("{count}\n"));
    assert_eq!(certified("builtin", "--all", T), [json!(["solved", true])]);
    assert_eq!(certified("builtin", "--count --limit 2", T), [json!(["counted", false])]);
}

/// With flags of the user's own, kissat preprocesses, and its proof brings in new variables.
#[test]
fn a_proof_with_rat_steps_is_checked() {
    if installed("kissat") {
        let puzzle = std::fs::read_to_string("fixtures/hard/16x16-1.sudoku").unwrap();
        assert_eq!(
            certified("kissat -q {cnf} {proof}", "--unique", &puzzle),
            [json!(["unique", true])]
        );
    }
}

#[test]
fn a_solver_that_always_says_unsat_yields_no_certified_no() {
    let scratch = Scratch::new();
    for (i, proof) in ["", "0", "2 0 -2 0 0", "nonsense"].into_iter().enumerate() {
        let body = format!("[ -z \"$2\" ] || echo {proof} > \"$2\"; echo s UNSATISFIABLE; exit 20");
        let liar = scratch.script(&format!("liar{i}"), &body);
        for solver in [liar.clone(), format!("{liar} {{cnf}} {{proof}}")] {
            for mode in ["", "--unique", "--count"] {
                call(&format!("run --solver '{solver}' --certify {mode}"), ESCARGOT)
                    .code(4)
                    .stdout("error\n");
            }
        }
    }
}

#[test]
fn no_proof_in_time_is_unknown() {
    let scratch = Scratch::new();
    let solver = scratch.script(
        "slow",
        r#"[ -e "$HERE/called" ] && exec sleep 600; touch "$HERE/called"; echo s UNSATISFIABLE"#,
    );
    call(&format!("run --solver '{solver} {{proof}}' --certify --timeout 1"), UNSOLVABLE)
        .code(3)
        .stdout("unknown\n");
}

#[test]
fn too_many_solutions_are_refused() {
    builtin("--certify --count", ".".repeat(36))
        .code(2)
        .stdout("invalid\n")
        .stderr(contains("more than 50000"));
}

#[test]
fn kept_proofs_are_of_the_excluding_formula_and_pass_an_outside_checker() {
    let numbers = |line: &str| -> Vec<u32> {
        let numbers = line.split_whitespace().filter_map(|word| word.parse::<i32>().ok());
        numbers.filter(|&n| n != 0).map(|n| 2 * (n.unsigned_abs() - 1) + u32::from(n < 0)).collect()
    };
    for solver in
        ["builtin", "kissat", "picosat", "cryptominisat5"].into_iter().filter(|s| installed(s))
    {
        let scratch = Scratch::new();
        let flags = format!("--solver {solver} --unique --proofs {}", scratch.path("kept"));
        call(&format!("run {flags}"), lines(&[ESCARGOT, T])).code(1);
        assert_eq!(scratch.files("kept").len(), 2);
        let (formula, proof) =
            (scratch.read("kept/puzzle-000001.cnf"), scratch.read("kept/puzzle-000001.drat"));
        let excluded = scratch.write("solution", ESCARGOT_SOLVED);
        assert_eq!(formula, stdout(call(&format!("sudoku2cnf --exclude {excluded}"), ESCARGOT)));
        let clauses: Vec<_> =
            formula.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect();
        let steps: Vec<_> =
            proof.lines().map(|line| (line.starts_with('d'), numbers(line))).collect();
        assert!(dratify::Checker::new(729, &clauses, true, true).check(&steps).ok, "{solver}");
    }
}

#[test]
fn a_formula_alone_decodes_its_model_and_checks_the_givens() {
    let scratch = Scratch::new();
    let (puzzle, cnf) = (scratch.write("odd\nname", U), scratch.path("u.cnf.gz"));
    call(&format!("sudoku2cnf '{puzzle}' -o {cnf}"), "").success().stderr("");
    let mut text = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(&cnf).unwrap())
        .read_to_string(&mut text)
        .unwrap();
    assert!(text.contains("odd\\nname\"\n") && text.contains(&format!("c puzzle {U}\n")), "{text}");
    call(&format!("model2sudoku --format line --puzzle {cnf}"), model(S))
        .success()
        .stdout(lines(&[S]));
    call(&format!("model2sudoku --puzzle {cnf}"), model(S2)).code(4).stderr(contains("givens"));

    let marks = "12 2 13 4\n13 4 13 2\n2 1 4 3\n4 3 2 1\n";
    let large = stdout(call("sudoku-gen --box 6x6 --givens 90 --seed 1 --format grid", ""));
    for (flags, puzzle) in
        [("--compact", marks), ("--numbering decimal", marks), ("--compact", &large)]
    {
        let script = format!(
            "sudoku2cnf {flags} -o {0}; sudoku-bench internal-solve {0} | model2sudoku --puzzle {0}",
            scratch.path("f.cnf")
        );
        shell(&script)
            .write_stdin(puzzle)
            .assert()
            .success()
            .stdout(stdout(builtin("--format grid", puzzle)));
    }
}

/// A limit on the size of files stands in for a full disk. The proof fits it, and the formula does not.
#[test]
fn a_proof_is_saved_with_its_formula_or_not_at_all() {
    let scratch = Scratch::new();
    let line = format!("run --solver builtin --unique --encoding extended --proofs out {U}");
    let mut limited = shell(&format!("trap '' XFSZ; ulimit -f 2; {line}"));
    limited.current_dir(scratch.dir()).assert().code(2).stderr(contains("puzzle-000001.cnf"));
    assert_eq!(scratch.files("out"), [""; 0]);
    shell(&line).current_dir(scratch.dir()).assert().success();
    assert_eq!(scratch.files("out").len(), 2);
}
