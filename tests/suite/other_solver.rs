//! The library, as someone uses it who brings their own solver.

use std::collections::BTreeSet;
use std::fs;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use sudoku_dimacs::{Cnf, EncodeOptions, Puzzle, Shape};

use crate::backtracker;

fn encode(puzzle: &Puzzle, compact: bool) -> Cnf {
    let mut options = EncodeOptions::default();
    options.compact = compact;
    Cnf::new(puzzle, options).unwrap()
}

fn add_clause(solver: &mut BasicSolver, numbers: &[i32]) {
    let mut clause = Vec::new();
    for &number in numbers {
        clause.push(Lit::new(solver.var_of_int(number.unsigned_abs() - 1), number > 0));
    }
    solver.add_clause_reuse(&mut clause);
}

fn true_variables(solver: &BasicSolver) -> Vec<i32> {
    let numbered = (1..).zip(solver.get_model());
    numbered.filter(|(_, value)| **value == lbool::TRUE).map(|(number, _)| number).collect()
}

#[test]
fn a_caller_enumerates_with_blocking_clauses_of_their_own() {
    let mut cells = [0; 16];
    cells[0] = 1;
    cells[6] = 2;
    let expected: BTreeSet<_> = backtracker::solutions(2, 2, &cells, 1000).into_iter().collect();
    let puzzle = Puzzle::new(Shape::new(2, 2).unwrap(), &cells).unwrap();
    for compact in [false, true] {
        let cnf = encode(&puzzle, compact);
        let mut solver = BasicSolver::default();
        cnf.for_each_clause(|numbers| add_clause(&mut solver, numbers));
        let mut found = BTreeSet::new();
        while solver.solve_limited(&[]) == lbool::TRUE {
            let solution = cnf.decode_literals(&true_variables(&solver)).unwrap();
            assert!(found.insert(solution.values().to_vec()));
            let mut blocking_clause = Vec::new();
            for (index, &value) in solution.values().iter().enumerate() {
                if let Some(variable) = cnf.variable(index / 4, index % 4, value) {
                    blocking_clause.push(-variable);
                }
            }
            add_clause(&mut solver, &blocking_clause);
        }
        assert_eq!(found, expected);
    }
}

#[test]
fn the_clauses_are_those_that_are_written() {
    let text = fs::read_to_string("fixtures/variants/killer.sudoku").unwrap();
    let cnf = encode(&text.parse().unwrap(), false);
    let mut lines = Vec::new();
    let vars = cnf.for_each_clause(|numbers| {
        let words: Vec<String> = numbers.iter().chain(&[0]).map(i32::to_string).collect();
        lines.push(words.join(" "));
    });
    lines.insert(0, format!("p cnf {vars} {}", lines.len()));

    let mut dimacs = Vec::new();
    cnf.write(&mut dimacs).unwrap();
    let dimacs = String::from_utf8(dimacs).unwrap();
    let written: Vec<&str> = dimacs.lines().filter(|line| !line.starts_with('c')).collect();
    assert_eq!(lines, written);
}

#[test]
fn literals_that_are_no_model_are_refused() {
    let cnf = encode(&"1...............".parse().unwrap(), false);
    let literals = |grid: &str| -> Vec<i32> {
        (0..).zip(grid.bytes()).map(|(cell, digit)| 4 * cell + i32::from(digit - b'0')).collect()
    };
    let model = literals("1234341221434321");
    let with = |further: &[i32]| cnf.decode_literals(&[&model, further].concat());
    assert_eq!(with(&[1, -2, 0]).unwrap().to_string(), "1234341221434321");

    let message = |result: Result<_, sudoku_dimacs::DecodeError>| result.unwrap_err().to_string();
    assert!(message(with(&[-1])).contains("variable 1 is both true and false"));
    assert!(message(with(&[2])).contains("r1c1 has two values"));
    assert!(cnf.decode_literals(&model[..15]).is_err());
    assert!(cnf.decode_literals(&literals("2134342112434312")).is_err());
}
