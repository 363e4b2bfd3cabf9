//! A killer on a terminal: a wall around each cage, with its total in the top left.

use std::borrow::Cow;

use super::arrangement::DrawnBoard;
use super::drawing::{Drawing, Junction, end_line};
use super::sketch::board_lines;
use crate::grid::{Cell, Rule};

/// Follows a drawing with cages. The reader refuses a file with this line, and so cannot take the
/// drawing for a puzzle without cages.
const LEGEND: &str = "rule killer: each cage has solid walls, and its total at the top";

/// Pushes the drawing, with a wall around each cage that can be drawn.
pub(crate) fn push_with_cages(out: &mut String, drawing: &Drawing) {
    CagedGrid::new(drawing).push(out);
}

/// As [`push_with_cages`], and then the lines of the board and the rules that the drawing does not show.
pub(crate) fn push_with_rules(out: &mut String, drawing: &Drawing) {
    let grid = CagedGrid::new(drawing);
    grid.push(out);
    for line in board_lines(drawing.puzzle.rules()) {
        out.extend([&line, "\n"]);
    }
    if grid.has_cages() {
        out.extend([LEGEND, "\n"]);
    }
    for line in &grid.undrawn_rules {
        out.extend(["rule ", line, "\n"]);
    }
}

/// What is drawn between two neighbouring cells, or along the grid's edge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Boundary {
    Open,
    /// A region's border that is no cage's wall.
    Dotted,
    /// A cage's wall within a region.
    Wall,
    /// A cage's wall on a region's border.
    HeavyWall,
}

impl Boundary {
    fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::HeavyWall)
    }

    fn horizontal(self) -> char {
        match self {
            Self::Open => ' ',
            Self::Dotted => '┈',
            Self::Wall => '─',
            Self::HeavyWall => '━',
        }
    }

    fn vertical(self) -> char {
        match self {
            Self::Open => ' ',
            Self::Dotted => '┊',
            Self::Wall => '│',
            Self::HeavyWall => '┃',
        }
    }
}

/// A drawing, and the cages that it shows.
struct CagedGrid<'a> {
    drawing: &'a Drawing<'a>,
    arrangement: DrawnBoard,
    /// Each cell's cage.
    cage_of: Vec<Option<&'a Rule>>,
    /// The line of each rule that the drawing does not show.
    undrawn_rules: Vec<Cow<'a, str>>,
}

impl<'a> CagedGrid<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        let cage_of = vec![None; drawing.puzzle.board().cell_count()];
        let arrangement = DrawnBoard::new(drawing.puzzle.rules());
        let mut grid = Self { drawing, arrangement, cage_of, undrawn_rules: Vec::new() };
        for (line, rule) in drawing.puzzle.rules().lines_with_rules() {
            match rule {
                Some(rule) if grid.can_draw(rule) => grid.add_cage(rule),
                // Every drawing shows the regions' borders.
                Some(rule) if rule.is_map() => {}
                _ => grid.undrawn_rules.push(line),
            }
        }
        grid
    }

    /// Whether the rule is a cage with a total, in one piece, that overlaps no earlier cage.
    fn can_draw(&self, rule: &Rule) -> bool {
        // A cage with no total would look like the cells that are in no cage.
        let is_cage_with_total = rule.name() == "killer" && !rule.numbers.is_empty();
        is_cage_with_total
            && rule.cells.iter().all(|cell| self.cage_of[cell.index()].is_none())
            && self.drawing.puzzle.board().are_connected(&rule.cells)
    }

    fn add_cage(&mut self, cage: &'a Rule) {
        for cell in &cage.cells {
            self.cage_of[cell.index()] = Some(cage);
        }
    }

    fn has_cages(&self) -> bool {
        self.cage_of.iter().any(Option::is_some)
    }

    fn push(&self, out: &mut String) {
        if !self.has_cages() {
            self.drawing.push_arranged(out, &self.arrangement);
            return;
        }
        let board = self.drawing.puzzle.board();
        let width = board.cells().map(|cell| self.width_needed(cell)).max().unwrap_or(0);
        for row in 0..self.arrangement.rows() {
            self.push_line_above(out, row, width);
            self.push_row(out, row, width);
        }
        self.push_line_above(out, self.arrangement.rows(), width);
    }

    /// The characters between a cell's walls: its text with one more on each side, or its total.
    fn width_needed(&self, cell: Cell) -> usize {
        let padded_text = self.drawing.text(cell).chars().count() + 2;
        padded_text.max(self.total_above(cell).len())
    }

    /// A cage's total stands above its first cell. For any other cell, the text is empty.
    fn total_above(&self, cell: Cell) -> String {
        match self.cage_of[cell.index()] {
            Some(cage) if cage.cells.iter().min() == Some(&cell) => cage.numbers[0].to_string(),
            _ => String::new(),
        }
    }

    /// Pushes the walls and totals above a row. The row after the last gives the grid's bottom edge.
    fn push_line_above(&self, out: &mut String, row: usize, width: usize) {
        let columns = self.arrangement.columns();
        for column in 0..columns {
            out.push(self.corner(row, column));
            let cell = self.arrangement.cell_at(row, column);
            let total = cell.map_or(String::new(), |cell| self.total_above(cell));
            out.push_str(&total);
            let stroke = self.boundary_above(row, column).horizontal();
            out.extend(std::iter::repeat_n(stroke, width - total.len()));
        }
        out.push(self.corner(row, columns));
        end_line(out);
    }

    fn push_row(&self, out: &mut String, row: usize, width: usize) {
        let columns = self.arrangement.columns();
        for column in 0..columns {
            out.push(self.boundary_left(row, column).vertical());
            match self.arrangement.cell_at(row, column) {
                // The last character is the cell's star or space.
                Some(cell) => self.drawing.push_cell(out, cell, width - 1),
                None => out.extend(std::iter::repeat_n(' ', width)),
            }
        }
        out.push(self.boundary_left(row, columns).vertical());
        end_line(out);
    }

    /// The character at the top left corner of this position. A line that runs straight through keeps
    /// its style, unless a wall meets it. Any other corner shows only its walls, in thin lines.
    fn corner(&self, row: usize, column: usize) -> char {
        let up = self.boundary_left(row.wrapping_sub(1), column);
        let down = self.boundary_left(row, column);
        let left = self.boundary_above(row, column.wrapping_sub(1));
        let right = self.boundary_above(row, column);
        let walls = Junction {
            up: up.is_wall(),
            down: down.is_wall(),
            left: left.is_wall(),
            right: right.is_wall(),
        };
        if left == right && left != Boundary::Open && !walls.up && !walls.down {
            left.horizontal()
        } else if up == down && !walls.left && !walls.right {
            up.vertical()
        } else {
            walls.char()
        }
    }

    fn boundary_above(&self, row: usize, column: usize) -> Boundary {
        self.boundary(self.arrangement.across_top(row, column))
    }

    fn boundary_left(&self, row: usize, column: usize) -> Boundary {
        self.boundary(self.arrangement.across_left(row, column))
    }

    /// `None` is a position without a cell. The outline of the cells is a wall even beside a cell that is
    /// in no cage.
    fn boundary(&self, [first, second]: [Option<Cell>; 2]) -> Boundary {
        let cage_of = |cell: Cell| self.cage_of[cell.index()];
        let is_wall = first.map(cage_of) != second.map(cage_of);
        let is_region_border = self.arrangement.is_border([first, second]);
        match (is_wall, is_region_border) {
            (false, false) => Boundary::Open,
            (false, true) => Boundary::Dotted,
            (true, false) => Boundary::Wall,
            (true, true) => Boundary::HeavyWall,
        }
    }
}
