//! `sudoku-bench` on formulas that users give it.

use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::bench::{arena, bench, column, ranking};
use crate::properties::seeded;
use crate::support::*;

/// Its only model is `1 -2 3`.
const SATISFIABLE: &str = "p cnf 3 4\n1 2 0\n-2 0\n-1 3 0\n1 -3 0\n";
const UNSATISFIABLE: &str = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";

#[test]
fn a_model_is_checked_against_the_clauses_and_unsat_is_confirmed() {
    let scratch = arena();
    scratch.write("sat.cnf", SATISFIABLE);
    scratch.write("unsat.cnf", UNSATISFIABLE);
    scratch.script("right", "echo s SATISFIABLE; echo v 1 -2 3 0");
    scratch.script("wrong", "echo s SATISFIABLE; echo v 1 -2 -3 0");
    scratch.script("cut-off", "echo s SATISFIABLE; echo v 1");
    for (file, solver, code, status, message) in [
        ("sat.cnf", "./right", 0, "sat", ""),
        ("sat.cnf", "builtin", 0, "sat", ""),
        ("sat.cnf", "./wrong", 4, "wrong", "breaks the clause `-1 3 0`"),
        ("sat.cnf", "./cut-off", 4, "error", "cut off"),
        ("sat.cnf", "./denier", 4, "wrong", "found a model"),
        ("unsat.cnf", "./denier", 0, "unsat", ""),
        ("unsat.cnf", "./right", 4, "wrong", "breaks the clause `-1 2 0`"),
    ] {
        scratch.write("r", "");
        bench(&scratch, &format!("run {file} --solver {solver} --out r"))
            .code(code)
            .stderr(contains(message));
        let row = json_lines(&scratch.read("r")).remove(0);
        assert_eq!(
            json!([row["status"], row["encoding"], row["clauses"]]),
            json!([status, "given", 4])
        );
        assert_eq!(row["confirmed"] == true, status == "unsat");
    }
}

#[test]
fn under_certify_a_formulas_unsat_needs_a_proof() {
    let scratch = arena();
    scratch.write("unsat.cnf", UNSATISFIABLE);
    let solved = |solver: &str| {
        let line = format!("run unsat.cnf --solver {solver} --certify --format json");
        ranking(bench(&scratch, &line).success())[0]["solved"].clone()
    };
    assert_eq!(solved("builtin"), 1);
    assert_eq!(solved("./denier"), 0);
    bench(&scratch, "run unsat.cnf --solver './denier {cnf} {proof}' --certify")
        .code(4)
        .stderr(contains("its proof fails"));
}

#[test]
fn a_formula_is_the_same_however_it_is_saved_and_solvers_get_it_clean() {
    let scratch = arena();
    scratch.script("copier", "cat \"$1\" >> seen; echo s SATISFIABLE; echo v 1 -2 3 0");
    scratch.write("plain.cnf", SATISFIABLE);
    scratch.write("WINDOWS.CNF", format!("\u{feff}{}", SATISFIABLE.replace('\n', "\r\n")));
    scratch.write("satlib.txt", "c --seed=1\np cnf  3 4 \n 1 2 0 -2 0\n-1\n3 0\n1 -3 0\n%\n0\n");
    let script = "gzip < plain.cnf > packed.cnf.gz
        sudoku-bench run *.cnf *.CNF *.gz satlib.txt - --solver ./copier --out r < plain.cnf";
    shell(script).current_dir(scratch.dir()).assert().success();
    assert_eq!(scratch.read("seen"), SATISFIABLE.repeat(5));
    let rows = json_lines(&scratch.read("r"));
    assert_eq!(column(&rows, "puzzle_copy"), [1, 2, 3, 4, 5]);
}

#[test]
fn a_faulty_formula_is_refused_with_its_cause() {
    let scratch = arena();
    for (text, flags, cause) in [
        ("", "", "header"),
        ("1 2 3 0\n2 1 4 0\n3 4 1 0\n4 3 2 0\n", "", "header"),
        ("p cnf 3 2\n1 2 0\n", "", "promises 2 clauses, and it has 1"),
        ("p cnf 3 1\n1 2 0\n3 0\n", "", "promises 1 clauses, and it has 2"),
        ("p cnf 3 2\n1 2 0\n-3", "", "does not end in 0"),
        ("p cnf 3 2\n1 2 0\n-4 0\n", "", "line 3: it uses variable 4"),
        ("p cnf 3 1\n1 x 0\n", "", "line 2: expected literals"),
        ("p wcnf 3 1 9\n9 1 0\n", "", "line 1: expected literals"),
        ("p cnf 3 2\n1 2 0\np cnf 1 1\n3 0\n", "", "second header"),
        ("p cnf 20000001 1\n1 0\n", "", "the limit is 20000000"),
        (SATISFIABLE, "--max-clauses 3", "--max-clauses is 3"),
        (SATISFIABLE, "--task unique", "needs a puzzle"),
        (SATISFIABLE, "--rule diagonals", "needs a puzzle"),
    ] {
        scratch.write("f.cnf", text);
        bench(&scratch, &format!("run f.cnf --solver ./honest {flags}"))
            .code(2)
            .stderr(contains("f.cnf").and(contains(cause)));
    }
    scratch.write("f.cnf.xz", b"\xfd7zXZ\0");
    bench(&scratch, "run f.cnf.xz --solver ./honest").code(2).stderr(contains("unpack"));
    assert!(!scratch.dir().join("calls").exists());
}

#[test]
fn a_refusal_comes_before_any_solver_runs_and_the_other_inputs_go_on() {
    let scratch = arena();
    scratch.write("good.cnf", SATISFIABLE);
    scratch.write("bad.cnf", "p cnf 3 9\n1 0\n");
    scratch.script("spy", "cp errors errors-so-far; echo s SATISFIABLE; echo v 1 -2 3 0");
    let script = "sudoku-bench run good.cnf bad.cnf --solver ./spy --format json 2> errors";
    let report = shell(script).current_dir(scratch.dir()).assert().code(2);
    assert_eq!(column(&ranking(report), "solved"), [1]);
    assert!(scratch.read("errors-so-far").contains("bad.cnf"));
}

#[test]
fn a_scatter_plot_of_one_entry_is_refused_before_any_run() {
    let scratch = arena();
    scratch.write("f.cnf", SATISFIABLE);
    bench(
        &scratch,
        "run f.cnf --solver ./honest --encoding minimal --encoding triad --scatter s.svg",
    )
    .code(2)
    .stderr(contains("--scatter needs two"));
    assert!(!scratch.dir().join("calls").exists());
}

#[test]
fn dimacs_givens_are_still_a_puzzle() {
    let scratch = arena();
    scratch.write("givens.cnf", "p cnf 999 2\n119 0\n228 0\n");
    let report = bench(&scratch, "run givens.cnf --solver builtin --format json").success();
    assert_eq!(column(&ranking(report), "encoding"), ["reduced"]);
}

#[test]
fn formulas_beside_puzzles_are_run_once_whatever_the_encodings() {
    let scratch = arena();
    scratch.write("sat.cnf", SATISFIABLE);
    let line = "run puzzles sat.cnf --solver builtin --encoding minimal --encoding triad --repeat 2 --out r";
    for _ in 0..2 {
        bench(&scratch, line)
            .success()
            .stderr("")
            .stdout(contains("cannot be compared").and(contains("significant")));
        assert_eq!(json_lines(&scratch.read("r")).len(), (4 * 2 + 1) * 2);
    }
    scratch.write("sat.cnf", UNSATISFIABLE);
    bench(&scratch, line).code(2).stderr(contains("sat.cnf has changed"));
}

#[test]
fn a_ranking_has_the_median_size() {
    let scratch = arena();
    for (vars, clauses) in [(5, 1), (70, 2), (9, 6)] {
        let text = format!("p cnf {vars} {clauses}\n{}", "1 -2 0\n".repeat(clauses));
        scratch.write(&format!("{vars}.cnf"), text);
    }
    let table = bench(&scratch, "run 5.cnf 70.cnf 9.cnf --solver builtin --out r").success();
    table.stdout(contains("variables  clauses"));
    let csv = stdout(bench(&scratch, "report r --format csv").success());
    let csv_lines: Vec<&str> = csv.lines().collect();
    assert!(csv_lines[0].ends_with(",conflicts,variables,clauses"), "{csv}");
    assert!(csv_lines[1].ends_with(",9,2"), "{csv}");
}

/// Tries all assignments of five variables.
fn has_model(clauses: &[Vec<i32>]) -> bool {
    let holds = |bits: u32, lit: i32| ((bits >> (lit.abs() - 1)) & 1 == 1) == (lit > 0);
    (0..32).any(|bits| clauses.iter().all(|clause| clause.iter().any(|&lit| holds(bits, lit))))
}

proptest! {
    #![proptest_config(seeded(25))]

    /// Our own formulas never repeat a literal in a clause, nor have both of its signs. These do.
    #[test]
    fn any_formula_gets_its_verdict_with_a_checked_proof(
        clauses in vec(vec(prop_oneof![-5..=-1, 1..=5], 2..5), 10..50)
    ) {
        let mut text = format!("p cnf 5 {}\n", clauses.len());
        for clause in &clauses {
            text.extend(clause.iter().map(|lit| format!("{lit} ")));
            text += "0\n";
        }
        let scratch = Scratch::new();
        scratch.write("f.cnf", text);
        let solvers = ["builtin", "kissat", "cadical", "picosat", "minisat"];
        let flags: String =
            solvers.iter().filter(|name| installed(name)).map(|name| format!(" --solver {name}")).collect();
        let line = format!("run f.cnf{flags} --certify --repeat 2 --format json");
        let verdict = if has_model(&clauses) { "sat" } else { "unsat" };
        for entry in ranking(bench(&scratch, &line).success()) {
            prop_assert_eq!(json!([entry[verdict], entry["solved"]]), json!([2, 2]));
        }
    }
}
