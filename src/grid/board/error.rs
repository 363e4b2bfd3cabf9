//! Why some lines describe no board.

use super::block::CellBlock;
use crate::grid::Shape;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BoardError {
    #[error("`{line}`: expected something like {examples}")]
    Usage { line: String, examples: &'static str },
    #[error("this puzzle has a second `{0}` line")]
    SecondLine(&'static str),
    #[error("{what} is above the limit of {limit}")]
    Limit { what: &'static str, limit: usize },
    #[error(
        "a samurai has 3x3 boxes, and this puzzle has {0}; place other grids with `grid` lines"
    )]
    SamuraiBox(Shape),
    #[error("`{0}` takes no `grid` lines")]
    TakesNoGrids(&'static str),
    #[error("the grid {grid} leaves the {rows}x{columns} board")]
    GridOutside { grid: CellBlock, rows: usize, columns: usize },
    #[error(
        "{values} values are too few for a {group} of {cells} cells, which must all differ; state \
         more values, as in `values 1-{cells}`, or place grids with `grid` lines"
    )]
    TooFewValues { values: usize, group: &'static str, cells: usize },
    #[error(
        "the extra cells at {block} must keep clear of the board and of the clues around it; put \
         them from row {row} on, or from column {column} on"
    )]
    ExtraNearBoard { block: CellBlock, row: usize, column: usize },
    #[error("the extra cell r{0}c{1} is named twice")]
    ExtraTwice(usize, usize),
}
