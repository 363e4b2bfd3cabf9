//! Where a drawing puts each cell, and between which cells it has a thick line. Text and pictures both
//! go by this.

use crate::grid::{Board, Cell, Rules};

/// The most empty rows, or columns, that are drawn between two that have cells. This keeps the drawing
/// of `extra r1000c1000` small. It is more than a knight can jump, so no rule seems to reach across.
const MAX_GAP: usize = 3;

/// A board's cells in the rows and columns of a drawing, which count from 0.
///
/// Those are the board's own rows and columns, except that wide gaps are narrowed and that empty ones
/// at the edge are left out. Cells touch in the drawing just if they do on the board.
pub(super) struct DrawnBoard {
    board: Board,
    rows: DrawnAxis,
    columns: DrawnAxis,
    /// What lies at each position of the drawing, in row order.
    cells: Vec<Option<Cell>>,
    /// For each cell, the numbers of the boxes or regions that it lies in. It has several where the
    /// boxes of two grids overlap.
    regions_by_cell: Vec<Vec<usize>>,
}

/// The rows of a drawing, or its columns.
struct DrawnAxis {
    /// For each of the board's lines that has a cell, the line in which it is drawn.
    drawn_at: Vec<usize>,
    length: usize,
    has_narrowed_gap: bool,
}

impl DrawnAxis {
    /// `lines` has the row, or the column, of each cell.
    fn new(lines: impl Iterator<Item = usize>) -> Self {
        let mut lines: Vec<usize> = lines.collect();
        lines.sort_unstable();
        lines.dedup();
        let last = lines[lines.len() - 1];
        let mut axis = Self { drawn_at: vec![0; last + 1], length: 1, has_narrowed_gap: false };
        for pair in lines.windows(2) {
            let gap = pair[1] - pair[0] - 1;
            axis.has_narrowed_gap |= gap > MAX_GAP;
            axis.length += gap.min(MAX_GAP);
            axis.drawn_at[pair[1]] = axis.length;
            axis.length += 1;
        }
        axis
    }
}

impl DrawnBoard {
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board();
        let rows = DrawnAxis::new(board.positions().map(|(row, _)| row));
        let columns = DrawnAxis::new(board.positions().map(|(_, column)| column));
        let mut arrangement = Self {
            board: board.clone(),
            cells: vec![None; rows.length * columns.length],
            rows,
            columns,
            regions_by_cell: regions_by_cell(rules),
        };
        for cell in board.cells() {
            let (row, column) = arrangement.position_of(cell);
            arrangement.cells[row * arrangement.columns.length + column] = Some(cell);
        }
        arrangement
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn rows(&self) -> usize {
        self.rows.length
    }

    pub fn columns(&self) -> usize {
        self.columns.length
    }

    /// Whether there is a cell at every position.
    pub fn is_rectangle(&self) -> bool {
        self.cells.len() == self.board.cell_count()
    }

    /// Whether some cells are drawn closer together than they lie.
    pub fn has_narrowed_gap(&self) -> bool {
        self.rows.has_narrowed_gap || self.columns.has_narrowed_gap
    }

    /// The row and column in which the cell is drawn.
    pub fn position_of(&self, cell: Cell) -> (usize, usize) {
        let (row, column) = self.board.row_and_column(cell);
        (self.rows.drawn_at[row], self.columns.drawn_at[column])
    }

    /// `None` in a hole or a gap, and outside the drawing. Callers step above the first row or left of
    /// the first column with `wrapping_sub`, which also lands outside.
    pub fn cell_at(&self, row: usize, column: usize) -> Option<Cell> {
        if row >= self.rows() || column >= self.columns() {
            return None;
        }
        self.cells[row * self.columns() + column]
    }

    /// What lies above and below the top edge of this position.
    pub fn across_top(&self, row: usize, column: usize) -> [Option<Cell>; 2] {
        [self.cell_at(row.wrapping_sub(1), column), self.cell_at(row, column)]
    }

    /// What lies to the left and to the right of the left edge of this position.
    pub fn across_left(&self, row: usize, column: usize) -> [Option<Cell>; 2] {
        [self.cell_at(row, column.wrapping_sub(1)), self.cell_at(row, column)]
    }

    /// Whether the outline of the cells, or the border of a box or region, runs between two positions.
    /// There is no border between two cells that are in no region.
    pub fn is_border(&self, pair: [Option<Cell>; 2]) -> bool {
        match pair {
            [Some(first), Some(second)] => {
                self.regions_by_cell[first.index()] != self.regions_by_cell[second.index()]
            }
            [None, None] => false,
            _ => true,
        }
    }
}

fn regions_by_cell(rules: &Rules) -> Vec<Vec<usize>> {
    let mut numbers = vec![Vec::new(); rules.board().cell_count()];
    for (number, region) in rules.region_cells().iter().enumerate() {
        for cell in region {
            numbers[cell.index()].push(number);
        }
    }
    numbers
}
