//! Patterns that the givens of a new puzzle may have.

use crate::grid::{Cell, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    HalfTurn,
    QuarterTurn,
    /// Left to right.
    Mirror,
    /// Across the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    pub const ALL: [Self; 4] = [Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal];

    pub fn name(self) -> &'static str {
        ["half-turn", "quarter-turn", "mirror", "diagonal"][self as usize]
    }

    fn image(self, shape: Shape, cell: Cell) -> Cell {
        let ((row, column), last) = (shape.row_and_column(cell), shape.side() - 1);
        match self {
            Self::HalfTurn => shape.cell(last - row, last - column),
            Self::QuarterTurn => shape.cell(column, last - row),
            Self::Mirror => shape.cell(row, last - column),
            Self::Diagonal => shape.cell(column, row),
        }
    }
}

/// The cell and its images, which are given or blank together.
pub(super) fn orbit(
    symmetry: Option<Symmetry>,
    shape: Shape,
    cell: Cell,
) -> impl Iterator<Item = Cell> {
    let next =
        move |&last: &Cell| Some(symmetry?.image(shape, last)).filter(|&image| image != cell);
    std::iter::successors(Some(cell), next)
}
