//! Which grid a formula speaks of.
//!
//! A clause is *natural* if its literals have one sign and are about one cell, or one value in one house.
//! Most clauses over the cell variables are, but only under the right numbering and shape.

use crate::encode::Numbering;
use crate::format::Dimacs;
use crate::grid::{Cell, Shape, Value};
use crate::sat::Lit;

/// A larger grid is audited only if its box is stated.
const MAX_SIDE: usize = 64;

/// The other orders in which a formula may count through row, column and value.
const OTHER_ORDERS: [[usize; 3]; 2] = [[1, 2, 0], [0, 2, 1]];

#[derive(Debug, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("its variables fit --numbering {0}")]
    Numbering(&'static str),
    #[error(
        "its variables fit no numbering: they do not count through row, column and value in that order"
    )]
    Order,
    #[error("its variables fit no numbering of a Sudoku grid; if they should, give --box")]
    Nothing,
}

struct Reading {
    numbering: Numbering,
    shape: Shape,
    order: [usize; 3],
}

impl Reading {
    /// The natural clauses, and all that have several literals and only cell variables.
    fn score(&self, clauses: &[Vec<Lit>]) -> (usize, usize) {
        let (shape, meaning) = (self.shape, self.numbering.meaning());
        let place = |lit: &Lit| {
            let (cell, value): (Cell, Value) = meaning(shape, lit.var())?;
            let (row, column) = shape.row_and_column(cell);
            let [row, column, value] = self.order.map(|i| [row, column, usize::from(value - 1)][i]);
            Some([value, row, column, shape.box_of(shape.cell(row, column))])
        };
        let (mut natural, mut all) = (0, 0);
        for clause in clauses {
            let Some(places) = clause.iter().map(place).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let [value, row, column, region] =
                [0, 1, 2, 3].map(|i| places.iter().all(|p| p[i] == places[0][i]));
            let has_one_sign =
                clause.iter().all(|lit| lit.is_positive() == clause[0].is_positive());
            let is_local = row && column || value && (row || column || region);
            natural += usize::from(has_one_sign && is_local);
            all += 1;
        }
        (natural, all)
    }
}

/// Some clauses are natural by chance under any shape, so they count only as far as nearly all are.
fn weight((natural, all): (usize, usize)) -> u64 {
    (natural as f64 * (natural as f64 / all.max(1) as f64).powi(4)) as u64
}

/// The shape under which most clauses are natural, unless `stated` is one. Variant rules may well
/// bring more clauses that are not.
pub(crate) fn shape_of(
    formula: &Dimacs,
    numbering: Numbering,
    stated: Option<Shape>,
    has_rules: bool,
) -> Result<Shape, Misfit> {
    let clauses: Vec<_> =
        formula.clauses().map(|(_, lits)| lits).filter(|lits| lits.len() > 1).collect();
    let sides = (2..).take_while(|side: &usize| *side <= 9 || side.pow(3) <= formula.size().0);
    let shapes = sides.take(MAX_SIDE - 1).flat_map(Shape::all_of_side);
    let shapes: Vec<_> = stated.map_or_else(|| shapes.collect(), |shape| vec![shape]);
    let best = |numbering, order| {
        let scores = shapes
            .iter()
            .map(|&shape| (Reading { numbering, shape, order }.score(&clauses), shape));
        scores.rev().max_by_key(|&(score, _)| weight(score))
    };
    let ((natural, all), shape) = best(numbering, [0, 1, 2]).ok_or(Misfit::Nothing)?;
    let (other, name) = match numbering {
        Numbering::Decimal => (Numbering::Standard, "standard"),
        _ => (Numbering::Decimal, "decimal"),
    };
    let fits_better = |order| Reading { numbering, shape, order }.score(&clauses).0 > natural;
    if best(other, [0, 1, 2]).is_some_and(|(score, _)| weight(score) > weight((natural, all))) {
        Err(Misfit::Numbering(name))
    } else if !has_rules && OTHER_ORDERS.into_iter().any(fits_better) {
        Err(Misfit::Order)
    } else if 2 * natural < all && !has_rules || natural == 0 && stated.is_none() {
        Err(Misfit::Nothing)
    } else {
        Ok(shape)
    }
}
