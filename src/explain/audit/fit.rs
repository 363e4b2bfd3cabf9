//! Which grid a formula speaks of, and whether it is numbered as we were told.
//!
//! A clause is *natural* if its literals have one sign and are about one cell, or one value in one house.
//! Most clauses over the cell variables are, but only under the right numbering and shape.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::encode::Numbering;
use crate::format::FormulaFile;
use crate::grid::{Puzzle, Shape};
use crate::sat::{Lit, Var};

/// A larger grid is audited only if its box is stated.
const MAX_SIDE: usize = 64;

/// So many literals are looked at.
const SAMPLE: usize = 60_000;

/// A formula fits only if at most this share of its variables are numbers that stand for nothing.
const MAX_UNUSED_PERCENT: usize = 12;

/// From a variable's three digits to its row, column and value.
type Order = fn(Shape, [usize; 3]) -> [usize; 3];

const USUAL_ORDER: Order = |_, digits| digits;

/// Swapping rows with columns changes no clause's nature, so those orders are left out.
const OTHER_ORDERS: [Order; 3] = [
    |_, [value, row, column]| [row, column, value],
    |_, [row, value, column]| [row, column, value],
    |shape, [region, place, value]| {
        let (width, height) = (shape.width(), shape.height());
        [region / height * height + place / width, region % height * width + place % width, value]
    },
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("its variables fit --numbering {0}")]
    Numbering(&'static str),
    #[error("its variables fit a grid of side {0}")]
    Side(usize),
    #[error("its variables fit no numbering: they start elsewhere, or leave other gaps")]
    Gaps,
    #[error("its variables fit no numbering: many are numbers that this one leaves unused")]
    UnusedNumbers,
    #[error(
        "its variables fit no numbering: they do not count through row, column and value in that order"
    )]
    Order,
    #[error(
        "its variables fit no numbering: few clauses are about one cell, or one value in one house"
    )]
    Nothing,
    #[error("its variables fit no numbering")]
    Unknown,
}

/// How well one reading of the variables explains some clauses.
#[derive(Clone, Copy)]
struct Fit {
    shape: Shape,
    natural: usize,
    /// The other clauses that have only cell variables.
    unnatural: usize,
}

impl Fit {
    fn of(clauses: &[Vec<Lit>], numbering: Numbering, order: Order, shape: Shape) -> Self {
        let place = |lit: &Lit| {
            let (cell, value) = numbering.meaning()(shape, lit.var())?;
            let (row, column) = shape.row_and_column(cell);
            let [row, column, value] = order(shape, [row, column, usize::from(value - 1)]);
            Some([value, row, column, shape.box_of(shape.cell(row, column))])
        };
        let mut fit = Self { shape, natural: 0, unnatural: 0 };
        for clause in clauses {
            let Some(places) = clause.iter().map(place).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let [value, row, column, region] =
                [0, 1, 2, 3].map(|i| places.iter().all(|p| p[i] == places[0][i]));
            let has_one_sign =
                clause.iter().all(|lit| lit.is_positive() == clause[0].is_positive());
            if has_one_sign && (row && column || value && (row || column || region)) {
                fit.natural += 1;
            } else {
                fit.unnatural += 1;
            }
        }
        fit
    }

    /// Of equally good shapes, it takes the first.
    fn best(clauses: &[Vec<Lit>], numbering: Numbering, order: Order, shapes: &[Shape]) -> Self {
        let fits = shapes.iter().rev().map(|&shape| Self::of(clauses, numbering, order, shape));
        fits.max_by_key(Self::weight).expect("there is a shape to try")
    }

    /// Some clauses are natural by chance under any shape, so they count only as far as nearly all are.
    fn weight(&self) -> u64 {
        let share = self.natural as f64 / (self.natural + self.unnatural).max(1) as f64;
        (self.natural as f64 * share.powi(4)) as u64
    }

    fn beats(&self, other: &Self) -> bool {
        self.natural >= self.unnatural && self.weight() > other.weight()
    }
}

/// What a formula's clauses show of its variables.
#[derive(Clone)]
pub(crate) struct Evidence {
    numbering: Numbering,
    /// The variables of the positive unit clauses.
    units: Vec<Var>,
    /// The clauses that have several literals, in random order. A regular sample could miss a whole kind.
    clauses: Vec<Vec<Lit>>,
    /// Those that it may have, with the smaller and more usual first.
    shapes: Vec<Shape>,
}

impl Evidence {
    pub fn new(formula: &FormulaFile, numbering: Numbering) -> Self {
        let (mut units, mut clauses) = (Vec::new(), Vec::new());
        for lits in formula.clauses() {
            match lits[..] {
                [lit] if lit.is_positive() => units.push(lit.var()),
                [] | [_] => {}
                _ => clauses.push(lits.to_vec()),
            }
        }
        clauses.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        let (highest, mut shapes) = (formula.size().vars, Vec::new());
        for side in (4..=MAX_SIDE).take_while(|side| *side <= 9 || side.pow(3) <= highest) {
            match Shape::usual(side) {
                Some(_) => shapes.extend(Shape::all_of_side(side)),
                None => shapes.extend(Shape::new(side, 1)),
            }
        }
        Self { numbering, units, clauses, shapes }
    }

    fn sample(&self) -> &[Vec<Lit>] {
        let mut literals = 0;
        let is_too_much = |lits: &Vec<Lit>| {
            literals += lits.len();
            literals > SAMPLE
        };
        &self.clauses[..self.clauses.iter().position(is_too_much).unwrap_or(self.clauses.len())]
    }

    /// The sample, and what helpers hide in a grid of this side.
    fn sample_for(&self, shape: Shape) -> Vec<Vec<Lit>> {
        let is_helper = |lit: Lit| self.numbering.meaning()(shape, lit.var()).is_none();
        [self.sample(), &hidden_pairs(&self.clauses, is_helper)].concat()
    }

    /// The sample as it would be if no number below the highest were unused.
    fn sample_without_gaps(&self) -> Vec<Vec<Lit>> {
        let used: BTreeSet<_> = self.clauses.iter().flatten().map(|lit| lit.var()).collect();
        let ranks: BTreeMap<_, _> = used.into_iter().zip((0..).map(Var::from_index)).collect();
        let rename = |lit: &Lit| ranks[&lit.var()].lit(lit.is_positive());
        self.sample().iter().map(|lits| lits.iter().map(rename).collect()).collect()
    }

    /// The shapes that fit best, of which there is at least one. If no clause shows a side, they are the
    /// small ones.
    pub fn likely_shapes(&self) -> Vec<Shape> {
        let best = Fit::best(self.sample(), self.numbering, USUAL_ORDER, &self.shapes);
        let mut shapes = self.shapes.clone();
        if best.natural == 0 {
            shapes.retain(|shape| shape.side() <= 9);
            return shapes;
        }
        shapes.retain(|shape| shape.side() == best.shape.side());
        let sample = self.sample_for(best.shape);
        let weight = |&shape: &Shape| Fit::of(&sample, self.numbering, USUAL_ORDER, shape).weight();
        let most = shapes.iter().map(weight).max();
        shapes.retain(|shape| Some(weight(shape)) == most);
        shapes
    }

    /// Why a formula that is wrong for this puzzle is more likely numbered in another way.
    ///
    /// It names another numbering or side only if the formula fits that in turn.
    pub fn misfit(&self, puzzle: &Puzzle, is_shape_stated: bool) -> Option<Misfit> {
        let misfit = self.likeliest_misfit(puzzle, is_shape_stated)?;
        let fits_as_advised = match misfit {
            Misfit::Numbering(_) => {
                let other = Self { numbering: self.other_numbering().0, ..self.clone() };
                if is_shape_stated {
                    other.reaches_last_rows(puzzle.shape())
                        && other.likeliest_misfit(puzzle, true).is_none()
                } else {
                    other.fits_likeliest_shape()
                }
            }
            Misfit::Side(_) => self.fits_likeliest_shape(),
            _ => return Some(misfit),
        };
        Some(if fits_as_advised { misfit } else { Misfit::Unknown })
    }

    fn fits_likeliest_shape(&self) -> bool {
        let shape = self.likely_shapes()[0];
        self.reaches_last_rows(shape)
            && self.likeliest_misfit(&Puzzle::empty(shape), false).is_none()
    }

    /// Whether some variable is about the last quarter of the grid. A formula that numbers only a few
    /// open candidates seems to be about the first rows of any grid.
    pub fn reaches_last_rows(&self, shape: Shape) -> bool {
        let vars =
            self.sample().iter().flatten().map(|lit| lit.var()).chain(self.units.iter().copied());
        let mut cells = vars.filter_map(|var| self.numbering.meaning()(shape, var));
        cells.any(|(cell, _)| 4 * cell.index() >= 3 * shape.area())
    }

    /// With its name in `--numbering`.
    fn other_numbering(&self) -> (Numbering, &'static str) {
        match self.numbering {
            Numbering::Decimal => (Numbering::Standard, "standard"),
            _ => (Numbering::Decimal, "decimal"),
        }
    }

    /// Whether many variables of the longer clauses are numbers that stand for nothing. A few may be slips.
    fn has_many_unused_numbers(&self, shape: Shape) -> bool {
        let vars: BTreeSet<Var> = self.sample().iter().flatten().map(|lit| lit.var()).collect();
        let unused = vars.iter().filter(|&&var| self.numbering.leaves_unused(shape, var)).count();
        let of_cells = vars.iter().filter_map(|&var| self.numbering.meaning()(shape, var)).count();
        100 * unused > MAX_UNUSED_PERCENT * (unused + of_cells)
    }

    fn likeliest_misfit(&self, puzzle: &Puzzle, is_shape_stated: bool) -> Option<Misfit> {
        let shape = puzzle.shape();
        let sample = self.sample();
        let (other, name) = self.other_numbering();
        let best = |sample, numbering| Fit::best(sample, numbering, USUAL_ORDER, &self.shapes);
        let (gapless, own) = (self.sample_without_gaps(), best(sample, self.numbering));
        let mut rivals = vec![
            (best(sample, other), Misfit::Numbering(name)),
            (best(&gapless, Numbering::Standard), Misfit::Gaps),
        ];
        let mut fit = Fit::of(sample, self.numbering, USUAL_ORDER, shape);
        if own.shape.side() != shape.side() {
            rivals.insert(0, (own, Misfit::Side(own.shape.side())));
        } else {
            // Other boxes than the stated ones are a fault of the clauses.
            fit = own;
        }
        let mut misfit = None;
        for (rival, cause) in rivals {
            if rival.beats(&fit) {
                (fit, misfit) = (rival, Some(cause));
            }
        }
        // Variant rules may well bring more clauses that are not natural.
        let is_unnatural = fit.natural < fit.unnatural && puzzle.is_classic();
        if misfit.is_some() {
            misfit
        } else if self.has_many_unused_numbers(shape) {
            Some(Misfit::UnusedNumbers)
        } else if is_unnatural || fit.natural == 0 && !is_shape_stated {
            Some(Misfit::Nothing)
        } else if self.has_other_order(shape) || self.has_transposed_givens(puzzle) {
            Some(Misfit::Order)
        } else {
            None
        }
    }

    /// Only the boxes tell the orders apart, so another has to explain most of what the usual one does not.
    fn has_other_order(&self, shape: Shape) -> bool {
        let sample = self.sample_for(shape);
        let shapes: Vec<_> = Shape::all_of_side(shape.side()).chain([shape]).collect();
        let unnatural = |order| Fit::best(&sample, self.numbering, order, &shapes).unnatural;
        OTHER_ORDERS.into_iter().any(|order| 2 * unnatural(order) < unnatural(USUAL_ORDER))
    }

    fn has_transposed_givens(&self, puzzle: &Puzzle) -> bool {
        let shape = puzzle.shape();
        let units = || self.units.iter().filter_map(|&var| self.numbering.meaning()(shape, var));
        let is_given_transposed = |(cell, value)| {
            let (row, column) = shape.row_and_column(cell);
            puzzle.given(shape.cell(column, row)) == Some(value)
        };
        units().all(is_given_transposed) && units().any(|(c, value)| puzzle.given(c) != Some(value))
    }
}

/// Binary clauses over cell variables that follow through chains of helpers. Most ways to write
/// at-most-one hide their pairs so.
fn hidden_pairs(clauses: &[Vec<Lit>], is_helper: impl Fn(Lit) -> bool) -> Vec<Vec<Lit>> {
    let mut implied = BTreeMap::<Lit, Vec<Lit>>::new();
    for lits in clauses {
        if let [a, b] = lits[..]
            && (is_helper(a) || is_helper(b))
        {
            implied.entry(!a).or_default().push(b);
            implied.entry(!b).or_default().push(a);
        }
    }
    let (mut pairs, mut steps) = (Vec::new(), 0..4 * SAMPLE);
    for &start in implied.keys().filter(|&&lit| lit.is_positive() && !is_helper(lit)) {
        let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some(lit) = open.pop() {
            for (&next, _) in implied.get(&lit).into_iter().flatten().zip(&mut steps) {
                if !is_helper(next) {
                    pairs.push(vec![!start, next]);
                } else if seen.insert(next) {
                    open.push(next);
                }
            }
        }
    }
    pairs
}
