//! Seeded random tests.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sudoku_dimacs::{Amo, Cnf, EncodeOptions, Encoding, Puzzle, Search, Shape, Solver, Uniqueness};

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

/// A puzzle, as the values that each cell may hold.
#[derive(Clone, Debug)]
struct Marks {
    width: usize,
    height: usize,
    cells: Vec<Vec<u16>>,
}

/// A full grid that the backtracker finds from a random first row, so that not all are relabellings
/// of one pattern. About half of its cells are blank, a few have pencil marks, and now and then a
/// given is wrong.
fn puzzles() -> impl Strategy<Value = Marks> {
    let shapes = &[(1, 1), (2, 1), (1, 3), (2, 2), (5, 1), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)];
    let fates = prop::collection::vec((0..100u16, any::<u16>()), 81);
    (grids(shapes), any::<prop::sample::Index>(), fates).prop_map(
        |((width, height, grid), pick, fates)| {
            let side = width * height;
            let start: Vec<u16> = grid
                .iter()
                .enumerate()
                .map(|(i, &v)| v * u16::from(i < side || fates[i].1 % 5 == 0))
                .collect();
            let grid = pick.get(&backtracker::solutions(width, height, &start, 20)).clone();
            let all = || 1..=side as u16;
            let cell = |(value, (fate, bits)): (u16, (u16, u16))| match fate {
                0 => vec![value % side as u16 + 1],
                1..8 => all().filter(|&other| other == value || (bits >> other) & 1 == 1).collect(),
                8..60 => all().collect(),
                _ => vec![value],
            };
            Marks { width, height, cells: grid.into_iter().zip(fates).map(cell).collect() }
        },
    )
}

impl Marks {
    /// `None` if there are too many to list.
    fn solutions(&self, most: usize) -> Option<Vec<Vec<u16>>> {
        let givens: Vec<u16> =
            self.cells.iter().map(|c| if c.len() == 1 { c[0] } else { 0 }).collect();
        let mut all = backtracker::solutions(self.width, self.height, &givens, most);
        let is_whole = all.len() < most;
        all.retain(|grid| grid.iter().zip(&self.cells).all(|(value, cell)| cell.contains(value)));
        is_whole.then_some(all)
    }

    fn puzzle(&self) -> Puzzle {
        let side = (self.width * self.height) as u16;
        let marks =
            self.cells.iter().flat_map(|cell| (1..=side).map(|v| v * u16::from(cell.contains(&v))));
        let shape = Shape::new(self.width, self.height).ok();
        let text = backtracker::line(&marks.collect::<Vec<_>>());
        layouts::read_with(text, shape, None).remove(0).unwrap()
    }

    fn assert_solved_by(
        &self,
        mut search: Search,
        jobs: usize,
        most: usize,
    ) -> Result<(), TestCaseError> {
        let expected = self.solutions(most).ok_or(TestCaseError::reject("too many solutions"))?;
        search.jobs = jobs.try_into().unwrap();
        let (puzzle, mut found) = (self.puzzle(), Vec::new());
        let count = search.enumerate(&puzzle, |solution| {
            found.push(solution.values().to_vec());
            ControlFlow::Continue(())
        });
        found.sort();
        prop_assert_eq!(count.unwrap(), expected.len() as u64);
        prop_assert_eq!(&found, &expected);
        let samples = match search.uniqueness(&puzzle).unwrap() {
            Uniqueness::Unsolvable => vec![],
            Uniqueness::Unique(only) => vec![only],
            Uniqueness::Multiple(first, second) => vec![first, second],
        };
        prop_assert_eq!(samples.len(), expected.len().min(2));
        prop_assert!(samples.iter().all(|grid| expected.iter().any(|e| e == grid.values())));
        prop_assert_eq!(
            layouts::read_with(puzzle.to_string(), Some(puzzle.shape()), None),
            [Ok(puzzle)]
        );
        Ok(())
    }
}

fn search_with(solver: Solver) -> impl Strategy<Value = Search> {
    use Encoding::*;
    let encodings = select(&[Minimal, Efficient, Extended, Reduced, Triad][..]);
    (encodings, select(&[Amo::Auto, Amo::Pairwise, Amo::Sequential][..])).prop_map(
        move |(encoding, amo)| {
            let mut search = Search::new(solver.clone());
            (search.options.encoding, search.options.amo) = (encoding, Some(amo));
            search
        },
    )
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_lookahead_agrees_with_a_backtracker(marks in puzzles(), jobs in 1..4usize) {
        marks.assert_solved_by(Search::new(Solver::builtin()), jobs, 6000)?;
    }

    /// The regions are the boxes with two cells traded. Their solutions are among the Latin squares.
    #[test]
    fn the_lookahead_agrees_with_a_backtracker_on_jigsaws(
        (width, height, mut grid) in grids(&[(2, 2), (3, 2), (3, 3)]),
        blanks in prop::collection::vec(0..100u8, 81),
        trade in any::<[prop::sample::Index; 2]>(),
    ) {
        let side = width * height;
        let mut regions: Vec<_> = (0..side * side).map(|i| i / side / height * height + i % side / width).collect();
        let a = trade[0].index(grid.len());
        regions.swap(a, *trade[1].get(&(0..grid.len()).filter(|&b| grid[b] == grid[a]).collect::<Vec<_>>()));
        for (value, fate) in grid.iter_mut().zip(blanks) {
            *value *= u16::from(fate >= 50);
        }
        let mut expected = backtracker::solutions(side, 1, &grid, 20_000);
        prop_assume!(expected.len() < 20_000);
        expected.retain(|values| regions.iter().zip(values).collect::<BTreeSet<_>>().len() == grid.len());
        let map = format!("regions {}", regions.iter().map(usize::to_string).collect::<String>());
        let puzzle = Puzzle::new(Shape::new(width, height).unwrap(), &grid).unwrap().with_rules([map]).unwrap();
        let count = Search::new(Solver::builtin()).enumerate(&puzzle, |_| ControlFlow::Continue(()));
        prop_assert_eq!(count.unwrap(), expected.len() as u64);
    }

    #[test]
    fn the_builtin_solver_agrees_with_a_backtracker(
        marks in puzzles(), search in search_with(Solver::builtin()), jobs in 1..4usize,
    ) {
        marks.assert_solved_by(search, jobs, 3000)?;
    }
}

#[test]
fn an_external_solver_agrees_with_a_backtracker() {
    if installed("cadical") {
        let searches = search_with(Solver::find("cadical").unwrap());
        proptest!(seeded(60), |(marks in puzzles(), search in searches, jobs in 1..4usize)| {
            marks.assert_solved_by(search, jobs, 150)?;
        });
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
    fn a_file_with_one_byte_changed_gives_an_error_or_differs_in_one_row(
        text in select(layouts::escargots()), (place, byte) in any::<(prop::sample::Index, u8)>(),
    ) {
        let sound = layouts::read_with(&*text, None, None);
        prop_assert_eq!(sound, [Ok(Puzzle::new(Shape::new(3, 3).unwrap(), &backtracker::cells(ESCARGOT)).unwrap())]);

        let items = layouts::read_with(mutate(text.as_bytes(), &[(place, 0, byte)]), None, None);
        if let [Ok(puzzle)] = &items[..] {
            let (read, written) = (puzzle.givens(), backtracker::cells(ESCARGOT));
            prop_assert_eq!(read.len(), written.len());
            // A separator that takes the place of a value moves the rest of its row.
            prop_assert!(read.chunks(9).zip(written.chunks(9)).filter(|(a, b)| a != b).count() <= 1);
        } else {
            prop_assert!(items.iter().any(Result::is_err));
        }
    }

    #[test]
    fn mutated_solver_output_gives_the_right_grid_or_none(
        output in select(vec![model(S), format!("SAT\n{}0\nSATISFIABLE\n", literals(S))]),
        edits in edits(),
    ) {
        let cnf = Cnf::new(&U.parse().unwrap(), EncodeOptions::default()).unwrap();
        let decode = |bytes: &[u8]| {
            let solution = cnf.decode(bytes).ok()?;
            Some(solution.map(|grid| backtracker::line(grid.values())))
        };
        let right = Some(Some(S.to_owned()));
        prop_assert_eq!(&decode(output.as_bytes()), &right);
        prop_assert_eq!(&decode(format!("c a comment\n{output}").as_bytes()), &right);

        let after_edits = decode(&mutate(output.as_bytes(), &edits));
        prop_assert!(after_edits.is_none() || after_edits == right, "{:?}", after_edits);
    }
}
