//! Patterns that the givens of a new puzzle may have.

use crate::grid::{Board, Cell};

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

    fn image(self, board: &Board, cell: Cell) -> Cell {
        let (row, column) = board.row_and_column(cell);
        let last = board.rows() - 1;
        match self {
            Self::HalfTurn => board.cell(last - row, last - column),
            Self::QuarterTurn => board.cell(column, last - row),
            Self::Mirror => board.cell(row, last - column),
            Self::Diagonal => board.cell(column, row),
        }
    }
}

/// The cell and its images, which are given or blank together.
pub(super) fn orbit(
    symmetry: Option<Symmetry>,
    board: &Board,
    cell: Cell,
) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(cell), move |&previous| {
        let image = symmetry?.image(board, previous);
        if image == cell { None } else { Some(image) }
    })
}
