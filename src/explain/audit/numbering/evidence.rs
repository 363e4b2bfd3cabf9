//! A sample of a formula's clauses, and what it shows of the grid.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::fit::{DigitOrder, Fit};
use super::hidden_pairs::hidden_pairs;
use crate::encode::Numbering;
use crate::format::FormulaFile;
use crate::grid::{Cell, Shape, Value};
use crate::sat::{Lit, Var};

/// A smaller or a larger grid is audited only if its box is stated.
const MIN_SIDE: usize = 4;
const MAX_SIDE: usize = 64;

/// The sides up to this one are considered for every formula, however few variables it has.
const MAX_SMALL_SIDE: usize = 9;

/// The most literals that the sample holds.
const SAMPLE_LITERALS: usize = 60_000;

/// The most implications that are followed in search of hidden pairs.
const HIDDEN_PAIR_STEPS: usize = 4 * SAMPLE_LITERALS;

/// What a formula's clauses show of its variables, if those are read in one numbering.
#[derive(Clone)]
pub(crate) struct Evidence {
    numbering: Numbering,
    /// The variables of the positive unit clauses.
    units: Vec<Var>,
    /// The clauses that have several literals. They are shuffled, because a sample at regular intervals
    /// could miss a whole kind of clause.
    clauses: Vec<Vec<Lit>>,
    /// The shapes that the grid may have, with the smaller and more usual first.
    shapes: Vec<Shape>,
}

impl Evidence {
    pub fn new(formula: &FormulaFile, numbering: Numbering) -> Self {
        let mut units = Vec::new();
        let mut clauses = Vec::new();
        for clause in formula.clauses() {
            match clause[..] {
                [lit] if lit.is_positive() => units.push(lit.var()),
                [] | [_] => {}
                _ => clauses.push(clause.to_vec()),
            }
        }
        clauses.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        Self { numbering, units, clauses, shapes: possible_shapes(formula.size().vars) }
    }

    pub(super) fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The same clauses, read in another numbering.
    pub(super) fn read_in(&self, numbering: Numbering) -> Self {
        Self { numbering, ..self.clone() }
    }

    /// The cell and value that the variable stands for, if it is a cell variable.
    pub(super) fn meaning(&self, shape: Shape, var: Var) -> Option<(Cell, Value)> {
        self.numbering.meaning()(shape, var)
    }

    /// The cells and values of the positive unit clauses.
    pub(super) fn givens(&self, shape: Shape) -> impl Iterator<Item = (Cell, Value)> {
        self.units.iter().filter_map(move |&var| self.meaning(shape, var))
    }

    /// As many of the shuffled clauses as have [`SAMPLE_LITERALS`] literals or fewer between them.
    fn sample(&self) -> &[Vec<Lit>] {
        let mut literals = 0;
        for (index, clause) in self.clauses.iter().enumerate() {
            literals += clause.len();
            if literals > SAMPLE_LITERALS {
                return &self.clauses[..index];
            }
        }
        &self.clauses
    }

    /// The variable of each literal in the sample.
    pub(super) fn sample_vars(&self) -> impl Iterator<Item = Var> {
        self.sample().iter().flatten().map(|lit| lit.var())
    }

    /// Which variables are helpers, and so which pairs are hidden, depends on the shape's side.
    pub(super) fn sample_with_hidden_pairs(&self, shape: Shape) -> Vec<Vec<Lit>> {
        let is_helper = |lit: Lit| self.meaning(shape, lit.var()).is_none();
        let pairs = hidden_pairs(&self.clauses, is_helper, HIDDEN_PAIR_STEPS);
        [self.sample(), &pairs].concat()
    }

    /// How well the sample fits a grid of this shape.
    pub(super) fn fit(&self, shape: Shape) -> Fit {
        Fit::of(self.sample(), self.numbering, DigitOrder::USUAL, shape)
    }

    /// How well the sample fits this numbering, with the shape that suits it best.
    pub(super) fn best_fit_in(&self, numbering: Numbering) -> Fit {
        Fit::best(self.sample(), numbering, DigitOrder::USUAL, &self.shapes)
    }

    /// How well the sample would fit the standard numbering, if the variables that occur were renamed
    /// to 1, 2, 3 and so on.
    pub(super) fn best_fit_without_gaps(&self) -> Fit {
        let used: BTreeSet<Var> = self.clauses.iter().flatten().map(|lit| lit.var()).collect();
        let new_names: BTreeMap<Var, Var> =
            used.into_iter().zip((0..).map(Var::from_index)).collect();
        let rename = |lit: &Lit| new_names[&lit.var()].lit(lit.is_positive());
        let renamed: Vec<Vec<Lit>> =
            self.sample().iter().map(|clause| clause.iter().map(rename).collect()).collect();
        Fit::best(&renamed, Numbering::Standard, DigitOrder::USUAL, &self.shapes)
    }

    /// The shapes that fit best, of which there is at least one. If no clause shows a side, they are the
    /// small ones.
    pub fn likely_shapes(&self) -> Vec<Shape> {
        let best = self.best_fit_in(self.numbering);
        let mut shapes = self.shapes.clone();
        if best.natural == 0 {
            shapes.retain(|shape| shape.side() <= MAX_SMALL_SIDE);
            return shapes;
        }
        shapes.retain(|shape| shape.side() == best.shape.side());

        // With the side known, the pairs that helpers hide can show the boxes too.
        let sample = self.sample_with_hidden_pairs(best.shape);
        let score =
            |&shape: &Shape| Fit::of(&sample, self.numbering, DigitOrder::USUAL, shape).score();
        let best_score = shapes.iter().map(score).max();
        shapes.retain(|shape| Some(score(shape)) == best_score);
        shapes
    }

    /// Whether some variable is about the last quarter of the grid. A formula that numbers only a few
    /// open candidates seems to be about the first rows of any grid.
    pub fn reaches_last_rows(&self, shape: Shape) -> bool {
        let is_in_last_quarter = |cell: Cell| 4 * cell.index() >= 3 * shape.area();
        let in_sample = self.sample_vars().filter_map(|var| self.meaning(shape, var));
        in_sample.chain(self.givens(shape)).any(|(cell, _)| is_in_last_quarter(cell))
    }
}

/// The small shapes, and the larger ones for whose N³ cell variables the formula has enough numbers.
/// A side that has no boxes is that of a Latin square.
fn possible_shapes(highest_var: usize) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for side in MIN_SIDE..=MAX_SIDE {
        if side > MAX_SMALL_SIDE && side.pow(3) > highest_var {
            break;
        }
        match Shape::usual(side) {
            Some(_) => shapes.extend(Shape::all_of_side(side)),
            None => shapes.extend(Shape::new(side, 1)),
        }
    }
    shapes
}
