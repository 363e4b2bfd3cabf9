//! The builtin solver's search on 9x9s, where it treats the usual houses apart from any further rule.

use std::ops::ControlFlow;

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use sudoku_dimacs::{Puzzle, Search, Shape, Solver};

use crate::backtracker;

/// The backtracker lists the classic solutions of a puzzle only if there are fewer than this.
const MAX_SOLUTIONS: usize = 1500;

/// Whether two cells, each a row and a column, have to differ under the rule.
fn must_differ(
    rule: &str,
    (row, column): (i32, i32),
    (other_row, other_column): (i32, i32),
) -> bool {
    let distances = [(row - other_row).abs(), (column - other_column).abs()];
    match rule {
        "diagonal-" => row == column && other_row == other_column,
        "anti-king" => distances == [1, 1],
        "anti-knight" => distances == [1, 2] || distances == [2, 1],
        "disjoint" => row % 3 == other_row % 3 && column % 3 == other_column % 3,
        _ => unreachable!("{rule} is not tested here"),
    }
}

fn obeys(rule: &str, grid: &[u16]) -> bool {
    let place = |cell: usize| (cell as i32 / 9, cell as i32 % 9);
    let repeats = |a: usize, b: usize| grid[a] == grid[b] && must_differ(rule, place(a), place(b));
    !(0..81).any(|a| (0..a).any(|b| repeats(a, b)))
}

fn puzzle(rule: &str, cells: &[u16]) -> Puzzle {
    Puzzle::new(Shape::new(3, 3).unwrap(), cells).unwrap().with_rules([rule]).unwrap()
}

fn listed_solutions(puzzle: &Puzzle) -> Vec<Vec<u16>> {
    let mut found = Vec::new();
    let count = Search::new(Solver::builtin()).enumerate(puzzle, |solution| {
        found.push(solution.values().to_vec());
        ControlFlow::Continue(())
    });
    count.unwrap();
    found.sort();
    found
}

#[test]
fn a_further_rule_keeps_just_the_classic_solutions_that_obey_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rule in ["diagonal-", "anti-king", "anti-knight", "disjoint"] {
        // This grid only supplies the givens.
        let grid = Search::new(Solver::builtin()).solve(&puzzle(rule, &[0; 81])).unwrap().unwrap();
        let mut cases_where_it_matters = 0;
        for _ in 0..30 {
            let mut cells = grid.values().to_vec();
            for cell in &mut cells {
                if rng.random_ratio(3, 5) {
                    *cell = 0;
                }
            }
            let has_typo = rng.random_ratio(1, 5);
            if has_typo {
                cells[rng.random_range(0..81)] = rng.random_range(1..=9);
            }

            let mut expected = backtracker::solutions(3, 3, &cells, MAX_SOLUTIONS);
            let classic_count = expected.len();
            if classic_count == MAX_SOLUTIONS {
                continue;
            }
            expected.retain(|solution| obeys(rule, solution));
            let found = listed_solutions(&puzzle(rule, &cells));
            assert_eq!(found, expected, "{rule}: {}", backtracker::line(&cells));
            cases_where_it_matters += usize::from(expected.len() < classic_count);
        }
        assert!(cases_where_it_matters >= 10, "{rule} mattered in {cases_where_it_matters} cases");
    }
}

#[test]
fn givens_that_clash_in_any_house_leave_no_solution() {
    // The second 1 is in the row, the column and the box of the first.
    for second in [8, 72, 10] {
        let mut cells = [0; 81];
        cells[0] = 1;
        cells[second] = 1;
        let puzzle = Puzzle::new(Shape::new(3, 3).unwrap(), &cells).unwrap();
        assert!(listed_solutions(&puzzle).is_empty(), "cell {second}");
    }
}
