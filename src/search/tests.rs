//! The handover from the lookahead to BatSat. It is tested here because only unit tests give the
//! lookahead so few nodes that small puzzles reach it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::parallel::lock;
use crate::{Puzzle, Search, Shape, Solver};

#[path = "../../tests/suite/backtracker.rs"]
#[expect(dead_code, reason = "the suite uses more of it")]
mod backtracker;

const CASES: u32 = 100;

/// A puzzle with more solutions than this is passed over.
const MAX_SOLUTIONS: usize = 2500;

/// Each is a box's width and height, and the percentage of blanks that leaves many solutions.
const SHAPES: [(usize, usize, u8); 6] =
    [(2, 2, 95), (5, 1, 85), (3, 2, 80), (2, 3, 80), (4, 2, 68), (3, 3, 62)];

/// The solutions in sorted order, and whether BatSat was given a formula.
fn list_solutions(puzzle: &Puzzle, jobs: usize) -> (Vec<Vec<u16>>, bool) {
    let mut search = Search::new(Solver::builtin());
    search.jobs = jobs.try_into().unwrap();
    search.stats = Some(Default::default());
    let mut solutions = Vec::new();
    let count = search.enumerate(puzzle, |solution| {
        solutions.push(solution.values().to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(count.unwrap(), solutions.len() as u64);
    solutions.sort();
    let formulas = lock(search.stats.as_ref().unwrap()).formulas;
    (solutions, formulas > 0)
}

#[test]
fn no_solution_is_lost_or_repeated_when_batsat_takes_over() {
    let config = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let handovers = AtomicU32::new(0);
    proptest!(config, |(
        (width, height, percent_blank) in select(&SHAPES[..]),
        fates in prop::collection::vec(0..100u8, 81),
        typo in prop::option::weighted(0.2, any::<Index>()),
        jobs in 1..4usize,
    )| {
        let mut cells = backtracker::pattern(width, height);
        for (cell, fate) in cells.iter_mut().zip(fates) {
            if fate < percent_blank {
                *cell = 0;
            }
        }
        if let Some(place) = typo {
            *place.get_mut(&mut cells) = 1;
        }
        let expected = backtracker::solutions(width, height, &cells, MAX_SOLUTIONS);
        prop_assume!(expected.len() < MAX_SOLUTIONS);

        let puzzle = Puzzle::new(Shape::new(width, height).unwrap(), &cells).unwrap();
        let (found, was_handed_over) = list_solutions(&puzzle, jobs);
        prop_assert_eq!(found, expected);
        handovers.fetch_add(u32::from(was_handed_over), Relaxed);
    });
    let handovers = handovers.into_inner();
    assert!(handovers > CASES / 4, "only {handovers} cases reached BatSat");
}

/// The lookahead has so few nodes here that any guessing would hand the puzzle to BatSat.
#[test]
fn a_value_without_a_place_is_noticed_even_in_a_tiny_grid() {
    let empty = Puzzle::new(Shape::new(2, 2).unwrap(), &[0; 16]).unwrap();
    let no_four_in_last_row = empty.with_rules(["candidates 1 2 3 r4c1 r4c2 r4c3 r4c4"]).unwrap();
    let (solutions, was_handed_over) = list_solutions(&no_four_in_last_row, 1);
    assert!(solutions.is_empty());
    assert!(!was_handed_over);
}
