//! `--numbering decimal`, against its definition: 100r + 10c + d, all from 1.

use std::collections::BTreeSet;

use predicates::prelude::*;
use predicates::str::contains;

use crate::backtracker;
use crate::sudoku2cnf::encode;
use crate::support::*;

const DECODE: &str = "model2sudoku --numbering decimal --format line";

/// The cell variables by row, column and value, which is the order of the standard numbering.
fn cell_vars(side: i32) -> Vec<i32> {
    let cells = (1..=side).flat_map(|row| (1..=side).map(move |column| 100 * row + 10 * column));
    cells.flat_map(|cell| (1..=side).map(move |value| cell + value)).collect()
}

/// The variables that say a grid's values, or a puzzle's givens.
fn placements(grid: &str) -> BTreeSet<i32> {
    let side = grid.len().isqrt() as i32;
    let cells = (0..).zip(backtracker::cells(grid)).filter(|&(_, value)| value != 0);
    cells.map(|(i, value)| 100 * (i / side + 1) + 10 * (i % side + 1) + i32::from(value)).collect()
}

/// A solver's output over 1,200 variables, in which `unused` decides those of no cell.
fn decimal_model(grid: &str, unused: fn(i32) -> bool) -> String {
    let (cells, placed) = (cell_vars(grid.len().isqrt() as i32), placements(grid));
    let holds = |var| if cells.contains(&var) { placed.contains(&var) } else { unused(var) };
    let lits: String =
        (1..=1200).map(|var| format!("{} ", if holds(var) { var } else { -var })).collect();
    format!("s SATISFIABLE\nv {lits}0\n")
}

const UNUSED: [fn(i32) -> bool; 3] = [|_| false, |_| true, |var| var * var % 7 < 2];

#[test]
fn the_clauses_are_the_standard_ones_renamed_and_unused_numbers_are_pinned() {
    let scratch = Scratch::new();
    let exclude = format!("--exclude {}", scratch.write("grids", lines(&[S, S2])));
    for (puzzle, side, more) in [(ESCARGOT, 9, ""), (T, 4, &exclude), (".", 1, "--box 1x1")] {
        let (cells, highest) = (cell_vars(side), 111 * side);
        let rename = |var: i32| match cells.get(var as usize - 1) {
            Some(&decimal) => decimal,
            None => var - side.pow(3) + highest,
        };
        for encoding in ENCODINGS {
            for amo in ["auto", "pairwise", "sequential"] {
                let flags = format!("--bare --encoding {encoding} --amo {amo} {more}");
                let (vars, mut clauses) = encode(&flags, puzzle);
                for lit in clauses.iter_mut().flatten() {
                    *lit = lit.signum() * rename(lit.abs());
                }
                let unused = (1..=highest).filter(|var| !cells.contains(var));
                clauses.extend(unused.map(|var| vec![-var]));
                let expected = (rename(vars as i32) as usize, clauses);
                let written = encode(&format!("--numbering decimal {flags}"), puzzle);
                assert!(written == expected, "side {side}, {flags}");
            }
        }
    }
}

#[test]
fn a_shuffle_keeps_the_clauses_and_the_givens_first() {
    let givens: Vec<Vec<i32>> = placements(ESCARGOT).into_iter().map(|var| vec![var]).collect();
    let plain = encode("--numbering decimal", ESCARGOT).1;
    let shuffled = encode("--numbering decimal --shuffle 7", ESCARGOT).1;
    let sorted = |clauses: &[Vec<i32>]| {
        let mut clauses = clauses.to_vec();
        for clause in &mut clauses {
            clause.sort();
        }
        clauses.sort();
        clauses
    };
    assert_eq!(plain[..23], givens);
    assert_eq!(sorted(&shuffled[..23]), givens);
    assert_ne!(shuffled, plain);
    assert_eq!(sorted(&shuffled), sorted(&plain));
}

#[test]
fn each_solution_has_one_model() {
    if !installed("picosat") {
        return;
    }
    let grids = backtracker::solutions(2, 2, &backtracker::cells(EMPTY_4X4), 1000);
    let grids: Vec<String> = grids.iter().map(|cells| backtracker::line(cells)).collect();
    for encoding in ENCODINGS {
        for amo in ["pairwise", "sequential"] {
            // With a free variable, the list of models would not end.
            let script = format!(
                "sudoku2cnf --numbering decimal --encoding {encoding} --amo {amo} \
                 | picosat --all | {DECODE} | head -n 300"
            );
            let found = stdout(shell(&script).write_stdin(EMPTY_4X4).assert());
            assert_eq!(sorted_lines(&found), grids, "{script}");
        }
    }
}

#[test]
fn the_pins_count_towards_the_clause_limit() {
    // 8,829 clauses for the rules, 23 givens and 999 - 729 unused numbers.
    let line = "sudoku2cnf --numbering decimal --encoding minimal --max-clauses";
    call(&format!("{line} 9122"), ESCARGOT).success();
    call(&format!("{line} 9121"), ESCARGOT)
        .code(2)
        .stdout("")
        .stderr(contains("--max-clauses").and(contains("--compact").not()));
}

#[test]
fn a_side_above_nine_and_compact_are_refused() {
    let (scratch, ten) = (Scratch::new(), ".".repeat(100));
    let (large, small) = (scratch.write("ten", &ten), scratch.write("four", U));
    for (line, reason) in [
        (format!("sudoku2cnf --numbering decimal {large}"), "sides up to 9"),
        (format!("{DECODE} --puzzle {large}"), "sides up to 9"),
        (format!("{DECODE} --box 5x2"), "sides up to 9"),
        (format!("sudoku2cnf --numbering decimal --compact {small}"), "--compact"),
        (format!("{DECODE} --compact --puzzle {small}"), "--compact"),
    ] {
        call(&line, "").code(2).stdout("").stderr(contains(reason));
    }

    let line = format!("sudoku2cnf --numbering decimal --out-dir {}", scratch.path("out"));
    call(&line, lines(&[U, &ten, T])).code(2).stderr(contains("sides up to 9"));
    assert_eq!(scratch.files("out").len(), 2);
    let alone = stdout(call("sudoku2cnf --numbering decimal", T));
    assert_eq!(scratch.read("out/puzzle-000003.cnf"), alone);
}

#[test]
fn unused_numbers_are_ignored_at_every_side() {
    for (width, height) in [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)] {
        let grid = backtracker::line(&backtracker::pattern(width, height));
        for unused in UNUSED {
            let model = decimal_model(&grid, unused);
            call("model2sudoku --numbering decimal", &*model)
                .success()
                .stdout(contains(format!("p {width} {height}\n")));
            for flags in [String::new(), format!("--box {width}x{height}")] {
                call(&format!("{DECODE} {flags}"), &*model).success().stdout(lines(&[&grid]));
            }
        }
    }
}

#[test]
fn a_stored_model_decodes() {
    let grid = stdout(call(&format!("{DECODE} fixtures/decimal-numbering.model"), "").success());
    let text = std::fs::read_to_string("fixtures/decimal-numbering.model").unwrap();
    let numbers = text.split_whitespace().filter_map(|word| word.parse().ok());
    let cells = cell_vars(9);
    assert_eq!(placements(grid.trim()), numbers.filter(|var| cells.contains(var)).collect());
}

#[test]
fn the_puzzle_checks_the_givens() {
    let scratch = Scratch::new();
    let line = format!("{DECODE} --puzzle {}", scratch.write("u", U));
    call(&line, decimal_model(S, |_| true)).success().stdout(lines(&[S]));
    call(&line, decimal_model(S2, |_| true)).code(4).stderr(contains("givens"));
}

#[test]
fn a_latin_square_needs_its_box() {
    let latin = backtracker::line(&backtracker::pattern(5, 1));
    let model = decimal_model(&latin, |_| false);
    call(DECODE, &*model).code(4).stderr(contains("--box"));
    call(&format!("{DECODE} --box 5x1"), model).success().stdout(lines(&[&latin]));
}

#[test]
fn the_corner_of_a_damaged_grid_is_no_smaller_grid() {
    for (width, height) in [(2, 2), (3, 2), (4, 2)] {
        let (side, corner) = (width * height, backtracker::pattern(width, height));
        let mut cells = backtracker::cells(ESCARGOT_SOLVED);
        for (row, values) in corner.chunks(side).enumerate() {
            cells[9 * row..][..side].copy_from_slice(values);
        }
        for unused in UNUSED {
            call(DECODE, decimal_model(&backtracker::line(&cells), unused))
                .code(4)
                .stdout("error\n")
                .stderr(contains("the same value"));
        }
    }
}

#[test]
fn a_model_without_a_final_zero_must_reach_its_last_cell() {
    let whole = decimal_model(ESCARGOT_SOLVED, |_| false);
    let up_to = |var: usize| whole.split(' ').take(2 + var).collect::<Vec<_>>().join(" ") + "\n";
    call(DECODE, up_to(999)).success().stdout(lines(&[ESCARGOT_SOLVED]));
    for var in [444, 666, 888, 998] {
        call(DECODE, up_to(var)).code(4).stderr(contains(format!("cut off after variable {var}")));
    }
}

#[test]
fn a_model_in_the_other_numbering_names_the_flag() {
    let scratch = Scratch::new();
    for (puzzle, grid, shape) in [(ESCARGOT, ESCARGOT_SOLVED, "3x3"), (U, S, "2x2")] {
        let puzzle = format!("--puzzle {}", scratch.write("puzzle", puzzle));
        for flags in ["", &puzzle, &format!("--box {shape}")] {
            call(&format!("{DECODE} {flags}"), model(grid))
                .code(4)
                .stderr(contains("--numbering standard"));
            for unused in UNUSED {
                call(&format!("model2sudoku {flags}"), decimal_model(grid, unused))
                    .code(4)
                    .stderr(contains("--numbering decimal"));
            }
        }
        call(&format!("model2sudoku --compact {puzzle}"), decimal_model(grid, |_| false))
            .code(4)
            .stderr(contains("--numbering decimal, without --compact"));
    }
    for line in ["model2sudoku", DECODE] {
        call(line, model("1134341221434321")).code(4).stderr(contains("--numbering").not());
    }
}

#[test]
fn clauses_from_a_file_are_in_the_numbering_of_the_formula() {
    let scratch = Scratch::new();
    let (clauses, formula) = (scratch.write("extra.cnf", "113 0\n"), scratch.path("f.cnf"));
    for decode in ["--numbering decimal".into(), format!("--puzzle {formula}")] {
        let script = format!(
            "sudoku2cnf --numbering decimal --clauses {clauses} -o {formula} && sudoku-bench \
             internal-solve {formula} | model2sudoku --format line --clauses {clauses} {decode}"
        );
        shell(&script).write_stdin(T).assert().success().stdout(lines(&[S2]));
    }
    call(&format!("sudoku2cnf --numbering decimal --clauses {}", scratch.write("bad", "7 0")), T)
        .code(2)
        .stderr(contains("variable 7"));
}
