//! No solver's word is taken: an UNSAT counts only once it is confirmed.

use predicates::str::contains;
use sudoku_dimacs::{Search, SearchError, Solver, Uniqueness};

use crate::support::*;

const HONEST: &str = r#"exec sudoku-bench internal-solve "$@""#;
const DENY: &str = "echo s UNSATISFIABLE; exit 20";

/// A directory with these solvers. `never` denies every formula, `later` each after its first, and
/// `forger` does so with a proof of nothing.
fn liars() -> Scratch {
    let scratch = Scratch::new();
    scratch.script("honest", HONEST);
    scratch.script("never", DENY);
    scratch.script("later", &format!("[ -e called ] && {{ {DENY}; }}; touch called; {HONEST}"));
    scratch.script("forger", &format!(r#"echo 0 > "$2"; {DENY}"#));
    scratch
}

/// Runs the line as if no solver had been called yet.
fn among(liars: &Scratch, line: &str, input: &str) -> assert_cmd::assert::Assert {
    shell(&format!("rm -f called; {line}")).current_dir(liars.dir()).write_stdin(input).assert()
}

/// A killer cage makes the formula heavy. It keeps both solutions of `T`.
const CAGE: &str = "--rule 'killer 4 r1c1 r1c3'";

#[test]
fn a_false_unsat_is_an_error_that_names_the_solver() {
    let liars = liars();
    for rules in ["", CAGE] {
        for mode in ["", "--unique", "--count", "--all", "--certify", "--encoding minimal"] {
            for solver in ["./never", "./forger {cnf} {proof}"] {
                among(&liars, &format!("run --solver '{solver}' {mode} {rules}"), T)
                    .code(4)
                    .stdout("error\n")
                    .stderr(contains(solver));
            }
        }
        for mode in ["--unique", "--count", "--unique --certify", "--count --keep kept --force"] {
            among(&liars, &format!("run --solver ./later {mode} {rules}"), T)
                .code(4)
                .stdout("error\n")
                .stderr(contains("./later"));
        }
        among(&liars, &format!("run --solver ./later --all {rules}"), T).code(4);
    }
}

#[test]
fn a_lie_about_a_pack_closes_none_of_its_puzzles() {
    let input = lines(&[T, U, UNSOLVABLE, HAS_373].repeat(8));
    among(&liars(), "run --solver ./never --unique --jobs 1", &input)
        .code(4)
        .stdout(lines(&["error", "error", "unsolvable", "error"].repeat(8)));
    let answers = stdout(among(&liars(), "run --solver ./later --unique --jobs 1", &input).code(4));
    for (answer, right) in answers.lines().zip(["multiple", S, "unsolvable", "multiple"].repeat(8))
    {
        assert!(answer == "error" || answer == right, "{answers}");
    }
}

#[test]
fn a_lie_about_a_large_grid_is_exposed_by_the_walk() {
    let puzzle = stdout(call("sudoku-gen --box 6x6 --givens 40 --seed 1", "").success());
    for solver in ["./never", "./forger {cnf} {proof}"] {
        among(&liars(), &format!("run --solver '{solver}'"), &puzzle).code(4).stdout("error\n");
    }
}

#[test]
fn a_liar_drops_out_of_a_race_and_a_rival_answers() {
    let liars = liars();
    liars.script("slow", &format!("sleep 0.2; {HONEST}"));
    for liar in ["./never", "./later", "./forger {cnf} {proof}"] {
        for flags in ["--jobs 1", "--certify", CAGE] {
            let line = format!("run --solver '{liar}' --solver ./slow --count {flags}");
            among(&liars, &line, T).success().stdout("2\n").stderr(contains("go on"));
        }
    }
}

#[test]
fn no_explanation_or_dictionary_rests_on_a_lie() {
    let liars = liars();
    for (command, puzzle) in [("candidates", T), ("redundant", T), ("repair", "11.....2........")] {
        for solver in ["./never", "./later"] {
            among(&liars, &format!("sudoku-explain {command} --solver {solver}"), puzzle)
                .code(4)
                .stdout("error\n");
        }
    }
    among(&liars, "sudoku-dict build --box 2x2 --method sat --solver ./later -o all.gz", "")
        .code(4);
    assert!(!liars.dir().join("all.gz").exists());
}

#[test]
fn trust_takes_the_solvers_word() {
    let liars = liars();
    among(&liars, "run --solver ./never --trust", T).code(1).stdout("unsolvable\n");
    among(&liars, "run --solver ./later --trust --count", T).success().stdout("1\n");
    among(&liars, "sudoku-explain candidates --solver ./never --trust", T).code(1);
    among(&liars, "run --solver ./never --trust --certify", T).code(4);

    let search = || Search::new(Solver::find(&liars.path("never")).unwrap());
    let puzzle = T.parse().unwrap();
    assert!(matches!(search().uniqueness(&puzzle), Err(SearchError::Solver(_))));
    assert_eq!(search().trusting().uniqueness(&puzzle).unwrap(), Uniqueness::Unsolvable);
}

/// 25 cells of a row share 24 values, which no resolution proof shows soon.
fn pigeonhole() -> String {
    let all = "123456789ABCDEFGHIJKLMNOP";
    let row = |marks: &str| vec![marks; 25].join(" ") + "\n";
    row(&all[1..]) + &row(all).repeat(24)
}

#[test]
fn no_confirmation_in_time_is_unknown() {
    let line = "run --solver ./never --encoding minimal --timeout 1 --format line";
    among(&liars(), line, &pigeonhole()).code(3).stdout("unknown\n");
}

#[test]
fn a_heavy_formula_is_proved_in_the_call_that_refutes_it() {
    let liars = liars();
    liars.script("logger", &format!("echo $# >> calls; {HONEST}"));
    let line = format!("run --solver './logger {{cnf}} {{proof}}' --count {CAGE}");
    among(&liars, &line, T).success().stdout("2\n");
    assert_eq!(liars.read("calls"), "2\n2\n2\n");
}

/// The wrappers are called `kissat`, so they are told to write a proof.
#[test]
fn a_true_unsat_stands_though_its_proof_is_refused_missing_or_no_file() {
    for body in ["[ $# = 1 ] || exit 1", "", r#"rm "$2"; mkfifo "$2""#, r#"echo nonsense > "$2""#] {
        let scratch = Scratch::new();
        scratch.script("kissat", &format!("{body}\nexec sudoku-bench internal-solve \"$1\""));
        among(&scratch, &format!("run --solver ./kissat --count {CAGE}"), T)
            .success()
            .stdout("2\n")
            .stderr("");
    }
}

#[test]
fn a_benchmark_scores_an_unconfirmed_unsat_only_on_trust() {
    let liars = liars();
    let scores = |line: &str, code| {
        let output = among(&liars, &format!("sudoku-bench {line} --format json"), UNSOLVABLE);
        let ranking: serde_json::Value = serde_json::from_str(&stdout(output.code(code))).unwrap();
        ["solved", "unchecked", "wrong"].map(|field| ranking[0][field].as_u64().unwrap())
    };
    assert_eq!(scores("run --solver ./never --out confirmed", 0), [1, 0, 0]);
    assert_eq!(scores("run --solver ./never --trust --out trusted", 0), [1, 1, 0]);
    assert_eq!(scores("report trusted", 0), [1, 1, 0]);
    // As if the confirmation had run out of time.
    liars.write(
        "open",
        liars.read("confirmed").replace(r#""confirmed":true"#, r#""confirmed":false"#),
    );
    assert_eq!(scores("report open", 0), [0, 1, 0]);
    assert_eq!(scores("report open --trust", 0), [1, 1, 0]);
}

/// Its one model is a solution, and so is wrong only once a question rules that out.
#[test]
fn a_solver_that_ignores_a_question_drops_out_of_its_race() {
    let scratch = Scratch::new();
    scratch.script("stubborn", &format!("cat {}", scratch.write("model", model(S))));
    scratch.script("slow", &format!("sleep 0.2; {HONEST}"));
    let candidates = |solvers| {
        let line = format!("sudoku-explain candidates --encoding extended --format line {solvers}");
        among(&scratch, &line, T)
    };
    let expected = stdout(candidates("").success());
    candidates("--solver ./stubborn").code(4);
    candidates("--solver ./stubborn --solver ./slow --jobs 2").success().stdout(expected);
}
