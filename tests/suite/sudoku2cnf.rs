use std::collections::BTreeSet;

use flussab_cnf::cnf::{Config, Parser};
use predicates::str::contains;

use crate::backtracker;
use crate::support::*;

/// The header's variable count and the clauses, by a parser that is not ours and checks the header.
pub fn encode(flags: &str, puzzle: &str) -> (usize, Vec<Vec<i32>>) {
    let text = stdout(call(&format!("sudoku2cnf {flags}"), puzzle).success());
    let mut parser = Parser::<i32>::from_read(text.as_bytes(), Config::default()).unwrap();
    let header = parser.header().unwrap();
    let mut clauses = Vec::new();
    while let Some(clause) = parser.next_clause().unwrap() {
        clauses.push(clause.to_vec());
    }
    assert_eq!(header.clause_count, clauses.len());
    assert_eq!(text.lines().skip_while(|line| line.starts_with("c ")).count(), 1 + clauses.len());
    (header.var_count, clauses)
}

fn given_units(puzzle: &str) -> Vec<Vec<i32>> {
    let side = puzzle.len().isqrt() as i32;
    let cells = (0..).zip(backtracker::cells(puzzle)).filter(|&(_, value)| value != 0);
    cells.map(|(cell, value)| vec![cell * side + i32::from(value)]).collect()
}

#[test]
fn textbook_encodings_have_the_published_sizes() {
    for (encoding, rules) in [("minimal", 8829), ("efficient", 11745), ("extended", 11988)] {
        let (vars, clauses) = encode(&format!("--encoding {encoding}"), ESCARGOT);
        assert_eq!((vars, clauses.len()), (729, rules + 23));
    }
    assert_eq!(encode("", &".".repeat(81)).1.len(), 11988);
}

/// The extended encoding has 324 groups of nine literals, each with one further clause for "at least one".
#[test]
fn at_most_one_forms_have_the_sizes_that_their_definitions_give() {
    for (form, helpers, clauses) in [
        ("sequential", 9 - 1, 3 * 9 - 4),
        ("binary", 4, 9 * 4),
        // Three groups, each with 3 pairs and 4 clauses for its commander, and 3 pairs of commanders.
        ("commander", 3, 3 * (3 + 4) + 3),
        // A table of 3 rows and 3 columns, and 3 pairs of each.
        ("product", 3 + 3, 2 * 9 + 3 + 3),
    ] {
        let (vars, all) = encode(&format!("--encoding extended --amo {form}"), ESCARGOT);
        assert_eq!(vars, 729 + 324 * helpers, "{form}");
        assert_eq!(all.len(), 324 * (clauses + 1) + 23, "{form}");
    }
}

#[test]
fn the_givens_come_first_and_every_variable_is_used() {
    for encoding in ENCODINGS {
        for flags in ["", "--shuffle 1", "--amo sequential"] {
            let (vars, clauses) = encode(&format!("--encoding {encoding} {flags}"), ESCARGOT);
            let mut head = clauses[..23].to_vec();
            head.sort();
            assert_eq!(head, given_units(ESCARGOT));
            assert_eq!(
                clauses.iter().flatten().map(|lit| lit.abs()).collect::<BTreeSet<_>>().len(),
                vars
            );
        }
    }
}

#[test]
fn compact_numbers_only_the_open_variables() {
    // The four blanks may each be 1 or 3.
    assert_eq!(encode("--compact", T).0, 8);
    assert_eq!(encode("--compact", S), (0, vec![]));
}

#[test]
fn a_shuffle_is_seeded_and_keeps_the_clauses() {
    let normal = |flags| {
        let mut clauses = encode(flags, ESCARGOT).1;
        for clause in &mut clauses {
            clause.sort();
        }
        clauses.sort();
        clauses
    };
    assert_eq!(normal("--shuffle 7"), normal(""));
    assert_eq!(encode("--shuffle 7", ESCARGOT), encode("--shuffle 7", ESCARGOT));
    assert_ne!(encode("--shuffle 7", ESCARGOT), encode("--shuffle 8", ESCARGOT));
}

/// The literals that unit propagation derives.
fn propagate(clauses: &[Vec<i32>]) -> BTreeSet<i32> {
    let mut true_lits = BTreeSet::new();
    loop {
        let known = true_lits.len();
        for clause in clauses {
            if let [&unit] =
                clause.iter().filter(|&&lit| !true_lits.contains(&-lit)).collect::<Vec<_>>()[..]
            {
                true_lits.insert(unit);
            }
        }
        if true_lits.len() == known {
            return true_lits;
        }
    }
}

#[test]
fn triads_let_unit_propagation_find_locked_candidates() {
    // In the first box, 1 is confined to the top row, so r1c9 cannot hold it.
    let puzzle = format!(".........234......567......{}", ".".repeat(54));
    let r1c9_is_not_1 = -(8 * 9 + 1);
    assert!(!propagate(&encode("--encoding reduced", &puzzle).1).contains(&r1c9_is_not_1));
    assert!(propagate(&encode("--encoding triad", &puzzle).1).contains(&r1c9_is_not_1));
}

#[test]
fn exclude_blocks_the_open_cells_of_each_solution() {
    let scratch = Scratch::new();
    let exclude =
        |grids: &[&str]| format!("--exclude {}", scratch.write("grids.txt", lines(grids)));
    for encoding in ENCODINGS {
        let (_, clauses) = encode(&format!("--encoding {encoding} {}", exclude(&[S, S2])), T);
        assert_eq!(clauses[clauses.len() - 2..], [[-1, -11, -19, -25], [-3, -9, -17, -27]]);
    }
    assert_eq!(encode(&exclude(&[S]), S).1.last(), Some(&vec![]));
    assert_eq!(encode(&exclude(&[]), T), encode("", T));
    call(&format!("sudoku2cnf {}", exclude(&[S, S2])), U)
        .code(2)
        .stdout("")
        .stderr(contains("line 2: this is no solution"));
    call(&format!("sudoku2cnf {}", exclude(&[T])), T).code(2).stderr(contains("r1c1 has no value"));
}

#[test]
fn a_collection_needs_index_or_out_dir() {
    let (scratch, both) = (Scratch::new(), lines(&[U, T]));
    call("sudoku2cnf", &*both)
        .code(2)
        .stdout("")
        .stderr(contains("2 puzzles"))
        .stderr(contains("--index"))
        .stderr(contains("--out-dir"));
    assert_eq!(encode("--index 2", &both), encode("", T));
    call("sudoku2cnf --index 3", &*both).code(2).stderr(contains("holds 2 puzzles"));

    call(&format!("sudoku2cnf --out-dir {}", scratch.path("out")), lines(&[U, &T[1..], T]))
        .code(2)
        .stderr(contains("line 2"));
    assert_eq!(scratch.files("out").len(), 2);
    assert_eq!(scratch.read("out/puzzle-000003.cnf"), stdout(call("sudoku2cnf", T)));
}

#[test]
fn clashing_givens_warn_and_give_an_unsatisfiable_formula() {
    call("sudoku2cnf", "11..............").success().stderr(contains("r1c1 and r1c2"));
    assert!(encode("--compact", "11..............").1.contains(&vec![]));
}

#[test]
fn the_clause_limit_is_exact() {
    call("sudoku2cnf --encoding minimal --max-clauses 8852", ESCARGOT).success();
    call("sudoku2cnf --encoding minimal --max-clauses 8851", ESCARGOT)
        .code(2)
        .stdout("")
        .stderr(contains("--max-clauses"));
}

#[test]
fn a_failed_run_leaves_an_older_file_untouched() {
    let scratch = Scratch::new();
    let line = format!("sudoku2cnf -o {}", scratch.write("out.cnf", "older"));
    call(&line, "nonsense").code(2);
    assert_eq!(scratch.read("out.cnf"), "older");
    call(&line, U).success().stdout("");
    assert_eq!(scratch.read("out.cnf"), stdout(call("sudoku2cnf", U)));
    assert_eq!(scratch.files("").len(), 1);
}

#[test]
fn the_formula_never_replaces_its_puzzle() {
    let scratch = Scratch::new();
    let puzzle = scratch.write("u", U);
    call(&format!("sudoku2cnf {puzzle} -o {puzzle}"), "").code(2).stderr(contains("overwritten"));
    assert_eq!(scratch.read("u"), U);
}

#[test]
fn index_takes_the_same_exclude_file_as_out_dir() {
    let scratch = Scratch::new();
    let puzzles = lines(&[ESCARGOT, U, ".214143221434321"]);
    let exclude =
        |grids: &[&str]| format!("sudoku2cnf --exclude {}", scratch.write("grids", lines(grids)));
    let all = exclude(&[ESCARGOT_SOLVED, S, S2]);
    call(&format!("{all} --out-dir {}", scratch.path("out")), &*puzzles).success().stderr("");
    for index in 1..=3 {
        let expected = scratch.read(&format!("out/puzzle-00000{index}.cnf"));
        call(&format!("{all} --index {index}"), &*puzzles).success().stdout(expected).stderr("");
    }
    let second = |grids: &[&str]| call(&format!("{} --index 2", exclude(grids)), &*puzzles);
    let plain = stdout(second(&[]).success().stderr(""));
    second(&[S2]).success().stdout(plain).stderr(contains("line 2: nothing is excluded"));
    second(&[S, "4321214334121234"]).code(2).stdout("").stderr(contains("line 2: this is no"));
    call(&format!("{} --force --out-dir {}", exclude(&[S, S2]), scratch.path("out")), &*puzzles)
        .success()
        .stderr(contains("line 1: nothing is excluded"));
}

#[test]
fn a_folder_of_puzzles_becomes_formulas_that_each_exclude_a_solution() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("in")).unwrap();
    let (unique, _) = (scratch.write("in/unique.txt", U), scratch.write("in/two.txt", T));
    let encode = |inputs: &str| {
        call(&format!("sudoku2cnf {inputs} --exclude-found --out-dir {}", scratch.path("out")), "")
    };
    scratch.write("in/empty.txt", "");
    encode(&scratch.path("in")).code(2).stderr(contains("empty.txt"));
    assert!(scratch.read("out/unique-000001.cnf").contains("\nc solutions excluded: 1\n"));
    for (name, verdict) in [("two", "s SATISFIABLE"), ("unique", "s UNSATISFIABLE")] {
        let answer = call(
            &format!(
                "sudoku-bench internal-solve {}",
                scratch.path(&format!("out/{name}-000001.cnf"))
            ),
            "",
        );
        assert!(stdout(answer).starts_with(verdict), "{name}");
    }
    encode(&format!("{unique} {}", scratch.write("unique.csv", U))).code(2);
}
