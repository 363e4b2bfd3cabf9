//! `sudoku-explain canonical`.

use predicates::str::contains;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::backtracker::{cells, line, pattern};
use crate::support::*;
use crate::symmetries::{least_image, random_image};

/// The native format states the box, and is never taken for a map of regions.
fn native(width: usize, height: usize, cells: &[u16]) -> String {
    let numbers: Vec<String> = cells.iter().map(u16::to_string).collect();
    format!("p {width} {height}\n{}\n", numbers.join(" "))
}

fn forms(width: usize, height: usize, puzzles: &[Vec<u16>]) -> Vec<Vec<u16>> {
    let input: String = puzzles.iter().map(|puzzle| native(width, height, puzzle)).collect();
    let printed = stdout(call("sudoku-explain canonical --format line", input).success());
    let forms: Vec<_> = printed.lines().map(cells).collect();
    assert_eq!(forms.len(), puzzles.len());
    forms
}

/// From empty to full. Every other puzzle is part of a valid grid, and the rest have any values.
fn random_puzzles(
    width: usize,
    height: usize,
    count: usize,
    rng: &mut ChaCha8Rng,
) -> Vec<Vec<u16>> {
    let side = (width * height) as u16;
    let mut puzzles = Vec::new();
    for index in 0..count {
        let share = index as f64 / (count - 1) as f64;
        let highest = rng.random_range(1..=side);
        let mut puzzle = random_image(width, height, &pattern(width, height), rng);
        for value in &mut puzzle {
            if !rng.random_bool(share) {
                *value = 0;
            } else if index % 2 == 0 {
                *value = rng.random_range(1..=highest);
            }
        }
        puzzles.push(puzzle);
    }
    puzzles
}

#[test]
fn the_form_is_the_least_over_every_symmetry() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (width, height, count) in [(2, 2, 600), (3, 2, 100), (2, 3, 100), (4, 1, 100), (1, 3, 50)] {
        let puzzles = random_puzzles(width, height, count, rng);
        for (puzzle, form) in puzzles.iter().zip(forms(width, height, &puzzles)) {
            assert_eq!(form, least_image(width, height, puzzle), "{width}x{height} {puzzle:?}");
        }
    }
}

#[test]
fn a_random_symmetry_does_not_change_the_form() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for (width, height) in [(3, 2), (4, 2), (2, 4), (3, 3), (5, 1)] {
        let puzzles = random_puzzles(width, height, 100, rng);
        let images: Vec<_> =
            puzzles.iter().map(|puzzle| random_image(width, height, puzzle, rng)).collect();
        let forms_of_puzzles = forms(width, height, &puzzles);
        assert_eq!(forms(width, height, &images), forms_of_puzzles);
        for (puzzle, form) in puzzles.iter().zip(&forms_of_puzzles) {
            let givens = |cells: &[u16]| cells.iter().filter(|&&value| value != 0).count();
            assert!(form <= puzzle && givens(form) == givens(puzzle), "{puzzle:?}");
        }
    }
}

/// No symmetry can make the least of all full grids any less.
#[test]
fn each_image_of_the_least_9x9_comes_back_to_it() {
    let least =
        cells("123456789456789123789123456214365897365897214897214365531642978642978531978531642");
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let images: Vec<_> = (0..10).map(|_| random_image(3, 3, &least, rng)).collect();
    assert_eq!(forms(3, 3, &images), vec![least; 10]);
}

#[test]
fn every_format_has_the_form_in_digits() {
    let form = line(&least_image(2, 2, &cells("12....1.2..3.3..")));
    let print = |format: &str| {
        let command = format!("sudoku-explain canonical --symbols abcd --format {format}");
        stdout(call(&command, "ab....a.b..c.c..\n").success())
    };
    for format in ["line", "grid", "box", "link"] {
        call("sudoku-explain show --format line", print(format)).stdout(lines(&[&form]));
    }
    let record = &json_lines(&print("json"))[0];
    assert_eq!(record["puzzle"], "ab....a.b..c.c..");
    assert_eq!(record["status"], "read");
    assert_eq!(record["canonical"], form.as_str());
    assert!(
        print("csv").ends_with(&format!(",canonical\n-,1,2x2,ab....a.b..c.c..,read,,,,,{form}\n"))
    );
}

#[test]
fn what_has_no_form_is_invalid() {
    let refuses = |flags: &str, input: &str, cause: &str| {
        let command = format!("sudoku-explain canonical {flags}");
        call(&command, input).code(2).stdout("invalid\n").stderr(contains(cause));
    };
    refuses("--rule diagonals", EMPTY_4X4, "variant rules");
    refuses("--box 5x2", &".".repeat(100), "up to side 9");
    refuses("", "12 12 3 4\n3 4 12 12\n. . . .\n. . . .\n", "pencil marks");
    // These givens clash under the usual box, and fit 2x3.
    refuses("", "1.......1...........................", "fit 2x3");
    let one_value_a_row: Vec<u16> = (0..81).map(|cell| cell / 9 + 1).collect();
    refuses("", &native(9, 1, &one_value_a_row), "too many to compare");
}
