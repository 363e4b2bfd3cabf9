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
        match self {
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        }
    }

    fn image(self, shape: Shape, cell: Cell) -> Cell {
        let (row, column) = shape.row_and_column(cell);
        let last = shape.side() - 1;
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
    std::iter::successors(Some(cell), move |&previous| {
        let image = symmetry?.image(shape, previous);
        if image == cell { None } else { Some(image) }
    })
}
