//! With no solver named, the builtin one takes over a collection after its first 64 puzzles.

use crate::support::*;

/// The `solver` of each record.
fn solvers(output: &str) -> Vec<String> {
    json_lines(output).iter().map(|record| record["solver"].as_str().unwrap().into()).collect()
}

fn collection(puzzle: &str, count: usize) -> String {
    lines(&vec![puzzle; count])
}

#[test]
fn the_builtin_solver_answers_from_the_65th_puzzle_on() {
    if !installed("kissat") {
        return;
    }
    let expected = [vec!["kissat"; 64], vec!["builtin"; 6]].concat();
    for flags in ["-j1", "-j3", "--unique", "--count", "--all", "--unique --certify"] {
        let run = call(&format!("run --format json {flags}"), collection(U, 70));
        let output = stdout(run.success());
        assert_eq!(solvers(&output), expected, "{flags}");
        for record in json_lines(&output) {
            assert!(flags == "--count" || record["solutions"][0] == S, "{flags}");
            assert_eq!(record["certified"] == true, flags.contains("--certify"));
        }
    }
}

#[test]
fn a_named_solver_or_a_chosen_formula_keeps_the_program_at_work() {
    if !installed("kissat") {
        return;
    }
    let scratch = Scratch::new();
    let keep = format!("--keep {}", scratch.path("kept"));
    for flags in ["--solver kissat", "--encoding extended", "--amo pairwise", &keep] {
        let run = call(&format!("run --format json {flags}"), collection(U, 66));
        assert_eq!(solvers(&stdout(run.success())), ["kissat"; 66], "{flags}");
    }
    assert!(scratch.read("kept/puzzle-000066-0001.out").contains("s SATISFIABLE"));

    let mut run = command("run --format json");
    run.env("SUDOKU_SOLVER", "kissat").write_stdin(collection(U, 66));
    assert_eq!(solvers(&stdout(run.assert().success())), ["kissat"; 66]);
}

#[test]
fn a_late_puzzle_that_the_lookahead_cannot_take_goes_to_the_program() {
    if !installed("kissat") {
        return;
    }
    let classic = format!("{{\"puzzle\":\"{U}\"}}\n");
    let killer = format!("{{\"puzzle\":\"{U}\",\"rules\":[\"killer 3 r1c1 r1c2\"]}}\n");
    let side_10 = format!("{{\"puzzle\":\"{}\"}}\n", ".".repeat(100));
    let input = classic.repeat(64) + &killer + &classic + &side_10;
    let output = stdout(call("run --format json", input).success());
    assert_eq!(solvers(&output)[64..], ["kissat", "builtin", "kissat"]);
}

#[test]
fn a_late_puzzle_gets_its_proof_saved() {
    if !installed("kissat") {
        return;
    }
    let scratch = Scratch::new();
    let line = format!("run --unique --proofs {}", scratch.path("proofs"));
    call(&line, collection(U, 65)).success().stdout(collection(S, 65));
    assert_eq!(scratch.files("proofs").len(), 2 * 65);
}
