//! The size and the digits of a SudokuMaker puzzle, and the board that has them.

use serde_json::Value as Json;

use crate::format::excerpt;
use crate::format::exchange::error::ExchangeError::{self, Malformed, Unclear, Unknown};
use crate::format::exchange::json::number;
use crate::format::exchange::places::GridSize;
use crate::grid::{Board, BoardLine, BoardPlan, Shape};

/// The side of a board that states none, and the highest digit on a `custom` board that states none.
const USUAL_SIDE: usize = 9;

/// What a puzzle's own keys say of its board. Its constraints say the rest.
#[derive(Clone, Copy)]
pub(super) struct MakerBoard {
    pub size: GridSize,
    lowest: usize,
    highest: usize,
    /// Whether its type is `custom`. Then it has only the rules that its constraints state.
    pub is_custom: bool,
}

impl MakerBoard {
    pub fn of(puzzle: &Json) -> Result<Self, ExchangeError> {
        let is_custom = match puzzle["type"].as_str() {
            None | Some("sudoku") => false,
            Some("custom") => true,
            Some(other) => return Err(Unknown(format!("type: {}", excerpt(other)))),
        };
        let side = stated(puzzle, "size")?.unwrap_or(USUAL_SIDE);
        let rows = stated(puzzle, "height")?.unwrap_or(side);
        let columns = stated(puzzle, "width")?.unwrap_or(side);
        let lowest = stated(puzzle, "minDigit")?.unwrap_or(1);
        let highest = match stated(puzzle, "maxDigit")? {
            Some(highest) => highest,
            None if is_custom => USUAL_SIDE,
            None if lowest == 1 && rows == columns => columns,
            None => return Err(Unclear("this board".into(), "needs a `maxDigit`")),
        };
        if rows == 0 || columns == 0 {
            return Err(Malformed("a board without cells".into()));
        }
        if highest < lowest {
            return Err(Malformed(format!("a board with the digits {lowest} to {highest}")));
        }
        Ok(Self { size: GridSize { rows, columns }, lowest, highest, is_custom })
    }

    pub fn digit_count(self) -> usize {
        self.highest - self.lowest + 1
    }

    /// The board with boxes of this shape. On a raw one, the cells of a row or column may repeat a digit.
    pub fn build(self, shape: Shape, is_raw: bool) -> Result<Board, ExchangeError> {
        let GridSize { rows, columns } = self.size;
        if !is_raw && self.size.longer_side() > self.digit_count() {
            let board = format!("a {rows}x{columns} board of {} digits", self.digit_count());
            return Err(Unclear(board, "has too few for its rows and columns, whose cells differ"));
        }
        let mut plan = BoardPlan::new(shape);
        plan.add(BoardLine::Size { rows, columns, is_raw })?;
        plan.add(BoardLine::Values { lowest: self.lowest, highest: self.highest })?;
        Ok(plan.build()?)
    }
}

/// The number under a key that may be missing.
fn stated(puzzle: &Json, key: &str) -> Result<Option<usize>, ExchangeError> {
    if puzzle[key].is_null() {
        return Ok(None);
    }
    let number = number(&puzzle[key]).ok_or_else(|| Malformed(format!("`{key}`")))?;
    Ok(Some(number as usize))
}
