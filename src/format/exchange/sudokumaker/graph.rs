//! Lines as a graph, in which two cells are joined if they follow each other on a line.
//!
//! SudokuMaker stores a line with a branch as several lines, so for some rules, lines that share a cell
//! count as one line.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use crate::grid::Coordinates;

#[derive(Default)]
pub(super) struct Graph {
    /// In the order in which the lines first name them.
    cells: Vec<Coordinates>,
    neighbours: HashMap<Coordinates, Vec<Coordinates>>,
}

impl Graph {
    pub fn of(lines: &[Vec<Coordinates>]) -> Self {
        let mut graph = Self::default();
        for &cell in lines.iter().flatten() {
            if let Entry::Vacant(entry) = graph.neighbours.entry(cell) {
                entry.insert(Vec::new());
                graph.cells.push(cell);
            }
        }
        let mut steps = HashSet::new();
        for step in lines.iter().flat_map(|line| line.windows(2)) {
            let from = step[0];
            let to = step[1];
            let is_new = steps.insert((from.min(to), from.max(to)));
            if is_new && from != to {
                graph.neighbours.entry(from).or_default().push(to);
                graph.neighbours.entry(to).or_default().push(from);
            }
        }
        graph
    }

    fn degree(&self, cell: Coordinates) -> usize {
        self.neighbours[&cell].len()
    }

    pub fn has_branch(&self) -> bool {
        self.cells.iter().any(|&cell| self.degree(cell) > 2)
    }

    /// Whether one of [`Self::walks`] is a plain line, with no branch and no loop.
    pub fn is_plain_line(&self, walk: &[Coordinates]) -> bool {
        self.degree(walk[0]) < 2 && walk.iter().all(|&cell| self.degree(cell) <= 2)
    }

    /// For each connected part, a way through all its cells. It starts at an end if there is one, and
    /// goes back on itself where it has to.
    pub fn walks(&self) -> Vec<Vec<Coordinates>> {
        let ends = self.cells.iter().filter(|&&cell| self.degree(cell) < 2);
        let mut seen = HashSet::new();
        let mut walks = Vec::new();
        for &start in ends.chain(&self.cells) {
            if !seen.contains(&start) {
                walks.push(self.walk_from(start, &mut seen, |_, _| true));
            }
        }
        walks
    }

    /// The pieces into which a connected part falls, if only the steps that pass the test are kept.
    pub fn pieces(
        &self,
        part: &[Coordinates],
        keeps: impl Fn(Coordinates, Coordinates) -> bool,
    ) -> Vec<Vec<Coordinates>> {
        let mut seen = HashSet::new();
        let mut pieces = Vec::new();
        for &start in part {
            if !seen.contains(&start) {
                pieces.push(self.walk_from(start, &mut seen, &keeps));
            }
        }
        pieces
    }

    /// The cells that a depth-first search passes, also when it backtracks, up to the last new one.
    fn walk_from(
        &self,
        start: Coordinates,
        seen: &mut HashSet<Coordinates>,
        may_step: impl Fn(Coordinates, Coordinates) -> bool,
    ) -> Vec<Coordinates> {
        seen.insert(start);
        let mut walk = vec![start];
        let mut length_at_last_new_cell = 1;
        let mut stack = vec![(start, self.neighbours[&start].iter())];
        while let Some((cell, untried)) = stack.last_mut() {
            let next = untried.find(|&&next| may_step(*cell, next) && !seen.contains(&next));
            if let Some(&next) = next {
                seen.insert(next);
                stack.push((next, self.neighbours[&next].iter()));
                walk.push(next);
                length_at_last_new_cell = walk.len();
            } else {
                stack.pop();
                if let Some(&(previous, _)) = stack.last() {
                    walk.push(previous);
                }
            }
        }
        walk.truncate(length_at_last_new_cell);
        walk
    }
}
