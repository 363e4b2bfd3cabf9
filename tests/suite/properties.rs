//! Seeded random tests.

use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku_dimacs::{Amo, Cnf, EncodeOptions, Encoding, Puzzle, Search, Shape, Solver};

use crate::backtracker;
use crate::layouts;
use crate::support::*;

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

/// Overwrites, inserts or removes a few bytes, mostly with ones that mean something to a parser.
fn mutate(original: &[u8], edits: &[(prop::sample::Index, u8, u8)]) -> Vec<u8> {
    const TELLING: &[u8] = b"0123456789 \n\n\r\t,;|.-+xcpsvAG#\"[]\xff\xe2";
    let mut bytes = original.to_vec();
    for &(place, kind, byte) in edits {
        let (at, byte) = (place.index(bytes.len()), TELLING[usize::from(byte) % TELLING.len()]);
        match kind % 4 {
            0 => bytes[at] = byte,
            1 => bytes.insert(at, byte),
            2 => drop(bytes.remove(at)),
            _ => bytes.truncate(at.max(12)),
        }
    }
    bytes
}

fn edits() -> impl Strategy<Value = Vec<(prop::sample::Index, u8, u8)>> {
    prop::collection::vec(any::<(prop::sample::Index, u8, u8)>(), 1..8)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_format_that_holds_a_grid_reads_back(
        (width, height, grid) in grids(&[
            (2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3), (5, 2), (4, 3), (3, 4), (6, 2), (4, 4),
            (8, 2), (5, 5), (9, 3), (7, 5), (6, 6), (9, 8),
        ]),
        format in select(&["line", "grid", "box"][..]),
    ) {
        let numbers: Vec<String> = grid.iter().map(u16::to_string).collect();
        let native = format!("p {width} {height}\n{}", numbers.join(" "));
        let text = stdout(builtin(&format!("--format {format}"), native).success());
        // Only a line has no way to show its boxes.
        let shape = Shape::new(width, height).unwrap();
        let read = layouts::read_with(text, (format == "line").then_some(shape), None);
        prop_assert_eq!(read, [Ok(Puzzle::new(shape, &grid).unwrap())]);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_mutated_file_gives_puzzles_or_errors(text in select(layouts::escargots()), edits in edits()) {
        prop_assert!(!layouts::read_with(mutate(text.as_bytes(), &edits), None, None).is_empty());
    }

    #[test]
    fn mutated_solver_output_gives_the_right_grid_or_none(
        output in select(vec![model(S), format!("SAT\n{}0\nSATISFIABLE\n", literals(S))]),
        edits in edits(),
    ) {
        let cnf = Cnf::new(&U.parse().unwrap(), EncodeOptions::default()).unwrap();
        if let Ok(solution) = cnf.decode(&mutate(output.as_bytes(), &edits)[..]) {
            prop_assert_eq!(solution.map(|grid| backtracker::line(grid.values())), Some(S.into()));
        }
    }
}
