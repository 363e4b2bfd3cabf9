//! `sudoku2cnf | solver | model2sudoku` with no flags: the formula carries its puzzle.

use predicates::str::contains;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::backtracker;
use crate::properties::{grids, seeded};
use crate::sudoku2cnf::encode;
use crate::support::*;

const KILLER: &str = "fixtures/variants/killer.sudoku";
const JIGSAW: &str = "p 2 2\nrule regions 1112132233243444\n1 2 3 - - - - - - - - - - - - -\n";
const UNSAT: &str = "s UNSATISFIABLE\n";

/// The builtin solver's output for the formula that `encoder` writes.
fn solved(encoder: &str, puzzle: &str) -> String {
    let script = format!("{encoder} | sudoku-bench internal-solve /dev/stdin");
    stdout(shell(&script).write_stdin(puzzle).assert().success())
}

/// Rules that the grid obeys, one of each kind of constraint.
fn rules_of(side: usize, grid: &[u16]) -> Vec<String> {
    let (a, b) = (grid[0], grid[1]);
    let regions: Vec<_> = (0..side * side).map(|cell| (cell / side + 1).to_string()).collect();
    vec![
        format!("regions {}", regions.join(" ")),
        format!("killer {} r1c1 r1c2", a + b),
        format!("thermo {}", if a < b { "r1c1 r1c2" } else { "r1c2 r1c1" }),
        format!("clause r1c1={a} r2c2!=1"),
        format!("x-sum {} r1c0", grid[..usize::from(a)].iter().sum::<u16>()),
    ]
}

proptest! {
    #![proptest_config(seeded(120))]

    /// One cell of each row is blank, so the grid is the only solution.
    #[test]
    fn the_pipe_and_run_agree_for_any_box_symbols_and_rules(
        (width, height, grid) in grids(&[(2, 2), (4, 1), (1, 5), (3, 2), (2, 3), (3, 3), (3, 4), (4, 4), (2, 8)]),
        symbols in select(&["123456789ABCDEFG", "0123456789ABCDEF", "qwertyuiopasdfgh", "αβγδεζηθικλμνξοπ"][..]),
        picks in subsequence(vec![0, 1, 2, 3, 4], 0..4),
        flags in select(&["", "--shuffle 3", "--encoding triad", "--amo sequential"][..]),
        format in select(&["line", "grid", "box"][..]),
    ) {
        let side = width * height;
        let symbols: Vec<char> = symbols.chars().take(side).collect();
        let symbol = |&value: &u16| symbols[usize::from(value) - 1];
        let is_blank = |cell: usize| cell % side == cell / side * 3 % side;
        let puzzle: String =
            grid.iter().enumerate().map(|(i, v)| if is_blank(i) { '.' } else { symbol(v) }).collect();
        let rules = rules_of(side, &grid);
        let rules: String = picks.iter().map(|&i: &usize| format!(" --rule '{}'", rules[i])).collect();
        let reading = format!("--box {width}x{height} --symbols {}{rules}", String::from_iter(&symbols));

        let output = solved(&format!("sudoku2cnf {reading} {flags}"), &puzzle);
        let decoded = stdout(call(&format!("model2sudoku --format {format}"), output).success());
        prop_assert_eq!(&decoded, &stdout(builtin(&format!("{reading} --format {format}"), puzzle).success()));
        if format == "line" {
            prop_assert_eq!(decoded.trim(), grid.iter().map(symbol).collect::<String>());
        }
    }
}

#[test]
fn symbols_that_were_not_stated_come_back_as_they_were_written() {
    let grid = backtracker::pattern(4, 4);
    let hex: String = grid.iter().map(|value| format!("{:x}", value - 1)).collect();
    let output = solved("sudoku2cnf", &format!(".{}", &hex[1..]));
    call("model2sudoku --format line", output).success().stdout(lines(&[&hex]));
}

#[test]
fn pencil_marks_travel_as_marks() {
    let marks = "12 2 13 4\n13 4 13 2\n2 1 4 3\n4 3 2 1\n";
    let flags = "--rule 'odd r1c1' --format json";
    let piped =
        stdout(call("model2sudoku --format json", solved("sudoku2cnf --rule 'odd r1c1'", marks)));
    let (piped, direct) = (&json_lines(&piped)[0], &json_lines(&stdout(builtin(flags, marks)))[0]);
    for field in ["puzzle", "rules", "solutions"] {
        assert_eq!(piped[field], direct[field]);
    }
}

#[test]
fn only_a_puzzle_that_needs_them_gets_further_variables() {
    assert_eq!(encode("", ESCARGOT).0, 729);
    assert_eq!(encode("--bare", JIGSAW).0, 64);
    for flags in ["--compact", "--numbering decimal"] {
        assert_eq!(encode(flags, JIGSAW), encode(&format!("{flags} --bare"), JIGSAW));
    }
    let ((vars, clauses), (_, bare)) = (encode("", JIGSAW), encode("--bare", JIGSAW));
    let (givens, units) = (3, vars - 64);
    assert_eq!([&clauses[..givens], &clauses[givens + units..]].concat(), bare);
    assert!(
        clauses[givens..][..units].iter().map(|unit| unit[0].unsigned_abs() as usize).eq(65..=vars)
    );
}

#[test]
fn each_solution_still_has_one_model() {
    if installed("picosat") {
        let script = "sudoku2cnf --rule diagonals | picosat --all | model2sudoku --format line";
        let output = stdout(shell(script).write_stdin(EMPTY_4X4).assert().success());
        let mut grids = sorted_lines(&output);
        assert_eq!(grids.len(), 48);
        grids.dedup();
        assert_eq!(grids.len(), 48);
    }
}

#[test]
fn a_grid_that_breaks_a_cage_or_a_given_is_named_as_wrong() {
    // Without the cages' clauses, which come last, any classic grid is a model.
    let classic = encode("", &".".repeat(81)).1.len();
    let (cages, whole) = (encode(&format!("--bare {KILLER}"), "").1.len() - classic, KILLER);
    let output = solved(&format!("sudoku2cnf {whole} | head -n -{cages}"), "");
    call("model2sudoku", output).code(4).stdout("").stderr(contains("breaks the rule `killer"));

    let output = solved("sudoku2cnf --box 4x1", U).replacen(&literals(S), &literals(S2), 1);
    call("model2sudoku", output).code(4).stdout("").stderr(contains("givens"));
}

#[test]
fn a_damaged_or_cut_off_puzzle_makes_the_model_wrong() {
    let output = solved("sudoku2cnf", JIGSAW);
    let flipped = if output.contains(" 300 ") {
        output.replace(" 300 ", " -300 ")
    } else {
        output.replace(" -300 ", " 300 ")
    };
    call("model2sudoku", flipped).code(4).stdout("").stderr(contains("damaged"));
    let cut = format!("{}\n", &output[..output.find("300 ").unwrap()].trim_end_matches('-'));
    call("model2sudoku", cut).code(4).stdout("").stderr(contains("cut off"));
    call("model2sudoku --box 4x1", output).code(2).stdout("").stderr(contains("--box differs"));
}

#[test]
fn a_users_own_variables_may_follow() {
    let scratch = Scratch::new();
    let (vars, clauses) = encode("", JIGSAW);
    let text =
        |clause: &Vec<i32>| clause.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0\n";
    let own = format!("{} 0\n-{} 0\n", vars + 1, vars + 2);
    let body: String = clauses.iter().map(text).chain([own]).collect();
    let formula =
        scratch.write("f.cnf", format!("p cnf {} {}\n{body}", vars + 2, clauses.len() + 2));
    call("model2sudoku", solved(&format!("cat {formula}"), ""))
        .success()
        .stdout(contains("rule regions"));
}

#[test]
fn unsat_after_a_model_is_never_dropped_on_a_guess() {
    let decode = |flags: &str, output: &str| call(&format!("model2sudoku {flags}"), output);
    let unclear = model(S) + &model(S2) + UNSAT;
    decode("--format line", &unclear).code(2).stderr(contains("--all")).stderr(contains("--each"));
    decode("--format line --all", &unclear).success().stdout(lines(&[S, S2]));
    decode("--format line --each", &unclear).code(1).stdout(lines(&[S, S2, "unsolvable"]));
    decode("--each", &unclear).code(1).stdout(contains("\nc unsolvable\n"));

    let banner = "c a solver, version 1\n";
    for (separate, answers) in [
        (format!("{banner}{}{banner}{UNSAT}", model(S)), vec![S, "unsolvable"]),
        (model(S) + UNSAT + &model(S2), vec![S, "unsolvable", S2]),
        (format!("{UNSAT}{}{UNSAT}", model(S)), vec!["unsolvable", S, "unsolvable"]),
        (model(S) + &model(ESCARGOT_SOLVED) + UNSAT, vec![S, ESCARGOT_SOLVED, "unsolvable"]),
    ] {
        decode("--format line", &separate).code(1).stdout(lines(&answers));
        let statuses = answers.iter().filter(|&&answer| answer == "unsolvable").count();
        assert_eq!(stdout(decode("", &separate)).matches("c unsolvable").count(), statuses);
    }
}
