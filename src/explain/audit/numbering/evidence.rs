//! A sample of a formula's clauses, and what it shows of the grid.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::fit::{DigitOrder, Fit};
use super::hidden_pairs::hidden_pairs;
use crate::encode::{LinearNumbering, StatedNumbering};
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

/// What a formula's clauses show of its variables.
pub(crate) struct Evidence {
    /// The variables of the positive unit clauses.
    pub(super) units: Vec<Var>,
    /// The clauses that have several literals. They are shuffled, because a sample at regular intervals
    /// could miss a whole kind of clause.
    clauses: Vec<Vec<Lit>>,
    /// The shapes that the grid may have, with the smaller and more usual first.
    shapes: Vec<Shape>,
    highest_var: usize,
}

impl Evidence {
    pub fn new(formula: &FormulaFile) -> Self {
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
        let highest_var = formula.size().vars;
        Self { units, clauses, shapes: possible_shapes(highest_var), highest_var }
    }

    /// The cells and values of the positive unit clauses.
    pub(super) fn givens(&self, numbering: LinearNumbering) -> impl Iterator<Item = (Cell, Value)> {
        self.units.iter().filter_map(move |&var| numbering.meaning(var))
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

    /// Which variables are helpers, and so which pairs are hidden, depends on the numbering.
    pub(super) fn sample_with_hidden_pairs(&self, numbering: LinearNumbering) -> Vec<Vec<Lit>> {
        let is_helper = |lit: Lit| numbering.meaning(lit.var()).is_none();
        let pairs = hidden_pairs(&self.clauses, is_helper, HIDDEN_PAIR_STEPS);
        [self.sample(), &pairs].concat()
    }

    /// The numbering on each small grid, and on each larger one for whose cell variables the formula has
    /// enough numbers.
    fn on_each_grid(&self, stated: &StatedNumbering) -> impl Iterator<Item = LinearNumbering> {
        let numberings = self.shapes.iter().filter_map(|&shape| stated.on_grid(shape).ok());
        numberings.take_while(|numbering| {
            numbering.shape().side() <= MAX_SMALL_SIDE || numbering.highest() <= self.highest_var
        })
    }

    pub(super) fn fit(&self, numbering: LinearNumbering) -> Fit {
        Fit::of(self.sample(), numbering, DigitOrder::USUAL)
    }

    /// How well the sample fits this numbering, with the shape that suits it best.
    pub(super) fn best_fit_in(&self, numbering: &StatedNumbering) -> Option<Fit> {
        Fit::best(self.sample(), self.on_each_grid(numbering), DigitOrder::USUAL)
    }

    /// How well the sample would fit if the variables that occur were renamed to 1, 2, 3 and so on. They
    /// are read in the standard order with each shape, and in the order of `audited`.
    pub(super) fn best_fit_without_gaps(&self, audited: LinearNumbering) -> Option<Fit> {
        let used: BTreeSet<Var> = self.clauses.iter().flatten().map(|lit| lit.var()).collect();
        let new_names: BTreeMap<Var, Var> =
            used.into_iter().zip((0..).map(Var::from_index)).collect();
        let rename = |lit: &Lit| new_names[&lit.var()].lit(lit.is_positive());
        let renamed: Vec<Vec<Lit>> =
            self.sample().iter().map(|clause| clause.iter().map(rename).collect()).collect();
        let standard = self.on_each_grid(&StatedNumbering::STANDARD);
        Fit::best(&renamed, standard.chain([audited.without_gaps()]), DigitOrder::USUAL)
    }

    /// How well the sample would fit if some of row, column and value were off by one, in any order.
    ///
    /// Renaming cannot show this for a formula that was simplified by its givens, as that has gaps of
    /// its own. It is `None` if all variables are cell variables, since none then lies beyond the grid.
    pub(super) fn best_fit_off_by_one(&self, audited: LinearNumbering) -> Option<Fit> {
        let mut vars = self.sample_vars().chain(self.units.iter().copied());
        if vars.all(|var| audited.meaning(var).is_some()) {
            return None;
        }
        let shifted = audited.off_by_one();
        let orders = DigitOrder::UNUSUAL.into_iter().chain([DigitOrder::USUAL]);
        let fits = orders.filter_map(|order| Fit::best(self.sample(), shifted.clone(), order));
        fits.max_by_key(Fit::score)
    }

    /// The numbering on each of the grids that fit best. If no clause shows a side,
    /// they are the small grids.
    pub fn on_likely_grids(&self, numbering: &StatedNumbering) -> Vec<LinearNumbering> {
        let mut grids: Vec<LinearNumbering> = self.on_each_grid(numbering).collect();
        let Some(best) = self.best_fit_in(numbering).filter(|best| best.natural > 0) else {
            grids.retain(|grid| grid.shape().side() <= MAX_SMALL_SIDE);
            return grids;
        };
        grids.retain(|grid| grid.shape().side() == best.shape.side());

        // With the side known, the pairs that helpers hide can show the boxes too.
        let sample = self.sample_with_hidden_pairs(grids[0]);
        let score = |&grid: &LinearNumbering| Fit::of(&sample, grid, DigitOrder::USUAL).score();
        let best_score = grids.iter().map(score).max();
        grids.retain(|grid| Some(score(grid)) == best_score);
        grids
    }

    /// Whether some variable is about the last quarter of the grid. A formula that numbers only a few
    /// open candidates seems to be about the first rows of any grid.
    pub fn reaches_last_rows(&self, numbering: LinearNumbering) -> bool {
        let is_in_last_quarter =
            |cell: Cell| 4 * cell.index() >= 3 * numbering.board().cell_count();
        let in_sample = self.sample_vars().filter_map(|var| numbering.meaning(var));
        in_sample.chain(self.givens(numbering)).any(|(cell, _)| is_in_last_quarter(cell))
    }
}

/// A side that has no boxes is that of a Latin square. No numbering has fewer than N³ numbers for side N.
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
