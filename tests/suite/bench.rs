use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::*;

/// A directory with four puzzles that all have the solution S, and scripted solvers.
pub fn arena() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("puzzles", lines(&[U, "1.34341221434321", "12.4341221434321", "123.341221434321"]));
    scratch.write("s", model(S));
    scratch.write("s2", model(S2));
    scratch.script("honest", "echo >> calls; echo c conflicts: 42; cat s; exit 10");
    scratch.script("liar", "cat s2; exit 10");
    scratch.script("denier", "echo s UNSATISFIABLE; exit 20");
    scratch.script("sleeper", "exec sleep 600");
    scratch.script("crasher", "echo parse error >&2; exit 1");
    scratch
}

pub fn bench(scratch: &Scratch, line: &str) -> assert_cmd::assert::Assert {
    command(&format!("sudoku-bench {line}")).current_dir(scratch.dir()).assert()
}

pub fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a Value> {
    rows.iter().map(|row| &row[name]).collect()
}

pub fn ranking(assert: assert_cmd::assert::Assert) -> Vec<Value> {
    serde_json::from_str(&stdout(assert)).unwrap()
}

#[test]
fn each_kind_of_solver_gets_its_status_and_rank() {
    let scratch = arena();
    let solvers = ["denier", "liar", "crasher", "sleeper", "honest"]
        .map(|name| format!("--solver ./{name}"))
        .join(" ");
    let ranking = ranking(
        bench(
            &scratch,
            &format!("run puzzles {solvers} --timeout 1 --jobs 4 --out r --format json"),
        )
        .code(4),
    );
    assert_eq!(
        column(&ranking, "solver"),
        ["./honest", "./crasher", "./sleeper", "./denier", "./liar"]
    );
    assert_eq!(column(&ranking, "solved"), [4, 0, 0, 0, 0]);
    assert_eq!(column(&ranking, "wrong"), [0, 0, 0, 4, 4]);
    assert_eq!(column(&ranking, "par2")[1..], [2.0; 4]);

    let rows = json_lines(&scratch.read("r"));
    assert_eq!(rows.len(), 20);
    for row in rows {
        let expected = match row["solver"].as_str().unwrap() {
            "./honest" => json!(["sat", 42]),
            "./sleeper" => json!(["timeout", null]),
            "./crasher" => json!(["error", null]),
            _ => json!(["wrong", null]),
        };
        assert_eq!(json!([row["status"], row["conflicts"]]), expected);
    }
    bench(&scratch, "run puzzles --solver ./sleeper --timeout 50ms").success();
}

/// The file holds two puzzles, each run twice with a time-out of 10 s:
/// `a` takes 1 and 3 s on one and 2 s and a time-out on the other; `b` takes 4 and 2, then 6 and 8.
#[test]
fn a_stored_file_of_format_1_gives_the_scores_worked_out_by_hand() {
    let report = |flags| {
        call(&format!("sudoku-bench report fixtures/results-format-1.jsonl {flags}"), "").success()
    };
    let ranking = ranking(report("--format json"));
    assert_eq!(column(&ranking, "solver"), ["b <&> |", "=a"]);
    assert_eq!(
        column(&ranking, "par2"),
        [(4.0 + 2.0 + 6.0 + 8.0) / 4.0, (1.0 + 3.0 + 2.0 + 20.0) / 4.0]
    );
    assert_eq!(column(&ranking, "par2_min"), [5.0, 1.5]);
    assert_eq!(column(&ranking, "par2_max"), [5.0, 11.5]);
    assert_eq!(column(&ranking, "median_s"), [5.0, 2.5]);
    assert_eq!(ranking[0]["virtual_best_par2"], (1.0 + 2.0 + 2.0 + 8.0) / 4.0);

    report("").stdout(contains("virtual best")).stdout(contains("1.500 to 11.5"));
    report("--format markdown").stdout(contains(r"| b \<\&> \|"));
    report("--format csv").stdout(contains("\n'=a,reduced,4,3,1,0,0,6.5,"));
    let scratch = Scratch::new();
    let plots = format!("--cactus {} --scatter {}", scratch.path("c.svg"), scratch.path("s.svg"));
    report(&plots);
    for svg in [scratch.read("c.svg"), scratch.read("s.svg")] {
        assert!(svg.contains("b &lt;&amp;&gt; |") && svg.contains("time"), "{svg}");
    }
}

#[test]
fn a_killed_run_carries_on_after_a_torn_line() {
    let scratch = arena();
    let line = "run puzzles --solver ./honest --repeat 2 --out r";
    bench(&scratch, line).success();
    let whole = scratch.read("r");
    let kept: String = whole.split_inclusive('\n').take(3).collect();
    scratch.write("r", &whole[..kept.len() + 40]);
    bench(&scratch, "report r")
        .success()
        .stderr(contains("torn"))
        .stderr(contains("5 of 8 runs are missing"));

    scratch.write("calls", "");
    bench(&scratch, line).success().stderr("");
    assert_eq!(scratch.read("calls").len(), 5);
    assert!(scratch.read("r").starts_with(&kept));
    assert_eq!(json_lines(&scratch.read("r")).len(), 8);
}

#[test]
fn an_overlong_row_is_refused_and_not_taken_for_a_torn_line() {
    let scratch = arena();
    let line = "run puzzles --solver ./honest --out r";
    bench(&scratch, line).success();
    let padding = format!(",{}", " ".repeat(1 << 20));
    let damaged = scratch.read("r").replacen(',', &padding, 1);
    scratch.write("r", &damaged);
    for line in [line, "report r"] {
        bench(&scratch, line).code(2).stderr(contains("line 1").and(contains("longer than 1 MB")));
    }
    assert_eq!(scratch.read("r").len(), damaged.len());
}

#[test]
fn results_under_other_terms_are_never_mixed_in() {
    let scratch = arena();
    let line = "run puzzles --solver ./honest --out r";
    bench(&scratch, line).success();
    let before = scratch.read("r");
    bench(&scratch, &format!("{line} --timeout 5")).code(2).stderr(contains("--timeout"));
    scratch.write("puzzles", lines(&[T, U]));
    bench(&scratch, line).code(2).stderr(contains("has changed"));
    scratch.script("honest", "cat s");
    bench(&scratch, line).code(2).stderr(contains("binary"));
    assert_eq!(scratch.read("r"), before);
    bench(&scratch, "run puzzles --solver ./honest --out other").success();
    bench(&scratch, "report r other").code(2).stdout("").stderr(contains("binary"));

    scratch.write("notes", "not results");
    bench(&scratch, "run puzzles --solver ./honest --out notes").code(2);
    assert_eq!(scratch.read("notes"), "not results");
}

#[test]
fn unsat_is_found_wrong_when_files_are_merged() {
    let scratch = arena();
    bench(&scratch, "run puzzles --solver ./denier --trust --out a").success();
    bench(&scratch, "report a").success().stdout(contains("taken on trust"));
    bench(&scratch, "run puzzles --solver ./honest --out b").success();
    let ranking = ranking(bench(&scratch, "report a b --format json").code(4));
    assert_eq!(
        (column(&ranking, "solver"), &ranking[1]["wrong"]),
        (vec![&json!("./honest"), &json!("./denier")], &json!(4))
    );
}

#[test]
fn shards_under_gnu_parallel_merge_into_the_whole() {
    if !installed("parallel") {
        return;
    }
    let scratch = arena();
    let run = "sudoku-bench run puzzles --solver ./honest --solver builtin --encoding triad --encoding minimal --repeat 2";
    let script = format!("parallel {run} --shard {{}}/3 --out r{{}} ::: 1 2 3");
    shell(&script).current_dir(scratch.dir()).env("HOME", scratch.dir()).assert().success();
    assert_eq!(scratch.read("calls").len(), 16);
    let ranking = ranking(bench(&scratch, "report r1 r2 r3 --format json").success().stderr(""));
    assert_eq!(column(&ranking, "solved"), [8; 4]);
    bench(&scratch, "report r1 r3")
        .success()
        .stderr(contains("12 of 32 runs are missing, but the ranking is fair"))
        .stderr(contains("shard 2/3"));
}

#[test]
fn solvers_share_each_file_and_repeats_are_shuffled() {
    let scratch = arena();
    scratch.write("u", U);
    for name in ["a", "b"] {
        scratch.script(
            name,
            &format!(
                "echo $# $(cksum < \"$1\") >> {name}.log; echo {name} >> order; cat s; : > \"$1\""
            ),
        );
    }
    bench(&scratch, "run u --solver ./a --solver ./b --repeat 3").success();
    assert_eq!(scratch.read("a.log"), scratch.read("b.log"));
    let log = scratch.read("a.log");
    assert_eq!(
        log.lines()
            .filter(|line| line.starts_with("1 "))
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        3
    );
    assert_eq!(scratch.read("order").replace('\n', ""), "abbaab");
}

#[test]
fn real_solvers_report_their_conflicts() {
    let scratch = Scratch::new();
    let all =
        ["kissat", "cadical", "minisat", "picosat", "cryptominisat5", "clasp", "z3", "builtin"];
    for solver in all.into_iter().filter(|solver| installed(solver)) {
        let out = scratch.path(solver);
        call(
            &format!("sudoku-bench run --solver {solver} --encoding minimal --out {out}"),
            lines(&[ESCARGOT, UNSOLVABLE]),
        )
        .success();
        let rows = json_lines(&scratch.read(solver));
        assert_eq!(column(&rows, "status"), ["sat", "unsat"], "{solver}");
        assert!(
            rows[0]["conflicts"].is_u64() && rows[0]["peak_rss_kb"].as_u64() > Some(0),
            "{}",
            rows[0]
        );
    }
}

#[test]
fn results_go_only_to_a_file_that_can_be_read_back() {
    let scratch = arena();
    let before = scratch.files("");
    for out in ["-", "/dev/stdout", "/dev/null", "."] {
        bench(&scratch, &format!("run puzzles --solver ./honest --out {out}"))
            .code(2)
            .stderr(contains("--out needs a regular file"));
    }
    assert_eq!(scratch.files(""), before);
}

#[test]
fn a_plot_that_cannot_be_saved_is_refused_before_any_run() {
    let scratch = arena();
    let before = scratch.files("");
    for (flags, cause) in [
        ("--out r --cactus ./r", "overwritten"),
        ("--cactus puzzles", "overwritten"),
        ("--solver ./liar --cactus p.svg --scatter p.svg", "overwritten"),
        ("--cactus nowhere/p.svg", "does not exist"),
        ("--scatter p.svg", "two solvers"),
    ] {
        bench(&scratch, &format!("run puzzles --solver ./honest {flags}"))
            .code(2)
            .stderr(contains(cause));
    }
    assert_eq!(scratch.files(""), before);

    bench(&scratch, "run puzzles --solver ./honest --out r").success();
    bench(&scratch, "report r --cactus r").code(2);
    assert_eq!(json_lines(&scratch.read("r")).len(), 4);
}

#[test]
fn a_long_command_line_keeps_both_ends_in_a_plot() {
    let scratch = arena();
    let solver = format!("./honest {} --seed=1", "-".repeat(80));
    bench(&scratch, &format!("run puzzles --solver '{solver}' --cactus c.svg")).success();
    assert!(scratch.read("c.svg").contains("./honest -------…------- --seed=1"));
}

#[test]
fn a_solver_that_always_says_unsat_is_wrong_even_alone() {
    let scratch = arena();
    scratch.write("escargot", ESCARGOT);
    let ranking = ranking(bench(&scratch, "run escargot --solver ./denier --format json").code(4));
    assert_eq!([&ranking[0]["solved"], &ranking[0]["wrong"]], [0, 1]);
    scratch.write("t", T);
    bench(&scratch, "run t --task unique --solver ./denier")
        .code(4)
        .stderr(contains("found a model"));
    bench(&scratch, "run puzzles --task unique --solver ./honest")
        .code(4)
        .stderr(contains("excluded"));
}

#[test]
fn a_median_of_conflicts_leaves_no_run_out() {
    let scratch = arena();
    let conflicts = |solver: &str| {
        let line = format!("run puzzles --solver {solver} --format json");
        ranking(bench(&scratch, &line).success())[0]["conflicts"].clone()
    };
    scratch.script("once", "[ -e calls ] || echo c conflicts: 6; echo >> calls; cat s; exit 10");
    assert_eq!(conflicts("./once"), json!(null));
    // Unit propagation solves these puzzles.
    if installed("cadical") {
        assert_eq!(conflicts("cadical"), 0);
    }
}

#[test]
fn a_ranking_says_when_it_pools_both_tasks() {
    let scratch = arena();
    let run = |task| bench(&scratch, &format!("run puzzles --solver builtin --task {task} -o r"));
    run("unique").success().stdout(contains("pooled").not());
    run("solve").success().stdout(contains("pooled"));
}

#[test]
fn under_certify_unsat_counts_only_with_a_checked_proof() {
    let scratch = arena();
    scratch.write("escargot", ESCARGOT);
    let scores = |solvers: &str, code| {
        let line =
            format!("run escargot --task unique --certify --repeat 2 --format json {solvers}");
        let ranking = ranking(bench(&scratch, &line).code(code));
        let denier = ranking.iter().find(|entry| entry["solver"] != "builtin").unwrap();
        ["solved", "unsat", "unchecked", "wrong"].map(|field| denier[field].as_u64().unwrap())
    };
    assert_eq!(scores("--solver ./denier", 0), [0, 2, 2, 0]);
    assert_eq!(scores("--solver ./denier --solver builtin", 0), [2, 2, 0, 0]);
    bench(&scratch, "run escargot --task unique --certify --solver ./denier --solver builtin")
        .stdout(contains("./denier wrote no proofs").and(contains("builtin wrote").not()));
    assert_eq!(scores("--solver './denier {proof}' --solver builtin", 4), [0, 0, 0, 2]);
    for solver in ["kissat", "cadical", "picosat"].into_iter().filter(|solver| installed(solver)) {
        assert_eq!(scores(&format!("--solver {solver}"), 0), [2, 2, 0, 0]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_wrappers_child_that_takes_too_much_memory_is_a_memout() {
    let scratch = arena();
    scratch.script("hog", "(head -c 200000000 /dev/zero; sleep 600) | tail");
    let line = "run puzzles --solver ./hog --solver ./honest --memory 100M --format json --out r";
    let ranking = ranking(bench(&scratch, line).success());
    assert_eq!([column(&ranking, "solved"), column(&ranking, "memout")], [[4, 0], [0, 4]]);
    bench(&scratch, "run puzzles --solver ./honest --out r").code(2).stderr(contains("--memory"));
}

#[test]
fn at_most_one_forms_are_entries_and_equal_runs_get_no_warning() {
    let scratch = arena();
    scratch.write("more", U.replace('2', "."));
    let run = "run --solver ./honest --amo pairwise --amo sequential";
    bench(&scratch, &format!("{run} puzzles --repeat 2 --out a")).success();
    bench(&scratch, &format!("{run} more --out b")).success();
    let by_family =
        ranking(bench(&scratch, "report a b --by family --format json").success().stderr(""));
    assert_eq!(column(&by_family, "family"), [".", ".", "puzzles", "puzzles"]);
    assert_eq!(
        [column(&by_family, "runs"), column(&by_family, "conflicts")],
        [[1, 1, 8, 8], [42; 4]]
    );
    bench(&scratch, "report a --by puzzle --format csv")
        .success()
        .stdout(contains("\npuzzles#4,./honest,"));
    bench(&scratch, "report a --versus ./honest:pairwise ./honest:reduced:sequential")
        .success()
        .stdout(contains("8 runs on 4 puzzles"));
    bench(&scratch, "report a --versus ./honest x").code(2).stderr(contains("./honest:sequential"));
}

/// The ratios of `=a` are 1/4 and 3/2 on one puzzle, and 2/6 and 20/8 on the other.
#[test]
fn versus_gives_the_ratio_worked_out_by_hand() {
    let report = |flags| {
        call(&format!("sudoku-bench report fixtures/results-format-1.jsonl {flags}"), "").success()
    };
    let versus: Value =
        serde_json::from_str(&stdout(report("--versus =a 'b <&> |' --format json"))).unwrap();
    assert_eq!([&versus["wins"], &versus["losses"], &versus["unsolved_a"]], [2, 2, 1]);
    let expected = [
        ("ratio", (0.375f64 * 2.5 / 3.0).powf(0.25)),
        ("low", 0.375f64.sqrt()),
        ("high", (2.5f64 / 3.0).sqrt()),
    ];
    for (field, value) in expected {
        assert!((versus[field].as_f64().unwrap() - value).abs() < 1e-9, "{versus}");
    }
    assert_eq!(versus["significant"], false);
    report("").stdout(contains("not significant"));
    report("--format latex")
        .stdout(contains("\\begin{tabular}"))
        .stdout(contains(r"b $<$\&$>$ $|$"));
}

#[test]
fn a_run_carries_on_in_a_file_of_format_1() {
    let scratch = arena();
    let stored = std::fs::read_to_string("fixtures/results-format-1.jsonl").unwrap();
    scratch.write("r", &stored);
    let ranking = ranking(
        bench(&scratch, "run puzzles --solver ./honest --timeout 10 --out r --format json")
            .success(),
    );
    assert_eq!(column(&ranking, "runs"), [4; 3]);
    assert!(scratch.read("r").starts_with(&stored));
    assert_eq!(column(&json_lines(&scratch.read("r")), "format")[7..9], [1, 4]);
}

#[test]
fn the_builtin_solvers_rows_carry_on_in_another_release() {
    let scratch = arena();
    bench(&scratch, "run puzzles --solver builtin --out r").success();
    let hash = json_lines(&scratch.read("r"))[0]["solver_sha256"].as_str().unwrap().to_owned();
    scratch.write("r", scratch.read("r").replace(&hash, &"0".repeat(64)));
    bench(&scratch, "run puzzles --solver builtin --repeat 2 --out r").success();
    assert_eq!(json_lines(&scratch.read("r")).len(), 8);
}

/// Each of three puzzles takes 1 s. The first UNSAT is confirmed, the second is not, and the third
/// was taken on trust.
#[test]
fn a_stored_file_of_format_3_counts_what_is_confirmed_or_trusted() {
    let ranking = ranking(
        call("sudoku-bench report fixtures/results-format-3.jsonl --format json", "").success(),
    );
    assert_eq!(column(&ranking, "par2"), [(1.0 + 20.0 + 1.0) / 3.0]);
    assert_eq!([column(&ranking, "solved"), column(&ranking, "unchecked")], [[2], [2]]);
}

/// On a puzzle, the encoding `reduced` takes 1 s, the encoder `weak` gives a wrong grid, and the encoder
/// `broken` fails. A given formula takes 3 s.
#[test]
fn a_stored_file_of_format_4_keeps_sizes_and_blame() {
    let report = call("sudoku-bench report fixtures/results-format-4.jsonl --format json", "");
    let ranking = ranking(report.code(4).stderr(contains("missing").not()));
    assert_eq!(column(&ranking, "encoding"), ["reduced", "given", "broken", "weak"]);
    assert_eq!(column(&ranking, "par2"), [1.0, 3.0, 20.0, 20.0]);
    assert_eq!(json!(column(&ranking, "clauses")), json!([67, 2, null, 1]));
    // No entry has run on both the puzzle and the formula.
    assert_eq!(ranking[0]["virtual_best_par2"], Value::Null);
}

#[test]
fn rows_without_sizes_are_not_run_again() {
    let scratch = arena();
    bench(&scratch, "run puzzles --solver ./honest --out r").success();
    let mut earlier = String::new();
    for mut row in json_lines(&scratch.read("r")) {
        row["format"] = 3.into();
        for key in ["variables", "clauses", "blames_encoder", "encoder_command", "encoder_sha256"] {
            row.as_object_mut().unwrap().remove(key).unwrap();
        }
        for key in ["formulas", "solvers"] {
            row["plan"].as_object_mut().unwrap().remove(key).unwrap();
        }
        earlier += &format!("{row}\n");
    }
    scratch.write("r", earlier);
    let line = "run puzzles --solver ./honest --repeat 2 --out r --format json";
    let ranking = ranking(bench(&scratch, line).success().stderr(""));
    assert_eq!(scratch.read("calls").lines().count(), 8);
    // A median of only some sizes could mislead.
    assert_eq!(json!([ranking[0]["solved"], ranking[0]["clauses"]]), json!([8, null]));
}

/// On one puzzle `prover` has a proof, and on the other it runs out of memory. `trusted` writes none.
#[test]
fn a_stored_file_of_format_2_counts_only_what_is_proved() {
    let ranking = ranking(
        call("sudoku-bench report fixtures/results-format-2.jsonl --format json", "").success(),
    );
    assert_eq!(column(&ranking, "solver"), ["trusted", "prover"]);
    assert_eq!(column(&ranking, "par2"), [(1.0 + 20.0) / 2.0, (3.0 + 20.0) / 2.0]);
    assert_eq!([column(&ranking, "unchecked"), column(&ranking, "memout")], [[1, 0], [0, 1]]);
}

#[test]
fn an_entry_may_have_a_label_and_be_scored_at_a_lower_time_out() {
    let scratch = arena();
    let run =
        bench(&scratch, "run puzzles --solver 'mine=./honest --seed=1' --out r --format json");
    assert_eq!(column(&ranking(run.success()), "solver"), ["mine"]);
    let hurried = ranking(bench(&scratch, "report r --timeout 1us --format json"));
    assert_eq!(column(&hurried, "solved"), [0]);
    bench(&scratch, "report r --timeout 61").code(2);
    let changed = bench(&scratch, "run puzzles --solver 'mine=./honest --seed=2' --out r");
    changed.code(2).stderr(contains("another command for `mine`"));
    bench(&scratch, "run puzzles --solver a=./honest --solver a=./liar").code(2);
}

#[test]
fn an_unsat_that_a_lower_time_out_cuts_off_is_not_counted_as_unchecked() {
    let line = "sudoku-bench report fixtures/results-format-3.jsonl --timeout 1us --format json";
    let rows = ranking(call(line, "").success());
    assert!(!rows.is_empty());
    for row in rows {
        assert_eq!(row["unsat"], 0);
        assert_eq!(row["unchecked"], 0);
    }
}
