//! Lines as a graph, in which two cells are joined if they follow each other on a line.
//!
//! SudokuMaker stores a line with a branch as several lines, so for some rules all that share a cell are one.

use std::collections::{HashMap, HashSet};

use crate::grid::Place;

#[derive(Default)]
pub(super) struct Graph {
    /// In the order in which the lines first name them.
    cells: Vec<Place>,
    neighbours: HashMap<Place, Vec<Place>>,
}

impl Graph {
    pub fn of(lines: &[Vec<Place>]) -> Self {
        let mut graph = Self::default();
        for &cell in lines.iter().flatten() {
            if graph.neighbours.insert(cell, Vec::new()).is_none() {
                graph.cells.push(cell);
            }
        }
        let mut steps = HashSet::new();
        for step in lines.iter().flat_map(|line| line.windows(2)) {
            let (a, b) = (step[0], step[1]);
            if a != b && steps.insert((a.min(b), a.max(b))) {
                graph.neighbours.entry(a).or_default().push(b);
                graph.neighbours.entry(b).or_default().push(a);
            }
        }
        graph
    }

    fn degree(&self, cell: Place) -> usize {
        self.neighbours[&cell].len()
    }

    pub fn has_branch(&self) -> bool {
        self.cells.iter().any(|&cell| self.degree(cell) > 2)
    }

    /// Whether one of [`Self::walks`] is a plain line, with no branch and no loop.
    pub fn is_plain_line(&self, walk: &[Place]) -> bool {
        self.degree(walk[0]) < 2 && walk.iter().all(|&cell| self.degree(cell) <= 2)
    }

    /// For each connected part, a way through all its cells. It starts at an end if there is one, and
    /// goes back on itself where it has to.
    pub fn walks(&self) -> Vec<Vec<Place>> {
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
    pub fn pieces(&self, part: &[Place], keeps: impl Fn(Place, Place) -> bool) -> Vec<Vec<Place>> {
        let mut seen = HashSet::new();
        let mut pieces = Vec::new();
        for &start in part {
            if !seen.contains(&start) {
                pieces.push(self.walk_from(start, &mut seen, &keeps));
            }
        }
        pieces
    }

    /// A depth-first search, with its ways back, up to the last cell that it finds.
    fn walk_from(
        &self,
        start: Place,
        seen: &mut HashSet<Place>,
        may_step: impl Fn(Place, Place) -> bool,
    ) -> Vec<Place> {
        seen.insert(start);
        let mut walk = vec![start];
        let mut needed = 1;
        let mut stack = vec![(start, self.neighbours[&start].iter())];
        while let Some((cell, untried)) = stack.last_mut() {
            if let Some(&next) =
                untried.find(|&&next| may_step(*cell, next) && !seen.contains(&next))
            {
                seen.insert(next);
                stack.push((next, self.neighbours[&next].iter()));
                walk.push(next);
                needed = walk.len();
            } else {
                stack.pop();
                walk.extend(stack.last().map(|&(back, _)| back));
            }
        }
        walk.truncate(needed);
        walk
    }
}
