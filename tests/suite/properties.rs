//! Seeded random tests.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku_dimacs::{Amo, Encoding, Puzzle, Search, Shape, Solver};

use crate::backtracker;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A relabelled full grid of one of the shapes.
pub fn grids(shapes: &'static [(usize, usize)]) -> impl Strategy<Value = (usize, usize, Vec<u16>)> {
    select(shapes).prop_flat_map(|(width, height)| {
        let labels = Just((1..=(width * height) as u16).collect::<Vec<_>>()).prop_shuffle();
        labels.prop_map(move |labels| {
            let pattern = backtracker::pattern(width, height);
            (width, height, pattern.iter().map(|&value| labels[usize::from(value) - 1]).collect())
        })
    })
}

/// Such a grid with about half of its cells blank, and now and then a wrong given.
fn puzzles() -> impl Strategy<Value = (usize, usize, Vec<u16>)> {
    let shapes = &[(1, 1), (2, 1), (1, 3), (2, 2), (5, 1), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)];
    let fates = prop::collection::vec(0..100u16, 81);
    (grids(shapes), fates).prop_map(|((width, height, grid), fates)| {
        let cell = |(value, fate)| match fate {
            0 => value % (width * height) as u16 + 1,
            1..58 => 0,
            _ => value,
        };
        (width, height, grid.into_iter().zip(fates).map(cell).collect())
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn enumeration_agrees_with_a_backtracker(
        (width, height, cells) in puzzles(),
        encoding in select(&[
            Encoding::Minimal, Encoding::Efficient, Encoding::Extended, Encoding::Reduced, Encoding::Triad,
        ][..]),
        amo in select(&[Amo::Auto, Amo::Pairwise, Amo::Sequential][..]),
    ) {
        let expected = backtracker::solutions(width, height, &cells, 3000);
        prop_assume!(expected.len() < 3000);
        let mut search = Search::new(Solver::builtin());
        search.options.encoding = encoding;
        search.options.amo = Some(amo);
        let puzzle = Puzzle::new(Shape::new(width, height).unwrap(), &cells).unwrap();
        let mut found = Vec::new();
        let count = search.enumerate(&puzzle, |solution| {
            found.push(solution.values().to_vec());
            ControlFlow::Continue(())
        });
        found.sort();
        prop_assert_eq!(count.unwrap(), expected.len() as u64);
        prop_assert_eq!(found, expected);
    }
}
